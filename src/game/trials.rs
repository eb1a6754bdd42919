//! One line-up played on many seeds, in the background.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use super::{Game, Setup, State, Verdict};
use crate::base::TICKS_PER_SECOND;

/// A match that has not ended after this many ticks is stopped.
pub const USUAL_TICK_LIMIT: u32 = 600 * TICKS_PER_SECOND;

impl Game {
    /// As `run_until`, but `None` if `stop` was raised first.
    pub fn play_out(&mut self, tick_limit: u32, stop: &AtomicBool) -> Option<&State> {
        while self.state.verdict.is_none() && self.state.tick < tick_limit {
            if stop.load(Relaxed) {
                return None;
            }
            self.step();
        }
        Some(&self.state)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub seed: u64,
    pub ticks: u32,
    /// `None` if it did not end, or could not start.
    pub verdict: Option<Verdict>,
}

impl Trial {
    /// `None` if `stop` was raised first.
    pub fn play(setup: &Arc<Setup>, seed: u64, tick_limit: u32, stop: &AtomicBool) -> Option<Self> {
        let Ok(mut game) = Game::new(setup.clone(), seed) else { return Some(Self { seed, ticks: 0, verdict: None }) };
        game.play_out(tick_limit, stop)?;
        Some(Self { seed, ticks: game.state().tick, verdict: game.state().verdict })
    }

    pub fn is_won(&self) -> bool {
        self.verdict == Some(Verdict::Won(Setup::PLAYER))
    }
}

/// Dropping it stops the work.
pub struct Trials {
    pub seeds: Range<u64>,
    /// By seed.
    played: Vec<Trial>,
    arrivals: mpsc::Receiver<Trial>,
    stop: Arc<AtomicBool>,
}

impl Trials {
    /// Leaves one core to the caller.
    pub fn start(setup: &Arc<Setup>, seeds: Range<u64>) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let next = Arc::new(AtomicU64::new(seeds.start));
        let (sender, arrivals) = mpsc::channel();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // Each thread holds a whole match, so large ones are played one at a time.
        for _ in 0..if setup.suitable_threads() > 1 { 1 } else { (cores - 1).max(1) } {
            let setup = setup.clone();
            let stop = stop.clone();
            let next = next.clone();
            let sender = sender.clone();
            let end = seeds.end;
            std::thread::spawn(move || {
                let seeds = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&seed| seed < end);
                seeds
                    .map_while(|seed| Trial::play(&setup, seed, USUAL_TICK_LIMIT, &stop))
                    .try_for_each(|trial| sender.send(trial))
            });
        }
        Self { seeds, played: Vec::new(), arrivals, stop }
    }

    /// Those that have been played so far, by seed.
    pub fn played(&mut self) -> &[Trial] {
        self.played.extend(self.arrivals.try_iter());
        self.played.sort_by_key(|trial| trial.seed);
        &self.played
    }
}

impl Drop for Trials {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}
