//! Paints the stock textures into `textures/`: `cargo run --example paint_textures`.

mod lands;
mod rivals;

use glam::{Vec2, Vec3, Vec4};
use image::{DynamicImage, Rgba, RgbaImage};
use roverwire::base::Random;

const SIDE: u32 = 512;

/// A colour for each point of the unit square. Opposite edges must match, since textures repeat.
type Painter = fn(Vec2) -> Vec3;

/// A colour and how much it covers, over a rover seen from above with its nose up.
type SkinPainter = fn(Vec2) -> Vec4;

fn main() -> image::ImageResult<()> {
    let path = |name: &str| format!("{}/textures/{name}.png", env!("CARGO_MANIFEST_DIR"));
    for (name, paint) in
        [("floor", floor as Painter), ("wall", wall), ("hull", hull), ("ice", ice), ("rock", rock), ("frost", frost)]
    {
        picture(SIDE, |at| paint(at).extend(1.0)).into_rgb8().save(path(name))?;
    }
    for (name, paint) in [("camouflage", camouflage as SkinPainter), ("flames", flames), ("hazard", hazard)] {
        picture(SIDE / 2, paint).save(path(name))?;
    }
    rivals::paint(path)?;
    lands::paint(path)
}

fn picture(side: u32, paint: impl Fn(Vec2) -> Vec4) -> DynamicImage {
    let pixel =
        |x: u32, y: u32| paint((Vec2::new(x as f32, y as f32) + 0.5) / side as f32).clamp(Vec4::ZERO, Vec4::ONE);
    RgbaImage::from_fn(side, side, |x, y| Rgba((pixel(x, y) * 255.0).round().as_u8vec4().to_array())).into()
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
    // Long, nearly straight ridges, stained brown, as on Europa. Whole-number directions make them repeat.
    let ridge = |(x, y, shift, width): (f32, f32, f32, f32)| {
        line(((at.x * x + at.y * y + shift + 0.025 * noise(at + shift, 5.0)).rem_euclid(1.0) - 0.5).abs(), width)
    };
    let ridges: f32 =
        [(1.0, 1.0, 0.1, 0.014), (2.0, -1.0, 0.6, 0.014), (-1.0, 3.0, 0.3, 0.016), (4.0, 1.0, 0.8, 0.014)]
            .into_iter()
            .map(ridge)
            .sum();
    let frost = 1.0 + 0.1 * noise(at, 6.0) + 0.06 * noise(at, 64.0);
    (Vec3::new(0.47, 0.53, 0.61) * frost).lerp(Vec3::new(0.38, 0.31, 0.3), (ridges * 0.6).min(0.7))
}

fn frost(at: Vec2) -> Vec3 {
    Vec3::new(0.66, 0.73, 0.82) * (1.0 + 0.07 * noise(at, 5.0) + 0.05 * noise(at, 48.0))
}

fn rock(at: Vec2) -> Vec3 {
    let cracks = line(noise(at, 7.0).abs(), 0.035) * 0.3;
    Vec3::new(0.42, 0.32, 0.27) * (1.0 + 0.22 * noise(at, 9.0) + 0.14 * noise(at, 40.0) - cracks)
}

fn camouflage(at: Vec2) -> Vec4 {
    let blotch = |offset: f32| (noise(at + offset, 5.0) * 30.0 - 3.0).clamp(0.0, 1.0);
    Vec3::new(0.36, 0.42, 0.25)
        .lerp(Vec3::new(0.62, 0.56, 0.38), blotch(0.0))
        .lerp(Vec3::new(0.16, 0.2, 0.13), blotch(0.43))
        .extend(1.0)
}

fn flames(at: Vec2) -> Vec4 {
    let tongue = (((at.x - 0.5).abs() * 5.0 + 0.12 * (at.y * 14.0).sin()).fract() - 0.5).abs();
    let heat = 0.3 + 1.3 * tongue * tongue.sqrt() - at.y;
    Vec3::new(0.9, 0.15, 0.05).lerp(Vec3::new(1.0, 0.85, 0.15), (heat * 3.0).clamp(0.0, 1.0)).extend(heat * 90.0)
}

fn hazard(at: Vec2) -> Vec4 {
    let stripe = (((at.x + at.y) * 38.0).sin() * 8.0 + 0.5).clamp(0.0, 1.0);
    Vec3::splat(0.08).lerp(Vec3::new(1.0, 0.8, 0.05), stripe).extend(((at - 0.5).abs().max_element() - 0.3) * 200.0)
}
