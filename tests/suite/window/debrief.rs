//! The debrief after a match, and the losses of many seeds by cause.

use egui::{Vec2, vec2};
use egui_kittest::kittest::Queryable;
use roverwire::game::{DamageSource, Game, LossCause};

use super::player::Player;
use crate::support::sheet;

/// Plays the first mission's starter, whose rovers shoot one another, to its end.
fn after_first_mission(size: Vec2) -> Player {
    let mut player = Player::at(size, &[]);
    player.click("Campaign");
    player.click("1. Night Shift");
    player.click("Run");
    player.fill("Command", "step 9000");
    player.until(|player| player.sees("Next seed"));
    player
}

fn tick(player: &Player) -> u32 {
    player.app().game().unwrap().state().tick
}

#[test]
fn a_figure_of_the_debrief_winds_the_match_to_its_moment() {
    for size in [vec2(800.0, 600.0), vec2(1400.0, 900.0)] {
        let mut player = after_first_mission(size);
        let debrief = player.app().game().unwrap().debrief("your side").unwrap();
        let sentence = debrief.sentence.unwrap();
        player.wait();
        player.shot(&format!("debrief-card-{}", size.x));
        assert!(player.sees(&sentence));
        player.click("Debrief");
        player.wait();
        player.shot(&format!("debrief-{}", size.x));

        let row = debrief.rows.iter().find(|row| row.figures.destruction.is_some()).unwrap();
        let hurt = row.figures.damage.iter().find(|tally| tally.source == DamageSource::Enemy).unwrap();
        player.click(&format!("{}, by enemy: {:.0}", row.name, hurt.health));
        player.until(|player| tick(player) == hurt.worst_at + 1);
        assert!(player.app().game().unwrap().hits().any(|id| id == row.id));
        assert!(player.sees(&sentence), "it stays while the match is wound back");

        player.click_on(&format!("{}, destroyed by", row.name));
        player.until(|player| tick(player) == row.figures.destruction.unwrap().0);
        player.wait();
        player.shot(&format!("debrief-moment-{}", size.x));
        player.click("Step one tick (.)");
        assert!(player.app().game().unwrap().kills().iter().any(|kill| kill.target == row.id));

        player.click("Back to the result");
        player.until(|player| player.sees("Next seed"));
        assert_eq!(tick(&player), debrief.ticks);
    }
}

#[test]
fn a_match_that_takes_another_course_drops_its_debrief() {
    let mut player = after_first_mission(vec2(1400.0, 900.0));
    player.click("Debrief");
    player.click_on(", accuracy");
    // The wiring takes the debrief's place, and brings back the console.
    player.click("Live wires");
    player.fill("Command", "seek 10");
    player.until(|player| tick(player) == 10);
    player.click("Live wires");
    assert!(player.sees("Back to the result"));
    player.click("Live wires");
    player.fill("Command", "kill 0");
    player.click("Live wires");
    assert!(!player.sees("Back to the result"));
}

/// The seed decides at once between a hazard, a loss with a message, and a win.
fn lottery() -> String {
    let referee = "go = startup; dice = random, set = { low = 0, high = 1 }; go.start -> dice.roll
        low = in_range, set = { low = 0, high = 0.5 }; middle = in_range, set = { low = 0.5, high = 0.8 }
        high = in_range, set = { low = 0.8, high = 1 }; dice.out -> low.in; dice.out -> middle.in; dice.out -> high.in
        zap = hazard, set = { damage = 9999 }; us = team_count, set = { team = 'player' }; low.rose -> zap.strike
        lose = lose; us.gone -> lose.now; middle.rose -> lose.now
        say = message; middle.rose -> say.text, value = 'Time is up, and the flag is still theirs.'
        win = win, set = { team = 'player' }; high.rose -> win.now";
    format!("challenge = true\nstarts = [{{ at = [0, 0] }}]\narena = {{ size = [20, 20] }}\n{}", sheet(referee))
}

#[test]
fn the_losses_of_200_seeds_are_grouped_by_cause_and_each_can_be_opened() {
    for size in [vec2(800.0, 600.0), vec2(1400.0, 900.0)] {
        let rover = ("rovers/probe.rover", "chassis = 'treaded_medium'");
        let mut player = Player::at(size, &[rover, ("scenarios/lottery.scenario", &lottery())]);
        player.open("scenarios/lottery.scenario");
        player.click("Run");
        player.click("Try 200 seeds");
        crate::net::eventually(|| {
            player.settle();
            player.sees("of 200").then_some(())
        });
        player.wait();
        player.shot(&format!("losses-{}", size.x));
        let setup = player.app().game().unwrap().setup().clone();
        let lost_to = |cause: LossCause| -> Vec<u64> {
            let has_cause = |seed: &u64| {
                let mut game = Game::new(setup.clone(), *seed).unwrap();
                game.run_until(100);
                game.loss_cause().as_ref() == Some(&cause)
            };
            (1..=200).filter(has_cause).collect()
        };
        let burnt = lost_to(LossCause::Accident(DamageSource::Hazard));
        let late = lost_to(LossCause::Message("Time is up, and the flag is still theirs.".into()));
        assert!(player.sees(&format!("Won {} of 200", 200 - burnt.len() - late.len())));
        let top = |text: String| player.harness.get_by_label_contains(&text).rect().top();
        assert!(top(format!("{} × Hazards", burnt.len())) < top(format!("{} × Time is up", late.len())));

        player.click(&format!("Open seed {}", late[1]));
        assert_eq!(player.app().game().unwrap().seed(), late[1]);
        player.click("All seeds of: Hazards");
        player.click(&format!("Open seed {}", burnt[9]));
        assert_eq!(player.app().game().unwrap().seed(), burnt[9]);
    }
}

#[test]
fn heat_shows_in_the_scoreboard_and_in_the_debrief() {
    let wiring = sheet("beat = clock; gun = laser; beat.tick -> gun.fire");
    let rover = format!("name = 'Eager'\nchassis = 'treaded_medium'\n{wiring}");
    let referee = sheet(
        "go = startup; wait = timer, set = { seconds = 8 }; end = lose; go.start -> wait.start; wait.done -> end.now",
    );
    let keys = "challenge = true\nstarts = [{ at = [0, 0] }]\narena = { size = [20, 20] }
        opponents = [{ rover = 'dummy', at = [5, 0] }]\nheat = { capacity = 1, cooling = 0.1, recovery = 0.1 }\n";
    let scenario = keys.to_owned() + &referee;
    let mut player =
        Player::at(vec2(800.0, 600.0), &[("rovers/eager.rover", &rover), ("scenarios/hot.scenario", &scenario)]);
    player.open("scenarios/hot.scenario");
    player.click("Run");
    player.until(|player| player.sees("Next seed"));
    assert!(player.sees("overheated: Eager") && player.sees("heat: Dummy") && player.sees("was overheated."));
    player.click("Debrief");
    player.click_on("Eager, overheated: 8");
    player.until(|player| tick(player) == 1);
    player.wait();
    player.shot("debrief-heat");
}
