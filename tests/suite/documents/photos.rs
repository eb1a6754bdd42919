//! A photo is read the right way up, and is passed on with nothing but its pixels.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{DynamicImage, ImageFormat, RgbImage};
use img_parts::png::{Png, PngChunk};
use img_parts::{DynImage, ImageEXIF};

use crate::support::{Folder, YARD};

const SECRET: &[u8] = b"51.5007N 0.1246W";

/// White on the left.
fn plain(format: ImageFormat) -> Vec<u8> {
    let image = DynamicImage::from(RgbImage::from_fn(32, 16, |x, _| [if x < 16 { 255 } else { 0 }; 3].into()));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Orientation 6 is a quarter turn clockwise.
fn tagged(format: ImageFormat, orientation: u8) -> Vec<u8> {
    let exif = [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation, 0, 0, 0, 0, 0, 0, 0][..], SECRET];
    let mut image = DynImage::from_bytes(plain(format).into()).unwrap().unwrap();
    image.set_exif(Some(exif.concat().into()));
    image.encoder().bytes().into()
}

fn hill(file: &str, bytes: &[u8]) -> Folder {
    let folder = Folder::new();
    folder.write("hill.scenario", YARD.replace("20.0]", "20.0], ground = { heights = 'map', range = [0, 2] }"));
    folder.write(file, bytes);
    folder
}

/// The name and the bytes of each image in a bundle or a replay.
fn images_in(folder: &Folder, file: &str) -> Vec<(String, Vec<u8>)> {
    let pack: serde_json::Value = serde_json::from_str(&folder.read(file)).unwrap();
    let image = |file: &serde_json::Value| {
        Some((file["name"].as_str()?.to_owned(), BASE64_STANDARD.decode(file["base64"].as_str()?).unwrap()))
    };
    pack["files"].as_array().unwrap().iter().filter_map(image).collect()
}

#[test]
fn orientation_is_honoured() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let file = format!("map.{}", format.extensions_str()[0]);
        let image = hill(&file, &tagged(format, 6)).location(&file).read_image().unwrap().into_luma8();
        assert!(image.dimensions() == (16, 32) && image[(12, 4)][0] > 240 && image[(4, 28)][0] < 15, "{file}");
    }
}

#[test]
fn bundles_and_replays_hold_the_same_pixels_and_nothing_else() {
    let mut noted = Png::from_bytes(plain(ImageFormat::Png).into()).unwrap();
    noted.chunks_mut().insert(1, PngChunk::new(*b"tEXt", [b"Place\0", SECRET].concat().into()));
    let sgi = [&b"\x01\xDA\0\x01\0\x02\0\x02\0\x02\0\x01"[..], &[0; 12], SECRET, &[0; 472], &[9; 4]].concat();
    let trailed = |format| [&plain(format), SECRET].concat();
    for (file, bytes, packed_as) in [
        ("map.jpg", tagged(ImageFormat::Jpeg, 6), "map.jpg"),
        ("map.jpeg", [plain(ImageFormat::Jpeg), tagged(ImageFormat::Jpeg, 1)].concat(), "map.jpg"),
        ("map.png", tagged(ImageFormat::Png, 6), "map.png"),
        ("map.png", noted.encoder().bytes().into(), "map.png"),
        ("map.webp", tagged(ImageFormat::WebP, 1), "map.webp"),
        ("map.webp", tagged(ImageFormat::WebP, 6), "map.png"),
        ("map.ppm", [b"P5\n# ", SECRET, b"\n2 2 255\nabcd"].concat(), "map.png"),
        ("map.rgb", sgi, "map.png"),
        ("map.tif", trailed(ImageFormat::Tiff), "map.png"),
        ("map.gif", trailed(ImageFormat::Gif), "map.png"),
        ("map.bmp", trailed(ImageFormat::Bmp), "map.png"),
        ("map.tga", trailed(ImageFormat::Tga), "map.png"),
        ("map.qoi", trailed(ImageFormat::Qoi), "map.png"),
    ] {
        let folder = hill(file, &bytes);
        folder.run("export hill.scenario").exits(0);
        folder.run("run hill.scenario --rover dummy.rover --ticks 5 --replay it.replay").exits(0);
        folder.run("replay it.replay").exits(0);
        for pack in ["hill.bundle", "it.replay"] {
            let (name, packed) = images_in(&folder, pack).remove(0);
            assert!(name == packed_as && !packed.windows(SECRET.len()).any(|bytes| bytes == SECRET), "{file}: {name}");
            assert!(image::guess_format(&packed).ok() == ImageFormat::from_path(name).ok());
            assert!(folder.location(file).image_in(&packed).unwrap() == folder.location(file).read_image().unwrap());
        }
    }
}

#[test]
fn ones_own_photo_is_no_clash_with_its_stripped_copy() {
    let folder = hill("textures/skin.jpg", &tagged(ImageFormat::Jpeg, 6));
    folder.write("rovers/it.rover", "chassis = 'hover_small'\ntexture = 'skin'");
    folder.run("export it").exits(0);
    assert_eq!(folder.run("import it.bundle").exits(0).out, "0 files written\n");
}

#[test]
fn a_file_that_a_scenario_names_as_an_image_and_is_none_stays_out_of_a_replay() {
    let folder = hill("map.png", &plain(ImageFormat::Png));
    folder.write("diary.png", SECRET);
    folder.write(
        "hill.scenario",
        folder.read("hill.scenario").replace("2]", "2], layers = [{ texture = 'diary', tile = 2 }]"),
    );
    folder.run("run hill.scenario --rover dummy.rover --ticks 5 --replay it.replay").exits(0);
    assert_eq!(images_in(&folder, "it.replay").len(), 1);
    folder.run("replay it.replay").exits(0);
}
