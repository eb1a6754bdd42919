//! `roverwire counter`

use std::io::Write;
use std::path::PathBuf;

use super::outputs::check_not_input;
use super::rover_arg::RoverArg;
use super::tournament::Threads;
use super::{CliResult, Context, printable, progress_bar, report};
use crate::base::{Diagnostic, limits};
use crate::design::DesignKind;
use crate::game::CompiledScenario;
use crate::league::Entry;
use crate::platform::{StoragePath, run_to_end};
use crate::tuning::CounterSearch;
use crate::workspace::{Location, write_atomically, write_new};

/// The arguments of `counter`.
#[derive(clap::Args)]
pub struct CounterArgs {
    /// A scenario's name or file, in which rovers can meet
    scenario: PathBuf,
    /// The rover to beat, by name or file, or a bundle
    #[arg(value_name = "FILE[,count=N]", value_parser = RoverArg::parser())]
    rover: RoverArg,
    /// The .rover file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Replace a file that is there already
    #[arg(long)]
    force: bool,
    /// Decides the designs that are tried, and their matches
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl CounterArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let scenario = context.locate(DesignKind::Scenario, &self.scenario)?;
        let submission = self.rover.submission(context);
        let Context { library, catalog, .. } = context;
        let scenario = CompiledScenario::load(library, catalog, &scenario)?;
        let target = Entry::load(library, catalog, &scenario.terms, &submission, limits::ENTRY_BYTES)?;
        let path = StoragePath::from(&self.output);
        self.check_output(&path)?;
        let search =
            CounterSearch::prepare(library, catalog, scenario, (target, Location::File(path.clone())), self.seed)?;
        let (bar, workers) = (progress_bar(100, "step"), self.threads.start()?);
        let found =
            run_to_end(search.run(catalog, &workers, |progress| bar.set_position((100.0 * progress.share) as u64)))?;
        drop(bar);
        let Some(counter) = found else {
            report("Stopped. Nothing is written.");
            return Ok(());
        };
        if self.force {
            write_atomically(&path, counter.text.as_bytes())
        } else {
            write_new(&path, counter.text.as_bytes())
        }?;
        if counter.tally.wins <= counter.tally.losses {
            report(
                Diagnostic::warning("no design that was tried beats it, and this came nearest")
                    .help("try another `--seed`"),
            );
        }
        if self.json {
            return Ok(context.print_json(&counter)?);
        }
        let (name, tally) = (printable(&counter.name), counter.tally);
        writeln!(context.out, "{}: {name}, cost {}. {}", path.display(), counter.cost, counter.description)?;
        let record = format!(
            "On {} fresh seeds it won {}, drew {} and lost {}",
            tally.games(),
            tally.wins,
            tally.draws,
            tally.losses
        );
        Ok(writeln!(context.out, "{record}. It is the best of {} designs.", counter.designs)?)
    }

    fn check_output(&self, path: &StoragePath) -> Result<(), Diagnostic> {
        let file = Location::File(path.clone());
        if file.kind() != Some(DesignKind::Rover) {
            return Err(file.problem("a rover's file must end in .rover"));
        }
        check_not_input(path)?;
        if path.exists() && !self.force {
            return Err(file
                .problem("there is such a file already")
                .help("name another, or replace it with `--force`"));
        }
        Ok(())
    }
}
