//! The editor's tools, their settings, and what a drag of each does to a scenario.

use glam::{IVec2, Vec2};

use super::ground::{GroundMaps, MapId};
use crate::base::{LootKind, Name, Tint, limits, math};
use crate::design::{
    BlockPlan, Brush, BuildingPlan, DecorationKind, Feature, GreyMap, LootPlan, Opponent, Scenario, Span, Start, Thing,
    Tile, TrackPlan, Zone,
};

/// Things are placed and moved in steps of this many metres.
const STEP: f32 = 0.25;
/// At full strength: the metres a second that the ground rises, and how fast the other brushes close in.
const RISING_SPEED: f32 = 4.0;
const CLOSING_RATE: f32 = 16.0;
/// A shorter drag, in metres, counts as a click.
const SHORTEST_DRAG: f32 = 0.75;

/// An entry of the block palette.
pub struct BlockPreset {
    pub name: &'static str,
    pub icon: &'static str,
    size: [f32; 2],
    /// Its underside and its top.
    heights: [f32; 2],
    is_ramp: bool,
    colour: &'static str,
}

const fn preset(
    name: &'static str,
    icon: &'static str,
    size: [f32; 2],
    heights: [f32; 2],
    colour: &'static str,
) -> BlockPreset {
    BlockPreset { name, icon, size, heights, is_ramp: false, colour }
}

pub const BLOCKS: [BlockPreset; 7] = [
    preset("Crate", "block", [1.2, 1.2], [0.0, 1.0], "orange"),
    preset("Barrier", "wall", [4.0, 0.5], [0.0, 1.2], ""),
    preset("Rail", "kerb", [4.0, 0.3], [0.0, 0.24], "red"),
    preset("Pillar", "pillar", [0.8, 0.8], [0.0, 3.0], "white"),
    preset("Platform", "platform", [4.0, 4.0], [0.0, 0.6], "grey"),
    BlockPreset { is_ramp: true, ..preset("Wedge", "ramp", [3.0, 2.5], [0.0, 0.6], "") },
    preset("Bridge", "bridge", [6.0, 2.5], [1.0, 1.2], "yellow"),
];

/// What a click or a drag in the 3D view does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Raise,
    Lower,
    Smooth,
    Level,
    Paint,
    Erase,
    Room,
    Wall,
    Kerb,
    Door,
    Opening,
    Floor,
    RaisedFloor,
    Ramp,
    Bare,
    Decoration,
    /// By its place in `BLOCKS`.
    Block(usize),
    /// Puts down a copy of a saved building.
    Stamp,
    Start,
    Rover,
    Loot,
    Waypoint,
    Zone,
    Track,
}

impl Tool {
    pub fn is_brush(self) -> bool {
        matches!(self, Self::Raise | Self::Lower | Self::Smooth | Self::Level | Self::Paint | Self::Erase)
    }

    fn is_for_edges(self) -> bool {
        matches!(self, Self::Wall | Self::Kerb | Self::Door | Self::Opening | Self::Decoration)
    }

    fn is_for_tiles(self) -> bool {
        matches!(self, Self::Floor | Self::RaisedFloor | Self::Ramp | Self::Bare)
    }
}

/// The chosen [`Tool`], and the settings of them all.
pub struct ToolSettings {
    pub tool: Tool,
    pub radius: f32,
    /// From 0 to 1.
    pub strength: f32,
    /// The one that is painted.
    pub layer: usize,
    pub shows_slopes: bool,
    pub floor_colour: Option<Tint>,
    /// Of a ramp's two ends. A raised floor is as high as the second.
    pub rise: [f32; 2],
    pub door: char,
    pub ornament: DecorationKind,
    pub ornament_colour: Option<Tint>,
    pub stamp: Option<(Name, BuildingPlan)>,
    pub rover: Name,
    pub loot: LootKind,
}

impl Default for ToolSettings {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            radius: 4.0,
            strength: 0.4,
            layer: 1,
            shows_slopes: false,
            floor_colour: Tint::named("teal"),
            rise: [0.0, 0.5],
            door: 'A',
            ornament: DecorationKind::Lamp,
            ornament_colour: None,
            stamp: None,
            rover: "sentry".into(),
            loot: LootKind::Resources,
        }
    }
}

/// A drag over the arena. A click is one that ends where it began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DragSpan {
    pub from: Vec2,
    pub to: Vec2,
    /// How far above the ground it began, such as on a platform.
    pub lift: f32,
    /// What was selected as it began.
    pub selected: Option<Thing>,
}

