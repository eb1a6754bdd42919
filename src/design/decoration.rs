//! What hangs on a building's walls. It is only for the eye.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::base::Tint;

/// The model that a [`Decoration`] is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DecorationKind {
    #[default]
    Lamp,
    Screen,
    Vent,
    Pipes,
    Banner,
    Stripes,
}

impl DecorationKind {
    pub const ALL: [Self; 6] = [Self::Lamp, Self::Screen, Self::Vent, Self::Pipes, Self::Banner, Self::Stripes];
}

/// A side of a tile in a [`BuildingPlan`](super::BuildingPlan).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Compass {
    East,
    North,
    West,
    South,
}

impl Compass {
    /// Anticlockwise.
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    /// The one that is nearest to a way across a plan, whose rows run south.
    pub(super) fn nearest(way: Vec2) -> Self {
        let along = |side: &Self| side.step().as_vec2().dot(way);
        Self::ALL.into_iter().max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or(Self::East)
    }

    /// In columns and rows of a plan.
    pub(super) fn step(self) -> IVec2 {
        [IVec2::X, IVec2::NEG_Y, IVec2::NEG_X, IVec2::Y][self as usize]
    }

    pub fn heading(self) -> f32 {
        [0.0, 90.0, 180.0, -90.0][self as usize]
    }

    pub(super) fn turned(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }
}

/// Something that hangs on a wall of a [`BuildingPlan`](super::BuildingPlan). It has no effect on a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decoration {
    pub kind: DecorationKind,
    /// The tile that it faces, by column from the west and row from the north. It may lie just outside the plan.
    pub tile: [i16; 2],
    /// The side of that tile that it hangs on.
    pub side: Compass,
    pub colour: Option<Tint>,
}

impl Decoration {
    /// The place of its wall among the plan's marks.
    pub(super) fn edge(&self) -> IVec2 {
        IVec2::from(self.tile.map(i32::from)) * 2 + 1 + self.side.step()
    }
}
