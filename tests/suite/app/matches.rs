//! When a match starts again, and what is kept of one that ends.

use roverwire::app::{Command, NamePurpose, Screen, SheetCommand};
use roverwire::design::Strength;
use roverwire::game::Progress;
use roverwire::runner::Playback;
use roverwire::workspace::NetSettings;

use super::{Model, stock_rover, stock_scenario};

fn playback(model: &mut Model) -> &mut Playback {
    model.state.start_match_if_stale();
    model.state.view_with_match().1.unwrap().playback.as_mut().unwrap()
}

/// Whether a match that is under way starts again after `change`.
fn restarts(model: &mut Model, change: impl FnOnce(&mut Model)) -> bool {
    playback(model).step(&mut ());
    assert!(playback(model).tick() > 0);
    change(model);
    model.wait();
    playback(model).tick() == 0
}

#[test]
fn a_change_to_any_input_starts_another_match() {
    let mut model = Model::new();
    let net = || Box::new(NetSettings { login: "me".into(), ..NetSettings::default() });
    let commands = [
        Command::Run,
        Command::RestartMatch,
        Command::SetSeed(9),
        Command::SetStrength(Strength::Hard),
        Command::AddRover(stock_rover("brawler")),
        Command::SetRowCount(1, 2),
        Command::SetRowTeam(1, "red".into()),
        Command::SetRowNet(0, net()),
        Command::SetTeamNet("red".into(), net()),
        Command::RemoveRow(1),
        Command::ChooseScenario(stock_scenario("duel")),
    ];
    for (index, command) in commands.into_iter().enumerate() {
        assert!(restarts(&mut model, |model| model.apply(command)), "command {index}");
    }
    assert!(restarts(&mut model, |model| model.add_part("mode_switch")));
    assert!(restarts(&mut model, |model| model.apply(Command::Undo)));
    assert!(restarts(&mut model, |model| model.write("textures/mine.png", "")));
    assert!(restarts(&mut model, |model| model.write("components/mine.toml", "")));
}

#[test]
fn looking_around_saving_and_moving_parts_leave_the_match_running() {
    let mut model = Model::new();
    model.add_part("mode_switch");
    let commands = [
        Command::SwitchTab(Screen::Wiring),
        SheetCommand::Tidy.into(),
        Command::OpenLsi("volley".into()),
        Command::AskName(NamePurpose::NewLsi),
        Command::SetSeed(1),
    ];
    for (index, command) in commands.into_iter().enumerate() {
        assert!(!restarts(&mut model, |model| model.apply(command)), "command {index}");
    }
    assert!(!restarts(&mut model, |model| model.apply(Command::Save)));
}

#[test]
fn a_completed_match_is_recorded_once_and_leads_to_the_next_scenario() {
    let mut model = Model::new();
    model.apply(Command::ChooseFirstUnfinished);
    assert_eq!(model.state.view().scenario.location, stock_scenario("tutorial_1"));
    model.add_part("engine");
    model
        .state
        .view()
        .editor_mut()
        .edit(|design| design.sheet.parts["engine"].set.insert("throttle".into(), 1.0.into()));
    model.wait();
    model.apply(Command::Run);
    while playback(&mut model).over_for().is_none() {
        assert!(!model.state.record_match_result());
        playback(&mut model).step(&mut ());
    }
    assert!(model.state.record_match_result() && !model.state.record_match_result());
    let result = model.state.view_with_match().1.unwrap().result().unwrap().clone();
    assert_eq!((result.earlier_best, result.next_scenario), (None, Some(stock_scenario("tutorial_2"))));
    assert!(Progress::load(model.state.workspace()).0.hardest("tutorial_1").is_some());
}
