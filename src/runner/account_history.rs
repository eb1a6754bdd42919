//! Every team's accounts at each second of a match.

use crate::base::TICKS_PER_SECOND;
use crate::game::{Accounts, Game};

/// Rows stop at this many accounts in all.
const MOST_KEPT: usize = 1 << 20;

/// A row for each second from the first, with a place in it for each team.
#[derive(Default)]
pub struct AccountHistory(pub Vec<Vec<Accounts>>);

impl AccountHistory {
    /// Takes in the tick that `game` has just played for the first time.
    pub fn note(&mut self, game: &Game) {
        let tick = game.state().tick - 1;
        let second = (tick / TICKS_PER_SECOND) as usize;
        self.0.truncate(tick.div_ceil(TICKS_PER_SECOND) as usize);
        if self.0.len() == second && second * game.setup().teams.len() < MOST_KEPT && game.setup().has_economy() {
            self.0.push(game.accounts());
        }
    }
}
