//! A design as plain TOML data, with every default left out.

use serde::Serialize;
use toml::{Table, Value as Toml};

use super::{Bounds, BuildingPlan, Design, DesignBody, FORMAT, Facing, Kind, Link, Part, PinRef, Sheet, Wire};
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
        if let Some(value) = value {
            self.0.insert(key.to_owned(), value.into());
        }
        self
    }

    fn extended(mut self, keys: Table) -> Self {
        self.0.extend(keys);
        self
    }

    fn serialized(self, key: &str, value: &impl Serialize) -> Self {
        self.with(key, to_toml(value))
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
        DesignBody::Scenario(rules) => {
            // The referee's wires and parts stand between the scenario's own keys.
            let mut keys = to_table(rules);
            let lesson = keys.remove("lesson");
            let mut keys = with_short_floats(keys);
            let arena = keys.remove("arena");
            let head = head.with("description", &*design.description).extended(keys);
            head.rows(&design.sheet).maybe("arena", arena).parts(&design.sheet).maybe("lesson", lesson)
        }
    }
    .0
}

/// A building in a file of its own.
pub fn building_file(plan: &BuildingPlan) -> Table {
    Fields::default().with("format", FORMAT).extended(with_short_floats(to_table(plan))).0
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

pub fn scalar(value: &Value) -> Toml {
    match value {
        Value::Number(number) => Toml::Float(*number),
        Value::Bool(flag) => Toml::Boolean(*flag),
        Value::Event => Toml::Boolean(true),
        Value::Text(_) | Value::Contacts(_) => Toml::String(value.to_string()),
    }
}

fn to_toml(value: &impl Serialize) -> Toml {
    Toml::try_from(value).expect("a design holds only what TOML can")
}

fn to_table(value: &impl Serialize) -> Table {
    Table::try_from(value).expect("a design holds only what TOML can")
}

/// Gives each `f32` the fewest digits that read back the same. Widened as it is, 0.3 would become 0.30000001192.
fn with_short_floats(mut table: Table) -> Table {
    fn shorten(value: &mut Toml) {
        match value {
            Toml::Float(number) => *number = math::widen(*number as f32),
            Toml::Array(items) => {
                for item in items {
                    shorten(item);
                }
            }
            Toml::Table(table) => *table = with_short_floats(std::mem::take(table)),
            _ => {}
        }
    }
    for (_, value) in &mut table {
        shorten(value);
    }
    table
}
