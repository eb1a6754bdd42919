//! Setting the world from outside, for a match that is shown from its recording and not stepped.

use std::sync::Arc;

use glam::Vec2;

use super::{Body, Loot, Placement, Shot, World};
use crate::base::{RoverId, math};

impl World {
    pub fn body_mut(&mut self, id: RoverId) -> &mut Body {
        &mut self.bodies[id as usize]
    }

    pub fn set_shots(&mut self, shots: Vec<Shot>) {
        self.shots = shots;
    }

    /// What is carried is put on its carrier.
    pub fn set_loot(&mut self, loot: Vec<Loot>) {
        self.loot = loot;
        self.move_carried_loot();
    }

    /// Does nothing if there is no such door.
    pub fn set_door(&mut self, index: usize, openness: f32, is_locked: bool) {
        if self.terrain.doors.get(index).is_some_and(|door| (door.openness, door.is_locked) != (openness, is_locked)) {
            let terrain = Arc::make_mut(&mut self.terrain);
            terrain.doors[index].is_locked = is_locked;
            terrain.move_door(index, openness);
        }
    }
}

impl Body {
    pub fn place(&mut self, Placement { position, heading }: Placement, tilt: Vec2) {
        self.position = position;
        self.facing = math::direction(heading);
        self.tilt = tilt;
        self.update_basis();
    }

    pub fn set_finished(&mut self, is_finished: bool) {
        self.unhealed = (!is_finished).then_some(0);
    }
}
