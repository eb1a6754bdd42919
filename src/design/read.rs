//! Text to design. What makes no sense becomes a flaw on its item, except in a scenario's own keys, which must be sound.

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{
    Bounds, Design, DesignBody, DesignKind, Kind, Link, Lsi, Origin, Part, Parts, PinRef, Port, Ports, RoverSpec,
    Scenario, Sheet, Source, Test, Wire,
};
use crate::base::{Diagnostic, Name, Value};

type Item<'a> = Spanned<DeValue<'a>>;

const SHARED_KEYS: [&str; 7] = ["format", "name", "description", "wires", "links", "frames", "parts"];
const PART_KEYS: [&str; 11] =
    ["kind", "lsi", "set", "tune", "at", "facing", "on", "hardware", "modes", "priority", "pos"];
const WIRE_KEYS: [&str; 8] = ["from", "to", "value", "tune", "source", "priority", "delayed", "modes"];

/// Reads a design. It is called `default_name` unless it names itself.
pub fn read_design(text: &str, kind: DesignKind, default_name: &str) -> Result<Design, Diagnostic> {
    let text = Source::with_plain_line_ends(text);
    let (source, table) = Source::parse(&text)?;
    let mut reader = DesignReader { source: &source, flaws: Vec::new() };
    let mut design = Design::new_rover(default_name, "");
    let mut rest = DeTable::new();
    for (key, item) in table {
        match key.get_ref().as_ref() {
            "name" => design.name = reader.decode("name", item).unwrap_or(design.name),
            "description" => design.description = reader.decode("description", item).unwrap_or_default(),
            "wires" => design.sheet.wires = reader.list("wires", item, DesignReader::wire),
            "links" => design.sheet.links = reader.list("links", item, DesignReader::link),
            "frames" => {
                let rows = reader
                    .list("frames", item, |mut row, item| (row.decode("frames", item).unwrap_or_default(), row.flaws));
                for (frame, flaws) in rows {
                    design.sheet.frames.push(frame);
                    reader.flaws.extend(flaws);
                }
            }
            "parts" => design.sheet.parts = reader.parts(item),
            "moved" if kind == DesignKind::Lsi => design.sheet.moved = reader.decode("moved", item).unwrap_or_default(),
            _ => {
                rest.insert(key, item);
            }
        }
    }
    design.body = match kind {
        DesignKind::Rover => DesignBody::Rover(reader.rover(rest)),
        DesignKind::Lsi => DesignBody::Lsi(reader.lsi(rest)),
        DesignKind::Scenario => DesignBody::Scenario(Box::new(Scenario::read(&source, rest)?)),
    };
    design.origin = reader.origin(1);
    Ok(design)
}

/// Reads the parts and wires in pasted text, which may be a whole file.
pub fn read_fragment(text: &str) -> Result<Sheet, Diagnostic> {
    read_design(text, DesignKind::Lsi, "").map(|design| design.sheet)
}

/// Reads one item, and collects its flaws.
struct DesignReader<'a> {
    source: &'a Source,
    flaws: Vec<Diagnostic>,
}

