//! The small things in an arena: shots, loot and waypoints.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, vec3};

use super::effects::draw_shot;
use super::frame::{MeshInstance, linear};
use super::texture::Texture;
use super::{Frame, Interpolation, TeamStyle, Textures};
use crate::base::{LootKind, Random, TICK_SECONDS};
use crate::catalog::{Finish, Shape};
use crate::meshes::{Mapping, Mesh, Paint, at};
use crate::world::{Loot, ShotKind};

/// A pile of this many units is drawn at its mesh's own size.
const USUAL_PILE: f32 = 400.0;

/// The meshes of the small things in an arena: shots, [`Loot`] and waypoints.
pub struct Props {
    skin: Arc<Texture>,
    rocket: Arc<Mesh>,
    mine: Arc<Mesh>,
    /// By kind.
    loot: [Arc<Mesh>; 4],
    waypoints: Vec<Vec3>,
}

fn mesh(solids: &[(Shape, Affine3A, Vec3, Paint)]) -> Arc<Mesh> {
    let mut mesh = Mesh::new(Mapping::Tiled(0.5));
    for &(shape, place, size, paint) in solids {
        mesh.solid(shape, place, size, paint);
    }
    Arc::new(mesh)
}

fn loot_mesh(kind: LootKind) -> Arc<Mesh> {
    let mut rng = Random::new(3);
    let crystal = |index: u8| {
        let outward = Vec2::from_angle(f32::from(index) * 2.4) * f32::from(index).sqrt() * 0.1;
        let size = rng.between(0.12, 0.2);
        let lean = Quat::from_rotation_arc(Vec3::X, (outward * 2.0).extend(1.0).normalize());
        (
            Shape::Cone,
            Affine3A::from_rotation_translation(lean, outward.extend(size * 0.7)),
            vec3(2.4 * size, size, size),
            Paint { glow: 90, ..Paint::plain([255, 180, 40], 255) },
        )
    };
    match kind {
        LootKind::Resources => mesh(&(0..9).map(crystal).collect::<Vec<_>>()),
        LootKind::Ball => {
            mesh(&[(Shape::Ball, at(0.0, 0.0, 0.15), Vec3::splat(0.3), Paint::plain([210, 245, 60], 30))])
        }
        LootKind::Crate => {
            mesh(&[(Shape::Box, at(0.0, 0.0, 0.19), Vec3::splat(0.38), Paint::textured([190, 130, 70], 30))])
        }
        LootKind::Flag => mesh(&[
            (Shape::Drum, at(0.0, 0.0, 0.03), vec3(0.3, 0.3, 0.06), Finish::Dark.into()),
            (Shape::Drum, at(0.0, 0.0, 0.5), vec3(0.03, 0.03, 1.0), Finish::Steel.into()),
            (Shape::Box, at(0.22, 0.0, 0.85), vec3(0.42, 0.015, 0.26), Finish::GlowRed.into()),
        ]),
    }
}

impl Props {
    pub fn new(terrain: &crate::world::Terrain, textures: &mut Textures) -> Self {
        Self {
            skin: textures.get("hull"),
            rocket: mesh(&[
                (Shape::Barrel, at(0.0, 0.0, 0.0), vec3(0.3, 0.09, 0.09), Finish::White.into()),
                (Shape::Cone, at(0.21, 0.0, 0.0), vec3(0.12, 0.09, 0.09), Finish::Team.into()),
            ]),
            mine: mesh(&[
                (Shape::Drum, at(0.0, 0.0, -0.01), vec3(0.34, 0.34, 0.08), Finish::Dark.into()),
                (Shape::Drum, at(0.0, 0.0, 0.04), vec3(0.2, 0.2, 0.04), Finish::Team.into()),
            ]),
            loot: LootKind::ALL.map(loot_mesh),
            waypoints: terrain
                .waypoints()
                .iter()
                .map(|at| at.extend(terrain.support(at.extend(f32::MAX)).height))
                .collect(),
        }
    }

    /// `team_styles` is by team.
    pub fn draw(&self, frame: &mut Frame, interpolation: Interpolation, team_styles: &[TeamStyle]) {
        self.draw_shots(frame, interpolation, team_styles);
        for (kind, mesh) in LootKind::ALL.into_iter().zip(&self.loot) {
            let place = |loot: &Loot| {
                let size = if kind == LootKind::Resources {
                    (loot.amount as f32 / USUAL_PILE).cbrt().clamp(0.5, 2.2)
                } else {
                    1.0
                };
                // What is carried moves as smoothly as its carrier.
                let lag = loot.carrier.map_or(Vec3::ZERO, |id| {
                    interpolation.position(id as usize) - interpolation.now.rovers[id as usize].position
                });
                MeshInstance::plain(
                    Affine3A::from_translation(loot.position + lag) * Affine3A::from_scale(Vec3::splat(size)),
                    [255; 3],
                )
            };
            frame.draw(mesh, &self.skin, interpolation.now.loot.iter().filter(|loot| loot.kind == kind).map(place));
        }
        for &waypoint in &self.waypoints {
            let colour = Vec4::new(0.1, 0.55, 0.8, 0.0);
            frame.ring(waypoint + Vec3::Z * 0.03, [0.4, 0.6], [Vec4::ZERO, colour]);
            frame.streak(waypoint - Vec3::Z * 1.5, waypoint + Vec3::Z * 1.5, 0.08, true, colour);
        }
    }

    fn draw_shots(&self, frame: &mut Frame, interpolation: Interpolation, team_styles: &[TeamStyle]) {
        let lag = (1.0 - interpolation.blend) * TICK_SECONDS;
        let mut rockets = Vec::new();
        let mut mines = Vec::new();
        for shot in &interpolation.now.shots {
            if !frame.shows(shot.position, 1.0) {
                continue;
            }
            let colour = team_styles[shot.team as usize].colour;
            draw_shot(frame, shot, lag, if shot.ammo.kind == ShotKind::Mine { linear(colour) } else { Vec3::ONE });
            let place = |size: f32| {
                let turn = Quat::from_rotation_arc(Vec3::X, shot.velocity.normalize_or(Vec3::X));
                MeshInstance::plain(
                    Affine3A::from_scale_rotation_translation(
                        Vec3::splat(size),
                        turn,
                        shot.position - shot.velocity * lag,
                    ),
                    colour,
                )
            };
            match shot.ammo.kind {
                ShotKind::Rocket => rockets.push(place((shot.ammo.blast / 1.4).clamp(0.7, 2.0))),
                ShotKind::Mine => mines.push(place(1.0)),
                ShotKind::Bullet | ShotKind::Beam | ShotKind::Flame => {}
            }
        }
        frame.draw(&self.rocket, &self.skin, rockets);
        frame.draw(&self.mine, &self.skin, mines);
    }
}
