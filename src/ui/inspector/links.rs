//! The inspector for Interconnects and their links.

use egui::Ui;

use super::{delete_button, facing_field, title};
use crate::app::{EditContext, SheetCommand};
use crate::base::{Name, Subject};
use crate::design::{Part, Side};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, choose, field, problems};
use crate::wiring::{Analysis, Placed, Role};

/// Picks an Interconnect's Default Hardware by its icon.
pub(super) fn default_hardware(ui: &mut Ui, context: &EditContext, part: &mut Part) {
    let current = part.hardware.as_ref().and_then(|kind| context.catalog.component(kind));
    widgets::section(ui, &format!("Default Hardware: {}", current.map_or("none", |kind| &kind.title)));
    let before = part.hardware.clone();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(1.0);
        let hardware = context
            .catalog
            .components()
            .filter(|kind| kind.hardware.as_ref().is_some_and(|hardware| !hardware.is_wild))
            .map(|kind| (Some(&kind.kind), &*kind.icon, &*kind.title));
        for (kind, icon, name) in [(None, "close", "nothing")].into_iter().chain(hardware) {
            if ui
                .add(Button::icon_only(icon, &format!("Default to {name}")).selected(kind == before.as_ref()))
                .clicked()
            {
                part.hardware = kind.cloned();
            }
        }
    });
    if part.hardware != before {
        let new = part.hardware.as_ref().and_then(|kind| context.catalog.component(kind));
        part.set.retain(|key, _| new.is_some_and(|new| new.input(key).is_some()));
    }
    part.facing = facing_field(ui, part.facing);
}

/// The Interconnects that a rover's part is or holds, each with what it is linked to.
pub(super) fn interconnects_of(ui: &mut Ui, context: &mut EditContext, analysis: &Analysis, holder: &Name) {
    let sheet = &analysis.design().sheet;
    let netlist = &analysis.netlist;
    let layout = context.editor.layout.clone();
    let Some(interconnects) = sheet
        .parts
        .get_index_of(holder)
        .and_then(|part| layout.rows.get(part))
        .map(|rows| &rows.interconnects)
        .filter(|interconnects| !interconnects.is_empty())
    else {
        return;
    };
    widgets::section(ui, "Interconnects");
    for interconnect in interconnects.iter().filter_map(|&interconnect| netlist.interconnects.get(interconnect)) {
        let path = netlist.path_in(interconnect.instance, &interconnect.name);
        let linked = interconnect.link.map(|link| &sheet.links[link].to);
        let default = analysis.interconnect(interconnect).1.default.as_ref();
        let mut targets: Vec<_> = analysis.sheets[0]
            .parts
            .iter()
            .filter(|part| part.role != Role::Interconnect && part.name != *holder)
            .collect();
        targets.sort_by_key(|part| {
            (default.is_none_or(|default| default.kind != part.component.kind), part.component.hardware.is_none())
        });
        let options =
            [(None, "not linked")].into_iter().chain(targets.iter().map(|part| (Some(&part.name), &*part.name)));
        let label = path.split_once('/').map_or("Linked to", |(_, inner)| inner);
        let (picked, _) = field(ui, label, |ui| {
            choose(ui, &format!("Link {path}"), &linked, linked.map_or("not linked", |name| name), options)
        });
        if let Some(part) = picked {
            context.editor.act(|design, analysis| crate::actions::set_link(design, analysis, &path, part));
        }
    }
    if crate::actions::unlinked(analysis, Some(holder)).next().is_some() {
        ui.horizontal_wrapped(|ui| {
            if ui
                .add(Button::new("wrench", "Install for this"))
                .on_hover_text("Install Missing Hardware, for this part alone")
                .clicked()
            {
                context.commands.send(SheetCommand::InstallHardware(Some(holder.clone())));
            } else if ui
                .add(Button::new("plug", "Connect this"))
                .on_hover_text("Connect Interconnects, for this part alone")
                .clicked()
            {
                context.commands.send(SheetCommand::ConnectInterconnects(Some(holder.clone())));
            }
        });
    }
}

pub(super) fn show_link(ui: &mut Ui, context: &mut EditContext, analysis: &Analysis, index: usize) {
    let Some(link) = analysis.design().sheet.links.get(index) else { return };
    title(ui, "plug", theme::LINK, "Link");
    let path = analysis.current_path(&link.interconnect);
    widgets::note(ui, &format!("Wires at `{path}` act as if attached to `{}`.", link.to));
    problems::show_for(ui, context.editor, &Subject::Link(index));
    if let (Some(Placed::Interconnect(interconnect)), Some(target)) =
        (analysis.netlist.placed_at(&analysis.sources, &path), analysis.part(&link.to))
    {
        let component = &analysis.interconnect(&analysis.netlist.interconnects[interconnect as usize]).1.component;
        for side in Side::BOTH.into_iter().filter(|&side| !component.pins(side).is_empty()) {
            widgets::section(ui, &format!("Each {} goes to", side.noun()));
            for pin in component.pins(side) {
                let mapped = link.pins.get(&pin.name).unwrap_or(&pin.name);
                let shown = if analysis.pin(target, side, mapped).is_some() { mapped } else { "nothing" };
                let options = target.component.pins(side).iter().map(|pin| (&pin.name, &*pin.name));
                if let Some(picked) = field(ui, &pin.name, |ui| {
                    choose(ui, &format!("Map {} {}", side.noun(), pin.name), &mapped, shown, options)
                })
                .0
                {
                    context.editor.edit(|design| {
                        let Some(link) = design.sheet.links.get_mut(index) else { return };
                        link.pins.insert(pin.name.clone(), picked.clone());
                        link.pins.retain(|own, theirs| own != theirs);
                    });
                }
            }
        }
    }
    delete_button(ui, context);
}
