//! Finding and decoding images.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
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
        const SGI_MAGIC: [u8; 2] = [0x01, 0xDA];
        let bytes = self.read_bytes()?;
        let read = || -> Result<_, ImageError> {
            let decoder: Box<dyn ImageDecoder> = if bytes.starts_with(&SGI_MAGIC) {
                Box::new(SgiDecoder::new(Cursor::new(&bytes))?)
            } else {
                // TGA has no signature, so the extension is the first guess.
                let mut reader = ImageReader::new(Cursor::new(&bytes));
                image::ImageFormat::from_path(self.file()).into_iter().for_each(|format| reader.set_format(format));
                Box::new(reader.with_guessed_format()?.into_decoder()?)
            };
            let (width, height) = decoder.dimensions();
            let fits = [width, height].iter().all(|side| (1..=limits::TEXTURE_SIDE).contains(side));
            Ok(if fits { Ok(DynamicImage::from_decoder(decoder)?) } else { Err((width, height)) })
        };
        match read() {
            Ok(Ok(image)) => Ok(image),
            Ok(Err((width, height))) => Err(self.problem(format!(
                "the image is {width}×{height}, and a side may be 1 to {} pixels",
                limits::TEXTURE_SIDE
            ))),
            Err(error) => Err(self.problem(format!("the image can't be read: {error}"))),
        }
    }
}
