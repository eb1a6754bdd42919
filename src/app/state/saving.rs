//! Saving the open designs.

use super::{AppState, recovery};
use crate::app::dialog::Dialog;
use crate::app::documents::EditorId;
use crate::base::Diagnostic;
use crate::design::DesignKind;
use crate::platform::Task;
use crate::workspace::{OpenFile, Workspace};

/// More parts and wires than this take several frames to write, so the window doesn't wait for that.
const QUICK_ITEMS: usize = 1000;

/// How far a save got. Files go by their editors.
#[derive(Default)]
pub(super) struct SaveOutcome {
    files: Vec<(EditorId, OpenFile)>,
    warnings: Vec<Diagnostic>,
    /// The file that it stopped at, with the error, or with none if another program has changed it.
    stopped_at: Option<(EditorId, Option<Diagnostic>)>,
}

fn write(workspace: &Workspace, files: Vec<(EditorId, OpenFile)>, overruling: Option<EditorId>) -> SaveOutcome {
    let mut outcome = SaveOutcome::default();
    for (editor, mut file) in files {
        if overruling != Some(editor) && file.changed_outside() {
            return SaveOutcome { stopped_at: Some((editor, None)), ..outcome };
        }
        outcome.warnings.extend(workspace.keep_version(&file.location).err());
        if let Err(problem) = file.overwrite() {
            return SaveOutcome { stopped_at: Some((editor, Some(problem))), ..outcome };
        }
        outcome.files.push((editor, file));
    }
    outcome
}

/// A save that is under way. Dropping it waits for its end.
pub(super) type SaveTask = Task<SaveOutcome>;

/// Saves each file before those that can name it. That of `overruling` goes over another program's changes.
pub(super) fn start_saving(state: &mut AppState, overruling: Option<EditorId>) {
    finish_saving(state);
    let modified = state.documents.ids().filter(|&id| state.documents[id].file.is_modified());
    let mut files: Vec<_> = modified.map(|id| (id, state.documents[id].file.clone())).collect();
    files.sort_by_key(|(_, file)| match file.design().kind() {
        DesignKind::Lsi => 0,
        DesignKind::Rover => 1,
        DesignKind::Scenario => 2,
    });
    let sheets = files.iter().map(|(_, file)| &file.design().sheet);
    let is_quick = sheets.map(|sheet| sheet.parts.len() + sheet.wires.len()).sum::<usize>() <= QUICK_ITEMS;
    let workspace = state.assets.library.workspace.clone();
    state.saving = Some(Task::start(async move |_| write(&workspace, files, overruling)));
    if is_quick {
        finish_saving(state);
    }
}

/// Returns whether everything is saved.
pub(super) fn save_all(state: &mut AppState) -> bool {
    start_saving(state, None);
    finish_saving(state);
    state.documents.unsaved().next().is_none()
}

fn take_outcome(state: &mut AppState, outcome: Result<SaveOutcome, Diagnostic>) {
    let SaveOutcome { files, warnings, stopped_at } = match outcome {
        Ok(outcome) => outcome,
        Err(problem) => return state.notices.report(problem),
    };
    state.notices.report_each(warnings);
    for (editor, saved) in files {
        state.notices.inform(format!("Saved {}", saved.location));
        state.documents[editor].file.note_saved(saved);
        state.assets.library.workspace.drop_unused_maps(&state.documents[editor].file);
    }
    match stopped_at {
        // A copy that is still being written is removed by a later autosave, so that no frame waits for it.
        None if state.recovery.is_busy() => {}
        None => state.notices.report_failure(state.recovery.forget()),
        Some((editor, None)) => state.dialog = Some(Dialog::Conflict(editor)),
        Some((_, Some(problem))) => state.notices.report(problem),
    }
}

pub(super) fn poll_save(state: &mut AppState) {
    if let Some(outcome) = state.saving.as_mut().and_then(|task| task.poll(drop)) {
        state.saving = None;
        take_outcome(state, outcome);
    }
}

pub(super) fn finish_saving(state: &mut AppState) {
    if let Some(task) = state.saving.take() {
        take_outcome(state, task.wait());
    }
}

/// Ends any save, and then writes the copy of what is still unsaved.
pub(super) fn keep_unsaved_now(state: &mut AppState) -> Result<(), Diagnostic> {
    finish_saving(state);
    recovery::write_and_wait(state)
}
