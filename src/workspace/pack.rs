//! Files carried inside another file, each with what its names mean, so that they need no workspace.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Location, Sources, metadata};
use crate::base::Diagnostic;
use crate::design::{DesignKind, Document};
use crate::platform::StoragePath;

/// One file inside a replay or a bundle, as a [`Packer`] made it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackedFile {
    /// Nothing is read from a path made of it.
    pub name: String,
    /// For each file that it names, as `lsi/volley.lsi`: that file's place in the pack.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    uses: BTreeMap<String, usize>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    base64: String,
}

/// One file of a pack.
#[derive(Clone, Debug)]
pub struct Packed {
    files: Arc<[PackedFile]>,
    index: usize,
}

impl PartialEq for Packed {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.files, &other.files) && self.index == other.index
    }
}

impl Eq for Packed {}

impl Hash for Packed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl Packed {
    pub fn locate(files: &Arc<[PackedFile]>, index: usize) -> Option<Location> {
        (index < files.len()).then(|| Location::Packed(Self { files: files.clone(), index }))
    }

    pub(super) fn name(&self) -> &str {
        &self.files[self.index].name
    }

    pub(super) fn uses(&self, folder: &str, file: &str) -> Option<Location> {
        Self::locate(&self.files, *self.files[self.index].uses.get(&format!("{folder}/{file}"))?)
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>, String> {
        let PackedFile { text, base64, .. } = &self.files[self.index];
        if base64.is_empty() {
            Ok(text.clone().into_bytes())
        } else {
            BASE64_STANDARD.decode(base64).map_err(|error| error.to_string())
        }
    }
}

/// Gathers files into a pack, each once.
#[derive(Default)]
pub struct Packer(IndexMap<Location, PackedFile>);

impl Packer {
    /// The file's place in the pack. Until it is given its content, it is only a name.
    pub fn mention(&mut self, location: &Location) -> usize {
        let entry = self.0.entry(location.clone());
        let index = entry.index();
        entry.or_insert_with(|| PackedFile { name: location.file_name().to_owned(), ..PackedFile::default() });
        index
    }

    fn add_text(&mut self, location: &Location, text: &str) -> usize {
        let index = self.mention(location);
        self.0[index].text = text.to_owned();
        index
    }

    /// Adds a design's own text, under a name that tells its kind.
    pub fn add_design(&mut self, location: &Location, kind: DesignKind, text: &str) {
        let index = self.add_text(location, text);
        self.0[index].name = format!("{}.{}", location.stem(), kind.extension());
    }

    /// Adds a file that nothing names.
    pub fn add_loose(&mut self, name: &str, text: &str) -> usize {
        self.add_text(&Location::File(StoragePath::in_usual_storage(format!("{}/{name}", self.0.len()))), text)
    }

    /// Adds an image, without its metadata. A file that is no image goes in empty: it may be anything of the player's.
    pub fn add_bytes(&mut self, location: &Location) -> Result<(), Diagnostic> {
        let index = self.mention(location);
        if !self.0[index].base64.is_empty() {
            return Ok(());
        }
        let bytes = location.read_bytes()?;
        if let Ok(image) = location.image_in(&bytes) {
            let (bytes, extension) = metadata::stripped(&bytes, &image).map_err(|problem| problem.in_file(location))?;
            self.0[index].name = format!("{}.{extension}", location.stem());
            self.0[index].base64 = BASE64_STANDARD.encode(bytes);
        }
        Ok(())
    }

    /// Notes that `user` means `used` by `name`, in the folder that such files belong in.
    pub fn link(&mut self, user: &Location, name: (&str, &str), used: &Location) {
        let user = self.mention(user);
        self.link_from(user, name, used);
    }

    /// As `link`, with the user's place in the pack.
    pub fn link_from(&mut self, user: usize, (folder, name): (&str, &str), used: &Location) {
        let index = self.mention(used);
        let extension = used.file_name().rsplit('.').next().unwrap_or_default().to_lowercase();
        self.0[user].uses.insert(format!("{folder}/{name}.{extension}"), index);
    }

    /// Adds a design and its LSIs as they were compiled, which their files may no longer be.
    pub fn add_sources(&mut self, sources: &Sources) -> usize {
        for file in &sources.files {
            self.add_text(&file.location, &Document::new((*file.design).clone()).text());
            for (name, used) in file.uses.iter().filter_map(|(name, used)| Some((name, *used.as_ref().ok()?))) {
                self.link(&file.location, (DesignKind::Lsi.folder(), name), &sources.files[used].location);
            }
        }
        self.mention(&sources.root().location)
    }

    pub fn finish(self) -> Arc<[PackedFile]> {
        self.0.into_values().collect()
    }
}
