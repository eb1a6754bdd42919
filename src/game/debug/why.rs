//! Follows wires backward through a rover's traces: why an input was written, or why it wasn't.

use std::collections::HashSet;
use std::sync::Arc;

use super::Tracer;
use crate::base::{NodeId, TICKS_PER_SECOND, Value};
use crate::catalog::{FiredBy, Flow};
use crate::design::Side;
use crate::game::History;
use crate::parts::{Brain, Trace, TraceView, WireActivity};
use crate::vm::WirePickup;
use crate::wiring::{Carry, FlatWire, Netlist, NodePin};

/// An explanation stops at this many steps, and at this depth.
const MOST_STEPS: usize = 400;
const DEEPEST: usize = 200;
/// How far back the write of a value that was merely held is looked for.
const HELD_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// The part that a [`WhyStep`] plays in an [`Explanation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhyReason {
    /// A write that made it happen, or that would have.
    Cause,
    /// An earlier write, whose value or mode was still in force.
    Held,
    /// A write that lost to another.
    Lost,
    /// The sensor, clock or outside write that a chain starts at.
    Origin,
    /// Where a chain stopped.
    Stop,
}

/// One line of an [`Explanation`], with the wire or the part to light up for it.
#[derive(Clone, Debug, PartialEq)]
pub struct WhyStep {
    /// How many wires lie between it and the input asked about.
    pub depth: usize,
    pub tick: u32,
    pub reason: WhyReason,
    /// Places in the netlist.
    pub wire: Option<u32>,
    pub node: NodeId,
    pub text: String,
}

/// The answer of [`why`] or [`why_not`]: a chain from an input back toward its causes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    pub headline: String,
    /// Depth first, from the input back.
    pub steps: Vec<WhyStep>,
}

/// Explains the last write to `input` that was not after `tick`.
pub fn why(history: &History, tracer: &mut Tracer, input: NodePin, tick: u32) -> Explanation {
    let Some(mut search) = WhySearch::new(history, tracer) else { return Explanation::default() };
    let name = search.name(input, Side::In);
    let reach = Tracer::reach(history);
    let headline = match search.last_write(input, tick, reach) {
        Some(trace) => {
            search.writes(input, &trace, 0, WhyReason::Cause);
            let value = search.seen(&trace).input(input).filter(|value| *value != Value::Event);
            let what = value.map_or("fired".to_owned(), |value| format!("was sent {}", value.brief()));
            format!("`{name}` {what} {}.", ago(tick, trace.tick))
        }
        None if reach < tick => format!("`{name}` has not been written in the last {} s.", reach / TICKS_PER_SECOND),
        None => format!("`{name}` has not been written since the rover started."),
    };
    Explanation { headline, steps: search.steps }
}

/// Finds where each chain that leads to `input` stopped in `tick`.
pub fn why_not(history: &History, tracer: &mut Tracer, input: NodePin, tick: u32) -> Explanation {
    let Some(mut search) = WhySearch::new(history, tracer) else { return Explanation::default() };
    let name = search.name(input, Side::In);
    let headline = match search.at(tick) {
        None => "The rover did not run in this tick.".to_owned(),
        Some(trace) => {
            search.silence(input, &trace, 0);
            match search.steps.iter().find(|step| step.reason == WhyReason::Stop) {
                _ if search.seen(&trace).is_written(input) && search.is_unready(input, &trace) => {
                    format!("`{name}` was written, but the part was not ready.")
                }
                _ if search.seen(&trace).is_written(input) => format!("`{name}` was written in this tick."),
                Some(stop) => format!("`{name}` was not written. {}", stop.text),
                None => format!("`{name}` was not written."),
            }
        }
    };
    Explanation { headline, steps: search.steps }
}

fn ago(now: u32, then: u32) -> String {
    match now - then {
        0 => "in this tick".to_owned(),
        ticks if ticks < TICKS_PER_SECOND => format!("{} ago", crate::base::counted(ticks as usize, "tick")),
        ticks => format!("{:.1} s ago", f64::from(ticks) / f64::from(TICKS_PER_SECOND)),
    }
}

