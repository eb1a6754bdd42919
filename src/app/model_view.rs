//! What views are lent of the model.

use std::sync::Arc;

use super::assessments::Assessments;
use super::assets::FileStamps;
use super::command::CommandQueue;
use super::dialog::Dialog;
use super::documents::{Documents, EditorId};
use super::editor::Editor;
use super::lesson::Lesson;
use super::lineup::PlayerLineUp;
use super::match_settings::{ByAddress, MatchInputs, MatchKey, MatchSettings};
use super::navigation::Navigation;
use super::scenario::ChosenScenario;
use super::screen::Screen;
use crate::base::{Diagnostic, Diagnostics, Name};
use crate::catalog::{Catalog, Component};
use crate::design::{Design, DesignKind, Strength};
use crate::game::{Best, CompiledRover, CompiledScenario, Entrant, Progress, ScenarioLimits, Setup};
use crate::league::{Fight, Ladder};
use crate::wiring::Analysis;
use crate::workspace::{Library, Location, Options, Workspace};

/// The model as a screen sees it: to read, with a [`CommandQueue`] for changes.
///
/// Only two things can be changed through it: the [`Library`], which caches what it loads, and the [`Editor`] on
/// screen, for gestures that need their result at once.
pub struct ModelView<'a> {
    pub commands: &'a CommandQueue,
    pub navigation: &'a Navigation,
    pub lineup: &'a PlayerLineUp,
    pub scenario: &'a Arc<ChosenScenario>,
    pub match_settings: &'a MatchSettings,
    pub progress: &'a Progress,
    pub assessments: &'a Assessments,
    pub options: &'a Options,
    pub dialog: Option<&'a Dialog>,
    pub lesson: Option<&'a Lesson>,
    pub catalog: &'a Arc<Catalog>,
    /// The LSIs that the document on screen can use.
    pub lsis: &'a [Component],
    pub texture_files: &'a Arc<FileStamps>,
    pub library: &'a mut Library,
    pub(super) documents: &'a mut Documents,
}

/// What the canvas, the inspector and their like need: the [`Editor`] on screen, and what may go into it.
pub struct EditContext<'a> {
    pub editor: &'a mut Editor,
    pub editor_id: EditorId,
    pub commands: &'a CommandQueue,
    pub catalog: &'a Catalog,
    /// The LSIs that it can use.
    pub lsis: &'a [Component],
    pub limits: &'a ScenarioLimits,
    pub options: &'a Options,
    pub workspace: &'a Workspace,
    pub screen: Screen,
    /// It is a referee, or an LSI that was opened from one.
    pub is_on_referee: bool,
    pub is_in_lesson: bool,
}

impl ModelView<'_> {
    pub fn documents(&self) -> &Documents {
        self.documents
    }

    /// The document on screen.
    pub fn editor_id(&self) -> EditorId {
        self.navigation.active_editor(self.lineup.rover())
    }

    pub fn editor(&self) -> &Editor {
        &self.documents[self.editor_id()]
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        let id = self.editor_id();
        &mut self.documents[id]
    }

    /// The line-up's rover that is being edited.
    pub fn rover(&self) -> &Editor {
        &self.documents[self.lineup.rover()]
    }

    pub fn edit_context(&mut self) -> EditContext<'_> {
        let editor_id = self.editor_id();
        EditContext {
            editor: &mut self.documents[editor_id],
            editor_id,
            commands: self.commands,
            catalog: self.catalog,
            lsis: self.lsis,
            limits: &self.scenario.limits,
            options: self.options,
            workspace: &self.library.workspace,
            screen: self.navigation.screen,
            is_on_referee: self.navigation.is_on_referee(),
            is_in_lesson: self.lesson.is_some(),
        }
    }

    /// The chosen scenario as it stands now.
    pub fn scenario_design(&mut self) -> Result<Arc<Design>, Diagnostic> {
        self.library.load(&self.scenario.location, DesignKind::Scenario)
    }

    /// The team of the row being edited, unless each of its rovers fights for itself.
    pub fn current_team(&mut self) -> Option<Name> {
        let is_challenge =
            self.scenario_design().is_ok_and(|design| design.scenario().is_some_and(|own| own.challenge));
        self.lineup.current_row().team_name().or(is_challenge.then(|| crate::parts::PLAYER_TEAM.into()))
    }

    /// The step of the rival that plays in place of the scenario's opponents. It fights only a single rover.
    pub fn rival(&self) -> Option<usize> {
        self.match_settings.rival.filter(|_| self.lineup.is_one_rover())
    }

    /// The player's best in the chosen scenario, at the chosen strength.
    pub fn best(&self) -> Option<&Best> {
        let key = self.progress.key_of(&self.scenario.location, &self.library.workspace);
        self.progress.best(&key, self.scenario.rules()?.counted_as(self.match_settings.strength))
    }

    /// The player's records against the chosen scenario's rivals.
    pub fn ladder(&self) -> Ladder {
        let Some(rules) = self.scenario.rules() else { return Ladder { records: Vec::new() } };
        Ladder::of(self.progress, &self.progress.key_of(&self.scenario.location, &self.library.workspace), rules)
    }

    pub fn match_inputs(&self) -> MatchInputs {
        let changed = self.documents.iter().filter_map(|editor| editor.changed_sources.clone());
        MatchInputs {
            scenario: ByAddress(self.scenario.clone()),
            strength: self.match_settings.strength,
            rival: self.rival(),
            rows: self.lineup.rows().to_vec(),
            changed_designs: changed.map(ByAddress).collect(),
            catalog: ByAddress(self.catalog.clone()),
            texture_files: ByAddress(self.texture_files.clone()),
            default_net: self.options.net.clone(),
            team_net: self.lineup.team_net.clone(),
        }
    }

    pub fn match_key(&self) -> MatchKey {
        MatchKey { inputs: self.match_inputs(), seed: self.match_settings.seed, runs: self.match_settings.runs }
    }

    /// The match that the line-up makes, with at most `most` rovers from each row.
    pub fn setup(&mut self, most: u32) -> Result<Arc<Setup>, Diagnostics> {
        if let Some((step, rules)) = self.rival().zip(self.scenario.rules()) {
            let entrants =
                Fight::line_up(rules, self.rover().file.location.clone(), self.scenario.rivals[step].clone());
            return self.setup_of(&entrants, Strength::default());
        }
        self.setup_of(&self.lineup.entrants(self.documents, most), self.match_settings.strength)
    }

    pub fn solution_setup(&mut self) -> Result<Arc<Setup>, Diagnostics> {
        let solution = CompiledScenario::load(self.library, self.catalog, &self.scenario.location)?.solution;
        self.setup_of(&solution, self.match_settings.strength)
    }

    fn setup_of(&mut self, entrants: &[Entrant], strength: Strength) -> Result<Arc<Setup>, Diagnostics> {
        let scenario = CompiledScenario::for_line_up(self.library, self.catalog, &self.scenario.location, entrants)?;
        let build_of = |rover: &Location| {
            let sources = self.library.sources(rover, DesignKind::Rover)?;
            // An open design has been analysed already.
            let open = self.documents.find(rover).map(|editor| self.documents[editor].analysis.clone());
            let known = open.filter(|analysis| analysis.sources.same_as(&sources));
            CompiledRover::new(known.unwrap_or_else(|| Arc::new(Analysis::new(sources, self.catalog)))).map(Arc::new)
        };
        let mut setup = Setup::assemble(scenario, entrants, strength, build_of)?;
        setup.terms.carry_over(self.progress);
        Ok(Arc::new(setup))
    }
}
