//! The design on screen beside another version of it: a list of what changed, and a canvas that shows it.

use std::sync::Arc;

use egui::{Panel, Sense, Ui};

use super::{centre, side};
use crate::base::{Diagnostic, counted};
use crate::sharing::{Compared, compare};
use crate::ui::canvas::{ComparedCanvas, colour_of_fate, icon_of_fate};
use crate::ui::studio::Studio;
use crate::ui::widgets::{self, Button};
use crate::ui::{problems, theme};
use crate::wiring::Analysis;
use crate::workspace::{Library, Location};

pub struct Comparison {
    /// The design as it was when this was made.
    of: Arc<Analysis>,
    baselines: Vec<(Location, String)>,
    baseline: Location,
    files: Vec<Compared>,
    file: usize,
    canvas: ComparedCanvas,
}

/// What the design on screen can be compared with, the likeliest first.
fn baselines(studio: &mut Studio) -> Vec<(Location, String)> {
    let file = &studio.editors[studio.active()].file;
    let (own, kind, workspace) = (&file.location, file.design().kind(), &studio.library.workspace);
    let saved = (file.saved_version().is_some() && file.is_modified()).then(|| (own.clone(), "Last save".to_owned()));
    let versions = (1..).zip(workspace.versions(own));
    let versions = versions.map(|(back, version)| (version.location, format!("{} back", counted(back, "save"))));
    let stock = |stem: &str| Location::stock(kind.folder(), &format!("{stem}.{}", kind.extension()));
    let original = stock(own.stem().trim_start_matches("my_")).filter(|original| original != own);
    let original = original.map(|original| (original.clone(), format!("Stock {}", original.stem())));
    let others = workspace.list_designs(kind, Some(own)).into_iter().filter(|other| other != own);
    let others = others.map(|other| (other.clone(), other.stem().to_owned()));
    saved.into_iter().chain(versions).chain(original).chain(others).collect()
}

impl Comparison {
    pub fn start(studio: &mut Studio) -> Result<Self, Diagnostic> {
        let baselines = baselines(studio);
        let (first, _) = baselines.first().ok_or_else(|| Diagnostic::error("there is nothing to compare it with"))?;
        Self::with(studio, first.clone(), baselines)
    }

    fn with(studio: &mut Studio, baseline: Location, baselines: Vec<(Location, String)>) -> Result<Self, Diagnostic> {
        let of = studio.editor().analysis.clone();
        // The files as they are saved, and not as they are being edited.
        let mut saved = Library::new(studio.library.workspace.clone());
        let design = saved.load(&baseline, of.design().kind())?;
        let is_version = baseline.kind().is_some() && baseline.stem().bytes().all(|byte| byte.is_ascii_digit());
        let place = if is_version { of.sources.root().location.clone() } else { baseline.clone() };
        let files = compare(&saved.gather(place, design), &of.sources);
        Ok(Self { canvas: canvas_of(studio, &files[0]), of, baselines, baseline, files, file: 0 })
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) -> bool {
        let bar = Panel::top("comparison").frame(theme::bar()).show(ui, |ui| ui.horizontal(|ui| self.bar(ui, studio)));
        side(Panel::left("changes"), ui, 0.3, [260.0, 520.0]).show(ui, |ui| self.list(ui));
        centre().show(ui, |ui| self.canvas.show(ui));
        let is_closed = bar.inner.inner || widgets::shortcut(ui, egui::Modifiers::NONE, egui::Key::Escape);
        !is_closed && Arc::ptr_eq(&self.of, &studio.editor().analysis)
    }

    /// Returns whether Done was pressed.
    fn bar(&mut self, ui: &mut Ui, studio: &mut Studio) -> bool {
        let is_done = ui.add(Button::new("tick", "Done").primary()).clicked();
        ui.label("Changes since");
        let label =
            self.baselines.iter().find(|(location, _)| *location == self.baseline).map_or("", |(_, label)| label);
        if let Some(baseline) = widgets::choose(ui, "Compare with", &self.baseline, label, self.baselines.clone()) {
            match Self::with(studio, baseline, self.baselines.clone()) {
                Ok(other) => *self = other,
                Err(problem) => studio.complain(problem),
            }
        }
        if self.files.len() > 1 {
            ui.label("in");
            let names = self.files.iter().map(|file| file.location.stem()).enumerate();
            if let Some(file) =
                widgets::choose(ui, "Changed file", &self.file, self.files[self.file].location.stem(), names)
            {
                (self.file, self.canvas) = (file, canvas_of(studio, &self.files[file]));
            }
        }
        is_done
    }

    fn list(&mut self, ui: &mut Ui) {
        const ROW_HEIGHT: f32 = 24.0;
        let changes = &self.files[self.file].difference.changes;
        if changes.is_empty() {
            problems::line(ui, ("tick", theme::GOOD), "No difference, apart from places on the canvas.", None);
            return;
        }
        widgets::section(ui, &counted(changes.len(), "change"));
        egui::ScrollArea::vertical().show_rows(ui, ROW_HEIGHT, changes.len(), |ui, rows| {
            for change in &changes[rows] {
                let icon = (icon_of_fate(change.fate), colour_of_fate(change.fate));
                if widgets::row(ui, icon, &change.text, "", Sense::click()).on_hover_text(&change.text).clicked() {
                    self.canvas.reveal(&change.subject);
                }
            }
        });
    }
}

fn canvas_of(studio: &mut Studio, Compared { location, difference }: &Compared) -> ComparedCanvas {
    let sources = studio.library.gather(location.clone(), Arc::new(difference.both.clone()));
    ComparedCanvas::new(Analysis::new(sources, &studio.catalog), &difference.changes)
}
