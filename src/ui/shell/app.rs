//! The frame loop: it lends the model to the views, carries out their commands, and asks for the next frame.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;

use super::activity::Activity;
use super::closing::Closing;
use super::dialogs::DialogView;
use super::{lesson, notices, top_bar};
use crate::app::{AppState, Command, FileStamps, POLL_SECONDS, Screen};
use crate::base::{Diagnostic, Diagnostics};
use crate::design::Design;
use crate::game::Game;
use crate::platform::FileWatcher;
use crate::platform::clock::Stopwatch;
use crate::render::Textures;
use crate::ui::input::keys;
use crate::ui::screens::{
    self, ArenaEditor, ComponentsScreen, MatchScreen, OptionsScreen, ScenariosScreen, VehicleScreen, WiringScreen,
};
use crate::ui::sound::SoundOutput;
use crate::ui::theme;
use crate::workspace::{Location, Workspace};

/// What each screen remembers between frames.
#[derive(Default)]
struct Screens {
    scenarios: ScenariosScreen,
    vehicle: VehicleScreen,
    components: ComponentsScreen,
    wiring: WiringScreen,
    match_screen: MatchScreen,
    arena_editor: ArenaEditor,
    options: OptionsScreen,
}

/// The whole window: an [`AppState`], and the views of it. [`run`](crate::ui::run) puts one on the desktop.
pub struct App {
    state: AppState,
    screens: Screens,
    dialog: DialogView,
    textures: Textures,
    /// As they were when `textures` last looked.
    texture_files: Arc<FileStamps>,
    activity: Activity,
    closing: Closing,
    file_watcher: Option<FileWatcher>,
    /// When `update` was last called, if no frame has followed it.
    unshown_since: Option<Stopwatch>,
}

impl App {
    pub fn new(workspace: Workspace) -> Result<Self, Diagnostic> {
        let mut state = AppState::new(workspace.clone())?;
        let model = state.view();
        for mistake in keys::mistakes(model.options) {
            model.commands.report(mistake);
        }
        let texture_files = model.texture_files.clone();
        state.dispatch_queued();
        Ok(Self {
            state,
            screens: Screens::default(),
            dialog: DialogView::default(),
            textures: Textures::new(workspace),
            texture_files,
            activity: Activity::default(),
            closing: Closing::No,
            file_watcher: None,
            unshown_since: None,
        })
    }

    /// Sets the fonts and colours. Call it once, before the first frame.
    pub fn apply_theme(ctx: &egui::Context) {
        theme::apply(ctx);
        ctx.add_plugin(lesson::ControlFinder);
    }

    pub(super) fn turn_on_sound(&mut self) {
        self.screens.match_screen.sound = Some(SoundOutput::new());
    }

    /// Opens a rover, an LSI, a scenario or a replay on the screen that suits it, or imports a bundle.
    pub fn open(&mut self, file: PathBuf) -> Result<(), Diagnostic> {
        let path = self.state.workspace().given_path(file);
        let location = Location::File(path.clone());
        if self.state.screen() == Screen::Editor && location.is_image() {
            return self.screens.arena_editor.offer_image(&path);
        }
        self.apply(Command::OpenFile(location))
    }

    /// Chooses the first scenario that the player has not completed.
    pub fn go_to_first_unfinished(&mut self) {
        self.state.dispatch(Command::ChooseFirstUnfinished);
    }

    /// What needs no frame. Call it before each `show`, and in its place while the window is hidden.
    pub fn update(&mut self, ctx: &egui::Context) {
        self.closing.intercept(ctx, &mut self.state);
        let hidden_for = self.unshown_since.replace(Stopwatch::start()).map(|since| since.elapsed());
        if self.state.screen() == Screen::Match
            && let (_, Some(running)) = self.state.view_with_match()
        {
            self.screens.match_screen.keep_calls_going(ctx, running, hidden_for);
        }
        if hidden_for.is_some() && self.closing != Closing::Agreed {
            self.state.dispatch(Command::Autosave);
        }
        if let Some(sound) = &mut self.screens.match_screen.sound {
            sound.close_if_unused(ctx);
        }
    }

    /// Closes the window with no question. `finish` then keeps what is unsaved.
    pub fn close_unasked(&mut self, ctx: &egui::Context) {
        self.closing.close(ctx, Closing::Forced);
    }

    /// Call it as the window closes. It takes in what is being typed, and keeps unsaved work for the next start.
    pub fn finish(&mut self, ctx: &egui::Context) -> Result<(), Diagnostic> {
        if self.closing != Closing::Agreed {
            self.closing = Closing::Forced;
            ctx.run_ui(egui::RawInput::default(), |ui| self.show(ui)).drop_without_applying_deltas();
        }
        self.keep_work()
    }

    /// As `finish`, for when no frame can be run.
    pub(super) fn keep_work(&mut self) -> Result<(), Diagnostic> {
        self.apply(if self.closing == Closing::Agreed { Command::ForgetUnsavedWork } else { Command::KeepUnsavedWork })
    }

    /// Fails with the first of the command's problems.
    fn apply(&mut self, command: Command) -> Result<(), Diagnostic> {
        self.state.apply(command).map_err(|Diagnostics(mut problems)| problems.swap_remove(0))
    }

    pub fn show(&mut self, ui: &mut Ui) {
        // Fields keep their drafts by id, which must be the same in the frame that `finish` runs.
        ui.scope_builder(egui::UiBuilder::new().scope_id(egui::Id::unique("app")), |ui| self.frame(ui));
    }

