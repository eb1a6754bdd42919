//! Rooms, drawn in text as a floor plan: tiles, with walls and doors on the edges between them.

use glam::{IVec2, Vec2};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::keys::is_default;
use super::scenario::{Check, FailedCheck};
use super::{BlockPlan, Decoration, Source, ranges};
use crate::base::{Diagnostic, Tint, limits, math};

const WALL_THICKNESS: f32 = 0.2;
const DOOR_THICKNESS: f32 = 0.12;
/// Too high to roll over, and too low to stop a level shot.
const KERB_HEIGHT: f32 = 0.24;

/// Rooms drawn in text as a floor plan. [`features`](Self::features) turns it into [`BlockPlan`]s.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingPlan {
    /// Its middle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Vec2,
    /// The side of a tile.
    #[serde(default = "default_tile", skip_serializing_if = "is_default_tile")]
    pub tile: f32,
    /// Of its walls.
    #[serde(default = "default_height", skip_serializing_if = "is_default_height")]
    pub height: f32,
    pub colour: Option<Tint>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tiles: IndexMap<char, Tile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub decorations: Vec<Decoration>,
    pub plan: String,
}

impl Default for BuildingPlan {
    fn default() -> Self {
        Self {
            at: Vec2::ZERO,
            tile: default_tile(),
            height: default_height(),
            colour: None,
            tiles: IndexMap::new(),
            decorations: Vec::new(),
            plan: String::new(),
        }
    }
}

fn default_tile() -> f32 {
    2.0
}

fn is_default_tile(side: &f32) -> bool {
    *side == default_tile()
}

fn default_height() -> f32 {
    1.6
}

fn is_default_height(height: &f32) -> bool {
    *height == default_height()
}

/// The floor that one letter of a [`BuildingPlan`] stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tile {
    pub colour: Option<Tint>,
    pub ramp_from: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub top: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: f32,
}

/// What a block of a [`BuildingPlan`] is there for, which decides how it is drawn and whether it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    Floor,
    Wall,
    Kerb,
    Door(char),
}

impl Feature {
    pub(super) fn on_edge(mark: char) -> Option<Self> {
        match mark {
            '-' | '|' => Some(Self::Wall),
            '=' => Some(Self::Kerb),
            _ => mark.is_alphanumeric().then_some(Self::Door(mark)),
        }
    }
}

/// Past the ends of a plan's lines, it is blank.
pub(super) fn mark_at(rows: &[Vec<char>], at: IVec2) -> char {
    rows.get(at.y as usize).and_then(|row| row.get(at.x as usize)).copied().unwrap_or(' ')
}

