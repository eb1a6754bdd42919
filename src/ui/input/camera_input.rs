//! What the pointer does to a 3D view's camera.

use egui::Ui;
use glam::Vec2;

use crate::render::Camera;

/// How far the wheel or a pinch zooms in, as a logarithm.
pub fn zoom(ui: &Ui) -> f32 {
    ui.input(|input| input.smooth_scroll_delta.y * 0.003 + input.zoom_delta().ln())
}

/// The radians that a drag adds to the yaw and to the pitch.
pub fn swing(drag: egui::Vec2) -> Vec2 {
    Vec2::new(drag.x * -0.008, drag.y * 0.006)
}

/// How far the target moves, so that the ground follows a drag in a view this many points high.
pub fn slide(camera: &Camera, drag: egui::Vec2, height: f32) -> Vec2 {
    let way = Vec2::from_angle(camera.yaw) * drag.y / camera.pitch.sin() - camera.right().truncate() * drag.x;
    way * 2.0 * camera.half_height() / height
}
