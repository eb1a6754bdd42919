//! The size of a part on the canvas, and places for the parts that have none.
//!
//! Signals run left to right: parts go in columns by their distance from a source, and each column
//! is ordered to keep wires short.

use std::collections::BTreeSet;

use glam::Vec2;
use petgraph::Direction::{Incoming, Outgoing};
use petgraph::algo::{greedy_feedback_arc_set, toposort};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::catalog::Family;
use crate::design::{Design, Sheet};
use crate::wiring::{Analysis, Role};

pub const PART_WIDTH: f32 = 170.0;
pub const HEADER_HEIGHT: f32 = 40.0;
pub const ROW_HEIGHT: f32 = 20.0;
/// Places are whole multiples of this.
pub const SNAP: f32 = 10.0;
const COLUMN_GAP: f32 = 100.0;
const ROW_GAP: f32 = 50.0;
const FRAME_GAP: f32 = 130.0;
const WIDEST_ROW_OF_FRAMES: f32 = 2300.0;
const SWEEPS: usize = 6;

/// What a part shows below its header, in rows from the top.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows {
    pub settings: usize,
    pub inputs: usize,
    /// Outputs start at this row. An LSI lists its ports one below another; other parts put the two sides abreast.
    pub first_output: usize,
    pub outputs: usize,
    /// The Interconnects that it is, or holds at any depth, by their index in the netlist.
    pub interconnects: Vec<usize>,
}

impl Rows {
    /// An LSI lists no more Interconnects than this.
    const MOST_INTERCONNECTS: usize = 24;

    pub fn first_interconnect(&self) -> usize {
        (self.settings + self.inputs).max(self.first_output + self.outputs)
    }

    pub fn size(&self) -> Vec2 {
        let rows = self.first_interconnect() + self.interconnects.len();
        Vec2::new(PART_WIDTH, HEADER_HEIGHT + rows as f32 * ROW_HEIGHT + if rows > 0 { SNAP } else { 0.0 })
    }
}

/// The rows of each part of the design's own sheet, in the document's order.
pub fn rows(analysis: &Analysis) -> Vec<Rows> {
    let parts = &analysis.sheets[0].parts[..analysis.design().sheet.parts.len()];
    let mut all: Vec<Rows> = parts
        .iter()
        .map(|part| {
            let settings = part.component.settings.len();
            let inputs = part.component.inputs.len();
            let outputs = part.component.outputs.len();
            Rows {
                settings,
                inputs,
                first_output: settings + if matches!(part.role, Role::Chip(_)) { inputs } else { 0 },
                outputs,
                interconnects: Vec::new(),
            }
        })
        .collect();
    let netlist = &analysis.netlist;
    // Only a rover links, so only there are Interconnects listed.
    if analysis.design().rover().is_none() {
        return all;
    }
    for (index, flat_interconnect) in netlist.interconnects.iter().enumerate() {
        let outward =
            std::iter::successors(Some((flat_interconnect.instance, flat_interconnect.part)), |(instance, _)| {
                netlist.instances[*instance as usize].parent
            });
        if let Some(rows) = outward
            .last()
            .map(|(_, part)| &mut all[part])
            .filter(|rows| rows.interconnects.len() < Rows::MOST_INTERCONNECTS)
        {
            rows.interconnects.push(index);
        }
    }
    all
}

/// The top left corner of every part. Those with a `known` place keep it, and the rest go below them.
pub fn places(analysis: &Analysis, rows: &[Rows], known: &[Option<[f32; 2]>]) -> Vec<Vec2> {
    let sizes: Vec<Vec2> = rows.iter().map(Rows::size).collect();
    let fixed: Vec<Option<Vec2>> = known.iter().map(|place| place.map(Vec2::from)).collect();
    let corners = || {
        fixed
            .iter()
            .zip(&sizes)
            .filter_map(|(at, size)| Some(Vec2::new(at.as_ref()?.x, at.as_ref()?.y + size.y + 2.0 * ROW_GAP)))
    };
    let origin = corners().reduce(|a, b| Vec2::new(a.x.min(b.x), a.y.max(b.y))).unwrap_or_default();
    let arranged = arrange(analysis, &sizes, |part| fixed[part].is_none());
    fixed.iter().zip(arranged).map(|(fixed, arranged)| fixed.unwrap_or(origin + arranged)).collect()
}

