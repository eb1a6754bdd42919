//! The frame round every screen: it opens files, shows the chosen screen, and asks for the next frame.

use std::path::PathBuf;

use egui::{Align2, Ui};

use super::closing::Closing;
use super::{dialogs, lesson, top_bar};
use crate::base::{Diagnostic, Diagnostics};
use crate::design::{Design, DesignKind, Screen};
use crate::game::Game;
use crate::platform::FileWatcher;
use crate::platform::clock::Stopwatch;
use crate::sharing::Bundle;
use crate::ui::app_state::{AppState, POLL_SECONDS};
use crate::ui::screens::{
    self, ArenaEditor, ComponentsScreen, MatchScreen, OptionsScreen, ScenariosScreen, VehicleScreen, WiringScreen,
};
use crate::ui::theme;
use crate::workspace::{Location, Workspace};

const MOST_NOTICES: usize = 3;

pub struct App {
    app_state: AppState,
    scenarios: ScenariosScreen,
    vehicle: VehicleScreen,
    components: ComponentsScreen,
    wiring: WiringScreen,
    playing: MatchScreen,
    options: OptionsScreen,
    arena_editor: ArenaEditor,
    closing: Closing,
    file_watcher: Option<FileWatcher>,
    /// When `update` was last called, if no frame has followed it.
    unshown_since: Option<Stopwatch>,
}

impl App {
    pub fn new(workspace: Workspace) -> Result<Self, Diagnostic> {
        let (scenarios, vehicle, components, wiring, playing, options) = Default::default();
        Ok(Self {
            app_state: AppState::new(workspace)?,
            scenarios,
            vehicle,
            components,
            wiring,
            playing,
            options,
            arena_editor: ArenaEditor::default(),
            closing: Closing::No,
            file_watcher: None,
            unshown_since: None,
        })
    }

    /// Sets the fonts and colours. Call it once, before the first frame.
    pub fn apply_theme(ctx: &egui::Context) {
        theme::apply(ctx);
        ctx.add_plugin(lesson::Spotter);
    }

    pub(super) fn turn_on_sound(&mut self) {
        self.playing.sound = Some(crate::ui::sound::Sound::new());
    }

    /// Opens a rover, an LSI, a scenario or a replay on the screen that suits it, or imports a bundle.
    pub fn open(&mut self, file: PathBuf) -> Result<(), Diagnostic> {
        let app_state = &mut self.app_state;
        let location = Location::File(app_state.library.workspace.given_path(file));
        if location.is_replay() {
            return app_state.open_replay(&location);
        }
        if let Some(image) = location.path().filter(|_| app_state.screen == Screen::Editor && location.is_image()) {
            return self.arena_editor.offer_image(image);
        }
        if app_state.screen == Screen::Editor && location.kind() == Some(DesignKind::Scenario) {
            return app_state.edit_scenario(location);
        }
        let opened = if location.has_extension(Bundle::EXTENSION) {
            app_state.open_bundle(&location)
        } else {
            app_state.go_to(location.clone(), location.kind().unwrap_or(DesignKind::Rover))
        };
        opened.map_err(|Diagnostics(mut problems)| problems.swap_remove(0))
    }

    /// Chooses the first scenario that the player has not completed.
    pub fn go_to_first_unfinished(&mut self) {
        let app_state = &mut self.app_state;
        let (all, _) = crate::game::scenarios(&mut app_state.library);
        if let Some((location, _)) = all.into_iter().find(|(location, _)| {
            app_state.progress.hardest(&app_state.progress.key_of(location, &app_state.library.workspace)).is_none()
        }) {
            app_state.choose_scenario(location).unwrap_or_else(|problems| app_state.complain(problems));
        }
    }

