//! Shortcuts, and the keys that the player can choose.

use egui::{Key, Modifiers, Ui};

use crate::base::Diagnostic;
use crate::workspace::Options;

/// Something that the player can choose a key for, in the [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyAction {
    Run,
    Pause,
    Step,
    StepBack,
    LiveWires,
    Fit,
}

impl KeyAction {
    pub const ALL: [Self; 6] = [Self::Run, Self::Pause, Self::Step, Self::StepBack, Self::LiveWires, Self::Fit];

    /// Its name in the file of options, what it does, and its usual key.
    pub fn describe(self) -> (&'static str, &'static str, Key) {
        match self {
            Self::Run => ("run", "Run again", Key::F5),
            Self::Pause => ("pause", "Pause", Key::P),
            Self::Step => ("step", "Step one tick", Key::Period),
            Self::StepBack => ("step_back", "Step back", Key::Comma),
            Self::LiveWires => ("live_wires", "Live wires", Key::F6),
            Self::Fit => ("fit", "Fit to view", Key::F),
        }
    }

    pub fn key(self, options: &Options) -> Key {
        let (name, _, usual) = self.describe();
        options.keys.get(name).and_then(|key| key_named(key)).unwrap_or(usual)
    }

    /// `what`, with the key in brackets.
    pub fn label(self, what: &str, options: &Options) -> String {
        format!("{what} ({})", self.key(options).symbol_or_name())
    }

    /// A function key works even while text is being typed.
    pub fn is_pressed(self, ui: &Ui, options: &Options) -> bool {
        let key = self.key(options);
        if (Key::F1..=Key::F35).contains(&key) {
            return ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        }
        shortcut(ui, Modifiers::NONE, key)
    }
}

/// In any letter case, as in `f5`.
fn key_named(name: &str) -> Option<Key> {
    Key::from_name(name).or_else(|| Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name)))
}

/// Of the options' keys: each that names no action or no key, and so does nothing.
pub fn mistakes(options: &Options) -> impl Iterator<Item = Diagnostic> {
    let actions = KeyAction::ALL.map(|action| action.describe().0);
    options.keys.iter().filter_map(move |(action, key)| {
        let mistake = |cause| Diagnostic::error(format!("under `keys` in the options, {cause}"));
        if !actions.contains(&action.as_str()) {
            return Some(mistake(format!("there is no action `{action}`")).suggest(action, actions));
        }
        let keys = Key::ALL.iter().map(|key| key.name());
        key_named(key).is_none().then(|| mistake(format!("there is no key `{key}`")).suggest(key, keys))
    })
}

/// Whether a shortcut was pressed, while no text is being typed and no dialog is up.
pub fn shortcut(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    keyboard_is_free(ui) && ui.input_mut(|input| input.consume_key(modifiers, key))
}

pub fn keyboard_is_free(ui: &Ui) -> bool {
    !ui.ctx().text_edit_focused() && ui.memory(|memory| memory.top_modal_layer().is_none())
}

pub fn is_delete_pressed(ui: &Ui) -> bool {
    shortcut(ui, Modifiers::NONE, Key::Delete) || shortcut(ui, Modifiers::NONE, Key::Backspace)
}
