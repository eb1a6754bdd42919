//! `roverwire tournament` and `roverwire merge`

use std::io::Write;
use std::path::PathBuf;

use super::rover_arg::RoverArg;
use super::standings::print_tables;
use super::{CliResult, Context, check_outputs, interrupt, playing, progress_bar, report};
use crate::base::{Diagnostic, limits};
use crate::design::{DesignKind, Strength};
use crate::league::{self, Journal, Results, ResultsReport, Rounds, Shard, Site, Tournament, TournamentFormat};
use crate::platform::{StoragePath, Workers, run_to_end};
use crate::workspace::write_atomically;

/// The arguments of `tournament`.
#[derive(clap::Args)]
pub struct TournamentArgs {
    /// A scenario's name or file
    scenario: PathBuf,
    /// The entries: rovers by name or file, bundles, or folders of them. Files of one team are one entry
    #[arg(required = true, value_name = "FILE[,team=NAME][,count=N]", value_parser = RoverArg::parser())]
    entries: Vec<RoverArg>,
    #[arg(long, value_enum, default_value_t)]
    format: TournamentFormat,
    /// Let illegal entries play, and mark them
    #[arg(long)]
    open: bool,
    /// How strong the scenario's opponents are, for `--format scores`
    #[arg(long, value_enum, default_value_t)]
    opponents: Strength,
    /// How many seeds to play on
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
    #[arg(long, value_name = "I/N", conflicts_with_all = ["csv", "matches_csv", "report", "from"])]
    shard: Option<Shard>,
    /// Resume from this file, and keep it [default: one in the workspace, until the end]
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Take the matches from this JSON, which `merge` printed, so as to write a report without playing them again
    #[arg(long, value_name = "FILE", conflicts_with = "journal")]
    from: Option<PathBuf>,
    /// Play only the match of this number, and print what `run` would
    #[arg(long = "match", value_name = "N", conflicts_with_all = ["shard", "journal", "csv", "matches_csv", "report", "from"])]
    only_match: Option<u32>,
    /// Write that match to this file, for `replay`, `render` and the window
    #[arg(long, value_name = "FILE", requires = "only_match")]
    replay: Option<PathBuf>,
    /// Write only what there was to see, so that the replay gives away no wiring
    #[arg(long, requires = "replay")]
    sealed: bool,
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
    pub fn asked(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    /// Ctrl-C stops them.
    pub fn start(&self) -> Result<Workers, Diagnostic> {
        Self::start_some(self.asked())
    }

    fn start_some(threads: Option<usize>) -> Result<Workers, Diagnostic> {
        let workers = Workers::new(threads)?;
        let to_stop = workers.clone();
        interrupt::catch(move || to_stop.stop())?;
        Ok(workers)
    }
}

impl TournamentArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let scenario = context.locate(DesignKind::Scenario, &self.scenario)?;
        let submissions = RoverArg::submissions(&self.entries, context)?;
        let rounds = Rounds {
            format: self.format,
            is_open: self.open,
            opponents: self.opponents,
            first_seed: self.first_seed,
            seeds: self.seeds,
            tick_limit: self.ticks,
        };
        let handed_in =
            submissions.iter().flat_map(|own| &own.files).filter_map(|file| file.found.as_ref().ok()?.path());
        let mut inputs: Vec<PathBuf> = handed_in.map(|path| path.as_path().to_owned()).collect();
        inputs.extend(self.entries.iter().map(|own| own.file.clone()).chain(self.from.clone()));
        let tournament = Tournament::prepare(&mut context.library, &context.catalog, &scenario, submissions, rounds)?;
        check_outputs(self.output.files().chain(&self.journal).chain(&self.replay), &inputs)?;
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
        let saved = self.replay.iter().try_for_each(|path| playing::save_replay(&game, path, self.sealed));
        let printed = playing::print_result(context, &game, spent, self.output.json);
        saved?;
        printed
    }

    fn play_all(&self, context: &mut Context, tournament: &Tournament) -> CliResult {
        let mut results = tournament.results(self.shard.unwrap_or(Shard::WHOLE));
        let site = self.output.site()?;
        if let Some(file) = &self.from {
            results.absorb(league::merge(&[file.into()])?).map_err(|difference| {
                let cause = format!("these results are of another tournament, which differs in {difference}");
                Diagnostic::error(cause).in_file(file.display())
            })?;
        }
        let mut journal = match &self.journal {
            None if results.is_complete() => None,
            Some(path) => Some(Journal::open(&path.into(), &mut results)?),
            None => Journal::open_usual(&context.library.workspace, &mut results).map_err(report).ok(),
        };
        let (played, total) = results.progress();
        if played > 0 && self.from.is_none() {
            report(format!("Resuming: {played} of {total} matches are played already."));
        }
        let bar = progress_bar(total as u64, "match").with_position(played as u64);
        let workers = Threads::start_some(Some(tournament.threads(self.threads.asked())))?;
        run_to_end(tournament.play(&mut results, journal.as_mut(), &workers, |_, _| bar.inc(1)))?;
        drop(bar);
        if !results.is_complete() {
            let (played, total) = results.progress();
            let rest = if journal.is_some() { " The same command plays the rest." } else { "" };
            report(format!("Stopped after {played} of {total} matches.{rest}"));
            return Ok(());
        }
        self.output.deliver(context, &results, self.shard.is_some())?;
        if let Some(site) = site {
            run_to_end(site.write(tournament, &results, &workers))?;
            if workers.is_stopped() {
                report("Stopped before the site had its replays. The same command writes them.");
                return Ok(());
            }
            report(format!("The site is at {}", site.page().display()));
        }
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
        let (site, results) = (self.output.site()?, league::merge(&shards)?);
        if let Some(site) = site {
            site.write_tables(&results)?;
            report(
                "The site has only its tables. For pictures and replays, use `tournament --from FILE --report DIR`.",
            );
        }
        self.output.deliver(context, &results, false)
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
    /// Write a static site in this folder, with standings, pictures and sealed replays
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
}

impl OutputArgs {
    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.csv.iter().chain(&self.matches_csv)
    }

    fn site(&self) -> Result<Option<Site>, Diagnostic> {
        self.report.as_ref().map(|folder| Site::at(folder.into())).transpose()
    }

    fn deliver(&self, context: &mut Context, results: &Results, is_shard: bool) -> CliResult {
        if let Some(path) = &self.csv {
            write_atomically(&path.into(), &league::standings_csv(results))?;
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
