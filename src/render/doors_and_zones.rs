//! The parts of an arena that a referee changes: doors, and zones with their lights.

use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec2, Vec3, vec3};

use super::frame::MeshInstance;
use super::{Colour, Frame, Interpolation, Texture, Textures};
use crate::catalog::Shape;
use crate::design::Zone;
use crate::meshes::{Mapping, Mesh, Paint, at};
use crate::world::Terrain;

const ZONE_LIFT: f32 = 0.016;
const ZONE_RIM: f32 = 0.14;
const LOCKED: Colour = [255, 70, 60];
const UNLOCKED: Colour = [90, 255, 140];

/// The meshes of what a referee can change in an arena: doors, and [`Zone`]s with their lights.
pub struct DoorsAndZones {
    skin: Arc<Texture>,
    /// A metre along and a metre high.
    door: Arc<Mesh>,
    /// By zone: its own colour, and its meshes for when it is unlit and lit.
    zones: Vec<(Option<Colour>, [Arc<Mesh>; 2])>,
}

/// A tinted patch with a bright rim, laid on the ground.
fn zone_mesh(zone: &Zone, terrain: &Terrain, fill: u8) -> Arc<Mesh> {
    let half = zone.size / 2.0;
    // On a raised floor it lies on that floor.
    let level = terrain.level(zone.at);
    let top = terrain.support(zone.at.extend(level + 1.0)).height;
    let is_raised =
        [1.0, -1.0].iter().all(|&way| terrain.support((zone.at + half * 0.6 * way).extend(top)).height >= top);
    let floor = top - level;
    let steps = if terrain.ground().is_some() { (half.max_element() * 2.0).clamp(2.0, 60.0) as u32 } else { 1 };
    let around = if zone.round { 64 } else { 0 }.max(8 * steps);
    let outward = |step: u32| {
        let share = step as f32 / around as f32;
        if zone.round {
            return Vec2::from_angle(share * std::f32::consts::TAU);
        }
        let side = (share * 4.0).floor();
        let along = (share * 4.0).fract() * 2.0 - 1.0;
        Vec2::from_angle(side * std::f32::consts::FRAC_PI_2).rotate(Vec2::new(1.0, along))
    };
    let mut mesh = Mesh { is_decal: true, casts_shadow: false, ..Mesh::new(Mapping::Level(1.0)) };
    let inner = (half - ZONE_RIM).max(half / 2.0);
    let paint = Paint { team: true, glow: 150, ..Paint::plain([255; 3], 0) };
    mesh.sheet(UVec2::new(steps + 3, around + 1), paint, |UVec2 { x: ring, y: step }| {
        let reach = if ring > steps + 1 { half } else { inner * ring.min(steps) as f32 / steps as f32 };
        let point = zone.at + outward(step) * reach;
        let lift =
            if terrain.ground().is_some() { 4.0 * ZONE_LIFT } else { ZONE_LIFT } + if is_raised { floor } else { 0.0 };
        (point.extend(terrain.footing(point) + lift), Vec3::Z, if ring > steps { 230 } else { fill })
    });
    Arc::new(mesh)
}

impl DoorsAndZones {
    pub fn new(zones: &[Zone], terrain: &Terrain, textures: &mut Textures) -> Self {
        let mut door = Mesh::new(Mapping::Tiled(1.0));
        door.slab(at(0.0, 0.0, 0.5), vec3(1.0, 0.12, 1.0), 0.0, 0.0, Paint::textured([92, 102, 120], 160));
        for z in [0.55, 0.985] {
            door.solid(
                Shape::Box,
                at(0.0, 0.0, z),
                vec3(0.86, 0.15, 0.05),
                Paint { team: true, ..Paint::glowing([255; 3]) },
            );
        }
        let zones = zones
            .iter()
            .map(|zone| (zone.colour.map(|tint| tint.0), [30, 130].map(|fill| zone_mesh(zone, terrain, fill))));
        Self { skin: textures.get("wall"), door: Arc::new(door), zones: zones.collect() }
    }

    pub fn draw(&self, frame: &mut Frame, interpolation: Interpolation) {
        let doors = interpolation.now.doors.iter().zip(&interpolation.before.doors).map(|(door, before)| {
            let shut = door.shut;
            let openness = before.openness + (door.openness - before.openness) * interpolation.blend;
            let height = shut.top - shut.base;
            let place = Affine3A::from_translation(shut.centre.extend(shut.base - height * openness))
                * Affine3A::from_rotation_z(shut.axis.to_angle())
                * Affine3A::from_scale(vec3(2.0 * shut.half.x, 1.0, height));
            MeshInstance::plain(place, if door.is_locked { LOCKED } else { UNLOCKED })
        });
        frame.draw(&self.door, &self.skin, doors);
        for (index, (own, meshes)) in self.zones.iter().enumerate() {
            let light = interpolation.now.lights.get(&index).copied();
            let instance = light.or(*own).map(|colour| MeshInstance::plain(Affine3A::IDENTITY, colour));
            frame.draw(&meshes[usize::from(light.is_some())], &self.skin, instance);
        }
    }
}
