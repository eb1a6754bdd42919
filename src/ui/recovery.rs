//! The copy of unsaved work that outlasts a crash.

use std::sync::Arc;

use crate::base::Diagnostic;
use crate::ui::app_state::AppState;
use crate::ui::editor::Editor;
use crate::workspace::Leftover;

impl AppState {
    pub fn forget_unsaved(&mut self) {
        self.autosaved.clear();
        self.autosave.keep(Vec::new()).unwrap_or_else(|problem| self.complain(problem));
    }

    /// Starts to bring the copy up to date, unless it is still being written.
    pub fn autosave(&mut self) {
        self.is_autosaving = self.autosave.is_busy();
        if !self.is_autosaving {
            self.keep_unsaved().unwrap_or_else(|problem| self.complain(problem));
            self.is_autosaving = self.autosave.is_busy();
        }
    }

    /// Writes the copy afresh, even if an earlier try failed, and waits for that.
    pub fn keep_unsaved_now(&mut self) -> Result<(), Diagnostic> {
        self.finish_saving();
        self.autosave.finish().unwrap_or_else(|problem| self.complain(problem));
        self.write_copy()?;
        self.autosave.finish()
    }

    fn keep_unsaved(&mut self) -> Result<(), Diagnostic> {
        if self.unsaved().map(|editor| Arc::as_ptr(editor.design())).eq(self.autosaved.iter().map(Arc::as_ptr)) {
            return self.autosave.finish();
        }
        self.write_copy()
    }

    fn write_copy(&mut self) -> Result<(), Diagnostic> {
        // A stock design has no path to be kept under.
        for index in 0..self.editors.len() {
            self.copy_if_stock(index);
        }
        self.autosaved = self.unsaved().map(|editor| editor.design().clone()).collect();
        let drafts = self
            .unsaved()
            .filter_map(|Editor { file, .. }| Some((file.location.path()?.to_owned(), file.document.clone())));
        self.autosave.keep(drafts.collect())
    }

    /// Opens what a crash left unsaved. Its copy goes only once this window has one of its own.
    pub fn recover(&mut self, leftovers: Vec<Leftover>) -> Result<(), Diagnostic> {
        for draft in leftovers.iter().flat_map(|leftover| &leftover.drafts) {
            let file = draft.restore(&self.library.workspace)?;
            let editor = match self.editors.iter().position(|editor| editor.file.location == file.location) {
                Some(open) => {
                    self.editors[open].edit(|design| design.clone_from(file.design()));
                    open
                }
                None => self.adopt(file),
            };
            self.show_editor(editor);
        }
        self.keep_unsaved_now()?;
        leftovers.into_iter().for_each(Leftover::discard);
        Ok(())
    }
}
