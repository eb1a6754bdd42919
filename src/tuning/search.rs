//! The search itself.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cmaes::{CMAESOptions, DVector, Mode};

use super::{Constant, Performance, TuningEffort, set_constants, tunable_constants};
use crate::base::{Diagnostic, Diagnostics, TeamId, limits};
use crate::catalog::Catalog;
use crate::design::{Design, Strength};
use crate::game::{CompiledRover, CompiledScenario, Entrant, Game, Setup};
use crate::league::{SetupCache, Tally};
use crate::platform::Workers;
use crate::wiring::Analysis;
use crate::workspace::{Library, Location};

/// Of the first generation, as a share of each constant's range.
const FIRST_SPREAD: f64 = 0.3;

/// How one round of candidates did.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Generation {
    /// Of all its candidates together.
    pub win_rate: f64,
    pub best_win_rate: f64,
    /// What the search would settle on if it ended here.
    pub values: Vec<f64>,
}

/// News from a search under way.
pub enum TuningProgress {
    Match,
    Generation(Generation),
}

/// The values that a [`Tuner`] settled on, and how they compare with the first ones.
#[derive(Clone, Debug, PartialEq)]
pub struct TuningResult {
    /// One for each constant.
    pub values: Vec<f64>,
    /// Both on the same fresh seeds.
    pub before: Performance,
    pub after: Performance,
    pub generations: Vec<Generation>,
}

impl TuningResult {
    pub fn is_better(&self) -> bool {
        self.after.beats(self.before)
    }
}

/// Why a search ends before its time.
enum EarlyEnd {
    Stopped,
    Failed(Diagnostics),
}

impl<T: Into<Diagnostics>> From<T> for EarlyEnd {
    fn from(problems: T) -> Self {
        Self::Failed(problems.into())
    }
}

/// The generation that is being played. The optimiser calls for candidates one by one, and takes only a number back.
#[derive(Default)]
struct Round {
    seeds: Range<u64>,
    tallies: Vec<Tally>,
    early_end: Option<EarlyEnd>,
}

/// Searches one rover's [`Constant`]s with CMA-ES, for those that win most in one match.
pub struct Tuner {
    pub constants: Vec<Constant>,
    pub effort: TuningEffort,
    setup_cache: SetupCache,
    /// The lines being tuned name `stand_in`, since an opponent that is the same file must stay as it is.
    line_up: Vec<Entrant>,
    stand_in: Location,
    /// The designs that take turns, seed by seed, in the line-up's last line.
    field: Vec<Location>,
    original: Arc<CompiledRover>,
    side: TeamId,
}

impl Tuner {
    /// Tunes the rover of line `subject`, in the match that the line-up makes.
    pub fn prepare(
        library: &mut Library,
        catalog: &Catalog,
        (scenario, strength): (&Location, Strength),
        (line_up, subject): (&[Entrant], usize),
        effort: TuningEffort,
    ) -> Result<Self, Diagnostics> {
        effort.check()?;
        let compiled_scenario = CompiledScenario::for_line_up(library, catalog, scenario, line_up)?;
        let mut setup_cache = SetupCache::open(library, catalog, compiled_scenario, strength);
        let rovers: u64 = line_up.iter().map(|line| u64::from(line.count)).sum();
        if rovers > limits::TUNED_ROVERS {
            let cause = format!("a line-up to tune has at most {} rovers, not {rovers}", limits::TUNED_ROVERS);
            return Err(Diagnostic::error(cause).into());
        }
        line_up.iter().try_for_each(|line| setup_cache.admit(library, catalog, &line.location).map(drop))?;
        let rover = &line_up[subject].location;
        let original = setup_cache.build(rover)?;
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
        let setup = setup_cache.setup(line_up)?;
        let team_of = |line: usize| setup.members.iter().find(|member| member.line == line).map(|member| member.team);
        // A line with no rovers is a design for the player's side to build.
        let side_of = |line: usize| team_of(line).unwrap_or(Setup::PLAYER);
        let side = side_of(subject);
        let stand_in = Location::File(library.workspace.given_path(""));
        let mut line_up = line_up.to_vec();
        for (_, line) in
            line_up.iter_mut().enumerate().filter(|(at, line)| line.location == *rover && side_of(*at) == side)
        {
            line.location = stand_in.clone();
        }
        Ok(Self { constants, effort, setup_cache, line_up, stand_in, field: Vec::new(), original, side })
    }

    /// As `prepare`, with one more team, which the designs of `field` take in turn, so that the values suit them all.
    pub fn prepare_against(
        library: &mut Library,
        catalog: &Catalog,
        stage: (&Location, Strength),
        (line_up, subject): (&[Entrant], usize),
        field: Vec<Location>,
        effort: TuningEffort,
    ) -> Result<Self, Diagnostics> {
        let mut line_up = line_up.to_vec();
        if let Some(first) = field.first() {
            let count = line_up[subject].count.max(1);
            line_up.push(Entrant { location: first.clone(), team: Some("field".into()), count });
        }
        let mut tuner = Self::prepare(library, catalog, stage, (&line_up, subject), effort)?;
        for rover in &field {
            tuner.setup_cache.admit(library, catalog, rover)?;
        }
        Ok(Self { field, ..tuner })
    }

