//! What the debrief counts of each rover, and the cause that a loss is put down to.

use roverwire::design::DesignKind;
use roverwire::game::{
    CompiledScenario, DamageSource, DamageTaken, Destroyer, Entrant, Game, History, LossCause, Replay, RoverFigures,
};
use serde_json::json;

use super::{DRIVES, Scene, body, components, fires, scene};
use crate::support::{Folder, STOCK, assert_mentions, assert_near, sheet};

const KEEPS_FIRING: &str = "beat = clock; gun = laser, at = [2, 2]; beat.tick -> gun.fire";

fn figures(game: &Game, id: usize) -> &RoverFigures {
    &game.state().rovers[id].figures
}

fn all_figures(game: &Game) -> Vec<RoverFigures> {
    game.state().rovers.iter().map(|rover| rover.figures.clone()).collect()
}

/// Rover 0 stands aside. Of the team `pair`, rover 1 fires a laser twice a second at rover 2.
fn careless_pair() -> Folder {
    let folder = Folder::new();
    folder.write("components/test.toml", components());
    folder.rover_on("tracks", "idle.rover", "");
    folder.rover_on("tracks", "gunner.rover", KEEPS_FIRING);
    folder.write(
        "it.scenario",
        "challenge = true\nstarts = [{ at = [0, 9] }]\narena = { size = [40, 40] }
        opponents = [{ rover = 'gunner', team = 'pair', at = [0, 0] }, { rover = 'idle', team = 'pair', at = [4, 0] }]",
    );
    folder
}

fn first_mission(seed: u64) -> Game {
    let folder = Folder::new();
    let location = folder.library().find(DesignKind::Scenario, "campaign_1", None).unwrap();
    let entrants = CompiledScenario::load(&mut folder.library(), &STOCK, &location).unwrap().solution;
    Game::new(folder.setup(&location, &entrants), seed).unwrap()
}

#[test]
fn run_gives_friendly_fire_its_own_figure_and_its_own_line() {
    let folder = careless_pair();
    let command = "run it.scenario --rover idle.rover --ticks 200";
    let result = folder.run(&format!("{command} --json")).json();
    let [bystander, gunner, victim] = &result["rovers"].as_array().unwrap()[..] else { panic!("{result}") };
    assert_eq!(victim["damage_taken"], json!({ "enemy": 0.0, "friend": 100.0, "self": 0.0, "world": 0.0 }));
    assert_eq!(victim["destroyed_by"], json!({ "cause": "friend", "rover": 1 }));
    assert_eq!((&victim["destroyed_at"], &victim["place"]), (&json!(135), &json!(3)));
    assert_eq!((&gunner["shots"], &gunner["hits"], &gunner["place"]), (&json!(14), &json!(0), &json!(1)));
    assert!(bystander["destroyed_at"].is_null() && bystander["destroyed_by"].is_null());
    assert_eq!((&bystander["place"], &bystander["seconds_stuck"]), (&json!(1), &json!(0.0)));
    assert_mentions(folder.run(command).exits(0).out, &["Friendly fire cost pair 100 of the 100 health that it lost."]);
    assert!(!folder.run("run it.scenario --rover idle.rover --ticks 0").out.contains("Friendly fire"));
}

#[test]
fn a_blast_counts_as_one_hit_however_many_it_hurts_and_what_hurts_the_shooter_is_its_own() {
    let game = scene().hero(&fires("rocket", 1)).dummy(1.6, 0.0).dummy(1.6, 1.1).after(30);
    let rovers = game.summary().rovers;
    assert!(rovers.iter().all(|rover| rover.health < 100.0), "{rovers:?}");
    assert_eq!((rovers[0].shots, rovers[0].hits), (1, 1));
    assert_near(rovers[0].damage_taken.own, 100.0 - f64::from(rovers[0].health), 1e-4);
    assert_near(rovers[2].damage_taken.enemy, 100.0 - f64::from(rovers[2].health), 1e-4);
    assert_eq!((rovers[0].damage_taken.enemy, rovers[0].damage_taken.friend), (0.0, 0.0));

    let missed = scene().hero(&fires("gun", 5)).dummy(0.0, 5.0).after(30);
    assert_eq!((figures(&missed, 0).hits, figures(&missed, 0).shot_at), (0, Some(5)));
}

