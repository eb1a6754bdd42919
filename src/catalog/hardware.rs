//! The physical facts of hardware and chassis.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Solid, Unit};
use crate::base::{Name, PinId, StableHasher};

/// The side of one cell of a mounting grid.
pub const CELL_METRES: f32 = 0.17;

/// How a [`Chassis`] moves, which decides the [`Hardware`] that suits it and the slopes that it climbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Drive {
    Wheeled,
    Treaded,
    Hover,
}

impl Drive {
    /// The rise for each metre of the steepest slope that it climbs.
    pub fn steepest(self) -> f32 {
        match self {
            Self::Hover => 0.3,
            Self::Wheeled => 0.45,
            Self::Treaded => 0.7,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Wheeled => "wheeled",
            Self::Treaded => "treaded",
            Self::Hover => "hover",
        }
    }
}

/// Light that a part gives off while it works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glow {
    Exhaust,
    Lamp,
}

/// One number from a component file, as its behaviour understood it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stat {
    pub name: &'static str,
    pub value: f32,
    pub unit: Unit,
}

impl std::fmt::Display for Stat {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let gap = if matches!(self.unit, Unit::None | Unit::Degrees | Unit::DegreesPerSecond) { "" } else { " " };
        write!(f, "{} {}{gap}{}", self.name.replace('_', " "), self.value, self.unit.symbol())
    }
}

/// The physical side of a [`Component`](super::Component) that is mounted on a rover: its size, mass, cost and model,
/// and the facts that the world and the lints need.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hardware {
    /// Cells along and across its facing.
    pub cells: [u8; 2],
    pub mass: f32,
    pub cost: u32,
    /// Added to the rover's health.
    pub health: f32,
    /// How many parts can be mounted `on` it.
    pub carries: usize,
    /// It can move a rover.
    pub propels: bool,
    /// The least and the most newtons with which it pushes the way that it faces.
    pub thrust: [f32; 2],
    /// The rover may touch things only with the side opposite it.
    pub is_rotor: bool,
    pub detects_radar: bool,
    /// It is a sensor that can go round by itself.
    pub can_spin: bool,
    /// The input by which it tilts what it carries. Away from the edge of the deck, that can't point far down.
    pub tilt_input: Option<PinId>,
    /// A server may write any input of its rover.
    pub is_net_socket: bool,
    /// The units of resources that it holds.
    pub capacity: u32,
    pub glow: Option<Glow>,
    /// The drives that it works with. Empty means all.
    pub suits: Vec<Drive>,
    /// It is a creature's, and a side that uses it completes nothing.
    pub is_wild: bool,
    /// Of all in its definition that bears on a match, by which it is told from a namesake.
    pub digest: u64,
    pub stats: Vec<Stat>,
    pub model: Vec<Solid>,
}

impl Hardware {
    pub fn works_with(&self, drive: Drive) -> bool {
        self.suits.is_empty() || self.suits.contains(&drive)
    }

    /// "2×1 cells, 8 kg, cost 120, range 14 m".
    pub fn summary(&self) -> String {
        let [along, across] = self.cells;
        let mut facts = vec![format!("{along}×{across} cells, {} kg, cost {}", self.mass, self.cost)];
        facts.extend(self.stats.iter().map(Stat::to_string));
        facts.join(", ")
    }
}

/// The body that [`Hardware`] is mounted on, as a component file describes it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chassis {
    #[serde(skip)]
    pub name: Name,
    pub title: Name,
    pub help: Name,
    pub drive: Drive,
    /// Cells forward and left.
    pub grid: [u8; 2],
    /// Length, width and height of the box that collides and is hit.
    pub size: Vec3,
    pub mass: f32,
    pub cost: u32,
    pub health: f32,
    /// Metres a second, with engine force to spare.
    pub top_speed: f32,
    /// Degrees a second.
    pub turn_rate: f32,
    /// Friction with the ground. For a hover, the share of its speed that drag takes each second.
    pub grip: f32,
    pub texture: Name,
    /// Drawn in place of the usual hull, in cells from the middle of its underside.
    #[serde(default)]
    pub model: Vec<Solid>,
    /// It is a creature's, and a side that uses it completes nothing.
    #[serde(default, rename = "wild")]
    pub is_wild: bool,
}

impl Chassis {
    /// As [`Hardware::digest`].
    pub fn digest(&self) -> u64 {
        let Self { drive, grid, size, mass, cost, health, top_speed, turn_rate, grip, is_wild, .. } = *self;
        let mut hasher = StableHasher::default();
        for whole in [drive as u32, grid[0].into(), grid[1].into(), cost, is_wild.into()] {
            hasher.integer(whole);
        }
        hasher.floats(&[size.x, size.y, size.z, mass, health, top_speed, turn_rate, grip]);
        hasher.finish()
    }

    /// The middle of a footprint, in metres from the middle of the chassis.
    pub fn position_of(&self, at: [i32; 2], footprint: [i32; 2]) -> Vec2 {
        let middle = |axis: usize| at[axis] as f32 + (footprint[axis] as f32 - f32::from(self.grid[axis])) / 2.0;
        Vec2::new(middle(0), middle(1)) * CELL_METRES
    }
}
