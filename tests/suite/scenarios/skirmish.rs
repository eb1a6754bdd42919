//! The computer commander: its wars, what it knows, and how its squads fight.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;
use roverwire::game::{Entrant, Game, Setup, USUAL_TICK_LIMIT};
use roverwire::parts::PressureMap;
use roverwire::workspace::Location;

use crate::support::{Folder, sheet};

const PERSONALITIES: [&str; 3] = ["warlord", "baron", "castellan"];
/// A builder, and the design that it builds.
const PLAIN_SIDES: [[&str; 2]; 2] = [["rush", "rusher"], ["starter", "picket"]];

fn stock(name: &str) -> Location {
    let file = format!("{name}.rover");
    Location::stock("rovers", &file).or_else(|| Location::stock("scenarios", &format!("skirmish/{file}"))).unwrap()
}

/// The first of each side starts, and the rest are its to build. The sides are the teams 0 and 1.
fn war(sides: [&[&str]; 2]) -> Arc<Setup> {
    let entrants = ["red", "blue"].into_iter().zip(sides).flat_map(|(team, designs)| {
        let entrant = move |(place, name): (usize, &&str)| Entrant {
            location: stock(name),
            team: Some(team.into()),
            count: (place == 0).into(),
        };
        designs.iter().enumerate().map(entrant)
    });
    Folder::new().setup(&Location::stock("scenarios", "skirmish.scenario").unwrap(), &entrants.collect::<Vec<_>>())
}

/// The winner on each seed. A match that reaches the time limit counts for nobody, whoever has dealt more damage.
fn winners(setup: &Arc<Setup>, seeds: Range<u64>) -> Vec<Option<String>> {
    let winner = |seed: u64| {
        let mut game = Game::new(setup.clone(), seed).unwrap();
        game.run_until(USUAL_TICK_LIMIT);
        assert!(game.state().verdict.is_some() && game.faults().is_empty(), "seed {seed}");
        let is_time_up = game.state().closing_message().is_some_and(|text| text.starts_with("Time is up"));
        if is_time_up { None } else { game.winner().map(ToString::to_string) }
    };
    seeds.into_par_iter().map(winner).collect()
}

/// No seed from 5,000 on was looked at while the commander was made.
fn check_against_plain_sides(commander: &str, seeds: u64) {
    for plain in PLAIN_SIDES {
        let winners = winners(&war([&[commander], &plain]), 5000..5000 + seeds);
        let won = winners.iter().filter(|winner| winner.as_deref() == Some("red")).count() as u64;
        println!("{commander} beats {}: {won} of {seeds}", plain[0]);
        assert!(10 * won >= 8 * seeds, "{commander} against {}: {winners:?}", plain[0]);
    }
}

fn unfinished([red, blue]: [&str; 2], seeds: u64) -> usize {
    let winners = winners(&war([&[red], &[blue]]), 5000..5000 + seeds);
    let [reds, blues, draws] =
        [Some("red"), Some("blue"), None].map(|side| winners.iter().filter(|winner| winner.as_deref() == side).count());
    println!("{red} against {blue}: {reds} to {blues}, and {draws} unfinished");
    draws
}

#[test]
fn the_commander_beats_a_plain_rush_and_a_plain_static_defence_eight_times_in_ten() {
    check_against_plain_sides("warlord", 10);
}

#[test]
fn two_commanders_finish_their_match() {
    for pair in [["warlord", "warlord"], ["baron", "castellan"]] {
        assert_eq!(unfinished(pair, 2), 0, "{pair:?}");
    }
}

#[test]
#[ignore = "takes minutes: cargo test --release --no-default-features -- --ignored --nocapture every_personality"]
fn every_personality_beats_the_plain_sides_and_finishes_its_wars() {
    for (place, commander) in PERSONALITIES.into_iter().enumerate() {
        check_against_plain_sides(commander, 50);
        for rival in &PERSONALITIES[place..] {
            assert!(unfinished([commander, rival], 20) <= 1, "{commander} against {rival}");
        }
    }
}

#[test]
fn the_personalities_are_one_rover_with_other_priorities_and_build_different_forces() {
    let wiring = |name: &str| {
        let text = stock(name).read_text().unwrap();
        let is_own = |line: &&str| ["name = ", "description = ", "brain = "].iter().any(|key| line.starts_with(key));
        text.lines().filter(|line| !is_own(line)).collect::<String>()
    };
    assert!(PERSONALITIES.iter().all(|name| wiring(name) == wiring("warlord")));
    let [warlord, baron, castellan] = PERSONALITIES.map(|name| {
        let mut game = Game::new(war([&[name], &PLAIN_SIDES[1]]), 1).unwrap();
        game.run_until(1800);
        let side = || game.state().rovers.iter().filter(|rover| rover.member.team == 0);
        ["Soldier", "Worker", "Guard"]
            .map(|design| side().filter(|rover| rover.member.name.starts_with(design)).count())
    });
    assert!(warlord[0] > baron[0].max(castellan[0]), "{warlord:?} {baron:?} {castellan:?}");
    assert!(baron[1] > warlord[1].max(castellan[1]), "{warlord:?} {baron:?} {castellan:?}");
    assert!(castellan[2] > warlord[2].max(baron[2]), "{warlord:?} {baron:?} {castellan:?}");
}

