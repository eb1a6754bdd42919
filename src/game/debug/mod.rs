//! Looking inside a running program, at any tick that has been played.

mod breakpoint;
mod why;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use breakpoint::{Breakpoint, Condition, Probe};
pub use why::{Explanation, WhyReason, WhyStep, why, why_not};

use super::{Game, History};
use crate::base::RoverId;
use crate::parts::{Brain, Trace};

/// What the kept traces may take. Past it, those farthest from the latest are dropped.
const TRACE_BYTES: usize = 64 << 20;
/// A search of the past plays at most about this many rover-ticks again.
const SEARCH_ROVER_TICKS: usize = 400_000;

/// Whose wiring is traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Watched {
    Rover(RoverId),
    Referee,
}

impl Game {
    /// `None` for a rover that the match doesn't have yet.
    pub fn brain_of(&self, watched: Watched) -> Option<&Brain> {
        match watched {
            Watched::Rover(id) => Some(self.brain(Some(self.state.rovers.get(id as usize)?.member.design))),
            Watched::Referee => Some(self.brain(None)),
        }
    }
}

/// One rover's traces. Those that it lacks are made by playing that stretch again, aside.
pub struct Tracer {
    watched: Watched,
    /// By tick. `None` where the rover did not run.
    traces: BTreeMap<u32, Option<Arc<Trace>>>,
    bytes: usize,
}

impl Tracer {
    pub fn new(watched: Watched) -> Self {
        Self { watched, traces: BTreeMap::new(), bytes: 0 }
    }

    pub fn watched(&self) -> Watched {
        self.watched
    }

    /// Keeps the trace of the tick that `game` has just played, which must have been watching.
    pub fn note(&mut self, game: &Game) {
        let Some(tick) = game.state().tick.checked_sub(1) else { return };
        let trace = game.trace().cloned();
        self.bytes += cost(&trace);
        self.bytes -= self.traces.insert(tick, trace).map_or(0, |old| cost(&old));
        while self.bytes > TRACE_BYTES && self.traces.len() > 2 {
            let ends = [self.traces.keys().next(), self.traces.keys().next_back()];
            let farthest = ends.into_iter().flatten().copied().max_by_key(|end| end.abs_diff(tick)).unwrap_or(tick);
            self.bytes -= self.traces.remove(&farthest).map_or(0, |old| cost(&old));
        }
    }

    /// Forgets `tick` and those after it, which will now play out differently.
    pub fn forget_from(&mut self, tick: u32) {
        self.bytes -= self.traces.split_off(&tick).values().map(cost).sum::<usize>();
    }

    /// `None` if the tick would have to be played again.
    pub fn known(&self, tick: u32) -> Option<Option<&Trace>> {
        self.traces.get(&tick).map(Option::as_deref)
    }

    /// `None` if the rover did not run in that tick, or the tick has not been played.
    pub fn at(&mut self, history: &History, tick: u32) -> Option<Arc<Trace>> {
        if !self.traces.contains_key(&tick) && tick < history.end() {
            let mut fork_at = history.game().fork_at(history.before(tick).1.clone());
            fork_at.watch(Some(self.watched));
            while fork_at.state().tick <= tick && fork_at.state().verdict.is_none() {
                fork_at.step();
                self.note(&fork_at);
            }
        }
        self.traces.get(&tick)?.clone()
    }

    /// How many ticks back a search may go, and still answer promptly.
    fn reach(history: &History) -> u32 {
        (SEARCH_ROVER_TICKS / history.game().state().rovers.len().max(1)).clamp(2, 18_000) as u32
    }
}

fn cost(trace: &Option<Arc<Trace>>) -> usize {
    64 + trace.as_deref().map_or(0, Trace::bytes)
}
