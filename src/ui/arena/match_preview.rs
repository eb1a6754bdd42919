//! A small view of a match that plays by itself.

use std::sync::Arc;

use egui::{Align2, Rect, Sense, Ui};

use super::display::MatchDisplay;
use super::view::ArenaView;
use crate::app::{ByAddress, MatchInputs, ModelView};
use crate::base::Diagnostics;
use crate::design::Design;
use crate::game::{Game, Setup};
use crate::render::Textures;
use crate::runner::Playback;
use crate::ui::{theme, widgets};

const LONGEST_PREVIEW_TICKS: u32 = 180 * crate::base::TICKS_PER_SECOND;

/// A match that starts again when it ends, and whenever its inputs change. It pauses while the player is away.
#[derive(Default)]
pub struct MatchPreview {
    key: Option<(MatchInputs, Option<ByAddress<Design>>)>,
    playing: Option<(Playback, MatchDisplay)>,
    round: u64,
    pub view: ArenaView,
}

impl MatchPreview {
    /// Starts a match where one is due. With a `scenario`, a change to that restarts it too.
    pub fn update(
        &mut self,
        model: &mut ModelView,
        textures: &mut Textures,
        scenario: Option<Arc<Design>>,
        setup: impl FnOnce(&mut ModelView) -> Result<Arc<Setup>, Diagnostics>,
    ) {
        let key = Some((model.match_inputs(), scenario.map(ByAddress)));
        let setup = if self.key != key {
            self.key = key;
            self.round = 0;
            setup(model)
        } else if let Some((playback, _)) = &self.playing
            && (playback.over_for().is_some_and(|seconds| seconds > 2.5) || playback.tick() > LONGEST_PREVIEW_TICKS)
        {
            self.round += 1;
            Ok(playback.game().setup().clone())
        } else {
            return;
        };
        let seed = model.match_settings.seed.wrapping_add(self.round);
        self.playing = match setup.and_then(|setup| Ok(Playback::new(Game::new(setup, seed)?, None)?)) {
            Ok(playback) => {
                let display = MatchDisplay::new(playback.game(), textures, &model.lineup.team_textures());
                Some((playback, display))
            }
            Err(Diagnostics(problems)) => {
                log::debug!("the preview can't start: {problems:?}");
                None
            }
        };
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, is_idle: bool) {
        match &mut self.playing {
            Some((playback, display)) => {
                playback.paused = is_idle;
                display.advance(ui, playback);
                self.view.show(ui, "preview", rect, playback, &display.scene);
                if playback.paused {
                    widgets::float(ui, "resting", rect, Align2::RIGHT_TOP, |ui| {
                        let note = egui::Label::new("Paused until you move the mouse").extend();
                        theme::overlay().inner_margin(6).show(ui, |ui| ui.add(note))
                    });
                }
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
