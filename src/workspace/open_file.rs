//! A document and the file that it is saved in.

use std::sync::Arc;

use super::{Location, write_atomically};
use crate::base::Diagnostic;
use crate::design::{Design, DesignKind, Document};

/// A [`Document`] and the file that it is saved in.
#[derive(Clone, Debug)]
pub struct OpenFile {
    pub location: Location,
    pub document: Document,
    /// The file as it was last read or written. `None` until there is one.
    stored: Option<SavedState>,
}

#[derive(Clone, Debug)]
struct SavedState {
    text: String,
    /// The document's design at that moment.
    design: Arc<Design>,
    version: u32,
}

impl OpenFile {
    pub fn open(location: Location, kind: DesignKind) -> Result<Self, Diagnostic> {
        let text = location.read_text()?;
        let document = Document::parse(&text, kind, location.stem()).map_err(|error| error.in_file(&location))?;
        let design = document.design().clone();
        let version = design.lsi().map_or(0, |lsi| lsi.version);
        Ok(Self { location, document, stored: Some(SavedState { text, design, version }) })
    }

    /// A document that has no file yet.
    pub fn unsaved(location: Location, document: Document) -> Self {
        Self { location, document, stored: None }
    }

    pub fn design(&self) -> &Arc<Design> {
        self.document.design()
    }

    pub fn is_modified(&self) -> bool {
        let design = self.design();
        self.stored.as_ref().is_none_or(|stored| !Arc::ptr_eq(&stored.design, design) && !stored.design.same_as(design))
    }

    /// Makes this a document with no file yet, to be saved at `location`.
    pub fn relocate(&mut self, location: Location) {
        self.location = location;
        self.stored = None;
    }

    /// Takes note that a clone of it has been saved. Edits made since are still unsaved.
    pub fn note_saved(&mut self, clone: Self) {
        self.stored = clone.stored;
    }

    /// An LSI's version as it stands in its file.
    pub fn saved_version(&self) -> Option<u32> {
        self.stored.as_ref().map(|stored| stored.version)
    }

    /// Whether another program has written the file since it was last read or written here.
    pub fn changed_outside(&self) -> bool {
        let Some(path) = self.location.path().filter(|path| path.exists()) else { return false };
        let on_disk = Location::File(path.to_owned()).read_bytes();
        on_disk.is_ok_and(|bytes| self.stored.as_ref().is_none_or(|stored| *bytes != *stored.text.as_bytes()))
    }

    /// Saves, unless that would overwrite another program's changes.
    pub fn save(&mut self) -> Result<(), Diagnostic> {
        if self.changed_outside() {
            return Err(self.location.problem("another program has changed the file since it was opened"));
        }
        self.overwrite()
    }

    /// Saves whatever the file holds now. An LSI that has changed gets its next version.
    pub fn overwrite(&mut self) -> Result<(), Diagnostic> {
        let path = self
            .location
            .path()
            .ok_or_else(|| self.location.problem("a stock file can't be changed").help("work on a copy"))?;
        let mut design = Design::clone(self.design());
        let mut version = 0;
        if let Some(lsi) = design.lsi_mut() {
            lsi.version =
                self.saved_version().map_or(lsi.version, |saved| saved.saturating_add(self.is_modified().into()));
            version = lsi.version;
        }
        let text = self.document.text_of(&design);
        super::save::check_size("file", &text).map_err(|problem| problem.in_file(&self.location))?;
        // The maps have names of their own, so the file stays whole, as it was, until the last write.
        for (painting, path) in design.scenario().into_iter().flat_map(|rules| self.location.unsaved_paintings(rules)) {
            super::export_image(&path, &painting.map().image())?;
        }
        write_atomically(path, text.as_bytes())?;
        self.stored = Some(SavedState { text, design: self.design().clone(), version });
        Ok(())
    }
}
