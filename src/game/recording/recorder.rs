//! Takes down a match as it runs, in bounded memory.

use super::frame::MOST_ROVERS;
use super::{Kill, RecordedFrame, Recording, Scenery, ShotsAndEffects};
use crate::game::{Game, State};
use crate::world::Events;

/// The numbers that the frames may take, and those that the action may. Past it, each is halved.
const MOST_FRAME_NUMBERS: usize = 4 << 20;
const MOST_ACTION_NUMBERS: usize = 1 << 20;
/// Later rovers are still seen to be destroyed, but not by what.
const MOST_KILLS: usize = 20_000;
/// A larger match starts with its frames further apart, so that recording adds little to a tick.
const ROVERS_A_TICK: usize = 256;

/// A recording under way.
#[derive(Clone)]
pub(in crate::game) struct Recorder {
    /// How many rovers the match began with.
    starters: usize,
    /// The last tick that it has taken in.
    end: u32,
    /// Frames are kept at the multiples of this.
    ticks_apart: u32,
    frames: Vec<RecordedFrame>,
    frame_numbers: usize,
    action: ShotsAndEffects,
    kills: Vec<Kill>,
}

impl Recorder {
    /// `state` is the match before its first tick.
    pub fn new(state: &State) -> Self {
        let starters = state.rovers.len();
        let mut recorder = Self {
            starters,
            end: state.tick,
            ticks_apart: starters.min(MOST_ROVERS).div_ceil(ROVERS_A_TICK).next_power_of_two() as u32,
            frames: vec![RecordedFrame::of(state, starters, None)],
            frame_numbers: 0,
            action: ShotsAndEffects::default(),
            kills: Vec::new(),
        };
        recorder.weigh_frames();
        recorder
    }

    /// Takes in the step that has led to `state`, unless that is played again after a rewind.
    pub fn note(&mut self, state: &State, events: &Events) {
        let tick = state.tick;
        if tick <= self.end {
            return;
        }
        self.end = tick;
        let kills = events.kills.iter().take(MOST_KILLS - self.kills.len());
        self.kills.extend(kills.map(|hit| Kill { tick, target: hit.target, by: hit.by, cause: hit.cause }));
        self.action.note(tick, state.world.shots(), &events.effects);
        while self.action.weight() > MOST_ACTION_NUMBERS {
            self.action.halve();
        }
        if tick.is_multiple_of(self.ticks_apart) {
            let frame = RecordedFrame::of(state, self.starters, self.frames.last());
            self.frame_numbers += frame.weight(self.frames.last());
            self.frames.push(frame);
            if self.frame_numbers > MOST_FRAME_NUMBERS {
                self.ticks_apart = self.ticks_apart.saturating_mul(2);
                self.frames.retain(|frame| frame.tick().is_multiple_of(self.ticks_apart));
                self.weigh_frames();
            }
        }
    }

    /// For a match that takes another course from `tick`.
    pub fn forget_after(&mut self, tick: u32) {
        if tick < self.end {
            self.end = tick;
            self.frames.retain(|frame| frame.tick() <= tick);
            self.kills.retain(|kill| kill.tick <= tick);
            self.action.forget_after(tick);
            self.weigh_frames();
        }
    }

    fn weigh_frames(&mut self) {
        let later: usize = self.frames.windows(2).map(|pair| pair[1].weight(Some(&pair[0]))).sum();
        self.frame_numbers = self.frames[0].weight(None) + later;
    }

    /// The match up to the tick that `game` stands at.
    pub fn recording(&self, game: &Game) -> Recording {
        let (mut recorder, state) = (self.clone(), game.state());
        recorder.forget_after(state.tick);
        let Self { mut frames, action, kills, starters, .. } = recorder;
        if frames.last().is_some_and(|last| last.tick() < state.tick) {
            frames.push(RecordedFrame::of(state, starters, frames.last()));
        }
        let mut summary = game.summary();
        summary.rovers.truncate(MOST_ROVERS);
        Recording {
            scenery: Scenery::of(state.world.terrain()),
            frames,
            action,
            kills,
            verdict: state.verdict,
            summary,
            figures: state.rovers.iter().take(MOST_ROVERS).map(|rover| rover.figures.clone()).collect(),
        }
    }
}
