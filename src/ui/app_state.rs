//! What the window is working on: open documents, the line-up and the chosen scenario.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::base::{Diagnostic, Diagnostics, Name};
use crate::catalog::{Catalog, Component};
use crate::design::{Design, DesignKind, Document, Screen, Strength};
use crate::game::{Entrant, Progress, ScenarioLimits};
use crate::render::Textures;
use crate::ui::editor::Editor;
use crate::ui::lineup::{LineUpRow, MatchSource};
use crate::ui::saving::Saving;
use crate::ui::shell::activity::Activity;
use crate::ui::shell::dialogs::Dialog;
use crate::ui::shell::lesson::Lesson;
use crate::workspace::{Autosave, Leftover, Library, Location, NetSettings, OpenFile, Options, Stamp, Workspace};

/// How often files are looked at for changes by other programs.
pub const POLL_SECONDS: f64 = 0.3;

/// An LSI open in LSI Design, and the instance that it was opened through.
pub struct Crumb {
    pub editor: usize,
    pub instance: Option<Name>,
}

pub struct Notice {
    pub text: String,
    /// `None` for plain news.
    pub problem: Option<Diagnostic>,
    pub shown_since: Option<f64>,
}

pub struct AppState {
    pub catalog: Arc<Catalog>,
    pub library: Library,
    pub textures: Textures,
    /// Never shortened, so an index into it lasts.
    pub editors: Vec<Editor>,
    /// Never empty.
    pub lineup: Vec<LineUpRow>,
    /// The line whose rover is being edited.
    pub current: usize,
    pub trail: Vec<Crumb>,
    /// The trail starts at the referee, and not at the rover.
    pub is_trail_from_referee: bool,
    /// The editor of the scenario on the Editor screen.
    pub mission: Option<usize>,
    pub scenario: Location,
    /// The scenario as it was when `terms`, `lesson` and the line-up were taken from it.
    pub scenario_as_chosen: Option<Arc<Design>>,
    pub terms: ScenarioLimits,
    pub lesson: Option<Lesson>,
    /// The challenge that the line-up is for, and the line-ups of those that have been left.
    pub lineup_owner: Option<Location>,
    pub shelved_lineups: HashMap<Option<Location>, Vec<LineUpRow>>,
    /// What each challenge's starter was when it was last chosen.
    pub known_starters: HashMap<Location, Vec<Entrant>>,
    pub progress: Progress,
    pub options: Options,
    /// Overrides of the options' Net Socket settings, by team.
    pub team_net: BTreeMap<Name, NetSettings>,
    pub match_source: MatchSource,
    /// Rises whenever the Match screen is to start afresh.
    pub performances: u64,
    pub autosave: Autosave,
    pub saving: Saving,
    /// The designs that the copy of unsaved work holds.
    pub autosaved: Vec<Arc<Design>>,
    /// That copy was being written at the last look.
    pub is_autosaving: bool,
    pub activity: Activity,
    pub strength: Strength,
    pub seed: u64,
    pub screen: Screen,
    pub dialog: Option<Dialog>,
    pub notices: Vec<Notice>,
    /// The LSIs that the document on screen can use.
    pub chips: Arc<[Component]>,
    /// Rises whenever a match would play out differently.
    pub revision: u64,
    /// Seeds Install Missing Hardware, so that undoing it and trying again gives other places.
    pub placings: u64,
    polled_at: f64,
    /// As they were when the catalog was read.
    component_files: Vec<(Location, Stamp)>,
}

fn component_files(workspace: &Workspace) -> Vec<(Location, Stamp)> {
    workspace.own_files("components", "toml").into_iter().map(|file| (file.clone(), file.stamp())).collect()
}

