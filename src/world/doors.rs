//! Doors, which sink into the floor for any rover that comes near, unless they are locked.

use std::sync::Arc;

use super::{Prism, Terrain, World};
use crate::base::{TICK_SECONDS, math};

const OPENING_RANGE: f32 = 2.0;
const OPENING_SECONDS: f32 = 0.25;

/// A block of the [`Terrain`] that sinks into the floor for any rover that comes near, unless it is locked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Door {
    pub name: char,
    pub shut: Prism,
    pub is_locked: bool,
    /// From 0 to 1.
    pub openness: f32,
}

impl Door {
    pub(super) fn new(name: char, shut: Prism) -> Self {
        Self { name, shut, is_locked: false, openness: 0.0 }
    }
}

impl Terrain {
    pub(super) fn move_door(&mut self, index: usize, openness: f32) {
        let block = self.first_door() + index;
        let shut = self.doors[index].shut;
        self.doors[index].openness = openness;
        self.blocks[block].top = shut.top + (shut.base - shut.top) * openness;
    }
}

impl World {
    pub fn lock_doors(&mut self, name: char, is_locked: bool) {
        if self.terrain.doors.iter().any(|door| door.name == name && door.is_locked != is_locked) {
            let terrain = Arc::make_mut(&mut self.terrain);
            for door in terrain.doors.iter_mut().filter(|door| door.name == name) {
                door.is_locked = is_locked;
            }
            terrain.lock_changes += 1;
        }
    }

    pub(super) fn update_doors(&mut self) {
        for index in 0..self.terrain.doors.len() {
            let Door { shut, is_locked, openness, .. } = self.terrain.doors[index];
            let mut is_wanted = false;
            self.rovers_near(shut.centre.extend(shut.top), shut.half.x + 2.0 * OPENING_RANGE, |_, body, _| {
                let at = body.position.truncate();
                let gap = shut.nearest(at).distance(at) - body.rig.radius;
                // Even a locked door waits for its doorway to clear.
                is_wanted |= if is_locked { gap < 0.0 && openness == 1.0 } else { gap < OPENING_RANGE };
            });
            let moved = math::approach(openness, is_wanted.into(), TICK_SECONDS / OPENING_SECONDS);
            if moved != openness {
                let terrain = Arc::make_mut(&mut self.terrain);
                terrain.move_door(index, moved);
                // Its route-planning shape changes once a locked door has left the floor.
                terrain.lock_changes += u32::from(is_locked && openness == 1.0);
            }
        }
    }
}
