//! The command buffer: what hardware asks of the world in one tick.

use glam::Vec3;

use super::{Launch, Message, Noise};
use crate::base::RoverId;

/// A request in [`Orders`] to give a rover health.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heal {
    pub target: RoverId,
    pub amount: f32,
    /// Where the healer is, unless the rover heals itself.
    pub from: Option<Vec3>,
}

/// What a rover asks, in [`Orders`], to do with the loot beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LootAction {
    /// Take on the resources that lie here.
    Load,
    Grab,
    Drop,
}

/// A radar has seen a rover that can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ping {
    pub target: RoverId,
    pub by: RoverId,
}

/// What all the hardware asks of the [`World`](super::World) in one tick.
///
/// Each list is in rover order, except `loot_actions`, where going first is an advantage.
#[derive(Clone, Debug, Default)]
pub struct Orders {
    pub launches: Vec<Launch>,
    pub heals: Vec<Heal>,
    /// The rovers that destroy themselves.
    pub wrecks: Vec<RoverId>,
    pub loot_actions: Vec<(RoverId, LootAction)>,
    pub noises: Vec<Noise>,
    pub pings: Vec<Ping>,
    pub messages: Vec<Message>,
}

impl Orders {
    pub fn clear(&mut self) {
        self.launches.clear();
        self.heals.clear();
        self.wrecks.clear();
        self.loot_actions.clear();
        self.noises.clear();
        self.pings.clear();
        self.messages.clear();
    }

    /// Takes over the orders of later rovers.
    #[inline]
    pub fn append(&mut self, later: &mut Self) {
        append_if_any(&mut self.launches, &mut later.launches);
        append_if_any(&mut self.heals, &mut later.heals);
        append_if_any(&mut self.wrecks, &mut later.wrecks);
        append_if_any(&mut self.loot_actions, &mut later.loot_actions);
        append_if_any(&mut self.noises, &mut later.noises);
        append_if_any(&mut self.pings, &mut later.pings);
        append_if_any(&mut self.messages, &mut later.messages);
    }
}

/// `Vec::append`, but next to free when there is nothing to move, as there mostly is.
#[inline(always)]
pub fn append_if_any<T>(all: &mut Vec<T>, later: &mut Vec<T>) {
    if !later.is_empty() {
        all.append(later);
    }
}
