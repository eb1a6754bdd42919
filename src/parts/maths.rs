//! Arithmetic, trigonometry and formulas.

use super::formula::{self, Formula};
use super::{Blueprint, Definition};
use crate::base::{Type, math};
use crate::catalog::Unit::{self, Degrees};
use crate::vm::{Io, LANES};

pub const PARTS: &[Definition] = &[
    ("expression", expression),
    ("add", |part| binary(part, "Add", "+", "`a` plus `b`.", |a, b| a + b)),
    ("subtract", |part| binary(part, "Subtract", "−", "`a` minus `b`.", |a, b| a - b)),
    ("multiply", |part| binary(part, "Multiply", "×", "`a` times `b`.", |a, b| a * b)),
    ("divide", |part| {
        binary(part, "Divide", "÷", "`a` over `b`. Dividing by zero is a fault, and fires nothing.", |a, b| a / b)
    }),
    ("remainder", |part| {
        binary(part, "Remainder", "%", "What is left of `a` after dividing by `b`; never negative.", math::remainder)
    }),
    ("min", |part| binary(part, "Min", "min", "The smaller of two numbers.", f64::min)),
    ("max", |part| binary(part, "Max", "max", "The larger of two numbers.", f64::max)),
    ("absolute", |part| unary(part, "Absolute", "|x|", "A number without its sign.", PLAIN, f64::abs)),
    ("square_root", |part| {
        unary(part, "Square Root", "√", "The square root. A negative input is a fault.", PLAIN, f64::sqrt)
    }),
    ("round", |part| {
        unary(part, "Round", "≈", "The nearest whole number; halves go away from zero.", PLAIN, f64::round)
    }),
    ("clamp", clamp),
    ("wrap_angle", |part| {
        unary(part, "Wrap Angle", "±°", "The same direction, from -180 up to 180.", [Degrees; 2], math::wrap_degrees)
    }),
    ("sine", |part| unary(part, "Sine", "sin", "The sine of an angle.", OF_ANGLE, formula::sine)),
    ("cosine", |part| unary(part, "Cosine", "cos", "The cosine of an angle.", OF_ANGLE, formula::cosine)),
    ("tangent", |part| {
        unary(part, "Tangent", "tan", "The tangent of an angle. A right angle is a fault.", OF_ANGLE, formula::tangent)
    }),
    ("arcsine", |part| unary(part, "Arcsine", "asin", "The angle that has this sine.", TO_ANGLE, formula::arcsine)),
    ("arccosine", |part| {
        unary(part, "Arccosine", "acos", "The angle that has this cosine.", TO_ANGLE, formula::arccosine)
    }),
    ("arctangent", arctangent),
    ("lookup_table", lookup_table),
    ("random", random),
];

/// The units of an input and its output.
const PLAIN: [Unit; 2] = [Unit::None; 2];
const OF_ANGLE: [Unit; 2] = [Degrees, Unit::None];
const TO_ANGLE: [Unit; 2] = [Unit::None, Degrees];

fn binary(
    part: &mut Blueprint,
    title: &str,
    icon: &str,
    help: &str,
    rule: impl Fn(f64, f64) -> f64 + Send + Sync + 'static,
) {
    part.describe(title, icon, help);
    let a = part.number("a", "The first number.");
    let b = part.number("b", "The second number.");
    let out = part.reading("out", Unit::None, "The result.");
    part.instant(move |io| out.number(io, rule(a.get(io), b.get(io))));
}

fn unary(
    part: &mut Blueprint,
    title: &str,
    icon: &str,
    help: &str,
    units: [Unit; 2],
    rule: impl Fn(f64) -> f64 + Send + Sync + 'static,
) {
    part.describe(title, icon, help);
    let input = part.measure("in", units[0], 0.0, "The number.");
    let out = part.reading("out", units[1], "The result.");
    part.instant(move |io| out.number(io, rule(input.get(io))));
}

fn clamp(part: &mut Blueprint) {
    part.describe("Clamp", "clamp", "Holds a number from `low` to `high`. If they cross, `high` wins.");
    let input = part.number("in", "The number.");
    let low = part.measure("low", Unit::None, -1.0, "The least result.");
    let high = part.measure("high", Unit::None, 1.0, "The greatest result.");
    let out = part.reading("out", Unit::None, "The result.");
    part.instant(move |io| out.number(io, formula::clamp(input.get(io), low.get(io), high.get(io))));
}

