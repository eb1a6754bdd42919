//! Finding and decoding images.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use image_extras::sgi::SgiDecoder;

use super::{Location, Workspace};
use crate::base::{Diagnostic, limits};

/// An image's name means the first of these that there is, in the workspace and then in stock.
pub const IMAGE_EXTENSIONS: [&str; 14] =
    ["rgb", "png", "jpg", "jpeg", "rgba", "sgi", "webp", "gif", "bmp", "tga", "tif", "tiff", "qoi", "ppm"];

impl Workspace {
    /// The image that `name` means when a scenario uses it.
    pub fn find_image(&self, name: &str, referrer: &Location) -> Result<Location, Diagnostic> {
        self.find_image_for(name, Some(referrer))
    }

    /// The image that `name` means as a rover's skin.
    pub fn find_texture(&self, name: &str) -> Result<Location, Diagnostic> {
        self.find_image_for(name, None)
    }

    fn find_image_for(&self, name: &str, referrer: Option<&Location>) -> Result<Location, Diagnostic> {
        super::check_plain_name(name)?;
        let files = IMAGE_EXTENSIONS.map(|extension| format!("{name}.{extension}"));
        let places = files.iter().flat_map(|file| self.places("textures", file, referrer).into_iter().enumerate());
        let found = places.filter_map(|(rank, place)| Some((rank, place.filter(Location::exists)?)));
        found.min_by_key(|(rank, _)| *rank).map(|(_, place)| place).ok_or_else(|| {
            let known = [self.own_files("textures", "png"), Location::all_stock("textures", "png")].concat();
            Diagnostic::error(format!("there is no image named `{name}`"))
                .suggest(name, known.iter().map(Location::stem))
        })
    }
}

impl Location {
    /// By its extension.
    pub fn is_image(&self) -> bool {
        IMAGE_EXTENSIONS.iter().any(|extension| self.has_extension(extension))
    }

    pub fn read_image(&self) -> Result<DynamicImage, Diagnostic> {
        decode(&self.read_bytes()?, ImageFormat::from_path(self.file()).ok()).map_err(|cause| self.problem(cause))
    }
}

/// TGA has no signature, so the format that the name suggests is the first guess.
pub(super) fn decode(bytes: &[u8], suggested: Option<ImageFormat>) -> Result<DynamicImage, String> {
    const SGI_MAGIC: [u8; 2] = [0x01, 0xDA];
    let unreadable = |error: ImageError| format!("the image can't be read: {error}");
    let open = || -> Result<Box<dyn ImageDecoder>, ImageError> {
        if bytes.starts_with(&SGI_MAGIC) {
            return Ok(Box::new(SgiDecoder::new(Cursor::new(bytes))?));
        }
        let mut reader = ImageReader::new(Cursor::new(bytes));
        suggested.into_iter().for_each(|format| reader.set_format(format));
        Ok(Box::new(reader.with_guessed_format()?.into_decoder()?))
    };
    let decoder = open().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if ![width, height].iter().all(|side| (1..=limits::TEXTURE_SIDE).contains(side)) {
        return Err(format!("the image is {width}×{height}, and a side may be 1 to {} pixels", limits::TEXTURE_SIDE));
    }
    DynamicImage::from_decoder(decoder).map_err(unreadable)
}
