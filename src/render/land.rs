//! The meshes of ground that has hills: one coat for each texture, and water over all.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use image::GrayImage;

use super::mesh::{Mapping, Mesh, Paint};
use super::{Texture, Textures};
use crate::game::Setup;
use crate::world::Ground;

/// A finer heightmap is drawn with this many points along a side.
const MOST_POINTS: u32 = 385;
/// The ground runs on past the fence, in this many ever wider strips.
const OUTSKIRTS: u32 = 9;
const WATER: Paint = Paint::plain([28, 104, 150], 255);

/// The lines of the lattice along one axis.
fn lines(half: f32, points: u32) -> Vec<f32> {
    let points = points.min(MOST_POINTS);
    let outer = (0..OUTSKIRTS).map(|strip| half + (1u32 << strip) as f32);
    let inner = (0..points).map(|point| (point as f32 / (points - 1) as f32 * 2.0 - 1.0) * half);
    outer.clone().rev().map(|line| -line).chain(inner).chain(outer).collect()
}

pub(super) fn land(
    setup: &Setup,
    ground: &Ground,
    half: Vec2,
    textures: &mut Textures,
) -> Vec<(Arc<Mesh>, Arc<Texture>)> {
    let (xs, ys) = (lines(half.x, ground.points().x), lines(half.y, ground.points().y));
    let size = UVec2::new(xs.len() as u32, ys.len() as u32);
    let place = |point: UVec2| Vec2::new(xs[point.x as usize], ys[point.y as usize]);
    let height = |at: Vec2| ground.under(at).height;
    let normal = |at: Vec2| {
        let rise = |step: Vec2| height(at + step * 0.5) - height(at - step * 0.5);
        // Steeper than the truth, or the high sun would flatten every hill.
        Vec3::new(-rise(Vec2::X), -rise(Vec2::Y), 0.4).normalize()
    };
    let coat = |tile: f32, blend: Option<&GrayImage>, is_first: bool| {
        let mut mesh = Mesh { is_coat: !is_first, casts_shadow: is_first, ..Mesh::new(Mapping::Level(tile)) };
        mesh.sheet(size, Paint::textured([228; 3], 25), |point| {
            let (at, share) =
                (place(point), (place(point) / half * Vec2::new(0.5, -0.5) + 0.5).clamp(Vec2::ZERO, Vec2::ONE));
            let cover = blend
                .and_then(|blend| image::imageops::sample_bilinear(blend, share.x, share.y))
                .map_or(255, |pixel| pixel[0]);
            (at.extend(height(at)), normal(at), if is_first { 255 } else { cover })
        });
        Arc::new(mesh)
    };
    let image = |name: &str| setup.images.iter().find(|(known, _)| &**known == name).map(|(_, file)| file);
    let mut meshes = Vec::new();
    for layer in setup.scenario().arena.ground.iter().flat_map(|plan| &plan.layers) {
        let Some(texture) = image(&layer.texture).map(|file| textures.of_file(file)) else { continue };
        let blend = layer
            .blend
            .as_deref()
            .and_then(image)
            .and_then(|file| textures.decode(file))
            .map(|image| image.into_luma8());
        meshes.push((coat(layer.tile, blend.as_ref(), meshes.is_empty()), texture));
    }
    if meshes.is_empty() {
        meshes.push((coat(9.0, None, true), textures.get("frost")));
    }
    let mut water = Mesh { is_coat: true, casts_shadow: false, ..Mesh::new(Mapping::Level(9.0)) };
    water.sheet(size, WATER, |point| {
        let depth = -height(place(point));
        (place(point).extend(0.0), Vec3::Z, if depth < -0.1 { 0 } else { (110.0 + 130.0 * depth).min(225.0) as u8 })
    });
    meshes.push((Arc::new(water), textures.get("frost")));
    meshes
}
