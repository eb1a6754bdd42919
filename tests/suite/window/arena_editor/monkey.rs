//! Seeded random use of the editor.

use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use roverwire::app::Screen;
use roverwire::base::Random;
use roverwire::design::{DesignKind, read_design};

use crate::support::Dice;
use crate::window::monkey::{KEYS, TEXTS, somewhere};
use crate::window::player::Player;

const PAGES: [(&str, &[&str]); 4] = [
    ("Terrain", &["Raise", "Lower", "Smooth", "Level", "Paint", "Erase"]),
    ("Build", &["Room", "Wall", "Door", "Opening", "Floor", "Ramp", "Bare ground", "Decoration", "Wedge", "Select"]),
    ("Place", &["Start", "Rover", "Loot", "Waypoint", "Zone", "Track", "Select"]),
    ("Rules", &[]),
];

#[test]
fn whatever_is_done_in_the_editor_its_file_reads_back_as_the_same_scenario() {
    let mut changes = 0;
    for (seed, name) in (0..).zip(["Tennis Heist", "2. The Ford", "2. Sense"]) {
        let (mut player, mut rng) = (Player::at(vec2(1500.0, 1000.0), &[]), Random::new(seed));
        player.click(["Challenges", "Campaign", "Tutorials"][seed as usize]);
        player.click(name);
        player.click("Edit");
        for _ in 0..30 {
            for _ in 0..2 {
                player.press(Modifiers::NONE, Key::Escape);
            }
            let (before, (page, tools)) = (player.design().clone(), rng.pick(&PAGES));
            player.click(page);
            if !tools.is_empty() {
                player.click(rng.pick(tools));
            }
            for _ in 0..5 {
                let view = player.harness.query_all_by_label("Arena").last().map(|view| view.rect());
                let mut spot = || view.map(|view| view.lerp_inside(vec2(rng.between(0.1, 0.9), rng.between(0.1, 0.9))));
                match (spot().zip(spot()), rng.below(8)) {
                    (Some((from, to)), 0..3) => player.drag_between(from, to),
                    (Some((from, _)), 3) => player.click_at(from, PointerButton::Primary),
                    (_, 4) => {
                        let (modifiers, key) = rng.pick(&KEYS);
                        player.press(modifiers, key);
                    }
                    _ => {
                        player.click_at(somewhere(&player, &mut rng), PointerButton::Primary);
                        player.enter(rng.pick(&TEXTS));
                    }
                }
                if player.app().screen() != Screen::Editor {
                    player.click("Editor");
                }
            }
            changes += usize::from(*player.design() != before);
        }
        player.save();
        let files = roverwire::workspace::Workspace::at(player.path("")).own_files("scenarios", "scenario");
        let designs =
            files.iter().map(|file| read_design(&file.read_text().unwrap(), DesignKind::Scenario, "").unwrap());
        assert!(designs.collect::<Vec<_>>().contains(player.design()), "{name}");
    }
    assert!(changes >= 30, "only {changes} rounds changed anything");
}
