//! A design's physical build, which its rovers share, and how its hardware is aimed.

use std::sync::Arc;

use glam::{Mat3, Vec2, Vec3};

use crate::base::math;
use crate::catalog::{Chassis, Component};

/// Where one piece of hardware sits. Vectors are in the rover's frame: forward, left, up from its underside.
#[derive(Clone, Debug)]
pub struct Mount {
    pub component: Arc<Component>,
    /// Where it senses and fires from.
    pub position: Vec3,
    /// Its facing, in the frame of its carrier if it has one.
    pub basis: Mat3,
    pub carrier: Option<usize>,
    /// Its place among the parts on its carrier.
    pub seat: usize,
    /// The deck is out of its way, so it can aim up and down.
    pub is_at_edge: bool,
}

impl Mount {
    /// Above the underside. Every chassis is taller, so a level shot from any rover can hit any other.
    pub const DECK_HEIGHT: f32 = 0.34;
    pub const TURRET_HEIGHT: f32 = 0.46;
}

/// A design's physical build, which its rovers share: a [`Chassis`], its [`Mount`]s, and the totals that follow.
#[derive(Clone, Debug)]
pub struct Rig {
    pub chassis: Arc<Chassis>,
    pub mounts: Vec<Mount>,
    pub mass: f32,
    pub health: f32,
    pub centre_of_mass: Vec2,
    /// About the forward, left and up axes.
    pub inertia: Vec3,
    /// Of the circle round its footprint.
    pub radius: f32,
    /// The units of resources that it can hold.
    pub capacity: u32,
    pub detects_radar: bool,
    /// With rotors: the one side that may touch things, or zero if there is none.
    pub safe_side: Option<Vec3>,
}

impl Rig {
    pub fn new(chassis: Arc<Chassis>, mounts: Vec<Mount>) -> Self {
        let hardware =
            || mounts.iter().filter_map(|mount| Some((mount.position.truncate(), mount.component.hardware.as_ref()?)));
        let mass = chassis.mass + hardware().map(|(_, part)| part.mass).sum::<f32>();
        let health = chassis.health + hardware().map(|(_, part)| part.health).sum::<f32>();
        let centre_of_mass = hardware().map(|(at, part)| at * part.mass).sum::<Vec2>() / mass;
        // The chassis is a solid box, and each part a point.
        let about_axes = |squares: Vec3| Vec3::new(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y);
        let point =
            |at: Vec2, mass: f32| about_axes(((at - centre_of_mass) * (at - centre_of_mass)).extend(0.0)) * mass;
        let inertia = about_axes(chassis.size * chassis.size) * chassis.mass / 12.0
            + point(Vec2::ZERO, chassis.mass)
            + hardware().map(|(at, part)| point(at, part.mass)).sum::<Vec3>();
        let rotors = mounts.iter().filter(|mount| mount.component.hardware.as_ref().is_some_and(|part| part.is_rotor));
        let safe_side = rotors.map(|rotor| -rotor.basis.x_axis).reduce(|a, b| if a == b { a } else { Vec3::ZERO });
        let capacity = hardware().map(|(_, part)| part.capacity).sum();
        let detects_radar = hardware().any(|(_, part)| part.detects_radar);
        Self {
            radius: chassis.size.truncate().length() / 2.0,
            chassis,
            mounts,
            mass,
            health,
            centre_of_mass,
            inertia,
            capacity,
            detects_radar,
            safe_side,
        }
    }

    /// How far a ray from `origin`, inside the hull, goes before it leaves.
    #[inline]
    pub fn distance_to_hull(&self, origin: Vec3, direction: Vec3) -> f32 {
        let half = self.chassis.size / 2.0;
        let gaps = half - (origin - Vec3::Z * half.z) * direction.signum();
        (gaps.max(Vec3::splat(1e-6)) / direction.abs()).min_element()
    }

    /// A mount's frame within the rover's, with its turret's swing but not its own.
    #[inline(always)]
    pub fn basis(&self, poses: &[Pose], mount: usize) -> Mat3 {
        let Mount { basis, carrier, .. } = &self.mounts[mount];
        let Some(carrier) = *carrier else { return *basis };
        // Nearly everything faces front.
        let turned = |by: Mat3, frame: Mat3| if by.x_axis.x == 1.0 { frame } else { by * frame };
        let swung = turned(self.mounts[carrier].basis, poses[carrier].basis());
        if basis.x_axis.x == 1.0 { swung } else { swung * *basis }
    }
}

/// How a turret or a sensor is aimed, in degrees from its facing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub yaw: f32,
    pub pitch: f32,
    /// How far `yaw` moved in the last tick.
    pub swung: f32,
    /// How far and how wide a sensor sees, for drawing.
    pub reach: f32,
    pub width: f32,
    /// For drawing too: how hard a thruster, a rotor or a lamp works, and the angle of its blades or its hue.
    pub power: f32,
    pub twirl: f32,
}

impl Pose {
    #[inline(always)]
    pub fn basis(&self) -> Mat3 {
        let ahead = math::direction(self.yaw);
        let rise = math::direction(self.pitch);
        Mat3::from_cols((ahead * rise.x).extend(rise.y), ahead.perp().extend(0.0), (ahead * -rise.y).extend(rise.x))
    }

    /// Turns the short way toward `yaw`, by at most `step`.
    #[inline]
    pub fn swing_toward(&mut self, yaw: f32, step: f32) {
        let gap = math::wrap_degrees_f32(yaw - self.yaw);
        self.swung = gap.max(-step).min(step);
        self.yaw = if self.swung == gap { yaw } else { math::wrap_degrees_f32(self.yaw + self.swung) };
    }
}
