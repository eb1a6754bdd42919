//! The screens, and their panels.

mod arena_editor;
mod comparison;
mod components;
mod garage;
mod lsi_library;
mod options;
mod playing;
mod rehearsal;
mod scenarios;
mod stand;
mod tournament;
mod tuning;
mod vehicle;
mod wiring;

pub use arena_editor::ArenaEditor;
pub use components::ComponentsScreen;
pub use lsi_library::lsi_library;
pub use options::OptionsScreen;
pub use playing::MatchScreen;
pub use scenarios::ScenariosScreen;
pub use vehicle::VehicleScreen;
pub use wiring::WiringScreen;

use egui::{Panel, Ui};

use super::studio::Studio;
use super::{theme, widgets};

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
fn rover_picker(ui: &mut Ui, studio: &mut Studio) {
    let name = |line: usize| studio.editors[studio.lineup[line].editor].design().name.to_string();
    if studio.lineup.len() == 1 {
        ui.allocate_ui(egui::vec2(150.0, 26.0), |ui| {
            ui.add(egui::Label::new(egui::RichText::new(name(0)).size(16.0).strong()).truncate())
        });
    } else if let Some(line) = widgets::choose(
        ui,
        "Rover being edited",
        &studio.current,
        &name(studio.current),
        (0..studio.lineup.len()).map(|line| (line, name(line))),
    ) {
        studio.current = line;
    }
}
