//! Skins, team markings and frames, none of which needs a GPU.

use std::collections::HashSet;
use std::io::Cursor;

use image::{ImageFormat, RgbaImage};
use roverwire::base::Name;
use roverwire::game::{Entrant, Game, Snapshot};
use roverwire::render::{Camera, Interpolation, MatchScene, Sensors, TeamStyle, Textures};
use roverwire::workspace::{IMAGE_EXTENSIONS, Workspace};

use crate::support::Folder;

/// One row of pixels.
fn encoded(pixels: &[[u8; 4]], format: ImageFormat) -> Vec<u8> {
    let image = image::DynamicImage::from(RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap());
    let image = if matches!(format, ImageFormat::Jpeg | ImageFormat::Pnm) { image.into_rgb8().into() } else { image };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// An SGI file. Each plane is one channel's rows, from the bottom one up.
fn sgi(size: [u16; 2], planes: &[&[&[u8]]], run_length: bool) -> Vec<u8> {
    let mut file = vec![0x01, 0xDA, run_length.into(), 1];
    file.extend([3, size[0], size[1], planes.len() as u16].map(u16::to_be_bytes).concat());
    file.extend([0u32, 255].map(u32::to_be_bytes).concat());
    file.resize(512, 0);
    let rows = planes.concat();
    if !run_length {
        return [file, rows.concat()].concat();
    }
    let pack = |row: &&[u8]| match row {
        [first, rest @ ..] if rest.iter().all(|value| value == first) => vec![row.len() as u8, *first, 0],
        _ => [&[0x80 | row.len() as u8], *row, &[0]].concat(),
    };
    let packed: Vec<Vec<u8>> = rows.iter().map(pack).collect();
    let starts = packed.iter().scan(512 + 8 * rows.len(), |at, row| Some(std::mem::replace(at, *at + row.len())));
    file.extend(starts.chain(packed.iter().map(Vec::len)).flat_map(|number| (number as u32).to_be_bytes()));
    [file, packed.concat()].concat()
}

fn textures(folder: &Folder) -> Textures {
    Textures::new(Workspace::at(folder.root()))
}

/// The fourth channel is how much the layers cover.
fn skin(textures: &mut Textures, base: &str, layers: &[&str]) -> Vec<[u8; 4]> {
    let layers: Vec<Name> = layers.iter().map(|&name| name.into()).collect();
    textures.skin(&base.into(), &layers.iter().map(Some).collect::<Vec<_>>()).levels[0]
        .pixels()
        .map(|pixel| pixel.0)
        .collect()
}

#[test]
fn three_layers_composite_to_the_values_worked_out_by_hand() {
    let folder = Folder::new();
    let png = |name: &str, pixels: &[[u8; 4]]| {
        folder.write(&format!("textures/{name}.png"), encoded(pixels, ImageFormat::Png))
    };
    png("chassis", &[[200, 100, 50, 255]; 4]);
    png("rover", &[[9, 9, 9, 0], [0, 0, 255, 255], [0, 200, 250, 51], [0, 200, 250, 51]]);
    png("team", &[[9, 9, 9, 0], [9, 9, 9, 0], [9, 9, 9, 0], [255, 0, 0, 153]]);
    // 51 is a fifth: 200, 100, 50 becomes 160, 120, 90. 153 is three fifths: that becomes 217, 48, 36.
    let expected = [[200, 100, 50, 0], [0, 0, 255, 255], [160, 120, 90, 51], [217, 48, 36, 173]];
    assert_eq!(skin(&mut textures(&folder), "chassis", &["rover", "team"]), expected);
}

#[test]
fn the_colour_of_a_clear_pixel_never_shows_when_an_image_is_stretched() {
    let skins = [[0, 0, 0, 0], [0, 255, 0, 0]].map(|clear| {
        let folder = Folder::new();
        folder.write("textures/chassis.png", encoded(&[[200, 0, 0, 255]; 8], ImageFormat::Png));
        folder.write("textures/mark.png", encoded(&[[200, 0, 0, 255], clear], ImageFormat::Png));
        let mut textures = textures(&folder);
        (skin(&mut textures, "chassis", &["mark"]), skin(&mut textures, "mark", &[]))
    });
    assert_eq!(skins[0], skins[1]);
    let (layered, alone) = &skins[0];
    assert!(layered.iter().all(|pixel| pixel[..3] == [200, 0, 0]), "{layered:?}");
    assert_eq!(alone, &[[200, 0, 0, 0], [255, 255, 255, 0]]);
}

#[test]
fn sgi_files_read_raw_and_run_length_with_one_to_four_channels() {
    let folder = Folder::new();
    folder.write("textures/black.png", encoded(&[[0, 0, 0, 255]], ImageFormat::Png));
    let planes: [&[&[u8]]; 4] =
        [&[&[10, 10], &[30, 40]], &[&[255, 255], &[255, 0]], &[&[1, 2], &[3, 4]], &[&[0, 255], &[255, 255]]];
    let top_row_first = [
        [[30, 30, 30, 255], [40, 40, 40, 255], [10, 10, 10, 255], [10, 10, 10, 255]],
        [[30, 30, 30, 255], [0, 0, 0, 0], [10, 10, 10, 255], [10, 10, 10, 255]],
        [[30, 255, 3, 255], [40, 0, 4, 255], [10, 255, 1, 255], [10, 255, 2, 255]],
        [[30, 255, 3, 255], [40, 0, 4, 255], [0, 0, 0, 0], [10, 255, 2, 255]],
    ];
    for (channels, expected) in (1..).zip(top_row_first) {
        for run_length in [false, true] {
            folder.write("textures/mark.rgb", sgi([2, 2], &planes[..channels], run_length));
            assert_eq!(skin(&mut textures(&folder), "black", &["mark"]), expected, "{channels} channels, {run_length}");
        }
    }
}

#[test]
fn a_name_means_rgb_then_png_then_jpeg_then_the_rest_and_the_workspace_before_stock() {
    assert_eq!(IMAGE_EXTENSIONS[..3], ["rgb", "png", "jpg"]);
    let folder = Folder::new();
    let grey = |rank: usize| 10 + 15 * rank as u8;
    for (rank, extension) in IMAGE_EXTENSIONS.iter().enumerate() {
        let pixel = [grey(rank), grey(rank), grey(rank), 255];
        let bytes = ImageFormat::from_extension(extension)
            .map_or_else(|| sgi([1, 1], &[&[&[grey(rank)]]], false), |format| encoded(&[pixel], format));
        folder.write(&format!("textures/hull.{extension}"), bytes);
    }
    let mut textures = textures(&folder);
    for (rank, extension) in IMAGE_EXTENSIONS.iter().enumerate() {
        let found = skin(&mut textures, "hull", &[]);
        assert!(
            found.len() == 1 && found[0][0].abs_diff(grey(rank)) <= 2,
            "{extension}: {:?}",
            textures.take_problems()
        );
        std::fs::remove_file(folder.path(&format!("textures/hull.{extension}"))).unwrap();
        assert!(textures.refresh());
    }
    assert!(skin(&mut textures, "hull", &[]).len() > 1 && textures.take_problems().is_empty());
}

#[test]
fn a_corrupt_gigantic_or_missing_image_gives_one_message_and_the_default_skin() {
    let folder = Folder::new();
    folder.write("textures/cut.png", &encoded(&[[1, 2, 3, 4]; 64], ImageFormat::Png)[..50]);
    folder.write("textures/words.jpg", "not an image");
    folder.write("textures/short.rgb", &sgi([2, 1], &[&[&[1, 2]]], true)[..521]);
    folder.write("textures/vast.rgb", sgi([60_000, 60_000], &[&[], &[], &[], &[]], false));
    folder.write("textures/wide.png", encoded(&[[0; 4]; 5000], ImageFormat::Png));
    folder.write("secret.png", encoded(&[[1, 2, 3, 255]], ImageFormat::Png));
    let mut textures = textures(&folder);
    let default = skin(&mut textures, "hull", &[]);
    let unreadable = ["cut", "words", "short"].map(|name| (name, "can't be read"));
    for (name, cause) in unreadable.into_iter().chain([
        ("vast", "60000×60000"),
        ("wide", "1 to 4096"),
        ("../secret", "no texture named"),
    ]) {
        assert!(skin(&mut textures, "hull", &[name]) == default, "{name}");
        assert_eq!(textures.for_team(&"any".into(), Some(&name.into())), None);
        let problems = textures.take_problems();
        assert!(
            problems.len() == 1 && problems[0].to_string().contains(cause) && problems[0].to_string().contains(name),
            "{problems:?}"
        );
    }
}

#[test]
fn a_team_takes_the_texture_of_its_name_unless_another_is_chosen() {
    let folder = Folder::new();
    folder.write("textures/Les Bleus é.png", encoded(&[[0, 0, 255, 255]], ImageFormat::Png));
    let (mut textures, team) = (textures(&folder), Name::from("Les Bleus é"));
    assert_eq!(textures.for_team(&team, None), Some(team.clone()));
    assert_eq!(textures.for_team(&team, Some(&"flames".into())).as_deref(), Some("flames"));
    assert_eq!(textures.for_team(&"Nobody".into(), None), None);
    assert_eq!(textures.take_problems(), []);
}

#[test]
fn clones_and_stock_fighters_differ_in_pattern_and_so_in_greyscale() {
    let clones = (0..8).map(|clone| format!("Sentry#{clone}")).collect();
    let fighters =
        ["Sentry", "Hunter", "Brawler", "Rocketeer", "Rammer", "Strafer", "Miner"].map(String::from).to_vec();
    for names in [clones, fighters] {
        let liveries: Vec<TeamStyle> = names.iter().map(|name| TeamStyle::of(name, None)).collect();
        assert_eq!(liveries.iter().map(|livery| livery.pattern).collect::<HashSet<_>>().len(), names.len());
        assert_eq!(liveries.iter().map(|livery| livery.colour).collect::<HashSet<_>>().len(), names.len());
    }
    let [red, green, blue] = TeamStyle::of("Red", None).colour;
    assert!(red > 3 * green.max(blue));
}

#[test]
fn two_teams_in_a_small_match_never_share_a_colour() {
    let folder = Folder::new();
    let entrant = |team: &str| Entrant { team: Some(team.into()), ..Entrant::one(folder.location("dummy.rover")) };
    assert_eq!(TeamStyle::of("Zapper", None).colour, TeamStyle::of("Sentry", None).colour);
    let game =
        Game::new(folder.setup(&folder.location("yard.scenario"), &["Zapper", "Sentry"].map(entrant)), 1).unwrap();
    let match_scene = MatchScene::new(game.setup().clone(), game.state().world.terrain(), &mut textures(&folder), &[]);
    assert_eq!(match_scene.colour(0), TeamStyle::of("Zapper", None).colour);
    assert_ne!(match_scene.colour(0), match_scene.colour(1));
}

#[test]
fn a_frame_draws_the_rovers_in_view_and_no_others() {
    let folder = Folder::new();
    let game = folder.game("yard.scenario", &["dummy.rover", "dummy.rover"]);
    let mut snapshot = Snapshot::default();
    game.take_snapshot(&mut snapshot);
    let match_scene = MatchScene::new(game.setup().clone(), game.state().world.terrain(), &mut textures(&folder), &[]);
    let drawn = |x: f32| {
        let camera = Camera { target: glam::Vec3::X * x, yaw: 1.57, pitch: 0.8, distance: 12.0 };
        match_scene
            .frame(Interpolation { before: &snapshot, now: &snapshot, blend: 1.0 }, camera, 1.5, None, Sensors::Nobody)
            .instance_count()
    };
    assert_eq!(drawn(0.0), drawn(100.0) + 2);
}

#[test]
fn the_renderer_asks_for_no_more_than_a_small_adapter_offers_and_for_all_its_picture_size() {
    let small = wgpu::Limits { max_texture_dimension_2d: 4096, ..wgpu::Limits::downlevel_webgl2_defaults() };
    let asked = roverwire::render::required_limits(small.clone());
    assert!(asked.check_limits(&small) && asked.max_texture_dimension_2d == 4096);
}
