//! Aiming up and down, and rockets that burst at a distance.

use glam::Vec3;
use roverwire::game::Game;
use roverwire::world::Effect;

use super::{HOVER, TANK, body, is_whole, last, lints, on, play_until, rotor, scene, stat, watching};
use crate::support::{STOCK, assert_mentions, assert_near, play};

/// Degrees above the horizon of the shot that left in the last tick.
pub fn shot_elevation(game: &Game) -> Option<f32> {
    game.effects().iter().find_map(|effect| match effect {
        Effect::Fired { direction, .. } => Some(direction.z.asin().to_degrees()),
        _ => None,
    })
}

/// A hover 6 m up, with a rover on the floor 45 degrees below its nose.
fn looking_down(others: &str) -> Game {
    scene().rover(HOVER, "at = [0, 0], z = 6", &rotor(1.0, "", others)).dummy(6.3, 0.0).start()
}

#[test]
fn a_rotors_pitch_aims_a_fixed_weapon() {
    for pitch in [-45.0, -20.0, 0.0, 30.0] {
        let gun = format!("gun = laser, at = [3, 2]{}", on(45, "gun.fire"));
        let game =
            scene().rover(HOVER, "at = [0, 0], z = 10", &rotor(1.2, &format!(", pitch = {pitch}"), &gun)).after(46);
        assert_near(shot_elevation(&game).unwrap(), pitch, 0.5);
    }
}

#[test]
fn a_weapon_aims_down_only_from_the_edge_and_facing_out() {
    let places = [("at = [3, 3]", true), ("at = [2, 3]", false), ("at = [0, 3]", false), ("at = [1, 4]", false)];
    for (place, aims) in places {
        let gun = format!("gun = laser, {place}, set = {{ elevation = -45 }}{}", on(5, "gun.fire"));
        let mut game = looking_down(&gun);
        game.run_until(6);
        assert_near(shot_elevation(&game).unwrap(), if aims { -45.0 } else { 0.0 }, 0.01);
        assert_eq!(!is_whole(&game, 1), aims, "{place}");
        assert_eq!(lints(HOVER, &rotor(1.0, "", &gun)).contains("`gun.elevation` does nothing"), !aims, "{place}");
    }
}

#[test]
fn a_radar_and_a_sonar_look_down_only_from_the_edge() {
    for kind in ["radar", "sonar"] {
        for (place, sees) in [("[4, 2]", true), ("[3, 2]", false)] {
            let eye = format!("eye = {kind}, at = {place}, set = {{ elevation = -45 }}; iff = filter_iff");
            let wiring = format!("{eye}; eye.contacts -> iff.in{}", watching("iff", "seen elevation"));
            let log = play(&mut looking_down(&wiring), 3);
            assert_eq!(last(&log, "seen") == 1.0, sees, "{kind} at {place}");
            if sees {
                assert_near(last(&log, "elevation"), -45.0, 2.0);
            }
            assert_eq!(lints(HOVER, &rotor(1.0, "", &wiring)).contains("`eye.elevation` does nothing"), !sees);
        }
    }
}

#[test]
fn a_wired_elevation_is_warned_of_too_and_an_unused_one_is_not() {
    let gun = format!("motor = engine, set = {{ throttle = 1 }}; gun = laser, at = [3, 2]{}", on(0, "gun.fire"));
    assert_eq!(lints(TANK, &gun), "");
    assert_mentions(lints(TANK, &(gun + &on(0, "gun.elevation, value = -20"))), &["`gun.elevation` does nothing"]);
}

#[test]
fn a_turret_aims_steeply_down_only_from_the_edge() {
    // The rotor takes the middle of a medium hover.
    let lift = "top = rotor, at = [0, 0], facing = 'up', set = { thrust = 0.52 }";
    for (place, wanted, reached) in
        [("[5, 1]", -45.0, -45.0), ("[3, 3]", -45.0, -45.0), ("[3, 1]", -45.0, -10.0), ("[3, 1]", 45.0, 45.0)]
    {
        let wiring = format!(
            "{lift}; mount = turret, at = {place}, set = {{ elevation = {wanted} }}; gun = laser, on = 'mount'{}",
            on(15, "gun.fire")
        );
        let game = scene().rover("hover_large", "at = [0, 0], z = 6", &wiring).after(16);
        assert_near(shot_elevation(&game).unwrap(), reached, 0.01);
        assert_eq!(lints("hover_large", &wiring).contains("`mount` points down by 10° at most"), reached != wanted);
    }
}

#[test]
fn a_timed_rocket_bursts_at_speed_times_timer() {
    let [slowest, fastest, range] = ["slowest", "fastest", "range"].map(|name| stat("timed_rocket_launcher", name));
    for speed in (0..=6).map(|step| slowest + (fastest - slowest) * f64::from(step) / 6.0) {
        for timer in [0.0, 0.01, 0.25, 0.5, 0.77, 1.0, 1.49, 1.8, 3.3, 7.0] {
            let gun = format!("gun = timed_rocket_launcher, set = {{ speed = {speed}, timer = {timer} }}");
            let mut game = scene().rover(TANK, "at = [-17, 0]", &(gun + &on(0, "gun.fire"))).start();
            let (mut muzzle, mut burst) = (Vec3::NAN, Vec3::NAN);
            play_until(&mut game, 240, |game| {
                for effect in game.effects() {
                    match *effect {
                        Effect::Fired { from, .. } => muzzle = from,
                        Effect::Burst { at, .. } => burst = at,
                        _ => {}
                    }
                }
                burst.is_finite()
            });
            let distance = (speed * timer).min(range);
            assert_near(muzzle.distance(burst), distance, speed / 30.0);
            assert_near(game.state().tick, distance / speed * 30.0, 1.01);
        }
    }
}

#[test]
fn a_timed_burst_hurts_a_rover_that_the_rocket_would_have_missed() {
    for (timer, is_hurt) in [(1.0, true), (0.5, false), (1.6, false)] {
        let gun = format!("gun = timed_rocket_launcher, at = [3, 1], set = {{ speed = 10, timer = {timer} }}");
        let game = scene().hero(&(gun + &on(0, "gun.fire"))).dummy(10.0, 1.5).after(60);
        assert_eq!(!is_whole(&game, 1), is_hurt, "at {timer} s");
    }
}

#[test]
fn the_timed_launcher_is_larger_and_slower_than_the_plain_one() {
    let [timed, plain] = ["timed_rocket_launcher", "rocket_launcher"].map(|kind| {
        let [along, across] = STOCK.component(kind).unwrap().hardware.as_ref().unwrap().cells;
        let fired = ["", ", set = { speed = 0 }", ", set = { speed = 999 }"]
            .map(|keys| scene().hero(&format!("gun = {kind}{keys}{}", on(0, "gun.fire"))).after(2));
        (along * across, body(&fired[0], 0).mass(), fired.map(|game| game.state().world.shots()[0].velocity.x))
    });
    assert!(timed.0 > plain.0 && timed.1 > plain.1);
    assert!(timed.2.iter().zip(plain.2).all(|(timed, plain)| *timed < plain), "{timed:?} {plain:?}");
}
