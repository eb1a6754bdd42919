//! Beams, sparks, smoke and explosions. Each is a function of its age, so they pause and step with the match.

use std::collections::VecDeque;

use glam::{Vec3, Vec4, vec3, vec4};

use super::Frame;
use crate::base::{Random, TICK_SECONDS};
use crate::world::{Effect, GRAVITY, Shot, ShotKind};

/// In a huge match the oldest effects make way for new ones.
const MOST_EFFECTS: usize = 6000;
/// Beyond this distance only the largest piece of an effect is drawn.
const DETAIL_RANGE: f32 = 70.0;
const FIRE: Vec3 = vec3(1.0, 0.42, 0.1);
const LASER: Vec3 = vec3(1.0, 0.1, 0.08);
const HEALING: Vec3 = vec3(0.2, 1.0, 0.35);
const RESOURCES: Vec3 = vec3(1.0, 0.62, 0.1);

#[derive(Clone, Copy)]
enum VisualEffect {
    World(Effect),
    Smoke(Vec3),
}

impl VisualEffect {
    fn seconds(self) -> f32 {
        match self {
            Self::World(Effect::Fired { .. }) => 0.08,
            Self::World(Effect::Ray { .. }) => 0.22,
            Self::World(Effect::Spark { .. }) => 0.35,
            Self::World(Effect::Burst { .. }) => 1.3,
            Self::World(Effect::Wreck { .. }) => 7.0,
            Self::World(Effect::Heal { .. }) => 0.25,
            Self::World(Effect::Transfer { .. } | Effect::Noise(_)) => 0.7,
            Self::Smoke(_) => 0.8,
        }
    }

    /// A ball that holds it.
    fn bounds(self) -> (Vec3, f32) {
        match self {
            Self::World(Effect::Ray { from, to, .. } | Effect::Heal { from, to } | Effect::Transfer { from, to }) => {
                ((from + to) / 2.0, from.distance(to) / 2.0)
            }
            Self::World(Effect::Noise(noise)) => (noise.position, noise.reach),
            Self::World(Effect::Burst { at, radius } | Effect::Wreck { at, radius }) => (at, 3.0 * radius),
            Self::World(Effect::Fired { from: at, .. } | Effect::Spark { at, .. }) | Self::Smoke(at) => (at, 1.0),
        }
    }
}

/// The sparks, smoke and beams that are still fading, from the [`Effect`]s of recent ticks.
#[derive(Default)]
pub struct Effects {
    /// Each with the time that it began, and the seed of its particles.
    live: VecDeque<(VisualEffect, f64, u64)>,
    count: u64,
}

impl Effects {
    /// Takes in one tick, which began at `time`.
    pub fn absorb(&mut self, effects: &[Effect], shots: &[Shot], time: f64) {
        self.live.retain(|(effect, began_at, _)| time - began_at < f64::from(effect.seconds()));
        let rockets = shots.iter().filter(|shot| shot.ammo.kind == ShotKind::Rocket).take(MOST_EFFECTS / 50);
        let trails = rockets.flat_map(|shot| {
            [1.0, 1.5].map(|ticks| VisualEffect::Smoke(shot.position - shot.velocity * TICK_SECONDS * ticks))
        });
        for effect in effects.iter().copied().map(VisualEffect::World).chain(trails) {
            self.count += 1;
            self.live.push_back((effect, time, self.count));
        }
        self.live.drain(..self.live.len().saturating_sub(MOST_EFFECTS));
    }

    pub fn draw(&self, frame: &mut Frame, time: f64) {
        let eye = frame.camera.eye();
        for &(effect, began_at, seed) in &self.live {
            let age = (time - began_at).max(0.0) as f32;
            let (centre, radius) = effect.bounds();
            if age < effect.seconds() && frame.shows(centre, radius) {
                let detailed = centre.distance(eye) < DETAIL_RANGE;
                EffectPainter { frame, rng: Random::new(seed), age, left: 1.0 - age / effect.seconds(), detailed }
                    .paint(effect);
            }
        }
    }
}

fn glow(colour: Vec3) -> Vec4 {
    colour.extend(0.0)
}

fn smoke(brightness: f32, opacity: f32) -> Vec4 {
    Vec3::splat(brightness).extend(1.0) * opacity
}

/// A shot in flight, `lag` seconds before where the snapshot has it.
pub fn draw_shot(frame: &mut Frame, shot: &Shot, lag: f32, team: Vec3) {
    let at = shot.position - shot.velocity * lag;
    let heading = shot.velocity.normalize_or_zero();
    match shot.ammo.kind {
        ShotKind::Bullet => frame.streak(at - heading * 0.6, at + heading * 0.2, 0.05, true, vec4(3.0, 2.0, 0.6, 0.0)),
        ShotKind::Rocket => {
            frame.streak(at - heading * 1.0, at - heading * 0.1, 0.14, true, glow(FIRE * 3.0));
            frame.light(at, 2.0, FIRE * 0.9);
        }
        ShotKind::Mine => {
            frame.billboard(at + Vec3::Z * 0.1, 0.2, glow(team * if shot.age % 24 < 5 { 2.5 } else { 0.4 }))
        }
        ShotKind::Beam | ShotKind::Flame => {}
    }
}

struct EffectPainter<'a> {
    frame: &'a mut Frame,
    rng: Random,
    /// In seconds.
    age: f32,
    /// The share of its life that remains.
    left: f32,
    detailed: bool,
}

