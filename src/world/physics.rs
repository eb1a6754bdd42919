//! The ground plane, in rapier: one box for each rover and each block.

use glam::Vec2;
use rapier2d::math::{Pose, Rotation};
use rapier2d::prelude::{
    ActiveHooks, Collider, ColliderBuilder, MassProperties, PairFilterContext, PhysicsHooks, PhysicsWorld,
    RigidBodyBuilder, SolverFlags,
};

use super::{Body, STEP_HEIGHT, Terrain};
use crate::base::{RoverId, TICK_SECONDS};

const FENCE_THICKNESS: f32 = 4.0;
const FRICTION: f32 = 0.2;
/// Contacts are made this far ahead, so that a rover at speed stops at a wall and not in it.
const LOOK_AHEAD: f32 = 0.12;
const TOUCHING_GAP: f32 = 0.01;

/// What a collider stands for, packed into its `user_data`.
#[derive(Clone, Copy)]
enum ColliderOwner {
    Fence,
    Block(u32),
    Rover(RoverId),
}

impl ColliderOwner {
    fn pack(self) -> u128 {
        match self {
            Self::Fence => 0,
            Self::Block(index) => 1 << 32 | u128::from(index),
            Self::Rover(id) => 2 << 32 | u128::from(id),
        }
    }

    fn of(collider: &Collider) -> Self {
        match collider.user_data >> 32 {
            0 => Self::Fence,
            1 => Self::Block(collider.user_data as u32),
            _ => Self::Rover(collider.user_data as u32),
        }
    }
}

/// The rapier world, which moves each [`Body`] over the ground plane and finds its contacts.
pub(super) struct Physics(PhysicsWorld);

impl Clone for Physics {
    /// The pipelines hold only working space, so a copy with fresh ones continues bit for bit.
    fn clone(&self) -> Self {
        let world = &self.0;
        Self(PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            ..PhysicsWorld::default()
        })
    }
}

fn cuboid(half: Vec2, owner: ColliderOwner) -> ColliderBuilder {
    ColliderBuilder::cuboid(half.x, half.y).friction(FRICTION).user_data(owner.pack())
}

fn pose(translation: Vec2, axis: Vec2) -> Pose {
    Pose { translation, rotation: Rotation { re: axis.x, im: axis.y } }
}

impl Physics {
    pub fn new(terrain: &Terrain) -> Self {
        let mut world = PhysicsWorld { gravity: Vec2::ZERO, ..PhysicsWorld::default() };
        let parameters = &mut world.integration_parameters;
        parameters.dt = TICK_SECONDS;
        parameters.num_solver_iterations = 2;
        parameters.normalized_prediction_distance = LOOK_AHEAD;
        // The speed limit rules out tunnelling.
        parameters.max_ccd_substeps = 0;

        let half = terrain.half_size();
        for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let size = outward.abs() * FENCE_THICKNESS + outward.perp().abs() * (half + FENCE_THICKNESS);
            world.insert_collider(
                cuboid(size, ColliderOwner::Fence).translation(outward * (half + FENCE_THICKNESS)),
                None,
            );
        }
        for (index, block) in (0..).zip(terrain.blocks()) {
            world.insert_collider(
                cuboid(block.half, ColliderOwner::Block(index)).position(pose(block.centre, block.axis)),
                None,
            );
        }
        Self(world)
    }

    pub fn insert(&mut self, id: RoverId, body: &mut Body) {
        let hull = body.hull();
        // rapier skips the height filter for sleeping pairs.
        let rigid = RigidBodyBuilder::dynamic().pose(pose(hull.centre, hull.axis)).can_sleep(false);
        let collider = cuboid(hull.half, ColliderOwner::Rover(id))
            .mass_properties(MassProperties::new(Vec2::ZERO, body.rig.mass, body.rig.inertia.z))
            .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
        body.handle = Some(self.0.insert(rigid, collider).0);
    }

    /// Takes in a change of cargo.
    pub fn update_mass(&mut self, body: &Body) {
        if let Some(rigid) = body.handle.and_then(|handle| self.0.bodies.get_mut(handle)) {
            rigid.set_additional_mass(body.mass() - body.rig.mass, false);
        }
    }

    pub fn remove(&mut self, body: &mut Body) {
        if let Some(handle) = body.handle.take() {
            self.0.remove_body(handle);
        }
    }

    pub fn step(&mut self, bodies: &mut [Body], terrain: &Terrain) {
        for body in &*bodies {
            if let Some(rigid) = body.handle.and_then(|handle| self.0.bodies.get_mut(handle)) {
                rigid.set_linvel(body.velocity, false);
                rigid.set_angvel(body.spin, false);
            }
        }
        self.0.step_with_events(&HeightFilter { bodies, terrain }, &());
        for body in &mut *bodies {
            if let Some(rigid) = body.handle.and_then(|handle| self.0.bodies.get(handle)) {
                let Pose { translation, rotation } = *rigid.position();
                body.position = translation.extend(body.position.z);
                body.facing = Vec2::new(rotation.re, rotation.im);
                body.velocity = rigid.linvel();
                body.spin = rigid.angvel();
                body.touches = 0;
                body.touches_foe = false;
            }
        }
        self.count_touches(bodies);
    }

    fn count_touches(&self, bodies: &mut [Body]) {
        for pair in self.0.narrow_phase.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
            let Some((manifold, contact)) = pair.find_deepest_contact() else { continue };
            if contact.dist > TOUCHING_GAP && pair.total_impulse_magnitude() == 0.0 {
                continue;
            }
            let rovers = [pair.collider1, pair.collider2].map(|collider| {
                match self.0.colliders.get(collider).map(ColliderOwner::of) {
                    Some(ColliderOwner::Rover(id)) => Some(id as usize),
                    _ => None,
                }
            });
            let are_foes = matches!(rovers, [Some(a), Some(b)] if bodies[a].team != bodies[b].team);
            for (rover, direction) in rovers.into_iter().zip([manifold.data.normal, -manifold.data.normal]) {
                if let Some(id) = rover {
                    let body = &mut bodies[id];
                    body.touches += 1;
                    body.touches_foe |= are_foes;
                    body.touch_direction = direction;
                    body.touch(direction.extend(0.0));
                }
            }
        }
    }
}

/// Lets two things collide only where their heights overlap by more than a step.
struct HeightFilter<'a> {
    bodies: &'a [Body],
    terrain: &'a Terrain,
}

impl PhysicsHooks for HeightFilter<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let owners = [context.collider1, context.collider2].map(|handle| ColliderOwner::of(&context.colliders[handle]));
        let meet = match owners {
            [ColliderOwner::Rover(a), ColliderOwner::Rover(b)] => {
                let [a, b] = [a, b].map(|id| self.bodies[id as usize].hull());
                // Two that stand on one slope meet, however much higher one of them is.
                let rise = self.terrain.footing(b.centre) - self.terrain.footing(a.centre);
                a.base + rise + STEP_HEIGHT < b.top && b.base + STEP_HEIGHT < a.top + rise
            }
            [ColliderOwner::Rover(id), ColliderOwner::Block(index)]
            | [ColliderOwner::Block(index), ColliderOwner::Rover(id)] => {
                let body = &self.bodies[id as usize];
                self.terrain.blocks()[index as usize].stops(
                    body.position,
                    body.ground.unwrap_or_default(),
                    body.rig.chassis.size.z,
                )
            }
            _ => true,
        };
        meet.then(SolverFlags::default)
    }
}
