//! The stock battles reward wiring: lazy designs lose, and the rivals are what the ladder says.
//!
//! Each check runs on a few seeds, and with `--ignored` on a hundred.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use roverwire::design::Strength;
use roverwire::game::{CompiledScenario, Entrant, Game, Setup, USUAL_TICK_LIMIT, Verdict};
use roverwire::league::{Fight, Grade};
use roverwire::workspace::{Library, Location};

use crate::support::{Folder, STOCK};

const TEST_ROVERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rovers");

fn test_rover(name: &str) -> Location {
    Location::at(Path::new(TEST_ROVERS).join(format!("{name}.rover")))
}

fn lazy_rovers() -> Vec<Location> {
    let files = std::fs::read_dir(Path::new(TEST_ROVERS).join("lazy")).unwrap();
    let rovers: Vec<_> = files.map(|file| Location::at(file.unwrap().path())).collect();
    assert!(rovers.len() >= 7);
    rovers
}

fn stock(scenario: &str) -> Location {
    Location::stock("scenarios", &format!("{scenario}.scenario")).unwrap()
}

fn duel() -> CompiledScenario {
    CompiledScenario::load(&mut Library::default(), &STOCK, &stock("duel")).unwrap()
}

fn rivals() -> Vec<Location> {
    duel().rivals(&Library::default()).unwrap()
}

/// Legal matches of these rovers, played to their ends.
fn matches(scenario: &str, rovers: &[&Location], strength: Strength, seeds: u64) -> Vec<Game> {
    let entrants: Vec<_> = rovers.iter().map(|&rover| Entrant::one(rover.clone())).collect();
    let setup = Setup::prepare(&mut Library::default(), &STOCK, &stock(scenario), &entrants, strength).unwrap();
    assert_eq!(setup.violations(), []);
    let setup = Arc::new(setup);
    let play = |seed| {
        let mut game = Game::new(setup.clone(), seed).unwrap();
        game.run_until(USUAL_TICK_LIMIT);
        assert!(game.state().verdict.is_some());
        game
    };
    (1..=seeds).into_par_iter().map(play).collect()
}

fn wins(games: &[Game]) -> u64 {
    games.iter().filter(|game| game.state().verdict == Some(Verdict::Won(Setup::PLAYER))).count() as u64
}

#[test]
fn twelve_rivals_have_a_look_a_line_a_lesson_and_framed_wiring_and_three_are_the_opponents() {
    let (duel, rivals, folder) = (duel(), rivals(), Folder::new());
    assert_eq!(rivals.len(), 12);
    let mut looks = std::collections::HashSet::new();
    for (rival, file) in duel.scenario().rivals.iter().zip(&rivals) {
        assert!(!rival.says.is_empty() && !rival.lesson.is_empty(), "{file}");
        let setup = folder.setup(&stock("duel"), &[Entrant::one(file.clone())]);
        assert_eq!(setup.violations(), [], "{file}");
        let design = setup.builds[0].design();
        assert!(looks.insert(design.rover().unwrap().texture.clone().unwrap()), "{file}");
        for (name, part) in &design.sheet.parts {
            let is_framed = design.sheet.frames.iter().any(|frame| frame.parts.contains(name));
            assert!(is_framed && part.pos.is_some(), "{file}: {name}");
        }
    }
    let steps: Vec<_> =
        duel.opponents.iter().map(|own| rivals.iter().position(|rival| rival == own).unwrap()).collect();
    assert!(steps.len() == 3 && steps.is_sorted());
}

#[test]
fn duellists_start_out_of_each_others_sight_in_every_layout() {
    let folder = Folder::new();
    let setup = folder.setup(&stock("duel"), &[0, 1].map(|_| Entrant::one(folder.location("dummy.rover"))));
    for seed in 1..=50 {
        let game = Game::new(setup.clone(), seed).unwrap();
        let world = &game.state().world;
        let [from, to] = [0, 1].map(|id| world.body(id).position + glam::Vec3::Z * 0.3);
        assert!(world.terrain().first_block(from, to - from).is_some(), "seed {seed}");
    }
}

#[test]
fn the_starter_wins_no_medal_even_on_easy() {
    assert_eq!(wins(&matches("duel", &[&duel().starter[0].location], Strength::Easy, Grade::SEEDS.into())), 0);
}

#[test]
fn a_newcomers_first_rover_beats_the_first_two_rivals() {
    for rival in &rivals()[..2] {
        let games = matches("duel", &[&test_rover("newcomer"), rival], Strength::Normal, Fight::SEEDS.into());
        assert!(wins(&games) >= Fight::WINS_NEEDED.into(), "{rival}: {}", wins(&games));
    }
}

fn check_lazy_rovers(seeds: u64) {
    for rover in lazy_rovers() {
        let games = matches("duel", &[&rover], Strength::Hard, seeds);
        let (won, drawn) = (wins(&games), games.iter().filter(|game| game.winner().is_none()).count() as u64);
        println!("{:<18} wins {won} and draws {drawn} of {seeds} against Hard", rover.stem());
        assert!(100 * (won + drawn) <= 30 * seeds, "{rover}");
    }
}

fn check_running_away(seeds: u64) {
    for (rover, strength) in
        ["lazy/balloon", "lazy/skyhook_tiny", "lazy/hider"].iter().flat_map(|own| Strength::ALL.map(|at| (own, at)))
    {
        assert_eq!(wins(&matches("melee", &[&test_rover(rover)], strength, seeds)), 0, "{rover}, {strength:?}");
    }
}

fn check_wiring(seeds: u64) {
    let [good, naive] = ["wired_well", "wired_naively"].map(test_rover);
    let games = matches("duel", &[&good, &naive], Strength::Normal, seeds);
    let hardware = |build: usize| {
        let rig = &games[0].setup().builds[build].rig;
        let mut kinds: Vec<_> = rig.mounts.iter().map(|mount| mount.component.kind.clone()).collect();
        kinds.sort();
        (rig.chassis.name.clone(), kinds)
    };
    assert_eq!(hardware(0), hardware(1));
    println!("good wiring wins {} of {seeds}", wins(&games));
    assert!(100 * wins(&games) >= 90 * seeds);
}

fn check_rivals(seeds: u64) {
    let (rivals, mut draws, mut ticks) = (rivals(), 0, Vec::new());
    for (step, lower) in rivals.iter().enumerate() {
        for higher in &rivals[step + 1..] {
            for game in matches("duel", &[lower, higher], Strength::Normal, seeds) {
                draws += usize::from(game.winner().is_none());
                ticks.push(game.state().tick);
            }
        }
    }
    ticks.sort_unstable();
    let median_seconds = ticks[ticks.len() / 2] / 30;
    println!("{draws} of {} duels are drawn, and the median lasts {median_seconds} s", ticks.len());
    assert!(10 * draws < ticks.len() && (20..=90).contains(&median_seconds));
}

#[test]
fn lazy_rovers_lose_to_hard() {
    check_lazy_rovers(7);
}

#[test]
fn running_away_wins_no_melee() {
    check_running_away(1);
}

#[test]
fn good_wiring_beats_naive_wiring_on_the_same_hardware() {
    check_wiring(20);
}

#[test]
fn duels_between_rivals_are_decided_in_good_time() {
    check_rivals(1);
}

#[test]
#[ignore = "takes minutes: cargo test --release --no-default-features -- --ignored balance"]
fn the_balance_holds_on_a_hundred_seeds() {
    check_lazy_rovers(100);
    check_running_away(100);
    check_wiring(100);
    check_rivals(100);
}
