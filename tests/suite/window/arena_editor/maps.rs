//! Brushes, and the images that go in and out.

use image::{DynamicImage, GrayImage, Luma, RgbImage, RgbaImage};
use roverwire::game::Passability;

use crate::support::{Folder, assert_near, play};
use crate::window::player::Player;

fn export(player: &mut Player, map: &str, file: &str) -> DynamicImage {
    player.click("Export…");
    player.pick("Map", map);
    player.fill("File", file);
    player.click("Export");
    image::open(player.path("maps").join(file)).unwrap()
}

#[test]
fn each_brush_changes_only_what_is_under_it_and_one_undo_takes_a_stroke_back() {
    let mut player = Player::designing("Land");
    player.add_hills();
    player.click("From above");
    player.brush("Raise", [0.0, 0.0], 29);
    player.brush("Lower", [10.0, 0.0], 29);
    player.save();
    let heights = |player: &Player| [0.0, 5.0, 10.0].map(|x| player.saved_height("land", [x, 0.0]));
    let [peak, between, lake] = heights(&player);
    assert!(peak > 2.0 && lake < -1.0, "{peak} {lake}");
    assert_near(between, 0.5, 0.001);

    player.brush("Smooth", [0.0, 0.0], 29);
    player.brush("Level", [12.5, 0.0], 59);
    player.save();
    let [smoothed, _, levelled] = heights(&player);
    assert!((1.0..peak - 0.1).contains(&smoothed) && levelled > lake + 0.5, "{smoothed} {levelled}");
    for _ in 0..2 {
        player.undo();
    }
    player.save();
    assert_eq!(heights(&player), [peak, between, lake]);

    player.brush("Paint", [-10.0, 10.0], 20);
    player.brush("Paint", [10.0, 10.0], 20);
    player.brush("Erase", [10.0, 10.0], 20);
    let blend = export(&mut player, "blend of layer 2", "rock.png").into_luma8();
    assert_eq!([(40, 20), (120, 20), (40, 100)].map(|pixel| blend[pixel][0]), [255, 0, 0]);
    player.click("Add layer");
    player.click("Move layer 3 up");
    let layers = &player.arena().ground.as_ref().unwrap().layers;
    assert_eq!(layers.iter().map(|layer| &*layer.texture).collect::<Vec<_>>(), ["frost", "ice", "rock"]);
}

#[test]
fn an_image_of_the_wrong_size_or_kind_is_explained_and_changes_nothing() {
    let mut player = Player::designing("Land");
    player.add_hills();
    player.brush("Raise", [0.0, 0.0], 9);
    let (exported, before) = (export(&mut player, "heights", "good.png"), player.design().clone());
    assert_eq!((exported.width(), exported.height(), exported.color()), (161, 121, image::ColorType::L16));
    let path = |file: &str| player.path("maps").join(file);
    GrayImage::new(100, 121).save(path("narrow.png")).unwrap();
    RgbImage::from_pixel(161, 121, [200, 10, 10].into()).save(path("red.png")).unwrap();
    RgbaImage::new(161, 121).save(path("clear.png")).unwrap();
    GrayImage::new(161, 121).save(path("photo.jpg")).unwrap();
    GrayImage::new(5000, 1).save(path("huge.png")).unwrap();
    std::fs::write(path("words.png"), "no image").unwrap();
    std::fs::write(path("cut.png"), &std::fs::read(path("good.png")).unwrap()[..90]).unwrap();
    let cases = [
        ("narrow.png", "the image is 100×121, and the map is 161×121"),
        ("red.png", "has colours"),
        ("clear.png", "transparent"),
        ("photo.jpg", "not a PNG"),
        ("huge.png", "a side may be 1 to 4096"),
        ("words.png", "not a PNG"),
        ("cut.png", "the image can't be read"),
        ("missing.png", "the file can't be read"),
    ];
    player.click("Import…");
    for (file, message) in cases {
        player.fill("File", file);
        player.click("Import");
        assert!(player.sees(message) && *player.design() == before, "{file}");
    }
    player.shot("editor-import");
    player.click("Cancel");

    player.brush("Lower", [5.0, 5.0], 9);
    assert!(*player.design() != before);
    player.open("maps/good.png");
    player.click("Import");
    assert!(*player.design() == before);
    player.fill("Points x", "100");
    player.open("maps/narrow.png");
    player.click("Import");
    player.save();
    assert_eq!(player.saved_height("land", [0.0, 0.0]), -4.0);

    player.click("Export…");
    player.fill("File", "good.png");
    assert!(player.sees("There is such a file already") && player.sees("Replace it"));
    player.fill("File", "notes.txt");
    player.click("Export");
    assert!(player.sees("must end in .png") && !player.path("maps/notes.txt").exists());
}

