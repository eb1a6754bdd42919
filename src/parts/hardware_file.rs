//! Reads hardware and chassis from a TOML file in `components/`.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

use super::{BEHAVIOURS, Blueprint};
use crate::base::{Diagnostic, Name, StableHasher, limits};
use crate::catalog::{CELL_METRES, Catalog, Chassis, Component, Hardware, Solid};
use crate::design::{LongLists, Source, check_name};
use crate::workspace::Location;
use crate::world::Mount;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ComponentFile {
    #[serde(default)]
    hardware: IndexMap<Name, Spanned<HardwareEntry>>,
    #[serde(default)]
    chassis: IndexMap<Name, Spanned<Chassis>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HardwareEntry {
    behaviour: Name,
    title: Name,
    help: Name,
    icon: Option<Name>,
    cells: [u8; 2],
    mass: f32,
    cost: u32,
    #[serde(default)]
    numbers: IndexMap<Name, f32>,
    #[serde(default)]
    model: Vec<Solid>,
    #[serde(default)]
    wild: bool,
}

impl HardwareEntry {
    fn digest(&self) -> u64 {
        let Self { behaviour, cells, mass, cost, numbers, wild, title: _, help: _, icon: _, model: _ } = self;
        let mut hasher = StableHasher::default();
        hasher.text(behaviour);
        for whole in [cells[0].into(), cells[1].into(), *cost, mass.to_bits(), u32::from(*wild)] {
            hasher.integer(whole);
        }
        let mut numbers: Vec<_> = numbers.iter().collect();
        numbers.sort_by_key(|(name, _)| *name);
        for (name, number) in numbers {
            hasher.text(name);
            hasher.floats(&[*number]);
        }
        hasher.finish()
    }
}

/// Adds everything in the file to `catalog`, or nothing if any of it is wrong.
pub fn load_components(location: &Location, catalog: &mut Catalog) -> Result<(), Diagnostic> {
    load_with(LongLists::Refused, location, catalog)
}

pub(super) fn load_with(lists: LongLists, location: &Location, catalog: &mut Catalog) -> Result<(), Diagnostic> {
    let text = location.read_text()?;
    let (hardware, chassis) = read(&text, lists, catalog).map_err(|problem| problem.in_file(location))?;
    if location.is_stock() {
        let digests = Arc::make_mut(&mut catalog.stock_digests);
        digests.extend(hardware.iter().filter_map(|own| Some((own.kind.clone(), own.hardware.as_ref()?.digest))));
        digests.extend(chassis.iter().map(|own| (own.name.clone(), own.digest())));
    }
    for component in hardware {
        catalog.add(component, None);
    }
    for chassis in chassis {
        catalog.add_chassis(chassis);
    }
    catalog.files.push((location.file_name().into(), text.into()));
    Ok(())
}

fn read(text: &str, lists: LongLists, catalog: &Catalog) -> Result<(Vec<Component>, Vec<Chassis>), Diagnostic> {
    let (source, table) = Source::parse(text)?;
    let file: ComponentFile = source.decode_table_with(lists, "component file", table)?;
    let blame = |name: &Name, line, problem: Diagnostic| Diagnostic {
        message: format!("`{name}`: {}", problem.message),
        ..problem.at_line(line)
    };
    let hardware = file.hardware.into_iter().map(|(kind, entry)| {
        let line = source.line(entry.span());
        hardware(&kind, entry.into_inner(), catalog).map_err(|problem| blame(&kind, line, problem))
    });
    let chassis = file.chassis.into_iter().map(|(name, entry)| {
        let line = source.line(entry.span());
        let chassis = Chassis { name: name.clone(), ..entry.into_inner() };
        check_chassis(&chassis).map(|()| chassis).map_err(|problem| blame(&name, line, problem))
    });
    Ok((hardware.collect::<Result<_, _>>()?, chassis.collect::<Result<_, _>>()?))
}

fn within(key: &str, numbers: &[f32], low: f32, high: f32) -> Result<(), Diagnostic> {
    match numbers.iter().find(|number| !(low..=high).contains(number)) {
        Some(number) => Err(Diagnostic::error(format!("`{key}` must be from {low} to {high}, not {number}"))),
        None => Ok(()),
    }
}

fn hardware(kind: &Name, entry: HardwareEntry, catalog: &Catalog) -> Result<Component, Diagnostic> {
    check_name(kind).map_err(Diagnostic::error)?;
    if catalog.component(kind).is_some_and(|existing| existing.hardware.is_none()) {
        return Err(Diagnostic::error("a built-in logic part has this name"));
    }
    within("cells", &entry.cells.map(f32::from), 1.0, limits::GRID_SIDE.into())?;
    within("mass", &[entry.mass], 0.0, 10_000.0)?;
    check_model(&entry.model)?;
    let behaviours =
        || BEHAVIOURS.iter().flat_map(|(family, list)| list.iter().map(|(name, define)| (*name, *family, *define)));
    let Some((_, family, define)) = behaviours().find(|(name, ..)| *name == &*entry.behaviour) else {
        let problem = Diagnostic::error(format!("there is no behaviour called `{}`", entry.behaviour));
        return Err(problem.suggest(&entry.behaviour, behaviours().map(|(name, ..)| name)));
    };
    let digest = entry.digest();
    let HardwareEntry { title, help, cells, mass, cost, model, numbers, wild, .. } = entry;
    let hardware = Some(Hardware { cells, mass, cost, model, is_wild: wild, digest, ..Hardware::default() });
    let icon = entry.icon.unwrap_or(entry.behaviour);
    let component =
        Component { kind: kind.clone(), title, icon, help, family, hardware, is_effect: true, ..Component::default() };
    Blueprint::hardware(component, numbers).build(define).map_err(Diagnostic::error)
}

fn check_model(model: &[Solid]) -> Result<(), Diagnostic> {
    for solid in model {
        within("size", &solid.size.to_array(), 0.001, 50.0)?;
        within("at", &solid.at.to_array(), -50.0, 50.0)?;
    }
    Ok(())
}

fn check_chassis(chassis: &Chassis) -> Result<(), Diagnostic> {
    check_model(&chassis.model)?;
    within("grid", &chassis.grid.map(f32::from), 1.0, limits::GRID_SIDE.into())?;
    // The grid fits on the deck, and nothing is so slim that it could pass through a wall in a tick.
    for axis in 0..2 {
        within("size", &[chassis.size[axis]], (f32::from(chassis.grid[axis]) * CELL_METRES).max(0.62), 5.0)?;
    }
    within("size", &[chassis.size.z], Mount::TURRET_HEIGHT + 0.02, 5.0)?;
    within("mass", &[chassis.mass], 1.0, 10_000.0)?;
    within("health", &[chassis.health], 1.0, 1e6)?;
    within("top_speed", &[chassis.top_speed], 0.0, crate::world::SPEED_LIMIT)?;
    within("turn_rate", &[chassis.turn_rate], 0.0, 680.0)?;
    within("grip", &[chassis.grip], 0.0, 10.0)
}
