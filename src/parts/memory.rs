//! Parts that remember.

use super::logic::rose_and_fell;
use super::{Blueprint, Definition};
use crate::base::{Fault, Type, limits};
use crate::catalog::Unit;

pub const PARTS: &[Definition] = &[
    ("constant", constant),
    ("variable", |part| {
        part.describe(
            "Variable",
            "x=",
            "Keeps a number. A run applies `set`, adds this tick's `add`s, and fires `out`.",
        );
        variable(part);
    }),
    ("lasting_variable", |part| {
        part.describe("Lasting Variable", "x∞", "A Variable that keeps its number when the rover respawns.");
        part.component.lasting = true;
        variable(part);
    }),
    ("hold", hold),
    ("latch", latch),
    ("counter", counter),
    ("memory", memory),
];

const CELLS_CLEARED_A_UNIT: usize = 8;

fn constant(part: &mut Blueprint) {
    part.describe("Constant", "k", "Sends its value once, on the rover's first tick.");
    let value = part.input("value", Type::Any, "What to send.");
    let out = part.output("out", Type::Any, "The value.");
    part.on_start(move |io, host| {
        if host.age == 0 {
            out.word(io, value.word(io));
        }
    });
}

fn variable(part: &mut Blueprint) {
    let set = part.number("set", "Replaces the number. Its starting value is the variable's.");
    part.queue("add", Type::Number, "Adds to the number. Every write counts. An overflow leaves it unchanged.");
    part.trigger("query", "Fires `out` and changes nothing.");
    let out = part.reading("out", Unit::None, "The number, on every run.");
    part.instant(move |io| {
        // The number lives in `set` itself, so a write there has already replaced it.
        let added = io.queued().iter().fold(0.0, |sum, word| sum + word.number());
        if let Some(sum) = io.finite(set.get(io) + added) {
            io.store(set.0.0.into(), sum);
        }
        out.number(io, set.get(io));
    });
}

fn hold(part: &mut Blueprint) {
    part.describe("Hold", "hold", "Stores a value of any type silently, and sends it when asked.");
    let input = part.input("in", Type::Any, "The value to store.");
    let query = part.trigger("query", "Send it now.");
    let out = part.output("out", Type::Any, "The stored value.");
    part.caused_by(out, query);
    part.instant(move |io| {
        if query.written(io) {
            out.word(io, input.word(io));
        }
    });
}

fn latch(part: &mut Blueprint) {
    part.describe("Latch", "SR", "Keeps a flag, false at first. `reset` beats `set`, which beats `toggle`.");
    let set = part.trigger("set", "Make it true.");
    let reset = part.trigger("reset", "Make it false.");
    let toggle = part.trigger("toggle", "Flip it.");
    part.trigger("query", "Fires `out` and changes nothing.");
    let out = part.output("out", Type::Bool, "The flag, on every run.");
    let edges = rose_and_fell(part);
    let state = part.cell();
    part.instant(move |io| {
        let flag = !reset.written(io) && (set.written(io) || (state.get(io) != 0.0) != toggle.written(io));
        state.set(io, flag);
        out.flag(io, flag);
        edges.update(io, flag);
    });
}

fn counter(part: &mut Blueprint) {
    part.describe("Counter", "123", "Counts events, from 0. A run resets first, then counts.");
    let up = part.trigger("up", "Add one.");
    let down = part.trigger("down", "Take one away.");
    let reset = part.trigger("reset", "Go back to 0.");
    let limit = part.number("limit", "On reaching this, or passing it, the count returns to 0. A negative one is counted down to. With 0, it never does.");
    let count = part.reading("count", Unit::None, "The count, on every run.");
    let reached = part.output("reached", Type::Trigger, "The count has reached `limit`.");
    let state = part.cell();
    part.instant(move |io| {
        let now = if reset.written(io) { 0.0 } else { state.get(io) } + f64::from(up.written(io))
            - f64::from(down.written(io));
        let limit = limit.get(io);
        let full = (limit > 0.0 && now >= limit) || (limit < 0.0 && now <= limit);
        let now = if full { 0.0 } else { now };
        state.set(io, now);
        count.number(io, now);
        reached.event_if(io, full);
    });
}

fn memory(part: &mut Blueprint) {
    part.describe("Memory", "[i]", "A row of numbers, all 0 at first. A run clears, then writes, then reads.");
    let size = part.count_setting("size", 16, limits::MEMORY_CELLS, "How many numbers it holds.");
    let index = part.number("index", "Which number, from 0. One out of range is a fault.");
    let write = part.number("write", "Stores this at `index`.");
    let read = part.trigger("read", "Sends the number at `index`.");
    let clear = part.trigger("clear", "Sets every number to 0.");
    let out = part.reading("out", Unit::None, "The number read.");
    part.caused_by(out, read);
    part.pin(clear).work = size.div_ceil(CELLS_CLEARED_A_UNIT) as u32;
    let first = part.cells(size);
    part.instant(move |io| {
        if clear.written(io) {
            for cell in 0..size {
                first.offset(cell).set(io, 0.0);
            }
        }
        if !write.written(io) && !read.written(io) {
            return;
        }
        let Some(cell) = index.index(io).filter(|&cell| cell < size).map(|cell| first.offset(cell)) else {
            return io.fault(Fault::BadIndex);
        };
        if write.written(io) {
            cell.set(io, write.get(io));
        }
        if read.written(io) {
            out.number(io, cell.get(io));
        }
    });
}
