//! The compiler: short passes from documents to a program.
//!
//! `resolve` checks each file once. `flatten` expands LSIs and follows links, giving a netlist in which
//! every node knows its path. `schedule` orders it, `reach` finds what matters, and `lower` lays it out
//! for the VM. `mounting` places the hardware, and `lints` reads all of them.

mod flatten;
mod interfaces;
mod lints;
mod lower;
mod mounting;
mod nesting;
mod netlist;
mod reach;
mod resolve;
mod schedule;
mod timing;
mod work;

use std::collections::HashSet;

pub use lower::{Lowered, Routines, lower};
pub use mounting::{MountPlace, Mounted, Mounting};
pub use nesting::flat_size;
pub use netlist::{Carry, FlatGuard, FlatInterconnect, FlatWire, Instance, Netlist, Node, NodePin, NodeRole, Placed};
pub use reach::Reach;
pub use resolve::{Resolved, ResolvedPart, ResolvedWire, Role, SheetPin};
pub use work::Work;

use crate::base::{Diagnostic, Diagnostics, Name, NodeId, PinId, Subject};
use crate::catalog::Catalog;
use crate::design::{Design, Origin, Part, Side};
use crate::workspace::Sources;

/// Past this many of one severity, the rest go unreported.
const MOST_DIAGNOSTICS: usize = 200;

/// Everything known about a design. One with errors is analysed as far as it goes, for the editor's sake.
///
/// [`new`](Self::new) checks each file into a [`Resolved`], places the hardware in a [`Mounting`], expands the LSIs
/// into a [`Netlist`], and orders its nodes. [`lower()`] then lays that out as a [`Program`](crate::vm::Program), which
/// has the rules of execution.
#[derive(Debug)]
pub struct Analysis {
    pub sources: Sources,
    /// One for each of `sources.files`.
    pub sheets: Vec<Resolved>,
    pub mounting: Option<Mounting>,
    pub netlist: Netlist,
    /// Nodes in the order that they run.
    pub order: Vec<NodeId>,
    /// The wires of the design's own sheet that lie on an instant loop.
    pub looped_wires: HashSet<usize>,
    /// Errors first.
    pub diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    pub fn new(sources: Sources, catalog: &Catalog) -> Self {
        let mut report = DiagnosticSink::new(&sources);
        let sheets = resolve::resolve(&sources, catalog, &mut report);
        let mounting = mounting::mount(&sources.root().design, &sheets[0], catalog, &mut report);
        let fits = nesting::check(&sources, &mut report);
        let netlist = if fits { flatten::flatten(&sources, &sheets, &mut report) } else { Netlist::default() };
        let (order, looped_wires) = schedule::schedule(&netlist, &mut report);
        let diagnostics = report.finish();
        Self { sources, sheets, mounting, netlist, order, looped_wires, diagnostics }
    }

    /// One of its LSIs on its own, from what has been resolved already.
    #[must_use]
    pub fn of_file(&self, file: usize) -> Self {
        let swapped = |index: usize| {
            if index == file {
                0
            } else if index == 0 {
                file
            } else {
                index
            }
        };
        let mut sources = self.sources.clone();
        let mut sheets = self.sheets.clone();
        sources.files.swap(0, file);
        sheets.swap(0, file);
        for used in sources.files.iter_mut().flat_map(|file| file.uses.values_mut().flatten()) {
            *used = swapped(*used);
        }
        for part in sheets.iter_mut().flat_map(|sheet| &mut sheet.parts) {
            if let Role::Chip(used) = &mut part.role {
                *used = swapped(*used);
            }
        }
        let mut report = DiagnosticSink::new(&sources);
        let netlist = flatten::flatten(&sources, &sheets, &mut report);
        let (order, looped_wires) = schedule::schedule(&netlist, &mut report);
        Self { sources, sheets, mounting: None, netlist, order, looped_wires, diagnostics: Vec::new() }
    }

    /// Adds warnings about wiring that is legal but surely not what was meant.
    #[must_use]
    pub fn with_lints(mut self) -> Self {
        let mut report = DiagnosticSink::new(&self.sources);
        lints::lint(&self, &mut report);
        let found = report.finish();
        self.diagnostics.extend(found);
        self
    }

    pub fn design(&self) -> &Design {
        &self.sources.root().design
    }

    /// An Interconnect as its file has it, and as it was resolved.
    pub fn interconnect(&self, flat_interconnect: &FlatInterconnect) -> (&Part, &ResolvedPart) {
        let file = self.netlist.instances[flat_interconnect.instance as usize].file;
        (
            &self.sources.files[file].design.sheet.parts[flat_interconnect.part],
            &self.sheets[file].parts[flat_interconnect.part],
        )
    }

    /// A part of the design's own sheet, or `in` or `out`.
    pub fn part(&self, name: &str) -> Option<&ResolvedPart> {
        let parts = &self.design().sheet.parts;
        self.sheets[0].parts.get(parts.get_index_of(name).or_else(|| Some(parts.len() + Side::named(name)? as usize))?)
    }

    /// The index of a pin on a part of the design's own sheet.
    pub fn pin(&self, part: &ResolvedPart, side: Side, name: &str) -> Option<PinId> {
        resolve::find_pin(&self.sources, 0, part, side, name)
    }

