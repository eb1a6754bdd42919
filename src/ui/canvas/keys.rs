//! The canvas's keyboard shortcuts, and the clipboard.

use egui::{Event, Key, Modifiers, Pos2};

use super::{CanvasFrame, Menu, snapped};
use crate::base::Diagnostic;
use crate::design::read_fragment;
use crate::ui::editor::Selection;
use crate::ui::input::keys::{KeyAction, is_delete_pressed, keyboard_is_free, shortcut};
use crate::ui::shell::dialogs::{Dialog, Purpose};

pub(super) fn handle(frame: &mut CanvasFrame, pointer: Option<Pos2>) {
    let CanvasFrame { ui, app_state, canvas, response, analysis, .. } = frame;
    if !keyboard_is_free(ui) {
        return;
    }
    let here = snapped(pointer.filter(|_| response.contains_pointer()).unwrap_or(canvas.centre));
    let selected = app_state.editor().selection.names();
    if is_delete_pressed(ui) {
        app_state.editor().delete_selection();
    } else if shortcut(ui, Modifiers::COMMAND, Key::A) {
        app_state.editor().selection = Selection::parts(analysis.design().sheet.parts.keys().cloned());
    } else if shortcut(ui, Modifiers::COMMAND, Key::D) {
        app_state.duplicate_selection();
    } else if shortcut(ui, Modifiers::COMMAND, Key::G) && !selected.is_empty() {
        app_state.dialog = Some(Dialog::naming(Purpose::LsiFrom(selected.clone())));
    } else if shortcut(ui, Modifiers::COMMAND, Key::K) {
        canvas.menu = Some(Menu::parts(here, None));
    } else if shortcut(ui, Modifiers::COMMAND, Key::F) {
        canvas.find();
    } else if KeyAction::Fit.is_pressed(ui, &app_state.options) {
        canvas.fit();
    }

    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy | Event::Cut if !selected.is_empty() => {
                ui.ctx().copy_text(app_state.copy_selection().to_text());
                if event == Event::Cut {
                    app_state.editor().delete_selection();
                }
            }
            Event::Paste(text) => match read_fragment(&text) {
                Ok(fragment) if !fragment.parts.is_empty() => app_state.paste(fragment, here),
                Ok(_) => app_state.complain(Diagnostic::error("there are no parts in the pasted text")),
                Err(problem) => {
                    app_state.complain(Diagnostic::error("the pasted text is not wiring").help(problem.message))
                }
            },
            _ => {}
        }
    }
}
