//! Making an LSI of a selection, unpacking one, and the links that follow both.

use roverwire::actions::{make_lsi, rename_part, set_link, unpack};
use roverwire::base::Diagnostics;
use roverwire::design::{Document, Part};

use crate::support::{Folder, assert_mentions};

fn pack(folder: &Folder, file: &str, selection: &[&str]) -> Result<(), Diagnostics> {
    let (analysis, selection) = (folder.analyse(file), selection.iter().map(|&name| name.into()).collect());
    let (_, lsi) = folder.edit(file, |design| make_lsi(design, &analysis, &selection, "made", "Made"))?;
    folder.write("made.lsi", Document::new(lsi).text());
    Ok(())
}

fn unpacked(folder: &Folder, file: &str, instance: &str) -> Result<(), Diagnostics> {
    let analysis = folder.analyse(file);
    folder.edit(file, |design| unpack(design, &analysis, &folder.library(), instance)).map(drop)
}

/// Two instances write 1 and 2 to one input.
fn rivals(wiring: &str, keys_of_first: &str) -> Folder {
    let folder = Folder::new();
    folder.lsi("push.lsi", &format!("in x = number; plug = interconnect; {wiring}"));
    let rover = "y = @push, set = { x = 1 }KEYS; z = @push, set = { x = 2 }; keep = hold; go = startup; say = log
        go.start -> keep.query; keep.out -> say.in; y/plug => keep; z/plug => keep";
    folder.rover("it.rover", &rover.replace("KEYS", keys_of_first));
    folder
}

const WRITES: &str = "k = constant; in.x -> k.value; k.out -> plug.in";

#[test]
fn making_an_lsi_and_unpacking_it_gives_back_the_same_parts_and_wires() {
    let folder = Folder::new();
    let wiring = "eye = sonar; near = compare, set = { b = 2 }; gun = laser; say = log
        eye.distance -> near.a; near.less -> gun.fire; near.is_less -> say.in, value = 'near'";
    folder.rover("it.rover", wiring);
    let before = folder.open("it.rover").design().sheet.clone();
    pack(&folder, "it.rover", &["near", "gun"]).unwrap();
    let packed = folder.open("it.rover").design().sheet.clone();
    assert!(!packed.parts.contains_key("near") && packed.parts.contains_key("gun") && packed.links.len() == 1);
    unpacked(&folder, "it.rover", "made").unwrap();
    let after = folder.open("it.rover").design().sheet.clone();
    assert_eq!((&after.parts, after.wires.len(), after.links.len()), (&before.parts, 3, 0));
    assert!(before.wires.iter().all(|wire| after.wires.contains(wire)));
}

#[test]
fn a_move_that_would_change_the_winner_of_a_tie_is_refused_until_priority_settles_it() {
    let folder = rivals(WRITES, "");
    assert_mentions(pack(&folder, "it.rover", &["z"]).unwrap_err(), &["tie for `keep.in`"]);
    assert_mentions(unpacked(&folder, "it.rover", "y").unwrap_err(), &["tie for `keep.in`"]);
    let folder = rivals(WRITES, ", priority = -1");
    pack(&folder, "it.rover", &["z"]).unwrap();
    unpacked(&folder, "it.rover", "y").unwrap();
    assert_eq!(folder.log_of("it.rover", 1), ["0 say 2"]);
}

#[test]
fn unpacking_is_refused_if_another_lsis_starting_value_would_take_over() {
    let folder = rivals("in.x -> plug.in", "");
    assert_mentions(unpacked(&folder, "it.rover", "z").unwrap_err(), &["`keep.in`", "starting value"]);
}

#[test]
fn making_an_lsi_keeps_the_order_of_a_queue_whatever_the_priorities() {
    let folder = Folder::new();
    let wiring = "a = startup; b = startup; say = log; plug = interconnect; plug => say
        a.start -> say.in, value = 1, priority = 5; b.start -> say.in, value = 2";
    folder.rover("it.rover", wiring);
    pack(&folder, "it.rover", &["b", "say"]).unwrap();
    assert_eq!(folder.log_of("it.rover", 1), ["0 say 1", "0 say 2"]);
}

/// `host.lsi` has the input `x`, which the rover starts at 5, and logs what `keep` starts with.
fn host(wiring: &str) -> Folder {
    let folder = Folder::new();
    let base = "in x = number; keep = hold; go = startup; say = log; go.start -> keep.query; keep.out -> say.in";
    folder.lsi("host.lsi", &format!("{base}; {wiring}"));
    folder.rover("it.rover", "host = @host, set = { x = 5 }");
    folder
}

#[test]
fn making_an_lsi_inside_an_lsi_is_refused_if_a_starting_value_would_have_to_pass_out_of_it() {
    let folder = host("brain = mode_switch; in.x -> keep.in, modes = ['brain.on']");
    assert_mentions(pack(&folder, "host.lsi", &["brain"]).unwrap_err(), &["starting value of `in.x`"]);
    pack(&folder, "host.lsi", &["brain", "keep"]).unwrap();
    assert_eq!(folder.log_of("it.rover", 1), ["0 host/say 5"]);
}

#[test]
fn unpacking_inside_an_lsi_lets_no_starting_value_out_where_an_output_stopped_it() {
    let folder = host("pipe = @pipe; in.x -> pipe.a; pipe.b -> keep.in");
    folder.lsi("pipe.lsi", "in a = number; out b = number; in.a -> out.b");
    unpacked(&folder, "host.lsi", "pipe").unwrap();
    assert_eq!(folder.log_of("it.rover", 1), ["0 host/say 0"]);
}

