//! How LSIs are found, changed, lost and refused.

use roverwire::design::{DesignKind, Part, Side};

use crate::support::{Folder, assert_mentions};

fn says(word: &str) -> String {
    format!("go = startup; say = log; go.start -> say.in, value = '{word}'")
}

#[test]
fn an_lsi_is_looked_up_beside_its_user_then_in_the_workspace_then_in_stock() {
    let (folder, name) = (Folder::new(), "last_team_standing");
    let user = folder.location("away/it.rover");
    let find = || folder.library().find(DesignKind::Lsi, name, Some(&user)).unwrap();
    assert!(find().is_stock());
    for place in ["lsi", "away"] {
        folder.lsi(&format!("{place}/{name}.lsi"), "");
        assert_eq!(find(), folder.location(&format!("{place}/{name}.lsi")));
    }
}

#[test]
fn a_changed_lsi_reaches_its_users_even_through_a_library_that_has_read_it() {
    let folder = Folder::new();
    folder.lsi("lsi/chip.lsi", &says("old"));
    folder.rover("it.rover", "chip = @chip");
    let mut library = folder.library();
    let mut sources = || library.sources(&folder.location("it.rover"), DesignKind::Rover).unwrap();
    let before = sources();
    assert!(before.same_as(&sources()));
    folder.lsi("lsi/chip.lsi", &says("newer"));
    assert_eq!(sources().files[1].design.sheet.wires[0].value, Some("newer".into()));
    assert_eq!(folder.log_of("it.rover", 1), ["0 chip/say newer"]);
}

#[test]
fn the_version_rises_on_each_save_that_changes_an_lsi_and_on_no_other() {
    let folder = Folder::new();
    folder.lsi("chip.lsi", "");
    let (mut file, mut versions) = (folder.open("chip.lsi"), Vec::new());
    for parts in [0, 2, 0, 1] {
        (0..parts).for_each(|_| _ = file.document.edit(|design| design.sheet.add_part("say", Part::of_kind("log"))));
        file.save().unwrap();
        versions.push(folder.open("chip.lsi").design().lsi().unwrap().version);
    }
    assert_eq!(versions, [1, 2, 2, 3]);
}

const ECHO: &str =
    "in a = number; in b = number; out y = number; sum = add; in.a -> sum.a; in.b -> sum.b; sum.out -> out.y";
const USER: &str =
    "go = startup; chip = @echo, set = { b = 10 }; say = log; go.start -> chip.a, value = 1; chip.y -> say.in";

#[test]
fn renaming_and_reordering_ports_keeps_their_users_working() {
    let folder = Folder::new();
    folder.lsi("echo.lsi", ECHO);
    folder.rover("it.rover", USER);
    for (side, from, to) in
        [(Side::In, "a", "first"), (Side::In, "b", "c"), (Side::Out, "y", "z"), (Side::In, "c", "d")]
    {
        folder.edit("echo.lsi", |design| design.rename_port(side, from, to)).unwrap();
        folder.edit("echo.lsi", |design| design.lsi_mut().unwrap().inputs.reverse());
        assert_eq!(folder.log_of("it.rover", 1), ["0 say 11"]);
    }
    let refusal = folder.edit("echo.lsi", |design| design.rename_port(Side::In, "first", "b"));
    assert_mentions(refusal.unwrap_err(), &["once had"]);
}

#[test]
fn a_wire_to_a_port_that_is_gone_stays_in_the_rover_flagged() {
    let folder = Folder::new();
    folder.lsi("echo.lsi", ECHO);
    folder.rover("it.rover", USER);
    folder.edit("echo.lsi", |design| design.remove_port(Side::In, "a"));
    assert_eq!(folder.analyse("echo.lsi").errors(), Ok(()));
    folder.edit("it.rover", |design| design.name = "Renamed".into());
    assert_mentions(folder.read("it.rover"), &["chip.a"]);
    assert_mentions(folder.analyse("it.rover").errors().unwrap_err(), &["it.rover:", "has no input `a`"]);
}

#[test]
fn a_rover_edited_while_its_lsi_is_missing_has_the_same_wires_once_the_lsi_is_back() {
    let folder = Folder::new();
    folder.rover("it.rover", &format!("{USER}; chip/plug => say"));
    let before = folder.open("it.rover").design().sheet.clone();
    assert_mentions(folder.analyse("it.rover").errors().unwrap_err(), &["no LSI named `echo`"]);
    folder.edit("it.rover", |design| design.sheet.add_part("spare", Part::of_kind("not")));
    folder.lsi("echo.lsi", &format!("{ECHO}; plug = interconnect; sum.out -> plug.in"));
    let after = folder.open("it.rover").design().sheet.clone();
    assert_eq!((after.wires, after.links), (before.wires, before.links));
    assert_eq!(folder.log_of("it.rover", 1), ["0 say 11", "0 say 11"]);
}

#[test]
fn an_lsi_that_contains_itself_is_refused_with_the_chain() {
    let folder = Folder::new();
    folder.lsi("snake.lsi", "tail = @snake");
    assert_mentions(folder.analyse("snake.lsi").errors().unwrap_err(), &["contains itself", "snake → snake"]);
    for (name, inner) in [("a", "b"), ("b", "c"), ("c", "a")] {
        folder.lsi(&format!("{name}.lsi"), &format!("inner = @{inner}"));
    }
    folder.rover("it.rover", "chip = @a");
    assert_mentions(folder.run("check it.rover").exits(1).err, &["contains itself", "a → b → c → a"]);
}

/// `level1.lsi` logs, and each level above holds `copies` of the one below.
fn tower(levels: usize, copies: usize) -> Folder {
    let folder = Folder::new();
    folder.lsi("level1.lsi", &says("deep"));
    for level in 2..=levels {
        let parts: String = (0..copies).map(|copy| format!("c{copy} = @level{}\n", level - 1)).collect();
        folder.lsi(&format!("level{level}.lsi"), &parts);
    }
    folder.rover("tower.rover", &format!("top = @level{levels}"));
    folder
}

#[test]
fn thirty_two_levels_run_and_thirty_three_are_refused_by_name() {
    assert_eq!(tower(32, 1).log_of("tower.rover", 1), [format!("0 top/{}say deep", "c0/".repeat(31))]);
    assert_mentions(tower(33, 1).analyse("tower.rover").errors().unwrap_err(), &["`tower`", "33 levels", "level33"]);
}

#[test]
fn small_files_that_would_expand_to_billions_of_parts_are_refused_by_every_command() {
    for folder in [tower(11, 10), tower(30, 10)] {
        for command in ["check", "prune", "connect", "install-hardware", "run sandbox --rover"] {
            let ran = folder.run(&format!("{command} tower.rover")).exits(1);
            assert_mentions(ran.err, &["`tower` flattens to", "the limit is 1000000", "level"]);
        }
    }
}
