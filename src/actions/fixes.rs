//! The one edit that mends a lint, where there is one.

use glam::Vec2;

use crate::base::{Diagnostic, Lint, Name, Subject, Type, Value};
use crate::catalog::{Catalog, Component};
use crate::design::{Design, Facing, Part, PinRef, Side, Wire};
use crate::wiring::Analysis;

/// The one edit that mends a [`Lint`], which the editor offers beside the warning.
pub struct Fix {
    /// Such as "Remove it".
    pub title: String,
    edit: Edit,
}

enum Edit {
    Put(Name, Part),
    Add(Part),
    Remove(Name),
    Rewire(usize, Wire),
}

impl Fix {
    pub fn of(problem: &Diagnostic, analysis: &Analysis, catalog: &Catalog) -> Option<Self> {
        let sheet = &analysis.design().sheet;
        let mounting = analysis.mounting.as_ref();
        let has_room = |component: &Component| {
            let cells = component.hardware.as_ref().map(|hardware| hardware.cells);
            mounting
                .zip(cells)
                .is_some_and(|(mounting, cells)| mounting.free_cells(Facing::Front.footprint(cells)).next().is_some())
        };
        let (title, edit) = match (problem.lint?, &problem.subject) {
            (Lint::NoMover, _) => {
                let drive = mounting?.chassis.drive;
                let moves = |component: &&std::sync::Arc<Component>| {
                    component.hardware.as_ref().is_some_and(|own| own.propels && !own.is_wild && own.works_with(drive))
                };
                let mover = catalog.components().filter(moves).find(|component| has_room(component))?;
                (format!("Add a {}", mover.title), Edit::Add(Part::of_kind(&mover.kind)))
            }
            (Lint::TooHeavy, _) => {
                let mounting = mounting?;
                let lifters =
                    || mounting.parts.iter().filter(|part| part.facing == Facing::Up && part.hardware().propels);
                let lifter = lifters().find(|part| has_room(&part.component))?;
                // Where it best balances the others.
                let others: Vec2 = lifters().map(|part| mounting.position(part)).sum();
                let footprint = Facing::Up.footprint(lifter.hardware().cells);
                let tilt = |at: &[i32; 2]| (others + mounting.chassis.position_of(*at, footprint)).length();
                let at = mounting.free_cells(footprint).min_by(|a, b| tilt(a).total_cmp(&tilt(b)));
                (
                    format!("Add another {}", lifter.component.title),
                    Edit::Add(Part { facing: Facing::Up, at, ..Part::of_kind(&lifter.component.kind) }),
                )
            }
            (Lint::Useless, Subject::Part(name)) => ("Remove it".to_owned(), Edit::Remove(name.clone())),
            (Lint::RotorFacing, Subject::Part(name)) => (
                "Turn it up".to_owned(),
                Edit::Put(name.clone(), Part { facing: Facing::Up, ..sheet.parts.get(name)?.clone() }),
            ),
            (Lint::NeverSet, Subject::Part(name)) => {
                let mut part = sheet.parts.get(name)?.clone();
                let is_unset = |pin: &&crate::catalog::Pin| {
                    pin.essential
                        && !part.set.contains_key(&pin.name)
                        && sheet.wires.iter().all(|wire| wire.to != PinRef::new(name, &pin.name))
                };
                let pin = analysis.part(name)?.component.inputs.iter().find(is_unset)?;
                let value = if pin.ty == Type::Bool { Value::Bool(true) } else { Value::Number(pin.range?[1]) };
                let title = format!("Set {} to {value}", pin.name);
                part.set.insert(pin.name.clone(), value);
                (title, Edit::Put(name.clone(), part))
            }
            (lint, &Subject::Wire(index)) => {
                let (title, wire) = rewired(lint, sheet.wires.get(index)?, analysis)?;
                (title, Edit::Rewire(index, wire))
            }
            _ => return None,
        };
        Some(Self { title, edit })
    }

    /// `design` is the one that the lint is of.
    pub fn apply(self, design: &mut Design) {
        match self.edit {
            Edit::Put(name, part) => {
                design.sheet.parts.insert(name, part);
            }
            Edit::Add(part) => {
                design.sheet.add_part(&part.kind.name().clone(), part);
            }
            Edit::Remove(name) => design.sheet.remove_parts(|other| *other == *name),
            Edit::Rewire(index, wire) => design.sheet.wires[index] = wire,
        }
    }
}

fn rewired(lint: Lint, wire: &Wire, analysis: &Analysis) -> Option<(String, Wire)> {
    let first_output = |part: &Name, ty: Type| {
        Some(PinRef::new(part, &analysis.part(part)?.component.outputs.iter().find(|pin| pin.ty == ty)?.name))
    };
    let from = match lint {
        Lint::Tied => {
            return Some((
                "Give this one priority".to_owned(),
                Wire { priority: wire.priority.checked_add(1)?, ..wire.clone() },
            ));
        }
        Lint::RestartsTimer => first_output(&wire.from.part, Type::Trigger)?,
        // The switch's output carries a mode's name, which only a trigger or a constant can do without.
        Lint::MissedEvent if wire.source.is_none() => {
            let to = analysis.part(&wire.to.part)?;
            let takes = to.component.pin(Side::In, analysis.pin(to, Side::In, &wire.to.pin)?).ty;
            if wire.value.is_none() && takes != Type::Trigger {
                return None;
            }
            first_output(&wire.modes.first()?.part, Type::Text)?
        }
        _ => return None,
    };
    Some((format!("Wire it from {from}"), Wire { from, ..wire.clone() }))
}
