//! The meshes of an arena: a steel deck on the ice or open ground, its fence, and its blocks.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Colour, Texture, Textures, decorations};
use crate::design::{ArenaPlan, Feature};
use crate::meshes::{Mapping, Mesh, Paint};
use crate::world::{BlockStyle, Prism, Terrain};

const FENCE_HEIGHT: f32 = 0.6;
const FENCE_THICKNESS: f32 = 0.5;
const POST_PITCH: f32 = 4.0;
const ICE_DEPTH: f32 = 0.4;
const BEVEL: f32 = 0.06;
/// In one mesh, which must fit in one of the GPU's buffers.
const MOST_VERTICES: usize = 1 << 20;
const TILE_LIFT: f32 = 0.005;
const TRACK_LIFT: f32 = 0.01;

const TRACK: Paint = Paint::plain([190, 165, 70], 30);
const BLOCK: Colour = [176, 184, 198];
const RAMP: Colour = [196, 168, 104];
const KERB: Colour = [205, 90, 80];
const FENCE: Paint = Paint::textured([96, 105, 122], 80);
const AMBER: Colour = [255, 170, 60];
const CYAN: Colour = [70, 200, 255];

fn slab(centre: Vec2, axis: Vec2, half: Vec2, [base, top]: [f32; 2]) -> Prism {
    Prism { centre, axis, half, base, top, slope: 0.0 }
}

/// Paint is duller than a team's colour, so that rovers stand out against it.
fn muted(colour: Colour, grey: u8) -> Colour {
    colour.map(|channel| ((2 * u16::from(channel) + 3 * u16::from(grey)) / 5) as u8)
}

/// All but the ground itself, where that has hills.
pub fn scenery(arena: &ArenaPlan, terrain: &Terrain, textures: &mut Textures) -> Vec<(Arc<Mesh>, Arc<Texture>)> {
    let half = terrain.half_size();
    let flat = |texture_size: f32| Mesh { casts_shadow: false, ..Mesh::new(Mapping::Tiled(texture_size)) };
    let mut meshes = Vec::new();
    let mut walls = Mesh::new(Mapping::Tiled(2.0));
    let mut paint = flat(4.0);
    let mut make_room = |walls: &mut Mesh| {
        if walls.vertices.len() > MOST_VERTICES {
            meshes.push((std::mem::replace(walls, Mesh::new(Mapping::Tiled(2.0))), "wall"));
        }
    };
    for (block, BlockStyle { feature, colour }) in terrain.scenery() {
        make_room(&mut walls);
        let (usual, band, grey) = match feature {
            Some(Feature::Kerb) => (KERB, None, 170),
            Some(Feature::Wall) => (BLOCK, Some(CYAN), 190),
            _ if block.slope != 0.0 => (RAMP, None, 130),
            Some(_) => (muted(BLOCK, 120), None, 100),
            None => (BLOCK, colour.is_none().then_some(AMBER), 130),
        };
        let finish = Paint::textured(colour.map_or(usual, |colour| muted(colour, grey)), 60);
        if block.top <= block.base {
            paint.face(&block.corners().map(|corner| corner.extend(block.top + TILE_LIFT)), finish);
        } else {
            // Walls overlap where they meet, and two tops at one height would flicker.
            let top = block.top + if feature.is_some() { 0.004 * block.axis.y.abs() } else { 0.0 };
            // So would a floor on level ground, which would show through its bevels too.
            let is_paving = feature == Some(Feature::Floor) && terrain.ground().is_some();
            let (top, bevel) = if is_paving { (top + 4.0 * TILE_LIFT, 0.0) } else { (top, BEVEL) };
            prism(&mut walls, &Prism { top, ..block }, finish, band, bevel);
        }
    }
    for building in &arena.buildings {
        for (decoration, at) in building.placed_decorations() {
            make_room(&mut walls);
            decorations::add_decoration(&mut walls, building, decoration, at.extend(terrain.level(building.at)));
        }
    }
    tracks(&mut paint, terrain);
    for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let middle = outward * (half + FENCE_THICKNESS / 2.0);
        let length = half.dot(outward.perp().abs());
        if terrain.ground().is_some() {
            let posts = (length / POST_PITCH).ceil() as i32;
            for at in (-posts..posts).map(|post| middle + outward.perp() * length * post as f32 / posts as f32) {
                let level = terrain.level(at);
                prism(
                    &mut walls,
                    &slab(at, outward, Vec2::splat(0.12), [level - 0.5, level.max(0.0) + 1.1]),
                    FENCE,
                    Some(CYAN),
                    BEVEL,
                );
            }
        } else {
            // The east and west fences run on to cover the corners.
            let half = Vec2::new(FENCE_THICKNESS / 2.0, length + FENCE_THICKNESS * outward.x.abs());
            prism(&mut walls, &slab(middle, outward, half, [-ICE_DEPTH, FENCE_HEIGHT]), FENCE, Some(CYAN), BEVEL);
        }
    }
    // Nearest first, so that the GPU can skip what they hide.
    meshes.extend([(walls, "wall"), (paint, "wall")]);
    if terrain.ground().is_none() {
        let deck = [(4.0, half, 0.0, 50, "floor"), (28.0, half * 8.0 + 400.0, -ICE_DEPTH, 20, "ice")];
        for (texture_size, half, z, shine, texture) in deck {
            let mut mesh = flat(texture_size);
            let corners = slab(Vec2::ZERO, Vec2::X, half, [z; 2]).corners();
            mesh.face(&corners.map(|corner| corner.extend(z)), Paint::textured([255; 3], shine));
            meshes.push((mesh, texture));
        }
    }
    meshes.into_iter().map(|(mesh, texture)| (Arc::new(mesh), textures.get(texture))).collect()
}

