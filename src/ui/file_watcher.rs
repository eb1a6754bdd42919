//! Wakes the window when another program changes a file that it uses, so that it needn't draw frames to look.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::app_state::{AppState, POLL_SECONDS};
use crate::base::Diagnostic;
use crate::design::DesignKind;

const FOLDERS: [&str; 9] =
    ["rovers", "lsi", "scenarios", "components", "textures", "buildings", "maps", "fonts", "replays"];
/// It rests this many times as long as a look took, so that a huge workspace costs little.
const REST_RATIO: u32 = 100;

/// Each path, with how many levels of folders to look into.
type Paths = BTreeMap<PathBuf, u8>;

/// A thread that looks at files, and ends when this is dropped.
pub struct FileWatcher {
    paths: Paths,
    new_paths: mpsc::Sender<Paths>,
    changes: mpsc::Receiver<()>,
}

impl FileWatcher {
    pub fn start(ctx: &egui::Context, app_state: &AppState) -> Self {
        let (new_paths, path_updates) = mpsc::channel();
        let (changed, changes) = mpsc::channel();
        let (ctx, paths) = (ctx.clone(), paths_in_use(app_state));
        let mut watched = paths.clone();
        std::thread::spawn(move || {
            let mut known = fingerprint(&watched);
            let mut rest = Duration::ZERO;
            loop {
                let update = path_updates.recv_timeout(rest.max(Duration::from_secs_f64(POLL_SECONDS)));
                let started = Instant::now();
                let found = fingerprint(&watched);
                rest = started.elapsed() * REST_RATIO;
                if found != known && changed.send(()).is_ok() {
                    ctx.request_repaint();
                }
                known = match update {
                    Ok(paths) => {
                        watched = paths;
                        fingerprint(&watched)
                    }
                    Err(RecvTimeoutError::Timeout) => found,
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        });
        Self { paths, new_paths, changes }
    }

    /// Whether a file has changed since this was last asked.
    pub fn take_change(&self) -> bool {
        self.changes.try_iter().count() > 0
    }

    /// Watches the files that are in use now.
    pub fn follow(&mut self, app_state: &AppState) -> Result<(), Diagnostic> {
        let paths = paths_in_use(app_state);
        if paths == self.paths {
            return Ok(());
        }
        self.paths.clone_from(&paths);
        self.new_paths.send(paths).map_err(|_| Diagnostic::error("files are no longer watched for changes"))
    }
}

fn paths_in_use(app_state: &AppState) -> Paths {
    let mut paths = Paths::new();
    let sources = app_state.editors.iter().flat_map(|editor| &editor.analysis.sources.files);
    for location in sources.map(|file| &file.location).chain([&app_state.scenario]) {
        let Some(path) = location.path() else { continue };
        // A folder's own time changes when a missing LSI arrives in it.
        for path in path.ancestors().take(2) {
            paths.entry(path.to_owned()).or_insert(0);
        }
        if location.kind() == Some(DesignKind::Scenario) {
            paths.insert(path.with_extension(""), 1);
        }
    }
    for folder in FOLDERS {
        paths.extend(app_state.library.workspace.path(folder, "").map(|path| (path, 2)));
    }
    paths
}

fn fingerprint(paths: &Paths) -> u64 {
    paths.iter().map(|(path, &levels)| fingerprint_of(path, levels)).fold(0, u64::wrapping_add)
}

/// A sum, so that the order of a folder's files doesn't count. What can't be read counts as missing.
fn fingerprint_of(path: &Path, levels: u8) -> u64 {
    let Ok(metadata) = path.metadata() else { return 0 };
    let mut hasher = DefaultHasher::new();
    (path, metadata.modified().ok(), metadata.len()).hash(&mut hasher);
    let mut sum = hasher.finish();
    if levels > 0
        && metadata.is_dir()
        && let Ok(entries) = path.read_dir()
    {
        for entry in entries.flatten() {
            sum = sum.wrapping_add(fingerprint_of(&entry.path(), levels - 1));
        }
    }
    sum
}