/// Each lane runs east, and is 4 m wide. It has a bank of this slope, or a ford of this depth.
const LANES: [(f32, f32); 10] = [
    (0.0, 0.0),
    (0.28, 0.0),
    (0.32, 0.0),
    (0.43, 0.0),
    (0.47, 0.0),
    (0.68, 0.0),
    (0.72, 0.0),
    (0.0, 0.45),
    (0.0, 0.55),
    (0.0, 0.0),
];

#[test]
fn the_exported_slope_map_agrees_with_where_rovers_can_drive() {
    let middle = |lane: usize| 18.0 - 4.0 * lane as f32;
    let scenario = |y: f32| {
        format!(
            "challenge = true\nstarts = [{{ at = [-16.0, {y:?}] }}]\n[arena]\nsize = [40.0, 40.0]\n\
             blocks = [{{ at = [0.0, -18.0], size = [0.1, 4.0], top = 1.0 }}]\n\
             ground = {{ heights = 'lanes', range = [-2.0, 8.0] }}\n"
        )
    };
    let heights = image::ImageBuffer::from_fn(161, 161, |column, row| {
        let (x, (slope, depth)) = (column as f32 / 4.0 - 20.0, LANES[(row as usize / 16).min(9)]);
        let height = 0.2 + slope * (x + 4.0).clamp(0.0, 8.0)
            - (depth + 0.2) * ((9.0 - x.abs()) / 4.0).clamp(0.0, 1.0) * f32::from(depth > 0.0);
        Luma([((height + 2.0) / 10.0 * 65535.0).round() as u16])
    });
    let folder = Folder::new();
    heights.save(folder.path("lanes.png")).unwrap();
    let mut player = Player::with(&[("", ""), ("scenarios/lanes.scenario", &scenario(0.0))]);
    heights.save(player.path("scenarios/lanes.png")).unwrap();
    player.open("scenarios/lanes.scenario");
    player.click("Edit");
    player.click("Terrain");
    player.click("Slope map");
    player.shot("editor-slopes");
    let map = export(&mut player, "slopes", "slopes.png").into_rgb8();

    let engine = "motor = engine_large, set = { throttle = 1.0 }, at = [0, 1]";
    let jet = "jet = thruster, set = { thrust = 0.6 }, at = [0, 2]";
    let rovers =
        [("wheeled_small", engine, "wheels"), ("treaded_small", engine, "treads"), ("hover_medium", jet, "hovers")];
    let mut crossed = Vec::new();
    for (chassis, parts, word) in rovers {
        folder.rover_on(chassis, "it.rover", parts);
        let is_open = |colour: [u8; 3]| {
            let (passage, _, meaning) = Passability::KEY.into_iter().find(|(_, own, _)| *own == colour).unwrap();
            passage == Passability::All || meaning.to_lowercase().contains(word)
        };
        for lane in 0..LANES.len() {
            let is_promised = (16..=128).all(|column| is_open(map[(column, 16 * lane as u32 + 8)].0));
            folder.write("lanes.scenario", scenario(middle(lane)));
            let mut game = folder.game("lanes.scenario", &["it.rover"]);
            let has_crossed = (0..60).any(|_| {
                play(&mut game, 10);
                let body = game.state().world.body(0);
                let is_unharmed = body.health == body.rig.health;
                is_unharmed && body.position.x > 12.0 && (body.position.y - middle(lane)).abs() < 1.5
            });
            assert_eq!(
                has_crossed,
                is_promised,
                "{chassis} in lane {lane}, at {}",
                game.state().world.body(0).position
            );
            crossed.extend(has_crossed.then_some(lane));
        }
    }
    assert_eq!(crossed, [&[0, 1, 2, 3, 7][..], &[0, 1, 2, 3, 4, 5, 7], &[0, 1, 7, 8]].concat());
}
