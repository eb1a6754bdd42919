//! A recording shows what the match showed, whatever the rules have become, and stays small.

use std::sync::Arc;

use roverwire::design::DesignKind;
use roverwire::game::{CompiledScenario, Entrant, Game, History, Input, RULES, Replay, Snapshot};
use roverwire::world::Effect;

use crate::support::{Folder, STOCK, assert_mentions, assert_near};

fn solution(scenario: &str) -> Game {
    let folder = Folder::new();
    let location = folder.library().find(DesignKind::Scenario, scenario, None).unwrap();
    let entrants = CompiledScenario::load(&mut folder.library(), &STOCK, &location).unwrap().solution;
    Game::new(folder.setup(&location, &entrants), 1).unwrap()
}

fn snapshot(game: &Game) -> Snapshot {
    let mut snapshot = Snapshot::default();
    game.take_snapshot(&mut snapshot);
    snapshot
}

/// By way of its file.
fn recording_of(game: &Game) -> Game {
    let text = serde_json::to_string(&Replay::of(game).unwrap()).unwrap();
    Replay::parse(&text).unwrap().open_recording().unwrap()
}

#[track_caller]
fn assert_looks_alike(shown: &Snapshot, played: &Snapshot) {
    let counts = |it: &Snapshot| [it.rovers.len(), it.poses.len(), it.shots.len(), it.loot.len(), it.doors.len()];
    assert_eq!((shown.tick, counts(shown), &shown.lights), (played.tick, counts(played), &played.lights));
    for (shown, played) in shown.rovers.iter().zip(&played.rovers) {
        assert_eq!((shown.design, shown.team, shown.alive), (played.design, played.team, played.alive));
        assert_eq!((shown.is_finished, shown.record.shots), (played.is_finished, played.record.shots));
        assert_near(shown.position.distance(played.position), 0.0, 0.01);
        assert_near(shown.facing.distance(played.facing) + shown.tilt.distance(played.tilt), 0.0, 0.01);
        assert_near(shown.health, played.health.into(), 0.001);
    }
    for (shown, played) in shown.poses.iter().zip(&played.poses) {
        assert_near((shown.yaw - played.yaw).abs() + (shown.reach - played.reach).abs(), 0.0, 0.11);
    }
    for shot in &played.shots {
        let is_it =
            |it: &roverwire::world::Shot| it.ammo.kind == shot.ammo.kind && it.position.distance(shot.position) < 0.05;
        assert!(shown.shots.iter().any(is_it), "{shot:?}");
    }
    for (shown, played) in shown.loot.iter().zip(&played.loot) {
        assert_eq!((shown.kind, shown.amount, shown.carrier), (played.kind, played.amount, played.carrier));
        assert_near(shown.position.distance(played.position), 0.0, 0.02);
    }
    assert_eq!(shown.doors, played.doors);
}

#[test]
fn a_recording_shows_every_tick_as_it_was_played() {
    for scenario in ["duel", "tennis_heist", "tic_tac_toe", "tutorial_2", "capture_the_flag", "campaign_2"] {
        let mut game = solution(scenario);
        game.keep_replay();
        game.run_until(600);
        let (mut shown, mut played) = (recording_of(&game), solution(scenario));
        assert!(shown.setup().builds.iter().all(|build| build.design().sheet.wires.is_empty()));
        assert_eq!(shown.state().world.terrain().blocks(), played.state().world.terrain().blocks());
        while played.state().tick < game.state().tick {
            assert_looks_alike(&snapshot(&shown), &snapshot(&played));
            shown.step();
            played.step();
            let kills =
                |game: &Game| game.kills().iter().map(|kill| (kill.target, kill.by, kill.cause)).collect::<Vec<_>>();
            assert_eq!((kills(&shown), shown.effects().len()), (kills(&played), played.effects().len()), "{scenario}");
            let board = |game: &Game| (game.state().board.scores.clone(), game.state().last_word.clone());
            assert_eq!(board(&shown), board(&played), "{scenario}");
            assert!(shown.state().board.objectives.values().eq(played.state().board.objectives.values()));
        }
        assert_eq!((shown.state().verdict, shown.summary()), (game.state().verdict, game.summary()), "{scenario}");
    }
}

#[test]
fn a_recording_follows_the_course_that_a_rewound_match_took_and_can_itself_be_wound() {
    let mut history = History::new(solution("duel"));
    history.seek(100);
    history.seek(40);
    history.give(Input::Spawn { design: 0, team: 0, at: None }).unwrap();
    history.seek(95);
    let mut shown = History::new(recording_of(history.game()));
    for tick in [95, 10, 41, 70, 0] {
        history.seek(tick);
        shown.seek(tick);
        assert_looks_alike(&snapshot(shown.game()), &snapshot(history.game()));
    }
    assert_mentions(shown.give(Input::Kill { rover: 0 }).unwrap_err(), &["recording"]);
}

