//! The commands that change a file in place.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::check::kind_of;
use super::{CliResult, Context, Failure, interrupt, report};
use crate::actions::{self, Scope, layout};
use crate::base::{Diagnostic, Random, counted};
use crate::design::DesignKind;
use crate::wiring::Analysis;
use crate::workspace::OpenFile;

fn open(context: &mut Context, kind: Option<DesignKind>, path: &Path) -> Result<(OpenFile, Analysis), Diagnostic> {
    let kind = match kind {
        Some(kind) => kind,
        None => kind_of(context, path)?
            .ok_or_else(|| Diagnostic::error("a component file has no wiring").in_file(path.display()))?,
    };
    let file = OpenFile::open(context.locate(kind, path)?, kind)?;
    let analysis =
        Analysis::new(context.library.gather(file.location.clone(), file.design().clone()), &context.catalog);
    Ok((file, analysis))
}

/// The arguments of `connect`.
#[derive(clap::Args)]
pub struct ConnectArgs {
    /// A rover's file
    file: PathBuf,
    /// Only this LSI instance or this Interconnect, such as `volley` or `volley/eye`
    #[arg(long, value_name = "PATH")]
    only: Option<String>,
}

impl ConnectArgs {
    fn open(&self, context: &mut Context) -> Result<(OpenFile, Analysis), Failure> {
        let (file, analysis) = open(context, Some(DesignKind::Rover), &self.file)?;
        analysis.errors()?;
        if let Some(path) =
            self.only.as_ref().filter(|path| analysis.netlist.placed_at(&analysis.sources, path).is_none())
        {
            let names = file.design().sheet.parts.keys().map(|name| &**name);
            return Err(file.location.problem(format!("there is no part `{path}`")).suggest(path, names).into());
        }
        Ok((file, analysis))
    }

    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let (mut file, analysis) = self.open(context)?;
        let connected = file.document.edit(|design| actions::connect(design, &analysis, self.only.as_deref()));
        context.save(&mut file)?;
        if let Some(warning) = connected.warning() {
            report(warning.in_file(&file.location));
        }
        connected.linked.iter().try_for_each(|(path, part)| writeln!(context.out, "linked {path} to {part}"))?;
        Ok(writeln!(context.out, "{} linked", counted(connected.linked.len(), "Interconnect"))?)
    }
}

/// The arguments of `install-hardware`.
#[derive(clap::Args)]
pub struct InstallArgs {
    #[command(flatten)]
    target: ConnectArgs,
    /// Decides which free cells are taken
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
}

impl InstallArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let (mut file, analysis) = self.target.open(context)?;
        let installed = file
            .document
            .edit(|design| actions::install(design, &analysis, self.target.only.as_deref(), Random::new(self.seed)));
        context.save(&mut file)?;
        if let Some(warning) = installed.warning() {
            report(warning.in_file(&file.location));
        }
        installed.added.iter().try_for_each(|name| writeln!(context.out, "installed {name}"))?;
        Ok(writeln!(context.out, "{} installed", counted(installed.added.len(), "part"))?)
    }
}

/// The arguments of `prune`.
#[derive(clap::Args)]
pub struct PruneArgs {
    /// A rover's or an LSI's file
    file: PathBuf,
    /// `all`; `top`, which leaves the insides of LSIs alone; or one LSI instance
    #[arg(long, default_value = "all", value_name = "all|top|PART")]
    scope: String,
    /// Say what would go, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl PruneArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let (mut file, analysis) = open(context, None, &self.file)?;
        let scope = match self.scope.as_str() {
            "all" => Scope::All,
            "top" => Scope::Top,
            path => Scope::Part(path.into()),
        };
        let pruning = actions::prune(&analysis, &scope, &context.library)?;
        if !self.dry_run {
            file.document.edit(|design| design.clone_from(&pruning.design));
            interrupt::defer()?;
            if !file.location.is_stock() {
                pruning.save_forks()?;
            }
            context.save(&mut file)?;
        }
        let written: Vec<String> = pruning.forks.iter().map(|fork| fork.location.to_string()).collect();
        if self.json {
            let removed: Vec<&str> = pruning.removed.iter().map(|removal| removal.path.as_str()).collect();
            let reasons: serde_json::Map<_, _> = pruning
                .removed
                .iter()
                .map(|removal| (removal.path.clone(), removal.reason.to_string().into()))
                .collect();
            return Ok(context.print_json(&json!({ "removed": removed, "reasons": reasons, "wires_removed": pruning.wires_removed, "new_files": written }))?);
        }
        let (remove, write) = if self.dry_run { ("would remove", "would write") } else { ("removed", "wrote") };
        pruning
            .reasons()
            .try_for_each(|removal| writeln!(context.out, "{remove} {}: {}", removal.path, removal.reason))?;
        written.iter().try_for_each(|path| writeln!(context.out, "{write} {path}"))?;
        Ok(writeln!(
            context.out,
            "{remove} {} and {}",
            counted(pruning.removed.len(), "part"),
            counted(pruning.wires_removed, "wire")
        )?)
    }
}

/// The arguments of `layout`.
#[derive(clap::Args)]
pub struct LayoutArgs {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl LayoutArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        for path in &self.files {
            let (mut file, analysis) = open(context, None, path)?;
            file.document.edit(|design| layout::tidy(design, &analysis));
            context.save(&mut file)?;
        }
        Ok(())
    }
}
