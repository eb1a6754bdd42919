//! Plays one match, with its log, and prints its result.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::{CliResult, Context, interrupt, printable, progress_bar, report};
use crate::base::{Diagnostic, TICKS_PER_SECOND, counted};
use crate::game::{Game, Replay, Summary, Verdict};
use crate::net::Network;
use crate::runner::{MatchRunner, RealTime};

const ROWS_SHOWN: usize = 20;
const ACCIDENTS_SHOWN: usize = 4;

#[derive(serde::Serialize)]
struct Timed<'a> {
    sim_seconds: f64,
    #[serde(flatten)]
    summary: &'a Summary,
}

pub(super) fn print_result(context: &mut Context, game: &Game, spent: Duration, json: bool) -> CliResult {
    for problem in game.fault_warnings() {
        report(problem);
    }
    let summary = game.summary();
    if json {
        return Ok(context.print_json(&Timed { sim_seconds: spent.as_secs_f64(), summary: &summary })?);
    }
    Ok(print_summary(&mut context.out, game, summary)?)
}

pub(super) fn save_replay(game: &Game, path: &Path, is_sealed: bool) -> Result<(), Diagnostic> {
    let replay = if is_sealed { Replay::sealed(game) } else { Replay::of(game) };
    replay?.save(&path.into())
}

/// What a match is played with. By default that is nothing, and it runs flat out.
#[derive(Default)]
pub(super) struct PlayOptions<'a> {
    pub log: Option<&'a Path>,
    pub network: Option<Network>,
    pub is_real_time: bool,
}

/// Plays until `ticks`, or until the match ends or is interrupted. Returns it, with the time spent in ticks alone.
pub(super) fn play(mut game: Game, ticks: u32, options: PlayOptions) -> Result<(Game, Duration), Diagnostic> {
    let mut log = options.log.map(Log::create).transpose()?;
    game.keep_log(log.is_some());
    let mut runner = MatchRunner::new(game, options.network);
    let mut real_time = options.is_real_time.then(RealTime::start);
    let progress = progress_bar(ticks.into(), "tick");
    let mut spent = Duration::ZERO;
    while !runner.is_over() && runner.game().state().tick < ticks {
        if let Some(real_time) = &mut real_time {
            real_time.wait_for_next_tick();
        }
        let started = Instant::now();
        while !runner.wait_for_servers(Duration::from_millis(50)) && !interrupt::has_come() {}
        if interrupt::has_come() {
            break;
        }
        runner.step();
        spent += started.elapsed();
        for warning in runner.take_warnings() {
            report(warning);
        }
        if let Some(log) = &mut log {
            log.append(runner.game())?;
        }
        if spent > Duration::from_millis(300) {
            progress.set_position(runner.game().state().tick.into());
        }
    }
    let (game, warnings) = runner.finish();
    for warning in warnings {
        report(warning);
    }
    log.map(Log::finish).transpose()?;
    Ok((game, spent))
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
    for rule in game.setup().broken_rules() {
        writeln!(out, "Outside the scenario's limits: {}.", printable(&rule))?;
    }
    if summary.completed {
        let score = summary.score.map(|score| format!(" with a score of {score}")).unwrap_or_default();
        writeln!(out, "Completed{score}.")?;
        if game.setup().scenario().is_mission()
            && let Some(funds) = game.setup().terms.funds()
        {
            writeln!(out, "Resources: {funds} at the start, {} at the end.", game.resources_left())?;
        }
    }
    let teams = game.setup().teams.iter().zip(game.team_figures());
    for sentence in teams.filter_map(|(name, figures)| figures.accident_sentence(name)).take(ACCIDENTS_SHOWN) {
        writeln!(out, "{}", printable(&sentence))?;
    }
    summary.rovers.sort_by(|a, b| b.damage_dealt.total_cmp(&a.damage_dealt));
    writeln!(out, "\n{:<20} {:<20} {:>6} {:>6} {:>7} {:>6}", "rover", "team", "health", "shots", "damage", "kills")?;
    for rover in summary.rovers.iter().take(ROWS_SHOWN) {
        let name = printable(&rover.name);
        let team = printable(&rover.team);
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
