//! A match in one file that stands alone: everything that decided it, the hashes that it must come to, and a recording.

mod opening;
mod packing;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::input::{HASH_TICKS, HashKind};
use super::{Game, ScenarioLimits, StoredRecording, Tape, Violation};
use crate::base::{Diagnostic, Diagnostics, Name, TICKS_PER_SECOND};
use crate::design::Strength;
use crate::platform::StoragePath;
use crate::workspace::{Location, PackedFile, json, write_atomically};

/// Rises with any change to the program that makes some match play out differently.
pub const RULES: u32 = 2;
/// Format 1 has no recording, and its hashes leave some of the state out.
const FORMAT: i64 = 2;
/// A match of other rules with more rover-ticks than this takes too long to try, so its recording is shown at once.
const MOST_TRIED: u64 = 500_000;

/// Files are given by their places in `files`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    format: i64,
    /// The release that made it, and that release's `RULES`.
    version: String,
    rules: u32,
    seed: u64,
    strength: Strength,
    pub ticks: u32,
    /// After the last tick.
    state_hash: String,
    scenario: usize,
    entrants: Vec<ReplayEntrant>,
    components: Vec<usize>,
    /// For each rover that has hardware of its own, such as a bundle's: its component file.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    own_components: BTreeMap<usize, usize>,
    terms: ScenarioLimits,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    violations: Option<Vec<Violation>>,
    /// It has the recording and the looks of its designs, and no wiring, input or hashes.
    #[serde(default, rename = "sealed", skip_serializing_if = "std::ops::Not::not")]
    pub is_sealed: bool,
    inputs: Tape,
    /// One for every `HASH_TICKS`.
    hashes: Vec<String>,
    files: Arc<[PackedFile]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    recording: Option<StoredRecording>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReplayEntrant {
    rover: usize,
    team: Option<Name>,
    count: u32,
}

fn spelled(hash: u64) -> String {
    format!("{hash:016x}")
}

impl Replay {
    pub fn save(&self, path: &StoragePath) -> Result<(), Diagnostic> {
        let text = json::to_text("replay", self).map_err(|problem| problem.in_file(path.display()))?;
        write_atomically(path, text.as_bytes())
    }

    pub fn read(location: &Location) -> Result<Self, Diagnostic> {
        Self::parse(&location.read_text()?).map_err(|problem| problem.in_file(location))
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let replay: Self = json::parse_up_to(FORMAT, "replay", text)?;
        let hashes = if replay.is_sealed { 0 } else { replay.ticks / HASH_TICKS };
        if replay.hashes.len() != hashes as usize || !replay.inputs.is_sorted_by_key(|(tick, _)| *tick) {
            return Err(Diagnostic::error("this replay is damaged: its hashes or its inputs don't fit its ticks"));
        }
        Ok(replay)
    }

    /// A sealed one is of none, since it is never played.
    pub fn is_of_other_rules(&self) -> bool {
        self.rules != RULES && !self.is_sealed
    }

    /// The match at its first tick, with its input to come. If today's rules would not play it as it went, and it has a
    /// recording, it is shown from that.
    pub fn open(&self) -> Result<Game, Diagnostics> {
        if self.is_sealed || (self.is_of_other_rules() && self.recording.is_some() && !self.plays_as_it_did()) {
            return self.open_recording();
        }
        self.open_to_play()
    }

    fn plays_as_it_did(&self) -> bool {
        let Ok(mut game) = self.open_to_play() else { return false };
        if game.state().rovers.len() as u64 * u64::from(self.ticks) > MOST_TRIED {
            return false;
        }
        while game.state().tick < self.ticks && self.differs_by(&game).is_none() {
            if game.state().rover_ticks > MOST_TRIED {
                return false;
            }
            game.step();
        }
        self.differs_by(&game).is_none()
    }

    fn hash_kind(&self) -> HashKind {
        if self.format == 1 { HashKind::First } else { HashKind::Whole }
    }

    /// The tick by which a match from `open_to_play` had parted from the one that was saved, if it has so far.
    fn differs_by(&self, game: &Game) -> Option<u32> {
        let state = game.state();
        let ends_early = state.verdict.is_some() && state.tick < self.ticks;
        let hash = || spelled(self.hash_kind().of(&state.hash(game.setup())));
        let ends_otherwise = ends_early || (state.tick == self.ticks && hash() != self.state_hash);
        game.diverged_at().or(ends_otherwise.then_some(state.tick))
    }

    /// What a player must know about a match from `open`, as far as it has been played. Under today's rules, any
    /// difference from the match that was saved is an error. Under others it is a warning, and the match goes on.
    pub fn divergence(&self, game: &Game) -> Option<Diagnostic> {
        let other_rules = || format!("this replay was made under rules {}, and today's are rules {RULES}", self.rules);
        if game.is_recording() {
            let warning = Diagnostic::warning(format!("{}, so it is shown from its recording", other_rules()));
            return self.is_of_other_rules().then(|| warning.help("that is the match as it went, without its wiring"));
        }
        let by = self.differs_by(game)?;
        let from = by.saturating_sub(1) / HASH_TICKS * HASH_TICKS;
        if self.is_of_other_rules() {
            let warning =
                format!("{}: from second {} on, it plays differently", other_rules(), from / TICKS_PER_SECOND);
            return Some(
                Diagnostic::warning(warning).help("it met a fault that has been mended; the changelog lists those"),
            );
        }
        let error =
            Diagnostic::error(format!("the replay diverges from the saved match between ticks {from} and {by}"));
        Some(error.help("its file has been changed or damaged"))
    }
}
