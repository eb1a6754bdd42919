//! A rover's meshes, built from its chassis and the parts that are really on it.

use std::sync::Arc;

use glam::{Affine3A, Vec3, vec3};

use super::frame::{Frame, Instance};
use super::mesh::{Mesh, Paint, at};
use super::{Colour, Textures};
use crate::catalog::{CELL_METRES, Chassis, Drive, Finish, Shape};
use crate::world::{Pose, Rig};

/// The top of the chassis, where parts stand.
pub const DECK: f32 = 0.27;
/// In cells: the top of a turret, and the gap between the parts that it carries.
const SEAT_HEIGHT: f32 = 0.65;
const SEAT_PITCH: f32 = 0.8;
/// The room at each side for wheels or treads.
const RUNNING_GEAR: f32 = 0.1;

/// The piece of a part that swings with its aim.
struct Joint {
    mount: usize,
    mesh: Arc<Mesh>,
    /// Where it stands: on the rover, or on the swinging piece of its carrier.
    seat: Affine3A,
    carrier: Option<(usize, Affine3A)>,
}

pub struct RoverModel {
    hull: Arc<Mesh>,
    joints: Vec<Joint>,
    /// All that shows from far away.
    outline: Arc<Mesh>,
}

/// One rover to draw.
pub struct Placed<'a> {
    pub place: Affine3A,
    pub colour: Colour,
    /// How brightly it flashes, from 0 to 1.
    pub flash: f32,
    pub poses: &'a [Pose],
}

impl RoverModel {
    pub fn new(rig: &Rig, textures: &mut Textures) -> Self {
        let blank = Mesh::new(textures.get(&rig.chassis.texture), 0.9);
        let mut hull = blank.clone();
        chassis(&mut hull, &rig.chassis);

        let seats: Vec<Affine3A> = (0..rig.mounts.len()).map(|mount| seat_of(rig, mount)).collect();
        let mut swinging = vec![blank.clone(); rig.mounts.len()];
        for (index, mount) in rig.mounts.iter().enumerate() {
            for solid in mount.component.hardware.iter().flat_map(|hardware| &hardware.model) {
                let (mesh, place) = match mount.carrier {
                    _ if solid.swings => (&mut swinging[index], Affine3A::IDENTITY),
                    Some(carrier) => (&mut swinging[carrier], seats[index]),
                    None => (&mut hull, seats[index]),
                };
                mesh.solid(
                    solid.shape,
                    place * Affine3A::from_translation(solid.at * CELL_METRES),
                    solid.size * CELL_METRES,
                    solid.finish,
                );
            }
        }
        let joints =
            swinging.into_iter().enumerate().filter(|(_, mesh)| !mesh.indices.is_empty()).map(|(mount, mesh)| Joint {
                mount,
                mesh: Arc::new(mesh),
                seat: seats[mount],
                carrier: rig.mounts[mount].carrier.map(|carrier| (carrier, seats[carrier])),
            });

        let (mut outline, size) = (blank, rig.chassis.size);
        outline.solid(Shape::Wedge, at(0.0, 0.0, 0.38), vec3(size.x * 0.7, size.y * 0.5, 0.2), Finish::Dark);
        let ring =
            |z: f32| [(0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)].map(|(x, y)| vec3(x * size.x, y * size.y, z));
        outline.stack(&[ring(0.0), ring(DECK)], Paint { glow: 50, ..Finish::Team.into() });
        Self { hull: Arc::new(hull), joints: joints.collect(), outline: Arc::new(outline) }
    }

    pub fn draw(&self, frame: &mut Frame, rovers: &[Placed]) {
        frame.draw(&self.hull, rovers.iter().map(|rover| Instance::new(rover.place, rover.colour, rover.flash)));
        for joint in &self.joints {
            let instance = |rover: &Placed| {
                let swung = |mount: usize, seat: Affine3A| {
                    seat * Affine3A::from_mat3(rover.poses.get(mount).copied().unwrap_or_default().basis())
                };
                let base = joint.carrier.map_or(rover.place, |(carrier, seat)| rover.place * swung(carrier, seat));
                Instance::new(base * swung(joint.mount, joint.seat), rover.colour, rover.flash)
            };
            frame.draw(&joint.mesh, rovers.iter().map(instance));
        }
    }

    pub fn draw_far(&self, frame: &mut Frame, rovers: &[Placed]) {
        frame.draw(&self.outline, rovers.iter().map(|rover| Instance::new(rover.place, rover.colour, rover.flash)));
    }
}

