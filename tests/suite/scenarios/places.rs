//! Doors, hills and water.

use roverwire::game::Game;

use super::{DRIVES, begin, stage};
use crate::support::{Folder, assert_near, numbers_of, play};
use crate::world::{body, watching};

/// A wall across x = 5, with a door in the middle and a gap at its north end.
const WALL: &str = "arena.buildings = [{ at = [5, 0], plan = '''\n+\n \n+\n|\n+\nA\n+\n|\n+\n|\n+\n''' }]";

#[test]
fn a_door_opens_for_a_rover_unless_it_is_locked_and_a_navigator_knows_which() {
    let seeker =
        "motor = engine, set = { throttle = 1 }; treads = treads; way = navigator, set = { x = 10 }; turn = @steer_to
        way.bearing -> turn.bearing; turn.left -> treads.left; turn.right -> treads.right";
    let unlocks = "gate = door, set = { door = 'A', locked = true }; go = startup; wait = timer, set = { seconds = 4 }
        go.start -> wait.start; wait.done -> gate.locked, value = false";
    let mut game = begin(&stage(WALL, unlocks, &[("hero", DRIVES)]));
    game.run_until(120);
    assert_near(body(&game, 0).position.x, 4.35, 0.1);
    game.run_until(180);
    assert!(body(&game, 0).position.x > 7.0);
    let widest_swing = |referee: &str| {
        let mut game = begin(&stage(WALL, referee, &[("hero", seeker)]));
        let swings: Vec<f32> = (0..200).map(|_| (game.step(), body(&game, 0).position.y.abs()).1).collect();
        assert!(body(&game, 0).position.x > 7.0);
        swings.into_iter().fold(0.0, f32::max)
    };
    assert!(widest_swing("") < 0.5 && widest_swing("gate = door, set = { door = 'A', locked = true }") > 3.0);
}

/// The ground's height follows x, with the hero at x = -10, where it is 0.
fn land(chassis: &str, hero: &str, height: impl Fn(f32) -> f32) -> Game {
    let keys = "arena.ground = { heights = 'land', range = [-10, 20] }\nstarts = [{ at = [-10, 0] }]\nopponents = [{ rover = 'dummy', at = [0, 0] }]";
    let folder: Folder = stage(keys, "", &[]);
    let shade = |column: u32, _| image::Luma([((height(column as f32 / 4.0 - 20.0) + 10.0) / 30.0 * 65535.0) as u16]);
    std::fs::create_dir(folder.path("it")).unwrap();
    image::ImageBuffer::from_fn(161, 9, shade).save(folder.path("it/land.png")).unwrap();
    folder.rover_on(chassis, "hero.rover", hero);
    begin(&folder)
}

#[test]
fn a_slope_stops_wheels_before_treads() {
    let climbs = |chassis: &str, slope: f32| {
        let mut game = land(chassis, DRIVES, |x| (x + 7.0).clamp(0.0, 4.0) * slope);
        game.run_until(150);
        body(&game, 0).position.x > -3.0
    };
    let results =
        [0.4, 0.6, 0.8].map(|slope| ["wheeled_medium", "treaded_medium"].map(|chassis| climbs(chassis, slope)));
    assert_eq!(results, [[true, true], [false, true], [false, false]]);
}

#[test]
fn a_hill_blocks_sight_and_shots() {
    let hero = format!(
        "eye = radar; gun = laser, at = [4, 1]; beat = clock; beat.tick -> gun.fire{}",
        watching("eye", "count")
    );
    let outcome = |top: f32| {
        let mut game = land("treaded_medium", &hero, |x| (top - (x + 5.0).abs() * 0.3).max(0.0));
        let log = play(&mut game, 30);
        (numbers_of(&log, "say_count")[20], body(&game, 1).health < body(&game, 1).rig.health)
    };
    assert_eq!([0.1, 0.7].map(outcome), [(1.0, true), (0.0, false)]);
}

#[test]
fn deep_water_drowns_wheels_and_floats_a_hover() {
    let lake = |x: f32| -((x + 8.0) * 0.25).clamp(0.0, 2.0);
    let [mut wheels, mut hover] = [
        ("wheeled_medium", DRIVES),
        (
            "hover_medium",
            "a = thruster, set = { thrust = 1 }, at = [0, 1]; b = thruster, set = { thrust = 1 }, at = [0, 2]",
        ),
    ]
    .map(|(chassis, hero)| land(chassis, hero, lake));
    wheels.run_until(400);
    hover.run_until(60);
    assert!(!body(&wheels, 0).is_alive());
    assert!(
        body(&hover, 0).position.x > -6.0
            && body(&hover, 0).position.z == 0.0
            && body(&hover, 0).health == body(&hover, 0).rig.health
    );
}
