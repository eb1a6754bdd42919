//! The copy of unsaved work that outlasts a crash.

use std::sync::Arc;

use super::editor::Editor;
use super::studio::Studio;
use crate::base::Diagnostic;
use crate::workspace::Leftover;

const AUTOSAVE_SECONDS: f64 = 2.0;

impl Studio {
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
