//! Who enters a tournament, in which scenario and format, and on how many seeds.

use std::collections::HashMap;
use std::sync::Arc;

use egui::Ui;
use indexmap::IndexSet;

use crate::app::ModelView;
use crate::base::{Diagnostic, Diagnostics, limits};
use crate::design::{Design, DesignKind, Scenario, Strength};
use crate::game::{CompiledScenario, scenarios};
use crate::league::{Rounds, Submission, SubmittedFile, Tournament, TournamentFormat};
use crate::ui::screens::rover_list::{RoverGroup, listed_name, recent_rover_groups, rover_groups, saved_rovers};
use crate::ui::widgets::{self, form};
use crate::workspace::Location;

const MOST_SEEDS: u32 = 100_000;
const COUNT_WIDTH: f32 = 56.0;

/// The form that a [`Tournament`] is made from.
#[derive(Default)]
pub struct EntryForm {
    scenarios: Vec<(Location, Arc<Design>)>,
    scenario: Option<(Location, Arc<Design>)>,
    /// The scenario's opponents and rivals that are in no other list.
    own_rovers: Vec<Location>,
    /// With how many of each play, if the player has said.
    ticked: HashMap<Location, Option<u32>>,
    enters_line_up: bool,
    /// Of bundles and rovers that others have handed in.
    folder: String,
    rounds: Rounds,
}

impl EntryForm {
    /// A form that is still blank gets the chosen scenario, with its opponents and the line-up.
    pub fn refresh(&mut self, model: &mut ModelView) {
        self.scenarios = scenarios(model.library).0;
        let has_format = |rules: &Scenario| TournamentFormat::ALL.iter().any(|format| format.suits(rules));
        self.scenarios
            .retain(|(_, design)| design.scenario().is_some_and(|own| own.lesson.is_empty() && has_format(own)));
        if self.scenario.is_some() {
            return;
        }
        let chosen = self.scenarios.iter().find(|(location, _)| *location == model.scenario.location);
        let duel = self.scenarios.iter().find(|(location, _)| location.stem() == "duel");
        if let Some(scenario) = chosen.or(duel).cloned() {
            self.choose(scenario, model);
        }
    }

    fn rules(&self) -> Option<&Scenario> {
        self.scenario.as_ref()?.1.scenario()
    }

