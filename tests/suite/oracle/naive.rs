//! The wiring language, as slowly and plainly as it can be put. The interpreter shares no code with the game.

use std::collections::{BTreeMap, BTreeSet};

use roverwire::base::{Random, Value};

use super::generate::{Recipe, TABLE_KINDS};
use super::plan::{End, Sheet, Val, Wire, end};
use crate::support::{Folder, play};

const GATES: [&str; 7] = ["and", "or", "xor", "nand", "nor", "xnor", "not"];
const SUMS: [&str; 7] = ["add", "subtract", "multiply", "divide", "remainder", "min", "max"];

/// Pins by name and type.
type Pins = &'static [(&'static str, &'static str)];

/// A kind's inputs and outputs.
fn pins(kind: &str) -> (Pins, Pins) {
    const EDGES: Pins = &[("out", "bool"), ("rose", "trigger"), ("fell", "trigger")];
    const OPERANDS: Pins = &[("a", "number"), ("b", "number")];
    const VERDICTS: Pins = &[
        ("less", "trigger"),
        ("equal", "trigger"),
        ("greater", "trigger"),
        ("is_less", "bool"),
        ("is_equal", "bool"),
        ("is_greater", "bool"),
    ];
    match kind {
        "not" => (&[("a", "bool")], EDGES),
        _ if GATES.contains(&kind) => (&[("a", "bool"), ("b", "bool")], EDGES),
        _ if SUMS.contains(&kind) => (OPERANDS, &[("out", "number")]),
        "compare" => (OPERANDS, VERDICTS),
        "variable" => (&[("set", "number"), ("add", "number"), ("query", "trigger")], &[("out", "number")]),
        "hold" => (&[("in", "any"), ("query", "trigger")], &[("out", "any")]),
        "constant" => (&[("value", "any")], &[("out", "any")]),
        "broadcast" => (&[("in", "any")], &[("out", "any")]),
        "switch" => (&[("in", "any"), ("enabled", "bool")], &[("out", "any")]),
        "splice" => (&[("a", "text"), ("b", "text"), ("c", "text"), ("d", "text")], &[("out", "text")]),
        "startup" => (&[], &[("start", "trigger")]),
        "clock" => (&[("seconds", "number")], &[("tick", "trigger")]),
        "timer" => (&[("seconds", "number"), ("start", "trigger"), ("stop", "trigger")], &[("done", "trigger")]),
        "mode_switch" => (&[("mode", "text")], &[("entered", "text"), ("left", "text")]),
        "log" => (&[("in", "any")], &[]),
        _ => panic!("the interpreter has no `{kind}`"),
    }
}

/// Whether a kind's outputs fire as the tick starts, whatever is written to it later in that tick.
fn is_source(kind: &str) -> bool {
    ["startup", "constant", "clock", "timer", "mode_switch"].contains(&kind)
}

fn is_queue(kind: &str, pin: &str) -> bool {
    matches!((kind, pin), ("log", "in") | ("variable", "add"))
}

pub fn convert(value: &Val, ty: &str) -> Option<Val> {
    let number = match value {
        Val::Event => None,
        Val::Number(number) => Some(*number),
        Val::Bool(flag) => Some(f64::from(*flag)),
        Val::Text(text) if text.len() > 1024 => return None,
        Val::Text(text) if text == "true" || text == "false" => Some(f64::from(text == "true")),
        Val::Text(text) => text.parse::<f64>().ok().filter(|number| number.is_finite()),
    };
    match (ty, value) {
        ("any", _) | ("text", Val::Text(_)) => Some(value.clone()),
        ("trigger", _) => Some(Val::Event),
        ("bool", Val::Event) => Some(Val::Bool(true)),
        ("bool", _) => number.map(|number| Val::Bool(number != 0.0)),
        ("number", _) => number.map(Val::Number),
        ("text", Val::Number(number)) => Some(Val::Text(if *number == 0.0 { "0".into() } else { number.to_string() })),
        ("text", Val::Bool(flag)) => Some(Val::Text(flag.to_string())),
        _ => None,
    }
}

fn ticks(seconds: f64) -> f64 {
    (seconds * 30.0 + 0.5).floor().max(1.0)
}