#[test]
fn a_hit_counts_for_no_more_than_was_left_and_the_hardest_is_the_one_to_look_at() {
    let second = "at = [10, 0], heading = 180";
    let game = scene().hero(KEEPS_FIRING).dummy(5.0, 0.0).rover("tracks", second, &fires("killer", 20)).after(21);
    let [tally] = figures(&game, 1).damage[..] else { panic!("{:?}", figures(&game, 1)) };
    assert_eq!((tally.source, tally.worst_at), (DamageSource::Enemy, 20));
    assert_near(tally.health, 100.0, 1e-4);
    assert_near(tally.worst, 80.0, 1e-4);
    assert_eq!(figures(&game, 1).destruction, Some((20, Destroyer { cause: DamageSource::Enemy, rover: Some(2) })));
}

#[test]
fn survivors_share_the_first_place_and_the_later_destroyed_come_next() {
    let mut scene = scene();
    for (y, tick) in [(0.0, 5), (3.0, 10), (6.0, 5)] {
        scene = scene.rover("tracks", &format!("at = [0, {y}]"), &fires("killer", tick)).dummy(4.0, y);
    }
    assert_eq!(scene.after(20).rover_places(), [1, 5, 1, 4, 1, 5]);
}

#[test]
fn a_respawned_rover_keeps_what_it_has_lost_and_is_no_longer_destroyed() {
    let referee = "beat = clock; revive = respawner, set = { after = 1 }; beat.tick -> revive.respawn";
    let game = scene().hero(&fires("killer", 1)).dummy(4.0, 0.0).referee(referee).after(60);
    let rover = &game.summary().rovers[1];
    assert_eq!((rover.alive, rover.place, rover.destroyed_at, rover.destroyed_by), (true, Some(1), None, None));
    assert_eq!(rover.damage_taken, DamageTaken { enemy: 100.0, ..DamageTaken::default() });
}

#[test]
fn a_rover_is_stuck_only_while_it_drives_against_something_and_does_not_move() {
    let mut game = scene().hero(DRIVES).wall(3.0, 0.5).start();
    while body(&game, 0).touches == 0 {
        game.step();
    }
    let arrival = game.state().tick;
    game.run_until(arrival + 10);
    assert_eq!(figures(&game, 0).stuck.total, 0, "a bump");
    game.run_until(arrival + 90);
    assert_near(game.summary().rovers[0].seconds_stuck, 3.0, 0.15);
    assert_near(figures(&game, 0).stuck.longest_from, arrival.into(), 4.0);

    let stops = format!(
        "{DRIVES}; go = startup; wait = timer, set = {{ seconds = 0.6 }}
        go.start -> wait.start; wait.done -> motor.throttle, value = 0"
    );
    let parked = scene().hero(&stops).wall(1.5, 0.5).after(90);
    assert!(body(&parked, 0).touches > 0);
    assert_eq!(figures(&parked, 0).stuck.total, 0, "parked against a wall");
    assert_eq!(figures(&scene().hero(DRIVES).after(90), 0).stuck.total, 0, "in the open");
    assert!(figures(&scene().hero(DRIVES).after(300), 0).stuck.total > 90, "at the fence");
}

