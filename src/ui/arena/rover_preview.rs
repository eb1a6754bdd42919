//! A rover on a stand.

use std::sync::Arc;

use egui::{Sense, Ui};

use crate::parts::rig_of;
use crate::render::{self, RoverScene, TeamStyle};
use crate::ui::app_state::AppState;
use crate::wiring::Analysis;

#[derive(Default)]
pub struct Stand {
    built: Option<(Arc<Analysis>, RoverScene)>,
    turn: egui::Vec2,
}

impl Stand {
    /// Shows the rover being edited. A drag turns it.
    pub fn show(&mut self, ui: &mut Ui, app_state: &mut AppState, height: f32) {
        let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), height), Sense::drag());
        let team = app_state.current_team();
        let editor = &app_state.editors[app_state.rover()];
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
        let line = &app_state.lineup[app_state.current];
        let design = editor.analysis.design();
        let team = team.unwrap_or_else(|| design.name.clone());
        let livery = TeamStyle::of(&team, app_state.textures.for_team(&team, line.team_texture.as_ref()));
        let paint = (design.rover().and_then(|rover| rover.texture.as_ref()), &livery);
        let turn = glam::vec2(2.35 - self.turn.x, 0.65 + self.turn.y);
        render::paint(
            ui.painter(),
            "stand",
            rect,
            rover_scene.frame(&mut app_state.textures, paint, turn, rect.aspect_ratio(), marked),
        );
    }
}
