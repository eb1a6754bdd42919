//! Which nodes can ever fire, and which can ever matter.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::{Carry, FlatWire, Netlist, NodePin};
use crate::base::NodeId;
use crate::catalog::FiredBy;
use crate::design::Side;

/// Which nodes of a [`Netlist`] can ever fire, and which can ever matter. Lints and pruning both ask it.
pub struct Reach {
    /// Each node's first vertex in the pin graph: one for "some input is written", then one an output.
    first_vertex: Vec<usize>,
    firing: Vec<bool>,
    effective: Vec<bool>,
}

impl Reach {
    /// Follows only the wires that `counts` accepts, and takes the `needed` nodes for effects too.
    pub fn new(netlist: &Netlist, counts: impl Fn(&FlatWire) -> bool, needed: &[NodeId]) -> Self {
        let wires = || netlist.wires.iter().filter(|wire| counts(wire));
        let mut vertices = 0;
        let first_vertex = netlist.nodes.iter().map(|node| {
            vertices += 1 + node.component.outputs.len();
            vertices - 1 - node.component.outputs.len()
        });
        let mut reach = Self { first_vertex: first_vertex.collect(), firing: Vec::new(), effective: Vec::new() };
        reach.firing = reach.forward(netlist, vertices, wires());
        // A plain wire that never fires may still bring a starting value. One with a `source` brings nothing.
        let has_effect = |wire: &&FlatWire| {
            !matches!(wire.carry, Carry::Source(_))
                || needs(netlist, wire).into_iter().all(|output| reach.output_fires(output))
        };
        reach.effective = backward(netlist, wires().filter(has_effect), needed);
        reach
    }

    /// Whether a path from a source leads to any of its inputs.
    pub fn is_written(&self, node: NodeId) -> bool {
        self.firing[self.first_vertex[node.index()]]
    }

    pub fn output_fires(&self, output: NodePin) -> bool {
        self.firing[self.output_vertex(output)]
    }

    /// Whether any of its outputs can fire or, if it is an effect, whether it can be written.
    pub fn can_fire(&self, netlist: &Netlist, node: NodeId) -> bool {
        let component = &netlist.node(node).component;
        (component.is_effect && self.is_written(node))
            || netlist.pins(node, Side::Out).any(|output| self.output_fires(output))
    }

    /// Whether it is an effect, or has a path to one.
    pub fn matters(&self, node: NodeId) -> bool {
        self.effective[node.index()]
    }

    fn output_vertex(&self, output: NodePin) -> usize {
        self.first_vertex[output.node.index()] + 1 + output.pin.index()
    }

    fn forward<'a>(&self, netlist: &Netlist, vertices: usize, wires: impl Iterator<Item = &'a FlatWire>) -> Vec<bool> {
        let outputs = |node: NodeId| {
            netlist.pins(node, Side::Out).map(|output| (self.output_vertex(output), netlist.output(output)))
        };
        let mut sources: Vec<usize> = netlist.inlets.iter().map(|&node| self.first_vertex[node.index()]).collect();
        if netlist.has_net_socket() {
            return vec![true; vertices];
        }
        let mut edges = Vec::new();
        for (node, each) in NodeId::enumerate(&netlist.nodes) {
            for (vertex, _) in outputs(node).filter(|(_, pin)| pin.cause == FiredBy::Usual) {
                if each.component.is_instant() {
                    edges.push(([self.first_vertex[node.index()]; 2], vertex));
                } else {
                    sources.push(vertex);
                }
            }
        }
        for wire in wires {
            let caused = || {
                outputs(wire.to.node)
                    .filter(|(_, pin)| pin.cause == FiredBy::Input(wire.to.pin))
                    .map(|(vertex, _)| vertex)
            };
            let needs = needs(netlist, wire).map(|output| self.output_vertex(output));
            edges.extend(caused().chain([self.first_vertex[wire.to.node.index()]]).map(|to| (needs, to)));
        }
        reachable(vertices, sources, edges)
    }
}

/// The outputs that must have fired before a wire can: its `from`, and its `source` unless that starts with a value.
fn needs(netlist: &Netlist, wire: &FlatWire) -> [NodePin; 2] {
    match wire.carry {
        Carry::Source(source) if netlist.node(source.node).port_start().is_none() => [wire.from, source],
        _ => [wire.from; 2],
    }
}

fn backward<'a>(netlist: &Netlist, wires: impl Iterator<Item = &'a FlatWire>, needed: &[NodeId]) -> Vec<bool> {
    let effects = (0..netlist.nodes.len()).filter(|&node| netlist.nodes[node].component.is_effect);
    let effects = effects.chain(netlist.outlets.iter().chain(needed).map(|&node| node.index())).collect();
    let needs = wires.flat_map(|wire| {
        let needed = wire.reads().map(|output| output.node).chain(netlist.switches(wire.guard));
        needed.map(|node| ([wire.to.node.index(); 2], node.index()))
    });
    reachable(netlist.nodes.len(), effects, needs.collect())
}

/// Each step leads on once both of the vertices that it needs are reached. They may be the same one.
fn reachable(vertices: usize, mut pending: Vec<usize>, steps: Vec<([usize; 2], usize)>) -> Vec<bool> {
    // An edge's weight is the other vertex that it needs.
    let mut graph = DiGraph::<(), usize>::with_capacity(vertices, steps.len());
    for _ in 0..vertices {
        graph.add_node(());
    }
    for ([one, other], to) in steps {
        graph.add_edge(NodeIndex::new(one), NodeIndex::new(to), other);
        if other != one {
            graph.add_edge(NodeIndex::new(other), NodeIndex::new(to), one);
        }
    }
    let mut reached = vec![false; vertices];
    while let Some(vertex) = pending.pop() {
        if !std::mem::replace(&mut reached[vertex], true) {
            let open = graph.edges(NodeIndex::new(vertex)).filter(|edge| reached[*edge.weight()]);
            pending.extend(open.map(|edge| edge.target().index()));
        }
    }
    reached
}
