//! Shares out a tick's thinking, among one thread or several.

use super::worker::{TickContext, TickWorker};
use super::{RoverState, Setup, State, TURN_STREAM, Watched};
use crate::base::{Diagnostic, Random, RoverId, limits};
use crate::parts::{BuildOrder, Commands, Logged};
use crate::platform::Workers;
use crate::vm::Forced;
use crate::world::Orders;

/// More shares than threads, so that one slow share doesn't leave the others idle.
const SHARES_PER_THREAD: usize = 4;

/// Shares a tick's rovers out among [`TickWorker`]s, and joins their commands in rover order.
pub(super) struct TickScheduler {
    pub keep_log: bool,
    /// Who is watched in the tick under way, and who is from the next on.
    pub watched: Option<Watched>,
    pub next_watched: Option<Watched>,
    /// This tick's writes from outside, by rover.
    pub writes: Vec<(RoverId, Forced)>,
    threads: Workers,
    /// Read in order, they give the commands in rover order whichever thread ran first.
    workers: Vec<TickWorker>,
    /// The tick's commands so far, in rover order.
    commands: Commands,
    /// While a tick is under way: how many rovers have thought.
    pub progress: Option<usize>,
}

impl Default for TickScheduler {
    fn default() -> Self {
        Self {
            keep_log: false,
            watched: None,
            next_watched: None,
            writes: Vec::new(),
            threads: Workers::default(),
            workers: vec![TickWorker::default()],
            commands: Commands::default(),
            progress: None,
        }
    }
}

impl TickScheduler {
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Diagnostic> {
        if !(1..=limits::THREADS).contains(&threads) {
            return Err(Diagnostic::error(format!("a match runs on 1 to {} threads, not {threads}", limits::THREADS)));
        }
        self.threads = if threads > 1 { Workers::new(Some(threads))? } else { Workers::default() };
        self.workers.resize_with(if threads > 1 { threads * SHARES_PER_THREAD } else { 1 }, TickWorker::default);
        Ok(())
    }

    pub fn workers(&self) -> &[TickWorker] {
        &self.workers
    }

    pub fn orders(&self) -> &Orders {
        &self.commands.orders
    }

    pub fn builds(&self) -> &[BuildOrder] {
        &self.commands.builds
    }

    pub fn log(&self) -> &[Logged] {
        self.commands.log.as_deref().unwrap_or_default()
    }

    pub fn begin(&mut self) {
        self.commands.begin(self.keep_log);
        for worker in &mut self.workers {
            worker.begin(self.keep_log);
        }
        self.watched = self.next_watched;
        self.progress = Some(0);
    }

    /// Runs up to `most` more rovers. Returns whether all have thought.
    pub fn think(&mut self, setup: &Setup, state: &mut State, rng: Random, most: usize) -> bool {
        let State { world, rovers, tick, team_sizes, keys, .. } = state;
        let tick = *tick;
        let keys = *keys;
        let watched = self.watched;
        let writes = &self.writes;
        let tick_context = TickContext { setup, world, tick, keys, team_sizes, rng, watched, writes };
        let first = self.progress.unwrap_or(0);
        let all = rovers.len();
        let rovers = &mut rovers[first..all.min(first.saturating_add(most))];
        self.progress = Some(first + rovers.len());
        let share = rovers.len().div_ceil(self.workers.len()).max(1);
        let run = |(index, (rovers, worker)): (usize, (&mut [RoverState], &mut TickWorker))| {
            worker.work(&tick_context, (first + index * share) as RoverId, rovers);
        };
        if !rovers.is_empty() {
            self.threads.map(rovers.chunks_mut(share).zip(&mut self.workers).enumerate(), run);
        }
        for worker in &mut self.workers {
            self.commands.append(&mut worker.commands);
        }
        self.progress == Some(all)
    }

    /// Loot and places to build go to whoever asks first, so the seed deals the turns.
    pub fn finish(&mut self, rng: Random, tick: u32) {
        let turns = rng.fork(TURN_STREAM + u64::from(tick));
        let Commands { orders, builds, .. } = &mut self.commands;
        orders.loot_actions.sort_by_cached_key(|(id, _)| turns.fork((*id).into()).bits());
        builds.sort_by_cached_key(|order| turns.fork(order.builder.into()).bits());
        self.progress = None;
    }
}
