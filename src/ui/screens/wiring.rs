//! Wiring and LSI Design: the canvas, with the palette at one side and the inspector at the other.

use std::collections::HashMap;

use egui::{Align, Layout, Panel, Rect, Ui};

use super::comparison::Comparison;
use super::tuning::TuningDialog;
use super::{centre, rover_picker, side};
use crate::actions::Scope;
use crate::app::{Command, EditContext, EditorId, Framing, ModelView, Screen, SheetCommand};
use crate::render::Textures;
use crate::ui::arena::match_preview::MatchPreview;
use crate::ui::canvas::{self, Canvas, Canvases};
use crate::ui::input::keys::KeyAction;
use crate::ui::panels::bench::{self, BenchPanel};
use crate::ui::panels::palette::Palette;
use crate::ui::panels::problem_list;
use crate::ui::widgets::Button;
use crate::ui::{inspector, theme};

/// The live arena plays at most this many rovers from each line.
const PREVIEW_COUNT: u32 = 12;

/// The screen on which a rover's sheet, or an LSI's, is edited.
#[derive(Default)]
pub struct WiringScreen {
    canvases: Canvases,
    benches: HashMap<EditorId, BenchPanel>,
    palette: Palette,
    preview: MatchPreview,
    tuning: TuningDialog,
    comparison: Option<Comparison>,
    hides_arena: bool,
    shows_bench: bool,
}

impl WiringScreen {
    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView, textures: &mut Textures, is_idle: bool) {
        if let Some(mut comparison) = self.comparison.take() {
            self.comparison = comparison.show(ui, model).then_some(comparison);
            return;
        }
        Panel::top("tools").frame(theme::bar()).show(ui, |ui| ui.horizontal(|ui| self.toolbar(ui, model)));
        let is_lsi = model.editor().design().lsi().is_some();
        let editor = model.editor_id();
        palette_panel(ui, &model.edit_context(), &mut self.palette, self.canvases.of(editor));
        inspector_panel(ui).show(ui, |ui| {
            if is_lsi {
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.shows_bench, false, "Inspector");
                    ui.selectable_value(&mut self.shows_bench, true, "Test bench");
                });
                ui.separator();
            } else if !self.hides_arena {
                self.live_arena(ui, model, textures, is_idle);
            }
            if is_lsi && self.shows_bench {
                bench::show(ui, self.benches.entry(editor).or_default(), model.editor_mut())
            } else {
                inspector::show(ui, &mut model.edit_context())
            }
        });
        problem_list::show(ui, &mut model.edit_context(), &[]);
        centre().show(ui, |ui| canvas::show(ui, self.canvases.of(editor), model.edit_context()));
        self.tuning.show(ui, model);
    }

    fn live_arena(&mut self, ui: &mut Ui, model: &mut ModelView, textures: &mut Textures, is_idle: bool) {
        let size = egui::vec2(ui.available_width(), (ui.available_width() * 0.68).min(ui.available_height() * 0.33));
        self.preview.view.shows_sensors = true;
        self.preview.view.selected =
            Some(model.lineup.rows()[..model.lineup.current()].iter().map(|line| line.count.min(PREVIEW_COUNT)).sum());
        self.preview.update(model, textures, None, |model| model.setup(PREVIEW_COUNT));
        self.preview.show(ui, Rect::from_min_size(ui.cursor().min, size), is_idle);
    }

    fn toolbar(&mut self, ui: &mut Ui, model: &mut ModelView) {
        let width = ui.available_width();
        let is_rover = model.navigation.screen == Screen::Wiring;
        if is_rover {
            rover_picker(ui, model)
        } else {
            breadcrumbs(ui, model)
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if is_rover && ui.add(Button::icon_only("aim", "Live arena").selected(!self.hides_arena)).clicked() {
                self.hides_arena = !self.hides_arena;
            }
            let canvas = self.canvases.of(model.editor_id());
            canvas_buttons(ui, &mut model.edit_context(), canvas);
            if ui.add(Button::icon_only("compare", "Compare")).clicked() {
                self.comparison = Comparison::start(model).map_err(|problem| model.commands.report(problem)).ok();
            }
            if ui.add(Button::icon_only("share", "Export as a bundle")).clicked() {
                model.commands.send(Command::ExportDesign);
            }
            ui.separator();
            let wordy = |icon, label| Button::new(icon, label).labelled(width > 1140.0 || (!is_rover && width > 840.0));
            if ui.add(wordy("prune", "Prune Effectless Wiring").id("prune")).clicked() {
                model.commands.send(SheetCommand::PreviewPruning(Scope::All));
            }
            let help = "Search the constants that are marked as tunable for the values that win most";
            if is_rover && ui.add(Button::new("wave", "Tune")).on_hover_text(help).clicked() {
                self.tuning.start(model);
            }
            let has_unlinked =
                model.editor().analysis.netlist.interconnects.iter().any(|interconnect| interconnect.link.is_none());
            if is_rover
                && ui
                    .add_enabled(has_unlinked, wordy("plug", "Connect Interconnects").id("connect_interconnects"))
                    .clicked()
            {
                model.commands.send(SheetCommand::ConnectInterconnects(None));
            }
            if is_rover
                && ui
                    .add_enabled(has_unlinked, wordy("wrench", "Install Missing Hardware").id("install_hardware"))
                    .clicked()
            {
                model.commands.send(SheetCommand::InstallHardware(None));
            }
        });
    }
}