/// Gives every part a new `pos`. The parts of each frame are arranged by themselves, and the frames set in rows.
pub fn tidy(design: &mut Design, analysis: &Analysis) {
    let sizes: Vec<Vec2> = rows(analysis).iter().map(Rows::size).collect();
    let Sheet { parts, frames, .. } = &mut design.sheet;
    // The parts that are in no frame come last.
    let mut groups = vec![frames.len(); sizes.len()];
    for (group, frame) in frames.iter().enumerate().rev() {
        for part in frame.parts.iter().filter_map(|name| parts.get_index_of(name)) {
            groups[part] = group;
        }
    }
    let (mut corner, mut bottom) = (Vec2::ZERO, 0.0f32);
    for group in groups.iter().copied().collect::<BTreeSet<usize>>() {
        let arranged = arrange(analysis, &sizes, |part| groups[part] == group);
        let members = || (0..sizes.len()).filter(|&part| groups[part] == group);
        let size = members().map(|part| arranged[part] + sizes[part]).fold(Vec2::ZERO, Vec2::max);
        if corner.x > 0.0 && corner.x + size.x > WIDEST_ROW_OF_FRAMES {
            corner = Vec2::new(0.0, bottom + FRAME_GAP);
        }
        for part in members() {
            parts[part].pos = Some((corner + arranged[part]).into());
        }
        bottom = bottom.max(corner.y + size.y);
        corner.x += size.x + FRAME_GAP;
    }
}

/// Edges are weighted with how far below its target's top the source's top is when their wire is level.
fn flow_graph(analysis: &Analysis, count: usize, included: &impl Fn(usize) -> bool) -> DiGraph<(), f32> {
    let sheet = &analysis.design().sheet;
    let resolved = &analysis.sheets[0];
    let mut graph = DiGraph::with_capacity(count, sheet.wires.len());
    for _ in 0..count {
        graph.add_node(());
    }
    let wires = resolved.wires.iter().filter_map(|wire| wire.from.zip(wire.to));
    let wires =
        wires.map(|(from, to)| (from.part, to.part, (to.pin.index() as f32 - from.pin.index() as f32) * ROW_HEIGHT));
    let links = sheet.links.iter().filter_map(|link| {
        let holder = sheet.parts.get_index_of(link.holder())?;
        let part = sheet.parts.get_index_of(&link.to)?;
        Some(if resolved.parts[part].component.family == Family::Sensors {
            (part, holder, 0.0)
        } else {
            (holder, part, 0.0)
        })
    });
    for (from, to, drop) in
        wires.chain(links).filter(|&(from, to, _)| from != to && from.max(to) < count && included(from) && included(to))
    {
        graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), drop);
    }
    let mut backward = vec![false; graph.edge_count()];
    for edge in greedy_feedback_arc_set(&graph) {
        backward[edge.id().index()] = true;
    }
    graph.filter_map(|_, ()| Some(()), |edge, drop| (!backward[edge.index()]).then_some(*drop))
}

