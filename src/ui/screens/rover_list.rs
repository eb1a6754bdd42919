//! The list of rovers to pick from.

use std::collections::HashMap;

use egui::{Sense, Ui};

use crate::app::{Command, ModelView, NamePurpose};
use crate::base::Diagnostic;
use crate::design::DesignKind;
use crate::ui::theme;
use crate::ui::widgets::recent::recent;
use crate::ui::widgets::{self, Button};
use crate::wiring::Analysis;
use crate::workspace::Location;

const COUNTS_A_FRAME: usize = 3;
const ROW_HEIGHT: f32 = 26.0;
/// For a row's button, and the scroll bar that floats beside it.
const BUTTON_ROOM: f32 = 38.0;

/// The player's rovers and the stock ones, to put in the line-up.
#[derive(Default)]
pub struct RoverList {
    components: HashMap<Location, String>,
    counts_left: usize,
    last_pass: u64,
}

/// Some rovers under a heading.
pub(super) type RoverGroup = (&'static str, Vec<Location>);

pub(super) fn saved_rovers(model: &ModelView) -> Vec<Location> {
    model.library.workspace.own_files(DesignKind::Rover.folder(), DesignKind::Rover.extension())
}

/// As `rover_groups`, for a list that is drawn in every frame.
pub(super) fn recent_rover_groups(ui: &Ui, model: &ModelView) -> [RoverGroup; 2] {
    rover_groups(model, recent(ui, "saved rovers", || saved_rovers(model)))
}

/// Every rover that can be picked, under its heading.
pub(super) fn rover_groups(model: &ModelView, mut own: Vec<Location>) -> [RoverGroup; 2] {
    let open =
        model.documents().iter().filter(|editor| editor.design().rover().is_some() && !editor.file.location.is_stock());
    let unlisted: Vec<Location> =
        open.map(|editor| editor.file.location.clone()).filter(|location| !own.contains(location)).collect();
    own.extend(unlisted);
    [
        ("Your rovers", own),
        ("Stock rovers", Location::all_stock(DesignKind::Rover.folder(), DesignKind::Rover.extension())),
    ]
}

/// The player's own go by file name, since a copy may share its original's name.
pub(super) fn listed_name(model: &mut ModelView, rover: &Location) -> String {
    let design = rover.is_stock().then(|| model.library.load(rover, DesignKind::Rover).ok()).flatten();
    design.as_ref().map_or(rover.stem(), |design| &design.name).to_owned()
}

impl RoverList {
    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView) {
        // Designs change on other screens, so they are counted afresh on coming back.
        let pass = ui.ctx().cumulative_pass_nr();
        if std::mem::replace(&mut self.last_pass, pass) + 1 < pass {
            self.components.clear();
        }
        self.counts_left = COUNTS_A_FRAME;
        if ui.add(Button::new("add", "New rover").primary()).clicked() {
            model.commands.send(Command::AskName(NamePurpose::NewRover));
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(0.0, 1.0);
            for (heading, locations) in recent_rover_groups(ui, model) {
                if !locations.is_empty() {
                    widgets::section(ui, heading);
                }
                for location in locations {
                    self.row(ui, model, location);
                }
            }
        });
    }

    /// Its components, with LSIs flattened. Empty until there has been time to count them.
    fn size_of(&mut self, ui: &Ui, model: &mut ModelView, rover: &Location) -> String {
        if !self.components.contains_key(rover) && self.counts_left > 0 {
            self.counts_left -= 1;
            let sources = model.library.sources(rover, DesignKind::Rover);
            let count = sources.map(|sources| Analysis::new(sources, model.catalog).netlist.part_count().to_string());
            self.components.insert(rover.clone(), count.unwrap_or_default());
            ui.ctx().request_repaint();
        }
        self.components.get(rover).cloned().unwrap_or_default()
    }

    fn row(&mut self, ui: &mut Ui, model: &mut ModelView, location: Location) {
        let space = egui::vec2(ui.available_width(), ROW_HEIGHT);
        if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, space)) {
            ui.allocate_space(space);
            return;
        }
        let design = model.library.load(&location, DesignKind::Rover);
        let name = listed_name(model, &location);
        let size = self.size_of(ui, model, &location);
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
            if add {
                model.commands.send(Command::AddRover(location));
            } else if swap {
                model.commands.send(Command::SwapInRover(location));
            }
        });
    }
}
