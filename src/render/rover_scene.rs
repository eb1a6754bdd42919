//! One rover on a stand.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4, vec3};

use super::models::PlacedRover;
use super::{Camera, Frame, TeamStyle, Textures};
use crate::base::Name;
use crate::meshes::{DECK, Mapping, Mesh, Paint, RoverModel, at};
use crate::world::Rig;

const BACKDROP: Vec3 = vec3(0.008, 0.011, 0.018);

/// Makes [`Frame`]s of one [`Rig`] on a stand.
pub struct RoverScene {
    model: RoverModel,
    stand: Arc<Mesh>,
    radius: f32,
    chassis_texture: Name,
}

impl RoverScene {
    pub fn new(rig: &Rig) -> Self {
        let mut stand = Mesh::new(Mapping::Tiled(1.6));
        let side = 2.0 * rig.radius + 0.3;
        stand.slab(at(0.0, 0.0, -0.04), vec3(side, side, 0.08), side * 0.29, 0.02, Paint::textured([210; 3], 60));
        stand.slab(
            at(0.0, 0.0, -0.07),
            vec3(side + 0.03, side + 0.03, 0.015),
            side * 0.295,
            0.0,
            Paint::glowing([70, 200, 255]),
        );
        Self {
            model: RoverModel::new(rig),
            chassis_texture: rig.chassis.texture.clone(),
            stand: Arc::new(stand),
            radius: rig.radius,
        }
    }

    /// `turn` is the camera's yaw and pitch, and `marked` a point on the deck to draw a ring round.
    pub fn frame(
        &self,
        textures: &mut Textures,
        (texture, style): (Option<&Name>, &TeamStyle),
        turn: Vec2,
        aspect: f32,
        marked: Option<Vec2>,
    ) -> Frame {
        let Vec2 { x: yaw, y: pitch } = turn;
        let camera =
            Camera { target: Vec3::Z * 0.12, yaw, pitch, distance: (self.radius + 0.25) * 3.1 / aspect.min(1.15) };
        let mut frame = Frame::new(camera, aspect, BACKDROP);
        let skin = textures.skin(&self.chassis_texture, &[texture, style.texture.as_ref()]);
        self.model.draw(
            &mut frame,
            &skin,
            &[PlacedRover { place: Affine3A::IDENTITY, style, flash: 0.0, ghost: 0.0, poses: &[] }],
        );
        frame.draw_fixed(&self.stand, &textures.get("floor"));
        if let Some(marked) = marked {
            frame.ring(marked.extend(DECK + 0.04), [0.11, 0.16], [Vec4::ZERO, Vec4::new(1.6, 1.0, 0.2, 0.3)]);
        }
        frame
    }
}
