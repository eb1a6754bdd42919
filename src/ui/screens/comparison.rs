//! The design on screen beside another version of it: a list of what changed, and a canvas that shows it.

use std::sync::Arc;

use egui::{Panel, Sense, Ui};

use super::{centre, side};
use crate::app::ModelView;
use crate::base::{Diagnostic, counted};
use crate::sharing::{Compared, compare_in_play};
use crate::ui::canvas::{ComparedCanvas, colour_of_change, icon_of_change};
use crate::ui::input::keys::shortcut;
use crate::ui::theme;
use crate::ui::widgets::{self, Button, problems};
use crate::wiring::Analysis;
use crate::workspace::{Library, Location};

/// Something to compare the design with.
#[derive(Clone)]
struct Baseline {
    label: String,
    file: Location,
    /// Where its LSIs are looked for from. An earlier version is kept far from them.
    home: Location,
}

/// The design on screen beside a [`Baseline`], in place of the canvas.
pub struct Comparison {
    /// The design as it was when this was made.
    of: Arc<Analysis>,
    baselines: Vec<Baseline>,
    baseline: usize,
    files: Vec<Compared>,
    file: usize,
    canvas: ComparedCanvas,
}

/// What the design on screen can be compared with, the likeliest first.
fn baselines(model: &ModelView) -> Vec<Baseline> {
    let file = &model.editor().file;
    let own = &file.location;
    let kind = file.design().kind();
    let workspace = &model.library.workspace;
    let earlier = |label, file| Baseline { label, file, home: own.clone() };
    let other = |label, file: Location| Baseline { label, home: file.clone(), file };
    let has_changed = file.saved_version().is_some() && file.is_modified();
    let saved = has_changed.then(|| earlier("Last save".to_owned(), own.clone()));
    let versions = (1..).zip(workspace.versions(own));
    let versions = versions.map(|(back, version)| earlier(format!("{} back", counted(back, "save")), version.location));
    let stock = |stem: &str| Location::stock(kind.folder(), &format!("{stem}.{}", kind.extension()));
    let original = stock(own.stem().trim_start_matches("my_")).filter(|original| original != own);
    let original = original.map(|original| other(format!("Stock {}", original.stem()), original));
    let others = workspace.list_designs(kind, Some(own)).into_iter().filter(|other| other != own);
    let others = others.map(|file| other(file.stem().to_owned(), file));
    saved.into_iter().chain(versions).chain(original).chain(others).collect()
}

impl Comparison {
    pub fn start(model: &mut ModelView) -> Result<Self, Diagnostic> {
        let baselines = baselines(model);
        Self::with(model, 0, baselines)
    }

    fn with(model: &mut ModelView, baseline: usize, baselines: Vec<Baseline>) -> Result<Self, Diagnostic> {
        let Baseline { file, home, .. } =
            baselines.get(baseline).ok_or_else(|| Diagnostic::error("there is nothing to compare it with"))?;
        let of = model.editor().analysis.clone();
        // The files as they are saved, and not as they are being edited.
        let mut saved = Library::new(model.library.workspace.clone());
        let design = saved.load(file, of.design().kind())?;
        let old = saved.gather(home.clone(), design);
        let files = compare_in_play(&old, &of.sources, &mut saved, model.catalog);
        Ok(Self { canvas: canvas_of(model, &files[0]), of, baselines, baseline, files, file: 0 })
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView) -> bool {
        let bar = Panel::top("comparison").frame(theme::bar()).show(ui, |ui| ui.horizontal(|ui| self.bar(ui, model)));
        side(Panel::left("changes"), ui, 0.3, [260.0, 520.0]).show(ui, |ui| self.list(ui));
        centre().show(ui, |ui| self.canvas.show(ui));
        let is_closed = bar.inner.inner || shortcut(ui, egui::Modifiers::NONE, egui::Key::Escape);
        !is_closed && Arc::ptr_eq(&self.of, &model.editor().analysis)
    }

    /// Returns whether Done was pressed.
    fn bar(&mut self, ui: &mut Ui, model: &mut ModelView) -> bool {
        let is_done = ui.add(Button::new("tick", "Done").primary()).clicked();
        ui.label("Changes since");
        let labels = self.baselines.iter().map(|baseline| &baseline.label).enumerate();
        let label = &self.baselines[self.baseline].label;
        if let Some(baseline) = widgets::choose(ui, "Compare with", &self.baseline, label, labels) {
            match Self::with(model, baseline, self.baselines.clone()) {
                Ok(other) => *self = other,
                Err(problem) => model.commands.report(problem),
            }
        }
        if self.files.len() > 1 {
            ui.label("in");
            let names = self.files.iter().map(|file| file.location.stem()).enumerate();
            if let Some(file) =
                widgets::choose(ui, "Changed file", &self.file, self.files[self.file].location.stem(), names)
            {
                self.file = file;
                self.canvas = canvas_of(model, &self.files[file]);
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
                let icon = (icon_of_change(change.kind), colour_of_change(change.kind));
                if widgets::row(ui, icon, &change.text, "", Sense::click()).on_hover_text(&change.text).clicked() {
                    self.canvas.reveal(&change.subject);
                }
            }
        });
    }
}

fn canvas_of(model: &mut ModelView, Compared { location, difference }: &Compared) -> ComparedCanvas {
    let sources = model.library.gather(location.clone(), Arc::new(difference.both.clone()));
    ComparedCanvas::new(Analysis::new(sources, model.catalog), &difference.changes)
}
