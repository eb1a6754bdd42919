//! Expands LSIs, follows links, and carries starting values in through ports.

use std::sync::Arc;

use indexmap::IndexSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::resolve::{Mode, current_path, find_pin, type_problem};
use super::{
    Carry, DiagnosticSink, FlatGuard, FlatInterconnect, FlatWire, Instance, Netlist, Node, NodePin, NodeRole, Placed,
    Resolved, Role, SheetPin, interfaces,
};
use crate::base::{Diagnostic, Name, NodeId, PinId, Subject, Type, Value, hash_text};
use crate::catalog::{Component, Pin};
use crate::design::{Link, Side};
use crate::workspace::Sources;

pub(super) fn flatten(sources: &Sources, sheets: &[Resolved], report: &mut DiagnosticSink) -> Netlist {
    // Name order, so that the order of parts in a file never matters.
    let by_name = |sheet: &Resolved| {
        let mut order: Vec<usize> = (0..sheet.parts.len()).collect();
        order.sort_unstable_by_key(|&part| &sheet.parts[part].name);
        order
    };
    let mut flattener = Flattener {
        sources,
        sheets,
        orders: &sheets.iter().map(by_name).collect::<Vec<_>>(),
        relays: Type::ALL.map(|ty| Arc::new(interfaces::relay(ty))),
        guards: IndexSet::new(),
        netlist: Netlist::default(),
        report,
    };
    flattener.place(0, None);
    if sources.root().design.lsi().is_some() {
        flattener.open_to_outside();
    } else {
        flattener.follow_links();
    }
    flattener.wire(0, Inherited::default());
    let mut netlist = Netlist { guards: flattener.guards.into_iter().collect(), ..flattener.netlist };
    carry_starting_values(&mut netlist);
    netlist
}

/// What the instances around a sheet impose on its wires.
#[derive(Clone, Copy, Default)]
struct Inherited {
    into_interconnects: Option<u32>,
    into_outputs: Option<u32>,
    priority: i64,
}

struct Flattener<'a, 'r> {
    sources: &'a Sources,
    sheets: &'a [Resolved],
    orders: &'a [Vec<usize>],
    relays: [Arc<Component>; 6],
    guards: IndexSet<FlatGuard>,
    netlist: Netlist,
    report: &'a mut DiagnosticSink<'r>,
}

