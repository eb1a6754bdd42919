//! `roverwire export`, `import` and `diff`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::check::kind_of;
use super::rover_arg::RoverArg;
use super::{CliResult, Context, Failure, check_outputs, interrupt, printable};
use crate::base::{Diagnostic, Diagnostics, counted};
use crate::design::DesignKind;
use crate::sharing::{self, Bundle, OnClash};
use crate::workspace::{Location, write_atomically};

fn design(context: &Context, file: &Path) -> Result<(Location, DesignKind), Diagnostic> {
    let not_design = || Diagnostic::error("this is no rover, LSI or scenario").in_file(file.display());
    let kind = kind_of(context, file)?.ok_or_else(not_design)?;
    Ok((context.locate(kind, file)?, kind))
}

/// The arguments of `export`.
#[derive(clap::Args)]
pub struct ExportArgs {
    /// Files, or the names of rovers, LSIs and scenarios. A count is how many of a rover play in a tournament
    #[arg(required = true, value_name = "FILE[,count=N]", value_parser = RoverArg::parser())]
    files: Vec<RoverArg>,
    /// The bundle to write [default: the first design's name, with .bundle]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file that is there already
    #[arg(long)]
    force: bool,
}

impl ExportArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        if self.files.iter().any(|own| own.team.is_some()) {
            return Err(Diagnostic::error("a bundle is one team, so its files take no `team`").into());
        }
        let designs = self.files.iter().map(|own| design(context, &own.file)).collect::<Result<Vec<_>, _>>()?;
        let counts = self.files.iter().map(|own| own.count).collect();
        let bundle = Bundle::of(&context.library, &designs)?.with_counts(counts);
        let out = self.output.unwrap_or_else(|| format!("{}.{}", designs[0].0.stem(), Bundle::EXTENSION).into());
        check_outputs([&out], &[])?;
        let out = crate::platform::StoragePath::from(out);
        if self.force {
            write_atomically(&out, bundle.to_text()?.as_bytes())?;
        } else if out.exists() {
            let problem = Diagnostic::error("there is such a file already").in_file(out.display());
            return Err(problem.help("name another with `--output`, or replace it with `--force`").into());
        } else {
            bundle.save_new(&out)?;
        }
        Ok(writeln!(context.out, "{}: {}", out.display(), counted(bundle.file_count(), "file"))?)
    }
}

/// The arguments of `import`.
#[derive(clap::Args)]
pub struct ImportArgs {
    /// A file from `export`, or from the window
    file: PathBuf,
    /// What to do where a name in it already means something else [default: ask]
    #[arg(long, value_name = "CHOICE")]
    on_clash: Option<OnClash>,
}

impl ImportArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let location = Location::at(self.file);
        let bundle = Bundle::read(&location)?;
        let plan = |on_clash| sharing::Import::plan(&bundle, &context.library, on_clash);
        let mut import = plan(self.on_clash.unwrap_or(OnClash::KeepBoth))?;
        if self.on_clash.is_none() && import.clashes().next().is_some() && ask(&import, &location)? == OnClash::UseMine
        {
            import = plan(OnClash::UseMine)?;
        }
        interrupt::defer()?;
        import.carry_out()?;
        for arrival in &import.arrivals {
            writeln!(context.out, "{}", printable(&arrival.to_string()))?;
        }
        if let Some(warning) = import.hardware_warning() {
            super::report(warning);
        }
        Ok(writeln!(context.out, "{} written", counted(import.file_count(), "file"))?)
    }
}

fn ask(import: &sharing::Import, bundle: &Location) -> Result<OnClash, Failure> {
    let clashes = import.clashes().map(|clash| format!("the {} `{}`", clash.noun, printable(&clash.name)));
    let question = format!("you have other things by these names: {}", clashes.collect::<Vec<_>>().join(", "));
    let refusal =
        bundle.problem(&question).help("nothing is written; give `--on-clash keep-both` or `--on-clash use-mine`");
    let mut answer = String::new();
    if io::stdin().is_terminal() {
        write!(io::stderr(), "{question}\nKeep [b]oth, use [m]ine, or [c]ancel? ")?;
        io::stdin().read_line(&mut answer)?;
    }
    match answer.trim().to_lowercase().as_str() {
        "b" | "both" => Ok(OnClash::KeepBoth),
        "m" | "mine" => Ok(OnClash::UseMine),
        _ => Err(Diagnostics::from(refusal).into()),
    }
}

/// The arguments of `diff`.
#[derive(clap::Args)]
pub struct DiffArgs {
    /// The earlier rover, LSI or scenario
    old: PathBuf,
    /// The later one
    new: PathBuf,
}

impl DiffArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let (old, kind) = design(context, &self.old)?;
        let new = context.locate(kind, &self.new)?;
        let old = context.library.sources(&old, kind)?;
        let new = context.library.sources(&new, kind)?;
        let compared = sharing::compare_in_play(&old, &new, &mut context.library, &context.catalog);
        for (index, sharing::Compared { location, difference }) in compared.iter().enumerate() {
            if index > 0 {
                let noun = difference.both.kind().noun();
                writeln!(context.out, "\nin the {noun} {}:", printable(location.stem()))?;
            } else if difference.changes.is_empty() {
                writeln!(context.out, "no difference")?;
            }
            difference
                .changes
                .iter()
                .try_for_each(|change| writeln!(context.out, "{}", printable(&change.to_string())))?;
        }
        Ok(())
    }
}
