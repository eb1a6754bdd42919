//! The Match screen: the arena, and beside it the wiring of any rover as it runs.

mod console;
mod debugger;
mod economy;
mod fog_picker;
mod probe;
mod result;
mod scoreboard;
mod timeline;
mod transport;
mod trials;

use std::sync::Arc;
use std::time::Duration;

use egui::{Panel, RichText, Ui};

use super::{centre, side};
use crate::base::Diagnostics;
use crate::game::{Game, Input};
use crate::net::Network;
use crate::parts::Keys;
use crate::ui::app_state::AppState;
use crate::ui::arena::display::ShownMatch;
use crate::ui::arena::hud;
use crate::ui::arena::view::ArenaView;
use crate::ui::input::keys::keyboard_is_free;
use crate::ui::lineup::MatchSource;
use crate::ui::sound::Sound;
use crate::ui::widgets::{Button, problems};
use crate::ui::{Screen, theme};

/// What a match on this screen was started from. When any of it changes, another starts.
#[derive(Clone, Copy, PartialEq)]
struct MatchKey {
    revision: u64,
    performances: u64,
    seed: u64,
}

impl MatchKey {
    fn of(app_state: &AppState) -> Self {
        Self { revision: app_state.revision, performances: app_state.performances, seed: app_state.seed }
    }
}

#[derive(Default)]
pub struct MatchScreen {
    playing: Option<(MatchKey, Result<ShownMatch, Diagnostics>)>,
    view: ArenaView,
    debugger: debugger::Debugger,
    console: console::Console,
    result: result::ResultCard,
    trials: trials::TrialsPanel,
    /// The keys that the player held in the last frame.
    held: Keys,
    pub sound: Option<Sound>,
    is_muted: bool,
}

impl MatchScreen {
    pub fn game(&self) -> Option<&Game> {
        self.playing.as_ref()?.1.as_ref().ok().map(|shown| shown.game())
    }

    /// The match, if it is of the line-up as that now stands.
    pub fn current_game(&self, app_state: &AppState) -> Option<&Game> {
        let is_current = self.playing.as_ref()?.0 == MatchKey::of(app_state)
            && matches!(app_state.match_source, MatchSource::LineUp);
        self.game().filter(|_| is_current)
    }

    /// Plays on while the window is hidden, if servers are waiting. Any other match waits for the player.
    pub fn keep_calls_going(&mut self, ctx: &egui::Context, hidden_for: Option<Duration>) {
        if let Some((_, Ok(playback))) = &mut self.playing
            && playback.is_serving_calls()
        {
            ctx.request_repaint();
            if let Some(elapsed) = hidden_for {
                playback.advance_hidden(ctx, elapsed);
            }
        }
    }

    fn start(&mut self, app_state: &mut AppState, last: Option<ShownMatch>) -> Result<ShownMatch, Diagnostics> {
        let mut playback = match app_state.match_source.clone() {
            MatchSource::Replay(_, replay) => {
                let mut playback = crate::runner::Playback::new(replay.open()?, None)?;
                playback.last_tick = Some(replay.ticks);
                ShownMatch::new(playback, &mut app_state.textures, &[])
            }
            match_source => {
                let setup = if matches!(match_source, MatchSource::Solution) {
                    app_state.solution_setup()
                } else {
                    app_state.setup(u32::MAX)
                }?;
                let directory = if matches!(match_source, MatchSource::Solution) {
                    app_state.options.net.clone().into()
                } else {
                    app_state.net_directory()
                };
                let network = Network::new(&setup, directory)?;
                app_state.play(setup, app_state.seed, network)?
            }
        };
        let members = |playback: &ShownMatch| playback.game().setup().members.len();
        if last.as_ref().is_none_or(|last| members(last) != members(&playback)) {
            // Only the player's first rover is sure to keep its number.
            self.view.selected = self.view.selected.filter(|&id| id == 0);
        }
        self.view.look_from(self.view.viewpoint());
        if let Some(last) = last {
            playback.succeed(last.playback);
        }
        (self.result, self.held) = Default::default();
        self.debugger.forget_answer();
        Ok(playback)
    }

    pub fn show(&mut self, ui: &mut Ui, app_state: &mut AppState) {
        let match_key = MatchKey::of(app_state);
        let mut playing = match self.playing.take() {
            Some((started, playing)) if started == match_key => playing,
            last => self.start(app_state, last.and_then(|(_, playing)| playing.ok())),
        };
        match &mut playing {
            Ok(playback) => self.show_match(ui, app_state, playback),
            Err(found) => _ = centre().show(ui, |ui| refusal(ui, app_state, found)),
        }
        self.playing = Some((match_key, playing));
    }