impl AppState {
    pub fn new(workspace: Workspace) -> Result<Self, Diagnostic> {
        let component_files = component_files(&workspace);
        let (catalog, mut problems) = crate::parts::catalog(&workspace);
        let (progress, unread) = Progress::load(&workspace);
        problems.extend(unread);
        let options = Options::load(&workspace).map_err(|problem| problems.push(problem)).unwrap_or_default();
        problems.extend(crate::ui::input::keys::mistakes(&options));
        let (leftovers, unread) = Leftover::find(&workspace);
        problems.extend(unread);
        let mut app_state = Self {
            catalog: Arc::new(catalog),
            scenario: workspace.find(DesignKind::Scenario, "duel", None)?,
            scenario_as_chosen: None,
            terms: ScenarioLimits::default(),
            lesson: None,
            lineup_owner: None,
            shelved_lineups: HashMap::new(),
            known_starters: HashMap::new(),
            progress,
            options,
            team_net: BTreeMap::new(),
            match_source: MatchSource::LineUp,
            performances: 0,
            autosave: Autosave::new(&workspace),
            saving: Saving::default(),
            autosaved: Vec::new(),
            is_autosaving: false,
            activity: Activity::default(),
            textures: Textures::new(workspace.clone()),
            library: Library::new(workspace),
            editors: Vec::new(),
            lineup: Vec::new(),
            current: 0,
            trail: Vec::new(),
            is_trail_from_referee: false,
            mission: None,
            strength: Strength::Easy,
            seed: 1,
            screen: Screen::Scenarios,
            dialog: (!leftovers.is_empty()).then_some(Dialog::Recover(leftovers)),
            notices: Vec::new(),
            chips: Arc::default(),
            revision: 0,
            placings: 0,
            polled_at: f64::NEG_INFINITY,
            component_files,
        };
        for problem in problems {
            app_state.complain(problem);
        }
        let first = Location::stock("rovers", "sentry.rover")
            .ok_or_else(|| Diagnostic::error("the stock rovers are missing"))?;
        let editor = app_state.open(first, DesignKind::Rover)?;
        app_state.enter(editor);
        app_state.choose_scenario(app_state.scenario.clone()).unwrap_or_else(|problems| app_state.complain(problems));
        Ok(app_state)
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notices.push(Notice { text: text.into(), problem: None, shown_since: None });
    }

    /// Shows the first of the problems.
    pub fn complain(&mut self, problems: impl Into<Diagnostics>) {
        if let Some(problem) = problems.into().0.into_iter().next() {
            self.notices.push(Notice {
                text: crate::ui::widgets::problems::placed(&problem),
                problem: Some(problem),
                shown_since: None,
            });
        }
    }

    /// The editor of a file, opened now if it wasn't yet.
    pub fn open(&mut self, location: Location, kind: DesignKind) -> Result<usize, Diagnostic> {
        match self.editors.iter().position(|editor| editor.file.location == location) {
            Some(index) => Ok(index),
            None => Ok(self.adopt(OpenFile::open(location, kind)?)),
        }
    }

    pub fn adopt(&mut self, file: OpenFile) -> usize {
        self.library.add_draft(file.location.clone(), file.design().clone());
        self.editors.push(Editor::new(file, &mut self.library, &self.catalog));
        self.polled_at = f64::NEG_INFINITY;
        self.editors.len() - 1
    }

    /// Opens a design on the screen that suits it.
    pub fn go_to(&mut self, location: Location, kind: DesignKind) -> Result<(), Diagnostics> {
        if kind == DesignKind::Scenario {
            self.choose_scenario(location)?;
            self.screen = Screen::Scenarios;
        } else {
            let editor = self.open(location, kind)?;
            self.show_editor(editor);
        }
        Ok(())
    }

    /// Goes to the screen on which a design is edited.
    pub fn show_editor(&mut self, editor: usize) {
        match self.editors[editor].design().kind() {
            DesignKind::Lsi => (self.trail, self.screen) = (vec![Crumb { editor, instance: None }], Screen::LsiDesign),
            DesignKind::Scenario => (self.mission, self.screen) = (Some(editor), Screen::Editor),
            DesignKind::Rover => {
                self.swap_in(editor);
                self.screen = Screen::Wiring;
            }
        }
    }

