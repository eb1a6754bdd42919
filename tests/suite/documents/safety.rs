//! Files that must not be overwritten, and names that must not leave their folder.

use roverwire::design::{Design, DesignKind, Document};
use roverwire::workspace::{Location, OpenFile, Workspace};

use crate::support::{Folder, assert_mentions};

#[test]
fn a_newer_format_is_refused_by_name_and_never_overwritten() {
    let (folder, text) = (Folder::new(), "format = 2\nchassis = 'treaded_large'\n[parts]\nidle = { kind = 'not' }\n");
    folder.write("it.rover", text);
    for command in ["check", "prune", "connect", "install-hardware", "layout"] {
        assert_mentions(folder.run(&format!("{command} it.rover")).exits(1).err, &["it.rover:1", "format 2"]);
    }
    let mut namesake = OpenFile::unsaved(folder.location("it.rover"), Document::new(Design::new_rover("", "")));
    assert!(namesake.save().is_err());
    assert_eq!(folder.read("it.rover"), text);
}

#[test]
fn a_file_that_another_program_has_changed_is_overwritten_only_on_request() {
    let folder = Folder::new();
    let mut file = folder.open("dummy.rover");
    file.document.edit(|design| design.name = "Mine".into());
    folder.write("dummy.rover", "name = 'Theirs'");
    assert_mentions(file.save().unwrap_err(), &["another program"]);
    assert!(file.is_modified() && folder.read("dummy.rover") == "name = 'Theirs'");
    file.overwrite().unwrap();
    assert!(!file.is_modified() && !file.changed_outside() && folder.read("dummy.rover").contains("Mine"));
    assert_eq!(std::fs::read_dir(folder.root()).unwrap().count(), 2, "a temporary file was left");
}

#[test]
fn a_number_too_large_for_toml_is_refused_on_opening_since_the_file_could_not_be_saved() {
    for number in ["2e308", "-2e308", "9223372036854775808", "0xffffffffffffffff"] {
        let folder = Folder::new();
        folder.rover("it.rover", &format!("sum = add, set = {{ a = {number} }}"));
        assert_mentions(folder.run("layout it.rover").exits(1).err, &["it.rover:4", "too large"]);
    }
}

#[test]
fn a_stock_file_is_never_saved() {
    let mut file = OpenFile::open(Location::stock("rovers", "brawler.rover").unwrap(), DesignKind::Rover).unwrap();
    assert_mentions(file.save().unwrap_err(), &["stock file"]);
}

#[test]
fn a_name_cannot_reach_outside_its_folder() {
    let folder = Folder::new();
    folder.lsi("secret.lsi", "");
    folder.lsi("rovers/deeper/secret.lsi", "");
    for name in ["../secret", "..\\secret", "deeper/secret", folder.path("secret").to_str().unwrap()] {
        folder.write("rovers/it.rover", format!("chassis = 'hover_small'\nparts.chip.lsi = '{name}'"));
        assert_mentions(folder.analyse("rovers/it.rover").errors().unwrap_err(), &["can't name a file"]);
    }
    let scenario = folder.read("yard.scenario") + "opponents = [{ rover = '../dummy' }]";
    folder.write("scenarios/it.scenario", scenario);
    assert_mentions(folder.run("run it --rover dummy.rover").exits(1).err, &["can't name a file"]);
    let workspace = Workspace::at(folder.root());
    assert_eq!(&*workspace.unused_name(DesignKind::Lsi, "../Up", None, |_| false), "___up");
}
