//! A scenario's own keys as plain TOML data.

use glam::Vec2;
use toml::{Table, Value as Toml};

use super::{Fields, scalar};
use crate::base::{LootKind, Name, Tint};
use crate::design::{
    ArenaPlan, BlockPlan, BuildingPlan, Decoration, Goal, GroundPlan, LessonStep, Opponent, Scenario, Squad, Start,
    Tile, Zone,
};

/// In the fewest digits that read back the same. Widened as it is, 0.3 would become 0.30000001192.
fn number(number: f32) -> Toml {
    Toml::Float(number.to_string().parse().unwrap_or(number.into()))
}

fn pair(pair: impl Into<Vec2>) -> Toml {
    Toml::Array(pair.into().to_array().map(number).into())
}

fn names(names: &[Name]) -> Toml {
    Toml::Array(names.iter().map(|name| Toml::from(&**name)).collect())
}

fn rows<T>(items: &[T], row: impl Fn(&T) -> Fields) -> Toml {
    Toml::Array(items.iter().map(|item| row(item).0.into()).collect())
}

fn points(points: &[Vec2]) -> Toml {
    Toml::Array(points.iter().copied().map(pair).collect())
}

impl Fields {
    fn at(at: Vec2) -> Self {
        Self::default().with("at", pair(at))
    }

    fn unless(self, key: &str, value: f32, usual: f32) -> Self {
        self.maybe(key, (value != usual).then(|| number(value)))
    }

    fn flag(self, key: &str, is_set: bool) -> Self {
        self.maybe(key, is_set.then_some(true))
    }

    fn count(self, key: &str, count: u32) -> Self {
        self.maybe(key, (count != 1).then_some(count))
    }

    fn colour(self, colour: Option<Tint>) -> Self {
        self.maybe("colour", colour.map(|tint| tint.to_string()))
    }

    fn choice(self, key: &str, choice: Option<impl serde::Serialize>) -> Self {
        choice.iter().fold(self, |fields, choice| fields.serialized(key, choice))
    }

    /// The keys that stand above the referee's wires.
    pub(super) fn terms(self, rules: &Scenario) -> Self {
        self.with("briefing", &*rules.briefing)
            .with("hints", names(&rules.hints))
            .with("group", &*rules.group)
            .maybe("order", (rules.order != 0).then_some(rules.order))
            .flag("challenge", rules.challenge)
            .maybe("follows", rules.follows.as_deref())
            .maybe("rovers", rules.rovers.map(Vec::from))
            .maybe("budget", rules.budget.map(|budget| i64::try_from(budget).unwrap_or(i64::MAX)))
            .maybe("allowed", rules.allowed.as_deref().map(names))
            .with("unlocks", names(&rules.unlocks))
            .unless("salvage", rules.salvage, 0.0)
            .with("starter", squads(&rules.starter))
            .with("solution", squads(&rules.solution))
            .with("starts", rows(&rules.starts, start))
            .with("opponents", rows(&rules.opponents, opponent))
    }

    pub(super) fn lesson(self, steps: &[LessonStep]) -> Self {
        let step = |step: &LessonStep| {
            Self::default().maybe("say", Some(&*step.say)).maybe("until", step.until.as_ref().map(goal))
        };
        self.with("lesson", rows(steps, step))
    }
}

fn squads(squads: &[Squad]) -> Toml {
    match squads {
        [Squad { rover, count: 1 }] if !rover.is_empty() => Toml::from(&**rover),
        _ => rows(squads, |squad| Fields::default().maybe("rover", Some(&*squad.rover)).count("count", squad.count)),
    }
}

fn start(start: &Start) -> Fields {
    Fields::at(start.at)
        .unless("heading", start.heading, 0.0)
        .unless("z", start.z, 0.0)
        .unless("shift", start.shift, 0.0)
        .unless("turn", start.turn, 0.0)
}

fn opponent(own: &Opponent) -> Fields {
    Fields::default()
        .maybe("rover", Some(&*own.rover))
        .maybe("team", own.team.as_deref())
        .count("count", own.count)
        .choice("strength", own.strength)
        .maybe("at", own.at.map(pair))
        .maybe("zone", own.zone.as_deref())
        .maybe("heading", own.heading.map(number))
        .unless("z", own.z, 0.0)
}

