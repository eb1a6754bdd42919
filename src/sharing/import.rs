//! Where a bundle's files go in a workspace. Nothing there is ever overwritten.
//!
//! A scenario's rovers, LSIs and images go in its own folder, where they clash with nothing.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use super::content::{Content, ScenarioFolder};
use super::needs::{Dependency, FileRole, visit_kinds, visit_names};
use super::{Bundle, hardware, writes};
use crate::base::{Diagnostic, Diagnostics, Name, limits};
use crate::design::{DesignKind, Document};
use crate::platform::StoragePath;
use crate::workspace::{IMAGE_EXTENSIONS, Library, Location, Workspace, check_portable_name};

/// What to do where a name in the bundle already means something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum OnClash {
    /// The newcomer gets another name, which the rest of the bundle then uses
    KeepBoth,
    /// The newcomer is left out, and the rest of the bundle uses yours
    UseMine,
}

/// What an [`Import`] does with one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportOutcome {
    Added,
    Renamed(Name),
    /// Another file of the bundle has its name. That is no clash with anything of the player's.
    Numbered(Name),
    LeftOut,
}

/// One file of an [`Import`], as the player is told of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportedFile {
    pub noun: &'static str,
    pub name: Name,
    pub outcome: ImportOutcome,
}

impl fmt::Display for ImportedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { noun, name, outcome } = self;
        match outcome {
            ImportOutcome::Added => write!(f, "added the {noun} `{name}`"),
            ImportOutcome::Renamed(new) | ImportOutcome::Numbered(new) => {
                write!(f, "added the {noun} `{name}` as `{new}`")
            }
            ImportOutcome::LeftOut => write!(f, "kept your own {noun} `{name}`"),
        }
    }
}

/// A plan, which has written nothing yet.
pub struct Import {
    /// What is here already, and the very same, is not among them.
    pub arrivals: Vec<ImportedFile>,
    /// What the bundle's own designs are called here.
    pub designs: Vec<(DesignKind, Name)>,
    workspace: Workspace,
    /// By their paths in the workspace. Each comes after the files that it names.
    writes: Vec<(PathBuf, Vec<u8>)>,
}

impl Import {
    pub fn plan(bundle: &Bundle, library: &Library, on_clash: OnClash) -> Result<Self, Diagnostics> {
        let import = Self::plan_within(bundle, HashMap::new(), library, on_clash)?;
        import.files()?;
        Ok(import)
    }

    /// Fails if even an empty workspace could not take the bundle. Its files that are `parsed` are not parsed again.
    pub(super) fn check(bundle: &Bundle, parsed: HashMap<Location, Document>) -> Result<(), Diagnostics> {
        Self::plan_within(bundle, parsed, &Library::default(), OnClash::KeepBoth).map(drop)
    }

    /// As `plan`, whether or not there is a workspace to write in.
    fn plan_within(
        bundle: &Bundle,
        parsed: HashMap<Location, Document>,
        library: &Library,
        on_clash: OnClash,
    ) -> Result<Self, Diagnostics> {
        let mut planner = Planner {
            library: library.clone(),
            parsed,
            on_clash,
            kinds: HashMap::new(),
            placed: HashMap::new(),
            claimed: HashSet::new(),
            bytes: 0,
            import: Self {
                arrivals: Vec::new(),
                designs: Vec::new(),
                workspace: library.workspace.clone(),
                writes: Vec::new(),
            },
        };
        if let Some(components) = bundle.components()? {
            planner.place_hardware(components)?;
        }
        for source in bundle.designs()? {
            let kind = source.kind().ok_or_else(|| source.problem("this is no rover, LSI or scenario"))?;
            let name =
                planner.place(&Dependency { role: FileRole::Design(kind), name: source.stem().into() }, &source, 0)?;
            planner.import.designs.push((kind, name));
        }
        Ok(planner.import)
    }