    fn frame(&mut self, ui: &mut Ui) {
        self.unshown_since = None;
        self.note_activity(ui);
        let now = ui.input(|input| input.time);
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            if let Err(problem) = self.open(file.path().to_owned()) {
                self.state.dispatch(Command::Report(problem.into()));
            }
        }
        self.screens.options.apply(ui, &self.state.view());
        self.dispatch_queued(ui);
        self.state.refresh(now);
        self.refresh_textures();

        let takes_keys = !self.screens.options.awaits_key(self.state.screen());
        let from_top_bar = top_bar::show(ui, &self.state.view(), takes_keys);
        if from_top_bar.is_some() || self.closing != Closing::No {
            // A field hands over what has been typed when it is drawn without the focus, so the command waits for that.
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        if let Some(shown) = lesson::show(ui, &self.state.view(), self.activity.is_idle())
            && !self.dispatch_queued(ui)
            && self.state.check_lesson(shown.iter())
        {
            lesson::forget_controls(ui);
            ui.ctx().request_repaint();
        }
        self.show_screen(ui);
        self.dispatch_queued(ui);
        if let Some(command) = from_top_bar {
            self.state.refresh(now);
            self.state.dispatch(command);
            ui.ctx().request_repaint();
        }

        self.closing.decide(ui.ctx(), &mut self.state);
        self.dialog.show(ui, &self.state.view());
        if self.dispatch_queued(ui) && self.state.may_close() {
            self.closing.close(ui.ctx(), Closing::Agreed);
        }
        // A drag changes the design in every frame.
        let is_dragging = ui.ctx().dragged_id().is_some();
        if self.closing == Closing::No && !is_dragging {
            self.state.dispatch(Command::Autosave);
        }
        self.state.dispatch(Command::ExpireNotices(now));
        notices::show(ui, self.state.notices().all());
        if !is_dragging && !ui.ctx().text_edit_focused() {
            self.state.dispatch(Command::EndGesture);
        }
        self.ask_for_next_frame(ui.ctx());
    }

    fn show_screen(&mut self, ui: &mut Ui) {
        let Self { state, screens, textures, .. } = self;
        let is_idle = self.activity.is_idle();
        match state.screen() {
            Screen::Scenarios => screens.scenarios.show(ui, &mut state.view(), textures, is_idle),
            Screen::Vehicle => screens.vehicle.show(ui, &mut state.view(), textures),
            Screen::Components => screens.components.show(ui, &mut state.view(), textures),
            Screen::LsiDesign if state.view().navigation.breadcrumbs.is_empty() => {
                screens::lsi_library(ui, &state.view().edit_context())
            }
            Screen::Wiring | Screen::LsiDesign => screens.wiring.show(ui, &mut state.view(), textures, is_idle),
            Screen::Match => {
                state.start_match_if_stale();
                if let (model, Some(running)) = state.view_with_match() {
                    screens.match_screen.show(ui, &model, running, textures);
                }
                if state.record_match_result() {
                    ui.ctx().request_repaint();
                }
            }
            Screen::Editor => {
                state.dispatch(Command::EnsureEditedScenario);
                screens.arena_editor.show(ui, &mut state.view(), textures);
            }
            Screen::Options => screens.options.show(ui, &state.view()),
        }
    }

    /// Returns whether the views had sent anything, which the next frame then shows.
    fn dispatch_queued(&mut self, ui: &Ui) -> bool {
        let has_changed = self.state.dispatch_queued();
        if has_changed {
            ui.ctx().request_repaint();
        }
        has_changed
    }

    fn refresh_textures(&mut self) {
        let files = self.state.view().texture_files;
        if !Arc::ptr_eq(files, &self.texture_files) {
            self.texture_files = files.clone();
            self.textures.refresh();
        }
        for problem in self.textures.take_problems() {
            self.state.dispatch(Command::Report(problem.into()));
        }
    }

    fn note_activity(&mut self, ui: &Ui) {
        let watcher = self.file_watcher.get_or_insert_with(|| {
            let ctx = ui.ctx().clone();
            FileWatcher::new(move || ctx.request_repaint())
        });
        let (now, is_touched) = ui.input(|input| {
            let has_events = !input.events.is_empty() || !input.raw.dropped_files.is_empty();
            (input.time, has_events || input.pointer.any_down() || !input.keys_down.is_empty())
        });
        self.activity.note(now, watcher.take_change() || is_touched);
        let blinks = !self.activity.is_idle();
        if ui.visuals().text_cursor.blink != blinks {
            ui.ctx().global_style_mut(|style| style.visuals.text_cursor.blink = blinks);
            ui.ctx().request_repaint();
        }
    }

    /// Asks for none once all is settled. Input, or a change to a file, then brings the next.
    fn ask_for_next_frame(&mut self, ctx: &egui::Context) {
        if let Some(watcher) = &mut self.file_watcher {
            watcher.watch(self.state.folders_in_use());
        }
        let is_working = self.state.is_writing() || self.state.is_assessing();
        if !self.state.documents().are_analysed() {
            ctx.request_repaint();
        } else if self.activity.is_settling() || is_working || !self.state.notices().all().is_empty() {
            ctx.request_repaint_after_secs(POLL_SECONDS as f32);
        }
    }
}

/// What tests and benchmarks look at.
impl App {
    pub fn screen(&self) -> Screen {
        self.state.screen()
    }

    /// The design being edited.
    pub fn design(&self) -> &Design {
        self.state.editor().design()
    }

    /// The match on the Match screen.
    pub fn game(&self) -> Option<&Game> {
        self.state.game()
    }

    /// Where a place on the ground of the arena in the editor is in the window.
    pub fn spot_in_editor(&self, at: glam::Vec2) -> Option<egui::Pos2> {
        self.screens.arena_editor.spot(at)
    }
}
