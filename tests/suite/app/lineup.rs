//! The line-up, and how it follows the scenario.

use roverwire::app::Command;

use super::{Model, stock_rover, stock_scenario};

fn rovers(model: &mut Model) -> Vec<String> {
    let view = model.state.view();
    view.lineup.rows().iter().map(|row| view.documents()[row.editor].file.location.stem().to_owned()).collect()
}

#[test]
fn the_current_row_stays_valid_and_the_last_row_stays() {
    let mut model = Model::new();
    model.apply(Command::AddRover(stock_rover("brawler")));
    model.apply(Command::SwapInRover(stock_rover("rocketeer")));
    assert_eq!(rovers(&mut model), ["sentry", "rocketeer"]);
    model.apply(Command::SelectRow(7));
    model.apply(Command::RemoveRow(0));
    model.apply(Command::RemoveRow(0));
    assert_eq!(rovers(&mut model), ["rocketeer"]);
    assert_eq!(model.state.editor().file.location, stock_rover("rocketeer"));
}

#[test]
fn a_challenge_has_its_own_line_up_and_the_shared_one_comes_back() {
    let mut model = Model::new();
    model.apply(Command::AddRover(stock_rover("brawler")));
    model.apply(Command::ChooseScenario(stock_scenario("tutorial_1")));
    assert!(!rovers(&mut model).contains(&"brawler".to_owned()));
    model.apply(Command::ChooseScenario(stock_scenario("duel")));
    assert_eq!(rovers(&mut model), ["sentry", "brawler"]);
}
