//! The frame round every screen: tabs, undo, save, run, and notices.

use std::path::PathBuf;

use egui::{Align, Align2, Key, Layout, Modifiers, RichText, Ui};

use super::dialogs::{self, Dialog};
use super::keys::Action;
use super::lineup::Bill;
use super::screens::{
    self, ArenaEditor, ComponentsScreen, MatchScreen, OptionsScreen, ScenariosScreen, VehicleScreen, WiringScreen,
};
use super::studio::{POLL_SECONDS, Studio};
use super::widgets::{Button, shortcut};
use super::{lesson, theme};
use crate::base::{Diagnostic, Diagnostics};
use crate::design::Screen;
use crate::design::{Design, DesignKind};
use crate::game::Game;
use crate::sharing::Bundle;
use crate::workspace::{Location, Workspace};

pub(super) const TABS: [(Screen, &str, &str); 7] = [
    (Screen::Scenarios, "flag", "Scenarios"),
    (Screen::Vehicle, "rover", "Vehicle"),
    (Screen::Components, "grid", "Components"),
    (Screen::Wiring, "wire", "Wiring"),
    (Screen::LsiDesign, "chip", "LSI Design"),
    (Screen::Match, "aim", "Match"),
    (Screen::Editor, "hill", "Editor"),
];
const MOST_NOTICES: usize = 3;

pub struct App {
    studio: Studio,
    scenarios: ScenariosScreen,
    vehicle: VehicleScreen,
    components: ComponentsScreen,
    wiring: WiringScreen,
    playing: MatchScreen,
    options: OptionsScreen,
    arena_editor: ArenaEditor,
    may_close: bool,
}

impl App {
    pub fn new(workspace: Workspace) -> Result<Self, Diagnostic> {
        let (scenarios, vehicle, components, wiring, playing, options) = Default::default();
        Ok(Self {
            studio: Studio::new(workspace)?,
            scenarios,
            vehicle,
            components,
            wiring,
            playing,
            options,
            arena_editor: ArenaEditor::default(),
            may_close: false,
        })
    }

    /// Sets the fonts and colours. Call it once, before the first frame.
    pub fn dress(ctx: &egui::Context) {
        theme::apply(ctx);
        ctx.add_plugin(lesson::Spotter);
    }

    pub(super) fn turn_on_sound(&mut self) {
        self.playing.sound = super::sound::Sound::open();
    }

    /// Opens a rover, an LSI, a scenario or a replay on the screen that suits it, or imports a bundle.
    pub fn open(&mut self, file: PathBuf) -> Result<(), Diagnostic> {
        let (studio, location) = (&mut self.studio, Location::File(file));
        if location.is_replay() {
            return studio.open_replay(&location);
        }
        if let Some(image) = location.path().filter(|_| studio.screen == Screen::Editor && location.is_image()) {
            return self.arena_editor.offer_image(image);
        }
        if studio.screen == Screen::Editor && location.kind() == Some(DesignKind::Scenario) {
            return studio.edit_scenario(location);
        }
        let opened = if location.has_extension(Bundle::EXTENSION) {
            studio.open_bundle(&location)
        } else {
            studio.go_to(location.clone(), location.kind().unwrap_or(DesignKind::Rover))
        };
        opened.map_err(|Diagnostics(mut problems)| problems.swap_remove(0))
    }

    /// Chooses the first scenario that the player has not completed.
    pub fn go_to_first_unfinished(&mut self) {
        let studio = &mut self.studio;
        let (all, _) = crate::game::scenarios(&mut studio.library);
        if let Some((location, _)) =
            all.into_iter().find(|(location, _)| studio.progress.hardest(location.stem()).is_none())
        {
            studio.choose_scenario(location).unwrap_or_else(|problems| studio.complain(problems));
        }
    }

    pub fn screen(&self) -> Screen {
        self.studio.screen
    }

    /// The design being edited.
    pub fn design(&self) -> &Design {
        self.studio.editors[self.studio.active()].design()
    }

    /// The match on the Match screen.
    pub fn game(&self) -> Option<&Game> {
        self.playing.game()
    }

