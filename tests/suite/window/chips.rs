//! LSIs, Interconnects and pruning, in the window.

use egui::{Key, Modifiers, vec2};
use roverwire::app::Screen;
use roverwire::base::{Type, Value};
use roverwire::design::Kind;

use super::player::Player;

const DOUBLER: &str = r#"format = 1
name = "Doubler"
wires = [{ from = "in.x", to = "twice.a" }, { from = "twice.out", to = "out.y" }]
inputs = { x = { type = "number" }, spare = { type = "number" } }
outputs = { y = { type = "number" } }
parts = { twice = { kind = "multiply", set = { b = 2 } } }
"#;

const USER: &str = r#"format = 1
name = "User"
chassis = "treaded_medium"
wires = [{ from = "eye.distance", to = "chip.x" }, { from = "chip.y", to = "motor.throttle" }]
[parts]
eye = { kind = "sonar", pos = [0, 0] }
chip = { lsi = "doubler", pos = [300, 0] }
motor = { kind = "engine", pos = [600, 0] }
"#;

fn user() -> Player {
    Player::with(&[("rovers/user.rover", USER), ("lsi/doubler.lsi", DOUBLER)])
}

/// Builds the chip that fires a laser one second after a rocket, on the LSI Design screen.
fn build_salvo(player: &mut Player) {
    player.click("LSI Design");
    player.click("New LSI");
    player.enter("Salvo");
    for (title, x, y) in [
        ("Sonar", 0.2, 0.35),
        ("IFF Filter", 0.42, 0.35),
        ("Rocket Launcher", 0.68, 0.35),
        ("Timer", 0.55, 0.62),
        ("Laser", 0.78, 0.62),
    ] {
        player.drop_part(title, x, y);
    }
    player.click("part timer");
    player.fill("seconds", "1");
    player.drag("output sonar.contacts", "input filter_iff.in");
    player.drag("output filter_iff.found", "input rocket_launcher.fire");
    player.drag("output rocket_launcher.fired", "input timer.start");
    player.drag("output timer.done", "input laser.fire");
    player.click("Save");
}

#[test]
fn a_chip_brings_its_hardware_and_pruning_tailors_a_copy_to_one_rover() {
    let other = "format = 1\nchassis = \"treaded_large\"\n[parts]\nsalvo = { lsi = \"salvo\" }\n";
    let mut player = Player::with(&[("rovers/other.rover", other)]);
    build_salvo(&mut player);
    assert_eq!(player.sheet().parts["laser"].hardware.as_deref(), Some("laser"));
    let original = player.read("lsi/salvo.lsi");

    player.new_rover("Gunner");
    player.click("Wiring");
    player.drop_part("Salvo", 0.5, 0.3);
    assert!(player.sees("salvo/laser is not linked"));
    player.click("Install Missing Hardware");
    assert_eq!(player.parts(), ["filter_iff", "laser", "rocket_launcher", "salvo", "sonar"]);
    assert!(player.sheet().parts["sonar"].at.is_some());

    player.click("Connect Interconnects");
    for kind in ["filter_iff", "laser", "rocket_launcher", "sonar"] {
        assert!(player.sees(&format!("link salvo/{kind} to {kind}")), "{kind}");
    }
    player.click("part rocket_launcher");
    player.press(Modifiers::NONE, Key::Delete);
    assert!(!player.sees("link salvo/rocket_launcher") && player.sheet().links.len() == 3);

    let before = player.design().clone();
    player.click("Prune Effectless Wiring");
    assert!(
        player.sees("salvo/rocket_launcher: an Interconnect that is not linked")
            && player.sees("salvo/timer: no path leads to it")
    );
    assert_eq!(*player.design(), before);
    player.click("Prune them");
    assert_eq!(player.sheet().parts["salvo"].kind, Kind::Lsi("salvo-v2".into()));
    let tailored = player.read("lsi/salvo-v2.lsi");
    assert!(
        tailored.contains("version = 2")
            && tailored.contains("laser")
            && !tailored.contains("timer")
            && !tailored.contains("rocket"),
        "{tailored}"
    );

    player.click("Save");
    assert_eq!((player.read("lsi/salvo.lsi"), player.read("rovers/other.rover")), (original, other.to_owned()));
    player.click("Run");
    assert_eq!(player.app().game().unwrap().setup().builds[0].components, 3);
    player.click("Wiring");
    player.click("Undo");
    assert_eq!(*player.design(), before);
}

