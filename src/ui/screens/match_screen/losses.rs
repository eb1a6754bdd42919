//! The seeds that were not won, grouped by cause, each to open.

use egui::{RichText, Ui, vec2};

use crate::app::{Command, ModelView};
use crate::game::LossCause;
use crate::ui::{theme, widgets};

/// A cause lists this many seeds until the player asks for all.
const SEEDS_SHOWN: usize = 4;
/// The share of the window's height that the list may take.
const MOST_HEIGHT: f32 = 0.3;

/// The lower part of the trials' card.
#[derive(Default)]
pub struct LossList {
    /// The cause that lists all its seeds.
    expanded: Option<LossCause>,
}

impl LossList {
    pub fn show(&mut self, ui: &mut Ui, model: &ModelView, losses: &[(&LossCause, &[u64])]) {
        if losses.is_empty() {
            return;
        }
        widgets::section(ui, "Seeds not won");
        let height = MOST_HEIGHT * ui.ctx().content_rect().height();
        egui::ScrollArea::vertical().id_salt("losses").max_height(height).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            ui.spacing_mut().button_padding = vec2(4.0, 1.0);
            ui.spacing_mut().interact_size.y = 18.0;
            for (cause, seeds) in losses {
                ui.add(egui::Label::new(RichText::new(format!("{} × {cause}", seeds.len())).size(13.0)).wrap());
                ui.horizontal_wrapped(|ui| self.seeds(ui, model, cause, seeds));
                ui.add_space(4.0);
            }
        });
    }

    fn seeds(&mut self, ui: &mut Ui, model: &ModelView, cause: &LossCause, seeds: &[u64]) {
        let is_whole = self.expanded.as_ref() == Some(cause) || seeds.len() <= SEEDS_SHOWN + 1;
        for &seed in if is_whole { seeds } else { &seeds[..SEEDS_SHOWN] } {
            let is_open = model.match_settings.seed == seed;
            let text =
                RichText::new(seed.to_string()).size(13.0).color(if is_open { theme::TEXT } else { theme::ACCENT });
            if ui.selectable_label(is_open, text).accessible_name(format!("Open seed {seed}")).clicked() {
                model.commands.send(Command::SetSeed(seed));
            }
        }
        if !is_whole {
            let more = ui.selectable_label(false, RichText::new("more").size(13.0).color(theme::FAINT));
            if more.accessible_name(format!("All seeds of: {cause}")).clicked() {
                self.expanded = Some(cause.clone());
            }
        }
    }
}
