//! The inspector for the document itself, and for an LSI's ports.

use egui::{Sense, Ui, vec2};

use super::{delete_button, title};
use crate::app::{EditContext, Screen, Selection, SheetCommand};
use crate::base::{Diagnostic, Name, Subject, Type, counted};
use crate::catalog::Pin;
use crate::design::{DesignKind, Side};
use crate::ui::input::drag_gesture;
use crate::ui::theme;
use crate::ui::widgets::{self, Button, choose, field, icons, problems, text_field, values};
use crate::wiring::Analysis;
use crate::workspace::VERSIONS_KEPT;

pub(super) fn show(ui: &mut Ui, context: &mut EditContext, analysis: &Analysis) {
    let design = analysis.design();
    let editor = &mut *context.editor;
    let icon = match design.kind() {
        DesignKind::Rover => "rover",
        DesignKind::Lsi => "chip",
        DesignKind::Scenario => "flag",
    };
    title(ui, icon, theme::ACCENT, &design.name);
    let version = design
        .lsi()
        .map(|lsi| format!(", version {}", editor.file.saved_version().unwrap_or(lsi.version)))
        .unwrap_or_default();
    let size = format!(
        "{}, {}",
        counted(analysis.netlist.part_count(), "component"),
        counted(design.sheet.wires.len(), "wire")
    );
    widgets::note(ui, &format!("`{}`{version}: {size}.", editor.file.location.stem()))
        .on_hover_text(editor.file.location.to_string());
    if let Some(name) =
        field(ui, "Name", |ui| text_field(ui, "Design name", &design.name, 1)).0.filter(|name| !name.trim().is_empty())
    {
        editor.edit(|design| design.name = name.trim().into());
    }
    widgets::section(ui, "Description");
    if let Some(description) = text_field(ui, "Description", &design.description, 3) {
        editor.edit(|design| design.description = description.trim().into());
    }
    for (side, ports) in design
        .lsi()
        .into_iter()
        .flat_map(|lsi| Side::BOTH.map(|side| (side, lsi.ports(side))))
        .filter(|(_, ports)| !ports.is_empty())
    {
        widgets::section(ui, &format!("{}s", side.noun()));
        for (name, port) in ports {
            if widgets::pin_row(ui, name, port.ty).clicked() {
                editor.selection = Selection::Port(side, name.clone());
            }
        }
    }
    versions(ui, context);
    if context.screen != Screen::Components {
        legend(ui);
    }
}

fn versions(ui: &mut Ui, context: &mut EditContext) {
    let location = context.editor.file.location.clone();
    let list = |ui: &mut Ui| {
        let versions = context.workspace.versions(&location);
        widgets::note(
            ui,
            &format!(
                "Each save keeps what the file held, up to {VERSIONS_KEPT} times. A click brings one back, and Undo returns."
            ),
        );
        for (back, version) in (1..).zip(versions) {
            let age = match version.age.as_secs() / 60 {
                0 => "just now".to_owned(),
                minutes @ 1..120 => format!("{minutes} min ago"),
                minutes @ 120..2880 => format!("{} h ago", minutes / 60),
                minutes => format!("{} days ago", minutes / 1440),
            };
            if widgets::row(
                ui,
                ("undo", theme::ACCENT),
                &format!("{} back", counted(back, "save")),
                &age,
                Sense::click(),
            )
            .clicked()
            {
                context.commands.send(SheetCommand::RestoreVersion(version.location));
            }
        }
    };
    if !location.is_stock() {
        egui::CollapsingHeader::new("Earlier versions").show_unindented(ui, list);
    }
}

fn legend(ui: &mut Ui) {
    widgets::section(ui, "Types");
    ui.horizontal_wrapped(|ui| {
        for ty in Type::ALL {
            let (rect, _) = ui.allocate_exact_size(vec2(74.0, 18.0), Sense::hover());
            icons::pin(ui.painter(), rect.left_center() + vec2(6.0, 0.0), 5.0, ty, true);
            widgets::clipped_text(
                ui.painter(),
                rect.left_center() + vec2(17.0, 0.0),
                egui::Align2::LEFT_CENTER,
                ty.name(),
                13.0,
                theme::FAINT,
                60.0,
            );
        }
    });
}

pub(super) fn show_port(ui: &mut Ui, context: &mut EditContext, analysis: &Analysis, side: Side, name: &Name) {
    let Some((index, _, original)) = analysis.design().lsi().and_then(|lsi| lsi.ports(side).get_full(name)) else {
        return;
    };
    title(ui, "plug", theme::of_type(original.ty), if side == Side::In { "Input port" } else { "Output port" });
    problems::show_for(ui, context.editor, &Subject::Part(side.name().into()));
    let renamed = field(ui, "Name", |ui| text_field(ui, "Port name", name, 1)).0;
    let mut port = original.clone();
    port.ty =
        field(ui, "Type", |ui| choose(ui, "Port type", &port.ty, port.ty.name(), Type::ALL.map(|ty| (ty, ty.name()))))
            .0
            .unwrap_or(port.ty);
    let can_start = side == Side::In && !matches!(port.ty, Type::Trigger | Type::Contacts);
    port.default = port.default.and_then(|value| {
        if port.ty == original.ty {
            Some(value)
        } else if can_start {
            value.convert(port.ty).ok()
        } else {
            None
        }
    });
    if can_start {
        field(ui, "Default", |ui| {
            let mut has_default = port.default.is_some();
            ui.add(egui::Checkbox::without_text(&mut has_default)).accessible_name("Has a default");
            let current = has_default.then(|| port.default.take().unwrap_or_else(|| port.ty.blank()));
            port.default = current
                .map(|value| values::field(ui, "Default", &Pin::new(name, port.ty, ""), &value).unwrap_or(value));
        });
    }
    widgets::section(ui, "Help");
    port.help = text_field(ui, "Port help", &port.help, 2).map_or(port.help, |help| help.trim().into());

    let mut place = index;
    ui.horizontal(|ui| {
        place -= usize::from(ui.add_enabled(index > 0, Button::icon_only("up", "Move up")).clicked());
        place += usize::from(ui.add(Button::icon_only("down", "Move down")).clicked());
        delete_button(ui, context);
    });
    let editor = &mut *context.editor;
    if port != *original || place != index {
        editor.adjust(drag_gesture(ui), |design| {
            if let Some(ports) =
                design.lsi_mut().map(|lsi| lsi.ports_mut(side)).filter(|ports| place.max(index) < ports.len())
            {
                ports[index] = port;
                ports.move_index(index, place);
            }
        });
    } else if let Some(new) = renamed {
        match editor.edit(|design| design.rename_port(side, name, new.trim())) {
            Ok(()) => editor.selection = Selection::Port(side, new.trim().into()),
            Err(problem) => context.commands.report(Diagnostic::error(problem)),
        }
    }
}
