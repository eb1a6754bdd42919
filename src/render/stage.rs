//! Turns two snapshots of a match into a picture of a moment between them.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4, vec3};

use super::effects::{Effects, draw_shot};
use super::frame::{Instance, linear};
use super::mesh::{Mesh, at};
use super::models::{Placed, RoverModel};
use super::{Camera, Colour, Frame, Textures, scenery};
use crate::base::{RoverId, TICK_SECONDS, TeamId, math};
use crate::catalog::{Finish, Shape};
use crate::game::{Setup, Snapshot};
use crate::world::{Effect, Pose, ShotKind, Terrain};

const SKY: Vec3 = vec3(0.012, 0.02, 0.04);
/// Beyond this distance, or this many, rovers are drawn as outlines.
const DETAIL_RANGE: f32 = 75.0;
const MOST_DETAILED: usize = 400;
const MOST_SENSING: usize = 60;

/// The first teams differ in brightness as well as in hue, so that they can be told apart in greyscale.
const FIRST_TEAMS: [Colour; 8] = [
    [40, 130, 255],
    [255, 165, 40],
    [215, 45, 60],
    [110, 235, 130],
    [150, 85, 225],
    [240, 240, 245],
    [20, 165, 160],
    [255, 140, 195],
];

pub fn team_colour(team: TeamId) -> Colour {
    FIRST_TEAMS.get(team as usize).copied().unwrap_or_else(|| {
        let hue = (f64::from(team) * 0.618_034).fract() as f32;
        let [red, green, blue, _] =
            egui::ecolor::Hsva::new(hue, 0.92, [0.95, 0.6, 0.35][team as usize % 3], 1.0).to_srgba_unmultiplied();
        [red, green, blue]
    })
}

/// Whose sensors to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sensors {
    #[default]
    Nobody,
    Of(RoverId),
    Everybody,
}

/// A time from `before` to `now`.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub before: &'a Snapshot,
    pub now: &'a Snapshot,
    /// From 0 to 1.
    pub blend: f32,
}

impl Moment<'_> {
    /// The rover at both ends. One that has just respawned doesn't slide in from where it died.
    fn ends(&self, id: usize) -> [(&Snapshot, &crate::game::RoverView); 2] {
        let now = (self.now, &self.now.rovers[id]);
        [
            self.before
                .rovers
                .get(id)
                .filter(|before| before.started_at == now.1.started_at)
                .map_or(now, |before| (self.before, before)),
            now,
        ]
    }

    pub fn position(&self, id: usize) -> Vec3 {
        let [(_, before), (_, now)] = self.ends(id);
        before.position.lerp(now.position, self.blend)
    }

    pub fn facing(&self, id: usize) -> Vec2 {
        let [(_, before), (_, now)] = self.ends(id);
        before.facing.lerp(now.facing, self.blend).normalize_or(now.facing)
    }

    fn place(&self, id: usize) -> Affine3A {
        let [(_, before), (_, now)] = self.ends(id);
        let tilt = if before.tilt.distance(now.tilt) < 1.0 { before.tilt.lerp(now.tilt, self.blend) } else { now.tilt };
        Affine3A::from_mat3_translation(crate::world::orientation(self.facing(id), tilt), self.position(id))
    }

    fn poses(&self, id: usize) -> impl Iterator<Item = Pose> {
        let [before, now] = self.ends(id).map(|(snapshot, rover)| &snapshot.poses[rover.poses.clone()]);
        before.iter().zip(now).map(|(before, now)| {
            let yaw = before.yaw + math::wrap_degrees_f32(now.yaw - before.yaw) * self.blend;
            Pose { yaw, pitch: before.pitch + (now.pitch - before.pitch) * self.blend, ..*now }
        })
    }

    fn flash(&self, id: usize) -> f32 {
        let [(_, before), (_, now)] = self.ends(id);
        ((before.health - now.health) * 8.0).clamp(0.0, 0.6)
    }

    fn seconds(&self) -> f64 {
        (f64::from(self.now.tick) - 1.0 + f64::from(self.blend)) * f64::from(TICK_SECONDS)
    }
}

pub struct Stage {
    setup: Arc<Setup>,
    scenery: [Arc<Mesh>; 3],
    /// By design.
    models: Vec<RoverModel>,
    colours: Vec<Colour>,
    rocket: Arc<Mesh>,
    mine: Arc<Mesh>,
    effects: Effects,
}

impl Stage {
    pub fn new(setup: Arc<Setup>, terrain: &Terrain, textures: &mut Textures) -> Self {
        let mut rocket = Mesh::new(textures.get("hull"), 1.0);
        let mut mine = rocket.clone();
        rocket.solid(Shape::Barrel, at(0.0, 0.0, 0.0), vec3(0.3, 0.09, 0.09), Finish::White);
        rocket.solid(Shape::Cone, at(0.21, 0.0, 0.0), vec3(0.12, 0.09, 0.09), Finish::Team);
        mine.solid(Shape::Drum, at(0.0, 0.0, -0.01), vec3(0.34, 0.34, 0.08), Finish::Dark);
        mine.solid(Shape::Drum, at(0.0, 0.0, 0.04), vec3(0.2, 0.2, 0.04), Finish::Team);
        Self {
            scenery: scenery::scenery(terrain, textures),
            models: setup.builds.iter().map(|build| RoverModel::new(&build.rig, textures)).collect(),
            colours: (0..setup.teams.len() as TeamId).map(team_colour).collect(),
            rocket: Arc::new(rocket),
            mine: Arc::new(mine),
            effects: Effects::default(),
            setup,
        }
    }

    pub fn colour(&self, team: TeamId) -> Colour {
        self.colours[team as usize]
    }

