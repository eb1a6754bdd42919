//! The two small 3D views: a rover on a stand, and a match that plays by itself.

use std::sync::Arc;

use egui::{Align2, Rect, Sense, Ui};

use crate::base::Diagnostics;
use crate::game::Setup;
use crate::parts::rig_of;
use crate::render::{self, Livery, Showroom};
use crate::ui::arena_view::ArenaView;
use crate::ui::playback::Playback;
use crate::ui::studio::Studio;
use crate::ui::{theme, widgets};
use crate::wiring::Analysis;

const LONGEST_REHEARSAL: u32 = 180 * crate::base::TICKS_PER_SECOND;

#[derive(Default)]
pub struct Stand {
    built: Option<(Arc<Analysis>, Showroom)>,
    turn: egui::Vec2,
}

impl Stand {
    /// Shows the rover being edited. A drag turns it.
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio, height: f32) {
        let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), height), Sense::drag());
        let team = studio.current_team();
        let editor = &studio.editors[studio.rover()];
        let Some(mounting) = &editor.analysis.mounting else { return };
        let built = self.built.take().filter(|(analysis, _)| Arc::ptr_eq(analysis, &editor.analysis));
        let (_, showroom) =
            self.built.insert(built.unwrap_or_else(|| (editor.analysis.clone(), Showroom::new(&rig_of(mounting)))));
        self.turn += response.drag_delta() * 0.01;
        self.turn.y = self.turn.y.clamp(-0.45, 0.9);
        let marked = editor
            .selection
            .only_part()
            .and_then(|name| mounting.index_of(name))
            .map(|part| mounting.position(&mounting.parts[part]));
        let (line, design) = (&studio.lineup[studio.current], editor.analysis.design());
        let team = team.unwrap_or_else(|| design.name.clone());
        let livery = Livery::of(&team, studio.textures.for_team(&team, line.team_texture.as_ref()));
        let paint = (design.rover().and_then(|rover| rover.texture.as_ref()), &livery);
        let turn = glam::vec2(2.35 - self.turn.x, 0.65 + self.turn.y);
        render::paint(
            ui.painter(),
            "stand",
            rect,
            showroom.frame(&mut studio.textures, paint, turn, rect.aspect_ratio(), marked),
        );
    }
}

/// A match that starts again when it ends, and whenever its `key` changes.
#[derive(Default)]
pub struct Rehearsal {
    key: Option<u64>,
    playback: Option<Playback>,
    round: u64,
    pub view: ArenaView,
}

impl Rehearsal {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        studio: &mut Studio,
        key: u64,
        setup: impl FnOnce(&mut Studio) -> Result<Arc<Setup>, Diagnostics>,
    ) {
        let finished = self.playback.as_ref().filter(|playback| {
            playback.over_for().is_some_and(|seconds| seconds > 2.5) || playback.tick() > LONGEST_REHEARSAL
        });
        let next = match finished {
            _ if self.key.replace(key) != Some(key) => Some((setup(studio).ok(), 0)),
            Some(playback) => Some((Some(playback.game().setup().clone()), self.round + 1)),
            None => None,
        };
        if let Some((setup, round)) = next {
            self.round = round;
            self.playback = setup.and_then(|setup| studio.play(setup, studio.seed.wrapping_add(round)).ok());
        }
        match &mut self.playback {
            Some(playback) => {
                playback.advance(ui);
                self.view.show(ui, "rehearsal", rect, playback);
            }
            None => {
                ui.allocate_rect(rect, Sense::hover());
                ui.painter().rect_filled(rect, 0.0, theme::VOID);
                widgets::clipped_text(
                    ui.painter(),
                    rect.center(),
                    Align2::CENTER_CENTER,
                    "Mend the errors to see it run",
                    14.0,
                    theme::FAINT,
                    rect.width(),
                );
            }
        }
    }
}
