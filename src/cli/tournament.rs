//! `roverwire tournament` and `roverwire merge`

use std::io::{self, Write};
use std::path::PathBuf;

use super::{CliResult, Context, check_outputs, interrupt, playing, printable, progress_bar, report};
use crate::base::{Diagnostic, counted, limits};
use crate::design::DesignKind;
use crate::game::Replay;
use crate::league::{self, Journal, Results, ResultsReport, Rounds, Shard, Standings, Submission, Tournament};
use crate::platform::{StoragePath, Workers, run_to_end};
use crate::workspace::write_atomically;

/// More columns than this would wrap in a terminal.
const HEAD_TO_HEAD_ENTRIES: usize = 12;

/// The arguments of `tournament`.
#[derive(clap::Args)]
pub struct TournamentArgs {
    /// A scenario's name or file. It can't be a challenge
    scenario: PathBuf,
    /// The entries: rovers, by name or file
    #[arg(required = true, value_name = "FILE")]
    rovers: Vec<PathBuf>,
    /// Each pair plays twice on each seed, once from each start
    #[arg(long, default_value_t = Rounds::default().seeds, value_name = "N")]
    seeds: u32,
    /// The seeds count up from this one
    #[arg(long, default_value_t = Rounds::default().first_seed, value_name = "N")]
    first_seed: u64,
    /// A match that has not ended after this many ticks is a draw
    #[arg(long, default_value_t = Rounds::default().tick_limit, value_name = "N")]
    ticks: u32,
    #[command(flatten)]
    threads: Threads,
    /// Play only the Ith of N parts, and print it as JSON for `merge`
    #[arg(long, value_name = "I/N", conflicts_with_all = ["csv", "matches_csv"])]
    shard: Option<Shard>,
    /// Resume from this file, and keep it [default: one in the workspace, until the end]
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Play only the match of this number, and print what `run` would
    #[arg(long = "match", value_name = "N", conflicts_with_all = ["shard", "journal", "csv", "matches_csv"])]
    only_match: Option<u32>,
    /// Write that match to this file, for `replay`, `render` and the window
    #[arg(long, value_name = "FILE", requires = "only_match")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

/// The flag for the number of [`Workers`].
#[derive(clap::Args)]
pub struct Threads {
    /// Threads to use; the result is the same on any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::THREADS as i64))]
    threads: Option<u16>,
}

impl Threads {
    /// Ctrl-C stops them.
    pub fn start(&self) -> Result<Workers, Diagnostic> {
        let workers = Workers::new(self.threads.map(usize::from))?;
        let to_stop = workers.clone();
        interrupt::catch(move || to_stop.stop())?;
        Ok(workers)
    }
}

impl TournamentArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let scenario = context.locate(DesignKind::Scenario, &self.scenario)?;
        let apply = |file: &PathBuf| Submission {
            asked: file.display().to_string(),
            found: context.locate(DesignKind::Rover, file),
        };
        let submissions = self.rovers.iter().map(apply).collect();
        let rounds = Rounds { first_seed: self.first_seed, seeds: self.seeds, tick_limit: self.ticks };
        let tournament = Tournament::prepare(&mut context.library, &context.catalog, &scenario, submissions, rounds)?;
        check_outputs(self.output.files().chain(&self.journal).chain(&self.replay), &self.rovers)?;
        for problem in &tournament.warnings {
            report(problem);
        }
        match self.only_match {
            Some(number) => self.play_one(context, &tournament, number),
            None => self.play_all(context, &tournament),
        }
    }

    fn play_one(&self, context: &mut Context, tournament: &Tournament, number: u32) -> CliResult {
        let mut game = tournament.game(number)?;
        game.keep_replay();
        interrupt::defer()?;
        let (game, spent) = playing::play(game, self.ticks, playing::PlayOptions::default())?;
        let saved = self.replay.iter().try_for_each(|path| Replay::of(&game)?.save(&path.into()));
        let printed = playing::print_result(context, &game, spent, self.output.json);
        saved?;
        printed
    }

    fn play_all(&self, context: &mut Context, tournament: &Tournament) -> CliResult {
        let mut results = tournament.results(self.shard.unwrap_or(Shard::WHOLE));
        let mut journal = match &self.journal {
            Some(path) => Some(Journal::open(&path.into(), &mut results)?),
            None => Journal::open_usual(&context.library.workspace, &mut results).map_err(report).ok(),
        };
        let (played, total) = results.progress();
        if played > 0 {
            report(format!("Resuming: {played} of {total} matches are played already."));
        }
        let bar = progress_bar(total as u64, "match").with_position(played as u64);
        let workers = self.threads.start()?;
        run_to_end(tournament.play(&mut results, journal.as_mut(), &workers, |_, _| bar.inc(1)))?;
        drop(bar);
        if !results.is_complete() {
            let (played, total) = results.progress();
            let rest = if journal.is_some() { " The same command plays the rest." } else { "" };
            report(format!("Stopped after {played} of {total} matches.{rest}"));
            return Ok(());
        }
        self.output.deliver(context, &results, self.shard.is_some())?;
        if self.journal.is_none()
            && let Some(usual) = journal
        {
            usual.discard();
        }
        Ok(())
    }
}

