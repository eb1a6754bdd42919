//! The steps of a tutorial: what each says, and how to tell that it is done.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::keys::{is_default, write_value, write_values};
use super::{PinRef, Sheet};
use crate::base::{Name, Value};

/// One step of a tutorial, from a `[[lesson]]` of a [`Scenario`](super::Scenario).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    /// Words between `**` stand out. Parts and pins are named between backticks.
    pub say: Name,
    /// The ids of the controls to ring. With none, those labelled with the words that stand out are ringed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points_at: Vec<Name>,
    /// Without one, the player says when to go on.
    pub until: Option<Goal>,
}

/// What a [`LessonStep`] waits for. All that is given must hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Goal {
    /// The id of a screen. Only the window knows which there are.
    pub screen: Option<Name>,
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
    /// The control with this id is on screen.
    pub control: Option<Name>,
    /// Something on screen has a name that contains this.
    pub shows: Option<Name>,
    /// The match has ended, or has been completed.
    #[serde(skip_serializing_if = "is_default")]
    pub ended: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub completed: bool,
}

/// A wire that a [`Goal`] asks for. Its ends are written `part.pin`.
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
    /// What its text has between `**`.
    pub fn stressed_words(&self) -> impl Iterator<Item = &str> {
        self.say.split("**").skip(1).step_by(2)
    }

    /// The parts and pins that its text names between backticks.
    pub fn parts_and_pins(&self) -> impl Iterator<Item = &str> {
        self.say.split('`').skip(1).step_by(2)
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
