//! `roverwire run`

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Context, Outcome, printable, report};
use crate::base::{Diagnostic, Name, TICKS_PER_SECOND, counted, limits};
use crate::design::{DesignKind, Strength};
use crate::game::{Entrant, Game, Programme, Progress, Setup, Summary, Verdict};
use crate::parts::Keys;

const ROWS_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Run {
    /// A scenario's name or file
    scenario: PathBuf,
    /// Enter a rover, by name or file; may be repeated
    #[arg(long = "rover", value_name = "FILE[,team=NAME][,count=N]", value_parser = parse_entry)]
    rovers: Vec<Entry>,
    /// Enter the scenario's own solution
    #[arg(long)]
    solution: bool,
    /// Play on from your saved progress, and save it if the match is completed
    #[arg(long, conflicts_with = "solution")]
    progress: bool,
    /// How strong the scenario's opponents are
    #[arg(long, value_enum, default_value_t)]
    opponents: Strength,
    /// Decides start places, obstacles and every random number
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Stop after this many ticks, at 30 a second
    #[arg(long, default_value_t = 600 * TICKS_PER_SECOND, value_name = "N")]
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
}

#[derive(Clone)]
struct Entry {
    file: PathBuf,
    team: Option<Name>,
    count: u32,
}

/// A comma starts an option only before `word=`, so that file and team names may hold commas.
fn parse_entry(text: &str) -> Result<Entry, String> {
    let starts_option = |&at: &usize| {
        text[at + 1..].split_once('=').is_some_and(|(key, _)| key.trim().chars().all(char::is_alphabetic))
    };
    let mut cuts: Vec<usize> = text.match_indices(',').map(|(at, _)| at).filter(starts_option).collect();
    cuts.push(text.len());
    let mut entry = Entry { file: text[..cuts[0]].into(), team: None, count: 1 };
    for (key, value) in cuts.windows(2).filter_map(|cut| text[cut[0] + 1..cut[1]].split_once('=')) {
        match key.trim() {
            "team" if value.is_empty() || value.len() > limits::TEXT_BYTES => {
                return Err(format!("a team's name has 1 to {} bytes", limits::TEXT_BYTES));
            }
            "team" => entry.team = Some(value.into()),
            "count" => {
                entry.count = value
                    .trim()
                    .parse()
                    .map_err(|_| format!("`count` must be a whole number from 0 to {}, not `{value}`", u32::MAX))?
            }
            key => return Err(format!("there is no option `{key}`; there are `team` and `count`")),
        }
    }
    Ok(entry)
}

#[derive(serde::Serialize)]
struct Timed<'a> {
    sim_seconds: f64,
    #[serde(flatten)]
    summary: &'a Summary,
}

impl Run {
    pub(super) fn execute(self, context: &mut Context) -> Outcome {
        let mut setup = self.prepare(context)?;
        let mut progress = self.progress.then(|| {
            let (progress, problems) = Progress::load(&context.library.workspace);
            problems.iter().for_each(report);
            setup.terms.carry_over(&progress);
            progress
        });
        let setup = Arc::new(setup);
        let threads = self.threads.map_or_else(|| setup.suitable_threads(), usize::from);
        let mut game = Game::new(setup, self.seed)?;
        game.use_threads(threads)?;
        let spent = self.play(&mut game)?;

        game.fault_warnings().for_each(report);
        progress.iter_mut().try_for_each(|progress| progress.record(&game, &context.library.workspace))?;
        let summary = game.summary();
        if self.json {
            return Ok(context.print_json(&Timed { sim_seconds: spent.as_secs_f64(), summary: &summary })?);
        }
        Ok(print_summary(&mut context.out, &game, summary)?)
    }

    fn prepare(&self, context: &mut Context) -> Result<Setup, super::Failure> {
        let scenario = context.locate(DesignKind::Scenario, &self.scenario)?;
        let mut entrants = Vec::new();
        if self.solution {
            entrants = Programme::load(&mut context.library, &context.catalog, &scenario)?.solution;
            if entrants.is_empty() {
                return Err(scenario.problem("this scenario has no solution").into());
            }
        }
        for Entry { file, team, count } in &self.rovers {
            entrants.push(Entrant {
                location: context.locate(DesignKind::Rover, file)?,
                team: team.clone(),
                count: *count,
            });
        }
        Ok(Setup::prepare(&mut context.library, &context.catalog, &scenario, &entrants, self.opponents)?)
    }

    /// Returns the time spent in ticks alone.
    fn play(&self, game: &mut Game) -> Result<Duration, Diagnostic> {
        let mut log = self.log.as_deref().map(Log::create).transpose()?;
        game.keep_log(log.is_some());
        let style = ProgressStyle::with_template("{wide_bar} tick {pos} of at most {len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let progress =
            ProgressBar::new(self.ticks.into()).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
        let mut spent = Duration::ZERO;
        while game.state().verdict.is_none() && game.state().tick < self.ticks {
            let started = Instant::now();
            game.step(Keys::default());
            spent += started.elapsed();
            if let Some(log) = &mut log {
                log.append(game)?;
            }
            if spent > Duration::from_millis(300) {
                progress.set_position(game.state().tick.into());
            }
        }
        log.map(Log::finish).transpose()?;
        Ok(spent)
    }
}

struct Log<'a> {
    path: &'a Path,
    file: BufWriter<File>,
}

impl<'a> Log<'a> {
    fn create(path: &'a Path) -> Result<Self, Diagnostic> {
        if crate::workspace::Location::File(path.to_owned()).kind().is_some() {
            return Err(Diagnostic::error("the log would overwrite a design")
                .in_file(path.display())
                .help("name it something like `match.jsonl`"));
        }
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
