//! Tournaments and tuning in the window.

use std::time::Duration;

use egui::{Key, Modifiers, vec2};
use roverwire::app::Screen;
use roverwire::design::Bounds;
use roverwire::workspace::Workspace;

use super::player::Player;
use crate::league::{badly_set_hunter, counter, stages, stock_rover};

/// The work is on other threads, so it takes real time and not the window's.
fn wait_for(player: &mut Player, text: &str) {
    for _ in 0..6000 {
        player.settle();
        if player.sees(text) {
            return player.settle();
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("`{text}` never came");
}

#[test]
fn a_tournament_plays_without_its_broken_entry_exports_and_opens_a_match() {
    for size in [vec2(800.0, 600.0), vec2(1400.0, 900.0)] {
        let mut player = Player::at(size, &[("", ""), ("rovers/wreck.rover", "chassis = 'none'")]);
        player.click("Vehicle");
        player.shot(&format!("line-up-{}", size.x));
        player.click("Tournament");
        player.click("Enter Pike");
        player.click("Enter Plodder");
        player.click("Enter wreck");
        player.fill("Seeds", "3");
        player.click("Start");
        wait_for(&mut player, "All 36 matches are played");
        assert!(player.sees("`wreck` is left out") || player.sees("wreck is left out"));
        player.click("Comet against Sentry");
        player.shot(&format!("tournament-{}", size.x));

        player.click("Export");
        wait_for(&mut player, "Saved in");
        let folder = std::fs::read_dir(player.path("tournaments")).unwrap().next().unwrap().unwrap().path();
        let results = roverwire::league::merge(&[folder.join("results.json").into()]).unwrap();
        assert_eq!(std::fs::read_to_string(folder.join("standings.csv")).unwrap().lines().count(), 5);
        assert!(folder.join("site/replays/match-1.replay").exists());
        let best = &results.standings().0[0];
        assert!(player.sees(&format!("1, {}, {:.0}, {}", best.name, best.rating, best.tally)));

        let played =
            results.played().find(|own| own.sides().map(|name| &**name).eq(["Sentry", "Comet"]) && own.seed == 2);
        player.click_on(&format!("Match {}: won", played.unwrap().number));
        let game = player.app().game().unwrap();
        assert_eq!((player.app().screen(), game.seed(), &*game.setup().teams[0]), (Screen::Match, 2, "Sentry"));
        player.click("Vehicle");
        assert!(player.sees("All 36 matches"));
    }
}

#[test]
fn a_folder_of_entries_plays_in_each_format_and_an_open_one_marks_its_cheat() {
    let rich = crate::league::altered("brawler", &[("\"Brawler\"", "\"Rich\"")]);
    let mut player = Player::at(vec2(800.0, 600.0), &[("", ""), ("club/rich.rover", &rich)]);
    player.click("Vehicle");
    player.click("Tournament");
    player.pick("Tournament scenario", "Sumo");
    player.fill("Folder of entries", "club");
    player.fill("Seeds", "2");
    player.click("Start");
    wait_for(&mut player, "All 24 matches are played");
    assert!(player.sees("is left out: it costs 1210, and the budget is 650") && player.sees("1, Champion"));
    player.shot("tournament-sumo");

    player.click("Open");
    player.pick("Format", "Scores");
    player.click("Start");
    wait_for(&mut player, "All 10 matches are played");
    assert!(player.sees("Rich (illegal)"));
    player.click("Champion against Novice");
    player.shot("tournament-scores");

    player.pick("Tournament scenario", "Melee");
    player.pick("Format", "Free-for-all");
    player.fill("Count of Brawler", "2");
    player.click("Start");
    wait_for(&mut player, "All 2 matches are played");
    assert!(player.sees("Brawler (illegal)"));
    player.click("Brawler against Rich");
    player.shot("tournament-free-for-all");
    player.click_on("Match 2: place");
    assert_eq!(player.app().game().unwrap().setup().members.len(), 10);
}

#[test]
fn a_line_up_goes_out_as_one_entry_with_its_counts() {
    let mut player = Player::with(&[]);
    player.click("Vehicle");
    player.fill("Count of line 1", "3");
    player.click("Add Hunter to the line-up");
    player.click("Export as an entry");
    let bundle =
        roverwire::sharing::Bundle::read(&roverwire::workspace::Location::at(player.path("bundles/sentry.bundle")));
    let rovers = bundle.unwrap().rovers().unwrap();
    let rovers: Vec<_> = rovers.iter().map(|(rover, count)| (rover.stem(), *count)).collect();
    assert_eq!(rovers, [("sentry", Some(3)), ("hunter", Some(1))]);
}

#[test]
fn a_stopped_tournament_goes_on_after_a_restart() {
    let begin = |player: &mut Player| {
        player.click("Vehicle");
        player.click("Tournament");
        player.fill("Seeds", "9000");
        player.click("Start");
    };
    let lines = |player: &Player| {
        let journals = Workspace::at(player.path("")).own_files("tournaments", "journal");
        assert_eq!(journals.len(), 1);
        journals[0].read_text().unwrap().lines().map(String::from).collect::<Vec<_>>()
    };
    let mut player = Player::with(&[]);
    begin(&mut player);
    while lines(&player).len() < 40 {
        wait_for(&mut player, "Played");
    }
    player.click("Stop");
    assert!(player.sees("Stopped after"));
    let before = lines(&player);
    let mut player = player.restart();
    begin(&mut player);
    while lines(&player).len() <= before.len() {
        wait_for(&mut player, "Played");
    }
    player.click("Stop");
    let after = lines(&player);
    assert!(after.starts_with(&before));
    assert_eq!(after.iter().collect::<std::collections::HashSet<_>>().len(), after.len());
}

#[test]
fn constants_are_marked_in_the_inspector() {
    let text = "chassis = 'treaded_medium'
        wires = [{ from = 'go.start', to = 'wait.seconds', value = 3.0 }]
        parts.go = { kind = 'startup', pos = [0, 0] }
        parts.wait = { kind = 'timer', pos = [400, 0] }";
    let mut player = Player::at(vec2(800.0, 600.0), &[("rovers/it.rover", text)]);
    player.click("Tune");
    assert!(player.sees("no constant is marked"));
    player.shot("nothing-to-tune");
    player.click("Close");
    player.click("Live arena");
    player.click("part wait");
    player.pick("Mark as tunable", "seconds");
    player.fill("Lowest seconds", "0.25");
    player.fill("Highest seconds", "120");
    player.fill("Lowest seconds", "500");
    assert_eq!(player.sheet().parts["wait"].tune.get("seconds").copied(), Bounds::new(0.25, 120.0));
    player.shot("tunable-part");
    player.click("Don't tune seconds");
    assert!(player.sheet().parts["wait"].tune.is_empty());

    let middle = player.spot("output go.start").lerp(player.spot("input wait.seconds"), 0.5);
    player.click_at(middle, egui::PointerButton::Primary);
    player.click("Tunable");
    player.fill("Highest constant", "9");
    assert_eq!(player.sheet().wires[0].tune.map(Bounds::high), Some(9.0));
    player.shot("tunable-wire");
    player.pick("Source Property", "the event's own");
    assert_eq!(player.sheet().wires[0].tune, None);
}

#[test]
fn tune_changes_the_rover_only_when_accepted_and_one_undo_takes_it_back() {
    // The window's full search takes too long on whole duels.
    let sprint = "starts = [{ at = [-2.0, 0.0] }, { at = [2.0, 0.0], heading = 180.0 }]
        opponents = [{ rover = 'rival' }]
        arena = { size = [12.0, 12.0] }
        parts.rules = { lsi = 'last_team_standing', set = { seconds = 1.0 } }";
    let (bad, rival) = (badly_set_hunter(), stock_rover("sentry"));
    let files = [("scenarios/sprint.scenario", sprint), ("rovers/bad.rover", &bad), ("rovers/rival.rover", &rival)];
    let mut player = Player::at(vec2(800.0, 600.0), &files);
    player.open("rovers/bad.rover");
    let original = player.design().clone();
    player.click("Tune");
    assert!(player.sees("Win rate by generation"));
    player.shot("tuning");
    player.press(Modifiers::NONE, Key::Escape);
    assert!(!player.sees("Win rate by generation"));
    player.shot("wiring-bar");

    player.click("Tune");
    wait_for(&mut player, "Use the new values");
    player.shot("tuned");
    assert!(*player.design() == original && !player.sees("do no better"));
    player.click("Use the new values");
    assert!(player.sheet().parts["laser_aim"].set["reach"].as_number().unwrap() > 3.0);
    assert_eq!(player.read("rovers/bad.rover"), bad);
    player.click("Undo");
    assert!(*player.design() == original);
}

#[test]
fn tune_faces_all_the_rivals_if_asked() {
    let mut files = stages::pit();
    let tunable = "wait = { kind = 'timer', tune = { seconds = [1, 2] } }\n";
    let single = files.iter().find(|(path, _)| *path == "rovers/single.rover").unwrap().1.clone();
    files.push(("rovers/mine.rover", single + tunable));
    files[0].1 = files[0].1.replace(", turn = 5", "").replace("seconds = 2", "seconds = 0.2");
    let files: Vec<_> = files.iter().map(|(path, text)| (*path, text.as_str())).collect();
    let mut player = Player::at(vec2(800.0, 600.0), &files);
    player.open("rovers/mine.rover");
    player.click("Tune");
    wait_for(&mut player, "Use the new values");
    assert!(player.sees("won 100"));
    player.click("Against all the rivals");
    wait_for(&mut player, "Use the new values");
    player.shot("tuned against all");
    // It beats one of the three.
    assert!(player.sees("won 33") || player.sees("won 34"));
}

#[test]
fn a_counter_is_found_saved_and_fought() {
    let (ring, mine) = (counter::ring(), stock_rover("sentry"));
    let mut player =
        Player::at(vec2(800.0, 600.0), &[("scenarios/ring.scenario", &ring), ("rovers/mine.rover", &mine)]);
    player.open("rovers/mine.rover");
    player.click("Vehicle");
    player.click("Find a counter");
    wait_for(&mut player, "of 100 fresh matches");
    player.shot("counter");
    assert!(!player.path("rovers/mine_counter.rover").exists());
    player.click("Fight it");
    let members = &player.app().game().unwrap().setup().members;
    assert_eq!(members.iter().map(|member| &*member.name).collect::<Vec<_>>(), ["Sentry", "Sentry Counter"]);
    assert!(player.path("rovers/mine_counter.rover").exists());
}
