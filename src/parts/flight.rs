//! Hardware for flying. A thruster that faces up is a drive part like any other.

use glam::{Vec2, Vec3};

use super::host::HardwareContext;
use super::{Blueprint, Definition};
use crate::base::{TICK_SECONDS, math};
use crate::catalog::Unit::{self, Degrees, DegreesPerSecond, Metres, MetresPerSecond};
use crate::world::Attitude;

pub const DRIVES: &[Definition] = &[("rotor", rotor)];
pub const SENSORS: &[Definition] = &[("level", level), ("altitude_sensor", altitude_sensor)];

/// Degrees a second that the blades are drawn turning at, idle and at full thrust.
const BLADE_SPEED: [f32; 2] = [200.0, 1700.0];

fn rotor(part: &mut Blueprint) {
    let force = part.stat("force", Unit::Newtons, [1.0, 1e5]);
    let lean = part.stat("lean", Degrees, [0.0, 85.0]);
    let hardware = part.hardware_mut();
    hardware.propels = true;
    hardware.thrust = [0.0, force];
    hardware.is_rotor = true;
    let thrust = part.limited(
        "thrust",
        Unit::None,
        [0.0, 1.0],
        0.0,
        "Pulls the rover the way that the rotor faces. Leaning trades lift for speed.",
    );
    let heading = part.measure("heading", Degrees, 0.0, "The heading to turn to, left of east.");
    let pitch = part.limited_angle(
        "pitch",
        lean,
        "How far to raise the nose. A negative pitch flies forward, and aims fixed weapons down.",
    );
    let roll = part.limited_angle("roll", lean, "How far to lower the right side, which flies to the right.");
    part.essential(thrust.input.0);
    part.acts(move |io, context| {
        let share = thrust.get(io);
        let push = context.basis().x_axis * force;
        let pose = context.pose();
        pose.twirl = (pose.twirl + (BLADE_SPEED[0] + BLADE_SPEED[1] * share) * TICK_SECONDS) % 360.0;
        pose.power = share;
        // Its own control cancels the torque of where it is mounted, for as long as it turns.
        context.hardware_state.controls.force += push * share;
        if share > 0.0 {
            let tilt = Vec2::new(roll.get(io), -pitch.get(io)).map(f32::to_radians);
            context.hardware_state.controls.attitude = Some(Attitude { heading: heading.degrees(io), tilt });
        }
    });
}

fn level(part: &mut Blueprint) {
    let angle = part.reading(
        "angle",
        Degrees,
        "The tilt about its facing, every tick. Facing front: right side down. Facing left: nose down.",
    );
    let rate = part.reading("rate", DegreesPerSecond, "How fast that changes.");
    part.senses(move |io, context| {
        let own = context.basis();
        let up = context.body.to_own(Vec3::Z);
        angle.number(io, math::bearing_of(Vec2::new(up.dot(own.z_axis), up.dot(own.y_axis))));
        rate.number(io, context.body.turning().dot(own.x_axis).to_degrees());
    });
}

fn altitude_sensor(part: &mut Blueprint) {
    let altitude =
        part.reading("altitude", Metres, "Above whatever is directly below: the floor, a wall or a rover. Every tick.");
    let climb = part.reading("climb", MetresPerSecond, "How fast the rover rises.");
    part.senses(move |io, HardwareContext { world, body, id, .. }| {
        altitude.number(io, (body.position.z - world.support(body.position, Some(*id)).height).max(0.0));
        climb.number(io, body.climb);
    });
}