#[test]
fn pruning_offers_three_scopes() {
    let idle = |text: &str, table_end: &str| {
        text.replace(
            table_end,
            &format!("idle = {{ kind = \"add\" }}{}{table_end}", if table_end == "twice = {" { ", " } else { "\n" }),
        )
    };
    let mut player = Player::with(&[
        ("rovers/user.rover", &idle(USER, "eye = {")),
        ("lsi/doubler.lsi", &idle(DOUBLER, "twice = {")),
    ]);
    player.click("Prune Effectless Wiring");
    assert!(player.sees("2 parts and 0 wires"));
    player.pick("Scope", "This sheet only");
    assert!(player.sees("1 part and") && !player.sees("chip/idle"));
    player.pick("Scope", "Only chip");
    assert!(player.sees("1 part and") && player.sees("chip/idle"));
    player.click("Cancel");
    assert!(player.parts().contains(&"idle") && !player.path("lsi/doubler-v2.lsi").exists());
}

#[test]
fn a_wire_dragged_to_the_border_makes_a_port_that_the_bench_can_poke_and_record() {
    let mut player = Player::with(&[]);
    player.click("LSI Design");
    player.click("New LSI");
    player.enter("Size");
    player.drop_part("Absolute", 0.5, 0.5);
    player.drag("input absolute.in", "input border");
    player.fill("Port name", "x");
    player.drag("output absolute.out", "output border");
    assert_eq!(player.wires(), ["in.x > absolute.in", "absolute.out > out.out"]);
    assert_eq!(player.design().lsi().unwrap().inputs["x"].ty, Type::Number);

    player.click("Test bench");
    player.fill("Value of x", "-3");
    player.click("Step");
    assert!(player.sees("Tick 0: x -3 → out 3"));
    player.click("Wait 1 s");
    player.click("Keep as a test");
    let ticks = &player.design().lsi().unwrap().tests[0].ticks;
    assert_eq!((&ticks[0].outputs["out"], ticks[1].repeat), (&Value::Number(3.0), 30));
    assert!(player.sees("1 OF 1 PASS"));

    player.click("wire absolute.out to out.out");
    player.press(Modifiers::NONE, Key::Delete);
    assert!(player.sees("0 OF 1 PASS") && player.sees("out should be 3 but did not fire"));
}

#[test]
fn wires_reach_a_chip_by_port_by_title_and_by_pull_down() {
    let mut player = user();
    player.drag("output eye.count", "input chip.spare");
    player.drag("output eye.bearing", "part chip");
    player.click("x");
    player.pick("Set Property", "spare");
    assert_eq!(player.wires()[2..], ["eye.count > chip.spare", "eye.bearing > chip.spare"]);
}

#[test]
fn a_double_click_opens_a_chip_and_a_renamed_port_keeps_its_users_working() {
    let mut player = user();
    player.double_click("part chip");
    assert_eq!((player.app().screen(), &*player.design().name), (Screen::LsiDesign, "Doubler"));
    player.click("output in.x");
    player.fill("Port name", "value");
    player.click("Save");
    assert!(player.read("lsi/doubler.lsi").contains("version = 2"));

    player.click("User");
    assert_eq!(player.app().screen(), Screen::Wiring);
    assert!(player.sees("input chip.value") && player.sees("No problems"));
}

