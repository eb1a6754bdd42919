//! The Match screen: the arena, and beside it the wiring of any rover as it runs.

mod console;
mod debrief;
mod debrief_cells;
mod debugger;
mod economy;
mod fog_picker;
mod losses;
mod probe;
mod result;
mod scoreboard;
mod timeline;
mod transport;
mod trials;

use std::time::Duration;

use egui::{Panel, RichText, Ui};

use super::{centre, side};
use crate::app::{Command, CommandQueue, MatchKey, MatchSource, ModelView, RecordedResult, RunningMatch, Screen};
use crate::base::Diagnostics;
use crate::game::{Game, Input};
use crate::parts::Keys;
use crate::render::{MatchScene, Textures};
use crate::runner::Playback;
use crate::ui::arena::display::MatchDisplay;
use crate::ui::arena::hud;
use crate::ui::arena::view::ArenaView;
use crate::ui::input::keys::keyboard_is_free;
use crate::ui::sound::SoundOutput;
use crate::ui::theme;
use crate::ui::widgets::{self, Button, problems};

/// The match that was last drawn.
struct DrawnMatch {
    key: MatchKey,
    display: MatchDisplay,
    /// How many rovers it began with.
    rovers: usize,
}

/// The view of the model's [`RunningMatch`].
#[derive(Default)]
pub struct MatchScreen {
    drawn: Option<DrawnMatch>,
    view: ArenaView,
    debugger: debugger::Debugger,
    console: console::ConsolePanel,
    result: result::ResultCard,
    debrief: debrief::DebriefPanel,
    trials: trials::TrialsPanel,
    /// The keys that the player held in the last frame.
    held: Keys,
    pub sound: Option<SoundOutput>,
    is_muted: bool,
}

impl MatchScreen {
    /// Plays on while the window is hidden, if servers are waiting. Any other match waits for the player.
    pub fn keep_calls_going(&mut self, ctx: &egui::Context, running: &mut RunningMatch, hidden_for: Option<Duration>) {
        if let Ok(playback) = &mut running.playback
            && let Some(drawn) = &mut self.drawn
            && playback.is_serving_calls()
        {
            ctx.request_repaint();
            if let Some(elapsed) = hidden_for {
                drawn.display.advance_hidden(ctx, playback, elapsed);
            }
        }
    }

    /// Makes ready for a match that has just started.
    fn begin(
        &mut self,
        model: &ModelView,
        textures: &mut Textures,
        game: &Game,
        last: Option<DrawnMatch>,
    ) -> DrawnMatch {
        let rovers = game.setup().members.len();
        if last.is_none_or(|last| last.rovers != rovers) {
            // Only the player's first rover is sure to keep its number.
            self.view.selected = self.view.selected.filter(|&id| id == 0);
        }
        self.view.look_from(self.view.viewpoint());
        self.result = result::ResultCard::default();
        self.debrief = debrief::DebriefPanel::default();
        self.held = Keys::default();
        self.debugger.forget_answer();
        let is_replay = matches!(model.match_settings.source, MatchSource::Replay(..));
        let team_textures = if is_replay { Vec::new() } else { model.lineup.team_textures() };
        DrawnMatch { key: model.match_key(), display: MatchDisplay::new(game, textures, &team_textures), rovers }
    }

    pub fn show(&mut self, ui: &mut Ui, model: &ModelView, running: &mut RunningMatch, textures: &mut Textures) {
        let last = self.drawn.take();
        let is_new = last.as_ref().is_none_or(|last| last.key != *running.key());
        let result = running.result().cloned().unwrap_or_default();
        match &mut running.playback {
            Ok(playback) => {
                let mut drawn = match last {
                    Some(drawn) if !is_new => drawn,
                    last => self.begin(model, textures, playback.game(), last),
                };
                self.show_match(ui, model, playback, &mut drawn.display, &result);
                self.drawn = Some(drawn);
            }
            Err(found) => {
                centre().show(ui, |ui| show_start_failure(ui, model.commands, found));
            }
        }
    }

