//! What pruning removes, and the files that it writes.

use roverwire::actions::{PruneReason, Pruning, Scope, prune};

use crate::support::{Folder, assert_mentions};

fn pruned(folder: &Folder, file: &str, scope: Scope) -> Pruning {
    let pruning = prune(&folder.analyse(file), &scope, &folder.library()).unwrap();
    pruning.save_forks().unwrap();
    folder.edit(file, |design| design.clone_from(&pruning.design));
    assert_eq!(folder.analyse(file).errors(), Ok(()));
    pruning
}

fn paths(pruning: &Pruning) -> Vec<&str> {
    pruning.removed.iter().map(|removal| removal.path.as_str()).collect()
}

fn lsi_of(folder: &Folder, file: &str, instance: &str) -> String {
    folder.open(file).design().sheet.parts[instance].kind.name().to_string()
}

#[track_caller]
fn removes(statements: &str, wanted: &[(&str, PruneReason)]) {
    let folder = Folder::new();
    folder.rover("it.rover", statements);
    let pruning = pruned(&folder, "it.rover", Scope::All);
    assert_eq!(pruning.removed.iter().map(|it| (it.path.as_str(), it.reason)).collect::<Vec<_>>(), wanted);
}

/// Each output has a part of its own behind it.
const PAIR: &str = "out a = trigger; out b = trigger; x = clock; y = clock; x.tick -> out.a; y.tick -> out.b";
const USES_A: &str = "chip = @pair; say = log; chip.a -> say.in";

#[test]
fn an_unlinked_interconnect_goes_and_so_does_what_only_fed_it() {
    let wiring = "beat = clock; plug = interconnect; beat.tick -> plug.fire";
    removes(wiring, &[("beat", PruneReason::NoEffect), ("plug", PruneReason::Unlinked)]);
}

#[test]
fn hardware_and_linked_interconnects_and_their_parts_always_stay() {
    removes("eye = sonar; iff = filter_iff; plug = interconnect; idle = not; plug => idle", &[]);
}

#[test]
fn a_wire_that_goes_between_parts_that_stay_has_a_reason_of_its_own() {
    let folder = Folder::new();
    folder.lsi("pair.lsi", "out a = trigger; out b = trigger; x = clock; x.tick -> out.a; x.tick -> out.b");
    folder.rover("it.rover", USES_A);
    let pruning = pruned(&folder, "it.rover", Scope::All);
    let reasons: Vec<_> = pruning.reasons().map(|it| (it.path.as_str(), it.reason)).collect();
    assert_eq!(reasons, [("chip/x.tick -> out.b", PruneReason::IdlePort)]);
}

#[test]
fn a_loop_that_only_feeds_itself_has_no_effect() {
    let wiring = "go = startup; wait = timer; go.start -> wait.start; wait.done -> wait.start";
    removes(wiring, &[("go", PruneReason::NoEffect), ("wait", PruneReason::NoEffect)]);
}

#[test]
fn a_timer_that_nothing_starts_can_never_fire_whatever_else_reaches_it() {
    let wiring = "beat = clock; wait = timer; gun = laser
        beat.tick -> wait.stop; beat.tick -> wait.seconds, value = 1; wait.done -> gun.fire";
    removes(wiring, &[("beat", PruneReason::NoEffect), ("wait", PruneReason::NeverFires)]);
}

#[test]
fn a_mode_switch_stays_only_while_it_gates_a_surviving_wire() {
    let wiring = "beat = clock; used = mode_switch; unused = mode_switch; gun = laser; idle = not
        beat.tick -> gun.fire, modes = ['used.on']; beat.tick -> idle.a, modes = ['unused.on']";
    removes(wiring, &[("idle", PruneReason::NoEffect), ("unused", PruneReason::NoEffect)]);
}

