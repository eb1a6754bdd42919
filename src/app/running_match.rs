//! The match on the Match screen.

use super::match_settings::MatchKey;
use crate::base::Diagnostics;
use crate::game::{Best, Game};
use crate::runner::Playback;
use crate::workspace::Location;

/// A match that has been started, or that could not be.
pub struct RunningMatch {
    pub(super) key: MatchKey,
    pub playback: Result<Playback, Diagnostics>,
    /// Set as the verdict comes, and taken away if the match is wound back before it.
    pub(super) result: Option<RecordedResult>,
}

/// What came of putting a finished match into the player's [`Progress`](crate::game::Progress).
#[derive(Clone, Default)]
pub struct RecordedResult {
    /// The best before this match.
    pub earlier_best: Option<Best>,
    /// The scenario to go on to, if this one was completed.
    pub next_scenario: Option<Location>,
}

impl RunningMatch {
    pub fn key(&self) -> &MatchKey {
        &self.key
    }

    pub fn game(&self) -> Option<&Game> {
        self.playback.as_ref().ok().map(Playback::game)
    }

    pub fn result(&self) -> Option<&RecordedResult> {
        self.result.as_ref()
    }
}
