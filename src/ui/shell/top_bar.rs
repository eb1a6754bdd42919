//! The bar above every screen: tabs, undo, save and run.

use egui::{Align, Key, Layout, Modifiers, RichText, Ui};

use crate::design::Screen;
use crate::ui::app_state::AppState;
use crate::ui::input::keys::{KeyAction, shortcut};
use crate::ui::lineup::MatchSource;
use crate::ui::theme;
use crate::ui::widgets::Button;

pub const TABS: [(Screen, &str, &str); 7] = [
    (Screen::Scenarios, "flag", "Scenarios"),
    (Screen::Vehicle, "rover", "Vehicle"),
    (Screen::Components, "grid", "Components"),
    (Screen::Wiring, "wire", "Wiring"),
    (Screen::LsiDesign, "chip", "LSI Design"),
    (Screen::Match, "aim", "Match"),
    (Screen::Editor, "hill", "Editor"),
];

/// What the player has asked of the bar.
#[derive(Clone, Copy)]
pub enum Order {
    Show(Screen),
    Run,
    Save,
    Undo,
    Redo,
}

impl Order {
    pub fn carry_out(self, app_state: &mut AppState) {
        if matches!(self, Self::Show(_) | Self::Run) {
            app_state.choose_edited_scenario();
        }
        match self {
            Self::Show(screen) => app_state.screen = screen,
            Self::Run if app_state.screen == Screen::Editor => {
                app_state.test_play(MatchSource::LineUp).unwrap_or_else(|problems| app_state.complain(problems));
            }
            Self::Run => app_state.present(MatchSource::LineUp),
            Self::Save => app_state.start_saving(None),
            Self::Undo => app_state.editor().file.document.undo(),
            Self::Redo => app_state.editor().file.document.redo(),
        }
    }
}

pub fn show(ui: &mut Ui, app_state: &mut AppState, takes_keys: bool) -> Option<Order> {
    let pressed = takes_keys.then(|| keys(ui, app_state)).flatten();
    let panel = egui::Panel::top("tabs").frame(theme::bar().fill(theme::VOID));
    panel.show(ui, |ui| ui.horizontal(|ui| bar(ui, app_state)).inner).inner.or(pressed)
}

fn is_editing(app_state: &AppState) -> bool {
    !matches!(app_state.screen, Screen::Scenarios | Screen::Match | Screen::Options)
}

fn keys(ui: &Ui, app_state: &AppState) -> Option<Order> {
    let edits = |modifiers, key| is_editing(app_state) && shortcut(ui, modifiers, key);
    if KeyAction::Run.is_pressed(ui, &app_state.options) {
        Some(Order::Run)
    } else if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S)) {
        Some(Order::Save)
    } else if edits(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || edits(Modifiers::COMMAND, Key::Y) {
        Some(Order::Redo)
    } else {
        edits(Modifiers::COMMAND, Key::Z).then_some(Order::Undo)
    }
}

fn bar(ui: &mut Ui, app_state: &mut AppState) -> Option<Order> {
    /// The tabs' names in the usual font. A wider one leaves less room.
    const NAMES_WIDTH: f32 = 385.0;
    let names = TABS.map(|(.., name)| name).concat();
    let font = egui::TextStyle::Button.resolve(ui.style());
    let excess = ui.painter().layout_no_wrap(names, font, theme::TEXT).size().x - NAMES_WIDTH;
    let width = ui.available_width() - 1.5 * excess.max(0.0);
    let mut order = None;
    if width > 1040.0 {
        ui.label(RichText::new("ROVERWIRE").size(16.0).extra_letter_spacing(2.5).color(theme::ACCENT));
        ui.add_space(10.0);
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    for (screen, icon, name) in TABS {
        let is_current = app_state.screen == screen;
        // The last tab is the first to lose its label, since no lesson names it.
        let is_labelled = match screen {
            Screen::Editor => width > 860.0,
            _ => width > 770.0 || is_current,
        };
        if ui.add(Button::new(icon, name).flat().labelled(is_labelled).selected(is_current)).clicked() {
            order = Some(Order::Show(screen));
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| buttons(ui, app_state, width > 1140.0)).inner.or(order)
}

fn buttons(ui: &mut Ui, app_state: &mut AppState, is_roomy: bool) -> Option<Order> {
    let help = KeyAction::Run.label("Play the match from the start, on the same seed", &app_state.options);
    let run = ui.add(Button::new("play", "Run").primary()).on_hover_text(help);
    ui.add_space(6.0);
    let options = ui.add(Button::icon_only("gear", "Options").selected(app_state.screen == Screen::Options));
    let unsaved: Vec<&str> = app_state.unsaved().map(|editor| editor.file.location.stem()).collect();
    let save = Button::new("save", "Save").labelled(is_roomy).flat().selected(!unsaved.is_empty());
    let save = ui.add_enabled(!unsaved.is_empty() || (is_editing(app_state) && ui.ctx().text_edit_focused()), save);
    let save = save.on_hover_text(format!("Unsaved: {} (Ctrl+S)", unsaved.join(", ")));
    let is_editing = is_editing(app_state);
    let document = &app_state.editor().file.document;
    let redo = ui.add_enabled(is_editing && document.can_redo(), Button::icon_only("redo", "Redo"));
    let undo = ui.add_enabled(is_editing && document.can_undo(), Button::icon_only("undo", "Undo"));
    let orders = [Order::Run, Order::Show(Screen::Options), Order::Save, Order::Redo, Order::Undo];
    [run, options, save, redo, undo].iter().zip(orders).find_map(|(button, order)| button.clicked().then_some(order))
}
