//! Drawing buildings.

use egui::{Key, Modifiers};
use glam::{ivec2, vec2, vec3};
use roverwire::base::Random;
use roverwire::design::{Compass, DecorationKind};
use roverwire::world::Terrain;

use crate::support::assert_near;
use crate::window::player::Player;

fn terrain(player: &Player) -> Terrain {
    player.arena().terrain(None, 0.0, &[], &mut Random::new(1))
}

fn builder() -> Player {
    let mut player = Player::designing("Base");
    player.click("Build");
    player.click("From above");
    player.click("Room");
    player.click_ground([0.0, 0.0]);
    player
}

#[test]
fn a_room_keeps_all_its_tiles_and_grows_without_moving_its_walls() {
    let mut player = builder();
    let tiles = || (-2..=2).flat_map(|x| (-2..=2).map(move |y| ivec2(x, y).as_vec2() * 2.0));
    let room = terrain(&player);
    assert_eq!((room.blocks().len(), tiles().filter(|&middle| room.is_open(middle, 0.85)).count()), (4, 25));

    player.click("Floor");
    player.drag_ground([-5.4, 2.0], [-8.0, 0.0]);
    assert_eq!(player.arena().buildings[0].extent(), ivec2(7, 5));
    assert_eq!(terrain(&player).blocks(), room.blocks());
    player.click("Opening");
    player.click_ground([-4.8, 0.0]);
    player.click("Kerb");
    player.drag_ground([-9.0, 3.0], [-5.0, 3.0]);
    player.click("Wall");
    player.drag_ground([1.0, 5.0], [1.0, 1.0]);
    player.click("Bare ground");
    player.click_ground([4.0, -4.0]);
    let plan = "\
+ + +-+-+-+-+-+
    |a a a|a a|
+=+=+ + + + + +
 a a|a a a|a a|
+ + + + + + + +
 a a a a a a a|
+ + + + + + + +
    |a a a a a|
+ + + + + + + +
    |a a a a  |
+ + +-+-+-+-+-+
";
    assert_eq!(player.arena().buildings[0].plan, plan);
}

#[test]
fn a_building_with_a_ramp_and_a_lamp_is_saved_put_down_again_and_turned() {
    let mut player = builder();
    player.click("Raised floor");
    player.drag_ground([2.0, 2.0], [4.0, -2.0]);
    player.click("Ramp");
    player.drag_ground([-2.0, 0.0], [0.0, 0.0]);
    let height = |player: &Player, x, y| terrain(player).support(vec3(x, y, 1.0)).height;
    for (x, wanted) in [(-2.9, 0.0125), (-1.0, 0.25), (0.9, 0.4875), (3.0, 0.5)] {
        assert_near(height(&player, x, 0.0), wanted, 0.001);
    }
    player.click("Decoration");
    player.click_ground([-2.0, 2.6]);
    assert!(player.sees("a decoration hangs on a wall"));
    player.click_ground([-2.0, 4.6]);
    let lamp = player.arena().buildings[0].decorations[0];
    assert_eq!((lamp.kind, lamp.tile, lamp.side), (DecorationKind::Lamp, [1, 0], Compass::North));

    player.click("Save for reuse");
    player.enter("Guard House");
    assert!(player.read("buildings/guard_house.building").contains("kind = \"lamp\""));
    for _ in 0..2 {
        player.wait();
    }
    player.click("guard_house");
    player.click_ground([13.0, 0.0]);
    player.press(Modifiers::NONE, Key::R);
    assert_near(height(&player, 13.0, -1.0), 0.25, 0.001);
    assert_near(height(&player, 13.0, 3.0), 0.5, 0.001);
    let (_, lamp) = player.arena().buildings[1].placed_decorations().next().unwrap();
    assert!(lamp.distance(vec2(8.1, -2.0)) < 0.001, "{lamp}");
    for _ in 0..3 {
        player.press(Modifiers::NONE, Key::R);
    }
    let [original, copy] = &player.arena().buildings[..] else { panic!() };
    assert_eq!((&original.plan, &original.tiles, &original.decorations), (&copy.plan, &copy.tiles, &copy.decorations));

    player.click("Opening");
    player.click_ground([-2.0, 4.7]);
    assert!(player.arena().buildings[0].decorations.is_empty());
    player.save();
    assert_eq!(&player.saved("base").scenario().arena, player.arena());

    std::fs::write(player.path("buildings/guard_house.building"), "plan = '+x+\\n'\ntile = 0.0").unwrap();
    player.click("guard_house");
    assert!(player.sees("a building's tile must be"));
}

#[test]
fn one_layout_shows_at_a_time_and_only_its_blocks_can_be_picked() {
    let scenario = "starts = [{ at = [-6, 0] }]
        [arena]
        size = [20, 20]
        blocks = [
          { at = [4, 4], size = [3, 3], top = 0.2, layout = 1 },
          { at = [4, 4], size = [2, 2], top = 0.2, layout = 2 },
          { at = [-6, 0], size = [2, 2], top = 1, layout = 2 },
        ]";
    let mut player = Player::editing(&[("scenarios/two.scenario", scenario)]);
    assert!(player.sees("is inside a wall or a block"), "every layout is checked");
    player.click("Build");
    player.click("From above");
    player.drag_ground([4.0, 4.0], [4.0, -4.0]);
    player.pick("Shown", "Layout 2");
    player.drag_ground([4.0, 4.0], [0.0, 4.0]);
    let places: Vec<_> = player.arena().blocks.iter().map(|block| block.at).collect();
    assert_eq!(places[..2], [vec2(4.0, -4.0), vec2(0.0, 4.0)]);
}
