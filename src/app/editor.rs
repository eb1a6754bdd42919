//! One open document, with its analysis and what is selected in it.

use std::sync::Arc;

use super::placement::{fix_cells, part_for};
use super::selection::Selection;
use super::sheet_layout::SheetLayout;
use crate::base::{Diagnostic, Name, Subject};
use crate::catalog::{Catalog, Component};
use crate::design::{Design, Part, Scenario, Sheet};
use crate::wiring::Analysis;
use crate::workspace::{Library, OpenFile, Sources, Stamp};

/// What the canvas is to bring into view when it is next drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Framing {
    #[default]
    Everything,
    Selection,
    /// The selection, near enough to read.
    CloseUp,
    AsItIs,
}

/// One open document, with its [`Analysis`] and its [`Selection`]. Each call of an editing method is one step of undo.
pub struct Editor {
    pub file: OpenFile,
    /// Of the file, when it was last seen to hold what the document does.
    stamp: Stamp,
    /// Of the design as it stood when the frame began. Panels read this, and write through `edit`.
    pub analysis: Arc<Analysis>,
    pub layout: Arc<SheetLayout>,
    pub selection: Selection,
    pub framing: Framing,
    /// Its files as of the last change that could alter a match. `None` while it is as it was opened.
    pub(super) changed_sources: Option<Arc<Sources>>,
}

impl Editor {
    pub(super) fn new(file: OpenFile, library: &mut Library, catalog: &Catalog) -> Self {
        let analysis =
            Arc::new(Analysis::new(library.gather(file.location.clone(), file.design().clone()), catalog).with_lints());
        let layout = Arc::new(SheetLayout::new(&analysis, None));
        Self {
            file,
            stamp: None,
            analysis,
            layout,
            selection: Selection::Nothing,
            framing: Framing::Everything,
            changed_sources: None,
        }
    }

    pub fn design(&self) -> &Arc<Design> {
        self.file.design()
    }

    pub fn is_analysed(&self) -> bool {
        Arc::ptr_eq(self.design(), &self.analysis.sources.root().design)
    }

    /// Analyses again if the design or any LSI in it has changed.
    pub(super) fn refresh(&mut self, library: &mut Library, catalog: &Catalog) {
        let sources = library.gather(self.file.location.clone(), self.design().clone());
        if sources.same_as(&self.analysis.sources) {
            return;
        }
        let only_moved = !self.is_analysed() && same_but_for_places(self.design(), self.analysis.design());
        if !only_moved {
            self.changed_sources = Some(Arc::new(sources.clone()));
        }
        self.analyse(sources, catalog);
    }

    /// Takes in another program's changes, unless there are some here too.
    pub(super) fn follow_file(&mut self) {
        let stamp = self.file.location.stamp();
        if stamp == self.stamp || self.file.is_modified() {
            return;
        }
        if self.file.changed_outside()
            && let Err(problem) = self.reload()
        {
            // A file caught half written is read again at the next look.
            return log::debug!("a changed file can't be read yet: {problem}");
        }
        self.stamp = stamp;
    }

    pub(super) fn reload(&mut self) -> Result<(), Diagnostic> {
        self.file = OpenFile::open(self.file.location.clone(), self.design().kind())?;
        Ok(())
    }

