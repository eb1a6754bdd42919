//! Who enters a tournament, in which scenario, and on how many seeds.

use egui::Ui;

use crate::app::ModelView;
use crate::base::{Diagnostic, Diagnostics, Name};
use crate::game::{CompiledScenario, scenarios};
use crate::league::{Rounds, Submission, Tournament};
use crate::ui::screens::rover_list::{listed_name, recent_rover_groups, rover_groups, saved_rovers};
use crate::ui::widgets;
use crate::workspace::Location;

const MOST_SEEDS: u32 = 100_000;

/// The form that a [`Tournament`] is made from.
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
    pub fn refresh(&mut self, model: &mut ModelView) {
        let all = scenarios(model.library).0.into_iter();
        let battles = all.filter(|(_, design)| design.scenario().is_some_and(|rules| !rules.challenge));
        self.battles = battles.map(|(location, design)| (location, design.name.clone())).collect();
        if self.scenario.is_some() {
            return;
        }
        let chosen = self.battles.iter().find(|(location, _)| *location == model.scenario.location);
        self.scenario = chosen.or(self.battles.iter().find(|(location, _)| location.stem() == "duel")).cloned();
        let compiled_scenario =
            self.scenario.as_ref().map(|(own, _)| CompiledScenario::load(model.library, model.catalog, own));
        self.ticked = compiled_scenario
            .and_then(Result::ok)
            .map(|compiled_scenario| compiled_scenario.opponents)
            .unwrap_or_default();
        self.ticked.extend(model.lineup.rows().iter().map(|line| model.documents()[line.editor].file.location.clone()));
    }

    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView) {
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
            for (heading, rovers) in recent_rover_groups(ui, model).into_iter().filter(|(_, rovers)| !rovers.is_empty())
            {
                widgets::section(ui, heading);
                for rover in rovers {
                    self.tick_box(ui, model, rover);
                }
            }
        });
    }

    fn tick_box(&mut self, ui: &mut Ui, model: &mut ModelView, rover: Location) {
        let name = listed_name(model, &rover);
        let mut is_ticked = self.ticked.contains(&rover);
        if ui.checkbox(&mut is_ticked, &name).accessible_name(format!("Enter {name}")).changed() {
            self.ticked.retain(|other| *other != rover);
            self.ticked.extend(is_ticked.then_some(rover));
        }
    }

    /// Entries go in the order of the list, so that the order of ticking doesn't make it another tournament.
    pub fn tournament(&self, model: &mut ModelView) -> Result<Tournament, Diagnostics> {
        let (scenario, _) = self.scenario.as_ref().ok_or_else(|| Diagnostic::error("no scenario is chosen"))?;
        let listed = rover_groups(model, saved_rovers(model)).into_iter().flat_map(|(_, rovers)| rovers);
        let apply = |rover: Location| Submission { asked: rover.stem().to_owned(), found: Ok(rover) };
        let submissions = listed.filter(|rover| self.ticked.contains(rover)).map(apply).collect();
        Tournament::prepare(model.library, model.catalog, scenario, submissions, self.rounds)
    }
}
