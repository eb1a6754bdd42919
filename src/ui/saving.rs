//! Keeping the player's work: saves, earlier versions, and the copy that outlasts a crash.

use std::sync::Arc;

use super::dialogs::Dialog;
use super::editor::Editor;
use super::studio::Studio;
use crate::base::Diagnostic;
use crate::design::{DesignKind, read_design};
use crate::workspace::{Leftover, Location};

const AUTOSAVE_SECONDS: f64 = 2.0;

impl Studio {
    pub fn unsaved(&self) -> impl Iterator<Item = &Editor> {
        self.editors.iter().filter(|editor| editor.file.is_modified())
    }

    /// Saves each file before those that can name it. Returns whether everything is saved.
    pub fn save_all(&mut self) -> bool {
        let mut order: Vec<usize> =
            (0..self.editors.len()).filter(|&index| self.editors[index].file.is_modified()).collect();
        order.sort_by_key(|&index| match self.editors[index].design().kind() {
            DesignKind::Lsi => 0,
            DesignKind::Rover => 1,
            DesignKind::Scenario => 2,
        });
        for index in order {
            if self.editors[index].file.changed_outside() {
                self.dialog = Some(Dialog::Conflict(index));
                return false;
            } else if let Err(problem) = self.overwrite(index) {
                self.complain(problem);
                return false;
            }
        }
        self.forget_unsaved();
        true
    }

    /// Saves over whatever the file holds, which is kept as an earlier version.
    pub fn overwrite(&mut self, index: usize) -> Result<(), Diagnostic> {
        let location = self.editors[index].file.location.clone();
        self.library.workspace.keep_version(&location).unwrap_or_else(|problem| self.complain(problem));
        self.editors[index].file.overwrite()?;
        self.library.workspace.drop_unused_maps(&self.editors[index].file);
        self.say(format!("Saved {location}"));
        Ok(())
    }

    /// Makes an earlier version the design on screen, as an edit that can be undone.
    pub fn bring_back(&mut self, version: &Location) {
        let (kind, file) = (self.editor().design().kind(), self.editor().file.location.clone());
        match version
            .read_text()
            .and_then(|text| read_design(&text, kind, file.stem()).map_err(|problem| problem.in_file(version)))
        {
            Ok(earlier) => self.editor().edit(|design| design.clone_from(&earlier)),
            Err(problem) => self.complain(problem),
        }
    }

    pub fn forget_unsaved(&mut self) {
        self.autosaved.1.clear();
        _ = self.autosave.keep(Vec::new());
    }

    pub fn autosave(&mut self, now: f64) {
        if now - self.autosaved.0 >= AUTOSAVE_SECONDS && !self.autosave.is_busy() {
            self.autosaved.0 = now;
            self.keep_unsaved().unwrap_or_else(|problem| self.complain(problem));
        }
    }

    fn keep_unsaved(&mut self) -> Result<(), Diagnostic> {
        let designs: Vec<_> = self.unsaved().map(|editor| editor.design().clone()).collect();
        if designs.iter().map(Arc::as_ptr).eq(self.autosaved.1.iter().map(Arc::as_ptr)) {
            return self.autosave.finish();
        }
        self.autosaved.1 = designs;
        let drafts = self
            .unsaved()
            .filter_map(|Editor { file, .. }| Some((file.location.path()?.to_owned(), file.document.clone())));
        self.autosave.keep(drafts.collect())
    }

    /// Opens what a crash left unsaved. Its copy goes only once this window has one of its own.
    pub fn recover(&mut self, leftovers: Vec<Leftover>) -> Result<(), Diagnostic> {
        for draft in leftovers.iter().flat_map(|leftover| &leftover.drafts) {
            let file = draft.restore()?;
            let editor = match self.editors.iter().position(|editor| editor.file.location == file.location) {
                Some(open) => {
                    self.editors[open].edit(|design| design.clone_from(file.design()));
                    open
                }
                None => self.adopt(file),
            };
            self.show_editor(editor);
        }
        self.keep_unsaved().and_then(|()| self.autosave.finish())?;
        leftovers.into_iter().for_each(Leftover::discard);
        Ok(())
    }
}
