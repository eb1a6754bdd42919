//! Sensors that tell the way, and the navigator at the wheel.

use glam::{Vec2, Vec3};

use super::{FOLLOWS_GUIDE, HOVER, Scene, TANK, body, is_whole, last, on, rotor, scene, stat, watching};
use crate::support::{assert_near, numbers_of, play, ticks_of};

#[test]
fn a_compass_tells_the_heading_and_the_short_way_to_its_course() {
    for (heading, course, bearing) in [(0.0, 90, 90.0), (30.0, 0, -30.0), (170.0, -170, 20.0), (-100.0, 500, -120.0)] {
        let wiring = format!("it = compass, set = {{ course = {course} }}{}", watching("it", "heading bearing"));
        let log = scene().rover(TANK, &format!("at = [0, 0], heading = {heading}"), &wiring).log(2);
        assert_near(last(&log, "heading"), heading, 0.01);
        assert_near(last(&log, "bearing"), bearing, 0.01);
    }
}

#[test]
fn a_spin_sensors_rates_add_up_to_the_turn_about_each_axis() {
    let sensor = format!("it = spin_sensor{}", watching("it", "roll pitch spin"));
    for (keys, turned) in
        [(", roll = 20", [20.0, 0.0, 0.0]), (", pitch = -15", [0.0, 15.0, 0.0]), (", heading = 70", [0.0, 0.0, 70.0])]
    {
        let log = scene().rover(HOVER, "at = [0, 0], z = 10", &rotor(1.0, keys, &sensor)).log(60);
        for (output, degrees) in ["say_roll", "say_pitch", "say_spin"].into_iter().zip(turned) {
            assert_near(numbers_of(&log, output).iter().sum::<f64>() / 30.0, degrees, 0.5);
        }
    }
}

/// A square circuit, run anticlockwise.
fn on_circuit(start: &str, more: &str) -> Scene {
    let track = "tracks = [{ points = [[0, 0], [10, 0], [10, 10], [0, 10], [0, 0]], width = 1 }]";
    let wiring =
        format!("it = track_sensor, at = [2, 2]{more}{}", watching("it", "on_track offset bearing found lost"));
    scene().marks(track).rover(HOVER, start, &wiring)
}

#[test]
fn a_track_sensor_tells_where_the_track_is_and_which_way_it_runs() {
    let cases = [
        ("at = [5, -0.3]", 1.0, 0.3, 0.0),
        ("at = [5, 1], heading = 20", 0.0, -1.0, -20.0),
        ("at = [10.4, 5], heading = 100", 1.0, 0.4, -10.0),
    ];
    for (start, on_track, offset, bearing) in cases {
        let log = on_circuit(start, "").log(1);
        assert_eq!(last(&log, "on_track"), on_track, "{start}");
        assert_near(last(&log, "offset"), offset, 0.01);
        assert_near(last(&log, "bearing"), bearing, 0.01);
    }
    let log = on_circuit(&format!("at = [5, {}]", -stat("track_sensor", "range") - 0.1), "").log(1);
    assert_eq!((last(&log, "on_track"), numbers_of(&log, "say_offset")), (0.0, vec![]));
    let log = on_circuit("at = [5, -2], heading = 90", "; jet = thruster, at = [0, 2], set = { thrust = 0.3 }").log(75);
    assert!(
        matches!((&ticks_of(&log, "say_found")[..], &ticks_of(&log, "say_lost")[..]), ([found], [lost]) if found < lost)
    );
}

#[test]
fn past_any_corner_of_a_circuit_a_track_sensor_points_along_the_next_stretch() {
    for (at, heading) in [("10.3, -0.2", 0), ("10.2, 10.3", 90), ("-0.3, 10.2", 180), ("-0.2, -0.3", -90)] {
        assert_near(last(&on_circuit(&format!("at = [{at}], heading = {heading}"), "").log(1), "bearing"), 90.0, 0.01);
    }
}

