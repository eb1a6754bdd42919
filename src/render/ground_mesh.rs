//! The meshes of ground that has hills: one layer for each texture, and water over all.

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};

use super::{Texture, Textures};
use crate::design::GreyMap;
use crate::game::{Passability, Setup};
use crate::meshes::{Mapping, Mesh, Paint};
use crate::world::{Ground, Terrain};

/// A finer heightmap is drawn with this many points along a side.
const MOST_POINTS: u32 = 385;
/// The ground runs on past the fence, in this many ever wider strips.
const OUTSKIRTS: u32 = 9;
/// The ground is cut into patches of this many cells a side, so that a brush redraws only those that it touches.
const PATCH_CELLS: usize = 24;
/// The metres over which a slope is measured for lighting.
const LIGHTING_SPAN: f32 = 1.0;
const BARE_TILE: f32 = 9.0;
const SOIL: Paint = Paint::textured([228; 3], 25);
const WATER: Paint = Paint::plain([28, 104, 150], 255);
const SLOPE_COVER: u8 = 190;

/// One of the ground's layers, with its images.
#[derive(Clone)]
pub struct GroundLayer {
    pub texture: Arc<Texture>,
    pub tile: f32,
    pub blend: Option<GreyMap>,
}

struct Patch {
    /// Its lines of the lattice, along x and along y.
    lines: [Range<usize>; 2],
    meshes: Vec<(Arc<Mesh>, Arc<Texture>)>,
}

/// The meshes of a [`Ground`] with hills, one for each [`GroundLayer`] and one for water, in patches that are redrawn
/// as they are painted.
pub struct GroundMesh {
    half: Vec2,
    lines: [Vec<f32>; 2],
    /// For ground with no layers, and for what has no texture.
    fallback_texture: Arc<Texture>,
    shows_slopes: bool,
    patches: Vec<Patch>,
}

/// The lines of the lattice along one axis.
fn lines(half: f32, points: u32) -> Vec<f32> {
    let points = points.min(MOST_POINTS);
    let outer = (0..OUTSKIRTS).map(|strip| half + (1u32 << strip) as f32);
    let inner = (0..points).map(|point| (point as f32 / (points - 1) as f32 * 2.0 - 1.0) * half);
    outer.clone().rev().map(|line| -line).chain(inner).chain(outer).collect()
}

impl GroundMesh {
    /// With `shows_slopes` it is tinted by which chassis can pass.
    pub fn new(
        ground: &Ground,
        half: Vec2,
        layers: &[GroundLayer],
        shows_slopes: bool,
        textures: &mut Textures,
    ) -> Self {
        let lines = [0, 1].map(|axis| lines(half[axis], ground.points()[axis]));
        let [columns, rows] = lines.each_ref().map(|lines| {
            let count = lines.len();
            (0..count - 1).step_by(PATCH_CELLS).map(move |first| first..count.min(first + PATCH_CELLS + 1))
        });
        let patches = rows.flat_map(|row| {
            columns.clone().map(move |column| Patch { lines: [column, row.clone()], meshes: Vec::new() })
        });
        let mut ground_mesh =
            Self { half, patches: patches.collect(), lines, fallback_texture: textures.get("frost"), shows_slopes };
        ground_mesh.redraw(ground, layers, [-half, half]);
        ground_mesh
    }

    pub(super) fn of_match(setup: &Setup, terrain: &Terrain, textures: &mut Textures) -> Option<Self> {
        let image = |name: &str| setup.images.iter().find(|(known, _)| &**known == name).map(|(_, file)| file);
        let layers = setup.scenario().arena.ground.iter().flat_map(|plan| &plan.layers);
        let layers = layers.filter_map(|layer| {
            let blend = layer.blend.as_deref().and_then(image).and_then(|file| textures.decode(file));
            let blend = blend.as_ref().map(GreyMap::of_image);
            Some(GroundLayer { texture: textures.of_file(image(&layer.texture)?), tile: layer.tile, blend })
        });
        let layers: Vec<GroundLayer> = layers.collect();
        Some(Self::new(terrain.ground()?, terrain.half_size(), &layers, false, textures))
    }

