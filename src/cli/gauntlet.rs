//! `roverwire gauntlet`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::tournament::Threads;
use super::{CliResult, Context, Failure, printable, progress_bar};
use crate::base::{Name, counted};
use crate::design::{DesignKind, Strength};
use crate::game::{CompiledScenario, Setup, Violation};
use crate::league::{Fight, Ladder, Tally};
use crate::platform::{Workers, run_to_end};

const MOST_SEEDS: i64 = 1_000_000;

/// The arguments of `gauntlet`.
#[derive(clap::Args)]
pub struct GauntletArgs {
    /// A rover's name or file
    file: PathBuf,
    /// The scenario whose rivals it fights
    #[arg(long, default_value = "duel", value_name = "SCENARIO")]
    scenario: PathBuf,
    /// Matches against each rival, on the seeds from 1
    #[arg(long, default_value_t = Fight::SEEDS, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MOST_SEEDS))]
    seeds: u32,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct GauntletReport {
    rover: Name,
    seeds: u32,
    rivals: Vec<RivalLine>,
    /// `None` if there are violations.
    rating: Option<u32>,
    violations: Vec<Violation>,
}

#[derive(Serialize)]
struct RivalLine {
    name: Name,
    #[serde(flatten)]
    record: Tally,
    beaten: bool,
}

impl GauntletArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let fights = self.prepare(context)?;
        let workers = Workers::new(self.threads.asked())?;
        let bar = progress_bar(fights.len() as u64 * u64::from(self.seeds), "match");
        let mut rivals = Vec::new();
        let mut violations: Vec<Violation> = Vec::new();
        for fight in &fights {
            let Some(record) = run_to_end(fight.play(self.seeds, &workers, || bar.inc(1)))? else { return Ok(()) };
            let broken = fight.violations();
            rivals.push(RivalLine {
                name: fight.rival_name().clone(),
                record,
                beaten: broken.is_empty() && Fight::is_won(record),
            });
            for violation in broken {
                if violations.iter().all(|known| known.cause != violation.cause) {
                    violations.push(violation);
                }
            }
        }
        drop(bar);
        let ladder = Ladder { records: rivals.iter().map(|rival| rival.record).collect() };
        let rating = violations.is_empty().then(|| ladder.rating());
        let report =
            GauntletReport { rover: fights[0].rover_name().clone(), seeds: self.seeds, rivals, rating, violations };
        if self.json {
            return Ok(context.print_json(&report)?);
        }
        Ok(print_report(&mut context.out, &report)?)
    }

    /// One for each rival, and at least one.
    fn prepare(&self, context: &mut Context) -> Result<Vec<Fight>, Failure> {
        let scenario = context.locate(DesignKind::Scenario, &self.scenario)?;
        let rover = context.locate(DesignKind::Rover, &self.file)?;
        let Context { library, catalog, .. } = context;
        let compiled_scenario = CompiledScenario::load(library, catalog, &scenario)?;
        let mut fights = Vec::new();
        for rival in compiled_scenario.rivals(library)? {
            let entrants = Fight::line_up(compiled_scenario.scenario(), rover.clone(), rival);
            fights.push(Fight(Arc::new(Setup::prepare(library, catalog, &scenario, &entrants, Strength::default())?)));
        }
        if fights.is_empty() {
            return Err(scenario.problem("this scenario has no `rivals`").into());
        }
        Ok(fights)
    }
}

fn print_report(out: &mut impl Write, report: &GauntletReport) -> io::Result<()> {
    writeln!(out, "{:>4}  {:<20} {:>6} {:>6} {:>6}", "step", "rival", "wins", "draws", "losses")?;
    for (rival, step) in report.rivals.iter().zip(1..) {
        let Tally { wins, draws, losses } = rival.record;
        let remark = if rival.beaten { "  beaten" } else { "" };
        writeln!(out, "{step:>4}  {:<20} {wins:>6} {draws:>6} {losses:>6}{remark}", printable(&rival.name))?;
    }
    writeln!(out)?;
    for Violation { team, cause, .. } in &report.violations {
        writeln!(out, "Outside the scenario's limits, so not rated: {}: {}.", printable(team), printable(cause))?;
    }
    if let Some(rating) = report.rating {
        let beaten = report.rivals.iter().filter(|rival| rival.beaten).count();
        let all = counted(report.rivals.len(), "rival");
        writeln!(out, "{} beats {beaten} of {all}, for a rating of {rating}.", printable(&report.rover))?;
    }
    Ok(())
}