struct WhySearch<'a> {
    history: &'a History,
    tracer: &'a mut Tracer,
    brain: &'a Brain,
    netlist: &'a Netlist,
    /// Each input is explained once, which ends every loop.
    explained: HashSet<NodePin>,
    steps: Vec<WhyStep>,
}

impl<'a> WhySearch<'a> {
    fn new(history: &'a History, tracer: &'a mut Tracer) -> Option<Self> {
        let brain = history.game().brain_of(tracer.watched())?;
        Some(Self {
            history,
            tracer,
            brain,
            netlist: &brain.analysis.netlist,
            explained: HashSet::new(),
            steps: Vec::new(),
        })
    }

    fn at(&mut self, tick: u32) -> Option<Arc<Trace>> {
        self.tracer.at(self.history, tick)
    }

    fn seen<'t>(&self, trace: &'t Trace) -> TraceView<'t>
    where
        'a: 't,
    {
        TraceView { brain: self.brain, trace }
    }

    fn name(&self, end: NodePin, side: Side) -> String {
        self.netlist.pin_path(end, side)
    }

    fn inputs(&self, node: NodeId) -> impl Iterator<Item = NodePin> + use<'a> {
        let brain = self.brain;

        self.netlist.pins(node, Side::In).filter(|&input| !brain.wires_into(input).is_empty())
    }

    fn may_explain(&mut self, input: NodePin, depth: usize) -> bool {
        self.steps.len() < MOST_STEPS && depth < DEEPEST && self.explained.insert(input)
    }

    fn on_wire(&mut self, index: u32, (depth, tick): (usize, u32), reason: WhyReason, remark: &str) {
        let wire = &self.netlist.wires[index as usize];
        let text = format!("`{}` → `{}`{remark}", self.name(wire.from, Side::Out), self.name(wire.to, Side::In));
        self.steps.push(WhyStep { depth, tick, reason, wire: Some(index), node: wire.to.node, text });
    }

    fn on_node(&mut self, node: NodeId, (depth, tick): (usize, u32), reason: WhyReason, text: String) {
        self.steps.push(WhyStep { depth, tick, reason, wire: None, node, text });
    }

    /// Whether a write in this tick would go unheeded, as `fire` does while a weapon reloads.
    fn is_unready(&self, input: NodePin, trace: &Trace) -> bool {
        let flag = self.netlist.input(input).only_while.map(|pin| NodePin { pin, ..input });
        flag.is_some_and(|flag| self.seen(trace).output(flag) == Some(Value::Bool(false)))
    }

    /// The search ends where the rover's present life began.
    fn last_write(&mut self, input: NodePin, tick: u32, reach: u32) -> Option<Arc<Trace>> {
        for tick in (tick.saturating_sub(reach)..=tick).rev() {
            let trace = self.at(tick)?;
            if self.seen(&trace).is_written(input) && !self.is_unready(input, &trace) {
                return Some(trace);
            }
        }
        None
    }

    /// The tick in which a wire picked up what it wrote in `trace`'s.
    fn sending(&mut self, wire: &FlatWire, trace: &Arc<Trace>) -> Option<Arc<Trace>> {
        if wire.delayed { self.at(trace.tick.checked_sub(1)?) } else { Some(trace.clone()) }
    }

    /// Explains what `input` was sent in a tick.
    fn writes(&mut self, input: NodePin, trace: &Arc<Trace>, depth: usize, reason: WhyReason) {
        if !self.may_explain(input, depth) {
            return;
        }
        let (seen, here) = (self.seen(trace), (depth, trace.tick));
        if seen.is_forced(input) {
            self.on_node(
                input.node,
                here,
                WhyReason::Origin,
                format!("`{}` was set from outside.", self.name(input, Side::In)),
            );
        }
        let wires = self.brain.wires_into(input);
        let mut winners = Vec::new();
        for &index in wires.iter().rev() {
            let wire = &self.netlist.wires[index as usize];
            match seen.activity(index) {
                WireActivity::Delivered(value) => winners.push((index, value)),
                WireActivity::Lost(value) => {
                    let how = match winners.first().map(|(winner, _)| self.netlist.wires[*winner as usize].priority) {
                        Some(priority) if priority == wire.priority => "a tie, as it is listed first".to_owned(),
                        Some(priority) => format!("with priority {} against {priority}", wire.priority),
                        None => "to the write from outside".to_owned(),
                    };
                    self.on_wire(index, here, WhyReason::Lost, &format!(" offered {}, and lost {how}", value.brief()));
                }
                _ => {}
            }
        }
        for (index, value) in winners {
            let wire = &self.netlist.wires[index as usize];
            let carried = if value == Value::Event { String::new() } else { format!(": {}", value.brief()) };
            self.on_wire(index, here, reason, &format!("{carried}{}", if wire.delayed { ", a tick late" } else { "" }));
            let Some(sending) = self.sending(wire, trace) else { continue };
            self.firing(wire.from, &sending, depth + 1, reason);
            if let Carry::Source(source) = wire.carry {
                self.firing(source, &sending, depth + 1, WhyReason::Held);
            }
            for switch in self.netlist.switches(wire.guard) {
                self.earlier_write(NodePin::first(switch), sending.tick, HELD_TICKS, depth + 1, WhyReason::Held);
            }
        }
    }

    /// Returns whether there was one.
    fn earlier_write(&mut self, input: NodePin, tick: u32, reach: u32, depth: usize, reason: WhyReason) -> bool {
        let reach = reach.min(Tracer::reach(self.history));
        let found = tick.checked_sub(1).and_then(|before| self.last_write(input, before, reach));
        found.map(|trace| self.writes(input, &trace, depth, reason)).is_some()
    }

    /// Explains why an output fired in a tick.
    fn firing(&mut self, output: NodePin, trace: &Arc<Trace>, depth: usize, reason: WhyReason) {
        let seen = self.seen(trace);
        let component = &self.netlist.node(output.node).component;
        let Some(value) = seen.output(output) else { return };
        let cause = match self.netlist.output(output).cause {
            FiredBy::Input(pin) => Some(NodePin { node: output.node, pin }),
            FiredBy::Usual => component.mode_cell.map(|_| NodePin::first(output.node)),
        };
        if component.is_instant() {
            let all = cause.into_iter().chain(self.netlist.pins(output.node, Side::In));
            for input in all.filter(|&input| seen.is_written(input)) {
                self.writes(input, trace, depth, reason);
            }
            for input in self
                .inputs(output.node)
                .filter(|&input| !seen.is_written(input) && self.netlist.input(input).holds_value())
            {
                if !self.explained.contains(&input) {
                    self.earlier_write(input, trace.tick, HELD_TICKS, depth, WhyReason::Held);
                }
            }
        } else if !cause.is_some_and(|input| self.earlier_write(input, trace.tick, u32::MAX, depth, reason)) {
            let gave = if value == Value::Event { "fired".to_owned() } else { format!("gave {}", value.brief()) };
            let text = format!("The {} `{}` {gave}.", component.title, self.name(output, Side::Out));
            self.on_node(
                output.node,
                (depth, trace.tick),
                if reason == WhyReason::Cause { WhyReason::Origin } else { reason },
                text,
            );
        }
    }

    /// Explains each wire that did not write `input` in a tick.
    fn silence(&mut self, input: NodePin, trace: &Arc<Trace>, depth: usize) {
        if !self.may_explain(input, depth) {
            return;
        }
        let wires = self.brain.wires_into(input);
        let here = (depth, trace.tick);
        if wires.is_empty() {
            self.on_node(
                input.node,
                here,
                WhyReason::Stop,
                format!("Nothing is wired to `{}`.", self.name(input, Side::In)),
            );
        }
        for &index in wires.iter().rev() {
            let wire = &self.netlist.wires[index as usize];
            let passage = self.seen(trace).activity(index);
            let Some(sending) = self.sending(wire, trace) else { continue };
            match (passage, self.seen(&sending).sent(index)) {
                (WireActivity::Delivered(_), _) => self.on_wire(index, here, WhyReason::Held, " got through."),
                (WireActivity::Lost(_), _) => self.on_wire(index, here, WhyReason::Lost, " lost on priority."),
                (WireActivity::Dropped(fault), _) => {
                    self.on_wire(index, here, WhyReason::Stop, &format!(" was dropped: {fault}."))
                }
                (_, WirePickup::Gated) => {
                    let guards = std::iter::successors(wire.guard, |&guard| self.netlist.guards[guard as usize].within);
                    let modes = guards.map(|guard| {
                        let modes: Vec<&str> =
                            self.netlist.guards[guard as usize].any_of.iter().map(|(_, mode)| &**mode).collect();
                        format!("`{}`", modes.join("` or `"))
                    });
                    let modes = modes.collect::<Vec<_>>().join(" and ");
                    self.on_wire(index, here, WhyReason::Stop, &format!(" is live only in the mode {modes}."));
                }
                _ => {
                    self.on_wire(index, here, WhyReason::Cause, "");
                    self.no_firing(wire.from, &sending, depth + 1);
                }
            }
        }
    }

    /// Explains an output that was silent, or that carried `false`.
    fn no_firing(&mut self, output: NodePin, trace: &Arc<Trace>, depth: usize) {
        let seen = self.seen(trace);
        let component = &self.netlist.node(output.node).component;
        let name = self.name(output, Side::Out);
        let here = (depth, trace.tick);
        let fired = seen.output(output);
        let cause = match self.netlist.output(output).cause {
            FiredBy::Input(pin) => Some(NodePin { node: output.node, pin }),
            FiredBy::Usual => None,
        };
        let unwritten: Vec<NodePin> = match cause {
            Some(input) => vec![input],
            None if component.flow == Flow::Relay => vec![NodePin::first(output.node)],
            None if component.is_instant() => self.inputs(output.node).collect(),
            None => Vec::new(),
        };
        let stop = match fired {
            Some(_) if component.flow == Flow::Relay => {
                let mut wires = self.brain.wires_into(unwritten[0]).iter();
                let Some(&index) = wires.find(|&&wire| matches!(seen.activity(wire), WireActivity::Delivered(_)))
                else {
                    return;
                };
                let wire = &self.netlist.wires[index as usize];
                if let Some(sending) = self.sending(wire, trace)
                    && self.may_explain(unwritten[0], depth)
                {
                    self.on_wire(index, here, WhyReason::Cause, "");
                    self.no_firing(wire.from, &sending, depth + 1);
                }
                return;
            }
            Some(value) if !component.is_instant() => format!("`{name}` was {}.", value.brief()),
            Some(value) => {
                let held = self.inputs(output.node).filter_map(|input| {
                    Some(format!("`{}` {}", self.netlist.input(input).name, seen.input(input)?.brief()))
                });
                let held = held.take(6).collect::<Vec<_>>().join(", ");
                format!("`{name}` was {}{}{held}.", value.brief(), if held.is_empty() { "" } else { ", from " })
            }
            None if unwritten.is_empty() => format!("`{name}` did not fire."),
            None if unwritten.iter().any(|&input| seen.is_written(input)) => match seen
                .faults()
                .find(|(node, _)| *node == output.node)
            {
                Some((_, fault)) => format!("`{name}` had a fault: {fault}."),
                None if component.is_instant() => format!("The {} ran, but `{name}` did not fire.", component.title),
                None => format!(
                    "`{name}` can't fire yet: `{}` was written in this very tick.",
                    self.name(unwritten[0], Side::In)
                ),
            },
            None => {
                let reach = HELD_TICKS.min(Tracer::reach(self.history));
                if !component.is_instant()
                    && let Some(started) = cause.and_then(|input| self.last_write(input, trace.tick, reach))
                {
                    let text = format!(
                        "`{}` was last written {}.",
                        self.name(unwritten[0], Side::In),
                        ago(trace.tick, started.tick)
                    );
                    self.on_node(output.node, (depth, started.tick), WhyReason::Held, text);
                }
                for input in unwritten {
                    self.silence(input, trace, depth);
                }
                return;
            }
        };
        self.on_node(output.node, here, WhyReason::Stop, stop);
    }
}
