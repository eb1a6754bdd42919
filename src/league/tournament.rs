//! Takes entries, and plays their matches.

use std::sync::{Arc, Mutex, PoisonError};

use super::admission::{Admission, Field};
use super::{
    Entry, Fingerprint, Fixture, Journal, MatchOutcome, Notes, Plan, Results, Rounds, SetupCache, Shard, Submission,
    TournamentFormat,
};
use crate::base::{Diagnostic, Diagnostics, Name, limits};
use crate::catalog::Catalog;
use crate::game::{CompiledRover, CompiledScenario, Game, Setup};
use crate::platform::{Workers, machine};
use crate::workspace::{Library, Location, Workspace};

/// The entries of a [`Plan`], compiled and ready to play into [`Results`].
pub struct Tournament {
    pub plan: Arc<Plan>,
    /// The entries that are left out, and all else that the organiser should know.
    pub warnings: Vec<Diagnostic>,
    /// As in the plan.
    pub entries: Vec<Entry>,
    /// Where the entries' skins are.
    pub(super) workspace: Workspace,
    setup_cache: SetupCache,
    notes: Notes,
}

impl Tournament {
    /// Compiles each design once. An entry that is illegal or can't play is left out, as long as enough remain.
    pub fn prepare(
        library: &mut Library,
        catalog: &Catalog,
        scenario: &Location,
        submissions: Vec<Submission>,
        rounds: Rounds,
    ) -> Result<Self, Diagnostics> {
        if submissions.len() > limits::ENTRIES {
            Plan::check_entries(submissions.len(), rounds.format)?;
        }
        let compiled_scenario = scenario_for(library, catalog, scenario, rounds.format)?;
        let setup_cache = SetupCache::open(library, catalog, compiled_scenario, rounds.opponents);
        let CompiledScenario { terms, is_versus, referee, .. } = &setup_cache.compiled_scenario;
        let rules = setup_cache.compiled_scenario.scenario();
        let most_bytes = (limits::ENTRIES_BYTES / submissions.len().max(1) as u64).min(limits::ENTRY_BYTES);
        let mut admission = Admission::default();
        for submission in submissions {
            let entry = Entry::load(library, catalog, terms, &submission, most_bytes);
            match entry.and_then(|entry| try_to_place(&setup_cache, entry, rounds)) {
                Ok(entry) => {
                    let violations = entry.violations(terms);
                    admission.consider(submission, entry, violations, rounds.is_open);
                }
                Err(problems) => admission.refuse(&submission, problems),
            }
        }
        let refusals = admission.warnings.len();
        let Field { entries, illegal } = admission.finish(library, rules);
        let Admission { refused, warnings, .. } = admission;
        let (names, entries): (Vec<Name>, Vec<Entry>) = entries.into_iter().unzip();
        let sides = rules.sides().count();
        let has_heats = rounds.format == TournamentFormat::FreeForAll && *is_versus && sides < names.len();
        let plan = Plan {
            scenario: referee.analysis.design().name.clone(),
            fingerprint: Fingerprint::of(&setup_cache, &names, &entries, rounds)?,
            entries: names,
            illegal,
            heat_size: has_heats.then_some(sides),
            rounds,
        };
        if let Err(problem) = plan.check_size() {
            return Err(Diagnostics([vec![problem], warnings].concat()));
        }
        let notes = Notes { refused, warnings: warnings[refusals..].iter().map(|own| own.message.clone()).collect() };
        let workspace = library.workspace.clone();
        let tournament = Self { plan: Arc::new(plan), warnings, entries, workspace, setup_cache, notes };
        // Each has room alone, and all of a free-for-all may not have.
        tournament.game(1)?;
        Ok(tournament)
    }

    /// With nothing played yet.
    pub fn results(&self, shard: Shard) -> Results {
        Results::new(self.plan.clone(), shard, self.notes.clone())
    }

    /// As many of the threads that are `wanted`, or of the cores, as have the memory for a match each.
    pub fn threads(&self, wanted: Option<usize>) -> usize {
        let mut sizes: Vec<u64> = self.entries.iter().map(Entry::match_bytes).collect();
        sizes.sort_unstable();
        let mut bytes: u64 = sizes.iter().rev().take(self.plan.sides_a_match()).sum();
        let builds = || self.entries.iter().flat_map(|entry| &entry.rovers).map(|(build, _)| build);
        if builds().any(|build| build.rig.capacity > 0) {
            let largest = builds().map(|build| build.bytes()).fold(CompiledRover::BODY_BYTES, u64::max);
            bytes += (largest * limits::BUILT_ROVERS as u64).min(limits::BUILT_BYTES);
        }
        let threads = wanted.unwrap_or_else(machine::cores).min(limits::THREADS);
        if bytes * threads as u64 <= limits::SURE_MATCH_BYTES {
            return threads;
        }
        threads.min((machine::memory_bytes() / 2 / bytes).max(1) as usize)
    }

