//! A compiled design: its program joined to the behaviours that run it.

use std::sync::{Arc, OnceLock};

use super::blueprint::{Behaviour, Routine};
use super::host::{Host, PartPlace};
use super::{SentWire, Trace};
use crate::base::{Diagnostics, Fault, Value};
use crate::catalog::Component;
use crate::vm::{Action, Forced, Memory, Program, RegisterId, Scratch};
use crate::wiring::{Analysis, Lowered, NodePin, Routines, lower};

/// A design compiled and ready to run: its [`Analysis`], and a [`Program`] whose steps are the parts' behaviours. Every
/// rover of the design shares one, and brings its own [`Memory`] and [`Host`].
pub struct Brain {
    pub analysis: Arc<Analysis>,
    lowered: Lowered<Routine>,
    /// Made when a rover is first watched, or written to from outside.
    opened: OnceLock<Lowered<Routine>>,
    sent_wires: OnceLock<Vec<SentWire>>,
    places: Vec<PartPlace>,
}

impl Brain {
    pub fn new(analysis: Arc<Analysis>) -> Result<Self, Diagnostics> {
        let lowered = lower(&analysis, false, routines)?;
        let netlist = &analysis.netlist;
        let place = |node: &crate::wiring::Node| {
            let mount = match &analysis.mounting {
                Some(mounting) if node.component.hardware.is_some() => mounting.index_of(&node.name),
                _ => None,
            };
            PartPlace { mount: mount.unwrap_or_default(), path_hash: netlist.path_hash(node) }
        };
        Ok(Self {
            places: netlist.nodes.iter().map(place).collect(),
            lowered,
            opened: OnceLock::new(),
            sent_wires: OnceLock::new(),
            analysis,
        })
    }

    pub fn program(&self) -> &Program<impl Sized> {
        &self.lowered.program
    }

    pub fn register(&self, output: NodePin) -> RegisterId {
        self.lowered.register(output)
    }

    pub(super) fn opened(&self) -> &Lowered<Routine> {
        self.opened.get_or_init(|| lower(&self.analysis, true, routines).expect("it has been lowered before"))
    }

    /// The places in the netlist of the wires that write an input, weakest first.
    pub fn wires_into(&self, input: NodePin) -> &[u32] {
        let all = &self.opened().by_target;
        let to = |wire: u32| self.analysis.netlist.wires[wire as usize].to;
        &all[all.partition_point(|&wire| to(wire) < input)..all.partition_point(|&wire| to(wire) <= input)]
    }

    /// The wires that its Net Socket sends.
    pub fn sent_wires(&self) -> &[SentWire] {
        self.sent_wires.get_or_init(|| SentWire::all_of(self))
    }

    /// A write of `value` from outside. `None` for `false` to a trigger, which is no write at all.
    pub fn write(&self, input: NodePin, value: &Value) -> Result<Option<Forced>, Fault> {
        let pin = self.analysis.netlist.input(input);
        let forced = Forced { node: input.node, pin: input.pin, queue: pin.queue, value: value.convert(pin.ty)? };
        Ok((!value.is_withheld_from(pin.ty)).then_some(forced))
    }

    /// As `run_tick`, with writes from outside. If `traced`, it returns all that happened.
    pub fn run_open(
        &self,
        memory: &mut Memory,
        scratch: &mut Scratch,
        forced: &[Forced],
        traced: bool,
        host: &mut Host,
    ) -> Option<Trace> {
        self.run(self.opened(), &mut [memory], scratch, (&[], forced), std::slice::from_mut(host));
        let forced = forced.iter().map(|write| NodePin { node: write.node, pin: write.pin });
        traced.then(|| Trace { tick: host.tick, readings: scratch.readings(memory), forced: forced.collect() })
    }

    /// Runs one tick.
    pub fn run_tick(
        &self,
        memory: &mut Memory,
        scratch: &mut Scratch,
        outside: &[(RegisterId, Value)],
        host: &mut Host,
    ) {
        self.run(&self.lowered, &mut [memory], scratch, (outside, &[]), std::slice::from_mut(host));
    }

    /// Runs one tick of several rovers, as if of each in turn.
    pub fn run_batch(&self, memories: &mut [&mut Memory], scratch: &mut Scratch, hosts: &mut [Host]) {
        self.run(&self.lowered, memories, scratch, (&[], &[]), hosts);
    }

    fn run(
        &self,
        lowered: &Lowered<Routine>,
        memories: &mut [&mut Memory],
        scratch: &mut Scratch,
        given: (&[(RegisterId, Value)], &[Forced]),
        hosts: &mut [Host],
    ) {
        lowered.program.run(
            memories,
            scratch,
            given,
            #[inline(always)]
            |routine, batch| routine(batch, hosts, &self.places[batch.node().index()]),
        );
    }
}

fn routines(component: &Component) -> Routines<Routine> {
    match component.behaviour.as_deref().and_then(|behaviour| behaviour.downcast_ref::<Behaviour>()) {
        Some(Behaviour { source, action }) => Routines { source: source.clone(), action: action.clone() },
        None => Routines { source: None, action: Action::Store },
    }
}
