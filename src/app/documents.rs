//! The open documents.

use std::ops::{Index, IndexMut};

use super::assets::Assets;
use super::editor::Editor;
use crate::base::Diagnostic;
use crate::catalog::Catalog;
use crate::design::DesignKind;
use crate::workspace::{Location, OpenFile};

/// Names an [`Editor`] among the [`Documents`]. None is ever closed, so it stays valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EditorId(usize);

/// Every rover, LSI and scenario that has been opened, each in its [`Editor`].
#[derive(Default)]
pub struct Documents(Vec<Editor>);

impl Index<EditorId> for Documents {
    type Output = Editor;

    fn index(&self, id: EditorId) -> &Editor {
        &self.0[id.0]
    }
}

impl IndexMut<EditorId> for Documents {
    fn index_mut(&mut self, id: EditorId) -> &mut Editor {
        &mut self.0[id.0]
    }
}

impl Documents {
    pub fn iter(&self) -> impl Iterator<Item = &Editor> + Clone {
        self.0.iter()
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = EditorId> + use<> {
        (0..self.0.len()).map(EditorId)
    }

    pub fn find(&self, location: &Location) -> Option<EditorId> {
        self.0.iter().position(|editor| editor.file.location == *location).map(EditorId)
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Editor> {
        self.0.iter().filter(|editor| editor.file.is_modified())
    }

    /// Whether every analysis is of its design as that stands.
    pub fn are_analysed(&self) -> bool {
        self.0.iter().all(Editor::is_analysed)
    }

    /// The editor of a file, opened now if it wasn't yet.
    pub(super) fn open(
        &mut self,
        assets: &mut Assets,
        location: Location,
        kind: DesignKind,
    ) -> Result<EditorId, Diagnostic> {
        match self.find(&location) {
            Some(id) => Ok(id),
            None => Ok(self.add(assets, OpenFile::open(location, kind)?)),
        }
    }

    pub(super) fn add(&mut self, assets: &mut Assets, file: OpenFile) -> EditorId {
        assets.library.add_draft(file.location.clone(), file.design().clone());
        self.0.push(Editor::new(file, &mut assets.library, &assets.catalog));
        EditorId(self.0.len() - 1)
    }

    /// Analyses again each design that has changed, or that uses an LSI which has.
    pub(super) fn analyse_changed(&mut self, assets: &mut Assets) {
        assets.library.set_drafts(self.0.iter().map(|editor| (editor.file.location.clone(), editor.design().clone())));
        for editor in &mut self.0 {
            editor.refresh(&mut assets.library, &assets.catalog);
        }
    }

    pub(super) fn analyse_all(&mut self, catalog: &Catalog) {
        for editor in &mut self.0 {
            editor.analyse(editor.analysis.sources.clone(), catalog);
        }
    }
}