/// The arguments of `merge`.
#[derive(clap::Args)]
pub struct MergeArgs {
    /// What `tournament --shard` printed, for every shard, in any order
    #[arg(required = true, value_name = "FILE")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

impl MergeArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        check_outputs(self.output.files(), &self.shards)?;
        let shards: Vec<StoragePath> = self.shards.iter().map(StoragePath::from).collect();
        self.output.deliver(context, &league::merge(&shards)?, false)
    }
}

#[derive(clap::Args)]
struct OutputArgs {
    /// Print the standings and every match as one JSON object
    #[arg(long)]
    json: bool,
    /// Write the standings, with the head-to-head table, to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a row for each match to this file
    #[arg(long, value_name = "FILE")]
    matches_csv: Option<PathBuf>,
}

impl OutputArgs {
    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.csv.iter().chain(&self.matches_csv)
    }

    fn deliver(&self, context: &mut Context, results: &Results, is_shard: bool) -> CliResult {
        if let Some(path) = &self.csv {
            write_atomically(&path.into(), &league::standings_csv(&results.standings()))?;
        }
        if let Some(path) = &self.matches_csv {
            write_atomically(&path.into(), &league::matches_csv(results))?;
        }
        if self.json || is_shard {
            context.print_json(&ResultsReport::of(results))?;
        } else {
            print_tables(&mut context.out, results)?;
        }
        Ok(context.out.flush()?)
    }
}

fn print_tables(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let plan = &results.plan;
    let Standings(standings) = results.standings();
    let matches = results.progress().0;
    let seeds = counted(plan.rounds.seeds as usize, "seed");
    writeln!(out, "{}: {matches} matches on {seeds}. Results hash {}.", printable(&plan.scenario), results.hash())?;
    results.refused.iter().try_for_each(|refusal| writeln!(out, "Left out: {}.", printable(&refusal.entry)))?;
    let width = plan.entries.iter().map(|name| name.chars().count()).fold("entry".len(), usize::max);
    writeln!(out, "\nrank  {:<width$}  rating     won   drawn    lost  win rate (95% interval)", "entry")?;
    for own in &standings {
        let (name, tally) = (printable(&own.name), own.tally);
        write!(out, "{:>4}  {name:<width$}  {:>6.0}", own.rank, own.rating)?;
        writeln!(out, "{:>8}{:>8}{:>8}  {}", tally.wins, tally.draws, tally.losses, tally.spelled_rate())?;
    }
    if standings.len() > HEAD_TO_HEAD_ENTRIES {
        return writeln!(out, "\nThe head-to-head table is too wide to print; --csv and --json have it.");
    }
    let tallies = standings.iter().flat_map(|own| &own.head_to_head);
    let cell = 2 + tallies.map(|tally| tally.to_string().len()).max().unwrap_or(0);
    write!(out, "\nWon-drawn-lost, by each row against each column:\n{:6}{:width$}", "", "")?;
    (1..=standings.len()).try_for_each(|column| write!(out, "{column:>cell$}"))?;
    for (row, own) in standings.iter().enumerate() {
        write!(out, "\n{:>4}  {:<width$}", row + 1, printable(&own.name))?;
        for (column, tally) in own.head_to_head.iter().enumerate() {
            if column == row { write!(out, "{:>cell$}", ".") } else { write!(out, "{tally:>cell$}") }?;
        }
    }
    writeln!(out)
}
