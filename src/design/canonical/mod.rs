//! A design as plain TOML data, with every default left out.

mod scenario;

use toml::{Table, Value as Toml};

pub use scenario::building_file;

use super::{Bounds, Design, DesignBody, FORMAT, Facing, Kind, Link, Part, PinRef, Sheet, Wire};
use crate::base::{Value, math};

/// A table built key by key. Empty lists, tables and texts are left out.
#[derive(Default)]
struct Fields(Table);

impl Fields {
    fn with(mut self, key: &str, value: impl Into<Toml>) -> Self {
        let value = value.into();
        let empty = match &value {
            Toml::Array(items) => items.is_empty(),
            Toml::Table(table) => table.is_empty(),
            Toml::String(text) => text.is_empty(),
            _ => false,
        };
        if !empty {
            self.0.insert(key.to_owned(), value);
        }
        self
    }

    fn maybe(mut self, key: &str, value: Option<impl Into<Toml>>) -> Self {
        self.0.extend(value.map(|value| (key.to_owned(), value.into())));
        self
    }

    fn serialized(self, key: &str, value: &impl serde::Serialize) -> Self {
        match Toml::try_from(value) {
            Ok(value) => self.with(key, value),
            Err(error) => unreachable!("ports, tests, frames and pin maps hold only what TOML can: {error}"),
        }
    }

    fn rows(self, sheet: &Sheet) -> Self {
        self.with("wires", sheet.wires.iter().map(wire).collect::<Vec<_>>())
            .with("links", sheet.links.iter().map(link).collect::<Vec<_>>())
            .serialized("frames", &sheet.frames)
    }

    fn parts(self, sheet: &Sheet) -> Self {
        self.with(
            "parts",
            sheet.parts.iter().map(|(name, each)| (name.to_string(), part(each).into())).collect::<Table>(),
        )
    }
}

pub fn design(design: &Design) -> Table {
    let head = Fields::default().with("format", FORMAT).with("name", &*design.name);
    let described = |fields: Fields| fields.with("description", &*design.description).rows(&design.sheet);
    match &design.body {
        DesignBody::Rover(rover) => {
            let head = head.with("chassis", &*rover.chassis).maybe("texture", rover.texture.as_deref());
            described(head.serialized("was", &rover.was)).parts(&design.sheet)
        }
        DesignBody::Lsi(lsi) => described(head.with("version", lsi.version))
            .serialized("inputs", &lsi.inputs)
            .serialized("outputs", &lsi.outputs)
            .parts(&design.sheet)
            .serialized("moved", &design.sheet.moved)
            .serialized("tests", &lsi.tests),
        DesignBody::Scenario(rules) => head
            .with("description", &*design.description)
            .terms(rules)
            .rows(&design.sheet)
            .with("arena", scenario::arena(&rules.arena))
            .parts(&design.sheet)
            .lesson(&rules.lesson),
    }
    .0
}

pub fn sheet(sheet: &Sheet) -> Table {
    Fields::default().rows(sheet).parts(sheet).0
}

pub fn part(part: &Part) -> Table {
    let coordinate = |axis: f32| math::whole(axis.into()).map_or(Toml::from(axis), Toml::from);
    Fields::default()
        .with(if matches!(part.kind, Kind::Lsi(_)) { "lsi" } else { "kind" }, &**part.kind.name())
        .maybe("hardware", part.hardware.as_deref())
        .with("set", part.set.iter().map(|(name, value)| (name.to_string(), scalar(value))).collect::<Table>())
        .with("tune", part.tune.iter().map(|(name, own)| (name.to_string(), bounds(*own))).collect::<Table>())
        .maybe("at", part.at.map(Vec::from))
        .maybe("on", part.on.as_deref())
        .maybe("facing", (part.facing != Facing::Front).then(|| part.facing.name()))
        .with("modes", modes(&part.modes))
        .maybe("priority", (part.priority != 0).then_some(part.priority))
        .maybe("pos", part.pos.map(|pos| Vec::from(pos.map(coordinate))))
        .0
}

pub fn wire(wire: &Wire) -> Table {
    Fields::default()
        .with("from", wire.from.to_string())
        .with("to", wire.to.to_string())
        .maybe("value", wire.value.as_ref().map(scalar))
        .maybe("tune", wire.tune.map(bounds))
        .maybe("source", wire.source.as_deref())
        .maybe("priority", (wire.priority != 0).then_some(wire.priority))
        .maybe("delayed", wire.delayed.then_some(true))
        .with("modes", modes(&wire.modes))
        .0
}

pub fn link(link: &Link) -> Table {
    Fields::default().with("interconnect", &*link.interconnect).with("to", &*link.to).serialized("pins", &link.pins).0
}

fn bounds(bounds: Bounds) -> Toml {
    vec![bounds.low(), bounds.high()].into()
}

fn modes(modes: &[PinRef]) -> Vec<String> {
    modes.iter().map(PinRef::to_string).collect()
}

fn scalar(value: &Value) -> Toml {
    match value {
        Value::Number(number) => Toml::Float(*number),
        Value::Bool(flag) => Toml::Boolean(*flag),
        Value::Event => Toml::Boolean(true),
        Value::Text(_) | Value::Contacts(_) => Toml::String(value.to_string()),
    }
}
