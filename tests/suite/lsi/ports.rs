//! What crosses an LSI's border, and how.

use crate::support::{Folder, assert_mentions};

const TELL: &str = "in x = number, default = 1.0; go = startup; keep = hold, set = { in = 9 }; say = log
    in.x -> keep.in; go.start -> keep.query; keep.out -> say.in";

#[test]
fn a_starting_value_beats_the_targets_own_and_the_instances_beats_the_default() {
    let folder = Folder::new();
    folder.lsi("tell.lsi", TELL);
    folder.rover("it.rover", "a = @tell; b = @tell, set = { x = 2 }");
    assert_eq!(folder.log_of("it.rover", 2), ["0 a/say 1", "0 b/say 2"]);
}

#[test]
fn a_starting_value_goes_into_nested_lsis_but_never_out_and_runs_nothing() {
    let folder = Folder::new();
    folder.lsi("tell.lsi", TELL);
    let outer = "in x = number, default = 3.0; out y = number; inner = @tell, set = { x = 2 }; never = log
        in.x -> inner.x; in.x -> out.y; in.x -> never.in";
    folder.lsi("outer.lsi", outer);
    let rover = "chip = @outer; go = startup; keep = hold; say = log
        chip.y -> keep.in; go.start -> keep.query; keep.out -> say.in";
    folder.rover("it.rover", rover);
    assert_eq!(folder.log_of("it.rover", 2), ["0 chip/inner/say 3", "0 say 0"]);
}

#[test]
fn starting_values_compete_as_writes_do_and_skip_wires_with_a_value() {
    let folder = Folder::new();
    let chip = "in a = number, default = 1.0; in b = number, default = 2.0; in c = number, default = 3.0
        go = startup; keep = hold; say = log; go.start -> keep.query; keep.out -> say.in
        in.a -> keep.in, priority = 1; in.b -> keep.in, priority = 1; in.c -> keep.in
        in.c -> keep.in, value = 4, priority = 9";
    folder.lsi("chip.lsi", chip);
    folder.rover("it.rover", "chip = @chip");
    assert_eq!(folder.log_of("it.rover", 1), ["0 chip/say 2"]);
}

#[test]
fn a_starting_value_passes_through_an_lsi_that_an_interconnect_is_linked_to() {
    let folder = Folder::new();
    folder.lsi("tell.lsi", TELL);
    folder.lsi("plug.lsi", "in x = number; plug = interconnect; in.x -> plug.x");
    folder.lsi("outer.lsi", "in x = number, default = 5.0; inner = @plug; in.x -> inner.x");
    folder.rover("it.rover", "outer = @outer; tell = @tell; outer/inner/plug => tell");
    assert_eq!(folder.log_of("it.rover", 1), ["0 tell/say 5"]);
}

#[test]
fn two_instances_keep_separate_settings_and_state_and_cost_no_ticks() {
    let folder = Folder::new();
    let tally = "in step = number; in go = trigger; out sum = number; sum = variable
        in.go -> sum.add, source = 'step'; sum.out -> out.sum";
    folder.lsi("tally.lsi", tally);
    let rover = "beat = clock; a = @tally, set = { step = 1 }; b = @tally, set = { step = 10 }; say = log
        beat.tick -> a.go; a.sum -> b.go; a.sum -> say.in; b.sum -> say.in";
    folder.rover("it.rover", rover);
    assert_eq!(folder.log_of("it.rover", 2), ["0 say 1", "0 say 10", "1 say 2", "1 say 20"]);
}

#[test]
fn priority_is_settled_at_a_port_and_does_not_cross_it() {
    let folder = Folder::new();
    let chip = "in x = number; go = startup; mix = broadcast; say = log
        in.x -> say.in; in.x -> mix.in; go.start -> mix.in, value = 3; mix.out -> say.in";
    folder.lsi("chip.lsi", chip);
    let rover =
        "go = startup; chip = @chip; go.start -> chip.x, value = 1, priority = 9; go.start -> chip.x, value = 2";
    folder.rover("it.rover", rover);
    assert_eq!(folder.log_of("it.rover", 1), ["0 chip/say 1", "0 chip/say 3"]);
}

#[test]
fn a_trigger_port_emits_a_bare_event_and_ignores_false() {
    let folder = Folder::new();
    folder.lsi("chip.lsi", "in a = trigger; in b = trigger; say = log; in.a -> say.in; in.b -> say.in");
    let rover = "go = startup; chip = @chip; go.start -> chip.a, value = 0; go.start -> chip.b, value = false";
    folder.rover("it.rover", rover);
    assert_eq!(folder.log_of("it.rover", 1), ["0 chip/say true"]);
}

#[test]
fn a_sheets_own_wires_win_ties_with_its_lsis_which_count_in_name_order_unless_they_have_priority() {
    let folder = Folder::new();
    folder.lsi("push.lsi", "in x = number; k = constant; plug = interconnect; in.x -> k.value; k.out -> plug.in");
    let base =
        "b = @push, set = { x = 2 }; mix = broadcast; say = log; mix.out -> say.in; a/plug => mix; b/plug => mix";
    let own = "go = startup; go.start -> mix.in, value = 3";
    for (rest, winner) in [
        ("a = @push, set = { x = 1 }".to_owned(), "0 say 2"),
        (format!("a = @push, set = {{ x = 1 }}; {own}"), "0 say 3"),
        (format!("a = @push, set = {{ x = 1 }}, priority = 1; {own}"), "0 say 1"),
    ] {
        folder.rover("it.rover", &format!("{base}; {rest}"));
        assert_eq!(folder.log_of("it.rover", 1), [winner]);
    }
}

#[test]
fn an_instances_modes_gate_its_outputs_and_interconnects_but_not_its_insides() {
    let folder = Folder::new();
    let chip = "out y = trigger; beat = clock; plug = interconnect; inside = log
        beat.tick -> out.y; beat.tick -> plug.in; beat.tick -> inside.in";
    folder.lsi("chip.lsi", chip);
    let rover = "brain = mode_switch, set = { mode = 'off' }; chip = @chip, modes = ['brain.on']; go = startup
        linked = log; port = log; chip/plug => linked; chip.y -> port.in; go.start -> brain.mode, value = 'on'";
    folder.rover("it.rover", rover);
    assert_eq!(
        folder.log_of("it.rover", 2),
        ["0 chip/inside true", "1 chip/inside true", "1 linked true", "1 port true"]
    );
}

#[test]
fn an_lsi_cannot_hold_hardware() {
    let folder = Folder::new();
    folder.lsi("chip.lsi", "gun = laser");
    assert_mentions(folder.analyse("chip.lsi").errors().unwrap_err(), &["`laser` is hardware", "interconnect"]);
}

#[test]
fn a_loop_is_judged_after_flattening() {
    let folder = Folder::new();
    folder.lsi("pair.lsi", "in a = any; in b = any; out a = any; out b = any; in.a -> out.a; in.b -> out.b");
    folder.rover(
        "it.rover",
        "go = startup; chip = @pair; say = log; go.start -> chip.a; chip.a -> chip.b; chip.b -> say.in",
    );
    assert_eq!(folder.log_of("it.rover", 1), ["0 say true"]);
    folder.rover("it.rover", "chip = @pair; flip = not; flip.out -> chip.a; chip.a -> flip.a");
    assert_mentions(folder.analyse("it.rover").errors().unwrap_err(), &["instant loop", "`flip`", "chip.a"]);
}
