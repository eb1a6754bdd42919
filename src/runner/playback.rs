//! Plays a match against the clock, and winds it to any tick.

use std::time::Duration;

use super::{AccountHistory, ConsoleLog, MatchRunner, Trail};
use crate::base::{Diagnostic, Name, RoverId, TICKS_PER_SECOND, TeamId};
use crate::game::{Breakpoint, Game, History, Input, Replay, Snapshot, Tracer, Watched};
use crate::net::Network;
use crate::parts::{Brain, TraceView};
use crate::platform::clock::Stopwatch;
use crate::world::Effect;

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
/// What is owed while the picture waits at the latest tick.
const ALMOST_A_TICK: f32 = 0.999;

/// Whoever is shown what a [`Playback`] plays. `()` is nobody.
pub trait Viewer {
    /// The picture has jumped, so the effects that are in it no longer belong there.
    fn clear_effects(&mut self) {}

    /// What there was to see and hear in the step that led to `now`.
    fn show_effects(&mut self, _effects: &[Effect], _now: &Snapshot) {}
}

impl Viewer for () {}

/// A [`MatchRunner`] for a player to watch: it plays at a chosen speed, pauses, winds to any tick and stops at breakpoints.
pub struct Playback {
    pub paused: bool,
    pub speed: f32,
    pub console_log: ConsoleLog,
    pub account_history: AccountHistory,
    /// The team whose sight limits what is shown.
    fog: Option<TeamId>,
    /// The paths of the last run on this seed, and of this one.
    pub ghost: Trail,
    trail: Trail,
    /// On the watched rover. `stopped_by` is the one that paused the match, until it moves again.
    pub breakpoints: Vec<Breakpoint>,
    pub stopped_by: Option<usize>,
    /// A replay stops where it was saved.
    pub last_tick: Option<u32>,
    /// The team whose wiring may not be watched.
    pub hidden_wiring: Option<TeamId>,
    /// The rover of that team that `watch` was last asked for.
    refused: Option<RoverId>,
    runner: MatchRunner<History>,
    tracer: Option<Tracer>,
    /// The tick that the match is on its way to, over as many frames as that takes.
    sought: Option<u32>,
    before: Snapshot,
    now: Snapshot,
    /// The picture has jumped, and the viewer has yet to be told.
    has_jumped: bool,
    /// Ticks that the clock is ahead of `before`.
    owed: f32,
}

impl Playback {
    pub fn new(mut game: Game, network: Option<Network>) -> Result<Self, Diagnostic> {
        game.use_threads(game.setup().suitable_threads())?;
        game.keep_log(true);
        let mut now = Snapshot::default();
        game.take_snapshot(&mut now);
        Ok(Self {
            paused: false,
            speed: 1.0,
            console_log: ConsoleLog::default(),
            account_history: AccountHistory::default(),
            fog: None,
            ghost: Trail::default(),
            trail: Trail::default(),
            breakpoints: Vec::new(),
            stopped_by: None,
            last_tick: None,
            hidden_wiring: None,
            refused: None,
            runner: MatchRunner::new(History::new(game), network),
            tracer: None,
            sought: None,
            before: now.clone(),
            now,
            has_jumped: false,
            owed: 0.0,
        })
    }

    /// Takes over from the run before: its speed and breakpoints, and on the same seed its paths as a ghost.
    pub fn succeed(&mut self, last: Self) {
        if self.game().setup().location() == last.game().setup().location() {
            let is_same_seed = self.game().seed() == last.game().seed();
            let was_under_way = last.history().end() > TICKS_PER_SECOND;
            self.breakpoints = last.breakpoints;
            self.set_fog(last.fog.filter(|&team| self.game().fielded_teams().any(|own| own == team)));
            if is_same_seed {
                self.ghost = if was_under_way { last.trail } else { last.ghost };
            }
        }
        self.speed = last.speed;
    }

    /// All that has been played, wherever the match stands. `make` is [`Replay::of`] or [`Replay::sealed`].
    pub fn replay(&mut self, make: fn(&Game) -> Result<Replay, Diagnostic>) -> Result<Replay, Diagnostic> {
        self.end_tick_under_way(&mut ());
        let history = self.runner.timeline_mut();
        let tick = history.tick();
        history.seek(history.end());
        let replay = make(history.game());
        history.seek(tick);
        replay
    }

    pub fn watched_brain(&self) -> Option<&Brain> {
        self.game().brain_of(self.tracer.as_ref()?.watched())
    }

    pub fn game(&self) -> &Game {
        self.runner.game()
    }

    pub fn history(&self) -> &History {
        self.runner.timeline()
    }

    /// The ticks played, or that will have been once a seek is done.
    pub fn tick(&self) -> u32 {
        self.sought.unwrap_or(self.history().tick())
    }

    /// The last two ticks as they are seen, and how far from one to the other the clock is.
    pub fn snapshots(&self) -> (&Snapshot, &Snapshot, f32) {
        (&self.before, &self.now, if self.paused { 1.0 } else { self.owed.min(1.0) })
    }