/// The middle of a part's base, turned to its facing.
fn seat_of(rig: &Rig, index: usize) -> Affine3A {
    let mount = &rig.mounts[index];
    let base = match mount.carrier {
        None => mount.position.with_z(DECK),
        Some(carrier) => {
            let abreast = rig.mounts.iter().filter(|other| other.carrier == Some(carrier)).count();
            vec3(0.15, (mount.seat as f32 - (abreast - 1) as f32 / 2.0) * SEAT_PITCH, SEAT_HEIGHT) * CELL_METRES
        }
    };
    // A part that faces up or down is stood on end, over the same cells.
    let length = mount.component.hardware.as_ref().map_or(1.0, |hardware| f32::from(hardware.cells[0]));
    let on_end = (Vec3::Z * length - mount.basis.z_axis) * mount.basis.x_axis.z.abs() * CELL_METRES / 2.0;
    Affine3A::from_mat3_translation(mount.basis, base + on_end)
}

fn chassis(mesh: &mut Mesh, chassis: &Chassis) {
    let Vec3 { x: length, y: width, .. } = chassis.size;
    let [rows, columns] = chassis.grid.map(|cells| f32::from(cells) * CELL_METRES);
    let body_width = if chassis.drive == Drive::Hover { width - 0.08 } else { width - 2.0 * RUNNING_GEAR + 0.04 };
    mesh.slab(at(0.0, 0.0, 0.175), vec3(length - 0.03, body_width, 0.17), 0.07, 0.035, Finish::Team.into());
    mesh.slab(
        at(0.0, 0.0, DECK - 0.01),
        vec3(rows, columns, 0.02),
        0.02,
        0.005,
        Paint { team: true, ..Paint::textured([150; 3], 90) },
    );
    for side in [-1.0, 1.0] {
        let lamp = |x: f32| at(x * (length / 2.0 - 0.015), side * (body_width / 2.0 - 0.14), 0.185);
        mesh.solid(Shape::Box, lamp(1.0), vec3(0.03, 0.11, 0.05), Paint::glowing([255, 245, 215]));
        mesh.solid(Shape::Box, lamp(-1.0), vec3(0.03, 0.09, 0.035), Finish::GlowRed);
        let y = side * (width - RUNNING_GEAR) / 2.0;
        match chassis.drive {
            Drive::Wheeled => wheels(mesh, length, y),
            Drive::Treaded => tread(mesh, length, y - side * 0.02),
            Drive::Hover => {}
        }
    }
    if chassis.drive == Drive::Hover {
        mesh.slab(at(0.0, 0.0, 0.1), vec3(length, width, 0.1), 0.16, 0.03, Finish::Rubber.into());
        mesh.slab(at(0.0, 0.0, 0.04), vec3(length - 0.02, width - 0.02, 0.03), 0.16, 0.0, Finish::GlowCyan.into());
    }
}

fn wheels(mesh: &mut Mesh, length: f32, y: f32) {
    let axles: &[f32] = if length > 1.3 { &[-1.0, 0.0, 1.0] } else { &[-1.0, 1.0] };
    for axle in axles {
        let hub = at(axle * (length / 2.0 - 0.2), y, 0.16);
        mesh.solid(Shape::Wheel, hub, vec3(0.32, RUNNING_GEAR + 0.02, 0.32), Finish::Rubber);
        mesh.solid(Shape::Wheel, hub, vec3(0.17, RUNNING_GEAR + 0.035, 0.17), Finish::Steel);
    }
}

fn tread(mesh: &mut Mesh, length: f32, y: f32) {
    const HEIGHT: f32 = 0.23;
    const WIDTH: f32 = RUNNING_GEAR + 0.04;
    let run = length - HEIGHT;
    mesh.slab(at(0.0, y, HEIGHT / 2.0), vec3(run, WIDTH, HEIGHT), 0.0, 0.0, Finish::Rubber.into());
    for end in [-0.5, 0.5] {
        mesh.solid(Shape::Wheel, at(end * run, y, HEIGHT / 2.0), vec3(HEIGHT, WIDTH, HEIGHT), Finish::Rubber);
    }
    let along = |count: u32| (0..=count).map(move |step| (step as f32 / count as f32 - 0.5) * run);
    for x in along((run / 0.2) as u32 + 1) {
        mesh.solid(Shape::Wheel, at(x, y, HEIGHT / 2.0), vec3(0.15, WIDTH + 0.015, 0.15), Finish::Steel);
    }
    for x in along((run / 0.09) as u32) {
        mesh.solid(Shape::Wedge, at(x, y, HEIGHT + 0.008), vec3(0.045, WIDTH, 0.016), Finish::Dark);
    }
}
