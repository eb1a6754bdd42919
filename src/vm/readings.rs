//! What one tick of one program left behind, kept for the debugger.

use super::memory::Heap;
use super::{Memory, Payload, Program, Pull, RegisterId, Scratch, SlotId, Word};
use crate::base::{Fault, NodeId, Value};

/// What one tick of a [`Program`] left in its registers and its [`Memory`], kept for the debugger.
#[derive(Clone, Debug)]
pub struct Readings {
    registers: Vec<Word>,
    heap: Heap,
    memory: Memory,
    pub faults: Vec<(NodeId, Fault)>,
}

/// What a wire picked up.
#[derive(Clone, Debug, PartialEq)]
pub enum WirePickup {
    /// Its output did not fire.
    Silent,
    /// Its output fired outside its modes.
    Gated,
    /// Its output carried `false`, or its `source` has never fired.
    Withheld,
    Value(Value),
}

impl Scratch {
    /// `memory` is that of the first lane of the run just made.
    pub fn readings(&self, memory: &Memory) -> Readings {
        Readings {
            registers: RegisterId::FIRST.range(self.fired.len()).map(|register| self.first_lane(register)).collect(),
            heap: self.shared.heap.clone(),
            memory: memory.clone(),
            faults: self.shared.faults.clone(),
        }
    }
}

impl Readings {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.registers) + self.heap.bytes() + self.memory.bytes()
    }

    pub fn fired<R>(&self, program: &Program<R>, register: RegisterId) -> Option<Value> {
        self.heap.value(&program.constants.text, self.registers[register.index()])
    }

    /// What a slot held as the tick ended.
    pub fn held<R>(&self, program: &Program<R>, slot: SlotId) -> Option<Value> {
        self.memory.heap.value(&program.constants.text, self.memory.slots[slot.index()])
    }

    pub fn sent<R>(&self, program: &Program<R>, pull: &Pull) -> WirePickup {
        let fired = self.registers[pull.from.index()];
        let value = match pull.payload {
            _ if fired == Word::NOTHING => return WirePickup::Silent,
            _ if pull.guard.is_some_and(|guard| self.registers[guard.index()] != Word::TRUE) => {
                return WirePickup::Gated;
            }
            Payload::Own => self.fired(program, pull.from),
            _ if fired == Word::FALSE => None,
            Payload::Constant(word) => self.heap.value(&program.constants.text, word),
            Payload::Latest { slot, .. } => self.held(program, slot),
        };
        value.map_or(WirePickup::Withheld, WirePickup::Value)
    }
}
