//! Whole missions, from nothing to a win.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use roverwire::app::Screen;
use roverwire::game::Replay;

use crate::support::{Folder, assert_near};
use crate::window::player::Player;

#[test]
fn a_mission_made_from_nothing_is_saved_and_completed_by_run() {
    let mut player = Player::designing("Over the Hill");
    assert!(player.sees("this mission can't be won"));
    player.add_hills();
    player.fill("Radius", "6");
    player.brush("Raise", [-5.0, 0.0], 60);
    player.shot("editor-terrain");

    player.click("Build");
    player.click("From above");
    player.click("Room");
    player.drag_ground([6.0, -5.0], [16.0, 5.0]);
    player.click("Door");
    player.click_ground([6.1, 0.0]);
    assert_eq!(player.arena().buildings[0].plan.lines().nth(5), Some("Aa a a a a|"));

    player.click("Place");
    player.click("Zone");
    player.drag_ground([10.0, -2.0], [14.0, 2.0]);
    player.click("Waypoint");
    player.click_ground([12.0, 0.0]);
    player.click("From above");
    player.shot("editor-place");

    player.click("Referee");
    player.drop_part("Zone", 0.25, 0.3);
    player.pick("zone", "zone");
    player.drop_part("Win", 0.7, 0.3);
    player.pick("team", "player");
    player.drag("output zone.seen", "input win.now");
    player.drop_part("Door", 0.7, 0.7);
    player.pick("door", "A");
    player.shot("editor-referee");
    player.click("Rules");
    player.click("Briefing");
    player.send(egui::Event::Text("Get round the hill, and into the vault.".into()));
    player.click("Has budget");
    player.shot("editor-rules");
    player.click("Place");
    player.click("marker of zone");
    player.fill("Zone name", "vault");
    assert_eq!(player.sheet().parts["zone"].set["zone"], "vault".into());
    assert!(player.sees("No problems"));
    player.save();

    let text = player.read("scenarios/over_the_hill.scenario");
    assert!(
        text.contains("\nAa a a a a|\n") && text.contains("budget = 2000") && text.contains("into the vault"),
        "{text}"
    );
    assert!(player.saved_height("over_the_hill", [-5.0, 0.0]) > 3.0);
    assert_near(player.saved_height("over_the_hill", [3.0, 0.0]), 0.5, 0.001);
    let command = format!(
        "run {} --rover courier --ticks 1500 --json",
        player.path("scenarios/over_the_hill.scenario").display()
    );
    assert_eq!(Folder::new().run(&command).json()["completed"], true);

    player.click("Referee");
    player.click("part door");
    player.click("locked");
    player.save();
    assert_eq!(Folder::new().run(&command).json()["completed"], false);
}

#[test]
fn one_key_plays_the_mission_as_it_stands_unsaved_and_its_replay_stands_alone() {
    let mut player = Player::designing("Draft");
    player.add_hills();
    player.brush("Raise", [0.0, 8.0], 30);
    player.click("Place");
    player.click("Rover");
    player.pick("To place", "dummy");
    player.drag_ground([10.0, -5.0], [10.0, 0.0]);
    player.click("Loot");
    player.click_ground([3.0, -8.0]);
    player.click("Rules");
    player.click("Add to the starter");
    player.press(Modifiers::NONE, Key::F5);
    assert_eq!(player.app().screen(), Screen::Match);
    let world = &player.app().game().unwrap().state().world;
    assert!(world.terrain().level(glam::vec2(0.0, 8.0)) > 1.5);
    assert_eq!((world.loot().len(), world.body(1).position.truncate()), (1, glam::vec2(10.0, -5.0)));
    assert_near(world.body(1).heading(), 90.0, 0.01);
    assert!(!player.path("scenarios").exists());

    let folder = Folder::new();
    Replay::of(player.app().game().unwrap()).unwrap().save(&folder.path("draft.replay").into()).unwrap();
    folder.run("replay draft.replay").exits(0);

    player.click("Editor");
    player.pick("starter 1", "courier");
    player.press(Modifiers::NONE, Key::F5);
    assert_eq!(&*player.app().game().unwrap().setup().members[0].name, "Courier");
}

