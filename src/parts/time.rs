//! Parts that fire by the clock.

use super::{Blueprint, Definition};
use crate::base::{TICKS_PER_SECOND, Type, ticks_in};
use crate::catalog::FiringPattern;
use crate::catalog::Unit::Seconds;

pub const PARTS: &[Definition] = &[("startup", startup), ("clock", clock), ("timer", timer), ("stopwatch", stopwatch)];

fn startup(part: &mut Blueprint) {
    part.describe("Startup", "play", "Fires on the rover's first tick, and again after a respawn.");
    let start = part.output("start", Type::Trigger, "The rover has started.");
    part.firing_pattern(FiringPattern::Once, &[start]);
    part.on_start(move |io, host| start.event_if(io, host.age == 0));
}

fn clock(part: &mut Blueprint) {
    part.describe("Clock", "clock", "Fires on the first tick, and then whenever its period has passed.");
    let seconds =
        part.measure("seconds", Seconds, 0.0, "The period. It is rounded to ticks, and is one tick at least.");
    let tick = part.output("tick", Type::Trigger, "The period has passed.");
    let last = part.cell();
    part.on_start(move |io, host| {
        if host.age == 0 || host.age - last.get(io) as u32 >= ticks_in(seconds.get(io)) {
            last.set(io, host.age);
            tick.event_if(io, true);
        }
    });
}

fn timer(part: &mut Blueprint) {
    part.describe("Timer", "timer", "Fires once, a set time after it is started.");
    let seconds = part.measure("seconds", Seconds, 0.0, "The wait, read when it starts. It is one tick at least.");
    let start = part.trigger("start", "Start it, or start it afresh.");
    let stop = part.trigger("stop", "Cancel it. This wins over `start`.");
    let done = part.output("done", Type::Trigger, "The time is up.");
    part.caused_by(done, start);
    part.pin(start).restarts = true;
    // The age at which it fires, or 0 while it is idle.
    let due = part.cell();
    part.on_start(move |io, host| done.event_if(io, host.age > 0 && due.get(io) == f64::from(host.age)));
    part.on_write(move |io, host| {
        if stop.written(io) {
            due.set(io, 0.0);
        } else if start.written(io) {
            due.set(io, f64::from(host.age) + f64::from(ticks_in(seconds.get(io))));
        }
    });
}

fn stopwatch(part: &mut Blueprint) {
    part.describe(
        "Stopwatch",
        "0:00",
        "Tells, every tick, how long it is since the rover started or since the last reset.",
    );
    part.trigger("reset", "Count from this tick.");
    let seconds = part.reading("seconds", Seconds, "The time that has passed.");
    let since = part.cell();
    part.on_start(move |io, host| {
        seconds.number(io, (f64::from(host.age) - since.get(io)) / f64::from(TICKS_PER_SECOND))
    });
    part.on_write(move |io, host| since.set(io, host.age));
}