    pub(super) fn meshes(&self) -> impl Iterator<Item = &(Arc<Mesh>, Arc<Texture>)> {
        self.patches.iter().flat_map(|patch| &patch.meshes)
    }

    /// Takes in a change to the heights or the blends between two corners.
    pub fn redraw(&mut self, ground: &Ground, layers: &[GroundLayer], [low, high]: [Vec2; 2]) {
        let low = low - LIGHTING_SPAN / 2.0;
        let high = high + LIGHTING_SPAN / 2.0;
        for index in 0..self.patches.len() {
            let lines = [0, 1].map(|axis| &self.lines[axis][self.patches[index].lines[axis].clone()]);
            // The outskirts follow the edge of the map.
            let [first, last] = [Vec2::new(lines[0][0], lines[1][0]), lines.map(|own| own[own.len() - 1]).into()]
                .map(|corner: Vec2| corner.clamp(-self.half, self.half));
            if first.cmple(high).all() && last.cmpge(low).all() {
                self.patches[index].meshes = self.patch(ground, layers, lines);
            }
        }
    }

    fn patch(&self, ground: &Ground, layers: &[GroundLayer], [xs, ys]: [&[f32]; 2]) -> Vec<(Arc<Mesh>, Arc<Texture>)> {
        let height = |at: Vec2| ground.under(at).height;
        let places = ys.iter().flat_map(|&y| xs.iter().map(move |&x| Vec2::new(x, y)));
        let surface = places.map(|at| {
            let rise = |way: Vec2| height(at + way * LIGHTING_SPAN / 2.0) - height(at - way * LIGHTING_SPAN / 2.0);
            // Steeper than the truth, or the high sun would flatten every hill.
            (at.extend(height(at)), Vec3::new(-rise(Vec2::X), -rise(Vec2::Y), 0.4).normalize())
        });
        let surface: Vec<(Vec3, Vec3)> = surface.collect();
        let size = UVec2::new(xs.len() as u32, ys.len() as u32);
        let point = |at: UVec2| surface[(at.y * size.x + at.x) as usize];
        let decal = |tile: f32| Mesh { is_decal: true, casts_shadow: false, ..Mesh::new(Mapping::Level(tile)) };

        let (texture, tile) =
            layers.first().map_or((&self.fallback_texture, BARE_TILE), |first| (&first.texture, first.tile));
        let mut solid = Mesh::new(Mapping::Level(tile));
        solid.sheet(size, SOIL, |at| (point(at).0, point(at).1, u8::MAX));
        let mut meshes = vec![(solid, texture)];
        for GroundLayer { texture, tile, blend } in layers.iter().skip(1) {
            let mut mesh = decal(*tile);
            mesh.sheet(size, SOIL, |at| {
                let (position, normal) = point(at);
                let share = position.truncate() / self.half / 2.0 + 0.5;
                (position, normal, blend.as_ref().map_or(u8::MAX, |blend| (blend.sample(share) / 256.0) as u8))
            });
            meshes.push((mesh, texture));
        }
        if surface.iter().any(|(position, _)| position.z <= 0.1) {
            let mut water = decal(BARE_TILE);
            water.sheet(size, WATER, |at| {
                let (position, _) = point(at);
                let cover = if position.z > 0.1 { 0.0 } else { (110.0 - 130.0 * position.z).min(225.0) };
                (position.with_z(0.0), Vec3::Z, cover as u8)
            });
            meshes.push((water, &self.fallback_texture));
        }
        if self.shows_slopes {
            let mut tint = decal(BARE_TILE);
            tint.painted_sheet(size, |at| {
                let (position, normal) = point(at);
                let is_inside = position.truncate().abs().cmple(self.half).all();
                let colour = Passability::over(ground.under(position.truncate())).colour();
                ((position, normal, SLOPE_COVER * u8::from(is_inside)), Paint { glow: 70, ..Paint::plain(colour, 0) })
            });
            meshes.push((tint, &self.fallback_texture));
        }
        meshes.retain(|(mesh, _)| !mesh.indices.is_empty());
        meshes.into_iter().map(|(mesh, texture)| (Arc::new(mesh), texture.clone())).collect()
    }
}
