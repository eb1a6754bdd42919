//! Gathering, carrying and healing.

use roverwire::base::{LootKind, Value};
use roverwire::game::Game;

use super::{HOVER, Scene, TANK, body, is_whole, last, on, rotor, scene, size, stat, values, watching};
use crate::support::{assert_near, numbers_of, play, ticks_of};

const LOADS: &str = "tank = resource_accumulator; beat = clock; beat.tick -> tank.load";

fn capacity() -> u64 {
    stat("resource_accumulator", "capacity") as u64
}

fn piles(game: &Game) -> Vec<u64> {
    game.state().world.loot().iter().map(|loot| loot.amount.into()).collect()
}

#[test]
fn an_accumulator_loads_when_triggered_up_to_its_limit_and_leaves_the_rest() {
    let wiring = format!("tank = resource_accumulator{}{}", on(3, "tank.load"), watching("tank", "stored full"));
    let cases = [(70, 70, vec![]), (capacity(), capacity(), vec![]), (capacity() + 70, capacity(), vec![70])];
    for (amount, stored, left) in cases {
        let mut game = scene().pile(0.0, 0.0, amount).hero(&wiring).start();
        let log = play(&mut game, 5);
        assert_eq!(numbers_of(&log, "say_stored"), [0.0, 0.0, 0.0, 0.0, stored as f64]);
        assert_eq!((last(&log, "full") == 1.0, piles(&game)), (stored == capacity(), left));
        assert_eq!(u64::from(game.summary().rovers[0].resources), stored);
    }
    let two = scene().pile(0.0, 0.0, 3 * capacity()).hero(&format!("{LOADS}; spare = resource_accumulator")).after(3);
    assert_eq!(piles(&two), [capacity()]);
}

#[test]
fn an_accumulator_takes_only_resources_and_none_that_are_far_off_behind_a_wall_or_far_below() {
    let nose = size(TANK).x / 2.0;
    let around = scene().pile(0.0, 0.0, 1).pile(0.0, 0.7, 2).pile(0.0, 2.0, 4).loot("crate", 0.0, 0.0, 8);
    let walled =
        around.block(&format!("at = [{}, 0], size = [0.05, 1], top = 1", nose + 0.1)).pile(nose + 0.25, 0.0, 16);
    let game = walled.hero(LOADS).after(3);
    assert_eq!((body(&game, 0).cargo, piles(&game)), (3, vec![4, 8, 16]));
    let flyer = rotor(1.0, "", &LOADS.replace("accumulator", "accumulator, at = [3, 3]"));
    assert_eq!(piles(&scene().pile(0.0, 0.0, 5).rover(HOVER, "at = [0, 0], z = 2", &flyer).after(3)), [5]);
}

#[test]
fn cargo_makes_a_rover_slower_to_push_and_harder_to_ram() {
    let pushed = format!("{LOADS}; jet = thruster, at = [4, 2]{}", on(5, "jet.thrust, value = 1"));
    let [empty, laden] = [1, capacity()].map(|amount| {
        let alone = scene().pile(0.0, 0.0, amount).rover(HOVER, "at = [0, 0]", &pushed).after(6);
        let rammer = "jet = thruster, at = [2, 2], set = { thrust = 1 }";
        let rammed =
            scene().pile(0.0, 0.0, amount).rover(HOVER, "at = [0, 0]", LOADS).rover(HOVER, "at = [-2, 0]", rammer);
        (body(&alone, 0).mass(), body(&alone, 0).velocity.x, body(&rammed.after(20), 0).velocity.x)
    });
    assert!(laden.0 > 1.5 * empty.0);
    assert_near(laden.0 * laden.1, (empty.0 * empty.1).into(), 0.01);
    assert!(laden.2 > 0.1 && laden.2 < 0.85 * empty.2, "{laden:?} {empty:?}");
}

