//! A match is a pure function of its scenario, its designs and its seed, and favours nobody.

use std::collections::HashSet;

use roverwire::base::Random;
use roverwire::design::DesignKind;
use roverwire::game::{Entrant, Game, Input, Snapshot, Verdict};
use roverwire::workspace::{Location, Workspace};

use crate::support::{Folder, numbers_of, play, sheet};

/// Jostles and shoots, with text, contacts, chance and delayed wires in its memory.
const SCRAPPER: &str = "motor = engine, set = { throttle = 1 }; treads = treads, set = { left = 1 }; eye = radar
    iff = filter_iff; gun = machine_gun; rocket = rocket_launcher; mines = mine_layer; beat = clock; die = random
    words = splice; say = log; eye.contacts -> iff.in, delayed = true; iff.seen -> gun.fire; iff.seen -> rocket.fire
    beat.tick -> die.roll; die.out -> treads.right; die.out -> words.a; words.out -> say.in; iff.lost -> mines.fire";

fn crowd() -> Folder {
    let folder = Folder::new();
    folder.rover_on("treaded_large", "scrapper.rover", SCRAPPER);
    let arena = "arena = { size = [8.0, 8.0], area_per_rover = 8.0, scatter = { area_each = 60.0, sides = [0.5, 2.0], top = 1.0 } }";
    let referee = sheet("beat = clock; revive = respawner, set = { after = 0.5 }; beat.tick -> revive.respawn");
    folder.write("crowd.scenario", format!("{arena}\n{referee}"));
    folder
}

fn crowded_game(folder: &Folder, seed: u64) -> Game {
    let entrants = [Entrant { count: 40, ..Entrant::one(folder.location("scrapper.rover")) }];
    Game::new(folder.setup(&folder.location("crowd.scenario"), &entrants), seed).unwrap()
}

fn hashes(game: &mut Game, ticks: u32) -> Vec<u64> {
    let step = |_| {
        play(game, 1);
        game.state_hash()
    };
    (0..ticks).map(step).collect()
}

fn stock(kind: DesignKind, name: &str) -> Location {
    Workspace::stock_only().find(kind, name, None).unwrap()
}

#[test]
fn one_seed_gives_one_hash_and_one_log_in_fresh_processes_on_any_number_of_threads() {
    let folder = crowd();
    let outcome = |options: &str| {
        let arguments =
            format!("run crowd.scenario --rover scrapper.rover,count=40 --ticks 300 --json --log log {options}");
        (folder.run(&arguments).json()["state_hash"].as_str().unwrap().to_owned(), folder.read("log"))
    };
    let first = outcome("--seed 5");
    for threads in [1, 2, 8] {
        assert!(outcome(&format!("--seed 5 --threads {threads}")) == first, "on {threads} threads");
    }
    assert_ne!(outcome("--seed 6").0, first.0);
    let mut game = crowded_game(&folder, 5);
    game.run_until(300);
    assert_eq!(game.summary().state_hash, first.0);
}

#[test]
fn a_restored_state_continues_bit_for_bit_through_deaths_and_respawns() {
    let folder = crowd();
    let (mut game, mut checkpoints, mut wanted) = (crowded_game(&folder, 3), Vec::new(), Vec::new());
    for _ in 0..24 {
        checkpoints.push(game.state().clone());
        wanted.push(hashes(&mut game, 37));
    }
    assert!(game.state().rovers.iter().filter(|rover| rover.started_at > 0).count() >= 10);
    // Going backward, so that whatever a game keeps outside its state is as stale as it can be.
    for (index, checkpoint) in checkpoints.into_iter().enumerate().rev().skip(1) {
        game.restore(checkpoint);
        assert!(hashes(&mut game, 74) == wanted[index..index + 2].concat(), "from checkpoint {index}");
    }
}

#[test]
fn keeping_the_log_and_taking_snapshots_change_no_hash() {
    let folder = crowd();
    let (mut watched, mut snapshot) = (crowded_game(&folder, 4), Snapshot::default());
    watched.keep_log(true);
    for wanted in hashes(&mut crowded_game(&folder, 4), 200) {
        assert!(!play(&mut watched, 1).is_empty());
        watched.take_snapshot(&mut snapshot);
        assert_eq!(watched.state_hash(), wanted);
    }
    assert_eq!((snapshot.tick, snapshot.rovers.len()), (200, 40));
}

