//! `roverwire run`

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::lineup::LineUp;
use super::net::{NetFlags, Surroundings};
use super::{Context, Outcome, printable, progress_bar, report};
use crate::base::{Diagnostic, TICKS_PER_SECOND, counted, limits};

use crate::game::{Game, Progress, Replay, Summary, USUAL_TICK_LIMIT, Verdict};

const ROWS_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Run {
    /// A scenario's name or file
    scenario: PathBuf,
    #[command(flatten)]
    line_up: LineUp,
    /// Play on from your saved progress, and save it if the match is completed
    #[arg(long, conflicts_with = "solution")]
    progress: bool,
    /// Stop after this many ticks, at 30 a second
    #[arg(long, default_value_t = USUAL_TICK_LIMIT, value_name = "N")]
    ticks: u32,
    /// Threads to use; the result is the same on any number [default: all cores, for a large match]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::THREADS as i64))]
    threads: Option<u16>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write what Log parts receive to this file, as JSON lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write the match to this file, for `replay`, `render` and the window
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    net: NetFlags,
}

#[derive(serde::Serialize)]
struct Timed<'a> {
    sim_seconds: f64,
    #[serde(flatten)]
    summary: &'a Summary,
}

impl Run {
    pub(super) fn execute(self, context: &mut Context) -> Outcome {
        let mut setup = self.line_up.prepare(context, &self.scenario)?;
        let mut progress = self.progress.then(|| {
            let (progress, problems) = Progress::load(&context.library.workspace);
            problems.iter().for_each(report);
            setup.terms.carry_over(&progress);
            progress
        });
        let setup = Arc::new(setup);
        let threads = self.threads.map_or_else(|| setup.suitable_threads(), usize::from);
        let mut game = Game::new(setup, self.line_up.seed)?;
        game.use_threads(threads)?;
        self.replay.iter().chain(&self.log).try_for_each(|path| spare_designs(path))?;
        if self.replay.is_some() {
            game.keep_hashes();
        }
        let surroundings = self.net.surroundings(game.setup())?;
        let spent = play(&mut game, self.ticks, self.log.as_deref(), surroundings)?;
        self.replay.iter().try_for_each(|path| Replay::of(&game)?.save(path))?;
        progress.iter_mut().try_for_each(|progress| progress.record(&game, &context.library.workspace))?;
        print_result(context, &game, spent, self.json)
    }
}

pub(super) fn print_result(context: &mut Context, game: &Game, spent: Duration, json: bool) -> Outcome {
    game.fault_warnings().for_each(report);
    let summary = game.summary();
    if json {
        return Ok(context.print_json(&Timed { sim_seconds: spent.as_secs_f64(), summary: &summary })?);
    }
    Ok(print_summary(&mut context.out, game, summary)?)
}

/// Refuses a file to write that is named as a design is, which is most likely a slip.
pub(super) fn spare_designs(path: &Path) -> Result<(), Diagnostic> {
    if crate::workspace::Location::File(path.to_owned()).kind().is_none() {
        return Ok(());
    }
    let problem = Diagnostic::error("this would overwrite a design").in_file(path.display());
    Err(problem.help("name a log something like `match.jsonl`, and a replay `match.replay`"))
}

/// Plays until `ticks`, or until the match ends or parts from its recording. Returns the time spent in ticks alone.
pub(super) fn play(
    game: &mut Game,
    ticks: u32,
    log: Option<&Path>,
    mut surroundings: Surroundings,
) -> Result<Duration, Diagnostic> {
    let mut log = log.map(Log::create).transpose()?;
    game.keep_log(log.is_some());
    let progress = progress_bar(ticks.into(), "tick");
    let mut spent = Duration::ZERO;
    while game.state().verdict.is_none() && game.state().tick < ticks && game.diverged_at().is_none() {
        surroundings.keep_pace();
        let started = Instant::now();
        surroundings.step(game);
        spent += started.elapsed();
        if let Some(log) = &mut log {
            log.append(game)?;
        }
        if spent > Duration::from_millis(300) {
            progress.set_position(game.state().tick.into());
        }
    }
    surroundings.leave();
    log.map(Log::finish).transpose()?;
    Ok(spent)
}

struct Log<'a> {
    path: &'a Path,
    file: BufWriter<File>,
}

impl<'a> Log<'a> {
    fn create(path: &'a Path) -> Result<Self, Diagnostic> {
        Ok(Self { path, file: BufWriter::new(File::create(path).map_err(|error| Self::problem(path, &error))?) })
    }

    fn append(&mut self, game: &Game) -> Result<(), Diagnostic> {
        let written = game.log().try_for_each(|line| {
            serde_json::to_writer(&mut self.file, &line)?;
            writeln!(self.file)
        });
        written.map_err(|error| Self::problem(self.path, &error))
    }

    fn finish(mut self) -> Result<(), Diagnostic> {
        self.file.flush().map_err(|error| Self::problem(self.path, &error))
    }

    fn problem(path: &Path, error: &std::io::Error) -> Diagnostic {
        Diagnostic::error(format!("the log can't be written: {error}")).in_file(path.display())
    }
}

fn print_summary(out: &mut impl Write, game: &Game, mut summary: Summary) -> std::io::Result<()> {
    let result = match (&summary.winner, game.state().verdict) {
        (Some(winner), _) => format!("{} wins", printable(winner)),
        (None, Some(Verdict::Failed)) => "Lost".to_owned(),
        (None, Some(_)) => "A draw".to_owned(),
        (None, None) => "Stopped".to_owned(),
    };
    let seconds = f64::from(summary.ticks) / f64::from(TICKS_PER_SECOND);
    writeln!(
        out,
        "{result} after {seconds:.1} s ({}, seed {}).",
        counted(summary.ticks as usize, "tick"),
        summary.seed
    )?;
    summary.message.iter().try_for_each(|message| writeln!(out, "{}", printable(message)))?;
    if game.state().verdict.is_some() {
        for rule in game.setup().broken_rules() {
            writeln!(out, "Outside the scenario's limits: {rule}.")?;
        }
    }
    if summary.completed {
        let score = summary.score.map(|score| format!(" with a score of {score}")).unwrap_or_default();
        writeln!(out, "Completed{score}.")?;
        if let Some(funds) = game.setup().terms.funds().filter(|_| game.setup().scenario().is_mission()) {
            writeln!(out, "Resources: {funds} at the start, {} at the end.", game.resources_left())?;
        }
    }
    summary.rovers.sort_by(|a, b| b.damage_dealt.total_cmp(&a.damage_dealt));
    writeln!(out, "\n{:<20} {:<20} {:>6} {:>6} {:>7} {:>6}", "rover", "team", "health", "shots", "damage", "kills")?;
    for rover in summary.rovers.iter().take(ROWS_SHOWN) {
        let (name, team) = (printable(&rover.name), printable(&rover.team));
        writeln!(
            out,
            "{name:<20} {team:<20} {:>6} {:>6} {:>7.0} {:>6}",
            rover.health.ceil(),
            rover.shots,
            rover.damage_dealt,
            rover.kills
        )?;
    }
    if summary.rovers.len() > ROWS_SHOWN {
        writeln!(out, "and {} more; --json lists them all", summary.rovers.len() - ROWS_SHOWN)?;
    }
    Ok(())
}
