//! `roverwire catalog` and `roverwire scenarios`

use std::io::Write;

use serde_json::json;

use super::{CliResult, Context, printable, report};
use crate::catalog::{Family, Pin, reference};
use crate::net::bindings::{self, Language};
use crate::workspace::Workspace;

/// The arguments of `catalog`.
#[derive(clap::Args)]
pub struct CatalogArgs {
    /// Print a JSON list, with every pin
    #[arg(long)]
    json: bool,
    /// Print the component reference
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Print the stock parts' names as a source file of a Net Socket client
    #[arg(long, value_name = "LANGUAGE", conflicts_with_all = ["json", "markdown"])]
    bindings: Option<Language>,
}

impl CatalogArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        if self.json {
            return Ok(context.print_json(&reference::json(&context.catalog))?);
        }
        let Context { catalog, out, .. } = context;
        if self.markdown {
            return Ok(out.write_all(reference::markdown(catalog).as_bytes())?);
        }
        if let Some(language) = self.bindings {
            let (stock, _) = crate::parts::catalog(&Workspace::stock_only());
            return Ok(out.write_all(bindings::source(&stock, language).as_bytes())?);
        }
        let names = |pins: &[Pin]| pins.iter().map(|pin| &*pin.name).collect::<Vec<_>>().join(" ");
        for family in Family::ALL {
            writeln!(out, "{}", family.title())?;
            for component in catalog.in_family(family) {
                writeln!(out, "  {:<17} {} → {}", component.kind, names(&component.inputs), names(&component.outputs))?;
            }
        }
        writeln!(out, "Chassis")?;
        Ok(catalog.all_chassis().try_for_each(|chassis| {
            writeln!(out, "  {:<17} {}×{} cells", chassis.name, chassis.grid[0], chassis.grid[1])
        })?)
    }
}

/// The arguments of `scenarios`.
#[derive(clap::Args)]
pub struct ScenariosArgs {
    /// Print a JSON list
    #[arg(long)]
    json: bool,
}

impl ScenariosArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let (scenarios, problems) = crate::game::scenarios(&mut context.library);
        for problem in &problems {
            report(problem);
        }
        if self.json {
            let describe = scenarios.iter().map(|(location, design)| {
                let has_solution = design.scenario().is_some_and(|scenario| !scenario.solution.is_empty());
                json!({ "name": location.stem(), "title": design.name, "description": design.description, "has_solution": has_solution })
            });
            return Ok(context.print_json(&describe.collect::<Vec<_>>())?);
        }
        Ok(scenarios.iter().try_for_each(|(location, design)| {
            writeln!(context.out, "{:<17} {}", printable(location.stem()), printable(&design.description))
        })?)
    }
}
