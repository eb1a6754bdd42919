//! Plays what happens in a match, as it sounds from the camera. With no audio device there is silence.

mod synth;

use std::time::Duration;

use glam::Vec3;

use crate::platform::clock::Stopwatch;
use crate::render::Camera;
use crate::world::{Effect, ShotKind};

#[cfg(not(any(target_os = "windows", target_os = "macos")))]
use crate::platform::audio_pipe::PipeBackend as Output;
#[cfg(any(target_os = "windows", target_os = "macos"))]
use kira::DefaultBackend as Output;
use kira::sound::static_sound::StaticSoundData;
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Panning};
use synth::{SAMPLE_RATE, SoundKind};

/// Within this distance of the camera a sound is at its full volume.
const NEAR: f32 = 9.0;
const FAINTEST: f32 = 0.04;
/// One voice starts no more often than this, so that a battle doesn't pile up into a roar.
const REST_SECONDS: f64 = 0.07;
/// The output stays open this long after a match stops, for its last sounds to end.
const LINGER: Duration = Duration::from_secs(3);

/// A sound to play for an [`Effect`], and where it comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundCue {
    sound_kind: SoundKind,
    at: Vec3,
    /// A multiple of the voice's own pitch.
    pitch: f32,
}

impl SoundCue {
    pub fn of(effect: &Effect) -> Option<Self> {
        let (sound_kind, at) = match *effect {
            Effect::Fired { kind, from, .. } => {
                let sound_kind = match kind {
                    ShotKind::Beam => SoundKind::Laser,
                    ShotKind::Flame => SoundKind::Torch,
                    ShotKind::Bullet => SoundKind::Gun,
                    ShotKind::Rocket => SoundKind::Rocket,
                    ShotKind::Mine => SoundKind::Mine,
                };
                (sound_kind, from)
            }
            Effect::Spark { at, on_rover: true } => (SoundKind::Clank, at),
            Effect::Burst { at, .. } => (SoundKind::Burst, at),
            Effect::Wreck { at, .. } => (SoundKind::Wreck, at),
            Effect::Heal { to, .. } => (SoundKind::Heal, to),
            Effect::Transfer { to, .. } => (SoundKind::Gather, to),
            Effect::Noise(noise) => {
                return Some(Self {
                    sound_kind: SoundKind::Beep,
                    at: noise.position,
                    pitch: (noise.tone / 12.0).exp2(),
                });
            }
            Effect::Ray { .. } | Effect::Spark { .. } => return None,
        };
        Some(Self { sound_kind, at, pitch: 1.0 })
    }
}

/// The sound output. It is open only while a match plays, so that no silence is streamed.
pub struct SoundOutput {
    /// When it was last wanted, and the mixer unless there is no device.
    output: Option<(Stopwatch, Option<AudioManager<Output>>)>,
    /// By voice: its samples, and when it last started.
    sounds: Vec<(StaticSoundData, f64)>,
}

impl SoundOutput {
    pub fn new() -> Self {
        let data = |sound_kind: &SoundKind| {
            let frames = sound_kind.samples().into_iter().map(Frame::from_mono).collect();
            (
                StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None },
                f64::NEG_INFINITY,
            )
        };
        Self { output: None, sounds: SoundKind::ALL.iter().map(data).collect() }
    }

    pub fn close_if_unused(&mut self, ctx: &egui::Context) {
        let Some((wanted_at, _)) = &self.output else { return };
        match LINGER.checked_sub(wanted_at.elapsed()) {
            Some(left) => ctx.request_repaint_after(left),
            None => self.output = None,
        }
    }

    /// Plays the nearest cue of each voice. Call it in each frame of a running match.
    pub fn play(&mut self, cues: &[SoundCue], camera: &Camera, now: f64, volume: f32) {
        let open = || {
            let manager = AudioManager::new(AudioManagerSettings::default());
            (Stopwatch::start(), manager.inspect_err(|error| log::info!("there is no sound: {error:?}")).ok())
        };
        let (wanted_at, manager) = self.output.get_or_insert_with(open);
        *wanted_at = Stopwatch::start();
        let Some(manager) = manager else { return };
        let eye = camera.eye();
        for (sound_kind, (data, started)) in
            SoundKind::ALL.into_iter().zip(&mut self.sounds).filter(|(_, (_, started))| now - *started >= REST_SECONDS)
        {
            let Some(cue) = cues
                .iter()
                .filter(|cue| cue.sound_kind == sound_kind)
                .min_by_key(|cue| cue.at.distance_squared(eye).to_bits())
            else {
                continue;
            };
            let gain = (NEAR / cue.at.distance(eye)).min(1.0) * volume;
            if gain >= FAINTEST {
                let side = (cue.at - eye).normalize_or_zero().dot(camera.right());
                let sound = data
                    .volume(Decibels(20.0 * gain.log10() - 4.0))
                    .panning(Panning(side))
                    .playback_rate(f64::from(cue.pitch));
                if let Err(error) = manager.play(sound) {
                    log::debug!("a sound was not played: {error}");
                }
                *started = now;
            }
        }
    }
}
