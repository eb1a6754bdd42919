//! Prune Effectless Wiring: finds what can go without changing how a design behaves.

use super::forks::{Cuts, Fork, apply_cuts};
use crate::base::{Diagnostic, Diagnostics, Name, NodeId};
use crate::design::{Design, Side};
use crate::wiring::{Analysis, Netlist, NodePin, Placed, Reach};
use crate::workspace::Library;

/// What [`prune`] may remove. The whole design is analysed, whatever the scope.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    All,
    /// The design's own sheet, leaving its LSIs as they are inside.
    Top,
    /// One LSI instance, by its path.
    Part(Name),
}

/// Why [`prune`] would remove a part or a wire, worded for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PruneReason {
    #[error("an Interconnect that is not linked")]
    Unlinked,
    #[error("no path leads from it to an effect")]
    NoEffect,
    #[error("no path leads to it from a source, so it never fires")]
    NeverFires,
    #[error("nothing in this LSI has an effect")]
    NothingLeft,
    #[error("a wire into a port with no effect")]
    IdlePort,
}

/// One part or wire that a [`Pruning`] takes out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Removal {
    pub path: String,
    pub reason: PruneReason,
}

/// What pruning would do. Nothing is changed or written until the caller saves the forks and takes the design.
#[derive(Clone, Debug)]
pub struct Pruning {
    /// By path. An LSI instance that goes whole is named once.
    pub removed: Vec<Removal>,
    /// The wires that go although the parts at both ends stay.
    pub idle_wires: Vec<Removal>,
    /// Those, and the wires of the removed parts.
    pub wires_removed: usize,
    pub design: Design,
    /// The LSIs forked for this design, as new files.
    pub forks: Vec<Fork>,
}

impl Pruning {
    /// Every removal that has a reason of its own: parts, and then wires.
    pub fn reasons(&self) -> impl Iterator<Item = &Removal> {
        self.removed.iter().chain(&self.idle_wires)
    }

    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.wires_removed == 0
    }

    /// Call this before saving the design, so that it never names a file that isn't there.
    pub fn save_forks(&self) -> Result<(), Diagnostic> {
        self.forks.iter().try_for_each(Fork::save)
    }
}

/// A design with errors is refused: its broken wires would make working parts look idle.
pub fn prune(analysis: &Analysis, scope: &Scope, library: &Library) -> Result<Pruning, Diagnostics> {
    analysis.errors()?;
    let mut cuts = find_cuts(analysis);
    restrict(&mut cuts, analysis, scope)?;

    let netlist = &analysis.netlist;
    let mut removed = Vec::new();
    let mut idle_wires = Vec::new();
    let mut wires_removed = 0;
    let mut surviving = vec![0];
    while let Some(id) = surviving.pop() {
        let instance = &netlist.instances[id as usize];
        let cut = &cuts[id as usize];
        let wires =
            analysis.sources.files[instance.file].design.sheet.wires.iter().zip(&analysis.sheets[instance.file].wires);
        for ((wire, ends), _) in wires.zip(&cut.wires).filter(|(_, gone)| **gone) {
            wires_removed += 1;
            if ends.from.iter().chain(&ends.to).all(|end| cut.parts[end.part].is_none()) {
                let path = netlist.path_in(id, &format!("{} -> {}", wire.from, wire.to));
                idle_wires.push(Removal { path, reason: PruneReason::IdlePort });
            }
        }
        for ((part, placed), reason) in analysis.sheets[instance.file].parts.iter().zip(&instance.parts).zip(&cut.parts)
        {
            match (reason, placed) {
                (Some(reason), _) => removed.push(Removal { path: netlist.path_in(id, &part.name), reason: *reason }),
                (None, Placed::Instance(inner)) => surviving.push(*inner),
                (None, _) => {}
            }
        }
    }
    removed.sort_by(|a, b| a.path.cmp(&b.path));
    idle_wires.sort_by(|a, b| a.path.cmp(&b.path));
    let (design, forks) = apply_cuts(analysis, &cuts, library)?;
    Ok(Pruning { removed, idle_wires, wires_removed, design, forks })
}

/// Everything that could go, for each instance.
fn find_cuts(analysis: &Analysis) -> Vec<Cuts> {
    let netlist = &analysis.netlist;
    let mut link_targets = vec![false; analysis.sheets[0].parts.len()];
    let sheet = &analysis.design().sheet;
    for link in netlist.interconnects.iter().filter_map(|flat_interconnect| flat_interconnect.link) {
        if let Some(part) = sheet.parts.get_index_of(&sheet.links[link].to) {
            link_targets[part] = true;
        }
    }
    let mut search = CutSearch { analysis, netlist, link_targets, needed: Vec::new(), cuts: Vec::new() };
    loop {
        search.cuts = netlist.instances.iter().map(|instance| Cuts::none(&analysis.sheets[instance.file])).collect();
        while search.sweep() {}
        // A wire may survive without mattering, as one into a linked part does. Its Mode Switches must stay too.
        let stranded = search.switches_of_surviving_wires();
        if stranded.is_empty() {
            return search.cuts;
        }
        search.needed.extend(stranded);
    }
}

struct CutSearch<'a> {
    analysis: &'a Analysis,
    netlist: &'a Netlist,
    /// By part of the design's own sheet.
    link_targets: Vec<bool>,
    needed: Vec<NodeId>,
    cuts: Vec<Cuts>,
}

