//! Gestures on the canvas, and the inspector.

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, vec2};
use roverwire::base::Value;

use super::player::Player;

const FILE: &str = "rovers/probe.rover";
const PROBE: &str = r#"format = 1
name = "Probe"   # keep this remark
chassis = "treaded_medium"

wires = [
  { from = "eye.distance", to = "sum.a" },
]

[parts]
eye = { kind = "sonar", at = [5, 1], pos = [0, 0] }
sum = { kind = "add", pos = [300, 0] }
half = { kind = "multiply", pos = [300, 200] }
motor = { kind = "engine", at = [0, 0], pos = [600, 0] }
brain = { kind = "mode_switch", set = { mode = "hunt" }, pos = [600, 200] }
"#;

fn probe() -> Player {
    Player::with(&[(FILE, PROBE)])
}

#[test]
fn a_wire_can_be_drawn_from_either_end() {
    let mut player = probe();
    player.drag("output sum.out", "input motor.throttle");
    player.drag("input half.a", "output eye.count");
    assert_eq!(player.wires()[1..], ["sum.out > motor.throttle", "eye.count > half.a"]);
}

#[test]
fn a_wire_dropped_on_a_title_offers_that_parts_pins() {
    let mut player = probe();
    player.drag("output sum.out", "part half");
    player.click("b");
    assert_eq!(player.wires()[1], "sum.out > half.b");
}

#[test]
fn a_wire_dropped_on_nothing_offers_parts_that_suit_it_and_is_one_undo() {
    let mut player = probe();
    player.drag_between(player.spot("output eye.contacts"), player.on_canvas(0.3, 0.9));
    assert!(player.sees("Pick Contact") && !player.sees("Subtract"));
    player.enter("pick");
    assert_eq!(player.wires()[1], "eye.contacts > pick_contact.in");
    player.click("Undo");
    assert_eq!((player.wires().len(), player.parts().len()), (1, 5));
}

#[test]
fn escape_cancels_a_wire_and_a_menu() {
    let mut player = probe();
    let target = player.spot("input half.a");
    player.carry(player.spot("output sum.out"), target);
    player.press(Modifiers::NONE, Key::Escape);
    player.button(target, PointerButton::Primary, false);
    player.settle();

    player.drag("output sum.out", "part half");
    assert!(player.sees("Inputs of half"));
    player.press(Modifiers::NONE, Key::Escape);
    assert!(!player.sees("Inputs of half"));
    assert_eq!(player.wires().len(), 1);
}

#[test]
fn the_wire_that_closes_a_loop_is_delayed_and_says_why() {
    let mut player = probe();
    player.drag("output sum.out", "input half.a");
    player.drag("output half.out", "input sum.b");
    assert_eq!(player.sheet().wires.iter().map(|wire| wire.delayed).collect::<Vec<_>>(), [false, false, true]);
    assert!(player.sees("closes a loop"));
}

#[test]
fn an_event_gets_a_constant_and_contacts_are_refused_by_a_number() {
    let mut player = probe();
    player.drag("output eye.found", "input motor.throttle");
    assert_eq!(player.sheet().wires[1].value, Some(Value::Number(1.0)));
    player.drag("output eye.contacts", "input half.a");
    assert_eq!(player.wires().len(), 2);
    assert!(player.sees("gives contacts"));
}

#[test]
fn the_inspector_edits_every_property_of_a_wire() {
    let mut player = probe();
    player.click("wire eye.distance to sum.a");
    player.pick("Event", "seen");
    player.pick("Set Property", "b");
    player.pick("Source Property", "bearing");
    player.fill("Priority", "7");
    player.click("Delayed");
    player.click("brain.hunt");
    player.click("Save");
    let line = r#"{ from = "eye.seen", to = "sum.b", source = "bearing", priority = 7, delayed = true, modes = ["brain.hunt"] },"#;
    assert!(player.read(FILE).contains(line), "{}", player.read(FILE));

    player.pick("Source Property", "a constant");
    player.fill("Constant", "-2.5");
    assert_eq!((&player.sheet().wires[0].value, &player.sheet().wires[0].source), (&Some(Value::Number(-2.5)), &None));
}