impl EffectPainter<'_> {
    fn paint(&mut self, effect: VisualEffect) {
        let left = self.left;
        match effect {
            VisualEffect::Smoke(at) => {
                let drift = self.scatter() * self.age * 0.3;
                self.frame.billboard(at + drift, 0.12 + 0.3 * self.age, smoke(0.55, 0.4 * left));
            }
            VisualEffect::World(Effect::Fired { kind: ShotKind::Bullet | ShotKind::Rocket, from, direction }) => {
                self.frame.billboard(from + direction * 0.35, 0.25, glow(vec3(2.5, 1.6, 0.5) * left));
            }
            VisualEffect::World(Effect::Fired { .. }) => {}
            VisualEffect::World(Effect::Ray { kind: ShotKind::Flame, from, to }) => {
                self.frame.streak(from, to, 0.2, true, glow(vec3(0.3, 0.7, 2.0) * left));
                self.frame.light(to, 1.8, vec3(0.2, 0.4, 1.0) * left);
            }
            VisualEffect::World(Effect::Ray { from, to, .. }) => {
                self.frame.streak(from, to, 0.16, false, glow(LASER * 1.3 * left));
                self.frame.streak(from, to, 0.04, false, glow(vec3(3.0, 1.6, 1.4) * left));
                self.frame.light(to, 2.5, LASER * 1.6 * left);
            }
            VisualEffect::World(Effect::Spark { at, on_rover }) => {
                self.frame.billboard(at, if on_rover { 0.4 } else { 0.2 }, glow(vec3(2.4, 1.5, 0.6) * left.powi(4)));
                self.sparks(at, if on_rover { 7 } else { 3 }, 3.0, 0.35);
            }
            VisualEffect::World(Effect::Heal { from, to }) => {
                let end = to + self.scatter() * 0.25;
                self.frame.streak(from, end, 0.05, false, glow(HEALING * 0.3 * left));
                self.frame.billboard(end + Vec3::Z * self.age * 1.5, 0.09, glow(HEALING * 1.5 * left));
            }
            VisualEffect::World(Effect::Transfer { from, to }) => {
                for _ in 0..8 {
                    let arc = Vec3::Z * 2.4 * left * (1.0 - left);
                    let at = to.lerp(from + self.scatter() * 0.4, left) + arc;
                    self.frame.billboard(at, 0.08, glow(RESOURCES * 2.0));
                }
            }
            VisualEffect::World(Effect::Noise(noise)) if self.detailed => {
                let radius = 0.5 + noise.reach * (1.0 - left);
                self.frame.ring(
                    noise.position,
                    [radius * 0.92, radius],
                    [Vec4::ZERO, glow(vec3(0.3, 0.45, 0.55) * left * left)],
                );
            }
            VisualEffect::World(Effect::Noise(_)) => {}
            VisualEffect::World(Effect::Burst { at, radius }) => self.explosion(at, radius),
            VisualEffect::World(Effect::Wreck { at, radius }) => {
                self.frame.ground_spot(at - Vec3::Z * 0.23, radius * 2.2, smoke(0.0, 0.85 * (left * 3.0).min(1.0)));
                for plume in 0..if self.detailed { 12 } else { 0 } {
                    let risen = (self.age - plume as f32 * 0.3) / 2.6;
                    let sway = self.scatter() * 0.5;
                    if (0.0..1.0).contains(&risen) {
                        self.frame.billboard(
                            at + (sway + Vec3::Z * 2.4) * risen,
                            0.35 + 0.7 * risen,
                            smoke(0.025, 0.6 * (1.0 - risen)),
                        );
                    }
                }
                self.explosion(at, radius * 3.0);
            }
        }
    }

    /// A direction in the upper half, of length up to about 1.
    fn scatter(&mut self) -> Vec3 {
        vec3(self.rng.spread(1.0), self.rng.spread(1.0), self.rng.between(0.1, 1.0))
    }

    fn sparks(&mut self, at: Vec3, count: usize, speed: f32, seconds: f32) {
        let left = 1.0 - self.age / seconds;
        for _ in 0..if self.detailed && left > 0.0 { count } else { 0 } {
            let velocity = self.scatter() * speed;
            let place = |age: f32| at + velocity * age - Vec3::Z * (GRAVITY / 2.0 * age * age);
            self.frame.streak(place(self.age - 0.06), place(self.age), 0.035, true, glow(vec3(3.0, 1.7, 0.5) * left));
        }
    }

    fn explosion(&mut self, at: Vec3, radius: f32) {
        let burning = (1.0 - self.age / 0.55).max(0.0);
        let smoking = 1.0 - self.age / 1.3;
        let grown = 1.0 - (-9.0 * self.age).exp();
        for _ in 0..if self.detailed && smoking > 0.0 { 7 } else { 0 } {
            let centre = at + self.scatter() * radius * 0.45 * grown + Vec3::Z * self.age * 0.6;
            self.frame.billboard(centre, radius * (0.3 + 0.25 * self.age), smoke(0.04, 0.55 * smoking * grown));
            self.frame.billboard(centre, radius * 0.42, glow(FIRE * 2.4 * burning * burning));
        }
        if burning > 0.0 {
            self.frame.billboard(
                at + Vec3::Z * 0.3,
                radius * (0.5 + 0.5 * grown),
                glow(vec3(3.0, 1.9, 0.9) * burning.powi(3)),
            );
            self.frame.light(at + Vec3::Z * 0.6, radius * 3.0, FIRE * 5.0 * burning);
            if self.detailed {
                self.frame.ring(
                    at,
                    [radius * grown * 0.8, radius * grown],
                    [Vec4::ZERO, glow(vec3(1.0, 0.7, 0.4) * burning * burning * 0.7)],
                );
            }
        }
        self.sparks(at, 14, radius * 3.0, 0.9);
    }
}
