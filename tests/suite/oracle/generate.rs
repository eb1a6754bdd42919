//! Random sheets that are legal, busy, and full of awkward values.

use std::collections::BTreeMap;

use roverwire::base::Random;
use roverwire::catalog::Pin;

use super::naive::convert;
use super::plan::{End, Part, Port, Sheet, Val, Wire, end};
use crate::support::{Dice, STOCK};

/// The parts whose every rule the wiring language itself states.
#[rustfmt::skip]
pub const TABLE_KINDS: [&str; 26] = [
    "and", "or", "xor", "nand", "nor", "xnor", "not", "add", "subtract", "multiply", "divide", "remainder", "min",
    "max", "compare", "variable", "hold", "constant", "broadcast", "switch", "splice", "startup", "clock", "timer",
    "mode_switch", "log",
];
const PORT_TYPES: [&str; 8] = ["number", "number", "bool", "text", "trigger", "any", "any", "contacts"];
const MODES: [&str; 3] = ["a", "b", "c"];

/// What a random sheet is made of.
#[derive(Default)]
pub struct Recipe<'a> {
    pub kinds: &'a [&'a str],
    /// How many to draw from `kinds`.
    pub parts: usize,
    /// Parts that it has besides.
    pub extras: Vec<Part>,
    /// The LSIs that instances among `extras` name.
    pub lsis: BTreeMap<String, Sheet>,
    pub has_ports: bool,
}

#[derive(Clone)]
pub struct Terminal {
    pub name: String,
    pub ty: &'static str,
    pub holds_value: bool,
}

#[derive(Default)]
pub struct Face {
    pub inputs: Vec<Terminal>,
    pub outputs: Vec<Terminal>,
    instant: bool,
}

impl Face {
    pub fn of_kind(kind: &str) -> Self {
        let component = STOCK.component(kind).unwrap();
        let terminal =
            |pin: &Pin| Terminal { name: pin.name.to_string(), ty: pin.ty.name(), holds_value: pin.holds_value() };
        let [inputs, outputs] = [&component.inputs, &component.outputs].map(|pins| pins.iter().map(terminal).collect());
        Self { inputs, outputs, instant: component.is_instant() }
    }

    fn of_ports(inputs: &[Port], outputs: &[Port]) -> Self {
        let terminal =
            |port: &Port| Terminal { name: port.name.clone(), ty: port.ty, holds_value: port.ty != "trigger" };
        let [inputs, outputs] = [inputs, outputs].map(|ports| ports.iter().map(terminal).collect());
        Self { inputs, outputs, instant: true }
    }
}

fn any_value(dice: &mut Random) -> Val {
    match dice.below(8) {
        0 | 1 => Val::Bool(!dice.one_in(3)),
        2 => Val::text(dice.pick(&["true", "false", "3", "-0", "0.25", "inf", "", "a"])),
        _ => Val::Number(dice.pick(&[0.0, 1.0, -1.0, 2.0, 0.5, -2.5, 0.1, 0.05, 0.15, 7.0, 1e308])),
    }
}

/// A value that converts to `ty`, if a file can spell one.
fn value_for(dice: &mut Random, ty: &str, pin: &str) -> Option<Val> {
    match (ty, pin) {
        ("contacts", _) => None,
        (_, "mode") => Some(Val::text(dice.pick(&MODES))),
        (_, "seconds") => Some(Val::Number(dice.pick(&[0.0, -1.0, 0.05, 0.07, 0.1, 0.15, 0.2]))),
        ("text", _) if dice.one_in(5) => Some(Val::Text("x".repeat(dice.pick(&[512, 700])))),
        _ => std::iter::repeat_with(|| any_value(dice)).find(|value| convert(value, ty).is_some()),
    }
}

fn can_feed(output: &str, input: &str) -> bool {
    output == input
        || output == "any"
        || matches!(input, "any" | "trigger")
        || (output != "contacts" && input != "contacts" && (output != "trigger" || input == "bool"))
}

fn modes(dice: &mut Random, switches: &[String]) -> Vec<End> {
    let count = if switches.is_empty() { 0 } else { 1 + dice.below(2) };
    (0..count).map(|_| (dice.pick(switches), dice.pick(&MODES).into())).collect()
}

fn ports(dice: &mut Random, stem: &str) -> Vec<Port> {
    let port = |index| {
        let ty = dice.pick(&PORT_TYPES);
        let default = value_for(dice, ty, "").filter(|_| stem == "i" && ty != "trigger" && dice.one_in(2));
        Port { name: format!("{stem}{index}"), ty, default }
    };
    (0..3).map(port).collect()
}

