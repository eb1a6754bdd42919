//! The meshes of an arena: a steel deck on the ice, its fence, and its blocks.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::mesh::{Mapping, Mesh, Paint};
use super::{Texture, Textures};
use crate::world::{Prism, Terrain};

const FENCE_HEIGHT: f32 = 0.6;
const FENCE_THICKNESS: f32 = 0.5;
const ICE_DEPTH: f32 = 0.4;
const BEVEL: f32 = 0.06;
/// In one mesh, which must fit in one of the GPU's buffers.
const MOST_VERTICES: usize = 1 << 20;
const PAINT_HEIGHT: f32 = 0.008;
const TRACK: Paint = Paint::plain([190, 165, 70], 30);
const BLOCK: Paint = Paint::textured([176, 184, 198], 60);
const RAMP: Paint = Paint::textured([196, 168, 104], 60);
const FENCE: Paint = Paint::textured([96, 105, 122], 80);

pub fn scenery(terrain: &Terrain, textures: &mut Textures) -> Vec<(Arc<Mesh>, Arc<Texture>)> {
    let half = terrain.half_size();
    let ground = |texture_size: f32, half: Vec2, z: f32, shine: u8| {
        let mut mesh = Mesh { casts_shadow: false, ..Mesh::new(Mapping::Tiled(texture_size)) };
        mesh.face(
            &Prism { centre: Vec2::ZERO, axis: Vec2::X, half, base: z, top: z, slope: 0.0 }
                .corners()
                .map(|corner| corner.extend(z)),
            Paint::textured([255; 3], shine),
        );
        mesh
    };
    let (mut floor, ice) = (ground(4.0, half, 0.0, 50), ground(28.0, half * 8.0 + 400.0, -ICE_DEPTH, 20));

    for stretch in terrain.tracks() {
        // A disc at each end rounds the corners.
        floor.face(&stretch.corners().map(|corner| corner.extend(PAINT_HEIGHT)), TRACK);
        for end in [-1.0, 1.0].map(|sign| stretch.centre + stretch.axis * stretch.half.x * sign) {
            let rim = (0..16u8)
                .map(|step| end + Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 16.0) * stretch.half.y);
            floor.face(&rim.map(|point| point.extend(PAINT_HEIGHT)).collect::<Vec<_>>(), TRACK);
        }
    }

    let mut meshes = Vec::new();
    let mut walls = Mesh::new(Mapping::Tiled(2.0));
    for block in terrain.blocks() {
        if walls.vertices.len() > MOST_VERTICES {
            meshes.push((std::mem::replace(&mut walls, Mesh::new(Mapping::Tiled(2.0))), "wall"));
        }

        let is_ramp = block.slope != 0.0;
        prism(&mut walls, block, if is_ramp { RAMP } else { BLOCK }, (!is_ramp).then_some([255, 170, 60]));
    }
    for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        // The east and west fences run on to cover the corners.
        let length = half.dot(outward.perp().abs()) + FENCE_THICKNESS * outward.x.abs();
        let (centre, half) = (outward * (half + FENCE_THICKNESS / 2.0), Vec2::new(FENCE_THICKNESS / 2.0, length));
        prism(
            &mut walls,
            &Prism { centre, axis: outward, half, base: -ICE_DEPTH, top: FENCE_HEIGHT, slope: 0.0 },
            FENCE,
            Some([70, 200, 255]),
        );
    }
    // Nearest first, so that the GPU can skip what they hide.
    meshes.extend([(walls, "wall"), (floor, "floor"), (ice, "ice")]);
    meshes.into_iter().map(|(mesh, texture)| (Arc::new(mesh), textures.get(texture))).collect()
}

/// With a glowing band below its top edge, if it is tall enough for one.
fn prism(mesh: &mut Mesh, prism: &Prism, paint: Paint, band: Option<super::Colour>) {
    let outline = |inset: f32, height: &dyn Fn(Vec2) -> f32| -> [Vec3; 4] {
        Prism { half: prism.half - inset, ..*prism }.corners().map(|corner| corner.extend(height(corner)))
    };
    let below_top = |inset: f32, drop: f32| outline(inset, &|corner| (prism.top_at(corner) - drop).max(prism.base));
    let bevel = if prism.slope == 0.0 { BEVEL.min(prism.half.min_element() / 2.0) } else { 0.0 };
    let mut bottom = outline(0.0, &|_| prism.base);
    mesh.stack(&[bottom, below_top(0.0, bevel), below_top(bevel, 0.0)], paint);
    if let Some(colour) = band.filter(|_| prism.top - prism.base > 0.4) {
        mesh.stack(&[below_top(-0.012, 0.22), below_top(-0.012, 0.17)], Paint::glowing(colour));
    }
    if prism.base > 0.0 {
        bottom.reverse();
        mesh.face(&bottom, paint);
    }
}
