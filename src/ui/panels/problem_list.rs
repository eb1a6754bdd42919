//! The list of problems below the canvas and the mounting grid.

use egui::{Align, Layout, Ui};

use crate::actions::Fix;
use crate::app::{EditContext, Framing, SheetCommand};
use crate::base::{Diagnostic, Lint, Subject};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, problems};

const MOST_LISTED: usize = 100;

/// Lists the sheet's problems and `further` ones. A click on one selects what it is about, and returns it.
pub fn show(ui: &mut Ui, context: &mut EditContext, further: &[Diagnostic]) -> Option<Diagnostic> {
    let analysis = context.editor.analysis.clone();
    let mut clicked = None;
    let mut all: Vec<&Diagnostic> = analysis.diagnostics.iter().chain(further).collect();
    all.sort_by_key(|problem| problem.severity);
    let height =
        (all.iter().map(|problem| if problem.help.is_some() { 40.0 } else { 30.0 }).sum::<f32>()).clamp(22.0, 96.0);
    egui::Panel::bottom("problems").frame(theme::bar()).resizable(false).exact_size(height + 12.0).show(ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            if all.is_empty() {
                problems::line(ui, ("tick", theme::GOOD), "No problems", None);
            }
            for &problem in all.iter().take(MOST_LISTED) {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    // The fix is worked out from the analysis, which an edit in this frame may have outdated.
                    if context.editor.is_analysed()
                        && ui.is_rect_visible(egui::Rect::from_min_size(ui.max_rect().min, egui::vec2(9.0, 26.0)))
                    {
                        fix_button(ui, context, problem);
                    }
                    let line = ui.with_layout(Layout::top_down(Align::Min), |ui| problems::show(ui, problem)).inner;
                    if line.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                        context.editor.selection = (&problem.subject).into();
                        context.editor.framing = Framing::Selection;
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

fn fix_button(ui: &mut Ui, context: &mut EditContext, problem: &Diagnostic) {
    let analysis = context.editor.analysis.clone();
    let is_pressed = |ui: &mut Ui, title: &str| {
        ui.add(Button::new("wrench", "Fix")).accessible_name(format!("Fix: {title}")).on_hover_text(title).clicked()
    };
    if let (Some(Lint::Unlinked), Subject::Part(name)) = (problem.lint, &problem.subject) {
        if is_pressed(ui, "Install and connect its hardware") {
            context.commands.send(SheetCommand::InstallAndConnect(name.clone()));
        }
    } else if let Some(fix) = Fix::of(problem, &analysis, context.catalog).filter(|fix| is_pressed(ui, &fix.title)) {
        context.editor.edit(|design| fix.apply(design));
    }
}