#[test]
fn the_commander_knows_of_enemies_only_where_its_rovers_have_seen_them() {
    let mut game = Game::new(war([&["castellan"], &["baron"]]), 2).unwrap();
    let (mut seen, mut heard_from_afar) = (Vec::<Vec2>::new(), 0);
    while game.state().tick < 3000 {
        let sight = game.sight(0);
        let enemies = game.state().world.bodies().iter().filter(|body| body.team == 1 && body.is_alive());
        seen.extend(enemies.filter(|body| sight.covers(body.centre())).map(|body| body.position.truncate()));
        game.step();
        let home = game.state().world.body(0).position.truncate();
        for known in game.state().rovers[0].hardware_state.parts.all::<PressureMap>().flat_map(|map| map.hostiles()) {
            assert!(seen.iter().rev().any(|at| at.distance(known) < 0.1), "{known} on tick {}", game.state().tick);
            heard_from_afar += usize::from(known.distance(home) > 25.0);
        }
    }
    assert!(heard_from_afar > 0);
}

#[test]
fn the_accounts_balance() {
    let until_first_loss = |seed| {
        let mut game = Game::new(war([&["warlord"], &PLAIN_SIDES[0]]), seed).unwrap();
        while game.accounts()[0].lost == 0 && game.state().verdict.is_none() {
            game.step();
        }
        game
    };
    let has_lost_a_fighter = |game: &Game| {
        let mut fallen = game.state().world.bodies().iter().filter(|body| body.team == 0 && !body.is_alive());
        game.accounts()[0].lost > 0 && fallen.all(|body| body.rig.capacity == 0)
    };
    let game = (1..20).map(until_first_loss).find(has_lost_a_fighter).unwrap();
    let (accounts, bodies) = (game.accounts()[0], game.state().world.bodies());
    let side = || bodies.iter().zip(&game.state().rovers).filter(|(body, _)| body.team == 0);
    let cost = |design: usize| game.setup().builds[design].cost;
    // While no builder has fallen, what was gathered is in a hold, or has gone into a rover.
    assert!(side().all(|(body, _)| body.is_alive() || body.rig.capacity == 0));
    let unspent: u64 = side()
        .map(|(body, rover)| u64::from(body.cargo) + if body.is_finished() { 0 } else { cost(rover.member.design) })
        .sum();
    assert_eq!(accounts.gathered, accounts.built + unspent);
    let standing: u64 = side().filter(|(body, _)| body.is_finished()).map(|(body, _)| u64::from(body.worth)).sum();
    assert_eq!(accounts.built, accounts.lost + standing);
    assert!(accounts.lost > 0);
    assert_eq!(game.summary().teams.iter().map(|team| team.accounts).collect::<Vec<_>>(), game.accounts()[..2]);
}

/// Stock soldiers round the origin, ordered to a place 20 m east with their home 20 m west, and unarmed dummies there.
fn drill(soldiers: u32, dummies: u32, referee: &str) -> Game {
    let (folder, radio) = (Folder::new(), "referee_radio, set = { channel = 10, team = 'player', c = 0, d = 1.2");
    let orders = format!(
        "beat = clock, set = {{ seconds = 1 }}; home = {radio}, a = 'home', b = -20 }}; go = {radio}, a = 'soldier', b = 20 }}
        beat.tick -> home.send; beat.tick -> go.send; {referee}"
    );
    let keys = format!(
        "challenge = true\narena.size = [60, 30]\nstarts = [{{ at = [0, 0] }}]
        opponents = [{{ rover = 'target', at = [20, 0], count = {dummies} }}]"
    );
    folder.write("it.scenario", format!("{keys}\n{}", sheet(&orders)));
    folder.rover_on("treaded_large", "target.rover", "");
    let squad = Entrant { location: stock("soldier"), team: None, count: soldiers };
    Game::new(folder.setup(&folder.location("it.scenario"), &[squad]), 1).unwrap()
}

#[test]
fn a_soldier_attacks_one_enemy_and_falls_back_from_four() {
    let [(bold_x, bold_damage), (shy_x, shy_damage)] = [1, 4].map(|dummies| {
        let mut game = drill(1, dummies, "");
        game.run_until(240);
        (game.state().world.body(0).position.x, game.state().rovers[0].record.damage_dealt)
    });
    assert!(bold_x > 7.0 && bold_damage > 80.0, "{bold_x} {bold_damage}");
    assert!(shy_x < 0.0 && shy_damage < 40.0, "{shy_x} {shy_damage}");
}

#[test]
fn a_damaged_soldier_goes_home_and_comes_back_mended() {
    let mut game = drill(
        1,
        1,
        "start = startup; bolt = hazard, set = { team = 'player', damage = 175 }; start.start -> bolt.strike",
    );
    game.run_until(450);
    assert!(game.state().world.body(0).position.x < -15.0);
    game.run_until(1950);
    assert!(game.state().rovers[0].record.damage_dealt > 0.0);
}

#[test]
fn a_squad_brings_down_one_enemy_before_it_spreads_its_fire() {
    let mut game = drill(4, 3, "");
    while game.kills().is_empty() && game.state().tick < 900 {
        game.step();
    }
    let mut lost: Vec<f32> =
        game.state().world.bodies()[4..].iter().map(|body| body.rig.health - body.health).collect();
    lost.sort_by(f32::total_cmp);
    assert!(lost[2] == 270.0 && lost[0] + lost[1] < 90.0, "{lost:?}");
}
