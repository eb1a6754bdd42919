//! Heat, the ring, the ceiling, layouts, and time-outs that go by damage.

use std::collections::BTreeSet;

use roverwire::base::Value;
use roverwire::game::{Game, Verdict};

use super::{Scene, body, fires, healths, scene, watching};
use crate::support::{Folder, YARD, assert_mentions, assert_near, numbers_of, play, ticks_of, written};

const HEAT: &str = "heat = { capacity = 100, cooling = 10, recovery = 25 }";
const HOLDS_TRIGGER: &str = "beat = clock; gun = hot_laser, at = [2, 2]; beat.tick -> gun.fire";

/// The ticks on which the hero fires, in ten seconds.
fn shots(scene: &Scene) -> Vec<u32> {
    ticks_of(&play(&mut scene.start(), 300), "say_fired").into_iter().map(|tick| tick - 1).collect()
}

#[test]
fn a_held_trigger_overheats_and_fires_again_only_when_the_rover_is_cold() {
    let hero = format!("{HOLDS_TRIGGER}{}", watching("gun", "fired"));
    // The third shot passes the capacity, and 100 at 25 a second take 120 ticks to lose.
    let hot = shots(&scene().with(HEAT).hero(&hero));
    assert_eq!(hot[..3], [0, 15, 30]);
    assert_near(hot[3], 150.0, 1.0);
    assert_eq!(shots(&scene().hero(&hero)).len(), 20, "without the key there is no heat");
}

#[test]
fn wiring_reads_heat_as_a_share_and_armour_keeps_it_in() {
    let heat_after_a_second = |armour: &str| {
        let hero = format!("{}{}; {armour}", fires("hot_laser", 1), watching("gun", "heat"));
        let heats = numbers_of(&play(&mut scene().with(HEAT).hero(&hero).start(), 32), "say_heat");
        assert_eq!(heats[1], 0.0);
        heats[31]
    };
    assert_near(heat_after_a_second(""), 0.3, 1e-4);
    // Four plates double its health, and so halve its cooling.
    assert_near(heat_after_a_second("a = armour; b = armour; c = armour; d = armour"), 0.35, 1e-4);
}

#[test]
fn a_healer_rests_while_its_rover_is_warm() {
    let health = |keys: &str| {
        let patient = scene().with(keys).hero(&fires("rocket", 1)).rover("tracks", "at = [4, 0]", "mend = healer");
        let (mut game, mut healths) = (patient.start(), Vec::new());
        for ticks in [90, 180] {
            game.run_until(ticks);
            healths.push(body(&game, 1).health);
        }
        healths[1] - healths[0]
    };
    assert_near(health(""), 9.0, 0.01);
    // It makes 30 of heat a second, and the rover loses 10.
    assert_near(health(HEAT), 3.0, 0.2);
}

#[test]
fn of_a_heap_of_charges_only_those_go_off_that_there_is_heat_for() {
    let charges = (0..4).map(|index| format!("c{index} = charge, at = [2, {index}]; go.start -> c{index}.detonate;"));
    let bomber = format!("go = startup; {}", charges.collect::<String>());
    let harm = |keys: &str| 100.0 - f64::from(healths(&scene().with(keys).hero(&bomber).dummy(4.0, 0.0).after(5))[1]);
    assert!(harm("") > 40.0);
    assert_near(harm(HEAT), harm("") / 2.0, 0.5);
}

#[test]
fn the_ring_closes_on_time_and_burns_only_those_outside_it() {
    let hero = format!("gps = position_sensor{}", watching("gps", "to_ring"));
    let mut game = scene().with("ring = { closes = [1, 2], radius = 5 }").hero(&hero).dummy(6.0, 0.0).start();
    let to_ring = numbers_of(&play(&mut game, 61), "say_to_ring");
    let corner = 20.0 * 2f64.sqrt();
    for (tick, radius) in [(0, corner), (30, corner), (45, (corner + 5.0) / 2.0), (60, 5.0)] {
        assert_near(to_ring[tick], radius, 1e-3);
    }
    let before = healths(&game);
    game.run_until(91);
    assert_near(before[1] - healths(&game)[1], 6.0, 1e-3);
    assert_eq!(healths(&game)[0], 100.0);
    assert_near(game.summary().rovers[1].damage_taken.world, 100.0 - f64::from(healths(&game)[1]), 1e-3);
}

#[test]
fn the_ceiling_burns_a_flyer_and_spares_a_rover_that_stands_as_high() {
    let flyer = "lift = lifter, at = [2, 2], facing = 'up', set = { thrust = 1 }";
    let tower = scene().with("ceiling = 1").block("at = [9, 0], size = [4, 4], top = 3");
    let game = tower.rover("cushion", "at = [0, 0]", flyer).rover("tracks", "at = [9, 0], z = 3", "").after(60);
    assert!(body(&game, 0).position.z > 1.0 && body(&game, 1).position.z > 2.9);
    assert!(healths(&game)[0] < 95.0 && healths(&game)[1] == 100.0, "{:?}", healths(&game));
}

