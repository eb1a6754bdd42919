//! The list of rovers to pick from.

use std::collections::HashMap;

use egui::{Sense, Ui};

use crate::base::Diagnostic;
use crate::design::DesignKind;
use crate::ui::app_state::AppState;
use crate::ui::shell::dialogs::{Dialog, Purpose};
use crate::ui::theme;
use crate::ui::widgets::recent::recent;
use crate::ui::widgets::{self, Button};
use crate::wiring::Analysis;
use crate::workspace::Location;

const COUNTS_A_FRAME: usize = 3;
const ROW_HEIGHT: f32 = 26.0;
/// For a row's button, and the scroll bar that floats beside it.
const BUTTON_ROOM: f32 = 38.0;

#[derive(Default)]
pub struct RoverList {
    components: HashMap<Location, String>,
    counts_left: usize,
    last_pass: u64,
}

pub(super) fn saved_rovers(app_state: &AppState) -> Vec<Location> {
    app_state.library.workspace.own_files(DesignKind::Rover.folder(), DesignKind::Rover.extension())
}

/// As `shelves`, for a list that is drawn in every frame.
pub(super) fn recent_shelves(ui: &Ui, app_state: &AppState) -> [(&'static str, Vec<Location>); 2] {
    shelves(app_state, recent(ui, "saved rovers", || saved_rovers(app_state)))
}

/// Every rover that can be picked, under its heading.
pub(super) fn shelves(app_state: &AppState, mut own: Vec<Location>) -> [(&'static str, Vec<Location>); 2] {
    let open =
        app_state.editors.iter().filter(|editor| editor.design().rover().is_some() && !editor.file.location.is_stock());
    let unlisted: Vec<Location> =
        open.map(|editor| editor.file.location.clone()).filter(|location| !own.contains(location)).collect();
    own.extend(unlisted);
    [
        ("Your rovers", own),
        ("Stock rovers", Location::all_stock(DesignKind::Rover.folder(), DesignKind::Rover.extension())),
    ]
}

/// The player's own go by file name, since a copy may share its original's name.
pub(super) fn listed_name(app_state: &mut AppState, rover: &Location) -> String {
    let design = rover.is_stock().then(|| app_state.library.load(rover, DesignKind::Rover).ok()).flatten();
    design.as_ref().map_or(rover.stem(), |design| &design.name).to_owned()
}

impl RoverList {
    pub fn show(&mut self, ui: &mut Ui, app_state: &mut AppState) {
        // Designs change on other screens, so they are counted afresh on coming back.
        let pass = ui.ctx().cumulative_pass_nr();
        if std::mem::replace(&mut self.last_pass, pass) + 1 < pass {
            self.components.clear();
        }
        self.counts_left = COUNTS_A_FRAME;
        if ui.add(Button::new("add", "New rover").primary()).clicked() {
            app_state.dialog = Some(Dialog::naming(Purpose::NewRover));
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(0.0, 1.0);
            for (heading, locations) in recent_shelves(ui, app_state) {
                if !locations.is_empty() {
                    widgets::section(ui, heading);
                }
                for location in locations {
                    self.row(ui, app_state, location);
                }
            }
        });
    }

    /// Its components, with LSIs flattened. Empty until there has been time to count them.
    fn size_of(&mut self, ui: &Ui, app_state: &mut AppState, rover: &Location) -> String {
        if !self.components.contains_key(rover) && self.counts_left > 0 {
            self.counts_left -= 1;
            let sources = app_state.library.sources(rover, DesignKind::Rover);
            let count =
                sources.map(|sources| Analysis::new(sources, &app_state.catalog).netlist.part_count().to_string());
            self.components.insert(rover.clone(), count.unwrap_or_default());
            ui.ctx().request_repaint();
        }
        self.components.get(rover).cloned().unwrap_or_default()
    }

    fn row(&mut self, ui: &mut Ui, app_state: &mut AppState, location: Location) {
        let space = egui::vec2(ui.available_width(), ROW_HEIGHT);
        if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, space)) {
            ui.allocate_space(space);
            return;
        }
        let design = app_state.library.load(&location, DesignKind::Rover);
        let name = listed_name(app_state, &location);
        let size = self.size_of(ui, app_state, &location);
        ui.horizontal(|ui| {
            let icon = if design.is_ok() { ("rover", theme::ACCENT) } else { ("error", theme::ERROR) };
            let row = ui
                .allocate_ui(egui::vec2(ui.available_width() - BUTTON_ROOM, 24.0), |ui| {
                    widgets::row(ui, icon, &name, &size, Sense::click())
                })
                .inner;
            let help = design.as_ref().map_or_else(Diagnostic::to_string, |design| {
                format!("{}\nComponents: {size}. Click to put it in the chosen line.", design.description)
            });
            let swap = row.on_hover_text(help.trim()).clicked();
            let add = ui.add(Button::icon_only("add", &format!("Add {name} to the line-up"))).clicked();
            match (swap || add).then(|| app_state.open(location, DesignKind::Rover)) {
                Some(Ok(editor)) if add => app_state.enter(editor),
                Some(Ok(editor)) => app_state.swap_in(editor),
                Some(Err(problem)) => app_state.complain(problem),
                None => {}
            }
        });
    }
}