    /// Takes in what happened in the tick that led to `snapshot`.
    pub fn absorb(&mut self, effects: &[Effect], shots: &[crate::world::Shot], tick: u32) {
        self.effects.absorb(effects, shots, (f64::from(tick) - 1.0) * f64::from(TICK_SECONDS));
    }

    pub fn frame(
        &self,
        moment: Moment,
        camera: Camera,
        aspect: f32,
        selected: Option<RoverId>,
        sensors: Sensors,
    ) -> Frame {
        let mut frame = Frame::new(camera, aspect, SKY);
        self.draw_rovers(&mut frame, moment, sensors);
        self.draw_shots(&mut frame, moment);
        for mesh in &self.scenery {
            frame.draw(mesh, [Instance::new(Affine3A::IDENTITY, [255; 3], 0.0)]);
        }
        if let Some(id) = selected.filter(|&id| moment.now.rovers[id as usize].alive) {
            let (radius, colour) = (
                self.setup.builds[moment.now.rovers[id as usize].design].rig.radius,
                linear(self.colour(moment.now.rovers[id as usize].team)),
            );
            frame.ring(
                moment.position(id as usize) + Vec3::Z * 0.03,
                [radius, radius + 0.2],
                [Vec4::ZERO, (colour * 0.9).extend(0.3)],
            );
        }
        self.effects.draw(&mut frame, moment.seconds());
        frame
    }

    fn draw_rovers(&self, frame: &mut Frame, moment: Moment, sensors: Sensors) {
        let eye = frame.camera.eye();
        let living = moment.now.rovers.iter().enumerate().filter(|(_, rover)| rover.alive);
        let wanted = |&(id, rover): &(usize, &crate::game::RoverView)| {
            frame.shows(rover.position, 2.0) || sensors == Sensors::Of(id as RoverId)
        };
        let mut visible: Vec<(f32, usize)> =
            living.filter(wanted).map(|(id, rover)| (rover.position.distance(eye), id)).collect();
        if visible.len() > MOST_DETAILED {
            visible.select_nth_unstable_by(MOST_DETAILED, |a, b| a.0.total_cmp(&b.0));
        }
        let is_near = |rank: usize, distance: f32| rank < MOST_DETAILED && distance < DETAIL_RANGE;
        let poses: Vec<Vec<Pose>> =
            visible.iter().take(MOST_DETAILED).map(|&(_, id)| moment.poses(id).collect()).collect();

        let mut groups: Vec<[Vec<Placed>; 2]> = self.models.iter().map(|_| Default::default()).collect();
        for (rank, &(distance, id)) in visible.iter().enumerate() {
            let member = &moment.now.rovers[id];
            let poses = poses.get(rank).map_or(&[][..], Vec::as_slice);
            let placed =
                Placed { place: moment.place(id), colour: self.colour(member.team), flash: moment.flash(id), poses };
            if sensors == Sensors::Of(id as RoverId) || (sensors == Sensors::Everybody && rank < MOST_SENSING) {
                self.draw_sensors(frame, member.design, &placed);
            }
            groups[member.design][usize::from(is_near(rank, distance))].push(placed);
        }
        for (model, [far, near]) in self.models.iter().zip(&groups) {
            model.draw(frame, near);
            model.draw_far(frame, far);
        }
    }

    fn draw_sensors(&self, frame: &mut Frame, design: usize, rover: &Placed) {
        let (rig, colour) = (&self.setup.builds[design].rig, linear(rover.colour).extend(0.0));
        for (mount, pose) in rover.poses.iter().enumerate().filter(|(_, pose)| pose.reach > 0.0) {
            let own = rig.basis(rover.poses, mount) * pose.basis();
            if pose.width > 0.0 {
                let (basis, centre) =
                    (Mat3::from(rover.place.matrix3) * own, rover.place.transform_point3(Vec3::Z * 0.08));
                let direction = |share: f32| basis * math::direction((share - 0.5) * pose.width).extend(0.0);
                frame.arc(centre, [0.0, pose.reach], [colour * 0.16, colour * 0.03], direction);
                frame.arc(centre, [pose.reach - 0.08, pose.reach], [colour * 0.5; 2], direction);
            } else {
                let from = rig.mounts[mount].position;
                let [from, to] = [from, from + own.x_axis * (rig.distance_to_hull(from, own.x_axis) + pose.reach)]
                    .map(|point| rover.place.transform_point3(point));
                frame.streak(from, to, 0.035, false, Vec4::new(0.25, 0.9, 0.4, 0.0));
                frame.puff(to, 0.12, Vec4::new(0.4, 1.4, 0.6, 0.0));
            }
        }
    }

    fn draw_shots(&self, frame: &mut Frame, moment: Moment) {
        let lag = (1.0 - moment.blend) * TICK_SECONDS;
        let (mut rockets, mut mines) = (Vec::new(), Vec::new());
        for shot in &moment.now.shots {
            if !frame.shows(shot.position, 1.0) {
                continue;
            }
            let colour = self.colour(shot.team);
            draw_shot(frame, shot, lag, if shot.ammo.kind == ShotKind::Mine { linear(colour) } else { Vec3::ONE });
            let place = || {
                let turn = glam::Quat::from_rotation_arc(Vec3::X, shot.velocity.normalize_or(Vec3::X));
                Instance::new(
                    Affine3A::from_rotation_translation(turn, shot.position - shot.velocity * lag),
                    colour,
                    0.0,
                )
            };
            match shot.ammo.kind {
                ShotKind::Rocket => rockets.push(place()),
                ShotKind::Mine => mines.push(place()),
                ShotKind::Bullet | ShotKind::Beam | ShotKind::Flame => {}
            }
        }
        frame.draw(&self.rocket, rockets);
        frame.draw(&self.mine, mines);
    }
}
