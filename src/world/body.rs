//! One rover's place and motion.

use std::sync::Arc;

use glam::{Mat3, Vec2, Vec3};
use rapier2d::dynamics::RigidBodyHandle;

use super::{Prism, Rig};
use crate::base::{LootKind, StateHasher, TeamId, math};

/// Where a [`Body`] starts, and the way that it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    /// Degrees from +x.
    pub heading: f32,
}

/// Forward, left and up for a body with this heading, roll and pitch.
#[inline]
pub fn orientation(facing: Vec2, tilt: Vec2) -> Mat3 {
    let level = Mat3::from_cols(facing.extend(0.0), facing.perp().extend(0.0), Vec3::Z);
    if tilt == Vec2::ZERO { level } else { level * Mat3::from_rotation_y(tilt.y) * Mat3::from_rotation_x(tilt.x) }
}

/// One rover in the [`World`](super::World): its place, motion, health and cargo. Its build is a shared [`Rig`].
#[derive(Clone, Debug)]
pub struct Body {
    pub rig: Arc<Rig>,
    /// Its chassis's, kept here since every ray reads it.
    pub(super) size: Vec3,
    pub team: TeamId,
    pub health: f32,
    /// The damage that it took in the last step, whatever was healed.
    pub harm: f32,
    /// The middle of its underside.
    pub position: Vec3,
    /// A unit vector along its heading.
    pub facing: Vec2,
    /// Forward, left and up, in the world's frame.
    pub basis: Mat3,
    pub velocity: Vec2,
    /// Radians a second, to the left.
    pub spin: f32,
    /// Metres a second, upward.
    pub climb: f32,
    /// Roll and pitch in radians, right-handed about forward and left.
    pub tilt: Vec2,
    pub(super) tilt_rate: Vec2,
    /// The gradient of what it rests on. `None` in the air.
    pub ground: Option<Vec2>,
    /// How many things it is touching, and the direction of one of them.
    pub touches: u32,
    pub touch_direction: Vec2,
    /// One of them is a rover of another team.
    pub touches_foe: bool,
    /// Units of resources in its accumulators, and built into it.
    pub cargo: u32,
    pub worth: u32,
    pub carrying: Option<LootKind>,
    /// While it is being built: the ticks since it was last healed.
    pub(super) unhealed: Option<u32>,
    pub(super) rotor_struck: bool,
    pub(super) handle: Option<RigidBodyHandle>,
}

impl Body {
    pub(super) fn new(rig: Arc<Rig>, team: TeamId, Placement { position, heading }: Placement) -> Self {
        let mut body = Self {
            health: rig.health,
            harm: 0.0,
            size: rig.chassis.size,
            rig,
            team,
            position,
            facing: math::direction(heading),
            basis: Mat3::IDENTITY,
            velocity: Vec2::ZERO,
            spin: 0.0,
            climb: 0.0,
            tilt: Vec2::ZERO,
            tilt_rate: Vec2::ZERO,
            ground: (position.z <= 0.0).then_some(Vec2::ZERO),
            touches: 0,
            touch_direction: Vec2::ZERO,
            touches_foe: false,
            cargo: 0,
            worth: 0,
            carrying: None,
            unhealed: None,
            rotor_struck: false,
            handle: None,
        };
        body.update_basis();
        body
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    /// One that is still being built has all its systems off.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.unhealed.is_none()
    }

    /// Radians a second about forward, left and up.
    pub fn turning(&self) -> Vec3 {
        self.tilt_rate.extend(self.spin)
    }

    /// Notes that it touches something in this direction of the world, which a rotor may not survive.
    #[inline]
    pub(super) fn touch(&mut self, direction: Vec3) {
        // Within 45 degrees of the safe side.
        self.rotor_struck |=
            self.rig.safe_side.is_some_and(|side| self.to_own(direction).dot(side) < std::f32::consts::FRAC_1_SQRT_2);
    }

    /// Degrees from +x.
    pub fn heading(&self) -> f32 {
        math::bearing_of(self.facing)
    }

    #[inline]
    pub fn centre(&self) -> Vec3 {
        self.position + Vec3::Z * (self.size.z / 2.0)
    }

    /// What collides and is hit. It stays upright when the rover tilts.
    #[inline]
    pub fn hull(&self) -> Prism {
        let size = self.size;
        let base = self.position.z;
        Prism {
            centre: self.position.truncate(),
            axis: self.facing,
            half: size.truncate() / 2.0,
            base,
            top: base + size.z,
            slope: 0.0,
        }
    }

    /// A point of the rover's own frame, in the world's.
    #[inline]
    pub fn to_world(&self, point: Vec3) -> Vec3 {
        self.position + self.basis * point
    }

    /// A vector of the world's frame, in the rover's own.
    #[inline]
    pub fn to_own(&self, vector: Vec3) -> Vec3 {
        Vec3::new(self.basis.x_axis.dot(vector), self.basis.y_axis.dot(vector), self.basis.z_axis.dot(vector))
    }

    /// A vector on the ground, as forward and left.
    #[inline]
    pub fn along_and_across(&self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.dot(self.facing), self.facing.perp_dot(vector))
    }

    #[inline]
    pub(super) fn update_basis(&mut self) {
        self.basis = orientation(self.facing, self.tilt);
    }

    pub(super) fn hash_into(&self, StateHasher { first, rest }: &mut StateHasher) {
        let Self {
            rig: _,
            size: _,
            basis: _,
            handle: _,
            team,
            health,
            harm,
            position,
            facing,
            velocity,
            spin,
            climb,
            tilt,
            tilt_rate,
            ground,
            touches,
            touch_direction,
            touches_foe,
            cargo,
            worth,
            carrying,
            unhealed,
            rotor_struck,
        } = *self;
        first.floats(&position.extend(health).to_array());
        first.floats(&[spin, climb]);
        first.integer(worth);
        first.integer(u64::from(cargo) << 32 | u64::from(unhealed.unwrap_or(u32::MAX)));
        for pair in [facing, velocity, tilt, tilt_rate] {
            first.floats(&pair.to_array());
        }

        let slope = ground.unwrap_or(Vec2::MAX);
        rest.floats(&[harm, slope.x, slope.y, touch_direction.x, touch_direction.y]);
        rest.integer(u64::from(team) << 32 | u64::from(touches));
        rest.integer(u8::from(touches_foe) << 1 | u8::from(rotor_struck));
        rest.optional(carrying.map(|kind| kind as u8));
    }
}
