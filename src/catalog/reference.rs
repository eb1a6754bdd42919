//! The catalog as a page of the manual, and as JSON.

use serde_json::{Value as Json, json};

use super::{Catalog, Chassis, Component, Family, Pin};

const INTRODUCTION: &str = "# Components

Every chassis and every kind of part. [Wiring](wiring.md) explains the types and how parts run.
`roverwire catalog --markdown` writes this page, and a test keeps it current.

## Chassis

| name | grid | size (m) | mass (kg) | cost | health | top speed (m/s) | turn rate (°/s) | |
|---|---|---|---|---|---|---|---|---|";

pub fn markdown(catalog: &Catalog) -> String {
    let mut lines = vec![INTRODUCTION.to_owned()];
    lines.extend(catalog.all_chassis().map(|chassis| chassis_row(chassis)));
    for family in Family::ALL {
        lines.push(format!("\n## {}", family.title()));
        for component in catalog.in_family(family) {
            describe(component, &mut lines);
        }
    }
    lines.join("\n") + "\n"
}

fn chassis_row(chassis: &Chassis) -> String {
    let Chassis { name, grid: [forward, left], size, mass, cost, health, top_speed, turn_rate, help, .. } = chassis;
    let size = format!("{}×{}×{}", size.x, size.y, size.z);
    format!(
        "| `{name}` | {forward}×{left} | {size} | {mass} | {cost} | {health} | {top_speed} | {turn_rate} | {help} |"
    )
}

fn describe(component: &Component, lines: &mut Vec<String>) {
    lines.push(format!("\n### `{}`: {}\n\n{}", component.kind, component.title, component.help));
    if let Some(hardware) = &component.hardware {
        lines.push(format!("\n{}.", hardware.summary()));
    }
    let row = |role: &str, name: &str, ty: String, help: &str| {
        format!("| {role} | `{name}` | {ty} | {} |", help.replace('|', "\\|"))
    };
    let settings = component.settings.iter().map(|setting| {
        let ty = format!("{}, starts at {}", setting.default.ty(), setting.default.spelled());
        row("setting", &setting.name, ty, &setting.help)
    });
    let inputs = component.inputs.iter().map(|pin| row("input", &pin.name, pin.summary(), &pin.help));
    let outputs = component.outputs.iter().map(|pin| row("output", &pin.name, pin.summary(), &pin.help));
    let rows: Vec<String> = settings.chain(inputs).chain(outputs).collect();
    if !rows.is_empty() {
        lines.push("\n| | name | type | |\n|---|---|---|---|".to_owned());
        lines.extend(rows);
    }
}

pub fn json(catalog: &Catalog) -> Json {
    let pins = |pins: &[Pin]| -> Vec<Json> {
        pins.iter()
            .map(|pin| {
                json!({
                    "name": pin.name, "type": pin.ty, "help": pin.help, "unit": pin.unit.symbol(),
                    "default": pin.default, "range": pin.range, "queue": pin.queue,
                })
            })
            .collect()
    };
    let describe = |component: &Component| {
        let settings =
            component.settings.iter().map(|s| json!({ "name": s.name, "help": s.help, "default": s.default }));
        json!({
            "kind": component.kind, "title": component.title, "family": component.family, "help": component.help,
            "inputs": pins(&component.inputs), "outputs": pins(&component.outputs),
            "settings": settings.collect::<Json>(),
            "hardware": component.hardware.as_ref().map(|h| json!({ "cells": h.cells, "mass": h.mass, "cost": h.cost })),
        })
    };
    catalog.components().map(|component| describe(component)).collect()
}
