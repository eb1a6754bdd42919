//! Images from `textures/`, loaded once.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use image::{ImageReader, RgbaImage, imageops};

use crate::base::{Diagnostic, limits};
use crate::workspace::{Location, Workspace, is_plain_name};

const EXTENSIONS: [&str; 3] = ["png", "jpg", "jpeg"];

/// An image and its ever smaller copies.
#[derive(Debug)]
pub struct Texture {
    pub levels: Vec<RgbaImage>,
}

impl Texture {
    fn new(image: RgbaImage) -> Self {
        let halved = |image: &RgbaImage| {
            let (width, height) = image.dimensions();
            (width.max(height) > 1).then(|| imageops::thumbnail(image, (width / 2).max(1), (height / 2).max(1)))
        };
        Self { levels: std::iter::successors(Some(image), halved).collect() }
    }
}

pub struct Textures {
    workspace: Workspace,
    loaded: HashMap<String, Arc<Texture>>,
    problems: Vec<Diagnostic>,
}

impl Textures {
    pub fn new(workspace: Workspace) -> Self {
        Self { workspace, loaded: HashMap::new(), problems: Vec::new() }
    }

    /// One that can't be loaded is plain white, and leaves a problem to report.
    pub(super) fn get(&mut self, name: &str) -> Arc<Texture> {
        if let Some(texture) = self.loaded.get(name) {
            return texture.clone();
        }
        let found = EXTENSIONS
            .iter()
            .filter(|_| is_plain_name(name))
            .find_map(|extension| self.workspace.find_file("textures", &format!("{name}.{extension}")));
        let image = found
            .ok_or_else(|| Diagnostic::error(format!("there is no texture named `{name}`")))
            .and_then(|file| decode(&file));
        let image = image
            .map_err(|problem| self.problems.push(problem))
            .unwrap_or_else(|()| RgbaImage::from_pixel(1, 1, [255; 4].into()));
        self.loaded.entry(name.to_owned()).or_insert(Arc::new(Texture::new(image))).clone()
    }

    pub fn take_problems(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.problems)
    }
}

fn decode(file: &Location) -> Result<RgbaImage, Diagnostic> {
    let unreadable = |cause: &dyn std::fmt::Display| file.problem(format!("the image can't be read: {cause}"));
    let mut reader =
        ImageReader::new(Cursor::new(file.read_bytes()?)).with_guessed_format().map_err(|error| unreadable(&error))?;
    let mut bounds = image::Limits::default();
    (bounds.max_image_width, bounds.max_image_height) = (Some(limits::TEXTURE_SIDE), Some(limits::TEXTURE_SIDE));
    reader.limits(bounds);
    Ok(reader.decode().map_err(|error| unreadable(&error))?.into_rgba8())
}