impl<'a> Flattener<'a, '_> {
    fn instance(&self, instance: u32) -> &Instance {
        &self.netlist.instances[instance as usize]
    }

    fn links(&self) -> &'a [Link] {
        &self.sources.root().design.sheet.links
    }

    fn place(&mut self, file: usize, parent: Option<(u32, usize)>) -> u32 {
        let sheets = self.sheets;
        let id = self.netlist.instances.len() as u32;
        let outside = parent.map(|(parent, part)| &sheets[self.instance(parent).file].parts[part]);
        let name = outside.map(|part| part.name.clone()).unwrap_or_default();
        let path_hash = parent.map_or(0, |(parent, _)| hash_text(self.instance(parent).path_hash, &name));
        let parts = vec![Placed::Nothing; sheets[file].parts.len()];
        self.netlist.instances.push(Instance { file, name, parent, parts, path_hash });

        for &index in &self.orders[file] {
            let part = &sheets[file].parts[index];
            let next = NodeId::new(self.netlist.nodes.len());
            self.netlist.instances[id as usize].parts[index] = match part.role {
                Role::Part => {
                    let name = part.name.clone();
                    let component = part.component.clone();
                    let starts = part.starts.clone();
                    self.netlist.nodes.push(Node { instance: id, name, role: NodeRole::Part, component, starts });
                    Placed::Node(next)
                }
                Role::Border(side) => {
                    for pin in part.component.inputs.iter().chain(&part.component.outputs) {
                        let default = pin.default.as_ref().and_then(|value| value.convert(pin.ty).ok());
                        self.add_relay(id, pin.name.clone(), NodeRole::Port(side), pin.ty, default);
                    }
                    if let (Some(outside), Side::In) = (outside, side) {
                        for (port, value) in &outside.starts {
                            self.netlist.nodes[next.offset(port.index()).index()]
                                .starts
                                .push((PinId::FIRST, value.clone()));
                        }
                    }
                    Placed::Ports(next)
                }
                Role::Chip(used) => Placed::Instance(self.place(used, Some((id, index)))),
                Role::Interconnect => {
                    self.netlist.interconnects.push(FlatInterconnect {
                        instance: id,
                        part: index,
                        name: part.name.clone(),
                        link: None,
                        stand_ins: None,
                    });
                    Placed::Interconnect(self.netlist.interconnects.len() as u32 - 1)
                }
                Role::Unknown => Placed::Nothing,
            };
        }
        id
    }

    fn add_relay(&mut self, instance: u32, name: Name, role: NodeRole, ty: Type, start: Option<Value>) -> NodeId {
        let starts = start.into_iter().map(|value| (PinId::FIRST, value)).collect();
        self.netlist.nodes.push(Node { instance, name, role, component: self.relays[ty as usize].clone(), starts });
        NodeId::new(self.netlist.nodes.len() - 1)
    }

    /// In an LSI on its own, the outside stands in for the rover at every port and Interconnect.
    fn open_to_outside(&mut self) {
        let Some(lsi) = self.sources.root().design.lsi() else { return };
        let ports = |root: &Instance, side| match root.first_port(side) {
            Some(first) => first.range(lsi.ports(side).len()).collect(),
            None => Vec::new(),
        };
        self.netlist.inlets = ports(self.instance(0), Side::In);
        self.netlist.outlets = ports(self.instance(0), Side::Out);
        for index in 0..self.netlist.interconnects.len() {
            let FlatInterconnect { instance, part, name, .. } = self.netlist.interconnects[index].clone();
            let component = &self.sheets[self.instance(instance).file].parts[part].component;
            let mut stand_in = |pins: &[Pin]| {
                let first = NodeId::new(self.netlist.nodes.len());
                for pin in pins {
                    self.add_relay(instance, format!("{name}.{}", pin.name).into(), NodeRole::StandIn, pin.ty, None);
                }
                first
            };
            let inputs = stand_in(&component.inputs);
            let outputs = stand_in(&component.outputs);
            self.netlist.interconnects[index].stand_ins = Some([inputs, outputs]);
            self.netlist.outlets.extend(inputs.range(component.inputs.len()));
            self.netlist.inlets.extend(outputs.range(component.outputs.len()));
        }
    }

    fn follow_links(&mut self) {
        let parts = &self.sources.root().design.sheet.parts;
        for (index, link) in self.links().iter().enumerate() {
            let Link { interconnect, to, .. } = link;
            let target = parts.get_index_of(to).map(|part| self.sheets[0].parts[part].role);
            let placed = self.netlist.placed_at(self.sources, &current_path(self.sources, interconnect));
            let problem = match (placed, target) {
                (_, None) => Diagnostic::error(format!("there is no part named `{to}` to link to"))
                    .suggest(to, parts.keys().map(|name| &**name)),
                (_, Some(Role::Interconnect)) => {
                    Diagnostic::error(format!("`{to}` is an Interconnect, so nothing can be linked to it"))
                }
                (Some(Placed::Interconnect(flat_interconnect)), _) => {
                    match self.netlist.interconnects[flat_interconnect as usize].link.get_or_insert(index) {
                        first if *first == index => match self.unknown_pin(flat_interconnect, link) {
                            Some(problem) => problem,
                            None => continue,
                        },
                        _ => Diagnostic::error(format!("`{interconnect}` is linked twice")),
                    }
                }
                (Some(Placed::Nothing), _) => continue,
                _ => {
                    let paths: Vec<_> = self
                        .netlist
                        .interconnects
                        .iter()
                        .take(100)
                        .map(|flat_interconnect| {
                            self.netlist.path_in(flat_interconnect.instance, &flat_interconnect.name)
                        })
                        .collect();
                    Diagnostic::warning(format!("there is no Interconnect `{interconnect}`, so this link does nothing"))
                        .suggest(interconnect, paths.iter().map(String::as_str))
                }
            };
            self.report.add(0, Subject::Link(index), problem);
        }
    }

    /// Only a warning, since the LSI may have changed under the rover.
    fn unknown_pin(&self, flat_interconnect: u32, link: &Link) -> Option<Diagnostic> {
        let FlatInterconnect { instance, part, .. } = self.netlist.interconnects[flat_interconnect as usize];
        let component = &self.sheets[self.instance(instance).file].parts[part].component;
        let known = || component.inputs.iter().chain(&component.outputs).map(|pin| &*pin.name);
        let unknown = link.pins.keys().find(|name| known().all(|pin| *pin != ***name))?;
        let cause = format!("`{}` has no pin `{unknown}`, so mapping it does nothing", link.interconnect);
        Some(Diagnostic::warning(cause).suggest(unknown, known()))
    }

    /// The node and pin that one end of a sheet's wire comes to, if it comes to any.
    fn end(&mut self, instance: u32, at: SheetPin, side: Side) -> Option<NodePin> {
        let port = |first: NodeId| NodePin::of_port(first, at.pin);
        match self.instance(instance).parts[at.part] {
            Placed::Node(node) => Some(NodePin { node, pin: at.pin }),
            Placed::Ports(first) => Some(port(first)),
            Placed::Instance(inner) => self.instance(inner).first_port(side).map(port),
            Placed::Nothing => None,
            Placed::Interconnect(flat_interconnect) => {
                let FlatInterconnect { link, stand_ins, .. } = self.netlist.interconnects[flat_interconnect as usize];
                if let Some(firsts) = stand_ins {
                    return Some(port(firsts[side as usize]));
                }
                let component = &self.sheets[self.instance(instance).file].parts[at.part].component;

                self.linked_end(link?, &component.pin(side, at.pin).name, side)
            }
        }
    }

    fn linked_end(&mut self, index: usize, pin: &Name, side: Side) -> Option<NodePin> {
        let link = &self.links()[index];
        let part = self.sources.root().design.sheet.parts.get_index_of(&link.to)?;
        let target = &self.sheets[0].parts[part];
        let name = link.pins.get(pin).unwrap_or(pin);
        let Some(found) = find_pin(self.sources, 0, target, side, name) else {
            let message = format!(
                "`{}` has no {} `{name}`, so the wires at `{}.{pin}` do nothing",
                link.to,
                side.noun(),
                link.interconnect
            );
            let help = format!(r#"map it to another in the link: `pins = {{ {pin} = "..." }}`"#);
            self.report.add(0, Subject::Link(index), Diagnostic::warning(message).help(help));
            return None;
        };
        self.end(0, SheetPin { part, pin: found }, side)
    }

    fn guard(&mut self, instance: u32, modes: &[Mode], within: Option<u32>) -> Option<u32> {
        if modes.is_empty() {
            return within;
        }
        let switch = |(part, mode): &Mode| match self.instance(instance).parts[*part] {
            Placed::Node(node) => Some((node, mode.clone())),
            _ => None,
        };
        let any_of = modes.iter().filter_map(switch).collect();
        Some(self.guards.insert_full(FlatGuard { within, any_of }).0 as u32)
    }

    fn wire(&mut self, instance: u32, inherited: Inherited) {
        let file = self.instance(instance).file;
        let resolved = &self.sheets[file];
        let sheet = &self.sources.files[file].design.sheet;
        for &index in &self.orders[file] {
            if let Placed::Instance(inner) = self.instance(instance).parts[index] {
                let modes = &resolved.parts[index].modes;
                let inherited = Inherited {
                    into_interconnects: self.guard(instance, modes, inherited.into_interconnects),
                    into_outputs: self.guard(instance, modes, None),
                    priority: inherited.priority + i64::from(sheet.parts[index].priority),
                };
                self.wire(inner, inherited);
            }
        }
        for (index, (wire, checked)) in sheet.wires.iter().zip(&resolved.wires).enumerate() {
            let (Some(start), Some(finish), true) = (checked.from, checked.to, checked.is_valid) else { continue };
            let from = self.end(instance, start, Side::Out);
            let to = self.end(instance, finish, Side::In);
            let carry = match (&wire.value, checked.source) {
                (Some(value), _) => Some(Carry::Value(value.clone())),
                (_, Some(source)) => self.end(instance, source, Side::Out).map(Carry::Source),
                _ => Some(Carry::Own),
            };
            let (Some(from), Some(to), Some(carry)) = (from, to, carry) else { continue };
            let role = |end: SheetPin| resolved.parts[end.part].role;
            let (within, priority) = match role(finish) {
                Role::Interconnect => (inherited.into_interconnects, inherited.priority),
                Role::Border(_) => (inherited.into_outputs, 0),
                _ => (None, 0),
            };
            let guard = self.guard(instance, &checked.modes, within);
            let flat = FlatWire {
                from,
                to,
                carry,
                priority: priority + i64::from(wire.priority),
                delayed: wire.delayed,
                guard,
                instance,
                index,
            };
            if role(start) == Role::Interconnect || role(finish) == Role::Interconnect {
                let carried = flat.reads().last().unwrap_or(from);
                let given = self.netlist.output(carried).ty;
                if let Some(problem) = type_problem(wire, given, self.netlist.input(to).ty) {
                    self.report.add(file, Subject::Wire(index), problem);
                }
            }
            self.netlist.wires.push(flat);
        }
    }
}

