//! The copy of unsaved work that outlasts a crash.

use std::sync::Arc;

use super::{AppState, stock_copies};
use crate::app::documents::Documents;
use crate::app::editor::Editor;
use crate::base::Diagnostic;
use crate::design::Design;
use crate::workspace::{Autosave, Workspace};

/// The [`Autosave`], and what has gone into it.
pub(super) struct Recovery {
    autosave: Autosave,
    /// The designs that the copy holds.
    kept: Vec<Arc<Design>>,
    /// The copy was being written at the last look.
    pub is_writing: bool,
}

impl Recovery {
    pub fn new(workspace: &Workspace) -> Self {
        Self { autosave: Autosave::new(workspace), kept: Vec::new(), is_writing: false }
    }

    pub fn is_busy(&mut self) -> bool {
        self.is_writing = self.autosave.is_busy();
        self.is_writing
    }

    pub fn forget(&mut self) -> Result<(), Diagnostic> {
        self.kept.clear();
        self.autosave.keep(Vec::new())
    }

    fn is_copy_of(&self, documents: &Documents) -> bool {
        documents.unsaved().map(|editor| Arc::as_ptr(editor.design())).eq(self.kept.iter().map(Arc::as_ptr))
    }
}

/// Starts to bring the copy up to date, unless it is still being written, or a save may make it needless.
pub(super) fn autosave(state: &mut AppState) -> Result<(), Diagnostic> {
    if state.recovery.is_busy() || state.saving.is_some() {
        return Ok(());
    }
    let result = if state.recovery.is_copy_of(&state.documents) {
        state.recovery.autosave.finish()
    } else {
        start_writing(state)
    };
    state.recovery.is_writing = state.recovery.autosave.is_busy();
    result
}

/// Writes the copy afresh, even if an earlier try failed.
pub(super) fn write_and_wait(state: &mut AppState) -> Result<(), Diagnostic> {
    state.notices.report_failure(state.recovery.autosave.finish());
    start_writing(state)?;
    state.recovery.autosave.finish()
}

fn start_writing(state: &mut AppState) -> Result<(), Diagnostic> {
    // A stock design has no path to be kept under.
    stock_copies::copy_edited_stock(state);
    state.recovery.kept = state.documents.unsaved().map(|editor| editor.design().clone()).collect();
    let drafts = state
        .documents
        .unsaved()
        .filter_map(|Editor { file, .. }| Some((file.location.path()?.to_owned(), file.document.clone())));
    state.recovery.autosave.keep(drafts.collect())
}
