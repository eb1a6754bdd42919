//! Turns engines, steering and thrust into changes of velocity.

use glam::{Vec2, Vec3};

use super::{Body, GRAVITY};
use crate::base::TICK_SECONDS;
use crate::base::math::{approach, direction, wrap_degrees_f32};
use crate::catalog::Drive;

/// No rover moves faster: at this speed even the smallest can't pass through a wall in one tick.
pub const SPEED_LIMIT: f32 = 9.0;
const SPIN_LIMIT: f32 = 12.0;
const WADING_SPEED: f32 = 2.0;
/// Engine force for each kilogram at which a chassis reaches its full top speed.
const AMPLE_ACCELERATION: f32 = 8.0;
const ROLLING_DRAG: f32 = 1.5;
/// Radians a second squared, for wheels and treads.
const TURN_ACCELERATION: f32 = 22.0;
/// Shares lost each second, off the ground or on an air cushion.
const AIR_DRAG: f32 = 0.3;
const SPIN_DRAG: f32 = 3.0;
/// A rotor turns a rover at this many times its error a second, up to a rate and an acceleration in radians.
const ROTOR_GAIN: f32 = 5.0;
const ROTOR_RATE: f32 = 2.6;
const ROTOR_ACCELERATION: f32 = 18.0;

/// How a rotor holds a rover in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attitude {
    /// Degrees from +x.
    pub heading: f32,
    /// As [`Body::tilt`].
    pub tilt: Vec2,
}

/// What a rover's hardware asks of its own [`Body`] in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The newtons that all engines could give.
    pub engine_force: f32,
    /// The same, each weighted by its throttle.
    pub engine_push: f32,
    /// Degrees.
    pub steering: f32,
    /// Left and right, from -1 to 1. Without a tread control both run forward.
    pub treads: Option<Vec2>,
    pub brake: f32,
    /// In the rover's frame; the torque is about its centre of mass.
    pub force: Vec3,
    pub torque: Vec3,
    pub attitude: Option<Attitude>,
}

pub(super) fn apply(body: &mut Body, controls: &Controls) {
    if controls.force != Vec3::ZERO || controls.torque != Vec3::ZERO {
        let push = body.basis * controls.force * (TICK_SECONDS / body.mass());
        let twist = controls.torque / body.rig.inertia * TICK_SECONDS;
        body.velocity += push.truncate();
        body.climb += push.z;
        body.spin += twist.z;
        body.tilt_rate += twist.truncate();
    }
    match body.ground {
        None => {
            slide(body, AIR_DRAG);
            if let Some(attitude) = controls.attitude {
                hold(body, attitude);
            }
        }
        Some(slope) => {
            body.velocity -= slope * (GRAVITY * TICK_SECONDS / (1.0 + slope.length_squared()));
            match body.rig.chassis.drive {
                Drive::Hover => hover(body, controls),
                Drive::Wheeled | Drive::Treaded => roll(body, controls),
            }
            if slope.length() > body.rig.chassis.drive.steepest() {
                body.velocity -= slope * slope.dot(body.velocity).max(0.0) / slope.length_squared();
            }
            if body.position.z < 0.0 {
                body.velocity = body.velocity.clamp_length_max(WADING_SPEED);
            }
        }
    }
    body.velocity = body.velocity.clamp_length_max(SPEED_LIMIT);
    body.spin = body.spin.clamp(-SPIN_LIMIT, SPIN_LIMIT);
    body.tilt_rate = body.tilt_rate.clamp(Vec2::splat(-SPIN_LIMIT), Vec2::splat(SPIN_LIMIT));
    body.climb = body.climb.min(SPEED_LIMIT);
}

fn slide(body: &mut Body, drag: f32) {
    body.velocity *= (1.0 - drag * TICK_SECONDS).max(0.0);
    body.spin *= 1.0 - SPIN_DRAG * TICK_SECONDS;
}

fn hold(body: &mut Body, attitude: Attitude) {
    let steer = |rate: f32, error: f32| {
        approach(rate, approach(0.0, error * ROTOR_GAIN, ROTOR_RATE), ROTOR_ACCELERATION * TICK_SECONDS)
    };
    let error = attitude.tilt - body.tilt;
    body.spin = steer(body.spin, wrap_degrees_f32(attitude.heading - body.heading()).to_radians());
    body.tilt_rate = Vec2::new(steer(body.tilt_rate.x, error.x), steer(body.tilt_rate.y, error.y));
}

fn hover(body: &mut Body, controls: &Controls) {
    slide(body, body.rig.chassis.grip + 3.0 * controls.brake);
    let chassis = &body.rig.chassis;
    body.velocity = body.velocity.clamp_length_max(chassis.top_speed);
    body.spin = approach(0.0, body.spin, chassis.turn_rate.to_radians());
}

fn roll(body: &mut Body, controls: &Controls) {
    let chassis = &body.rig.chassis;
    let traction = chassis.grip * GRAVITY;
    let acceleration = controls.engine_force / body.mass();
    let power_share = (acceleration / AMPLE_ACCELERATION).min(1.0).sqrt();
    let throttle = if controls.engine_force > 0.0 {
        controls.engine_push / controls.engine_force * (1.0 - controls.brake)
    } else {
        0.0
    };
    let motion = body.along_and_across(body.velocity);
    let fastest_turn = chassis.turn_rate.to_radians();

    let (drive, idle_drag, spin) = if chassis.drive == Drive::Treaded {
        let treads = controls.treads.unwrap_or(Vec2::ONE) * throttle;
        ((treads.x + treads.y) / 2.0, traction, (treads.y - treads.x) / 2.0 * fastest_turn * power_share)
    } else {
        let wheels = direction(controls.steering);
        let spin = motion.x * wheels.y / (wheels.x * 0.7 * chassis.size.x);
        // Past what the tyres hold, the rover runs wide.
        (throttle, ROLLING_DRAG, approach(0.0, spin, fastest_turn.min(traction / motion.x.abs().max(0.1))))
    };
    let pull = if drive == 0.0 { idle_drag } else { acceleration.min(traction) }.max(traction * controls.brake);
    let forward = approach(motion.x, drive * chassis.top_speed * power_share, pull * TICK_SECONDS);
    let sideways = approach(motion.y, 0.0, traction * TICK_SECONDS);
    body.velocity = body.facing.rotate(Vec2::new(forward, sideways));
    body.spin = approach(body.spin, spin, TURN_ACCELERATION * TICK_SECONDS);
}
