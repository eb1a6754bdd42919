//! Puts nodes in running order, or names the instant loops that prevent it.

use std::collections::HashSet;

use petgraph::algo::{kosaraju_scc, toposort};
use petgraph::graph::{DiGraph, NodeIndex};

use super::{DiagnosticSink, FlatWire, Netlist, NodeRole};
use crate::base::{Diagnostic, NodeId, Subject};

const MOST_NAMED: usize = 12;

/// The order, and the wires of the design's own sheet that lie on a loop.
pub(super) fn schedule(netlist: &Netlist, report: &mut DiagnosticSink) -> (Vec<NodeId>, HashSet<usize>) {
    let mut graph = DiGraph::<(), ()>::with_capacity(netlist.nodes.len(), netlist.wires.len());
    for _ in &netlist.nodes {
        graph.add_node(());
    }
    for wire in &netlist.wires {
        for node in instant_reads(netlist, wire) {
            graph.add_edge(NodeIndex::new(node.index()), NodeIndex::new(wire.to.node.index()), ());
        }
    }
    let Ok(sorted) = toposort(&graph, None) else { return (Vec::new(), report_loops(netlist, &graph, report)) };

    // Nothing follows a split part within a tick, so those go last: turrets before what they carry,
    // and effects by path, which orders the log.
    let mut order: Vec<NodeId> = sorted
        .iter()
        .map(|node| NodeId::new(node.index()))
        .filter(|&node| netlist.node(node).component.is_instant())
        .collect();
    let mut last: Vec<NodeId> = netlist.node_ids().filter(|&node| !netlist.node(node).component.is_instant()).collect();
    last.sort_by_cached_key(|&node| {
        let component = &netlist.node(node).component;
        (
            component.hardware.as_ref().is_none_or(|hardware| hardware.carries == 0),
            component.is_effect.then(|| netlist.path(node)),
        )
    });
    order.append(&mut last);
    (order, HashSet::new())
}

/// The nodes that must run, in the same tick, before this wire can be read.
fn instant_reads(netlist: &Netlist, wire: &FlatWire) -> impl Iterator<Item = NodeId> {
    wire.reads().map(|end| end.node).filter(|&node| !wire.delayed && netlist.node(node).component.is_instant())
}

fn report_loops(netlist: &Netlist, graph: &DiGraph<(), ()>, report: &mut DiagnosticSink) -> HashSet<usize> {
    let groups = kosaraju_scc(graph);
    let mut group_of = vec![0; netlist.nodes.len()];
    for (index, group) in groups.iter().enumerate() {
        for node in group {
            group_of[node.index()] = index;
        }
    }
    let on_loop = |wire: &&FlatWire| {
        instant_reads(netlist, wire).any(|node| group_of[node.index()] == group_of[wire.to.node.index()])
    };
    let looped: Vec<&FlatWire> = netlist.wires.iter().filter(on_loop).collect();

    // The last wire of a loop is on the outermost sheet, and is the likeliest to have closed it.
    let mut reported = HashSet::new();
    for wire in looped.iter().rev() {
        let group = group_of[wire.to.node.index()];
        if report.is_full() || !reported.insert(group) {
            continue;
        }
        let mut members: Vec<NodeId> = groups[group].iter().map(|node| NodeId::new(node.index())).collect();
        members.sort_by_key(|&node| (netlist.node(node).role != NodeRole::Part, node));
        let mut names: Vec<String> =
            members.iter().take(MOST_NAMED).map(|&node| format!("`{}`", netlist.path(node))).collect();
        if members.len() > MOST_NAMED {
            names.push(format!("and {} more", members.len() - MOST_NAMED));
        }
        let problem = Diagnostic::error(format!("an instant loop runs through {}", names.join(", ")))
            .help("set `delayed = true` on one of its wires, so that the value arrives in the next tick");
        report.add(netlist.instances[wire.instance as usize].file, Subject::Wire(wire.index), problem);
    }
    looped.iter().filter(|wire| wire.instance == 0).map(|wire| wire.index).collect()
}