pub(super) fn palette_panel(ui: &mut Ui, context: &EditContext, palette: &mut Palette, canvas: &mut Canvas) {
    side(Panel::left("palette"), ui, 0.14, [150.0, 230.0]).show(ui, |ui| {
        if let Some(component) = palette.show(ui, context, |_| true) {
            canvas.add_in_view(context, component);
        }
    });
}

pub(super) fn inspector_panel(ui: &Ui) -> Panel {
    side(Panel::right("inspector"), ui, 0.235, [250.0, 460.0])
}

pub(super) fn canvas_buttons(ui: &mut Ui, context: &mut EditContext, canvas: &mut Canvas) {
    if ui.add(Button::icon_only("fit", &KeyAction::Fit.label("Fit to view", context.options))).clicked() {
        context.editor.framing = Framing::Everything;
    }
    if ui.add(Button::icon_only("loot_sensor", "Find (Ctrl+F)")).clicked() {
        canvas.find();
    }
    if ui.add(Button::icon_only("tidy", "Lay out automatically")).clicked() {
        context.commands.send(SheetCommand::Tidy);
    }
}

/// The way in to the LSI on screen. Each step leads back to itself.
fn breadcrumbs(ui: &mut Ui, model: &ModelView) {
    ui.spacing_mut().item_spacing.x = 2.0;
    if ui.add(Button::icon_only("grid", "All LSIs")).clicked() {
        model.commands.send(Command::BackToBreadcrumb(0));
    }
    if model.navigation.breadcrumbs.first().is_some_and(|breadcrumb| breadcrumb.instance.is_some()) {
        let (icon, root, screen) = match model.navigation.edited_scenario {
            Some(edited_scenario) if model.navigation.is_on_referee() => ("flag", edited_scenario, Screen::Editor),
            _ => ("rover", model.lineup.rover(), Screen::Wiring),
        };
        if ui.add(Button::new(icon, &model.documents()[root].design().name).flat()).clicked() {
            model.commands.send(Command::ShowScreen(screen));
        }
    }
    let depth = model.navigation.breadcrumbs.len();
    // Deep breadcrumbs show only their last steps.
    for (step, breadcrumb) in model.navigation.breadcrumbs.iter().enumerate().skip(depth.saturating_sub(3)) {
        ui.weak("›");
        let name = match &breadcrumb.instance {
            Some(instance) if step + 1 < depth => instance,
            _ => &model.documents()[breadcrumb.editor].design().name,
        };
        if ui.add(Button::new("chip", name).flat().selected(step + 1 == depth)).clicked() {
            model.commands.send(Command::BackToBreadcrumb(step + 1));
        }
    }
}