    /// What needs no frame. Call it before each `show`, and in its place while the window is hidden.
    pub fn update(&mut self, ctx: &egui::Context) {
        self.closing.intercept(ctx, &mut self.app_state);
        let hidden_for = self.unshown_since.replace(Stopwatch::start()).map(|since| since.elapsed());
        if self.app_state.screen == Screen::Match {
            self.playing.keep_calls_going(ctx, hidden_for);
        }
        if hidden_for.is_some() && self.closing != Closing::Agreed {
            self.app_state.autosave();
        }
        if let Some(sound) = &mut self.playing.sound {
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
        if self.closing == Closing::Agreed {
            return self.app_state.autosave.keep(Vec::new());
        }
        self.app_state.keep_unsaved_now()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        // Fields keep their drafts by id, which must be the same in the frame that `finish` runs.
        ui.scope_builder(egui::UiBuilder::new().scope_id(egui::Id::unique("app")), |ui| self.frame(ui));
    }

    fn frame(&mut self, ui: &mut Ui) {
        self.unshown_since = None;
        self.note_activity(ui);
        let (now, dropped) = ui.input(|input| (input.time, input.raw.dropped_files.clone()));
        for file in dropped {
            if let Err(problem) = self.open(file.path().to_owned()) {
                self.app_state.complain(problem);
            }
        }
        self.options.apply(ui, &mut self.app_state);
        self.app_state.refresh(now);
        if self.app_state.edits_another_scenario() {
            self.app_state.choose_edited_scenario();
        }
        let takes_keys = !self.options.awaits_key(&self.app_state);
        let order = top_bar::show(ui, &mut self.app_state, takes_keys);
        if order.is_some() || self.closing != Closing::No {
            // A field hands over what has been typed when it is drawn without the focus, so the order waits for that.
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        let app_state = &mut self.app_state;
        let game = self.playing.current_game(app_state);
        lesson::show(ui, app_state, game);
        match app_state.screen {
            Screen::Scenarios => self.scenarios.show(ui, app_state),
            Screen::Vehicle => self.vehicle.show(ui, app_state),
            Screen::Components => self.components.show(ui, app_state),
            Screen::LsiDesign if app_state.trail.is_empty() => screens::lsi_library(ui, app_state),
            Screen::Wiring | Screen::LsiDesign => self.wiring.show(ui, app_state),
            Screen::Match => self.playing.show(ui, app_state),
            Screen::Editor => self.arena_editor.show(ui, app_state),
            Screen::Options => self.options.show(ui, app_state),
        }
        if let Some(order) = order {
            app_state.refresh(now);
            order.carry_out(app_state);
            ui.ctx().request_repaint();
        }
        self.closing.decide(ui.ctx(), &mut self.app_state);
        if dialogs::show(ui, &mut self.app_state) {
            self.closing.close(ui.ctx(), Closing::Agreed);
        }
        // A drag changes the design in every frame.
        if self.closing == Closing::No && ui.ctx().dragged_id().is_none() {
            self.app_state.autosave();
        }
        self.notices(ui, now);

        if ui.ctx().dragged_id().is_none() && !ui.ctx().text_edit_focused() {
            self.app_state.editor().file.document.end_gesture();
        }
        self.ask_for_next_frame(ui.ctx());
    }

    fn note_activity(&mut self, ui: &Ui) {
        let app_state = &mut self.app_state;
        let watcher = self.file_watcher.get_or_insert_with(|| {
            let ctx = ui.ctx().clone();
            FileWatcher::new(move || ctx.request_repaint())
        });
        let (now, is_touched) = ui.input(|input| {
            let has_events = !input.events.is_empty() || !input.raw.dropped_files.is_empty();
            (input.time, has_events || input.pointer.any_down() || !input.keys_down.is_empty())
        });
        app_state.activity.note(now, watcher.take_change() || is_touched);
        let blinks = !app_state.activity.is_idle();
        if ui.visuals().text_cursor.blink != blinks {
            ui.ctx().global_style_mut(|style| style.visuals.text_cursor.blink = blinks);
            ui.ctx().request_repaint();
        }
    }

    /// Asks for none once all is settled. Input, or a change to a file, then brings the next.
    fn ask_for_next_frame(&mut self, ctx: &egui::Context) {
        let app_state = &mut self.app_state;
        if let Some(watcher) = &mut self.file_watcher {
            watcher.watch(crate::ui::file_watcher::folders_in_use(app_state));
        }
        let is_writing = app_state.saving.is_under_way() || app_state.is_autosaving;
        if !app_state.editors.iter().all(crate::ui::editor::Editor::is_analysed) {
            ctx.request_repaint();
        } else if app_state.activity.is_settling() || is_writing || !app_state.notices.is_empty() {
            ctx.request_repaint_after_secs(POLL_SECONDS as f32);
        }
    }

    fn notices(&mut self, ui: &Ui, now: f64) {
        let notices = &mut self.app_state.notices;
        notices.retain_mut(|notice| {
            now - *notice.shown_since.get_or_insert(now) < if notice.problem.is_some() { 10.0 } else { 5.0 }
        });
        notices.drain(..notices.len().saturating_sub(MOST_NOTICES));
        if notices.is_empty() {
            return;
        }
        let area = egui::Area::new(egui::Id::unique("notices"))
            .anchor(Align2::CENTER_BOTTOM, [0.0, -44.0])
            .order(egui::Order::Tooltip)
            .interactable(false);
        area.show(ui.ctx(), |ui| {
            ui.set_width(440.0);
            for notice in &*notices {
                let (colour, icon) = notice.problem.as_ref().map_or((theme::GOOD, "tick"), theme::of_problem);
                theme::overlay().inner_margin(10).stroke((1.0, colour)).show(ui, |ui| {
                    ui.take_available_width();
                    let help = notice.problem.as_ref().and_then(|problem| problem.help.as_deref());
                    crate::ui::widgets::problems::line(ui, (icon, colour), &notice.text, help);
                });
            }
        });
    }
}

/// What tests and benchmarks look at.
impl App {
    pub fn screen(&self) -> Screen {
        self.app_state.screen
    }

    /// The design being edited.
    pub fn design(&self) -> &Design {
        self.app_state.editors[self.app_state.active()].design()
    }

    /// The match on the Match screen.
    pub fn game(&self) -> Option<&Game> {
        self.playing.game()
    }

    /// Where a place on the ground of the arena in the editor is in the window.
    pub fn spot_in_editor(&self, at: glam::Vec2) -> Option<egui::Pos2> {
        self.arena_editor.spot(at)
    }
}
