//! How the differences between two versions of a sheet are marked.

use std::collections::HashMap;

use egui::Color32;

use crate::design::ChangeKind;
use crate::ui::theme;

pub fn colour_of_change(change: ChangeKind) -> Color32 {
    match change {
        ChangeKind::Added => theme::GOOD,
        ChangeKind::Removed => theme::ERROR,
        ChangeKind::Changed => theme::WARNING,
    }
}

/// The icon that tells a kind of change without its colour.
pub fn icon_of_change(change: ChangeKind) -> &'static str {
    match change {
        ChangeKind::Added => "add",
        ChangeKind::Removed => "close",
        ChangeKind::Changed => "wrench",
    }
}

/// What has changed, by index on the sheet.
#[derive(Default)]
pub(super) struct ChangeMarks {
    pub parts: HashMap<usize, ChangeKind>,
    pub wires: HashMap<usize, ChangeKind>,
    pub links: HashMap<usize, ChangeKind>,
}