    /// A match at its first tick. With one rover a side, it is the very match that `run` plays.
    pub fn game(&self, number: u32) -> Result<Game, Diagnostics> {
        let all = self.plan.matches(Shard::WHOLE);
        if !all.contains(&number) {
            return Err(
                Diagnostic::error(format!("there is no match {number}: they run from 1 to {}", all.len())).into()
            );
        }
        let Fixture { seed, sides } = self.plan.fixture(number);
        let sides: Vec<_> = sides.into_iter().map(|side| (&self.plan.entries[side], &self.entries[side])).collect();
        Ok(Game::new(setup_of(&self.setup_cache, &sides)?, seed)?)
    }

    /// Plays a match again, for a [`Replay`](crate::game::Replay) to be made of it.
    pub fn recorded_game(&self, number: u32) -> Result<Game, Diagnostics> {
        let mut game = self.game(number)?;
        game.keep_replay();
        game.run_until(self.plan.rounds.tick_limit);
        Ok(game)
    }

    /// Plays what `results` lacks, until the workers are stopped. Each match goes to the journal, and then to `tell`.
    pub async fn play(
        &self,
        results: &mut Results,
        journal: Option<&mut Journal>,
        workers: &Workers,
        tell: impl FnMut(u32, MatchOutcome) + Send,
    ) -> Result<(), Diagnostics> {
        let pending: Vec<u32> = results.pending().collect();
        let outputs = Mutex::new((results, journal, tell));
        let play = |number| {
            let mut game = self.game(number)?;
            if game.play_out(self.plan.rounds.tick_limit, workers).is_none() {
                return Ok(());
            }
            let outcome = MatchOutcome::of(&game, &self.plan);
            let (results, journal, tell) = &mut *outputs.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(journal) = journal {
                journal.write(&outcome.describe(&results.plan, number))?;
            }
            results.record(number, outcome.clone());
            tell(number, outcome);
            Ok(())
        };
        // The matches start in order, so the standings so far are of whole seeds.
        workers.try_for_each(pending.into_iter(), play).await
    }
}

fn scenario_for(
    library: &mut Library,
    catalog: &Catalog,
    scenario: &Location,
    format: TournamentFormat,
) -> Result<CompiledScenario, Diagnostics> {
    let compiled_scenario = CompiledScenario::load(library, catalog, scenario)?;
    let rules = compiled_scenario.scenario();
    let problem = match format {
        _ if format.suits(rules) && format == TournamentFormat::Scores => return Ok(compiled_scenario),
        _ if format.suits(rules) => return compiled_scenario.for_rivals(library, catalog),
        TournamentFormat::Scores => scenario
            .problem("this scenario is no challenge and has no opponents, so there is nothing to score against")
            .help("choose another format"),
        _ => scenario
            .problem(
                "this scenario is a challenge, for one side against its own opponents, so entries can't meet in it",
            )
            .help("rank them with `--format scores`"),
    };
    Err(problem.into())
}

fn setup_of(setup_cache: &SetupCache, sides: &[(&Name, &Entry)]) -> Result<Arc<Setup>, Diagnostics> {
    let entrants: Vec<_> = sides.iter().flat_map(|(name, entry)| entry.entrants(Some(name))).collect();
    setup_cache.setup_with(&entrants, |rover| match sides.iter().find_map(|(_, entry)| entry.build(rover)) {
        Some(build) => Ok(build),
        None => setup_cache.build(rover),
    })
}

/// Fails if the arena has no room for the entry, against itself unless it plays alone.
fn try_to_place(setup_cache: &SetupCache, entry: Entry, rounds: Rounds) -> Result<Entry, Diagnostics> {
    let names = ["the entry", "its mirror"].map(Name::from);
    let count = if rounds.format == TournamentFormat::Scores { 1 } else { 2 };
    let sides: Vec<_> = names.iter().take(count).map(|name| (name, &entry)).collect();
    Game::new(setup_of(setup_cache, &sides)?, rounds.first_seed)?;
    Ok(entry)
}