#[derive(Default)]
struct Interpreter {
    sheet: Sheet,
    tick: u32,
    /// What value inputs hold, and what parts remember, the latter under names that no pin has.
    held: BTreeMap<End, Val>,
    latest: BTreeMap<End, Val>,
    fired: BTreeMap<End, Val>,
    settled: BTreeSet<String>,
    /// What delayed wires picked up in the last tick, by wire.
    in_transit: BTreeMap<usize, Val>,
    /// Tick, part and value.
    log: Vec<(u32, String, Val)>,
    faulty: BTreeSet<String>,
    /// How often each rule was used, so that a test can tell that it tested something.
    used: BTreeMap<String, usize>,
}

impl Interpreter {
    fn run(sheet: &Sheet, ticks: u32) -> Self {
        let mut this = Self { sheet: sheet.clone(), ..Self::default() };
        for (name, part) in &sheet.parts {
            for (pin, ty) in pins(&part.kind).0 {
                let blank = if *ty == "text" { Val::text("") } else { Val::Number(0.0) };
                this.held.insert(end(name, pin), convert(part.set.get(*pin).unwrap_or(&blank), ty).unwrap());
            }
        }
        for tick in 0..ticks {
            this.tick = tick;
            this.step(sheet);
        }
        this
    }

    fn step(&mut self, sheet: &Sheet) {
        self.fired.clear();
        self.settled.clear();
        sheet.parts.iter().for_each(|(name, part)| self.fire_source(name, &part.kind));
        // Nothing depends on a log, so this loop is what reaches each one, in name order.
        sheet.parts.keys().for_each(|name| self.settle(name));
        let delayed = sheet.wires.iter().enumerate().filter(|(_, wire)| wire.delayed);
        self.in_transit = delayed.filter_map(|(index, wire)| Some((index, self.carried(wire)?))).collect();
    }

    fn note(&mut self, rule: &str) {
        *self.used.entry(rule.into()).or_default() += 1;
    }

    fn fault(&mut self, name: &str, rule: &str) {
        self.faulty.insert(name.into());
        self.note(rule);
    }

    fn fire(&mut self, name: &str, pin: &str, value: Val) {
        self.note(&format!("{}.{pin}", self.sheet.parts[name].kind));
        self.latest.insert(end(name, pin), value.clone());
        assert!(self.fired.insert(end(name, pin), value).is_none(), "an output fires once a tick");
    }

    fn get(&self, name: &str, pin: &str) -> Option<Val> {
        self.held.get(&end(name, pin)).cloned()
    }

    fn number(&self, name: &str, pin: &str) -> f64 {
        if let Some(Val::Number(number)) = self.get(name, pin) { number } else { f64::NAN }
    }

    fn flag(&self, name: &str, pin: &str) -> bool {
        self.get(name, pin) == Some(Val::Bool(true))
    }

    fn fire_source(&mut self, name: &str, kind: &str) {
        let now = f64::from(self.tick);
        match kind {
            "startup" if now == 0.0 => self.fire(name, "start", Val::Event),
            "constant" if now == 0.0 => self.fire(name, "out", self.get(name, "value").unwrap()),
            "clock" if now == 0.0 || now - self.number(name, "last") >= ticks(self.number(name, "seconds")) => {
                self.held.insert(end(name, "last"), Val::Number(now));
                self.fire(name, "tick", Val::Event);
            }
            "timer" if self.number(name, "due") == now => self.fire(name, "done", Val::Event),
            "mode_switch" if self.get(name, "current") != self.get(name, "mode") => {
                let mode = self.get(name, "mode").unwrap();
                if let Some(old) = self.held.insert(end(name, "current"), mode.clone()) {
                    self.fire(name, "left", old);
                }
                self.fire(name, "entered", mode);
            }
            _ => {}
        }
    }