impl DesignReader<'_> {
    fn nested(&self) -> Self {
        Self { source: self.source, flaws: Vec::new() }
    }

    fn origin(self, line: u32) -> Origin {
        Origin { line, flaws: (!self.flaws.is_empty()).then(|| self.flaws.into()) }
    }

    fn flaw(&mut self, line: u32, message: String) {
        self.flaws.push(Diagnostic::error(message).at_line(line));
    }

    fn unknown_key(&mut self, key: &str, item: &Item, noun: &str, known: &[&str]) {
        let flaw = Diagnostic::error(format!("{noun} has no key `{key}`")).at_line(self.source.line(item.span()));
        self.flaws.push(if SHARED_KEYS.contains(&key) {
            flaw.help(format!("`{key}` belongs at the top of the file, above the first [section]"))
        } else {
            flaw.suggest(key, known.iter().copied())
        });
    }

    fn decode<T: DeserializeOwned>(&mut self, key: &str, item: Item) -> Option<T> {
        match self.source.decode(key, item) {
            Ok(value) => Some(value),
            Err(flaw) => {
                self.flaws.push(flaw);
                None
            }
        }
    }

    fn table<'i>(&mut self, what: &str, example: &str, item: Item<'i>) -> DeTable<'i> {
        let span = item.span();
        if let DeValue::Table(table) = item.into_inner() {
            return table;
        }
        self.flaw(self.source.line(span), format!("{what} must be a table, such as {example}"));
        DeTable::new()
    }

    fn list<T>(&mut self, key: &str, item: Item, read: impl Fn(Self, Item) -> T) -> Vec<T> {
        let line = self.source.line(item.span());
        if let DeValue::Array(items) = item.into_inner() {
            return items.into_iter().map(|item| read(self.nested(), item)).collect();
        }
        self.flaw(line, format!("`{key}` must be a list in [brackets]"));
        Vec::new()
    }

    fn pin(&mut self, key: &str, item: Item) -> PinRef {
        match item.get_ref().as_str() {
            Some(text) => text.into(),
            None => self.decode::<Name>(key, item).map(|text| PinRef::from(&*text)).unwrap_or_default(),
        }
    }

    fn modes(&mut self, item: Item) -> Vec<PinRef> {
        self.decode::<Vec<String>>("modes", item).unwrap_or_default().iter().map(|mode| mode.as_str().into()).collect()
    }

    fn scalar(&mut self, key: &str, item: Item) -> Option<Value> {
        if item.get_ref().is_array() || item.get_ref().is_table() {
            self.flaw(
                self.source.line(item.span()),
                format!("`{key}` must be a number, true, false or text in quotes"),
            );
            return None;
        }
        self.decode(key, item)
    }

    fn rover(&mut self, table: DeTable) -> RoverSpec {
        let mut rover = RoverSpec::default();
        for (key, item) in table {
            match key.get_ref().as_ref() {
                "chassis" => {
                    rover.chassis_origin.line = self.source.line(item.span());
                    rover.chassis = self.decode("chassis", item).unwrap_or_default();
                }
                "texture" => rover.texture = self.decode("texture", item),
                "was" => rover.was = self.decode("was", item).unwrap_or_default(),
                key => self.unknown_key(
                    key,
                    &item,
                    "a rover",
                    &[&SHARED_KEYS[..], &["chassis", "texture", "was"]].concat(),
                ),
            }
        }
        rover
    }

    fn lsi(&mut self, table: DeTable) -> Lsi {
        let mut lsi = Lsi { version: 1, ..Lsi::default() };
        for (key, item) in table {
            match key.get_ref().as_ref() {
                "version" => lsi.version = self.decode("version", item).unwrap_or(1),
                "inputs" => lsi.inputs = self.ports("`inputs`", item),
                "outputs" => lsi.outputs = self.ports("`outputs`", item),
                "tests" => lsi.tests = self.list("tests", item, Self::test),
                key => {
                    let known = [&SHARED_KEYS[..], &["version", "inputs", "outputs", "moved", "tests"]].concat();
                    self.unknown_key(key, &item, "an LSI", &known);
                }
            }
        }
        lsi
    }

    fn ports(&mut self, what: &str, item: Item) -> Ports {
        let table = self.table(what, r#"{ speed = { type = "number" } }"#, item);
        let port = |(key, item): (Spanned<std::borrow::Cow<str>>, Item)| {
            let mut reader = self.nested();
            let port: Port = reader.decode(key.get_ref(), item).unwrap_or_default();
            (Name::from(key.get_ref().as_ref()), Port { origin: reader.origin(self.source.line(key.span())), ..port })
        };
        table.into_iter().map(port).collect()
    }

    fn test(mut self, item: Item) -> Test {
        let line = self.source.line(item.span());
        let test = self.decode("tests", item).unwrap_or_default();
        Test { origin: self.origin(line), ..test }
    }

    fn parts(&mut self, item: Item) -> Parts {
        let table = self.table("`parts`", r#"{ gun = { kind = "laser" } }"#, item);
        let mut parts = Parts::with_capacity_and_hasher(table.len(), rustc_hash::FxBuildHasher);
        for (key, item) in table {
            let name = key.get_ref().as_ref();
            if item.get_ref().is_array() && SHARED_KEYS.contains(&name) {
                self.unknown_key(name, &item, "`[parts]`", &[]);
            } else {
                parts.insert(name.into(), self.nested().part(self.source.line(key.span()), item));
            }
        }
        parts
    }

    fn part(mut self, line: u32, item: Item) -> Part {
        let mut part = Part::of_kind("");
        let mut kinds = 0;
        for (key, item) in self.table("a part", r#"{ kind = "laser" }"#, item) {
            match key.get_ref().as_ref() {
                key @ ("kind" | "lsi") => {
                    let name = self.decode(key, item).unwrap_or_default();
                    part.kind = if key == "kind" { Kind::Builtin(name) } else { Kind::Lsi(name) };
                    kinds += 1;
                }
                "set" => {
                    for (key, item) in self.table("`set`", "{ range = 10.0 }", item) {
                        let key = key.get_ref().as_ref();
                        if let Some(value) = self.scalar(key, item) {
                            part.set.insert(key.into(), value);
                        }
                    }
                }
                "tune" => {
                    for (key, item) in self.table("a part's `tune`", "{ range = [5.0, 20.0] }", item) {
                        if let Some(bounds) = self.bounds(item) {
                            part.tune.insert(key.get_ref().as_ref().into(), bounds);
                        }
                    }
                }
                "at" => part.at = self.pair("at", item),
                "facing" => part.facing = self.decode("facing", item).unwrap_or_default(),
                "on" => part.on = self.decode("on", item),
                "hardware" => part.hardware = self.decode("hardware", item),
                "modes" => part.modes = self.modes(item),
                "priority" => part.priority = self.decode("priority", item).unwrap_or_default(),
                // A place far off the canvas changes no behaviour, so it is laid out afresh.
                "pos" => part.pos = self.pair("pos", item).filter(|pos| pos.iter().all(|axis: &f32| axis.abs() < 1e7)),
                key => self.unknown_key(key, &item, "a part", &PART_KEYS),
            }
        }
        if kinds == 2 {
            self.flaw(line, "a part has either `kind` or `lsi`, not both".into());
        }
        Part { origin: self.origin(line), ..part }
    }

    fn pair<T: DeserializeOwned>(&mut self, key: &str, item: Item) -> Option<[T; 2]> {
        if item.get_ref().as_array().is_none_or(|numbers| numbers.len() != 2) {
            self.flaw(self.source.line(item.span()), format!("`{key}` must be two numbers, such as [3, 1]"));
            return None;
        }
        self.decode(key, item)
    }

    fn bounds(&mut self, item: Item) -> Option<Bounds> {
        let line = self.source.line(item.span());
        let ends: Option<Vec<f64>> = self.source.decode("tune", item).ok();
        let bounds = if let Some(&[low, high]) = ends.as_deref() { Bounds::new(low, high) } else { None };
        if bounds.is_none() {
            self.flaw(line, "`tune` needs a lower number and then a higher one, such as [0.5, 8.0]".into());
        }
        bounds
    }

    fn wire(mut self, item: Item) -> Wire {
        let line = self.source.line(item.span());
        let mut from = None;
        let mut to = None;
        let mut wire = Wire::default();
        for (key, item) in self.table("a wire", r#"{ from = "iff.seen", to = "laser.fire" }"#, item) {
            match key.get_ref().as_ref() {
                "from" => from = Some(self.pin("from", item)),
                "to" => to = Some(self.pin("to", item)),
                "value" => wire.value = self.scalar("value", item),
                "tune" => wire.tune = self.bounds(item),
                "source" => wire.source = self.decode("source", item),
                "priority" => wire.priority = self.decode("priority", item).unwrap_or_default(),
                "delayed" => wire.delayed = self.decode("delayed", item).unwrap_or_default(),
                "modes" => wire.modes = self.modes(item),
                key => self.unknown_key(key, &item, "a wire", &WIRE_KEYS),
            }
        }
        Wire { from: from.unwrap_or_default(), to: to.unwrap_or_default(), origin: self.origin(line), ..wire }
    }

    fn link(mut self, item: Item) -> Link {
        let line = self.source.line(item.span());
        let mut link = Link::default();
        for (key, item) in self.table("a link", r#"{ interconnect = "volley/eye", to = "sonar" }"#, item) {
            match key.get_ref().as_ref() {
                "interconnect" => link.interconnect = self.decode("interconnect", item).unwrap_or_default(),
                "to" => link.to = self.decode("to", item).unwrap_or_default(),
                "pins" => link.pins = self.decode::<IndexMap<_, _>>("pins", item).unwrap_or_default(),
                key => self.unknown_key(key, &item, "a link", &["interconnect", "to", "pins"]),
            }
        }
        Link { origin: self.origin(line), ..link }
    }
}
