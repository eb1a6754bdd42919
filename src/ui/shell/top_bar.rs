//! The bar above every screen: tabs, undo, save and run.

use egui::{Align, Key, Layout, Modifiers, RichText, Ui};

use crate::app::{Command, ModelView, Screen};
use crate::ui::input::keys::{KeyAction, shortcut};
use crate::ui::theme;
use crate::ui::widgets::{Button, control_ids};

const TABS: [(Screen, &str); 7] = [
    (Screen::Scenarios, "flag"),
    (Screen::Vehicle, "rover"),
    (Screen::Components, "grid"),
    (Screen::Wiring, "wire"),
    (Screen::LsiDesign, "chip"),
    (Screen::Match, "aim"),
    (Screen::Editor, "hill"),
];

/// Returns what the player has asked for. It is not sent, since it must wait until the screen has been drawn.
pub fn show(ui: &mut Ui, model: &ModelView, takes_keys: bool) -> Option<Command> {
    let pressed = takes_keys.then(|| keys(ui, model)).flatten();
    let panel = egui::Panel::top("tabs").frame(theme::bar().fill(theme::VOID));
    panel.show(ui, |ui| ui.horizontal(|ui| bar(ui, model)).inner).inner.or(pressed)
}

fn keys(ui: &Ui, model: &ModelView) -> Option<Command> {
    let edits = |modifiers, key| model.navigation.screen.is_for_editing() && shortcut(ui, modifiers, key);
    if KeyAction::Run.is_pressed(ui, model.options) {
        Some(Command::Run)
    } else if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S)) {
        Some(Command::Save)
    } else if edits(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || edits(Modifiers::COMMAND, Key::Y) {
        Some(Command::Redo)
    } else {
        edits(Modifiers::COMMAND, Key::Z).then_some(Command::Undo)
    }
}

fn bar(ui: &mut Ui, model: &ModelView) -> Option<Command> {
    /// The tabs' names in the usual font. A wider one leaves less room.
    const NAMES_WIDTH: f32 = 385.0;
    let names = TABS.map(|(screen, _)| screen.title()).concat();
    let font = egui::TextStyle::Button.resolve(ui.style());
    let excess = ui.painter().layout_no_wrap(names, font, theme::TEXT).size().x - NAMES_WIDTH;
    let width = ui.available_width() - 1.5 * excess.max(0.0);
    let mut command = None;
    if width > 1040.0 {
        ui.label(RichText::new("ROVERWIRE").size(16.0).extra_letter_spacing(2.5).color(theme::ACCENT));
        ui.add_space(10.0);
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    for (screen, icon) in TABS {
        let is_current = model.navigation.screen == screen;
        // The last tab is the first to lose its label, since no lesson names it.
        let is_labelled = match screen {
            Screen::Editor => width > 860.0,
            _ => width > 770.0 || is_current,
        };
        let tab = ui.add(Button::new(icon, screen.title()).flat().labelled(is_labelled).selected(is_current));
        control_ids::set(ui, tab.id, format_args!("tab.{}", screen.id()));
        if tab.clicked() {
            command = Some(Command::SwitchTab(screen));
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| buttons(ui, model, width > 1140.0)).inner.or(command)
}

fn buttons(ui: &mut Ui, model: &ModelView, is_roomy: bool) -> Option<Command> {
    let help = KeyAction::Run.label("Play the match from the start, on the same seed", model.options);
    let run = ui.add(Button::new("play", "Run").id("run").primary()).on_hover_text(help);
    ui.add_space(6.0);
    let options = ui.add(Button::icon_only("gear", "Options").selected(model.navigation.screen == Screen::Options));
    let unsaved: Vec<&str> = model.documents().unsaved().map(|editor| editor.file.location.stem()).collect();
    let save = Button::new("save", "Save").labelled(is_roomy).flat().selected(!unsaved.is_empty());
    let save = ui.add_enabled(
        !unsaved.is_empty() || (model.navigation.screen.is_for_editing() && ui.ctx().text_edit_focused()),
        save,
    );
    let save = save.on_hover_text(format!("Unsaved: {} (Ctrl+S)", unsaved.join(", ")));
    let is_editing = model.navigation.screen.is_for_editing();
    let document = &model.editor().file.document;
    let redo = ui.add_enabled(is_editing && document.can_redo(), Button::icon_only("redo", "Redo"));
    let undo = ui.add_enabled(is_editing && document.can_undo(), Button::icon_only("undo", "Undo"));
    let commands = [Command::Run, Command::SwitchTab(Screen::Options), Command::Save, Command::Redo, Command::Undo];
    [run, options, save, redo, undo]
        .iter()
        .zip(commands)
        .find_map(|(button, command)| button.clicked().then_some(command))
}