#[test]
fn missions_chain_into_a_campaign_that_passes_on_its_parts() {
    let mut player = Player::designing("First");
    player.click("Rules");
    player.click("Has part limit");
    player.click("Allows 0 kinds");
    player.wait();
    player.click("Allow Engine");
    player.click("Unlocks 0 kinds");
    player.wait();
    player.click("Unlock Laser");
    player.fill("Listed under", "Saga");
    player.click("New mission after this");
    player.enter("Second");
    assert_eq!((player.rules().follows.as_deref(), &*player.rules().group), (Some("first"), "Saga"));
    player.save();
    let terms = player.saved("second").terms;
    assert_eq!(terms.hardware.unwrap().iter().map(|kind| &**kind).collect::<Vec<_>>(), ["engine", "laser"]);

    player.click("First");
    player.click("Follows");
    // The list of missions below has a row of that name too.
    let option = player.harness.query_all_by_label("Second").next().unwrap().rect().center();
    player.click_at(option, egui::PointerButton::Primary);
    assert!(player.sees("in a ring"));
}

#[test]
fn things_move_turn_and_go_in_single_steps_and_their_problems_are_listed() {
    let mut player = Player::designing("Yard");
    player.click("From above");
    let (marker, step) =
        (player.spot("marker of start 1"), player.on_ground([6.0, 3.0]) - player.on_ground([0.0, 0.0]));
    player.drag_between(marker, marker + step);
    assert_eq!(player.rules().starts[0].at, glam::vec2(-10.0, 3.0));
    player.press(Modifiers::NONE, Key::R);
    player.press(Modifiers::COMMAND, Key::D);
    assert_eq!(player.rules().starts.iter().map(|start| start.heading).collect::<Vec<_>>(), [45.0; 2]);
    player.press(Modifiers::NONE, Key::Delete);
    for _ in 0..4 {
        player.undo();
    }
    assert_eq!(player.rules().starts, roverwire::design::Scenario::blank().starts);

    player.click("Zone");
    player.carry(player.on_ground([0.0, 0.0]), player.on_ground([5.0, 5.0]));
    assert_eq!(player.arena().zones.len(), 1);
    player.press(Modifiers::NONE, Key::Escape);
    player.button(player.on_ground([5.0, 5.0]), egui::PointerButton::Primary, false);
    assert!(player.arena().zones.is_empty());

    player.click("Terrain");
    player.fill("Size, m x", "10");
    assert!(player.sees("a start's x must be from -5 to 5") && player.arena().size.x == 40.0);
    player.click("Build");
    player.click("Crate");
    player.click_ground([-16.0, 0.0]);
    player.click_on("start 1 is inside a wall");
    player.fill("Height", "1");
    assert!(!player.sees("inside a wall"));
}

#[test]
fn a_briefing_and_a_lesson_are_saved_while_they_are_being_typed() {
    let mut player = Player::designing("School");
    player.click("Rules");
    player.click("Add step");
    player.click("Goes on when the player says");
    player.wait();
    player.fill("Rover has", "sonar, brake");
    player.pick("On screen", "Wiring");
    player.click("Briefing");
    for words in ["Look ", "left."] {
        player.enter(words);
    }
    player.save();
    let saved = player.saved("school");
    let goal = saved.scenario().lesson[0].until.as_ref().unwrap();
    assert_eq!(
        (&*saved.scenario().briefing, goal.has.len(), goal.screen.as_deref()),
        ("Look \nleft.\n", 2, Some("wiring"))
    );
    player.click("Undo");
    assert!(player.rules().briefing.is_empty() && player.rules().lesson == saved.scenario().lesson);
}

#[test]
fn a_referee_is_offered_its_own_parts_and_can_be_packed_into_an_lsi() {
    let mut player = Player::designing("Court");
    player.click("Referee");
    player.wait();
    for (search, is_offered) in [("Last Team Standing", true), ("Laser", false), ("Volley", false), ("Timer", true)] {
        player.fill("Search parts", &search[..search.len() - 1]);
        assert_eq!(player.sees(search), is_offered, "{search}");
    }
    player.drop_part("Team Count", 0.4, 0.4);
    player.press(Modifiers::COMMAND, Key::G);
    player.enter("Census");
    player.click("Open");
    player.drop_part("Win", 0.6, 0.7);
    player.click("Court");
    assert!(player.app().screen() == Screen::Editor && !player.sees("can't be won"));
}

#[test]
fn a_lesson_with_no_starter_plays_with_the_shared_line_up() {
    let mut player = Player::with(&[]);
    player.click("Tutorials");
    player.click("1. Drive");
    player.click("Editor");
    player.click("New scenario");
    player.enter("Taught");
    player.click("Rules");
    player.click("Add step");
    player.press(Modifiers::NONE, Key::F5);
    assert_eq!(&*player.app().game().unwrap().setup().builds[0].design().name, "Sentry");
}