#[test]
fn the_ceiling_comes_down_with_the_ring() {
    let hero = format!("gps = position_sensor{}", watching("gps", "ceiling"));
    let mut game = scene().with("ceiling = 6\nring = { closes = [1, 2], radius = 5 }").hero(&hero).start();
    let ceilings = numbers_of(&play(&mut game, 70), "say_ceiling");
    assert_eq!(ceilings[30], 6.0);
    assert_near(ceilings[69], 0.3, 1e-5);
}

#[test]
fn the_seed_picks_one_layout_and_a_block_with_none_is_in_them_all() {
    let hero = format!("eye = sonar, at = [2, 2]{}", watching("eye", "distance"));
    let wall = |x: f32, layout: u8| format!("at = [{x}, 0], size = [1, 4], top = 2, layout = {layout}");
    let aside = "at = [0, 9], size = [1, 1], top = 1, layout = 9";
    let walls = scene().hero(&hero).block(&wall(3.5, 1)).block(&wall(5.5, 2)).block(aside).wall(8.5, 1.0);
    let setup = walls.start().setup().clone();
    let distance = |seed| {
        let mut game = Game::new(setup.clone(), seed).unwrap();
        game.keep_log(true);
        numbers_of(&play(&mut game, 1), "say_distance")[0].round() as u32
    };
    assert_eq!((0..40).map(distance).collect::<BTreeSet<_>>(), BTreeSet::from([3, 5, 8]));
}

#[test]
fn a_time_out_goes_to_the_rover_that_has_dealt_most_though_it_has_less_health() {
    let rules = "rules = @fight_to_the_end, set = { seconds = 2 }";
    let ring = scene().with("ring = { closes = [0, 0.1], radius = 5 }").referee(rules);
    let game = ring.dummy(-2.0, 0.0).rover("tracks", "at = [6, 0], heading = 180", &fires("hot_laser", 1)).after(90);
    assert!(healths(&game)[1] < healths(&game)[0]);
    assert_eq!(game.state().verdict, Some(Verdict::Won(1)));
    let idle = scene().referee(rules).dummy(0.0, 0.0).dummy(5.0, 0.0).after(90);
    assert_eq!(idle.state().verdict, Some(Verdict::Draw));
}

#[test]
fn a_survivor_that_has_hardly_fought_loses_to_whoever_has_dealt_most() {
    let verdict = |least: u32| {
        let rules = format!("rules = @fight_to_the_end, set = {{ least_damage = {least} }}");
        let ring = scene().with("ring = { closes = [0, 0.1], radius = 3 }").referee(&rules);
        let fight = ring.dummy(0.0, 0.0).rover("tracks", "at = [0, 9]", &fires("killer", 1)).dummy(5.0, 9.0);
        fight.after(600).state().verdict
    };
    assert_eq!([0, 50].map(verdict), [Some(Verdict::Won(0)), Some(Verdict::Won(1))]);
}

#[test]
fn of_two_teams_the_survivor_wins_so_one_hit_and_a_quick_end_gain_nothing() {
    let ring = scene().with("ring = { closes = [0, 0.1], radius = 3 }");
    let rules = "rules = @fight_to_the_end, set = { least_damage = 50 }";
    let duel = ring.referee(rules).dummy(0.0, 0.0).rover("tracks", "at = [6, 0], heading = 180", &fires("laser", 1));
    let game = duel.after(600);
    assert_eq!((healths(&game)[0], game.state().verdict), (90.0, Some(Verdict::Won(0))));
}

#[test]
fn damage_count_names_no_leader_until_somebody_is_ahead() {
    let referee = format!("count = damage_count{}", watching("count", "leader dealt"));
    let log = play(&mut scene().referee(&referee).hero(&fires("laser", 5)).dummy(4.0, 0.0).start(), 10);
    let leaders = written(&log, "say_leader");
    assert_eq!((&leaders[0].1, &leaders[9].1), (&Value::Text("".into()), &Value::Text("player".into())));
    assert_eq!(numbers_of(&log, "say_dealt")[9], 10.0);
}

#[test]
fn a_rule_that_makes_no_sense_is_refused_by_its_key() {
    let folder = Folder::new();
    for (key, cause) in [
        ("heat = { capacity = 0, cooling = 1, recovery = 1 }", "`heat`"),
        ("heat = { capacity = 100 }", "cooling"),
        ("ring = { closes = [9, 9], radius = 3 }", "the earlier second first"),
        ("ring = { closes = [1, 9], radius = nan }", "`radius`"),
        ("heat = true", "expected keys in braces"),
        ("rivals = [{ rover = 'nobody' }]", "no rover named `nobody`"),
        ("ceiling = -1", "`ceiling`"),
    ] {
        folder.write("bad.scenario", format!("{YARD}{key}\n"));
        assert_mentions(folder.run("check bad.scenario").exits(1).err, &[cause, "bad.scenario:5"]);
    }
}
