//! Hand-worked examples for the logic parts that the naive interpreter leaves out, and for formulas.

use std::collections::BTreeSet;
use std::sync::Arc;

use roverwire::game::{Bench, run_test};
use roverwire::parts::Keys;

use crate::support::{Folder, assert_mentions, assert_near, numbers_of, play, sheet, ticks_of};

/// Each row is a tick: what is written, and what fires. Outputs that no row names are not looked at.
#[track_caller]
pub fn behaves(kind: &str, set: &str, rows: &[(&str, &str)]) {
    let pins = |cells: Vec<&str>| -> BTreeSet<String> {
        let table = |cell: &&str| format!("row = {{ {cell} }}").parse::<toml::Table>().unwrap()["row"].clone();
        cells.iter().map(table).flat_map(|row| row.as_table().unwrap().keys().cloned().collect::<Vec<_>>()).collect()
    };
    let (inputs, outputs) = rows.iter().copied().unzip();
    let mut statements = format!("it = {kind}, set = {{ {set} }}\n");
    statements.extend(pins(inputs).iter().map(|pin| format!("in {pin} = any; in.{pin} -> it.{pin}\n")));
    statements.extend(pins(outputs).iter().map(|pin| format!("out {pin} = any; it.{pin} -> out.{pin}\n")));
    let ticks: String = rows.iter().map(|(sent, got)| format!("{{ in = {{ {sent} }}, out = {{ {got} }} }},")).collect();
    let folder = Folder::new();
    folder.write("it.lsi", format!("{}[[tests]]\nname = \"rows\"\nticks = [{ticks}]\n", sheet(&statements)));
    let analysis = Arc::new(folder.analyse("it.lsi"));
    let mut bench = Bench::new(analysis.clone()).unwrap();
    assert_eq!(run_test(&mut bench, &analysis.design().lsi().unwrap().tests[0]), Ok(()), "{kind} with {set}");
}

#[test]
fn one_input_maths_parts_give_their_values_and_nothing_outside_their_domains() {
    behaves("absolute", "", &[("in = -2.5", "out = 2.5"), ("", ""), ("in = 4", "out = 4")]);
    behaves("square_root", "", &[("in = 6.25", "out = 2.5"), ("in = -1", ""), ("in = 0", "out = 0")]);
    behaves("round", "", &[("in = 2.5", "out = 3"), ("in = -2.5", "out = -3"), ("in = 2.4", "out = 2")]);
    behaves("wrap_angle", "", &[("in = 180", "out = -180"), ("in = -190", "out = 170"), ("in = 725", "out = 5")]);
    behaves("sine", "", &[("in = 30", "out = 0.5"), ("in = 270", "out = -1")]);
    behaves("cosine", "", &[("in = 60", "out = 0.5"), ("in = 180", "out = -1")]);
    behaves("tangent", "", &[("in = 45", "out = 1"), ("in = 90", ""), ("in = -45", "out = -1")]);
    behaves("arcsine", "", &[("in = 0.5", "out = 30"), ("in = 2", "")]);
    behaves("arccosine", "", &[("in = 0.5", "out = 60"), ("in = -2", "")]);
}

#[test]
fn arctangent_gives_a_direction_and_a_length() {
    let rows = [("x = 3, y = 4", "out = 53.1301, length = 5"), ("x = -2, y = 0", "out = -180, length = 2")];
    behaves("arctangent", "", &rows);
}

#[test]
fn clamp_and_in_range_include_their_bounds() {
    behaves("clamp", "", &[("in = 3", "out = 1"), ("in = -3", "out = -1"), ("low = 5, high = 2", "out = 2")]);
    let rows = [
        ("in = 0", "out = false, below = true, above = false"),
        ("in = 1", "out = true, below = false, above = false, rose = true"),
        ("in = 2", "out = true, below = false, above = false"),
        ("in = 2.1", "out = false, below = false, above = true, fell = true"),
    ];
    behaves("in_range", "low = 1, high = 2", &rows);
}

#[test]
fn a_lookup_table_blends_or_holds_and_is_flat_beyond_its_ends() {
    let points = r#"points = "0: 10, 4: 2, 5: 7""#;
    let blended = [("in = -9", "out = 10"), ("in = 1", "out = 8"), ("in = 4", "out = 2"), ("in = 99", "out = 7")];
    behaves("lookup_table", points, &blended);
    behaves("lookup_table", &format!("{points}, blend = false"), &[("in = 3.9", "out = 10"), ("in = 4", "out = 2")]);
}

#[test]
fn a_latch_prefers_reset_to_set_and_set_to_toggle() {
    let rows = [
        ("query = true", "out = false"),
        ("toggle = true", "out = true, rose = true"),
        ("set = true, toggle = true", "out = true"),
        ("reset = false", ""),
        ("set = true, reset = true", "out = false, fell = true"),
    ];
    behaves("latch", "", &rows);
}

