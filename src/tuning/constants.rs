//! The constants that a rover's own sheet marks with `tune`.

use crate::base::{Name, Value};
use crate::design::{Bounds, Design, Side};
use crate::wiring::Analysis;

/// A value that a design marks as tunable, with the range that a [`super::Tuner`] may try.
#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    /// Such as `drive.gain`, or `feeler.seen → drive.bearing`.
    pub name: String,
    pub bounds: Bounds,
    /// As the design has it.
    pub value: f64,
    place: ConstantPlace,
}

#[derive(Clone, Debug, PartialEq)]
enum ConstantPlace {
    Setting { part: Name, key: Name },
    Wire(usize),
}

/// Parts' first, then wires'. A mark that the checker refuses is not among them.
pub fn tunable_constants(analysis: &Analysis) -> Vec<Constant> {
    let sheet = &analysis.design().sheet;
    let of_parts = sheet.parts.values().zip(&analysis.sheets[0].parts).flat_map(|(part, resolved)| {
        part.tune.iter().filter_map(move |(marked, &bounds)| {
            let pin = |key: &str| analysis.pin(resolved, Side::In, key);
            // `set` may know an LSI's input by a name that it once had.
            let key = part.set.keys().find(|key| pin(key) == pin(marked)).unwrap_or(marked).clone();
            let name = format!("{}.{marked}", resolved.name);
            let value = resolved.tunable_start(pin(marked)?)?;
            Some(Constant { name, bounds, value, place: ConstantPlace::Setting { part: resolved.name.clone(), key } })
        })
    });
    let of_wires = sheet.wires.iter().enumerate().filter_map(|(index, wire)| {
        let bounds = wire.tune?;
        let value = wire.value.as_ref()?.as_number()?;
        Some(Constant {
            name: format!("{} → {}", wire.from, wire.to),
            bounds,
            value,
            place: ConstantPlace::Wire(index),
        })
    });
    of_parts.chain(of_wires).collect()
}

/// Gives the design that `constants` came from a value for each.
pub fn set_constants(design: &mut Design, constants: &[Constant], values: &[f64]) {
    for (constant, &value) in constants.iter().zip(values) {
        match &constant.place {
            ConstantPlace::Setting { part, key } => {
                design.sheet.parts[part].set.insert(key.clone(), Value::Number(value));
            }
            ConstantPlace::Wire(index) => design.sheet.wires[*index].value = Some(Value::Number(value)),
        }
    }
}
