//! Each shipped solution completes its challenge, and nothing that the player starts with does.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use roverwire::design::{DesignKind, Strength};
use roverwire::game::{CompiledScenario, Entrant, Game, Setup, USUAL_TICK_LIMIT, scenarios};
use roverwire::league::{Grade, Medal};
use roverwire::platform::{Workers, run_to_end};
use roverwire::workspace::{Library, Location};

use crate::support::{Folder, STOCK};

fn completions(setup: &Arc<Setup>, seeds: Range<u64>) -> usize {
    assert_eq!(setup.broken_rules(), [""; 0], "{}", setup.location());
    let completes = |seed: &u64| {
        let mut game = Game::new(setup.clone(), *seed).unwrap();
        game.run_until(USUAL_TICK_LIMIT);
        assert!(game.state().verdict.is_some() && game.faults().is_empty(), "{}, seed {seed}", setup.location());
        game.is_completed()
    };
    seeds.into_par_iter().filter(completes).count()
}

/// No seed from 5,000 on was looked at while the scenarios were made.
fn check_all(seeds: u64, least_won: usize, losing_seeds: u64) {
    let (folder, mut failures) = (Folder::new(), Vec::new());
    for (location, design) in scenarios(&mut Library::default()).0 {
        let compiled_scenario = CompiledScenario::load(&mut Library::default(), &STOCK, &location).unwrap();
        let Some([fewest, _]) = compiled_scenario.terms.rovers.filter(|_| !compiled_scenario.solution.is_empty())
        else {
            assert!(!design.scenario().unwrap().challenge, "{location} needs a solution and limits");
            continue;
        };
        let chassis = STOCK.all_chassis().find(|chassis| compiled_scenario.terms.allows_chassis(chassis)).unwrap();
        folder.rover_on(&chassis.name, "empty.rover", "");
        let empty =
            Entrant { count: fewest, team: Some("player".into()), ..Entrant::one(folder.location("empty.rover")) };
        let won = |entrants: &[Entrant], seeds| completions(&folder.setup(&location, entrants), 5000..5000 + seeds);
        let counts = [
            won(&compiled_scenario.solution, seeds),
            won(&compiled_scenario.starter, losing_seeds),
            won(&[empty], losing_seeds),
        ];
        println!("{:<18} solution, starter, empty: {counts:?}", location.stem());
        failures.extend((counts[0] < least_won || counts[1..] != [0, 0]).then_some((location, counts)));
    }
    assert_eq!(failures, []);
}

#[test]
fn solutions_complete_and_starters_and_empty_rovers_do_not() {
    check_all(10, 8, 2);
}

#[test]
#[ignore = "takes minutes: cargo test --release --no-default-features -- --ignored hundred_seeds"]
fn solutions_complete_ninety_of_a_hundred_seeds_and_the_others_none() {
    check_all(100, 90, 100);
}

#[test]
#[ignore = "takes minutes: cargo test --release --no-default-features -- --ignored earns_silver"]
fn each_solution_earns_silver_within_par_and_no_starter_a_medal() {
    let (folder, workers, mut failures) = (Folder::new(), Workers::new(None).unwrap(), Vec::new());
    for (location, _) in scenarios(&mut Library::default()).0 {
        let compiled_scenario = CompiledScenario::load(&mut Library::default(), &STOCK, &location).unwrap();
        if compiled_scenario.solution.is_empty() {
            continue;
        }
        let [solution, starter] = [&compiled_scenario.solution, &compiled_scenario.starter].map(|entrants| {
            run_to_end(Grade::play(&folder.setup(&location, entrants), &workers, || {})).unwrap().unwrap()
        });
        println!("{:<18} solution {}, starter {}", location.stem(), solution.wins, starter.wins);
        let is_within_par = solution
            .figures()
            .zip(solution.par)
            .is_some_and(|(own, par)| own.cost <= par.cost && own.parts <= par.parts && own.seconds <= par.seconds);
        if solution.medal < Some(Medal::Silver) || !is_within_par || starter.medal.is_some() {
            failures.push((location, solution, starter.medal));
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn every_scenario_of_the_design_is_there_and_each_challenge_has_a_briefing_and_hints() {
    let names = "sandbox duel melee swarm tutorial_6 drag_race circuit_race sumo capture_the_flag tennis_heist herding vermin \
        tic_tac_toe nest campaign_5 robotwar skirmish";
    for name in names.split_whitespace() {
        let location = Location::stock("scenarios", &format!("{name}.scenario")).unwrap();
        let design = Library::default().load(&location, DesignKind::Scenario).unwrap();
        let rules = design.scenario().unwrap();
        assert!(!rules.briefing.is_empty() && (!rules.challenge || !rules.hints.is_empty()), "{name}");
        let is_classic = ["drag_race", "circuit_race", "sumo", "capture_the_flag"].contains(&name);
        assert!(
            !is_classic
                || Strength::ALL
                    .iter()
                    .all(|&strength| rules.opponents.iter().any(|own| own.strength == Some(strength)))
        );
    }
}

#[test]
fn a_solution_under_another_name_plays_the_same_so_no_referee_knows_of_it() {
    let folder = Folder::new();
    for (location, _) in scenarios(&mut Library::default()).0 {
        let compiled_scenario = CompiledScenario::load(&mut Library::default(), &STOCK, &location).unwrap();
        // A builder names what it builds, so only the rovers that start are renamed.
        let copy = |(index, entrant): (usize, &Entrant)| {
            let stem = if entrant.count == 0 { entrant.location.stem().to_owned() } else { format!("mine{index}") };
            folder.write(
                &format!("{stem}.rover"),
                entrant.location.read_text().unwrap().replacen(
                    "\nname = \"",
                    "\nname = \"My ",
                    entrant.count.min(1) as usize,
                ),
            );
            Entrant {
                location: folder.location(&format!("{stem}.rover")),
                team: Some("mine".into()),
                ..entrant.clone()
            }
        };
        let copies: Vec<Entrant> = compiled_scenario.solution.iter().enumerate().map(copy).collect();
        let [original, copy] = [&compiled_scenario.solution, &copies].map(|entrants| {
            let mut game = Game::new(folder.setup(&location, entrants), 3).unwrap();
            game.run_until(400);
            game.state().world.bodies().iter().map(|body| (body.position, body.health)).collect::<Vec<_>>()
        });
        assert!(original == copy, "{location}");
    }
}

#[test]
fn the_nest_holds_against_sides_that_do_not_build() {
    let (folder, nest) = (Folder::new(), Location::stock("scenarios", "nest.scenario").unwrap());
    let compiled_scenario = CompiledScenario::load(&mut Library::default(), &STOCK, &nest).unwrap();
    let built = compiled_scenario.solution.iter().find(|entrant| entrant.count == 0).unwrap().location.clone();
    let stock = |name: &str| Location::stock("rovers", &format!("{name}.rover")).unwrap();
    for location in [built, stock("brawler"), stock("rocketeer"), stock("helicopter")] {
        let count = compiled_scenario.terms.rovers.unwrap()[1];
        let mut game = Game::new(folder.setup(&nest, &[Entrant { location, team: None, count }]), 5000).unwrap();
        game.run_until(USUAL_TICK_LIMIT);
        assert_eq!(game.state().verdict, Some(roverwire::game::Verdict::Failed));
    }
}
