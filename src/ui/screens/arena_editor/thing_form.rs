//! The form for the selected thing, or the list of things while none is.

use egui::{Sense, Ui};
use glam::Vec2;

use super::edited_arena::EditedArena;
use super::gestures::SelectionCommand;
use super::{EditorPage, ScenarioView, marks};
use crate::app::{Command, CommandQueue, NamePurpose};
use crate::base::{LootKind, Name, counted, limits};
use crate::design::{BlockPlan, BuildingPlan, Design, Opponent, Scenario, Strength, Thing, Zone, ranges};
use crate::ui::inspector;
use crate::ui::widgets::{self, Button, form, problems};

const SIDE: f32 = limits::ARENA_SIDE;
const MOST_LISTED: usize = 300;

pub fn show(
    ui: &mut Ui,
    commands: &CommandQueue,
    design: &mut Design,
    page: EditorPage,
    scenario_view: &mut ScenarioView,
) {
    let Some(rules) = design.scenario_mut() else { return };
    // Undo may have taken it away.
    scenario_view.selected.take_if(|selected| rules.things().all(|thing| thing != *selected));
    let Some(thing) = scenario_view.selected else { return list(ui, rules, page, &mut scenario_view.selected) };
    let (icon, colour, name) = marks::describe(rules, thing);
    ui.add_space(4.0);
    inspector::title(ui, icon, colour, &name);
    let own_problems = scenario_view.edited_arena.problems.iter().filter(|(_, about)| *about == Some(thing));
    problems::show_each(ui, own_problems.map(|(problem, _)| problem));
    let renamed = ui.push_id(thing, |ui| fields(ui, commands, rules, thing, scenario_view)).inner;
    let buttons = [
        (SelectionCommand::Turn, "redo", "Turn", "R"),
        (SelectionCommand::Duplicate, "copy", "Duplicate", "Ctrl+D"),
        (SelectionCommand::Delete, "delete", "Delete", "Delete"),
    ];
    let can_turn = rules.can_turn(thing);
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        for (command, icon, label, key) in buttons.into_iter().skip(usize::from(!can_turn)) {
            if ui.add(Button::new(icon, label)).on_hover_text(key).clicked() {
                scenario_view.selected = command.apply(rules, thing);
            }
        }
    });
    if let Some([from, to]) = renamed {
        design.rename_zone(&from, &to);
    }
}

