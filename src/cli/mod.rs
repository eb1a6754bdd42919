//! The command line. Results go to stdout; progress and diagnostics go to stderr.

mod check;
mod chips;
mod counter;
mod edits;
mod gauntlet;
mod grade;
mod interrupt;
mod lineup;
mod lists;
mod net;
mod outputs;
mod playing;
#[cfg(feature = "gui")]
mod render;
mod replay;
mod rover_arg;
mod run;
mod sharing;
mod standings;
mod tournament;
mod tune;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::base::{Diagnostic, Diagnostics, printable};
use crate::catalog::Catalog;
use crate::design::DesignKind;
use crate::wiring::Analysis;
use crate::workspace::{Library, Location, OpenFile, Workspace};
use outputs::check_outputs;

/// Mount hardware, wire it, and watch it fight. With no command, the window opens.
#[derive(Parser)]
#[command(name = "roverwire", version)]
struct Arguments {
    /// A rover, LSI, scenario, replay or bundle to open in the window
    file: Option<PathBuf>,
    /// The folder of your own files, in place of the one in your data folder
    #[arg(long, global = true, value_name = "DIR")]
    workspace: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play a match with no window
    Run(run::RunArgs),
    /// Play a recorded match again, and fail if it diverges
    Replay(replay::ReplayArgs),
    /// Play a line-up on 100 fixed seeds, for a medal and its figures against par
    Grade(grade::GradeArgs),
    /// Fight every rival on a scenario's ladder, for a rating
    Gauntlet(gauntlet::GauntletArgs),
    /// Check and rank entries: head to head, in a free-for-all, or by their scores
    Tournament(tournament::TournamentArgs),
    /// Join the shards of a tournament, and report on the whole
    Merge(tournament::MergeArgs),
    /// Search a rover's tunable constants for the values that win most
    Tune(tune::TuneArgs),
    /// Search legal designs for one that beats a rover
    Counter(counter::CounterArgs),
    /// Draw a match or a diagram to an image, or a match to a GIF
    #[cfg(feature = "gui")]
    Render(render::RenderArgs),
    /// Report errors and lints in rovers, LSIs, scenarios and component files, and whether entries are legal
    Check(check::CheckArgs),
    /// Run an LSI: each line of stdin is a JSON object of inputs, and one tick
    Eval(chips::EvalArgs),
    /// Run the tests inside LSIs
    Test(chips::TestArgs),
    /// Add the Default Hardware of unlinked Interconnects to a rover's file
    InstallHardware(edits::InstallArgs),
    /// Link unlinked Interconnects to parts of their default kind, in a rover's file
    Connect(edits::ConnectArgs),
    /// Remove wiring that has no effect from a rover's or an LSI's file
    Prune(edits::PruneArgs),
    /// Arrange the parts of a file on the canvas
    Layout(edits::LayoutArgs),
    /// Pack rovers, LSIs or scenarios into one bundle, with all that they need
    Export(sharing::ExportArgs),
    /// Unpack a bundle into the workspace, overwriting nothing
    Import(sharing::ImportArgs),
    /// Tell what changed between two rovers, LSIs or scenarios
    Diff(sharing::DiffArgs),
    /// List every kind of part
    Catalog(lists::CatalogArgs),
    /// List the scenarios
    Scenarios(lists::ScenariosArgs),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

/// Why a command ends with status 1.
enum Failure {
    Problems(Diagnostics),
    /// The command has said why already.
    Reported,
    Output(io::Error),
}

impl From<Diagnostics> for Failure {
    fn from(problems: Diagnostics) -> Self {
        Self::Problems(problems)
    }
}

impl From<Diagnostic> for Failure {
    fn from(problem: Diagnostic) -> Self {
        Self::Problems(problem.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

type CliResult = Result<(), Failure>;

struct Context {
    catalog: Catalog,
    library: Library,
    out: io::BufWriter<io::StdoutLock<'static>>,
}

impl Context {
    /// A file that is missing here may still be the name of one in the workspace or in stock.
    fn locate(&self, kind: DesignKind, file: &Path) -> Result<Location, Diagnostic> {
        let location = file
            .to_str()
            .map_or(Ok(Location::at(file.to_owned())), |text| self.library.workspace.locate(kind, text))?;
        // A name means the same in every folder, which is easily forgotten in one that holds such a file.
        let here = Path::new(location.file_name());
        if location.is_stock() && here.is_file() {
            let warning = Diagnostic::warning(format!("`{}` means the {location}", file.display()));
            report(warning.help(format!("for the file in this folder, write `./{}`", here.display())));
        }
        match location.kind().filter(|found| *found != kind) {
            Some(found) => Err(location.problem(format!(
                "this is a .{} file, and a .{} file is needed here",
                found.extension(),
                kind.extension()
            ))),
            None => Ok(location),
        }
    }

    fn analyse(&mut self, kind: DesignKind, file: &Path) -> Result<Analysis, Diagnostic> {
        let location = self.locate(kind, file)?;
        Ok(Analysis::new(self.library.sources(&location, kind)?, &self.catalog))
    }

    /// Saves a design that has changed, and keeps what its file held as an earlier version.
    fn save(&self, file: &mut OpenFile) -> Result<(), Diagnostic> {
        if !file.is_modified() {
            return Ok(());
        }
        self.library.workspace.keep_version(&file.location).unwrap_or_else(|problem| {
            report(Diagnostic::warning(format!("no earlier version is kept: {}", problem.message)));
        });
        file.save()
    }

    /// Prints a line of a command whose status is its verdict, and which so goes on if the reader has gone.
    fn tell(&mut self, line: &str) -> io::Result<()> {
        let told = writeln!(self.out, "{}", printable(line)).and_then(|()| self.out.flush());
        told.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
    }

    fn print_json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, value)?;
        writeln!(self.out)
    }
}

/// Writes to stderr. If that is closed there is nobody to tell, so it is no reason to stop.
fn report(what: impl std::fmt::Display) {
    if let Err(error) = writeln!(io::stderr(), "{what}") {
        log::debug!("a message was lost: {error}");
    }
}

/// It shows only on a terminal, and goes when it is dropped.
fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {unit} {{pos}} of at most {{len}}"));
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

pub fn main() -> ExitCode {
    crate::platform::machine::keep_freed_memory();
    env_logger::init_from_env(env_logger::Env::new().filter_or("ROVERWIRE_LOG", "roverwire=warn"));
    // Shells on Windows leave `*.rover` for the program to expand.
    let Arguments { file, workspace, command } = Arguments::parse_from(wild::args_os());
    // The window tells files apart by their paths.
    let anchored = |path: PathBuf| if command.is_none() { std::path::absolute(&path).unwrap_or(path) } else { path };
    let file = file.map(|file| if file.exists() { anchored(file) } else { file });
    let workspace = workspace.map(anchored);
    let workspace = workspace.map_or_else(Workspace::standard, Workspace::at);
    let outcome = match (command, file) {
        (Some(command), None) => execute(command, workspace),
        (None, Some(file)) if !file.exists() && file.extension().is_none() => return bad_usage(&file),
        (Some(_), Some(file)) => return bad_usage(&file),
        (None, file) => open_window(workspace, file),
    };
    let done = if interrupt::has_come() { interrupt::STATUS.into() } else { ExitCode::SUCCESS };
    match outcome {
        Ok(()) => return done,
        // Whoever was reading, `head` for one, has all that they wanted.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return done,
        Err(Failure::Output(error)) => report(Diagnostic::error(format!("the output can't be written: {error}"))),
        Err(Failure::Problems(problems)) => report(problems),
        Err(Failure::Reported) => {}
    }
    ExitCode::FAILURE
}

fn bad_usage(word: &Path) -> ExitCode {
    let command = <Arguments as clap::CommandFactory>::command();
    let word = word.to_string_lossy();
    report(
        Diagnostic::error(format!("`{word}` is neither a command nor a file to open"))
            .suggest(&word, command.get_subcommands().map(clap::Command::get_name)),
    );
    ExitCode::from(2)
}

fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut <Arguments as clap::CommandFactory>::command(), "roverwire", &mut script);
    script
}

