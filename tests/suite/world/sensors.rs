//! What each sensor reports.

use roverwire::base::Value;

use super::{DRIVES, Scene, body, fires, scene, watching};
use crate::support::{assert_near, numbers_of, play, ticks_of, written};

fn first(scene: &Scene, output: &str) -> f64 {
    numbers_of(&play(&mut scene.start(), 1), &format!("say_{output}"))[0]
}

fn eye(part: &str) -> String {
    format!("eye = {part}{}", watching("eye", "contacts count seen distance bearing found lost"))
}

#[test]
fn a_radar_reports_the_nearest_of_the_rovers_within_its_arc_and_range() {
    let scene = scene().hero(&eye("radar")).dummy(8.0, -1.0).dummy(4.0, 3.0).dummy(1.0, 2.0).dummy(13.0, 0.0);
    assert_eq!(first(&scene, "count"), 2.0);
    assert_near(first(&scene, "distance"), 5.0, 0.001);
    assert_near(first(&scene, "bearing"), 36.87, 0.01);
    let (_, Value::Contacts(contacts)) = &written(&play(&mut scene.start(), 1), "say_contacts")[0] else { panic!() };
    assert_eq!(contacts.iter().map(|contact| (contact.id, contact.team)).collect::<Vec<_>>(), [(2, 2), (1, 1)]);
}

#[test]
fn a_bearing_is_from_the_nose_however_the_sensor_is_turned() {
    for sensor in ["radar", "sonar"] {
        for turned in ["facing = 'left'", "set = { angle = 450 }"] {
            let wiring = eye(&format!("{sensor}, at = [2, 2], {turned}"));
            let scene = scene().rover("tracks", "at = [0, 0], heading = 90", &wiring).dummy(-5.0, 0.0);
            assert_near(first(&scene, "bearing"), 90.0, 0.01);
        }
    }
}

#[test]
fn found_and_lost_fire_once_and_distance_only_while_there_is_a_contact() {
    let passer = scene().hero(&eye("radar")).rover("tracks", "at = [3, -6], heading = 90", DRIVES);
    let log = play(&mut passer.start(), 120);
    let ([found], [lost]) = (&ticks_of(&log, "say_found")[..], &ticks_of(&log, "say_lost")[..]) else { panic!() };
    assert!(*found > 0 && *lost > found + 30);
    assert_eq!(ticks_of(&log, "say_distance"), (*found..*lost).collect::<Vec<_>>());
    assert_eq!(ticks_of(&log, "say_seen").len(), 120);
}

#[test]
fn a_wall_hides_a_rover_from_radar_and_from_sonar() {
    let (radar, sonar) = (eye("radar"), eye("sonar, at = [2, 2]"));
    assert_eq!(first(&scene().hero(&radar).dummy(6.0, 0.0), "count"), 1.0);
    assert_eq!(first(&scene().hero(&radar).dummy(6.0, 0.0).wall(3.0, 0.01), "count"), 0.0);
    assert_near(first(&scene().hero(&sonar).dummy(6.0, 0.0), "distance"), 5.0, 0.001);
    assert_near(first(&scene().hero(&sonar).dummy(6.0, 0.0).wall(3.0, 1.0), "distance"), 2.0, 0.001);
}

#[test]
fn a_sonar_that_finds_nothing_reports_its_range() {
    let scene = scene().hero(&eye("sonar, set = { range = 2.5 }")).dummy(6.0, 0.0);
    assert_eq!([first(&scene, "distance"), first(&scene, "seen")], [2.5, 0.0]);
}

#[test]
fn a_narrow_rotating_radar_sees_every_rover_on_every_turn() {
    for spin in [1500, -900] {
        let place = |scene: Scene, degrees: u16| {
            let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
            scene.dummy(11.0 * cos, 11.0 * sin)
        };
        let ring = (3..360).step_by(13).fold(scene().hero(&eye(&format!("spinner, set = {{ spin = {spin} }}"))), place);
        let sweeps = written(&play(&mut ring.start(), 60), "say_contacts");
        for turn in sweeps.windows((360.0 * 30.0 / f32::abs(spin as f32)).ceil() as usize) {
            let sees =
                |id| turn.iter().any(|it| matches!(&it.1, Value::Contacts(seen) if seen.iter().any(|it| it.id == id)));
            assert_eq!((1..ring.rovers.len() as u32).find(|id| !sees(*id)), None, "from tick {}", turn[0].0);
        }
    }
}

