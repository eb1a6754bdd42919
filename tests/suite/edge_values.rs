//! Parts and formulas given what is negative, empty, tiny, huge or late.

use std::sync::Arc;

use roverwire::base::{Random, Value};
use roverwire::game::Bench;

use crate::logic_parts::behaves;
use crate::support::{Dice, Folder, assert_mentions, numbers_of, play};

#[test]
fn a_counter_counts_down_to_a_negative_limit() {
    let down = "down = true";
    let rows =
        [("up = true", "count = 1"), (down, "count = 0"), (down, "count = -1"), (down, "count = 0, reached = true")];
    behaves("counter", "limit = -2", &rows);
}

#[test]
fn a_remainder_is_less_than_its_divisor() {
    behaves("remainder", "", &[("a = -1e-17, b = 360", "out = 0"), ("b = -360", "out = 0"), ("a = -1", "out = 359")]);
    behaves("expression", "formula = '(x - 0.1 - 0.2) % 360'", &[("x = 0.3", "out = 0")]);
}

#[test]
fn a_pid_sums_over_the_time_between_steps_but_not_over_a_long_silence() {
    for (silent_ticks, out) in [(14, "out = 1.5"), (29, "out = 3"), (30, "out = 0.1"), (600, "out = 0.1")] {
        let rows = [vec![("error = 0", "out = 0")], vec![("", ""); silent_ticks], vec![("error = 3", out)]].concat();
        behaves("pid", "p = 0, i = 1, limit = 0", &rows);
    }
}

#[test]
fn only_spaces_run_together_when_text_is_split() {
    behaves("split_text", "index = 2", &[(r#"in = "a\t\tc", separator = "\t""#, "out = 'c', count = 3")]);
    behaves("split_text", "index = 1", &[("in = ' a  c '", "out = 'c', count = 2"), ("in = ''", "count = 0")]);
}

#[test]
fn a_random_number_stays_under_high_however_near_low_is() {
    let folder = Folder::new();
    let wiring = "beat = clock; die = random, set = { low = 1e16, high = 1.0000000000000002e16 }; say = log
        beat.tick -> die.roll; die.out -> say.in";
    folder.rover("it.rover", wiring);
    assert_eq!(numbers_of(&play(&mut folder.game("yard.scenario", &["it.rover"]), 40), "say"), [1e16; 40]);
}

#[test]
fn a_lookup_table_refuses_points_too_far_apart_to_blend() {
    let folder = Folder::new();
    folder.lsi("it.lsi", "it = lookup_table, set = { points = '-1e308: 0, 1e308: 1' }");
    assert_mentions(folder.analyse("it.lsi").errors().unwrap_err(), &["too far apart"]);
}

#[test]
fn no_step_of_a_formula_hides_an_earlier_one_that_has_no_value() {
    let steps = "max(B,5) min(5,B) clamp(B,0,1) clamp(1,B,2) clamp(1,0,B) if(B,1,2) B&&1 1&&B B||1 0||B !B B>1 B==B B!=1 \
        1/B 1%B B^0 1^B exp(-B) atan(B) atan2(B,1) sign(B) hypot(B,1) wrap(B) sin(B) floor(B) B*0";
    for step in steps.split_whitespace() {
        for bad in ["(1 / x)", "(x / x)", "sqrt(x - 1)", "(1e300 * (x + 1e300))"] {
            behaves("expression", &format!("formula = {:?}", step.replace('B', bad)), &[("x = 0", "")]);
            let guarded = format!("formula = 'if(x != 0, {}, 7)'", step.replace('B', bad));
            behaves("expression", &guarded, &[("x = 0", "out = 7")]);
        }
    }
    behaves("expression", "formula = 'x != 0 && 1 / x > 2'", &[("x = 0", "out = 0"), ("x = 0.1", "out = 1")]);
    behaves("expression", "formula = 'x == 0 || 1 / x > 2'", &[("x = 0", "out = 1"), ("x = 9", "out = 0")]);
    behaves("expression", "formula = 'atan2(x, -x)'", &[("x = 0", "out = 0")]);
}

/// Adds a random sum of the inputs `a` and `b` to `statements` as parts. Returns its formula and its output.
fn random_sum(dice: &mut Random, depth: u32, statements: &mut Vec<String>) -> (String, String) {
    if depth == 0 {
        let input = dice.pick(&["a", "b"]);
        return (input.to_owned(), format!("in.{input}"));
    }
    let (kind, pins, shape) = dice.pick(&[
        ("add", "a b", "(# + #)"),
        ("subtract", "a b", "(# - #)"),
        ("multiply", "a b", "(# * #)"),
        ("divide", "a b", "(# / #)"),
        ("remainder", "a b", "(# % #)"),
        ("min", "a b", "min(#, #)"),
        ("max", "a b", "max(#, #)"),
        ("arctangent", "y x", "atan2(#, #)"),
        ("clamp", "in low high", "clamp(#, #, #)"),
        ("absolute", "in", "abs(#)"),
        ("square_root", "in", "sqrt(#)"),
        ("round", "in", "round(#)"),
        ("wrap_angle", "in", "wrap(#)"),
        ("tangent", "in", "tan(#)"),
        ("arcsine", "in", "asin(#)"),
    ]);
    let name = format!("p{}", statements.len());
    statements.push(format!("{name} = {kind}; out {name} = number; {name}.out -> out.{name}"));
    let mut formula = shape.to_owned();
    for pin in pins.split(' ') {
        let (inner, output) = random_sum(dice, depth - 1, statements);
        formula = formula.replacen('#', &inner, 1);
        statements.push(format!("{output} -> {name}.{pin}"));
    }
    (formula, format!("{name}.out"))
}

#[test]
fn a_formula_gives_what_the_same_sum_of_parts_does_or_nothing_if_one_of_those_faults() {
    let (folder, mut outcomes) = (Folder::new(), [0; 2]);
    for seed in 0..150 {
        let (dice, mut statements) = (&mut Random::new(seed), Vec::new());
        let (formula, _) = random_sum(dice, 3, &mut statements);
        let parts = statements.iter().filter(|statement| statement.contains("; out")).count();
        let wiring = "in a = number; in b = number; out whole = number; in.a -> f.a; in.b -> f.b; f.out -> out.whole";
        let formula = format!("f = expression, set = {{ formula = '{formula} + 0 * a + 0 * b' }}");
        folder.lsi("it.lsi", &format!("{wiring}\n{formula}\n{}", statements.join("\n")));
        let mut bench = Bench::new(Arc::new(folder.analyse("it.lsi"))).unwrap();
        for _ in 0..20 {
            let numbers = [0.0, 1.0, -1.0, 0.5, 90.0, -1e-17, 1e-300, 1e300, -1e300, 360.0];
            let [a, b] = [0; 2].map(|_| Value::Number(dice.pick(&numbers)));
            bench.step([(&"a".into(), &a), (&"b".into(), &b)]).unwrap();
            let fired: Vec<_> = bench.fired(false).collect();
            let of = |port: &str| fired.iter().find(|(name, _)| ***name == *port).map(|(_, value)| value);
            let all_fired = fired.iter().filter(|(name, _)| name.starts_with('p')).count() == parts;
            assert_eq!(of("whole"), if all_fired { of("p0") } else { None }, "{formula} of {a} and {b}");
            outcomes[usize::from(all_fired)] += 1;
        }
    }
    assert!(outcomes.iter().all(|count| *count > 500), "{outcomes:?}");
}
