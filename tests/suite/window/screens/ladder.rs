//! Medals on the cards and in the briefing, and climbing the ladder.

use std::time::{Duration, Instant};

use egui::vec2;
use roverwire::app::Screen;

use crate::league::stages::{Files, lottery, pit};
use crate::window::player::Player;

fn open(files: &Files) -> Player {
    let files: Vec<_> = files.iter().map(|(path, text)| (*path, text.as_str())).collect();
    Player::at(vec2(800.0, 600.0), &files)
}

/// Matches in the background go by the real clock, and not by the window's.
#[track_caller]
fn wait_to_see(player: &mut Player, text: &str) {
    let started = Instant::now();
    while !player.sees(text) {
        assert!(started.elapsed() < Duration::from_secs(120), "`{text}` never came");
        std::thread::sleep(Duration::from_millis(5));
        player.settle();
    }
}

#[test]
fn a_medal_shows_on_the_card_and_the_figures_in_the_briefing() {
    let mut player = open(&lottery(1.0));
    assert!(player.sees("Par: cost 300, 1 part, 2 s, in Lottery") && !player.sees("Gold in Lottery"));
    player.click("Run");
    wait_to_see(&mut player, "100 of 100 seeds completed");
    assert!(player.sees("Gold, for 100 of 100 seeds."));
    player.click("Scenarios");
    player.until(|player| !player.sees("seeds completed"));
    player.shot("medal");
    assert!(player.sees("Gold in Lottery") && player.sees("Gold, for 100 of 100 seeds.") && player.sees("2 (over)"));
    assert!(!player.sees("Climb the ladder"));
}

#[test]
fn a_rival_is_fought_and_beaten_and_then_its_wiring_opens() {
    let mut player = open(&pit());
    player.open("rovers/single.rover");
    player.click("Scenarios");
    player.click("Climb the ladder");
    assert!(player.sees("Post is next") && player.sees("I stay put.") && player.sees("Fire at it."));
    assert!(player.sees("Your rating 600") && !player.sees("Open its wiring"));
    player.click("Fight");
    assert_eq!(player.app().screen(), Screen::Match);
    wait_to_see(&mut player, "It is beaten");
    player.shot("rival beaten");
    assert!(player.sees("You have beaten it. Your best:") && !player.sees("Not checked off"));

    player.click("Back to the ladder");
    player.shot("ladder climbed");
    assert!(player.sees("Post is beaten") && player.sees("Single is next") && !player.sees("Your rating 600"));
    player.click("3. Double");
    assert!(!player.sees("Open its wiring"));
    player.click("Fight");
    player.click("Live wires");
    player.pick("Wiring of", "Double");
    player.shot("wiring refused");
    assert!(player.sees("The wiring of Double opens once you have beaten it"));

    player.click("Scenarios");
    player.click("1. Post");
    player.click("Open its wiring");
    assert_eq!((player.app().screen(), &*player.design().name), (Screen::Wiring, "Post"));
}
