//! The first screen: the scenarios, with the chosen one playing behind its briefing.

use std::sync::Arc;

use egui::{Align2, Panel, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::preview::Rehearsal;
use super::{centre, side};
use crate::base::{Diagnostic, Random, hash_text};
use crate::design::{Design, DesignKind, Strength};
use crate::game::{Entrant, Setup};
use crate::ui::studio::{Screen, Studio};
use crate::ui::widgets::{self, Button};
use crate::ui::{plan, problems, theme};
use crate::workspace::Location;
use crate::world::Terrain;

/// Seconds between looks for new or changed scenario files.
const RELIST_SECONDS: f64 = 2.0;

struct Card {
    location: Location,
    design: Arc<Design>,
    picture: Terrain,
}

#[derive(Default)]
pub struct ScenariosScreen {
    cards: Vec<Card>,
    broken: Vec<Diagnostic>,
    listed_at: Option<f64>,
    rehearsal: Rehearsal,
}

impl ScenariosScreen {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let now = ui.input(|input| input.time);
        if self.listed_at.is_none_or(|then| now - then > RELIST_SECONDS) {
            self.listed_at = Some(now);
            self.list(studio);
        }
        side(Panel::left("scenarios"), ui, 0.26, [250.0, 380.0]).show(ui, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                for card in &self.cards {
                    if show_card(ui, card, card.location == studio.scenario) {
                        studio.scenario = card.location.clone();
                        studio.revision += 1;
                    }
                }
                self.broken
                    .iter()
                    .for_each(|problem| _ = problems::line(ui, ("error", theme::ERROR), &problem.to_string(), None));
            });
        });
        centre().show(ui, |ui| {
            let (rect, design) = (ui.max_rect(), studio.scenario_design().ok());
            let key = hash_text(
                design.as_ref().map_or(0, |design| Arc::as_ptr(design) as u64),
                &format!("{:?}", studio.strength),
            );
            self.rehearsal.view.drifts = true;
            self.rehearsal.show(ui, rect, studio, key, demonstration);
            if let Some(design) = design {
                widgets::float(ui, "briefing", rect, Align2::LEFT_BOTTOM, |ui| {
                    theme::overlay().show(ui, |ui| {
                        ui.set_width((rect.width() - 60.0).min(520.0));
                        briefing(ui, studio, &design);
                    })
                });
            }
        });
    }

    fn list(&mut self, studio: &mut Studio) {
        let (mut found, broken) = crate::game::scenarios(&mut studio.library);
        if found.iter().all(|(location, _)| *location != studio.scenario) {
            found.extend(studio.scenario_design().ok().map(|design| (studio.scenario.clone(), design)));
        }
        let mut known = std::mem::take(&mut self.cards);
        let card = |(location, design): (Location, Arc<Design>)| {
            if let Some(unchanged) = known.iter().position(|card| Arc::ptr_eq(&card.design, &design)) {
                return Some(known.swap_remove(unchanged));
            }
            let scenario = design.scenario()?;
            let picture = scenario.arena.terrain(
                None,
                scenario.arena.area_per_rover * 24.0 * f32::from(scenario.starts.is_empty()),
                &scenario.starts,
                &mut Random::new(1),
            );
            Some(Card { location, design, picture })
        };
        (self.cards, self.broken) = (found.into_iter().filter_map(card).collect(), broken);
    }
}

/// The scenario's own solution, or else its starter, against its opponents.
fn demonstration(studio: &mut Studio) -> Result<Arc<Setup>, crate::base::Diagnostics> {
    let design = studio.scenario_design()?;
    let solution = design
        .scenario()
        .filter(|scenario| !scenario.challenge)
        .and_then(|scenario| Some(&scenario.solution.first()?.rover));
    let entrant = solution
        .and_then(|name| studio.library.find(DesignKind::Rover, name, Some(&studio.scenario)).ok())
        .map(Entrant::one);
    Setup::prepare(&mut studio.library, &studio.catalog, &studio.scenario, entrant.as_slice(), studio.strength)
        .map(Arc::new)
}

/// Returns whether it was clicked.
fn show_card(ui: &mut Ui, card: &Card, chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 92.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &*card.design.name));
    let painter = ui.painter_at(rect);
    let stroke = if chosen { Stroke::new(2.0, theme::ACCENT) } else { Stroke::NONE };
    painter.rect(
        rect,
        8.0,
        if response.hovered() || chosen { theme::RAISED } else { theme::CARD },
        stroke,
        StrokeKind::Inside,
    );
    let starts = card.design.scenario().into_iter().flat_map(|scenario| &scenario.starts);
    plan::paint(
        &painter,
        Rect::from_min_size(rect.min + vec2(10.0, 10.0), vec2(72.0, 72.0)),
        &card.picture,
        starts.zip(0..).map(|(start, team)| (start.at, theme::of_team(&format!("Sentry#{team}")))),
    );
    let width = rect.width() - 102.0;
    widgets::clipped_text(
        &painter,
        rect.min + vec2(94.0, 10.0),
        Align2::LEFT_TOP,
        &card.design.name,
        18.0,
        egui::Color32::WHITE,
        width,
    );
    painter.galley(
        rect.min + vec2(94.0, 35.0),
        painter.layout(card.design.description.to_string(), egui::FontId::proportional(13.0), theme::FAINT, width),
        theme::FAINT,
    );
    response.clicked()
}

fn briefing(ui: &mut Ui, studio: &mut Studio, design: &Design) {
    let Some(scenario) = design.scenario() else { return };
    ui.label(egui::RichText::new(&*design.name).size(26.0).color(egui::Color32::WHITE));
    ui.label(&*scenario.briefing);
    if !scenario.hints.is_empty() {
        egui::CollapsingHeader::new("Hints")
            .show_unindented(ui, |ui| scenario.hints.iter().for_each(|hint| _ = widgets::note(ui, hint)));
    }
    ui.horizontal_wrapped(|ui| {
        if ui.add(Button::new("rover", "Choose your rover").primary()).clicked() {
            studio.screen = Screen::Vehicle;
        }
        if scenario.opponents.iter().any(|opponent| opponent.strength.is_some()) {
            ui.add_space(10.0);
            strength_picker(ui, studio);
        }
    });
}

pub(super) fn strength_picker(ui: &mut Ui, studio: &mut Studio) {
    ui.weak("Opponents");
    for strength in Strength::ALL {
        if ui.selectable_value(&mut studio.strength, strength, format!("{strength:?}")).changed() {
            studio.revision += 1;
        }
    }
}