/// A port's starting value follows its plain wires inward, and beats what the target had.
fn carry_starting_values(netlist: &mut Netlist) {
    let Netlist { nodes, wires, .. } = netlist;
    let is_input = |node: &Node| node.role == NodeRole::Port(Side::In);
    let mut carriers: Vec<&FlatWire> = wires
        .iter()
        .filter(|wire| wire.carry == Carry::Own && is_input(&nodes[wire.from.node.index()]))
        .filter(|wire| nodes[wire.to.node.index()].role != NodeRole::Port(Side::Out))
        .collect();
    // A port settles before those that it feeds, which through a link need not be deeper. The winner goes last.
    let feeds = DiGraph::<(), ()>::from_edges(
        carriers.iter().map(|wire| (wire.from.node.index() as u32, wire.to.node.index() as u32)),
    );
    let mut turns = vec![0; feeds.node_count()];
    for (turn, node) in kosaraju_scc(&feeds).iter().flatten().rev().enumerate() {
        turns[node.index()] = turn;
    }
    carriers.sort_by_key(|wire| (turns[wire.to.node.index()], wire.priority));
    for wire in carriers {
        let pin = nodes[wire.to.node.index()].component.pin(Side::In, wire.to.pin);
        if pin.holds_value()
            && let Some(start) = nodes[wire.from.node.index()].start(PinId::FIRST)
            && let Ok(value) = start.convert(pin.ty)
        {
            nodes[wire.to.node.index()].starts.push((wire.to.pin, value));
        }
    }
}
