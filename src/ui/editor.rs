//! One open document, with its analysis and what is selected in it.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::{Diagnostic, Name, Subject};
use crate::catalog::Catalog;
use crate::design::{Design, Side};
use crate::ui::canvas::{Canvas, Geometry};
use crate::ui::panels::bench::BenchPanel;
use crate::wiring::Analysis;
use crate::workspace::{Library, OpenFile, Sources, Stamp};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    Parts(HashSet<Name>),
    Wire(usize),
    Link(usize),
    Frame(usize),
    Port(Side, Name),
}

impl Selection {
    pub fn parts(names: impl IntoIterator<Item = Name>) -> Self {
        Some(names.into_iter().collect::<HashSet<_>>())
            .filter(|names| !names.is_empty())
            .map_or(Self::Nothing, Self::Parts)
    }

    pub fn has(&self, name: &str) -> bool {
        matches!(self, Self::Parts(names) if names.contains(name))
    }

    pub fn names(&self) -> HashSet<Name> {
        if let Self::Parts(names) = self { names.clone() } else { HashSet::new() }
    }

    pub fn only_part(&self) -> Option<&Name> {
        if let Self::Parts(names) = self { names.iter().next().filter(|_| names.len() == 1) } else { None }
    }
}

impl From<&Subject> for Selection {
    fn from(subject: &Subject) -> Self {
        match subject {
            Subject::File => Self::Nothing,
            Subject::Part(name) => Self::parts([name.clone()]),
            Subject::Wire(index) => Self::Wire(*index),
            Subject::Link(index) => Self::Link(*index),
        }
    }
}

pub struct Editor {
    pub file: OpenFile,
    /// Of the file, when it was last seen to hold what the document does.
    pub stamp: Stamp,
    /// Of the design as it stood when the frame began. Panels read this, and write through `edit`.
    pub analysis: Arc<Analysis>,
    pub geometry: Arc<Geometry>,
    pub selection: Selection,
    pub canvas: Canvas,
    pub bench: BenchPanel,
}

impl Editor {
    pub fn new(file: OpenFile, library: &mut Library, catalog: &Catalog) -> Self {
        let analysis =
            Arc::new(Analysis::new(library.gather(file.location.clone(), file.design().clone()), catalog).with_lints());
        let geometry = Arc::new(Geometry::new(&analysis, None));
        Self {
            file,
            stamp: None,
            analysis,
            geometry,
            selection: Selection::Nothing,
            canvas: Canvas::default(),
            bench: BenchPanel::default(),
        }
    }

    pub fn design(&self) -> &Arc<Design> {
        self.file.design()
    }

    pub fn is_analysed(&self) -> bool {
        Arc::ptr_eq(self.design(), &self.analysis.sources.root().design)
    }

    /// Analyses again if the design or any LSI in it has changed. Returns whether its behaviour may have.
    pub fn refresh(&mut self, library: &mut Library, catalog: &Catalog) -> bool {
        let sources = library.gather(self.file.location.clone(), self.design().clone());
        if sources.same_as(&self.analysis.sources) {
            return false;
        }
        let only_moved = !self.is_analysed() && same_but_for_places(self.design(), self.analysis.design());
        self.analyse(sources, catalog);
        !only_moved
    }

    pub fn analyse(&mut self, sources: Sources, catalog: &Catalog) {
        let analysis = Analysis::new(sources, catalog).with_lints();
        self.geometry = Arc::new(Geometry::new(&analysis, Some((&self.analysis, &self.geometry))));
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
        let geometry = self.geometry.clone();
        self.edit(|design| {
            for (name, shown) in analysis.design().sheet.parts.keys().zip(&geometry.parts) {
                if let Some(part) = design.sheet.parts.get_mut(name) {
                    part.pos.get_or_insert(shown.rect.min.into());
                }
            }
            change(design)
        })
    }

    /// An edit from a control that may be dragged. One drag is one step of undo.
    pub fn adjust(&mut self, ui: &egui::Ui, change: impl FnOnce(&mut Design)) {
        match ui.ctx().dragged_id() {
            Some(control) => self.file.document.edit_during(control.value(), change),
            None => self.edit(change),
        }
    }

    pub fn delete_selection(&mut self) {
        match std::mem::take(&mut self.selection) {
            Selection::Nothing => {}
            Selection::Parts(names) => self.edit(|design| design.sheet.remove_parts(|name| names.contains(name))),
            Selection::Wire(doomed) => self.edit(|design| design.sheet.remove_wires(|wire| wire == doomed)),
            Selection::Link(doomed) => {
                self.edit(|design| _ = design.sheet.links.drain(doomed..(doomed + 1).min(design.sheet.links.len())))
            }
            Selection::Frame(doomed) => {
                self.edit(|design| _ = (doomed < design.sheet.frames.len()).then(|| design.sheet.frames.remove(doomed)))
            }
            Selection::Port(side, name) => self.edit(|design| design.remove_port(side, &name)),
        }
    }

    pub fn problems_of(&self, subject: &Subject) -> Vec<Diagnostic> {
        self.analysis.diagnostics.iter().filter(|problem| problem.subject == *subject).cloned().collect()
    }
}

fn same_but_for_places(a: &Design, b: &Design) -> bool {
    let same_part = |((a_name, a), (b_name, b)): ((&Name, &crate::design::Part), (&Name, &crate::design::Part))| {
        a_name == b_name && (a == b || crate::design::Part { pos: b.pos, ..a.clone() } == *b)
    };
    let (x, y) = (&a.sheet, &b.sheet);
    (&a.name, &a.body, &x.wires, &x.links, x.parts.len()) == (&b.name, &b.body, &y.wires, &y.links, y.parts.len())
        && x.parts.iter().zip(&y.parts).all(same_part)
}
