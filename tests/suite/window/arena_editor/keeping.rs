//! What the editor saves, and what it never loses.

use roverwire::design::DesignKind;
use roverwire::workspace::{Location, VERSIONS_KEPT, Workspace};

use crate::window::player::Player;

const FILE: &str = "scenarios/land.scenario";

fn maps(player: &Player) -> Vec<Location> {
    Location::at(player.path(FILE)).own_files("png")
}

#[test]
fn every_shipped_scenario_opens_on_every_page_and_saves_back_unchanged() {
    let mut player = Player::designing("Scratch");
    let shipped = Workspace::stock_only().list_designs(DesignKind::Scenario, None);
    assert!(shipped.len() >= 27);
    for stock in shipped {
        let (file, text) = (format!("scenarios/{}", stock.file_name()), stock.read_text().unwrap());
        stock.copy_own_folder(&Location::at(player.path(&file))).unwrap();
        std::fs::create_dir_all(player.path("scenarios")).unwrap();
        std::fs::write(player.path(&file), &text).unwrap();
        player.open(&file);
        let opened = player.design().clone();
        for page in ["Terrain", "Build", "Referee", "Rules", "Place"] {
            player.click(page);
        }
        assert!(player.sees("No problems") && player.design().same_as(&opened), "{file}");
        player.shot(&format!("editor-{}", stock.stem()));
        player.click("Waypoint");
        player.click_ground([1.0, 1.0]);
        player.save();
        let edited = player.read(&file);
        assert!(edited != text && player.saved(stock.stem()).scenario() == player.rules(), "{file}");
        assert!(text.lines().filter_map(|line| line.split_once("# ")).all(|(_, comment)| edited.contains(comment)));
        player.undo();
        player.save();
        assert_eq!(player.read(&file), text);
    }
}

#[test]
fn a_stock_mission_is_edited_as_a_copy_that_brings_its_own_rovers() {
    let mut player = Player::with(&[]);
    player.click("Campaign");
    player.click("2. The Ford");
    player.click("Edit");
    player.click("Terrain");
    let stock = Location::stock("textures", "europa_shore.png").unwrap().read_map().unwrap();
    player.brush("Raise", [0.0, 15.0], 9);
    assert!(player.sees("my_campaign_2") && player.sees("No problems"));
    player.save();
    let copy = player.saved("my_campaign_2");
    assert_eq!(copy.opponents[2], Location::at(player.path("scenarios/my_campaign_2/hauler.rover")));
    let [first, last] = copy.images[0].1.read_map().unwrap().difference(&stock).unwrap();
    assert!((last - first).max_element() <= 16, "{first} {last}");
}

#[test]
fn strokes_that_a_crash_left_unsaved_come_back() {
    let mut player = Player::designing("Land");
    player.add_hills();
    player.brush("Raise", [0.0, 0.0], 29);
    let before = player.design().clone();
    for _ in 0..4 {
        player.wait();
    }
    let mut player = player.restart();
    player.click("Restore");
    assert!(*player.design() == before && maps(&player).is_empty());
    player.save();
    assert!(player.saved_height("land", [0.0, 0.0]) > 2.0);
}

#[test]
fn neither_a_scenario_nor_a_map_that_another_program_has_changed_is_overwritten() {
    let mut player = Player::designing("Land");
    player.add_hills();
    player.save();
    let heights = player.saved("land").images[0].1.path().unwrap().as_path().to_owned();
    image::GrayImage::from_pixel(161, 121, [128].into()).save(&heights).unwrap();
    let theirs = std::fs::read(&heights).unwrap();
    for _ in 0..2 {
        player.wait();
    }
    player.brush("Raise", [0.0, 0.0], 9);
    let text = format!("# theirs\n{}", player.read(FILE));
    std::fs::write(player.path(FILE), &text).unwrap();
    player.save();
    assert!(player.sees("Changed in two places") && player.read(FILE) == text);
    player.click("Keep mine");
    assert!(player.saved_height("land", [15.0, 0.0]) > 4.0, "the stroke was made on their map");
    assert_eq!(std::fs::read(&heights).unwrap(), theirs);
}

#[test]
fn a_save_that_fails_leaves_the_scenario_and_its_maps_as_they_were() {
    let mut player =
        Player::editing(&[(FILE, "arena.size = [20.0, 20.0]\n"), ("scenarios/land", "in the folder's way")]);
    player.add_hills();
    player.save();
    assert!(player.sees("can't be saved") && player.read(FILE) == "arena.size = [20.0, 20.0]\n");
    std::fs::remove_file(player.path("scenarios/land")).unwrap();
    player.save();
    assert!(player.saved("land").ground.is_some());
}

#[test]
fn a_map_stays_for_as_long_as_an_earlier_version_names_it() {
    let mut player = Player::designing("Land");
    player.add_hills();
    for _ in 0..2 {
        player.brush("Raise", [0.0, 0.0], 9);
        player.save();
    }
    let mut player = player.restart();
    player.open(FILE);
    player.click("Edit");
    let add_waypoint = |player: &mut Player| {
        player.click("Waypoint");
        player.click_ground([1.0, 1.0]);
        player.save();
    };
    add_waypoint(&mut player);
    assert_eq!(maps(&player).len(), 3);
    let workspace = Workspace::at(player.path(""));
    for _ in 0..VERSIONS_KEPT {
        workspace.keep_version(&Location::at(player.path(FILE))).unwrap();
    }
    add_waypoint(&mut player);
    assert_eq!(maps(&player).len(), 2);
    assert!(player.saved_height("land", [0.0, 0.0]) > 1.4);
}

#[test]
fn a_bundle_carries_the_maps_that_were_painted() {
    let mut player = Player::designing("Land");
    player.add_hills();
    player.brush("Raise", [0.0, 0.0], 29);
    for button in ["Run", "Scenarios", "Export as a bundle"] {
        player.click(button);
    }
    let bundle = std::fs::read_dir(player.path("bundles")).unwrap().next().unwrap().unwrap().path();
    let mut friend = Player::with(&[]);
    friend.open(bundle.to_str().unwrap());
    let height = friend.saved_height("land", [0.0, 0.0]);
    assert!(height > 2.0 && height == player.saved_height("land", [0.0, 0.0]));
}