    fn show_match(&mut self, ui: &mut Ui, app_state: &mut AppState, playback: &mut ShownMatch) {
        Panel::top("transport")
            .frame(theme::bar())
            .show(ui, |ui| ui.horizontal(|ui| self.transport(ui, app_state, playback)));
        self.pass_keys(ui, app_state, playback);
        let watched = self.debugger.watched(self.view.selected, playback);
        let is_watching = self.debugger.is_open || !playback.breakpoints.is_empty();
        playback.watch(is_watching.then_some(watched));
        playback.advance(ui);
        if playback.stopped_by.is_some() && !std::mem::replace(&mut self.debugger.has_shown_stop, true) {
            self.debugger.is_open = true;
        }
        self.debugger.has_shown_stop &= playback.stopped_by.is_some();

        let (share, bounds) = if self.debugger.is_open { (0.25, [240.0, 460.0]) } else { (0.19, [200.0, 320.0]) };
        side(Panel::right("scores"), ui, share, bounds).show(ui, |ui| {
            self.trials.show(ui, app_state);
            if self.debugger.is_open {
                self.debugger.panel(ui, playback, &mut self.view.selected);
            } else {
                scoreboard::show(ui, playback, &mut self.view);
            }
        });
        let console = Panel::bottom("console").frame(theme::bar()).resizable(true).default_size(92.0).min_size(76.0);
        console.show(ui, |ui| self.console.show(ui, playback, self.view.selected));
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
                .show(ui, |ui| self.debugger.canvas(ui, app_state, playback));
        }
        centre().show(ui, |ui| self.arena(ui, app_state, playback));
        let is_audible =
            (playback.is_running() || !playback.cues.is_empty()) && !self.is_muted && app_state.options.volume > 0.0;
        if let (Some(sound), Some(camera), true) = (&mut self.sound, self.view.camera(), is_audible) {
            sound.play(&playback.cues, camera, ui.input(|input| input.time), app_state.options.volume);
        }
    }

    fn arena(&mut self, ui: &mut Ui, app_state: &mut AppState, playback: &mut ShownMatch) {
        let (rect, before) = (ui.max_rect(), self.view.selected);
        if let Some(shot) = self.view.show(ui, "match", rect, playback) {
            self.view.selected = Some(shot.owner);
            self.debugger.ask_about_shot(playback, &shot);
        }
        self.debugger.is_on_referee &= self.view.selected == before;
        hud::show(ui, rect, playback);
        self.result.show(ui, rect, app_state, playback, self.debugger.is_open);
        if let MatchSource::Replay(_, replay) = &app_state.match_source
            && let Some(problem) = replay.divergence(playback.game()).filter(|_| playback.last_tick.is_some())
        {
            let warn = |ui: &mut Ui| {
                ui.set_max_width(rect.width().min(420.0) - 60.0);
                problems::show(ui, &problem)
            };
            crate::ui::widgets::float(ui, "divergence", rect, egui::Align2::RIGHT_BOTTOM, |ui| {
                theme::overlay().show(ui, warn)
            });
        }
    }

    /// A key that no Key part could be waiting for leaves a rewound match on its course.
    fn pass_keys(&mut self, ui: &Ui, app_state: &AppState, playback: &mut ShownMatch) {
        let is_free = keyboard_is_free(ui) && !matches!(app_state.match_source, MatchSource::Replay(..));
        let held: Keys = ui.input(|input| {
            input.keys_down.iter().filter(|_| is_free).filter_map(|key| Keys::named(key.name())).collect()
        });
        let held = held.among(playback.game().setup().keys_read);
        let is_live = playback.tick() == playback.history().end();
        if (std::mem::replace(&mut self.held, held) != held || is_live) && held != playback.game().keys() && is_free {
            _ = playback.give(Input::Keys(held));
        }
    }
}

fn refusal(ui: &mut Ui, app_state: &mut AppState, Diagnostics(found): &Diagnostics) {
    egui::Frame::new().inner_margin(24).show(ui, |ui| {
        ui.heading("The match can't start");
        for problem in found.iter().take(8) {
            problems::show(ui, problem);
            problem.file.iter().for_each(|file| _ = ui.small(RichText::new(&**file).weak()));
        }
        if ui.add(Button::new("wire", "Back to wiring").primary()).clicked() {
            app_state.screen = Screen::Wiring;
        }
    });
}

/// Saves all that has been played, under a name that is free.
fn save_replay(app_state: &mut AppState, playback: &mut ShownMatch) {
    let setup = Arc::clone(playback.game().setup());
    let place = |name: &str| app_state.library.workspace.path("replays", &format!("{name}.replay"));
    let wanted = format!("{}-seed-{}-take", setup.location().stem(), playback.game().seed());
    let name = crate::design::free_name(&wanted, |name| place(name).is_some_and(|path| path.exists()));
    let Some(path) = place(&name) else { return };
    match playback.replay().and_then(|replay| replay.save(&path)) {
        Ok(()) => app_state.say(format!("Saved {}", path.display())),
        Err(problem) => app_state.complain(problem),
    }
}