fn arrange(analysis: &Analysis, sizes: &[Vec2], included: impl Fn(usize) -> bool) -> Vec<Vec2> {
    let mut places = vec![Vec2::ZERO; sizes.len()];
    if !(0..sizes.len()).any(&included) {
        return places;
    }
    let graph = flow_graph(analysis, sizes.len(), &included);
    let order = toposort(&graph, None).unwrap_or_default();
    let mut ranks = vec![0; sizes.len()];
    for &node in &order {
        ranks[node.index()] =
            graph.neighbors_directed(node, Incoming).map(|from| ranks[from.index()] + 1).max().unwrap_or(0);
    }
    // A source sits just before its first reader, not at the far left.
    for &node in order.iter().rev().filter(|&&node| graph.neighbors_directed(node, Incoming).next().is_none()) {
        ranks[node.index()] = graph.neighbors(node).map(|to| ranks[to.index()] - 1).min().unwrap_or(0);
    }

    let (joined, loose): (Vec<usize>, Vec<usize>) = (0..sizes.len())
        .filter(|&part| included(part))
        .partition(|&part| graph.neighbors_undirected(NodeIndex::new(part)).next().is_some());
    let mut columns = vec![Vec::new(); joined.iter().map(|&part| ranks[part] + 1).max().unwrap_or(0)];
    for &part in &joined {
        columns[ranks[part]].push(part);
    }
    for sweep in 0..SWEEPS {
        for step in 0..columns.len() {
            let rank = if sweep % 2 == 0 { step } else { columns.len() - 1 - step };
            let wish = |part: usize| {
                let node = NodeIndex::new(part);
                let mut sum = 0.0;
                let mut count = 0.0;
                for edge in graph.edges_directed(node, Incoming) {
                    sum += places[edge.source().index()].y - edge.weight();
                    count += 1.0;
                }
                // In the first sweep the later columns have no places yet.
                if sweep > 0 {
                    for edge in graph.edges_directed(node, Outgoing) {
                        sum += places[edge.target().index()].y + edge.weight();
                        count += 1.0;
                    }
                }
                if count > 0.0 { sum / count } else { places[part].y }
            };
            let mut wishes: Vec<(usize, f32)> = columns[rank].iter().map(|&part| (part, wish(part))).collect();
            wishes.sort_by(|a, b| (a.1 + sizes[a.0].y / 2.0).total_cmp(&(b.1 + sizes[b.0].y / 2.0)));
            for (part, y) in stack(&wishes, sizes) {
                places[part] = Vec2::new(rank as f32 * (PART_WIDTH + COLUMN_GAP), y);
            }
        }
    }

    let top = joined.iter().map(|&part| places[part].y).fold(f32::INFINITY, f32::min);
    for &part in &joined {
        places[part].y = ((places[part].y - top) / SNAP).round() * SNAP;
    }
    let mut y = joined.iter().map(|&part| places[part].y + sizes[part].y + ROW_GAP).fold(0.0, f32::max);
    for row in loose.chunks(columns.len().max(loose.len().isqrt() + 1).max(3)) {
        for (column, &part) in row.iter().enumerate() {
            places[part] = Vec2::new(column as f32 * (PART_WIDTH + COLUMN_GAP), y);
        }
        y += row.iter().map(|&part| sizes[part].y).fold(0.0, f32::max) + ROW_GAP;
    }
    places
}

/// Heights as near to those wished for as they can be without overlapping. Parts that collide move as one run.
fn stack(wishes: &[(usize, f32)], sizes: &[Vec2]) -> Vec<(usize, f32)> {
    struct Cluster {
        count: usize,
        height: f32,
        /// The sum of where each member would like the run's top to be.
        wished_tops: f32,
    }
    let top = |run: &Cluster| run.wished_tops / run.count as f32;
    let mut runs: Vec<Cluster> = Vec::new();
    for &(part, wish) in wishes {
        let mut run = Cluster { count: 1, height: sizes[part].y + ROW_GAP, wished_tops: wish };
        while let Some(above) = runs.pop_if(|above| top(above) + above.height > top(&run)) {
            let wished_tops = above.wished_tops + run.wished_tops - above.height * run.count as f32;
            run = Cluster { count: above.count + run.count, height: above.height + run.height, wished_tops };
        }
        runs.push(run);
    }
    let mut parts = wishes.iter().map(|(part, _)| *part);
    let mut placed = Vec::new();
    for run in &runs {
        let mut y = top(run);
        for part in parts.by_ref().take(run.count) {
            placed.push((part, y));
            y += sizes[part].y + ROW_GAP;
        }
    }
    placed
}
