//! The physical world: bodies, terrain, shots and damage. It knows nothing of wiring.
//!
//! rapier owns the ground plane. Height, pitch and roll are added here, and things meet only where
//! their heights overlap.

mod axes;
mod body;
mod boundary;
mod construction;
mod doors;
mod drive;
mod flight;
mod grid;
mod ground;
mod hardware_state;
mod health;
mod heat;
mod loot;
mod net_socket;
mod orders;
mod part_state;
mod physics;
mod point_grid;

mod prism;
mod radar;
mod recorded;
mod rig;
mod route;
mod sensing;
mod shots;
mod signals;
mod terrain;

use std::sync::Arc;

use glam::{Vec2, Vec3};

pub use axes::SideAxes;
pub use body::{Body, Placement, orientation};
pub use boundary::BattleRules;
pub use construction::{BuildProgress, BuildRefusal};
pub use doors::Door;
pub use drive::{Attitude, Controls, SPEED_LIMIT};
pub use flight::Support;
pub use ground::Ground;
pub use hardware_state::HardwareState;
pub use health::{DamageCause, Hit};
pub use heat::Heat;
pub use loot::Loot;
pub use net_socket::{NetEvent, NetSocket, NetState};
pub use orders::{Heal, LootAction, Orders, Ping, append_if_any};
pub use part_state::{PartState, PartStates};
pub use prism::Prism;
pub use radar::{Beam, Scanner};
pub use rig::{Mount, Pose, Rig};
pub use route::Route;
pub use sensing::{SweepHit, SweepTarget};
pub use shots::{Ammo, Launch, Shot, ShotKind};
pub use signals::{Band, Message, Noise};
pub use terrain::{BlockStyle, Terrain};

pub use crate::base::GRAVITY;
use crate::base::{ContactKind, RoverId, StateHasher, TeamId};
use grid::SpatialGrid;
use physics::Physics;
use point_grid::PointGrid;
use signals::Signals;

/// The tallest edge that a rover rolls over.
pub const STEP_HEIGHT: f32 = 0.15;
/// So few are searched quickly even in one cell.
const FEW_ROVERS: usize = 16;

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
    Heal {
        from: Vec3,
        to: Vec3,
    },
    /// Resources are taken on.
    Transfer {
        from: Vec3,
        to: Vec3,
    },
    Noise(Noise),
}

impl Effect {
    /// Where it starts.
    pub fn place(&self) -> Vec3 {
        match *self {
            Self::Fired { from, .. } | Self::Ray { from, .. } | Self::Heal { from, .. } => from,
            Self::Transfer { from, .. } => from,
            Self::Spark { at, .. } | Self::Burst { at, .. } | Self::Wreck { at, .. } => at,
            Self::Noise(noise) => noise.position,
        }
    }
}

/// What happened in one [`World::step`], for scores, logs and effects.
#[derive(Clone, Debug, Default)]
pub struct Events {
    pub effects: Vec<Effect>,
    pub hits: Vec<Hit>,
    /// For each rover destroyed, the hardest hit that it took in this step.
    pub kills: Vec<Hit>,
    /// The rovers that have been healed to full for the first time.
    pub finished: Vec<RoverId>,
    /// The units of resources that rovers have loaded.
    pub loads: Vec<(RoverId, u32)>,
}

impl Events {
    pub fn clear(&mut self) {
        self.effects.clear();
        self.hits.clear();
        self.kills.clear();
        self.finished.clear();
        self.loads.clear();
    }
}

/// A rover, a shot or loot, as the spatial index holds it.
#[derive(Clone, Copy, Debug, Default)]
struct SensorTarget {
    position: Vec3,
    velocity: Vec2,
    rover: RoverId,
    team: TeamId,
    kind: ContactKind,
}

/// Everything physical in a match: the [`Terrain`], a [`Body`] for each rover, [`Shot`]s, [`Loot`] and signals.
///
/// Parts only read it. What they ask for reaches [`step`](Self::step) as [`Controls`] and [`Orders`], and what happened
/// comes back as [`Events`].
#[derive(Clone)]
pub struct World {
    terrain: Arc<Terrain>,
    /// By team. The seed fixes them, and teams past the last have the arena's.
    pub side_axes: Vec<SideAxes>,
    pub battle: BattleRules,
    bodies: Vec<Body>,
    shots: Vec<Shot>,
    loot: Vec<Loot>,
    loot_laid: u32,
    /// Damage that lands in the next step.
    harm: Vec<Hit>,
    signals: Signals,
    physics: Physics,
    /// Everything that a radar can see.
    sensor_targets: PointGrid<SensorTarget>,
    /// Where the rovers are, for sweeps, with the id for a third coordinate. Those destroyed in the last step are still in it.
    rovers: PointGrid<(Vec2, RoverId)>,
    /// The radius of the largest body, by which searches of the index are widened.
    widest: f32,
    /// How many bodies there were when `rovers` was filled.
    indexed: usize,
    /// How many the indices have cells for.
    expected: usize,
    /// Filled only in a tick when loot is handled.
    loot_index: SpatialGrid<u32>,
    has_detectors: bool,
}

