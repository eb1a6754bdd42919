//! The shots and the effects of a recording. Where there are too many, it holds a fair sample of them.

use glam::Vec3;

use super::{CENTI, centimetres, metres, rounded};
use crate::base::{Random, TICK_SECONDS};
use crate::world::{Ammo, Effect, Noise, Shot, ShotKind, World};

const SHOT_KINDS: [ShotKind; 5] = [ShotKind::Beam, ShotKind::Flame, ShotKind::Bullet, ShotKind::Rocket, ShotKind::Mine];

/// Shots fly straight, so one row tells all: the tick before it is first seen, its owner, its mount, the number of
/// ticks that it is seen for, its kind, where it left from, and its velocity.
pub(super) type FlightRow = [i32; 11];
/// The tick that it led to, the sort of effect, its place, three numbers that depend on the sort, and a kind of shot.
pub(super) type EffectRow = [i32; 9];

/// The numbers at the start of a row that tell it from others.
const FLIGHT_KEY: usize = 3;
const EFFECT_KEY: usize = 5;
/// The place in a `FlightRow` of the ticks that it is seen for.
const FLIGHT_TICKS: usize = 3;

/// Both lists are in the order of their ticks.
#[derive(Clone, Default)]
pub(super) struct ShotsAndEffects {
    pub flights: Vec<FlightRow>,
    pub effects: Vec<EffectRow>,
    /// How many times they have been halved.
    pub halvings: u32,
}

fn is_sampled(key: &[i32], halvings: u32) -> bool {
    let mut random = key.iter().fold(Random::new(0), |random, &number| random.fork(number as u64));
    random.bits().trailing_zeros() >= halvings
}

/// The rows whose first number is `tick`.
fn at<const N: usize>(rows: &[[i32; N]], tick: u32) -> &[[i32; N]] {
    let rest = &rows[rows.partition_point(|row| (row[0] as u32) < tick)..];
    &rest[..rest.partition_point(|row| row[0] as u32 == tick)]
}

impl ShotsAndEffects {
    /// Takes in the step that led to `tick`.
    pub fn note(&mut self, tick: u32, shots: &[Shot], effects: &[Effect]) {
        let known = self.flights.len();
        for shot in shots {
            let key = [(tick - shot.age) as i32, shot.owner as i32, shot.mount as i32];
            if self.halvings > 0 && !is_sampled(&key, self.halvings) {
                continue;
            }
            if shot.age == 1 {
                let [x, y, z] = centimetres(shot.position - shot.velocity * TICK_SECONDS);
                let [east, north, up] = centimetres(shot.velocity);
                self.flights.push([key[0], key[1], key[2], 1, shot.ammo.kind as i32, x, y, z, east, north, up]);
            } else if let Ok(index) = self.flights[..known].binary_search_by(|row| row[..FLIGHT_KEY].cmp(&key)) {
                self.flights[index][FLIGHT_TICKS] = shot.age as i32;
            }
        }
        self.flights[known..].sort_unstable();
        let rows = effects.iter().filter_map(|effect| effect_row(tick, effect));
        self.effects.extend(rows.filter(|row| is_sampled(&row[..EFFECT_KEY], self.halvings)));
    }

    pub fn weight(&self) -> usize {
        self.flights.as_flattened().len() + self.effects.as_flattened().len()
    }

    pub fn halve(&mut self) {
        self.halvings += 1;
        self.flights.retain(|row| is_sampled(&row[..FLIGHT_KEY], self.halvings));
        self.effects.retain(|row| is_sampled(&row[..EFFECT_KEY], self.halvings));
    }

    pub fn forget_after(&mut self, tick: u32) {
        self.effects.truncate(self.effects.partition_point(|row| row[0] as u32 <= tick));
        self.flights.truncate(self.flights.partition_point(|row| (row[0] as u32) < tick));
        for row in &mut self.flights {
            row[FLIGHT_TICKS] = row[FLIGHT_TICKS].min(tick as i32 - row[0]);
        }
    }

    /// The shots at `tick`, given the `world` with those of the tick before.
    pub fn shots_at(&self, tick: u32, world: &World) -> Vec<Shot> {
        let new = at(&self.flights, tick - 1).iter().filter_map(|row| {
            let [_, owner, mount, ticks, kind, x, y, z, east, north, up] = *row;
            let kind = *SHOT_KINDS.get(kind as usize)?;
            let team = world.bodies().get(owner as usize)?.team;
            let position = metres([x, y, z]);
            let velocity = metres([east, north, up]);
            let ammo =
                Ammo { kind, speed: velocity.length(), seconds: ticks as f32 * TICK_SECONDS, damage: 0.0, blast: 0.0 };
            Some(Shot { ammo, owner: owner as u32, mount: mount as u32, team, position, velocity, age: 0 })
        });
        let flying = world
            .shots()
            .iter()
            .copied()
            .chain(new)
            .filter(|shot| (shot.age as f32) * TICK_SECONDS < shot.ammo.seconds);
        flying
            .map(|shot| Shot { position: shot.position + shot.velocity * TICK_SECONDS, age: shot.age + 1, ..shot })
            .collect()
    }

    /// Those of the step that led to `tick`.
    pub fn effects_at(&self, tick: u32) -> impl Iterator<Item = Effect> {
        at(&self.effects, tick).iter().filter_map(effect_of)
    }
}

/// `None` for a wreck, which follows from the frames.
fn effect_row(tick: u32, effect: &Effect) -> Option<EffectRow> {
    let (sort, detail, kind) = match *effect {
        Effect::Fired { kind, direction, .. } => (0, centimetres(direction), kind as i32),
        Effect::Ray { kind, from, to } => (1, centimetres(to - from), kind as i32),
        Effect::Spark { on_rover, .. } => (2, [on_rover.into(), 0, 0], 0),
        Effect::Burst { radius, .. } => (3, [rounded(radius, CENTI), 0, 0], 0),
        Effect::Heal { from, to } => (4, centimetres(to - from), 0),
        Effect::Transfer { from, to } => (5, centimetres(to - from), 0),
        Effect::Noise(noise) => (6, centimetres(Vec3::new(noise.reach, noise.tone, 0.0)), 0),
        Effect::Wreck { .. } => return None,
    };
    let [x, y, z] = centimetres(effect.place());
    let [a, b, c] = detail;
    Some([tick as i32, sort, x, y, z, a, b, c, kind])
}

fn effect_of(&[_, sort, x, y, z, a, b, c, kind]: &EffectRow) -> Option<Effect> {
    let from = metres([x, y, z]);
    let detail = metres([a, b, c]);
    let kind = *SHOT_KINDS.get(kind as usize)?;
    Some(match sort {
        0 => Effect::Fired { kind, from, direction: detail },
        1 => Effect::Ray { kind, from, to: from + detail },
        2 => Effect::Spark { at: from, on_rover: a != 0 },
        3 => Effect::Burst { at: from, radius: detail.x },
        4 => Effect::Heal { from, to: from + detail },
        5 => Effect::Transfer { from, to: from + detail },
        6 => Effect::Noise(Noise { rover: 0, position: from, reach: detail.x, tone: detail.y }),
        _ => return None,
    })
}
