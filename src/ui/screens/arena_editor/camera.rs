//! The editor's camera, and the way between the window and the arena.

use std::f32::consts::FRAC_PI_2;

use egui::{Pos2, Rect};
use glam::{Mat4, Vec2, Vec3};

use crate::render::Camera;
use crate::ui::input::camera_input;

const USUAL_PITCH: f32 = 0.95;

/// What the player has changed of a view that fits the whole arena.
#[derive(Clone, Copy, Default)]
pub struct OrbitCamera {
    turn: f32,
    tilt: f32,
    zoom: f32,
    pan: Vec2,
}

impl OrbitCamera {
    pub fn fit(&mut self) {
        self.zoom = 0.0;
        self.pan = Vec2::ZERO;
    }

    pub fn is_overhead(&self) -> bool {
        USUAL_PITCH + self.tilt > Camera::STEEPEST - 0.01
    }

    pub fn toggle_overhead(&mut self) {
        self.tilt = if self.is_overhead() { 0.0 } else { Camera::STEEPEST - USUAL_PITCH };
        self.turn = 0.0;
    }

    pub fn quarter_turn(&mut self) {
        self.turn += FRAC_PI_2;
    }

    pub fn swing(&mut self, drag: egui::Vec2) {
        self.turn += camera_input::swing(drag).x;
        self.tilt = (self.tilt + camera_input::swing(drag).y).clamp(0.15 - USUAL_PITCH, Camera::STEEPEST - USUAL_PITCH);
    }

    pub fn slide(&mut self, projection: &ArenaProjection, drag: egui::Vec2) {
        self.pan += camera_input::slide(&projection.camera, drag, projection.rect.height());
    }

    /// Zooms in, and keeps the place `toward` where it is in the window.
    pub fn zoom_in(&mut self, amount: f32, toward: Option<Vec2>) {
        let zoom = (self.zoom - amount).clamp(-6.0, 1.0);
        self.pan = self.pan.lerp(toward.unwrap_or(self.pan), 1.0 - (zoom - self.zoom).exp());
        self.zoom = zoom;
    }

    /// For an arena that reaches `half` each way, and whose ground is about `level` high.
    pub fn projection(&mut self, rect: Rect, half: Vec2, level: f32) -> ArenaProjection {
        self.pan = self.pan.clamp(-half, half);
        let yaw = FRAC_PI_2 + self.turn;
        let pitch = USUAL_PITCH + self.tilt;
        let aspect = rect.aspect_ratio().clamp(0.1, 10.0);
        let mut camera = Camera { target: self.pan.extend(level), yaw, pitch, distance: 0.0 };
        let turn = Vec2::from_angle(self.turn).abs();
        let seen = Vec2::new(half.dot(turn), half.dot(turn.perp().abs()));
        camera.distance = (camera.distance_to_fit(seen + 1.0, aspect) * self.zoom.exp()).max(3.0);
        ArenaProjection { camera, rect, aspect, matrix: camera.matrix(aspect) }
    }
}

/// A [`Camera`] in a rectangle of the window. It turns places in the arena into points there, and back.
#[derive(Clone, Copy)]
pub struct ArenaProjection {
    pub camera: Camera,
    pub rect: Rect,
    pub aspect: f32,
    matrix: Mat4,
}

impl ArenaProjection {
    /// `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.matrix * point.extend(1.0);
        (clip.w > 0.1)
            .then(|| self.rect.lerp_inside(egui::vec2(clip.x, -clip.y) / clip.w / 2.0 + egui::Vec2::splat(0.5)))
    }

    /// The eye, and the path from it through a point of the window to as far as can be seen.
    pub fn ray(&self, pointer: Pos2) -> (Vec3, Vec3) {
        let share = (pointer - self.rect.min) / self.rect.size();
        let way = self.camera.ray(Vec2::new(share.x, share.y), self.aspect);
        (self.camera.eye(), way * (self.camera.distance * 8.0 + 100.0))
    }

    /// What the pointer is over on a level plane.
    pub fn on_plane(&self, pointer: Pos2, height: f32) -> Option<Vec2> {
        let (eye, path) = self.ray(pointer);
        let share = (height - eye.z) / path.z;
        (0.0..=1.0).contains(&share).then(|| (eye + path * share).truncate())
    }
}
