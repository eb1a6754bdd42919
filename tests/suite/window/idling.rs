//! A window that is left alone asks for no frames.

use std::time::Duration;

use super::player::Player;
use crate::net::eventually;

const FILE: &str = "rovers/probe.rover";
const PROBE: &str = "format = 1\nname = 'Before'\nchassis = 'treaded_medium'\n";

/// Skips a minute, and lets the camera come to rest.
fn leave(player: &mut Player) {
    player.harness.input_mut().time = Some(player.harness.ctx.time() + 60.0);
    player.harness.step();
    player.harness.input_mut().time = None;
    player.harness.run_steps(120);
}

fn wants_frame(player: &Player) -> bool {
    player.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay != Duration::MAX
}

#[test]
fn every_screen_stops_drawing_and_a_preview_plays_on_when_the_player_is_back() {
    let mut player = Player::with(&[]);
    player.click("Tutorials");
    player.click_on("1. Drive");
    for screen in ["Scenarios", "Vehicle", "Components", "LSI Design", "Editor", "Options", "Wiring"] {
        player.click(screen);
        assert!(wants_frame(&player));
        leave(&mut player);
        assert!(!wants_frame(&player), "{screen}: {:?}", player.harness.ctx.repaint_causes());
    }
    assert!(player.sees("Paused until"));
    player.move_to(player.on_canvas(0.5, 0.5));
    player.settle();
    assert!(!player.sees("Paused until") && wants_frame(&player));
}

#[test]
fn a_match_draws_for_as_long_as_it_runs_and_no_longer() {
    let mut player = Player::with(&[]);
    player.click("Run");
    leave(&mut player);
    assert!(wants_frame(&player));
    player.fill("Command", "pause");
    leave(&mut player);
    assert!(!wants_frame(&player));
    player.fill("Command", "step 100000");
    player.until(|player| player.app().game().unwrap().state().verdict.is_some());
    player.fill("Command", "play");
    // A win is graded in the background, by the real clock.
    eventually(|| {
        leave(&mut player);
        (!wants_frame(&player)).then_some(())
    });
}

#[test]
fn a_file_that_another_program_changes_wakes_the_window() {
    let mut player = Player::with(&[(FILE, PROBE)]);
    leave(&mut player);
    assert!(!player.harness.ctx.has_requested_repaint());
    std::fs::write(player.path(FILE), PROBE.replace("Before", "And after")).unwrap();
    eventually(|| player.harness.ctx.has_requested_repaint().then_some(()));
    player.wait();
    assert_eq!(&*player.design().name, "And after");
}
