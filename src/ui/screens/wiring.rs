//! Wiring and LSI Design: the canvas, with the palette at one side and the inspector at the other.

use egui::{Align, Layout, Panel, Rect, Ui};

use super::comparison::Comparison;
use super::tuning::TuningDialog;
use super::{centre, rover_picker, side};
use crate::actions::Scope;
use crate::design::Screen;
use crate::ui::app_state::AppState;
use crate::ui::arena::match_preview::Rehearsal;
use crate::ui::input::keys::KeyAction;
use crate::ui::panels::bench;
use crate::ui::panels::palette::Palette;
use crate::ui::widgets::{Button, problems};
use crate::ui::{canvas, inspector, theme};

/// The live arena plays at most this many rovers from each line.
const REHEARSAL_COUNT: u32 = 12;

#[derive(Default)]
pub struct WiringScreen {
    palette: Palette,
    rehearsal: Rehearsal,
    tuning: TuningDialog,
    comparison: Option<Comparison>,
    hides_arena: bool,
    shows_bench: bool,
}

impl WiringScreen {
    pub fn show(&mut self, ui: &mut Ui, app_state: &mut AppState) {
        if let Some(mut comparison) = self.comparison.take() {
            self.comparison = comparison.show(ui, app_state).then_some(comparison);
            return;
        }
        Panel::top("tools").frame(theme::bar()).show(ui, |ui| ui.horizontal(|ui| self.toolbar(ui, app_state)));
        let is_lsi = app_state.editor().design().lsi().is_some();
        palette_panel(ui, app_state, &mut self.palette);
        inspector_panel(ui).show(ui, |ui| {
            if is_lsi {
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.shows_bench, false, "Inspector");
                    ui.selectable_value(&mut self.shows_bench, true, "Test bench");
                });
                ui.separator();
            } else if !self.hides_arena {
                self.live_arena(ui, app_state);
            }
            if is_lsi && self.shows_bench {
                bench::show(ui, app_state.editor())
            } else {
                inspector::show(ui, app_state)
            }
        });
        problems::panel(ui, app_state);
        centre().show(ui, |ui| canvas::show(ui, app_state));
        self.tuning.show(ui, app_state);
    }

    fn live_arena(&mut self, ui: &mut Ui, app_state: &mut AppState) {
        let size = egui::vec2(ui.available_width(), (ui.available_width() * 0.68).min(ui.available_height() * 0.33));
        self.rehearsal.view.shows_sensors = true;
        self.rehearsal.view.selected =
            Some(app_state.lineup[..app_state.current].iter().map(|line| line.count.min(REHEARSAL_COUNT)).sum());
        self.rehearsal.show(
            ui,
            Rect::from_min_size(ui.cursor().min, size),
            app_state,
            app_state.revision,
            |app_state| app_state.setup(REHEARSAL_COUNT),
        );
    }

    fn toolbar(&mut self, ui: &mut Ui, app_state: &mut AppState) {
        let width = ui.available_width();
        let is_rover = app_state.screen == Screen::Wiring;
        if is_rover {
            rover_picker(ui, app_state)
        } else {
            breadcrumbs(ui, app_state)
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if is_rover && ui.add(Button::icon_only("aim", "Live arena").selected(!self.hides_arena)).clicked() {
                self.hides_arena = !self.hides_arena;
            }
            canvas_buttons(ui, app_state);
            if ui.add(Button::icon_only("compare", "Compare")).clicked() {
                self.comparison = Comparison::start(app_state).map_err(|problem| app_state.complain(problem)).ok();
            }
            if ui.add(Button::icon_only("share", "Export as a bundle")).clicked() {
                app_state.export_design();
            }
            ui.separator();
            let wordy = |icon, label| Button::new(icon, label).labelled(width > 1140.0 || (!is_rover && width > 840.0));
            if ui.add(wordy("prune", "Prune Effectless Wiring")).clicked() {
                app_state.preview_pruning(Scope::All);
            }
            let help = "Search the constants that are marked as tunable for the values that win most";
            if is_rover && ui.add(Button::new("wave", "Tune")).on_hover_text(help).clicked() {
                self.tuning.start(app_state);
            }
            let has_unlinked =
                app_state.editor().analysis.netlist.interconnects.iter().any(|socket| socket.link.is_none());
            if is_rover && ui.add_enabled(has_unlinked, wordy("plug", "Connect Interconnects")).clicked() {
                app_state.connect_interconnects(None);
            }
            if is_rover && ui.add_enabled(has_unlinked, wordy("wrench", "Install Missing Hardware")).clicked() {
                app_state.install_hardware(None);
            }
        });
    }
}

pub(super) fn palette_panel(ui: &mut Ui, app_state: &mut AppState, palette: &mut Palette) {
    side(Panel::left("palette"), ui, 0.14, [150.0, 230.0]).show(ui, |ui| {
        if let Some(component) = palette.show(ui, app_state, |_| true) {
            canvas::add_in_view(app_state, &component);
        }
    });
}

pub(super) fn inspector_panel(ui: &Ui) -> Panel {
    side(Panel::right("inspector"), ui, 0.235, [250.0, 460.0])
}

pub(super) fn canvas_buttons(ui: &mut Ui, app_state: &mut AppState) {
    if ui.add(Button::icon_only("fit", &KeyAction::Fit.label("Fit to view", &app_state.options))).clicked() {
        app_state.editor().canvas.fit();
    }
    if ui.add(Button::icon_only("loot_sensor", "Find (Ctrl+F)")).clicked() {
        app_state.editor().canvas.find();
    }
    if ui.add(Button::icon_only("tidy", "Lay out automatically")).clicked() {
        app_state.tidy();
    }
}

/// The way in to the LSI on screen. Each step leads back to itself.
fn breadcrumbs(ui: &mut Ui, app_state: &mut AppState) {
    ui.spacing_mut().item_spacing.x = 2.0;
    if ui.add(Button::icon_only("grid", "All LSIs")).clicked() {
        app_state.trail.clear();
    }
    if app_state.trail.first().is_some_and(|crumb| crumb.instance.is_some()) {
        let (icon, root, screen) = match app_state.mission.filter(|_| app_state.is_on_referee()) {
            Some(mission) => ("flag", mission, Screen::Editor),
            None => ("rover", app_state.rover(), Screen::Wiring),
        };
        if ui.add(Button::new(icon, &app_state.editors[root].design().name).flat()).clicked() {
            app_state.screen = screen;
        }
    }
    let (depth, mut back_to) = (app_state.trail.len(), None);
    // A deep trail shows only its last steps.
    for (step, crumb) in app_state.trail.iter().enumerate().skip(depth.saturating_sub(3)) {
        ui.weak("›");
        let name = crumb
            .instance
            .as_ref()
            .filter(|_| step + 1 < depth)
            .unwrap_or(&app_state.editors[crumb.editor].design().name);
        if ui.add(Button::new("chip", name).flat().selected(step + 1 == depth)).clicked() {
            back_to = Some(step + 1);
        }
    }
    app_state.trail.truncate(back_to.unwrap_or(depth));
}
