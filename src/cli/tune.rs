//! `roverwire tune`

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use serde_json::json;

use super::lineup::LineUp;
use super::tournament::Threads;
use super::{CliResult, Context, printable, progress_bar, report};
use crate::base::counted;
use crate::design::DesignKind;
use crate::game::{CompiledScenario, Entrant};
use crate::tuning::{Generation, Performance, Tuner, TuningEffort, TuningProgress, TuningResult, set_constants};
use crate::workspace::{Location, OpenFile};

/// The arguments of `tune`.
#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("Decides the candidates, and which seeds they play on")))]
pub struct TuneArgs {
    /// A scenario's name or file
    scenario: PathBuf,
    /// A rover, by name or file, with constants that are marked `tune`
    file: PathBuf,
    /// How many of it play, as one team
    #[arg(long, default_value_t = 1, value_name = "N")]
    count: u32,
    /// Its team, which `--rover` can add allies to
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    team: Option<String>,
    #[command(flatten)]
    others: LineUp,
    /// Play against this rover; may be repeated, and then they take turns, seed by seed
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// Play against each of the scenario's rivals in turn
    #[arg(long)]
    rivals: bool,
    /// Rounds of the search
    #[arg(long, default_value_t = TuningEffort::default().generations, value_name = "N")]
    generations: u32,
    /// Candidates in each generation
    #[arg(long, default_value_t = TuningEffort::default().population, value_name = "N")]
    population: u32,
    /// Seeds that each candidate plays on
    #[arg(long, default_value_t = TuningEffort::default().seeds, value_name = "N")]
    seeds: u32,
    /// Seeds for the report, which the search never plays on
    #[arg(long, default_value_t = TuningEffort::default().fresh_seeds, value_name = "N")]
    fresh_seeds: u32,
    /// A match that has not ended after this many ticks is a draw
    #[arg(long, default_value_t = TuningEffort::default().tick_limit, value_name = "N")]
    ticks: u32,
    #[command(flatten)]
    threads: Threads,
    /// Put the new values in the rover's file, if they do better on the fresh seeds
    #[arg(long)]
    write: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl TuneArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let mut file = OpenFile::open(context.locate(DesignKind::Rover, &self.file)?, DesignKind::Rover)?;
        if self.write && file.location.is_stock() {
            return Err(file.location.problem("a stock file can't be changed").help("work on a copy").into());
        }
        // What is tuned must be what is saved, even if the file changes in between.
        context.library.add_draft(file.location.clone(), file.design().clone());
        let tuner = self.prepare(context, &file.location)?;
        let bar = progress_bar(tuner.effort.matches(), "match");
        let generations = Mutex::new(Vec::new());
        let follow = |news| match news {
            TuningProgress::Match => bar.inc(1),
            TuningProgress::Generation(new) => generations.lock().unwrap_or_else(PoisonError::into_inner).push(new),
        };
        let findings = crate::platform::run_to_end(tuner.run(&context.catalog, &self.threads.start()?, follow))?;
        drop(bar);
        let Some(findings) = findings else {
            let generations = generations.into_inner().unwrap_or_else(PoisonError::into_inner);
            return self.print_unfinished(context, &tuner, &generations);
        };
        let saving = (self.write && findings.is_better()).then(|| {
            file.document.edit(|design| set_constants(design, &tuner.constants, &findings.values));
            context.save(&mut file)
        });
        // The values are printed even if they could not be saved.
        let is_written = matches!(saving, Some(Ok(())));
        if self.json {
            context.print_json(&as_json(&tuner, &findings, is_written))?;
        } else {
            print_findings(&mut context.out, &tuner, &findings)?;
        }
        context.out.flush()?;
        saving.transpose()?;
        report(match (is_written, findings.is_better()) {
            (true, _) => format!("The new values are in {}.", file.location),
            (false, true) => "The file is unchanged. The same command with --write saves these values.".to_owned(),
            (false, false) => "The new values do no better, so the file is unchanged.".to_owned(),
        });
        Ok(())
    }

    /// What a search had come to when it was stopped. Nothing says that it is better, so it is never written.
    fn print_unfinished(&self, context: &mut Context, tuner: &Tuner, generations: &[Generation]) -> CliResult {
        let Some(Generation { values, .. }) = generations.last() else {
            report("Stopped in the first generation. The file is unchanged.");
            return Ok(());
        };
        let done = counted(generations.len(), "generation");
        report(format!("Stopped after {done}. These values are not tried on fresh seeds, and the file is unchanged."));
        if self.json {
            let constants = constants_as_json(tuner, values);
            return Ok(
                context.print_json(&json!({ "constants": constants, "written": false, "generations": generations }))?
            );
        }
        Ok(print_constants(&mut context.out, tuner, values)?)
    }

    fn prepare(&self, context: &mut Context, rover: &Location) -> Result<Tuner, super::Failure> {
        let scenario = context.locate(DesignKind::Scenario, &self.scenario)?;
        let team = self.team.as_deref().or((self.count > 1).then_some(crate::parts::PLAYER_TEAM));
        let mut line_up = vec![Entrant { location: rover.clone(), team: team.map(Into::into), count: self.count }];
        line_up.extend(self.others.entrants(context, &scenario)?);
        let mut field =
            self.against.iter().map(|file| context.locate(DesignKind::Rover, file)).collect::<Result<Vec<_>, _>>()?;
        if self.rivals {
            let rivals =
                CompiledScenario::load(&mut context.library, &context.catalog, &scenario)?.rivals(&context.library)?;
            if rivals.is_empty() {
                return Err(scenario.problem("this scenario has no rivals").into());
            }
            field.extend(rivals);
        }
        let Self { generations, population, seeds, fresh_seeds, ticks: tick_limit, .. } = *self;
        let effort = TuningEffort { seed: self.others.seed, generations, population, seeds, fresh_seeds, tick_limit };
        let stage = (&scenario, self.others.opponents);
        Ok(Tuner::prepare_against(&mut context.library, &context.catalog, stage, (&line_up, 0), field, effort)?)
    }
}

