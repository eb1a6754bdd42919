//! The notices at the foot of the window.

use egui::{Align2, Ui};

use crate::app::Notice;
use crate::ui::theme;
use crate::ui::widgets::problems;

pub fn show(ui: &Ui, notices: &[Notice]) {
    if notices.is_empty() {
        return;
    }
    let area = egui::Area::new(egui::Id::unique("notices"))
        .anchor(Align2::CENTER_BOTTOM, [0.0, -44.0])
        .order(egui::Order::Tooltip)
        .interactable(false);
    area.show(ui.ctx(), |ui| {
        ui.set_width(440.0);
        for notice in notices {
            let (colour, icon) = notice.problem.as_ref().map_or((theme::GOOD, "tick"), theme::of_problem);
            theme::overlay().inner_margin(10).stroke((1.0, colour)).show(ui, |ui| {
                ui.take_available_width();
                let help = notice.problem.as_ref().and_then(|problem| problem.help.as_deref());
                problems::line(ui, (icon, colour), &notice.text, help);
            });
        }
    });
}
