//! The choices that make a fighter, and how a search varies them.

use serde::{Deserialize, Serialize};

use crate::base::{Name, Random};
use crate::catalog::Catalog;
use crate::game::ScenarioLimits;

/// A turret seats this many.
pub(super) const MOST_WEAPONS: usize = 3;
const ENGINES: [&str; 3] = ["engine_small", "engine", "engine_large"];
const WEAPONS: [&str; 5] = ["laser", "machine_gun", "rocket_launcher", "timed_rocket_launcher", "welding_torch"];

/// One fighter's hardware, chips and constants. [`Self::design_text`] makes a rover of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub chassis: Name,
    /// A hover has thrusters instead.
    pub engine: Name,
    pub weapons: Vec<Name>,
    /// If not, the whole hull aims.
    pub has_turret: bool,
    pub has_short_radar: bool,
    pub mine_layers: u8,
    pub healers: u8,
    /// It has fewer if the deck or the budget runs out.
    pub plates: u8,
    /// It plans routes to where the enemy was. If not, it wanders.
    pub navigates: bool,
    pub minds_ring: bool,
    /// The metres that it keeps from its enemy, and those that it keeps while it cools.
    pub range: f32,
    pub hot_range: f32,
    /// It circles at that range, if its hull needn't aim. If not, it faces the enemy.
    pub circles: bool,
    /// The most seconds between its turnabouts. With 0 it makes none.
    pub jink: f32,
    pub dodges: bool,
    /// How far from the mark a shot may pass, in metres.
    pub miss: f32,
    /// How much of the time that a shot takes it leads by.
    pub lead: f32,
    pub rocket_speed: f32,
    pub minds_heat: bool,
    /// The share of its weapons' range that it still fires at when it is hot.
    pub hot_reach: f32,
}

/// The kinds that a scenario allows, of those that a [`Recipe`] may name.
pub(super) struct Choices {
    pub chassis: Vec<Name>,
    pub engines: Vec<Name>,
    pub weapons: Vec<Name>,
}

impl Choices {
    pub fn of(catalog: &Catalog, limits: &ScenarioLimits) -> Self {
        let allowed = |kinds: &[&str]| {
            let parts = kinds.iter().filter_map(|kind| catalog.component(kind));
            parts.filter(|part| limits.allows_hardware(part)).map(|part| part.kind.clone()).collect()
        };
        // Those with a model of their own are the missions' machines.
        let chassis = catalog.all_chassis().filter(|own| limits.allows_chassis(own) && own.model.is_empty());
        Self {
            chassis: chassis.map(|own| own.name.clone()).collect(),
            engines: allowed(&ENGINES),
            weapons: allowed(&WEAPONS),
        }
    }
}

fn pick(names: &[Name], rng: &mut Random) -> Name {
    names.get(rng.below(names.len().max(1))).cloned().unwrap_or_default()
}

fn chance(share: f64, rng: &mut Random) -> bool {
    rng.unit() < share
}

/// To a tenth, so that the file is easy to read.
fn number(low: f32, high: f32, rng: &mut Random) -> f32 {
    (rng.between(low, high) * 10.0).round() / 10.0
}

impl Recipe {
    pub(super) fn random(choices: &Choices, rng: &mut Random) -> Self {
        let usual_weapon = pick(&choices.weapons, rng);
        let mut weapons = Vec::new();
        for _ in 0..(1 + rng.below(MOST_WEAPONS)).min(choices.weapons.len() * MOST_WEAPONS) {
            weapons.push(if chance(0.7, rng) { usual_weapon.clone() } else { pick(&choices.weapons, rng) });
        }
        let range = match &*usual_weapon {
            "welding_torch" | "" => 0.5,
            "machine_gun" => number(1.5, 8.0, rng),
            _ => number(2.5, 14.0, rng),
        };
        Self {
            chassis: pick(&choices.chassis, rng),
            engine: pick(&choices.engines, rng),
            weapons,
            has_turret: chance(0.6, rng),
            has_short_radar: chance(0.15, rng),
            mine_layers: if chance(0.25, rng) { 1 + rng.below(2) as u8 } else { 0 },
            healers: chance(0.15, rng).into(),
            plates: if chance(0.7, rng) { u8::MAX } else { rng.below(8) as u8 },
            navigates: chance(0.6, rng),
            minds_ring: chance(0.9, rng),
            range,
            hot_range: if chance(0.5, rng) { range } else { number(1.0, 18.0, rng) },
            circles: chance(0.6, rng),
            jink: if chance(0.5, rng) { number(0.8, 6.0, rng) } else { 0.0 },
            dodges: chance(0.25, rng),
            miss: number(0.2, 0.9, rng),
            lead: if chance(0.6, rng) { 1.0 } else { number(0.2, 1.2, rng) },
            rocket_speed: number(6.0, 24.0, rng),
            minds_heat: chance(0.95, rng),
            hot_reach: number(0.3, 1.0, rng),
        }
    }

    /// With a few of its choices made afresh, or nudged.
    pub(super) fn varied(&self, choices: &Choices, rng: &mut Random) -> Self {
        let (mut child, other) = (self.clone(), Self::random(choices, rng));
        let nudged = |value: f32, [low, high]: [f32; 2], rng: &mut Random| {
            number(0.7 * value - 0.2, 1.4 * value + 0.2, rng).clamp(low, high)
        };
        while child == *self || chance(0.5, rng) {
            match rng.below(20) {
                0 => child.chassis = other.chassis.clone(),
                1 => child.engine = other.engine.clone(),
                2 => {
                    child =
                        Self { weapons: other.weapons.clone(), range: other.range, hot_range: other.hot_range, ..child }
                }
                3 if child.weapons.len() > 1 => child.weapons.truncate(child.weapons.len() - 1),
                4 if child.weapons.len() < MOST_WEAPONS => child.weapons.extend(other.weapons.first().cloned()),
                5 => child.has_turret ^= true,
                6 => child.has_short_radar ^= true,
                7 => child.mine_layers = rng.below(3) as u8,
                8 => child.healers = rng.below(2) as u8,
                9 => child.plates = other.plates,
                10 => child.navigates ^= true,
                11 => child.range = nudged(child.range, [0.5, 16.0], rng),
                12 => child.hot_range = if chance(0.5, rng) { child.range } else { other.hot_range },
                13 => child.circles ^= true,
                14 => child.jink = other.jink,
                15 => child.dodges ^= true,
                16 => child.miss = nudged(child.miss, [0.1, 1.5], rng),
                17 => child.lead = other.lead,
                18 => child.rocket_speed = nudged(child.rocket_speed, [4.0, 24.0], rng),
                _ => child = Self { hot_reach: other.hot_reach, minds_heat: true, minds_ring: true, ..child },
            }
        }
        child
    }
}
