//! What an LSI has besides its sheet: ports and tests.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Origin;
use super::keys::{is_one, one};
use crate::base::{Name, Type, Value};

/// One half of an LSI's border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    In,
    Out,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::In, Self::Out];

    /// The reserved part name that wires use for it.
    pub fn name(self) -> &'static str {
        if self == Self::In { "in" } else { "out" }
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        if self == Self::In { Self::Out } else { Self::In }
    }

    pub fn noun(self) -> &'static str {
        if self == Self::In { "input" } else { "output" }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.name() == name)
    }
}

/// An input or output of an [`Lsi`], by which wires cross its border.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Port {
    #[serde(rename = "type")]
    pub ty: Type,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<Value>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub help: Name,
    /// Earlier names, which wires from outside may still use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub was: Vec<Name>,
    #[serde(skip)]
    pub origin: Origin,
}

impl Port {
    pub fn new(ty: Type) -> Self {
        Self { ty, ..Self::default() }
    }
}

/// One [`Side`]'s [`Port`]s by name. Their order is part of the design.
pub type Ports = IndexMap<Name, Port, rustc_hash::FxBuildHasher>;

/// One tick of a test. A name is a port, or a pin of an Interconnect, such as `eye.seen`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TestRow {
    #[serde(rename = "in", default, skip_serializing_if = "IndexMap::is_empty")]
    pub inputs: IndexMap<Name, Value>,
    /// Everything that must fire. Nothing else may.
    #[serde(rename = "out", default, skip_serializing_if = "IndexMap::is_empty")]
    pub outputs: IndexMap<Name, Value>,
    /// The ticks in a row that go this way.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub repeat: u16,
}

/// A script of [`TestRow`]s that an [`Lsi`] carries, which checks it with no rover.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    pub name: Name,
    pub ticks: Vec<TestRow>,
    #[serde(skip)]
    pub origin: Origin,
}

/// What a reusable chip has besides its [`Sheet`](super::Sheet): its [`Port`]s and its [`Test`]s.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lsi {
    pub version: u32,
    pub inputs: Ports,
    pub outputs: Ports,
    pub tests: Vec<Test>,
}

impl Lsi {
    pub fn ports(&self, side: Side) -> &Ports {
        if side == Side::In { &self.inputs } else { &self.outputs }
    }

    pub fn ports_mut(&mut self, side: Side) -> &mut Ports {
        if side == Side::In { &mut self.inputs } else { &mut self.outputs }
    }

    /// The index of the port that has, or once had, this name.
    pub fn port_index(&self, side: Side, name: &str) -> Option<usize> {
        let ports = self.ports(side);
        ports.get_index_of(name).or_else(|| ports.values().position(|port| port.was.iter().any(|was| &**was == name)))
    }
}