    /// For the player, if it brings hardware or chassis.
    pub fn hardware_warning(&self) -> Option<Diagnostic> {
        let pieces = self.arrivals.iter().filter(|own| hardware::SECTIONS.contains(&own.noun));
        let name = |own: &ImportedFile| match &own.outcome {
            ImportOutcome::Added => Some(format!("`{}`", own.name)),
            ImportOutcome::Renamed(new) | ImportOutcome::Numbered(new) => Some(format!("`{new}`")),
            ImportOutcome::LeftOut => None,
        };
        let names: Vec<String> = pieces.filter_map(name).collect();
        let warning = Diagnostic::warning(format!("this bundle brings hardware of its own: {}", names.join(", ")));
        let help = "a rover that has it can play, but its wins count only in a scenario that brings it too";
        (!names.is_empty()).then(|| warning.help(help))
    }

    /// The arrivals whose names mean something else here.
    pub fn clashes(&self) -> impl Iterator<Item = &ImportedFile> {
        self.arrivals
            .iter()
            .filter(|arrival| matches!(arrival.outcome, ImportOutcome::Renamed(_) | ImportOutcome::LeftOut))
    }

    pub fn file_count(&self) -> usize {
        self.writes.len()
    }

    /// What it writes, and where.
    pub fn files(&self) -> Result<Vec<(StoragePath, &[u8])>, Diagnostic> {
        self.writes.iter().map(|(path, bytes)| Ok((self.workspace.own_path("", "")?.join(path), &bytes[..]))).collect()
    }

    /// Writes every file, or else none.
    pub fn carry_out(&self) -> Result<(), Diagnostic> {
        writes::write_all(&self.files()?)
    }
}

struct Planner {
    library: Library,
    parsed: HashMap<Location, Document>,
    on_clash: OnClash,
    /// The hardware and chassis that get other names.
    kinds: HashMap<Name, Name>,
    placed: HashMap<Location, Name>,
    /// In lower case, since some file systems can't tell the difference.
    claimed: HashSet<(FileRole, String)>,
    bytes: u64,
    import: Import,
}

/// `name`, and then `name_2`, `name_3` and so on.
fn variants(name: &Name) -> impl Iterator<Item = Name> {
    [name.clone()].into_iter().chain((2u64..).map(move |number| format!("{name}_{number}").into()))
}

fn portable(name: &str) -> Result<(), Diagnostic> {
    check_portable_name(name).map_err(|problem| problem.help("the bundle is damaged, or was not made by Roverwire"))
}

impl Planner {
    fn add(&mut self, noun: &'static str, wanted: &Name, given: &Name, clashes: bool) {
        let outcome = match (wanted == given, clashes) {
            (true, _) => ImportOutcome::Added,
            (false, true) => ImportOutcome::Renamed(given.clone()),
            (false, false) => ImportOutcome::Numbered(given.clone()),
        };
        self.import.arrivals.push(ImportedFile { noun, name: wanted.clone(), outcome });
    }

    fn leave_out(&mut self, noun: &'static str, name: &Name) {
        self.import.arrivals.push(ImportedFile { noun, name: name.clone(), outcome: ImportOutcome::LeftOut });
    }

    fn write(&mut self, folder: &str, file: &str, bytes: Vec<u8>) {
        self.import.writes.push((Path::new(folder).join(file), bytes));
    }