fn snapped(point: Vec2, step: f32) -> Vec2 {
    (point / step).round() * step + 0.0
}

fn added<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

impl ToolSettings {
    /// The largest brush, which is a third of the arena across.
    pub fn widest_radius(size: Vec2) -> f32 {
        (size.max_element() / 6.0).round().max(1.0)
    }

    /// The map that the brush works on.
    pub fn canvas(&self, ground_maps: &GroundMaps) -> Result<MapId, String> {
        match self.tool {
            Tool::Paint | Tool::Erase if (1..ground_maps.layers.len()).contains(&self.layer) => {
                Ok(MapId::Blend(self.layer))
            }
            Tool::Paint | Tool::Erase => Err("the first layer covers all, so add another to paint".into()),
            _ => Ok(MapId::Heights),
        }
    }

    /// What the brush does in so many seconds, in a stroke that began at the level `first`.
    pub fn brush(&self, ground_maps: &GroundMaps, first: f32, seconds: f32) -> Brush {
        let [low, high] = ground_maps.plan.range;
        let levels = self.strength * RISING_SPEED * seconds / (high - low).max(0.01) * GreyMap::WHITE;
        let share = 1.0 - (-self.strength * CLOSING_RATE * seconds).exp();
        match self.tool {
            Tool::Lower => Brush::Add { levels: -levels },
            Tool::Smooth => Brush::Smooth { share },
            Tool::Level => Brush::Approach { level: first, share },
            Tool::Paint => Brush::Add { levels: share * GreyMap::WHITE },
            Tool::Erase => Brush::Add { levels: -share * GreyMap::WHITE },
            _ => Brush::Add { levels },
        }
    }

    /// The building that a drag draws on: the selected one if it is near, or else any that it starts on.
    fn building_at(rules: &Scenario, drag: &DragSpan) -> Option<usize> {
        let is_within = |index: usize, tiles: f32| {
            let footprint = rules.footprint(Thing::Building(index));
            footprint.is_some_and(|own| own.is_within(tiles * rules.arena.buildings[index].tile, drag.from))
        };
        let selected = if let Some(Thing::Building(index)) = drag.selected { Some(index) } else { None };
        let any = |tiles| (0..rules.arena.buildings.len()).rfind(|&index| is_within(index, tiles));
        selected.filter(|&index| is_within(index, 0.25)).or_else(|| any(0.25)).or_else(|| any(1.0))
    }

    /// The one tile of a new building. All such share one grid.
    fn plot_at(point: Vec2) -> BuildingPlan {
        let tile = BuildingPlan::default().tile;
        BuildingPlan::plot(((point / tile).floor() + 0.5) * tile)
    }

    fn span(&self, building: &BuildingPlan, DragSpan { from, to, .. }: DragSpan) -> Span {
        if self.tool.is_for_edges() { building.edges_between(from, to) } else { building.tiles_between(from, to) }
    }

    /// Two opposite corners of the edge or the tile that a click would draw on.
    pub fn aim(&self, rules: &Scenario, click: DragSpan) -> Option<[Vec2; 2]> {
        (self.tool.is_for_edges() || self.tool.is_for_tiles()).then(|| {
            let plot = Self::plot_at(click.from);
            let building = Self::building_at(rules, &click).map_or(&plot, |index| &rules.arena.buildings[index]);
            building.corners_of(self.span(building, click))
        })
    }

    fn draw(&self, rules: &mut Scenario, drag: DragSpan) -> Result<Thing, String> {
        let index = match Self::building_at(rules, &drag) {
            Some(index) => index,
            None if matches!(self.tool, Tool::Opening | Tool::Bare | Tool::Decoration) => {
                return Err("there is no building here".into());
            }
            None => added(&mut rules.arena.buildings, Self::plot_at(drag.from)),
        };
        let building = &mut rules.arena.buildings[index];
        let span = self.span(building, drag);
        let floor = Tile { colour: self.floor_colour, ..Tile::default() };
        match self.tool {
            Tool::Wall => building.draw_edges(span, Feature::Wall),
            Tool::Kerb => building.draw_edges(span, Feature::Kerb),
            Tool::Door => building.draw_edges(span, Feature::Door(self.door)),
            Tool::Opening => building.draw_edges(span, Feature::Floor),
            Tool::Floor => building.draw_tiles(span, Some(floor)),
            Tool::RaisedFloor => building.draw_tiles(span, Some(Tile { top: self.rise[1], ..floor })),
            Tool::Ramp => building.draw_ramp([drag.from, drag.to], self.rise),
            Tool::Decoration => building.decorate(drag.from, self.ornament, self.ornament_colour),
            _ => building.draw_tiles(span, None),
        }?;
        Ok(Thing::Building(index))
    }

