//! Options, autosave, crash recovery and earlier versions.

use egui::{Key, Modifiers};

use super::player::Player;

const FILE: &str = "rovers/probe.rover";
const PROBE: &str = "format = 1\nchassis = 'treaded_medium'\n[parts]\nmotor = { kind = 'engine' } # mine\n";

fn set_throttle(player: &mut Player, throttle: &str) {
    player.click("part motor");
    player.fill("throttle", throttle);
}

fn wait_for_autosave(player: &mut Player) {
    (0..4).for_each(|_| player.wait());
}

#[test]
fn work_that_a_crash_left_unsaved_is_offered_back_until_it_is_saved_or_discarded() {
    let mut player = Player::with(&[(FILE, PROBE)]);
    set_throttle(&mut player, "0.5");
    player.new_rover("Never Saved");
    wait_for_autosave(&mut player);
    let mut player = player.restart();
    assert!(player.sees("never_saved.rover") && player.sees("probe.rover") && player.read(FILE) == PROBE);
    player.click("Cancel");
    let mut player = player.restart();
    player.click("Restore");
    let mut player = player.restart();
    player.click("Restore");
    player.click("Save");
    assert!(player.read(FILE).contains("throttle = 0.5") && player.read(FILE).contains("# mine"));
    assert!(player.read("rovers/never_saved.rover").contains("Never Saved"));
    let mut player = player.restart();
    assert!(!player.sees("unsaved work"));
    player.new_rover("Unwanted");
    wait_for_autosave(&mut player);
    let mut player = player.restart();
    player.click("Discard");
    assert!(!player.restart().sees("unsaved work"));
}

#[test]
fn a_window_that_is_still_open_keeps_its_unsaved_work_to_itself() {
    let mut player = Player::with(&[(FILE, PROBE)]);
    set_throttle(&mut player, "0.5");
    wait_for_autosave(&mut player);
    let workspace = roverwire::workspace::Workspace::at(player.path(""));
    while workspace.own_files("unsaved", "toml").is_empty() {
        player.wait();
    }
    assert!(roverwire::workspace::Leftover::find(&workspace).0.is_empty());
}

#[test]
fn each_save_keeps_the_version_before_it_which_comes_back_as_an_edit() {
    let mut player = Player::with(&[(FILE, PROBE)]);
    for throttle in ["0.25", "0.5"] {
        set_throttle(&mut player, throttle);
        player.click("Save");
    }
    player.click_at(player.on_canvas(0.1, 0.1), egui::PointerButton::Primary);
    player.click("Earlier versions");
    player.wait();
    player.click("1 save back");
    assert_eq!(player.sheet().parts["motor"].set["throttle"], 0.25.into());
    player.click("2 saves back");
    player.click("Save");
    assert_eq!(player.read(FILE), PROBE);
}

#[test]
fn text_size_font_and_keys_take_effect_and_are_kept() {
    let mut player = Player::with(&[(FILE, PROBE), ("fonts/broken.ttf", "no font")]);
    player.click("Options");
    (0..3).for_each(|_| player.click("Larger text"));
    player.pick("Font", "broken.ttf");
    assert!(player.sees("the font can't be read"));
    player.pick("Font", "mono");
    player.click("Key for Run again");
    player.press(Modifiers::NONE, Key::F9);
    let mut player = player.restart();
    assert!((player.harness.ctx.zoom_factor() - 17.0 / 14.0).abs() < 0.01);
    assert!(player.read("options.toml").contains("font = \"mono\""));
    player.press(Modifiers::NONE, Key::F5);
    assert!(player.app().game().is_none());
    player.press(Modifiers::NONE, Key::F9);
    assert!(player.app().game().is_some());
}
