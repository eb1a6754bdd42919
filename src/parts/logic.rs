//! Gates and comparisons.

use super::pins::Edges;
use super::{Blueprint, Definition};
use crate::base::Type;

pub const PARTS: &[Definition] = &[
    ("and", |part| gate(part, "And", "&", "True when both inputs are.", |a, b| a & b)),
    ("or", |part| gate(part, "Or", "≥1", "True when either input is.", |a, b| a | b)),
    ("xor", |part| gate(part, "Xor", "=1", "True when the inputs differ.", |a, b| a ^ b)),
    ("nand", |part| gate(part, "Nand", "¬&", "False only when both inputs are true.", |a, b| !(a & b))),
    ("nor", |part| gate(part, "Nor", "=0", "True only when both inputs are false.", |a, b| !(a | b))),
    ("xnor", |part| gate(part, "Xnor", "≡", "True when the inputs agree.", |a, b| a == b)),
    ("not", not),
    ("compare", compare),
    ("in_range", in_range),
];

pub(super) fn rose_and_fell(part: &mut Blueprint) -> Edges {
    part.edges(("rose", "`out` has become true."), ("fell", "`out` has become false."))
}

fn gate(part: &mut Blueprint, title: &str, icon: &str, help: &str, rule: fn(bool, bool) -> bool) {
    part.describe(title, icon, help);
    let a = part.flag("a", false, "One input.");
    let b = part.flag("b", false, "The other input.");
    let out = part.output("out", Type::Bool, "The result, on every run.");
    let edges = rose_and_fell(part);
    // As a table, so that all gates share one routine and the processor need not guess which comes next.
    let table = [rule(false, false), rule(false, true), rule(true, false), rule(true, true)];
    part.instant(move |io| {
        let result = table[usize::from(a.get(io)) << 1 | usize::from(b.get(io))];
        out.flag(io, result);
        edges.update(io, result);
    });
}

fn not(part: &mut Blueprint) {
    part.describe("Not", "¬", "True when its input is false.");
    let a = part.flag("a", false, "The input.");
    let out = part.output("out", Type::Bool, "The result, on every run.");
    let edges = rose_and_fell(part);
    part.instant(move |io| {
        let result = !a.get(io);
        out.flag(io, result);
        edges.update(io, result);
    });
}

fn compare(part: &mut Blueprint) {
    part.describe("Compare", "<>", "Compares `a` with `b`. Each run fires one of the triggers and all of the flags.");
    let a = part.number("a", "The number to test.");
    let b = part.number("b", "The number to test it against.");
    let cases = [("less", "less than"), ("equal", "equal to"), ("greater", "greater than")];
    let triggers = cases.map(|(name, words)| part.output(name, Type::Trigger, &format!("`a` is {words} `b`.")));
    let flags = cases
        .map(|(name, words)| part.output(&format!("is_{name}"), Type::Bool, &format!("Whether `a` is {words} `b`.")));
    part.instant(move |io| {
        let a = a.get(io);
        let b = b.get(io);
        for (case, holds) in [a < b, a == b, a > b].into_iter().enumerate() {
            triggers[case].event_if(io, holds);
            flags[case].flag(io, holds);
        }
    });
}

fn in_range(part: &mut Blueprint) {
    part.describe("In Range", "[x]", "Tests whether a number lies from `low` to `high`, both included.");
    let input = part.number("in", "The number to test.");
    let low = part.number("low", "The least that passes.");
    let high = part.number("high", "The most that passes.");
    let out = part.output("out", Type::Bool, "Whether it is in range.");
    let below = part.output("below", Type::Bool, "Whether it is under `low`.");
    let above = part.output("above", Type::Bool, "Whether it is over `high`.");
    let edges = rose_and_fell(part);
    part.instant(move |io| {
        let under = input.get(io) < low.get(io);
        let over = input.get(io) > high.get(io);
        out.flag(io, !(under | over));
        below.flag(io, under);
        above.flag(io, over);
        edges.update(io, !(under | over));
    });
}
