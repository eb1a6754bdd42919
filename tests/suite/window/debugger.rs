//! Live wires, the timeline, questions, breakpoints, the console and replays.

use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use roverwire::game::Game;

use super::player::Player;
use crate::support::sheet;

const RANGE: &str = "format = 1\nchallenge = true\nstarts = [{ at = [-5.0, 0.0] }]\n\
    opponents = [{ rover = 'dummy', at = [5.0, 0.0] }]\narena = { size = [20.0, 12.0] }\n";

/// A sonar's `found` goes through two LSIs, a timer and a delayed wire to a slow rocket.
fn gunner() -> Player {
    let rover = sheet(
        "eye = sonar, at = [5, 1]; rocket = rocket_launcher, at = [3, 2], set = { speed = 1 }; gunner = @outer
         motor = engine; beat = clock; odd = divide; say = log
         gunner/inner/eye => eye; gunner.fire -> rocket.fire
         beat.tick -> motor.throttle, value = 0, priority = 2; beat.tick -> motor.throttle, value = 1
         eye.distance -> odd.a; odd.out -> say.in; eye.found -> say.in, value = 'there'",
    );
    let outer = sheet("out fire = trigger; inner = @inner; inner.go -> out.fire, delayed = true");
    let inner = sheet(
        "out go = trigger; eye = interconnect, hardware = 'sonar'; wait = timer, set = { seconds = 1 }
         eye.found -> wait.start; wait.done -> out.go",
    );
    let mut player = Player::with(&[
        ("rovers/gunner.rover", &format!("chassis = 'treaded_medium'\n{rover}")),
        ("lsi/outer.lsi", &outer),
        ("lsi/inner.lsi", &inner),
        ("scenarios/range.scenario", RANGE),
    ]);
    player.open("scenarios/range.scenario");
    player.click("Run");
    player.fill("Command", "pause");
    player
}

fn tick(player: &Player) -> u32 {
    player.app().game().unwrap().state().tick
}

fn go_to(player: &mut Player, wanted: u32) {
    player.fill("Command", "pause");
    let command = wanted.checked_sub(tick(player)).map_or(format!("seek {wanted}"), |ticks| format!("step {ticks}"));
    player.fill("Command", &command);
    player.until(|player| tick(player) == wanted);
    player.settle();
}

#[test]
fn why_leads_from_a_shot_through_a_nested_lsi_a_delay_and_a_timer_to_the_sonar() {
    let mut player = gunner();
    go_to(&mut player, 50);
    player.wait();
    player.click("shot of gunner");
    assert!(player.sees("rocket.fire fired"));
    assert_eq!(tick(&player), 32);
    player.shot("why");
    for step in [
        "gunner.fire → rocket.fire",
        "gunner/inner.go → gunner.fire, a tick late",
        "gunner/inner/wait.done → gunner/inner.go",
    ] {
        assert!(player.sees(step), "{step}");
    }
    assert!(player.sees("The Sonar eye.found fired"));
    player.click_on("eye.found → gunner/inner/wait.start");
    assert_eq!(tick(&player), 1);
    assert!(player.sees("Show the sheet of inner") && player.sees("wire eye.found to wait.start"));
    assert!(player.sees("value eye.found is fired"));
    player.shot("why-inside");
}

#[test]
fn why_shows_the_write_that_lost_and_why_not_shows_where_the_chain_stopped() {
    let mut player = gunner();
    go_to(&mut player, 20);
    player.click("Live wires");
    player.click("motor.throttle");
    player.click("Why?");
    assert!(player.sees("offered 1, and lost with priority 0 against 2"));
    player.click("Choose nothing");
    player.click("rocket.fire");
    player.click("Why not?");
    assert!(player.sees("rocket.fire was not written. eye.found did not fire"));
    assert!(player.sees("gunner/inner/wait.start was last written 18 ticks ago"));
}

#[test]
fn the_live_canvas_shows_values_and_faults_and_goes_inside_an_lsi() {
    let mut player = gunner();
    go_to(&mut player, 20);
    player.press(Modifiers::NONE, Key::F6);
    assert!(player.sees("value eye.seen is true") && player.sees("fault on odd"));
    player.click("output eye.distance");
    player.click("Plot");
    assert!(player.sees("Plot of eye.distance"));
    player.double_click("part gunner");
    player.double_click("part inner");
    assert!(player.sees("part wait") && !player.sees("part rocket"));
    player.click("Show the sheet of gunner");
    assert!(player.sees("part inner"));
}

