//! The list of tools at the left, and the chosen one's settings at the right.

use egui::{Sense, Ui};

use super::EditorPage;
use super::edited_arena::EditedArena;
use super::tools::{BLOCKS, Tool, ToolSettings};
use crate::app::CommandQueue;
use crate::base::LootKind;
use crate::design::{DecorationKind, ranges};
use crate::game::Passability;
use crate::ui::theme;
use crate::ui::widgets::{self, form};

/// A tool, its icon, its name, and how to use it.
type ToolEntry = (Tool, &'static str, &'static str, &'static str);

const SELECT: ToolEntry = (Tool::Select, "pointer", "Select", "");
const SHAPING: [ToolEntry; 4] = [
    (Tool::Raise, "raise", "Raise", "Hold the button down to pile the ground up."),
    (Tool::Lower, "lower", "Lower", "Hold the button down to dig. Below 0 m there is water."),
    (Tool::Smooth, "wave", "Smooth", "Softens what is steep or rough."),
    (Tool::Level, "level", "Level", "Spreads the height at which the stroke begins."),
];
const PAINTING: [ToolEntry; 2] = [
    (Tool::Paint, "brush", "Paint", "Lays the chosen layer over those before it."),
    (Tool::Erase, "eraser", "Erase", "Rubs the chosen layer away."),
];
const BUILDING: [ToolEntry; 10] = [
    (Tool::Room, "room", "Room", "Drag from corner to corner, or click for 5 by 5 tiles."),
    (Tool::Wall, "wall", "Wall", "Click an edge between two tiles, or drag along several."),
    (
        Tool::Door,
        "door",
        "Door",
        "Click an edge. A door opens for any rover, unless the referee's Door locks its letter.",
    ),
    (Tool::Kerb, "kerb", "Kerb", "Click or drag along edges. A kerb stops wheels, but not sight or shots."),
    (Tool::Opening, "eraser", "Opening", "Clears the walls, doors and kerbs from edges."),
    (Tool::Floor, "grid", "Floor", "Click a tile, or drag over several. The building grows to take them."),
    (Tool::RaisedFloor, "platform", "Raised floor", "Click a tile, or drag over several."),
    (Tool::Ramp, "ramp", "Ramp", "Drag from its foot to its top, over one tile or more."),
    (Tool::Bare, "eraser", "Bare ground", "Takes the floor off tiles."),
    (Tool::Decoration, "lights", "Decoration", "Click the face of a wall. A second click takes it down."),
];
const PLACING: [ToolEntry; 6] = [
    (Tool::Start, "flag", "Start", "Click, or drag the way that it faces. In a challenge the first is the player's."),
    (Tool::Rover, "rover", "Rover", "Click, or drag the way that it faces."),
    (Tool::Loot, "loot_carrier", "Loot", "Click to put some down."),
    (Tool::Waypoint, "waypoint_sensor", "Waypoint", "Click. A Waypoint Sensor numbers them from 0."),
    (Tool::Zone, "zone", "Zone", "Drag from corner to corner. The referee knows it by its name."),
    (
        Tool::Track,
        "track_sensor",
        "Track",
        "Each click adds a point after the selected one. With none selected, a new track begins.",
    ),
];

fn blocks() -> impl Iterator<Item = ToolEntry> {
    let help = "Click to put one down, or drag to draw it out to a length.";
    BLOCKS.iter().enumerate().map(move |(index, block)| (Tool::Block(index), block.icon, block.name, help))
}

fn row(ui: &mut Ui, icon: &str, name: &str, is_chosen: bool) -> egui::Response {
    let rect = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(ui.available_width(), 24.0));
    if is_chosen {
        ui.painter().rect_filled(rect, 4.0, theme::mix(theme::PANEL, theme::ACCENT, 0.28));
    }
    widgets::row(ui, (icon, if is_chosen { theme::ACCENT } else { theme::FAINT }), name, "", Sense::click())
}

fn group(ui: &mut Ui, tools: &mut ToolSettings, title: &str, entries: impl IntoIterator<Item = ToolEntry>) {
    if !title.is_empty() {
        widgets::section(ui, title);
    }
    for (tool, icon, name, _) in entries {
        if row(ui, icon, name, tools.tool == tool).clicked() {
            tools.tool = tool;
        }
    }
}

