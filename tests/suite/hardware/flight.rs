//! Lift, attitude, falls, and what a rotor survives.

use glam::Vec2;
use roverwire::base::GRAVITY;
use roverwire::game::Game;

use super::{HOVER, TANK, body, is_whole, last, lints, on, play_until, rotor, scene, size, stat, watching};
use crate::support::{assert_mentions, assert_near, numbers_of, play};

const ALOFT: &str = "at = [0, 0], z = 10";

fn lifters(facing: &str, thrust: f32) -> String {
    let keys = format!("facing = '{facing}', set = {{ thrust = {thrust} }}");
    format!("a = thruster, at = [2, 1], {keys}; b = thruster, at = [2, 3], {keys}")
}

#[test]
fn vertical_thrusters_lift_by_what_their_force_has_over_the_weight() {
    for (facing, thrust) in [("up", 1.0), ("down", -1.0)] {
        let game = scene().rover(HOVER, "at = [0, 0]", &lifters(facing, thrust)).after(15);
        let flyer = body(&game, 0);
        let ideal = (2.0 * stat("thruster", "force") / f64::from(flyer.mass()) - f64::from(GRAVITY)) * 0.5;
        // The air takes a little.
        assert_near(flyer.climb, 0.93 * ideal, 0.05 * ideal);
        assert!(flyer.position.z > 0.5 && flyer.ground.is_none() && flyer.tilt.length() < 1e-3, "{flyer:?}");
    }
    for (facing, thrust) in [("up", -1.0), ("down", 1.0), ("up", 0.5)] {
        let game = scene().rover(HOVER, "at = [0, 0]", &lifters(facing, thrust)).after(30);
        assert!(body(&game, 0).position.z == 0.0 && is_whole(&game, 0), "{facing} at {thrust}");
    }
}

