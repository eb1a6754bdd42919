//! Lays a scheduled netlist out as the VM's flat arrays.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Analysis, Carry, FlatWire, Netlist, Node, NodePin, NodeRole};
use crate::base::{Diagnostics, NodeId, PinId, Type, limits};
use crate::catalog::{Component, Flow};
use crate::vm::{Action, ModeGuard, Payload, Program, Pull, RegisterId, SlotId, Step, Word};

/// Relays store nothing, so they all pass their value through this one slot.
const RELAY_SLOT: SlotId = SlotId::FIRST;

/// How to run one component.
pub struct Routines<R> {
    /// Runs as each tick starts.
    pub source: Option<R>,
    /// Runs once its inputs are in.
    pub action: Action<R>,
}

/// What [`lower`] makes: a [`Program`], and where each [`NodePin`] and wire lies in it.
#[derive(Debug)]
pub struct Lowered<R> {
    pub program: Program<R>,
    /// For each node, the register of its first output.
    pub registers: Vec<RegisterId>,
    /// For each node, the slot of its first input.
    pub slots: Vec<SlotId>,
    /// If it is open, for each wire: how it reads, and for a delayed one the register that it arrives in.
    pub wires: Vec<(Pull, Option<RegisterId>)>,
    /// If it is open: the wires by the input that they write, weakest first.
    pub by_target: Vec<u32>,
}

impl<R> Lowered<R> {
    pub fn register(&self, output: NodePin) -> RegisterId {
        self.registers[output.node.index()].offset(output.pin.index())
    }

    pub fn slot(&self, input: NodePin) -> SlotId {
        self.slots[input.node.index()].offset(input.pin.index())
    }
}

/// Fails if the design has errors, or would store more than the limit.
///
/// In a program that `is_open`, every output fires and every input can be written from outside. It is slower, but
/// has the same memory, apart from the transient slots, so a rover can run either in any tick.
pub fn lower<R>(
    analysis: &Analysis,
    is_open: bool,
    routines: impl Fn(&Component) -> Routines<R>,
) -> Result<Lowered<R>, Diagnostics> {
    analysis.errors()?;
    let netlist = &analysis.netlist;
    let stored: usize = netlist.nodes.iter().map(|node| node.component.inputs.len() + node.component.cells).sum();
    if stored > limits::DESIGN_SLOTS {
        let message = format!("this design stores {stored} values, and the limit is {}", limits::DESIGN_SLOTS);
        return Err(analysis.sources.root().location.problem(message).into());
    }

    let mut lowering = Lowering {
        netlist,
        program: Program::default(),
        slots: Vec::new(),
        registers: Vec::new(),
        retained: FxHashMap::default(),
        first_guard: RegisterId::FIRST,
        is_open,
        read: Vec::new(),
        certain: FxHashSet::default(),
    };
    lowering.program.initial.push(Word::NOTHING);
    for node in &netlist.nodes {
        lowering.allocate(node);
    }
    lowering.add_guards();

    // Grouped by target, weakest first. A queue takes every write, so there only the order of wires counts.
    let mut by_target: Vec<u32> = (0..netlist.wires.len() as u32).collect();
    by_target.sort_by_key(|&index| {
        let wire = &netlist.wires[index as usize];
        (wire.to, if netlist.input(wire.to).queue { 0 } else { wire.priority })
    });
    let mut starts = vec![0; netlist.nodes.len() + 1];
    for wire in &netlist.wires {
        starts[wire.to.node.index() + 1] += 1;
    }
    for node in 1..starts.len() {
        starts[node] += starts[node - 1];
    }
    let into = |node: NodeId| &by_target[starts[node.index()]..starts[node.index() + 1]];

    let running: Vec<NodeId> =
        analysis.order.iter().copied().filter(|&node| is_open || !lowering.fold_port(node, into(node))).collect();
    for node in running {
        let component = &netlist.node(node).component;
        let relay = || Routines { source: None, action: Action::Relay };
        lowering.add_steps(node, into(node), if component.flow == Flow::Relay { relay() } else { routines(component) });
    }
    lowering.mark_wanted();
    lowering.drop_transient();
    let Lowering { program, registers, slots, mut read, .. } = lowering;
    read.sort_by_key(|(index, _)| *index);
    if !is_open {
        by_target.clear();
    }
    Ok(Lowered { program, registers, slots, wires: read.into_iter().map(|(_, read)| read).collect(), by_target })
}

