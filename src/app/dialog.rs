//! Questions that must be answered before anything else goes on.

use std::collections::HashSet;
use std::sync::Arc;

use super::documents::EditorId;
use crate::actions::{Pruning, Scope};
use crate::base::{Name, counted};
use crate::design::BuildingPlan;
use crate::sharing::{Bundle, ImportedFile, OnClash};
use crate::wiring::Analysis;
use crate::workspace::Leftover;

/// A question for the player. [`Command::Answer`](super::Command::Answer) closes it.
pub enum Dialog {
    /// Asks for the name of something new.
    Name(NamePurpose),
    Prune {
        analysis: Arc<Analysis>,
        scope: Scope,
        pruning: Box<Pruning>,
    },
    /// The file of this editor has been changed both here and by another program.
    Conflict(EditorId),
    /// An earlier window closed with work unsaved.
    Recover(Vec<Leftover>),
    /// Names in a bundle that mean something else here.
    Clash {
        bundle: Bundle,
        clashes: Vec<ImportedFile>,
    },
    Quit,
}

/// What a [`Dialog::Name`] asks a name for.
pub enum NamePurpose {
    NewRover,
    CopyRover,
    NewLsi,
    LsiFrom(HashSet<Name>),
    NewScenario { is_sequel: bool },
    SaveBuilding(Box<BuildingPlan>),
}

/// The player's answer to a [`Dialog`]. One that is for another dialog counts as `Cancel`.
pub enum DialogAnswer {
    Cancel,
    Name(String),
    Prune,
    /// To a conflict.
    KeepMine,
    TakeTheirs,
    Restore,
    /// Unsaved work: an earlier window's, or this one's as it closes.
    Discard,
    Import(OnClash),
    SaveAndClose,
}

/// How much a pruning removes, in words.
pub fn pruning_tally(pruning: &Pruning) -> String {
    format!("{} and {}", counted(pruning.removed.len(), "part"), counted(pruning.wires_removed, "wire"))
}
