//! From an empty chassis to a fight.

use egui::{Key, Modifiers};
use roverwire::app::Screen;
use roverwire::design::Facing;

use super::player::Player;

#[test]
fn a_rover_built_and_wired_from_nothing_deals_damage_in_a_duel() {
    let mut player = Player::with(&[("scenarios/face_off.scenario", crate::support::FACE_OFF)]);
    player.new_rover("First Try");
    assert_eq!(player.app().screen(), Screen::Components);
    assert!(player.parts().is_empty());

    player.drag("Radar", "cell 2, 1");
    player.drag("IFF Filter", "cell 1, 2");
    player.click("Laser");
    assert_eq!(player.sheet().parts["radar"].at, Some([2, 1]));
    assert_eq!(player.sheet().parts["filter_iff"].at, Some([1, 2]));

    player.click("Wiring");
    assert!(player.sees("laser.fire is never wired"));
    player.drag("output radar.contacts", "input filter_iff.in");
    player.drag("output filter_iff.seen", "input laser.fire");
    assert_eq!(player.wires(), ["radar.contacts > filter_iff.in", "filter_iff.seen > laser.fire"]);
    assert!(!player.sees("never wired"));

    player.click("Run");
    player.click("16×");
    for _ in 0..6000 {
        if player.app().game().unwrap().state().verdict.is_none() {
            player.harness.step();
        }
    }
    let mine = player.app().game().unwrap().summary().rovers.swap_remove(0);
    assert_eq!(&*mine.name, "First Try");
    assert!(mine.shots > 0 && mine.damage_dealt > 0.0, "{mine:?}");
    player.settle();
    assert!(player.sees(" wins"));

    player.press(Modifiers::COMMAND, Key::S);
    assert!(player.read("rovers/first_try.rover").contains(r#"{ from = "filter_iff.seen", to = "laser.fire" },"#));
}

#[test]
fn hardware_moves_turns_rides_a_turret_and_refuses_taken_cells() {
    let mut player = Player::with(&[]);
    player.new_rover("Deck");
    player.drag("Sonar", "cell 5, 0");
    player.drag("mounted sonar", "cell 0, 3");
    player.press(Modifiers::NONE, Key::R);
    assert_eq!((player.sheet().parts["sonar"].at, player.sheet().parts["sonar"].facing), (Some([0, 3]), Facing::Left));

    player.drag("Radar", "cell 0, 3");
    assert_eq!(player.parts(), ["sonar"]);
    assert!(player.sees("doesn't fit there"));

    player.fill("Search parts", "turret");
    player.click("Turret");
    player.drag("mounted sonar", "mounted turret");
    assert_eq!((player.sheet().parts["sonar"].on.as_deref(), player.sheet().parts["sonar"].at), (Some("turret"), None));

    player.click("mounted turret");
    player.press(Modifiers::NONE, Key::Delete);
    assert_eq!(player.parts(), ["sonar"]);
    assert_eq!(player.sheet().parts["sonar"].on, None);
}

#[test]
fn a_smaller_chassis_keeps_the_hardware_that_falls_off_its_grid() {
    let mut player = Player::with(&[]);
    player.new_rover("Shrinking");
    player.drag("Sonar", "cell 5, 3");
    player.pick("Chassis", "Small Wheeled, 4×3");
    assert_eq!(&*player.design().rover().unwrap().chassis, "wheeled_small");
    assert_eq!(player.spot("mounted sonar"), player.spot("cell 0, 0"));
}
