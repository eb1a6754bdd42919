//! What a scenario has besides its referee: an arena, start places, limits and opponents.

use glam::Vec2;
use serde::Deserialize;

use crate::base::{LootKind, Name, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Strength {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
}

/// A wall, a raised floor or a ramp.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockPlan {
    pub at: Vec2,
    /// Along and across its heading.
    pub size: Vec2,
    #[serde(default)]
    pub heading: f32,
    /// The height of its top; for a ramp, at the front edge.
    pub top: f32,
    /// The height of its top at the rear edge, which makes it a ramp.
    pub ramp_from: Option<f32>,
    /// The height of its underside.
    #[serde(default)]
    pub base: f32,
}

/// Obstacles placed by the match's seed.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    /// Square metres of floor for each one.
    pub area_each: f32,
    /// The shortest and the longest side.
    pub sides: [f32; 2],
    pub top: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArenaPlan {
    pub size: Vec2,
    /// The floor grows until each rover has this many square metres.
    #[serde(default = "elbow_room")]
    pub area_per_rover: f32,
    #[serde(default)]
    pub blocks: Vec<BlockPlan>,
    pub scatter: Option<Scatter>,
    #[serde(default)]
    pub loot: Vec<LootPlan>,
    #[serde(default)]
    pub tracks: Vec<TrackPlan>,
    #[serde(default)]
    pub waypoints: Vec<Vec2>,
}

/// It lies on top of whatever is there.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LootPlan {
    pub at: Vec2,
    #[serde(default)]
    pub kind: LootKind,
    /// Units, for resources.
    #[serde(default = "one")]
    pub amount: u32,
}

/// A line painted on the floor. It runs from its first point to its last.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrackPlan {
    pub points: Vec<Vec2>,
    pub width: f32,
}

fn elbow_room() -> f32 {
    10.0
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub at: Vec2,
    #[serde(default)]
    pub heading: f32,
    /// The height that a rover is let go from.
    #[serde(default)]
    pub z: f32,
    /// How far the seed may move it along each axis.
    #[serde(default)]
    pub shift: f32,
    /// How far the seed may turn it, either way.
    #[serde(default)]
    pub turn: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    pub rover: Name,
    pub team: Option<Name>,
    #[serde(default = "one")]
    pub count: u32,
    /// Without one, it plays at every strength.
    pub strength: Option<Strength>,
}

fn one() -> u32 {
    1
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(default)]
    pub briefing: Name,
    #[serde(default)]
    pub hints: Vec<Name>,
    /// Its place in the list of scenarios.
    #[serde(default)]
    pub order: i32,
    /// Rovers with no team join the player's side, which has the first start, and opponents always play.
    #[serde(default)]
    pub challenge: bool,
    /// The fewest and the most rovers on the player's side, for it to be checked off.
    pub rovers: Option<[u32; 2]>,
    /// The most that the player's side may cost, for it to be checked off.
    pub budget: Option<u64>,
    /// The kinds of hardware that the player's side may use, for it to be checked off.
    pub allowed: Option<Vec<Name>>,
    /// The share of an entered rover's cost that it leaves as resources when it is first destroyed.
    #[serde(default)]
    pub salvage: f32,
    /// Entered when the player enters nothing.
    pub starter: Option<Name>,
    pub solution: Option<Name>,
    pub arena: ArenaPlan,
    /// One for each team. Teams without one are scattered.
    #[serde(default)]
    pub starts: Vec<Start>,
    #[serde(default)]
    pub opponents: Vec<Opponent>,
}

impl Scenario {
    /// The first number that no arena can be built from: its top-level key, and what is wrong.
    pub(super) fn validate(&self) -> Result<(), (&'static str, String)> {
        const SIDE: f32 = limits::ARENA_SIDE;
        let within = |key, what: &str, numbers: &[f32], low: f32, high: f32| match numbers
            .iter()
            .find(|number| !(low..=high).contains(number))
        {
            Some(number) => Err((key, format!("{what} must be from {low} to {high}, not {number}"))),
            None => Ok(()),
        };
        let arena = &self.arena;
        within("arena", "the arena's `size`", &arena.size.to_array(), 4.0, SIDE)?;
        within("arena", "`area_per_rover`", &[arena.area_per_rover], 6.0, 1000.0)?;
        for block in &arena.blocks {
            within("arena", "a block's `at` and `heading`", &[block.at.x, block.at.y, block.heading], -SIDE, SIDE)?;
            within("arena", "a block's `size`", &block.size.to_array(), 0.01, SIDE)?;
            within("arena", "a block's `base`", &[block.base], 0.0, 100.0)?;
            let tops = [block.top, block.ramp_from.unwrap_or(block.top)];
            within("arena", "a block's `top` and `ramp_from`", &tops, block.base, 100.0)?;
        }
        if let Some(scatter) = &arena.scatter {
            within(
                "arena",
                "`scatter.sides` and `scatter.top`",
                &[scatter.sides[0], scatter.sides[1], scatter.top],
                0.1,
                20.0,
            )?;
            within("arena", "`scatter.area_each`", &[scatter.area_each], 10.0, SIDE * SIDE)?;
        }
        let half = arena.size / 2.0;
        within("salvage", "`salvage`", &[self.salvage], 0.0, 1.0)?;
        let marks = arena
            .loot
            .iter()
            .map(|loot| &loot.at)
            .chain(&arena.waypoints)
            .chain(arena.tracks.iter().flat_map(|track| &track.points));
        for point in marks {
            within("arena", "the x of loot, a waypoint or a track", &[point.x], -half.x, half.x)?;
            within("arena", "the y of loot, a waypoint or a track", &[point.y], -half.y, half.y)?;
        }
        arena.tracks.iter().try_for_each(|track| within("arena", "a track's `width`", &[track.width], 0.05, 20.0))?;
        for start in &self.starts {
            within("starts", "a start's x", &[start.at.x], -half.x, half.x)?;
            within("starts", "a start's y", &[start.at.y], -half.y, half.y)?;
            within("starts", "a start's `heading` and `turn`", &[start.heading, start.turn], -360.0, 360.0)?;
            within("starts", "a start's `z` and `shift`", &[start.z, start.shift], 0.0, 100.0)?;
        }
        Ok(())
    }
}
