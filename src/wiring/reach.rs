//! Which nodes can ever fire, and which can ever matter.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::Dfs;

use super::{End, FlatWire, Netlist};
use crate::catalog::Cause;

pub struct Reach {
    /// Each node's first vertex in the pin graph: one for "some input is written", then one an output.
    first_vertex: Vec<usize>,
    firing: Vec<bool>,
    effective: Vec<bool>,
}

impl Reach {
    /// Follows only the wires that `counts` accepts, and takes the `needed` nodes for effects too.
    pub fn new(netlist: &Netlist, counts: impl Fn(&FlatWire) -> bool, needed: &[u32]) -> Self {
        let wires = || netlist.wires.iter().filter(|wire| counts(wire));
        let mut vertices = 0;
        let first_vertex = netlist.nodes.iter().map(|node| {
            vertices += 1 + node.component.outputs.len();
            vertices - 1 - node.component.outputs.len()
        });
        let mut reach = Self { first_vertex: first_vertex.collect(), firing: Vec::new(), effective: Vec::new() };
        reach.firing = reach.forward(netlist, vertices, wires());
        reach.effective = backward(netlist, wires(), needed);
        reach
    }

    /// Whether a path from a source leads to any of its inputs.
    pub fn is_written(&self, node: u32) -> bool {
        self.firing[self.first_vertex[node as usize]]
    }

    pub fn output_fires(&self, output: End) -> bool {
        self.firing[self.output_vertex(output)]
    }

    /// Whether any of its outputs can fire or, if it is an effect, whether it can be written.
    pub fn can_fire(&self, netlist: &Netlist, node: u32) -> bool {
        let component = &netlist.node(node).component;
        (component.is_effect && self.is_written(node))
            || (0..component.outputs.len() as u32).any(|pin| self.output_fires(End { node, pin }))
    }

    /// Whether it is an effect, or has a path to one.
    pub fn matters(&self, node: u32) -> bool {
        self.effective[node as usize]
    }

    fn output_vertex(&self, output: End) -> usize {
        self.first_vertex[output.node as usize] + 1 + output.pin as usize
    }

    fn forward<'a>(&self, netlist: &Netlist, vertices: usize, wires: impl Iterator<Item = &'a FlatWire>) -> Vec<bool> {
        let outputs = |node: u32| {
            (0..).map(move |pin| self.output_vertex(End { node, pin })).zip(&netlist.node(node).component.outputs)
        };
        let mut sources: Vec<usize> = netlist.inlets.iter().map(|&node| self.first_vertex[node as usize]).collect();
        if netlist.has_net_socket() {
            return vec![true; vertices];
        }
        let mut edges = Vec::new();
        for (node, each) in (0..).zip(&netlist.nodes) {
            for (vertex, _) in outputs(node).filter(|(_, pin)| pin.cause == Cause::Usual) {
                if each.component.is_instant() {
                    edges.push((self.first_vertex[node as usize], vertex));
                } else {
                    sources.push(vertex);
                }
            }
        }
        for wire in wires {
            let caused = || {
                outputs(wire.to.node)
                    .filter(|(_, pin)| pin.cause == Cause::Input(wire.to.pin as usize))
                    .map(|(vertex, _)| vertex)
            };
            for from in wire.reads().map(|output| self.output_vertex(output)) {
                edges.extend(caused().chain([self.first_vertex[wire.to.node as usize]]).map(|to| (from, to)));
            }
        }
        reachable(vertices, sources, edges)
    }
}

fn backward<'a>(netlist: &Netlist, wires: impl Iterator<Item = &'a FlatWire>, needed: &[u32]) -> Vec<bool> {
    let effects = (0..netlist.nodes.len()).filter(|&node| netlist.nodes[node].component.is_effect);
    let effects = effects.chain(netlist.outlets.iter().chain(needed).map(|&node| node as usize)).collect();
    let needs = wires.flat_map(|wire| {
        let needed = wire.reads().map(|output| output.node).chain(netlist.switches(wire.gate));
        needed.map(|node| (wire.to.node as usize, node as usize))
    });
    reachable(netlist.nodes.len(), effects, needs.collect())
}

fn reachable(vertices: usize, starts: Vec<usize>, edges: Vec<(usize, usize)>) -> Vec<bool> {
    let mut graph = DiGraph::<(), ()>::with_capacity(vertices, edges.len());
    for _ in 0..vertices {
        graph.add_node(());
    }
    for (from, to) in edges {
        graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ());
    }
    let mut search = Dfs::empty(&graph);
    search.stack.extend(starts.into_iter().map(NodeIndex::new));
    let mut reached = vec![false; vertices];
    while let Some(vertex) = search.next(&graph) {
        reached[vertex.index()] = true;
    }
    reached
}
