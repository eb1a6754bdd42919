//! `roverwire replay`

use std::path::PathBuf;

use super::net::Surroundings;
use super::run::{play, print_result};
use super::{Context, Outcome, report};
use crate::game::Replay;
use crate::workspace::Location;

#[derive(clap::Args)]
pub struct PlayAgain {
    /// A file from `run --replay`, or from the window
    file: PathBuf,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl PlayAgain {
    pub(super) fn execute(self, context: &mut Context) -> Outcome {
        let location = Location::File(self.file);
        let replay = Replay::read(&location)?;
        replay.other_rules().into_iter().for_each(|warning| report(warning.in_file(&location)));
        let mut game = replay.open()?;
        game.use_threads(game.setup().suitable_threads())?;
        let spent = play(&mut game, replay.ticks, None, Surroundings::default())?;
        replay.divergence(&game).map_or(Ok(()), |problem| Err(problem.in_file(&location)))?;
        print_result(context, &game, spent, self.json)
    }
}
