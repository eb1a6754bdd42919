//! The referee's parts.

use roverwire::base::{LootKind, Value};
use roverwire::game::Verdict;

use super::{DRIVES, begin, stage};
use crate::support::{numbers_of, play, ticks_of, total_resources, written};
use crate::world::{body, healths, watching};

const ZONE: &str = "arena.zones = [{ name = 'pit', at = [8, 0], size = [6, 6] }]";

#[test]
fn a_zone_sees_who_is_in_it_and_reports_each_stay_once_after_its_dwell() {
    let keys = format!("{ZONE}\nopponents = [{{ rover = 'dummy', at = [8, 2.2] }}]");
    let referee = format!("pit = zone, set = {{ zone = 'pit', dwell = 0.5 }}{}", watching("pit", "count dwelt team"));
    let log = play(&mut begin(&stage(&keys, &referee, &[("hero", DRIVES)])), 150);
    let counts = numbers_of(&log, "say_count");
    let entered = counts.iter().position(|count| *count == 2.0).unwrap() as u32;
    assert_eq!((counts[0], counts[149], ticks_of(&log, "say_dwelt")), (1.0, 1.0, vec![15, entered + 15]));
    assert_eq!(written(&log, "say_team"), [(15, "opponents".into()), (entered + 15, "player".into())]);
}

#[test]
fn a_zone_sees_loot_only_while_the_team_named_carries_it() {
    let keys = format!("{ZONE}\narena.loot = [{{ at = [2, 0], kind = 'ball' }}, {{ at = [8, 2.5], kind = 'ball' }}]");
    let referee = "pit = zone, set = { zone = 'pit', sees = 'ball', team = 'player' }; win = win, set = { team = 'player' }; pit.seen -> win.now";
    let verdict = |hero: &str| {
        let mut game = begin(&stage(&keys, referee, &[("hero", hero)]));
        game.run_until(150);
        game.state().verdict
    };
    assert_eq!(
        [verdict(DRIVES), verdict(&format!("{DRIVES}; claw = loot_carrier; beat = clock; beat.tick -> claw.grab"))],
        [None, Some(Verdict::Won(0))]
    );
}

#[test]
fn a_spawner_brings_rovers_and_loot_into_its_zone_where_a_hazard_hurts_them() {
    let keys = format!("{ZONE}\nopponents = [{{ rover = 'dummy', team = 'bugs', count = 0 }}]");
    let referee = format!(
        "beat = clock, set = {{ seconds = 1 }}; nest = spawner, set = {{ what = 'dummy', team = 'bugs', zone = 'pit' }}
         gift = spawner, set = {{ what = 'resources', amount = 7, zone = 'pit' }}; zap = hazard, set = {{ zone = 'pit', damage = 50 }}
         bugs = team_count, set = {{ team = 'bugs' }}; beat.tick -> nest.spawn; beat.tick -> gift.spawn; beat.tick -> zap.strike{}",
        watching("bugs", "rovers")
    );
    let mut game = begin(&stage(&keys, &referee, &[("hero", "")]));
    let log = play(&mut game, 62);
    let full = body(&game, 1).rig.health;
    assert_eq!(healths(&game)[1..], [full - 100.0, full - 50.0, full]);
    assert_eq!((numbers_of(&log, "say_rovers")[61], total_resources(&game)), (3.0, 21));
    let zone = &game.setup().scenario().arena.zones[0];
    assert!(
        game.state()
            .world
            .loot()
            .iter()
            .all(|loot| loot.kind == LootKind::Resources && zone.contains(loot.position.truncate()))
    );
}

#[test]
fn the_referee_talks_with_rovers_and_no_other_team_can_jam_it() {
    let hero = format!("link = radio; link.received -> link.send; link.a -> link.a{}", watching("link", "sender"));
    let jammer = "link = radio, set = { to_all = true, channel = 0 }; go = startup; go.start -> link.send";
    let referee = format!(
        "link = referee_radio, set = {{ team = 'player', a = 'ping' }}; go = startup; go.start -> link.send{}",
        watching("link", "a team")
    );
    let log = play(
        &mut begin(&stage(
            "opponents = [{ rover = 'jammer', at = [5, 5] }]",
            &referee,
            &[("hero", &hero), ("jammer", jammer)],
        )),
        9,
    );
    assert!(numbers_of(&log, "say_sender").contains(&-1.0));
    assert!(written(&log, "say_a").iter().any(|(_, value)| *value == Value::text("ping")));
    assert!(written(&log, "say_team").iter().all(|(_, team)| *team == Value::text("player")));
}

#[test]
fn a_score_adds_up_and_a_loss_beats_a_win_in_the_same_tick() {
    let referee = "beat = clock; points = score; enough = compare, set = { b = 9 }; a_win = win, set = { team = 'player' }; lose = lose
        beat.tick -> points.add, value = 2; beat.tick -> points.add, value = 1; points.score -> enough.a; enough.equal -> a_win.now";
    for (more, verdict) in [("", Verdict::Won(0)), ("; enough.equal -> lose.now", Verdict::Failed)] {
        let mut game = begin(&stage("", &format!("{referee}{more}"), &[("hero", "")]));
        game.run_until(99);
        assert_eq!((game.state().verdict, game.summary().score), (Some(verdict), Some(12.0)));
    }
}

#[test]
fn a_demolition_charge_goes_off_on_touching_an_enemy_and_not_a_wall() {
    let hero = format!("{DRIVES}; bumper = bump_sensor; charge = self_destruct; bumper.enemy -> charge.detonate");
    let [struck, missed] = [0, 9].map(|y| {
        let mut game =
            begin(&stage(&format!("opponents = [{{ rover = 'dummy', at = [5, {y}] }}]"), "", &[("hero", &hero)]));
        game.run_until(300);
        (body(&game, 0).is_alive(), body(&game, 1).health < body(&game, 1).rig.health)
    });
    assert_eq!([struck, missed], [(false, true), (true, false)]);
}

#[test]
fn a_piles_stay_goes_on_when_another_pile_is_taken() {
    let pile = |x: u8| format!("{{ at = [{x}, 0], kind = 'resources', amount = 5 }}");
    let keys = format!("{ZONE}\narena.loot = [{}, {}]", pile(0), pile(8));
    let referee =
        format!("pit = zone, set = {{ zone = 'pit', sees = 'resources', dwell = 1 }}{}", watching("pit", "dwelt"));
    let hero = "tank = resource_accumulator; go = startup; wait = timer, set = { seconds = 2 }
        go.start -> wait.start; wait.done -> tank.load";
    let mut game = begin(&stage(&keys, &referee, &[("hero", hero)]));
    assert_eq!((ticks_of(&play(&mut game, 120), "say_dwelt"), body(&game, 0).cargo), (vec![30], 5));
}

#[test]
fn a_health_sensor_tells_of_damage_that_healing_hides() {
    let referee = "beat = clock; zap = hazard, set = { damage = 0.03125 }; beat.tick -> zap.strike";
    let hero = format!("mend = self_healer; nerve = health_sensor{}", watching("nerve", "damage"));
    let log = play(&mut begin(&stage("", referee, &[("hero", &hero)])), 12);
    assert_eq!(numbers_of(&log, "say_damage"), [0.03125; 10]);
}
