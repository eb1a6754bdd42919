//! A rover's meshes, built from its chassis and the parts that are really on it.

use std::sync::Arc;

use glam::{Affine3A, Vec3, vec3};

use super::mesh::{Mapping, Mesh, Paint, at};
use crate::catalog::{CELL_METRES, Chassis, Drive, Family, Finish, Glow, Shape, Solid};
use crate::world::{Pose, Rig};

/// The top of the chassis, where parts stand.
pub const DECK: f32 = 0.27;
/// In cells: the top of a turret, and the gap between the parts that it carries.
const SEAT_HEIGHT: f32 = 0.65;
const SEAT_PITCH: f32 = 0.8;
/// The room at each side for wheels or treads.
const RUNNING_GEAR: f32 = 0.1;
/// Above a part's base: the line that its blades turn about, and that its exhaust leaves along.
pub const AXLE_HEIGHT: f32 = CELL_METRES / 2.0;

/// How a piece of a part moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Swings,
    Twirls,
}

/// The meshes of one [`Rig`], at three levels of detail, with its moving pieces apart.
pub struct RoverModel {
    pub hull: Arc<Mesh>,
    /// The moving pieces, each with its mount.
    pub joints: Vec<(usize, Motion, Arc<Mesh>)>,
    pub glows: Vec<(usize, Glow)>,
    /// By mount: where it stands, on the rover or on the swinging piece of its carrier.
    seats: Vec<(Affine3A, Option<usize>)>,
    /// All that shows from far away.
    pub outline: Arc<Mesh>,
    /// For when it covers a few pixels: a box with no shadow.
    pub speck: Arc<Mesh>,
}

impl RoverModel {
    pub fn new(rig: &Rig) -> Self {
        const MOTIONS: [Motion; 2] = [Motion::Swings, Motion::Twirls];
        let blank = Mesh::new(Mapping::Plan(rig.chassis.size.truncate()));
        let mut hull = blank.clone();
        if rig.chassis.model.is_empty() {
            chassis(&mut hull, &rig.chassis);
        }
        for solid in &rig.chassis.model {
            add_solid(&mut hull, Affine3A::IDENTITY, solid);
        }

        let seats: Vec<_> =
            rig.mounts.iter().enumerate().map(|(index, mount)| (seat_of(rig, index), mount.carrier)).collect();
        let mut moving = vec![MOTIONS.map(|_| blank.clone()); rig.mounts.len()];
        let mut glows = Vec::new();
        for (index, mount) in rig.mounts.iter().enumerate() {
            let Some(hardware) = &mount.component.hardware else { continue };
            let aims_whole = mount.is_at_edge && mount.component.family == Family::Weapons;
            for solid in &hardware.model {
                let (mesh, place) = match mount.carrier {
                    _ if solid.twirls => (&mut moving[index][Motion::Twirls as usize], at(0.0, 0.0, -AXLE_HEIGHT)),
                    _ if solid.swings || aims_whole => {
                        (&mut moving[index][Motion::Swings as usize], Affine3A::IDENTITY)
                    }
                    Some(carrier) => (&mut moving[carrier][Motion::Swings as usize], seats[index].0),
                    None => (&mut hull, seats[index].0),
                };
                add_solid(mesh, place, solid);
            }
            if let Some(glow) = hardware.glow {
                glows.push((index, glow));
            }
        }
        let joints = moving.into_iter().enumerate().flat_map(|(mount, meshes)| {
            MOTIONS.into_iter().zip(meshes).map(move |(motion, mesh)| (mount, motion, mesh))
        });
        let joints = joints
            .filter(|(.., mesh)| !mesh.indices.is_empty())
            .map(|(mount, motion, mesh)| (mount, motion, Arc::new(mesh)));

        let mut outline = blank;
        let size = rig.chassis.size;
        let ring =
            |z: f32| [(0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)].map(|(x, y)| vec3(x * size.x, y * size.y, z));
        outline.stack(&[ring(0.0), ring(DECK)], Paint { glow: 50, ..Finish::Team.into() });
        let speck = Arc::new(Mesh { casts_shadow: false, ..outline.clone() });
        outline.solid(Shape::Wedge, at(0.0, 0.0, 0.38), vec3(size.x * 0.7, size.y * 0.5, 0.2), Finish::Dark);
        let hull = Arc::new(hull);
        let outline = if rig.chassis.model.is_empty() { Arc::new(outline) } else { hull.clone() };
        Self { hull, joints: joints.collect(), glows, seats, outline, speck }
    }

    /// Where a part's base is on the rover, with each mount aimed as `pose` says.
    pub fn base(&self, mount: usize, pose: &impl Fn(usize) -> Pose) -> Affine3A {
        match self.seats[mount] {
            (seat, Some(carrier)) => self.base(carrier, pose) * Affine3A::from_mat3(pose(carrier).basis()) * seat,
            (seat, None) => seat,
        }
    }

    /// Where a moving piece is on the rover.
    pub fn joint(&self, mount: usize, motion: Motion, pose: &impl Fn(usize) -> Pose) -> Affine3A {
        let turn = match motion {
            Motion::Swings => Affine3A::from_mat3(pose(mount).basis()),
            Motion::Twirls => at(0.0, 0.0, AXLE_HEIGHT) * Affine3A::from_rotation_x(pose(mount).twirl.to_radians()),
        };
        self.base(mount, pose) * turn
    }
}

fn add_solid(mesh: &mut Mesh, place: Affine3A, solid: &Solid) {
    mesh.solid(
        solid.shape,
        place * Affine3A::from_translation(solid.at * CELL_METRES),
        solid.size * CELL_METRES,
        solid.finish,
    );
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
        Paint { team: true, ..Paint::textured([205; 3], 90) },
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
