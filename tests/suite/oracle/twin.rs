//! A nested design rewritten as one sheet, with ordinary parts doing what its ports and links did.

use std::collections::BTreeMap;

use super::generate::Face;
use super::naive::convert;
use super::nested::Nested;
use super::plan::{End, Part, Port, Sheet, Val, Wire, end};

/// Stands for `/` in the twin's names. Both sort before letters and digits, so logs keep their order.
pub const SLASH: &str = "-";

/// One use of a sheet.
#[derive(Clone, Default)]
struct Context {
    prefix: String,
    /// Each list of modes must hold for a wire into an Interconnect.
    interconnect_gates: Vec<Vec<End>>,
    output_gate: Vec<End>,
    priority: i32,
}

struct Twin<'a> {
    design: &'a Nested,
    flat: Sheet,
    /// Where each input port's starting value leads, in wire order, with the priority.
    carriers: Vec<(String, End, i32)>,
    /// The type and the own starting value of each input port, by the name of its part.
    ports: BTreeMap<String, (&'static str, Option<Val>)>,
    /// Each Hold that stands for a `source`, with its Switch and its port.
    holds: Vec<[String; 3]>,
}

pub fn flatten(design: &Nested) -> Sheet {
    let mut twin =
        Twin { design, flat: Sheet::default(), carriers: Vec::new(), ports: BTreeMap::new(), holds: Vec::new() };
    twin.expand(&design.rover, &Context::default());
    twin.set_starting_values();
    twin.flat
}

/// A part that converts as a port of this type does and changes nothing else, with its input and output.
fn port_part(ty: &str) -> (Part, &'static str, &'static str) {
    match ty {
        "number" => (Part::of_kind("add"), "a", "out"),
        "bool" => (Part::of_kind("or"), "a", "out"),
        "text" => (Part::of_kind("splice"), "a", "out"),
        "trigger" => (part_with("counter", "limit", Val::Number(1.0)), "up", "reached"),
        "contacts" => {
            let mut all = part_with("filter_team", "team", Val::Number(0.5));
            all.set.insert("exclude".into(), Val::Bool(true));
            (all, "in", "contacts")
        }
        _ => (Part::of_kind("broadcast"), "in", "out"),
    }
}

fn part_with(kind: &str, pin: &str, value: Val) -> Part {
    Part { set: [(pin.into(), value)].into(), ..Part::of_kind(kind) }
}

