//! The inspector for one part.

use egui::Ui;

use super::{facing_field, links, modes_field, part_buttons, priority_field, title, tunable};
use crate::actions::Scope;
use crate::app::{EditContext, Screen, Selection, SheetCommand, best_cell};
use crate::base::{Diagnostic, Name, Subject, Value};
use crate::catalog::{Component, Pin};
use crate::design::Part;
use crate::ui::input::drag_gesture;
use crate::ui::theme;
use crate::ui::widgets::{self, Button, choose, field, problems, values};
use crate::wiring::{Analysis, MountPlace, ResolvedPart, Role};

pub(super) fn show(ui: &mut Ui, context: &mut EditContext, analysis: &Analysis, name: &Name) {
    let (Some(original), Some(resolved)) = (analysis.design().sheet.parts.get(name), analysis.part(name)) else {
        return;
    };
    // A part whose settings are in error still has the settings of its kind to mend.
    let kind = match context.catalog.component(original.kind.name()) {
        Some(kind) if resolved.role == Role::Unknown => kind,
        _ => &resolved.component,
    };
    title(ui, &kind.icon, theme::of_family(kind.family), &kind.title);
    widgets::note(ui, &kind.help);
    problems::show_for(ui, context.editor, &Subject::Part(name.clone()));

    let mut part = original.clone();
    let renamed = field(ui, "Name", |ui| widgets::text_field(ui, "Part name", name, 1)).0;
    match resolved.role {
        Role::Chip(_) => chip(ui, context, analysis, name, &mut part),
        Role::Interconnect => links::default_hardware(ui, context, &mut part),
        _ => {}
    }
    let mount = |ui: &mut Ui, part: &mut Part| {
        widgets::section(ui, "Mounting");
        mounting(ui, analysis, name, part);
    };
    // Each screen has first what the player has come to it for. Lessons ask for values.
    let mounts_first = context.screen == Screen::Components && !context.is_in_lesson;
    if kind.hardware.is_some() && mounts_first {
        mount(ui, &mut part);
    }
    ui.push_id(name, |ui| settings(ui, analysis, resolved, resolved.default.as_ref().unwrap_or(kind), &mut part));
    if analysis.design().rover().is_some() || !part.tune.is_empty() {
        ui.push_id((name, "tune"), |ui| tunable::of_part(ui, resolved, &mut part));
    }
    if kind.hardware.is_some() && !mounts_first {
        mount(ui, &mut part);
    }
    links::interconnects_of(ui, context, analysis, name);
    part_buttons(ui, context);

    let editor = &mut *context.editor;
    if part != *original {
        editor.adjust(drag_gesture(ui), |design| {
            if let Some(old) = design.sheet.parts.get_mut(name) {
                *old = part;
            }
        });
    } else if let Some(new) = renamed {
        match editor.edit_places(|design| crate::actions::rename_part(design, analysis, name, new.trim())) {
            Ok(()) if editor.selection.has(name) => editor.selection = Selection::parts([new.trim().into()]),
            Ok(()) => {}
            Err(problem) => context.commands.report(Diagnostic::error(problem)),
        }
    }
}

fn chip(ui: &mut Ui, context: &mut EditContext, analysis: &Analysis, name: &Name, part: &mut Part) {
    ui.horizontal_wrapped(|ui| {
        if ui
            .add(Button::new("chip", "Open"))
            .on_hover_text("Look inside, in LSI Design. A double click does the same.")
            .clicked()
        {
            context.commands.send(SheetCommand::OpenInstance(name.clone()));
        } else if ui.add(Button::new("tidy", "Unpack")).on_hover_text("Replace this LSI with its contents").clicked() {
            context.commands.send(SheetCommand::Unpack(name.clone()));
        } else if ui
            .add(Button::new("prune", "Prune LSI"))
            .on_hover_text("Tailor this LSI to what is linked and wired")
            .clicked()
        {
            context.commands.send(SheetCommand::PreviewPruning(Scope::Part(name.clone())));
        }
    });
    part.priority = priority_field(ui, part.priority, "Added to that of each of its wires into an Interconnect.")
        .unwrap_or(part.priority);
    if let Some(modes) = modes_field(ui, analysis, &part.modes) {
        part.modes = modes;
    }
}

