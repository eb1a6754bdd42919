//! What keys and the pointer mean, wherever they are used.

pub mod camera_input;
pub mod keys;

use egui::Ui;

/// The control that is being dragged. All the edits of one drag are one step of undo.
pub fn drag_gesture(ui: &Ui) -> Option<u64> {
    ui.ctx().dragged_id().map(|control| control.value())
}
