//! The canvas's keyboard shortcuts, and the clipboard.

use egui::{Event, Key, Modifiers, Pos2};

use super::{CanvasFrame, CanvasMenu, snapped};
use crate::app::{Command, Framing, NamePurpose, Selection, SheetCommand};
use crate::base::Diagnostic;
use crate::design::read_fragment;
use crate::ui::input::keys::{KeyAction, is_delete_pressed, keyboard_is_free, shortcut};

pub(super) fn handle(frame: &mut CanvasFrame, pointer: Option<Pos2>) {
    let CanvasFrame { ui, context, canvas, response, analysis, .. } = frame;
    if !keyboard_is_free(ui) {
        return;
    }
    let here = snapped(match pointer {
        Some(pointer) if response.contains_pointer() => pointer,
        _ => canvas.centre,
    });
    let selected = context.editor.selection.names();
    if is_delete_pressed(ui) {
        context.commands.send(SheetCommand::DeleteSelection);
    } else if shortcut(ui, Modifiers::COMMAND, Key::A) {
        context.editor.selection = Selection::parts(analysis.design().sheet.parts.keys().cloned());
    } else if shortcut(ui, Modifiers::COMMAND, Key::D) {
        context.commands.send(SheetCommand::DuplicateSelection);
    } else if shortcut(ui, Modifiers::COMMAND, Key::G) && !selected.is_empty() {
        context.commands.send(Command::AskName(NamePurpose::LsiFrom(selected.clone())));
    } else if shortcut(ui, Modifiers::COMMAND, Key::K) {
        canvas.menu = Some(CanvasMenu::parts(here, None));
    } else if shortcut(ui, Modifiers::COMMAND, Key::F) {
        canvas.find();
    } else if KeyAction::Fit.is_pressed(ui, context.options) {
        context.editor.framing = Framing::Everything;
    }

    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy | Event::Cut if !selected.is_empty() => {
                ui.ctx().copy_text(context.editor.copy_selection().to_text());
                if event == Event::Cut {
                    context.commands.send(SheetCommand::DeleteSelection);
                }
            }
            Event::Paste(text) => match read_fragment(&text) {
                Ok(fragment) if !fragment.parts.is_empty() => {
                    context.commands.send(SheetCommand::Paste { fragment: Box::new(fragment), at: here.into() })
                }
                Ok(_) => context.commands.report(Diagnostic::error("there are no parts in the pasted text")),
                Err(problem) => {
                    context.commands.report(Diagnostic::error("the pasted text is not wiring").help(problem.message))
                }
            },
            _ => {}
        }
    }
}