#[test]
fn under_other_rules_a_match_is_played_if_it_goes_the_same_and_else_is_shown_as_it_went() {
    let folder = Folder::new();
    let ran = folder.run("run duel --rover hunter --rover brawler --replay a.replay").exits(0);
    let later = folder.read("a.replay").replace(&format!("\"rules\":{RULES}"), "\"rules\":99");
    assert!(!Replay::parse(&later).unwrap().open().unwrap().is_recording());
    // Rules under which the seed gives another match, and rules under which the wiring is refused.
    for changed in [later.replace("\"seed\":1,", "\"seed\":2,"), later.replace("iff.bearing", "iff.gone")] {
        assert_ne!(changed, later);
        folder.write("b.replay", changed);
        let shown = folder.run("replay b.replay").exits(0);
        assert_mentions(&shown.err, &["rules 99", "shown from its recording"]);
        assert_eq!(shown.out, ran.out);
    }
}

#[test]
fn the_replay_of_a_three_minute_duel_is_under_300_kb_however_much_is_fired() {
    let folder = Folder::new();
    folder.write("components/own.toml", "[hardware.popgun]\nbehaviour = 'gun'\ntitle = ''\nhelp = ''\ncells = [1, 1]\nmass = 1\ncost = 1\nnumbers = { range = 30, damage = 0, reload = 0, speed = 20, spread = 20 }");
    let guns: String = (0..6).map(|gun| format!("gun{gun} = popgun; beat.tick -> gun{gun}.fire; ")).collect();
    let roaming = "motor = engine, set = { throttle = 1 }; treads = treads, set = { left = 1 }; beat = clock
        dice = random, set = { low = -1 }; beat.tick -> dice.roll; dice.out -> treads.right; radar = radar_rotating; eye = sonar";
    folder.rover("calm.rover", roaming);
    folder.rover("wild.rover", &format!("{guns}{roaming}"));
    for rover in ["calm.rover", "wild.rover"] {
        let mut game = folder.game("yard.scenario", &[rover, rover]);
        game.keep_replay();
        game.run_until(5400);
        Replay::of(&game).unwrap().save(&folder.path("a.replay").into()).unwrap();
        assert!(folder.read("a.replay").len() < 300_000, "{rover}: {}", folder.read("a.replay").len());
        let (mut shown, mut played) = (recording_of(&game), folder.game("yard.scenario", &[rover, rover]));
        let mut shots_seen = 0;
        for tick in 1..=5400 {
            shown.step();
            played.run_until(tick);
            let [seen, real] = [&shown, &played].map(|game| game.state().world.body(0).position);
            assert_near(seen.distance(real), 0.0, 0.1);
            shots_seen += shown.state().world.shots().iter().filter(|shot| shot.age == 1).count();
        }
        assert_eq!(shots_seen > 1000, rover == "wild.rover", "{shots_seen}");
    }
}

#[test]
fn a_match_of_thousands_is_thinned_and_still_shows_each_rover_end_as_it_did() {
    let folder = Folder::new();
    let find = |kind, name| folder.library().find(kind, name, None).unwrap();
    let crowd = Entrant { count: 3000, ..Entrant::one(find(DesignKind::Rover, "brawler")) };
    let mut game = Game::new(Arc::clone(&folder.setup(&find(DesignKind::Scenario, "melee"), &[crowd])), 1).unwrap();
    game.keep_replay();
    let mut wrecks = 0;
    let count_wrecks = |game: &Game| game.effects().iter().filter(|it| matches!(it, Effect::Wreck { .. })).count();
    for _ in 0..150 {
        game.step();
        wrecks += count_wrecks(&game);
    }
    let mut shown = recording_of(&game);
    let mut wrecks_seen = 0;
    for _ in 0..150 {
        shown.step();
        wrecks_seen += count_wrecks(&shown);
    }
    assert!(wrecks > 10 && wrecks_seen == wrecks, "{wrecks_seen} of {wrecks}");
    for (seen, real) in shown.state().world.bodies().iter().zip(game.state().world.bodies()) {
        assert_near(seen.position.distance(real.position) + (seen.health - real.health).abs(), 0.0, 0.03);
    }
}

#[test]
fn a_damaged_recording_is_refused_or_shown_but_never_panics() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let mut game = solution("tennis_heist");
    game.keep_replay();
    game.run_until(45);
    let whole = serde_json::to_value(Replay::of(&game).unwrap()).unwrap();
    let mut outcomes = [0; 2];
    for seed in 0..240 {
        let (mut replay, mut dice) = (whole.clone(), roverwire::base::Random::new(seed));
        let piece = &mut replay["recording"][["outline", "motion", "action"][seed as usize % 3]];
        let deflated = BASE64_STANDARD.decode(piece.as_str().unwrap()).unwrap();
        let mut json = miniz_oxide::inflate::decompress_to_vec(&deflated).unwrap();
        for _ in 0..=dice.below(6) {
            let from = dice.below(json.len());
            if let Some(at) = (from..json.len()).find(|&at| json[at].is_ascii_digit()) {
                let number = ["-1", "7", "2147483647", "-2147483648", "300"][dice.below(5)];
                json.splice(at..=at, number.bytes());
            }
        }
        *piece = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec(&json, 1)).into();
        match Replay::parse(&replay.to_string()).unwrap().open_recording() {
            Ok(mut shown) => {
                shown.run_until(50);
                assert!(snapshot(&shown).rovers.len() >= game.setup().members.len());
                shown.summary();
                outcomes[0] += 1;
            }
            Err(problem) => {
                assert_mentions(problem, &["damaged"]);
                outcomes[1] += 1;
            }
        }
    }
    assert!(outcomes.iter().all(|count| *count >= 20), "{outcomes:?}");
}