#[test]
fn a_radar_sees_other_rovers_shots_but_not_its_own() {
    let shooter = format!("{}; {}", fires("rocket", 1), eye("radar, set = { width = 20 }"));
    let witness = "eye = radar, set = { width = 360 }; iff = filter_iff, set = { enemy = false, projectile = true }
        shots = log; eye.contacts -> iff.in; iff.found -> shots.in";
    let log = play(&mut scene().hero(&shooter).rover("tracks", "at = [0, 5]", witness).start(), 10);
    assert_eq!((ticks_of(&log, "say_found"), ticks_of(&log, "shots")), (vec![], vec![2]));
}

#[test]
fn an_iff_filter_keeps_enemies_at_first_and_takes_walls_for_other() {
    for (set, counts) in
        [("", [1.0, 0.0]), ("enemy = false, other = true", [0.0, 1.0]), ("enemy = false, teammate = true", [0.0; 2])]
    {
        let wiring = format!(
            "eye = sonar; iff = filter_iff, set = {{ {set} }}; eye.contacts -> iff.in{}",
            watching("iff", "count")
        );
        let scenes = [scene().hero(&wiring).dummy(4.0, 0.0), scene().hero(&wiring).wall(4.0, 1.0)];
        assert_eq!(scenes.map(|scene| first(&scene, "count")), counts, "with `{set}`");
    }
}

#[test]
fn a_bump_sensor_fires_once_when_the_rover_meets_a_wall() {
    let wiring = format!(
        "{DRIVES}; feel = bump_sensor; gps = position_sensor{}{}",
        watching("feel", "hit bearing"),
        watching("gps", "x")
    );
    let log = play(&mut scene().wall(4.0, 1.0).hero(&wiring).start(), 90);
    let hits = ticks_of(&log, "say_hit");
    assert_eq!(hits.len(), 1, "{hits:?}");
    assert_near(numbers_of(&log, "say_x")[hits[0] as usize], 3.0, 0.15);
    assert_near(numbers_of(&log, "say_bearing")[0], 0.0, 1.0);
}

#[test]
fn position_and_speed_sensors_tell_where_the_rover_is_and_how_it_moves() {
    let outputs = watching("gps", "x y z heading") + &watching("dial", "speed forward sideways spin");
    let wiring =
        format!("motor = engine, set = {{ throttle = -0.5 }}; gps = position_sensor; dial = speed_sensor{outputs}");
    let mut game = scene().rover("tracks", "at = [2, 3], heading = 90", &wiring).after(30);
    let y = f64::from(body(&game, 0).position.y);
    let log = play(&mut game, 1);
    let wanted = [
        ("x", 2.0),
        ("y", y),
        ("z", 0.0),
        ("heading", 90.0),
        ("speed", 2.0),
        ("forward", -2.0),
        ("sideways", 0.0),
        ("spin", 0.0),
    ];
    for (output, value) in wanted {
        assert_near(numbers_of(&log, &format!("say_{output}"))[0], value, 0.01);
    }
}

#[test]
fn a_health_sensor_counts_armour_and_reports_damage_on_the_next_tick() {
    let victim = format!("plate = armour; doc = health_sensor{}", watching("doc", "health share hurt damage"));
    let log = play(&mut scene().hero(&fires("laser", 1)).rover("tracks", "at = [4, 0]", &victim).start(), 4);
    assert_eq!(numbers_of(&log, "say_health"), [125.0, 125.0, 115.0, 115.0]);
    assert_near(numbers_of(&log, "say_share")[3], 0.92, 0.001);
    assert_eq!((ticks_of(&log, "say_hurt"), numbers_of(&log, "say_damage")), (vec![2], vec![10.0]));
}
