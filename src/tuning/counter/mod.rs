//! Searches legal designs for one that beats a given rover.
//!
//! A [`Recipe`] names hardware, stock chips and constants. Many play a few seeds, the best play more, and the next
//! generation is varied from those. The result is the same on any number of threads.

mod build;
mod draft;
mod recipe;

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

pub use recipe::Recipe;

use super::Performance;
use crate::actions::layout;
use crate::base::{Diagnostic, Diagnostics, Name, Random};
use crate::catalog::Catalog;
use crate::design::{DesignKind, Document, Strength, read_design};
use crate::game::{CompiledRover, CompiledScenario, Entrant, Game, Setup, USUAL_TICK_LIMIT};
use crate::league::{Entry, SetupCache, Tally, TournamentFormat};
use crate::platform::Workers;
use crate::wiring::Analysis;
use crate::workspace::{Library, Location};
use recipe::Choices;

/// How many new recipes the first generation has, how many the others, and how many go on to the next.
const FIRST_GENERATION: usize = 160;
const GENERATION: usize = 48;
const PARENTS: usize = 6;
/// Each round of a generation: its seeds, and the share of the recipes that play it.
const ROUNDS: [(u64, usize); 3] = [(3, 1), (6, 4), (24, 12)];
/// A search ends once its best has won this share of a generation's seeds, and then of as many more as `PROOF_SEEDS`.
const GOOD_ENOUGH: f64 = 0.9;
const PROOF_SEEDS: u64 = 40;
const FRESH_SEEDS: u64 = 100;
/// The rover-ticks after which no generation begins. It is no time limit, so that a search can be repeated.
const EFFORT: u64 = 16_000_000;
/// Far above the seeds that players use, so that those are fresh to it.
const FIRST_SEED: u64 = 1 << 40;
/// Progress is told after so many have played.
const RECIPES_A_STEP: usize = 32;
/// So many recipes in a row that make no legal rover end the tries.
const MOST_TRIES: usize = 300;

/// How far a [`CounterSearch`] has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct CounterProgress {
    /// From 0 to 1. It may end sooner.
    pub share: f32,
    pub designs: usize,
    /// Of the best so far.
    pub win_rate: f64,
}

/// What a [`CounterSearch`] found.
#[derive(Clone, Debug, Serialize)]
pub struct Counter {
    /// Its file, laid out in frames.
    #[serde(skip)]
    pub text: String,
    pub name: Name,
    pub description: Name,
    pub cost: u64,
    /// How many designs were tried.
    pub designs: usize,
    /// On seeds that the search did not use.
    #[serde(flatten)]
    pub tally: Tally,
    pub recipe: Recipe,
}

#[derive(Clone)]
struct Candidate {
    recipe: Recipe,
    text: String,
    build: Arc<CompiledRover>,
    /// One for each match that it has played.
    matches: Vec<Performance>,
}

impl Candidate {
    fn performance(&self) -> Performance {
        Performance::over(&self.matches)
    }

    /// As if it had also played some even matches, so that a few lucky ones don't outweigh many.
    fn promise(&self) -> f64 {
        let matches = self.matches.len() as f64;
        (self.performance().merit * matches + 0.5 * 2.0) / (matches + 2.0)
    }
}

/// A search for a rover that beats one entry in one scenario.
pub struct CounterSearch {
    library: Library,
    setup_cache: SetupCache,
    target: Entry,
    /// Where the rover will be saved, which decides the LSIs that it finds.
    place: Location,
    name: Name,
    choices: Choices,
    rng: Random,
    next_seed: u64,
    rover_ticks: u64,
    designs: usize,
}

impl CounterSearch {
    pub fn prepare(
        library: &Library,
        catalog: &Catalog,
        scenario: CompiledScenario,
        (target, place): (Entry, Location),
        seed: u64,
    ) -> Result<Self, Diagnostics> {
        if !TournamentFormat::HeadToHead.suits(scenario.scenario()) {
            let cause =
                "this scenario is a challenge, for one side against its own opponents, so rovers can't meet in it";
            return Err(scenario.location().problem(cause).help("choose a battle, such as `duel`").into());
        }
        let mut library = library.clone();
        let scenario = scenario.for_rivals(&mut library, catalog)?;
        // A counter of a counter is named after the first rover, so that names don't grow.
        let title = &target.rovers[0].0.design().name;
        let name = format!("{} Counter", title.strip_suffix(" Counter").unwrap_or(title)).into();
        Ok(Self {
            choices: Choices::of(catalog, &scenario.terms),
            setup_cache: SetupCache::open(&mut library, catalog, scenario, Strength::Normal),
            library,
            target,
            place,
            name,
            rng: Random::new(seed),
            next_seed: FIRST_SEED + (seed % FIRST_SEED) * (1 << 20),
            rover_ticks: 0,
            designs: 0,
        })
    }

