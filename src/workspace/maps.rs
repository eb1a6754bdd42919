//! Height maps and blend maps as files: reading, importing, exporting, and those that the editor saves.

use std::sync::Arc;

use glam::UVec2;
use image::{DynamicImage, ImageFormat};

use super::{Location, OpenFile, Workspace, write_atomically};
use crate::base::Diagnostic;
use crate::design::{GreyMap, PaintedMap, Scenario};
use crate::platform::StoragePath;

pub(super) fn png(image: &DynamicImage) -> Result<Vec<u8>, Diagnostic> {
    super::picture::encode(image, ImageFormat::Png)
}

/// Saves a PNG.
pub fn export_image(path: &StoragePath, image: &DynamicImage) -> Result<(), Diagnostic> {
    if !path.as_path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Diagnostic::error("the image is a PNG, so its name must end in `.png`").in_file(path.display()));
    }
    write_atomically(path, &png(image)?)
}

impl Location {
    /// Any image that a scenario names will do as a map.
    pub fn read_map(&self) -> Result<GreyMap, Diagnostic> {
        match self {
            Self::Painted(painting) => Ok(painting.map().clone()),
            _ => self.read_image().map(|image| GreyMap::of_image(&image)),
        }
    }

    /// An import is stricter, since the wrong file would replace the player's work: a grey PNG of one of `sizes`.
    pub fn import_map(&self, sizes: &[UVec2]) -> Result<GreyMap, Diagnostic> {
        let advice = "save it as a grey PNG of 8 or 16 bits";
        if image::guess_format(&self.read_bytes()?).ok() != Some(ImageFormat::Png) {
            return Err(self.problem("this is not a PNG").help(advice));
        }
        let image = self.read_image()?;
        if image.color().has_color() || image.color().has_alpha() {
            let pixels = image.to_rgba8();
            if pixels.pixels().any(|pixel| pixel[0] != pixel[1] || pixel[1] != pixel[2]) {
                return Err(self.problem("the image has colours, and a map is grey").help(advice));
            } else if pixels.pixels().any(|pixel| pixel[3] < u8::MAX) {
                return Err(self.problem("the image is partly transparent, and a map is not").help(advice));
            }
        }
        let (width, height) = (image.width(), image.height());
        match sizes.first() {
            Some(UVec2 { x, y }) if !sizes.contains(&UVec2::new(width, height)) => Err(self
                .problem(format!("the image is {width}×{height}, and the map is {x}×{y}"))
                .help(format!("scale the image, or first set the ground's **Points** to {width} and {height}"))),
            _ => Ok(GreyMap::of_image(&image)),
        }
    }

    /// The paintings of the scenario in this file that have no files yet, each with where its file belongs.
    pub(super) fn unsaved_paintings<'a>(
        &'a self,
        rules: &'a Scenario,
    ) -> impl Iterator<Item = (&'a Arc<PaintedMap>, StoragePath)> {
        rules.painted_maps().iter().filter_map(|painting| {
            let target = self.link_target();
            let home = target.as_ref().unwrap_or(self);
            let place = home.beside(home.stem(), painting.file_name()).filter(|place| !place.exists())?;
            Some((painting, place.path()?.to_owned()))
        })
    }
}

impl Workspace {
    /// Removes the maps that the editor saved for `file`, once no kept version and no step of undo names them.
    /// One that another program has changed no longer fits its name, and stays.
    pub fn drop_unused_maps(&self, file: &OpenFile) {
        let mut unused = file.location.own_files("png");
        let history = || file.document.history().filter_map(|design| design.scenario());
        unused
            .retain(|map| PaintedMap::may_be_named(map.stem()) && !history().any(|rules| rules.names_map(map.stem())));
        if unused.is_empty() {
            return;
        }
        for version in self.versions(&file.location) {
            let Ok(text) = version.location.read_text() else { return };
            unused.retain(|map| !text.contains(map.stem()));
        }
        unused.retain(|file| file.read_map().is_ok_and(|map| PaintedMap::new(map).file_name() == file.file_name()));
        for path in unused.iter().filter_map(Location::path) {
            path.discard();
        }
    }
}