#[test]
fn a_change_made_in_a_text_editor_reaches_the_open_rover() {
    let mut player = user();
    std::fs::write(player.path("lsi/doubler.lsi"), DOUBLER.replace("spare", "another")).unwrap();
    player.wait();
    assert!(player.sees("input chip.another") && !player.sees("input chip.spare"));

    std::fs::remove_file(player.path("lsi/doubler.lsi")).unwrap();
    player.wait();
    assert!(player.sees("there is no LSI named doubler"));
    assert_eq!(player.wires().len(), 2);
}

#[test]
fn a_selection_becomes_a_chip_with_interconnects_and_unpacks_again() {
    let mut player = user();
    player.drag_between(player.spot("part eye") - vec2(0.0, 60.0), player.spot("part chip"));
    player.click("Make LSI");
    player.enter("Ranger");
    assert_eq!(player.parts(), ["eye", "motor", "ranger"]);
    assert_eq!(player.wires(), ["ranger.y > motor.throttle"]);
    assert!(player.sees("link ranger/eye to eye") && player.sees("No problems"));

    // Two levels in, and back out by the breadcrumbs.
    player.double_click("part ranger");
    assert_eq!(player.sheet().parts["eye"].hardware.as_deref(), Some("sonar"));
    player.double_click("part chip");
    assert_eq!(&*player.design().name, "Doubler");
    player.click("ranger");
    assert_eq!(&*player.design().name, "Ranger");
    player.click("User");

    player.click("part ranger");
    player.click("Unpack");
    assert_eq!(player.parts(), ["chip", "eye", "motor"]);
    assert_eq!(player.wires(), ["eye.distance > chip.x", "chip.y > motor.throttle"]);
}

#[test]
fn an_interconnect_takes_its_default_by_icon_and_links_to_any_part_by_a_drag() {
    let mut player = user();
    player.drop_part("Interconnect", 0.5, 0.7);
    player.click("Default to Thruster");
    player.drag("output eye.count", "input interconnect.thrust");
    player.drag("interconnect interconnect", "part motor");
    assert!(player.sees("motor has no input thrust"));
    player.click("link interconnect to motor");
    player.pick("Map input thrust", "throttle");
    assert_eq!(&*player.sheet().links[0].pins["thrust"], "throttle");
    assert!(!player.sees("has no input") && player.sees("are tied"));
}

#[test]
fn an_edit_inside_a_stock_starter_reaches_its_match_and_spares_the_players_lsi_of_that_name() {
    let own = include_str!("../../../lsi/patrol.lsi");
    for (files, copy) in [(&[("", "")][..], "patrol"), (&[("", ""), ("lsi/patrol.lsi", own)], "my_patrol")] {
        let mut player = Player::with(files);
        player.click("Campaign");
        player.click("1. Night Shift");
        player.click("Wiring");
        player.double_click("part route");
        player.click("Description");
        player.press(Modifiers::COMMAND, Key::A);
        player.send(egui::Event::Text("Mine".into()));
        player.press(Modifiers::NONE, Key::F5);
        let sources = player.app().game().unwrap().setup().builds[0].brain.analysis.sources.clone();
        let edited = sources.files.iter().find(|file| &*file.design.description == "Mine");
        assert_eq!(edited.map(|file| file.location.stem()), Some(copy));
        player.press(Modifiers::COMMAND, Key::S);
        assert!(player.read(&format!("lsi/{copy}.lsi")).contains("Mine"));
        assert!(copy == "patrol" || player.read("lsi/patrol.lsi") == own);
    }
}

#[test]
fn an_edit_to_a_stock_lsi_leaves_alone_a_rover_that_was_chosen_since_it_was_opened() {
    let mut player = Player::with(&[]);
    player.click("Wiring");
    player.double_click("part drive");
    player.click("Vehicle");
    player.click("Rammer");
    player.click("LSI Design");
    player.fill("Design name", "Mine");
    player.press(Modifiers::COMMAND, Key::S);
    assert!(player.path("lsi/steer_to.lsi").exists() && !player.path("rovers").exists());
}
