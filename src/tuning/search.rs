//! The search itself.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cmaes::{CMAESOptions, DVector, Mode};
use rayon::prelude::*;

use super::{Constant, Effort, Showing, set_constants, tunable_constants};
use crate::base::{Diagnostic, Diagnostics, TeamId, limits};
use crate::catalog::Catalog;
use crate::design::{Design, Strength};
use crate::game::{Build, Entrant, Game, Setup};
use crate::league::{Tally, Venue, Workers};
use crate::wiring::Analysis;
use crate::workspace::{Library, Location};

/// Of the first generation, as a share of each constant's range.
const FIRST_SPREAD: f64 = 0.3;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Generation {
    /// Of all its candidates together.
    pub win_rate: f64,
    pub best_win_rate: f64,
    /// What the search would settle on if it ended here.
    pub values: Vec<f64>,
}

/// News from a search under way.
pub enum Headway {
    Match,
    Generation(Generation),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    /// One for each constant.
    pub values: Vec<f64>,
    /// Both on the same fresh seeds.
    pub before: Showing,
    pub after: Showing,
    pub generations: Vec<Generation>,
}

impl Findings {
    pub fn is_better(&self) -> bool {
        self.after.beats(self.before)
    }
}

/// Why a search ends before its time.
enum Halt {
    Stopped,
    Failed(Diagnostics),
}

impl<T: Into<Diagnostics>> From<T> for Halt {
    fn from(problems: T) -> Self {
        Self::Failed(problems.into())
    }
}

/// The generation that is being played. The optimiser calls for candidates one by one, and takes only a number back.
#[derive(Default)]
struct Round {
    seeds: Range<u64>,
    tallies: Vec<Tally>,
    halt: Option<Halt>,
}

pub struct Tuner {
    pub constants: Vec<Constant>,
    pub effort: Effort,
    venue: Venue,
    /// The lines being tuned name `stand_in`, since an opponent that is the same file must stay as it is.
    line_up: Vec<Entrant>,
    stand_in: Location,
    original: Arc<Build>,
    side: TeamId,
}

impl Tuner {
    /// Tunes the rover of line `subject`, in the match that the line-up makes.
    pub fn prepare(
        library: &mut Library,
        catalog: &Catalog,
        (scenario, strength): (&Location, Strength),
        (line_up, subject): (&[Entrant], usize),
        effort: Effort,
    ) -> Result<Self, Diagnostics> {
        effort.check()?;
        let mut venue = Venue::open(library, catalog, scenario, strength)?;
        let rovers: u64 = line_up.iter().map(|line| u64::from(line.count)).sum();
        if rovers > limits::TUNED_ROVERS {
            let cause = format!("a line-up to tune has at most {} rovers, not {rovers}", limits::TUNED_ROVERS);
            return Err(Diagnostic::error(cause).into());
        }
        line_up.iter().try_for_each(|line| venue.admit(library, catalog, &line.location).map(drop))?;
        let rover = &line_up[subject].location;
        let original = venue.build(rover)?;
        let constants = tunable_constants(&original.brain.analysis);
        if constants.is_empty() {
            let help = "select a part or a wire and mark a value under Tunable in the inspector; \
                        in the file, that is a key such as `tune = { gain = [0.5, 8.0] }`";
            return Err(rover.problem("no constant is marked as tunable").help(help).into());
        } else if constants.len() > limits::TUNED_CONSTANTS {
            let cause =
                format!("{} constants are marked, and the limit is {}", constants.len(), limits::TUNED_CONSTANTS);
            return Err(rover.problem(cause).into());
        }
        let setup = venue.setup(line_up)?;
        let team_of = |line: usize| setup.members.iter().find(|member| member.line == line).map(|member| member.team);
        // A line with no rovers is a design for the player's side to build.
        let side_of = |line: usize| team_of(line).unwrap_or(Setup::PLAYER);
        let (side, stand_in, mut line_up) = (side_of(subject), Location::File("".into()), line_up.to_vec());
        for (_, line) in
            line_up.iter_mut().enumerate().filter(|(at, line)| line.location == *rover && side_of(*at) == side)
        {
            line.location = stand_in.clone();
        }
        Ok(Self { constants, effort, venue, line_up, stand_in, original, side })
    }

    /// As it was when the tuner was prepared.
    pub fn design(&self) -> &Design {
        self.original.design()
    }

