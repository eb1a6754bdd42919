//! What decides a match. Nothing marks one as outdated: its [`MatchKey`] is worked out from its inputs and compared.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::assets::FileStamps;
use super::lineup::LineUpRow;
use super::scenario::ChosenScenario;
use crate::base::Name;
use crate::catalog::Catalog;
use crate::design::Strength;
use crate::game::Replay;
use crate::workspace::{NetSettings, Sources};

/// What the Match screen plays.
#[derive(Clone, Default)]
pub enum MatchSource {
    #[default]
    LineUp,
    Solution,
    Replay(Name, Arc<Replay>),
}

/// The player's choices for the next match, beside the scenario and the line-up.
pub struct MatchSettings {
    pub source: MatchSource,
    pub strength: Strength,
    /// The step of the ladder that the player has chosen to fight. See [`ModelView::rival`](super::ModelView::rival).
    pub(super) rival: Option<usize>,
    pub seed: u64,
    /// How often the player has asked for a match from its start.
    pub(super) runs: u64,
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self { source: MatchSource::LineUp, strength: Strength::Easy, rival: None, seed: 1, runs: 0 }
    }
}

/// Compares by identity, for what is replaced whole when it changes. Holding it keeps its address from being reused.
pub struct ByAddress<T>(pub Arc<T>);

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Clone for ByAddress<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// All that the line-up's match is set up from. Whatever is worked out from a match is kept under one of these.
#[derive(Clone, PartialEq)]
pub struct MatchInputs {
    pub(super) scenario: ByAddress<ChosenScenario>,
    pub(super) strength: Strength,
    pub(super) rival: Option<usize>,
    pub(super) rows: Vec<LineUpRow>,
    /// Every open design that has changed, since any may be an opponent.
    pub(super) changed_designs: Vec<ByAddress<Sources>>,
    pub(super) catalog: ByAddress<Catalog>,
    pub(super) texture_files: ByAddress<FileStamps>,
    pub(super) default_net: NetSettings,
    pub(super) team_net: BTreeMap<Name, NetSettings>,
}

/// The identity of a [`RunningMatch`](super::RunningMatch). When any of it changes, another match starts.
#[derive(Clone, PartialEq)]
pub struct MatchKey {
    pub(super) inputs: MatchInputs,
    pub(super) seed: u64,
    pub(super) runs: u64,
}
