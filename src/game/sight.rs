//! What one team's radars and sonars cover, for the fog of war. It has no bearing on the match.

use glam::{Vec2, Vec3};

use super::{Game, Snapshot};
use crate::base::{TeamId, math};
use crate::world::Terrain;

/// Every rover makes out what is this near, in metres.
const CLOSE_BY: f32 = 2.0;
/// A sonar's ray is taken as a fan this many degrees wide, and this much longer, to take in what it strikes.
const RAY_WIDTH: f32 = 8.0;
const RAY_OVERSHOOT: f32 = 1.5;

struct SightCone {
    eye: Vec3,
    middle: Vec2,
    /// The cosine of half its width.
    spread: f32,
    reach: f32,
}

/// What one team can see in one tick, from [`Game::sight`].
pub struct Sight<'a> {
    pub team: TeamId,
    terrain: &'a Terrain,
    /// From west to east, so that a search looks only at those near enough.
    cones: Vec<SightCone>,
    longest: f32,
}

impl Sight<'_> {
    /// As `Snapshot::conceal`. Doors out of sight are drawn shut too, since one opens for any rover near it.
    pub fn conceal(&self, snapshot: &mut Snapshot) {
        snapshot.conceal(self);
        for door in snapshot.doors.iter_mut().filter(|door| door.openness > 0.0) {
            let shut = door.shut;
            // The door itself may block the view of its middle.
            let face = (shut.axis.perp() * (shut.half.y + 0.1)).extend(0.0);
            let middle = shut.centre.extend((shut.base + shut.top) / 2.0);
            if !self.covers(middle + face) && !self.covers(middle - face) {
                door.openness = 0.0;
            }
        }
    }

    pub fn covers(&self, point: Vec3) -> bool {
        let first = self.cones.partition_point(|cone| cone.eye.x < point.x - self.longest);
        self.cones[first..].iter().take_while(|cone| cone.eye.x <= point.x + self.longest).any(|cone| {
            let path = point - cone.eye;
            path.length_squared() <= cone.reach * cone.reach
                && (cone.spread <= -1.0 || cone.middle.dot(path.truncate()) >= cone.spread * path.truncate().length())
                && self.terrain.first_block(cone.eye, path).is_none()
        })
    }
}

impl Game {
    pub fn sight(&self, team: TeamId) -> Sight<'_> {
        let (state, mut cones) = (self.state(), Vec::new());
        let rovers = state.world.bodies().iter().zip(&state.rovers);
        for (body, rover) in rovers.filter(|(body, rover)| body.team == team && rover.is_running()) {
            let eye = body.centre();
            let poses = &rover.hardware_state.poses;
            cones.push(SightCone { eye, middle: Vec2::X, spread: -1.0, reach: CLOSE_BY });
            for (mount, pose) in poses.iter().enumerate().filter(|(_, pose)| pose.reach > 0.0) {
                let can_spin = || body.rig.mounts[mount].component.hardware.as_ref().is_some_and(|own| own.can_spin);
                let (width, reach) = if pose.width == 0.0 {
                    (RAY_WIDTH, pose.reach + RAY_OVERSHOOT)
                } else {
                    // A radar that goes round by itself would make the fog flicker.
                    (if pose.swung != 0.0 && can_spin() { 360.0 } else { pose.width }, pose.reach)
                };
                let middle = (body.basis * body.rig.basis(poses, mount) * pose.basis().x_axis).truncate();
                cones.push(SightCone {
                    eye,
                    middle: middle.normalize_or(Vec2::X),
                    spread: math::direction(width / 2.0).x,
                    reach,
                });
            }
        }
        cones.sort_by(|a, b| a.eye.x.total_cmp(&b.eye.x));
        let longest = cones.iter().map(|cone| cone.reach).fold(0.0, f32::max);
        Sight { team, terrain: state.world.terrain(), cones, longest }
    }
}