    fn place_hardware(&mut self, file: Location) -> Result<(), Diagnostics> {
        // A faulty component file in the workspace would stop every match.
        let (catalog, problems) = crate::parts::catalog_of(vec![file.clone()]);
        Diagnostics::errors_in(&problems)?;
        let own_files = self.library.workspace.own_files("components", "toml");
        let here = hardware::entries_in(&[Location::all_stock("components", "toml"), own_files.clone()].concat())?;
        let mut offered = hardware::entries_in(std::slice::from_ref(&file))?;
        let mut added = hardware::Entries::new();
        for texture in hardware::textures(&mut offered) {
            let need = Dependency { role: FileRole::Skin, name: texture.as_str().into() };
            if let Ok(found @ Location::Packed(_)) = need.find(&Library::default(), Some(&file)) {
                *texture = self.place(&need, &found, 1)?.to_string();
            }
        }
        for (name, entry) in &offered {
            let (wanted, noun) = (Name::from(&**name), entry.0);
            let is_free =
                |name: &str| *name == *wanted || !(offered.contains_key(name) || catalog.component(name).is_some());
            let mut names = variants(&wanted).filter(|name| is_free(name));
            let given = names.find(|name| here.get(&**name).is_none_or(|own| own == entry)).unwrap_or_default();
            if given != wanted && self.on_clash == OnClash::UseMine {
                self.leave_out(noun, &wanted);
                continue;
            }
            if !here.contains_key(&*given) {
                added.insert(given.to_string(), entry.clone());
                self.add(noun, &wanted, &given, true);
            }
            self.kinds.insert(wanted.clone(), given);
        }
        if !added.is_empty() {
            let is_free = |name: &Name| own_files.iter().all(|file| !file.stem().eq_ignore_ascii_case(name));
            let name = variants(&"imported".into()).find(is_free).unwrap_or_default();
            self.write("components", &format!("{name}.toml"), hardware::text_of(&added).into_bytes());
        }
        Ok(())
    }

    /// The file with what it names placed first, and its names changed to suit.
    fn content(
        &mut self,
        role: FileRole,
        source: &Location,
        mut own_folder: Option<&mut ScenarioFolder>,
        depth: usize,
    ) -> Result<Content, Diagnostic> {
        let bytes = source.read_bytes()?.into_owned();
        self.bytes += bytes.len() as u64 + limits::IMPORTED_FILE_BYTES;
        if self.bytes > limits::IMPORTED_BYTES {
            let cause = format!("this bundle unpacks to over the limit of {} MB", limits::IMPORTED_BYTES >> 20);
            return Err(Diagnostic::error(cause));
        } else if depth > limits::IMPORTED_DEPTH {
            let cause = format!("it contains itself, or is over {} files deep in its bundle", limits::IMPORTED_DEPTH);
            return Err(source.problem(cause));
        }
        let FileRole::Design(kind) = role else {
            source.read_image()?;
            let known = IMAGE_EXTENSIONS.into_iter().find(|extension| source.has_extension(extension));
            let extension = known.ok_or_else(|| source.problem("its name doesn't end as an image's does"))?.into();
            return Ok(Content { role, extension, bytes });
        };
        let mut document = match self.parsed.remove(source) {
            Some(document) if document.design().kind() == kind => document,
            _ => {
                Document::parse(&source.read_text()?, kind, source.stem()).map_err(|problem| problem.in_file(source))?
            }
        };
        let mut names = HashMap::new();
        for need in Dependency::all_of(document.design()) {
            portable(&need.name).map_err(|problem| problem.in_file(source))?;
            let found = need.find(&Library::default(), Some(source));
            let found = match (need.role, found) {
                // What a bundle leaves out is stock.
                (FileRole::Design(DesignKind::Scenario), Err(_)) | (_, Ok(Location::Stock { .. })) => continue,
                (_, found) => found.map_err(|problem| problem.in_file(source))?,
            };
            let is_local = !matches!(need.role, FileRole::Skin | FileRole::Design(DesignKind::Scenario));
            let name = match own_folder.as_deref_mut() {
                Some(own_folder) if is_local => self.place_among(own_folder, &need, &found, depth + 1)?,
                _ => self.place(&need, &found, depth + 1)?,
            };
            names.insert(need, name);
        }
        if self.kinds.is_empty() && names.iter().all(|(need, name)| need.name == *name) {
            return Ok(Content { role, extension: kind.extension().into(), bytes });
        }
        document.edit(|design| {
            visit_names(design, |role, name| {
                if let Some(new) = names.get(&Dependency { role, name: name.clone() }) {
                    name.clone_from(new);
                }
            });
            visit_kinds(design, |kind| {
                if let Some(new) = self.kinds.get(kind) {
                    kind.clone_from(new);
                }
            });
        });
        Ok(Content { role, extension: kind.extension().into(), bytes: document.text().into_bytes() })
    }

