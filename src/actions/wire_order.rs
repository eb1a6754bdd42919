//! Which sheet a wire is on decides the ties that it wins, so moving wires between sheets needs care.

use std::collections::HashMap;

use crate::base::{Name, Type};
use crate::wiring::{FlatWire, Netlist, NodePin};

/// An input and a priority. Among wires that share one, only their order counts.
pub(super) type PriorityGroup = (NodePin, i64);

/// `None` for a wire into a trigger, where order means nothing.
pub(super) fn priority_group(netlist: &Netlist, wire: &FlatWire) -> Option<PriorityGroup> {
    let input = netlist.input(wire.to);
    (input.ty != Type::Trigger).then_some((wire.to, if input.queue { 0 } else { wire.priority }))
}

/// The instances that hold a wire, outermost first.
pub(super) fn enclosing_instances<'a>(netlist: &'a Netlist, wire: &FlatWire) -> Vec<&'a Name> {
    let instance = |id: u32| &netlist.instances[id as usize];
    let outward = std::iter::successors(Some(instance(wire.instance)), |inner| Some(instance(inner.parent?.0)));
    let mut names: Vec<_> = outward.filter(|each| each.parent.is_some()).map(|each| &each.name).collect();
    names.reverse();
    names
}

/// An input whose tied wires would change places if the wires were sorted by `new_place`.
pub(super) fn reordered_input<P: Ord + Copy>(netlist: &Netlist, new_place: impl Fn(&FlatWire) -> P) -> Option<String> {
    let mut latest = HashMap::new();
    let wire = netlist.wires.iter().find(|wire| {
        let place = new_place(wire);
        priority_group(netlist, wire)
            .and_then(|group| latest.insert(group, place))
            .is_some_and(|earlier| earlier > place)
    })?;
    Some(input_name(netlist, wire.to))
}

pub(super) fn input_name(netlist: &Netlist, input: NodePin) -> String {
    format!("{}.{}", netlist.path(input.node), netlist.input(input).name)
}
