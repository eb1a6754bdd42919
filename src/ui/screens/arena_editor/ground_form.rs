//! The form on the Terrain page: the arena's size, its ground and its layers.

use egui::Ui;
use glam::UVec2;

use super::ScenarioView;
use super::ground::MapId;
use super::map_dialog::{ImageKind, MapDialog};
use super::tools::{Tool, ToolSettings};
use crate::app::Editor;
use crate::base::limits;
use crate::design::{GreyMap, GroundPlan, Layer, Scatter, Scenario, ranges};
use crate::ui::widgets::{self, Button, form};

/// New ground has a point every so many metres, up to this many along a side.
const PITCH: f32 = 0.25;
const MOST_POINTS: f32 = 1025.0;
const RANGE: [f32; 2] = [-4.0, 12.0];
/// New ground is this high, so that it is dry.
const LEVEL: f32 = 0.5;

fn add_hills(rules: &mut Scenario) {
    let pitch = PITCH.max(rules.arena.size.max_element() / (MOST_POINTS - 1.0));
    let points = (rules.arena.size / pitch).round().as_uvec2() + 1;
    let level = ((LEVEL - RANGE[0]) / (RANGE[1] - RANGE[0]) * GreyMap::WHITE) as u16;
    let heights = rules.keep_map(GreyMap::new(points, |_| level));
    let layers = vec![Layer { texture: "frost".into(), tile: 9.0, blend: None }];
    rules.arena.ground = Some(GroundPlan { heights, range: RANGE, layers });
    add_layer(rules, points);
}

/// It starts out unpainted, unless it is the first.
fn add_layer(rules: &mut Scenario, points: UVec2) {
    let blend = rules.keep_map(GreyMap::new(points, |_| 0));
    if let Some(GroundPlan { layers, .. }) = &mut rules.arena.ground {
        let unused =
            ["rock", "ice", "floor"].into_iter().find(|name| layers.iter().all(|layer| &*layer.texture != *name));
        let blend = (!layers.is_empty()).then_some(blend);
        layers.push(Layer { texture: unused.unwrap_or("frost").into(), tile: 6.0, blend });
    }
}

pub fn show(
    ui: &mut Ui,
    editor: &Editor,
    rules: &mut Scenario,
    tools: &mut ToolSettings,
    scenario_view: &mut ScenarioView,
) {
    widgets::section(ui, "Arena");
    form::pair(ui, "Size, m", &mut rules.arena.size, ranges::ARENA_SIZE);
    if rules.arena.ground.is_some() {
        ground(ui, editor, rules, tools, scenario_view);
    } else {
        form::number(ui, "Area per rover", &mut rules.arena.area_per_rover, ranges::AREA_PER_ROVER, " m²")
            .on_hover_text("The floor grows until each rover has this much");
        widgets::section(ui, "Ground");
        widgets::note(ui, "The floor is a flat deck. Ground can be shaped, painted and flooded.");
        if ui.add(Button::new("hill", "Add hills").primary()).clicked() {
            add_hills(rules);
        }
    }
    widgets::section(ui, "Scattered obstacles");
    let usual = Scatter { area_each: 110.0, sides: [0.9, 3.0], top: 1.2 };
    let area = |ui: &mut Ui, scatter: &mut Scatter| {
        form::bare_number(ui, "Area for each", &mut scatter.area_each, ranges::SCATTER_AREA, " m²");
    };
    form::optional(ui, "One in each", &mut rules.arena.scatter, usual, area)
        .on_hover_text("Each seed places them anew");
    if let Some(scatter) = &mut rules.arena.scatter {
        form::two(ui, "Sides, m", ["least", "most"], &mut scatter.sides, ranges::SCATTER_SIZE);
        form::number(ui, "Height", &mut scatter.top, ranges::SCATTER_SIZE, " m");
    }
}

fn ground(
    ui: &mut Ui,
    editor: &Editor,
    rules: &mut Scenario,
    tools: &mut ToolSettings,
    scenario_view: &mut ScenarioView,
) {
    let Some(plan) = &mut rules.arena.ground else { return };
    widgets::section(ui, "Ground");
    form::two(ui, "Range, m", ["lowest", "highest"], &mut plan.range, ranges::GROUND_LEVEL)
        .on_hover_text("The heights of black and of white in the height map");
    let heights =
        scenario_view.edited_arena.edited_ground.as_ref().map(|edited_ground| &edited_ground.ground_maps.heights);
    if let Some(heights) = heights {
        // Resizing loses detail, so it takes a typed number, and no drag.
        let mut points = heights.points().to_array();
        form::two(ui, "Points", ["x", "y"], &mut points, 2..=limits::TEXTURE_SIDE)
            .on_hover_text("The size of the height map, in pixels. Type a number to resize it.");
        if UVec2::from(points) != heights.points()
            && ui.ctx().dragged_id().is_none()
            && !ui.input(|input| input.pointer.any_down())
        {
            MapId::Heights.store(rules, heights.resized(points.into()));
        }
        let stem = editor.file.location.stem().to_owned();
        ui.horizontal(|ui| {
            for (is_import, icon, label) in [(true, "import", "Import…"), (false, "export", "Export…")] {
                if form::button(ui, icon, label) {
                    scenario_view.map_dialog = Some(MapDialog::new(is_import, ImageKind::Map(MapId::Heights), &stem));
                }
            }
        });
    }

    widgets::section(ui, "Layers, from the bottom up");
    let Some(GroundPlan { layers, .. }) = &mut rules.arena.ground else { return };
    form::list(ui, "layer", layers, |ui, name, layer| {
        ui.horizontal(|ui| {
            let textures = scenario_view.edited_arena.names.textures.iter().cloned();
            form::beside_buttons(ui, 2, |ui| {
                form::bare_choice(ui, &format!("Texture of {name}"), &mut layer.texture, textures, ToString::to_string);
            });
            form::bare_number(ui, &format!("Tile of {name}"), &mut layer.tile, ranges::LAYER_TILE, " m");
        });
    });
    let count = layers.len();
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(count < limits::GROUND_LAYERS, Button::new("add", "Add layer")).clicked() {
            add_layer(rules, heights.map_or(UVec2::splat(65), GreyMap::points));
            tools.tool = Tool::Paint;
            tools.layer = count;
        }
        if form::button(ui, "delete", "Flat deck") {
            rules.arena.ground = None;
        }
    });
}
