//! Pins for the things on a sheet that the catalog does not describe: LSIs, borders, Interconnects.

use crate::base::{Name, PinId, Type};
use crate::catalog::{Component, Family, Flow, Pin};
use crate::design::{Design, Ports, Side};

fn pins(ports: &Ports) -> Vec<Pin> {
    let pin = |(name, port): (&Name, &crate::design::Port)| Pin {
        name: name.clone(),
        ty: port.ty,
        help: port.help.clone(),
        default: port.default.clone(),
        ..Pin::default()
    };
    ports.iter().map(pin).collect()
}

impl Component {
    pub fn pins(&self, side: Side) -> &[Pin] {
        if side == Side::In { &self.inputs } else { &self.outputs }
    }

    pub fn pin(&self, side: Side, pin: PinId) -> &Pin {
        &self.pins(side)[pin.index()]
    }

    /// An LSI as the sheets that use it see it.
    pub fn of_lsi(file_name: &str, design: &Design) -> Self {
        Self {
            kind: file_name.into(),
            title: design.name.clone(),
            icon: "chip".into(),
            help: design.description.clone(),
            family: Family::Chips,
            inputs: design.lsi().map(|lsi| pins(&lsi.inputs)).unwrap_or_default(),
            outputs: design.lsi().map(|lsi| pins(&lsi.outputs)).unwrap_or_default(),
            flow: Flow::Chip,
            ..Self::default()
        }
    }
}

/// One side of an LSI's border, from inside: its inputs are where wires start.
pub fn border(side: Side, ports: &Ports) -> Component {
    let component =
        Component { kind: side.name().into(), family: Family::Chips, flow: Flow::Chip, ..Component::default() };
    match side {
        Side::In => Component { title: "Inputs".into(), outputs: pins(ports), ..component },
        Side::Out => Component { title: "Outputs".into(), inputs: pins(ports), ..component },
    }
}

/// An Interconnect shows the pins of its Default Hardware.
pub fn interconnect(plain: &Component, default: Option<&Component>) -> Component {
    let Some(default) = default else { return plain.clone() };
    Component {
        icon: default.icon.clone(),
        inputs: default.inputs.clone(),
        outputs: default.outputs.clone(),
        ..plain.clone()
    }
}

/// A part that could not be understood. It gains whatever pins its wires name.
pub fn unknown(kind: &Name) -> Component {
    Component { kind: kind.clone(), title: kind.clone(), icon: "?".into(), ..Component::default() }
}

/// What a port becomes once flattened.
pub fn relay(ty: Type) -> Component {
    Component {
        inputs: vec![Pin::new("in", ty, "")],
        outputs: vec![Pin::new("out", ty, "")],
        flow: Flow::Relay,
        ..Component::default()
    }
}
