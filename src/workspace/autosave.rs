//! Keeps a copy of unsaved work, so that it can be offered back after a crash.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::{Location, LockedFile, OpenFile, Workspace, record, write_atomically};
use crate::base::Diagnostic;
use crate::design::{DesignKind, Document, GreyMap};

const FOLDER: &str = "unsaved";
const NOUN: &str = "file of unsaved work";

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
    fn of(path: PathBuf, document: &Document) -> Result<Self, Diagnostic> {
        let location = Location::File(path.clone());
        let unsaved = document.design().scenario().into_iter().flat_map(|rules| location.unsaved_paintings(rules));
        let maps = unsaved.map(|(painting, _)| Ok(BASE64_STANDARD.encode(super::maps::png(&painting.map().image())?)));
        let maps = maps.collect::<Result<_, Diagnostic>>()?;
        Ok(Self { path: std::path::absolute(&path).unwrap_or(path), text: document.text(), maps })
    }

    /// Its file, with the draft as an edit that has not been saved.
    pub fn restore(&self) -> Result<OpenFile, Diagnostic> {
        let location = Location::File(self.path.clone());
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
    path: PathBuf,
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

fn lock(path: &Path) -> std::io::Result<LockedFile> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    LockedFile::new(File::create(path.with_extension("lock"))?).ok_or_else(|| std::io::ErrorKind::WouldBlock.into())
}

/// If it can't be removed, it is offered again, and nothing is lost.
fn remove(path: &Path) {
    _ = std::fs::remove_file(path).and_then(|()| std::fs::remove_file(path.with_extension("lock")));
}

pub struct Autosave {
    path: Option<PathBuf>,
    lock: Option<LockedFile>,
    writing: Option<JoinHandle<Result<(), Diagnostic>>>,
}

impl Autosave {
    pub fn new(workspace: &Workspace) -> Self {
        let name = format!("{}-{}.toml", super::versions::milliseconds_now(), std::process::id());
        Self { path: workspace.path(FOLDER, &name), lock: None, writing: None }
    }

    pub fn is_busy(&self) -> bool {
        self.writing.as_ref().is_some_and(|writing| !writing.is_finished())
    }

    /// Waits for the copy that is being written, and says how that went.
    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        self.writing.take().and_then(|writing| writing.join().ok()).unwrap_or(Ok(()))
    }

    /// Starts to replace the copy. It is written on a thread of its own, since a large design takes several frames.
    pub fn keep(&mut self, unsaved: Vec<(PathBuf, Document)>) -> Result<(), Diagnostic> {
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
        self.writing = Some(std::thread::spawn(move || {
            let drafts = unsaved.into_iter().map(|(path, document)| Draft::of(path, &document));
            let drafts = Drafts { drafts: drafts.collect::<Result<_, _>>()? };
            write_atomically(&path, record::to_text(NOUN, &drafts)?.as_bytes())
        }));
        earlier
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        _ = self.finish();
    }
}