pub fn list(
    ui: &mut Ui,
    commands: &CommandQueue,
    page: EditorPage,
    tools: &mut ToolSettings,
    edited_arena: &EditedArena,
) {
    ui.spacing_mut().item_spacing.y = 1.0;
    match page {
        EditorPage::Terrain => {
            group(ui, tools, "Shape", SHAPING);
            group(ui, tools, "Texture", PAINTING);
            ui.add_space(12.0);
            ui.checkbox(&mut tools.shows_slopes, "Slope map")
                .on_hover_text("Colours the ground by which chassis can pass");
            for (_, colour, meaning) in
                Passability::KEY.iter().filter(|(own, ..)| tools.shows_slopes && *own != Passability::BuiltOn)
            {
                widgets::row(ui, ("swatch", theme::of_rgb(*colour)), meaning, "", Sense::hover());
            }
        }
        EditorPage::Build => {
            group(ui, tools, "", [SELECT]);
            group(ui, tools, "Rooms", BUILDING);
            group(ui, tools, "Blocks", blocks());
            widgets::section(ui, "Saved buildings");
            if edited_arena.names.buildings.is_empty() {
                widgets::note(ui, "Select a building, and press **Save for reuse**.");
            }
            for file in &edited_arena.names.buildings {
                let is_chosen =
                    tools.tool == Tool::Stamp && tools.stamp.as_ref().is_some_and(|(name, _)| &**name == file.stem());
                if row(ui, "room", file.stem(), is_chosen).clicked() {
                    match file.read_building() {
                        Ok(plan) => {
                            tools.tool = Tool::Stamp;
                            tools.stamp = Some((file.stem().into(), plan));
                        }
                        Err(problem) => commands.report(problem),
                    }
                }
            }
        }
        _ => {
            group(ui, tools, "", [SELECT]);
            group(ui, tools, "Add", PLACING);
        }
    }
}

pub fn settings(ui: &mut Ui, tools: &mut ToolSettings, edited_arena: &EditedArena) {
    let stamp = (Tool::Stamp, "", "", "Click to put a copy down. `R` turns it.");
    let mut entries = SHAPING.into_iter().chain(PAINTING).chain(BUILDING).chain(PLACING).chain(blocks()).chain([stamp]);
    let Some((.., help)) = entries.find(|(tool, ..)| *tool == tools.tool) else { return };
    if tools.tool.is_brush() && edited_arena.edited_ground.is_none() {
        return;
    }
    theme::card().show(ui, |ui| {
        ui.take_available_width();
        widgets::note(ui, help);
        match tools.tool {
            Tool::Room | Tool::Floor => {
                form::colour(ui, "Floor colour", &mut tools.floor_colour);
            }
            Tool::RaisedFloor => {
                form::colour(ui, "Floor colour", &mut tools.floor_colour);
                form::number(ui, "Floor height", &mut tools.rise[1], ranges::HEIGHT, " m");
            }
            Tool::Ramp => {
                form::two(ui, "Rises, m", ["from", "to"], &mut tools.rise, ranges::HEIGHT);
            }
            Tool::Door => {
                form::choice(ui, "Letter", &mut tools.door, ('A'..='Z').chain('0'..='9'), char::to_string);
            }
            Tool::Decoration => {
                form::choice(ui, "Ornament", &mut tools.ornament, DecorationKind::ALL, form::word);
                form::colour(ui, "Its colour", &mut tools.ornament_colour);
            }
            Tool::Rover => {
                form::choice(
                    ui,
                    "To place",
                    &mut tools.rover,
                    edited_arena.names.rovers.iter().cloned(),
                    ToString::to_string,
                );
            }
            Tool::Loot => {
                form::choice(ui, "To place", &mut tools.loot, LootKind::ALL, form::word);
            }
            tool if tool.is_brush() => brush(ui, tools, edited_arena),
            _ => {}
        }
    });
}

fn brush(ui: &mut Ui, tools: &mut ToolSettings, edited_arena: &EditedArena) {
    let Some(ground_maps) = edited_arena.edited_ground.as_ref().map(|edited_ground| &edited_ground.ground_maps) else {
        return;
    };
    let widest = ToolSettings::widest_radius(ground_maps.size);
    tools.radius = tools.radius.min(widest);
    form::number(ui, "Radius", &mut tools.radius, 0.25..=widest, " m");
    form::number(ui, "Strength", &mut tools.strength, 0.02..=1.0, "");
    let layers = &ground_maps.plan.layers;
    if matches!(tools.tool, Tool::Paint | Tool::Erase) && layers.len() > 1 {
        tools.layer = tools.layer.clamp(1, layers.len() - 1);
        form::choice(ui, "Layer", &mut tools.layer, 1..layers.len(), |&layer| {
            format!("{}: {}", layer + 1, layers[layer].texture)
        });
    }
}
