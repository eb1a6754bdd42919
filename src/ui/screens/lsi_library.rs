//! LSI Design, before an LSI is open: the list to pick one from.

use egui::{Align2, Role, Sense, Ui, WidgetInfo, vec2};

use super::centre;
use crate::design::DesignKind;
use crate::ui::app_state::AppState;
use crate::ui::shell::dialogs::{Dialog, Purpose};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, icons};

const CARD_WIDTH: f32 = 290.0;

pub fn lsi_library(ui: &mut Ui, app_state: &mut AppState) {
    centre().show(ui, |ui| {
        egui::Frame::new().inner_margin(16).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.heading("LSIs");
                ui.add_space(8.0);
                if ui.add(Button::new("add", "New LSI").primary()).clicked() {
                    app_state.dialog = Some(Dialog::naming(Purpose::NewLsi));
                }
            });
            widgets::note(
                ui,
                "An LSI is a chip of wiring that any rover can use. Its Interconnects say what hardware it needs.",
            );
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let columns = (ui.available_width() / CARD_WIDTH).floor().max(1.0);
                let width = (ui.available_width() - 12.0) / columns - ui.spacing().item_spacing.x;
                for row in app_state.chips.clone().chunks(columns as usize) {
                    ui.horizontal(|ui| {
                        for chip in row {
                            card(ui, app_state, chip, width);
                        }
                    });
                }
            });
        });
    });
}

fn card(ui: &mut Ui, app_state: &mut AppState, chip: &crate::catalog::Component, width: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 100.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &*chip.title));
    let painter = ui.painter();
    painter.rect_filled(rect, 8.0, if response.hovered() { theme::RAISED } else { theme::CARD });
    icons::paint(
        painter,
        egui::Rect::from_min_size(rect.min + vec2(10.0, 10.0), vec2(20.0, 20.0)),
        "chip",
        theme::LINK,
    );
    widgets::clipped_text(
        painter,
        rect.min + vec2(38.0, 20.0),
        Align2::LEFT_CENTER,
        &chip.title,
        16.0,
        egui::Color32::WHITE,
        width - 48.0,
    );
    let mut help = widgets::prose(&chip.help, theme::FAINT);
    help.wrap.max_width = width - 22.0;
    help.wrap.max_rows = 3;
    painter.galley(rect.min + vec2(11.0, 40.0), painter.layout_job(help), theme::FAINT);
    if response.on_hover_ui(|ui| widgets::describe_component(ui, chip)).clicked() {
        let found = app_state.library.find(
            DesignKind::Lsi,
            &chip.kind,
            Some(&app_state.editors[app_state.rover()].file.location),
        );
        match found.and_then(|location| app_state.open(location, DesignKind::Lsi)) {
            Ok(editor) => app_state.show_editor(editor),
            Err(problem) => app_state.complain(problem),
        }
    }
}
