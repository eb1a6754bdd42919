//! Finding and decoding images.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use image_extras::sgi::SgiDecoder;

use super::{Location, Workspace, inputs, lookup, spelling};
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

    /// As `find_texture`, but a rover in a bundle or a replay has its skin with it.
    pub fn find_skin(&self, name: &str, rover: Option<&Location>) -> Result<Location, Diagnostic> {
        self.find_image_for(name, rover.filter(|rover| matches!(rover, Location::Packed(_))))
    }

    fn find_image_for(&self, name: &str, referrer: Option<&Location>) -> Result<Location, Diagnostic> {
        super::check_plain_name(name)?;
        let mut places = Vec::new();
        for extension in IMAGE_EXTENSIONS {
            places.extend(self.places("textures", &format!("{name}.{extension}"), referrer).into_iter().enumerate());
        }
        // A nearer folder comes first, whatever the extension.
        places.sort_by_key(|(rank, _)| *rank);
        for folder in places.chunk_by(|(one, _), (other, _)| one == other) {
            if let Some(image) = image_among(folder.iter().filter_map(|(_, place)| place.as_ref()))? {
                lookup::check_own_folder(&image, referrer)?;
                inputs::note(&image);
                return Ok(image);
            }
        }
        let known = [self.own_files("textures", "png"), Location::all_stock("textures", "png")].concat();
        Err(Diagnostic::error(format!("there is no image named `{name}`"))
            .suggest(name, known.iter().map(Location::stem)))
    }
}

/// The first of these that there is. Letter case counts in the name, but not in the extension: cameras write `.JPG`.
fn image_among<'a>(places: impl Iterator<Item = &'a Location>) -> Result<Option<Location>, Diagnostic> {
    let mut misnamed = None;
    for place in places {
        let Some(path) = place.path() else { return Ok(Some(place.clone())) };
        if path.is_file() && spelling::in_another_case(path).is_none() {
            return Ok(Some(place.clone()));
        }
        for other in spelling::in_any_case(path).into_iter().filter(|other| other.is_file()) {
            if other.as_path().file_stem() == path.as_path().file_stem() {
                return Ok(Some(Location::File(other)));
            }
            misnamed.get_or_insert_with(|| lookup::wrong_case(&other, path));
        }
    }
    misnamed.map_or(Ok(None), Err)
}

impl Location {
    /// By its extension.
    pub fn is_image(&self) -> bool {
        IMAGE_EXTENSIONS.iter().any(|extension| self.has_extension(extension))
    }

    /// The right way up, as a viewer shows it.
    pub fn read_image(&self) -> Result<DynamicImage, Diagnostic> {
        self.image_in(&self.read_bytes()?)
    }

    /// As `read_image`, if this file held `bytes`.
    pub fn image_in(&self, bytes: &[u8]) -> Result<DynamicImage, Diagnostic> {
        decode(bytes, ImageFormat::from_path(self.file()).ok()).map_err(|cause| self.problem(cause))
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
        if let Some(format) = suggested {
            reader.set_format(format);
        }
        Ok(Box::new(reader.with_guessed_format()?.into_decoder()?))
    };
    let mut decoder = open().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if ![width, height].iter().all(|side| (1..=limits::TEXTURE_SIDE).contains(side)) {
        return Err(format!("the image is {width}×{height}, and a side may be 1 to {} pixels", limits::TEXTURE_SIDE));
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    Ok(image)
}

pub(super) fn encode(image: &DynamicImage, format: ImageFormat) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Cursor::new(Vec::new());
    match image.write_to(&mut bytes, format) {
        Ok(()) => Ok(bytes.into_inner()),
        Err(error) => Err(Diagnostic::error(format!("the image can't be made: {error}"))),
    }
}
