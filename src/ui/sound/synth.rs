//! Every sound effect, as a formula over time.

use std::f32::consts::TAU;

use crate::base::Random;

pub const SAMPLE_RATE: u32 = 44_100;

/// One of the sounds that the game can make. Each is worked out by [`Self::samples`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundKind {
    Laser,
    Torch,
    Gun,
    Rocket,
    Mine,
    Clank,
    Burst,
    Wreck,
    Beep,
    Heal,
    Gather,
}

/// Noise with its highs taken off.
struct FilteredNoise {
    rng: Random,
    level: f32,
}

impl FilteredNoise {
    /// About as loud whatever the `cutoff`, in hertz.
    fn next(&mut self, cutoff: f32) -> f32 {
        let share = (TAU * cutoff / SAMPLE_RATE as f32).min(1.0);
        self.level += (self.rng.spread(1.0) - self.level) * share;
        self.level / share.sqrt()
    }
}

/// A tone that slides from one pitch toward another at `rate`.
fn slide(time: f32, from: f32, to: f32, rate: f32) -> f32 {
    (TAU * (to * time + (from - to) * (1.0 - (-rate * time).exp()) / rate)).sin()
}

fn tone(time: f32, pitch: f32) -> f32 {
    (TAU * pitch * time).sin()
}

impl SoundKind {
    pub const ALL: [Self; 11] = [
        Self::Laser,
        Self::Torch,
        Self::Gun,
        Self::Rocket,
        Self::Mine,
        Self::Clank,
        Self::Burst,
        Self::Wreck,
        Self::Beep,
        Self::Heal,
        Self::Gather,
    ];

    /// Its length in seconds, and its loudest sample.
    fn measure(self) -> (f32, f32) {
        match self {
            Self::Laser => (0.28, 0.35),
            Self::Torch => (0.16, 0.15),
            Self::Gun => (0.11, 0.3),
            Self::Rocket => (0.6, 0.4),
            Self::Mine => (0.14, 0.25),
            Self::Clank => (0.13, 0.18),
            Self::Burst => (0.8, 0.65),
            Self::Wreck => (1.7, 0.85),
            Self::Beep => (0.18, 0.25),
            Self::Heal => (0.2, 0.08),
            Self::Gather => (0.24, 0.22),
        }
    }

    fn wave(self, time: f32, noise: &mut FilteredNoise) -> f32 {
        let fade = |rate: f32| (-rate * time).exp();
        match self {
            Self::Laser => (slide(time, 2400.0, 260.0, 16.0) + 0.3 * slide(time, 3630.0, 390.0, 16.0)) * fade(11.0),
            Self::Torch => noise.next(5000.0) * (1.0 + 0.4 * tone(time, 120.0)),
            Self::Gun => noise.next(2200.0) * fade(48.0) + 0.9 * slide(time, 260.0, 70.0, 40.0) * fade(35.0),
            Self::Rocket => {
                noise.next(500.0 + 2600.0 * time) * fade(4.5) + 0.7 * slide(time, 150.0, 55.0, 14.0) * fade(14.0)
            }
            Self::Mine => slide(time, 330.0, 140.0, 30.0) * fade(26.0) + 0.3 * noise.next(3000.0) * fade(90.0),
            Self::Clank => {
                (tone(time, 1370.0)
                    + 0.7 * tone(time, 2210.0)
                    + 0.5 * tone(time, 3490.0)
                    + noise.next(6000.0) * fade(150.0))
                    * fade(36.0)
            }
            Self::Burst => {
                noise.next(140.0 + 1700.0 * fade(9.0)) * fade(5.0) + slide(time, 130.0, 42.0, 10.0) * fade(7.0)
            }
            Self::Wreck => {
                noise.next(80.0 + 1500.0 * fade(5.0)) * fade(2.4) + 1.2 * slide(time, 95.0, 30.0, 5.0) * fade(3.5)
            }
            Self::Beep => tone(time, 440.0) + 0.25 * tone(time, 1320.0),
            Self::Heal => (tone(time, 660.0) + tone(time, 990.0)) * tone(time, 2.5),
            Self::Gather => {
                tone(time, [784.0, 988.0, 1319.0][(time / 0.08) as usize % 3]) * (1.0 - (time / 0.08).fract())
            }
        }
    }

    pub fn samples(self) -> Vec<f32> {
        let (seconds, loudest) = self.measure();
        let mut noise = FilteredNoise { rng: Random::new(self as u64), level: 0.0 };
        // It fades in and out, or it would click.
        let sample =
            |time: f32| self.wave(time, &mut noise) * (time / 0.002).min(1.0) * ((seconds - time) / 0.03).min(1.0);
        let raw: Vec<f32> = (0..(seconds * SAMPLE_RATE as f32) as u32)
            .map(|index| index as f32 / SAMPLE_RATE as f32)
            .map(sample)
            .collect();
        let peak = raw.iter().fold(f32::EPSILON, |peak, sample| peak.max(sample.abs()));
        raw.iter().map(|sample| sample * loudest / peak).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_voice_is_audible_unclipped_and_free_of_clicks() {
        for sound_kind in SoundKind::ALL {
            let samples = sound_kind.samples();
            let power = (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
            assert!(power > 0.02, "{sound_kind:?} has {power}");
            assert!(samples.iter().all(|sample| sample.abs() < 0.9), "{sound_kind:?}");
            assert!(samples[0].abs() < 0.002 && samples[samples.len() - 1].abs() < 0.002, "{sound_kind:?}");
        }
    }

    #[test]
    fn the_beep_is_at_concert_pitch_so_that_tones_count_from_it() {
        let rises = SoundKind::Beep.samples().windows(2).filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0).count();
        assert!((rises as f32 / SoundKind::Beep.measure().0 - 440.0).abs() < 8.0, "{rises}");
    }
}