    /// Seconds since the verdict, if there is one.
    pub fn over_for(&self) -> Option<f32> {
        let ticks = self.now.tick.saturating_sub(self.history().tick());
        self.runner.is_over().then(|| ticks as f32 / TICKS_PER_SECOND as f32)
    }

    /// See [`MatchRunner::held_for`].
    pub fn held_for(&self) -> Option<Duration> {
        self.runner.held_for()
    }

    /// A rover of the team with [`Self::hidden_wiring`] is refused, and then nothing is watched.
    pub fn watch(&mut self, watched: Option<Watched>) {
        let bodies = self.game().state().world.bodies();
        let is_hidden =
            |rover: RoverId| bodies.get(rover as usize).is_some_and(|own| Some(own.team) == self.hidden_wiring);
        self.refused = match watched {
            Some(Watched::Rover(rover)) if is_hidden(rover) => Some(rover),
            _ => None,
        };
        let watched = if self.refused.is_some() { None } else { watched };
        if self.tracer.as_ref().map(Tracer::watched) != watched {
            self.runner.timeline_mut().watch(watched);
            self.tracer = watched.map(Tracer::new);
        }
    }

    /// The name of the rover that `watch` has refused.
    pub fn refused_rover(&self) -> Option<&Name> {
        Some(&self.game().state().rovers.get(self.refused? as usize)?.member.name)
    }

    /// The watched rover's traces, with the history that they are made from.
    pub fn tracing(&mut self) -> Option<(&History, &mut Tracer)> {
        Some((self.runner.timeline(), self.tracer.as_mut()?))
    }

    /// See [`MatchRunner::give`].
    pub fn give(&mut self, input: Input) -> Result<(), Diagnostic> {
        self.runner.give(input)?;
        let tick = self.game().input_tick();
        if let Some(tracer) = &mut self.tracer {
            tracer.forget_from(tick);
        }
        self.console_log.forget_from(tick);
        self.last_tick = None;
        Ok(())
    }

    /// Winds to `tick`, but no further than the match has been played or recorded.
    pub fn pause_at(&mut self, tick: u32) {
        self.paused = true;
        self.play_to(tick.min(self.last_tick.unwrap_or(self.history().end())));
    }

    /// Starts for `tick`, which [`Self::advance`] then reaches.
    pub fn play_to(&mut self, tick: u32) {
        let tick = tick.min(self.last_tick.unwrap_or(u32::MAX));
        if tick != self.tick() {
            self.runner.timeline_mut().approach(tick.saturating_sub(RUN_UP_TICKS));
            self.show_afresh();
            self.sought = Some(tick);
            self.stopped_by = None;
        }
    }

    /// Goes to `tick` at once, however long that takes.
    pub fn jump(&mut self, tick: u32) {
        self.runner.timeline_mut().seek(tick);
        self.show_afresh();
    }

    pub fn fog(&self) -> Option<TeamId> {
        self.fog
    }

    /// Whether the fog of war lets the player know more of this rover than can be seen from outside.
    pub fn reveals(&self, rover: RoverId) -> bool {
        self.fog.is_none() || self.history().marks().teams.get(rover as usize) == self.fog.as_ref()
    }

    pub fn set_fog(&mut self, team: Option<TeamId>) {
        let tick = self.now.tick;
        self.fog = team;
        self.show_afresh();
        // The picture's clock runs on after a verdict.
        self.now.tick = tick;
    }

    fn show_afresh(&mut self) {
        self.has_jumped = true;
        self.runner.game().take_snapshot(&mut self.now);
        if let Some(team) = self.fog {
            self.runner.game().sight(team).conceal(&mut self.now);
        }
        self.before.clone_from(&self.now);
    }

    /// Whether the picture moves by itself.
    pub fn is_running(&self) -> bool {
        !self.paused && self.over_for().is_none_or(|seconds| seconds < AFTERMATH_SECONDS)
    }

    /// Whether it is on its way to a tick.
    pub fn is_seeking(&self) -> bool {
        self.sought.is_some()
    }

    /// Whether a Net Socket's server may be waiting for the next tick.
    pub fn is_serving_calls(&self) -> bool {
        self.runner.network.is_some() && !self.runner.is_over() && (!self.paused || self.is_seeking())
    }

    /// Plays the ticks that a frame of this many seconds is worth.
    pub fn advance(&mut self, seconds: f32, viewer: &mut impl Viewer) {
        self.advance_within(FRAME_BUDGET, seconds.min(0.25), viewer);
    }

    /// As [`Self::advance`], while nothing is drawn, so that it may take longer.
    pub fn advance_hidden(&mut self, seconds: f32, viewer: &mut impl Viewer) {
        self.advance_within(HIDDEN_BUDGET, seconds.min(1.0), viewer);
    }

    fn advance_within(&mut self, budget: Duration, seconds: f32, viewer: &mut impl Viewer) {
        if let Some(tick) = self.sought {
            self.seek_toward(tick, viewer);
        } else if self.is_running() {
            self.owed += seconds * self.speed * TICKS_PER_SECOND as f32;
            self.play_owed(budget, viewer);
        } else {
            self.runner.stop_waiting();
            self.end_tick_under_way(viewer);
        }
        self.tell_of_jump(viewer);
    }

