//! Feedback control, and what a rover can know of itself and its player.

use super::pins::Cell;
use super::{Blueprint, Definition, Keys};
use crate::base::{TICKS_PER_SECOND, Type};
use crate::catalog::{FiringPattern, Unit};
use crate::vm::Io;

pub const PARTS: &[Definition] = &[("smooth", smooth), ("pid", pid), ("identity", identity), ("key", key)];

const PID_SILENCE_SECONDS: f64 = 1.0;
const ONE_TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// The seconds since this was last called, or `None` the first time.
fn elapsed(last_run: Cell, io: &mut Io, age: u32) -> Option<f64> {
    let before = last_run.get(io);
    let now = f64::from(age) + 1.0;
    last_run.set(io, now);
    (before > 0.0).then(|| (now - before) / f64::from(TICKS_PER_SECOND))
}

fn smooth(part: &mut Blueprint) {
    part.describe(
        "Smooth",
        "wave",
        "Follows a number gently. It moves only when `in` is written, and starts at the first value.",
    );
    let input = part.number("in", "The number to follow.");
    let seconds = part.measure("seconds", Unit::Seconds, 0.25, "The time to close about two thirds of a gap.");
    let out = part.reading("out", Unit::None, "The smoothed number.");
    part.caused_by(out, input.0);
    let value = part.cell();
    let last_run = part.cell();
    part.instant_hosted(move |io, host, _| {
        if input.written(io) {
            let kept =
                elapsed(last_run, io, host.age).map_or(0.0, |passed| libm::exp(-passed / seconds.get(io).max(0.0)));
            let next = value.get(io) * kept + input.get(io) * (1.0 - kept);
            if let Some(word) = io.finite(next) {
                value.set(io, next);
                out.word(io, word);
            }
        }
    });
}

fn pid(part: &mut Blueprint) {
    part.describe(
        "PID",
        "PID",
        "Steers an error toward zero, from its size, its sum over time and its rate of change.",
    );
    let error = part.number("error", "What is wanted, less what is. Each write makes a step. After a silence of over a second, a step sums one tick only.");
    let p = part.measure("p", Unit::None, 1.0, "The gain on the error.");
    let i = part.number("i", "The gain on its sum over time.");
    let d = part.number("d", "The gain on its rate of change.");
    let limit = part.measure(
        "limit",
        Unit::None,
        1.0,
        "The most that `out`, and the summed term, may be either way. With 0, no limit.",
    );
    let reset = part.trigger("reset", "Forget the past.");
    let out = part.reading("out", Unit::None, "The correction.");
    part.caused_by(out, error.0);
    let summed = part.cell();
    let last_error = part.cell();
    let last_run = part.cell();
    part.instant_hosted(move |io, host, _| {
        if reset.written(io) {
            summed.set(io, 0.0);
            last_run.set(io, 0.0);
        }
        if !error.written(io) {
            return;
        }
        let most = Some(limit.get(io).abs()).filter(|most| *most > 0.0).unwrap_or(f64::INFINITY);
        let now = error.get(io);
        let passed = elapsed(last_run, io, host.age);
        // Nothing is known of the error during a long silence, so that is not summed.
        let span = passed.map_or(0.0, |passed| if passed > PID_SILENCE_SECONDS { ONE_TICK } else { passed });
        let sum = (summed.get(io) + i.get(io) * now * span).clamp(-most, most);
        let rate = passed.map_or(0.0, |passed| (now - last_error.get(io)) / passed);
        last_error.set(io, now);
        if sum.is_finite() {
            summed.set(io, sum);
        }
        out.number(io, (p.get(io) * now + sum + d.get(io) * rate).clamp(-most, most));
    });
}

fn identity(part: &mut Blueprint) {
    part.describe(
        "Identity",
        "ID",
        "Tells a rover, on its first tick, who it is, so that clones can take different roles.",
    );
    let index = part.reading("index", Unit::None, "Its place in its team, from 0.");
    let team = part.output("team", Type::Text, "Its team's name.");
    let team_size = part.reading("team_size", Unit::None, "How many rovers the team has.");
    let team_id = part.reading("team_id", Unit::None, "Its team's number, as contacts give it.");
    part.firing_pattern(FiringPattern::Once, &[index, team, team_size, team_id]);
    part.on_start(move |io, host| {
        if host.age == 0 {
            index.number(io, host.identity.index);
            team.text(io, host.identity.team);
            team_size.number(io, host.identity.team_size);
            team_id.number(io, host.identity.team_id);
        }
    });
}

fn key(part: &mut Blueprint) {
    part.describe("Key", "key", "Reads a key while the match is on screen, for driving by hand.");
    let name = part
        .setting("key", "space", "A letter, a digit, `up`, `down`, `left`, `right`, `space` or `enter`.")
        .to_string();
    let Some(key) = Keys::named(&name) else {
        return part.refuse(format!(
            "there is no key called `{name}`: use a letter, a digit, `up`, `down`, `left`, `right`, `space` or `enter`"
        ));
    };
    part.component.keys = key.0;
    let held = part.output("held", Type::Bool, "Whether it is down, every tick.");
    let edges = part.edges(("pressed", "It has gone down."), ("released", "It has come up."));
    part.on_start(move |io, host| {
        held.flag(io, host.keys.contains(key));
        edges.update(io, host.keys.contains(key));
    });
}
