//! What has happened to each rover, for the debrief. It decides nothing, so it is in no hash.

use serde::{Deserialize, Serialize};

use crate::base::{RoverId, TICKS_PER_SECOND};
use crate::world::{Body, Controls, DamageCause, Hit, World};

/// A shorter spell is not counted, so that a bump is not being stuck.
const SHORTEST_SPELL: u32 = TICKS_PER_SECOND / 2;
/// A spell outlasts a break of this many ticks, since contacts flicker.
const LONGEST_BREAK: u32 = 5;
/// Below these a rover is not moving, in metres and radians a second.
const LEAST_SPEED: f32 = 0.15;
const LEAST_SPIN: f32 = 0.3;
/// Below this share of full throttle a rover is not driving.
const LEAST_THROTTLE: f32 = 0.1;

/// Who or what took some of a rover's health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageSource {
    Enemy,
    Friend,
    /// Its own weapon or charge.
    #[serde(rename = "self")]
    Own,
    Ring,
    Ceiling,
    Drowning,
    Landing,
    RotorStrike,
    Hazard,
    Decay,
    Console,
}

impl DamageSource {
    fn of(hit: &Hit, world: &World) -> Self {
        match hit.cause {
            DamageCause::Weapon if hit.by == hit.target => Self::Own,
            DamageCause::Weapon if world.body(hit.by).team == world.body(hit.target).team => Self::Friend,
            DamageCause::Weapon => Self::Enemy,
            DamageCause::Sacrifice => Self::Own,
            DamageCause::Ring => Self::Ring,
            DamageCause::Ceiling => Self::Ceiling,
            DamageCause::Drowning => Self::Drowning,
            DamageCause::Landing => Self::Landing,
            DamageCause::RotorStrike => Self::RotorStrike,
            DamageCause::Hazard { .. } => Self::Hazard,
            DamageCause::Decay => Self::Decay,
            DamageCause::Console => Self::Console,
        }
    }

    /// Whether it is no rover's doing.
    pub fn is_world(self) -> bool {
        !matches!(self, Self::Enemy | Self::Friend | Self::Own)
    }

    /// As it begins a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Self::Enemy => "Enemy fire",
            Self::Friend => "Friendly fire",
            Self::Own => "Own blasts",
            Self::Ring => "The ring",
            Self::Ceiling => "The ceiling",
            Self::Drowning => "Drowning",
            Self::Landing => "Hard landings",
            Self::RotorStrike => "Rotor strikes",
            Self::Hazard => "Hazards",
            Self::Decay => "Decay",
            Self::Console => "The console",
        }
    }
}

/// The health that one [`DamageSource`] has taken from a rover.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DamageTally {
    pub source: DamageSource,
    pub health: f64,
    /// The most that one hit took, and the tick of the first such hit.
    pub worst: f32,
    pub worst_at: u32,
}

/// The time that a rover has spent in some condition, such as stuck. All are in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spells {
    pub total: u32,
    pub longest: u32,
    pub longest_from: u32,
    #[serde(skip)]
    latest: u32,
    #[serde(skip)]
    latest_from: u32,
    #[serde(skip)]
    latest_until: u32,
}

impl Spells {
    /// Notes that the condition holds in this tick.
    pub(super) fn add(&mut self, tick: u32) {
        if self.latest == 0 || tick > self.latest_until + LONGEST_BREAK {
            self.latest = 0;
            self.latest_from = tick;
        }
        self.latest += 1;
        self.latest_until = tick + 1;
        if self.latest < SHORTEST_SPELL {
            return;
        }
        self.total += if self.latest == SHORTEST_SPELL { SHORTEST_SPELL } else { 1 };
        if self.latest > self.longest {
            self.longest = self.latest;
            self.longest_from = self.latest_from;
        }
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.total) / f64::from(TICKS_PER_SECOND)
    }

    fn is_empty(&self) -> bool {
        self.total == 0
    }
}

/// What destroyed a rover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Destroyer {
    pub cause: DamageSource,
    /// `None` if it was no rover's doing.
    pub rover: Option<RoverId>,
}

/// What has happened to one rover over all its lives, with the ticks to look at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RoverFigures {
    /// One for each source that has hurt it.
    pub damage: Vec<DamageTally>,
    /// Its shots that have hit an enemy.
    pub hits: u32,
    /// The tick of the first of those, or until then of its first shot.
    pub shot_at: Option<u32>,
    #[serde(skip_serializing_if = "Spells::is_empty")]
    pub stuck: Spells,
    #[serde(skip_serializing_if = "Spells::is_empty")]
    pub overheated: Spells,
    /// The tick on which it was last destroyed, and by what.
    pub destruction: Option<(u32, Destroyer)>,
    /// How long it ran in the lives that have ended.
    pub(super) ticks_lived: u32,
}

impl RoverFigures {
    pub(super) fn note_shot(&mut self, tick: u32) {
        self.shot_at.get_or_insert(tick);
    }

    pub(super) fn note_hit_on_enemy(&mut self, tick: u32) {
        if self.hits == 0 {
            self.shot_at = Some(tick);
        }
        self.hits += 1;
    }

    pub(super) fn note_damage(&mut self, hit: &Hit, world: &World, tick: u32) {
        if hit.taken <= 0.0 {
            return;
        }
        let source = DamageSource::of(hit, world);
        let Some(tally) = self.damage.iter_mut().find(|tally| tally.source == source) else {
            self.damage.reserve_exact(1);
            self.damage.push(DamageTally { source, health: hit.taken.into(), worst: hit.taken, worst_at: tick });
            return;
        };
        tally.health += f64::from(hit.taken);
        if hit.taken > tally.worst {
            tally.worst = hit.taken;
            tally.worst_at = tick;
        }
    }

    pub(super) fn note_destruction(&mut self, kill: &Hit, world: &World, tick: u32) {
        let cause = DamageSource::of(kill, world);
        self.destruction = Some((tick, Destroyer { cause, rover: (!cause.is_world()).then_some(kill.by) }));
    }

    /// The health that it has lost to the sources that `counts`.
    pub fn health_lost(&self, counts: impl Fn(DamageSource) -> bool) -> f64 {
        // `sum` gives -0.0 for nothing, which JSON would show.
        self.damage.iter().filter(|tally| counts(tally.source)).fold(0.0, |sum, tally| sum + tally.health)
    }
}

/// Whether a rover drives, touches something, and neither moves nor turns.
pub(super) fn is_stuck(body: &Body, controls: &Controls) -> bool {
    if body.touches == 0 || body.velocity.length_squared() > LEAST_SPEED * LEAST_SPEED {
        return false;
    }
    let treads = controls.treads.map_or(1.0, |treads| treads.abs().max_element());
    let push = controls.engine_push.abs() * treads * (1.0 - controls.brake);
    let is_driving = push > LEAST_THROTTLE * controls.engine_force || controls.force.truncate().length_squared() > 1.0;
    is_driving && body.spin.abs() < LEAST_SPIN && body.climb.abs() < LEAST_SPEED
}
