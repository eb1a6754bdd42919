//! Which scenario is played, and what its figures are compared with.

use super::player::Player;

const PROBE: &str = "chassis = 'treaded_medium'\n[parts]\nmotor = { kind = 'engine' }\n";
/// The player wins at once.
const WALKOVER: &str = "challenge = true\nstarts = [{ at = [0.0, 0.0] }]\narena = { size = [20.0, 20.0] }
wires = [{ from = 'go.start', to = 'end.now' }]
[parts]\ngo = { kind = 'startup' }\nend = { kind = 'win', set = { team = 'player' } }\n";

fn with_two_scenarios() -> Player {
    let named = |name: &str| format!("name = '{name}'\n{WALKOVER}");
    Player::with(&[
        ("rovers/probe.rover", PROBE),
        ("scenarios/one.scenario", &named("First Walkover")),
        ("scenarios/two.scenario", &named("Second Walkover")),
    ])
}

fn try_seeds(player: &mut Player) {
    player.click("Run");
    player.click("Try 200 seeds");
    crate::net::eventually(|| {
        player.settle();
        player.sees("Won 200 of 200").then_some(())
    });
}

#[test]
fn a_win_rate_is_compared_only_with_that_of_the_same_scenario() {
    let mut player = with_two_scenarios();
    player.open("scenarios/one.scenario");
    try_seeds(&mut player);
    player.click("Wiring");
    player.fill("Design name", "Changed");
    try_seeds(&mut player);
    assert!(player.sees("Before your last change"));
    player.open("scenarios/two.scenario");
    try_seeds(&mut player);
    assert!(!player.sees("Before your last change"));
}

#[test]
fn the_scenario_in_the_editor_and_the_one_that_is_played_are_the_same() {
    let mut player = with_two_scenarios();
    let played = |player: &mut Player| {
        player.click("Vehicle");
        player.click("Run");
        player.app().game().unwrap().setup().location().stem().to_owned()
    };
    player.open("scenarios/one.scenario");
    player.click("Editor");
    player.open("scenarios/two.scenario");
    assert_eq!(played(&mut player), "two");
    player.click("Vehicle");
    assert!(player.sees("with 1 component in all"));

    player.click("Editor");
    player.click("New scenario");
    player.enter("Fresh");
    assert_eq!(played(&mut player), "fresh");
    player.open("scenarios/one.scenario");
    player.click("Editor");
    assert_eq!(&*player.design().name, "First Walkover");
    player.click("Scenario being edited");
    assert!(player.sees("Fresh"), "one that is not saved yet can be opened again");
}
