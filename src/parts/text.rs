//! Parts that work on text, and the log.

use super::{Blueprint, Definition, Logged};
use crate::base::Type;
use crate::catalog::Unit;

pub const PARTS: &[Definition] =
    &[("log", log), ("splice", splice), ("split_text", split_text), ("compare_text", compare_text)];

fn log(part: &mut Blueprint) {
    part.describe("Log", ">_", "Writes to the console, and to the file that `--log` names.");
    part.queue("in", Type::Any, "What to write. Every write counts; a bare event is logged as `true`.");
    part.component.is_effect = true;
    part.on_write(move |io, host| {
        let rover = host.rover();
        if let Some(log) = &mut host.commands.log {
            log.extend(io.queued().iter().filter_map(|&word| io.value(word)).map(|value| Logged {
                rover,
                node: io.node(),
                value,
            }));
        }
    });
}

fn splice(part: &mut Blueprint) {
    part.describe("Splice", "a+b", "Joins texts end to end. Numbers and flags are spelled out.");
    part.costs(20);
    let pieces = [("a", "first"), ("b", "second"), ("c", "third"), ("d", "fourth")]
        .map(|(name, nth)| part.input(name, Type::Text, &format!("The {nth} piece.")));
    let out = part.output("out", Type::Text, "The joined text.");
    part.instant_hosted(move |io, host, _| {
        let joined = &mut host.commands.text;
        joined.clear();
        joined.extend(pieces.iter().map(|piece| piece.text(io)));
        out.text(io, joined);
    });
}

fn split_text(part: &mut Blueprint) {
    part.describe("Split Text", "a|b", "Cuts a text at each separator, and sends one piece.");
    part.costs(2500);
    let input = part.input("in", Type::Text, "The text to cut.");
    let separator = part.input(
        "separator",
        Type::Text,
        "What to cut at. A run of spaces is one cut. If it is empty, each character is a piece.",
    );
    part.pin(separator).default = Some(" ".into());
    let index = part.number("index", "Which piece, from 0.");
    let out = part.output("out", Type::Text, "That piece, if there is one.");
    let count = part.reading("count", Unit::None, "How many pieces there are.");
    part.instant_hosted(move |io, host, _| {
        let separator = separator.text(io);
        let keeps_empty = separator.contains(|mark| mark != ' ');
        let pieces = || input.text(io).split(separator).filter(|piece| keeps_empty || !piece.is_empty());
        let total = pieces().count() as u32;
        let piece = index.index(io).and_then(|index| pieces().nth(index));
        if let Some(piece) = piece {
            piece.clone_into(&mut host.commands.text);
            out.text(io, &host.commands.text);
        }
        count.number(io, total);
    });
}

fn compare_text(part: &mut Blueprint) {
    part.describe("Compare Text", "a=b", "Compares two texts. Letter case counts.");
    part.costs(200);
    let a = part.input("a", Type::Text, "The text to test.");
    let b = part.input("b", Type::Text, "The text to look for.");
    let equal = part.output("equal", Type::Bool, "Whether they are the same.");
    let contains = part.output("contains", Type::Bool, "Whether `b` is somewhere in `a`.");
    let starts_with = part.output("starts_with", Type::Bool, "Whether `a` begins with `b`.");
    part.instant(move |io| {
        let a = a.text(io);
        let b = b.text(io);
        for (output, flag) in [(equal, a == b), (contains, a.contains(b)), (starts_with, a.starts_with(b))] {
            output.flag(io, flag);
        }
    });
}