#[test]
fn a_wire_from_a_port_that_never_fires_stays_for_its_starting_value() {
    let folder = Folder::new();
    let chip = "in wait = number, default = 0.1; beat = clock; say = log; idle = not
        in.wait -> beat.seconds; beat.tick -> say.in";
    folder.lsi("chip.lsi", chip);
    folder.rover("it.rover", "chip = @chip");
    assert_eq!(paths(&pruned(&folder, "it.rover", Scope::All)), ["chip/idle"]);
    assert_eq!(folder.log_of("it.rover", 5), ["0 chip/say true", "3 chip/say true"]);
}

#[test]
fn a_scope_limits_what_is_removed_but_not_what_is_analysed() {
    let rover = "a = @deaf; b = @deaf; beat = clock; beat.tick -> a.x";
    for (scope, wanted) in [
        (Scope::All, &["a/idle", "b/idle", "beat"][..]),
        (Scope::Top, &["beat"]),
        (Scope::Part("b".into()), &["b/idle"]),
    ] {
        let folder = Folder::new();
        folder
            .lsi("deaf.lsi", "in x = trigger; idle = not; go = startup; say = log; in.x -> idle.a; go.start -> say.in");
        folder.rover("it.rover", rover);
        assert_eq!(paths(&pruned(&folder, "it.rover", scope)), wanted);
    }
}

#[test]
fn an_instance_that_goes_whole_is_named_once_and_leaves_no_fork() {
    let folder = Folder::new();
    folder.lsi("pair.lsi", PAIR);
    folder.rover("it.rover", "chip = @pair");
    let pruning = pruned(&folder, "it.rover", Scope::All);
    assert_eq!((paths(&pruning), pruning.forks.len()), (vec!["chip"], 0));
}

#[test]
fn a_lone_lsi_is_pruned_in_place_with_its_ports_and_interconnects_live() {
    let folder = Folder::new();
    let chip = "in x = bool; in unused = bool; out y = bool; a = not; b = not; idle = not; plug = interconnect
        in.x -> a.a; a.out -> plug.fire; plug.seen -> b.a; b.out -> out.y; in.x -> idle.a";
    folder.lsi("chip.lsi", chip);
    let report = folder.run("prune chip.lsi --json").json();
    assert_eq!((&report["removed"], &report["new_files"]), (&["idle"].into(), &serde_json::json!([])));
    let design = folder.open("chip.lsi").design().clone();
    let lsi = design.lsi().unwrap();
    assert_eq!((design.sheet.parts.len(), design.sheet.wires.len(), lsi.inputs.len(), lsi.version), (3, 4, 2, 2));
}

#[test]
fn a_fork_takes_the_first_later_number_that_is_unused_along_the_lookup_path() {
    let folder = Folder::new();
    folder.lsi("lsi/pair.lsi", PAIR);
    folder.lsi("away/pair-v2.lsi", "");
    folder.lsi("lsi/pair-v3.lsi", "");
    folder.rover("away/it.rover", USES_A);
    pruned(&folder, "away/it.rover", Scope::All);
    assert_eq!(lsi_of(&folder, "away/it.rover", "chip"), "pair-v4");
    assert_eq!(folder.open("away/pair-v4.lsi").design().lsi().unwrap().version, 4);
}

#[test]
fn a_rover_in_the_workspace_gets_its_fork_there_with_the_comments_but_not_the_tests() {
    let folder = Folder::new();
    folder.lsi("lsi/pair.lsi", PAIR);
    let tests = "[[tests]]\nname = 'both'\nticks = [{ out = { a = true, b = true } }]\n";
    let original = format!("# Two beats.\n{}{tests}", folder.read("lsi/pair.lsi"));
    folder.write("lsi/pair.lsi", &original);
    folder.rover("rovers/it.rover", USES_A);
    pruned(&folder, "rovers/it.rover", Scope::All);
    assert_mentions(folder.read("lsi/pair-v2.lsi"), &["# Two beats."]);
    assert_eq!(folder.open("lsi/pair-v2.lsi").design().lsi().unwrap().tests, []);
    assert_eq!(folder.read("lsi/pair.lsi"), original);
}

