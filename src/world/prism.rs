//! The one solid shape of the world: an upright box whose top may slope.

use glam::{Vec2, Vec3};
use wide::f32x4;

/// The one solid shape of the world, for blocks and hulls alike: an upright box whose top may slope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prism {
    pub centre: Vec2,
    /// A unit vector along its length.
    pub axis: Vec2,
    pub half: Vec2,
    pub base: f32,
    /// The height of the top, above the centre.
    pub top: f32,
    /// How much the top rises for each metre along the axis.
    pub slope: f32,
}

impl Prism {
    /// A vector on the ground, as along and across.
    #[inline]
    pub(super) fn turned(&self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.dot(self.axis), self.axis.perp_dot(vector))
    }

    /// Of its footprint, anticlockwise from above.
    pub fn corners(&self) -> [Vec2; 4] {
        let Vec2 { x, y } = self.half;
        [(x, -y), (x, y), (-x, y), (-x, -y)].map(|corner| self.centre + self.axis.rotate(corner.into()))
    }

    /// Half the size of the axis-aligned rectangle round it.
    pub fn reach(&self) -> Vec2 {
        self.axis.abs() * self.half.x + self.axis.perp().abs() * self.half.y
    }

    #[inline]
    pub fn covers(&self, point: Vec2) -> bool {
        self.turned(point - self.centre).abs().cmple(self.half).all()
    }

    /// The point of its footprint that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        self.centre + self.axis.rotate(self.turned(point - self.centre).clamp(-self.half, self.half))
    }

    #[inline]
    pub fn top_at(&self, point: Vec2) -> f32 {
        self.top + self.slope * (point - self.centre).dot(self.axis)
    }

    /// Whether it fills its whole footprint at both of these heights.
    #[inline]
    pub(super) fn spans(&self, a: f32, b: f32) -> bool {
        (self.slope == 0.0) & (self.base <= a) & (self.base <= b) & (a <= self.top) & (b <= self.top)
    }

    /// Whether it is in the way of a body of this height, whose underside is at `position` on a `slope`.
    #[inline]
    pub(super) fn stops(&self, position: Vec3, slope: Vec2, height: f32) -> bool {
        let nearest = self.nearest(position.truncate());
        // On a ramp the nose is higher than the middle, which is how it clears the floor at the top.
        let underside = position.z + slope.dot(nearest - position.truncate());
        underside + super::STEP_HEIGHT < self.top_at(nearest) && underside + height > self.base
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        let nearest = self.nearest(point.truncate());
        point.distance(nearest.extend(point.z.min(self.top_at(nearest)).max(self.base)))
    }

    /// The shares of `path` at which a point that starts at `from` is first and last inside.
    #[inline]
    pub fn clip(&self, from: Vec3, path: Vec3) -> Option<(f32, f32)> {
        let start = self.turned(from.truncate() - self.centre);
        let step = self.turned(path.truncate());
        // For each face: how far outside it the start is, and how fast the path heads further out.
        let sides = |pair: Vec2| f32x4::from_array([pair.y, -pair.y, pair.x, -pair.x]);
        let lids = |top: f32, base: f32| f32x4::from_array([top, base, top, base]);
        let half = f32x4::from_array([self.half.y, self.half.y, self.half.x, self.half.x]);
        let faces = [
            (sides(start) - half, sides(step)),
            (
                lids(from.z - self.top - self.slope * start.x, self.base - from.z),
                lids(path.z - self.slope * step.x, -path.z),
            ),
        ];
        let mut enters = f32x4::ZERO;
        let mut leaves = f32x4::ONE;
        let mut misses = f32x4::ZERO;
        for (outside, rate) in faces {
            let starts_out = outside.simd_gt(f32x4::ZERO);
            let ends_out = (outside + rate).simd_gt(f32x4::ZERO);
            let crossing = -outside / rate;
            misses |= starts_out & ends_out;
            enters = enters.fast_max(starts_out & crossing);
            leaves = leaves.fast_min((ends_out & crossing) | (!ends_out & f32x4::ONE));
        }
        let fold = |shares: f32x4, pick: fn(f32x4, f32x4) -> f32x4| {
            let [a, b, c, d] = shares.to_array();
            let [a, b, ..] = pick(shares, f32x4::from_array([c, d, a, b])).to_array();
            pick(f32x4::splat(a), f32x4::splat(b)).to_array()[0]
        };
        // Adding zero turns -0 into 0, which processors would otherwise choose between differently.
        let enters = fold(enters, f32x4::fast_max) + 0.0;
        let leaves = fold(leaves, f32x4::fast_min) + 0.0;
        (misses.none() & (enters <= leaves)).then_some((enters, leaves))
    }
}
