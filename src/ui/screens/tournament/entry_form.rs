//! Who enters a tournament, in which scenario, and on how many seeds.

use egui::Ui;

use crate::base::{Diagnostic, Diagnostics, Name};
use crate::game::{Programme, scenarios};
use crate::league::{Applicant, Rounds, Tournament};
use crate::ui::screens::garage::{listed_name, recent_shelves, saved_rovers, shelves};
use crate::ui::studio::Studio;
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
    pub fn refresh(&mut self, studio: &mut Studio) {
        let all = scenarios(&mut studio.library).0.into_iter();
        let battles = all.filter(|(_, design)| design.scenario().is_some_and(|rules| !rules.challenge));
        self.battles = battles.map(|(location, design)| (location, design.name.clone())).collect();
        if self.scenario.is_some() {
            return;
        }
        let chosen = self.battles.iter().find(|(location, _)| *location == studio.scenario);
        self.scenario = chosen.or(self.battles.iter().find(|(location, _)| location.stem() == "duel")).cloned();
        let programme =
            self.scenario.as_ref().map(|(own, _)| Programme::load(&mut studio.library, &studio.catalog, own));
        self.ticked = programme.and_then(Result::ok).map(|programme| programme.opponents).unwrap_or_default();
        self.ticked.extend(studio.lineup.iter().map(|line| studio.editors[line.editor].file.location.clone()));
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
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
            for (heading, rovers) in recent_shelves(ui, studio).into_iter().filter(|(_, rovers)| !rovers.is_empty()) {
                widgets::section(ui, heading);
                rovers.into_iter().for_each(|rover| self.tick_box(ui, studio, rover));
            }
        });
    }

    fn tick_box(&mut self, ui: &mut Ui, studio: &mut Studio, rover: Location) {
        let (name, mut is_ticked) = (listed_name(studio, &rover), self.ticked.contains(&rover));
        if ui.checkbox(&mut is_ticked, &name).accessible_name(format!("Enter {name}")).changed() {
            self.ticked.retain(|other| *other != rover);
            self.ticked.extend(is_ticked.then_some(rover));
        }
    }

    /// Entries go in the order of the list, so that the order of ticking doesn't make it another tournament.
    pub fn tournament(&self, studio: &mut Studio) -> Result<Tournament, Diagnostics> {
        let (scenario, _) = self.scenario.as_ref().ok_or_else(|| Diagnostic::error("no scenario is chosen"))?;
        let listed = shelves(studio, saved_rovers(studio)).into_iter().flat_map(|(_, rovers)| rovers);
        let apply = |rover: Location| Applicant { asked: rover.stem().to_owned(), found: Ok(rover) };
        let applicants = listed.filter(|rover| self.ticked.contains(rover)).map(apply).collect();
        Tournament::prepare(&mut studio.library, &studio.catalog, scenario, applicants, self.rounds)
    }
}
