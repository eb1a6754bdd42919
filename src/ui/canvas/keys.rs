//! The canvas's keyboard shortcuts, and the clipboard.

use egui::{Event, Key, Modifiers, Pos2};

use super::{Frame, Menu, snapped};
use crate::base::Diagnostic;
use crate::design::read_fragment;
use crate::ui::dialogs::{Dialog, Purpose};
use crate::ui::editor::Selection;
use crate::ui::keys::{Action, is_delete_pressed, keyboard_is_free, shortcut};

pub(super) fn handle(frame: &mut Frame, pointer: Option<Pos2>) {
    let Frame { ui, studio, canvas, response, analysis, .. } = frame;
    if !keyboard_is_free(ui) {
        return;
    }
    let here = snapped(pointer.filter(|_| response.contains_pointer()).unwrap_or(canvas.centre));
    let selected = studio.editor().selection.names();
    if is_delete_pressed(ui) {
        studio.editor().delete_selection();
    } else if shortcut(ui, Modifiers::COMMAND, Key::A) {
        studio.editor().selection = Selection::parts(analysis.design().sheet.parts.keys().cloned());
    } else if shortcut(ui, Modifiers::COMMAND, Key::D) {
        studio.duplicate_selection();
    } else if shortcut(ui, Modifiers::COMMAND, Key::G) && !selected.is_empty() {
        studio.dialog = Some(Dialog::naming(Purpose::LsiFrom(selected.clone())));
    } else if shortcut(ui, Modifiers::COMMAND, Key::K) {
        canvas.menu = Some(Menu::parts(here, None));
    } else if shortcut(ui, Modifiers::COMMAND, Key::F) {
        canvas.find();
    } else if Action::Fit.is_pressed(ui, &studio.options) {
        canvas.fit();
    }

    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy | Event::Cut if !selected.is_empty() => {
                ui.ctx().copy_text(studio.copy_selection().to_text());
                if event == Event::Cut {
                    studio.editor().delete_selection();
                }
            }
            Event::Paste(text) => match read_fragment(&text) {
                Ok(fragment) if !fragment.parts.is_empty() => studio.paste(fragment, here),
                Ok(_) => studio.complain(Diagnostic::error("there are no parts in the pasted text")),
                Err(problem) => {
                    studio.complain(Diagnostic::error("the pasted text is not wiring").help(problem.message))
                }
            },
            _ => {}
        }
    }
}
