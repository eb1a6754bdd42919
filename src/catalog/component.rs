//! What a kind of part looks like from outside: its pins, its help, and how signals cross it.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Hardware;
use crate::base::{Name, PinId, Type, Value};

/// A section of the palette and of the reference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    Drive,
    Weapons,
    Sensors,
    Body,
    Signals,
    Resources,
    #[default]
    Logic,
    Maths,
    Memory,
    Time,
    Routing,
    Control,
    Text,
    Contacts,
    Chips,
    Referee,
}

impl Family {
    pub const ALL: [Self; 16] = [
        Self::Drive,
        Self::Weapons,
        Self::Sensors,
        Self::Body,
        Self::Signals,
        Self::Resources,
        Self::Logic,
        Self::Maths,
        Self::Memory,
        Self::Time,
        Self::Routing,
        Self::Control,
        Self::Text,
        Self::Contacts,
        Self::Chips,
        Self::Referee,
    ];

    pub fn title(self) -> String {
        format!("{self:?}")
    }
}

/// What a number on a [`Pin`] or a [`Stat`](super::Stat) measures. It is only shown, and converts nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    #[default]
    None,
    Metres,
    Seconds,
    Degrees,
    MetresPerSecond,
    DegreesPerSecond,
    Newtons,
    NewtonMetres,
    PerSecond,
}

impl Unit {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Metres => "m",
            Self::Seconds => "s",
            Self::Degrees => "°",
            Self::MetresPerSecond => "m/s",
            Self::DegreesPerSecond => "°/s",
            Self::Newtons => "N",
            Self::NewtonMetres => "N m",
            Self::PerSecond => "a second",
        }
    }
}

/// How signals cross a [`Component`], which decides when in a tick it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flow {
    /// Runs when an input is written, and its outputs fire in the same tick.
    Instant,
    /// Passes its one input straight to its one output, and stores nothing.
    Relay,
    /// Outputs fire as the tick starts and inputs are read as it ends, so no loop through it is instant.
    #[default]
    Split,
    /// Stands for a part that the rover supplies.
    Interconnect,
    /// An LSI, which flattening replaces with its contents.
    Chip,
}

/// What makes an output fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FiredBy {
    /// Any input of an instant part. An output of a split part needs nothing.
    #[default]
    Usual,
    /// Only a write to this input.
    Input(PinId),
}

/// How often an output fires, where its type would suggest otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FiringPattern {
    #[default]
    Usual,
    /// In a rover's first tick only.
    Once,
    Occasional,
}

/// What in a scenario a referee's text input names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Zone,
    Door,
    Team,
    /// A design or a kind of loot.
    Spawn,
    /// `rover`, or a kind of loot.
    Thing,
}

/// One input or output of a [`Component`]: all that the editor, the checker and the reference know of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pin {
    pub name: Name,
    pub ty: Type,
    pub help: Name,
    pub unit: Unit,
    /// An input's value until something sets it, where that is not the type's blank.
    pub default: Option<Value>,
    /// What writes to an input are clamped to.
    pub range: Option<[f64; 2]>,
    /// The input takes every write of a tick, not only the winner.
    pub queue: bool,
    /// The part is useless while this input is neither set nor wired.
    pub essential: bool,
    /// The input works only where the part is mounted at the edge of the deck, facing out.
    pub needs_edge: bool,
    /// The output that must be true for a write to this input to be acted on.
    pub only_while: Option<PinId>,
    pub firing_pattern: FiringPattern,
    /// The output fires on every run of its part, without fail.
    pub is_certain: bool,
    /// A write to this input starts a wait afresh.
    pub restarts: bool,
    /// What a write to this input adds to its part's `work`.
    pub work: u32,
    pub names: Option<NameKind>,
    pub cause: FiredBy,
}

impl Pin {
    pub fn new(name: &str, ty: Type, help: &str) -> Self {
        Self { name: name.into(), ty, help: help.into(), ..Self::default() }
    }

    /// Whether this input keeps a value, and so can have a starting one.
    pub fn holds_value(&self) -> bool {
        !self.queue && self.ty != Type::Trigger
    }

    pub fn starting_value(&self) -> Value {
        self.default.clone().unwrap_or_else(|| self.ty.blank())
    }

    /// The type with its unit, range and default, such as "number, m, 0 to 12, starts at 12".
    pub fn summary(&self) -> String {
        let mut facts = vec![self.ty.to_string()];
        if self.queue {
            facts.push("queue".to_owned());
        }
        if self.unit != Unit::None {
            facts.push(self.unit.symbol().to_owned());
        }
        if let Some([low, high]) = self.range {
            facts.push(format!("{low} to {high}"));
        }
        if let Some(value) = &self.default {
            facts.push(format!("starts at {}", value.spelled()));
        }
        facts.join(", ")
    }
}

/// A choice made in `set` that no wire can change, such as a formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub name: Name,
    pub help: Name,
    pub default: Value,
}

/// A kind of part as the rest of the game sees it: its [`Pin`]s, its help and how signals cross it.
/// [`parts`](crate::parts) defines them, and the [`Catalog`](super::Catalog) holds them.
#[derive(Clone, Default)]
pub struct Component {
    pub kind: Name,
    pub title: Name,
    /// The name of a drawing, or a few characters to show instead.
    pub icon: Name,
    pub help: Name,
    pub family: Family,
    pub inputs: Vec<Pin>,
    pub outputs: Vec<Pin>,
    pub settings: Vec<Setting>,
    pub flow: Flow,
    /// Writing to it changes something outside the wiring.
    pub is_effect: bool,
    /// It can end a match with a winner.
    pub declares_winner: bool,
    /// Values that it stores besides its inputs.
    pub cells: usize,
    /// The most that a run costs beyond its pins, in the units of [`Work`](crate::wiring::Work).
    pub work: u32,
    /// Its inputs and cells outlast a respawn.
    pub lasting: bool,
    /// The cell that holds the current mode, if wires can be gated on this part.
    pub mode_cell: Option<usize>,
    /// The bits of the player's keys that it reads.
    pub keys: u64,
    pub hardware: Option<Hardware>,
    /// What it does. Only `parts`, which made it, looks inside.
    pub behaviour: Option<Arc<dyn Any + Send + Sync>>,
}

impl Component {
    pub fn input(&self, name: &str) -> Option<PinId> {
        self.inputs.iter().position(|pin| &*pin.name == name).map(PinId::new)
    }

    pub fn output(&self, name: &str) -> Option<PinId> {
        self.outputs.iter().position(|pin| &*pin.name == name).map(PinId::new)
    }

    pub fn is_net_socket(&self) -> bool {
        self.hardware.as_ref().is_some_and(|hardware| hardware.is_net_socket)
    }

    /// Whether a write to any input can make an output fire in the same tick.
    pub fn is_instant(&self) -> bool {
        matches!(self.flow, Flow::Instant | Flow::Relay)
    }
}

impl std::fmt::Debug for Component {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Component").field(&self.kind).finish()
    }
}