impl CutSearch<'_> {
    /// Marks what is idle now. Returns whether that cut a wire, which may leave more idle.
    fn sweep(&mut self) -> bool {
        let reach = Reach::new(self.netlist, |wire| !self.cuts[wire.instance as usize].wires[wire.index], &self.needed);
        let mut cut_a_wire = false;
        // Inner instances come later, and are judged first.
        for (id, instance) in self.netlist.instances.iter().enumerate().rev() {
            for (part, &placed) in instance.parts.iter().enumerate() {
                if self.cuts[id].parts[part].is_none() && !(id == 0 && self.link_targets[part]) {
                    self.cuts[id].parts[part] = self.reason_to_cut(placed, &reach);
                }
            }
            let Cuts { parts, wires } = &mut self.cuts[id];
            for (wire, gone) in self.analysis.sheets[instance.file].wires.iter().zip(wires).filter(|(_, gone)| !**gone)
            {
                let (Some(from), Some(to)) = (wire.from, wire.to) else { continue };
                let first_port = match instance.parts[to.part] {
                    Placed::Ports(first) => Some(first),
                    Placed::Instance(inner) => self.netlist.instances[inner as usize].first_port(Side::In),
                    _ => None,
                };
                *gone = parts[from.part].is_some()
                    || parts[to.part].is_some()
                    || first_port.is_some_and(|first| !reach.matters(first.offset(to.pin.index())));
                cut_a_wire |= *gone;
            }
        }
        cut_a_wire
    }

    fn reason_to_cut(&self, placed: Placed, reach: &Reach) -> Option<PruneReason> {
        match placed {
            Placed::Node(node) if self.netlist.node(node).component.hardware.is_some() => None,
            Placed::Node(node) if !reach.matters(node) => Some(PruneReason::NoEffect),
            Placed::Node(node) => (!reach.can_fire(self.netlist, node)).then_some(PruneReason::NeverFires),
            Placed::Interconnect(flat_interconnect) => {
                let is_live = self.netlist.interconnects[flat_interconnect as usize].link.is_some()
                    || self.analysis.design().lsi().is_some();
                (!is_live).then_some(PruneReason::Unlinked)
            }
            Placed::Instance(id) => {
                let instance = &self.netlist.instances[id as usize];
                let emptied = instance
                    .parts
                    .iter()
                    .zip(&self.cuts[id as usize].parts)
                    .all(|(placed, cut)| cut.is_some() || matches!(placed, Placed::Ports(_)));
                let count = self.analysis.sources.files[instance.file].design.lsi().map_or(0, |lsi| lsi.outputs.len());
                let mut outputs = instance.first_port(Side::Out).into_iter().flat_map(|first| first.range(count));
                (emptied && !outputs.any(|node| reach.matters(node) && reach.output_fires(NodePin::first(node))))
                    .then_some(PruneReason::NothingLeft)
            }
            Placed::Ports(_) | Placed::Nothing => None,
        }
    }

    /// The Mode Switches that are cut although a wire that they gate is not.
    fn switches_of_surviving_wires(&self) -> Vec<NodeId> {
        let mut stranded = Vec::new();
        for (instance, cuts) in self.netlist.instances.iter().zip(&self.cuts) {
            let surviving =
                self.analysis.sheets[instance.file].wires.iter().zip(&cuts.wires).filter(|(_, gone)| !**gone);
            for (switch, _) in
                surviving.flat_map(|(wire, _)| &wire.modes).filter(|(switch, _)| cuts.parts[*switch].is_some())
            {
                if let Placed::Node(node) = instance.parts[*switch] {
                    stranded.push(node);
                }
            }
        }
        stranded
    }
}

/// Takes back the cuts outside the scope. Any share of them is safe, since each removes only what is idle.
fn restrict(cuts: &mut [Cuts], analysis: &Analysis, scope: &Scope) -> Result<(), Diagnostic> {
    let instances = &analysis.netlist.instances;
    let chosen = match scope {
        Scope::All => return Ok(()),
        Scope::Top => 0,
        Scope::Part(path) => match analysis.netlist.placed_at(&analysis.sources, path) {
            Some(Placed::Instance(id)) => id,
            _ => {
                let problem =
                    analysis.sources.root().location.problem(format!("there is no LSI instance `{path}` to prune"));
                return Err(problem.suggest(
                    path,
                    analysis.sources.root().instances().map(|(name, _)| &**name).chain(["all", "top"]),
                ));
            }
        },
    };
    let holder = instances[chosen as usize].parent;
    let goes_whole = holder.and_then(|(parent, part)| cuts[parent as usize].parts[part]);
    let mut in_scope = vec![false; instances.len()];
    for (id, instance) in instances.iter().enumerate() {
        in_scope[id] = id == chosen as usize
            || (*scope != Scope::Top && instance.parent.is_some_and(|(parent, _)| in_scope[parent as usize]));
        if !in_scope[id] {
            cuts[id] = Cuts::none(&analysis.sheets[instance.file]);
        }
    }
    if let Some((parent, part)) = holder
        && goes_whole.is_some()
    {
        let cuts = &mut cuts[parent as usize];
        let sheet = &analysis.sheets[instances[parent as usize].file];
        cuts.parts[part] = goes_whole;
        for (wire, gone) in sheet.wires.iter().zip(&mut cuts.wires) {
            *gone = wire.from.iter().chain(&wire.to).any(|end| end.part == part);
        }
    }
    Ok(())
}
