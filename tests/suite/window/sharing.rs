//! Bundles, and comparing versions, in the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers};

use super::player::Player;

const FILE: &str = "rovers/probe.rover";
const PROBE: &str = "format = 1\nchassis = 'treaded_medium'\nwires = [{ from = 'eye.seen', to = 'gun.fire' }]
[parts]\nmotor = { kind = 'engine' }\neye = { kind = 'sonar' }\ngun = { kind = 'laser' }\nchip = { lsi = 'own' }\n";

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(player: &mut Player, path: PathBuf) {
    player.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    player.wait();
}

#[test]
fn an_exported_rover_is_dropped_on_another_window_which_asks_about_a_clash() {
    let mut maker = Player::with(&[(FILE, PROBE), ("lsi/own.lsi", "description = 'Theirs'")]);
    maker.click("part motor");
    maker.fill("throttle", "0.5");
    maker.click("Export as a bundle");
    let bundle = maker.path("bundles/probe.bundle");

    let mut friend = Player::with(&[]);
    drop_file(&mut friend, bundle.clone());
    assert!(friend.sees("Imported 2 files") && friend.sheet().parts["motor"].set["throttle"] == 0.5.into());

    let mut rival = Player::with(&[("", ""), ("lsi/own.lsi", "description = 'Mine'")]);
    drop_file(&mut rival, bundle.clone());
    assert!(rival.sees("These names are taken") && rival.sees("own"));
    rival.shot("clash");
    rival.click("Cancel");
    assert!(!rival.path(FILE).exists());
    drop_file(&mut rival, bundle);
    rival.click("Keep both");
    assert_eq!(&**rival.sheet().parts["chip"].kind.name(), "own_2");
    assert!(rival.read("lsi/own.lsi").contains("Mine") && rival.read("lsi/own_2.lsi").contains("Theirs"));
}

#[test]
fn compare_lists_the_changes_and_keeps_what_was_removed_on_its_canvas() {
    let mut player = Player::with(&[(FILE, PROBE), ("lsi/own.lsi", "")]);
    player.click("part motor");
    player.fill("throttle", "0.5");
    player.click("part gun");
    player.press(Modifiers::NONE, Key::Delete);
    player.drop_part("Timer", 0.8, 0.8);
    player.drag("output eye.found", "input timer.start");
    player.click("Compare");
    let changes = ["part gun (laser)", "part timer (timer)", "throttle is set to 0.5", "wire eye.seen -> gun.fire"];
    assert!(changes.iter().all(|change| player.sees(change)) && player.sees("wire eye.seen to gun.fire"));
    player.shot("compare");
    player.pick("Compare with", "brawler");
    assert!(player.sees("part plate_1 (armour)"));
    player.click("Done");
    assert!(!player.sees("part gun") && player.read(FILE) == PROBE);
}
