//! What the Match screen lists, also under a fog of war and after a rewind.

use egui_kittest::kittest::Queryable;

use super::player::Player;
use crate::support::sheet;

/// The two are too far apart to see each other. A third keeps the match going.
const FIELD: &str = "format = 1\nchallenge = true\nstarts = [{ at = [-8.0, 0.0] }]\narena = { size = [30.0, 20.0] }
opponents = [{ rover = 'spy', at = [8.0, 0.0], team = 'them' }, { rover = 'dummy', at = [8.0, 6.0], team = 'them' }]";

fn rover(statements: &str) -> String {
    format!("chassis = 'treaded_large'\n{}", sheet(statements))
}

fn paused_match(own: &str, spy: &str) -> Player {
    let files = [("rovers/own.rover", own), ("rovers/spy.rover", spy), ("scenarios/field.scenario", FIELD)];
    let mut player = Player::at(egui::vec2(1400.0, 900.0), &files);
    player.open("scenarios/field.scenario");
    player.click("Run");
    player.fill("Command", "pause");
    player
}

fn deaths_on_the_timeline(player: &Player) -> usize {
    let strip = player.harness.get_by_label("Timeline").rect();
    let is_diamond = |shape: &egui::Shape| matches!(shape, egui::Shape::Path(path) if path.points.len() == 4 && strip.contains(path.points[0]));
    player.harness.output().shapes.iter().filter(|clipped| is_diamond(&clipped.shape)).count()
}

#[test]
fn under_a_fog_the_console_the_timeline_and_the_live_wires_keep_to_one_team() {
    let logs = |word: &str| rover(&format!("go = startup; {word} = log; go.start -> {word}.in"));
    let mut player = paused_match(&logs("ours"), &logs("secret"));
    assert!(player.sees("secret: true") && player.sees("ours: true"));
    player.pick("Fog of war", "As player sees it");
    assert!(!player.sees("secret: true") && player.sees("ours: true"));
    player.fill("Command", "kill 1");
    player.fill("Command", "step 5");
    assert!(!player.sees("destroyed") && deaths_on_the_timeline(&player) == 0);
    player.pick("Fog of war", "No fog of war");
    assert!(player.sees("destroyed") && deaths_on_the_timeline(&player) == 1);

    player.click("Follow spy");
    player.pick("Fog of war", "As player sees it");
    player.click("Live wires");
    assert!(player.sees("Show the sheet of own") && !player.sees("Show the sheet of spy"));
    player.click("Wiring of");
    assert!(!player.sees("The referee") && !player.sees("spy"));
}

#[test]
fn a_refusal_to_build_is_listed_again_when_a_rewound_match_takes_another_course() {
    let builder = rover(
        "maker = constructor, set = { design = 'nothing' }; wait = timer, set = { seconds = 2 }
        go = startup; go.start -> wait.start; wait.done -> maker.build",
    );
    let mut player = paused_match(&builder, &rover(""));
    for _ in 0..2 {
        player.fill("Command", "step 90");
        player.until(|player| player.app().game().unwrap().state().tick >= 90);
        assert!(player.sees("can't build"));
        player.fill("Command", "seek 5");
        player.fill("Command", "kill 2");
        assert!(!player.sees("can't build"));
    }
}

#[test]
fn the_console_tells_the_live_floor_of_the_second_tutorial_from_its_own_kill() {
    let mut player = Player::with(&[]);
    player.click("Tutorials");
    player.click_on("2. Sense");
    player.click("Run");
    player.fill("Command", "step 3000");
    player.until(|player| player.app().game().unwrap().state().verdict.is_some());
    assert!(player.sees("destroyed by a hazard in the zone `live`"));
    player.fill("Command", "seek 5");
    player.fill("Command", "kill 0");
    player.fill("Command", "step 2");
    assert!(player.sees("destroyed from the console") && !player.sees("hazard"));
}
