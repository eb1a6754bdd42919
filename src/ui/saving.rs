//! Saving the open designs, and bringing back earlier versions.

use crate::base::Diagnostic;
use crate::design::{DesignKind, read_design};
use crate::platform::Task;
use crate::ui::app_state::AppState;
use crate::ui::editor::Editor;
use crate::ui::shell::dialogs::Dialog;
use crate::workspace::{Location, OpenFile, Workspace};

/// More parts and wires than this take several frames to write, so the window doesn't wait for that.
const QUICK_ITEMS: usize = 1000;

/// How far a save got. Files go by their editors.
#[derive(Default)]
struct Written {
    files: Vec<(usize, OpenFile)>,
    warnings: Vec<Diagnostic>,
    /// The file that it stopped at, with the error, or with none if another program has changed it.
    halt: Option<(usize, Option<Diagnostic>)>,
}

/// A save that is under way. Dropping it waits for its end.
#[derive(Default)]
pub struct Saving(Option<Task<Written>>);

impl Saving {
    pub fn is_under_way(&self) -> bool {
        self.0.is_some()
    }
}

fn write(workspace: &Workspace, files: Vec<(usize, OpenFile)>, overruling: Option<usize>) -> Written {
    let mut written = Written::default();
    for (editor, mut file) in files {
        if overruling != Some(editor) && file.changed_outside() {
            return Written { halt: Some((editor, None)), ..written };
        }
        written.warnings.extend(workspace.keep_version(&file.location).err());
        if let Err(problem) = file.overwrite() {
            return Written { halt: Some((editor, Some(problem))), ..written };
        }
        written.files.push((editor, file));
    }
    written
}

impl AppState {
    pub fn unsaved(&self) -> impl Iterator<Item = &Editor> {
        self.editors.iter().filter(|editor| editor.file.is_modified())
    }

    /// Saves each file before those that can name it. That of `overruling` goes over another program's changes.
    pub fn start_saving(&mut self, overruling: Option<usize>) {
        self.finish_saving();
        let modified = self.editors.iter().enumerate().filter(|(_, editor)| editor.file.is_modified());
        let mut files: Vec<_> = modified.map(|(index, editor)| (index, editor.file.clone())).collect();
        files.sort_by_key(|(_, file)| match file.design().kind() {
            DesignKind::Lsi => 0,
            DesignKind::Rover => 1,
            DesignKind::Scenario => 2,
        });
        let sheets = files.iter().map(|(_, file)| &file.design().sheet);
        let is_quick = sheets.map(|sheet| sheet.parts.len() + sheet.wires.len()).sum::<usize>() <= QUICK_ITEMS;
        let workspace = self.library.workspace.clone();
        self.saving.0 = Some(Task::start(async move |_| write(&workspace, files, overruling)));
        if is_quick {
            self.finish_saving();
        }
    }

    /// Returns whether everything is saved.
    pub fn save_all(&mut self) -> bool {
        self.start_saving(None);
        self.finish_saving();
        self.unsaved().next().is_none()
    }

    pub(super) fn follow_saving(&mut self) {
        if let Some(written) = self.saving.0.as_mut().and_then(|task| task.poll(drop)) {
            self.saving.0 = None;
            self.note_written(written);
        }
    }

    pub fn finish_saving(&mut self) {
        if let Some(task) = self.saving.0.take() {
            self.note_written(task.wait());
        }
    }

    fn note_written(&mut self, written: Result<Written, Diagnostic>) {
        let Written { files, warnings, halt } = match written {
            Ok(written) => written,
            Err(problem) => return self.complain(problem),
        };
        for problem in warnings {
            self.complain(problem);
        }
        for (editor, saved) in files {
            self.say(format!("Saved {}", saved.location));
            self.editors[editor].file.note_saved(saved);
            self.library.workspace.drop_unused_maps(&self.editors[editor].file);
        }
        match halt {
            None => self.forget_unsaved(),
            Some((editor, None)) => self.dialog = Some(Dialog::Conflict(editor)),
            Some((_, Some(problem))) => self.complain(problem),
        }
    }

    /// Makes an earlier version the design on screen, as an edit that can be undone.
    pub fn bring_back(&mut self, version: &Location) {
        let kind = self.editor().design().kind();
        let file = self.editor().file.location.clone();
        match version
            .read_text()
            .and_then(|text| read_design(&text, kind, file.stem()).map_err(|problem| problem.in_file(version)))
        {
            Ok(earlier) => self.editor().edit(|design| design.clone_from(&earlier)),
            Err(problem) => self.complain(problem),
        }
    }
}