#[test]
fn a_counter_resets_before_it_counts_and_returns_to_zero_at_its_limit() {
    let rows = [
        ("down = true", "count = -1"),
        ("up = true, reset = true", "count = 1"),
        ("up = true, down = true", "count = 1"),
        ("up = true", "count = 0, reached = true"),
    ];
    behaves("counter", "limit = 2", &rows);
}

#[test]
fn a_memory_clears_then_writes_then_reads_and_ignores_a_bad_index() {
    let rows = [
        ("index = 1, write = 5", ""),
        ("index = 0, write = 7, read = true", "out = 7"),
        ("index = 1.9, read = true", "out = 5"),
        ("index = 2, write = 9, read = true", ""),
        ("index = -1, read = true", ""),
        ("index = 0, clear = true, write = 3, read = true", "out = 3"),
        ("index = 1, read = true", "out = 0"),
    ];
    behaves("memory", "size = 2", &rows);
}

#[test]
fn select_demux_and_sequencer_route_signals() {
    let rows = [("if_true = 'yes'", "out = 0"), ("condition = true", "out = 'yes'"), ("if_false = 2", "out = 'yes'")];
    behaves("select", "", &rows);
    let rows = [("in = 'a'", "out0 = 'a'"), ("index = 1", ""), ("in = 4", "out1 = 4"), ("in = 5, index = 2", "")];
    behaves("demux", "outputs = 2", &rows);
    let (first, second) = ("index = 0, step0 = true", "index = 1, step1 = true");
    let next = "next = true";
    let rows = [(next, first), (next, second), (next, first), ("next = true, reset = true", first), (next, second)];
    behaves("sequencer", "steps = 2", &rows);
}

#[test]
fn text_is_split_and_compared() {
    let rows = [
        ("in = 'go 3 4', index = 1", "out = '3', count = 3"),
        ("index = 3", "count = 3"),
        ("in = 'añb', separator = '', index = 1", "out = 'ñ', count = 3"),
    ];
    behaves("split_text", "", &rows);
    let rows = [
        ("a = 'hunter', b = 'hunt'", "equal = false, contains = true, starts_with = true"),
        ("b = 'Hunter'", "equal = false, contains = false, starts_with = false"),
        ("a = 3.0, b = '3'", "equal = true, contains = true, starts_with = true"),
    ];
    behaves("compare_text", "", &rows);
}

#[test]
fn smooth_starts_at_its_first_value_and_closes_the_gap_by_the_time_that_has_passed() {
    // Three ticks are one time constant: 10 / e.
    behaves("smooth", "seconds = 0.1", &[("in = 10", "out = 10"), ("", ""), ("", ""), ("in = 0", "out = 3.6788")]);
    behaves("smooth", "seconds = 0", &[("in = 10", "out = 10"), ("in = 2", "out = 2")]);
}

#[test]
fn a_pid_adds_its_three_terms_and_holds_them_within_its_limit() {
    // The second step is 2 × 3, plus 30 × 3 / 30, plus 0.1 × 2 × 30.
    let rows = [("error = 1", "out = 2"), ("error = 3", "out = 15"), ("error = 3, reset = true", "out = 6")];
    behaves("pid", "p = 2, i = 30, d = 0.1, limit = 0", &rows);
    behaves("pid", "", &[("error = -5", "out = -1"), ("p = 0.1", ""), ("error = 5", "out = 0.5")]);
}

#[test]
fn a_stopwatch_counts_from_its_last_reset() {
    let rows =
        [("", "seconds = 0"), ("", "seconds = 0.0333"), ("reset = true", "seconds = 0.0667"), ("", "seconds = 0.0333")];
    behaves("stopwatch", "", &rows);
}

const PAIR: &str = "in = [{ id = 4, team = 1, distance = 2.0, bearing = 90.0, velocity = [1.0, -3.0] }, \
    { id = 7, team = 2, kind = 'shot', distance = 5.0 }]";

#[test]
fn pick_contact_tells_all_about_the_nth_contact() {
    let rows = [
        (PAIR, "exists = true, id = 4, team = 1, kind = 'rover', bearing = 90, closing = 3, crossing = -1"),
        ("index = 1", "exists = true, id = 7, team = 2, kind = 'shot', bearing = 0, closing = 0, crossing = 0"),
        ("index = 2", "exists = false"),
    ];
    behaves("pick_contact", "", &rows);
}

#[test]
fn filter_team_keeps_one_team_or_the_others() {
    let rows = [
        (PAIR, "count = 1, distance = 5, found = true"),
        ("exclude = true", "count = 1, distance = 2"),
        ("in = []", "count = 0, lost = true"),
    ];
    behaves("filter_team", "team = 2", &rows);
}