#[test]
fn instances_are_tailored_separately_and_equal_results_share_a_file() {
    let folder = Folder::new();
    folder.lsi("pair.lsi", PAIR);
    let rover = "p = @pair; q = @pair; r = @pair; s = @pair; say = log
        p.a -> say.in; q.b -> say.in; r.a -> say.in; s.a -> say.in; s.b -> say.in";
    folder.rover("it.rover", rover);
    assert_eq!(paths(&pruned(&folder, "it.rover", Scope::All)), ["p/y", "q/x", "r/y"]);
    let used = ["p", "q", "r", "s"].map(|instance| lsi_of(&folder, "it.rover", instance));
    assert_eq!(used, ["pair-v2", "pair-v3", "pair-v2", "pair"]);
}

#[test]
fn the_lsis_around_a_tailored_one_are_forked_too() {
    let folder = Folder::new();
    folder.lsi("pair.lsi", PAIR);
    folder.lsi("outer.lsi", USES_A);
    folder.rover("it.rover", "box = @outer");
    assert_eq!(paths(&pruned(&folder, "it.rover", Scope::All)), ["box/chip/y"]);
    assert_eq!([lsi_of(&folder, "it.rover", "box"), lsi_of(&folder, "outer-v2.lsi", "chip")], ["outer-v2", "pair-v2"]);
    assert_eq!(lsi_of(&folder, "outer.lsi", "chip"), "pair");
}

#[test]
fn a_nested_lsi_that_the_fork_would_look_up_differently_is_copied_too() {
    let folder = Folder::new();
    folder.lsi("lsi/inner.lsi", "go = startup; say = log; go.start -> say.in, value = 'right'");
    folder.lsi("away/inner.lsi", "go = startup; say = log; go.start -> say.in, value = 'wrong'");
    folder.lsi("lsi/outer.lsi", "chip = @inner; idle = not");
    folder.rover("away/it.rover", "box = @outer");
    assert_eq!(pruned(&folder, "away/it.rover", Scope::All).forks.len(), 2);
    assert_eq!(folder.log_of("away/it.rover", 1), ["0 box/chip/say right"]);
}

#[test]
fn one_undo_brings_back_everything_that_pruning_removed() {
    let folder = Folder::new();
    folder.lsi("pair.lsi", PAIR);
    folder.rover("it.rover", &format!("{USES_A}; idle = not; chip.b -> idle.a"));
    let pruning = prune(&folder.analyse("it.rover"), &Scope::All, &folder.library()).unwrap();
    let mut document = folder.open("it.rover").document;
    document.edit(|design| design.clone_from(&pruning.design));
    assert!(!document.text().contains("idle"));
    document.undo();
    assert_eq!(document.text(), folder.read("it.rover"));
}

#[test]
fn a_design_with_errors_is_not_pruned() {
    let folder = Folder::new();
    folder.rover("it.rover", "beat = clock; gun = laser; beat.tick -> gun.fir");
    let before = folder.read("it.rover");
    assert_mentions(folder.run("prune it.rover").exits(1).err, &["has no input `fir`"]);
    assert_eq!(folder.read("it.rover"), before);
}

#[test]
fn a_wire_with_a_source_needs_both_its_trigger_and_that_source_to_fire() {
    for wire in ["in.never -> sum.a, source = 'value'", "in.value -> sum.a, source = 'never'"] {
        let folder = Folder::new();
        let ports = "in never = number; in value = number; out total = number; out beat = trigger";
        let wiring = format!("{ports}; sum = add; {wire}; sum.out -> out.total; own = clock; own.tick -> out.beat");
        folder.lsi("lsi/inner.lsi", &wiring);
        let outer = "chip = @inner; time = stopwatch; say = log; time.seconds -> chip.value";
        folder.rover("it.rover", &format!("{outer}; chip.total -> say.in; chip.beat -> say.in"));
        let before = folder.log_of("it.rover", 5);
        assert_eq!(paths(&pruned(&folder, "it.rover", Scope::All)), ["chip/sum", "time"], "{wire}");
        assert_eq!(folder.log_of("it.rover", 5), before);
    }
}