    /// Does what a drag of the tool does, and returns what is then selected.
    pub fn apply(&self, rules: &mut Scenario, drag: DragSpan) -> Result<Option<Thing>, String> {
        let half = rules.arena.size / 2.0;
        let [from, to] = [drag.from, drag.to].map(|point| snapped(point, STEP).clamp(-half, half));
        let is_click = drag.from.distance(drag.to) < SHORTEST_DRAG;
        let heading = if is_click { 0.0 } else { (math::bearing_of(to - from) / 15.0).round() * 15.0 + 0.0 };
        let arena = &mut rules.arena;
        Ok(Some(match self.tool {
            Tool::Select => {
                if let Some(thing) = drag.selected {
                    rules.shift(thing, snapped(drag.to - drag.from, STEP));
                }
                return Ok(drag.selected);
            }
            Tool::Room => {
                let corner = snapped(from, 1.0);
                let tile = BuildingPlan::default().tile;
                let tiles =
                    ((to - corner).abs() / tile).round().clamp(Vec2::ONE, Vec2::splat(limits::BUILDING_TILES as f32));
                let middle = corner + tiles * (to - corner).signum() * tile / 2.0;
                let (at, tiles) = if is_click { (corner, IVec2::splat(5)) } else { (middle, tiles.as_ivec2()) };
                let floor = Tile { colour: self.floor_colour, ..Tile::default() };
                Thing::Building(added(&mut arena.buildings, BuildingPlan::room(at, tiles, floor)))
            }
            Tool::Stamp => {
                let Some((_, plan)) = &self.stamp else { return Ok(None) };
                Thing::Building(added(&mut arena.buildings, BuildingPlan { at: snapped(to, 1.0), ..plan.clone() }))
            }
            Tool::Block(index) => {
                let BlockPreset { size: [length, width], heights: [base, top], is_ramp, colour, .. } = BLOCKS[index];
                let length = if is_click { length } else { snapped(Vec2::X * from.distance(to), STEP).x.max(STEP) };
                let along = math::direction(heading) * if is_click { 0.0 } else { length / 2.0 };
                let block = BlockPlan {
                    at: ((from + along) * 100.0).round() / 100.0 + 0.0,
                    size: Vec2::new(length, width),
                    heading,
                    top,
                    ramp_from: is_ramp.then_some(base),
                    base,
                    colour: Tint::named(colour),
                    layout: None,
                };
                Thing::Block(added(&mut arena.blocks, block))
            }
            Tool::Start => {
                Thing::Start(added(&mut rules.starts, Start { at: from, heading, z: drag.lift, ..Start::default() }))
            }
            Tool::Rover => {
                let rover = self.rover.clone();
                let at = Some(from);
                let heading = (heading != 0.0).then_some(heading);
                let opponent = Opponent { rover, count: 1, at, heading, z: drag.lift, ..Opponent::default() };
                Thing::Opponent(added(&mut rules.opponents, opponent))
            }
            Tool::Loot => {
                let amount = if self.loot == LootKind::Resources { 400 } else { 1 };
                Thing::Loot(added(&mut arena.loot, LootPlan { at: to, kind: self.loot, amount }))
            }
            Tool::Waypoint => Thing::Waypoint(added(&mut arena.waypoints, to)),
            Tool::Zone => {
                let (at, size) =
                    if is_click { (from, Vec2::splat(4.0)) } else { (from.midpoint(to), (to - from).abs()) };
                let size = size.max(Vec2::splat(2.0 * STEP));
                rules.add_zone(Zone { name: "zone".into(), at, size, round: false, colour: Tint::named("green") })
            }
            Tool::Track => match drag.selected {
                Some(Thing::Track(index, point))
                    if arena.tracks.get(index).is_some_and(|own| point < own.points.len()) =>
                {
                    arena.tracks[index].points.insert(point + 1, to);
                    Thing::Track(index, point + 1)
                }
                _ => {
                    let points = if is_click { vec![from] } else { vec![from, to] };
                    Thing::Track(added(&mut arena.tracks, TrackPlan { points, width: 0.5 }), usize::from(!is_click))
                }
            },
            tool if tool.is_brush() => return Ok(None),
            _ => self.draw(rules, drag)?,
        }))
    }
}
