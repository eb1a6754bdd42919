//! What shots hit, when, and how hard.

use super::{DRIVES, body, fires, healths, scene, watching};
use crate::support::{assert_near, numbers_of, play, ticks_of};

#[test]
fn fire_while_reloading_is_dropped_and_fired_comes_on_the_next_tick() {
    for weapon in ["laser", "gun", "torch"] {
        let wiring = format!(
            "beat = clock; gun = {weapon}, at = [2, 2]; beat.tick -> gun.fire{}",
            watching("gun", "fired ready")
        );
        let mut game = scene().hero(&wiring).dummy(1.5, 0.0).start();
        let log = play(&mut game, 40);
        assert_eq!(ticks_of(&log, "say_fired"), [1, 16, 31], "{weapon}");
        let ready = numbers_of(&log, "say_ready");
        assert_eq!((0..40).filter(|&tick| ready[tick] == 1.0).collect::<Vec<_>>(), [0, 15, 30]);
        let record = game.state().rovers[0].record;
        assert_eq!((healths(&game), record.shots, record.damage_dealt), (vec![100.0, 70.0], 3, 30.0));
    }
}

#[test]
fn a_shot_reaches_as_far_as_its_range_and_no_farther() {
    for (weapon, range) in [("laser", 12.0), ("gun", 12.0), ("torch", 1.5)] {
        for (gap, health) in [(range - 0.05, 90.0), (range + 0.05, 100.0)] {
            let game = scene().hero(&fires(weapon, 1)).dummy(gap + 0.5, 0.0).after(30);
            assert_eq!(body(&game, 1).health, health, "{weapon} at {gap}");
        }
    }
}

#[test]
fn a_faster_rocket_arrives_sooner_and_is_weaker() {
    // The target's hull is 5.9 m off. A speed out of range is clamped.
    for (speed, lands_on, damage) in [(6, 30, 40.0), (24, 8, 20.0), (999, 8, 20.0)] {
        let rocket = format!("rocket, set = {{ speed = {speed} }}");
        let mut game = scene().hero(&fires(&rocket, 1)).dummy(6.4, 0.0).after(lands_on);
        assert_eq!(healths(&game), [100.0, 100.0]);
        play(&mut game, 1);
        assert_eq!(healths(&game), [100.0, 100.0 - damage]);
    }
}

#[test]
fn a_blast_hurts_those_beside_it_but_not_those_behind_a_wall() {
    let game = scene().hero(&fires("rocket", 1)).wall(5.0, 0.1).dummy(4.3, 1.0).dummy(5.6, 0.0).after(30);
    assert!(body(&game, 1).health < 100.0 && body(&game, 2).health == 100.0, "{:?}", healths(&game));
}

#[test]
fn a_shot_does_not_inherit_the_shooters_speed() {
    let game = scene().hero(&format!("{DRIVES}; {}", fires("gun", 30))).after(32);
    assert!(body(&game, 0).velocity.x > 3.0);
    assert_near(game.state().world.shots()[0].velocity.x, 30.0, 0.001);
}

#[test]
fn a_mine_spares_its_own_team_bursts_under_an_enemy_and_expires() {
    let layer = format!("{DRIVES}; {}", fires("mines", 1));
    let chased = scene().hero(&layer).rover("tracks", "at = [-8, 0]", DRIVES).after(90);
    assert!(body(&chased, 0).health == 100.0 && body(&chased, 1).health < 70.0, "{:?}", healths(&chased));
    assert_eq!(chased.state().world.shots(), []);
    let mut game = scene().hero(&fires("mines", 1)).after(145);
    assert_eq!(game.state().world.shots().len(), 1);
    play(&mut game, 10);
    assert_eq!((game.state().world.shots().len(), healths(&game)), (0, vec![100.0]));
}

#[test]
fn a_turret_swings_at_its_rate_and_aims_what_it_carries() {
    let wiring = "top = turret, at = [2, 2], set = { angle = 90 }; gun = laser, on = 'top'; top.aimed -> gun.fire";
    let mut game =
        scene().hero(&format!("{wiring}{}", watching("gun", "fired"))).dummy(5.0, 0.0).dummy(0.0, 5.0).start();
    let fired = ticks_of(&play(&mut game, 15), "say_fired");
    assert!(matches!(fired[..], [10 | 11]), "{fired:?}");
    assert_eq!(healths(&game), [100.0, 100.0, 90.0]);
}

#[test]
fn a_level_shot_passes_under_a_raised_rover_and_a_raised_block() {
    for weapon in ["laser", "gun"] {
        let shelf = scene().block("at = [4, 0], size = [2, 2], base = 0.6, top = 0.8").hero(&fires(weapon, 10));
        let game = shelf.rover("tracks", "at = [4, 0], z = 0.8", "").dummy(8.0, 0.0).after(30);
        assert_eq!(healths(&game), [100.0, 100.0, 90.0], "{weapon}");
        assert_near(body(&game, 1).position.z, 0.8, 0.001);
    }
}

#[test]
fn the_fastest_shot_hits_the_thinnest_wall_and_the_smallest_rover_at_every_offset() {
    for weapon in ["railgun", "gun", "laser"] {
        for step in 0..=20u8 {
            let (x, y) = (3.0 + 0.37 * f32::from(step), 0.03 * f32::from(step) - 0.3);
            let range = || scene().hero(&fires(weapon, 1)).rover("tiny", &format!("at = [{x}, {y}]"), "");
            assert_eq!(body(&range().after(20), 1).health, 90.0, "{weapon} at {x}, {y}");
            assert_eq!(body(&range().wall(x - 0.33, 0.01).after(20), 1).health, 100.0, "{weapon} at {x}, {y}");
        }
    }
}

#[test]
fn a_shot_fired_while_pressing_on_a_rover_or_a_wall_hits_it_and_nothing_beyond() {
    for weapon in ["laser", "gun", "railgun", "torch"] {
        let rammer = format!("{DRIVES}; {}", fires(weapon, 45).replace("[2, 2]", "[4, 2]"));
        let game = scene().hero(&rammer).dummy(1.2, 0.0).dummy(9.0, 0.0).after(46);
        assert!(body(&game, 1).position.x - body(&game, 0).position.x < 1.02);
        assert_eq!(healths(&game), [100.0, 90.0, 100.0], "{weapon}");
        let game = scene().hero(&rammer).wall(2.0, 0.01).dummy(2.55, 0.0).after(46);
        assert!(body(&game, 0).touches > 0 && game.state().rovers[0].record.shots == 1);
        assert_eq!((healths(&game), game.state().world.shots().len()), (vec![100.0; 2], 0), "{weapon}");
    }
}

#[test]
fn after_a_ram_shots_hit_where_the_rover_is_and_not_where_it_was() {
    let sniper = |x: f32| format!("at = [{x}, -6], heading = 90");
    let rammed = || scene().rover("cushion", "at = [2, 0]", "").hero(DRIVES);
    let now = body(&rammed().after(61), 0).position.x;
    assert!(now > 4.0);
    for (x, health) in [(2.0, 100.0), (now + 0.45, 90.0), (now + 0.55, 100.0)] {
        let game = rammed().rover("tracks", &sniper(x), &fires("laser", 60)).after(61);
        assert_eq!(body(&game, 0).health, health, "at {x}");
    }
}
