//! A small view of a match that plays by itself.

use std::sync::Arc;

use egui::{Align2, Rect, Sense, Ui};

use super::display::ShownMatch;
use super::view::ArenaView;
use crate::base::Diagnostics;
use crate::game::Setup;
use crate::ui::app_state::AppState;
use crate::ui::{theme, widgets};

const LONGEST_REHEARSAL: u32 = 180 * crate::base::TICKS_PER_SECOND;

/// A match that starts again when it ends, and whenever its `key` changes. It pauses while the player is away.
#[derive(Default)]
pub struct Rehearsal {
    key: Option<u64>,
    playback: Option<ShownMatch>,
    round: u64,
    pub view: ArenaView,
}

impl Rehearsal {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        app_state: &mut AppState,
        key: u64,
        setup: impl FnOnce(&mut AppState) -> Result<Arc<Setup>, Diagnostics>,
    ) {
        let finished = self.playback.as_ref().filter(|playback| {
            playback.over_for().is_some_and(|seconds| seconds > 2.5) || playback.tick() > LONGEST_REHEARSAL
        });
        let next = match finished {
            _ if self.key.replace(key) != Some(key) => Some((setup(app_state).ok(), 0)),
            Some(playback) => Some((Some(playback.game().setup().clone()), self.round + 1)),
            None => None,
        };
        if let Some((setup, round)) = next {
            self.round = round;
            self.playback =
                setup.and_then(|setup| app_state.play(setup, app_state.seed.wrapping_add(round), None).ok());
        }
        match &mut self.playback {
            Some(playback) => {
                playback.paused = app_state.activity.is_idle();
                playback.advance(ui);
                self.view.show(ui, "rehearsal", rect, playback);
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
