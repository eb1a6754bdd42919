//! The classics between players, where the order of entry must decide nothing.

use std::sync::Arc;

use roverwire::design::Strength;
use roverwire::game::{Entrant, Game, Replay, Setup, Verdict};
use roverwire::workspace::{Library, Location};

use super::stage;
use crate::support::{Folder, STOCK, assert_mentions, assert_near, numbers_of, play};

/// Each with a better rover, a worse one, and how many of them play.
const CLASSICS: [(&str, &str, &str, u32); 6] = [
    ("drag_race", "rocket_car", "tractor", 1),
    ("circuit_race", "works_car", "van", 1),
    ("sumo", "champion", "novice", 1),
    ("robotwar", "solution", "young_rook", 2),
    ("capture_the_flag", "solution", "starter", 3),
    ("tic_tac_toe", "scholar", "starter", 5),
];

fn setup(scenario: &str, rovers: [&str; 2], count: u32) -> Arc<Setup> {
    let entrant = |(rover, team): (&str, &str)| Entrant {
        location: Location::stock("scenarios", &format!("{scenario}/{rover}.rover")).unwrap(),
        team: Some(team.into()),
        count,
    };
    let entrants: Vec<Entrant> = rovers.into_iter().zip(["first", "second"]).map(entrant).collect();
    let scenario = Location::stock("scenarios", &format!("{scenario}.scenario")).unwrap();
    Arc::new(Setup::prepare(&mut Library::default(), &STOCK, &scenario, &entrants, Strength::Normal).unwrap())
}

fn finished(setup: &Arc<Setup>, seed: u64) -> Game {
    let mut game = Game::new(setup.clone(), seed).unwrap();
    game.run_until(9000);
    assert_eq!(game.fault_warnings().count(), 0, "{}", setup.location());
    assert!(!game.is_completed());
    game
}

#[test]
fn the_better_rover_wins_from_either_side_whichever_is_entered_first() {
    for (scenario, better, worse, count) in CLASSICS {
        for (order, winner) in [([better, worse], 0), ([worse, better], 1)] {
            let setup = setup(scenario, order, count);
            assert_eq!((setup.members.len(), setup.violations()), (2 * count as usize, vec![]), "{scenario}");
            for seed in [1, 2] {
                assert_eq!(
                    finished(&setup, seed).state().verdict,
                    Some(Verdict::Won(winner)),
                    "{scenario} {order:?} {seed}"
                );
            }
        }
    }
}

#[test]
fn the_seed_deals_the_sides_evenly() {
    for (scenario, rover, _, count) in CLASSICS {
        let setup = setup(scenario, [rover; 2], count);
        let first_start = setup.scenario().starts[0].at;
        let mut has_it = [0i32; 2];
        for seed in 1..=200 {
            let game = Game::new(setup.clone(), seed).unwrap();
            let leader = |team: usize| game.state().world.bodies()[team * count as usize].position.truncate();
            has_it[usize::from(leader(1).distance(first_start) < leader(0).distance(first_start))] += 1;
        }
        assert!((has_it[0] - has_it[1]).abs() <= 36, "{scenario}: {has_it:?}");
    }
}

#[test]
fn a_mirror_match_is_even() {
    for (scenario, rover, seeds) in
        [("drag_race", "roadster", 100), ("circuit_race", "coupe", 30), ("robotwar", "rabbit", 30)]
    {
        let (setup, mut wins) = (setup(scenario, [rover; 2], 1), [0.0f64; 2]);
        for seed in 1..=seeds {
            if let Some(Verdict::Won(team)) = finished(&setup, seed).state().verdict {
                wins[team as usize] += 1.0;
            }
        }
        let decided = wins[0] + wins[1];
        assert!(
            decided > seeds as f64 / 2.0 && (wins[0] - wins[1]).abs() <= 2.6 * decided.sqrt(),
            "{scenario}: {wins:?}"
        );
    }
}

#[test]
fn a_car_that_waits_wins_nothing_by_its_rivals_foul() {
    let folder = Folder::new();
    folder.rover("idle.rover", "");
    let starter = format!("{}/scenarios/drag_race/starter.rover", env!("CARGO_MANIFEST_DIR"));
    let result = folder.run(&format!("run drag_race --rover idle.rover,team=a --rover {starter},team=b --json")).json();
    assert_eq!((&result["winner"], &result["message"]), (&serde_json::Value::Null, &"Time is up: a draw".into()));
}

#[test]
fn a_match_between_players_replays_whole_and_sealed() {
    let mut game = Game::new(setup("capture_the_flag", ["raider", "runner"], 2), 3).unwrap();
    game.keep_replay();
    game.run_until(300);
    for replay in [Replay::of(&game).unwrap(), Replay::sealed(&game).unwrap()] {
        let mut again = replay.open().unwrap();
        again.run_until(300);
        assert_eq!((again.summary(), replay.divergence(&again)), (game.summary(), None));
    }
}

const SIDES: &str = "versus = 'judge'
    starts = [{ at = [-5, 2], side = 'west' }, { at = [5, -1], heading = 180, side = 'east', turned = true, origin = [0, 1] }]
    arena.waypoints = [[-8, 2]]";

#[test]
fn each_side_reads_the_arena_as_the_first_does_and_two_wins_at_once_are_a_draw() {
    let hero =
        "gps = position_sensor; compass = compass; way = waypoint_sensor; route = navigator, set = { x = -8, y = 2 }
        log = log; gps.x -> log.in; gps.y -> log.in; gps.heading -> log.in; compass.heading -> log.in
        way.distance -> log.in; way.x -> log.in; route.distance -> log.in";
    let folder = stage(SIDES, "", &[("hero", hero)]);
    let wins = "a = win, set = { team = 'west' }; b = win, set = { team = 'east' }; go = startup; go.start -> a.now; go.start -> b.now";
    folder.lsi("judge.lsi", wins);
    let mut game = folder.game("it.scenario", &["hero.rover", "hero.rover"]);
    let read = numbers_of(&play(&mut game, 1), "log");
    assert_eq!((read.len(), game.state().verdict), (14, Some(Verdict::Draw)));
    for (got, wanted) in read.into_iter().zip([-5.0, 2.0, 0.0, 0.0, 3.0, -8.0, 3.0].repeat(2)) {
        assert_near(got, wanted, 0.01);
    }
}

#[test]
fn what_is_wrong_with_a_versus_is_named() {
    for (keys, judge, cause) in [
        (SIDES.replace("'judge'", "'nobody'"), "", "there is no LSI named `nobody`"),
        (SIDES.replace("'east'", "'west'"), "", "two starts have the side `west`"),
        (SIDES.replace(", side = 'west'", ""), "", "needs two `starts` or more that have a `side`"),
        (SIDES.to_owned(), "a = win, set = { team = 'wset' }", "did you mean `west`"),
    ] {
        let folder = stage(&keys, "", &[]);
        folder.lsi("judge.lsi", judge);
        assert_mentions(folder.run("check it.scenario").exits(1).err, &[cause]);
    }
    let crowd = Folder::new().run("run sumo --rover dummy,team=a --rover dummy,team=b --rover dummy,team=c").exits(1);
    assert_mentions(crowd.err, &["has 2 sides, and 3 teams are entered"]);
}