fn tracks(mesh: &mut Mesh, terrain: &Terrain) {
    let has_hills = terrain.ground().is_some();
    let laid = |point: Vec2| point.extend(terrain.level(point) + if has_hills { 4.0 * TRACK_LIFT } else { TRACK_LIFT });
    for stretch in terrain.tracks() {
        let pieces = if has_hills { (stretch.half.x * 4.0).ceil() } else { 1.0 };
        for piece in 0..pieces as u32 {
            let centre = stretch.centre + stretch.axis * stretch.half.x * ((2 * piece + 1) as f32 / pieces - 1.0);
            mesh.face(
                &Prism { centre, half: stretch.half / Vec2::new(pieces, 1.0), ..*stretch }.corners().map(laid),
                TRACK,
            );
        }
        // A disc at each end rounds the corners.
        for end in [-1.0, 1.0].map(|sign| stretch.centre + stretch.axis * stretch.half.x * sign) {
            let rim = (0..16u8)
                .map(|step| end + Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 16.0) * stretch.half.y);
            mesh.face(&rim.map(laid).collect::<Vec<_>>(), TRACK);
        }
    }
}

/// With a glowing band below its top edge, if it is tall enough for one.
fn prism(mesh: &mut Mesh, prism: &Prism, paint: Paint, band: Option<Colour>, bevel: f32) {
    let outline = |inset: f32, height: &dyn Fn(Vec2) -> f32| -> [Vec3; 4] {
        Prism { half: prism.half - inset, ..*prism }.corners().map(|corner| corner.extend(height(corner)))
    };
    let below_top = |inset: f32, drop: f32| outline(inset, &|corner| (prism.top_at(corner) - drop).max(prism.base));
    let bevel = if prism.slope == 0.0 { bevel.min(prism.half.min_element() / 2.0) } else { 0.0 };
    let mut bottom = outline(0.0, &|_| prism.base);
    mesh.stack(&[bottom, below_top(0.0, bevel), below_top(bevel, 0.0)], paint);
    if let Some(colour) = band
        && prism.top - prism.base > 0.4
    {
        mesh.stack(&[below_top(-0.012, 0.22), below_top(-0.012, 0.17)], Paint::glowing(colour));
    }
    if prism.base > 0.0 {
        bottom.reverse();
        mesh.face(&bottom, paint);
    }
}
