//! The sides of a match between players, which the seed deals so that the order of entry decides nothing.

use super::{SIDE_STREAM, Setup};
use crate::base::{Diagnostic, Name, Random};
use crate::design::Start;

impl Setup {
    /// The teams that start with a rover. They come first.
    pub(super) fn starting_teams(&self) -> usize {
        self.team_sizes.iter().filter(|&&size| size > 0).count()
    }

    pub(super) fn check_sides(&self) -> Result<(), Diagnostic> {
        let (teams, sides) = (self.starting_teams(), self.scenario().sides().count());
        if self.is_versus && teams > sides {
            return Err(self
                .location()
                .problem(format!("this scenario has {sides} sides, and {teams} teams are entered")));
        }
        Ok(())
    }

    /// By team: its side's name, and its start. Empty unless the match `is_versus`.
    pub(super) fn deal_sides(&self, seed: u64) -> Vec<(&Name, &Start)> {
        if !self.is_versus {
            return Vec::new();
        }
        let mut sides: Vec<_> = self.scenario().sides().collect();
        Random::new(seed).fork(SIDE_STREAM).shuffle(&mut sides);
        sides.truncate(self.starting_teams());
        sides
    }

    /// By team, what the referee calls it, if the seed decides that.
    pub(super) fn dealt_names(&self, seed: u64) -> Option<Vec<Name>> {
        self.is_versus.then(|| {
            let mut names: Vec<Name> = self.deal_sides(seed).into_iter().map(|(side, _)| side.clone()).collect();
            names.extend_from_slice(&self.teams[names.len()..]);
            names
        })
    }
}
