//! The command buffer: what hardware asks of the world in one tick.

use glam::Vec3;

use super::{Launch, Message, Noise};
use crate::base::RoverId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heal {
    pub target: RoverId,
    pub amount: f32,
    /// Where the healer is, unless the rover heals itself.
    pub from: Option<Vec3>,
}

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

/// Each list is in rover order, except `handling`, where going first is an advantage.
#[derive(Clone, Debug, Default)]
pub struct Orders {
    pub launches: Vec<Launch>,
    pub heals: Vec<Heal>,
    /// The rovers that destroy themselves.
    pub wrecks: Vec<RoverId>,
    pub handling: Vec<(RoverId, LootAction)>,
    pub noises: Vec<Noise>,
    pub pings: Vec<Ping>,
    pub messages: Vec<Message>,
}

impl Orders {
    pub fn clear(&mut self) {
        self.launches.clear();
        self.heals.clear();
        self.wrecks.clear();
        self.handling.clear();
        self.noises.clear();
        self.pings.clear();
        self.messages.clear();
    }

    /// Takes over the orders of later rovers.
    #[inline]
    pub fn append(&mut self, later: &mut Self) {
        take_over(&mut self.launches, &mut later.launches);
        take_over(&mut self.heals, &mut later.heals);
        take_over(&mut self.wrecks, &mut later.wrecks);
        take_over(&mut self.handling, &mut later.handling);
        take_over(&mut self.noises, &mut later.noises);
        take_over(&mut self.pings, &mut later.pings);
        take_over(&mut self.messages, &mut later.messages);
    }
}

/// `Vec::append`, but next to free when there is nothing to move, as there mostly is.
#[inline(always)]
pub fn take_over<T>(all: &mut Vec<T>, later: &mut Vec<T>) {
    if !later.is_empty() {
        all.append(later);
    }
}
