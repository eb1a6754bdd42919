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
use synth::{SAMPLE_RATE, Voice};

/// Within this distance of the camera a sound is at its full volume.
const NEAR: f32 = 9.0;
const FAINTEST: f32 = 0.04;
/// One voice starts no more often than this, so that a battle doesn't pile up into a roar.
const REST_SECONDS: f64 = 0.07;
/// The output stays open this long after a match stops, for its last sounds to end.
const LINGER: Duration = Duration::from_secs(3);

/// A sound to play for an [`Effect`], and where it comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    voice: Voice,
    at: Vec3,
    /// A multiple of the voice's own pitch.
    pitch: f32,
}

impl Cue {
    pub fn of(effect: &Effect) -> Option<Self> {
        let (voice, at) = match *effect {
            Effect::Fired { kind, from, .. } => {
                let voice = match kind {
                    ShotKind::Beam => Voice::Laser,
                    ShotKind::Flame => Voice::Torch,
                    ShotKind::Bullet => Voice::Gun,
                    ShotKind::Rocket => Voice::Rocket,
                    ShotKind::Mine => Voice::Mine,
                };
                (voice, from)
            }
            Effect::Spark { at, on_rover: true } => (Voice::Clank, at),
            Effect::Burst { at, .. } => (Voice::Burst, at),
            Effect::Wreck { at, .. } => (Voice::Wreck, at),
            Effect::Heal { to, .. } => (Voice::Heal, to),
            Effect::Transfer { to, .. } => (Voice::Gather, to),
            Effect::Noise(noise) => {
                return Some(Self { voice: Voice::Beep, at: noise.position, pitch: (noise.tone / 12.0).exp2() });
            }
            Effect::Ray { .. } | Effect::Spark { .. } => return None,
        };
        Some(Self { voice, at, pitch: 1.0 })
    }
}

/// The sound output. It is open only while a match plays, so that no silence is streamed.
pub struct Sound {
    /// When it was last wanted, and the mixer unless there is no device.
    output: Option<(Stopwatch, Option<AudioManager<Output>>)>,
    /// By voice: its samples, and when it last started.
    voices: Vec<(StaticSoundData, f64)>,
}

impl Sound {
    pub fn new() -> Self {
        let data = |voice: &Voice| {
            let frames = voice.samples().into_iter().map(Frame::from_mono).collect();
            (
                StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None },
                f64::NEG_INFINITY,
            )
        };
        Self { output: None, voices: Voice::ALL.iter().map(data).collect() }
    }

    pub fn close_if_unused(&mut self, ctx: &egui::Context) {
        let Some((wanted_at, _)) = &self.output else { return };
        match LINGER.checked_sub(wanted_at.elapsed()) {
            Some(left) => ctx.request_repaint_after(left),
            None => self.output = None,
        }
    }

    /// Plays the nearest cue of each voice. Call it in each frame of a running match.
    pub fn play(&mut self, cues: &[Cue], camera: &Camera, now: f64, volume: f32) {
        let open = || {
            let manager = AudioManager::new(AudioManagerSettings::default());
            (Stopwatch::start(), manager.inspect_err(|error| log::info!("there is no sound: {error:?}")).ok())
        };
        let (wanted_at, manager) = self.output.get_or_insert_with(open);
        *wanted_at = Stopwatch::start();
        let Some(manager) = manager else { return };
        let eye = camera.eye();
        for (voice, (data, started)) in
            Voice::ALL.into_iter().zip(&mut self.voices).filter(|(_, (_, started))| now - *started >= REST_SECONDS)
        {
            let Some(cue) =
                cues.iter().filter(|cue| cue.voice == voice).min_by_key(|cue| cue.at.distance_squared(eye).to_bits())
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