    /// A file name like `title` that nothing saved or open has.
    pub fn unused_name(&self, kind: DesignKind, title: &str) -> Name {
        let user = &self.editors[self.active()].file.location;
        self.library.workspace.unused_name(kind, title, Some(user), |name| {
            self.editors.iter().any(|editor| editor.file.location.stem() == name)
        })
    }

    /// Opens a new design, which gets its file when it is first saved.
    pub fn create(&mut self, document: Document) -> Result<usize, Diagnostic> {
        let kind = document.design().kind();
        let location = self.library.workspace.place_for(kind, &self.unused_name(kind, &document.design().name))?;
        Ok(self.adopt(OpenFile::unsaved(location, document)))
    }

    pub fn rover(&self) -> usize {
        self.lineup[self.current].editor
    }

    /// The editor that Undo and the canvas apply to.
    pub fn active(&self) -> usize {
        let own = match self.screen {
            Screen::LsiDesign => self.trail.last().map(|crumb| crumb.editor),
            Screen::Editor => self.mission,
            _ => None,
        };
        own.unwrap_or_else(|| self.rover())
    }

    /// Whether the sheet on screen is a referee, or an LSI that was opened from one.
    pub fn is_on_referee(&self) -> bool {
        let is_nested = self.trail.first().is_some_and(|crumb| crumb.instance.is_some());
        self.screen == Screen::Editor || (self.screen == Screen::LsiDesign && is_nested && self.is_trail_from_referee)
    }

    pub fn editor(&mut self) -> &mut Editor {
        let active = self.active();
        &mut self.editors[active]
    }

    /// Brings every analysis up to date with edits here, and now and then with edits by other programs.
    pub fn refresh(&mut self, now: f64) {
        self.follow_saving();
        let polling = now - self.polled_at >= POLL_SECONDS;
        if !polling && self.editors.iter().all(Editor::is_analysed) {
            return;
        }
        for index in 0..self.editors.len() {
            self.copy_if_stock(index);
            if polling && !self.saving.is_under_way() {
                self.follow_file(index);
            }
        }
        if polling {
            self.follow_component_files();
        }
        self.library
            .set_drafts(self.editors.iter().map(|editor| (editor.file.location.clone(), editor.design().clone())));
        for editor in &mut self.editors {
            self.revision += u64::from(editor.refresh(&mut self.library, &self.catalog));
        }
        if polling {
            self.polled_at = now;
            self.list_chips();
            self.revision += u64::from(self.textures.refresh());
            for problem in self.textures.take_problems() {
                self.complain(problem);
            }
        }
    }

    /// Takes in another program's changes, unless there are some here too.
    fn follow_file(&mut self, index: usize) {
        let Editor { file, stamp: known, .. } = &self.editors[index];
        let stamp = file.location.stamp();
        // A file caught half written is read again at the next look.
        if stamp != *known && !file.is_modified() && (!file.changed_outside() || self.reload(index).is_ok()) {
            self.editors[index].stamp = stamp;
        }
    }

    /// Takes in the hardware that the workspace has now.
    pub fn follow_component_files(&mut self) {
        let files = component_files(&self.library.workspace);
        if files != self.component_files {
            let (catalog, problems) = crate::parts::catalog(&self.library.workspace);
            for problem in problems {
                self.complain(problem);
            }
            self.catalog = Arc::new(catalog);
            self.component_files = files;
            for editor in &mut self.editors {
                editor.analyse(editor.analysis.sources.clone(), &self.catalog);
            }
            self.revision += 1;
        }
    }

    pub fn reload(&mut self, index: usize) -> Result<(), Diagnostic> {
        let file = &mut self.editors[index].file;
        *file = OpenFile::open(file.location.clone(), file.design().kind())?;
        Ok(())
    }
}
