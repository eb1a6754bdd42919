//! The frame and the buttons that every dialog has.

use egui::Ui;

use super::Button;
use crate::ui::theme;

pub fn new(name: &str) -> egui::Modal {
    egui::Modal::new(egui::Id::unique(name)).frame(theme::overlay().fill(theme::PANEL).inner_margin(18))
}

/// A row of buttons, the first of them the likeliest, and Cancel. Returns the place of the one pressed.
pub fn buttons(ui: &mut Ui, choices: &[(&str, &str, bool)]) -> Option<usize> {
    ui.add_space(8.0);
    let mut pressed = None;
    ui.horizontal(|ui| {
        for (index, &(icon, label, is_enabled)) in choices.iter().chain(&[("close", "Cancel", true)]).enumerate() {
            let button =
                if index == 0 { Button::new(icon, label).primary().id("confirm") } else { Button::new(icon, label) };
            if ui.add_enabled(is_enabled, button).clicked() {
                pressed = Some(index);
            }
        }
    });
    pressed
}