    pub(super) fn analyse(&mut self, sources: Sources, catalog: &Catalog) {
        let analysis = Analysis::new(sources, catalog).with_lints();
        self.layout = Arc::new(SheetLayout::new(&analysis, Some((&self.analysis, &self.layout))));
        self.analysis = Arc::new(analysis);

        let design = self.file.design();
        self.selection = match std::mem::take(&mut self.selection) {
            Selection::Parts(names) => {
                Selection::parts(names.into_iter().filter(|name| design.sheet.parts.contains_key(name)))
            }
            Selection::Wire(index) if index >= design.sheet.wires.len() => Selection::Nothing,
            Selection::Link(index) if index >= design.sheet.links.len() => Selection::Nothing,
            Selection::Frame(index) if index >= design.sheet.frames.len() => Selection::Nothing,
            Selection::Port(side, name) if design.lsi().is_none_or(|lsi| !lsi.ports(side).contains_key(&name)) => {
                Selection::Nothing
            }
            kept => kept,
        };
    }

    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Design) -> T) -> T {
        self.file.document.edit(change)
    }

    /// An edit by one of the `actions`, which need the analysis too.
    pub fn act<T>(&mut self, action: impl FnOnce(&mut Design, &Analysis) -> T) -> T {
        self.file.document.edit(|design| action(design, &self.analysis))
    }

    /// An edit that places parts on the canvas. Parts that were laid out automatically are fixed where they
    /// are first, or they would jump when the file is next opened.
    pub fn edit_places<T>(&mut self, change: impl FnOnce(&mut Design) -> T) -> T {
        let analysis = self.analysis.clone();
        let layout = self.layout.clone();
        self.edit(|design| {
            for (name, place) in analysis.design().sheet.parts.keys().zip(&layout.places) {
                if let Some(part) = design.sheet.parts.get_mut(name) {
                    part.pos.get_or_insert(place.to_array());
                }
            }
            change(design)
        })
    }

    /// An edit that moves or adds hardware. What was mounted automatically is fixed where it is first.
    pub fn edit_mounts<T>(&mut self, change: impl FnOnce(&mut Design) -> T) -> T {
        self.act(|design, analysis| {
            if let Some(mounting) = &analysis.mounting {
                fix_cells(design, mounting);
            }
            change(design)
        })
    }

    /// An edit from a control that may be dragged or typed in. All the edits of one `gesture` are one step of undo.
    pub fn adjust(&mut self, gesture: Option<u64>, change: impl FnOnce(&mut Design)) {
        match gesture {
            Some(gesture) => self.file.document.edit_during(gesture, change),
            None => self.edit(change),
        }
    }

    /// Takes in a scenario as a form has changed it. What a file could not hold is refused, with the cause.
    pub fn revise_scenario(&mut self, gesture: Option<u64>, mut design: Design) -> Result<(), String> {
        if !design.same_as(self.design()) {
            design.scenario_mut().map_or(Ok(()), Scenario::finish_edit)?;
            self.adjust(gesture, |old| *old = design);
        }
        Ok(())
    }

    /// Adds a part on the canvas, and selects it.
    pub fn add_part(&mut self, component: &Component, at: [f32; 2]) -> Result<Name, Diagnostic> {
        let part = Part { pos: Some(at), ..part_for(&self.analysis, component)? };
        let name = self.edit_places(|design| design.sheet.add_part(&component.kind, part));
        self.selection = Selection::parts([name.clone()]);
        Ok(name)
    }

    /// Adds hardware to a rover, and selects it.
    pub fn mount(&mut self, component: &Component, part: Part) {
        let name = self.edit_mounts(|design| design.sheet.add_part(&component.kind, part));
        self.selection = Selection::parts([name]);
        self.framing = Framing::Everything;
    }

    /// The selected parts, with the wires between them and their places on the canvas.
    pub fn copy_selection(&self) -> Sheet {
        let mut sheet = self.analysis.design().sheet.clone();
        for (part, place) in sheet.parts.values_mut().zip(&self.layout.places) {
            part.pos = Some(place.to_array());
        }
        sheet.fragment(&self.selection.names())
    }

    pub(super) fn delete_selection(&mut self) {
        match std::mem::take(&mut self.selection) {
            Selection::Nothing => {}
            Selection::Parts(names) => self.edit(|design| design.sheet.remove_parts(|name| names.contains(name))),
            Selection::Wire(index) => self.edit(|design| design.sheet.remove_wires(|wire| wire == index)),
            Selection::Link(index) => self.edit(|design| remove_if_present(&mut design.sheet.links, index)),
            Selection::Frame(index) => self.edit(|design| remove_if_present(&mut design.sheet.frames, index)),
            Selection::Port(side, name) => self.edit(|design| design.remove_port(side, &name)),
        }
    }

    pub fn problems_of(&self, subject: &Subject) -> Vec<Diagnostic> {
        self.analysis.diagnostics.iter().filter(|problem| problem.subject == *subject).cloned().collect()
    }
}

fn same_but_for_places(a: &Design, b: &Design) -> bool {
    let same_part = |((a_name, a), (b_name, b)): ((&Name, &Part), (&Name, &Part))| {
        a_name == b_name && (a == b || Part { pos: b.pos, ..a.clone() } == *b)
    };
    let x = &a.sheet;
    let y = &b.sheet;
    (&a.name, &a.body, &x.wires, &x.links, x.parts.len()) == (&b.name, &b.body, &y.wires, &y.links, y.parts.len())
        && x.parts.iter().zip(&y.parts).all(same_part)
}

fn remove_if_present<T>(items: &mut Vec<T>, index: usize) {
    if index < items.len() {
        items.remove(index);
    }
}