#[test]
fn a_waypoint_sensor_points_at_the_chosen_waypoint_and_counts_round() {
    let sensor = |index: f32| {
        format!(
            "it = waypoint_sensor, set = {{ index = {index} }}{}",
            watching("it", "count distance bearing x y reached")
        )
    };
    let (far, near) = ([2.0, 5.0, -36.87, 4.0, 4.0, 0.0], [2.0, 0.5, 90.0, 0.5, 0.0, 1.0]);
    for (index, wanted) in [(0.0, far), (1.7, near), (2.0, far), (-1.0, near)] {
        let marked = scene().marks("waypoints = [[4, 4], [0.5, 0]]").wall(3.0, 2.0);
        let log = marked.rover(TANK, "at = [1, 0], heading = 90", &sensor(index)).log(1);
        for (output, value) in ["count", "distance", "bearing", "x", "y", "reached"].into_iter().zip(wanted) {
            assert_near(last(&log, output), value, 0.01);
        }
    }
    let log = scene().hero(&sensor(0.0)).log(1);
    assert_eq!((log.len(), last(&log, "count")), (1, 0.0));
}

const STEERS_BY_GUIDE: &str = "motor = engine_large; wheel = steering; guide.bearing -> wheel.angle
    pace = expression, set = { formula = '(1 - there) * 0.35' }; guide.arrived -> pace.there; pace.out -> motor.throttle";
const DRIVERS: [&str; 3] = ["treaded_small", TANK, "wheeled_small"];

struct Trip {
    path: Vec<Vec3>,
    planned: f64,
    is_reachable: bool,
    has_arrived: bool,
}

/// Drives from the origin for up to 40 s, and must not be hurt.
fn trip(scene: Scene, chassis: &str, goal: Vec2) -> Trip {
    let driver = if chassis.starts_with("wheeled") { STEERS_BY_GUIDE } else { FOLLOWS_GUIDE };
    let guide = format!("guide = navigator, at = [3, 2], set = {{ x = {}, y = {} }}", goal.x, goal.y);
    let wiring = format!("{guide}; {driver}{}", watching("guide", "distance reachable arrived"));
    let mut game = scene.rover(chassis, "at = [0, 0]", &wiring).start();
    let log = play(&mut game, 1);
    let (planned, is_reachable) = (last(&log, "distance"), last(&log, "reachable") == 1.0);
    let mut trip = Trip { path: Vec::new(), planned, is_reachable, has_arrived: false };
    while game.state().tick < if is_reachable { 1200 } else { 240 } && !trip.has_arrived {
        trip.has_arrived = last(&play(&mut game, 1), "arrived") == 1.0;
        trip.path.push(body(&game, 0).position);
    }
    let end = body(&game, 0).position;
    assert!(is_whole(&game, 0) && trip.has_arrived == is_reachable, "{chassis} ended at {end}");
    assert_eq!(end.truncate().distance(goal) < 1.0, trip.has_arrived);
    trip
}

/// The trip arrives, and is about as long as the navigator said.
fn arrives(scene: Scene, chassis: &str, goal: Vec2) -> Vec<Vec3> {
    let Trip { path, planned, has_arrived, .. } = trip(scene, chassis, goal);
    assert!(has_arrived, "{chassis}");
    assert_near(path.windows(2).map(|step| step[0].distance(step[1])).sum::<f32>(), planned, 1.0 + 0.2 * planned);
    path
}

#[test]
fn the_navigator_leads_straight_over_open_floor_and_round_a_wall() {
    for chassis in DRIVERS {
        assert!(arrives(scene(), chassis, Vec2::new(10.0, 0.0)).iter().all(|at| at.y.abs() < 0.01));
        assert!(arrives(scene().wall(5.0, 1.0), chassis, Vec2::new(10.0, 0.0)).iter().any(|at| at.y.abs() > 5.0));
    }
}

#[test]
fn the_navigator_leads_out_of_a_u_shaped_trap() {
    for chassis in DRIVERS {
        let trap = scene().block("at = [3, 0], size = [0.2, 6], top = 1");
        let trap = trap.block("at = [0, 3], size = [6, 0.2], top = 1").block("at = [0, -3], size = [6, 0.2], top = 1");
        assert!(arrives(trap, chassis, Vec2::new(7.0, 0.0)).iter().any(|at| at.x < -3.0));
    }
}

