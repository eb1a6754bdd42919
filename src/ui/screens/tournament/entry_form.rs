//! Who enters a tournament, in which scenario, and on how many seeds.

use egui::Ui;

use crate::base::{Diagnostic, Diagnostics, Name};
use crate::game::{CompiledScenario, scenarios};
use crate::league::{Rounds, Submission, Tournament};
use crate::ui::app_state::AppState;
use crate::ui::screens::rover_list::{listed_name, recent_shelves, saved_rovers, shelves};
use crate::ui::widgets;
use crate::workspace::Location;

const MOST_SEEDS: u32 = 100_000;

#[derive(Default)]
pub struct EntryForm {
    /// The scenarios that are not challenges, with their names.
    battles: Vec<(Location, Name)>,
    scenario: Option<(Location, Name)>,
    ticked: Vec<Location>,
    rounds: Rounds,
}

impl EntryForm {
    /// A form that is still blank gets the chosen scenario, with its opponents and the line-up.
    pub fn refresh(&mut self, app_state: &mut AppState) {
        let all = scenarios(&mut app_state.library).0.into_iter();
        let battles = all.filter(|(_, design)| design.scenario().is_some_and(|rules| !rules.challenge));
        self.battles = battles.map(|(location, design)| (location, design.name.clone())).collect();
        if self.scenario.is_some() {
            return;
        }
        let chosen = self.battles.iter().find(|(location, _)| *location == app_state.scenario);
        self.scenario = chosen.or(self.battles.iter().find(|(location, _)| location.stem() == "duel")).cloned();
        let compiled_scenario = self
            .scenario
            .as_ref()
            .map(|(own, _)| CompiledScenario::load(&mut app_state.library, &app_state.catalog, own));
        self.ticked = compiled_scenario
            .and_then(Result::ok)
            .map(|compiled_scenario| compiled_scenario.opponents)
            .unwrap_or_default();
        self.ticked.extend(app_state.lineup.iter().map(|line| app_state.editors[line.editor].file.location.clone()));
    }

    pub fn show(&mut self, ui: &mut Ui, app_state: &mut AppState) {
        let shown = self.scenario.as_ref().map_or("", |(_, name)| name);
        let options = self.battles.iter().map(|battle| (Some(battle.clone()), &*battle.1));
        let pick = |ui: &mut Ui| widgets::choose(ui, "Tournament scenario", &self.scenario, shown, options);
        if let Some(picked) = widgets::field(ui, "Scenario", pick).0 {
            self.scenario = picked;
        }
        widgets::field(ui, "Seeds", |ui| {
            let seeds = egui::DragValue::new(&mut self.rounds.seeds).range(1..=MOST_SEEDS).update_while_editing(false);
            ui.add(seeds).accessible_name("Seeds")
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            for (heading, rovers) in recent_shelves(ui, app_state).into_iter().filter(|(_, rovers)| !rovers.is_empty())
            {
                widgets::section(ui, heading);
                for rover in rovers {
                    self.tick_box(ui, app_state, rover);
                }
            }
        });
    }

    fn tick_box(&mut self, ui: &mut Ui, app_state: &mut AppState, rover: Location) {
        let name = listed_name(app_state, &rover);
        let mut is_ticked = self.ticked.contains(&rover);
        if ui.checkbox(&mut is_ticked, &name).accessible_name(format!("Enter {name}")).changed() {
            self.ticked.retain(|other| *other != rover);
            self.ticked.extend(is_ticked.then_some(rover));
        }
    }

    /// Entries go in the order of the list, so that the order of ticking doesn't make it another tournament.
    pub fn tournament(&self, app_state: &mut AppState) -> Result<Tournament, Diagnostics> {
        let (scenario, _) = self.scenario.as_ref().ok_or_else(|| Diagnostic::error("no scenario is chosen"))?;
        let listed = shelves(app_state, saved_rovers(app_state)).into_iter().flat_map(|(_, rovers)| rovers);
        let apply = |rover: Location| Submission { asked: rover.stem().to_owned(), found: Ok(rover) };
        let submissions = listed.filter(|rover| self.ticked.contains(rover)).map(apply).collect();
        Tournament::prepare(&mut app_state.library, &app_state.catalog, scenario, submissions, self.rounds)
    }
}
