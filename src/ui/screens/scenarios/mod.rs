//! The first screen: the scenarios, with the chosen one playing behind its briefing.

mod briefing;
mod card;
mod ladder;
mod standing;

use std::sync::Arc;

use egui::{Align2, Panel, Sense, Ui};
use indexmap::IndexSet;

use super::{centre, side};
use crate::app::{Command, ModelView, located_message};
use crate::base::{Diagnostic, Name};
use crate::design::Design;
use crate::render::Textures;
use crate::ui::arena::match_preview::MatchPreview;
use crate::ui::theme;
use crate::ui::widgets::{self, problems};

use crate::workspace::Location;
pub use ladder::show_record;
pub use standing::show_medal;

pub(super) use briefing::{spelled_best, strength_picker, titles};

use card::ScenarioCard;
use ladder::LadderView;

/// Seconds between looks for new or changed scenario files.
const RELIST_SECONDS: f64 = 2.0;
const REPLAYS: &str = "Replays";
/// The preview plays at most this many rovers from each line.
const PREVIEW_COUNT: u32 = 60;

/// The screen on which a scenario, or a replay, is chosen.
#[derive(Default)]
pub struct ScenariosScreen {
    cards: Vec<ScenarioCard>,
    broken: Vec<Diagnostic>,
    replays: Vec<Location>,
    listed_at: Option<f64>,
    /// The scenario that was chosen when the player last picked a group, and that group.
    group: Option<(Location, Name)>,
    hints_shown: usize,
    preview: MatchPreview,
    ladder: Option<LadderView>,
}

impl ScenariosScreen {
    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView, textures: &mut Textures, is_idle: bool) {
        self.ladder.take_if(|ladder| !ladder.is_current(model));
        if let Some(ladder) = &mut self.ladder {
            if !ladder.show(ui, model) {
                self.ladder = None;
                ui.ctx().request_repaint();
            }
            return;
        }
        let now = ui.input(|input| input.time);
        if self.listed_at.is_none_or(|then| now - then > RELIST_SECONDS) {
            self.listed_at = Some(now);
            self.list(model);
        }
        if self.group.as_ref().is_none_or(|(chosen, _)| *chosen != model.scenario.location) {
            let card = self.cards.iter().find(|card| card.location == model.scenario.location);
            self.group = Some((model.scenario.location.clone(), card.map(ScenarioCard::group).unwrap_or_default()));
            self.hints_shown = 0;
        }
        side(Panel::left("scenarios"), ui, 0.27, [260.0, 400.0]).show(ui, |ui| self.list_panel(ui, model));
        centre().show(ui, |ui| {
            let rect = ui.max_rect();
            let design = model.scenario_design().ok();

            // A challenge shows how the player's own side does, and keeps its solution to itself.
            let shows_solution = design
                .as_deref()
                .and_then(Design::scenario)
                .is_some_and(|rules| !rules.challenge && !rules.solution.is_empty());
            self.preview.view.drifts = true;
            self.preview.update(model, textures, design.clone(), |model| {
                if shows_solution { model.solution_setup() } else { model.setup(PREVIEW_COUNT) }
            });
            self.preview.show(ui, rect, is_idle);
            if let Some(design) = design {
                let most_height = rect.height() * 0.5;
                let briefing = widgets::float(ui, "briefing", rect, Align2::LEFT_BOTTOM, |ui| {
                    theme::overlay().show(ui, |ui| {
                        ui.set_width((rect.width() - 60.0).min(560.0));
                        briefing::show(ui, model, &design, &mut self.hints_shown, most_height);
                        briefing::ladder_button(ui, model)
                    })
                });
                if briefing.inner {
                    self.ladder = Some(LadderView::new(model));
                    ui.ctx().request_repaint();
                }
            }
        });
    }

    fn list_panel(&mut self, ui: &mut Ui, model: &ModelView) {
        let Some((_, group)) = &mut self.group else { return };
        let groups: IndexSet<Name> = self
            .cards
            .iter()
            .map(ScenarioCard::group)
            .chain((!self.replays.is_empty()).then(|| REPLAYS.into()))
            .collect();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(2.0, 4.0);
            for name in &groups {
                ui.selectable_value(group, name.clone(), &**name);
            }
        });
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for card in self.cards.iter().filter(|card| card.group() == *group) {
                if card.show(ui, model) {
                    model.commands.send(Command::ChooseScenario(card.location.clone()));
                }
            }
            let replays = if &**group == REPLAYS { &self.replays[..] } else { &[] };
            for replay in replays {
                if widgets::row(ui, ("play", theme::ACCENT), replay.stem(), "", Sense::click()).clicked() {
                    model.commands.send(Command::OpenReplay(replay.clone()));
                }
            }
            let unplayable = self.cards.iter().filter_map(|card| card.picture.as_ref().err());
            for problem in self.broken.iter().chain(unplayable) {
                problems::line(ui, ("error", theme::ERROR), &located_message(problem), problem.help.as_deref());
            }
        });
    }

    fn list(&mut self, model: &mut ModelView) {
        let (mut found, broken) = crate::game::scenarios(model.library);
        if found.iter().all(|(location, _)| *location != model.scenario.location) {
            found.extend(model.scenario_design().ok().map(|design| (model.scenario.location.clone(), design)));
        }
        let mut known = std::mem::take(&mut self.cards);
        let card = |(location, design): (Location, Arc<Design>)| {
            // What a scenario lacked may have been added since.
            match known.iter().position(|card| Arc::ptr_eq(&card.design, &design) && card.picture.is_ok()) {
                Some(unchanged) => known.swap_remove(unchanged),
                None => ScenarioCard::new(model, location, design),
            }
        };
        self.cards = found.into_iter().map(card).collect();
        self.broken = broken;
        self.replays = model.library.workspace.own_files("replays", "replay");
    }
}