struct Lowering<'a, R> {
    netlist: &'a Netlist,
    program: Program<R>,
    slots: Vec<SlotId>,
    registers: Vec<RegisterId>,
    retained: FxHashMap<NodePin, SlotId>,
    first_guard: RegisterId,
    is_open: bool,
    read: Vec<(u32, (Pull, Option<RegisterId>))>,
    /// The registers that fire in every tick.
    certain: FxHashSet<RegisterId>,
}

impl<'a, R> Lowering<'a, R> {
    fn output_type(&self, end: NodePin) -> Type {
        self.netlist.output(end).ty
    }

    fn register(&self, output: NodePin) -> RegisterId {
        self.registers[output.node.index()].offset(output.pin.index())
    }

    fn new_registers(&mut self, count: usize) -> RegisterId {
        self.program.register_count += count;
        RegisterId::new(self.program.register_count - count)
    }

    fn new_slot(&mut self, ty: Type, word: Word) -> SlotId {
        let slot = SlotId::new(self.program.initial.len());
        self.program.initial.push(word);
        if matches!(ty, Type::Text | Type::Contacts | Type::Any) {
            self.program.heap_slots.push(slot);
        }
        slot
    }

    fn allocate(&mut self, node: &Node) {
        let component = &node.component;
        let registers = self.new_registers(component.outputs.len());
        self.registers.push(registers);
        if component.flow != Flow::Instant {
            self.note_certain(component, registers);
        }
        if component.flow == Flow::Relay {
            self.slots.push(RELAY_SLOT);
            return;
        }
        let first = self.program.initial.len();
        self.slots.push(SlotId::new(first));
        for (index, pin) in PinId::enumerate(&component.inputs) {
            let word = self.program.constants.word(&node.start(index).cloned().unwrap_or_else(|| pin.starting_value()));
            self.new_slot(pin.ty, word);
        }
        for cell in 0..component.cells {
            self.new_slot(if component.mode_cell == Some(cell) { Type::Text } else { Type::Number }, Word::ZERO);
        }
        if component.lasting {
            self.program.lasting.push(first..self.program.initial.len());
        }
    }

    fn add_guards(&mut self) {
        self.first_guard = self.new_registers(self.netlist.guards.len());
        for (register, guard) in self.first_guard.range(self.netlist.guards.len()).zip(&self.netlist.guards) {
            let any_of = guard.any_of.iter().map(|(switch, mode)| {
                let component = &self.netlist.node(*switch).component;
                let cell = component.inputs.len() + component.mode_cell.unwrap_or_default();
                (
                    self.slots[switch.index()].offset(cell),
                    self.program.constants.word(&crate::base::Value::Text(mode.clone())),
                )
            });
            let any_of = any_of.collect();
            self.program.guards.push(ModeGuard {
                register,
                within: guard.within.map(|outer| self.first_guard.offset(outer as usize)),
                any_of,
            });
        }
    }

    /// A port fed by one plain wire shares that wire's register, and so costs nothing to run.
    fn fold_port(&mut self, node: NodeId, wires: &[u32]) -> bool {
        let (&[wire], NodeRole::Port(_)) = (wires, self.netlist.node(node).role) else { return false };
        let wire = &self.netlist.wires[wire as usize];
        let ty = self.netlist.input(wire.to).ty;
        let folds = wire.carry == Carry::Own
            && wire.guard.is_none()
            && !wire.delayed
            && (ty == Type::Any || ty == self.output_type(wire.from));
        if folds {
            self.registers[node.index()] = self.register(wire.from);
        }
        folds
    }

