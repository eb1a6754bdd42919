//! One rover against one rival of a scenario's ladder.

use std::sync::Arc;

use super::Tally;
use super::seeds::play_seeds;
use crate::base::{Diagnostic, Name, TeamId};
use crate::design::Scenario;
use crate::game::{Entrant, Game, Rule, Setup, Verdict, Violation};
use crate::platform::Workers;
use crate::workspace::Location;

/// A [`Setup`] that was made from [`Fight::line_up`].
#[derive(Clone)]
pub struct Fight(pub Arc<Setup>);

impl Fight {
    /// The seeds that decide whether a rival is beaten, counted from 1.
    pub const SEEDS: u32 = 20;
    pub const WINS_NEEDED: u32 = Self::SEEDS / 2 + 1;
    /// The rival's team.
    pub const RIVAL: TeamId = 1;

    /// The rover, and then the rival on a team of its own.
    pub fn line_up(rules: &Scenario, rover: Location, rival: Location) -> [Entrant; 2] {
        // In a challenge, a rover with no team would join the player's.
        let team = rules.challenge.then(|| "rival".into());
        [Entrant::one(rover), Entrant { team, ..Entrant::one(rival) }]
    }

    pub fn rover_name(&self) -> &Name {
        self.design_name(0)
    }

    pub fn rival_name(&self) -> &Name {
        self.design_name(1)
    }

    fn design_name(&self, rover: usize) -> &Name {
        &self.0.builds[self.0.members[rover].design].design().name
    }

    /// Whether a record beats its rival: more than half of the matches are won.
    pub fn is_won(record: Tally) -> bool {
        record.wins > record.games() / 2
    }

    /// What keeps its result from counting. The rival's hardware is judged too, since a player's files can weaken it.
    pub fn violations(&self) -> Vec<Violation> {
        let player = &self.0.teams[Setup::PLAYER as usize];
        let mut violations = self.0.violations();
        violations.retain(|violation| violation.team == *player || violation.rule == Rule::Hardware);
        violations
    }

    /// The rover's record on the seeds from 1. Calls `on_match` as each match ends. `None` if stopped first.
    pub async fn play(
        &self,
        seeds: u32,
        workers: &Workers,
        on_match: impl Fn() + Sync,
    ) -> Result<Option<Tally>, Diagnostic> {
        let read = |game: &Game| {
            on_match();
            match game.state().verdict {
                Some(Verdict::Won(Setup::PLAYER)) => Tally::WIN,
                Some(Verdict::Won(_) | Verdict::Failed) => Tally::LOSS,
                Some(Verdict::Draw) | None => Tally::DRAW,
            }
        };
        let results = play_seeds(&self.0, 1..u64::from(seeds) + 1, workers, read).await?;
        Ok(results.map(|results| results.into_iter().sum()))
    }
}