impl Recipe<'_> {
    fn face(&self, part: &Part) -> Face {
        match self.lsis.get(&part.kind).filter(|_| part.is_instance) {
            Some(lsi) => Face::of_ports(&lsi.inputs, &lsi.outputs),
            None => Face::of_kind(part.hardware.as_ref().unwrap_or(&part.kind)),
        }
    }

    pub fn sheet(&self, dice: &mut Random) -> Sheet {
        let mut sheet = Sheet::default();
        let mut parts = self.extras.clone();
        parts.extend((0..self.parts).map(|_| Part::of_kind(dice.pick(self.kinds))));
        parts.extend(["clock", "mode_switch"].map(Part::of_kind));
        dice.shuffle(&mut parts);
        parts.splice(..0, ["clock", "xor"].map(Part::of_kind));
        parts.push(Part::of_kind("log"));

        // Instant wires run down this list, which has nothing to do with the order of the names.
        let mut ranked: Vec<(String, Face)> = Vec::new();
        let mut numbers: Vec<usize> = (0..parts.len()).collect();
        dice.shuffle(&mut numbers);
        for (mut part, number) in parts.into_iter().zip(numbers) {
            let face = self.face(&part);
            for pin in face.inputs.iter().filter(|pin| pin.holds_value) {
                let value = value_for(dice, pin.ty, &pin.name).filter(|_| pin.name == "mode" || dice.one_in(2));
                part.set.extend(value.map(|value| (pin.name.clone(), value)));
            }
            sheet.parts.insert(format!("p{number}"), part);
            ranked.push((format!("p{number}"), face));
        }
        // The first two parts make a flag that flips on every tick, so that the rest have changes to answer.
        let (clock, flipper) = (&ranked[0].0, &ranked[1].0);
        sheet.wires = vec![
            Wire { from: end(clock, "tick"), to: end(flipper, "a"), ..Wire::default() },
            Wire { from: end(flipper, "out"), to: end(flipper, "b"), delayed: true, priority: 2, ..Wire::default() },
        ];
        if self.has_ports {
            (sheet.inputs, sheet.outputs) = (ports(dice, "i"), ports(dice, "o"));
            ranked.insert(0, ("in".into(), Face::of_ports(&[], &sheet.inputs)));
            ranked.push(("out".into(), Face::of_ports(&sheet.outputs, &[])));
        }

        let switches = sheet.parts.iter().filter(|(_, part)| part.kind == "mode_switch");
        let switches: Vec<String> = switches.map(|(name, _)| name.clone()).collect();
        for part in sheet.parts.values_mut().filter(|part| part.is_instance) {
            part.priority = dice.pick(&[0, 0, 1, -1]);
            part.modes = if dice.one_in(3) { modes(dice, &switches) } else { Vec::new() };
        }
        for (rank, (name, face)) in ranked.iter().enumerate() {
            let is_log = sheet.parts.get(name).is_some_and(|part| part.kind == "log");
            for input in &face.inputs {
                let count = if is_log { 3 + self.parts / 2 } else { dice.pick(&[0, 0, 1, 1, 1, 2, 3]) };
                sheet.wires.extend((0..count).filter_map(|_| wire(dice, &ranked, rank, input, &switches)));
            }
        }
        dice.shuffle(&mut sheet.wires);
        sheet
    }
}

fn wire(
    dice: &mut Random,
    ranked: &[(String, Face)],
    to: usize,
    input: &Terminal,
    switches: &[String],
) -> Option<Wire> {
    let from = match dice.below(8) {
        0 | 1 => dice.below(3),
        2 | 3 => dice.below(ranked.len()),
        _ => dice.below(to.max(1)),
    };
    let (name, face) = Some(&ranked[from]).filter(|(_, face)| !face.outputs.is_empty())?;
    let (output, other) = (dice.pick(&face.outputs), dice.pick(&face.outputs));
    let mut wire = Wire {
        from: end(name, &output.name),
        to: end(&ranked[to].0, &input.name),
        priority: dice.pick(&[0, 0, 0, 1, -1]),
        delayed: (from >= to && face.instant) || dice.one_in(10),
        modes: if dice.one_in(6) { modes(dice, switches) } else { Vec::new() },
        ..Wire::default()
    };
    if face.outputs.len() > 1 && other.ty != "trigger" && can_feed(other.ty, input.ty) && dice.one_in(3) {
        wire.source = Some(other.name);
    } else if !can_feed(output.ty, input.ty) || dice.one_in(6) || (input.name == "mode" && !dice.one_in(6)) {
        wire.value = Some(if dice.one_in(10) { any_value(dice) } else { value_for(dice, input.ty, &input.name)? });
    }
    Some(wire)
}
