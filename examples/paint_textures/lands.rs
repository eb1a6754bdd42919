//! The stock heightmaps, each with a map of where rock shows through the ice.

use glam::{Vec2, vec2};
use image::{GrayImage, ImageBuffer, Luma};

use crate::noise;

/// The heights of black and white, as the scenarios' `range` has them.
const RANGE: [f32; 2] = [-2.0, 8.0];
const POINTS_A_METRE: f32 = 2.0;

/// A height for each point, in metres from the middle.
type Land = fn(Vec2) -> f32;

pub fn paint(path: impl Fn(&str) -> String) -> image::ImageResult<()> {
    let lands = [
        ("europa_basin", vec2(80.0, 56.0), basin as Land),
        ("europa_shore", vec2(64.0, 48.0), shore),
        ("europa_pass", vec2(72.0, 44.0), pass),
    ];
    for (name, size, land) in lands {
        let points = (size * POINTS_A_METRE).as_uvec2() + 1;
        let place = |x: u32, y: u32| (vec2(x as f32, y as f32) / POINTS_A_METRE - size / 2.0) * vec2(1.0, -1.0);
        let share = |at: Vec2| (land(at) - RANGE[0]) / (RANGE[1] - RANGE[0]);
        ImageBuffer::from_fn(points.x, points.y, |x, y| Luma([(share(place(x, y)) * 65535.0) as u16]))
            .save(path(name))?;
        let rock = |at: Vec2| {
            let slope = vec2(
                land(at + Vec2::X * 0.5) - land(at - Vec2::X * 0.5),
                land(at + Vec2::Y * 0.5) - land(at - Vec2::Y * 0.5),
            );
            ease((slope.length() + 0.12 * noise(at / 100.0, 24.0) - 0.3) / 0.2)
        };
        GrayImage::from_fn(points.x, points.y, |x, y| Luma([(rock(place(x, y)) * 255.0) as u8]))
            .save(path(&format!("{name}_rock")))?;
    }
    Ok(())
}

/// 0 up to 0, 1 from 1, and smooth between.
fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// 1 within `flat` of a shape, falling to 0 over `bank`. Its steepest slope is 1.5 / `bank`.
fn mound(distance: f32, flat: f32, bank: f32) -> f32 {
    1.0 - ease((distance - flat) / bank)
}

fn from_line(at: Vec2, a: Vec2, b: Vec2) -> f32 {
    at.distance(a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
}

/// Gently rolling ice, and the point moved a little so that no shape is too regular.
fn plain(at: Vec2) -> (f32, Vec2) {
    let wobble = vec2(noise(at / 100.0 + 0.3, 9.0), noise(at / 100.0 + 0.7, 9.0));
    (0.6 + 0.14 * noise(at / 100.0, 6.0), at + wobble * 0.9)
}

/// A landing in the west, a lake in the middle, and in the east a crater that is open to the north and south-west.
fn basin(at: Vec2) -> f32 {
    let (ice, at) = plain(at);
    let crater = vec2(24.0, 0.0);
    let gaps = mound(at.distance(crater + vec2(-9.0, -8.0)), 2.5, 5.0).max(mound(
        at.distance(crater + vec2(0.0, 12.0)),
        2.0,
        5.0,
    ));
    let rim = 1.7 * mound((at.distance(crater) - 12.0).abs(), 0.0, 4.4) * (1.0 - gaps);
    let lake = 2.0 * mound(at.distance(vec2(-4.0, 3.0)), 2.0, 11.0);
    let ridges = 3.4 * mound(from_line(at, vec2(-24.0, 22.0), vec2(-8.0, 25.0)), 0.5, 4.5)
        + 2.8 * mound(from_line(at, vec2(-14.0, -24.0), vec2(2.0, -22.0)), 0.5, 4.0);
    ice + rim + ridges - lake
}

/// A channel from north to south with one ford, and a mesa east of it.
fn shore(at: Vec2) -> f32 {
    let (ice, at) = plain(at);
    let channel = 1.8 * mound((at.x + 2.0 - 3.0 * (at.y / 9.0).sin()).abs(), 0.5, 8.0);
    let ford = mound((at.y + 12.0).abs(), 2.5, 6.0);
    let mesa = 1.6 * mound(at.distance(vec2(21.0, 11.0)), 5.0, 4.2);
    let hill = 2.6 * mound(at.distance(vec2(-22.0, 16.0)), 1.0, 5.0);
    ice + mesa + hill - channel * (1.0 - 0.63 * ford)
}

/// A mountain range from north to south, with a level pass and, north of it, a saddle that only treads climb.
fn pass(at: Vec2) -> f32 {
    let (ice, at) = plain(at);
    let height = 4.6 * (1.0 - mound((at.y + 8.0).abs(), 3.0, 5.0)) - 2.3 * mound((at.y - 12.0).abs(), 2.5, 4.0);
    let range = height * mound(at.x.abs(), 1.0, 6.2);
    let pool = 1.7 * mound(at.distance(vec2(-19.0, 14.0)), 1.0, 8.0);
    let knoll = 1.8 * mound(at.distance(vec2(17.0, 6.0)), 0.5, 4.0);
    ice + range + knoll - pool
}
