//! The chosen scenario, the line-up that goes with it, and the match that the two make.

use std::sync::Arc;

use crate::base::{Diagnostic, Diagnostics, Name};
use crate::design::{Design, DesignKind};
use crate::game::{CompiledScenario, Entrant, Game, Replay, ScenarioLimits, Setup};
use crate::net::Network;
use crate::runner::Playback;
use crate::ui::app_state::AppState;
use crate::ui::arena::display::ShownMatch;
use crate::ui::shell::lesson::Lesson;
use crate::workspace::{Location, NetSettings};

/// One line of the line-up.
#[derive(Clone, Debug, PartialEq)]
pub struct LineUpRow {
    pub editor: usize,
    pub count: u32,
    pub team: String,
    /// In place of the one that has the team's name.
    pub team_texture: Option<Name>,
    pub net: NetSettings,
}

impl LineUpRow {
    fn of(editor: usize) -> Self {
        Self { editor, count: 1, team: String::new(), team_texture: None, net: NetSettings::default() }
    }

    /// `None` if each of its rovers fights for itself.
    pub fn team_name(&self) -> Option<Name> {
        Some(self.team.trim()).filter(|team| !team.is_empty()).map(Name::from)
    }
}

/// What the Match screen plays.
#[derive(Clone, Default)]
pub enum MatchSource {
    #[default]
    LineUp,
    Solution,
    Replay(Name, Arc<Replay>),
}

/// The name that the player's own copy of a stock rover gets.
pub fn copy_name(stock: &Location) -> String {
    stock
        .inner_folder()
        .map_or_else(|| format!("my_{}", stock.stem()), |scenario| format!("{scenario}_{}", stock.stem()))
}

impl AppState {
    /// Adds a rover to the line-up, and makes it the one being edited.
    pub fn enter(&mut self, editor: usize) {
        self.lineup.push(LineUpRow::of(editor));
        self.current = self.lineup.len() - 1;
        self.revision += 1;
    }

    /// Puts a rover in the place of the one being edited.
    pub fn swap_in(&mut self, editor: usize) {
        self.lineup[self.current].editor = editor;
        self.revision += 1;
    }

    pub fn scenario_design(&mut self) -> Result<Arc<Design>, Diagnostic> {
        self.library.load(&self.scenario, DesignKind::Scenario)
    }

    /// The team of the line being edited, unless each of its rovers fights for itself.
    pub fn current_team(&mut self) -> Option<Name> {
        let is_challenge =
            self.scenario_design().is_ok_and(|design| design.scenario().is_some_and(|own| own.challenge));
        self.lineup[self.current].team_name().or(is_challenge.then(|| crate::parts::PLAYER_TEAM.into()))
    }

    /// A challenge has a line-up of its own, which begins as its starter. So has a scenario whose starter builds.
    /// The others share one.
    pub fn choose_scenario(&mut self, location: Location) -> Result<(), Diagnostics> {
        let compiled_scenario = CompiledScenario::load(&mut self.library, &self.catalog, &location)?;
        let rules = compiled_scenario.scenario();
        let builds = compiled_scenario.starter.iter().any(|entrant| entrant.count == 0)
            || rules.opponents.iter().any(|own| own.count == 0 && own.team.is_none());
        let owner = ((builds || rules.challenge) && !compiled_scenario.starter.is_empty()).then(|| location.clone());
        let known = self.known_starters.insert(location.clone(), compiled_scenario.starter.clone());
        let has_new_starter = owner.is_some() && known.is_some_and(|known| known != compiled_scenario.starter);
        if owner != self.lineup_owner || has_new_starter {
            let starts_afresh = owner.is_some() && (has_new_starter || !rules.lesson.is_empty());
            let lineup = match self.shelved_lineups.get(&owner).filter(|_| !starts_afresh) {
                Some(lineup) => lineup.clone(),
                None => self.starter_lines(&compiled_scenario)?,
            };
            self.shelved_lineups
                .insert(std::mem::replace(&mut self.lineup_owner, owner), std::mem::replace(&mut self.lineup, lineup));
            self.current = 0;
            self.trail = Vec::new();
        }
        self.lesson = (!rules.lesson.is_empty())
            .then(|| Lesson::new(compiled_scenario.referee.analysis.sources.root().design.clone()));
        self.terms = compiled_scenario.terms;
        self.terms.carry_over(&self.progress);
        self.switch_to(location, compiled_scenario.referee.analysis.sources.root().design.clone());
        Ok(())
    }

