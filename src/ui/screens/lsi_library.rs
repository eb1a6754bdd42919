//! LSI Design, before an LSI is open: the list to pick one from.

use egui::{Align2, Role, Sense, Ui, WidgetInfo, vec2};

use super::centre;
use crate::app::{Command, EditContext, NamePurpose};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, icons};

const CARD_WIDTH: f32 = 290.0;

pub fn lsi_library(ui: &mut Ui, context: &EditContext) {
    centre().show(ui, |ui| {
        egui::Frame::new().inner_margin(16).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.heading("LSIs");
                ui.add_space(8.0);
                if ui.add(Button::new("add", "New LSI").primary()).clicked() {
                    context.commands.send(Command::AskName(NamePurpose::NewLsi));
                }
            });
            widgets::note(
                ui,
                "An LSI is a chip of wiring that any rover can use. Its Interconnects say what hardware it needs.",
            );
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let columns = (ui.available_width() / CARD_WIDTH).floor().max(1.0);
                let width = (ui.available_width() - 12.0) / columns - ui.spacing().item_spacing.x;
                for row in context.lsis.chunks(columns as usize) {
                    ui.horizontal(|ui| {
                        for chip in row {
                            card(ui, context, chip, width);
                        }
                    });
                }
            });
        });
    });
}

fn card(ui: &mut Ui, context: &EditContext, chip: &crate::catalog::Component, width: f32) {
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
        context.commands.send(Command::OpenLsi(chip.kind.clone()));
    }
}
