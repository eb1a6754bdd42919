//! Hardware that carries or protects.

use super::{Blueprint, Definition};
use crate::base::{TICK_SECONDS, Type, math};
use crate::catalog::Unit::{self, Degrees};
use crate::wiring::Mounting;

pub const BEHAVIOURS: &[Definition] = &[("turret", turret), ("armour", armour), ("deadweight", |_| {})];

fn turret(part: &mut Blueprint) {
    let step = part.stat("turn_rate", Unit::DegreesPerSecond, [1.0, 5400.0]) * TICK_SECONDS;
    let steepest = part.stat("elevation", Degrees, [0.0, 90.0]);
    part.hardware_mut().carries = part.stat("seats", Unit::None, [1.0, 6.0]) as usize;
    let angle =
        part.measure("angle", Degrees, 0.0, "Where to point, left of its facing. A bearing can be wired straight in.");
    let elevation = part.limited_angle(
        "elevation",
        steepest,
        "How far to point up. Away from the edge of the deck, it points down by 10° at most.",
    );
    part.hardware_mut().tilt_input = Some(elevation.input.0.0);
    let pointing = part.reading("pointing", Degrees, "Where it points now, every tick.");
    let aimed = part.output("aimed", Type::Bool, "Whether it has reached `angle`, every tick.");
    part.senses(move |io, context| {
        pointing.number(io, context.pose().yaw);
        aimed.flag(io, context.pose().yaw == angle.degrees(io));
    });
    part.acts(move |io, context| {
        let wanted = elevation.get(io).max(if context.mount().is_at_edge { -90.0 } else { -Mounting::DIP_OVER_DECK });
        let pose = context.pose();
        pose.swing_toward(angle.degrees(io), step);
        pose.pitch = math::approach(pose.pitch, wanted, step);
    });
}

fn armour(part: &mut Blueprint) {
    part.hardware_mut().health = part.stat("health", Unit::None, [0.0, 1e5]);
}
