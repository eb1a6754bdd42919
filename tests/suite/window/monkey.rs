//! Seeded random use of the window.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use roverwire::base::Random;
use roverwire::design::{DesignKind, read_design};
use roverwire::workspace::Workspace;

use super::player::Player;

pub const KEYS: [(Modifiers, Key); 11] = [
    (Modifiers::NONE, Key::Delete),
    (Modifiers::NONE, Key::Escape),
    (Modifiers::NONE, Key::Enter),
    (Modifiers::NONE, Key::R),
    (Modifiers::NONE, Key::F),
    (Modifiers::COMMAND, Key::A),
    (Modifiers::COMMAND, Key::D),
    (Modifiers::COMMAND, Key::G),
    (Modifiers::COMMAND, Key::S),
    (Modifiers::COMMAND, Key::Y),
    (Modifiers::COMMAND, Key::Z),
];
pub const TEXTS: [&str; 7] = ["2", "-1e300", "in", "a.b", "é x", "sqrt(", "../up"];
/// The canvas has the most gestures, so it comes up most often.
const SCREENS: [&str; 7] = ["Vehicle", "Components", "LSI Design", "LSI Design", "Wiring", "Wiring", "Wiring"];

/// The middle of something named on screen, most often a control or a pin.
pub fn somewhere(player: &Player, rng: &mut Random) -> Pos2 {
    let named = player.harness.query_all_by(|node| node.label().is_some() && node.bounding_box().is_some());
    let below_tabs = |spot: &Pos2| spot.y > 40.0 && player.harness.ctx.content_rect().contains(*spot);
    let spots: Vec<Pos2> = named
        .filter(|node| !node.accesskit_node().is_hidden())
        .map(|node| node.rect().center())
        .filter(below_tabs)
        .collect();
    spots.get(rng.below(spots.len())).copied().unwrap_or(Pos2::new(400.0, 300.0))
}

#[test]
fn no_run_of_clicks_drags_and_keys_panics_or_saves_what_cannot_be_opened() {
    let mut saved = 0;
    for seed in 0..8 {
        let (mut player, mut rng) = (Player::at(vec2(1500.0, 1000.0), &[]), Random::new(seed));
        for turn in 0..240 {
            let (from, to) = (somewhere(&player, &mut rng), somewhere(&player, &mut rng));
            match rng.below(12) {
                _ if turn % 20 == 0 => {
                    player.press(Modifiers::NONE, Key::Escape);
                    player.click(SCREENS[rng.below(SCREENS.len())]);
                }
                0..4 => player.click_at(from, PointerButton::Primary),
                4..8 => player.drag_between(from, to),
                8 => player.click_at(from, PointerButton::Secondary),
                9 => player.send(Event::Text(TEXTS[rng.below(TEXTS.len())].to_owned())),
                _ => {
                    let (modifiers, key) = KEYS[rng.below(KEYS.len())];
                    player.press(modifiers, key);
                }
            }
        }
        player.press(Modifiers::COMMAND, Key::S);
        for kind in [DesignKind::Rover, DesignKind::Lsi] {
            for file in Workspace::at(player.path("")).own_files(kind.folder(), kind.extension()) {
                let design = read_design(&file.read_text().unwrap(), kind, "").unwrap();
                assert!(design.origin.flaws().is_empty(), "seed {seed}: {file}");
                saved += 1;
            }
        }
    }
    assert!(saved >= 8, "only {saved} files were changed");
}