fn goal(goal: &Goal) -> Table {
    let wire = goal.wire.as_ref().map(|wire| {
        Fields::default()
            .maybe("from", Some(&*wire.from))
            .maybe("to", Some(&*wire.to))
            .maybe("value", wire.value.as_ref().map(scalar))
            .maybe("mode", wire.mode.as_deref())
            .0
    });
    Fields::default()
        .choice("screen", goal.screen)
        .with("has", names(&goal.has))
        .with("lacks", names(&goal.lacks))
        .with("set", goal.set.iter().map(|(pin, value)| (pin.to_string(), scalar(value))).collect::<Table>())
        .maybe("wire", wire)
        .flag("linked", goal.linked)
        .maybe("shows", goal.shows.as_deref())
        .flag("ended", goal.ended)
        .flag("completed", goal.completed)
        .0
}

pub(super) fn arena(arena: &ArenaPlan) -> Table {
    let scatter = arena.scatter.as_ref().map(|scatter| {
        Fields::default()
            .with("area_each", number(scatter.area_each))
            .with("sides", pair(scatter.sides))
            .with("top", number(scatter.top))
            .0
    });
    let loot = rows(&arena.loot, |loot| {
        let kind = (loot.kind != LootKind::Resources).then_some(loot.kind);
        Fields::at(loot.at).choice("kind", kind).count("amount", loot.amount)
    });
    let tracks = rows(&arena.tracks, |track| {
        Fields::default().maybe("points", Some(points(&track.points))).with("width", number(track.width))
    });
    Fields::default()
        .with("size", pair(arena.size))
        .unless("area_per_rover", arena.area_per_rover, ArenaPlan::bare(arena.size).area_per_rover)
        .maybe("scatter", scatter)
        .with("waypoints", points(&arena.waypoints))
        .with("zones", rows(&arena.zones, zone))
        .with("loot", loot)
        .with("tracks", tracks)
        .with("blocks", rows(&arena.blocks, block))
        .maybe("ground", arena.ground.as_ref().map(ground))
        .with("buildings", rows(&arena.buildings, building))
        .0
}

fn ground(ground: &GroundPlan) -> Table {
    let layers = rows(&ground.layers, |layer| {
        Fields::default()
            .maybe("texture", Some(&*layer.texture))
            .with("tile", number(layer.tile))
            .maybe("blend", layer.blend.as_deref())
    });
    Fields::default()
        .maybe("heights", Some(&*ground.heights))
        .with("range", pair(ground.range))
        .with("layers", layers)
        .0
}

fn zone(zone: &Zone) -> Fields {
    Fields::default()
        .with("name", &*zone.name)
        .with("at", pair(zone.at))
        .with("size", pair(zone.size))
        .flag("round", zone.round)
        .colour(zone.colour)
}

fn block(block: &BlockPlan) -> Fields {
    Fields::at(block.at)
        .with("size", pair(block.size))
        .unless("heading", block.heading, 0.0)
        .unless("base", block.base, 0.0)
        .maybe("ramp_from", block.ramp_from.map(number))
        .with("top", number(block.top))
        .colour(block.colour)
}

fn building(building: &BuildingPlan) -> Fields {
    let tile = |tile: &Tile| {
        Fields::default()
            .colour(tile.colour)
            .maybe("ramp_from", tile.ramp_from.map(number))
            .unless("top", tile.top, 0.0)
            .unless("heading", tile.heading, 0.0)
            .0
    };
    let decoration = |decoration: &Decoration| {
        Fields::default()
            .serialized("kind", &decoration.kind)
            .serialized("tile", &decoration.tile)
            .serialized("side", &decoration.side)
            .colour(decoration.colour)
    };
    let usual = BuildingPlan::default();
    Fields::default()
        .maybe("at", (building.at != usual.at).then(|| pair(building.at)))
        .unless("tile", building.tile, usual.tile)
        .unless("height", building.height, usual.height)
        .colour(building.colour)
        .with("tiles", building.tiles.iter().map(|(mark, own)| (mark.to_string(), tile(own).into())).collect::<Table>())
        .with("decorations", rows(&building.decorations, decoration))
        .maybe("plan", Some(&*building.plan))
}

/// A building in a file of its own.
pub fn building_file(plan: &BuildingPlan) -> Table {
    let mut file = Fields::default().with("format", crate::design::FORMAT).0;
    file.extend(building(plan).0);
    file
}