fn settings(ui: &mut Ui, analysis: &Analysis, resolved: &ResolvedPart, kind: &Component, part: &mut Part) {
    for setting in &kind.settings {
        widgets::section(ui, &setting.name);
        let pin = Pin::new(&setting.name, setting.default.ty(), &setting.help);
        let current = part
            .set
            .get(&setting.name)
            .and_then(|value| value.convert(pin.ty).ok())
            .unwrap_or_else(|| setting.default.clone());
        part.set.extend(values::field(ui, &setting.name, &pin, &current).map(|value| (setting.name.clone(), value)));
        widgets::note(ui, &setting.help);
    }
    let inputs =
        || resolved.component.inputs.iter().filter(|pin| pin.holds_value() && pin.ty != crate::base::Type::Contacts);
    if resolved.role == Role::Unknown {
        return;
    } else if inputs().next().is_some() {
        widgets::section(
            ui,
            if resolved.role == Role::Interconnect { "Set on the part installed for it" } else { "Starting values" },
        );
    }
    for pin in inputs() {
        let (_, label) = field(ui, &pin.name, |ui| {
            let current = part.set.get(&pin.name).cloned().unwrap_or_else(|| pin.starting_value());
            let current = current.convert(pin.ty).unwrap_or_else(|_| pin.ty.blank());
            let changed = ui
                .allocate_ui(egui::vec2(ui.available_width() - 32.0, 24.0), |ui| {
                    match pin.names.and_then(|names| analysis.design().scenario()?.choices(names)) {
                        Some((_, names)) => name_field(ui, pin, &current, names),
                        None => values::field(ui, &pin.name, pin, &current),
                    }
                })
                .inner;
            part.set.extend(changed.map(|value| (pin.name.clone(), value)));
            if part.set.contains_key(&pin.name)
                && ui.add(Button::icon_only("undo", &format!("Reset {}", pin.name))).clicked()
            {
                part.set.remove(&pin.name);
            }
        });
        label.on_hover_ui(|ui| widgets::describe_pin(ui, pin));
    }
    let is_known =
        |key: &Name| inputs().any(|pin| pin.name == *key) || kind.settings.iter().any(|setting| setting.name == *key);
    part.set.retain(|key, value| {
        is_known(key) || !ui.add(Button::new("close", &format!("Remove {key} = {}", value.spelled()))).clicked()
    });
}

/// A pull-down of the zones, doors, teams or designs that the scenario has.
fn name_field(ui: &mut Ui, pin: &Pin, current: &Value, names: impl IntoIterator<Item = Name>) -> Option<Value> {
    let label = |name: &Name| if name.is_empty() { Name::from("(empty)") } else { name.clone() };
    let current = Name::from(current.to_string());
    let options = [Name::default()].into_iter().chain(names);
    choose(ui, &pin.name, &current, &label(&current), options.map(|name| (name.clone(), label(&name))))
        .map(|name| Value::text(&name))
}

/// Facing, and whether it is on the deck or on a turret.
fn mounting(ui: &mut Ui, analysis: &Analysis, name: &Name, part: &mut Part) {
    let (Some(mounting), Some(hardware)) =
        (&analysis.mounting, analysis.part(name).and_then(|part| part.component.hardware.as_ref()))
    else {
        return;
    };
    let before = (part.facing, part.on.clone());
    part.facing = facing_field(ui, part.facing);
    let carriers = mounting.parts.iter().filter(|other| {
        other.hardware().carries > 0 && hardware.carries == 0 && matches!(other.place, MountPlace::Deck(_))
    });
    let options: Vec<(Option<Name>, &str)> = [(None, "the deck")]
        .into_iter()
        .chain(carriers.map(|carrier| (Some(carrier.name.clone()), &*carrier.name)))
        .collect();
    if let Some(on) =
        field(ui, "On", |ui| choose(ui, "Mounted on", &part.on, part.on.as_deref().unwrap_or("the deck"), options)).0
    {
        part.on = on;
    }
    if before != (part.facing, part.on.clone()) {
        let others = mounting.without(name);
        let footprint = part.facing.footprint(hardware.cells);
        let still_fits = part.at.filter(|&at| others.fits(at, footprint));
        part.at = if part.on.is_none() { still_fits.or_else(|| best_cell(&others, footprint)) } else { None };
    }
    ui.small(hardware.summary());
}
