//! Hands a changed scenario to its editor, and says why if it is refused.

use egui::Ui;

use crate::app::{Command, EditContext};
use crate::design::{Design, Scenario};
use crate::ui::input::drag_gesture;

/// Takes in what a form has changed. All that is typed in one field, or done in one drag, is one step of undo.
pub fn design(ui: &Ui, context: &mut EditContext, design: Design) {
    let gesture = match ui.memory(|memory| memory.focused()) {
        Some(field) if ui.ctx().text_edit_focused() => Some(field.value()),
        _ => drag_gesture(ui),
    };
    if let Err(cause) = context.editor.revise_scenario(gesture, design) {
        context.commands.send(Command::Refuse(cause));
    }
}

/// As [`design`], for a change that has yet to be made.
pub fn rules(ui: &Ui, context: &mut EditContext, change: impl FnOnce(&mut Scenario)) {
    let mut changed = Design::clone(context.editor.design());
    if let Some(rules) = changed.scenario_mut() {
        change(rules);
    }
    design(ui, context, changed);
}
