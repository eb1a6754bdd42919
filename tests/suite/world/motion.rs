//! Driving, sliding, climbing and falling.

use super::{DRIVES, body, scene};
use crate::support::{assert_near, play};

const ORIGIN: &str = "at = [0, 0]";

#[test]
fn wheels_and_treads_reach_the_share_of_top_speed_that_the_throttle_asks_for() {
    for chassis in ["wheels", "tracks"] {
        for (throttle, speed) in [(1.0, 4.0), (-0.5, -2.0), (99.0, 4.0), (0.0, 0.0)] {
            let game =
                scene().rover(chassis, ORIGIN, &format!("motor = engine, set = {{ throttle = {throttle} }}")).after(60);
            assert_near(body(&game, 0).velocity.x, speed, 0.05);
            assert_near(body(&game, 0).position.y, 0.0, 0.01);
        }
    }
}

#[test]
fn wheels_turn_only_while_rolling_and_do_not_slip_sideways() {
    let steers = "wheel = steering, set = { angle = 15 }";
    assert_eq!(body(&scene().rover("wheels", ORIGIN, steers).after(30), 0).heading(), 0.0);
    let game =
        scene().rover("wheels", ORIGIN, &format!("{steers}; motor = engine, set = {{ throttle = 0.5 }}")).after(45);
    let rover = body(&game, 0);
    assert!(rover.heading() > 30.0 && rover.position.y > 0.5, "{rover:?}");
    assert_near(rover.along_and_across(rover.velocity).y, 0.0, 0.1);
}

#[test]
fn treads_run_opposite_ways_turn_on_the_spot() {
    let game = scene().hero(&format!("{DRIVES}; treads = treads, set = {{ left = -1, right = 1 }}")).after(20);
    assert_near(body(&game, 0).spin.to_degrees(), 180.0, 2.0);
    assert_near(body(&game, 0).position.length(), 0.0, 0.01);
}

#[test]
fn a_hover_slides_the_way_that_its_thruster_faces_and_coasts_while_treads_hold_still() {
    let pushes = "jet = thruster, at = [2, 2], facing = 'left', set = { thrust = 1 }; go = startup
        wait = timer, set = { seconds = 1 }; go.start -> wait.start; wait.done -> jet.thrust, value = 0";
    let mut game = scene().rover("cushion", ORIGIN, pushes).rover("tracks", "at = [5, 0]", pushes).after(30);
    // 2 m/s² against a drag of half the speed, for a second; then the drag alone, for another.
    assert_near(body(&game, 0).velocity.y, 1.57, 0.1);
    play(&mut game, 30);
    assert_near(body(&game, 0).velocity.y, 0.95, 0.1);
    assert_near(body(&game, 0).heading(), 0.0, 0.01);
    assert_near(body(&game, 1).position.y, 0.0, 0.01);
}

#[test]
fn a_spin_thruster_and_a_thruster_on_the_right_both_turn_a_hover_left() {
    for jet in ["spin_thruster", "thruster, at = [2, 0]"] {
        let game = scene().rover("cushion", ORIGIN, &format!("jet = {jet}, set = {{ thrust = 1 }}")).after(20);
        assert!(body(&game, 0).heading() > 5.0, "{jet}");
    }
}

#[test]
fn a_brake_overrides_the_engine() {
    let stops = "stop = brake; go = startup; wait = timer, set = { seconds = 1 }
        go.start -> wait.start; wait.done -> stop.force, value = 1";
    let game = scene().rover("wheels", ORIGIN, &format!("{DRIVES}; {stops}")).after(50);
    assert!(body(&game, 0).position.x > 2.0);
    assert_near(body(&game, 0).velocity.length(), 0.0, 0.01);
}

#[test]
fn upward_thrust_lifts_a_rover_only_if_it_beats_the_weight() {
    let height = |jet: &str| {
        let jet = format!("jet = {jet}, at = [2, 2], facing = 'up', set = {{ thrust = 1 }}");
        body(&scene().rover("cushion", ORIGIN, &jet).after(30), 0).position.z
    };
    assert!(height("thruster") == 0.0 && height("lifter") > 3.0);
}

#[test]
fn a_wall_and_the_fence_stop_a_rover() {
    assert_near(body(&scene().wall(5.0, 0.01).hero(DRIVES).after(120), 0).position.x, 4.5, 0.05);
    assert_near(body(&scene().hero(DRIVES).after(240), 0).position.x, 19.5, 0.05);
}

#[test]
fn a_rover_climbs_a_ramp_onto_a_raised_floor_and_drops_off_its_far_edge() {
    for chassis in ["wheels", "tracks"] {
        let ramp = scene().block("at = [4, 0], size = [4, 3], ramp_from = 0, top = 1");
        let mut game = ramp.block("at = [9, 0], size = [6, 3], top = 1").rover(chassis, ORIGIN, DRIVES).start();
        for (x, z, slack) in [(4.0, 0.5, 0.05), (9.0, 1.0, 0.001), (17.0, 0.0, 0.001)] {
            while body(&game, 0).position.x < x {
                play(&mut game, 1);
                assert!(game.state().tick < 300, "{chassis} is stuck at {}", body(&game, 0).position);
            }
            assert_near(body(&game, 0).position.z, z, slack);
        }
    }
}

#[test]
fn a_dropped_rover_lands_on_a_wall_or_on_another_rover_and_stays_there() {
    let dropped = |scene: super::Scene| scene.rover("tracks", "at = [0, 0], z = 6", "");
    for (scene, height) in [(dropped(scene()).wall(0.0, 0.4), 2.0), (dropped(scene()).dummy(0.2, 0.1), 0.5)] {
        let game = scene.after(90);
        assert_near(body(&game, 0).position.z, height, 0.001);
        assert_near(body(&game, 0).position.truncate().length(), 0.0, 0.01);
    }
}

#[test]
fn a_rover_drives_under_a_raised_block_but_not_under_a_low_one() {
    let reached = |base: f32| {
        let roof = format!("at = [4, 0], size = [1, 6], base = {base}, top = 2");
        body(&scene().block(&roof).hero(DRIVES).after(90), 0).position
    };
    assert!(reached(0.6).x > 8.0 && reached(0.6).z == 0.0);
    assert_near(reached(0.4).x, 3.0, 0.05);
}
