//! An arena as a scenario's file describes it.

use std::collections::BTreeSet;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::BuildingPlan;
use super::keys::{is_default, is_one, one};
use super::ranges;
use super::scenario::{Check, FailedCheck};
use crate::base::{LootKind, Name, Random, Tint, limits};

const SIDE: f32 = limits::ARENA_SIDE;

/// The `[arena]` of a [`Scenario`](super::Scenario), from which a match builds its [`Terrain`](crate::world::Terrain).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArenaPlan {
    pub size: Vec2,
    /// The floor grows until each rover has this many square metres.
    #[serde(default = "default_area_per_rover", skip_serializing_if = "is_default_area_per_rover")]
    pub area_per_rover: f32,
    pub scatter: Option<Scatter>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub waypoints: Vec<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub zones: Vec<Zone>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub loot: Vec<LootPlan>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tracks: Vec<TrackPlan>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocks: Vec<BlockPlan>,
    pub ground: Option<GroundPlan>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub buildings: Vec<BuildingPlan>,
}

fn default_area_per_rover() -> f32 {
    10.0
}

fn is_default_area_per_rover(area: &f32) -> bool {
    *area == default_area_per_rover()
}

/// Hills and hollows in place of the flat floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroundPlan {
    /// The name of a grey image.
    pub heights: Name,
    /// The heights of black and of white.
    pub range: [f32; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub layers: Vec<Layer>,
}

impl GroundPlan {
    /// The names of its height map and its blend maps.
    pub fn maps(&self) -> impl Iterator<Item = &Name> {
        std::iter::once(&self.heights).chain(self.layers.iter().filter_map(|layer| layer.blend.as_ref()))
    }
}

/// One texture of a [`GroundPlan`], blended over those before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub texture: Name,
    /// The metres after which the texture repeats.
    pub tile: f32,
    /// The name of a grey image that says how much it covers. Without one it covers all.
    pub blend: Option<Name>,
}

/// A wall, a raised floor or a ramp.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockPlan {
    pub at: Vec2,
    /// Along and across its heading.
    pub size: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: f32,
    /// The height of its underside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base: f32,
    /// The height of its top at the rear edge, which makes it a ramp.
    pub ramp_from: Option<f32>,
    /// The height of its top; for a ramp, at the front edge.
    pub top: f32,
    pub colour: Option<Tint>,
    /// The seed picks one of the layouts that blocks name. A block with none is in them all.
    pub layout: Option<u8>,
}

impl BlockPlan {
    pub fn is_in(&self, layout: Option<u8>) -> bool {
        self.layout.is_none() || self.layout == layout
    }
}

/// Obstacles placed by the match's seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    /// Square metres of floor for each one.
    pub area_each: f32,
    /// The shortest and the longest side.
    pub sides: [f32; 2],
    pub top: f32,
}

/// A place that a referee can name. It reaches up to any height.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub name: Name,
    pub at: Vec2,
    pub size: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    pub round: bool,
    pub colour: Option<Tint>,
}

impl Zone {
    pub fn contains(&self, point: Vec2) -> bool {
        let share = (point - self.at) / self.size * 2.0;
        (if self.round { share.length() } else { share.abs().max_element() }) <= 1.0
    }

    /// A point of the rectangle round it.
    pub fn somewhere(&self, rng: &mut Random) -> Vec2 {
        self.at + Vec2::new(rng.spread(self.size.x / 2.0), rng.spread(self.size.y / 2.0))
    }
}

/// Loot that is there when a match begins. It lies on top of whatever is at its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LootPlan {
    pub at: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: LootKind,
    /// Units, for resources.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub amount: u32,
}

/// A line painted on the floor. It runs from its first point to its last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrackPlan {
    pub points: Vec<Vec2>,
    pub width: f32,
}

impl ArenaPlan {
    pub fn bare(size: Vec2) -> Self {
        Self { size, area_per_rover: default_area_per_rover(), ..Self::default() }
    }