    fn tell_of_jump(&mut self, viewer: &mut impl Viewer) {
        if std::mem::take(&mut self.has_jumped) {
            viewer.clear_effects();
        }
    }

    /// Whether the match has more than `ticks` still to go before `goal`.
    fn is_short_of(&self, goal: u32, ticks: u32) -> bool {
        self.history().tick() + ticks < goal && !self.runner.is_over()
    }

    fn seek_toward(&mut self, goal: u32, viewer: &mut impl Viewer) {
        let started = Stopwatch::start();
        while self.is_short_of(goal, RUN_UP_TICKS) && started.elapsed() < SEEK_BUDGET && self.is_ready() {
            self.play();
        }
        self.show_afresh();
        if self.is_short_of(goal, RUN_UP_TICKS) {
            return;
        }
        while self.is_short_of(goal, 0) && self.is_ready() {
            self.step(viewer);
        }
        if !self.is_short_of(goal, 0) {
            self.sought = None;
        }
        self.owed = ALMOST_A_TICK;
    }

    fn play_owed(&mut self, budget: Duration, viewer: &mut impl Viewer) {
        let started = Stopwatch::start();
        while self.owed >= 1.0 && !self.paused {
            if !self.think_ahead(started) {
                self.owed = 1.0;
                return;
            }
            self.step(viewer);
            if self.held_for().is_some() {
                self.owed = ALMOST_A_TICK;
                return;
            }
            self.owed = if started.elapsed() < budget && !self.paused { self.owed - 1.0 } else { self.owed.fract() };
        }
    }

    /// Whether this frame has time left to end the next tick.
    fn think_ahead(&mut self, started: Stopwatch) -> bool {
        let is_recorded = self.last_tick.is_none_or(|last| self.history().tick() < last);
        if self.game().state().rovers.len() <= ROVERS_A_SLICE || self.runner.network.is_some() || !is_recorded {
            return true;
        }
        while started.elapsed() < FRAME_BUDGET {
            if self.runner.timeline_mut().think_ahead(ROVERS_A_SLICE) {
                return started.elapsed() < FRAME_BUDGET / 2;
            }
        }
        false
    }

    /// So that what is looked at, or saved, is of a whole tick.
    fn end_tick_under_way(&mut self, viewer: &mut impl Viewer) {
        if self.game().is_mid_tick() {
            self.step(viewer);
        }
    }

    /// Whether the next tick can be played. A server in lockstep has what a frame can spare to answer in.
    fn is_ready(&mut self) -> bool {
        self.runner.wait_for_servers(FRAME_BUDGET)
    }

    fn play(&mut self) {
        let is_new = self.runner.step();
        for Diagnostic { message, help, .. } in self.runner.take_warnings() {
            let help = help.map(|help| format!("; {help}")).unwrap_or_default();
            self.console_log.remark(self.runner.game().state().tick, message + &help);
        }
        let game = self.runner.game();
        if is_new {
            self.console_log.note(game);
            self.trail.note(game);
            self.account_history.note(game);
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.note(game);
        }
    }

    /// Plays one tick, and shows it.
    pub fn step(&mut self, viewer: &mut impl Viewer) {
        self.tell_of_jump(viewer);
        let is_over = self.runner.is_over();
        if !is_over && self.last_tick.is_some_and(|last| self.history().tick() >= last) {
            self.paused = true;
            return;
        } else if !self.is_ready() {
            return;
        }
        std::mem::swap(&mut self.before, &mut self.now);
        if !is_over {
            self.play();
        }
        let game = self.runner.game();
        game.take_snapshot(&mut self.now);
        let sight = self.fog.map(|team| game.sight(team));
        if let Some(sight) = &sight {
            sight.conceal(&mut self.now);
        }
        if is_over {
            // The match stands still, but its last explosion plays out.
            self.now.tick = self.before.tick + 1;
            self.now.shots.retain(|shot| shot.velocity == glam::Vec3::ZERO);
            return;
        }
        let in_sight: Option<Vec<_>> =
            sight.map(|sight| game.effects().iter().filter(|effect| sight.covers(effect.place())).copied().collect());
        viewer.show_effects(in_sight.as_deref().unwrap_or(game.effects()), &self.now);
        self.stopped_by = if self.is_seeking() { None } else { self.breakpoint_hit() };
        self.paused |= self.stopped_by.is_some();
    }

    fn breakpoint_hit(&self) -> Option<usize> {
        let tracer = self.tracer.as_ref()?;
        let tick = self.history().tick() - 1;
        let brain = self.game().brain_of(tracer.watched())?;
        let seen = |tick: u32| Some(TraceView { brain, trace: tracer.known(tick)?? });
        let now = seen(tick)?;
        let before = tick.checked_sub(1).and_then(seen);
        self.breakpoints.iter().position(|breakpoint| breakpoint.is_hit(now, before))
    }
}
