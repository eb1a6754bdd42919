//! The whole model. Its submodules carry out the commands that concern more than one of its parts.

mod answers;
mod dispatch;
mod ladder;
mod matches;
mod opening;
mod polling;
mod recovery;
mod saving;
mod scenarios;
mod sharing;
mod sheet;
mod stock_copies;

use std::sync::Arc;

use super::assessments::Assessments;
use super::assets::Assets;
use super::command::{Command, CommandQueue};
use super::dialog::Dialog;
use super::documents::{Documents, EditorId};
use super::editor::Editor;
use super::lesson::{Lesson, ShownControl};
use super::lineup::PlayerLineUp;
use super::match_settings::{MatchSettings, MatchSource};
use super::model_view::ModelView;
use super::navigation::Navigation;
use super::notices::Notices;
use super::running_match::RunningMatch;
use super::scenario::ChosenScenario;
use super::screen::Screen;
use crate::base::{Diagnostic, Diagnostics, Name};
use crate::design::DesignKind;
use crate::game::{Game, Progress, ScenarioLimits};
use crate::platform::{Depth, StoragePath};
use crate::workspace::{Leftover, Location, Options, Workspace};

use polling::LastPoll;
use recovery::Recovery;
use saving::SaveTask;

/// How often files are looked at for changes by other programs.
pub const POLL_SECONDS: f64 = 0.3;

/// All that the window is working on. [`Self::apply`] changes it, and [`Self::view`] lends it to views.
pub struct AppState {
    assets: Assets,
    documents: Documents,
    navigation: Navigation,
    lineup: PlayerLineUp,
    scenario: Arc<ChosenScenario>,
    lesson: Option<Lesson>,
    match_settings: MatchSettings,
    running_match: Option<RunningMatch>,
    progress: Progress,
    assessments: Assessments,
    options: Options,
    saving: Option<SaveTask>,
    recovery: Recovery,
    dialog: Option<Dialog>,
    notices: Notices,
    commands: CommandQueue,
    last_poll: LastPoll,
    /// Seeds Install Missing Hardware, so that undoing it and trying again gives other places.
    install_seed: u64,
    /// The player has answered that the window may close.
    may_close: bool,
}

impl AppState {
    /// What is wrong with the workspace's files becomes notices.
    pub fn new(workspace: Workspace) -> Result<Self, Diagnostic> {
        let mut notices = Notices::default();
        let (mut assets, problems) = Assets::load(workspace.clone());
        notices.report_each(problems);
        let (progress, problems) = Progress::load(&workspace);
        notices.report_each(problems);
        let options = Options::load(&workspace).map_err(|problem| notices.report(problem)).unwrap_or_default();
        let (leftovers, problems) = Leftover::find(&workspace);
        notices.report_each(problems);

        let duel = workspace.find(DesignKind::Scenario, "duel", None)?;
        let sentry = Location::stock("rovers", "sentry.rover")
            .ok_or_else(|| Diagnostic::error("the stock rovers are missing"))?;
        let mut documents = Documents::default();
        let rover = documents.open(&mut assets, sentry, DesignKind::Rover)?;
        let mut state = Self {
            assets,
            documents,
            navigation: Navigation::default(),
            lineup: PlayerLineUp::new(rover),
            scenario: Arc::new(ChosenScenario {
                location: duel.clone(),
                design: None,
                limits: ScenarioLimits::default(),
                rivals: Vec::new(),
            }),
            lesson: None,
            match_settings: MatchSettings::default(),
            running_match: None,
            progress,
            assessments: Assessments::default(),
            options,
            saving: None,
            recovery: Recovery::new(&workspace),
            dialog: (!leftovers.is_empty()).then_some(Dialog::Recover(leftovers)),
            notices,
            commands: CommandQueue::default(),
            last_poll: LastPoll::default(),
            install_seed: 0,
            may_close: false,
        };
        state.dispatch(Command::ChooseScenario(duel));
        Ok(state)
    }

    /// Carries out a command at once.
    pub fn apply(&mut self, command: impl Into<Command>) -> Result<(), Diagnostics> {
        dispatch::apply(self, command.into())
    }

    /// As [`Self::apply`], but a failure becomes a notice.
    pub fn dispatch(&mut self, command: impl Into<Command>) {
        let result = self.apply(command);
        self.notices.report_failure(result);
    }