    /// Ticks rovers that suit the scenario, since those of the last may be illegal here.
    fn choose(&mut self, scenario: (Location, Arc<Design>), model: &mut ModelView) {
        let compiled = CompiledScenario::load(model.library, model.catalog, &scenario.0);
        self.scenario = Some(scenario);
        self.own_rovers.clear();
        self.ticked.clear();
        let Ok(compiled) = compiled else { return };
        let rules = compiled.scenario();
        if !self.rounds.format.suits(rules) {
            self.rounds.format = TournamentFormat::ALL.into_iter().find(|own| own.suits(rules)).unwrap_or_default();
        }
        let mut suited: Vec<&Location> = compiled.starter.iter().map(|entrant| &entrant.location).collect();
        if TournamentFormat::HeadToHead.suits(rules) {
            suited.extend(
                rules.opponents.iter().zip(&compiled.opponents).filter(|(own, _)| own.count > 0).map(|(_, file)| file),
            );
        }
        let stock = Location::all_stock(DesignKind::Rover.folder(), DesignKind::Rover.extension());
        let listed = [stock, saved_rovers(model)].concat();
        self.ticked.extend(suited.iter().map(|&rover| (rover.clone(), None)));
        // The rivals can be ticked too. One that is missing is reported on the ladder.
        let rivals = compiled.rivals(model.library).unwrap_or_default();
        for rover in suited.into_iter().chain(&rivals) {
            if !listed.contains(rover) && !self.own_rovers.contains(rover) {
                self.own_rovers.push(rover.clone());
            }
        }
        if *compiled.location() == model.scenario.location {
            let rows = model.lineup.rows().iter();
            self.ticked.extend(rows.map(|line| (model.documents()[line.editor].file.location.clone(), None)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView) {
        self.choices(ui, model);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            widgets::section(ui, "Handed in");
            ui.add(widgets::text_box(&mut self.folder).hint_text("A folder's path").desired_width(f32::INFINITY))
                .accessible_name("Folder of entries")
                .on_hover_text(
                    "Each bundle and each rover in this folder is an entry. A path starts at your workspace",
                );
            ui.checkbox(&mut self.enters_line_up, "The line-up, as a team");
            for (heading, rovers) in self.with_own_rovers(recent_rover_groups(ui, model)) {
                if !rovers.is_empty() {
                    widgets::section(ui, heading);
                }
                for rover in rovers {
                    self.tick_box(ui, model, rover);
                }
            }
        });
    }

    fn with_own_rovers(&self, [players, stock]: [RoverGroup; 2]) -> [RoverGroup; 3] {
        [players, ("The scenario's", self.own_rovers.clone()), stock]
    }

    fn choices(&mut self, ui: &mut Ui, model: &mut ModelView) {
        let chosen =
            self.scenarios.iter().position(|(own, _)| self.scenario.as_ref().is_some_and(|(chosen, _)| own == chosen));
        let shown = self.scenario.as_ref().map_or("", |(_, design)| &design.name);
        let options = self.scenarios.iter().enumerate().map(|(index, (_, design))| (Some(index), &*design.name));
        let pick = |ui: &mut Ui| widgets::choose(ui, "Tournament scenario", &chosen, shown, options);
        if let Some(Some(index)) = widgets::field(ui, "Scenario", pick).0 {
            self.choose(self.scenarios[index].clone(), model);
        }
        let Some(rules) = self.rules() else { return };
        let formats: Vec<_> = TournamentFormat::ALL.into_iter().filter(|format| format.suits(rules)).collect();
        let has_strengths = rules.has_strengths();
        form::choice(ui, "Format", &mut self.rounds.format, formats, |format| format.title().to_owned());
        if self.rounds.format == TournamentFormat::Scores && has_strengths {
            form::choice(ui, "Opponents", &mut self.rounds.opponents, Strength::ALL, form::word);
        }
        form::number(ui, "Seeds", &mut self.rounds.seeds, 1..=MOST_SEEDS, "");
        form::flag(ui, "Open", &mut self.rounds.is_open).on_hover_text("Let illegal entries play, and mark them");
    }

    fn tick_box(&mut self, ui: &mut Ui, model: &mut ModelView, rover: Location) {
        let name = listed_name(model, &rover);
        let [fewest, most] = self.rules().and_then(|rules| rules.rovers).unwrap_or([1, limits::ENTRY_ROVERS as u32]);
        let has_count = (most > 1 || self.rounds.is_open) && self.ticked.contains_key(&rover);
        ui.push_id(&rover, |ui| {
            ui.horizontal(|ui| {
                let mut is_ticked = self.ticked.contains_key(&rover);
                let room = egui::vec2(ui.available_width() - if has_count { COUNT_WIDTH } else { 0.0 }, 22.0);
                let tick = ui.allocate_ui(room, |ui| {
                    ui.take_available_width();
                    ui.checkbox(&mut is_ticked, &name).accessible_name(format!("Enter {name}"))
                });
                if tick.inner.changed() && self.ticked.remove(&rover).is_none() {
                    self.ticked.insert(rover.clone(), None);
                }
                if has_count && let Some(count) = self.ticked.get_mut(&rover) {
                    let before = count.unwrap_or(fewest.max(1));
                    let mut now = before;
                    form::bare_number(ui, &format!("Count of {name}"), &mut now, 1..=limits::ENTRY_ROVERS as u32, "×");
                    if now != before {
                        *count = Some(now);
                    }
                }
            })
        });
    }

    /// Entries go in the order of the list, so that the order of ticking doesn't make it another tournament.
    pub fn tournament(&self, model: &mut ModelView) -> Result<Tournament, Diagnostics> {
        let (scenario, _) = self.scenario.as_ref().ok_or_else(|| Diagnostic::error("no scenario is chosen"))?;
        let mut submissions = Vec::new();
        // A file manager copies a path with quotes round it.
        let folder = self.folder.trim().trim_matches('"');
        if !folder.is_empty() {
            let workspace = &model.library.workspace;
            submissions =
                Submission::all_in(&workspace.path(folder, "").unwrap_or_else(|| workspace.given_path(folder)), None)?;
        }
        if self.enters_line_up {
            let entrants = model.lineup.entrants(model.documents(), u32::MAX);
            let team = entrants.iter().find_map(|line| line.team.clone()).unwrap_or_else(|| "Line-up".into());
            let files =
                entrants.into_iter().map(|line| SubmittedFile { found: Ok(line.location), count: Some(line.count) });
            submissions.push(Submission { asked: team.to_string(), team: Some(team), files: files.collect() });
        }
        let groups = self.with_own_rovers(rover_groups(model, saved_rovers(model)));
        for rover in groups.into_iter().flat_map(|(_, rovers)| rovers).collect::<IndexSet<_>>() {
            if let Some(&count) = self.ticked.get(&rover) {
                submissions.push(Submission::of(rover.stem().to_owned(), Ok(rover), count));
            }
        }
        Tournament::prepare(model.library, model.catalog, scenario, submissions, self.rounds)
    }
}