impl World {
    /// An empty world, with its index sized for about this many rovers.
    pub fn new(terrain: Terrain, rovers: usize) -> Self {
        Self {
            physics: Physics::new(&terrain),
            sensor_targets: PointGrid::new(terrain.half_size(), rovers),
            rovers: PointGrid::new(terrain.half_size(), rovers),
            loot_index: SpatialGrid::new(terrain.half_size(), rovers / 4),
            signals: Signals::new(terrain.half_size(), rovers),
            terrain: Arc::new(terrain),
            side_axes: Vec::new(),
            battle: BattleRules::default(),
            loot: Vec::new(),
            loot_laid: 0,
            harm: Vec::new(),
            indexed: 0,
            expected: rovers,
            has_detectors: false,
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

    /// Adds a rover, which takes the next id. Sensors miss it until `reindex` is called.
    /// It leaves `worth` in resources when it is destroyed.
    pub fn add(&mut self, rig: Arc<Rig>, team: TeamId, placement: Placement, worth: u32) -> RoverId {
        self.insert_body(Body { worth, ..Body::new(rig, team, placement) })
    }

    fn insert_body(&mut self, mut body: Body) -> RoverId {
        let id = self.bodies.len() as RoverId;
        self.widest = self.widest.max(body.rig.radius);
        self.has_detectors |= body.rig.detects_radar;
        self.physics.insert(id, &mut body);
        self.bodies.push(body);
        id
    }

    /// Makes rovers new again, in new places.
    pub fn respawn(&mut self, rovers: &[(RoverId, Placement)]) {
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
    pub fn step<'a>(&mut self, controls: impl Iterator<Item = &'a Controls>, orders: &Orders, events: &mut Events) {
        events.clear();
        events.hits.append(&mut self.harm);
        events.hits.extend(
            orders.wrecks.iter().map(|&id| Hit::without_attacker(id, DamageCause::Sacrifice, self.body(id).rig.health)),
        );
        self.update_doors();
        self.launch(&orders.launches, events);
        self.handle_loot(&orders.loot_actions, events);
        self.signals.replace(orders);
        events.effects.extend(orders.noises.iter().copied().map(Effect::Noise));
        for (body, controls) in self.bodies.iter_mut().zip(controls).filter(|(body, _)| body.is_alive()) {
            drive::apply(body, controls);
        }
        self.physics.step(&mut self.bodies, &self.terrain);
        self.index_rovers();
        self.update_heights(events);
        self.update_shots(events);
        self.update_health(&orders.heals, events);
        self.move_carried_loot();
        self.index_sensor_targets();
    }

    /// Lets sensors see what has been added.
    pub fn reindex(&mut self) {
        let half = self.terrain.half_size();
        let count = self.bodies.len();
        if count > 4 * self.expected.max(FEW_ROVERS) {
            self.sensor_targets = PointGrid::new(half, count);
            self.rovers = PointGrid::new(half, count);
            self.loot_index = SpatialGrid::new(half, count / 4);
            self.expected = count;
        }
        self.index_rovers();
        self.index_sensor_targets();
    }

    fn index_rovers(&mut self) {
        self.indexed = self.bodies.len();
        let living = (0..).zip(&self.bodies).filter(|(_, body)| body.is_alive());
        self.rovers.fill(living.map(|(id, body)| (body.position.truncate(), id)), |(at, id)| at.extend(*id as f32));
    }

    fn index_sensor_targets(&mut self) {
        let rovers = (0..).zip(&self.bodies).filter(|(_, body)| body.is_alive()).map(|(rover, body)| SensorTarget {
            position: body.centre(),
            velocity: body.velocity,
            rover,
            team: body.team,
            kind: ContactKind::Rover,
        });
        let others = self.shots.iter().filter_map(Shot::sensor_target).chain(self.loot.iter().map(Loot::sensor_target));
        self.sensor_targets.fill(rovers.chain(others), |sensor_target| sensor_target.position);
    }

    /// About what its shots and its loot take.
    pub fn loose_bytes(&self) -> usize {
        let indexed = size_of::<SensorTarget>() + size_of::<Vec3>();
        self.shots.len() * (size_of::<Shot>() + indexed) + self.loot.len() * (size_of::<Loot>() + indexed)
    }

    /// Leaves out the indices, which follow from the rest, and what rapier remembers of contacts.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            terrain,
            bodies,
            shots,
            loot,
            loot_laid,
            harm,
            signals,
            side_axes: _,
            battle: _,
            physics: _,
            sensor_targets: _,
            rovers: _,
            widest: _,
            indexed: _,
            expected: _,
            loot_index: _,
            has_detectors: _,
        } = self;
        for body in bodies {
            body.hash_into(hasher);
        }
        for shot in shots {
            shot.hash_into(hasher);
        }
        for piece in loot {
            piece.hash_into(hasher);
        }
        for door in terrain.doors() {
            hasher.first.floats(&[door.openness, door.is_locked.into()]);
        }
        signals.hash_into(hasher);
        hasher.rest.integer(terrain.lock_changes());
        hasher.rest.integer(*loot_laid);
        for hit in harm {
            hasher.rest.integer(hit.target);
            hasher.rest.floats(&[hit.damage]);
        }
    }
}
