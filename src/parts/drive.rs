//! Hardware that moves a rover.

use glam::Vec2;

use super::{Blueprint, Definition};
use crate::catalog::{Drive, Glow, Unit};

pub const BEHAVIOURS: &[Definition] = &[
    ("engine", engine),
    ("steering", steering),
    ("treads", treads),
    ("brake", brake),
    ("thruster", thruster),
    ("spin_thruster", spin_thruster),
];

const EITHER_WAY: [f32; 2] = [-1.0, 1.0];

fn engine(part: &mut Blueprint) {
    part.hardware_mut().propels = true;
    part.hardware_mut().suits = vec![Drive::Wheeled, Drive::Treaded];
    let force = part.stat("force", Unit::Newtons, [1.0, 1e5]);
    let throttle = part.limited(
        "throttle",
        Unit::None,
        EITHER_WAY,
        0.0,
        "The share of top speed to make for; negative is reverse.",
    );
    part.essential(throttle.input.0);
    part.acts(move |io, context| {
        context.hardware_state.controls.engine_force += force;
        context.hardware_state.controls.engine_push += force * throttle.get(io);
    });
}

fn steering(part: &mut Blueprint) {
    part.hardware_mut().suits = vec![Drive::Wheeled];
    let lock = part.stat("lock", Unit::Degrees, [1.0, 80.0]);
    let angle =
        part.limited_angle("angle", lock, "Of the front wheels, to the left. A bearing can be wired straight in.");
    part.acts(move |io, context| context.hardware_state.controls.steering = angle.get(io));
}

fn treads(part: &mut Blueprint) {
    part.hardware_mut().suits = vec![Drive::Treaded];
    let left = part.limited("left", Unit::None, EITHER_WAY, 0.0, "The left tread's share of the throttle.");
    let right = part.limited("right", Unit::None, EITHER_WAY, 0.0, "The right tread's share of the throttle.");
    part.essential(left.input.0);
    part.essential(right.input.0);
    part.acts(move |io, context| context.hardware_state.controls.treads = Some(Vec2::new(left.get(io), right.get(io))));
}

fn brake(part: &mut Blueprint) {
    let force = part.limited("force", Unit::None, [0.0, 1.0], 0.0, "How hard to brake. It overrides the engine.");
    part.essential(force.input.0);
    part.acts(move |io, context| {
        context.hardware_state.controls.brake = context.hardware_state.controls.brake.max(force.get(io))
    });
}

fn thruster(part: &mut Blueprint) {
    part.hardware_mut().propels = true;
    let force = part.stat("force", Unit::Newtons, [1.0, 1e5]);
    part.hardware_mut().thrust = [-force, force];
    part.hardware_mut().glow = Some(Glow::Exhaust);
    let thrust = part.limited(
        "thrust",
        Unit::None,
        EITHER_WAY,
        0.0,
        "Pushes the rover the way that the thruster faces; negative pulls.",
    );
    part.essential(thrust.input.0);
    part.acts(move |io, context| {
        let push = context.basis().x_axis * force * thrust.get(io);
        let lever = context.mount().position.truncate() - context.body.rig.centre_of_mass;
        context.pose().power = thrust.get(io);
        context.hardware_state.controls.force += push;
        context.hardware_state.controls.torque += lever.extend(0.0).cross(push);
    });
}

fn spin_thruster(part: &mut Blueprint) {
    let torque = part.stat("torque", Unit::NewtonMetres, [1.0, 1e4]);
    let thrust =
        part.limited("thrust", Unit::None, EITHER_WAY, 0.0, "Turns the rover to the left; negative turns it right.");
    part.essential(thrust.input.0);
    part.acts(move |io, context| context.hardware_state.controls.torque.z += torque * thrust.get(io));
}
