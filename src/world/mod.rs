//! The physical world: bodies, terrain, shots and damage. It knows nothing of wiring.
//!
//! rapier owns the ground plane. Height, pitch and roll are added here, and things meet only where
//! their heights overlap.

mod body;
mod drive;
mod flight;
mod grid;
mod physics;
mod prism;
mod radar;
mod rig;
mod sensing;
mod shots;
mod terrain;

use std::sync::Arc;

use glam::{Vec2, Vec3};

pub use body::{Body, Placement, orientation};
pub use drive::Controls;
pub use flight::Support;
pub use prism::Prism;
pub use radar::{Beam, Scanner};
pub use rig::{Gear, Mount, Pose, Rig};
pub use sensing::{Struck, Sweep};
pub use shots::{Ammo, Launch, Shot, ShotKind};
pub use terrain::Terrain;

use crate::base::{ContactKind, RoverId, StableHasher, TeamId};
use grid::Grid;
use physics::Physics;

pub const GRAVITY: f32 = 9.81;
/// The tallest edge that a rover rolls over.
pub const STEP_HEIGHT: f32 = 0.15;

/// Something worth drawing. It has no bearing on the match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Fired {
        kind: ShotKind,
        from: Vec3,
        direction: Vec3,
    },
    /// The whole path of a shot that arrives at once.
    Ray {
        kind: ShotKind,
        from: Vec3,
        to: Vec3,
    },
    Spark {
        at: Vec3,
        on_rover: bool,
    },
    Burst {
        at: Vec3,
        radius: f32,
    },
    Wreck {
        at: Vec3,
        radius: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub target: RoverId,
    pub by: RoverId,
    pub damage: f32,
    /// The impulse of a blast.
    shove: Vec2,
}

/// What happened in one step.
#[derive(Clone, Debug, Default)]
pub struct Events {
    pub effects: Vec<Effect>,
    pub hits: Vec<Hit>,
    /// For each rover destroyed, the hardest hit that it took in this step.
    pub kills: Vec<Hit>,
}

/// A rover or a shot, as the spatial index holds it.
#[derive(Clone, Copy, Debug, Default)]
struct Blip {
    position: Vec3,
    velocity: Vec2,
    rover: RoverId,
    team: TeamId,
    kind: ContactKind,
}

#[derive(Clone)]
pub struct World {
    terrain: Arc<Terrain>,
    bodies: Vec<Body>,
    shots: Vec<Shot>,
    physics: Physics,
    /// Everything that a radar can see.
    blips: Grid<Blip>,
    /// Where the rovers are, for sweeps. Those destroyed in the last step are still in it.
    rovers: Grid<(Vec2, RoverId)>,
    /// The radius of the largest body, by which searches of the index are widened.
    widest: f32,
}

impl World {
    /// An empty world, with its index sized for about this many rovers.
    pub fn new(terrain: Terrain, rovers: usize) -> Self {
        Self {
            physics: Physics::new(&terrain),
            blips: Grid::new(terrain.half_size(), 2 * rovers),
            rovers: Grid::new(terrain.half_size(), 2 * rovers),
            terrain: Arc::new(terrain),
            bodies: Vec::with_capacity(rovers),
            shots: Vec::new(),
            widest: 0.0,
        }
    }

    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.terrain
    }

    /// By id, the destroyed too.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    pub fn body(&self, id: RoverId) -> &Body {
        &self.bodies[id as usize]
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The radius of the largest body.
    pub fn widest(&self) -> f32 {
        self.widest
    }

    /// Adds rovers, which take the next ids.
    pub fn add(&mut self, rovers: impl IntoIterator<Item = (Arc<Rig>, TeamId, Placement)>) {
        for (rig, team, placement) in rovers {
            self.widest = self.widest.max(rig.radius);
            let mut body = Body::new(rig, team, placement);
            self.physics.insert(self.bodies.len() as RoverId, &mut body);
            self.bodies.push(body);
        }
        self.reindex();
    }

    /// Makes rovers new again, in new places.
    pub fn renew(&mut self, rovers: &[(RoverId, Placement)]) {
        for &(id, placement) in rovers {
            let body = &mut self.bodies[id as usize];
            self.physics.remove(body);
            *body = Body::new(body.rig.clone(), body.team, placement);
            self.physics.insert(id, body);
        }
        if !rovers.is_empty() {
            self.reindex();
        }
    }

    /// Moves everything on by one tick. `controls` has one entry for each body.
    pub fn step<'a>(&mut self, controls: impl Iterator<Item = &'a Controls>, launches: &[Launch], events: &mut Events) {
        events.effects.clear();
        events.hits.clear();
        events.kills.clear();

        self.launch(launches, events);
        for (body, controls) in self.bodies.iter_mut().zip(controls).filter(|(body, _)| body.is_alive()) {
            drive::apply(body, controls);
        }
        self.physics.step(&mut self.bodies, &self.terrain);
        self.index_rovers();
        self.settle();
        self.fly_shots(events);
        self.land_damage(events);
        self.index_blips();
    }

    /// Every hit lands before anyone is removed, so two rovers can destroy each other.
    fn land_damage(&mut self, events: &mut Events) {
        for hit in &events.hits {
            let body = &mut self.bodies[hit.target as usize];
            body.health = (body.health - hit.damage).max(0.0);
            body.velocity += hit.shove / body.rig.mass;
        }
        events.kills.extend(events.hits.iter().filter(|hit| !self.bodies[hit.target as usize].is_alive()));
        events.kills.sort_by(|a, b| a.target.cmp(&b.target).then(b.damage.total_cmp(&a.damage)));
        events.kills.dedup_by_key(|hit| hit.target);
        for kill in &events.kills {
            let body = &mut self.bodies[kill.target as usize];
            self.physics.remove(body);
            events.effects.push(Effect::Wreck { at: body.centre(), radius: body.rig.radius });
        }
    }

    fn reindex(&mut self) {
        self.index_rovers();
        self.index_blips();
    }

    fn index_rovers(&mut self) {
        let living = (0..).zip(&self.bodies).filter(|(_, body)| body.is_alive());
        self.rovers.fill_points(living.map(|(id, body)| (body.position.truncate(), (body.position.truncate(), id))));
    }

    fn index_blips(&mut self) {
        let rovers = (0..).zip(&self.bodies).filter(|(_, body)| body.is_alive()).map(|(rover, body)| Blip {
            position: body.centre(),
            velocity: body.velocity,
            rover,
            team: body.team,
            kind: ContactKind::Rover,
        });
        self.blips.fill_points(
            rovers.chain(self.shots.iter().filter_map(Shot::blip)).map(|blip| (blip.position.truncate(), blip)),
        );
    }

    pub fn hash_into(&self, hasher: &mut StableHasher) {
        self.bodies.iter().for_each(|body| body.hash_into(hasher));
        self.shots.iter().for_each(|shot| shot.hash_into(hasher));
    }
}
