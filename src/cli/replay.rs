//! `roverwire replay`

use std::path::PathBuf;

use super::net::Surroundings;
use super::playing::{play, print_result};
use super::{Context, Failure, Outcome, report};
use crate::game::{Game, Replay};
use crate::workspace::Location;

#[derive(clap::Args)]
pub struct PlayAgain {
    /// A file from `run --replay`, or from the window
    file: PathBuf,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn open(file: &Location) -> Result<(Replay, Game), Failure> {
    let replay = Replay::read(file)?;
    replay.other_rules().into_iter().for_each(|warning| report(warning.in_file(file)));
    let game = replay.open()?;
    Ok((replay, game))
}

impl PlayAgain {
    pub(super) fn execute(self, context: &mut Context) -> Outcome {
        let location = Location::File(self.file);
        let (replay, mut game) = open(&location)?;
        game.use_threads(game.setup().suitable_threads())?;
        let spent = play(&mut game, replay.ticks, None, Surroundings::default())?;
        replay.divergence(&game).map_or(Ok(()), |problem| Err(problem.in_file(&location)))?;
        print_result(context, &game, spent, self.json)
    }
}
