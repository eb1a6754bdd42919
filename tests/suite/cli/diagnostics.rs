//! `roverwire check`: errors and lints give the file, the line and the cause.

use crate::support::{Folder, assert_mentions};

const SOUND: &str = r#"format = 1
chassis = "wheeled_large"
wires = [
  { from = "beat.tick", to = "flip.a" },
  { from = "flip.out", to = "gun.fire" },
]
[parts]
motor = { kind = "engine", set = { throttle = 1.0 } }
beat = { kind = "clock" }
flip = { kind = "xor" }
gun = { kind = "laser" }
"#;

/// Checks the sound rover with one piece of its text replaced.
#[track_caller]
fn reports(status: i32, (old, new): (&str, &str), pieces: &[&str]) {
    assert!(SOUND.contains(old));
    let folder = Folder::new();
    folder.write("it.rover", SOUND.replacen(old, new, 1));
    assert_mentions(folder.run("check it.rover").exits(status).err, pieces);
}

#[test]
fn a_sound_rover_checks_in_silence() {
    let folder = Folder::new();
    folder.write("it.rover", SOUND);
    let ran = folder.run("check it.rover").exits(0);
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("it.rover: ok\n", ""));
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    reports(1, ("laser", "lazer"), &["it.rover:11: error", "`lazer`", "did you mean `laser`?"]);
    reports(1, ("wheeled_large", "wheeled_lrge"), &["it.rover:2: error", "did you mean `wheeled_large`?"]);
    reports(1, ("beat.tick", "beet.tick"), &["it.rover:4: error", "no part named `beet`", "did you mean `beat`?"]);
    reports(1, ("throttle", "throtle"), &["it.rover:8: error", "did you mean `throttle`?"]);
    reports(1, ("set =", "sett ="), &["it.rover:8: error", "did you mean `set`?"]);
}

#[test]
fn a_missing_pin_is_named() {
    reports(1, ("gun.fire", "gun.fir"), &["it.rover:5: error", "has no input `fir`", "did you mean `fire`?"]);
}

#[test]
fn an_instant_loop_names_its_parts_and_the_cure() {
    reports(1, ("gun.fire", "flip.b"), &["it.rover:5: error", "instant loop", "`flip`", "delayed = true"]);
}

