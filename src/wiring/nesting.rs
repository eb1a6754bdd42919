//! Refuses, before anything is expanded, LSIs that contain themselves or would expand past the limits.

use petgraph::algo::{astar, toposort};
use petgraph::graph::{DiGraph, NodeIndex};

use super::DiagnosticSink;
use crate::base::{Diagnostic, Subject, limits};
use crate::workspace::Sources;

/// Which file uses which.
fn graph_of(sources: &Sources) -> DiGraph<(), ()> {
    let mut uses = DiGraph::new();
    for _ in &sources.files {
        uses.add_node(());
    }
    for (index, file) in sources.files.iter().enumerate() {
        uses.extend_with_edges(file.uses.values().flatten().map(|&used| (index as u32, used as u32)));
    }
    uses
}

/// For each file, how deep its LSIs nest, and the parts, ports and wires that it flattens to. `None` for a cycle.
fn measure(sources: &Sources, uses: &DiGraph<(), ()>) -> Option<(Vec<usize>, Vec<u64>)> {
    let mut depths = vec![0; sources.files.len()];
    let mut sizes = vec![0u64; sources.files.len()];
    for file in toposort(uses, None).ok()?.into_iter().rev().map(NodeIndex::index) {
        let source = &sources.files[file];
        let ports = source.design.lsi().map_or(0, |lsi| lsi.inputs.len() + lsi.outputs.len());
        let sheet = &source.design.sheet;
        let modes = sheet.parts.values().map(|part| &part.modes).chain(sheet.wires.iter().map(|wire| &wire.modes));
        // A gate on several modes is stored afresh for every instance.
        let further_modes: usize = modes.map(|modes| modes.len().saturating_sub(1)).sum();
        let own = (sheet.parts.len() + sheet.wires.len() + ports + further_modes) as u64;
        sizes[file] = source.instances().fold(own, |size, (_, used)| size.saturating_add(sizes[used]));
        depths[file] = source.instances().map(|(_, used)| depths[used] + 1).max().unwrap_or(0);
    }
    Some((depths, sizes))
}

/// The parts, ports and wires that a design flattens to, found without flattening it.
/// `None` if an LSI contains itself.
pub fn flat_size(sources: &Sources) -> Option<u64> {
    measure(sources, &graph_of(sources)).map(|(_, sizes)| sizes[0])
}

/// Whether the design can be flattened.
pub(super) fn check(sources: &Sources, report: &mut DiagnosticSink) -> bool {
    let uses = graph_of(sources);
    let name = |file: usize| sources.files[file].location.stem();
    let instance_of = |file: usize, used: usize| {
        let instance = sources.files[file].instances().find(|(_, each)| *each == used);
        instance.map_or(Subject::File, |(name, _)| Subject::Part(name.clone()))
    };

    let Some((depths, sizes)) = measure(sources, &uses) else {
        let chain = cycle(&uses);
        let names: Vec<&str> = chain.iter().map(|&file| name(file)).collect();
        let message = format!("the LSI `{}` contains itself: {}", names[0], names.join(" → "));
        report.add(chain[0], instance_of(chain[0], chain[1]), Diagnostic::error(message));
        return false;
    };

    let used = || sources.root().instances().map(|(_, used)| used);
    let (largest, excess) = if depths[0] > limits::NESTING {
        (
            used().max_by_key(|&file| depths[file]),
            format!("nests LSIs {} levels deep, and the limit is {}", depths[0], limits::NESTING),
        )
    } else if sizes[0] > limits::FLAT_ITEMS {
        let size = if sizes[0] == u64::MAX { "countless".to_owned() } else { sizes[0].to_string() };
        (
            used().max_by_key(|&file| sizes[file]),
            format!("flattens to {size} parts, ports and wires, and the limit is {}", limits::FLAT_ITEMS),
        )
    } else {
        return true;
    };
    let problem = Diagnostic::error(format!("`{}` {excess}", name(0)));
    match largest {
        Some(file) => report.add(
            0,
            instance_of(0, file),
            problem.help(format!("most of that comes from the LSI `{}`", name(file))),
        ),
        None => report.add(0, Subject::File, problem),
    }
    false
}

/// A shortest way round some cycle, with its first file again at the end.
fn cycle(uses: &DiGraph<(), ()>) -> Vec<usize> {
    let groups = petgraph::algo::kosaraju_scc(uses);
    let cyclic = groups.iter().filter(|group| group.len() > 1 || uses.contains_edge(group[0], group[0]));
    let start = cyclic.flatten().min().copied().unwrap_or_default();
    let way = astar(uses, start, |file| uses.contains_edge(file, start), |_| 1, |_| 0).map(|(_, way)| way);
    way.unwrap_or_default().into_iter().chain([start]).map(NodeIndex::index).collect()
}