#[test]
fn unpacking_turns_no_fault_into_an_error_or_into_a_write() {
    let folder = Folder::new();
    folder.lsi("pipe.lsi", "in a = any; in c = contacts; out b = any; in.a -> out.b; say = log; in.c -> say.in");
    let wiring = "eye = interconnect, hardware = 'radar'; pipe = @pipe; flip = not; go = startup
        eye.contacts -> pipe.a; pipe.b -> flip.a; go.start -> pipe.c, value = 1";
    folder.rover("it.rover", wiring);
    unpacked(&folder, "it.rover", "pipe").unwrap();
    assert_eq!(folder.log_of("it.rover", 1), [""; 0]);
}

#[test]
fn an_lsi_and_its_parts_take_each_others_place_in_a_frame() {
    let folder = Folder::new();
    folder.rover("it.rover", "go = startup; wait = timer; say = log; go.start -> wait.start; wait.done -> say.in");
    let parts = vec!["go".into(), "wait".into()];
    folder.edit("it.rover", |design| {
        design.sheet.frames.push(roverwire::design::CommentFrame { title: "Slow".into(), parts })
    });
    let framed = || folder.open("it.rover").design().sheet.frames[0].parts.join(" ");
    pack(&folder, "it.rover", &["wait"]).unwrap();
    assert_eq!(framed(), "go made");
    unpacked(&folder, "it.rover", "made").unwrap();
    assert_eq!(framed(), "go wait");
}

fn rename(folder: &Folder, file: &str, from: &str, to: &str) -> Result<(), String> {
    let analysis = folder.analyse(file);
    folder.edit(file, |design| rename_part(design, &analysis, from, to))
}

/// The rover links two Interconnects of `host.lsi`, which send 1 and 2.
fn linked_host() -> Folder {
    let folder = Folder::new();
    let wiring =
        "go = startup; a = interconnect; b = interconnect; go.start -> a.in, value = 1; go.start -> b.in, value = 2";
    folder.lsi("host.lsi", wiring);
    let test = "[[tests]]\nname = 'sends'\nticks = [{ out = { 'a.in' = 1, 'b.in' = 2 } }]\n";
    folder.write("host.lsi", folder.read("host.lsi") + test);
    folder.rover("it.rover", "host = @host; one = log; two = log; host/a => one; host/b => two");
    folder
}

#[track_caller]
fn assert_still_linked(folder: &Folder) {
    assert_eq!(folder.log_of("it.rover", 1), ["0 one 1", "0 two 2"], "{}", folder.read("host.lsi"));
    assert_eq!(folder.analyse("it.rover").diagnostics, []);
    folder.run("test host.lsi").exits(0);
}

#[test]
fn links_and_tests_follow_an_interconnect_through_renaming_packing_and_unpacking() {
    let folder = linked_host();
    rename(&folder, "host.lsi", "a", "first").unwrap();
    assert_still_linked(&folder);
    pack(&folder, "host.lsi", &["first", "b"]).unwrap();
    assert_still_linked(&folder);
    rename(&folder, "host.lsi", "made", "inner").unwrap();
    assert_still_linked(&folder);
    rename(&folder, "made.lsi", "first", "inner").unwrap();
    assert_eq!(folder.log_of("it.rover", 1), ["0 one 1", "0 two 2"]);
    unpacked(&folder, "host.lsi", "inner").unwrap();
    assert_still_linked(&folder);
    assert!(folder.open("host.lsi").design().sheet.parts.contains_key("b"), "it takes its old name back");
}

#[test]
fn an_old_name_is_kept_for_its_interconnect_until_that_is_deleted() {
    let folder = linked_host();
    rename(&folder, "host.lsi", "a", "first").unwrap();
    assert_mentions(rename(&folder, "host.lsi", "b", "a").unwrap_err(), &["once had the name `a`"]);
    let add = || folder.edit("host.lsi", |design| design.sheet.add_part("a", Part::of_kind("not")));
    assert_eq!(&*add(), "a2");
    rename(&folder, "host.lsi", "first", "a").unwrap();
    assert_still_linked(&folder);
    rename(&folder, "host.lsi", "a", "first").unwrap();
    folder.edit("host.lsi", |design| design.sheet.remove_parts(|name| name == "first"));
    assert_eq!(&*add(), "a");
    assert!(!folder.read("host.lsi").contains("first ="));
}

#[test]
fn a_link_by_an_old_path_survives_the_commands_and_unpacking_and_can_be_replaced() {
    let folder = linked_host();
    rename(&folder, "host.lsi", "a", "first").unwrap();
    for command in ["connect it.rover", "install-hardware it.rover", "prune it.rover"] {
        folder.run(command).exits(0);
        assert_still_linked(&folder);
    }
    let (analysis, rover) = (folder.analyse("it.rover"), folder.read("it.rover"));
    folder.edit("it.rover", |design| set_link(design, &analysis, "host/first", Some(&"two".into())));
    assert_eq!(folder.log_of("it.rover", 1), ["0 two 1", "0 two 2"]);
    folder.write("it.rover", rover);
    unpacked(&folder, "it.rover", "host").unwrap();
    assert_still_linked(&folder);
}

#[test]
fn moves_that_go_round_in_a_circle_leave_the_link_with_a_warning() {
    let folder = linked_host();
    folder.write("host.lsi", folder.read("host.lsi") + "[moved]\nx = 'y/x'\ny = 'x'\n");
    folder.rover("it.rover", "host = @host; one = log; host/x => one");
    assert_mentions(folder.run("check it.rover").exits(0).err, &["there is no Interconnect `host/x`"]);
}
