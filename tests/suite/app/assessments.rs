//! Medals and fights with rivals, which are played in the background.

use std::time::{Duration, Instant};

use roverwire::app::{Command, Screen};
use roverwire::design::Strength;
use roverwire::game::{Progress, Watched};
use roverwire::league::Medal;
use roverwire::runner::Playback;

use super::Model;
use crate::league::stages::{Files, lottery, pit};

/// In the first of the files, which is the scenario.
fn entered(files: &Files, rover: &str) -> Model {
    let mut model = Model::new();
    for (path, text) in files {
        model.write(path, text);
    }
    model.apply(Command::ChooseScenario(model.file(files[0].0)));
    model.apply(Command::SwapInRover(model.file(&format!("rovers/{rover}.rover"))));
    model
}

fn playback(model: &mut Model) -> &mut Playback {
    model.state.start_match_if_stale();
    model.state.view_with_match().1.unwrap().playback.as_mut().unwrap()
}

fn play_out(model: &mut Model) {
    while playback(model).over_for().is_none() {
        playback(model).step(&mut ());
    }
    assert!(model.state.record_match_result());
}

fn finish_assessing(model: &mut Model) {
    let started = Instant::now();
    model.wait();
    while model.state.is_assessing() {
        assert!(started.elapsed() < Duration::from_secs(120));
        std::thread::sleep(Duration::from_millis(2));
        model.wait();
    }
}

fn fight(model: &mut Model, step: usize) {
    model.apply(Command::FightRival(step));
    play_out(model);
    finish_assessing(model);
}

fn rovers(model: &mut Model) -> Vec<String> {
    playback(model).game().setup().members.iter().map(|member| member.name.to_string()).collect()
}

#[test]
fn a_completed_match_is_graded_on_any_screen_and_only_a_better_medal_is_news() {
    let mut model = entered(&lottery(1.0), "plain");
    model.apply(Command::Run);
    play_out(&mut model);
    assert!(model.state.is_assessing());
    model.apply(Command::ShowScreen(Screen::Wiring));
    finish_assessing(&mut model);
    assert!(model.has_told("**Gold** in Lottery: 100 of 100"));
    let saved = Progress::load(model.state.workspace()).0;
    assert_eq!(saved.best("lottery", Strength::Normal).map(Medal::of), Some(Medal::Gold));
    assert_eq!(*model.state.view().progress, saved);

    model.apply(Command::SetSeed(2));
    play_out(&mut model);
    assert!(!model.state.is_assessing());
    model.apply(Command::SwapInRover(model.file("rovers/lean.rover")));
    play_out(&mut model);
    finish_assessing(&mut model);
    assert_eq!(model.state.notices().all().len(), 1);
    assert_eq!(model.state.view().progress.best("lottery", Strength::Normal).unwrap().least.unwrap().parts, 1);
}

#[test]
fn a_lost_or_illegal_match_is_not_graded() {
    for (chance, rover) in [(0.0, "plain"), (1.0, "dear")] {
        let mut model = entered(&lottery(chance), rover);
        model.apply(Command::Run);
        play_out(&mut model);
        assert!(!model.state.is_assessing() && *model.state.view().progress == Progress::default());
    }
}

#[test]
fn beating_a_rival_opens_its_wiring_and_raises_a_rating_that_lasts_and_does_not_grow_by_repeating() {
    let mut model = entered(&pit(), "single");
    let unrated = model.state.view().ladder().rating();
    assert!(model.state.apply(Command::OpenRival(0)).is_err());
    model.apply(Command::FightRival(0));
    assert_eq!(rovers(&mut model), ["Single", "Post"]);
    finish_assessing(&mut model);
    assert!(!model.has_told("against Post"), "the match on screen is not given away");
    play_out(&mut model);
    model.wait();
    assert!(model.has_told("It is beaten") && model.has_told("Your rating rises"));
    let ladder = model.state.view().ladder();
    assert!(ladder.rating() > unrated && ladder.next_step() == Some(1));
    assert_eq!(model.state.view().progress.hardest("pit"), None);

    fight(&mut model, 0);
    model.apply(Command::SwapInRover(model.file("rovers/post.rover")));
    fight(&mut model, 0);
    let mut model = model.restart();
    model.apply(Command::ChooseScenario(model.file("scenarios/pit.scenario")));
    assert_eq!(model.state.view().ladder(), ladder);
    model.apply(Command::OpenRival(0));
    assert_eq!((model.state.screen(), &*model.state.editor().design().name), (Screen::Wiring, "Post"));
}

#[test]
fn the_live_wires_of_a_rival_are_refused_until_it_is_beaten() {
    let mut model = entered(&pit(), "single");
    let can_watch = |model: &mut Model, rover| {
        playback(model).watch(Some(Watched::Rover(rover)));
        playback(model).watched_brain().is_some()
    };
    fight(&mut model, 2);
    assert!(can_watch(&mut model, 0) && !can_watch(&mut model, 1));
    assert_eq!(playback(&mut model).refused_rover().map(|name| &**name), Some("Double"));
    fight(&mut model, 0);
    assert!(can_watch(&mut model, 1));
}

#[test]
fn an_illegal_rover_beats_no_rival_and_several_rovers_fight_none() {
    let mut model = entered(&pit(), "triple");
    fight(&mut model, 0);
    assert!(model.has_told("the budget is 600") && model.state.view().ladder().beaten() == 0);
    assert!(model.state.apply(Command::FightRival(3)).is_err());
    model.apply(Command::SetRowCount(0, 2));
    assert!(model.state.apply(Command::FightRival(0)).is_err());
    assert_eq!(rovers(&mut model), ["Triple#0", "Triple#1"]);
}

#[test]
fn run_keeps_the_rival_until_a_strength_or_a_scenario_is_chosen() {
    let mut model = entered(&pit(), "single");
    for leave in [Command::SetStrength(Strength::Easy), Command::ChooseScenario(model.file("scenarios/pit.scenario"))] {
        model.apply(Command::FightRival(2));
        model.apply(Command::Run);
        assert_eq!(rovers(&mut model), ["Single", "Double"]);
        model.apply(leave);
        assert_eq!(rovers(&mut model), ["Single", "Post"]);
    }
}
