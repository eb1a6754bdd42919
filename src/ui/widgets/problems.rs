//! Errors and lints, listed and in place.

use egui::{Align, Color32, Layout, Response, Sense, Ui};

use super::Button;
use crate::actions::Fix;
use crate::base::{Diagnostic, Lint, Subject};
use crate::ui::app_state::AppState;
use crate::ui::editor::Editor;
use crate::ui::{theme, widgets};

const MOST_LISTED: usize = 100;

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

/// Its message, after its file and its line.
pub fn placed(problem: &Diagnostic) -> String {
    let line = problem.line.map(|line| format!(", line {line}")).unwrap_or_default();
    format!("{}{}", problem.file.as_ref().map(|file| format!("{file}{line}: ")).unwrap_or_default(), problem.message)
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
pub fn panel(ui: &mut Ui, app_state: &mut AppState) {
    panel_with(ui, app_state, &[]);
}

/// As `panel`, with `further` problems than the sheet's own. Returns the one that was clicked.
pub fn panel_with(ui: &mut Ui, app_state: &mut AppState, further: &[Diagnostic]) -> Option<Diagnostic> {
    let analysis = app_state.editor().analysis.clone();
    let mut clicked = None;
    let mut all: Vec<&Diagnostic> = analysis.diagnostics.iter().chain(further).collect();
    all.sort_by_key(|problem| problem.severity);
    let height =
        (all.iter().map(|problem| if problem.help.is_some() { 40.0 } else { 30.0 }).sum::<f32>()).clamp(22.0, 96.0);
    egui::Panel::bottom("problems").frame(theme::bar()).resizable(false).exact_size(height + 12.0).show(ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            if all.is_empty() {
                line(ui, ("tick", theme::GOOD), "No problems", None);
            }
            for &problem in all.iter().take(MOST_LISTED) {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    // The fix is worked out from the analysis, which an edit in this frame may have outdated.
                    if app_state.editor().is_analysed()
                        && ui.is_rect_visible(egui::Rect::from_min_size(ui.max_rect().min, egui::vec2(9.0, 26.0)))
                    {
                        fix_button(ui, app_state, problem);
                    }
                    let line = ui.with_layout(Layout::top_down(Align::Min), |ui| show(ui, problem)).inner;
                    if line.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                        app_state.editor().selection = (&problem.subject).into();
                        app_state.editor().canvas.reveal_selection();
                        clicked = Some(problem.clone());
                    }
                });
            }
            if all.len() > MOST_LISTED {
                widgets::note(ui, &format!("And {} more.", all.len() - MOST_LISTED));
            }
        });
    });
    clicked
}

fn fix_button(ui: &mut Ui, app_state: &mut AppState, problem: &Diagnostic) {
    let analysis = app_state.editor().analysis.clone();
    let is_pressed = |ui: &mut Ui, title: &str| {
        ui.add(Button::new("wrench", "Fix")).accessible_name(format!("Fix: {title}")).on_hover_text(title).clicked()
    };
    if let (Some(Lint::Unlinked), Subject::Part(name)) = (problem.lint, &problem.subject) {
        if is_pressed(ui, "Install and connect its hardware") {
            app_state.install_hardware(Some(name));
            app_state.refresh(0.0);
            app_state.connect_interconnects(Some(name));
        }
    } else if let Some(fix) = Fix::of(problem, &analysis, &app_state.catalog).filter(|fix| is_pressed(ui, &fix.title)) {
        app_state.editor().edit(|design| fix.apply(design));
    }
}
