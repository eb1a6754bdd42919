//! Options, autosave, crash recovery and earlier versions.

use egui::{Event, Key, Modifiers};

use super::player::Player;
use crate::support::assert_mentions;

const FILE: &str = "rovers/probe.rover";
const PROBE: &str = "format = 1\nchassis = 'treaded_medium'\n[parts]\nmotor = { kind = 'engine' } # mine\n";

fn set_throttle(player: &mut Player, throttle: &str) {
    player.click("part motor");
    player.fill("throttle", throttle);
}

fn wait_for_autosave(player: &mut Player) {
    for _ in 0..4 {
        player.wait();
    }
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
    for _ in 0..3 {
        player.click("Larger text");
    }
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

#[test]
fn what_is_still_being_typed_is_saved_run_and_kept_in_its_own_design() {
    let mut player = Player::with(&[(FILE, PROBE), ("rovers/other.rover", PROBE)]);
    let start_typing = |player: &mut Player, field: &str, text: &str| {
        player.click(field);
        player.press(Modifiers::COMMAND, Key::A);
        player.send(Event::Text(text.into()));
    };
    start_typing(&mut player, "Description", "saved");
    player.click("Save");
    assert!(player.read(FILE).contains("description = \"saved\""));

    player.click("part motor");
    start_typing(&mut player, "throttle", "0.25");
    player.press(Modifiers::NONE, Key::F5);
    let played = player.app().game().unwrap().setup().builds[0].design().clone();
    assert_eq!(played.sheet.parts["motor"].set["throttle"], 0.25.into());

    player.open("rovers/other.rover");
    start_typing(&mut player, "Description", "left behind");
    player.click("Vehicle");
    assert_eq!(&*player.design().description, "left behind");
}

#[test]
fn any_key_can_be_given_to_an_action_and_a_mistaken_one_is_named() {
    let mut player = Player::with(&[(FILE, PROBE), ("options.toml", "[keys]\nrnu = 'F9'\nfit = 'Spcae'\nstep = 'f7'")]);
    assert!(player.sees("there is no action rnu"));
    assert!(player.sees("did you mean Space?") && !player.sees("f7"));
    player.click("Options");
    player.click("Key for Pause");
    player.press(Modifiers::NONE, Key::F5);
    assert!(player.app().game().is_none());
    assert_mentions(player.read("options.toml"), &["pause = \"F5\"", "run = \"P\""]);
}

#[test]
fn a_font_of_ones_own_is_used_and_one_that_is_cut_short_is_refused() {
    let fonts = egui::FontDefinitions::default();
    let mono = &fonts.font_data[&fonts.families[&egui::FontFamily::Monospace][0]];
    let mut player = Player::with(&[(FILE, PROBE), ("fonts/licence.txt", "")]);
    let width = |player: &Player, text: &str| {
        let (font, colour) = (egui::FontId::proportional(14.0), egui::Color32::WHITE);
        player.harness.ctx.fonts_mut(|fonts| fonts.layout_no_wrap(text.into(), font, colour).size().x)
    };
    assert!(width(&player, "iii") < width(&player, "mmm") / 2.0);
    player.click("Options");
    for length in [400, 3000, mono.bytes().len() / 2, mono.bytes().len()] {
        std::fs::write(player.path(&format!("fonts/{length}.ttf")), &mono.bytes()[..length]).unwrap();
        player.wait();
        player.pick("Font", &format!("{length}.ttf"));
        let is_kept = player.path("options.toml").exists();
        assert!(is_kept == (length == mono.bytes().len()) && (is_kept || player.sees("not a whole")));
    }
    assert_eq!(width(&player, "iii"), width(&player, "mmm"));
}

#[test]
fn hardware_that_arrives_while_the_window_is_open_mends_the_rover_that_lacked_it() {
    let rover = "chassis = 'treaded_medium'\n[parts]\nspear = { kind = 'lance' }";
    let mut player = Player::with(&[(FILE, rover), ("components/own.toml", "")]);
    player.press(Modifiers::NONE, Key::F5);
    assert!(player.app().game().is_none());
    std::fs::write(player.path("components/own.toml"), include_str!("../../formats/1/components/own.toml")).unwrap();
    player.wait();
    player.press(Modifiers::NONE, Key::F5);
    assert!(player.app().game().is_some());
}

#[test]
fn an_edit_made_while_a_large_design_is_being_saved_is_saved_by_the_next_save() {
    let gates: String = (0..3000).map(|index| format!("gate{index} = {{ kind = 'not' }}\n")).collect();
    let mut player = Player::with(&[(FILE, &format!("{PROBE}{gates}"))]);
    let started = std::time::Instant::now();
    for name in ["First", "Second"] {
        player.fill("Design name", name);
        player.press(Modifiers::COMMAND, Key::S);
        player.press(Modifiers::COMMAND, Key::Z);
        while !player.read(FILE).contains(name) {
            assert!(started.elapsed().as_secs() < 120);
            player.settle();
        }
        player.wait();
        assert!(&*player.design().name != name && !player.sees("Changed in two places"));
    }
    player.press(Modifiers::COMMAND, Key::S);
    let player = player.restart();
    assert_eq!(player.read(FILE), format!("{PROBE}{gates}"));
}
