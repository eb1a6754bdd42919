//! The list of tools at the left, and the chosen one's settings at the right.

use egui::{Sense, Ui};

use super::Page;
use super::edited_arena::EditedArena;
use super::tools::{BLOCKS, Kit, Tool};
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

fn group(ui: &mut Ui, kit: &mut Kit, title: &str, entries: impl IntoIterator<Item = ToolEntry>) {
    if !title.is_empty() {
        widgets::section(ui, title);
    }
    for (tool, icon, name, _) in entries {
        if row(ui, icon, name, kit.tool == tool).clicked() {
            kit.tool = tool;
        }
    }
}

pub fn list(ui: &mut Ui, commands: &CommandQueue, page: Page, kit: &mut Kit, site: &EditedArena) {
    ui.spacing_mut().item_spacing.y = 1.0;
    match page {
        Page::Terrain => {
            group(ui, kit, "Shape", SHAPING);
            group(ui, kit, "Texture", PAINTING);
            ui.add_space(12.0);
            ui.checkbox(&mut kit.shows_slopes, "Slope map")
                .on_hover_text("Colours the ground by which chassis can pass");
            for (_, colour, meaning) in
                Passability::KEY.iter().filter(|(own, ..)| kit.shows_slopes && *own != Passability::BuiltOn)
            {
                widgets::row(ui, ("swatch", theme::of_rgb(*colour)), meaning, "", Sense::hover());
            }
        }
        Page::Build => {
            group(ui, kit, "", [SELECT]);
            group(ui, kit, "Rooms", BUILDING);
            group(ui, kit, "Blocks", blocks());
            widgets::section(ui, "Saved buildings");
            if site.names.buildings.is_empty() {
                widgets::note(ui, "Select a building, and press **Save for reuse**.");
            }
            for file in &site.names.buildings {
                let is_chosen =
                    kit.tool == Tool::Stamp && kit.stamp.as_ref().is_some_and(|(name, _)| &**name == file.stem());
                if row(ui, "room", file.stem(), is_chosen).clicked() {
                    match file.read_building() {
                        Ok(plan) => {
                            kit.tool = Tool::Stamp;
                            kit.stamp = Some((file.stem().into(), plan));
                        }
                        Err(problem) => commands.report(problem),
                    }
                }
            }
        }
        _ => {
            group(ui, kit, "", [SELECT]);
            group(ui, kit, "Add", PLACING);
        }
    }
}

pub fn settings(ui: &mut Ui, kit: &mut Kit, site: &EditedArena) {
    let stamp = (Tool::Stamp, "", "", "Click to put a copy down. `R` turns it.");
    let mut entries = SHAPING.into_iter().chain(PAINTING).chain(BUILDING).chain(PLACING).chain(blocks()).chain([stamp]);
    let Some((.., help)) = entries.find(|(tool, ..)| *tool == kit.tool) else { return };
    if kit.tool.is_brush() && site.surface.is_none() {
        return;
    }
    theme::card().show(ui, |ui| {
        ui.take_available_width();
        widgets::note(ui, help);
        match kit.tool {
            Tool::Room | Tool::Floor => {
                form::colour(ui, "Floor colour", &mut kit.floor_colour);
            }
            Tool::RaisedFloor => {
                form::colour(ui, "Floor colour", &mut kit.floor_colour);
                form::number(ui, "Floor height", &mut kit.rise[1], ranges::HEIGHT, " m");
            }
            Tool::Ramp => {
                form::two(ui, "Rises, m", ["from", "to"], &mut kit.rise, ranges::HEIGHT);
            }
            Tool::Door => {
                form::choice(ui, "Letter", &mut kit.door, ('A'..='Z').chain('0'..='9'), char::to_string);
            }
            Tool::Decoration => {
                form::choice(ui, "Ornament", &mut kit.ornament, DecorationKind::ALL, form::word);
                form::colour(ui, "Its colour", &mut kit.ornament_colour);
            }
            Tool::Rover => {
                form::choice(ui, "To place", &mut kit.rover, site.names.rovers.iter().cloned(), ToString::to_string);
            }
            Tool::Loot => {
                form::choice(ui, "To place", &mut kit.loot, LootKind::ALL, form::word);
            }
            tool if tool.is_brush() => brush(ui, kit, site),
            _ => {}
        }
    });
}

fn brush(ui: &mut Ui, kit: &mut Kit, site: &EditedArena) {
    let Some(landscape) = site.surface.as_ref().map(|surface| &surface.landscape) else { return };
    let widest = Kit::widest_radius(landscape.size);
    kit.radius = kit.radius.min(widest);
    form::number(ui, "Radius", &mut kit.radius, 0.25..=widest, " m");
    form::number(ui, "Strength", &mut kit.strength, 0.02..=1.0, "");
    let layers = &landscape.plan.layers;
    if matches!(kit.tool, Tool::Paint | Tool::Erase) && layers.len() > 1 {
        kit.layer = kit.layer.clamp(1, layers.len() - 1);
        form::choice(ui, "Layer", &mut kit.layer, 1..layers.len(), |&layer| {
            format!("{}: {}", layer + 1, layers[layer].texture)
        });
    }
}
