//! An arena as it stands before any match, for the editor.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::doors_and_zones::DoorsAndZones;
use super::models::PlacedRover;
use super::props::Props;
use super::{Camera, Frame, GroundMesh, Interpolation, TeamStyle, Texture, Textures, match_scene, scenery};
use crate::design::ArenaPlan;
use crate::game::{CompiledRover, Snapshot};
use crate::meshes::{Mesh, RoverModel};
use crate::world::{Loot, Terrain};

/// A rover's model with its skin. It is cheap to copy.
#[derive(Clone)]
pub struct TexturedModel {
    model: Arc<RoverModel>,
    skin: Arc<Texture>,
}

impl TexturedModel {
    pub fn new(build: &CompiledRover, textures: &mut Textures) -> Self {
        let own = build.design().rover().and_then(|rover| rover.texture.as_ref());
        Self { model: Arc::new(RoverModel::new(&build.rig)), skin: textures.skin(&build.rig.chassis.texture, &[own]) }
    }
}

/// Makes [`Frame`]s of an [`ArenaPlan`] as it stands before any match, for the editor.
pub struct ArenaScene {
    scenery: Vec<(Arc<Mesh>, Arc<Texture>)>,
    doors_and_zones: DoorsAndZones,
    props: Props,
    still: Snapshot,
    rovers: Vec<(TexturedModel, TeamStyle, Affine3A)>,
}

impl ArenaScene {
    pub fn new(arena: &ArenaPlan, terrain: &Terrain, textures: &mut Textures) -> Self {
        let loot = arena.loot.iter().map(|loot| Loot {
            serial: 0,
            kind: loot.kind,
            position: loot.at.extend(terrain.support(loot.at.extend(f32::MAX)).height),
            amount: loot.amount,
            carrier: None,
        });
        Self {
            scenery: scenery::scenery(arena, terrain, textures),
            doors_and_zones: DoorsAndZones::new(&arena.zones, terrain, textures),
            props: Props::new(terrain, textures),
            still: Snapshot { loot: loot.collect(), doors: terrain.doors().to_vec(), ..Snapshot::default() },
            rovers: Vec::new(),
        }
    }

    pub fn add_rover(&mut self, model: TexturedModel, team: &str, position: Vec3, heading: f32) {
        let place = Affine3A::from_translation(position) * Affine3A::from_rotation_z(heading.to_radians());
        self.rovers.push((model, TeamStyle::of(team, None), place));
    }

    pub fn frame(&self, ground_mesh: Option<&GroundMesh>, camera: Camera, aspect: f32) -> Frame {
        let mut frame = Frame::new(camera, aspect, match_scene::SKY);
        for (TexturedModel { model, skin }, style, place) in &self.rovers {
            model.draw(&mut frame, skin, &[PlacedRover { place: *place, style, flash: 0.0, ghost: 0.0, poses: &[] }]);
        }
        let interpolation = Interpolation { before: &self.still, now: &self.still, blend: 1.0 };
        self.props.draw(&mut frame, interpolation, &[]);
        for (mesh, texture) in self.scenery.iter().chain(ground_mesh.into_iter().flat_map(GroundMesh::meshes)) {
            frame.draw_fixed(mesh, texture);
        }
        self.doors_and_zones.draw(&mut frame, interpolation);
        frame
    }
}