#[test]
fn lead_aim_meets_a_crossing_target_and_aims_straight_at_one_that_it_cannot_catch() {
    // A 3-4-5 triangle.
    let rows = [
        ("target = [{ distance = 4.0, velocity = [0.0, 3.0] }]", "distance = 5, bearing = 36.8699, seconds = 1"),
        ("target = [{ distance = 4.0, velocity = [6.0, 0.0] }]", "distance = 4, bearing = 0, seconds = 0"),
        ("target = []", ""),
    ];
    behaves("lead_aim", "shot_speed = 5", &rows);
}

#[test]
fn random_numbers_fill_their_range_evenly() {
    let folder = Folder::new();
    let wiring = "beat = clock; die = random, set = { low = 2, high = 4 }; say = log
        beat.tick -> die.roll; die.out -> say.in";
    folder.rover("it.rover", wiring);
    let rolls = numbers_of(&play(&mut folder.game("yard.scenario", &["it.rover"]), 600), "say");
    assert!(rolls.len() == 600 && rolls.iter().all(|roll| (2.0..4.0).contains(roll)));
    assert_near(rolls.iter().filter(|roll| **roll < 2.5).count() as f64, 150.0, 40.0);
}

#[test]
fn a_key_fires_when_it_goes_down_and_when_it_comes_up() {
    let folder = Folder::new();
    let wiring = "w = key, set = { key = 'w' }; down = log; up = log; w.pressed -> down.in; w.released -> up.in";
    folder.rover("it.rover", wiring);
    let (mut game, mut log) = (folder.game("yard.scenario", &["it.rover"]), Vec::new());
    for key in ["q", "w", "W", "space"] {
        game.give(roverwire::game::Input::Keys(Keys::named(key).unwrap())).unwrap();
        game.step();
        log.extend(game.log());
    }
    assert_eq!((ticks_of(&log, "down"), ticks_of(&log, "up")), (vec![1], vec![3]));
}

#[test]
fn formulas_follow_school_precedence() {
    let cases = [
        ("1 + 2 * x", 7.0),
        ("(1 + 2) * x", 9.0),
        ("10 - x - 2", 5.0),
        ("18 / x / 2", 3.0),
        ("-x^2", -9.0),
        ("(-x)^2", 9.0),
        ("2^x^2", 512.0),
        ("2^-x", 0.125),
        ("2 * -x + 1", -5.0),
        ("-7 % x", 2.0),
        ("x - -1", 4.0),
        ("1e-1 * x + .5", 0.8),
        ("x + 1 > 2 * 2", 0.0),
        ("x >= 3 || x < 0 && x == 5", 1.0),
        ("!x + 1", 1.0),
        ("x != 3 || !(x <= 2)", 1.0),
        ("if(x > 2, 10, 1 / 0)", 10.0),
        ("clamp(x, 0, 2) + min(x, 1) + max(x, 1)", 6.0),
        ("sin(10 * x) + cos(60 * x) + tan(15 * x)", 0.5),
        ("atan2(x, x) + hypot(x, 4) + wrap(100 * x)", -10.0),
        ("floor(x / 2) + ceil(x / 2) + sign(-x) + abs(-x) + sqrt(x * 3) + ln(exp(x))", 11.0),
    ];
    for (formula, value) in cases {
        let fired = format!("out = {value}, is_true = {}", value != 0.0);
        behaves("expression", &format!("formula = {formula:?}"), &[("x = 3", &fired)]);
    }
}

#[test]
fn a_formula_whose_result_is_not_finite_fires_nothing_and_the_next_good_value_works() {
    behaves("expression", "formula = '6 / x'", &[("x = 0", ""), ("x = 2", "out = 3, is_true = true")]);
}

#[test]
fn a_bad_formula_or_setting_is_an_error_that_says_what_is_wrong() {
    let deep = format!("formula = '{}x{}'", "(".repeat(200), ")".repeat(200));
    let cases = [
        ("expression", "formula = '1 +'", "it ends where"),
        ("expression", "formula = '(x + 1'", "`)`"),
        ("expression", "formula = '2 x'", "an operator is missing"),
        ("expression", "formula = 'sqr(x)'", "did you mean `sqrt`"),
        ("expression", "formula = 'min(x)'", "another value for `min`"),
        ("expression", "formula = '1 < x < 2'", "don't chain"),
        ("expression", "formula = '1.2.3'", "not a number"),
        ("expression", &deep, "nested"),
        ("lookup_table", "points = '2: 0, 1: 1'", "must rise"),
        ("lookup_table", "points = '1 2'", "not a pair"),
        ("memory", "size = 1e9", "whole number from 1"),
        ("demux", "outputs = 0", "whole number from 1"),
        ("key", "key = 'f13'", "no key called"),
    ];
    let folder = Folder::new();
    for (kind, set, cause) in cases {
        folder.lsi("it.lsi", &format!("it = {kind}, set = {{ {set} }}"));
        assert_mentions(folder.analyse("it.lsi").errors().unwrap_err(), &["it.lsi:4", cause]);
    }
}