impl BuildingPlan {
    /// Reads one from a file of its own.
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let text = Source::with_plain_line_ends(text);
        let (source, table) = Source::parse(&text)?;
        let building: Self = source.decode_table("building", table)?;
        let check = Check::key("");
        let placed =
            check.within("a building's `at`", &building.at.to_array(), -limits::ARENA_SIDE..=limits::ARENA_SIDE);
        placed.and_then(|()| building.validate(&check)).map_err(|(_, cause)| Diagnostic::error(cause))?;
        Ok(building)
    }

    /// Its tiles along x and along y.
    pub fn extent(&self) -> IVec2 {
        let widest = self.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        IVec2::new(widest as i32, self.lines().count() as i32) / 2
    }

    /// Where in the arena one of the marks of a plan of this `extent` is.
    pub(super) fn point_of(&self, place: IVec2, extent: IVec2) -> Vec2 {
        self.at + (place - extent).as_vec2() * Vec2::new(0.5, -0.5) * self.tile
    }

    /// Each decoration, with the middle of the wall's face that it hangs on.
    pub fn placed_decorations(&self) -> impl Iterator<Item = (&Decoration, Vec2)> {
        let extent = self.extent();
        self.decorations.iter().map(move |own| {
            (own, self.point_of(own.edge(), extent) - math::direction(own.side.heading()) * WALL_THICKNESS / 2.0)
        })
    }

    /// The plan's lines, less the indent that they share.
    fn lines(&self) -> impl Iterator<Item = &str> {
        let lines = || self.plan.trim_end().lines().map(str::trim_end);
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let shared = lines().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
        lines().map(move |line| line.get(shared..).unwrap_or_default())
    }

    pub(super) fn rows(&self) -> Vec<Vec<char>> {
        self.lines().map(|line| line.chars().collect()).collect()
    }

    pub(super) fn validate(&self, check: &Check) -> Result<(), FailedCheck> {
        check.within("a building's `tile`", &[self.tile], ranges::BUILDING_TILE)?;
        check.within("a building's `height`", &[self.height], ranges::WALL_HEIGHT)?;
        for (mark, tile) in &self.tiles {
            let check = check.inner(&format!("tiles.{mark}"));
            check.within(
                "a tile's `top` and `ramp_from`",
                &[tile.top, tile.ramp_from.unwrap_or(0.0)],
                ranges::HEIGHT,
            )?;
            check.that(tile.heading % 90.0 == 0.0, || "a tile's `heading` is 0, 90, 180 or -90".into())?;
        }
        let rows = self.rows();
        let most = 2 * limits::BUILDING_TILES + 1;
        for (row, marks) in rows.iter().enumerate() {
            let check = Check { lines_down: row as u32 + 1, ..check.inner("plan") };
            check.that(row < most && marks.len() <= most, || {
                format!("a plan has at most {} tiles a side", limits::BUILDING_TILES)
            })?;
            for (column, &mark) in marks.iter().enumerate().filter(|(_, mark)| **mark != ' ') {
                let (fits, place, wanted) = match row % 2 + column % 2 {
                    0 => ("+-|=".contains(mark), "a corner", "`+` or a space"),
                    1 => (Feature::on_edge(mark).is_some(), "an edge", "`-`, `|`, `=`, a door's letter or a space"),
                    _ => (self.tiles.contains_key(&mark), "a tile", "a mark that `tiles` has, or a space"),
                };
                check.that(fits, || {
                    format!("{mark:?}, in column {} of the plan, is on {place}, which takes {wanted}", column + 1)
                })?;
            }
        }
        for (check, own) in Check::each(&check.inner("decorations").path, &self.decorations) {
            check.that(Feature::on_edge(mark_at(&rows, own.edge())) == Some(Feature::Wall), || {
                format!("a decoration needs a wall on that side of the tile {:?}", own.tile)
            })?;
        }
        Ok(())
    }

    /// Everything in it as blocks, with a run of like tiles or edges as one.
    pub fn features(&self) -> Vec<(Feature, BlockPlan)> {
        let rows = self.rows();
        let last = self.extent() * 2;
        let mark_at = |at: IVec2| mark_at(&rows, at);
        let mut features = Vec::new();
        for at in (0..=last.y).flat_map(|row| (0..=last.x).map(move |column| IVec2::new(column, row))) {
            let mark = mark_at(at);
            let is_odd = (at % 2).cmpeq(IVec2::ONE);
            let tile = if is_odd.all() { self.tiles.get(&mark) } else { None };
            let edge = if is_odd.x != is_odd.y { Feature::on_edge(mark) } else { None };
            let Some(feature) = tile.map(|_| Feature::Floor).or(edge) else { continue };
            let step = if is_odd.x { IVec2::X } else { IVec2::Y } * 2;
            let joins = |at: IVec2| match tile {
                Some(tile) => tile.ramp_from.is_none() && mark_at(at) == mark,
                None => Feature::on_edge(mark_at(at)) == edge,
            };
            if joins(at - step) {
                continue;
            }
            let run = (1..).find(|&count| !joins(at + step * count)).unwrap_or(1);
            let length = run as f32 * self.tile;
            let wall = BlockPlan {
                at: self.point_of(at + step * (run - 1) / 2, last / 2),
                size: Vec2::new(length + WALL_THICKNESS, WALL_THICKNESS),
                heading: if is_odd.x { 0.0 } else { 90.0 },
                top: self.height,
                ramp_from: None,
                base: 0.0,
                colour: self.colour,
                layout: None,
            };
            features.push((
                feature,
                match (feature, tile) {
                    (_, Some(&Tile { colour, top, ramp_from, heading })) => {
                        let heading = if ramp_from.is_some() { heading } else { 0.0 };
                        BlockPlan { size: Vec2::new(length, self.tile), heading, top, ramp_from, colour, ..wall }
                    }
                    (Feature::Kerb, _) => BlockPlan { top: KERB_HEIGHT, ..wall },
                    (Feature::Door(_), _) => {
                        BlockPlan { size: Vec2::new(length, DOOR_THICKNESS), top: self.height - 0.05, ..wall }
                    }
                    _ => wall,
                },
            ));
        }
        features
    }
}
