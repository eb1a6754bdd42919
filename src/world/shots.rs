//! Beams, bullets, rockets and mines. They are swept points, not rigid bodies.

use glam::{Vec2, Vec3};

use super::{Effect, Events, Hit, SensorTarget, SweepHit, SweepTarget, World};
use crate::base::{ContactKind, RoverId, StateHasher, TICK_SECONDS, TICKS_PER_SECOND, TeamId};

const MINE_ARMING_TICKS: u32 = TICKS_PER_SECOND;
const MINE_TRIGGER_GAP: f32 = 0.15;
const MINE_HEIGHT: f32 = 0.05;
/// Newton-seconds of shove for each point of a blast's damage.
const SHOVE_PER_DAMAGE: f32 = 5.0;

/// How a [`Shot`] flies, and how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotKind {
    Beam,
    Flame,
    Bullet,
    Rocket,
    Mine,
}

impl ShotKind {
    fn arrives_at_once(self) -> bool {
        matches!(self, Self::Beam | Self::Flame)
    }
}

/// What a weapon fires: the numbers that a [`Launch`] gives its [`Shot`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ammo {
    pub kind: ShotKind,
    /// Metres a second.
    pub speed: f32,
    /// How long it flies, or lies.
    pub seconds: f32,
    pub damage: f32,
    /// The radius of its burst; 0 for none.
    pub blast: f32,
}

impl Ammo {
    /// Covers its whole `range` in the tick that it is fired.
    pub fn instant(kind: ShotKind, range: f32, damage: f32) -> Self {
        Self { kind, speed: range / TICK_SECONDS, seconds: TICK_SECONDS, damage, blast: 0.0 }
    }
}

/// A weapon's request to fire. Vectors are in the rover's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Launch {
    pub rover: RoverId,
    pub mount: u32,
    pub muzzle: Vec3,
    pub direction: Vec3,
    pub ammo: Ammo,
}

/// A beam, bullet, rocket or mine in the [`World`]. It is a swept point, and no rigid body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub ammo: Ammo,
    pub owner: RoverId,
    /// The weapon's place on its owner.
    pub mount: u32,
    pub team: TeamId,
    pub position: Vec3,
    pub velocity: Vec3,
    /// In ticks.
    pub age: u32,
}

impl Shot {
    pub(super) fn sensor_target(&self) -> Option<SensorTarget> {
        let kind = if self.ammo.kind == ShotKind::Mine { ContactKind::Mine } else { ContactKind::Shot };
        // A shot is on no radar until it has left the barrel.
        (self.age > 0).then_some(SensorTarget {
            position: self.position,
            velocity: self.velocity.truncate(),
            rover: self.owner,
            team: self.team,
            kind,
        })
    }

    pub(super) fn hash_into(&self, StateHasher { first, rest }: &mut StateHasher) {
        let Self { ammo: Ammo { kind, speed, seconds, damage, blast }, owner, mount, team, position, velocity, age } =
            *self;
        first.integer(u64::from(owner) << 32 | u64::from(age));
        first.floats(&position.extend(damage).to_array());
        first.floats(&velocity.extend(seconds).to_array());
        rest.floats(&[speed, blast]);
        rest.integer(u64::from(team) << 32 | u64::from(mount));
        rest.integer(kind as u8);
    }
}

impl World {
    /// Shots leave from where the rover was when it aimed, and fly once everything has moved.
    pub(super) fn launch(&mut self, launches: &[Launch], events: &mut Events) {
        for &Launch { rover, mount, muzzle, direction, ammo } in launches {
            let body = self.body(rover);
            let hub = body.to_world(Vec3::Z * muzzle.z);
            let direction = body.basis * direction;
            let mut position = body.to_world(muzzle);
            // A muzzle that has been pressed through a thin wall must not fire from its far side.
            if body.touches > 0 && self.terrain.first_hit(hub, position - hub).is_some() {
                position = hub;
            }
            if ammo.kind == ShotKind::Mine {
                position.z = self.terrain.support(position.with_z(body.position.z)).height + MINE_HEIGHT;
            }
            events.effects.push(Effect::Fired { kind: ammo.kind, from: position, direction });
            self.shots.push(Shot {
                ammo,
                owner: rover,
                mount,
                team: body.team,
                position,
                velocity: direction * ammo.speed,
                age: 0,
            });
        }
    }

    pub(super) fn update_shots(&mut self, events: &mut Events) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            let seconds_left = shot.ammo.seconds - shot.age as f32 * TICK_SECONDS;
            shot.age += 1;
            if shot.ammo.kind == ShotKind::Mine {
                self.update_mine(shot, events) && seconds_left > TICK_SECONDS
            } else {
                self.fly(shot, seconds_left, events)
            }
        });
        self.shots = shots;
    }

    /// Whether the shot flies on.
    fn fly(&self, shot: &mut Shot, seconds_left: f32, events: &mut Events) -> bool {
        let from = shot.position;
        let path = shot.velocity * seconds_left.min(TICK_SECONDS);
        let sweep = self.sweep(from, path, shot.owner);
        shot.position += path * sweep.map_or(1.0, |sweep| sweep.share);
        if sweep.is_none() && seconds_left > TICK_SECONDS {
            return true;
        }
        if shot.ammo.kind.arrives_at_once() {
            events.effects.push(Effect::Ray { kind: shot.ammo.kind, from, to: shot.position });
        }
        let target = match sweep {
            Some(SweepHit { struck: SweepTarget::Rover(id), .. }) => Some(id),
            _ => None,
        };
        if shot.ammo.blast > 0.0 {
            // Backed off the wall that it struck, which would otherwise shield everything.
            shot.position -= path.normalize_or_zero() * 0.02;
            self.burst(shot, target, events);
        } else if sweep.is_some() {
            events.effects.push(Effect::Spark { at: shot.position, on_rover: target.is_some() });
            if let Some(target) = target {
                let is_on_target = self.body(target).team != shot.team;
                events
                    .hits
                    .push(Hit { is_on_target, ..Hit::by_weapon(target, shot.owner, shot.ammo.damage, Vec2::ZERO) });
            }
        }
        false
    }

    /// Whether the mine is still there.
    fn update_mine(&self, mine: &Shot, events: &mut Events) -> bool {
        let mut tripped = false;
        if mine.age > MINE_ARMING_TICKS {
            self.rovers_near(mine.position, MINE_TRIGGER_GAP, |_, body, _| tripped |= body.team != mine.team);
        }
        if tripped {
            self.burst(mine, None, events);
        }
        !tripped
    }

    /// Hurts everyone in reach and in sight, the shooter too, and the nearest most.
    fn burst(&self, shot: &Shot, struck: Option<RoverId>, events: &mut Events) {
        let at = shot.position;
        let radius = shot.ammo.blast;
        events.effects.push(Effect::Burst { at, radius });
        let mut has_hit_enemy = false;
        self.rovers_near(at, radius, |target, body, distance| {
            let direct = struck == Some(target);
            let toward = body.centre() - at;
            if direct || self.terrain.first_block(at, toward).is_none() {
                let damage = shot.ammo.damage * if direct { 1.0 } else { 1.0 - distance / radius };
                let shove = toward.truncate().normalize_or_zero() * damage * SHOVE_PER_DAMAGE;
                let is_on_target = body.team != shot.team && !has_hit_enemy;
                has_hit_enemy |= is_on_target;
                events.hits.push(Hit { is_on_target, ..Hit::by_weapon(target, shot.owner, damage, shove) });
            }
        });
    }
}
