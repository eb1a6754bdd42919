//! Resources, and things to carry. Resources are whole units.

use glam::Vec3;

use super::{Body, Effect, Events, LootAction, SensorTarget, World};
use crate::base::{Contact, ContactKind, LootKind, RoverId, StateHasher};

/// How far from its hull a rover can reach loot.
const REACH: f32 = 0.35;
const KILOGRAMS_A_UNIT: f32 = 0.04;

/// A pile of resources, or something to carry, in the [`World`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loot {
    /// No other in the match has had it.
    pub serial: u32,
    pub kind: LootKind,
    /// Of its underside.
    pub position: Vec3,
    /// Units, for resources.
    pub amount: u32,
    pub carrier: Option<RoverId>,
}

impl Loot {
    pub(super) fn sensor_target(&self) -> SensorTarget {
        let rover = self.carrier.unwrap_or(Contact::NOBODY);
        let team = Contact::NOBODY;
        SensorTarget {
            position: self.position + Vec3::Z * 0.2,
            rover,
            team,
            kind: ContactKind::Loot(self.kind),
            ..SensorTarget::default()
        }
    }

    pub(super) fn hash_into(&self, StateHasher { first, rest }: &mut StateHasher) {
        let Self { serial, kind, position, amount, carrier } = *self;
        first.floats(&position.to_array());
        first.integer(amount);
        first.integer(carrier.unwrap_or(Contact::NOBODY));
        rest.integer(serial);
        rest.integer(kind as u8);
    }
}

impl Body {
    /// With its cargo.
    #[inline]
    pub fn mass(&self) -> f32 {
        self.rig.mass + self.cargo as f32 * KILOGRAMS_A_UNIT
    }
}

impl World {
    pub fn loot(&self) -> &[Loot] {
        &self.loot
    }

    /// Lays loot on whatever terrain is under `position`.
    pub fn add_loot(&mut self, kind: LootKind, position: Vec3, amount: u32) {
        self.loot_laid = self.loot_laid.wrapping_add(1);
        self.loot.push(Loot {
            serial: self.loot_laid,
            kind,
            position: position.with_z(self.terrain.support(position).height),
            amount,
            carrier: None,
        });
    }

    pub(super) fn set_cargo(&mut self, id: RoverId, cargo: u32) {
        let body = &mut self.bodies[id as usize];
        body.cargo = cargo;
        self.physics.update_mass(body);
    }

    pub(super) fn handle_loot(&mut self, orders: &[(RoverId, LootAction)], events: &mut Events) {
        if orders.is_empty() {
            return;
        }
        let lying = self.loot.iter().zip(0..).map(|(loot, index)| (loot.position.truncate(), index));
        self.loot_index.fill_points(lying);
        for &(id, action) in orders {
            match action {
                LootAction::Load => self.load(id, events),
                LootAction::Grab if self.body(id).carrying.is_none() => {
                    if let Some(index) = self.within_reach(id, |loot| loot.kind != LootKind::Resources).first() {
                        self.loot[*index].carrier = Some(id);
                        self.bodies[id as usize].carrying = Some(self.loot[*index].kind);
                    }
                }
                LootAction::Grab => {}
                LootAction::Drop => self.drop_carried(id),
            }
        }
        self.loot.retain(|loot| loot.kind != LootKind::Resources || loot.amount > 0);
    }

    /// The indices of the loot that nobody carries, nearest first.
    fn within_reach(&self, id: RoverId, wanted: impl Fn(&Loot) -> bool) -> Vec<usize> {
        let body = self.body(id);
        let mut found = Vec::new();
        let at = body.position.truncate();
        let radius = body.rig.radius + REACH;
        self.loot_index.visit(at - radius, at + radius, |&index| {
            let loot = &self.loot[index as usize];
            let in_sight =
                || self.terrain.first_block(body.centre(), loot.sensor_target().position - body.centre()).is_none();
            if loot.carrier.is_none() && wanted(loot) && body.hull().distance_to(loot.position) <= REACH && in_sight() {
                found.push(index as usize);
            }
        });
        found.sort_by_key(|&index| self.loot[index].position.distance_squared(body.position).to_bits());
        found
    }

    fn load(&mut self, id: RoverId, events: &mut Events) {
        for index in self.within_reach(id, |loot| loot.kind == LootKind::Resources) {
            let body = &self.bodies[id as usize];
            let pile = &mut self.loot[index];
            let taken = pile.amount.min(body.rig.capacity - body.cargo);
            pile.amount -= taken;
            events.loads.push((id, taken));
            if taken > 0 {
                events.effects.push(Effect::Transfer { from: pile.position, to: body.centre() });
            }
            self.set_cargo(id, body.cargo + taken);
        }
    }

    fn drop_carried(&mut self, id: RoverId) {
        if self.bodies[id as usize].carrying.take().is_none() {
            return;
        }
        let position = self.body(id).position;
        for loot in self.loot.iter_mut().filter(|loot| loot.carrier == Some(id)) {
            loot.carrier = None;
            loot.position = position.with_z(self.terrain.support(position).height);
        }
    }

    /// Carried loot rides on top of its carrier.
    pub(super) fn move_carried_loot(&mut self) {
        for loot in &mut self.loot {
            if let Some(body) = loot.carrier.map(|id| &self.bodies[id as usize]) {
                loot.position = body.to_world(Vec3::Z * body.rig.chassis.size.z);
            }
        }
    }

    /// A destroyed rover leaves what it carried, its cargo, and what it was built from.
    pub(super) fn drop_everything(&mut self, id: RoverId) {
        self.drop_carried(id);
        let body = &mut self.bodies[id as usize];
        let position = body.position;
        for amount in
            [std::mem::take(&mut body.cargo), std::mem::take(&mut body.worth)].into_iter().filter(|amount| *amount > 0)
        {
            self.add_loot(LootKind::Resources, position, amount);
        }
    }
}
