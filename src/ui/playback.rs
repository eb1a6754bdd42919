//! Plays a match against the clock, and winds it to any tick.

use std::time::{Duration, Instant};

use super::account_history::AccountHistory;
use super::journal::ConsoleLog;
use super::sound::Cue;
use super::trail::Trail;
use crate::base::{Diagnostic, Name, RoverId, TICKS_PER_SECOND, TeamId};
use crate::game::{Breakpoint, Game, History, Input, Replay, Snapshot, Tracer, Watched};
use crate::net::Network;
use crate::parts::{Brain, TraceView};
use crate::render::{Interpolation, MatchScene, Textures};

/// The most of a frame that goes on ticks. A match too large to keep up runs slow, and the controls stay live.
const FRAME_BUDGET: Duration = Duration::from_millis(9);
const SEEK_BUDGET: Duration = Duration::from_millis(25);
/// A hidden window is woken ten times a second, and has no controls to keep live.
const HIDDEN_BUDGET: Duration = Duration::from_millis(200);
/// After the verdict, the picture moves for this long.
const AFTERMATH_SECONDS: f32 = 5.0;
/// A match with more rovers than this spreads a tick over several frames.
const ROVERS_A_SLICE: usize = 2048;
/// After a jump, this many ticks are played in full, so that their beams and sparks show.
const RUN_UP_TICKS: u32 = 8;

pub struct Playback {
    pub match_scene: MatchScene,
    pub paused: bool,
    pub speed: f32,
    pub journal: ConsoleLog,
    pub account_history: AccountHistory,
    /// The team whose sight limits what is shown.
    fog: Option<TeamId>,
    /// The paths of the last run on this seed, and of this one.
    pub ghost: Trail,
    trail: Trail,
    /// What there was to hear since the last frame.
    pub cues: Vec<Cue>,
    /// On the watched rover. `stopped_by` is the one that paused the match, until it moves again.
    pub breakpoints: Vec<Breakpoint>,
    pub stopped_by: Option<usize>,
    /// A replay stops where its recording does.
    pub last_tick: Option<u32>,
    history: History,
    network: Option<Network>,
    /// Since when a server in lockstep has kept the match waiting.
    pub held_since: Option<Instant>,
    tracer: Option<Tracer>,
    /// The tick that the match is on its way to, over as many frames as that takes.
    sought: Option<u32>,
    before: Snapshot,
    now: Snapshot,
    /// Ticks that the clock is ahead of `before`.
    owed: f32,
}

impl Playback {
    pub fn new(mut game: Game, textures: &mut Textures, team_textures: &[Option<Name>]) -> Result<Self, Diagnostic> {
        game.use_threads(game.setup().suitable_threads())?;
        game.keep_log(true);
        let mut now = Snapshot::default();
        game.take_snapshot(&mut now);
        Ok(Self {
            match_scene: MatchScene::new(game.setup().clone(), game.state().world.terrain(), textures, team_textures),
            paused: false,
            speed: 1.0,
            journal: ConsoleLog::default(),
            account_history: AccountHistory::default(),
            fog: None,
            ghost: Trail::default(),
            trail: Trail::default(),
            cues: Vec::new(),
            breakpoints: Vec::new(),
            stopped_by: None,
            last_tick: None,
            history: History::new(game),
            network: None,
            held_since: None,
            tracer: None,
            sought: None,
            before: now.clone(),
            now,
            owed: 0.0,
        })
    }

    #[must_use]
    pub fn ending_at(self, tick: u32) -> Self {
        Self { last_tick: Some(tick), ..self }
    }

    /// Without this, every Net Socket fails to open.
    #[must_use]
    pub fn over(self, network: Option<Network>) -> Self {
        Self { network, ..self }
    }

    /// Takes over from the run before: its speed and breakpoints, and on the same seed its paths as a ghost.
    pub fn succeed(&mut self, last: Self) {
        let match_scene = |playback: &Self| (playback.game().seed(), playback.game().setup().location().clone());
        if match_scene(self).1 == match_scene(&last).1 {
            let is_same_seed = match_scene(self) == match_scene(&last);
            self.breakpoints = last.breakpoints;
            self.set_fog(last.fog.filter(|&team| self.game().fielded_teams().any(|own| own == team)));
            self.ghost = if !is_same_seed {
                Trail::default()
            } else if last.history.end() > TICKS_PER_SECOND {
                last.trail
            } else {
                last.ghost
            };
        }
        self.speed = last.speed;
    }

    /// All that has been played, wherever the match stands.
    pub fn replay(&mut self) -> Result<Replay, Diagnostic> {
        self.finish_tick();
        let tick = self.history.tick();
        self.history.seek(self.history.end());
        let replay = Replay::of(self.game());
        self.history.seek(tick);
        replay
    }