fn list(ui: &mut Ui, rules: &Scenario, page: EditorPage, selected: &mut Option<Thing>) {
    let things =
        rules.things().filter(|&thing| EditorPage::of(thing) == page && !matches!(thing, Thing::Track(_, 1..)));
    let things: Vec<Thing> = things.collect();
    widgets::section(ui, "In the arena");
    if things.is_empty() {
        widgets::note(ui, "Nothing yet. Choose a tool at the left.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for &thing in things.iter().take(MOST_LISTED) {
        let (icon, colour, name) = marks::describe(rules, thing);
        let strength = if let Thing::Opponent(index) = thing { rules.opponents[index].strength } else { None };
        let note = strength.as_ref().map(form::word).unwrap_or_default();
        if widgets::row(ui, (icon, colour), &name, &note, Sense::click()).clicked() {
            *selected = Some(thing);
        }
    }
    if things.len() > MOST_LISTED {
        widgets::note(ui, &format!("And {} more. Click them in the arena.", things.len() - MOST_LISTED));
    }
}

fn place(ui: &mut Ui, at: &mut Vec2) {
    form::pair(ui, "At", at, -SIDE..=SIDE).on_hover_text("Metres east and north of the middle");
}

fn lift(ui: &mut Ui, z: &mut f32) {
    form::number(ui, "Height", z, ranges::HEIGHT, " m").on_hover_text("Above the ground, such as on a raised floor");
}

/// Returns a zone's old name and its new one.
fn fields(
    ui: &mut Ui,
    commands: &CommandQueue,
    rules: &mut Scenario,
    thing: Thing,
    scenario_view: &mut ScenarioView,
) -> Option<[Name; 2]> {
    let arena = &mut rules.arena;
    match thing {
        Thing::Start(index) => {
            let start = &mut rules.starts[index];
            place(ui, &mut start.at);
            form::number(ui, "Heading", &mut start.heading, ranges::DEGREES, "°");
            lift(ui, &mut start.z);
            form::number(ui, "Seed shifts", &mut start.shift, ranges::HEIGHT, " m")
                .on_hover_text("How far a seed may move it");
            form::number(ui, "Seed turns", &mut start.turn, ranges::DEGREES, "°")
                .on_hover_text("How far a seed may turn it");
            form::optional_text(ui, "Side", &mut start.side)
                .on_hover_text("What the Versus referee calls the team that the seed deals this start to");
            form::pair(ui, "Origin", &mut start.origin, -arena.size.max_element()..=arena.size.max_element())
                .on_hover_text("Where the team that starts here counts x and y from");
            form::flag(ui, "Turned", &mut start.turned)
                .on_hover_text("For that team, east and west are exchanged, and north and south");
        }
        Thing::Opponent(index) => opponent(ui, &mut rules.opponents[index], &arena.zones, &scenario_view.edited_arena),
        Thing::Loot(index) => {
            let loot = &mut arena.loot[index];
            place(ui, &mut loot.at);
            let was = loot.kind;
            form::choice(ui, "Kind", &mut loot.kind, LootKind::ALL, form::word);
            if loot.kind == LootKind::Resources {
                form::number(ui, "Units", &mut loot.amount, 1..=1_000_000, "");
            } else if loot.kind != was {
                loot.amount = 1;
            }
        }
        Thing::Waypoint(index) => {
            place(ui, &mut arena.waypoints[index]);
            let mut number = index;
            form::choice(ui, "Number", &mut number, 0..arena.waypoints.len(), usize::to_string);
            let waypoint = arena.waypoints.remove(index);
            arena.waypoints.insert(number, waypoint);
            scenario_view.selected = Some(Thing::Waypoint(number));
        }
        Thing::Zone(index) => {
            let zone = &mut arena.zones[index];
            let mut name = zone.name.clone();
            form::text(ui, "Zone name", &mut name);
            place(ui, &mut zone.at);
            form::pair(ui, "Size, m", &mut zone.size, ranges::ZONE_SIZE);
            form::flag(ui, "Round", &mut zone.round);
            form::colour(ui, "Colour", &mut zone.colour).on_hover_text("With none, players don't see it");
            return (name != zone.name).then(|| [zone.name.clone(), name]);
        }
        Thing::Track(index, point) => {
            place(ui, &mut arena.tracks[index].points[point]);
            form::number(ui, "Width", &mut arena.tracks[index].width, ranges::TRACK_WIDTH, " m");
            if form::button(ui, "delete", "Delete the whole track") {
                arena.tracks.remove(index);
                scenario_view.selected = None;
            }
        }
        Thing::Block(index) => block(ui, &mut arena.blocks[index]),
        Thing::Building(index) => building(ui, commands, &mut arena.buildings[index]),
    }
    None
}

#[derive(Clone, PartialEq)]
enum StartPlace {
    Point,
    Team,
    Zone(Name),
}

fn opponent(ui: &mut Ui, own: &mut Opponent, zones: &[Zone], edited_arena: &EditedArena) {
    form::choice(ui, "Design", &mut own.rover, edited_arena.names.rovers.iter().cloned(), ToString::to_string);
    form::optional_text(ui, "Team", &mut own.team).on_hover_text("In a challenge, none means `opponents`");
    form::number(ui, "Count", &mut own.count, 0..=100_000, "")
        .on_hover_text("With 0, it is there to be built or spawned");
    form::choice_or(ui, ("Plays at", "any strength"), &mut own.strength, Strength::ALL, form::word);
    let was =
        own.zone.clone().map_or(if own.at.is_some() { StartPlace::Point } else { StartPlace::Team }, StartPlace::Zone);
    let mut start_place = was.clone();
    let zones = zones.iter().map(|zone| StartPlace::Zone(zone.name.clone()));
    form::choice(
        ui,
        "Starts",
        &mut start_place,
        [StartPlace::Point, StartPlace::Team].into_iter().chain(zones),
        |start_place| match start_place {
            StartPlace::Point => "at a point".to_owned(),
            StartPlace::Team => "with its team".to_owned(),
            StartPlace::Zone(name) => format!("in {name}"),
        },
    );
    if start_place != was {
        own.at = (start_place == StartPlace::Point).then_some(Vec2::ZERO);
        if start_place == StartPlace::Team {
            own.heading = None;
            own.z = 0.0;
        }
        own.zone = if let StartPlace::Zone(name) = start_place { Some(name) } else { None };
    }
    if let Some(at) = &mut own.at {
        place(ui, at);
    }
    if own.at.is_some() || own.zone.is_some() {
        form::optional(ui, "Heading", &mut own.heading, 0.0, |ui, heading| {
            form::bare_number(ui, "Heading", heading, ranges::DEGREES, "°")
        });
        lift(ui, &mut own.z);
    }
}

fn block(ui: &mut Ui, block: &mut BlockPlan) {
    place(ui, &mut block.at);
    form::pair(ui, "Size, m", &mut block.size, ranges::BLOCK_SIZE).on_hover_text("Along and across its heading");
    form::number(ui, "Heading", &mut block.heading, ranges::DEGREES, "°");
    form::number(ui, "Top", &mut block.top, ranges::HEIGHT, " m");
    form::number(ui, "Underside", &mut block.base, ranges::HEIGHT, " m");
    let rear = |ui: &mut Ui, height: &mut f32| form::bare_number(ui, "Ramp from", height, ranges::HEIGHT, " m");
    form::optional(ui, "Ramp from", &mut block.ramp_from, block.base, rear)
        .on_hover_text("The height of its rear edge");
    form::colour(ui, "Colour", &mut block.colour);
    form::optional(ui, "Layout", &mut block.layout, 1, |ui, layout| {
        form::bare_number(ui, "Layout", layout, 0..=u8::MAX, "")
    })
    .on_hover_text("The seed picks one layout, and only that one's blocks are there");
}

fn building(ui: &mut Ui, commands: &CommandQueue, building: &mut BuildingPlan) {
    let extent = building.extent();
    let decorations = counted(building.decorations.len(), "decoration");
    widgets::note(ui, &format!("{} by {} tiles, with {decorations}.", extent.x, extent.y));
    place(ui, &mut building.at);
    form::number(ui, "Tile", &mut building.tile, ranges::BUILDING_TILE, " m");
    form::number(ui, "Wall height", &mut building.height, ranges::WALL_HEIGHT, " m");
    form::colour(ui, "Wall colour", &mut building.colour);
    if form::button(ui, "save", "Save for reuse") {
        commands.send(Command::AskName(NamePurpose::SaveBuilding(Box::new(building.clone()))));
    }
}
