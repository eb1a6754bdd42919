//! Designs in one file, with every LSI, rover, image and piece of hardware that they need.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::needs::{Dependency, FileRole, visit_kinds};
use super::{Import, hardware};
use crate::base::{Diagnostic, Diagnostics};
use crate::catalog::Catalog;
use crate::design::{DesignKind, Document};
use crate::platform::StoragePath;
use crate::workspace::{Library, Location, Packed, PackedFile, Packer, json, write_new};

/// Files are given by their places in `files`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bundle {
    format: i64,
    designs: Vec<usize>,
    /// By design: how many of it a tournament's entry fields, if the player has said.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    counts: Vec<Option<u32>>,
    /// A component file, with the player's own hardware and chassis that the designs use.
    components: Option<usize>,
    files: Arc<[PackedFile]>,
}

impl Bundle {
    pub const EXTENSION: &str = "bundle";

    /// Packs the designs as their files hold them, comments and all.
    /// Stock LSIs and rovers go in too, since another player or another release may have changed them.
    pub fn of(library: &Library, designs: &[(Location, DesignKind)]) -> Result<Self, Diagnostic> {
        let mut packer = Packer::default();
        let mut kinds = HashSet::new();
        let mut waiting = designs.to_vec();
        let mut seen = HashSet::new();
        let mut documents = Vec::new();
        while let Some((location, kind)) = waiting.pop() {
            if !seen.insert(location.clone()) {
                continue;
            }
            let text = location.read_text()?;
            let document = Document::parse(&text, kind, location.stem()).map_err(|error| error.in_file(&location))?;
            let design = document.design().clone();
            packer.add_design(&location, kind, &text);
            documents.push((packer.mention(&location), document));
            visit_kinds(&mut (*design).clone(), |kind| {
                kinds.insert(kind.to_string());
            });
            let heights = design.scenario().and_then(|rules| Some(&rules.arena.ground.as_ref()?.heights));
            for need in Dependency::all_of(&design) {
                let found = need.find(library, Some(&location)).map_err(|problem| problem.in_file(&location))?;
                match need.role {
                    FileRole::Design(DesignKind::Scenario) if found.is_stock() => continue,
                    // The heights decide the match, and whoever imports it may have a texture of that name.
                    FileRole::Image if heights == Some(&need.name) => add_image(&mut packer, &found)?,
                    FileRole::Skin | FileRole::Image if found.is_stock_texture() => continue,
                    FileRole::Design(kind) => waiting.push((found.clone(), kind)),
                    FileRole::Skin | FileRole::Image => add_image(&mut packer, &found)?,
                }
                packer.link(&location, (need.role.folder(), &need.name), &found);
            }
        }
        let mut own = hardware::entries_in(&library.workspace.own_files("components", "toml"))?;
        own.retain(|name, _| kinds.contains(name));
        let components = (!own.is_empty()).then(|| packer.add_loose("components.toml", &hardware::text_of(&own)));
        if let Some(user) = components {
            for name in hardware::textures(&mut own) {
                let texture = library.workspace.find_texture(name)?;
                if !texture.is_stock_texture() {
                    add_image(&mut packer, &texture)?;
                    packer.link_from(user, (FileRole::Skin.folder(), name), &texture);
                }
            }
        }
        let bundle = Self {
            format: crate::design::FORMAT,
            designs: designs.iter().map(|(location, _)| packer.mention(location)).collect(),
            counts: Vec::new(),
            components,
            files: packer.finish(),
        };
        let mut parsed = HashMap::new();
        for (index, document) in documents {
            parsed.insert(bundle.file(index)?, document);
        }
        match Import::check(&bundle, parsed).err().and_then(|Diagnostics(problems)| problems.into_iter().next()) {
            Some(problem) => Err(problem.help("nobody could import such a bundle, so none is made")),
            None => Ok(bundle),
        }
    }

    /// One for each of its designs, in their order.
    #[must_use]
    pub fn with_counts(self, counts: Vec<Option<u32>>) -> Self {
        Self { counts: if counts.iter().any(Option::is_some) { counts } else { Vec::new() }, ..self }
    }

    /// The rovers among its designs, each with its count. They find their LSIs in the bundle and nowhere else.
    pub fn rovers(&self) -> Result<Vec<(Location, Option<u32>)>, Diagnostic> {
        let counts = self.counts.iter().copied().chain(std::iter::repeat(None));
        let designs = self.designs()?.into_iter().zip(counts);
        Ok(designs.filter(|(design, _)| design.kind() == Some(DesignKind::Rover)).collect())
    }

    /// Stock's hardware and the bundle's own, with nothing from any workspace.
    pub fn catalog(&self) -> Result<Catalog, Diagnostics> {
        let mut files = Location::all_stock("components", "toml");
        files.extend(self.components()?);
        let (catalog, problems) = crate::parts::catalog_of(files);
        Diagnostics::errors_in(&problems)?;
        Ok(catalog)
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    pub fn to_text(&self) -> Result<String, Diagnostic> {
        json::to_text("bundle", self)
    }

    /// Fails if there is a file at `path` already.
    pub fn save_new(&self, path: &StoragePath) -> Result<(), Diagnostic> {
        write_new(path, self.to_text()?.as_bytes())
    }

    pub fn read(location: &Location) -> Result<Self, Diagnostic> {
        Self::parse(&location.read_text()?).map_err(|problem| problem.in_file(location))
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        json::parse("bundle", text)
    }

    fn file(&self, index: usize) -> Result<Location, Diagnostic> {
        let damaged = || Diagnostic::error("this bundle is damaged: it names a file that it doesn't hold");
        Packed::locate(&self.files, index).ok_or_else(damaged)
    }

    pub(super) fn designs(&self) -> Result<Vec<Location>, Diagnostic> {
        self.designs.iter().map(|&index| self.file(index)).collect()
    }

    pub(super) fn components(&self) -> Result<Option<Location>, Diagnostic> {
        self.components.map(|index| self.file(index)).transpose()
    }
}

fn add_image(packer: &mut Packer, image: &Location) -> Result<(), Diagnostic> {
    image.read_image()?;
    packer.add_bytes(image)
}
