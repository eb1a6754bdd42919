//! Pins and wires to keep an eye on, by names that outlast an edit.

use std::fmt;

use crate::base::{Name, Value};
use crate::design::Side;
use crate::parts::{Brain, TraceView};
use crate::wiring::{Analysis, NodePin};

type ProbeReader = Box<dyn Fn(TraceView) -> Option<Value>>;

/// A pin or a wire to look at, by its path, so that it outlasts a rerun.
#[derive(Clone, Debug, PartialEq)]
pub enum Probe {
    /// By its path, such as `gunner/aim.bearing`.
    Pin(Name, Side),
    /// By the paths of its ends. Of parallel wires, it is the `nth`.
    Wire { from: Name, to: Name, nth: usize },
}

impl Probe {
    pub fn on_pin(analysis: &Analysis, end: NodePin, side: Side) -> Self {
        Self::Pin(analysis.netlist.pin_path(end, side).into(), side)
    }

    pub fn on_wire(analysis: &Analysis, wire: u32) -> Self {
        let netlist = &analysis.netlist;
        let own = &analysis.netlist.wires[wire as usize];
        let nth =
            netlist.wires[..wire as usize].iter().filter(|other| (other.from, other.to) == (own.from, own.to)).count();
        Self::Wire {
            from: netlist.pin_path(own.from, Side::Out).into(),
            to: netlist.pin_path(own.to, Side::In).into(),
            nth,
        }
    }

    /// Its place in the netlist, if it is a wire that the design has.
    pub fn wire(&self, brain: &Brain) -> Option<u32> {
        let (Self::Wire { from, to, nth }, analysis) = (self, &brain.analysis) else { return None };
        let from = analysis.find_end(from, Side::Out).ok()?;
        let mut parallel = brain.wires_into(analysis.find_end(to, Side::In).ok()?).to_vec();
        parallel.retain(|&wire| analysis.netlist.wires[wire as usize].from == from);
        parallel.sort_unstable();
        parallel.get(*nth).copied()
    }

    /// A function that gives what the pin or the wire carried in a tick. `None` if the design has no such thing.
    pub fn reader(&self, brain: &Brain) -> Option<ProbeReader> {
        let find = |path: &str, side| brain.analysis.find_end(path, side).ok();
        Some(match self {
            Self::Pin(path, Side::Out) => {
                let end = find(path, Side::Out)?;
                Box::new(move |seen| seen.output(end))
            }
            Self::Pin(path, Side::In) => {
                let end = find(path, Side::In)?;
                Box::new(move |seen| seen.input(end))
            }
            Self::Wire { .. } => {
                let wire = self.wire(brain)?;
                Box::new(move |seen| seen.activity(wire).value().cloned())
            }
        })
    }
}

impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pin(path, _) => f.write_str(path),
            Self::Wire { from, to, .. } => write!(f, "{from} → {to}"),
        }
    }
}

/// What a [`Breakpoint`] waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// It carries anything but `false`.
    Fires,
    Changes,
    Above(f64),
    Below(f64),
    Is(Value),
}

/// Pauses a match in the tick in which its [`Probe`] meets its [`Condition`].
#[derive(Clone, Debug, PartialEq)]
pub struct Breakpoint {
    pub probe: Probe,
    pub condition: Condition,
}

impl Breakpoint {
    /// A condition that held in the tick before doesn't stop the match again.
    pub fn is_hit(&self, now: TraceView, before: Option<TraceView>) -> bool {
        let Some(read) = self.probe.reader(now.brain) else { return false };
        let (Some(value), earlier) = (read(now), before.and_then(&read)) else { return false };
        let holds = |value: &Value| match &self.condition {
            Condition::Fires => *value != Value::Bool(false),
            Condition::Above(bound) => value.as_number().is_some_and(|number| number > *bound),
            Condition::Below(bound) => value.as_number().is_some_and(|number| number < *bound),
            Condition::Is(wanted) => wanted.convert(value.ty()).is_ok_and(|wanted| wanted == *value),
            Condition::Changes => earlier.as_ref() != Some(value),
        };
        holds(&value) && !earlier.as_ref().is_some_and(holds)
    }
}
