//! The arguments that say who plays, which `run` and `render` share.

use std::path::{Path, PathBuf};

use super::{Context, Failure};
use crate::base::{Name, limits};
use crate::design::{DesignKind, Strength};
use crate::game::{CompiledScenario, Entrant, Setup};
use crate::workspace::Location;

/// The flags that say who plays, for the commands that start a match.
#[derive(clap::Args)]
pub struct LineUp {
    /// Enter a rover, by name or file; may be repeated
    #[arg(long = "rover", value_name = "FILE[,team=NAME][,count=N]", value_parser = parse_entry)]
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

#[derive(Clone)]
struct RoverArg {
    file: PathBuf,
    team: Option<Name>,
    count: u32,
}

/// A comma starts an option only before `word=`, so that file and team names may hold commas.
fn parse_entry(text: &str) -> Result<RoverArg, String> {
    let starts_option = |&at: &usize| {
        text[at + 1..].split_once('=').is_some_and(|(key, _)| key.trim().chars().all(char::is_alphabetic))
    };
    let mut cuts: Vec<usize> = text.match_indices(',').map(|(at, _)| at).filter(starts_option).collect();
    cuts.push(text.len());
    let mut entry = RoverArg { file: text[..cuts[0]].into(), team: None, count: 1 };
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

impl LineUp {
    pub(super) fn prepare(&self, context: &mut Context, scenario: &Path) -> Result<Setup, Failure> {
        let scenario = context.locate(DesignKind::Scenario, scenario)?;
        let entrants = self.entrants(context, &scenario)?;
        Ok(Setup::prepare(&mut context.library, &context.catalog, &scenario, &entrants, self.opponents)?)
    }

    /// For a subject that has no line-up to choose.
    #[cfg(feature = "gui")]
    pub(super) fn refuse(&self, subject: &Location, noun: &str) -> Result<(), Failure> {
        if self.rovers.is_empty() && !self.solution && (self.opponents, self.seed) == (Strength::default(), 1) {
            return Ok(());
        }
        Err(subject.problem(format!("a {noun} takes no `--rover`, `--solution`, `--opponents` or `--seed`")).into())
    }

    pub(super) fn entrants(&self, context: &mut Context, scenario: &Location) -> Result<Vec<Entrant>, Failure> {
        let mut entrants = Vec::new();
        if self.solution {
            entrants = CompiledScenario::load(&mut context.library, &context.catalog, scenario)?.solution;
            if entrants.is_empty() {
                return Err(scenario.problem("this scenario has no solution").into());
            }
        }
        for RoverArg { file, team, count } in &self.rovers {
            entrants.push(Entrant {
                location: context.locate(DesignKind::Rover, file)?,
                team: team.clone(),
                count: *count,
            });
        }
        Ok(entrants)
    }
}