#[test]
fn in_a_whole_mission_the_sources_add_up_to_the_health_that_was_lost() {
    for seed in 1..=3 {
        let mut game = first_mission(seed);
        game.run_until(u32::MAX);
        let rovers = game.summary().rovers;
        for (rover, body) in rovers.iter().zip(game.state().world.bodies()) {
            let DamageTaken { enemy, friend, own, world } = rover.damage_taken;
            assert_near(enemy + friend + own + world, (body.rig.health - body.health).into(), 0.01);
            assert!(rover.hits <= rover.shots && rover.alive == rover.destroyed_by.is_none(), "{rover:?}");
        }
        let dealt: f64 = rovers.iter().map(|rover| rover.damage_dealt).sum();
        assert!(dealt > 100.0);
        assert_near(rovers.iter().map(|rover| rover.damage_taken.enemy).sum::<f64>(), dealt, 0.01);
    }
}

#[test]
fn the_figures_wind_back_with_the_match() {
    let start = || careless_pair().game("it.scenario", &["idle.rover"]);
    let mut history = History::new(start());
    for tick in [200, 50, 140] {
        history.seek(tick);
        let mut fresh = start();
        fresh.run_until(tick);
        assert!(!figures(&fresh, 2).damage.is_empty());
        assert_eq!(all_figures(history.game()), all_figures(&fresh), "tick {tick}");
    }
}

#[test]
fn a_sealed_replay_ends_with_the_same_debrief() {
    let mut game = first_mission(1);
    game.keep_replay();
    game.run_until(u32::MAX);
    let text = serde_json::to_string(&Replay::sealed(&game).unwrap()).unwrap();
    let mut shown = Replay::parse(&text).unwrap().open().unwrap();
    assert!(shown.is_recording() && shown.debrief("it").is_none());
    shown.run_until(u32::MAX);
    let told = |game: &Game| {
        let debrief = game.debrief("it").unwrap();
        let rows = debrief.rows.into_iter().map(|row| (row.id, row.place, row.destroyer, json!(row.figures)));
        (debrief.sentence.unwrap(), rows.collect::<Vec<_>>())
    };
    assert_eq!(told(&shown), told(&game));
}

#[test]
fn a_large_debrief_lists_a_hundred_of_the_side_and_a_hundred_others() {
    let folder = Folder::new();
    folder.write("it.scenario", "arena = { size = [90, 90] }");
    let team = |name: &str| Entrant { team: Some(name.into()), count: 130, location: folder.location("dummy.rover") };
    let game = Game::new(folder.setup(&folder.location("it.scenario"), &[team("a"), team("b")]), 1).unwrap();
    let debrief = game.debrief("it").unwrap();
    assert_eq!((debrief.rows.len(), debrief.left_out, debrief.sentence), (200, 60, None));
    assert_eq!(debrief.rows.iter().position(|row| row.team == 1), Some(100));
}

#[test]
fn the_sentence_tells_of_the_greatest_trouble_or_else_of_the_shooting() {
    let sentence = |scene: Scene| scene.after(90).debrief("it").unwrap().sentence.unwrap();
    let burning = "beat = clock, set = { seconds = 1 }; zap = hazard, set = { damage = 7 }; beat.tick -> zap.strike";
    assert_mentions(sentence(scene().hero("").referee(burning)), &["Hazards cost it "]);
    assert_mentions(sentence(scene().hero(DRIVES).wall(1.0, 0.5)), &["it was stuck."]);
    assert_eq!(sentence(scene().hero(KEEPS_FIRING).dummy(4.0, 0.0)), "Of the 6 shots that it fired, 6 hit an enemy.");
    let shot_at = scene().hero("").rover("tracks", "at = [-4, 0]", KEEPS_FIRING);
    assert_eq!(sentence(shot_at), "Enemy fire cost it 60 health, and it fired no shot.");
}

