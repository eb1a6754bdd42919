//! `roverwire check`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;

use super::rover_arg::RoverArg;
use super::{CliResult, Context, Failure, report};
use crate::app::lesson_problems;
use crate::base::{Diagnostic, Diagnostics, Random, counted, limits};
use crate::design::{DesignKind, Source};
use crate::game::{CompiledRover, CompiledScenario, survey};
use crate::league::Entry;
use crate::parts::{Brain, load_components};
use crate::workspace::Location;

/// The arguments of `check`.
#[derive(clap::Args)]
pub struct CheckArgs {
    /// Files, or the names of rovers, LSIs and scenarios
    #[arg(required = true, value_name = "FILE", value_parser = RoverArg::parser())]
    files: Vec<RoverArg>,
    /// Take the files as a tournament's entries, and print their cost, mass and work, and the limits that they break
    #[arg(long, value_name = "SCENARIO")]
    scenario: Option<PathBuf>,
}

impl CheckArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        if let Some(scenario) = &self.scenario {
            return check_entries(context, scenario, &self.files);
        } else if self.files.iter().any(|own| own.is_bundle() || own.count.is_some() || own.team.is_some()) {
            let problem = Diagnostic::error("bundles, counts and teams are checked as entries for a scenario");
            return Err(problem.help("name it with `--scenario`").into());
        }
        let mut failed = false;
        for RoverArg { file, .. } in &self.files {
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

fn check_entries(context: &mut Context, scenario: &Path, files: &[RoverArg]) -> CliResult {
    let scenario = context.locate(DesignKind::Scenario, scenario)?;
    let terms = CompiledScenario::load(&mut context.library, &context.catalog, &scenario)?.terms;
    let mut failed = false;
    for submission in RoverArg::submissions(files, context)? {
        let asked = &submission.asked;
        let entry = match Entry::load(&context.library, &context.catalog, &terms, &submission, limits::ENTRY_BYTES) {
            Ok(entry) => entry,
            Err(problems) => {
                report(problems);
                context.tell(&format!("{asked}: can't play"))?;
                failed = true;
                continue;
            }
        };
        let violations = entry.violations(&terms);
        let verdict = if violations.is_empty() { "legal".to_owned() } else { counted(violations.len(), "violation") };
        let cost = entry.cost();
        let budget = terms.funds().map(|funds| format!(" of {funds}")).unwrap_or_default();
        context.tell(&format!("{asked}: {verdict}, cost {cost}{budget}"))?;
        for (build, count) in &entry.rovers {
            let CompiledRover { cost, rig, work, .. } = &**build;
            context.tell(&format!("  {count} × {}: cost {cost}, mass {} kg, {work}", build.design().name, rig.mass))?;
        }
        for violation in &violations {
            context.tell(&format!("  violation: {violation}"))?;
        }
        if entry.has_net_socket() {
            report(Diagnostic::warning("a tournament leaves this out, since it has a Net Socket").in_file(asked));
        }
        failed |= !violations.is_empty();
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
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
    compiled_scenario.clone().for_rivals(library, catalog)?;
    let squads = compiled_scenario.starter.iter().chain(&compiled_scenario.solution).map(|entrant| &entrant.location);
    let rivals = compiled_scenario.rivals(library)?;
    let rovers: IndexSet<&Location> = compiled_scenario.opponents.iter().chain(&rivals).chain(squads).collect();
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