    /// As it was when the tuner was prepared.
    pub fn design(&self) -> &Design {
        self.original.design()
    }

    /// `None` if the workers were stopped first. The findings are the same on any number of them.
    pub async fn run(
        &self,
        catalog: &Catalog,
        workers: &Workers,
        tell: impl Fn(TuningProgress) + Sync,
    ) -> Result<Option<TuningResult>, Diagnostics> {
        let search = Optimiser { tuner: self, catalog, workers, tell: &tell };
        match search.findings().await {
            Ok(findings) => Ok(Some(findings)),
            Err(EarlyEnd::Stopped) => Ok(None),
            Err(EarlyEnd::Failed(problems)) => Err(problems),
        }
    }

    /// The optimiser knows no bounds, so space is folded into them. Unlike clamping, that leaves no flat outside.
    fn values_at(&self, point: &DVector<f64>) -> Vec<f64> {
        let folded = |share: f64| 1.0 - (share.rem_euclid(2.0) - 1.0).abs();
        self.constants.iter().zip(point).map(|(constant, &share)| constant.bounds.at(folded(share))).collect()
    }
}

struct Optimiser<'a> {
    tuner: &'a Tuner,
    catalog: &'a Catalog,
    workers: &'a Workers,
    tell: &'a (dyn Fn(TuningProgress) + Sync),
}

impl Optimiser<'_> {
    async fn findings(&self) -> Result<TuningResult, EarlyEnd> {
        let generations = self.evolve().await?;
        // The middle of the last generation, rather than the best candidate, which was mostly the luckiest.
        let values = generations.last().map(|last| last.values.clone()).unwrap_or_default();
        let fresh = self.tuner.effort.judging_seeds();
        let before = self.play(&self.tuner.original, fresh.clone())?;
        let after = self.play(&self.compile(&values)?, fresh)?;
        Ok(TuningResult { values, before, after, generations })
    }

    async fn evolve(&self) -> Result<Vec<Generation>, EarlyEnd> {
        let Tuner { constants, effort, .. } = self.tuner;
        let round = Mutex::new(Round::default());
        let round = || -> MutexGuard<Round> { round.lock().unwrap_or_else(PoisonError::into_inner) };
        let merit_at = |point: &DVector<f64>| {
            let seeds = round().seeds.clone();
            match self.compile(&self.tuner.values_at(point)).and_then(|build| self.play(&build, seeds)) {
                Ok(performance) => {
                    round().tallies.push(performance.tally);
                    performance.merit
                }
                Err(early_end) => {
                    round().early_end = Some(early_end);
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
            let has_settled = match self.workers.has_threads() {
                true => self.workers.install(|| optimiser.next_parallel().is_some()),
                false => optimiser.next().is_some(),
            };
            let Round { tallies, early_end, .. } = std::mem::take(&mut *round());
            if let Some(early_end) = early_end {
                return Err(early_end);
            }
            let generation = Generation {
                win_rate: tallies.iter().copied().sum::<Tally>().win_rate(),
                best_win_rate: tallies.iter().map(|tally| tally.win_rate()).fold(0.0, f64::max),
                values: self.tuner.values_at(optimiser.mean()),
            };
            (self.tell)(TuningProgress::Generation(generation.clone()));
            generations.push(generation);
            if has_settled {
                break;
            }
            self.workers.pause().await;
        }
        Ok(generations)
    }

    fn compile(&self, values: &[f64]) -> Result<Arc<CompiledRover>, EarlyEnd> {
        let mut sources = self.tuner.original.brain.analysis.sources.clone();
        set_constants(Arc::make_mut(&mut sources.files[0].design), &self.tuner.constants, values);
        Ok(Arc::new(CompiledRover::new(Arc::new(Analysis::new(sources, self.catalog)))?))
    }

    fn play(&self, candidate: &Arc<CompiledRover>, seeds: Range<u64>) -> Result<Performance, EarlyEnd> {
        let Tuner { setup_cache, line_up, stand_in, field, side, effort, .. } = self.tuner;
        let mut setups = Vec::new();
        for turn in 0..field.len().max(1) {
            let mut line_up = line_up.clone();
            if let Some((last, rover)) = line_up.last_mut().zip(field.get(turn)) {
                last.location = rover.clone();
            }
            setups.push(setup_cache.setup_with(&line_up, |rover| {
                if rover == stand_in { Ok(candidate.clone()) } else { setup_cache.build(rover) }
            })?);
        }
        let play = |seed| {
            let mut game = Game::new(setups[(seed % setups.len() as u64) as usize].clone(), seed)?;
            let end = game.play_out(effort.tick_limit, self.workers).ok_or(EarlyEnd::Stopped)?;
            (self.tell)(TuningProgress::Match);
            Ok(Performance::at(end, *side, effort.tick_limit))
        };
        // Gathered first and summed in order, since a sum in parallel would round by the number of threads.
        Ok(Performance::over(&self.workers.map(seeds, play).into_iter().collect::<Result<Vec<_>, EarlyEnd>>()?))
    }
}