    /// `None` if the workers were stopped first.
    pub async fn run(
        mut self,
        catalog: &Catalog,
        workers: &Workers,
        tell: impl Fn(CounterProgress),
    ) -> Result<Option<Counter>, Diagnostics> {
        let mut parents: Vec<Candidate> = Vec::new();
        let mut win_rate = 0.0;
        while self.rover_ticks < EFFORT && !workers.is_stopped() {
            let mut field = self.breed(&parents, catalog);
            for (seeds, divisor) in ROUNDS {
                // The parents join in the last round, since they are known to be good.
                field.truncate((field.len().max(GENERATION) / divisor).max(1));
                if divisor == ROUNDS[2].1 {
                    field.append(&mut parents);
                }
                for some in field.chunks_mut(RECIPES_A_STEP) {
                    self.play(some, self.next_seed..self.next_seed + seeds, workers).await?;
                    tell(self.progress(win_rate));
                }
                self.next_seed += seeds;
                field.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
                win_rate = field.first().map_or(0.0, |best| best.performance().tally.win_rate());
            }
            field.truncate(PARENTS);
            parents = field;
            let Some(best) = parents.first_mut() else {
                return Err(self
                    .setup_cache
                    .compiled_scenario
                    .location()
                    .problem("none of the designs that the search knows is legal here")
                    .into());
            };
            let is_good = |best: &Candidate| best.performance().tally.win_rate() >= GOOD_ENOUGH;
            if is_good(best) {
                self.play_alone(best, PROOF_SEEDS, workers).await?;
                if is_good(best) {
                    break;
                }
            }
        }
        let Some(mut best) = parents.into_iter().next() else { return Ok(None) };
        best.matches.clear();
        self.play_alone(&mut best, FRESH_SEEDS, workers).await?;
        if workers.is_stopped() {
            return Ok(None);
        }
        let mut document = Document::parse(&best.text, DesignKind::Rover, &self.name)?;
        document.edit(|design| layout::tidy(design, &best.build.brain.analysis));
        Ok(Some(Counter {
            text: document.text(),
            name: self.name,
            description: best.build.design().description.clone(),
            cost: best.build.cost,
            designs: self.designs,
            tally: best.performance().tally,
            recipe: best.recipe,
        }))
    }

    /// New legal designs: random ones, and with parents mostly varied from those.
    fn breed(&mut self, parents: &[Candidate], catalog: &Catalog) -> Vec<Candidate> {
        let mut children: Vec<Candidate> = Vec::new();
        let mut tries = 0;
        while children.len() < if parents.is_empty() { FIRST_GENERATION } else { GENERATION } && tries < MOST_TRIES {
            // The better a parent, the more children it has.
            let parent = self.rng.below(PARENTS + 2).min(self.rng.below(2 * PARENTS));
            let recipe = match parents.get(parent) {
                Some(parent) => parent.recipe.varied(&self.choices, &mut self.rng),
                None => Recipe::random(&self.choices, &mut self.rng),
            };
            tries += 1;
            let is_new = |child: &Candidate| parents.iter().chain(&children).all(|other| other.text != child.text);
            if let Some(child) = self.compile(recipe, catalog).filter(is_new) {
                children.push(child);
                tries = 0;
            }
        }
        self.designs += children.len();
        children
    }

    fn count(&self) -> u32 {
        self.setup_cache.compiled_scenario.terms.fewest_rovers()
    }

    /// `None` unless it makes a legal rover.
    fn compile(&mut self, recipe: Recipe, catalog: &Catalog) -> Option<Candidate> {
        let scenario = &self.setup_cache.compiled_scenario;
        let text = recipe.design_text(&self.name, catalog, scenario.scenario(), &scenario.terms)?;
        let compiled =
            read_design(&text, DesignKind::Rover, &self.name).map_err(Diagnostics::from).and_then(|design| {
                let sources = self.library.gather(self.place.clone(), Arc::new(design));
                CompiledRover::new(Arc::new(Analysis::new(sources, catalog)))
            });
        let build = compiled.inspect_err(|problems| log::debug!("a design is passed over: {problems}")).ok()?;
        let is_legal = scenario.terms.judge("it", &[(&build, self.count())]).is_empty();
        is_legal.then(|| Candidate { recipe, text, build: Arc::new(build), matches: Vec::new() })
    }

    fn setup(&self, build: &Arc<CompiledRover>) -> Result<Arc<Setup>, Diagnostics> {
        let mut entrants =
            vec![Entrant { location: self.place.clone(), team: Some("counter".into()), count: self.count() }];
        entrants.extend(self.target.entrants(Some(&"target".into())));
        self.setup_cache.setup_with(&entrants, |rover| match self.target.build(rover) {
            Some(target) => Ok(target),
            None if *rover == self.place => Ok(build.clone()),
            None => self.setup_cache.build(rover),
        })
    }

    fn progress(&self, win_rate: f64) -> CounterProgress {
        CounterProgress { share: (self.rover_ticks as f32 / EFFORT as f32).min(1.0), designs: self.designs, win_rate }
    }

    /// On so many seeds that none has played yet.
    async fn play_alone(&mut self, one: &mut Candidate, seeds: u64, workers: &Workers) -> Result<(), Diagnostics> {
        self.next_seed += seeds;
        self.play(std::slice::from_mut(one), self.next_seed - seeds..self.next_seed, workers).await
    }

    async fn play(&mut self, field: &mut [Candidate], seeds: Range<u64>, workers: &Workers) -> Result<(), Diagnostics> {
        let setups = field.iter().map(|own| self.setup(&own.build)).collect::<Result<Vec<_>, _>>()?;
        let matches = (0..field.len()).flat_map(|index| seeds.clone().map(move |seed| (index, seed)));
        let played = workers.map(matches, |(index, seed)| -> Result<_, Diagnostic> {
            let mut game = Game::new(setups[index].clone(), seed)?;
            let end = game.play_out(USUAL_TICK_LIMIT, workers);
            Ok(end.map(|end| (index, Performance::at(end, Setup::PLAYER, USUAL_TICK_LIMIT), end.rover_ticks)))
        });
        for (index, performance, rover_ticks) in
            played.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten()
        {
            field[index].matches.push(performance);
            self.rover_ticks += rover_ticks;
        }
        workers.pause().await;
        Ok(())
    }
}
