//! The list of parts to add.

use egui::{Sense, Ui};

use crate::app::{EditContext, EditorId};
use crate::catalog::{Component, Family};
use crate::ui::theme;
use crate::ui::widgets::{self, control_ids};

/// What is being dragged out of the palette.
pub struct DraggedPart(pub Component);

/// The searchable list of parts that a sheet can take.
#[derive(Default)]
pub struct Palette {
    search: String,
    /// The document that it was typed for.
    editor: Option<EditorId>,
    /// Hardware that the scenario doesn't allow is listed too.
    shows_all: bool,
}

/// The parts that `wanted` accepts and `search` matches, by family.
pub fn offers<'a>(context: &EditContext<'a>, search: &str, wanted: impl Fn(&Component) -> bool) -> Vec<&'a Component> {
    let search = search.trim().to_lowercase();
    let own_name = context.editor.file.location.stem();
    let chips = context.lsis.iter().filter(|chip| &*chip.kind != own_name);
    let all = context
        .catalog
        .components()
        .map(|component| &**component)
        .chain(chips)
        .filter(|component| crate::app::suits(component, context.is_on_referee) && wanted(component));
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
    control_ids::set(ui, row.id, format_args!("palette.{}", component.kind));
    row.on_hover_ui(|ui| widgets::describe_component(ui, component))
}

impl Palette {
    /// Returns a part that was clicked. One that is dragged becomes a `DraggedPart` payload.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &EditContext,
        wanted: impl Fn(&Component) -> bool,
    ) -> Option<Component> {
        if self.editor.replace(context.editor_id) != Some(context.editor_id) {
            self.search.clear();
        }
        let search = widgets::text_box(&mut self.search).hint_text("Search parts").desired_width(f32::INFINITY);
        let search = ui.add(search).accessible_name("Search parts");
        control_ids::set(ui, search.id, "search_parts");
        let mut clicked = None;
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let mut offers = offers(context, &self.search, wanted);
            // A creature's organs are for those who look for them.
            offers.retain(|component| {
                !self.search.trim().is_empty() || component.hardware.as_ref().is_none_or(|hardware| !hardware.is_wild)
            });
            let barred = offers.iter().filter(|component| !context.limits.allows_hardware(component)).count();
            offers.retain(|component| self.shows_all || context.limits.allows_hardware(component));
            let grouped = self.search.trim().is_empty();
            for family in offers.chunk_by(|a, b| !grouped || a.family == b.family) {
                let mut list = |ui: &mut Ui| {
                    for &component in family {
                        let response = entry(ui, component, Sense::click_and_drag());
                        if response.clicked() {
                            clicked = Some(component.clone());
                        } else if response.drag_started() {
                            response.dnd_set_drag_payload(DraggedPart(component.clone()));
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
            (egui::DragAndDrop::payload::<DraggedPart>(ui.ctx()), ui.ctx().pointer_latest_pos())
        {
            let painter =
                ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("dragged part")));
            let badge = egui::Rect::from_min_size(pointer + egui::vec2(12.0, 12.0), egui::Vec2::splat(30.0));
            painter.rect_filled(badge, 6.0, theme::RAISED);
            widgets::icons::paint(&painter, badge.shrink(5.0), &dragged.0.icon, theme::of_family(dragged.0.family));
        }
        clicked
    }
}