    /// Puts a file in a scenario's own folder, and returns its name there.
    fn place_among(
        &mut self,
        own_folder: &mut ScenarioFolder,
        need: &Dependency,
        source: &Location,
        depth: usize,
    ) -> Result<Name, Diagnostic> {
        let key = (need.clone(), source.clone());
        if let Some(name) = own_folder.placed.get(&key) {
            return Ok(name.clone());
        }
        let content = self.content(need.role, source, Some(own_folder), depth)?;
        let name = variants(&need.name).find(|name| own_folder.claimed.insert((need.role, name.to_lowercase())));
        let name = name.unwrap_or_default();
        own_folder.files.push((name.clone(), content));
        own_folder.placed.insert(key, name.clone());
        Ok(name)
    }

    /// Puts a file in the workspace's folder for its sort, and returns its name there.
    fn place(&mut self, need: &Dependency, source: &Location, depth: usize) -> Result<Name, Diagnostic> {
        if let Some(name) = self.placed.get(source) {
            return Ok(name.clone());
        }
        portable(&need.name)?;
        let role = need.role;
        let mut own_folder = ScenarioFolder::default();
        let is_scenario = role == FileRole::Design(DesignKind::Scenario);
        let content = self.content(role, source, is_scenario.then_some(&mut own_folder), depth)?;
        let noun = if let FileRole::Design(kind) = role { kind.noun() } else { "texture" };
        let (mut given, mut clashes) = (need.name.clone(), false);
        for name in variants(&need.name) {
            if self.claimed.contains(&(role, name.to_lowercase())) {
                continue;
            }
            let content = content.under(&name, &need.name)?;
            let here = Dependency { role, name: name.clone() }.find(&self.library, None).ok();
            let hider = self.hider(role, &name);
            let is_same =
                here.is_some() && here.iter().chain(&hider).all(|own| self.is_same(own, &content, &own_folder));
            let is_free = here.is_none() && hider.is_none() && !self.is_reserved(role, &name, &own_folder);
            if is_free {
                for (file, content) in own_folder.files.drain(..) {
                    self.write(&format!("{}/{name}", role.folder()), &content.file_name(&file), content.bytes);
                }
                self.write(role.folder(), &content.file_name(&name), content.bytes);
                self.claimed.insert((role, name.to_lowercase()));
                self.add(noun, &need.name, &name, clashes);
            }
            if is_free || is_same {
                given = name;
                break;
            } else if here.is_some() && name == need.name && self.on_clash == OnClash::UseMine {
                self.leave_out(noun, &name);
                break;
            }
            clashes |= name == need.name;
        }
        self.placed.insert(source.clone(), given.clone());
        Ok(given)
    }

    /// Whether a name that means nothing yet can't be used all the same.
    fn is_reserved(&self, role: FileRole, name: &str, own_folder: &ScenarioFolder) -> bool {
        let workspace = &self.library.workspace;
        let FileRole::Design(kind) = role else {
            let mut images =
                IMAGE_EXTENSIONS.iter().flat_map(|extension| workspace.own_files(role.folder(), extension));
            return images.any(|image| image.stem().to_lowercase() == name.to_lowercase());
        };
        let folder = if kind == DesignKind::Scenario { workspace.path(role.folder(), name) } else { None };
        workspace.is_taken(kind, name, None) || folder.is_some_and(|folder| !own_folder.may_have(&folder))
    }

    /// An LSI beside the rovers hides any other of its name from them.
    fn hider(&self, role: FileRole, name: &str) -> Option<Location> {
        let file = self.library.workspace.path(DesignKind::Rover.folder(), &format!("{name}.lsi"))?;
        (role == FileRole::Design(DesignKind::Lsi) && file.exists()).then_some(Location::File(file))
    }

    fn is_same(&self, here: &Location, content: &Content, own_folder: &ScenarioFolder) -> bool {
        let has = |(name, own): &(Name, Content)| {
            let found = Dependency { role: own.role, name: name.clone() }.find(&self.library, Some(here));
            found.is_ok_and(|found| own.is_in(&found))
        };
        content.is_in(here) && own_folder.files.iter().all(has)
    }
}