    fn switch_to(&mut self, location: Location, design: Arc<Design>) {
        // The Editor then opens this one.
        let left = self.mission.take_if(|mission| self.editors[*mission].file.location != location);
        if left.is_some() && std::mem::take(&mut self.is_trail_from_referee) {
            self.trail.clear();
        }
        self.scenario = location;
        self.scenario_as_chosen = Some(design);
        self.match_source = MatchSource::LineUp;
        self.revision += 1;
    }

    /// Makes the scenario that is open in the Editor the chosen one, as it stands.
    pub fn choose_edited_scenario(&mut self) {
        let Some(file) = self.mission.map(|mission| &self.editors[mission].file) else { return };
        let location = file.location.clone();
        let design = file.design().clone();
        if location == self.scenario && self.scenario_as_chosen.as_ref().is_some_and(|chosen| chosen.same_as(&design)) {
            return;
        }
        // One with errors is chosen too. The Editor lists them, and so do Vehicle and Match.
        if self.choose_scenario(location.clone()).is_err() {
            self.lesson = None;
            self.terms = ScenarioLimits::default();
            self.switch_to(location, design);
        }
    }

    /// Whether the Editor has turned to another scenario than the chosen one.
    pub fn edits_another_scenario(&self) -> bool {
        self.mission.is_some_and(|mission| self.editors[mission].file.location != self.scenario)
    }

    /// The player's own copy of a starter takes its place, except in a tutorial, which starts afresh.
    fn starter_lines(&mut self, compiled_scenario: &CompiledScenario) -> Result<Vec<LineUpRow>, Diagnostic> {
        let line = |Entrant { location, count, .. }: &Entrant| {
            let own = self.library.find(DesignKind::Rover, &copy_name(location), None).ok();
            let own = own.filter(|_| location.is_stock() && compiled_scenario.scenario().lesson.is_empty());
            Ok(LineUpRow {
                count: *count,
                ..LineUpRow::of(self.open(own.unwrap_or_else(|| location.clone()), DesignKind::Rover)?)
            })
        };
        compiled_scenario.starter.iter().map(line).collect()
    }

    /// The match that the line-up makes, with at most `most` rovers from each line.
    pub fn setup(&mut self, most: u32) -> Result<Arc<Setup>, Diagnostics> {
        self.setup_of(&self.entrants(most))
    }

    pub fn entrants(&self, most: u32) -> Vec<Entrant> {
        let entrant = |line: &LineUpRow| Entrant {
            location: self.editors[line.editor].file.location.clone(),
            team: line.team_name(),
            count: line.count.min(most),
        };
        self.lineup.iter().map(entrant).collect()
    }

    pub fn solution_setup(&mut self) -> Result<Arc<Setup>, Diagnostics> {
        let solution = CompiledScenario::load(&mut self.library, &self.catalog, &self.scenario)?.solution;
        self.setup_of(&solution)
    }

    fn setup_of(&mut self, entrants: &[Entrant]) -> Result<Arc<Setup>, Diagnostics> {
        let mut setup = Setup::prepare(&mut self.library, &self.catalog, &self.scenario, entrants, self.strength)?;
        setup.terms.carry_over(&self.progress);
        Ok(Arc::new(setup))
    }

    pub fn play(&mut self, setup: Arc<Setup>, seed: u64, network: Option<Network>) -> Result<ShownMatch, Diagnostic> {
        let team_textures: Vec<_> = self.lineup.iter().map(|line| line.team_texture.clone()).collect();
        Ok(ShownMatch::new(Playback::new(Game::new(setup, seed)?, network)?, &mut self.textures, &team_textures))
    }

    /// Puts something else on the Match screen, and goes there.
    pub fn present(&mut self, match_source: MatchSource) {
        self.match_source = match_source;
        self.screen = super::Screen::Match;
        self.performances += 1;
    }

    pub fn open_replay(&mut self, location: &Location) -> Result<(), Diagnostic> {
        let replay = Replay::read(location)?;
        self.present(MatchSource::Replay(location.stem().into(), Arc::new(replay)));
        Ok(())
    }
}
