//! `roverwire replay`

use std::path::PathBuf;

use super::playing::{PlayOptions, play, print_result};
use super::{CliResult, Context, report};
use crate::base::{Diagnostic, Severity};
use crate::game::{Game, Replay};
use crate::workspace::Location;

/// The arguments of `replay`.
#[derive(clap::Args)]
pub struct ReplayArgs {
    /// A file from `run --replay`, or from the window
    file: PathBuf,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn report_divergence(replay: &Replay, game: &Game, file: &Location) -> Result<(), Diagnostic> {
    match replay.divergence(game).map(|problem| problem.in_file(file)) {
        Some(problem) if problem.severity == Severity::Error => return Err(problem),
        Some(warning) => report(warning),
        None => {}
    }
    Ok(())
}

impl ReplayArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let location = Location::at(self.file);
        let replay = Replay::read(&location)?;
        let mut game = replay.open()?;
        game.use_threads(game.setup().suitable_threads())?;
        let (game, spent) = play(game, replay.ticks, PlayOptions::default())?;
        report_divergence(&replay, &game, &location)?;
        print_result(context, &game, spent, self.json)
    }
}
