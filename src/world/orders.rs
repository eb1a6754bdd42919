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
pub enum Handling {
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
    pub handling: Vec<(RoverId, Handling)>,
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
    pub fn append(&mut self, later: &mut Self) {
        self.launches.append(&mut later.launches);
        self.heals.append(&mut later.heals);
        self.wrecks.append(&mut later.wrecks);
        self.handling.append(&mut later.handling);
        self.noises.append(&mut later.noises);
        self.pings.append(&mut later.pings);
        self.messages.append(&mut later.messages);
    }
}