    /// Dispatches what views have sent, and returns whether there was anything.
    pub fn dispatch_queued(&mut self) -> bool {
        let commands = self.commands.take();
        let has_any = !commands.is_empty();
        for command in commands {
            // The click that sent it may also have ended typing in a field, which is an edit.
            polling::analyse_edits(self);
            self.dispatch(command);
        }
        has_any
    }

    /// Brings every analysis up to date with edits here, and now and then with edits by other programs.
    /// `now` is in seconds, from any start.
    pub fn refresh(&mut self, now: f64) {
        saving::poll_save(self);
        polling::refresh(self, now);
        scenarios::follow_editor(self);
        self.assessments.poll(&mut self.progress, &mut self.notices);
        ladder::follow(self);
    }

    /// Starts a match, unless the running one has the [`MatchKey`](super::MatchKey) that the model now gives.
    pub fn start_match_if_stale(&mut self) {
        matches::start_if_stale(self);
    }

    /// Puts a match that has just ended into the player's progress, and returns whether there was one.
    pub fn record_match_result(&mut self) -> bool {
        matches::record_result(self)
    }

    /// Goes on to the next step of the lesson if this one's goal is met, and returns whether it was.
    pub fn check_lesson<'a>(&mut self, shown: impl Iterator<Item = &'a ShownControl> + Clone) -> bool {
        let (model, running) = self.view_with_match();
        let is_lineup = matches!(model.match_settings.source, MatchSource::LineUp);
        let game = running
            .as_deref()
            .filter(|running| is_lineup && running.key == model.match_key())
            .and_then(RunningMatch::game);
        let is_met = model
            .lesson
            .is_some_and(|lesson| lesson.is_goal_met(model.navigation.screen, &model.rover().analysis, game, shown));
        if is_met {
            self.dispatch(Command::NextLessonStep);
        }
        is_met
    }

    pub fn view(&mut self) -> ModelView<'_> {
        self.view_with_match().0
    }

    /// For the Match screen, which pauses, winds and steps the match as it draws.
    pub fn view_with_match(&mut self) -> (ModelView<'_>, Option<&mut RunningMatch>) {
        let model = ModelView {
            commands: &self.commands,
            navigation: &self.navigation,
            lineup: &self.lineup,
            scenario: &self.scenario,
            match_settings: &self.match_settings,
            progress: &self.progress,
            assessments: &self.assessments,
            options: &self.options,
            dialog: self.dialog.as_ref(),
            lesson: self.lesson.as_ref(),
            catalog: &self.assets.catalog,
            lsis: &self.last_poll.lsis,
            texture_files: &self.assets.texture_files,
            library: &mut self.assets.library,
            documents: &mut self.documents,
        };
        (model, self.running_match.as_mut())
    }

    pub fn screen(&self) -> Screen {
        self.navigation.screen
    }

    pub fn documents(&self) -> &Documents {
        &self.documents
    }

    /// The document on screen.
    pub fn editor(&self) -> &Editor {
        &self.documents[self.active()]
    }

    pub fn workspace(&self) -> &Workspace {
        &self.assets.library.workspace
    }

    pub fn notices(&self) -> &Notices {
        &self.notices
    }

    /// The match on the Match screen.
    pub fn game(&self) -> Option<&Game> {
        self.running_match.as_ref()?.game()
    }

    /// Whether a save, or the copy of unsaved work, is being written.
    pub fn is_writing(&self) -> bool {
        self.saving.is_some() || self.recovery.is_writing
    }

    /// Whether matches are being played in the background, for a medal or against a rival.
    pub fn is_assessing(&self) -> bool {
        self.assessments.is_busy()
    }

    /// Whether the player has answered that the window may close.
    pub fn may_close(&self) -> bool {
        self.may_close
    }

    /// The folders in which a change calls for a [`Self::refresh`].
    pub fn folders_in_use(&self) -> &Arc<[(StoragePath, Depth)]> {
        &self.last_poll.folders_in_use
    }

    fn active(&self) -> EditorId {
        self.navigation.active_editor(self.lineup.rover())
    }

    fn editor_mut(&mut self) -> &mut Editor {
        let active = self.active();
        &mut self.documents[active]
    }

    /// A file name like `title` that nothing saved or open has.
    fn unused_name(&self, kind: DesignKind, title: &str) -> Name {
        self.workspace().unused_name(kind, title, Some(&self.editor().file.location), |name| {
            self.documents.iter().any(|editor| editor.file.location.stem() == name)
        })
    }
}
