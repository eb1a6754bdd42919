//! The frame round every screen: it opens files, shows the chosen screen, and asks for the next frame.

use std::path::PathBuf;
use std::time::Instant;

use egui::{Align2, Ui};

use super::closing::Closing;
use super::dialogs;
use super::file_watcher::FileWatcher;
use super::screens::{
    self, ArenaEditor, ComponentsScreen, MatchScreen, OptionsScreen, ScenariosScreen, VehicleScreen, WiringScreen,
};
use super::studio::{POLL_SECONDS, Studio};
use super::{lesson, theme, top_bar};
use crate::base::{Diagnostic, Diagnostics};
use crate::design::{Design, DesignKind, Screen};
use crate::game::Game;
use crate::sharing::Bundle;
use crate::workspace::{Location, Workspace};

const MOST_NOTICES: usize = 3;

pub struct App {
    studio: Studio,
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
    unshown_since: Option<Instant>,
}

impl App {
    pub fn new(workspace: Workspace) -> Result<Self, Diagnostic> {
        let (scenarios, vehicle, components, wiring, playing, options) = Default::default();
        Ok(Self {
            studio: Studio::new(workspace)?,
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
    pub fn dress(ctx: &egui::Context) {
        theme::apply(ctx);
        ctx.add_plugin(lesson::Spotter);
    }

    pub(super) fn turn_on_sound(&mut self) {
        self.playing.sound = Some(super::sound::Sound::new());
    }

    /// Opens a rover, an LSI, a scenario or a replay on the screen that suits it, or imports a bundle.
    pub fn open(&mut self, file: PathBuf) -> Result<(), Diagnostic> {
        let (studio, location) = (&mut self.studio, Location::File(file));
        if location.is_replay() {
            return studio.open_replay(&location);
        }
        if let Some(image) = location.path().filter(|_| studio.screen == Screen::Editor && location.is_image()) {
            return self.arena_editor.offer_image(image);
        }
        if studio.screen == Screen::Editor && location.kind() == Some(DesignKind::Scenario) {
            return studio.edit_scenario(location);
        }
        let opened = if location.has_extension(Bundle::EXTENSION) {
            studio.open_bundle(&location)
        } else {
            studio.go_to(location.clone(), location.kind().unwrap_or(DesignKind::Rover))
        };
        opened.map_err(|Diagnostics(mut problems)| problems.swap_remove(0))
    }

    /// Chooses the first scenario that the player has not completed.
    pub fn go_to_first_unfinished(&mut self) {
        let studio = &mut self.studio;
        let (all, _) = crate::game::scenarios(&mut studio.library);
        if let Some((location, _)) = all.into_iter().find(|(location, _)| {
            studio.progress.hardest(&studio.progress.key_of(location, &studio.library.workspace)).is_none()
        }) {
            studio.choose_scenario(location).unwrap_or_else(|problems| studio.complain(problems));
        }
    }

    /// What needs no frame. Call it before each `show`, and in its place while the window is hidden.
    pub fn update(&mut self, ctx: &egui::Context) {
        self.closing.intercept(ctx, &mut self.studio);
        let hidden_for = self.unshown_since.replace(Instant::now()).map(|since| since.elapsed());
        if self.studio.screen == Screen::Match {
            self.playing.keep_calls_going(ctx, hidden_for);
        }
        if hidden_for.is_some() && self.closing != Closing::Agreed {
            self.studio.autosave();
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
            return self.studio.autosave.keep(Vec::new());
        }
        self.studio.keep_unsaved_now()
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
                self.studio.complain(problem);
            }
        }
        self.options.apply(ui, &mut self.studio);
        self.studio.refresh(now);
        if self.studio.edits_another_scenario() {
            self.studio.choose_edited_scenario();
        }
        let takes_keys = !self.options.awaits_key(&self.studio);
        let order = top_bar::show(ui, &mut self.studio, takes_keys);
        if order.is_some() || self.closing != Closing::No {
            // A field hands over what has been typed when it is drawn without the focus, so the order waits for that.
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        let studio = &mut self.studio;
        let game = self.playing.current_game(studio);
        lesson::show(ui, studio, game);
        match studio.screen {
            Screen::Scenarios => self.scenarios.show(ui, studio),
            Screen::Vehicle => self.vehicle.show(ui, studio),
            Screen::Components => self.components.show(ui, studio),
            Screen::LsiDesign if studio.trail.is_empty() => screens::lsi_library(ui, studio),
            Screen::Wiring | Screen::LsiDesign => self.wiring.show(ui, studio),
            Screen::Match => self.playing.show(ui, studio),
            Screen::Editor => self.arena_editor.show(ui, studio),
            Screen::Options => self.options.show(ui, studio),
        }
        if let Some(order) = order {
            studio.refresh(now);
            order.carry_out(studio);
            ui.ctx().request_repaint();
        }
        self.closing.decide(ui.ctx(), &mut self.studio);
        if dialogs::show(ui, &mut self.studio) {
            self.closing.close(ui.ctx(), Closing::Agreed);
        }
        // A drag changes the design in every frame.
        if self.closing == Closing::No && ui.ctx().dragged_id().is_none() {
            self.studio.autosave();
        }
        self.notices(ui, now);

        if ui.ctx().dragged_id().is_none() && !ui.ctx().text_edit_focused() {
            self.studio.editor().file.document.end_gesture();
        }
        self.ask_for_next_frame(ui.ctx());
    }

    fn note_activity(&mut self, ui: &Ui) {
        let studio = &mut self.studio;
        let watcher = self.file_watcher.get_or_insert_with(|| FileWatcher::start(ui.ctx(), studio));
        let (now, is_touched) = ui.input(|input| {
            let has_events = !input.events.is_empty() || !input.raw.dropped_files.is_empty();
            (input.time, has_events || input.pointer.any_down() || !input.keys_down.is_empty())
        });
        studio.activity.note(now, watcher.take_change() || is_touched);
        let blinks = !studio.activity.is_idle();
        if ui.visuals().text_cursor.blink != blinks {
            ui.ctx().global_style_mut(|style| style.visuals.text_cursor.blink = blinks);
            ui.ctx().request_repaint();
        }
    }

    /// Asks for none once all is settled. Input, or a change to a file, then brings the next.
    fn ask_for_next_frame(&mut self, ctx: &egui::Context) {
        let studio = &mut self.studio;
        if let Some(Err(problem)) = self.file_watcher.as_mut().map(|watcher| watcher.follow(studio)) {
            studio.complain(problem);
        }
        let is_writing = studio.saving.is_under_way() || studio.is_autosaving;
        if !studio.editors.iter().all(super::editor::Editor::is_analysed) {
            ctx.request_repaint();
        } else if studio.activity.is_settling() || is_writing || !studio.notices.is_empty() {
            ctx.request_repaint_after_secs(POLL_SECONDS as f32);
        }
    }

    fn notices(&mut self, ui: &Ui, now: f64) {
        let notices = &mut self.studio.notices;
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
                    super::problems::line(ui, (icon, colour), &notice.text, help);
                });
            }
        });
    }
}

/// What tests and benchmarks look at.
impl App {
    pub fn screen(&self) -> Screen {
        self.studio.screen
    }

    /// The design being edited.
    pub fn design(&self) -> &Design {
        self.studio.editors[self.studio.active()].design()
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
