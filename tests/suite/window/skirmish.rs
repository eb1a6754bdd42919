//! The fog of war, the pressure overlay and the plots of resources.

use egui::{PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use super::player::Player;

fn tick(player: &Player) -> u32 {
    player.app().game().unwrap().state().tick
}

fn skirmish_at(size: egui::Vec2, wanted: u32) -> Player {
    let mut player = Player::at(size, &[("", "")]);
    player.click("Scenarios");
    player.click("Battles");
    player.click_on("Skirmish");
    player.click("Normal");
    player.click("Run");
    player.fill("Command", "pause");
    player.fill("Command", &format!("step {}", wanted - tick(&player)));
    player.until(|player| tick(player) == wanted);
    player
}

#[test]
fn a_teams_fog_hides_the_enemy_and_changes_nothing_in_the_match() {
    let mut player = skirmish_at(vec2(1400.0, 900.0), 240);
    let hash = player.app().game().unwrap().state_hash();
    assert!(player.sees("Follow Settler") && player.sees("Follow Warlord"));
    player.pick("Fog of war", "As computer sees it");
    assert!(!player.sees("Follow Settler") && player.sees("Follow Warlord"));
    player.pick("Fog of war", "As Settler sees it");
    assert!(player.sees("Follow Settler") && !player.sees("Follow Warlord"));
    assert_eq!(player.app().game().unwrap().state_hash(), hash);
    player.click("Restart");
    assert!(!player.sees("Follow Warlord"));
    player.pick("Fog of war", "No fog of war");
    assert!(player.sees("Follow Warlord"));
}

#[test]
fn the_overlay_shows_the_chosen_rovers_map_and_a_plot_winds_the_match() {
    let mut player = skirmish_at(vec2(1400.0, 1000.0), 2550);
    player.click("Top");
    player.pick("Fog of war", "As computer sees it");
    assert!(!player.sees("pressure known to"));
    player.click("Pressure");
    assert!(player.sees("pressure known to Warlord"));
    for _ in 0..3 {
        player.wait();
    }
    player.shot("skirmish-fog");
    player.click_on("Follow Worker");
    assert!(player.sees("pressure known to Worker"));

    let accounts = player.app().game().unwrap().accounts()[1];
    assert!(
        accounts.built > 0 && player.sees(&accounts.gathered.to_string()) && player.sees(&accounts.built.to_string())
    );
    assert!(player.sees("Plot of gathered") && player.sees("Plot of lost"));
    // The plots span a minute and a half by now.
    let middle = player.harness.get_by_label("Plot of built").rect().center();
    player.click_at(middle, PointerButton::Primary);
    player.until(|player| tick(player).abs_diff(1350) < 10);
    assert!(!player.sees(&accounts.built.to_string()));
}
