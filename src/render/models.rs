//! Puts rovers' models into a frame.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};

use super::Texture;
use super::frame::{Frame, MeshInstance};
use crate::catalog::Glow;
use crate::meshes::{AXLE_HEIGHT, RoverModel, TeamStyle};
use crate::world::Pose;

/// One rover to draw.
pub struct PlacedRover<'a> {
    pub place: Affine3A,
    pub style: &'a TeamStyle,
    /// How brightly it flashes, and how far it is from being finished, from 0 to 1.
    pub flash: f32,
    pub ghost: f32,
    pub poses: &'a [Pose],
}

impl PlacedRover<'_> {
    fn instance(&self, place: Affine3A) -> MeshInstance {
        MeshInstance::marked(place, self.style, self.flash, self.ghost)
    }

    fn pose(&self, mount: usize) -> Pose {
        self.poses.get(mount).copied().unwrap_or_default()
    }
}

impl RoverModel {
    pub fn draw(&self, frame: &mut Frame, skin: &Arc<Texture>, rovers: &[PlacedRover]) {
        frame.draw(&self.hull, skin, rovers.iter().map(|rover| rover.instance(rover.place)));
        for &(mount, motion, ref mesh) in &self.joints {
            let place = |rover: &PlacedRover| rover.place * self.joint(mount, motion, &|mount| rover.pose(mount));
            frame.draw(mesh, skin, rovers.iter().map(|rover| rover.instance(place(rover))));
        }
        for (rover, &(mount, glow)) in rovers.iter().flat_map(|rover| self.glows.iter().map(move |glow| (rover, glow)))
        {
            let pose = rover.pose(mount);
            let base = rover.place * self.base(mount, &|mount| rover.pose(mount));
            let middle = base.transform_point3(Vec3::Z * AXLE_HEIGHT);
            let backward = base.transform_vector3(Vec3::NEG_X);
            match glow {
                _ if pose.power == 0.0 => {}
                Glow::Exhaust => {
                    // One that points up blows through the deck, and shows below the hull.
                    let nozzle = middle + backward * (0.3 * (-backward.z).max(0.0));
                    frame.streak(
                        nozzle - backward * 0.15 * pose.power,
                        nozzle + backward * 0.85 * pose.power,
                        0.08,
                        true,
                        Vec4::new(0.35, 1.1, 2.2, 0.0),
                    );
                }
                Glow::Lamp => {
                    let colour = Vec3::from(
                        egui::ecolor::Hsva::new(pose.twirl.rem_euclid(360.0) / 360.0, 0.95, 1.0, 1.0).to_rgb(),
                    );
                    frame.billboard(middle + Vec3::Z * 0.08, 0.22, (colour * 2.0).extend(0.0));
                    frame.light(middle + Vec3::Z * 0.3, 2.2, colour * 1.2);
                }
            }
        }
    }

    pub fn draw_far(&self, frame: &mut Frame, skin: &Arc<Texture>, [outlines, specks]: [&[PlacedRover]; 2]) {
        for (mesh, rovers) in [(&self.outline, outlines), (&self.speck, specks)] {
            frame.draw(mesh, skin, rovers.iter().map(|rover| rover.instance(rover.place)));
        }
    }
}