    fn add_steps(&mut self, node: NodeId, wires: &[u32], Routines { source, action }: Routines<R>) {
        let first = self.program.pulls.len() as u32;
        for &wire in wires {
            let pull = self.pull(wire);
            self.program.pulls.push(pull);
        }
        let slots = self.slots[node.index()];
        let registers = self.registers[node.index()];
        let component = &self.netlist.node(node).component;
        if component.flow == Flow::Instant && source.is_none() && !self.is_open {
            let pulls = self.program.pulls[first as usize..].iter();
            let mut renewed = pulls.filter(|pull| pull.plain && self.certain.contains(&pull.from)).peekable();
            if renewed.peek().is_some() {
                let takes_contacts = |pull: &&Pull| component.inputs[pull.pin.index()].ty == Type::Contacts;
                self.program.transient.extend(renewed.filter(takes_contacts).map(|pull| pull.to));
                self.note_certain(component, registers);
            }
        }
        let step = |action, pulls| Step { action, pulls, slots, registers, wanted: 0, node };
        if let Some(routine) = source {
            self.program.sources.push(step(Action::Always(routine), 0..0));
        }
        if self.is_open || !wires.is_empty() || !matches!(action, Action::Store) {
            self.program.steps.push(step(action, first..self.program.pulls.len() as u32));
        }
    }

    fn pull(&mut self, index: u32) -> Pull {
        let wire = &self.netlist.wires[index as usize];
        let input = self.netlist.input(wire.to);
        let (payload, given) = match &wire.carry {
            Carry::Own => (Payload::Own, self.output_type(wire.from)),
            Carry::Source(source) => (self.latest(*source), self.output_type(*source)),
            Carry::Value(value) => {
                // Converted now if it can be. A `false` must still reach a trigger as itself, to be ignored.
                let converted = if input.ty == Type::Trigger { None } else { value.convert(input.ty).ok() };
                let value = converted.as_ref().unwrap_or(value);
                (Payload::Constant(self.program.constants.word(value)), value.ty())
            }
        };
        let mut pull = Pull {
            from: self.register(wire.from),
            to: self.slots[wire.to.node.index()].offset(wire.to.pin.index()),
            guard: wire.guard.map(|guard| self.first_guard.offset(guard as usize)),
            payload,
            convert: if given == input.ty { Type::Any } else { input.ty },
            pin: wire.to.pin,
            queue: input.queue,
            plain: false,
        };
        let sending = pull;
        if wire.delayed {
            let slot = self.new_slot(given, Word::NOTHING);
            let register = self.new_registers(1);
            self.program.delays.push((Pull { to: slot, ..pull }, register));
            pull = Pull { from: register, guard: None, payload: Payload::Own, ..pull };
        }
        if self.is_open {
            self.read.push((index, (sending, wire.delayed.then_some(pull.from))));
        }
        pull.plain = pull.guard.is_none() && pull.payload == Payload::Own && pull.convert == Type::Any && !pull.queue;
        pull
    }

    fn latest(&mut self, output: NodePin) -> Payload {
        let register = self.register(output);
        if let Some(&slot) = self.retained.get(&output) {
            return Payload::Latest { register, slot };
        }
        let start = self.netlist.node(output.node).port_start();
        let word = start.map_or(Word::NOTHING, |value| self.program.constants.word(value));
        let slot = self.new_slot(self.output_type(output), word);
        self.retained.insert(output, slot);
        self.program.retained.push((register, slot));
        Payload::Latest { register, slot }
    }

    fn note_certain(&mut self, component: &Component, first: RegisterId) {
        for (output, pin) in component.outputs.iter().enumerate() {
            if pin.is_certain {
                self.certain.insert(first.offset(output));
            }
        }
    }

    fn drop_transient(&mut self) {
        let Program { transient, heap_slots, .. } = &mut self.program;
        transient.sort_unstable();
        transient.dedup();
        heap_slots.retain(|slot| transient.binary_search(slot).is_err());
    }

    fn mark_wanted(&mut self) {
        let mut read = vec![self.is_open; self.program.register_count];
        let outlets = self.netlist.outlets.iter().map(|&node| NodePin::first(node));
        for output in self.netlist.wires.iter().flat_map(FlatWire::reads).chain(outlets) {
            read[self.register(output).index()] = true;
        }
        for step in self.program.sources.iter_mut().chain(&mut self.program.steps) {
            let outputs = &read[step.registers.index()..][..self.netlist.node(step.node).component.outputs.len()];
            step.wanted = outputs.iter().rev().fold(0, |mask, &read| mask << 1 | u64::from(read));
        }
    }
}
