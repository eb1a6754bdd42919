//! Errors and lints, as lines of text.

use egui::{Color32, Response, Sense, Ui};

use crate::app::Editor;
use crate::base::{Diagnostic, Subject};
use crate::ui::{theme, widgets};

/// An icon, a message, and help below it.
pub fn line(ui: &mut Ui, (icon, colour): (&str, Color32), message: &str, help: Option<&str>) -> Response {
    let line = ui.horizontal_top(|ui| {
        widgets::icon(ui, icon, colour);
        let mut text = widgets::prose(message, theme::TEXT);
        if let Some(help) = help {
            let help = widgets::prose(&format!("\n{help}"), theme::FAINT);
            for section in &help.sections {
                text.append(
                    &help.text[section.byte_range.start.0..section.byte_range.end.0],
                    0.0,
                    section.format.clone(),
                )
            }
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

pub fn show_each<'a>(ui: &mut Ui, problems: impl IntoIterator<Item = &'a Diagnostic>) {
    for problem in problems {
        show(ui, problem);
    }
}

pub fn show_for(ui: &mut Ui, editor: &Editor, subject: &Subject) {
    show_each(ui, editor.problems_of(subject).iter().take(6));
}
