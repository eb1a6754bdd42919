//! Paints the stock textures into `textures/`: `cargo run --example paint_textures`.

use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage};
use roverwire::base::Random;

const SIDE: u32 = 512;

/// A colour for each point of the unit square. Opposite edges must match, since textures repeat.
type Painter = fn(Vec2) -> Vec3;

fn main() -> image::ImageResult<()> {
    let painters: [(&str, Painter); 4] = [("floor", floor), ("wall", wall), ("hull", hull), ("ice", ice)];
    for (name, paint) in painters {
        let image = RgbImage::from_fn(SIDE, SIDE, |x, y| {
            let colour = paint((Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32);
            Rgb((colour.clamp(Vec3::ZERO, Vec3::ONE) * 255.0).round().as_u8vec3().to_array())
        });
        image.save(format!("{}/textures/{name}.png", env!("CARGO_MANIFEST_DIR")))?;
    }
    Ok(())
}

/// From -1 to 1, the same everywhere in one of `cells` by `cells` squares.
fn patch(cell: Vec2, cells: f32) -> f32 {
    let cell = cell.floor().rem_euclid(Vec2::splat(cells));
    Random::new(cells as u64).fork(cell.x as u64).fork(cell.y as u64).spread(1.0)
}

/// Smooth noise in four octaves.
fn noise(at: Vec2, cells: f32) -> f32 {
    let octave = |cells: f32| {
        let (cell, inside) = ((at * cells).floor(), (at * cells).fract_gl());
        let ease = inside * inside * (3.0 - 2.0 * inside);
        let row = |y: f32| {
            patch(cell + Vec2::new(0.0, y), cells) * (1.0 - ease.x) + patch(cell + Vec2::new(1.0, y), cells) * ease.x
        };
        row(0.0) * (1.0 - ease.y) + row(1.0) * ease.y
    };
    [1.0, 2.0, 4.0, 8.0].into_iter().map(|scale| octave(cells * scale) / scale).sum::<f32>() / 1.9
}

/// 1 at a distance of 0, fading to 0 at `width`.
fn line(distance: f32, width: f32) -> f32 {
    (1.0 - distance / width).clamp(0.0, 1.0)
}

/// The brightness of square plates with seams between them and a rivet in each corner.
fn plates(at: Vec2, count: f32, seam: f32) -> f32 {
    let from_edge = 0.5 - ((at * count).fract() - 0.5).abs();
    let rivet = line(from_edge.distance(Vec2::splat(0.08)), 0.03).sqrt();
    let bevel = line((from_edge.min_element() - 1.6 * seam).abs(), seam);
    1.0 + 0.035 * patch(at * count, count) - 0.45 * line(from_edge.min_element(), seam) + 0.07 * bevel - 0.22 * rivet
}

fn floor(at: Vec2) -> Vec3 {
    Vec3::new(0.31, 0.35, 0.42) * (plates(at, 2.0, 0.014) + 0.05 * noise(at, 4.0) + 0.02 * noise(at, 32.0))
}

fn wall(at: Vec2) -> Vec3 {
    Vec3::splat(0.92) * (plates(at, 2.0, 0.018) + 0.07 * noise(at, 4.0))
}

fn hull(at: Vec2) -> Vec3 {
    Vec3::splat(0.96) * (plates(at, 3.0, 0.025) + 0.06 * noise(at, 8.0))
}

fn ice(at: Vec2) -> Vec3 {
    let cracks = line(noise(at, 4.0).abs(), 0.02) * 0.5 + line(noise(at + 0.37, 7.0).abs(), 0.022) * 0.3;
    (Vec3::new(0.27, 0.37, 0.49) * (1.0 + 0.16 * noise(at, 6.0) + 0.07 * noise(at, 48.0)))
        .lerp(Vec3::new(0.5, 0.62, 0.74), cracks)
}
