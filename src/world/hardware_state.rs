//! One rover's own moving parts, and what its hardware remembers.

use super::{BuildProgress, Controls, Heat, NetSocket, PartStates, Pose, Rig};
use crate::base::StateHasher;

/// What a rover's hardware writes. It is apart from the [`World`](super::World), which stays frozen while rovers run.
///
/// The fields are what the match itself reads or writes. What concerns one part alone is a
/// [`PartState`](super::PartState).
#[derive(Clone, Debug, Default)]
pub struct HardwareState {
    pub controls: Controls,
    /// One for each mount.
    pub poses: Vec<Pose>,
    /// What the match tells its constructors in this tick, each with its mount.
    pub build_events: Vec<(usize, BuildProgress)>,
    pub heat: Heat,
    pub socket: NetSocket,
    pub parts: PartStates,
}

impl HardwareState {
    pub fn new(rig: &Rig) -> Self {
        Self { poses: vec![Pose::default(); rig.mounts.len()], ..Self::default() }
    }

    /// About what it takes besides itself.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.poses) + self.parts.bytes()
    }

    /// Leaves out the controls, which every tick sets afresh, and what is only drawn.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { controls: _, poses, build_events, heat, socket, parts } = self;
        heat.hash_into(hasher);
        for &Pose { yaw, pitch, swung, reach: _, width: _, power: _, twirl: _ } in poses {
            hasher.first.floats(&[yaw, pitch]);
            hasher.rest.floats(&[swung]);
        }
        parts.hash_into(..NetSocket::HASH_RANK, hasher);
        socket.hash_into(hasher);
        parts.hash_into(NetSocket::HASH_RANK.., hasher);
        for &(mount, progress) in build_events {
            hasher.rest.integer(mount as u64);
            hasher.rest.integer(progress as u8);
        }
    }
}