#[test]
fn a_breakpoint_on_a_wire_or_a_condition_pauses_on_its_very_tick_and_outlasts_a_rerun() {
    let mut player = gunner();
    player.click("Live wires");
    player.click("wire gunner.fire to rocket.fire");
    player.click("Break");
    player.click("Run");
    player.until(|player| player.sees("Stopped by"));
    assert_eq!(tick(&player), 32);
    player.click("Remove breakpoint 1");
    player.click("output eye.distance");
    player.click("Break");
    player.pick("Condition 1", "is below");
    player.fill("Value of condition 1", "5");
    player.fill("Command", "spawn dummy 0 0");
    player.fill("Command", "set 0 eye.range 4");
    player.click("Resume (P)");
    player.until(|player| player.sees("Stopped by"));
    assert!(tick(&player) <= 34 && player.sees("Stopped by eye.distance"));
}

#[test]
fn the_timeline_winds_both_ways_to_the_states_of_an_unbroken_run() {
    let mut player = Player::with(&[]);
    player.click("Run");
    go_to(&mut player, 200);
    let strip = player.harness.get_by_label("Timeline").rect();
    let mut ticks = Vec::new();
    for share in [0.05, 0.2, 0.1, 0.9] {
        player.drag_between(strip.left_center() + vec2(8.0, 0.0), strip.lerp_inside(vec2(share, 0.5)));
        let shown = player.app().game().unwrap();
        let mut unbroken = Game::new(shown.setup().clone(), shown.seed()).unwrap();
        unbroken.run_until(shown.state().tick);
        assert_eq!(unbroken.state_hash(), shown.state_hash());
        ticks.push(tick(&player));
    }
    assert!(ticks[0] < ticks[2] && ticks[2] < ticks[1] && ticks[3] == 200, "{ticks:?}");
    player.press(Modifiers::NONE, Key::Comma);
    assert_eq!(tick(&player), 199);
}

#[test]
fn console_commands_are_recorded_in_a_replay_that_opens_in_the_window() {
    let mut player = gunner();
    player.fill("Command", "kill Dumy");
    assert!(player.sees("did you mean Dummy?"));
    for command in ["spawn dummy player -5 4", "kill Dummy", "step 40"] {
        player.fill("Command", command);
    }
    assert!(player.sees("gunner  say: there") && player.sees("Dummy  destroyed"));
    player.click("Only the chosen rover's log");
    assert!(player.sees("say: there") && !player.sees("Dummy  destroyed"));
    let (end, hash) = (tick(&player), player.app().game().unwrap().state_hash());
    go_to(&mut player, 10);
    player.click("Save a replay");
    assert_eq!(tick(&player), 10);
    std::fs::remove_dir_all(player.path("lsi")).unwrap();
    player.open("replays/range-seed-1-take.replay");
    player.until(|player| player.sees("Resume (P)"));
    assert_eq!((tick(&player), player.app().game().unwrap().state_hash()), (end, hash));
    assert!(player.app().game().unwrap().state().rovers.len() == 3 && !player.sees("diverges"));
}

#[test]
fn a_rerun_keeps_the_seed_and_shows_the_last_path_as_a_ghost() {
    let mut player = Player::with(&[]);
    player.click("Run");
    player.fill("Seed", "7");
    go_to(&mut player, 90);
    assert!(!player.sees("ghost of the last run"));
    player.press(Modifiers::NONE, Key::F5);
    assert!(tick(&player) < 10 && player.app().game().unwrap().seed() == 7 && player.sees("ghost of the last run"));
    player.fill("Seed", "8");
    assert!(!player.sees("ghost of the last run"));
}

#[test]
fn trying_200_seeds_gives_the_rate_that_run_gives_and_opens_a_loss() {
    let mut player = Player::with(&[]);
    player.click("Normal");
    player.click("Vehicle");
    player.click("Rammer");
    player.click("Run");
    player.click("Pause (P)");
    player.click("Try 200 seeds");
    let setup = player.app().game().unwrap().setup().clone();
    let is_won = |seed: &u64| {
        let mut game = Game::new(setup.clone(), *seed).unwrap();
        game.run_until(u32::MAX);
        game.is_completed()
    };
    let (won, lost): (Vec<u64>, Vec<u64>) = (1..=200).partition(is_won);
    assert!(won.len() > 20 && lost.len() > 20);
    while !player.sees("of 200") {
        player.wait();
    }
    assert!(player.sees(&format!("Won {} of 200", won.len())) && player.sees("with 95% confidence"));
    player.shot("trials");
    player.click_at(player.spot(&format!("Open seed {}", lost[1])), PointerButton::Primary);
    assert_eq!(player.app().game().unwrap().seed(), lost[1]);
}

#[test]
fn the_console_says_what_destroyed_a_rover() {
    let rover = "chassis = 'hover_medium'\n[parts]\nblade = { kind = 'rotor', facing = 'left' }";
    let mut player = Player::with(&[("rovers/it.rover", rover)]);
    player.click("Run");
    player.until(|player| player.sees("not with the side opposite its rotors"));
    player.until(|player| player.sees("You lose"));
}