    /// `None` if the workers were stopped first. The findings are the same on any number of them.
    pub fn run(
        &self,
        catalog: &Catalog,
        workers: &Workers,
        tell: impl Fn(Headway) + Sync,
    ) -> Result<Option<Findings>, Diagnostics> {
        let search = Search { tuner: self, catalog, workers, tell: &tell };
        match workers.run(|| search.findings()) {
            Ok(findings) => Ok(Some(findings)),
            Err(Halt::Stopped) => Ok(None),
            Err(Halt::Failed(problems)) => Err(problems),
        }
    }

    /// The optimiser knows no bounds, so space is folded into them. Unlike clamping, that leaves no flat outside.
    fn values_at(&self, point: &DVector<f64>) -> Vec<f64> {
        let folded = |share: f64| 1.0 - (share.rem_euclid(2.0) - 1.0).abs();
        self.constants.iter().zip(point).map(|(constant, &share)| constant.bounds.at(folded(share))).collect()
    }
}

struct Search<'a> {
    tuner: &'a Tuner,
    catalog: &'a Catalog,
    workers: &'a Workers,
    tell: &'a (dyn Fn(Headway) + Sync),
}

impl Search<'_> {
    fn findings(&self) -> Result<Findings, Halt> {
        let generations = self.evolve()?;
        // The middle of the last generation, rather than the best candidate, which was mostly the luckiest.
        let values = generations.last().map(|last| last.values.clone()).unwrap_or_default();
        let fresh = self.tuner.effort.judging_seeds();
        let before = self.play(&self.tuner.original, fresh.clone())?;
        let after = self.play(&self.compile(&values)?, fresh)?;
        Ok(Findings { values, before, after, generations })
    }

    fn evolve(&self) -> Result<Vec<Generation>, Halt> {
        let Tuner { constants, effort, .. } = self.tuner;
        let round = Mutex::new(Round::default());
        let round = || -> MutexGuard<Round> { round.lock().unwrap_or_else(PoisonError::into_inner) };
        let merit_at = |point: &DVector<f64>| {
            let seeds = round().seeds.clone();
            match self.compile(&self.tuner.values_at(point)).and_then(|build| self.play(&build, seeds)) {
                Ok(showing) => {
                    round().tallies.push(showing.tally);
                    showing.merit
                }
                Err(halt) => {
                    round().halt = Some(halt);
                    f64::NAN
                }
            }
        };
        let start: Vec<f64> = constants.iter().map(|constant| constant.bounds.share_of(constant.value)).collect();
        let options = CMAESOptions::new(start, FIRST_SPREAD).mode(Mode::Maximize).seed(effort.seed);
        let mut optimiser = (options.population_size(effort.population as usize).build(merit_at))
            .map_err(|error| Diagnostic::error(format!("the search can't start: {error:?}")))?;
        let mut generations = Vec::new();
        for number in 0..effort.generations {
            round().seeds = effort.seeds_of(number);
            let has_settled = optimiser.next_parallel().is_some();
            let Round { tallies, halt, .. } = std::mem::take(&mut *round());
            halt.map_or(Ok(()), Err)?;
            let generation = Generation {
                win_rate: tallies.iter().copied().sum::<Tally>().win_rate(),
                best_win_rate: tallies.iter().map(|tally| tally.win_rate()).fold(0.0, f64::max),
                values: self.tuner.values_at(optimiser.mean()),
            };
            (self.tell)(Headway::Generation(generation.clone()));
            generations.push(generation);
            if has_settled {
                break;
            }
        }
        Ok(generations)
    }

    fn compile(&self, values: &[f64]) -> Result<Arc<Build>, Halt> {
        let mut sources = self.tuner.original.brain.analysis.sources.clone();
        set_constants(Arc::make_mut(&mut sources.files[0].design), &self.tuner.constants, values);
        Ok(Arc::new(Build::new(Arc::new(Analysis::new(sources, self.catalog)))?))
    }

    fn play(&self, candidate: &Arc<Build>, seeds: Range<u64>) -> Result<Showing, Halt> {
        let Tuner { venue, line_up, stand_in, side, effort, .. } = self.tuner;
        let setup = venue
            .setup_with(line_up, |rover| if rover == stand_in { Ok(candidate.clone()) } else { venue.build(rover) })?;
        let play = |seed| {
            let mut game = Game::new(setup.clone(), seed)?;
            let end = game.play_out(effort.tick_limit, self.workers.stop_flag()).ok_or(Halt::Stopped)?;
            (self.tell)(Headway::Match);
            Ok(Showing::at(end, *side, effort.tick_limit))
        };
        // Gathered first and summed in order, since a sum in parallel would round by the number of threads.
        Ok(Showing::over(&seeds.into_par_iter().map(play).collect::<Result<Vec<_>, Halt>>()?))
    }
}
