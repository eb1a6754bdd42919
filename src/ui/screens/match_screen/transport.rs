//! The controls above the arena.

use egui::{Align, Layout, RichText, Ui};

use super::MatchScreen;
use crate::app::{Command, MatchSource, ModelView};
use crate::runner::Playback;
use crate::ui::arena::display::MatchDisplay;
use crate::ui::arena::view::Viewpoint;
use crate::ui::input::keys::KeyAction;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

const SPEEDS: [(f32, &str); 5] = [(0.25, "¼×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (16.0, "16×")];
const VIEWPOINTS: [(Viewpoint, &str); 3] =
    [(Viewpoint::Orbit, "Orbit"), (Viewpoint::Chase, "Chase"), (Viewpoint::Top, "Top")];

impl MatchScreen {
    pub(super) fn transport(
        &mut self,
        ui: &mut Ui,
        model: &ModelView,
        playback: &mut Playback,
        display: &mut MatchDisplay,
    ) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let width = ui.available_width();
        let options = model.options;
        let press = |ui: &mut Ui, icon: &str, what: &str, action: KeyAction| {
            ui.add(Button::icon_only(icon, &action.label(what, options))).clicked() || action.is_pressed(ui, options)
        };
        if ui.add(Button::icon_only("restart", "Restart")).clicked() {
            model.commands.send(Command::RestartMatch);
        }
        if press(ui, "step_back", "Step back", KeyAction::StepBack) {
            let tick = playback.tick().saturating_sub(1);
            playback.pause_at(tick);
        }
        let (icon, what) = if playback.paused { ("play", "Resume") } else { ("pause", "Pause") };
        playback.paused ^= press(ui, icon, what, KeyAction::Pause);
        if press(ui, "step", "Step one tick", KeyAction::Step) {
            playback.paused = true;
            playback.step(display);
        }
        ui.separator();
        for (speed, label) in SPEEDS.into_iter().filter(|(speed, _)| width > 760.0 || ![2.0, 4.0].contains(speed)) {
            ui.selectable_value(&mut playback.speed, speed, label);
        }
        ui.separator();
        let wires = ui.add(Button::new("wire", "Live wires").id("live_wires").selected(self.debugger.is_open));
        let wires = wires
            .on_hover_text(KeyAction::LiveWires.label("Watch the chosen rover's wiring run, and ask it why", options));
        self.debugger.is_open ^= wires.clicked() || KeyAction::LiveWires.is_pressed(ui, options);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.viewing(ui, model, playback, width > 1100.0));
    }

    fn viewing(&mut self, ui: &mut Ui, model: &ModelView, playback: &Playback, is_roomy: bool) {
        if let MatchSource::Replay(..) = &model.match_settings.source {
            ui.weak(format!("Seed {}", playback.game().seed()));
        } else {
            let mut seed = model.match_settings.seed;
            ui.add(egui::DragValue::new(&mut seed).speed(0.1).prefix("Seed ").update_while_editing(false))
                .accessible_name("Seed");
            if seed != model.match_settings.seed {
                model.commands.send(Command::SetSeed(seed));
            }
            if ui.add(Button::new("dice", super::trials::TITLE).flat().labelled(is_roomy)).clicked() {
                self.trials.start(model, playback.game().setup());
            }
        }
        if ui.add(Button::icon_only("lock", "Save a sealed replay, which gives away no wiring")).clicked() {
            model.commands.send(Command::SaveSealedReplay);
        }
        if ui.add(Button::icon_only("film", "Save a replay")).clicked() {
            model.commands.send(Command::SaveReplay);
        }
        ui.separator();
        self.is_muted ^= ui.add(Button::icon_only("speaker", "Sound").selected(!self.is_muted)).clicked();
        let sensors =
            ui.add(Button::new("radar", "Sensors").flat().labelled(is_roomy).selected(self.view.shows_sensors));
        self.view.shows_sensors ^= sensors.on_hover_text("Show what radars and sonars cover").clicked();
        let current = self.view.viewpoint();
        let picked = if is_roomy {
            let clicked = VIEWPOINTS
                .into_iter()
                .rev()
                .filter(|(viewpoint, label)| ui.selectable_label(current == *viewpoint, *label).clicked());
            clicked.last().map(|(viewpoint, _)| viewpoint)
        } else {
            ui.allocate_ui(egui::vec2(84.0, 24.0), |ui| {
                widgets::choose(ui, "Camera", &current, VIEWPOINTS[current as usize].1, VIEWPOINTS)
            })
            .inner
        };
        if let Some(viewpoint) = picked {
            self.view.look_from(viewpoint);
        }
        let title = match &model.match_settings.source {
            MatchSource::LineUp => return,
            MatchSource::Solution => "A solution".to_owned(),
            MatchSource::Replay(name, _) => format!("Replay: {name}"),
        };
        if ui.available_width() > 50.0 {
            ui.add(egui::Label::new(RichText::new(title).color(theme::VALUE)).truncate());
        }
    }
}