#[test]
fn neither_of_two_rovers_that_reach_for_the_same_loot_is_favoured() {
    let wiring = format!("{LOADS}; claw = loot_carrier; beat.tick -> claw.grab");
    let contest = scene().pile(0.0, 0.0, 9).loot("ball", 0.0, 0.0, 1);
    let contest = contest.rover(TANK, "at = [-0.9, 0]", &wiring).rover(TANK, "at = [0.9, 0]", &wiring).start();
    let mut wins = [0; 2];
    for seed in 0..100 {
        let mut game = Game::new(contest.setup().clone(), seed).unwrap();
        game.run_until(2);
        let [first, second] = [0, 1].map(|id| body(&game, id));
        assert!(first.cargo + second.cargo == 9 && first.carrying.is_some() != second.carrying.is_some());
        wins[0] += u32::from(first.cargo > 0);
        wins[1] += u32::from(first.carrying.is_some());
    }
    assert!(wins.iter().all(|wins| (35..=65).contains(wins)), "{wins:?}");
}

/// One of each type, 2 to 5 m off, and a rover that is nearer than any.
fn strewn(statements: &str) -> Scene {
    let loot = scene().pile(0.0, 3.0, 5).loot("ball", -4.0, 0.0, 1).loot("flag", 0.0, -5.0, 1);
    loot.loot("crate", 6.0, 0.0, 1).hero(statements).dummy(2.0, 1.5)
}

#[test]
fn a_loot_sensor_sees_loot_all_round_within_its_range_and_not_through_walls() {
    let eye = |keys: &str| format!("eye = loot_sensor{keys}{}", watching("eye", "count distance bearing"));
    let log = strewn(&eye("")).log(1);
    assert_eq!(last(&log, "count"), 4.0);
    assert_near(last(&log, "distance"), 3.0, 0.01);
    assert_near(last(&log, "bearing"), 90.0, 0.01);
    assert_eq!(last(&strewn(&eye(", set = { range = 4.5 }")).log(1), "count"), 2.0);
    assert_eq!(last(&strewn(&eye("")).wall(4.0, 1.0).log(1), "count"), 3.0);
}

#[test]
fn a_loot_sensor_sees_what_is_straight_below_a_flyer() {
    let flyer = rotor(1.0, "", &format!("eye = loot_sensor{}", watching("eye", "elevation")));
    assert_near(
        last(&scene().pile(0.0, 0.0, 5).rover(HOVER, "at = [0, 0], z = 5", &flyer).log(2), "elevation"),
        -90.0,
        0.1,
    );
}

#[test]
fn filter_loot_keeps_the_chosen_types_from_a_loot_sensor_or_a_radar() {
    for eye in ["loot_sensor", "radar, set = { width = 360 }"] {
        let cases = [
            ("", 1.0, 3.0),
            ("resources = false, ball = true", 1.0, 4.0),
            ("resources = false, flag = true, crate = true", 2.0, 5.0),
            ("resources = false, crate = true", 1.0, 6.0),
            ("ball = true, flag = true, crate = true", 4.0, 3.0),
        ];
        for (switches, count, distance) in cases {
            let wiring = format!("eye = {eye}; sieve = filter_loot, set = {{ {switches} }}; eye.contacts -> sieve.in");
            let log = strewn(&(wiring + &watching("sieve", "count distance"))).log(1);
            assert_eq!(last(&log, "count"), count, "{eye}: {switches}");
            assert_near(last(&log, "distance"), distance, 0.01);
        }
    }
}

#[test]
fn a_loot_carrier_grabs_one_thing_takes_it_along_and_drops_it() {
    let triggers = [on(1, "claw.grab"), on(3, "claw.grab"), on(5, "motor.throttle, value = 1"), on(60, "claw.drop")];
    let wiring =
        format!("claw = loot_carrier; motor = engine{}{}", triggers.concat(), watching("claw", "grabbed dropped kind"));
    let mut game = scene().pile(0.0, 0.0, 5).loot("flag", 0.6, 0.0, 1).loot("ball", 0.3, 0.0, 1).hero(&wiring).start();
    let mut log = play(&mut game, 60);
    let (carried, x) = (game.state().world.loot()[2], body(&game, 0).position.x);
    assert!(x > 3.0 && carried.position.x == x && carried.carrier == Some(0), "{carried:?}");
    log.extend(play(&mut game, 30));
    assert_eq!((ticks_of(&log, "say_grabbed"), ticks_of(&log, "say_dropped")), (vec![2], vec![61]));
    assert_eq!(values(&log, "kind"), vec![Value::text("ball"); 59]);
    let places: Vec<_> =
        game.state().world.loot().iter().map(|loot| (loot.position.x, loot.position.z, loot.carrier)).collect();
    assert_eq!(places, [(0.0, 0.0, None), (0.6, 0.0, None), (x, 0.0, None)]);
}

