//! Parts, wires and links, named as the file names them. Nothing here is known to be valid.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::Vec3;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Bounds;
use crate::base::{Diagnostic, Name, Value};
use crate::catalog::Settings;

/// Where an item stood in its file, and what the reader could not make sense of there.
/// It is no part of the design, so all origins are equal.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// 0 for an item made since the file was read.
    pub line: u32,
    pub flaws: Option<Arc<[Diagnostic]>>,
}

impl Origin {
    pub fn flaws(&self) -> &[Diagnostic] {
        self.flaws.as_deref().unwrap_or_default()
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// `part.pin`, and also `switch.mode`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PinRef {
    pub part: Name,
    pub pin: Name,
}

impl PinRef {
    pub fn new(part: &Name, pin: &Name) -> Self {
        Self { part: part.clone(), pin: pin.clone() }
    }
}

impl From<&str> for PinRef {
    fn from(text: &str) -> Self {
        let (part, pin) = text.split_once('.').unwrap_or((text, ""));
        Self { part: part.into(), pin: pin.into() }
    }
}

impl fmt::Display for PinRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.pin.is_empty() { f.write_str(&self.part) } else { write!(f, "{}.{}", self.part, self.pin) }
    }
}

/// The way that a mounted [`Part`] points, on the deck or on its turret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    #[default]
    Front,
    Left,
    Back,
    Right,
    Up,
    Down,
}

impl Facing {
    pub const ALL: [Self; 6] = [Self::Front, Self::Left, Self::Back, Self::Right, Self::Up, Self::Down];

    pub fn name(self) -> &'static str {
        ["front", "left", "back", "right", "up", "down"][self as usize]
    }

    /// Forward, left and up, in the frame of what the part is mounted on.
    pub fn vector(self) -> Vec3 {
        [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z][self as usize]
    }

    /// The cells, forward and left, that hardware of this size covers.
    pub fn footprint(self, [along, across]: [u8; 2]) -> [i32; 2] {
        if matches!(self, Self::Left | Self::Right) { [across, along] } else { [along, across] }.map(i32::from)
    }
}

/// What a [`Part`] is an instance of: a [`Component`](crate::catalog::Component) of the catalog, or an LSI.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Builtin(Name),
    /// The name of an `.lsi` file.
    Lsi(Name),
}

impl Kind {
    pub fn name(&self) -> &Name {
        let (Self::Builtin(name) | Self::Lsi(name)) = self;
        name
    }
}

/// One box on a [`Sheet`]: its [`Kind`], its starting values, and where it is mounted and drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub kind: Kind,
    pub set: Settings,
    /// The inputs whose starting values `tune` may change.
    pub tune: BTreeMap<Name, Bounds>,
    pub at: Option<[i32; 2]>,
    pub facing: Facing,
    pub on: Option<Name>,
    /// An Interconnect's Default Hardware.
    pub hardware: Option<Name>,
    pub modes: Vec<PinRef>,
    pub priority: i32,
    pub pos: Option<[f32; 2]>,
    pub origin: Origin,
}

impl Part {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            set: Settings::new(),
            tune: BTreeMap::new(),
            at: None,
            facing: Facing::Front,
            on: None,
            hardware: None,
            modes: Vec::new(),
            priority: 0,
            pos: None,
            origin: Origin::default(),
        }
    }

    pub fn of_kind(kind: &str) -> Self {
        Self::new(Kind::Builtin(kind.into()))
    }

    pub fn of_lsi(name: &str) -> Self {
        Self::new(Kind::Lsi(name.into()))
    }
}

/// Carries what one output of a [`Sheet`] fires to one input. [`Program`](crate::vm::Program) has the rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wire {
    pub from: PinRef,
    pub to: PinRef,
    pub value: Option<Value>,
    /// `tune` may change the value.
    pub tune: Option<Bounds>,
    pub source: Option<Name>,
    pub priority: i32,
    pub delayed: bool,
    pub modes: Vec<PinRef>,
    pub origin: Origin,
}

impl Wire {
    pub fn new(from: impl Into<PinRef>, to: impl Into<PinRef>) -> Self {
        Self { from: from.into(), to: to.into(), ..Self::default() }
    }
}

/// Joins an Interconnect to one of the rover's own parts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// A path through LSI instances, such as `volley/eye`.
    pub interconnect: Name,
    pub to: Name,
    /// The part's name for each pin of the Interconnect that it names otherwise.
    pub pins: IndexMap<Name, Name>,
    pub origin: Origin,
}

impl Link {
    /// The part on the rover's own sheet that is, or holds, the Interconnect.
    pub fn holder(&self) -> &str {
        self.interconnect.split('/').next().unwrap_or_default()
    }
}

/// A comment on the canvas, drawn round the parts that it is about. It has no effect.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommentFrame {
    pub title: Name,
    pub parts: Vec<Name>,
}

/// A [`Sheet`]'s [`Part`]s by name, in the file's order.
pub type Parts = IndexMap<Name, Part, rustc_hash::FxBuildHasher>;

/// The [`Part`]s, [`Wire`]s and [`Link`]s of one [`Design`](super::Design), named as its file names them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub parts: Parts,
    pub wires: Vec<Wire>,
    pub links: Vec<Link>,
    pub frames: Vec<CommentFrame>,
    /// In an LSI: where each Interconnect, or LSI that holds some, went from a path that links may still use.
    pub moved: BTreeMap<Name, Name>,
}
