//! The screens, and their panels.

mod arena_editor;
mod comparison;
mod components;
mod lsi_library;
mod match_screen;
mod options;
mod rover_list;
mod scenarios;
mod tournament;
mod tuning;
mod vehicle;
mod wiring;

pub use arena_editor::ArenaEditor;
pub use components::ComponentsScreen;
pub use lsi_library::lsi_library;
pub use match_screen::MatchScreen;
pub use options::OptionsScreen;
pub use scenarios::ScenariosScreen;
pub use vehicle::VehicleScreen;
pub use wiring::WiringScreen;

use egui::{Panel, Ui};

use crate::app::{Command, ModelView};
use crate::ui::{theme, widgets};

/// A side panel that takes a share of the window, within bounds.
fn side(panel: Panel, ui: &Ui, share: f32, [least, most]: [f32; 2]) -> Panel {
    panel
        .frame(theme::panel())
        .resizable(false)
        .exact_size((ui.ctx().content_rect().width() * share).clamp(least, most).round())
}

fn centre() -> egui::CentralPanel {
    egui::CentralPanel::no_frame().frame(egui::Frame::new().fill(theme::VOID))
}

/// The name of the rover being edited, as a pull-down if the line-up has others.
fn rover_picker(ui: &mut Ui, model: &ModelView) {
    let rows = model.lineup.rows();
    let current = model.lineup.current();
    let name = |row: usize| model.documents()[rows[row].editor].design().name.to_string();
    let options = (0..rows.len()).map(|row| (row, name(row)));
    if rows.len() == 1 {
        ui.allocate_ui(egui::vec2(150.0, 26.0), |ui| {
            ui.add(egui::Label::new(egui::RichText::new(name(0)).size(16.0).strong()).truncate())
        });
    } else if let Some(row) = widgets::choose(ui, "Rover being edited", &current, &name(current), options) {
        model.commands.send(Command::SelectRow(row));
    }
}
