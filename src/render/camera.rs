//! A camera that circles a point.

use glam::camera::rh::proj::directx;
use glam::camera::rh::view::look_at_mat4;
use glam::{Mat4, Vec2, Vec3};

const FIELD_OF_VIEW: f32 = 0.7;

/// The point of view of a [`Frame`](super::Frame): it circles `target` at `distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub target: Vec3,
    /// The heading that it looks along, in radians from +x.
    pub yaw: f32,
    /// Radians below the horizon.
    pub pitch: f32,
    pub distance: f32,
}

impl Camera {
    pub const STEEPEST: f32 = 1.565;

    pub fn forward(&self) -> Vec3 {
        (Vec2::from_angle(self.yaw) * self.pitch.cos()).extend(-self.pitch.sin())
    }

    pub fn right(&self) -> Vec3 {
        -Vec2::from_angle(self.yaw).perp().extend(0.0)
    }

    pub fn eye(&self) -> Vec3 {
        self.target - self.forward() * self.distance
    }

    /// Metres from the middle of the view to its top, at the target.
    pub fn half_height(&self) -> f32 {
        self.distance * (FIELD_OF_VIEW / 2.0).tan()
    }

    /// The way from the eye through a point of the picture, from (0, 0) at its top left to (1, 1).
    pub fn ray(&self, point: Vec2, aspect: f32) -> Vec3 {
        let offset = (point * 2.0 - 1.0) * Vec2::new(aspect, -1.0) * (FIELD_OF_VIEW / 2.0).tan();
        (self.forward() + self.right() * offset.x + self.right().cross(self.forward()) * offset.y).normalize()
    }

    /// The distance at which a level rectangle round the target, seen along +y, fills the view.
    pub fn distance_to_fit(&self, half: Vec2, aspect: f32) -> f32 {
        (half.x / aspect).max(half.y * self.pitch.sin()) / (FIELD_OF_VIEW / 2.0).tan() + half.y * self.pitch.cos()
    }

    pub fn matrix(&self, aspect: f32) -> Mat4 {
        let projection =
            directx::perspective(FIELD_OF_VIEW, aspect, self.distance * 0.05, self.distance * 12.0 + 200.0);
        projection * look_at_mat4(self.eye(), self.target, Vec3::Z)
    }

    /// The sun's view of what the camera can see near its target, for a shadow map of `texels` a side.
    pub(super) fn shadow_matrix(&self, toward_sun: Vec3, texels: u32) -> Mat4 {
        // The size and the centre move in whole steps, or shadows would shimmer as the camera moves.
        let radius = 1.25f32.powf((self.distance * 1.1).max(1.5).log(1.25).ceil());
        let view = look_at_mat4(Vec3::ZERO, -toward_sun, Vec3::Z);
        let texel = 2.0 * radius / texels as f32;
        let centre = (view.transform_point3(self.target) / texel).round() * texel;
        let depth = 2.0 * radius + 20.0;
        directx::orthographic(
            centre.x - radius,
            centre.x + radius,
            centre.y - radius,
            centre.y + radius,
            -centre.z - depth,
            -centre.z + depth,
        ) * view
    }
}