#[test]
fn the_lift_lint_warns_exactly_when_full_thrust_cannot_lift_the_rover() {
    let mut outcomes = Vec::new();
    for (facing, thrust) in [("up", 1.0), ("down", -1.0)] {
        for ballast in ["", "w = deadweight, at = [2, 2]", "v = deadweight, at = [1, 2]; w = deadweight, at = [3, 2]"] {
            let wiring = format!("{}; {ballast}", lifters(facing, thrust));
            let flies = body(&scene().rover(HOVER, "at = [0, 0]", &wiring).after(30), 0).position.z > 0.0;
            assert_eq!(lints(HOVER, &wiring).contains("too heavy to fly"), !flies, "{wiring}");
            outcomes.push(flies);
        }
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
    assert_eq!(lints(HOVER, &lifters("front", 1.0)), "");
}

#[test]
fn a_level_reads_the_right_handed_tilt_about_its_facing() {
    let wanted = [("front", 20.0, 0.0), ("back", -20.0, 0.0), ("left", 0.0, 30.0), ("right", 0.0, -30.0)];
    for (facing, when_rolled, when_nose_down) in wanted {
        let level = format!("it = level, facing = '{facing}'{}", watching("it", "angle"));
        for (keys, angle) in [(", roll = 20", when_rolled), (", pitch = -30", when_nose_down), ("", 0.0)] {
            let mut game = scene().rover(HOVER, ALOFT, &rotor(1.1, keys, &level)).start();
            assert_near(last(&play(&mut game, 45), "angle"), angle, 0.5);
            let basis = body(&game, 0).basis;
            assert_eq!((basis.y_axis.z > 0.1, basis.x_axis.z < -0.1), (keys.contains("roll"), keys.contains("pitch")));
        }
    }
    for facing in ["up", "down"] {
        let level = format!("it = level, facing = '{facing}'{}", watching("it", "angle"));
        for heading in [0, 100, -100, 180] {
            let log = scene().rover(TANK, &format!("at = [0, 0], heading = {heading}"), &level).log(2);
            assert_eq!(last(&log, "angle"), 0.0, "facing {facing} at {heading}");
        }
    }
}

#[test]
fn a_tumbling_level_goes_all_the_way_round_within_its_range() {
    // A thruster on the left rolls the right side down; one at the tail puts the nose down.
    for (facing, at) in [("front", "[2, 4]"), ("left", "[0, 2]")] {
        let wiring = format!(
            "it = level, at = [2, 2], facing = '{facing}'; jet = thruster, at = {at}, facing = 'up', set = {{ thrust = 0.2 }}{}",
            watching("it", "angle rate")
        );
        let log = scene().rover(HOVER, "at = [0, 0], z = 100", &wiring).log(90);
        let (angles, rates) = (numbers_of(&log, "say_angle"), numbers_of(&log, "say_rate"));
        assert!(angles.iter().all(|angle| (-180.0..180.0).contains(angle)));
        assert!(angles.iter().any(|angle| *angle > 160.0) && angles.iter().any(|angle| *angle < -160.0), "{angles:?}");
        for (pair, rate) in angles.windows(2).zip(&rates[1..]) {
            assert!(*rate > 0.0);
            assert_near((pair[1] - pair[0]).rem_euclid(360.0), rate / 30.0, 0.05);
        }
    }
}

#[test]
fn the_altitude_sensor_measures_from_the_floor_a_wall_or_a_rover() {
    let flyer = rotor(1.0, "", &format!("it = altitude_sensor{}", watching("it", "altitude climb")));
    for (x, below) in [(0.0, 0.0), (5.0, 2.0), (-5.0, size(TANK).z)] {
        let log =
            scene().wall(5.0, 2.0).rover(HOVER, &format!("at = [{x}, 0], z = 4"), &flyer).dummy(-5.0, 0.0).log(20);
        assert_near(last(&log, "altitude"), 4.0 - f64::from(below), 0.01);
        assert_near(last(&log, "climb"), 0.0, 0.01);
    }
    let log = scene().rover(HOVER, ALOFT, &format!("it = altitude_sensor{}", watching("it", "altitude climb"))).log(20);
    let heights = numbers_of(&log, "say_altitude");
    assert!(last(&log, "climb") < -5.0);
    assert_near(last(&log, "climb"), (heights[19] - heights[18]) * 30.0, 0.01);
}

#[test]
fn a_rotor_holds_its_heading_pitch_and_roll_and_regains_them_after_a_shove() {
    for (heading, pitch, roll) in [(120.0, 0.0, 0.0), (-170.0, 10.0, 0.0), (45.0, -8.0, 6.0), (0.0, 0.0, -10.0)] {
        let keys = format!(", heading = {heading}, pitch = {pitch}, roll = {roll}");
        let mut game = scene().rover(HOVER, ALOFT, &rotor(1.02, &keys, "w = deadweight, at = [4, 4]")).after(60);
        let check = |game: &Game| {
            assert_near(body(game, 0).heading(), heading, 0.5);
            assert_near(body(game, 0).basis.x_axis.z.asin().to_degrees(), pitch, 0.5);
            assert_near(body(game, 0).tilt.x.to_degrees(), roll, 0.5);
        };
        check(&game);
        let (mut state, tilt) = (game.state().clone(), body(&game, 0).tilt);
        state.world.shove(0, Vec2::new(-100.0, 150.0));
        game.restore(state);
        play(&mut game, 3);
        assert!(body(&game, 0).tilt.distance(tilt) > 0.02);
        play(&mut game, 45);
        check(&game);
    }
}

#[test]
fn leaning_forward_flies_forward_and_costs_lift() {
    let after = |lift: f64, keys: &str| body(&scene().rover(HOVER, ALOFT, &rotor(lift, keys, "")).after(60), 0).clone();
    assert!(after(1.0, "").position.distance(glam::Vec3::Z * 10.0) < 0.01);
    let leaning = after(1.0, ", pitch = -30");
    assert!(leaning.position.x > 3.0 && leaning.position.z < 9.0, "{}", leaning.position);
    assert!(after(1.0 / 30f64.to_radians().cos(), ", pitch = -30").position.z >= 10.0);
    assert!(after(1.0, ", roll = 30").position.y < -3.0);
}

#[test]
fn a_fall_hurts_more_from_higher_and_a_soft_landing_not_at_all() {
    let left = |z: f32, wiring: &str| {
        let mut game = scene().rover(HOVER, &format!("at = [0, 0], z = {z}"), wiring).start();
        play_until(&mut game, 600, |game| body(game, 0).ground.is_some());
        play(&mut game, 10);
        body(&game, 0).health / body(&game, 0).rig.health
    };
    let shares = [0.5, 2.0, 4.0, 8.0, 30.0].map(|z| left(z, ""));
    assert!(shares[0] == 1.0 && shares[4] == 0.0 && shares.is_sorted_by(|a, b| a > b), "{shares:?}");
    assert_eq!(left(8.0, &rotor(0.92, "", "")), 1.0);
}

#[test]
fn a_rotor_rover_lands_on_its_skids_on_the_floor_a_block_a_ramp_or_a_rover_and_takes_off_again() {
    let flyer = rotor(0.9, "", &on(120, "top.thrust, value = 0.5"));
    for (x, height) in [(0.0, 0.0), (5.0, 1.0), (10.0, 0.25), (-5.0, size(TANK).z)] {
        let ground = scene()
            .block("at = [5, 0], size = [2, 2], top = 1")
            .block("at = [10, 0], size = [6, 6], ramp_from = 0, top = 0.5");
        let mut game = ground.rover(HOVER, &format!("at = [{x}, 0], z = 2"), &flyer).dummy(-5.0, 0.0).start();
        play_until(&mut game, 100, |game| body(game, 0).ground.is_some());
        assert_near(body(&game, 0).position.z, height.into(), 0.001);
        game.run_until(119);
        assert!(body(&game, 0).ground.is_some() && is_whole(&game, 0) && is_whole(&game, 1), "at {x}");
        play(&mut game, 30);
        assert!(body(&game, 0).position.z > 2.0 && is_whole(&game, 0), "at {x}");
    }
}

#[test]
fn touching_a_wall_the_fence_or_a_rover_destroys_a_rotor_rover() {
    let flyer = rotor(1.003, ", pitch = -4", "");
    let nose = size(HOVER).x / 2.0;
    let scenes = [
        (scene().wall(3.1, 5.0).rover(HOVER, "at = [0, 0], z = 2", &flyer), 3.0),
        (scene().rover(HOVER, "at = [17, 0], z = 8", &flyer), 20.0),
        (scene().rover(HOVER, "at = [0, 0], z = 0.1", &flyer).dummy(3.0, 0.0), 3.0 - size(TANK).x / 2.0),
    ];
    for (scene, face) in scenes {
        let mut game = scene.start();
        play_until(&mut game, 200, |game| !is_whole(game, 0));
        assert!(!body(&game, 0).is_alive());
        assert_near(body(&game, 0).position.x + nose, face.into(), 0.03);
        assert!(game.state().rovers.len() == 1 || is_whole(&game, 1));
    }
}

#[test]
fn a_parked_rotor_rover_is_destroyed_by_being_rammed_or_landed_on() {
    let parked = || scene().rover(HOVER, "at = [0, 0]", &rotor(0.0, "", ""));
    assert!(is_whole(&parked().dummy(2.0, 0.0).after(60), 0));
    let others = [
        ("at = [-3, 0]", "motor = engine, set = { throttle = 1 }"),
        ("at = [0, 0], z = 1", ""),
        ("at = [0.9, 0], z = 1", ""),
    ];
    for (start, wiring) in others {
        let game = parked().rover(TANK, start, wiring).after(60);
        assert!(!body(&game, 0).is_alive() && body(&game, 1).is_alive(), "{start}");
        assert_eq!(body(&game, 1).position.z, 0.0);
    }
}

#[test]
fn resting_with_a_horizontal_or_an_opposed_rotor_destroys_a_rover_and_is_warned_of() {
    let rotors = |facings: &[&str]| -> String {
        facings.iter().enumerate().map(|(n, facing)| format!("r{n} = rotor, facing = '{facing}'\n")).collect()
    };
    for facings in [&["front"][..], &["left"], &["down"], &["up", "down"], &["up", "back"], &["up", "down", "up"]] {
        let wiring = rotors(facings);
        assert!(!body(&scene().hero(&wiring).after(1), 0).is_alive(), "{facings:?}");
        assert!(is_whole(&scene().rover(TANK, ALOFT, &wiring).after(10), 0), "{facings:?}");
        assert_mentions(lints(TANK, &wiring), &["doesn't face up"]);
    }
    assert!(is_whole(&scene().hero(&rotors(&["up", "up"])).after(30), 0));
    assert!(!lints(TANK, &rotors(&["up", "up"])).contains("face up"));
}

#[test]
fn a_flyer_clears_a_low_wall_and_the_rover_behind_it() {
    let flyer = rotor(1.016, ", pitch = -10", "");
    let game = scene().wall(3.0, 1.5).rover(HOVER, "at = [0, 0], z = 1.8", &flyer).dummy(5.0, 0.0).after(120);
    assert!(body(&game, 0).position.x > 7.0 && body(&game, 0).position.z < 2.2 && is_whole(&game, 0));
    assert_eq!(body(&game, 1).position.x, 5.0);
}

#[test]
fn rising_into_a_bridge_destroys_a_rotor_rover() {
    let bridge = scene().block("at = [0, 0], size = [6, 6], base = 2, top = 2.3");
    let mut game = bridge.rover(HOVER, "at = [0, 0]", &rotor(1.1, "", "")).start();
    play_until(&mut game, 120, |game| !body(game, 0).is_alive());
    assert_near(body(&game, 0).hull().top, 2.0, 0.15);
}