impl Twin<'_> {
    fn extra(&mut self, part: Part) -> String {
        let name = format!("extra{}", self.flat.parts.len());
        self.flat.parts.insert(name.clone(), part);
        name
    }

    fn join(&mut self, from: &End, to: End) {
        self.flat.wires.push(Wire { from: from.clone(), to, ..Wire::default() });
    }

    fn expand(&mut self, sheet: &Sheet, context: &Context) {
        let prefix = &context.prefix;
        let qualified =
            |modes: &[End]| modes.iter().map(|(part, mode)| (format!("{prefix}{part}"), mode.clone())).collect();
        for (name, part) in sheet.parts.iter().filter(|(_, part)| part.hardware.is_none()) {
            let Some(lsi) = self.design.lsis.get(&part.kind) else {
                self.flat.parts.insert(format!("{prefix}{name}"), part.clone());
                continue;
            };
            let inner = Context {
                prefix: format!("{prefix}{name}{SLASH}"),
                interconnect_gates: [context.interconnect_gates.clone(), vec![qualified(&part.modes)]].concat(),
                output_gate: qualified(&part.modes),
                priority: context.priority + part.priority,
            };
            for port in lsi.inputs.iter().chain(&lsi.outputs) {
                self.flat.parts.insert(format!("{}{}", inner.prefix, port.name), port_part(port.ty).0);
            }
            for Port { name, ty, default } in &lsi.inputs {
                let start = part.set.get(name).or(default.as_ref()).and_then(|value| convert(value, ty));
                self.ports.insert(format!("{}{name}", inner.prefix), (ty, start));
            }
            self.expand(lsi, &inner);
        }
        for wire in &sheet.wires {
            let mut gates: Vec<Vec<End>> = vec![qualified(&wire.modes)];
            let mut priority = wire.priority;
            if wire.to.0 == "out" {
                gates.push(context.output_gate.clone());
            } else if sheet.parts[&wire.to.0].hardware.is_some() {
                gates.extend(context.interconnect_gates.clone());
                priority += context.priority;
            }
            self.route(sheet, prefix, &Wire { priority, ..wire.clone() }, gates);
        }
    }

    /// Where a pin is in the twin, if anywhere.
    fn pin(&self, sheet: &Sheet, prefix: &str, (name, pin): &End, is_input: bool) -> Option<End> {
        let port = |prefix: &str, lsi: &Sheet| {
            let (_, input, output) = port_part(lsi.inputs.iter().chain(&lsi.outputs).find(|it| it.name == *pin)?.ty);
            Some((format!("{prefix}{pin}"), if is_input { input } else { output }.into()))
        };
        let Some(part) = sheet.parts.get(name) else { return port(prefix, sheet) };
        if part.is_instance {
            return port(&format!("{prefix}{name}{SLASH}"), &self.design.lsis[&part.kind]);
        } else if part.hardware.is_none() {
            return Some((format!("{prefix}{name}"), pin.clone()));
        }
        let link = self.design.links.iter().find(|link| link.path.replace('/', SLASH) == format!("{prefix}{name}"))?;
        let (pin, face) = (link.pins.get(pin).unwrap_or(pin), Face::of_kind(&self.design.rover.parts[&link.to].kind));
        if is_input { face.inputs } else { face.outputs }.iter().any(|it| it.name == *pin).then(|| end(&link.to, pin))
    }

    fn route(&mut self, sheet: &Sheet, prefix: &str, wire: &Wire, gates: Vec<Vec<End>>) -> Option<()> {
        let (from, to) = (self.pin(sheet, prefix, &wire.from, false)?, self.pin(sheet, prefix, &wire.to, true)?);
        let mut leg = Wire { from: from.clone(), value: wire.value.clone(), ..Wire::default() };
        if let Some(source) = &wire.source {
            let source = self.pin(sheet, prefix, &end(&wire.from.0, source), false)?;
            if sheet.parts.get(&wire.from.0).is_some_and(|part| !part.is_instance) {
                leg.source = Some(source.1);
            } else {
                leg.from = self.latest(&source, &from);
            }
        } else if wire.from.0 == "in" && wire.value.is_none() && wire.to.0 != "out" {
            self.carriers.push((from.0, to.clone(), wire.priority));
        }
        // One wire has one list of modes, so each further list takes another wire.
        for modes in gates.into_iter().filter(|modes| !modes.is_empty()) {
            if !leg.modes.is_empty() {
                let relay = self.extra(Part::of_kind("broadcast"));
                self.flat.wires.push(Wire { to: end(&relay, "in"), ..leg });
                leg = Wire { from: end(&relay, "out"), ..Wire::default() };
            }
            leg.modes = modes;
        }
        self.flat.wires.push(Wire { to, priority: wire.priority, delayed: wire.delayed, ..leg });
        Some(())
    }

    /// An output that gives the latest value of the port `source` when `cue` fires, once there is such a value.
    fn latest(&mut self, source: &End, cue: &End) -> End {
        let [hold, switch] = ["hold", "switch"].map(|kind| self.extra(Part::of_kind(kind)));
        let has_fired = self.extra(part_with("select", "if_false", Val::Bool(true)));
        self.join(source, end(&hold, "in"));
        self.join(source, end(&has_fired, "if_true"));
        self.join(cue, end(&hold, "query"));
        self.join(&end(&has_fired, "out"), end(&switch, "enabled"));
        self.join(&end(&hold, "out"), end(&switch, "in"));
        self.holds.push([hold, switch.clone(), source.0.clone()]);
        end(&switch, "out")
    }

    /// The starting value that wins among those that ports carry to an input.
    fn arriving(&self, input: impl Fn(&End) -> bool, ty: &str) -> Option<Val> {
        let rivals = self.carriers.iter().filter(|(_, to, _)| input(to));
        let rivals = rivals.filter_map(|(port, _, priority)| Some((priority, convert(&self.start(port)?, ty)?)));
        rivals.max_by_key(|(priority, _)| *priority).map(|(_, value)| value)
    }

    fn start(&self, port: &str) -> Option<Val> {
        let (ty, own) = self.ports.get(port).filter(|(ty, _)| *ty != "trigger")?;
        self.arriving(|(part, _)| part == port, ty).or(own.clone())
    }

    fn set_starting_values(&mut self) {
        let mut starts = Vec::new();
        for (_, to, _) in self.carriers.iter().filter(|(_, to, _)| !self.ports.contains_key(&to.0)) {
            let inputs = Face::of_kind(&self.flat.parts[&to.0].kind).inputs;
            let pin = inputs.iter().find(|pin| pin.name == to.1 && pin.holds_value);
            starts.extend(pin.and_then(|pin| Some((to.clone(), self.arriving(|other| other == to, pin.ty)?))));
        }
        for [hold, switch, port] in &self.holds {
            if let Some(value) = self.start(port) {
                starts.extend([(end(hold, "in"), value), (end(switch, "enabled"), Val::Bool(true))]);
            }
        }
        for ((part, pin), value) in starts {
            self.flat.parts.get_mut(&part).unwrap().set.insert(pin, value);
        }
    }
}
