//! The list of parts to add.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Sense, Ui};

use crate::catalog::{Component, Family, Flow};
use crate::design::{Design, DesignKind};
use crate::ui::app_state::AppState;
use crate::ui::{theme, widgets};
use crate::workspace::Location;

/// What is being dragged out of the palette.
pub struct Dragged(pub Component);

#[derive(Default)]
pub struct Palette {
    search: String,
    /// The document that it was typed for.
    editor: usize,
    /// Hardware that the scenario doesn't allow is listed too.
    shows_all: bool,
}

/// A referee has no hardware, and a rover none of a referee's parts.
pub fn suits(component: &Component, is_on_referee: bool) -> bool {
    let is_for_rovers = component.hardware.is_some() || component.flow == Flow::Interconnect;
    if is_on_referee { !is_for_rovers } else { component.family != Family::Referee }
}

impl AppState {
    /// Finds the LSIs that the document on screen can use.
    pub fn list_chips(&mut self) {
        let user = self.editors[self.active()].file.location.clone();
        let mut locations = self.library.workspace.list_designs(DesignKind::Lsi, Some(&user));
        let drafts = self
            .editors
            .iter()
            .filter(|editor| editor.design().kind() == DesignKind::Lsi)
            .map(|editor| editor.file.location.clone());
        locations.splice(
            ..0,
            drafts.filter(|draft| self.library.find(DesignKind::Lsi, draft.stem(), Some(&user)).as_ref() == Ok(draft)),
        );
        locations.sort_by(|a, b| a.stem().cmp(b.stem()));
        locations.dedup_by(|later, earlier| later.stem() == earlier.stem());
        let is_on_referee = self.is_on_referee();
        let is_out_of_place = |design: &Design| {
            let mut kinds = design.sheet.parts.values().filter_map(|part| self.catalog.component(part.kind.name()));
            kinds.any(|component| !suits(component, is_on_referee))
        };
        let loaded = locations
            .iter()
            .filter_map(|location| Some((location, self.library.load(location, DesignKind::Lsi).ok()?)));
        let fitting: Vec<_> = loaded.filter(|(_, design)| !is_out_of_place(design)).collect();
        let mut namesakes: HashMap<&str, usize> = HashMap::new();
        for (_, design) in &fitting {
            *namesakes.entry(&design.name).or_default() += 1;
        }
        let chip = |(location, design): &(&Location, Arc<Design>)| {
            let chip = Component::of_lsi(location.stem(), design);
            // A pruned copy has its original's name, so it goes by its file's.
            let is_ambiguous = namesakes[&*design.name] > 1 && !location.is_stock();
            Component { title: if is_ambiguous { chip.kind.clone() } else { chip.title.clone() }, ..chip }
        };
        self.chips = fitting.iter().map(chip).collect();
    }
}

/// The parts that `wanted` accepts and `search` matches, by family.
pub fn offers<'a>(app_state: &'a AppState, search: &str, wanted: impl Fn(&Component) -> bool) -> Vec<&'a Component> {
    let search = search.trim().to_lowercase();
    let own_name = app_state.editors[app_state.active()].file.location.stem();
    let chips = app_state.chips.iter().filter(|chip| &*chip.kind != own_name);
    let all = app_state
        .catalog
        .components()
        .map(|component| &**component)
        .chain(chips)
        .filter(|component| suits(component, app_state.is_on_referee()) && wanted(component));
    let closeness = |component: &Component| {
        let title = component.title.to_lowercase();
        [
            title == search || *component.kind == search,
            title.starts_with(&search),
            title.contains(&search) || component.kind.contains(&search),
        ]
        .iter()
        .position(|&holds| holds)
    };
    let mut found: Vec<&Component> = all.filter(|component| closeness(component).is_some()).collect();
    found.sort_by_key(|component| {
        (closeness(component), component.family != Family::Referee, component.family as usize)
    });
    found
}

pub fn entry(ui: &mut Ui, component: &Component, sense: Sense) -> egui::Response {
    let row = widgets::row(ui, (&component.icon, theme::of_family(component.family)), &component.title, "", sense);
    row.on_hover_ui(|ui| widgets::describe_component(ui, component))
}

impl Palette {
    /// Returns a part that was clicked. One that is dragged becomes a `Dragged` payload.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        app_state: &AppState,
        wanted: impl Fn(&Component) -> bool,
    ) -> Option<Component> {
        if std::mem::replace(&mut self.editor, app_state.active()) != app_state.active() {
            self.search.clear();
        }
        let search = widgets::text_box(&mut self.search).hint_text("Search parts").desired_width(f32::INFINITY);
        ui.add(search).accessible_name("Search parts");
        let mut clicked = None;
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let mut offers = offers(app_state, &self.search, wanted);
            // A creature's organs are for those who look for them.
            offers.retain(|component| {
                !self.search.trim().is_empty() || component.hardware.as_ref().is_none_or(|hardware| !hardware.is_wild)
            });
            let barred = offers.iter().filter(|component| !app_state.terms.allows_hardware(component)).count();
            offers.retain(|component| self.shows_all || app_state.terms.allows_hardware(component));
            let grouped = self.search.trim().is_empty();
            for family in offers.chunk_by(|a, b| !grouped || a.family == b.family) {
                let mut list = |ui: &mut Ui| {
                    for &component in family {
                        let response = entry(ui, component, Sense::click_and_drag());
                        if response.clicked() {
                            clicked = Some(component.clone());
                        } else if response.drag_started() {
                            response.dnd_set_drag_payload(Dragged(component.clone()));
                        }
                    }
                };
                if grouped {
                    let title =
                        if family[0].family == Family::Chips { "LSIs".to_owned() } else { family[0].family.title() };
                    let header = egui::CollapsingHeader::new(egui::RichText::new(title).color(theme::FAINT))
                        .default_open(
                            family[0].family == Family::Referee || offers.iter().all(|offer| offer.hardware.is_some()),
                        );
                    header.show_unindented(ui, list);
                } else {
                    list(ui);
                }
            }
            if offers.is_empty() {
                ui.weak("No part matches.");
            }
            if barred > 0 {
                ui.add_space(8.0);
                ui.checkbox(
                    &mut self.shows_all,
                    egui::RichText::new(format!("Show {barred} not allowed here")).size(12.5).weak(),
                );
            }
        });
        if let (Some(dragged), Some(pointer)) =
            (egui::DragAndDrop::payload::<Dragged>(ui.ctx()), ui.ctx().pointer_latest_pos())
        {
            let painter =
                ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("dragged part")));
            let badge = egui::Rect::from_min_size(pointer + egui::vec2(12.0, 12.0), egui::Vec2::splat(30.0));
            painter.rect_filled(badge, 6.0, theme::RAISED);
            crate::ui::widgets::icons::paint(
                &painter,
                badge.shrink(5.0),
                &dragged.0.icon,
                theme::of_family(dragged.0.family),
            );
        }
        clicked
    }
}
