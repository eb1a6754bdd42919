//! The stock scenarios, and what any scenario can be made of.

mod campaign;
mod challenges;
mod duel;
mod files;
mod places;
mod pressure;
mod referee;
mod sides;
mod skirmish;
mod tic_tac_toe;
mod verdicts;
mod versus;

use roverwire::game::Game;

use crate::support::{Folder, sheet};

/// A challenge on a bare floor, with the player at the origin. `keys` are top-level, and `referee` is statements.
fn stage(keys: &str, referee: &str, rovers: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    let starts = if keys.contains("starts") { "" } else { "starts = [{ at = [0, 0] }]" };
    folder
        .write("it.scenario", format!("challenge = true\narena.size = [40, 40]\n{starts}\n{keys}\n{}", sheet(referee)));
    for (name, statements) in rovers {
        folder.rover_on("treaded_medium", &format!("{name}.rover"), statements);
    }
    folder
}

fn begin(folder: &Folder) -> Game {
    folder.game("it.scenario", &["hero.rover"])
}

const DRIVES: &str = "motor = engine, set = { throttle = 1 }";