/// A wall across the whole floor, with a door in it.
fn door(y: f32, width: f32) -> Scene {
    let half = |side: f32| format!("at = [5, {}], size = [0.3, 30], top = 1", y + side * (15.0 + width / 2.0));
    scene().block(&half(1.0)).block(&half(-1.0))
}

#[test]
fn the_navigator_leads_through_a_door_that_is_wide_enough_and_no_other() {
    for chassis in DRIVERS {
        for (y, width) in [(4.0, 2.5), (-3.25, 2.0), (6.1, 1.8)] {
            arrives(door(y, width), chassis, Vec2::new(10.0, 0.0));
        }
        assert!(!trip(door(4.0, 0.6), chassis, Vec2::new(10.0, 0.0)).is_reachable);
    }
}

/// A floor 1.2 m up, round (10, 0), with a ramp of this length to its near side.
fn stage(ramp: f32) -> Scene {
    let ramp = format!("at = [{}, 2], size = [{ramp}, 3], ramp_from = 0, top = 1.2", 7.0 - ramp / 2.0);
    scene().block("at = [10, 0], size = [6, 8], top = 1.2").block(&ramp)
}

#[test]
fn the_navigator_leads_up_a_ramp_onto_a_raised_floor() {
    for chassis in DRIVERS {
        for goal in [Vec2::new(10.0, 0.0), Vec2::new(8.5, -2.5)] {
            assert_near(arrives(stage(4.0), chassis, goal).last().unwrap().z, 1.2, 0.001);
        }
    }
}

#[test]
fn the_navigator_leads_over_a_ridge_by_ramps_that_lie_at_any_angle() {
    for chassis in DRIVERS {
        for heading in [20.0f32, 45.0, 110.0, -160.0] {
            let place = |x: f32, y: f32| Vec2::from_angle(heading.to_radians()).rotate(Vec2::new(x, y));
            let blocks = [
                (place(8.0, 0.0), "size = [4, 80], top = 1"),
                (place(4.0, 4.0), "size = [4, 3], ramp_from = 0, top = 1"),
                (place(12.0, -3.0), "size = [4, 3], ramp_from = 1, top = 0"),
            ];
            let ridge = blocks
                .iter()
                .fold(scene(), |scene, (at, keys)| scene.block(&format!("at = {at}, heading = {heading}, {keys}")));
            let path = arrives(ridge, chassis, place(13.0, 3.0));
            assert!(path.windows(2).all(|step| step[0].z - step[1].z < 0.05), "{chassis} fell at {heading}");
        }
    }
}

#[test]
fn wheels_are_led_round_a_ramp_that_only_treads_can_climb() {
    let goal = Vec2::new(10.0, 0.0);
    assert!(!trip(stage(2.0), "wheeled_small", goal).is_reachable);
    let both = || stage(2.0).block("at = [10, -6.5], size = [5, 3], heading = 90, ramp_from = 0, top = 1.2");
    for (chassis, goes_round) in [("treaded_small", false), ("wheeled_small", true)] {
        assert_eq!(arrives(both(), chassis, goal).iter().any(|at| at.y < -6.0), goes_round, "{chassis}");
    }
}

#[test]
fn a_walled_in_goal_is_reported_unreachable_and_approached() {
    let walls =
        ["[6, 0], size = [0.1, 4]", "[10, 0], size = [0.1, 4]", "[8, 2], size = [4, 0.1]", "[8, -2], size = [4, 0.1]"];
    let cell = walls.iter().fold(scene(), |scene, wall| scene.block(&format!("at = {wall}, top = 1")));
    let trip = trip(cell, TANK, Vec2::new(7.0, 0.0));
    assert!(!trip.is_reachable && trip.path.last().unwrap().x > 4.0);
}

#[test]
fn the_navigator_follows_a_goal_that_moves() {
    let wiring = format!(
        "guide = navigator, set = {{ x = 10 }}{}{}",
        on(20, "guide.x, value = -5"),
        watching("guide", "distance")
    );
    let distances = numbers_of(&scene().hero(&wiring).log(30), "say_distance");
    assert_eq!((distances[19], distances[29]), (10.0, 5.0));
}
