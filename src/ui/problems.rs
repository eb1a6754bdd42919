//! Errors and lints, listed and in place.

use egui::{Color32, Response, Sense, Ui};

use super::editor::Editor;
use super::{theme, widgets};
use crate::base::{Diagnostic, Subject};

/// An icon, a message, and help below it.
pub fn line(ui: &mut Ui, (icon, colour): (&str, Color32), message: &str, help: Option<&str>) -> Response {
    let line = ui.horizontal_top(|ui| {
        widgets::icon(ui, icon, colour);
        let mut text = widgets::prose(message, theme::TEXT);
        if let Some(help) = help {
            let help = widgets::prose(&format!("\n{help}"), theme::FAINT);
            help.sections.iter().for_each(|section| {
                text.append(
                    &help.text[section.byte_range.start.0..section.byte_range.end.0],
                    0.0,
                    section.format.clone(),
                )
            });
        }
        ui.add(egui::Label::new(text).wrap().sense(Sense::click()))
    });
    line.inner
}

pub fn show(ui: &mut Ui, problem: &Diagnostic) -> Response {
    let (colour, icon) = theme::of_problem(problem);
    let message = problem
        .within
        .as_ref()
        .map_or_else(|| problem.message.clone(), |within| format!("inside `{within}`: {}", problem.message));
    line(ui, (icon, colour), &message, problem.help.as_deref())
}

pub fn show_for(ui: &mut Ui, editor: &Editor, subject: &Subject) {
    editor.problems_of(subject).iter().take(6).for_each(|problem| _ = show(ui, problem));
}

/// The list below the canvas and the deck. A click on a problem selects what it is about.
pub fn panel(ui: &mut Ui, editor: &mut Editor) {
    let analysis = editor.analysis.clone();
    let height =
        (analysis.diagnostics.iter().map(|problem| if problem.help.is_some() { 40.0 } else { 26.0 }).sum::<f32>())
            .clamp(22.0, 96.0);
    egui::Panel::bottom("problems").frame(theme::bar()).resizable(false).exact_size(height + 12.0).show(ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            if analysis.diagnostics.is_empty() {
                line(ui, ("tick", theme::GOOD), "No problems", None);
            }
            for problem in &analysis.diagnostics {
                if show(ui, problem).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                    editor.selection = (&problem.subject).into();
                    editor.canvas.reveal_selection();
                }
            }
        });
    });
}