#[test]
fn the_inspector_renames_a_part_and_sets_its_inputs() {
    let mut player = probe();
    player.click("part eye");
    player.fill("range", "3.25");
    player.fill("Part name", "nose");
    assert_eq!(player.sheet().parts["nose"].set["range"], Value::Number(3.25));
    assert_eq!(player.wires(), ["nose.distance > sum.a"]);
    player.fill("Part name", "sum");
    assert!(player.sees("the name sum is taken"));
}

#[test]
fn a_formula_gives_its_part_pins_and_a_bad_one_can_be_mended() {
    let mut player = probe();
    player.click_at(player.on_canvas(0.2, 0.8), PointerButton::Secondary);
    player.enter("expression");
    player.fill("formula", "gap * (");
    assert!(player.sees("can't be read"));
    player.fill("formula", "gap * 2");
    player.drag("output eye.distance", "input expression.gap");
    assert_eq!(player.wires()[1], "eye.distance > expression.gap");
}

#[test]
fn boxed_parts_move_and_go_together_and_undo_restores_the_very_bytes() {
    let mut player = probe();
    player.drag_between(player.spot("part sum") - vec2(100.0, 60.0), player.spot("part half"));
    player.drag_between(player.spot("part sum"), player.spot("part sum") + vec2(0.0, 100.0));
    let [sum, half, eye] = ["sum", "half", "eye"].map(|name| player.sheet().parts[name].pos.unwrap());
    assert!(sum[1] > 50.0 && half[1] - sum[1] == 200.0 && eye == [0.0, 0.0], "{sum:?} {half:?} {eye:?}");

    player.press(Modifiers::NONE, Key::Delete);
    player.click("Save");
    assert_eq!(player.parts(), ["brain", "eye", "motor"]);
    assert!(player.read(FILE).contains("# keep this remark") && !player.read(FILE).contains("sum"));

    for _ in 0..2 {
        player.press(Modifiers::COMMAND, Key::Z);
    }
    player.click("Save");
    assert_eq!(player.read(FILE), PROBE);
    player.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(player.sheet().parts["sum"].pos, Some(sum));
}

