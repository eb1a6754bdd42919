//! The steps of a tutorial: what each says, and how to tell that it is done.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::keys::{is_default, write_value, write_values};
use super::{PinRef, Sheet};
use crate::base::{Name, Value};

/// The window's tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Screen {
    Scenarios,
    Vehicle,
    Components,
    Wiring,
    LsiDesign,
    Match,
    Editor,
    Options,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    /// Controls are named between `**`, and parts and pins between backticks.
    pub say: Name,
    /// Without one, the player says when to go on.
    pub until: Option<Goal>,
}

/// All that is given must hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Goal {
    pub screen: Option<Screen>,
    /// Names of parts on the rover.
    #[serde(skip_serializing_if = "is_default")]
    pub has: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub lacks: Vec<Name>,
    /// Starting values, by `part.pin`.
    #[serde(serialize_with = "write_values", skip_serializing_if = "is_default")]
    pub set: IndexMap<Name, Value>,
    pub wire: Option<WantedWire>,
    /// No Interconnect is unlinked.
    #[serde(skip_serializing_if = "is_default")]
    pub linked: bool,
    /// Something on screen has a name that contains this.
    pub shows: Option<Name>,
    /// The match has ended, or has been completed.
    #[serde(skip_serializing_if = "is_default")]
    pub ended: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub completed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WantedWire {
    pub from: Name,
    pub to: Name,
    #[serde(serialize_with = "write_value")]
    pub value: Option<Value>,
    pub mode: Option<Name>,
}

impl LessonStep {
    /// The names of what its text points at, as the window calls them.
    pub fn targets(&self) -> Vec<String> {
        let between = |mark| self.say.split(mark).skip(1).step_by(2);
        let on_rover =
            between("`").flat_map(|name| ["output", "input", "part", "mounted"].map(|noun| format!("{noun} {name}")));
        between("**").map(str::to_owned).chain(on_rover).collect()
    }
}

impl Goal {
    /// Whether what it asks of the rover's own sheet holds.
    pub fn is_met_by(&self, sheet: &Sheet) -> bool {
        let is_set = |(pin, value): (&Name, &Value)| {
            let PinRef { part, pin } = PinRef::from(&**pin);
            sheet.parts.get(&part).and_then(|part| part.set.get(&pin)) == Some(value)
        };
        let is_wired = |wanted: &WantedWire| {
            sheet.wires.iter().any(|wire| {
                (&wire.from, &wire.to) == (&PinRef::from(&*wanted.from), &PinRef::from(&*wanted.to))
                    && (wanted.value.is_none() || wire.value == wanted.value)
                    && wanted.mode.as_ref().is_none_or(|mode| wire.modes.contains(&PinRef::from(&**mode)))
            })
        };
        self.has.iter().all(|name| sheet.parts.contains_key(name))
            && self.lacks.iter().all(|name| !sheet.parts.contains_key(name))
            && self.set.iter().all(is_set)
            && self.wire.iter().all(is_wired)
    }
}