fn execute(command: CliCommand, workspace: Workspace) -> CliResult {
    let (catalog, problems) = crate::parts::catalog(&workspace);
    // A match without the player's own hardware would be a different match.
    Diagnostics::errors_in(&problems)?;
    if let Some(file) = workspace.own_files("components", "txt").iter().find(|file| file.stem().ends_with(".toml")) {
        return Err(file
            .problem("this component file has an extension too many")
            .help("end its name in `.toml`")
            .into());
    }
    let mut context =
        Context { catalog, library: Library::new(workspace), out: io::BufWriter::new(io::stdout().lock()) };
    let outcome = match command {
        CliCommand::Run(command) => command.execute(&mut context),
        CliCommand::Replay(command) => command.execute(&mut context),
        CliCommand::Grade(command) => command.execute(&mut context),
        CliCommand::Gauntlet(command) => command.execute(&mut context),
        CliCommand::Tournament(command) => command.execute(&mut context),
        CliCommand::Merge(command) => command.execute(&mut context),
        CliCommand::Tune(command) => command.execute(&mut context),
        CliCommand::Counter(command) => command.execute(&mut context),
        #[cfg(feature = "gui")]
        CliCommand::Render(command) => command.execute(&mut context),
        CliCommand::Check(command) => command.execute(&mut context),
        CliCommand::Eval(command) => command.execute(&mut context),
        CliCommand::Test(command) => command.execute(&mut context),
        CliCommand::InstallHardware(command) => command.execute(&mut context),
        CliCommand::Connect(command) => command.execute(&mut context),
        CliCommand::Prune(command) => command.execute(&mut context),
        CliCommand::Layout(command) => command.execute(&mut context),
        CliCommand::Export(command) => command.execute(&mut context),
        CliCommand::Import(command) => command.execute(&mut context),
        CliCommand::Diff(command) => command.execute(&mut context),
        CliCommand::Catalog(command) => command.execute(&mut context),
        CliCommand::Scenarios(command) => command.execute(&mut context),
        CliCommand::Completions { shell } => context.out.write_all(&completions(shell)).map_err(Failure::from),
    };
    outcome.and(context.out.flush().map_err(Failure::from))
}

#[cfg(feature = "gui")]
fn open_window(workspace: Workspace, file: Option<PathBuf>) -> CliResult {
    Ok(crate::ui::run(workspace, file)?)
}

#[cfg(not(feature = "gui"))]
fn open_window(_: Workspace, _: Option<PathBuf>) -> CliResult {
    Err(Diagnostic::error("this build has no window")
        .help("build with the `gui` feature, or play with `roverwire run duel`")
        .into())
}