#[test]
fn adding_a_random_part_leaves_every_other_parts_numbers_alone() {
    let folder = Folder::new();
    let dice = |name: &str| {
        format!("{name} = random; say_{name} = log; beat.tick -> {name}.roll; {name}.out -> say_{name}.in")
    };
    folder.rover("plain.rover", &format!("beat = clock; {}", dice("old")));
    folder.rover("more.rover", &format!("beat = clock; {}; {}", dice("new"), dice("old")));
    let log = |first: &str| play(&mut folder.game("yard.scenario", &[first, "plain.rover"]), 20);
    let (before, after) = (log("plain.rover"), log("more.rover"));
    assert_eq!(numbers_of(&before, "say_old"), numbers_of(&after, "say_old"));
    let distinct: HashSet<String> = after.iter().map(|line| line.value.to_string()).collect();
    assert_eq!(distinct.len(), 60);
}

#[test]
fn the_order_of_parts_and_their_places_on_the_canvas_change_nothing() {
    let (folder, mut dice) = (crowd(), Random::new(1));
    let wanted = hashes(&mut crowded_game(&folder, 2), 100);
    for _ in 0..3 {
        let before = folder.read("scrapper.rover");
        let (head, parts) = before.split_once("[parts]\n").unwrap();
        let mut lines: Vec<&str> = parts.lines().collect();
        dice.shuffle(&mut lines);
        folder.write("scrapper.rover", format!("{head}[parts]\n{}\n", lines.join("\n")));
        folder.edit("scrapper.rover", |design| {
            design.sheet.parts.values_mut().for_each(|part| part.pos = Some([dice.spread(500.0), dice.spread(500.0)]));
        });
        assert!(hashes(&mut crowded_game(&folder, 2), 100) == wanted);
    }
}

#[test]
fn mirror_duels_are_decided_and_favour_neither_the_first_entered_nor_one_end_of_the_arena() {
    let brawler = Entrant::one(stock(DesignKind::Rover, "brawler"));
    let setup = Folder::new().setup(&stock(DesignKind::Scenario, "duel"), &[brawler.clone(), brawler]);
    let (mut decided, mut first, mut western) = (0, 0, 0);
    for seed in 0..400 {
        let mut game = Game::new(setup.clone(), seed).unwrap();
        let starts = [0, 1].map(|id| game.state().world.body(id).position.x);
        game.run_until(30 * 600);
        if let Some(Verdict::Won(team)) = game.state().verdict {
            decided += 1;
            first += u32::from(team == 0);
            western += u32::from(starts[team as usize] < 0.0);
        }
    }
    assert!(decided >= 360, "only {decided} were decided");
    for (side, wins) in [("the first entered", first), ("the western", western)] {
        assert!((0.425..=0.575).contains(&(f64::from(wins) / f64::from(decided))), "{side} won {wins} of {decided}");
    }
}

#[test]
fn a_tick_that_is_thought_in_slices_of_any_size_is_the_same_tick() {
    let folder = crowd();
    let played = |slice: usize| {
        let mut game = crowded_game(&folder, 5);
        game.keep_log(true);
        let tick = |_| {
            while !game.think_ahead(slice) {}
            game.step();
            (game.state_hash(), game.log().map(|line| (line.rover, line.value)).collect::<Vec<_>>())
        };
        (0..120).map(tick).collect::<Vec<_>>()
    };
    // A slice of one runs each rover alone, and a whole tick runs them side by side.
    let whole = played(usize::MAX);
    assert!(whole.iter().all(|(_, log)| log.len() > 5));
    assert!([1, 7, 33].into_iter().all(|slice| played(slice) == whole));
}

#[test]
fn in_a_match_of_thousands_every_rover_thinks_in_every_tick_alike_on_any_number_of_threads() {
    let folder = crowd();
    folder.rover("talker.rover", "beat = clock; say = log; beat.tick -> say.in");
    let entrants =
        ["scrapper.rover", "talker.rover"].map(|file| Entrant { count: 1100, ..Entrant::one(folder.location(file)) });
    let setup = folder.setup(&folder.location("crowd.scenario"), &entrants);
    let played = |(threads, slice)| {
        let mut game = Game::new(setup.clone(), 3).unwrap();
        game.use_threads(threads).unwrap();
        game.keep_log(true);
        game.give(Input::Kill { rover: 5 }).unwrap();
        for _ in 0..40 {
            let running = (0..).zip(&game.state().rovers).filter(|(_, rover)| rover.is_running());
            let running: Vec<_> = running.map(|(id, _)| Some(id)).collect();
            while !game.think_ahead(slice) {}
            game.step();
            assert!(game.log().map(|line| line.rover).eq(running));
        }
        assert!(game.state().rovers.iter().any(|rover| rover.started_at > 0), "nobody respawned");
        game.state_hash()
    };
    let hashes = [(1, usize::MAX), (2, 500), (8, usize::MAX)].map(played);
    assert_eq!(hashes, [hashes[0]; 3]);
}
