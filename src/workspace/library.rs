//! Loads designs with every LSI that they use, and rereads a file only when it has changed.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Location, Stamp, Workspace};
use crate::base::{Diagnostic, Name};
use crate::design::{Design, DesignKind, Kind, read_design};

/// One design among some [`Sources`], with the LSIs that it names.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub location: Location,
    pub design: Arc<Design>,
    /// For each LSI that it names: that file's place in `Sources::files`, or why there is none.
    pub uses: IndexMap<Name, Result<usize, Diagnostic>>,
}

impl SourceFile {
    /// Each LSI instance whose file was found, with that file's place in `Sources::files`.
    pub fn instances(&self) -> impl Iterator<Item = (&Name, usize)> {
        self.design.sheet.parts.iter().filter_map(|(name, part)| match &part.kind {
            Kind::Lsi(lsi) => Some((name, *self.uses.get(lsi)?.as_ref().ok()?)),
            Kind::Builtin(_) => None,
        })
    }
}

/// A design, first, and then each LSI that it reaches, once.
#[derive(Clone, Debug)]
pub struct Sources {
    pub files: Vec<SourceFile>,
}

impl Sources {
    pub fn root(&self) -> &SourceFile {
        &self.files[0]
    }

    /// Whether both were gathered from the very same designs.
    pub fn same_as(&self, other: &Self) -> bool {
        let same = |(a, b): (&SourceFile, &SourceFile)| {
            Arc::ptr_eq(&a.design, &b.design) && a.location == b.location && a.uses == b.uses
        };
        self.files.len() == other.files.len() && self.files.iter().zip(&other.files).all(same)
    }
}

type Loaded = Result<Arc<Design>, Diagnostic>;

/// Loads designs from a [`Workspace`], each once until its file changes. Open drafts stand in for their files.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub workspace: Workspace,
    loaded: HashMap<(Location, DesignKind), (Stamp, Loaded)>,
    drafts: HashMap<Location, Arc<Design>>,
}

impl Library {
    pub fn new(workspace: Workspace) -> Self {
        Self { workspace, ..Self::default() }
    }

    /// Designs to use in place of their files, such as those open in the editor. The files need not exist.
    pub fn set_drafts(&mut self, drafts: impl IntoIterator<Item = (Location, Arc<Design>)>) {
        self.drafts = drafts.into_iter().collect();
    }

    pub fn add_draft(&mut self, location: Location, design: Arc<Design>) {
        self.drafts.insert(location, design);
    }

    /// As `Workspace::find`, but drafts count as files.
    pub fn find(&self, kind: DesignKind, name: &str, referrer: Option<&Location>) -> Result<Location, Diagnostic> {
        self.workspace.find_among(kind, name, referrer, |place| self.drafts.contains_key(place))
    }

    /// As `Workspace::is_taken`, but drafts count as files.
    pub fn is_taken(&self, kind: DesignKind, name: &str, referrer: Option<&Location>) -> bool {
        self.workspace.is_taken(kind, name, referrer) || self.find(kind, name, referrer).is_ok()
    }

    /// As `Workspace::find_image`, but the maps that a draft holds count as files.
    pub fn find_image(&self, name: &str, referrer: &Location) -> Result<Location, Diagnostic> {
        let draft = self.drafts.get(referrer).and_then(|design| design.scenario());
        let mut unsaved = draft.into_iter().flat_map(|rules| referrer.unsaved_paintings(rules));
        match unsaved.find(|(painting, _)| &*painting.name() == name) {
            Some((painting, _)) => Ok(Location::Painted(painting.clone())),
            None => self.workspace.find_image(name, referrer),
        }
    }

    pub fn load(&mut self, location: &Location, kind: DesignKind) -> Loaded {
        if let Some(draft) = self.drafts.get(location) {
            return Ok(draft.clone());
        }
        let stamp = location.stamp();
        let key = (location.clone(), kind);
        if let Some((_, loaded)) = self.loaded.get(&key).filter(|(known, _)| *known == stamp) {
            return loaded.clone();
        }
        let read = |text: String| read_design(&text, kind, location.stem()).map_err(|error| error.in_file(location));
        let loaded = location.read_text().and_then(read).map(Arc::new);
        self.loaded.insert(key, (stamp, loaded.clone()));
        loaded
    }

    /// Loads the file at `location`, and gathers its LSIs.
    pub fn sources(&mut self, location: &Location, kind: DesignKind) -> Result<Sources, Diagnostic> {
        let design = self.load(location, kind)?;
        Ok(self.gather(location.clone(), design))
    }

    /// `design` with its LSIs, looked up as if it were saved at `location`.
    pub fn gather(&mut self, location: Location, design: Arc<Design>) -> Sources {
        self.gather_if(location, design, |_| Ok(()))
    }

    /// As `gather`, but an LSI that `admit` refuses is not loaded.
    pub fn gather_if(
        &mut self,
        location: Location,
        design: Arc<Design>,
        mut admit: impl FnMut(&Location) -> Result<(), Diagnostic>,
    ) -> Sources {
        let mut known = HashMap::from([(location.clone(), 0)]);
        let mut files = vec![SourceFile { location, design, uses: IndexMap::new() }];
        let mut next = 0;
        while let Some(SourceFile { location, design, .. }) = files.get(next).cloned() {
            for part in design.sheet.parts.values() {
                let Kind::Lsi(name) = &part.kind else { continue };
                if files[next].uses.contains_key(name) {
                    continue;
                }
                let index = self.find(DesignKind::Lsi, name, Some(&location)).and_then(|location| {
                    if let Some(&index) = known.get(&location) {
                        return Ok(index);
                    }
                    admit(&location)?;
                    let design = self.load(&location, DesignKind::Lsi)?;
                    known.insert(location.clone(), files.len());
                    files.push(SourceFile { location, design, uses: IndexMap::new() });
                    Ok(files.len() - 1)
                });
                files[next].uses.insert(name.clone(), index);
            }
            next += 1;
        }
        Sources { files }
    }
}
