//! Shows and edits whatever is selected.

mod links;
mod part;
mod sheet;
mod tunable;
mod wire;

use std::collections::BTreeSet;

use egui::Ui;

use crate::app::{Command, EditContext, NamePurpose, Screen, Selection, SheetCommand};
use crate::base::{Name, Value, counted};
use crate::design::{CommentFrame, Facing, PinRef};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, control_ids};
use crate::wiring::Analysis;

pub fn show(ui: &mut Ui, context: &mut EditContext) {
    let editor = &mut *context.editor;
    let analysis = editor.analysis.clone();
    let selection = editor.selection.clone();
    // Each document has fields of its own, so that what is typed for one never lands in another.
    egui::ScrollArea::vertical().id_salt("inspector").auto_shrink(false).show(ui, |ui| {
        ui.push_id(context.editor_id, |ui| match &selection {
            Selection::Nothing => sheet::show(ui, context, &analysis),
            Selection::Parts(names) => match selection.only_part() {
                Some(name) => part::show(ui, context, &analysis, name),
                None => {
                    title(ui, "copy", theme::ACCENT, &counted(names.len(), "part"));
                    part_buttons(ui, context);
                }
            },
            Selection::Wire(index) => wire::show(ui, context, &analysis, *index),
            Selection::Link(index) => links::show_link(ui, context, &analysis, *index),
            Selection::Frame(index) => frame(ui, context, &analysis, *index),
            Selection::Port(side, name) => sheet::show_port(ui, context, &analysis, *side, name),
        })
    });
}

fn frame(ui: &mut Ui, context: &mut EditContext, analysis: &Analysis, index: usize) {
    let Some(frame) = analysis.design().sheet.frames.get(index) else { return };
    title(ui, "fit", theme::ACCENT, "Frame");
    widgets::note(ui, "A comment round some parts. Drag its title to move them all, and drop a part inside to add it.");
    if let Some(text) = widgets::text_field(ui, "Comment", &frame.title, 1) {
        context.editor.edit(|design| {
            if let Some(frame) = design.sheet.frames.get_mut(index) {
                frame.title = text.trim().into();
            }
        });
    }
    delete_button(ui, context);
}

/// Frames the selected parts, or takes them out of their frames.
fn frame_button(ui: &mut Ui, context: &mut EditContext) {
    let editor = &mut *context.editor;
    let is_framed =
        editor.design().sheet.frames.iter().flat_map(|frame| &frame.parts).any(|name| editor.selection.has(name));
    if ui
        .add(Button::new("fit", if is_framed { "Unframe" } else { "Frame" }))
        .on_hover_text("A frame is a comment round some parts")
        .clicked()
    {
        let names = editor.selection.names();
        let parts: Vec<Name> =
            editor.design().sheet.parts.keys().filter(|name| names.contains(*name)).cloned().collect();
        if is_framed {
            editor.edit(|design| design.sheet.unframe(|name| names.contains(name)));
        } else {
            editor.selection = Selection::Frame(editor.design().sheet.frames.len());
            editor.edit(|design| design.sheet.frames.push(CommentFrame { title: "Say what these do".into(), parts }));
        }
    }
}

pub fn title(ui: &mut Ui, icon: &str, colour: egui::Color32, text: &str) {
    ui.horizontal(|ui| {
        widgets::icon(ui, icon, colour);
        ui.add(egui::Label::new(egui::RichText::new(text).size(17.0).color(egui::Color32::WHITE)).truncate());
    });
}

fn delete_button(ui: &mut Ui, context: &mut EditContext) {
    if ui.add(Button::new("delete", "Delete").id("delete")).clicked() {
        context.commands.send(SheetCommand::DeleteSelection);
    }
}

fn part_buttons(ui: &mut Ui, context: &mut EditContext) {
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        if ui
            .add(Button::new("chip", "Make LSI").id("make_lsi"))
            .on_hover_text("Package the selected parts as a reusable chip (Ctrl+G)")
            .clicked()
        {
            context.commands.send(Command::AskName(NamePurpose::LsiFrom(context.editor.selection.names())));
        }
        if ui.add(Button::new("copy", "Duplicate")).on_hover_text("Ctrl+D").clicked() {
            context.commands.send(SheetCommand::DuplicateSelection);
        }
        if context.screen != Screen::Components {
            frame_button(ui, context);
        }
        delete_button(ui, context);
    });
}

fn priority_field(ui: &mut Ui, current: i32, help: &str) -> Option<i32> {
    let mut priority = current;
    widgets::field(ui, "Priority", |ui| {
        ui.add(egui::DragValue::new(&mut priority).speed(0.05).update_while_editing(false)).accessible_name("Priority")
    })
    .1
    .on_hover_text(help);
    (priority != current).then_some(priority)
}

/// A tick box for each mode that the sheet mentions, and a way to name another.
fn modes_field(ui: &mut Ui, analysis: &Analysis, current: &[PinRef]) -> Option<Vec<PinRef>> {
    let sheet = &analysis.design().sheet;
    let switches: Vec<&Name> = analysis.sheets[0]
        .parts
        .iter()
        .filter(|part| part.component.mode_cell.is_some() && sheet.parts.contains_key(&part.name))
        .map(|part| &part.name)
        .collect();
    if switches.is_empty() && current.is_empty() {
        return None;
    }
    let spelled = |switch: &Name, mode: &Value| format!("{switch}.{mode}");
    let starting =
        switches.iter().flat_map(|&switch| sheet.parts[switch].set.values().map(move |mode| spelled(switch, mode)));
    let written = sheet
        .wires
        .iter()
        .filter(|wire| switches.contains(&&wire.to.part))
        .filter_map(|wire| Some(spelled(&wire.to.part, wire.value.as_ref()?)));
    let awaited = sheet.wires.iter().flat_map(|wire| &wire.modes).chain(current).map(PinRef::to_string);
    let known: BTreeSet<String> = starting.chain(written).chain(awaited).collect();

    widgets::section(ui, "Only in these modes");
    let mut modes = current.to_vec();
    for name in known {
        let mode = PinRef::from(name.as_str());
        let mut ticked = current.contains(&mode);
        let tick_box = ui.checkbox(&mut ticked, &name);
        control_ids::set(ui, tick_box.id, format_args!("mode.{name}"));
        if tick_box.changed() {
            modes.retain(|other| *other != mode);
            modes.extend(ticked.then_some(mode));
        }
    }
    if let Some(typed) = widgets::field(ui, "Another", |ui| widgets::text_field(ui, "Another mode", "", 1)).0 {
        let typed = typed.trim();
        modes.push(match switches.first() {
            Some(switch) if !typed.contains('.') => format!("{switch}.{typed}").as_str().into(),
            _ => typed.into(),
        });
    }
    (modes != current).then_some(modes)
}

fn facing_field(ui: &mut Ui, facing: Facing) -> Facing {
    widgets::field(ui, "Facing", |ui| {
        widgets::choose(ui, "Facing", &facing, facing.name(), Facing::ALL.map(|facing| (facing, facing.name())))
    })
    .0
    .unwrap_or(facing)
}