    fn show_match(
        &mut self,
        ui: &mut Ui,
        model: &ModelView,
        playback: &mut Playback,
        display: &mut MatchDisplay,
        result: &RecordedResult,
    ) {
        Panel::top("transport")
            .frame(theme::bar())
            .show(ui, |ui| ui.horizontal(|ui| self.transport(ui, model, playback, display)));
        self.pass_keys(ui, model, playback);
        let watched = self.debugger.watched(self.view.selected, playback);
        let is_watching = self.debugger.is_open || !playback.breakpoints.is_empty();
        playback.watch(is_watching.then_some(watched));
        display.advance(ui, playback);
        if playback.stopped_by.is_some() && !std::mem::replace(&mut self.debugger.has_shown_stop, true) {
            self.debugger.is_open = true;
        }
        self.debugger.has_shown_stop &= playback.stopped_by.is_some();

        self.debrief.update(playback);
        let shows_debrief = self.shows_debrief();
        if shows_debrief {
            self.debrief.show(ui, playback, &display.scene, &mut self.view);
        }
        let (share, bounds) = if self.debugger.is_open { (0.25, [240.0, 460.0]) } else { (0.19, [200.0, 320.0]) };
        side(Panel::right("scores"), ui, share, bounds).show(ui, |ui| {
            self.trials.show(ui, model);
            if self.debugger.is_open {
                self.debugger.panel(ui, playback, &mut self.view.selected);
            } else {
                scoreboard::show(ui, playback, &display.scene, &mut self.view);
            }
        });
        if !shows_debrief {
            let console =
                Panel::bottom("console").frame(theme::bar()).resizable(true).default_size(92.0).min_size(76.0);
            console.show(ui, |ui| self.console.show(ui, playback, self.view.selected));
        }
        Panel::bottom("timeline").frame(theme::bar()).show(ui, |ui| timeline::show(ui, playback, self.view.selected));
        if self.debugger.is_open {
            let room = ui.available_size();
            let panel = if room.x > 1.15 * room.y {
                Panel::right("wires").exact_size(room.x * 0.58)
            } else {
                Panel::bottom("wires").exact_size(room.y * 0.6)
            };
            panel
                .frame(egui::Frame::NONE)
                .resizable(false)
                .show(ui, |ui| self.debugger.canvas(ui, model.options, playback));
        }
        centre().show(ui, |ui| self.arena(ui, model, playback, &display.scene, result));
        let is_audible =
            (playback.is_running() || !display.cues.is_empty()) && !self.is_muted && model.options.volume > 0.0;
        if is_audible
            && let Some(sound) = &mut self.sound
            && let Some(camera) = self.view.camera()
        {
            sound.play(&display.cues, camera, ui.input(|input| input.time), model.options.volume);
        }
    }

    /// Beside the wiring there is no room for it.
    fn shows_debrief(&self) -> bool {
        self.debrief.is_open && !self.debugger.is_open
    }

    fn arena(
        &mut self,
        ui: &mut Ui,
        model: &ModelView,
        playback: &mut Playback,
        scene: &MatchScene,
        result: &RecordedResult,
    ) {
        let rect = ui.max_rect();
        let before = self.view.selected;
        if let Some(shot) = self.view.show(ui, "match", rect, playback, scene) {
            self.view.selected = Some(shot.owner);
            self.debugger.ask_about_shot(playback, &shot);
        }
        self.debugger.is_on_referee &= self.view.selected == before;
        hud::show(ui, rect, playback, scene);
        let ended = result::EndedMatch { game: playback.game(), scene, result, debrief: self.debrief.debrief() };
        if !self.shows_debrief() {
            self.debrief.is_open |= self.result.show(ui, rect, model, ended, self.debugger.is_open);
        }
        if let MatchSource::Replay(_, replay) = &model.match_settings.source
            && playback.last_tick.is_some()
            && let Some(problem) = replay.divergence(playback.game())
        {
            let warn = |ui: &mut Ui| {
                ui.set_max_width(rect.width().min(420.0) - 60.0);
                problems::show(ui, &problem)
            };
            widgets::float(ui, "divergence", rect, egui::Align2::RIGHT_BOTTOM, |ui| theme::overlay().show(ui, warn));
        }
    }

    /// A key that no Key part could be waiting for leaves a rewound match on its course.
    fn pass_keys(&mut self, ui: &Ui, model: &ModelView, playback: &mut Playback) {
        let is_free = keyboard_is_free(ui) && !matches!(model.match_settings.source, MatchSource::Replay(..));
        let held: Keys = if is_free {
            ui.input(|input| input.keys_down.iter().filter_map(|key| Keys::named(key.name())).collect())
        } else {
            Keys::default()
        };
        let held = held.among(playback.game().setup().keys_read);
        let is_live = playback.tick() == playback.history().end();
        if (std::mem::replace(&mut self.held, held) != held || is_live)
            && held != playback.game().keys()
            && is_free
            && let Err(problem) = playback.give(Input::Keys(held))
        {
            log::debug!("the match takes no keys: {problem}");
        }
    }
}

fn show_start_failure(ui: &mut Ui, commands: &CommandQueue, Diagnostics(found): &Diagnostics) {
    egui::Frame::new().inner_margin(24).show(ui, |ui| {
        ui.heading("The match can't start");
        for problem in found.iter().take(8) {
            problems::show(ui, problem);
            if let Some(file) = &problem.file {
                ui.small(RichText::new(&**file).weak());
            }
        }
        if ui.add(Button::new("wire", "Back to wiring").primary()).clicked() {
            commands.send(Command::ShowScreen(Screen::Wiring));
        }
    });
}
