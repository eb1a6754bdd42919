//! `roverwire check`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;

use super::{CliResult, Context, Failure, report};
use crate::app::lesson_problems;
use crate::base::{Diagnostic, Diagnostics, Random, counted};
use crate::design::{DesignKind, Source};
use crate::game::{CompiledRover, CompiledScenario, survey};
use crate::parts::{Brain, load_components};
use crate::workspace::Location;

/// The arguments of `check`.
#[derive(clap::Args)]
pub struct CheckArgs {
    /// Files, or the names of rovers, LSIs and scenarios
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl CheckArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let mut failed = false;
        for file in &self.files {
            let found = check(context, file).unwrap_or_else(|problem| vec![problem]);
            let errors = found.iter().filter(|diagnostic| diagnostic.is_error()).count();
            for problem in &found {
                report(problem);
            }
            let verdict = if found.is_empty() {
                "ok".to_owned()
            } else {
                format!("{}, {}", counted(errors, "error"), counted(found.len() - errors, "warning"))
            };
            context.tell(&format!("{}: {verdict}", file.display()))?;
            failed |= errors > 0;
        }
        if failed { Err(Failure::Reported) } else { Ok(()) }
    }
}

fn check(context: &mut Context, file: &Path) -> Result<Vec<Diagnostic>, Diagnostic> {
    let Some(kind) = kind_of(context, file)? else {
        return load_components(&Location::at(file.to_owned()), &mut context.catalog).map(|()| Vec::new());
    };
    let analysis = Arc::new(context.analyse(kind, file)?.with_lints());
    let mut found = analysis.diagnostics.clone();
    if analysis.errors().is_ok() {
        let further = match kind {
            DesignKind::Scenario => check_scenario(context, &analysis.sources.root().location),
            _ => Brain::new(analysis).map(|_| Vec::new()),
        };
        found.extend(further.unwrap_or_else(|Diagnostics(problems)| problems));
    }
    Ok(found)
}

/// The errors of the rovers that it names, and what the arena editor would warn of.
fn check_scenario(
    Context { library, catalog, .. }: &mut Context,
    file: &Location,
) -> Result<Vec<Diagnostic>, Diagnostics> {
    let compiled_scenario = CompiledScenario::load(library, catalog, file)?;
    let squads = compiled_scenario.starter.iter().chain(&compiled_scenario.solution).map(|entrant| &entrant.location);
    let rovers: IndexSet<&Location> = compiled_scenario.opponents.iter().chain(squads).collect();
    let errors = rovers.into_iter().filter_map(|rover| CompiledRover::load(library, catalog, rover).err());
    let rules = compiled_scenario.scenario();
    let terrain = rules.arena.terrain(compiled_scenario.ground.clone(), 0.0, &rules.starts, &mut Random::new(1));
    let warnings =
        survey(&compiled_scenario.referee.analysis, &terrain).into_iter().map(|(warning, _)| warning.in_file(file));
    let lesson = lesson_problems(&rules.lesson).into_iter().map(|problem| problem.in_file(file));
    Ok(errors.flat_map(|Diagnostics(problems)| problems).chain(lesson).chain(warnings).collect())
}

/// By its extension, or else by its keys. `None` is a component file.
pub(super) fn kind_of(context: &Context, file: &Path) -> Result<Option<DesignKind>, Diagnostic> {
    let location = Location::at(file.to_owned());
    let by_name = || {
        if file.extension().is_some() || file.exists() {
            return None;
        }
        let name = file.to_str()?;
        let is_known = |&kind: &DesignKind| context.library.is_taken(kind, name, None);
        DesignKind::ALL.into_iter().find(is_known)
    };
    if let Some(kind) = location.kind().or_else(by_name) {
        return Ok(Some(kind));
    }
    let text = location.read_text()?;
    let (_, table) = Source::parse(&text).map_err(|problem| problem.in_file(&location))?;
    let has_table = |key: &str| table.get(key).is_some_and(|item| item.get_ref().is_table());
    Ok(if has_table("hardware") || has_table("chassis") {
        None
    } else if has_table("arena") {
        Some(DesignKind::Scenario)
    } else if has_table("inputs") || has_table("outputs") {
        Some(DesignKind::Lsi)
    } else {
        Some(DesignKind::Rover)
    })
}