#[test]
fn a_loss_is_put_down_to_one_cause() {
    let cause = |scene: Scene| scene.after(120).loss_cause();
    let shot = scene().hero("").rover("tracks", "at = [-4, 0]", &fires("killer", 5)).after(30);
    assert_eq!(shot.loss_cause(), Some(LossCause::Enemy(shot.setup().builds[1].design().name.clone())));
    let burning = "beat = clock; zap = hazard, set = { damage = 7 }; beat.tick -> zap.strike";
    assert_eq!(cause(scene().hero("").referee(burning)), Some(LossCause::Accident(DamageSource::Hazard)));
    assert_eq!(cause(scene().hero(DRIVES).wall(1.0, 0.5)), Some(LossCause::Stuck));
    assert_eq!(cause(scene().hero("")), Some(LossCause::OutOfTime));

    let ends = |part: &str| format!("go = startup; end = {part}; go.start -> end.now");
    let says = "; say = message; go.start -> say.text, value = 'Too slow.'";
    assert_eq!(cause(scene().hero("").referee(&ends("lose"))), Some(LossCause::Failed));
    assert_eq!(cause(scene().hero("").referee(&(ends("lose") + says))), Some(LossCause::Message("Too slow.".into())));
    assert_eq!(cause(scene().hero("").referee(&ends("win, set = { team = 'player' }"))), None);
}

#[test]
fn a_side_that_did_itself_most_of_the_harm_has_not_lost_to_the_enemy() {
    let folder = careless_pair();
    folder.rover_on("tracks", "sniper.rover", &fires("killer", 60));
    let burning = "go = startup; zap = hazard, set = { damage = 70 }; go.start -> zap.strike";
    let keys = "challenge = true\nstarts = [{ at = [0, 0] }]\narena = { size = [40, 40] }
        opponents = [{ rover = 'sniper', at = [-4, 0] }]\n";
    folder.write("it.scenario", keys.to_owned() + &sheet(burning));
    let mut game = folder.game("it.scenario", &["idle.rover"]);
    game.run_until(90);
    assert_eq!(game.summary().rovers[0].destroyed_by.unwrap().cause, DamageSource::Enemy);
    assert_eq!(game.loss_cause(), Some(LossCause::Accident(DamageSource::Hazard)));
}

/// One rover at `start` on a bare floor, under these keys.
fn alone(keys: &str, start: &str, statements: &str) -> Game {
    let folder = Folder::new();
    let hot = "hardware.hot = { behaviour = 'laser', title = '', help = '', cells = [1, 1], mass = 0, cost = 1, \
        numbers = { range = 12, damage = 1, reload = 0.5, heat = 200 } }";
    folder.write("components/test.toml", components() + hot);
    folder.rover_on("tracks", "it.rover", statements);
    let arena = "challenge = true\narena = { size = [40, 40] }";
    folder.write("it.scenario", format!("{arena}\nstarts = [{{ at = {start} }}]\n{keys}"));
    folder.game("it.scenario", &["it.rover"])
}

#[test]
fn time_overheated_ends_when_the_rover_is_cold_and_much_of_it_is_the_cause_of_a_loss() {
    let mut game = alone("heat = { capacity = 100, cooling = 50, recovery = 50 }", "[0, 0]", &fires("hot", 10));
    game.run_until(100);
    assert_near(game.summary().rovers[0].seconds_overheated, 2.0, 0.04);
    assert_eq!((figures(&game, 0).overheated.longest_from, game.loss_cause()), (10, Some(LossCause::Overheated)));
    assert_mentions(game.debrief("it").unwrap().sentence.unwrap(), &["2 s in all, it was overheated."]);
    game.run_until(300);
    assert_near(game.summary().rovers[0].seconds_overheated, 2.0, 0.04);
    assert_eq!(game.loss_cause(), Some(LossCause::OutOfTime));
}

#[test]
fn the_ring_counts_as_the_world_and_is_named_as_the_cause() {
    let mut game = alone("ring = { closes = [0, 1], radius = 2 }", "[9, 0]", "");
    game.run_until(900);
    let rover = &game.summary().rovers[0];
    assert_near(rover.damage_taken.world, 100.0, 0.01);
    assert_eq!(rover.destroyed_by, Some(Destroyer { cause: DamageSource::Ring, rover: None }));
    assert_eq!(game.loss_cause(), Some(LossCause::Accident(DamageSource::Ring)));
}