    /// What a wire picks up in this tick.
    fn carried(&mut self, wire: &Wire) -> Option<Val> {
        if !is_source(&self.sheet.parts[&wire.from.0].kind) {
            self.settle(&wire.from.0);
        }
        let fired = self.fired.get(&wire.from)?.clone();
        if !wire.modes.is_empty() {
            let live = wire.modes.iter().any(|(switch, mode)| self.get(switch, "current") == Some(Val::text(mode)));
            self.note(if live { "open gate" } else { "shut gate" });
            if !live {
                return None;
            }
        }
        if (wire.value.is_some() || wire.source.is_some()) && fired == Val::Bool(false) {
            self.note("silent on false");
            return None;
        }
        if let Some(source) = &wire.source {
            let latest = self.latest.get(&end(&wire.from.0, source)).cloned();
            self.note(if latest.is_some() { "source" } else { "source never fired" });
            return latest;
        }
        wire.value.iter().for_each(|_| self.note("value"));
        Some(wire.value.clone().unwrap_or(fired))
    }

    /// This tick's good writes to one input, in wire order, each with its priority.
    fn writes(&mut self, name: &str, pin: &str, ty: &str) -> Vec<(i32, Val)> {
        let wires = self.sheet.wires.iter().cloned().enumerate();
        let mut writes = Vec::new();
        for (index, wire) in wires.filter(|(_, wire)| wire.to.0 == name && wire.to.1 == pin).collect::<Vec<_>>() {
            let value = if wire.delayed { self.in_transit.get(&index).cloned() } else { self.carried(&wire) };
            let Some(value) = value else { continue };
            match convert(&value, ty) {
                _ if ty == "trigger" && value == Val::Bool(false) => self.note("false at a trigger"),
                None => self.fault(name, "dropped write"),
                Some(converted) => {
                    self.note(if wire.delayed { "delayed" } else { "instant" });
                    if converted != value {
                        self.note(&format!("converted to {ty}"));
                    }
                    writes.push((wire.priority, converted));
                }
            }
        }
        writes
    }

    fn settle(&mut self, name: &str) {
        if !self.settled.insert(name.into()) {
            return;
        }
        let kind = self.sheet.parts[name].kind.clone();
        let (mut written, mut queue) = (Vec::new(), Vec::new());
        for (pin, ty) in pins(&kind).0 {
            let writes = self.writes(name, pin, ty);
            let Some(best) = writes.iter().map(|(priority, _)| *priority).max() else { continue };
            written.push(*pin);
            if is_queue(&kind, pin) {
                self.note(if writes.len() > 1 { "long queue" } else { "short queue" });
                queue.extend(writes.into_iter().map(|(_, value)| value));
                continue;
            }
            let (_, winner) = writes.iter().rfind(|(priority, _)| *priority == best).unwrap();
            for (priority, _) in writes.iter().filter(|(_, value)| value != winner) {
                self.note(if *priority == best { "lost a tie" } else { "lost on priority" });
            }
            self.held.insert(end(name, pin), winner.clone());
        }
        if !written.is_empty() {
            self.run_part(name, &kind, &written, queue);
        }
    }

    fn run_part(&mut self, name: &str, kind: &str, written: &[&str], queue: Vec<Val>) {
        let (a, b) = (self.number(name, "a"), self.number(name, "b"));
        match kind {
            _ if GATES.contains(&kind) => self.run_gate(name, kind),
            _ if SUMS.contains(&kind) => {
                let results = [a + b, a - b, a * b, a / b, a.rem_euclid(b) % b, a.min(b), a.max(b)];
                match results[SUMS.iter().position(|sum| *sum == kind).unwrap()] {
                    result if result.is_finite() => self.fire(name, "out", Val::Number(result)),
                    _ => self.fault(name, "not finite"),
                }
            }
            "compare" => {
                for (pin, holds) in [("less", a < b), ("equal", a == b), ("greater", a > b)] {
                    self.fire(name, &format!("is_{pin}"), Val::Bool(holds));
                    if holds {
                        self.fire(name, pin, Val::Event);
                    }
                }
            }
            "variable" => {
                let sum: f64 = queue.iter().map(|add| if let Val::Number(add) = add { *add } else { f64::NAN }).sum();
                match self.number(name, "set") + sum {
                    total if total.is_finite() => drop(self.held.insert(end(name, "set"), Val::Number(total))),
                    _ => self.fault(name, "overflow"),
                }
                self.fire(name, "out", self.get(name, "set").unwrap());
            }
            "hold" if written.contains(&"query") => self.fire(name, "out", self.get(name, "in").unwrap()),
            "broadcast" => self.fire(name, "out", self.get(name, "in").unwrap()),
            "switch" if written.contains(&"in") && self.flag(name, "enabled") => {
                self.fire(name, "out", self.get(name, "in").unwrap());
            }
            "splice" => {
                let text = |pin| if let Some(Val::Text(text)) = self.get(name, pin) { text } else { unreachable!() };
                match ["a", "b", "c", "d"].map(text).concat() {
                    joined if joined.len() <= 1024 => self.fire(name, "out", Val::Text(joined)),
                    _ => self.fault(name, "text too long"),
                }
            }
            "timer" if written.contains(&"stop") => drop(self.held.remove(&end(name, "due"))),
            "timer" if written.contains(&"start") => {
                let due = f64::from(self.tick) + ticks(self.number(name, "seconds"));
                self.held.insert(end(name, "due"), Val::Number(due));
            }
            "log" => self.log.extend(queue.into_iter().map(|value| (self.tick, name.into(), value))),
            _ => {}
        }
    }

