//! The bar above every screen: tabs, undo, save and run.

use egui::{Align, Key, Layout, Modifiers, RichText, Ui};

use super::keys::{Action, shortcut};
use super::lineup::Bill;
use super::studio::Studio;
use super::theme;
use super::widgets::Button;
use crate::design::Screen;

pub(super) const TABS: [(Screen, &str, &str); 7] = [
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
    pub fn carry_out(self, studio: &mut Studio) {
        if matches!(self, Self::Show(_) | Self::Run) {
            studio.choose_edited_scenario();
        }
        match self {
            Self::Show(screen) => studio.screen = screen,
            Self::Run if studio.screen == Screen::Editor => {
                studio.test_play(Bill::LineUp).unwrap_or_else(|problems| studio.complain(problems));
            }
            Self::Run => studio.present(Bill::LineUp),
            Self::Save => studio.start_saving(None),
            Self::Undo => studio.editor().file.document.undo(),
            Self::Redo => studio.editor().file.document.redo(),
        }
    }
}

pub fn show(ui: &mut Ui, studio: &mut Studio, takes_keys: bool) -> Option<Order> {
    let pressed = takes_keys.then(|| keys(ui, studio)).flatten();
    let panel = egui::Panel::top("tabs").frame(theme::bar().fill(theme::VOID));
    panel.show(ui, |ui| ui.horizontal(|ui| bar(ui, studio)).inner).inner.or(pressed)
}

fn is_editing(studio: &Studio) -> bool {
    !matches!(studio.screen, Screen::Scenarios | Screen::Match | Screen::Options)
}

fn keys(ui: &Ui, studio: &Studio) -> Option<Order> {
    let edits = |modifiers, key| is_editing(studio) && shortcut(ui, modifiers, key);
    if Action::Run.is_pressed(ui, &studio.options) {
        Some(Order::Run)
    } else if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S)) {
        Some(Order::Save)
    } else if edits(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || edits(Modifiers::COMMAND, Key::Y) {
        Some(Order::Redo)
    } else {
        edits(Modifiers::COMMAND, Key::Z).then_some(Order::Undo)
    }
}

fn bar(ui: &mut Ui, studio: &mut Studio) -> Option<Order> {
    /// The tabs' names in the usual font. A wider one leaves less room.
    const NAMES_WIDTH: f32 = 385.0;
    let (names, font) = (TABS.map(|(.., name)| name).concat(), egui::TextStyle::Button.resolve(ui.style()));
    let excess = ui.painter().layout_no_wrap(names, font, theme::TEXT).size().x - NAMES_WIDTH;
    let (width, mut order) = (ui.available_width() - 1.5 * excess.max(0.0), None);
    if width > 1040.0 {
        ui.label(RichText::new("ROVERWIRE").size(16.0).extra_letter_spacing(2.5).color(theme::ACCENT));
        ui.add_space(10.0);
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    for (screen, icon, name) in TABS {
        let is_current = studio.screen == screen;
        // The last tab is the first to lose its label, since no lesson names it.
        let is_labelled = match screen {
            Screen::Editor => width > 860.0,
            _ => width > 770.0 || is_current,
        };
        if ui.add(Button::new(icon, name).flat().labelled(is_labelled).selected(is_current)).clicked() {
            order = Some(Order::Show(screen));
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| buttons(ui, studio, width > 1140.0)).inner.or(order)
}

fn buttons(ui: &mut Ui, studio: &mut Studio, is_roomy: bool) -> Option<Order> {
    let help = Action::Run.label("Play the match from the start, on the same seed", &studio.options);
    let run = ui.add(Button::new("play", "Run").primary()).on_hover_text(help);
    ui.add_space(6.0);
    let options = ui.add(Button::icon_only("gear", "Options").selected(studio.screen == Screen::Options));
    let unsaved: Vec<&str> = studio.unsaved().map(|editor| editor.file.location.stem()).collect();
    let save = Button::new("save", "Save").labelled(is_roomy).flat().selected(!unsaved.is_empty());
    let save = ui.add_enabled(!unsaved.is_empty() || (is_editing(studio) && ui.ctx().text_edit_focused()), save);
    let save = save.on_hover_text(format!("Unsaved: {} (Ctrl+S)", unsaved.join(", ")));
    let (is_editing, document) = (is_editing(studio), &studio.editor().file.document);
    let redo = ui.add_enabled(is_editing && document.can_redo(), Button::icon_only("redo", "Redo"));
    let undo = ui.add_enabled(is_editing && document.can_undo(), Button::icon_only("undo", "Undo"));
    let orders = [Order::Run, Order::Show(Screen::Options), Order::Save, Order::Redo, Order::Undo];
    [run, options, save, redo, undo].iter().zip(orders).find_map(|(button, order)| button.clicked().then_some(order))
}
