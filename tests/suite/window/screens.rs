//! Scenarios, the line-up and the match.

mod ladder;

use egui::{Key, Modifiers, vec2};
use roverwire::app::Screen;
use roverwire::game::Game;

use super::player::Player;

fn tick(player: &Player) -> u32 {
    player.app().game().unwrap().state().tick
}

#[test]
fn the_window_opens_on_a_match_that_is_playing() {
    let player = Player::with(&[]);
    assert_eq!(player.app().screen(), Screen::Scenarios);
    assert!(player.sees("Arena"));
    assert!(player.harness.output().viewport_output.values().any(|viewport| viewport.repaint_delay.is_zero()));
}

#[test]
fn pause_and_step_hold_the_clock_and_no_speed_changes_the_match() {
    let mut player = Player::with(&[]);
    player.click("Run");
    player.click("Pause (P)");
    let paused_at = tick(&player);
    player.wait();
    player.click("Step one tick (.)");
    assert_eq!(tick(&player), paused_at + 1);

    player.click("Resume (P)");
    let mut played = Vec::new();
    for speed in ["¼×", "16×"] {
        player.click(speed);
        let from = tick(&player);
        player.wait();
        played.push(tick(&player) - from);
    }
    assert!(played[0] < 8 && played[1] >= 22, "{played:?}");

    let shown = player.app().game().unwrap();
    let mut headless = Game::new(shown.setup().clone(), shown.seed()).unwrap();
    headless.run_until(shown.state().tick);
    assert_eq!(headless.state_hash(), shown.state_hash());
}

#[test]
fn the_line_up_takes_counts_and_teams_and_shows_a_broken_rule() {
    let mut player = Player::with(&[]);
    player.click("Vehicle");
    player.click("Add Rammer to the line-up");
    player.fill("Count of line 1", "3");
    player.fill("Team of line 1", "Blues");
    assert!(player.sees("Blues: it has 3 rovers, and the scenario is for 1"));
    player.click("Run");
    let setup = player.app().game().unwrap().setup();
    assert_eq!(setup.teams.iter().map(|team| &**team).collect::<Vec<_>>(), ["Blues", "Rammer"]);
    assert_eq!(setup.team_sizes, [3, 1]);
}

#[test]
fn a_change_to_a_stock_rover_goes_to_a_copy_and_leaves_the_opponent_alone() {
    let mirror = crate::support::FACE_OFF.replace("hunter", "sentry");
    let mut player = Player::with(&[("scenarios/mirror.scenario", &mirror)]);
    player.click("Components");
    player.click("mounted laser");
    player.press(Modifiers::NONE, Key::Delete);
    player.click("Save");
    assert!(!player.read("rovers/my_sentry.rover").contains(r#"kind = "laser""#));
    player.click("Run");
    let builds = &player.app().game().unwrap().setup().builds;
    assert!(
        !builds[0].design().sheet.parts.contains_key("laser") && builds[1].design().sheet.parts.contains_key("laser")
    );
}

#[test]
fn the_arrow_keys_drive_the_pilot() {
    let mut player = Player::with(&[]);
    player.click("Free play");
    player.click("Sandbox");
    player.click("Choose your rover");
    player.click("Pilot");
    player.click("Run");
    let position = |player: &Player| player.app().game().unwrap().state().world.body(0).position;
    let start = position(&player);
    player.wait();
    assert_eq!(position(&player), start);
    player.harness.key_down(Key::ArrowUp);
    player.harness.key_down(Key::Space);
    player.wait();
    assert!(position(&player).distance(start) > 0.5);
    assert!(player.app().game().unwrap().summary().rovers[0].shots > 0);
}

#[test]
fn the_followed_rover_can_be_destroyed() {
    let mut player = Player::with(&[]);
    player.click("Hard");
    player.click("Run");
    for control in ["Follow Sentry", "Chase", "Sensors", "16×"] {
        player.click(control);
    }
    for _ in 0..6000 {
        if player.app().game().unwrap().state().verdict.is_none() {
            player.harness.step();
        }
    }
    player.wait();
    assert!(player.sees("Comet wins") && player.sees("destroyed by Comet"));
    player.click("Next seed");
    assert_eq!(player.app().game().unwrap().seed(), 2);
}

#[test]
fn every_screen_keeps_its_controls_apart_and_inside_the_smallest_window() {
    let mut player = Player::at(vec2(800.0, 600.0), &[]);
    let controls: [(&str, &[&str]); 6] = [
        ("Scenarios", &["Choose your rover", "Hard", "Melee"]),
        ("Vehicle", &["New rover", "Team of line 1", "Make a copy"]),
        ("Components", &["Chassis", "cell 0, 0", "cell 5, 3", "Design name"]),
        ("Wiring", &["Install Missing Hardware", "Prune Effectless Wiring", "Search parts", "Canvas"]),
        ("LSI Design", &["New LSI"]),
        ("Match", &["Restart", "16×", "Camera", "Seed", "Arena"]),
    ];
    for (screen, names) in controls {
        player.click(screen);
        let rect = |name: &&str| egui_kittest::kittest::Queryable::get_by_label(&player.harness, name).rect();
        let rects: Vec<_> = names.iter().chain(&["Match", "Undo", "Run"]).map(rect).collect();
        for (index, rect) in rects.iter().enumerate() {
            assert!(player.harness.ctx.content_rect().contains_rect(*rect), "{screen}: {rect:?}");
            assert!(rects[..index].iter().all(|other| !other.shrink(0.5).intersects(*rect)), "{screen}: {rect:?}");
        }
    }
}

#[test]
fn every_part_in_the_palette_can_be_added_drawn_and_inspected() {
    let (catalog, _) = roverwire::parts::catalog(&roverwire::workspace::Workspace::stock_only());
    let mut player = Player::with(&[("lsi/empty.lsi", "format = 1")]);
    for component in catalog.components().filter(|component| component.family != roverwire::catalog::Family::Referee) {
        player.click_at(player.on_canvas(0.5, 0.5), egui::PointerButton::Secondary);
        player.enter(&component.kind);
        assert_eq!(player.parts(), [&*component.kind]);
        player.press(Modifiers::NONE, Key::Delete);
    }
}

#[test]
fn too_many_rovers_are_refused_with_their_number_and_their_components() {
    let mut player = Player::with(&[]);
    player.click("Vehicle");
    player.fill("Count of line 1", "50000000");
    assert!(player.sees("not enough memory for 50000000 rovers with 1400000000 components"));
    player.click("Run");
    assert!(player.app().game().is_none() && player.sees("not enough memory"));
}

#[test]
fn skins_are_picked_on_the_vehicle_screen_and_a_broken_one_is_reported() {
    let rover = "format = 1\nchassis = \"hover_small\"\n";
    let mut player = Player::with(&[("rovers/plain.rover", rover), ("textures/broken.png", "no image")]);
    player.click("Vehicle");
    player.pick("Rover skin", "flames");
    player.click("Save");
    assert!(player.read("rovers/plain.rover").contains(r#"texture = "flames""#));
    player.pick("Team skin", "broken");
    player.wait();
    assert!(player.sees("the image can't be read"));
}

#[test]
fn the_components_screen_warns_until_there_is_thrust_enough_to_fly() {
    let mut player = Player::with(&[]);
    player.new_rover("Hopper");
    player.click("Thruster");
    assert!(!player.sees("to fly"));
    player.pick("Facing", "up");
    assert!(player.sees("too heavy to fly"));
    player.click("Rotor");
    assert!(player.sees("enough to fly") && !player.sees("too heavy"));
}
