//! Where a file is: in a storage, or embedded in the program.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};
use rustc_hash::FxHashMap;

use crate::base::{Diagnostic, limits, printable};
use crate::design::{DesignKind, PaintedMap};
use crate::platform::{FileInfo, StoragePath};

static STOCK: [(&str, Dir); 5] = [
    ("components", include_dir!("$CARGO_MANIFEST_DIR/components")),
    ("lsi", include_dir!("$CARGO_MANIFEST_DIR/lsi")),
    ("rovers", include_dir!("$CARGO_MANIFEST_DIR/rovers")),
    ("scenarios", include_dir!("$CARGO_MANIFEST_DIR/scenarios")),
    ("textures", include_dir!("$CARGO_MANIFEST_DIR/textures")),
];

/// `Dir::get_file` walks the whole folder, and setting up a duel looks for many files.
fn stock_file(folder: &str, file: &Path) -> Option<(&'static str, &'static File<'static>)> {
    type Index = FxHashMap<&'static Path, &'static File<'static>>;
    fn index(files: &'static Dir) -> Index {
        files.files().map(|file| (file.path(), file)).chain(files.dirs().flat_map(index)).collect()
    }
    static INDICES: LazyLock<[Index; 5]> = LazyLock::new(|| STOCK.each_ref().map(|(_, files)| index(files)));
    let place = STOCK.iter().position(|(name, _)| *name == folder)?;
    Some((STOCK[place].0, INDICES[place].get(file)?))
}

/// Differs once a file has been written again. A stock file, or a missing one, has none.
pub type Stamp = Option<FileInfo>;

/// A file that can be read, wherever it is. A [`super::Workspace`] finds one by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    File(StoragePath),
    Stock {
        folder: &'static str,
        file: &'static Path,
    },
    /// Inside a replay or a bundle.
    Packed(super::Packed),
    /// A map that was made in the editor, and has no file yet.
    Painted(std::sync::Arc<PaintedMap>),
}

impl Location {
    pub fn at(path: impl Into<StoragePath>) -> Self {
        Self::File(path.into())
    }

    pub fn stock(folder: &str, file: &str) -> Option<Self> {
        stock_file(folder, file.as_ref()).map(|(folder, file)| Self::Stock { folder, file: file.path() })
    }

    /// The stock files in `folder`, by name.
    pub fn all_stock(folder: &str, extension: &str) -> Vec<Self> {
        let folders = STOCK.iter().filter(|(name, _)| *name == folder);
        let files = folders.flat_map(|(folder, files)| files.files().map(|file| (*folder, file.path())));
        files
            .filter(|(_, file)| file.extension().is_some_and(|found| found == extension))
            .map(|(folder, file)| Self::Stock { folder, file })
            .collect()
    }

    /// The stock files in one of the folders inside `folder`.
    pub(super) fn all_stock_within(folder: &str, inner: &str) -> Vec<Self> {
        let folders = STOCK.iter().filter(|(name, _)| *name == folder);
        let files = folders.filter_map(|(folder, files)| Some((*folder, files.get_dir(inner)?)));
        files
            .flat_map(|(folder, files)| files.files().map(move |file| Self::Stock { folder, file: file.path() }))
            .collect()
    }

    pub fn path(&self) -> Option<&StoragePath> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub(super) fn exists(&self) -> bool {
        self.path().is_none_or(StoragePath::is_file)
    }

    /// The file of this name in a folder that is beside this file, or with "" in the same folder.
    pub(super) fn beside(&self, inner: &str, name: &str) -> Option<Self> {
        let path = self.file().with_file_name(inner).join(name);
        match self {
            Self::File(file) => Some(Self::File(file.with_path(path))),
            Self::Packed(_) | Self::Painted(_) => None,
            Self::Stock { folder, .. } => Self::stock(folder, &path.to_str()?.replace('\\', "/")),
        }
    }

    /// The file of this name in the scenario's own folder, if this is a scenario.
    pub(super) fn in_own_folder(&self, name: &str) -> Option<Self> {
        // A file called `...scenario` has the stem `..`.
        let has_folder = self.kind() == Some(DesignKind::Scenario) && self.stem() != "..";
        if has_folder { self.beside(self.stem(), name) } else { None }
    }

    /// The file that this leads to, if it is a symbolic link.
    pub fn link_target(&self) -> Option<Self> {
        self.path().filter(|path| path.is_link()).map(|path| Self::File(path.real()))
    }

    pub fn is_stock(&self) -> bool {
        matches!(self, Self::Stock { .. })
    }

    pub(super) fn file(&self) -> &Path {
        match self {
            Self::File(path) => path.as_path(),
            Self::Stock { file, .. } => file,
            Self::Packed(packed) => Path::new(packed.name()),
            Self::Painted(painting) => Path::new(painting.file_name()),
        }
    }

    pub fn file_name(&self) -> &str {
        self.file().file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    /// For a stock file that belongs to a scenario: that scenario's name.
    pub fn inner_folder(&self) -> Option<&str> {
        self.file().parent().and_then(Path::to_str).filter(|folder| self.is_stock() && !folder.is_empty())
    }

    pub fn is_stock_texture(&self) -> bool {
        matches!(self, Self::Stock { folder: "textures", .. })
    }

    /// In any letter case.
    pub fn has_extension(&self, wanted: &str) -> bool {
        self.file().extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    }

    pub fn is_replay(&self) -> bool {
        self.has_extension("replay")
    }

    /// The name that other files know it by.
    pub fn stem(&self) -> &str {
        self.file().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// What its extension says that it is.
    pub fn kind(&self) -> Option<DesignKind> {
        DesignKind::ALL.into_iter().find(|kind| self.has_extension(kind.extension()))
    }

    pub fn stamp(&self) -> Stamp {
        self.path()?.info()
    }

    pub fn read_bytes(&self) -> Result<Cow<'static, [u8]>, Diagnostic> {
        let path = match self {
            Self::File(path) => path,
            Self::Painted(painting) => return super::maps::png(&painting.map().image()).map(Cow::from),
            Self::Packed(packed) => {
                return packed
                    .bytes()
                    .map(Cow::from)
                    .map_err(|cause| self.problem(format!("the file is damaged: {cause}")));
            }
            Self::Stock { folder, file } => {
                return stock_file(folder, file)
                    .map(|(_, file)| file.contents().into())
                    .ok_or_else(|| self.problem("there is no such stock file"));
            }
        };
        super::inputs::note(self);
        match path.read(limits::FILE_BYTES + 1) {
            Ok(bytes) if bytes.len() as u64 > limits::FILE_BYTES => {
                Err(self.problem(format!("the file is over the limit of {} MB", limits::FILE_BYTES >> 20)))
            }
            Ok(bytes) => Ok(bytes.into()),
            Err(error) => Err(self.problem(format!("the file can't be read: {error}"))),
        }
    }

    pub fn read_text(&self) -> Result<String, Diagnostic> {
        String::from_utf8(self.read_bytes()?.into_owned())
            .map_err(|_| self.problem("the file is not UTF-8 text").help("save it again with the UTF-8 encoding"))
    }

    pub fn problem(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).in_file(self)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Packed(packed) => write!(f, "the packed {}", printable(packed.name())),
            Self::Painted(_) => f.write_str("an unsaved map"),
            Self::Stock { folder, file } => write!(f, "stock {folder}/{}", file.display()),
        }
    }
}
