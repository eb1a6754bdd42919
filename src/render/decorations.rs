//! The models of what hangs on walls.

use glam::{Affine3A, Vec3, vec3};

use crate::catalog::{Finish, Shape};
use crate::design::{BuildingPlan, Decoration, DecorationKind};
use crate::meshes::{Mesh, Paint, at};

/// The length and the height of the wall that the models are made for. On a smaller one they shrink.
const WALL: [f32; 2] = [2.0, 1.6];

/// `foot` is the middle of the bottom of the wall's face.
pub(super) fn add_decoration(mesh: &mut Mesh, building: &BuildingPlan, decoration: &Decoration, foot: Vec3) {
    let scale = (building.tile / WALL[0]).min(building.height / WALL[1]).min(1.0);
    // x runs along the wall, and y out of it.
    let wall = Affine3A::from_translation(foot)
        * Affine3A::from_rotation_z((decoration.side.heading() + 90.0).to_radians())
        * Affine3A::from_scale(Vec3::splat(scale));
    let mut add = |shape, [x, z]: [f32; 2], size: Vec3, paint: Paint| {
        mesh.solid(shape, wall * at(x, size.y / 2.0, z), size, paint);
    };
    let colour = |usual| decoration.colour.map_or(usual, |tint| tint.0);
    let dark = Paint::from(Finish::Dark);
    let steel = Paint::from(Finish::Steel);
    match decoration.kind {
        DecorationKind::Lamp => {
            add(Shape::Box, [0.0, 1.1], vec3(0.8, 0.08, 0.26), dark);
            add(Shape::Barrel, [0.0, 1.1], vec3(0.66, 0.18, 0.16), Paint::glowing(colour([255, 220, 150])));
        }
        DecorationKind::Screen => {
            add(Shape::Box, [0.0, 0.85], vec3(1.3, 0.07, 0.8), dark);
            for (z, length) in [(1.05, 1.0), (0.85, 0.6), (0.65, 0.8)] {
                add(
                    Shape::Box,
                    [0.5 - length / 2.0, z],
                    vec3(length, 0.09, 0.1),
                    Paint::glowing(colour([90, 255, 140])),
                );
            }
        }
        DecorationKind::Vent => {
            add(Shape::Box, [0.0, 0.65], vec3(1.1, 0.04, 0.7), dark);
            let slat = decoration.colour.map_or(steel, |tint| Paint::plain(tint.0, 150));
            for z in [0.42, 0.57, 0.72, 0.87] {
                add(Shape::Box, [0.0, z], vec3(0.96, 0.09, 0.06), slat);
            }
        }
        DecorationKind::Pipes => {
            let pipe = Paint::plain(colour([205, 160, 70]), 200);
            for (z, width) in [(1.05, 0.16), (0.8, 0.11)] {
                add(Shape::Barrel, [0.0, z], vec3(building.tile / scale, width, width), pipe);
            }
            for x in [-0.6, 0.6] {
                add(Shape::Box, [x, 0.94], vec3(0.09, 0.18, 0.5), dark);
            }
        }
        DecorationKind::Banner => {
            add(Shape::Barrel, [0.0, 1.3], vec3(1.0, 0.07, 0.07), steel);
            add(Shape::Box, [0.0, 0.78], vec3(0.8, 0.04, 1.0), Paint::plain(colour([190, 52, 44]), 20));
            add(Shape::Wheel, [0.0, 0.85], vec3(0.4, 0.05, 0.4), Finish::White.into());
        }
        DecorationKind::Stripes => {
            let length = building.tile / scale / 8.0;
            for (stripe, paint) in (0..8u8).zip([Paint::plain(colour([245, 200, 40]), 40), dark].into_iter().cycle()) {
                add(Shape::Box, [(f32::from(stripe) - 3.5) * length, 0.5], vec3(length, 0.03, 0.45), paint);
            }
        }
    }
}