fn first_and_last(seeds: Range<u64>) -> [u64; 2] {
    [seeds.start, seeds.end - 1]
}

fn constants_as_json(tuner: &Tuner, values: &[f64]) -> Vec<serde_json::Value> {
    let constants = tuner.constants.iter().zip(values).map(|(constant, after)| {
        let bounds = [constant.bounds.low(), constant.bounds.high()];
        json!({ "name": constant.name, "bounds": bounds, "before": constant.value, "after": after })
    });
    constants.collect()
}

fn as_json(tuner: &Tuner, findings: &TuningResult, is_written: bool) -> serde_json::Value {
    let judged = |performance: Performance| {
        let mut fields = json!(performance);
        fields["win_rate"] = json!(performance.tally.win_rate());
        fields["interval"] = json!(performance.tally.interval());
        fields
    };
    json!({
        "constants": constants_as_json(tuner, &findings.values),
        "search_seeds": first_and_last(tuner.effort.search_seeds()),
        "fresh_seeds": first_and_last(tuner.effort.judging_seeds()),
        "before": judged(findings.before),
        "after": judged(findings.after),
        "better": findings.is_better(),
        "written": is_written,
        "generations": findings.generations,
    })
}

fn print_constants(out: &mut impl Write, tuner: &Tuner, values: &[f64]) -> io::Result<()> {
    let width = tuner.constants.iter().map(|constant| constant.name.chars().count()).fold("constant".len(), usize::max);
    writeln!(out, "{:<width$} {:>10} {:>10}  bounds", "constant", "before", "after")?;
    for (constant, after) in tuner.constants.iter().zip(values) {
        let name = printable(&constant.name);
        let low = constant.bounds.low();
        let high = constant.bounds.high();
        writeln!(out, "{name:<width$} {:>10} {after:>10}  {low} to {high}", constant.value)?;
    }
    Ok(())
}

fn print_findings(out: &mut impl Write, tuner: &Tuner, findings: &TuningResult) -> io::Result<()> {
    print_constants(out, tuner, &findings.values)?;
    let [first, last] = first_and_last(tuner.effort.judging_seeds());
    writeln!(out, "\nOn seeds {first} to {last}, which the search did not use:")?;
    for (when, Performance { tally, .. }) in [("before", findings.before), ("after", findings.after)] {
        writeln!(
            out,
            "{when:<7} won {} of {}, drew {}: {}",
            tally.wins,
            tally.games(),
            tally.draws,
            tally.spelled_rate()
        )?;
    }
    Ok(())
}