#[test]
fn copied_parts_are_toml_that_pastes_twice_with_its_inner_wires() {
    let mut player = probe();
    player.drag_between(player.spot("part eye") - vec2(0.0, 60.0), player.spot("part sum"));
    player.harness.input_mut().events.push(Event::Copy);
    player.harness.step();
    let copied = player.harness.output().platform_output.commands.iter().find_map(|command| match command {
        OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    let copied = copied.expect("something is copied");
    assert!(copied.contains(r#"{ from = "eye.distance", to = "sum.a" }"#), "{copied}");
    for _ in 0..2 {
        player.send(Event::Paste(copied.clone()));
    }
    assert_eq!(player.wires(), ["eye.distance > sum.a", "eye2.distance > sum2.a", "eye3.distance > sum3.a"]);
    assert!(!player.sees("overlaps"));
}

#[test]
fn a_file_changed_in_two_places_is_not_overwritten_unasked() {
    let mut player = probe();
    player.drag("output sum.out", "input half.a");
    let theirs = PROBE.replace("Probe", "Theirs");
    std::fs::write(player.path(FILE), &theirs).unwrap();
    player.click("Save");
    assert!(player.sees("Changed in two places"));
    assert_eq!(player.read(FILE), theirs);
    player.click("Keep mine");
    assert!(player.read(FILE).contains("half.a"));
}

#[test]
fn a_rover_with_errors_opens_shows_them_and_says_why_it_cannot_run() {
    let mut player = Player::with(&[(FILE, &PROBE.replace(r#""add""#, r#""addd""#))]);
    assert!(player.sees("did you mean add?") && player.sees("wire eye.distance to sum.a"));
    player.click("Run");
    assert!(player.app().game().is_none() && player.sees("The match can't start"));
}

#[test]
fn a_part_dropped_on_a_wire_goes_into_it_in_one_undo() {
    let mut player = probe();
    player.drag("part half", "wire eye.distance to sum.a");
    assert_eq!(player.wires(), ["eye.distance > half.a", "half.out > sum.a"]);
    player.click("Undo");
    assert_eq!((player.wires().len(), player.sheet().parts["half"].pos), (1, Some([300.0, 200.0])));
    player.fill("Search parts", "Absolute");
    player.drag("Absolute", "wire eye.distance to sum.a");
    assert_eq!(player.wires(), ["eye.distance > absolute.in", "absolute.out > sum.a"]);
}

#[test]
fn a_frame_comments_on_its_parts_moves_them_takes_in_others_and_is_saved() {
    let mut player = probe();
    player.drag_between(player.spot("part sum") - vec2(100.0, 60.0), player.spot("part half"));
    player.click("Frame");
    player.fill("Comment", "Sums");
    player.drag_between(player.spot("frame Sums"), player.spot("frame Sums") + vec2(0.0, 60.0));
    let [sum, half] = ["sum", "half"].map(|name| player.sheet().parts[name].pos.unwrap());
    assert!(sum[1] > 30.0 && half[1] - sum[1] == 200.0, "{sum:?} {half:?}");
    player.drag_between(player.spot("part motor"), player.spot("part half") - vec2(0.0, 50.0));
    player.click("part sum");
    player.fill("Part name", "total");
    player.click("Save");
    assert!(
        player.read(FILE).contains(r#"{ title = "Sums", parts = ["total", "half", "motor"] },"#),
        "{}",
        player.read(FILE)
    );
    player.click("frame Sums");
    player.press(Modifiers::NONE, Key::Delete);
    assert_eq!((player.sheet().frames.len(), player.parts().len()), (0, 5));
}

#[test]
fn find_goes_to_a_part_and_the_minimap_leads_back() {
    let far = format!("{PROBE}needle = {{ kind = 'latch', pos = [9000, 6000] }}\n");
    let mut player = Player::with(&[(FILE, &far)]);
    assert!(!player.sees("Minimap"));
    player.press(Modifiers::COMMAND, Key::F);
    player.enter("LATCH");
    assert!(player.sees("output needle.out") && !player.sees("part eye"));
    let map = egui_kittest::kittest::Queryable::get_by_label(&player.harness, "Minimap").rect();
    player.click_at(map.min + vec2(8.0, 10.0), PointerButton::Primary);
    assert!(player.sees("part eye") && !player.sees("part needle"));
}

#[test]
fn each_lint_with_a_fix_button_is_mended_by_it() {
    let motor = "motor = engine, set = { throttle = 1 }";
    let modes = "brain = mode_switch, set = { mode = 'calm' }; eye = sonar; gun = laser; eye.found -> brain.mode, value = 'cross'";
    let cases = [
        ("".to_owned(), "has no engine", "Add a "),
        ("motor = engine".to_owned(), "never set", "Set throttle to 1"),
        (format!("{motor}; spare = add"), "has no effect", "Remove it"),
        (format!("{motor}; fan = rotor, set = {{ thrust = 1 }}, facing = 'left'"), "doesn't face up", "Turn it up"),
        (
            format!(
                "{motor}; lift = rotor, set = {{ thrust = 1 }}, facing = 'up'; a = deadweight; b = deadweight; c = deadweight; d = deadweight; e = deadweight"
            ),
            "too heavy",
            "Add another",
        ),
        (format!("{motor}; chip = @volley"), "is not linked", "Install and connect"),
        (
            format!("{motor}; eye = sonar; gun = laser; wait = timer; eye.seen -> wait.start; wait.done -> gun.fire"),
            "restarts wait",
            "Wire it from eye.found",
        ),
        (
            format!("{motor}; {modes}; eye.found -> gun.fire, modes = ['brain.cross']"),
            "begins a tick later",
            "Wire it from brain.entered",
        ),
        (
            format!("{motor}; {modes}; go = startup; go.start -> gun.fire, modes = ['brain.cross']"),
            "only in the first tick",
            "Wire it from brain.entered",
        ),
        (
            format!("{motor}; eye = sonar; eye.distance -> motor.throttle; eye.count -> motor.throttle"),
            "are tied",
            "Give this one priority",
        ),
    ];
    for (statements, lint, fix) in cases {
        let mut player =
            Player::with(&[(FILE, &format!("chassis = 'treaded_large'\n{}", crate::support::sheet(&statements)))]);
        assert!(player.sees(lint), "{lint}");
        let button =
            egui_kittest::kittest::Queryable::query_all_by_label_contains(&player.harness, &format!("Fix: {fix}"))
                .next()
                .unwrap()
                .rect();
        player.click_at(button.center(), PointerButton::Primary);
        assert!(!player.sees(lint), "{lint}");
    }
}
