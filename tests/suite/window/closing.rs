//! No way of closing the window loses work.

use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent};

use super::player::Player;

const FILE: &str = "rovers/probe.rover";
const PROBE: &str = "format = 1\nchassis = 'treaded_medium'\n[parts]\nmotor = { kind = 'engine' }\n";

fn start_typing(player: &mut Player, text: &str) {
    player.click("Description");
    player.press(Modifiers::COMMAND, Key::A);
    player.send(Event::Text(text.into()));
}

/// Ends the window as Cmd+Q does, and starts it again.
fn quit_and_restart(mut player: Player) -> Player {
    let ctx = player.harness.ctx.clone();
    player.harness.state_mut().finish(&ctx).unwrap();
    player.restart()
}

#[test]
fn a_minimised_window_comes_back_to_ask_about_what_is_unsaved_or_still_being_typed() {
    for is_entered in [true, false] {
        let mut player = Player::with(&[(FILE, PROBE)]);
        assert_eq!(player.while_minimised(&[ViewportEvent::Close]), []);
        start_typing(&mut player, "last words");
        if is_entered {
            player.click("Vehicle");
        }
        let asked = player.while_minimised(&[ViewportEvent::Close]);
        assert!(asked.contains(&ViewportCommand::CancelClose) && asked.contains(&ViewportCommand::Minimized(false)));
        player.settle();
        player.click("Save and close");
        assert!(player.read(FILE).contains("last words"));
        assert!(!quit_and_restart(player).sees("unsaved work"));
    }
}

#[test]
fn closing_with_no_chance_to_ask_keeps_even_what_is_being_typed_into_a_stock_rover() {
    let mut player = Player::with(&[]);
    player.click("Wiring");
    start_typing(&mut player, "last words");
    let mut player = quit_and_restart(player);
    assert!(player.sees("my_sentry.rover"));
    player.click("Restore");
    assert_eq!(&*player.design().description, "last words");
}

#[test]
fn an_edit_outlasts_a_crash_that_comes_straight_after_it() {
    let mut player = Player::with(&[(FILE, PROBE)]);
    player.fill("Design name", "Latest");
    let mut player = player.restart();
    player.click("Restore");
    assert_eq!(&*player.design().name, "Latest");
}

#[test]
fn work_that_is_discarded_on_closing_is_not_offered_back() {
    let mut player = Player::with(&[(FILE, PROBE)]);
    player.fill("Design name", "Unwanted");
    player.while_minimised(&[ViewportEvent::Close]);
    player.settle();
    player.click("Discard");
    let player = quit_and_restart(player);
    assert!(!player.sees("unsaved work") && player.read(FILE) == PROBE);
}
