//! Parts that decide where a signal goes.

use super::{Blueprint, Definition};
use crate::base::{Fault, Type};
use crate::catalog::{Family, Flow, Unit};

pub const PARTS: &[Definition] = &[
    ("broadcast", broadcast),
    ("switch", switch),
    ("select", select),
    ("demux", demux),
    ("sequencer", sequencer),
    ("mode_switch", mode_switch),
    ("interconnect", interconnect),
];

const MOST_BRANCHES: usize = 32;

fn broadcast(part: &mut Blueprint) {
    part.describe("Broadcast", "fan", "Passes on whatever reaches it: a value of any type, or a bare event.");
    part.input("in", Type::Any, "What to pass on.");
    part.output("out", Type::Any, "The same.");
    part.component.flow = Flow::Relay;
}

fn switch(part: &mut Blueprint) {
    part.describe("Switch", "switch", "Passes on what reaches it, while it is enabled.");
    let input = part.input("in", Type::Any, "What to pass on.");
    let enabled = part.flag("enabled", false, "Whether to pass it.");
    let out = part.output("out", Type::Any, "Fires only in a tick when `in` is written.");
    part.caused_by(out, input);
    part.instant(move |io| {
        if input.written(io) && enabled.get(io) {
            out.word(io, input.word(io));
        }
    });
}

fn select(part: &mut Blueprint) {
    part.describe("Select", "?:", "Sends one of two values, on every run.");
    let condition = part.flag("condition", false, "Which one to send.");
    let if_true = part.input("if_true", Type::Any, "Sent while `condition` holds.");
    let if_false = part.input("if_false", Type::Any, "Sent otherwise.");
    let out = part.output("out", Type::Any, "The chosen value.");
    part.instant(move |io| out.word(io, if condition.get(io) { if_true } else { if_false }.word(io)));
}

fn demux(part: &mut Blueprint) {
    part.describe("Demux", "1→n", "Passes what reaches it to one of several outputs.");
    let count = part.count_setting("outputs", 4, MOST_BRANCHES, "How many outputs it has.");
    let input = part.input("in", Type::Any, "What to pass on.");
    let index = part.number("index", "Which output, from 0. One out of range is a fault.");
    let outputs: Vec<_> = (0..count)
        .map(|branch| part.output(&format!("out{branch}"), Type::Any, &format!("`in`, while `index` is {branch}.")))
        .collect();
    for &output in &outputs {
        part.caused_by(output, input);
    }
    part.instant(move |io| {
        if input.written(io) {
            match index.index(io).and_then(|branch| outputs.get(branch)) {
                Some(output) => output.word(io, input.word(io)),
                None => io.fault(Fault::BadIndex),
            }
        }
    });
}

fn sequencer(part: &mut Blueprint) {
    part.describe("Sequencer", "1,2", "Fires its steps in turn, and then starts over.");
    let count = part.count_setting("steps", 4, MOST_BRANCHES, "How many steps it has.");
    let next = part.trigger("next", "Fire the next step.");
    let reset = part.trigger("reset", "Make step 0 the next. It comes before `next` in the same tick.");
    let index = part.reading("index", Unit::None, "The number of the step that fired.");
    let steps: Vec<_> = (0..count)
        .map(|step| part.output(&format!("step{step}"), Type::Trigger, &format!("It is step {step}'s turn.")))
        .collect();
    for &output in steps.iter().chain([&index]) {
        part.caused_by(output, next);
    }
    let upcoming = part.cell();
    part.instant(move |io| {
        let mut step = if reset.written(io) { 0 } else { upcoming.get(io) as usize };
        if next.written(io) {
            index.number(io, step as u32);
            steps[step].event_if(io, true);
            step = (step + 1) % count;
        }
        upcoming.set(io, step as u32);
    });
}

fn mode_switch(part: &mut Blueprint) {
    part.describe(
        "Mode Switch",
        "mode",
        "Holds the current mode. A wire with `modes` is live only in those. A change takes effect next tick.",
    );
    let mode = part.input("mode", Type::Text, "The mode to be in. Its starting value is the first mode.");
    let entered = part.output("entered", Type::Text, "The new mode's name, on a change and on the first tick.");
    let left = part.output("left", Type::Text, "The old mode's name, on a change.");
    let current = part.cell();
    part.component.mode_cell = Some(0);
    part.on_start(move |io, host| {
        let old = io.load(current.0);
        let new = mode.word(io);
        if host.age == 0 || !io.same_text(old, new) {
            io.store(current.0, new);
            entered.word(io, new);
            if host.age > 0 {
                left.word(io, old);
            }
        }
    });
}

fn interconnect(part: &mut Blueprint) {
    let help = "Stands for a part that the rover supplies. Once linked, its wires act as if attached to that part. \
        It has the pins of its Default Hardware, and any others that its wires name.";
    part.describe("Interconnect", "plug", help);
    part.component.flow = Flow::Interconnect;
    part.component.family = Family::Chips;
}
