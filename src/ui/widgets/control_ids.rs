//! Stable ids for the controls that lessons point at. Scenario files hold them, so they outlast any change of wording.
//!
//! An id goes into the accessibility tree as the control's author id, where lessons and tests find it.

use std::fmt::Display;

use egui::Ui;

/// Gives the widget `widget` an id. It does nothing while no accessibility tree is being made.
pub fn set(ui: &Ui, widget: egui::Id, id: impl Display) {
    ui.ctx().accesskit_node_builder(widget, |node| node.set_author_id(id.to_string()));
}

/// The ways in which a part or a pin is shown. Its id is one of these, a dot, and its name.
pub const PART_AND_PIN_KINDS: [&str; 4] = ["output", "input", "part", "mounted"];
