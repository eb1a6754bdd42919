//! One tick of one design's wiring, read in terms of its pins and wires.

use super::Brain;
use crate::base::{Fault, NodeId, Value};
use crate::vm::{Readings, WirePickup};
use crate::wiring::NodePin;

/// All that one tick of one [`Brain`] did, kept for the debugger. A [`TraceView`] reads it.
#[derive(Clone, Debug)]
pub struct Trace {
    pub tick: u32,
    pub(super) readings: Readings,
    /// The inputs that were written from outside.
    pub(super) forced: Vec<NodePin>,
}

impl Trace {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.readings.bytes()
    }
}

/// What became of a wire in one tick, at the end that writes.
#[derive(Clone, Debug, PartialEq)]
pub enum WireActivity {
    Silent,
    Gated,
    /// It had only `false` to go on.
    Withheld,
    Dropped(Fault),
    /// Another write won.
    Lost(Value),
    Delivered(Value),
}

impl WireActivity {
    pub fn value(&self) -> Option<&Value> {
        if let Self::Lost(value) | Self::Delivered(value) = self { Some(value) } else { None }
    }
}

/// Reads a [`Trace`] by pins and wires, with the [`Brain`] that made it. Wires are given by their place in its netlist.
#[derive(Clone, Copy)]
pub struct TraceView<'a> {
    pub brain: &'a Brain,
    pub trace: &'a Trace,
}

impl TraceView<'_> {
    pub fn output(self, end: NodePin) -> Option<Value> {
        let open = self.brain.opened();
        self.trace.readings.fired(&open.program, open.register(end))
    }

    /// What an input held as the tick ended. One that keeps nothing gives what it was sent.
    pub fn input(self, end: NodePin) -> Option<Value> {
        let open = self.brain.opened();
        let component = &self.brain.analysis.netlist.node(end.node).component;
        if component.flow == crate::catalog::Flow::Relay {
            self.output(end)
        } else if component.inputs[end.pin.index()].holds_value() {
            self.trace.readings.held(&open.program, open.slot(end))
        } else {
            let sent = self
                .brain
                .wires_into(end)
                .iter()
                .rev()
                .find_map(|&wire| self.unopposed_activity(wire).value().cloned());
            sent.or(self.is_forced(end).then_some(Value::Event))
        }
    }

    pub fn is_forced(self, input: NodePin) -> bool {
        self.trace.forced.contains(&input)
    }

    pub fn is_written(self, input: NodePin) -> bool {
        self.is_forced(input)
            || self.brain.wires_into(input).iter().any(|&wire| self.unopposed_activity(wire).value().is_some())
    }

    /// What the wire picked up in this tick. A delayed one writes it in the next.
    pub fn sent(self, wire: u32) -> WirePickup {
        let open = self.brain.opened();
        self.trace.readings.sent(&open.program, &open.wires[wire as usize].0)
    }

    /// As `activity`, but as if the wire had no rivals.
    fn unopposed_activity(self, wire: u32) -> WireActivity {
        let open = self.brain.opened();
        let netlist = &self.brain.analysis.netlist;
        let sent = match open.wires[wire as usize].1 {
            Some(delay) => {
                self.trace.readings.fired(&open.program, delay).map_or(WirePickup::Silent, WirePickup::Value)
            }
            None => self.sent(wire),
        };
        let ty = netlist.input(netlist.wires[wire as usize].to).ty;
        match sent {
            WirePickup::Silent => WireActivity::Silent,
            WirePickup::Gated => WireActivity::Gated,
            WirePickup::Withheld => WireActivity::Withheld,
            WirePickup::Value(value) if value.is_withheld_from(ty) => WireActivity::Withheld,
            WirePickup::Value(value) => value.convert(ty).map_or_else(WireActivity::Dropped, WireActivity::Delivered),
        }
    }

    pub fn activity(self, wire: u32) -> WireActivity {
        let netlist = &self.brain.analysis.netlist;
        let to = netlist.wires[wire as usize].to;
        let is_beaten = || {
            let mut stronger = self.brain.wires_into(to).iter().rev().take_while(|&&other| other != wire);
            self.is_forced(to) || stronger.any(|&other| self.unopposed_activity(other).value().is_some())
        };
        match self.unopposed_activity(wire) {
            WireActivity::Delivered(value) if netlist.input(to).holds_value() && is_beaten() => {
                WireActivity::Lost(value)
            }
            activity => activity,
        }
    }

    pub fn faults(self) -> impl Iterator<Item = (NodeId, Fault)> {
        self.trace.readings.faults.clone().into_iter()
    }
}