    pub fn watched_brain(&self) -> Option<&Brain> {
        self.game().brain_of(self.tracer.as_ref()?.watched())
    }

    pub fn game(&self) -> &Game {
        self.history.game()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The ticks played, or that will have been once a seek is done.
    pub fn tick(&self) -> u32 {
        self.sought.unwrap_or(self.history.tick())
    }

    pub fn moment(&self) -> Interpolation<'_> {
        Interpolation {
            before: &self.before,
            now: &self.now,
            blend: if self.paused { 1.0 } else { self.owed.min(1.0) },
        }
    }

    /// Seconds since the verdict, if there is one.
    pub fn over_for(&self) -> Option<f32> {
        self.game()
            .state()
            .verdict
            .map(|_| self.now.tick.saturating_sub(self.history.tick()) as f32 / TICKS_PER_SECOND as f32)
    }

    pub fn watch(&mut self, watched: Option<Watched>) {
        if self.tracer.as_ref().map(Tracer::watched) != watched {
            self.finish_tick();
            self.history.watch(watched);
            self.tracer = watched.map(Tracer::new);
        }
    }

    /// The watched rover's traces, with the history that they are made from.
    pub fn tracing(&mut self) -> Option<(&History, &mut Tracer)> {
        Some((&self.history, self.tracer.as_mut()?))
    }

    /// Gives the match outside input. If it has been rewound, it takes another course from here.
    pub fn give(&mut self, input: Input) -> Result<(), Diagnostic> {
        self.finish_tick();
        let (tick, end) = (self.history.tick(), self.history.end());
        self.history.give(input)?;
        // Servers have heard of ticks that now never happened.
        self.network.iter_mut().filter(|_| tick < end).for_each(Network::hang_up);
        if let Some(tracer) = &mut self.tracer {
            tracer.forget_from(tick);
        }
        self.journal.forget_from(tick);
        self.last_tick = None;
        Ok(())
    }

    /// Winds to `tick`, but no further than the match has been played or recorded.
    pub fn pause_at(&mut self, tick: u32) {
        self.paused = true;
        self.play_to(tick.min(self.last_tick.unwrap_or(self.history.end())));
    }

    /// Starts for `tick`, which `advance` then reaches.
    pub fn play_to(&mut self, tick: u32) {
        self.finish_tick();
        let tick = tick.min(self.last_tick.unwrap_or(u32::MAX));
        if tick != self.tick() {
            self.history.approach(tick.saturating_sub(RUN_UP_TICKS));
            self.show_afresh();
            self.sought = Some(tick);
            self.stopped_by = None;
        }
    }

    /// Goes to `tick` at once, however long that takes.
    pub fn jump(&mut self, tick: u32) {
        self.finish_tick();
        self.history.seek(tick);
        self.show_afresh();
    }

    pub fn fog(&self) -> Option<TeamId> {
        self.fog
    }

    /// Whether the fog of war lets the player know more of this rover than can be seen from outside.
    pub fn reveals(&self, rover: RoverId) -> bool {
        self.fog.is_none() || self.history.marks().teams.get(rover as usize) == self.fog.as_ref()
    }

    pub fn set_fog(&mut self, team: Option<TeamId>) {
        let tick = self.now.tick;
        self.fog = team;
        self.show_afresh();
        // The picture's clock runs on after a verdict.
        self.now.tick = tick;
    }

    fn show_afresh(&mut self) {
        self.match_scene.clear_effects();
        self.history.game().take_snapshot(&mut self.now);
        if let Some(team) = self.fog {
            self.history.game().sight(team).conceal(&mut self.now);
        }
        self.before.clone_from(&self.now);
    }

    /// Plays the ticks that this frame's time is worth.
    pub fn advance(&mut self, ui: &egui::Ui) {
        self.advance_by(ui.ctx(), ui.input(|input| input.stable_dt).min(0.25), FRAME_BUDGET);
    }

    /// As `advance`, while the window is hidden.
    pub fn advance_hidden(&mut self, ctx: &egui::Context, elapsed: Duration) {
        self.advance_by(ctx, elapsed.as_secs_f32().min(1.0), HIDDEN_BUDGET);
    }

    /// Whether the picture moves by itself.
    pub fn is_running(&self) -> bool {
        !self.paused && self.over_for().is_none_or(|seconds| seconds < AFTERMATH_SECONDS)
    }

    /// Whether a Net Socket's server may be waiting for the next tick.
    pub fn is_serving_calls(&self) -> bool {
        self.network.is_some() && self.game().state().verdict.is_none() && (!self.paused || self.sought.is_some())
    }