    /// The numbers that its blocks give as their `layout`, in order.
    pub fn layouts(&self) -> Vec<u8> {
        let numbers: BTreeSet<u8> = self.blocks.iter().filter_map(|block| block.layout).collect();
        numbers.into_iter().collect()
    }

    pub fn zone(&self, name: &str) -> Option<usize> {
        self.zones.iter().position(|zone| &*zone.name == name)
    }

    pub(super) fn check_inside(&self, check: &Check, what: &str, point: Vec2) -> Result<(), FailedCheck> {
        let half = self.size / 2.0;
        check.within(&format!("{what}'s x"), &[point.x], -half.x..=half.x)?;
        check.within(&format!("{what}'s y"), &[point.y], -half.y..=half.y)
    }

    pub(super) fn validate(&self) -> Result<(), FailedCheck> {
        Check::key("arena.size").within("the arena's `size`", &self.size.to_array(), ranges::ARENA_SIZE)?;
        Check::key("arena.area_per_rover").within(
            "`area_per_rover`",
            &[self.area_per_rover],
            ranges::AREA_PER_ROVER,
        )?;
        if let Some(ground) = &self.ground {
            let check = Check::key("arena.ground.range");
            check.within("the ground's `range`", &ground.range[..1], ranges::GROUND_LEVEL)?;
            check.within(
                "the top of the ground's `range`",
                &ground.range[1..],
                ground.range[0]..=*ranges::GROUND_LEVEL.end(),
            )?;
            for (index, (check, layer)) in Check::each("arena.ground.layers", &ground.layers).enumerate() {
                check.that(index < limits::GROUND_LAYERS, || {
                    format!("the ground has at most {} layers", limits::GROUND_LAYERS)
                })?;
                check.within("a layer's `tile`", &[layer.tile], ranges::LAYER_TILE)?;
            }
        }
        for (check, block) in Check::each("arena.blocks", &self.blocks) {
            check.within("a block's `at` and `heading`", &[block.at.x, block.at.y, block.heading], -SIDE..=SIDE)?;
            check.within("a block's `size`", &block.size.to_array(), ranges::BLOCK_SIZE)?;
            check.within("a block's `base`", &[block.base], ranges::HEIGHT)?;
            let tops = [block.top, block.ramp_from.unwrap_or(block.top)];
            check.within("a block's `top` and `ramp_from`", &tops, block.base..=*ranges::HEIGHT.end())?;
        }
        for (check, building) in Check::each("arena.buildings", &self.buildings) {
            self.check_inside(&check, "a building", building.at)?;
            building.validate(&check)?;
        }
        if let Some(Scatter { area_each, sides: [short, long], top }) = self.scatter {
            let check = Check::key("arena.scatter");
            check.within("`scatter.sides` and `scatter.top`", &[short, long, top], ranges::SCATTER_SIZE)?;
            check.within("`scatter.area_each`", &[area_each], ranges::SCATTER_AREA)?;
        }
        let mut names = std::collections::HashSet::new();
        for (check, zone) in Check::each("arena.zones", &self.zones) {
            check.that(!zone.name.is_empty(), || "a zone needs a name".into())?;
            check.that(names.insert(&zone.name), || format!("two zones are named `{}`", zone.name))?;
            self.check_inside(&check, "a zone", zone.at)?;
            check.within("a zone's `size`", &zone.size.to_array(), ranges::ZONE_SIZE)?;
        }
        for (check, loot) in Check::each("arena.loot", &self.loot) {
            self.check_inside(&check, "the loot", loot.at)?;
        }
        for (check, &point) in Check::each("arena.waypoints", &self.waypoints) {
            self.check_inside(&check, "a waypoint", point)?;
        }
        for (check, track) in Check::each("arena.tracks", &self.tracks) {
            for &point in &track.points {
                self.check_inside(&check, "a track", point)?;
            }
            check.within("a track's `width`", &[track.width], ranges::TRACK_WIDTH)?;
        }
        Ok(())
    }
}