#[test]
fn a_destroyed_rover_leaves_what_it_carried_and_its_cargo_and_comes_back_empty() {
    let wiring =
        format!("claw = loot_carrier; tank = resource_accumulator{}{}", on(0, "claw.grab"), on(0, "tank.load"));
    let laden = scene().pile(0.5, 0.0, 40).loot("flag", 0.5, 0.0, 1).hero(&wiring);
    let mut game = laden.sniper("killer", 0.0, &[5]).respawning(1.0).after(5);
    assert_eq!((body(&game, 0).carrying, body(&game, 0).cargo), (Some(LootKind::Flag), 40));
    play(&mut game, 40);
    assert_eq!((is_whole(&game, 0), body(&game, 0).carrying, body(&game, 0).cargo), (true, None, 0));
    let left: Vec<_> = game
        .state()
        .world
        .loot()
        .iter()
        .map(|loot| (loot.kind, loot.amount, loot.position.length(), loot.carrier))
        .collect();
    assert_eq!(left, [(LootKind::Flag, 1, 0.0, None), (LootKind::Resources, 40, 0.0, None)]);
}

/// What a foe, hurt by a fall to this place, gains in a second from a healer at the origin.
fn healed(scene: Scene, facing: &str, x: f32, y: f32) -> f32 {
    let healer = format!("it = heal_other, at = [4, 2], facing = '{facing}'{}", on(40, "it.on, value = true"));
    let mut game = scene.hero(&healer).rover(TANK, &format!("at = [{x}, {y}], z = 3"), "").after(40);
    let before = body(&game, 1).health;
    assert!(!is_whole(&game, 1));
    play(&mut game, 30);
    body(&game, 1).health - before
}

#[test]
fn heal_other_heals_a_foe_that_is_close_in_the_way_that_it_faces() {
    let (rate, range, hull) = (stat("heal_other", "rate"), stat("heal_other", "range") as f32, size(TANK));
    assert!(range <= 1.5);
    for (facing, x, y) in
        [("front", hull.x + 0.05, 0.0), ("front", hull.x + range - 0.05, 0.0), ("left", 0.0, hull.y + 0.3)]
    {
        assert_near(healed(scene(), facing, x, y), rate, 0.01);
    }
    for (x, y) in [(hull.x + range + 0.05, 0.0), (-hull.x - 0.05, 0.0), (0.0, hull.y + 0.05)] {
        assert_eq!(healed(scene(), "front", x, y), 0.0, "at {x}, {y}");
    }
    assert_eq!(healed(scene().wall(hull.x / 2.0 + 0.3, 1.0), "front", hull.x + 0.6, 0.0), 0.0);
}

#[test]
fn heal_other_stops_at_full_health_and_never_heals_its_own_rover() {
    let healer = format!("it = heal_other, at = [7, 2], set = {{ on = true }}{}", watching("it", "healing"));
    let mut game = scene().rover(TANK, "at = [0, 0], z = 2", &healer).rover(TANK, "at = [2, 0], z = 2", "").start();
    let mut healing = numbers_of(&play(&mut game, 150), "say_healing");
    healing.dedup();
    assert_eq!((healing, is_whole(&game, 0), is_whole(&game, 1)), (vec![0.0, 1.0, 0.0], false, true));
}

#[test]
fn a_self_healer_mends_at_its_rate_while_it_is_on_and_no_further_than_full() {
    let wiring = format!("it = self_healer{}{}", on(32, "it.on, value = false"), on(62, "it.on, value = true"));
    let mut game = scene().hero(&wiring).sniper("laser", 0.0, &[1]).after(2);
    let hurt = f64::from(body(&game, 0).rig.health) - stat("laser", "damage");
    for _ in 0..2 {
        play(&mut game, 30);
        assert_near(body(&game, 0).health, hurt + stat("self_healer", "rate"), 0.01);
    }
    play(&mut game, 300);
    assert!(is_whole(&game, 0));
}