fn arctangent(part: &mut Blueprint) {
    part.describe("Arctangent", "atan", "The direction and length of the vector (`x`, `y`).");
    let y = part.number("y", "The part to the left.");
    let x = part.measure("x", Unit::None, 1.0, "The part ahead.");
    let out = part.reading("out", Degrees, "Its direction.");
    let length = part.reading("length", Unit::None, "Its length.");
    part.instant(move |io| {
        let x = x.get(io);
        let y = y.get(io);
        out.lazily(io, || math::atan2(y, x));
        length.lazily(io, || libm::hypot(x, y));
    });
}

fn expression(part: &mut Blueprint) {
    part.describe("Expression", "f(x)", "Works out a formula. Each name in the formula becomes an input.");
    let text = part.setting("formula", "a + b", &formula::help()).to_string();
    let formula = match Formula::parse(&text) {
        Ok(formula) => formula,
        Err(problem) => return part.refuse(format!("the formula `{text}` can't be read: {problem}")),
    };
    part.costs(formula.work);
    for name in formula.names() {
        part.number(name, "Named in the formula.");
    }
    let out = part.reading("out", Unit::None, "The result. A comparison gives 1 or 0.");
    let is_true = part.output("is_true", Type::Bool, "Whether the result is not 0. Use this to fire a trigger.");
    let fire = move |io: &mut Io, result: f64| {
        if let Some(word) = io.finite(result) {
            out.word(io, word);
            is_true.flag(io, result != 0.0);
        }
    };
    part.instant_in_bulk(move |batch| {
        if batch.is_narrow() {
            return batch.each(
                #[inline(always)]
                |io, _| fire(io, formula.term.one(io.slots())),
            );
        }
        let mut results = [0.0; LANES];
        formula.term.many(&batch.inputs(), &mut results);
        let mut results = results.iter();
        batch.each(
            #[inline(always)]
            |io, _| fire(io, results.next().copied().unwrap_or_default()),
        );
    });
}

fn lookup_table(part: &mut Blueprint) {
    part.describe("Lookup Table", "x→y", "Maps a number through a table. Beyond either end it gives that end's value.");
    let text = part
        .setting("points", "0: 0, 1: 1", "Pairs of `input: output`, with commas between and the inputs rising.")
        .to_string();
    let blend = part.setting("blend", true, "Whether to blend between points, or else to hold each until the next.")
        == true.into();
    let input = part.number("in", "The number to look up.");
    let out = part.reading("out", Unit::None, "The table's value there.");
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let pair = |text: &str| {
        text.split_once(':').and_then(|(x, y)| Some((number(x)?, number(y)?))).ok_or_else(|| text.trim().to_owned())
    };
    let points: Vec<(f64, f64)> = match text.trim().trim_end_matches(',').split(',').map(pair).collect() {
        Ok(points) => points,
        Err(bad) => return part.refuse(format!("`{bad}` in `points` is not a pair such as `10: 0.5`")),
    };
    if !points.is_sorted_by(|a, b| a.0 < b.0) {
        return part.refuse("the inputs in `points` must rise from each pair to the next".into());
    }
    if points.windows(2).any(|pair| !(pair[1].0 - pair[0].0).is_finite()) {
        return part.refuse("the inputs in `points` are too far apart to blend between".into());
    }
    part.instant(move |io| {
        let at = input.get(io);
        let after = points.partition_point(|(x, _)| *x <= at);
        let (x0, y0) = points[after.saturating_sub(1)];
        let between = if blend && after > 0 { points.get(after) } else { None };
        out.number(io, between.map_or(y0, |(x1, y1)| y0 + (y1 - y0) * (at - x0) / (x1 - x0)));
    });
}

fn random(part: &mut Blueprint) {
    part.describe("Random", "dice", "Draws a number. The match's seed, the rover and this part's path decide which.");
    let roll = part.trigger("roll", "Draw now.");
    let low = part.number("low", "The least that can come up.");
    let high = part.measure(
        "high",
        Unit::None,
        1.0,
        "The number stays under this. If they cross, it lies between them still.",
    );
    let out = part.reading("out", Unit::None, "The number drawn.");
    part.caused_by(out, roll);
    part.instant_hosted(move |io, host, place| {
        if roll.written(io) {
            let share = place.rng(host.rng, host.tick).unit();
            let low = low.get(io);
            let high = high.get(io);
            let drawn = low + (high - low) * share;
            // Where few numbers lie between the two, rounding reaches `high`.
            out.number(io, if drawn == high && low < high { high.next_down() } else { drawn });
        }
    });
}
