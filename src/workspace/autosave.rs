//! Keeps a copy of unsaved work, so that it can be offered back after a crash.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::{Location, OpenFile, Workspace, record, write_atomically};
use crate::base::Diagnostic;
use crate::design::{DesignKind, Document, GreyMap};
use crate::platform::{LockedFile, StoragePath, Task, machine};

const FOLDER: &str = "unsaved";
const NOUN: &str = "file of unsaved work";

/// One design that was not saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    /// Where it would have been saved.
    pub path: PathBuf,
    text: String,
    /// The maps that it names and that have no files, as PNGs in base64.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    maps: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Drafts {
    drafts: Vec<Draft>,
}

impl Draft {
    fn of(path: StoragePath, document: &Document) -> Result<Self, Diagnostic> {
        let location = Location::File(path.clone());
        let unsaved = document.design().scenario().into_iter().flat_map(|rules| location.unsaved_paintings(rules));
        let maps = unsaved.map(|(painting, _)| Ok(BASE64_STANDARD.encode(super::maps::png(&painting.map().image())?)));
        let maps = maps.collect::<Result<_, Diagnostic>>()?;
        Ok(Self { path: path.absolute().as_path().to_owned(), text: document.text(), maps })
    }

    /// Its file, with the draft as an edit that has not been saved.
    pub fn restore(&self, workspace: &Workspace) -> Result<OpenFile, Diagnostic> {
        let location = Location::File(workspace.given_path(&self.path));
        let kind = location.kind().unwrap_or(DesignKind::Rover);
        let mut draft =
            Document::parse(&self.text, kind, location.stem()).map_err(|problem| problem.in_file(&location))?;
        for map in &self.maps {
            let image = BASE64_STANDARD.decode(map).ok().and_then(|bytes| super::picture::decode(&bytes, None).ok());
            let image = image.ok_or_else(|| location.problem("the copy of one of its unsaved maps is damaged"))?;
            draft.supply_map(GreyMap::of_image(&image));
        }
        let Ok(mut file) = OpenFile::open(location.clone(), kind) else {
            return Ok(OpenFile::unsaved(location, draft));
        };
        file.document.edit(|design| design.clone_from(draft.design()));
        Ok(file)
    }
}

/// What a window that is no longer open left unsaved.
pub struct Leftover {
    pub drafts: Vec<Draft>,
    path: StoragePath,
}

impl Leftover {
    /// Those that can be read, and the errors of the rest.
    pub fn find(workspace: &Workspace) -> (Vec<Self>, Vec<Diagnostic>) {
        let (mut found, mut problems) = (Vec::new(), Vec::new());
        for file in workspace.own_files(FOLDER, "toml") {
            // A window that is still open holds its lock.
            let Some(path) = file.path().filter(|path| lock(path).is_ok()) else { continue };
            match record::read(NOUN, &file) {
                Ok(Drafts { drafts }) => found.push(Self { drafts, path: path.to_owned() }),
                Err(problem) => problems.push(problem),
            }
        }
        (found, problems)
    }

    pub fn discard(self) {
        remove(&self.path);
    }
}

fn lock(path: &StoragePath) -> std::io::Result<Box<dyn LockedFile>> {
    path.with_extension("lock").try_lock()
}

/// If it can't be removed, it is offered again, and nothing is lost.
fn remove(path: &StoragePath) {
    match path.remove_file() {
        Ok(()) => path.with_extension("lock").discard(),
        Err(error) => log::info!("{} can't be removed: {error}", path.display()),
    }
}

/// One window's copy of its unsaved work. It becomes a [`Leftover`] if it is still there when the window is gone.
pub struct Autosave {
    path: Option<StoragePath>,
    /// Before the lock, so that dropping waits for the copy while that is still held.
    writing: Option<Task<Result<(), Diagnostic>>>,
    /// How the last copy went, until `finish` tells.
    written: Result<(), Diagnostic>,
    lock: Option<Box<dyn LockedFile>>,
}

impl Autosave {
    pub fn new(workspace: &Workspace) -> Self {
        let name = format!("{}-{}.toml", super::versions::milliseconds_now(), machine::process_id());
        Self { path: workspace.path(FOLDER, &name), writing: None, written: Ok(()), lock: None }
    }

    pub fn is_busy(&mut self) -> bool {
        if let Some(written) = self.writing.as_mut().and_then(|task| task.poll(drop)) {
            self.writing = None;
            self.written = written.flatten();
        }
        self.writing.is_some()
    }

    /// Waits for the copy that is being written, and says how that went.
    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        match self.writing.take() {
            Some(task) => task.wait().flatten(),
            None => std::mem::replace(&mut self.written, Ok(())),
        }
    }

    /// Starts to replace the copy. It is written in the background, since a large design takes several frames.
    pub fn keep(&mut self, unsaved: Vec<(StoragePath, Document)>) -> Result<(), Diagnostic> {
        let earlier = self.finish();
        let Some(path) = self.path.clone() else { return Ok(()) };
        if unsaved.is_empty() {
            if let Some(held) = self.lock.take() {
                drop(held);
                remove(&path);
            }
            return Ok(());
        }
        if self.lock.is_none() {
            self.lock =
                Some(lock(&path).map_err(|error| Diagnostic::error(format!("unsaved work can't be kept: {error}")))?);
        }
        self.writing = Some(Task::start(async move |_| {
            let drafts = unsaved.into_iter().map(|(path, document)| Draft::of(path, &document));
            let drafts = Drafts { drafts: drafts.collect::<Result<_, _>>()? };
            write_atomically(&path, record::to_text(NOUN, &drafts)?.as_bytes())
        }));
        earlier
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        if let Err(problem) = self.finish() {
            log::error!("{problem}");
        }
    }
}
