//! Runs an LSI on its own: the caller fires its inputs and its Interconnects' outputs, tick by tick.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::base::{Diagnostic, Diagnostics, Name, NodeId, Random, Type, Value};
use crate::design::Test;
use crate::parts::{Brain, Commands, Host, HostRole, Identity, Keys};
use crate::vm::{Memory, RegisterId, Scratch};
use crate::wiring::{Analysis, NodePin, NodeRole};

/// Numbers in a test may be off by this much, so that people can type them.
const TOLERANCE: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
struct Terminal {
    register: RegisterId,
    ty: Type,
    is_port: bool,
}

/// Runs an LSI with no rover round it, a tick at a time, for `eval` and for [`run_test`].
pub struct Bench {
    brain: Brain,
    inlets: IndexMap<Name, Terminal>,
    outlets: IndexMap<Name, Terminal>,
    memory: Memory,
    scratch: Scratch,
    commands: Commands,
    writes: Vec<(RegisterId, Value)>,
    tick: u32,
}

impl Bench {
    pub fn new(analysis: Arc<Analysis>) -> Result<Self, Diagnostics> {
        let brain = Brain::new(analysis)?;
        let netlist = &brain.analysis.netlist;
        let terminal = |&node: &NodeId| {
            let relay = netlist.node(node);
            let terminal = Terminal {
                register: brain.register(NodePin::first(node)),
                ty: relay.component.outputs[0].ty,
                is_port: relay.role != NodeRole::StandIn,
            };
            (netlist.path(node).into(), terminal)
        };
        let inlets = netlist.inlets.iter().map(terminal).collect();
        let outlets = netlist.outlets.iter().map(terminal).collect();
        let memory = Memory::new(brain.program());
        Ok(Self {
            brain,
            inlets,
            outlets,
            memory,
            scratch: Scratch::default(),
            commands: Commands::default(),
            writes: Vec::new(),
            tick: 0,
        })
    }

    pub fn restart(&mut self) {
        self.memory = Memory::new(self.brain.program());
        self.scratch = Scratch::default();
        self.tick = 0;
    }

    /// Ticks run so far.
    pub fn ticks(&self) -> u32 {
        self.tick
    }

    /// What can be fired: input ports, then Interconnects' outputs such as `eye.seen`.
    pub fn inlets(&self) -> impl Iterator<Item = (&Name, Type)> {
        self.inlets.iter().map(|(name, terminal)| (name, terminal.ty))
    }

    /// Runs one tick. Values convert as writes do: one that can't is dropped, and is among the returned faults.
    pub fn step<'a>(
        &mut self,
        inputs: impl IntoIterator<Item = (&'a Name, &'a Value)>,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut faults = Vec::new();
        self.writes.clear();
        for (name, value) in inputs {
            let renamed =
                || Some(&self.inlets[self.brain.analysis.design().lsi()?.port_index(crate::design::Side::In, name)?]);
            let unknown = || {
                Diagnostic::error(format!("there is no input `{name}`"))
                    .suggest(name, self.inlets.keys().map(|name| &**name))
            };
            let moved = || self.inlets.get(&self.current_name(name));
            let inlet = self.inlets.get(name).or_else(renamed).or_else(moved).ok_or_else(unknown)?;
            match value.convert(inlet.ty) {
                Ok(_) if value.is_withheld_from(inlet.ty) => {}
                Ok(value) => self.writes.push((inlet.register, value)),
                Err(fault) => faults.push(Diagnostic::warning(format!("fault on the input `{name}`: {fault}"))),
            }
        }
        let (tick, commands) = (self.tick, &mut self.commands);
        commands.rulings.clear();
        let mut host = Host {
            tick,
            age: tick,
            rng: Random::new(0),
            identity: Identity::default(),
            keys: Keys::default(),
            role: HostRole::Bench,
            commands,
        };
        self.brain.run_tick(&mut self.memory, &mut self.scratch, &self.writes, &mut host);
        self.tick = self.tick.saturating_add(1);
        faults.extend(
            self.scratch
                .faults()
                .iter()
                .map(|(node, fault)| self.brain.analysis.fault_warning(*node, &fault.to_string())),
        );
        Ok(faults)
    }

    /// What a port, or a pin of an Interconnect that may have moved since, is called now.
    fn current_name(&self, name: &Name) -> Name {
        match name.split_once('.') {
            Some((path, pin)) => format!("{}.{pin}", self.brain.analysis.current_path(path)).into(),
            None => name.clone(),
        }
    }

    /// The output ports that fired in the last tick, and with `interconnects` their written inputs too.
    pub fn fired(&self, interconnects: bool) -> impl Iterator<Item = (&Name, Value)> {
        let outlets = self.outlets.iter().filter(move |(_, outlet)| interconnects || outlet.is_port);
        outlets.filter_map(|(name, outlet)| Some((name, self.scratch.fired(self.brain.program(), outlet.register)?)))
    }
}

/// The first thing that [`run_test`] found wrong.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("on tick {tick}, {cause}")]
pub struct TestFailure {
    pub tick: u32,
    pub cause: String,
}

/// Plays one of an LSI's tests from a fresh start.
pub fn run_test(bench: &mut Bench, test: &Test) -> Result<(), TestFailure> {
    bench.restart();
    for row in test.ticks.iter().flat_map(|row| std::iter::repeat_n(row, row.repeat.into())) {
        let tick = bench.ticks();
        let fail = |cause: String| TestFailure { tick, cause };
        bench.step(&row.inputs).map_err(|problem| fail(problem.message))?;
        let fired: IndexMap<&Name, Value> = bench.fired(true).collect();
        let outputs: IndexMap<Name, &Value> =
            row.outputs.iter().map(|(name, value)| (bench.current_name(name), value)).collect();
        for (name, expected) in &outputs {
            match fired.get(name) {
                Some(got) if agrees(expected, got) => {}
                Some(got) => {
                    return Err(fail(format!("`{name}` should be {} but is {}", expected.spelled(), got.spelled())));
                }
                None if bench.outlets.contains_key(name) => {
                    return Err(fail(format!("`{name}` should be {} but did not fire", expected.spelled())));
                }
                None => return Err(fail(format!("there is no output `{name}`"))),
            }
        }
        if let Some((name, got)) = fired.iter().find(|(name, _)| !outputs.contains_key(**name)) {
            return Err(fail(format!("`{name}` should not fire but is {}", got.spelled())));
        }
    }
    Ok(())
}

fn agrees(expected: &Value, got: &Value) -> bool {
    let close = |a: f64, b: f64| (a - b).abs() <= TOLERANCE.max(1e-9 * a.abs());
    match (expected, got) {
        (Value::Number(a), Value::Number(b)) => close(*a, *b),
        (Value::Bool(true), Value::Event) => true,
        (Value::Contacts(a), Value::Contacts(b)) => {
            let alike = |(a, b): (&crate::base::Contact, &crate::base::Contact)| {
                (a.id, a.relation, a.team, a.kind) == (b.id, b.relation, b.team, b.kind)
                    && close(a.elevation().into(), b.elevation().into())
                    && close(0.0, a.velocity.distance(b.velocity).into())
                    && close(a.distance.into(), b.distance.into())
                    && close(a.bearing().into(), b.bearing().into())
            };
            a.len() == b.len() && a.iter().zip(b.iter()).all(alike)
        }
        _ => expected == got,
    }
}
