//! A name means the same file on every system, and no other stands in for it.

use roverwire::design::DesignKind;

use crate::support::{Folder, YARD, assert_mentions};

#[test]
fn a_misnamed_file_is_named_as_the_cause_and_stock_does_not_play_in_its_place() {
    for (file, asked, cause) in [
        ("sentry.rover.txt", "sentry.rover", "an extension too many"),
        ("rovers/sentry.rover.rover", "sentry", "an extension too many"),
        ("rovers/mine.rover.txt", "mine", "an extension too many"),
        ("rovers/sentry.ROVER", "sentry", "letter case counts"),
        ("rovers/Sentry.rover", "sentry", "letter case counts"),
        ("lsi/Steer_To.lsi", "user.rover", "letter case counts"),
        ("components/own.toml.txt", "sentry", "an extension too many"),
    ] {
        let folder = Folder::new();
        folder.rover("user.rover", "chip = @steer_to");
        folder.rover(file, "");
        let ran = folder.run(&format!("run duel --ticks 1 --rover {asked}")).exits(1);
        assert_mentions(ran.err, &[file.rsplit('/').next().unwrap(), cause]);
    }
}

#[test]
fn a_name_that_means_stock_though_a_file_here_has_it_is_told() {
    let folder = Folder::new();
    assert_mentions(folder.run("check dummy").exits(0).err, &["stock rovers/dummy.rover", "./dummy.rover"]);
    assert_eq!(folder.run("check sentry").exits(0).err, "");
}

#[test]
fn case_counts_in_an_images_name_but_not_in_its_extension() {
    let folder = Folder::new();
    let workspace = folder.library().workspace;
    folder.write("textures/rock.JPG", "");
    folder.write("textures/Hull.png", "");
    assert_eq!(workspace.find_texture("rock"), Ok(folder.location("textures/rock.JPG")));
    assert_mentions(workspace.find_texture("hull").unwrap_err(), &["Hull.png", "letter case counts"]);
}

#[test]
fn a_new_file_is_never_named_as_another_is_but_for_case() {
    let folder = Folder::new();
    folder.rover("rovers/Gem.rover", "");
    assert_eq!(&*folder.library().workspace.unused_name(DesignKind::Rover, "gem", None, |_| false), "gem2");
}

#[test]
fn a_list_with_too_many_numbers_is_refused_and_a_decimal_comma_is_named() {
    let components = include_str!("../../formats/1/components/own.toml");
    for (file, text) in [
        ("it.scenario", YARD.replace("-3.0, 0.0", "-3,5, 0")),
        ("it.scenario", YARD.replace("20.0, 20.0", "20,5, 20")),
        ("it.scenario", YARD.replace("20.0]", "20.0], waypoints = [[1, 1], [2,5, 3]]")),
        ("it.scenario", format!("{YARD}rovers = [1, 2, 3]")),
        ("it.scenario", format!("{YARD}opponents = [{{ rover = 'dummy', at = [1,5, 2] }}]")),
        ("it.scenario", format!("{YARD}salvage = 0,5")),
        ("it.rover", "parts.motor = { kind = 'engine', set = { throttle = -0,5 } }".to_owned()),
        ("it.toml", components.replace("cells = [", "cells = [1,")),
    ] {
        let folder = Folder::new();
        folder.write(file, &text);
        assert_mentions(folder.run(&format!("check {file}")).exits(1).err, &[&format!("{file}:"), "as in 0.5"]);
    }
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    const CHIP: &str = "watch = stopwatch; say = log; idle = add; watch.seconds -> say.in";

    fn linked_rover() -> Folder {
        let folder = Folder::new();
        folder.rover("real/dog.rover", "chip = @mine");
        folder.lsi("real/mine.lsi", CHIP);
        symlink("real/dog.rover", folder.path("link.rover")).unwrap();
        folder
    }

    #[test]
    fn pruning_through_a_link_leaves_both_names_working() {
        let folder = linked_rover();
        folder.lsi("mine.lsi", CHIP);
        let log = folder.log_of("real/dog.rover", 3);
        assert_mentions(folder.run("prune link.rover").exits(0).out, &["removed chip/idle"]);
        assert!(folder.path("link.rover").is_symlink());
        assert_eq!([folder.log_of("real/dog.rover", 3), folder.log_of("link.rover", 3)], [log.clone(), log]);
    }

    #[test]
    fn a_link_that_finds_other_lsis_than_its_file_is_not_pruned() {
        let folder = linked_rover();
        folder.lsi("mine.lsi", "idle = add");
        let before = folder.read("real/dog.rover");
        assert_mentions(folder.run("prune link.rover").exits(1).err, &["finds other LSIs"]);
        assert_eq!(folder.read("real/dog.rover"), before);
    }

    #[test]
    fn stock_does_not_stand_in_for_a_broken_link() {
        let folder = Folder::new();
        std::fs::create_dir(folder.path("rovers")).unwrap();
        symlink("gone", folder.path("rovers/sentry.rover")).unwrap();
        assert_mentions(folder.run("run duel --rover sentry").exits(1).err, &["leads to no file"]);
    }
}

#[test]
fn a_players_lsi_changes_their_own_rovers_and_no_stock_opponent_chip_or_referee() {
    let hash = |folder: &Folder, rover: &str| {
        folder.write("rovers/mine.rover", crate::league::stock_rover("brawler"));
        folder.run(&format!("run melee --rover {rover} --ticks 200 --json")).json()["state_hash"].clone()
    };
    let (clean, changed) = (Folder::new(), Folder::new());
    let steer_to = include_str!("../../../lsi/steer_to.lsi");
    assert!(steer_to.contains("\"out.left\"") && steer_to.contains("\"out.right\""));
    changed.write("lsi/steer_to.lsi", steer_to.replace("\"out.left\"", "\"out.right\""));
    // The referee's chip holds a `countdown`, and would not compile with this one.
    changed.lsi("lsi/countdown.lsi", "");
    assert_eq!(hash(&changed, "brawler"), hash(&clean, "brawler"));
    assert_ne!(hash(&changed, "mine"), hash(&clean, "mine"));
}
