//! How one side's rovers count x, y and heading.

use glam::Vec2;

use crate::base::math;

/// A side's own axes, in which its end of the arena reads as the first side's does. The default is the arena's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SideAxes {
    pub origin: Vec2,
    /// By half a turn.
    pub is_turned: bool,
}

impl SideAxes {
    #[inline]
    pub fn to_own(self, in_arena: Vec2) -> Vec2 {
        if self.is_turned { self.origin - in_arena } else { in_arena - self.origin }
    }

    #[inline]
    pub fn to_arena(self, own: Vec2) -> Vec2 {
        // Adding 0 would turn -0 into 0, and taking it away leaves every bit as it is.
        if self.is_turned { self.origin - own } else { own - (Vec2::ZERO - self.origin) }
    }

    #[inline]
    pub fn own_heading(self, in_arena: f32) -> f32 {
        if self.is_turned { math::wrap_degrees_f32(in_arena + 180.0) } else { in_arena }
    }
}
