//! The arguments that say who plays, which `run` and `render` share.

use std::path::Path;

use super::rover_arg::RoverArg;
use super::{Context, Failure};
use crate::base::{Diagnostic, limits};
use crate::design::{DesignKind, Strength, free_name};
use crate::game::{CompiledRover, CompiledScenario, Entrant, Setup};
use crate::league::Entry;
use crate::workspace::Location;

/// The flags that say who plays, for the commands that start a match.
#[derive(clap::Args)]
pub struct LineUp {
    /// Enter a rover, by name or file, or a bundle's rovers; may be repeated
    #[arg(long = "rover", value_name = "FILE[,team=NAME][,count=N]", value_parser = RoverArg::parse)]
    rovers: Vec<RoverArg>,
    /// Enter the scenario's own solution
    #[arg(long)]
    solution: bool,
    /// How strong the scenario's opponents are
    #[arg(long, value_enum, default_value_t)]
    pub opponents: Strength,
    /// Decides start places, obstacles and every random number
    #[arg(long, default_value_t = 1, value_name = "N")]
    pub seed: u64,
}

impl LineUp {
    pub(super) fn prepare(&self, context: &mut Context, scenario: &Path) -> Result<Setup, Failure> {
        let scenario = context.locate(DesignKind::Scenario, scenario)?;
        let (entrants, bundles) = self.entrants_with_bundles(context, &scenario)?;
        let Context { library, catalog, .. } = context;
        let compiled_scenario = CompiledScenario::for_line_up(library, catalog, &scenario, &entrants)?;
        let build_of = |rover: &Location| match bundles.iter().find_map(|bundle| bundle.build(rover)) {
            Some(build) => Ok(build),
            None => CompiledRover::load(library, catalog, rover),
        };
        Ok(Setup::assemble(compiled_scenario, &entrants, self.opponents, build_of)?)
    }

    /// For a subject that has no line-up to choose.
    #[cfg(feature = "gui")]
    pub(super) fn refuse(&self, subject: &Location, noun: &str) -> Result<(), Failure> {
        if self.rovers.is_empty() && !self.solution && (self.opponents, self.seed) == (Strength::default(), 1) {
            return Ok(());
        }
        Err(subject.problem(format!("a {noun} takes no `--rover`, `--solution`, `--opponents` or `--seed`")).into())
    }

    /// For a command that needs each rover in a file of its own.
    pub(super) fn entrants(&self, context: &mut Context, scenario: &Location) -> Result<Vec<Entrant>, Failure> {
        if let Some(bundle) = self.rovers.iter().find(|rover| rover.is_bundle()) {
            let problem = Diagnostic::error("a bundle can't be entered here").in_file(bundle.file.display());
            return Err(problem.help("import it first").into());
        }
        Ok(self.entrants_with_bundles(context, scenario)?.0)
    }

    fn entrants_with_bundles(
        &self,
        context: &mut Context,
        scenario: &Location,
    ) -> Result<(Vec<Entrant>, Vec<Entry>), Failure> {
        let (mut entrants, mut bundles) = (Vec::new(), Vec::new());
        if self.solution {
            entrants = CompiledScenario::load(&mut context.library, &context.catalog, scenario)?.solution;
            if entrants.is_empty() {
                return Err(scenario.problem("this scenario has no solution").into());
            }
        }
        for rover in &self.rovers {
            if !rover.is_bundle() {
                let location = context.locate(DesignKind::Rover, &rover.file)?;
                entrants.push(Entrant { location, team: rover.team.clone(), count: rover.count.unwrap_or(1) });
                continue;
            }
            let terms = CompiledScenario::load(&mut context.library, &context.catalog, scenario)?.terms;
            let submission = rover.submission(context);
            let entry = Entry::load(&context.library, &context.catalog, &terms, &submission, limits::ENTRY_BYTES)?;
            // A bundle's rovers are one side. In a challenge, rovers with no team are that already.
            let rules = context.library.load(scenario, DesignKind::Scenario)?;
            let is_challenge = rules.scenario().is_some_and(|rules| rules.challenge);
            let is_taken = |name: &str| entrants.iter().any(|other: &Entrant| other.team.as_deref() == Some(name));
            let own_team = || free_name(&entry.rovers[0].0.design().name, is_taken);
            let team = rover.team.clone().or_else(|| (!is_challenge).then(own_team));
            entrants.extend(entry.entrants(team.as_ref()));
            bundles.push(entry);
        }
        Ok((entrants, bundles))
    }
}