#[test]
fn broken_toml_gives_its_line() {
    reports(1, (r#""clock" }"#, r#""clock }"#), &["it.rover:9: error", "not valid TOML"]);
}

#[test]
fn characters_pasted_from_a_web_page_are_named() {
    reports(1, (r#""clock""#, "“clock”"), &["it.rover:9: error", "curly quote"]);
    reports(1, (r#""clock""#, "\u{a0}\"clock\""), &["it.rover:9: error", "no-break"]);
    reports(1, (r#""clock""#, r#""clock", priority = −1"#), &["it.rover:9: error", "long dash"]);
}

#[test]
fn an_event_wired_to_a_number_is_an_error_but_a_constant_that_cannot_convert_only_warns() {
    reports(1, ("flip.a", "motor.throttle"), &["it.rover:4: error", "no value"]);
    reports(0, (r#""flip.a""#, r#""flip.a", value = "maybe""#), &["it.rover:4: warning", "does not convert"]);
}

#[test]
fn hardware_that_overlaps_or_leaves_the_grid_is_an_error() {
    let overlap = "\"laser\", at = [0, 0] }\nrival = { kind = \"laser\", at = [0, 0]";
    reports(1, (r#""laser""#, overlap), &["it.rover:12: error", "overlaps `gun`"]);
    reports(1, (r#""laser""#, r#""laser", at = [2147483647, -2147483648]"#), &["it.rover:11: error", "off the"]);
    reports(1, (r#""laser""#, r#""laser", on = "motor""#), &["it.rover:11: error", "not a turret"]);
}

#[test]
fn a_rover_cannot_use_the_referees_parts() {
    reports(1, ("[parts]", "[parts]\ncheat = { kind = 'win' }"), &["it.rover:8: error", "referee"]);
}

#[test]
fn an_error_inside_a_nested_lsi_gives_its_file_its_line_and_the_path_to_it() {
    let folder = Folder::new();
    folder.lsi("inner.lsi", "wait = timr");
    folder.lsi("outer.lsi", "volley = @inner");
    folder.rover("it.rover", "gunner = @outer");
    assert_mentions(folder.run("check it.rover").exits(1).err, &["inner.lsi:4: error", "gunner/volley", "`timer`"]);
}

#[test]
fn every_file_is_checked_even_after_one_that_cannot_be_read() {
    let folder = Folder::new();
    folder.write("binary.rover", [0xff, 0xfe, 0]);
    folder.write("it.rover", SOUND);
    let ran = folder.run("check missing/x.rover binary.rover it.rover").exits(1);
    assert_mentions(ran.err, &["x.rover: error", "binary.rover: error", "UTF-8"]);
    assert_mentions(ran.out, &["it.rover: ok"]);
}

#[test]
fn a_rover_that_cannot_move_draws_a_lint() {
    reports(0, ("motor =", "# motor ="), &["it.rover:2: warning", "no engine"]);
    reports(0, ("wheeled", "hover"), &["no thruster", "it.rover:8: warning: `motor` does nothing on a hover"]);
    reports(0, (", set = { throttle = 1.0 }", ""), &["it.rover:8: warning", "`motor.throttle` is never set"]);
}

#[test]
fn idle_parts_draw_lints() {
    reports(0, ("gun.fire", "motor.throttle"), &["it.rover:11: warning", "`gun.fire` is never wired"]);
    reports(0, ("flip.out", "beat.tick"), &["it.rover:10: warning", "`flip` has no effect"]);
    reports(0, ("flip.a", "gun.fire"), &["it.rover:10: warning", "`flip` can never fire"]);
}

#[test]
fn an_unlinked_interconnect_draws_a_lint() {
    reports(0, (r#""laser""#, r#""interconnect""#), &["it.rover:11: warning", "`gun` is not linked"]);
}

#[test]
fn a_mode_that_is_never_entered_draws_a_lint_unless_the_mode_is_computed() {
    let folder = Folder::new();
    let base = "motor = engine, set = { throttle = 1 }; brain = mode_switch, set = { mode = 'rest' }; me = identity
        gun = laser; me.index -> gun.fire, modes = ['brain.rest', 'brain.hnut']";
    folder.rover("it.rover", &format!("{base}; me.index -> brain.mode, value = 'hunt'"));
    assert_mentions(
        folder.run("check it.rover").exits(0).err,
        &["never enters the mode `hnut`", "did you mean `hunt`?"],
    );
    folder.rover("it.rover", &format!("{base}; me.team -> brain.mode"));
    assert_eq!(folder.problems("it.rover"), []);
}

#[test]
fn a_mapping_of_no_pin_and_a_default_that_would_be_dropped_are_named() {
    let folder = Folder::new();
    folder.rover(
        "it.rover",
        "plug = interconnect, hardware = 'laser'; gun = laser; plug => gun, pins = { fier = 'fire' }",
    );
    assert_mentions(folder.run("check it.rover").exits(0).err, &["no pin `fier`", "did you mean `fire`?"]);
    folder.lsi("it.lsi", "in seen = contacts, default = [{ distance = 5, bearing = 30 }]");
    assert_mentions(folder.run("check it.lsi").exits(1).err, &["contacts as its default"]);
}

#[test]
fn modes_count_toward_a_designs_size() {
    let folder = Folder::new();
    let modes: Vec<String> = (0..1100).map(|mode| format!("'how.m{mode}'")).collect();
    folder.lsi(
        "chip.lsi",
        &format!("how = mode_switch; go = clock; say = log; go.tick -> say.in, modes = [{}]", modes.join(",")),
    );
    folder.rover("it.rover", &(0..1000).map(|index| format!("chip{index} = @chip\n")).collect::<String>());
    assert_mentions(folder.run("check it.rover").exits(1).err, &["the limit is 1000000"]);
}

#[test]
fn check_refuses_a_lesson_that_waits_for_no_screen() {
    let folder = Folder::new();
    let lesson = "[[lesson]]\nsay = 'Go on.'\nuntil = { screen = 'wirng' }";
    folder.write("it.scenario", format!("starter = 'sentry'\narena.size = [20, 20]\n{lesson}"));
    let ran = folder.run("check it.scenario").exits(1);
    assert_mentions(ran.out + &ran.err, &["`wirng`, which is no screen", "`wiring`"]);
}
