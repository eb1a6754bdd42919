//! When a lesson goes on.

use roverwire::app::{Command, Screen, ShownControl};

use super::{Model, stock_scenario};

fn taught(goals: &[&str]) -> Model {
    let mut model = Model::new();
    let steps: String =
        goals.iter().map(|goal| format!("\n[[lesson]]\nsay = \"Go on.\"\nuntil = {{ {goal} }}\n")).collect();
    model.write("scenarios/taught.scenario", &format!("{}{steps}", stock_scenario("sandbox").read_text().unwrap()));
    model.apply(Command::OpenFile(model.file("scenarios/taught.scenario")));
    model
}

fn passes(model: &mut Model, id: Option<&str>, label: &str) -> bool {
    model.state.check_lesson([ShownControl { id: id.map(str::to_owned), label: label.to_owned() }].iter())
}

#[test]
fn a_step_waits_for_its_goal_and_one_that_is_read_again_waits_for_the_player() {
    let mut model = taught(&[r#"screen = "wiring""#, r#"control = "run""#, r#"shows = "will go""#]);
    assert!(!passes(&mut model, None, ""));
    model.apply(Command::SwitchTab(Screen::Wiring));
    assert!(passes(&mut model, None, ""));
    model.apply(Command::PreviousLessonStep);
    assert!(!passes(&mut model, None, ""));
    model.apply(Command::NextLessonStep);
    assert!(!passes(&mut model, None, "run") && passes(&mut model, Some("run"), "Any words"));
    assert!(!passes(&mut model, Some("will go"), "") && passes(&mut model, None, "2 parts will go"));
    assert!(model.state.view().lesson.unwrap().current().is_none());
}

#[test]
fn a_step_that_waits_for_an_unknown_screen_is_reported() {
    assert!(taught(&[r#"screen = "wirng""#]).has_told("`wirng`, which is no screen"));
}