    /// The pin that a path such as `volley/wait.start` names. For an LSI's port, either side's will do.
    pub fn find_end(&self, path: &str, side: Side) -> Result<NodePin, Diagnostic> {
        let netlist = &self.netlist;
        let (part, pin) = path
            .split_once('.')
            .ok_or_else(|| Diagnostic::error(format!("`{path}` is no pin")).help("write `part.pin`"))?;
        let unknown = |names: Vec<&str>| {
            Diagnostic::error(format!("`{part}` has no {} `{pin}`", side.noun())).suggest(pin, names)
        };
        match netlist.placed_at(&self.sources, part) {
            Some(Placed::Node(node)) => {
                let pins = netlist.node(node).component.pins(side);
                let found =
                    pins.iter().position(|known| &*known.name == pin).map(|pin| NodePin { node, pin: PinId::new(pin) });
                found.ok_or_else(|| unknown(pins.iter().map(|known| &*known.name).collect()))
            }
            Some(Placed::Instance(instance)) => {
                let instance = &netlist.instances[instance as usize];
                let lsi = self.sources.files[instance.file].design.lsi();
                let port =
                    |side| Some(NodePin::of_port(instance.first_port(side)?, PinId::new(lsi?.port_index(side, pin)?)));
                let names = || lsi.iter().flat_map(|lsi| lsi.ports(side).keys()).map(|name| &**name).collect();
                port(side).or_else(|| port(side.opposite())).ok_or_else(|| unknown(names()))
            }
            _ => Err(Diagnostic::error(format!("there is no part `{part}`"))
                .suggest(part, self.design().sheet.parts.keys().map(|name| &**name))),
        }
    }

    pub fn fault_warning(&self, node: NodeId, cause: &str) -> Diagnostic {
        self.locate(node, Diagnostic::warning(format!("fault on `{}`: {cause}", self.netlist.path(node))))
    }

    /// Points a diagnostic at a part, in whichever file it is.
    pub fn locate(&self, node: NodeId, diagnostic: Diagnostic) -> Diagnostic {
        let part = self.netlist.node(node);
        let path = self.netlist.path(node);
        let file = &self.sources.files[self.netlist.instances[part.instance as usize].file];
        let line = origin_of(&file.design, &Subject::Part(part.name.clone())).line;
        let holder = Subject::Part(path.split(['/', '.']).next().unwrap_or_default().into());
        diagnostic.in_file(&file.location).at_line(line).about(holder)
    }

    pub fn errors(&self) -> Result<(), Diagnostics> {
        Diagnostics::errors_in(&self.diagnostics)
    }
}

/// Collects diagnostics, and says for each which file it is in and how that file is reached.
struct DiagnosticSink<'a> {
    sources: &'a Sources,
    /// For each file, the file that first uses it and the instance there.
    users: Vec<Option<(usize, Name)>>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl<'a> DiagnosticSink<'a> {
    fn new(sources: &'a Sources) -> Self {
        let mut users = vec![None; sources.files.len()];
        for (index, file) in sources.files.iter().enumerate() {
            for (name, used) in file.instances().filter(|(_, used)| *used > index) {
                users[used].get_or_insert_with(|| (index, name.clone()));
            }
        }
        Self { sources, users, errors: Vec::new(), warnings: Vec::new() }
    }

    /// Whether wording another error would be wasted work.
    fn is_full(&self) -> bool {
        self.errors.len() >= MOST_DIAGNOSTICS
    }

    fn add(&mut self, file: usize, subject: Subject, mut diagnostic: Diagnostic) {
        let list = if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings };
        if list.len() >= MOST_DIAGNOSTICS {
            return;
        }
        let source = &self.sources.files[file];
        if diagnostic.line.is_none() {
            diagnostic = diagnostic.at_line(origin_of(&source.design, &subject).line);
        }
        let mut path: Vec<&str> =
            std::iter::successors(self.users[file].as_ref(), |(user, _)| self.users[*user].as_ref())
                .map(|(_, name)| &**name)
                .collect();
        path.reverse();
        diagnostic.subject = path.first().map_or(subject, |&instance| Subject::Part(instance.into()));
        diagnostic.within = (!path.is_empty()).then(|| path.join("/").into());
        list.push(diagnostic.in_file(&source.location));
    }

    fn finish(mut self) -> Vec<Diagnostic> {
        for list in [&mut self.errors, &mut self.warnings] {
            list.sort_by(|a, b| (&a.within, a.line).cmp(&(&b.within, b.line)));
            list.dedup();
        }
        self.errors.append(&mut self.warnings);
        self.errors
    }
}

fn origin_of<'a>(design: &'a Design, subject: &Subject) -> &'a Origin {
    let sheet = &design.sheet;
    let origin = match subject {
        Subject::File => None,
        Subject::Part(name) => sheet.parts.get(name).map(|part| &part.origin),
        Subject::Wire(index) => sheet.wires.get(*index).map(|wire| &wire.origin),
        Subject::Link(index) => sheet.links.get(*index).map(|link| &link.origin),
    };
    origin.unwrap_or(&design.origin)
}