    fn advance_by(&mut self, ctx: &egui::Context, seconds: f32, budget: Duration) {
        self.cues.clear();
        let started = Instant::now();
        if let Some(tick) = self.sought {
            ctx.request_repaint();
            let is_short =
                |history: &History, by: u32| history.tick() + by < tick && history.game().state().verdict.is_none();
            while is_short(&self.history, RUN_UP_TICKS) && started.elapsed() < SEEK_BUDGET && self.is_ready() {
                self.play();
            }
            self.show_afresh();
            if !is_short(&self.history, RUN_UP_TICKS) {
                while is_short(&self.history, 0) && self.is_ready() {
                    self.step();
                }
                self.sought = self.sought.filter(|_| is_short(&self.history, 0));
                self.owed = 0.999;
            }
            return self.cues.clear();
        } else if !self.is_running() {
            self.held_since = None;
            return self.finish_tick();
        }
        ctx.request_repaint();
        self.owed += seconds * self.speed * TICKS_PER_SECOND as f32;
        while self.owed >= 1.0 && !self.paused {
            if !self.think_ahead(started) {
                self.owed = 1.0;
                break;
            }
            self.step();
            if self.held_since.is_some() {
                self.owed = 0.999;
                break;
            }
            self.owed = if started.elapsed() < budget && !self.paused { self.owed - 1.0 } else { self.owed.fract() };
        }
    }

    /// Whether this frame has time left to end the next tick.
    fn think_ahead(&mut self, started: Instant) -> bool {
        let is_recorded = self.last_tick.is_none_or(|last| self.history.tick() < last);
        if self.game().state().rovers.len() <= ROVERS_A_SLICE || self.network.is_some() || !is_recorded {
            return true;
        }
        while started.elapsed() < FRAME_BUDGET {
            if self.history.think_ahead(ROVERS_A_SLICE) {
                return started.elapsed() < FRAME_BUDGET / 2;
            }
        }
        false
    }

    fn finish_tick(&mut self) {
        if self.game().is_mid_tick() {
            self.step();
        }
    }

    /// Whether the next tick can be played. A server in lockstep has what a frame can spare to answer in.
    fn is_ready(&mut self) -> bool {
        let is_ready = self.network.as_mut().is_none_or(|network| network.is_ready_for(&self.history, FRAME_BUDGET));
        self.held_since = (!is_ready).then(|| self.held_since.unwrap_or_else(Instant::now));
        is_ready
    }

    fn play(&mut self) {
        let is_new = match &mut self.network {
            Some(network) => network.step_history(&mut self.history),
            None => self.history.step(),
        };
        for Diagnostic { message, help, .. } in self.network.iter_mut().flat_map(Network::take_warnings) {
            let help = help.map(|help| format!("; {help}")).unwrap_or_default();
            self.journal.remark(self.history.tick(), message + &help);
        }
        if is_new {
            self.journal.note(self.history.game());
            self.trail.note(self.history.game());
            self.account_history.note(self.history.game());
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.note(self.history.game());
        }
    }

    /// Plays one tick, and shows it.
    pub fn step(&mut self) {
        let is_over = self.game().state().verdict.is_some();
        if !is_over && self.last_tick.is_some_and(|last| self.history.tick() >= last) {
            self.paused = true;
            return;
        } else if !self.is_ready() {
            return;
        }
        std::mem::swap(&mut self.before, &mut self.now);
        if !is_over {
            self.play();
        }
        let game = self.history.game();
        game.take_snapshot(&mut self.now);
        let sight = self.fog.map(|team| game.sight(team));
        if let Some(sight) = &sight {
            sight.conceal(&mut self.now);
        }
        if is_over {
            // The match stands still, but its last explosion plays out.
            self.now.tick = self.before.tick + 1;
            self.now.shots.retain(|shot| shot.velocity == glam::Vec3::ZERO);
        } else {
            let in_sight: Option<Vec<_>> = sight
                .map(|sight| game.effects().iter().filter(|effect| sight.covers(effect.place())).copied().collect());
            let effects = in_sight.as_deref().unwrap_or(game.effects());
            self.match_scene.absorb(effects, &self.now.shots, self.now.tick);
            self.cues.extend(effects.iter().filter_map(Cue::of));
            self.stopped_by = self.breakpoint_hit().filter(|_| self.sought.is_none());
            self.paused |= self.stopped_by.is_some();
        }
    }

    fn breakpoint_hit(&self) -> Option<usize> {
        let tracer = self.tracer.as_ref()?;
        let tick = self.history.tick() - 1;
        let brain = self.game().brain_of(tracer.watched())?;
        let seen = |tick: u32| Some(TraceView { brain, trace: tracer.known(tick)?? });
        let now = seen(tick)?;
        let before = tick.checked_sub(1).and_then(seen);
        self.breakpoints.iter().position(|breakpoint| breakpoint.is_hit(now, before))
    }
}
