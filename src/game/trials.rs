//! One line-up played on many seeds, in the background.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::{Game, LossCause, Setup, State, Verdict};
use crate::base::{Diagnostic, TICKS_PER_SECOND};
use crate::platform::{Task, Workers, machine};

/// A match that has not ended after this many ticks is stopped.
pub const USUAL_TICK_LIMIT: u32 = 600 * TICKS_PER_SECOND;

impl Game {
    /// As [`Self::run_until`], but `None` if the workers were stopped first.
    pub fn play_out(&mut self, tick_limit: u32, workers: &Workers) -> Option<&State> {
        while self.state.verdict.is_none() && self.state.tick < tick_limit {
            if workers.is_stopped() {
                return None;
            }
            self.step();
        }
        Some(&self.state)
    }
}

/// How one seed of some [`Trials`] went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub seed: u64,
    pub ticks: u32,
    /// `None` if it did not end, or could not start.
    pub verdict: Option<Verdict>,
}

impl Trial {
    /// `None` if the workers were stopped first.
    /// With it comes the cause, if it was not won.
    fn play(setup: &Arc<Setup>, seed: u64, tick_limit: u32, workers: &Workers) -> Option<(Self, Option<LossCause>)> {
        let Ok(mut game) = Game::new(setup.clone(), seed) else {
            return Some((Self { seed, ticks: 0, verdict: None }, Some(LossCause::NoStart)));
        };
        game.play_out(tick_limit, workers)?;
        Some((Self { seed, ticks: game.state().tick, verdict: game.state().verdict }, game.loss_cause()))
    }

    pub fn is_won(&self) -> bool {
        self.verdict == Some(Verdict::Won(Setup::PLAYER))
    }
}

/// A [`Trial`] of one [`Setup`] on each of some seeds, played as a [`Task`]. Dropping it stops the work.
pub struct Trials {
    pub seeds: Range<u64>,
    /// By seed.
    played: Vec<Trial>,
    /// The seeds that were not won, in order.
    losses: BTreeMap<LossCause, Vec<u64>>,
    task: Task<Result<(), Diagnostic>, (Trial, Option<LossCause>)>,
}

impl Trials {
    /// Leaves one core to the caller.
    pub fn start(setup: &Arc<Setup>, seeds: Range<u64>) -> Self {
        // Each thread holds a whole match, so large ones are played one at a time.
        let threads = if setup.suitable_threads() > 1 { 1 } else { (machine::cores() - 1).max(1) };
        let (setup, to_play) = (setup.clone(), seeds.clone());
        let task = Task::start(async move |context| {
            let workers = context.workers(Some(threads))?;
            let play = |seed| {
                if let Some(played) = Trial::play(&setup, seed, USUAL_TICK_LIMIT, &workers) {
                    context.send(played);
                }
                Ok(())
            };
            workers.try_for_each(to_play, play).await
        });
        Self { seeds, played: Vec::new(), losses: BTreeMap::new(), task }
    }

    /// Those that have been played so far, by seed.
    pub fn played(&mut self) -> &[Trial] {
        let take = |(trial, cause): (Trial, Option<LossCause>)| {
            self.played.push(trial);
            if let Some(cause) = cause {
                let seeds = self.losses.entry(cause).or_default();
                seeds.insert(seeds.partition_point(|&seed| seed < trial.seed), trial.seed);
            }
        };
        if let Some(Err(problem)) = self.task.poll(take).map(Result::flatten) {
            log::error!("{problem}");
        }
        self.played.sort_by_key(|trial| trial.seed);
        &self.played
    }

    /// Of those that [`Self::played`] last gave, the seeds that were not won, by cause. The commonest comes first.
    pub fn losses(&self) -> Vec<(&LossCause, &[u64])> {
        let mut losses: Vec<_> = self.losses.iter().map(|(cause, seeds)| (cause, &seeds[..])).collect();
        losses.sort_by_key(|(_, seeds)| Reverse(seeds.len()));
        losses
    }
}
