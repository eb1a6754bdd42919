//! One tick as it is drawn. The renderer reads nothing else of a running match.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{Game, RoverStats, Sight};
use crate::base::{Colour, TeamId};
use crate::world::{Door, Loot, Pose, Shot};

/// One rover as a [`Snapshot`] shows it.
#[derive(Clone, Debug)]
pub struct RoverView {
    pub design: usize,
    pub team: TeamId,
    pub alive: bool,
    /// The fog of war hides it. It is then not `alive`, whether or not it is in the match.
    pub is_hidden: bool,
    /// It is not still being built.
    pub is_finished: bool,
    /// Its share of full health.
    pub health: f32,
    pub position: Vec3,
    pub facing: Vec2,
    pub tilt: Vec2,
    pub velocity: Vec2,

    /// Differs from one life to the next.
    pub started_at: u32,
    pub record: RoverStats,
    /// Its mounts' places in `Snapshot::poses`.
    pub poses: Range<usize>,
}

/// One tick as it is drawn, from [`Game::take_snapshot`].
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub tick: u32,
    /// By id.
    pub rovers: Vec<RoverView>,
    pub poses: Vec<Pose>,
    pub shots: Vec<Shot>,
    pub loot: Vec<Loot>,
    pub doors: Vec<Door>,
    /// The zones that the referee has lit, with their colours.
    pub lights: BTreeMap<usize, Colour>,
}

impl Snapshot {
    /// Leaves only a team's own, and what it has in sight.
    pub fn conceal(&mut self, sight: &Sight) {
        // Sight is of a thing's middle, and these are its underside.
        let covers = |underside: Vec3| sight.covers(underside + Vec3::Z * 0.25);
        for rover in self.rovers.iter_mut().filter(|rover| rover.team != sight.team) {
            rover.alive = rover.alive && covers(rover.position);
            rover.is_hidden = !rover.alive;
        }
        self.shots.retain(|shot| shot.team == sight.team || sight.covers(shot.position));
        self.loot.retain(|loot| covers(loot.position));
    }
}

impl Game {
    /// Fills `snapshot`, reusing its storage.
    pub fn take_snapshot(&self, snapshot: &mut Snapshot) {
        let Snapshot { tick, rovers, poses, shots, loot, doors, lights } = snapshot;
        let state = self.state();
        *tick = state.tick;
        state.world.shots().clone_into(shots);
        state.world.loot().clone_into(loot);
        state.world.terrain().doors().clone_into(doors);
        lights.clone_from(&state.board.lights);
        rovers.clear();
        poses.clear();
        rovers.extend(state.world.bodies().iter().zip(&state.rovers).map(|(body, rover)| {
            poses.extend_from_slice(&rover.hardware_state.poses);
            RoverView {
                design: rover.member.design,
                team: body.team,
                alive: body.is_alive(),
                is_hidden: false,
                is_finished: body.is_finished(),
                health: body.health / body.rig.health,
                position: body.position,
                facing: body.facing,
                tilt: body.tilt,
                velocity: body.velocity,

                started_at: rover.started_at,
                record: rover.record,
                poses: poses.len() - rover.hardware_state.poses.len()..poses.len(),
            }
        }));
    }
}
