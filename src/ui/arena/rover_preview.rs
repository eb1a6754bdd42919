//! The rover being edited, in 3D.

use std::sync::Arc;

use egui::{Sense, Ui};

use crate::app::ModelView;
use crate::parts::rig_of;
use crate::render::{self, RoverScene, TeamStyle, Textures};
use crate::wiring::Analysis;

/// A [`RoverScene`] that the player can turn.
#[derive(Default)]
pub struct RoverPreview {
    built: Option<(Arc<Analysis>, RoverScene)>,
    turn: egui::Vec2,
}

impl RoverPreview {
    /// Shows the rover being edited. A drag turns it.
    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView, textures: &mut Textures, height: f32) {
        let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), height), Sense::drag());
        let team = model.current_team();
        let editor = model.rover();
        let Some(mounting) = &editor.analysis.mounting else { return };
        let built = self.built.take().filter(|(analysis, _)| Arc::ptr_eq(analysis, &editor.analysis));
        let (_, rover_scene) =
            self.built.insert(built.unwrap_or_else(|| (editor.analysis.clone(), RoverScene::new(&rig_of(mounting)))));
        self.turn += response.drag_delta() * 0.01;
        self.turn.y = self.turn.y.clamp(-0.45, 0.9);
        let marked = editor
            .selection
            .only_part()
            .and_then(|name| mounting.index_of(name))
            .map(|part| mounting.position(&mounting.parts[part]));
        let line = model.lineup.current_row();
        let design = editor.analysis.design();
        let team = team.unwrap_or_else(|| design.name.clone());
        let team_style = TeamStyle::of(&team, textures.for_team(&team, line.team_texture.as_ref()));
        let paint = (design.rover().and_then(|rover| rover.texture.as_ref()), &team_style);
        let turn = glam::vec2(2.35 - self.turn.x, 0.65 + self.turn.y);
        render::paint(
            ui.painter(),
            "rover",
            rect,
            rover_scene.frame(textures, paint, turn, rect.aspect_ratio(), marked),
        );
    }
}