    /// Where a place on the ground of the arena in the editor is in the window.
    pub fn spot_in_editor(&self, at: glam::Vec2) -> Option<egui::Pos2> {
        self.arena_editor.spot(at)
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let (now, dropped) = ui.input(|input| (input.time, input.raw.dropped_files.clone()));
        for file in dropped {
            if let Err(problem) = self.open(file.path().to_owned()) {
                self.studio.complain(problem);
            }
        }
        self.options.apply(ui, &mut self.studio);
        self.studio.refresh(now);
        egui::Panel::top("tabs").frame(theme::bar().fill(theme::VOID)).show(ui, |ui| self.top_bar(ui));
        self.studio.refresh(now);
        let studio = &mut self.studio;
        let game = self.playing.current_game(studio);
        lesson::show(ui, studio, game);
        match studio.screen {
            Screen::Scenarios => self.scenarios.show(ui, studio),
            Screen::Vehicle => self.vehicle.show(ui, studio),
            Screen::Components => self.components.show(ui, studio),
            Screen::LsiDesign if studio.trail.is_empty() => screens::lsi_library(ui, studio),
            Screen::Wiring | Screen::LsiDesign => self.wiring.show(ui, studio),
            Screen::Match => self.playing.show(ui, studio),
            Screen::Editor => self.arena_editor.show(ui, studio),
            Screen::Options => self.options.show(ui, studio),
        }
        self.guard_closing(ui);
        self.may_close |= dialogs::show(ui, &mut self.studio);
        if self.may_close {
            self.studio.autosaved.0 = f64::INFINITY;
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
        self.notices(ui, now);

        if ui.ctx().dragged_id().is_none() && !ui.ctx().text_edit_focused() {
            self.studio.editor().file.document.end_gesture();
        }
        let is_settled = self.studio.editors.iter().all(super::editor::Editor::is_analysed);
        ui.ctx().request_repaint_after_secs(if is_settled { POLL_SECONDS as f32 } else { 0.0 });
    }

    fn top_bar(&mut self, ui: &mut Ui) {
        /// The tabs' names in the usual font. A wider one leaves less room.
        const NAMES_WIDTH: f32 = 385.0;
        let (names, font) = (TABS.map(|(.., name)| name).concat(), egui::TextStyle::Button.resolve(ui.style()));
        let excess = ui.painter().layout_no_wrap(names, font, theme::TEXT).size().x - NAMES_WIDTH;
        let width = ui.available_width() - 1.5 * excess.max(0.0);
        ui.horizontal(|ui| {
            if width > 1040.0 {
                ui.label(RichText::new("ROVERWIRE").size(16.0).extra_letter_spacing(2.5).color(theme::ACCENT));
                ui.add_space(10.0);
            }
            ui.spacing_mut().item_spacing.x = 2.0;
            for (screen, icon, name) in TABS {
                let is_current = self.studio.screen == screen;
                // The last tab is the first to lose its label, since no lesson names it.
                let is_labelled = match screen {
                    Screen::Editor => width > 860.0,
                    _ => width > 770.0 || is_current,
                };
                if ui.add(Button::new(icon, name).flat().labelled(is_labelled).selected(is_current)).clicked() {
                    self.studio.screen = screen;
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.actions(ui, width > 1140.0));
        });
    }

    fn actions(&mut self, ui: &mut Ui, roomy: bool) {
        let studio = &mut self.studio;
        let anywhere = |ui: &Ui, modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if ui
            .add(Button::new("play", "Run").primary())
            .on_hover_text(Action::Run.label("Play the match from the start, on the same seed", &studio.options))
            .clicked()
            || Action::Run.is_pressed(ui, &studio.options)
        {
            match studio.screen {
                Screen::Editor => studio.test_play(Bill::LineUp).unwrap_or_else(|problems| studio.complain(problems)),
                _ => studio.present(Bill::LineUp),
            }
        }
        ui.add_space(6.0);
        if ui.add(Button::icon_only("gear", "Options").selected(studio.screen == Screen::Options)).clicked() {
            studio.screen = Screen::Options;
        }
        let unsaved: Vec<String> = studio.unsaved().map(|editor| editor.file.location.stem().to_owned()).collect();
        let save = ui.add_enabled(
            !unsaved.is_empty(),
            Button::new("save", "Save").labelled(roomy).flat().selected(!unsaved.is_empty()),
        );
        if save.on_hover_text(format!("Unsaved: {} (Ctrl+S)", unsaved.join(", "))).clicked()
            || anywhere(ui, Modifiers::COMMAND, Key::S)
        {
            studio.save_all();
        }
        let editing = !matches!(studio.screen, Screen::Scenarios | Screen::Match | Screen::Options);
        let document = &mut studio.editor().file.document;
        let redo_keys = |ui: &Ui| {
            shortcut(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || shortcut(ui, Modifiers::COMMAND, Key::Y)
        };
        if ui.add_enabled(editing && document.can_redo(), Button::icon_only("redo", "Redo")).clicked()
            || (editing && redo_keys(ui))
        {
            document.redo();
        }
        if ui.add_enabled(editing && document.can_undo(), Button::icon_only("undo", "Undo")).clicked()
            || (editing && shortcut(ui, Modifiers::COMMAND, Key::Z))
        {
            document.undo();
        }
    }

    fn guard_closing(&mut self, ui: &Ui) {
        if ui.input(|input| input.viewport().close_requested())
            && !self.may_close
            && self.studio.unsaved().next().is_some()
        {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.studio.dialog = Some(Dialog::Quit);
        }
    }

    fn notices(&mut self, ui: &Ui, now: f64) {
        let notices = &mut self.studio.notices;
        notices.retain_mut(|notice| {
            now - *notice.shown_since.get_or_insert(now) < if notice.problem.is_some() { 10.0 } else { 5.0 }
        });
        notices.drain(..notices.len().saturating_sub(MOST_NOTICES));
        if notices.is_empty() {
            return;
        }
        let area = egui::Area::new(egui::Id::unique("notices"))
            .anchor(Align2::CENTER_BOTTOM, [0.0, -44.0])
            .order(egui::Order::Tooltip)
            .interactable(false);
        area.show(ui.ctx(), |ui| {
            ui.set_width(440.0);
            for notice in &*notices {
                let (colour, icon) = notice.problem.as_ref().map_or((theme::GOOD, "tick"), theme::of_problem);
                theme::overlay().inner_margin(10).stroke((1.0, colour)).show(ui, |ui| {
                    ui.take_available_width();
                    let help = notice.problem.as_ref().and_then(|problem| problem.help.as_deref());
                    super::problems::line(ui, (icon, colour), &notice.text, help);
                });
            }
        });
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
