//! Applies pruning's cuts. An LSI that changes becomes a new file, so that its other users are unharmed.

use std::collections::{HashMap, HashSet};

use super::PruneReason;
use crate::base::{Diagnostic, Name};
use crate::design::{Design, DesignKind, Document, Kind};
use crate::wiring::{Analysis, Placed, Resolved};
use crate::workspace::{Library, Location, OpenFile, Sources};

/// What goes from one instance of a sheet, by resolved part and by wire.
#[derive(Clone, Debug)]
pub(super) struct Cuts {
    pub parts: Vec<Option<PruneReason>>,
    pub wires: Vec<bool>,
}

impl Cuts {
    pub fn none(sheet: &Resolved) -> Self {
        Self { parts: vec![None; sheet.parts.len()], wires: vec![false; sheet.wires.len()] }
    }
}

/// A copy of an LSI that [`prune`](super::prune()) makes for one design, so that the LSI's other users are unharmed.
#[derive(Clone, Debug)]
pub struct Fork {
    pub location: Location,
    pub design: Design,
    pub original: Location,
}

impl Fork {
    /// Written as a change to the original's text, which keeps its comments. No existing file is replaced.
    pub(super) fn save(&self) -> Result<(), Diagnostic> {
        let original = OpenFile::open(self.original.clone(), DesignKind::Lsi);
        let mut document = original.map_or_else(|_| Document::new(self.design.clone()), |file| file.document);
        document.edit(|design| design.clone_from(&self.design));
        OpenFile::unsaved(self.location.clone(), document).save()
    }
}

/// How one instance differs from its file. Instances that differ in the same way share a fork.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct InstanceEdits {
    file: usize,
    parts_cut: Vec<usize>,
    wires_cut: Vec<usize>,
    /// Parts that now use a fork.
    repointed: Vec<(usize, Name)>,
}

pub(super) fn apply_cuts(
    analysis: &Analysis,
    cuts: &[Cuts],
    library: &Library,
) -> Result<(Design, Vec<Fork>), Diagnostic> {
    check_link(&analysis.sources, library)?;
    let mut builder =
        ForkBuilder { analysis, cuts, library, made: HashMap::new(), last_versions: HashMap::new(), forks: Vec::new() };
    let edits = builder.edits_of(0)?;
    Ok((builder.edited(&edits), builder.forks))
}

/// Fails if the design is a link, and the file that it leads to finds other LSIs: these cuts would not suit those.
fn check_link(sources: &Sources, library: &Library) -> Result<(), Diagnostic> {
    let root = sources.root();
    let Some(target) = root.location.link_target() else { return Ok(()) };
    let real = library.clone().gather(target.clone(), root.design.clone());
    let is_whole = real.files.iter().flat_map(|file| file.uses.values()).all(Result::is_ok);
    let differs = real.files.iter().zip(&sources.files).any(|(one, other)| !one.design.same_as(&other.design));
    if is_whole && differs {
        let cause = format!("this is a link to `{target}`, which finds other LSIs by the same names");
        return Err(root.location.problem(cause).help("prune that file itself"));
    }
    Ok(())
}

struct ForkBuilder<'a> {
    analysis: &'a Analysis,
    cuts: &'a [Cuts],
    library: &'a Library,
    made: HashMap<InstanceEdits, Name>,
    /// By family name, such as `volley` for `volley-v2`.
    last_versions: HashMap<&'a str, u32>,
    forks: Vec<Fork>,
}

impl ForkBuilder<'_> {
    fn edits_of(&mut self, id: u32) -> Result<InstanceEdits, Diagnostic> {
        let instance = &self.analysis.netlist.instances[id as usize];
        let cuts = &self.cuts[id as usize];
        let mut edits = InstanceEdits { file: instance.file, ..InstanceEdits::default() };
        edits.wires_cut = (0..cuts.wires.len()).filter(|&wire| cuts.wires[wire]).collect();
        for (part, placed) in instance.parts.iter().enumerate() {
            if cuts.parts[part].is_some() {
                edits.parts_cut.push(part);
            } else if let Placed::Instance(inner) = *placed {
                let inner = self.edits_of(inner)?;
                if inner != (InstanceEdits { file: inner.file, ..InstanceEdits::default() }) {
                    edits.repointed.push((part, self.fork(inner)?));
                }
            }
        }
        Ok(edits)
    }

    fn edited(&self, edits: &InstanceEdits) -> Design {
        let original = &self.analysis.sources.files[edits.file].design;
        let mut design = Design::clone(original);
        let sheet = &mut design.sheet;
        for (part, fork) in &edits.repointed {
            sheet.parts[*part].kind = Kind::Lsi(fork.clone());
        }
        let cut: HashSet<&str> =
            edits.parts_cut.iter().filter_map(|&part| Some(&**original.sheet.parts.get_index(part)?.0)).collect();
        sheet.remove_wires(|wire| edits.wires_cut.binary_search(&wire).is_ok());
        sheet.remove_parts(|name| cut.contains(name));
        // A switch goes only if the instance has no live wire for it to gate.
        for part in sheet.parts.values_mut().filter(|part| part.modes.iter().any(|mode| cut.contains(&*mode.part))) {
            part.modes.clear();
        }
        design
    }

    fn fork(&mut self, edits: InstanceEdits) -> Result<Name, Diagnostic> {
        if let Some(name) = self.made.get(&edits) {
            return Ok(name.clone());
        }
        let source = &self.analysis.sources.files[edits.file];
        let (name, version) = self.next_name(edits.file);
        let location = self.library.workspace.place_for_lsi(&name, &self.analysis.sources.root().location)?;
        let mut design = self.edited(&edits);
        if let Some(lsi) = design.lsi_mut() {
            lsi.version = version;
            lsi.tests = Vec::new();
        }
        // From its new folder, the copy might find another file of a name that it uses, or none.
        for (used, &file) in source.uses.iter().filter_map(|(used, file)| Some((used, file.as_ref().ok()?))) {
            let kind = Kind::Lsi(used.clone());
            let found = || self.library.find(DesignKind::Lsi, used, Some(&location));
            if design.sheet.parts.values().any(|part| part.kind == kind)
                && found().as_ref() != Ok(&self.analysis.sources.files[file].location)
            {
                let copy = self.fork(InstanceEdits { file, ..InstanceEdits::default() })?;
                for part in design.sheet.parts.values_mut().filter(|part| part.kind == kind) {
                    part.kind = Kind::Lsi(copy.clone());
                }
            }
        }
        self.forks.push(Fork { location, design, original: source.location.clone() });
        self.made.insert(edits, name.clone());
        Ok(name)
    }

    /// `volley-v2`, or the first later number that names nothing along the whole lookup path.
    fn next_name(&mut self, file: usize) -> (Name, u32) {
        let sources = &self.analysis.sources;
        let stem = sources.files[file].location.stem();
        let family = stem
            .rsplit_once("-v")
            .filter(|(_, number)| number.parse::<u32>().is_ok())
            .map_or(stem, |(family, _)| family);
        let version = self.last_versions.entry(family).or_default();
        *version = sources.files[file].design.lsi().map_or(1, |lsi| lsi.version).max(*version);
        loop {
            *version = version.wrapping_add(1);
            let name = format!("{family}-v{version}");
            if !self.library.is_taken(DesignKind::Lsi, &name, Some(&sources.root().location)) {
                return (name.into(), *version);
            }
        }
    }
}
