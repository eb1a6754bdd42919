//! The most that a design's wiring can cost, known before it runs.

use std::fmt;

use super::{Carry, FlatWire, Netlist, NodeRole};
use crate::base::{Contact, Type, limits};
use crate::vm::Word;

/// For taking in, or sending, a text of full length or a full list of contacts.
const TEXT_WORK: u64 = 8;
const CONTACTS_WORK: u64 = 32;
/// For spelling a number out, or reading one from a text.
const SPELLING_WORK: u64 = 60;
/// For each pin of a part, which it may read or fire.
const PINS_A_UNIT: u64 = 2;

/// What one rover's wiring costs if every part runs, with every text and list at full length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// In a tick. One unit is about a wire, or a simple part.
    pub units: u64,
    /// Kept from tick to tick.
    pub bytes: u64,
}

/// The work, and the bytes, of one value of this type, beyond those of a number.
fn bulk(ty: Type) -> (u64, u64) {
    match ty {
        Type::Text => (TEXT_WORK, limits::TEXT_BYTES as u64),
        Type::Contacts | Type::Any => (CONTACTS_WORK, (limits::CONTACTS * size_of::<Contact>()) as u64),
        Type::Number | Type::Bool | Type::Trigger => (0, 0),
    }
}

fn carried_type(netlist: &Netlist, wire: &FlatWire) -> Type {
    match &wire.carry {
        Carry::Own => netlist.output(wire.from).ty,
        Carry::Value(value) => value.ty(),
        Carry::Source(source) => netlist.output(*source).ty,
    }
}

impl Work {
    pub const LIMIT: Self = Self { units: limits::WORK, bytes: limits::WORK_BYTES };

    pub fn of(netlist: &Netlist) -> Self {
        let mut work = Self::default();
        for node in &netlist.nodes {
            let part = &node.component;
            let pins = (part.inputs.len() + part.outputs.len()) as u64;
            work.units += 1 + u64::from(part.work);
            if node.role == NodeRole::Part {
                work.units += pins / PINS_A_UNIT;
                work.bytes += ((part.inputs.len() + part.cells) * size_of::<Word>()) as u64;
            }
        }
        let mut written = rustc_hash::FxHashSet::default();
        for wire in &netlist.wires {
            let input = netlist.input(wire.to);
            let carried = carried_type(netlist, wire);
            let (units, bytes) = bulk(if input.ty == Type::Any { carried } else { input.ty });
            let may_spell = matches!(
                (carried, input.ty),
                (Type::Number | Type::Any, Type::Text) | (Type::Text | Type::Any, Type::Number)
            );
            work.units += 1 + if may_spell { SPELLING_WORK } else { 0 };
            // An input keeps one value, however many wires write it. A delayed wire keeps its own.
            if units + u64::from(input.work) > 0 && (written.insert((wire.to, units)) || wire.delayed || input.queue) {
                work.units += units + u64::from(input.work);
                work.bytes += bytes;
            }
        }
        work.units += netlist.guards.iter().map(|guard| guard.any_of.len() as u64).sum::<u64>();
        work
    }

    pub fn is_within(self, limit: Self) -> bool {
        self.units <= limit.units && self.bytes <= limit.bytes
    }

    /// Its `bytes`, as "12 kB" or "8 MB".
    pub fn memory(self) -> String {
        match self.bytes.div_ceil(1 << 10) {
            kilobytes if kilobytes < 1 << 10 => format!("{kilobytes} kB"),
            kilobytes => format!("{} MB", (kilobytes * 10).div_ceil(1 << 10) as f64 / 10.0),
        }
    }
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limit = Self::LIMIT;
        write!(f, "work {} of {}, memory {} of {}", self.units, limit.units, self.memory(), limit.memory())
    }
}