    fn run_gate(&mut self, name: &str, kind: &str) {
        let (a, b) = (self.flag(name, "a"), self.flag(name, "b"));
        let results = [a && b, a || b, a != b, !(a && b), !(a || b), a == b, !a];
        let out = results[GATES.iter().position(|gate| *gate == kind).unwrap()];
        if out != self.flag(name, "previous") {
            self.fire(name, if out { "rose" } else { "fell" }, Val::Event);
        }
        self.held.insert(end(name, "previous"), Val::Bool(out));
        self.fire(name, "out", Val::Bool(out));
    }
}

fn plain(value: &Value) -> Val {
    match value {
        Value::Event => Val::Event,
        Value::Number(number) => Val::Number(*number),
        Value::Bool(flag) => Val::Bool(*flag),
        Value::Text(text) => Val::text(text),
        Value::Contacts(_) => panic!("these sheets have no sensors"),
    }
}

#[test]
fn the_vm_logs_and_faults_as_the_naive_interpreter_does_on_random_sheets() {
    const TICKS: u32 = 24;
    let folder = Folder::new();
    let (mut used, mut lines) = (BTreeMap::<String, usize>::new(), 0);
    for seed in 0..600 {
        let recipe = Recipe { kinds: &TABLE_KINDS, parts: 4 + seed as usize % 16, ..Recipe::default() };
        let sheet = recipe.sheet(&mut Random::new(seed));
        let text = sheet.rover_file(&[]);
        folder.write("random.rover", &text);
        let mut game = folder.game("yard.scenario", &["random.rover"]);
        let log: Vec<_> =
            play(&mut game, TICKS).iter().map(|it| (it.tick, it.part.clone(), plain(&it.value))).collect();
        let naive = Interpreter::run(&sheet, TICKS);
        for line in 0..log.len().max(naive.log.len()) {
            assert_eq!(log.get(line), naive.log.get(line), "seed {seed}:\n{text}");
        }
        let netlist = &game.brain(Some(0)).analysis.netlist;
        let faulty: BTreeSet<_> = game.faults().keys().map(|site| netlist.path(site.node)).collect();
        assert_eq!(faulty, naive.faulty.into_iter().collect(), "seed {seed}:\n{text}");
        lines += log.len();
        naive.used.into_keys().for_each(|rule| *used.entry(rule).or_default() += 1);
    }
    assert!(lines > 20_000, "only {lines} lines were logged");
    let rules = "instant, delayed, value, source, source never fired, silent on false, open gate, shut gate, \
        lost a tie, lost on priority, long queue, false at a trigger, dropped write, not finite, overflow, \
        text too long, converted to number, converted to bool, converted to text, converted to trigger";
    let outputs = TABLE_KINDS.iter().flat_map(|kind| pins(kind).1.iter().map(move |(pin, _)| format!("{kind}.{pin}")));
    for rule in rules.split(", ").map(String::from).chain(outputs) {
        assert!(used.get(&rule) >= Some(&3), "too few sheets exercise `{rule}`: {used:#?}");
    }
}
