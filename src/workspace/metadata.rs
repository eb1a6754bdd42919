//! An image with nothing but its pixels, for passing on: no place, date, camera, author, comment or thumbnail.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;
use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat};
use img_parts::jpeg::markers;
use img_parts::png::Png;
use img_parts::webp::WebP;
use img_parts::{Bytes, ImageEXIF};

use super::picture;
use crate::base::Diagnostic;

/// A file that reads as `image` does, and its extension. `bytes` is the file that `image` was read from.
pub(super) fn stripped(bytes: &[u8], image: &DynamicImage) -> Result<(Vec<u8>, &'static str), Diagnostic> {
    // These keep their own compression, since a photo as a PNG is many times larger.
    let trimmed = match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) => bare_jpeg(bytes).zip(Some("jpg")),
        Ok(ImageFormat::Png) => bare_png(bytes).zip(Some("png")),
        Ok(ImageFormat::WebP) => bare_webp(bytes).zip(Some("webp")),
        _ => None,
    };
    // A height map decides the match, so not one pixel may differ.
    if let Some(trimmed) = trimmed.filter(|(bytes, _)| picture::decode(bytes, None).as_ref() == Ok(image)) {
        return Ok(trimmed);
    }
    match image.color() {
        ColorType::Rgb32F | ColorType::Rgba32F => Ok((picture::encode(image, ImageFormat::Tiff)?, "tif")),
        _ => Ok((picture::encode(image, ImageFormat::Png)?, "png")),
    }
}

fn bare_png(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut png = Png::from_bytes(Bytes::copy_from_slice(bytes)).ok()?;
    png.chunks_mut().retain(|chunk| [b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"].contains(&&chunk.kind()));
    Some(png.encoder().bytes().into())
}

fn bare_webp(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut webp = WebP::from_bytes(Bytes::copy_from_slice(bytes)).ok()?;
    webp.chunks_mut().retain(|chunk| [b"VP8X", b"VP8 ", b"VP8L", b"ALPH"].contains(&&chunk.id()));
    // This also brings the header's list of chunks up to date.
    webp.set_exif(None);
    Some(webp.encoder().bytes().into())
}

/// `img_parts` keeps all that follows the first scan, and that is where phones put further photos and videos.
fn bare_jpeg(bytes: &[u8]) -> Option<Vec<u8>> {
    let orientation = JpegDecoder::new(Cursor::new(bytes)).ok()?.orientation().ok()?;
    let (start, mut rest) = bytes.split_at_checked(2)?;
    let mut bare = start.to_vec();
    if orientation != Orientation::NoTransforms {
        bare.extend(orientation_segment(orientation));
    }
    loop {
        let (marker, length) = match *rest {
            [markers::P, markers::EOI, ..] => return Some([&bare, &rest[..2]].concat()),
            // A byte of padding goes as a comment does.
            [markers::P, markers::P, ..] => (markers::COM, 1),
            [markers::P, marker, high, low, ..] => (marker, 2 + usize::from(u16::from_be_bytes([high, low]))),
            _ => return None,
        };
        let (segment, after) = rest.split_at_checked(length)?;
        // Adobe's segment says how the colours are stored, and nothing else.
        let is_adobes = marker == markers::APP14 && length == 16 && segment[4..].starts_with(b"Adobe");
        if is_adobes || !matches!(marker, markers::APP0..=markers::APP15 | markers::COM) {
            bare.extend(segment);
        }
        rest = after;
        if marker == markers::SOS {
            let is_marker =
                |pair: &[u8]| pair[0] == markers::P && !matches!(pair[1], 0 | markers::RST0..=markers::RST7);
            let (scan, after) = rest.split_at(rest.windows(2).position(is_marker)?);
            bare.extend(scan);
            rest = after;
        }
    }
}

/// Exif data with that one entry.
fn orientation_segment(orientation: Orientation) -> Vec<u8> {
    let head = b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01";
    let entry = [0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation.to_exif(), 0, 0];
    [&head[..], &entry, &[0; 4]].concat()
}
