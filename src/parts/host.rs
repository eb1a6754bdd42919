//! What a running part can reach besides its own pins.
//!
//! A part reads the frozen world, and writes only its own rover's [`HardwareState`] and a command buffer. So no
//! rover gains by running first, and rovers can run on any thread.

use super::{Keys, RefereeCommand, RefereeContext};
use crate::base::{Contact, NodeId, Random, RoverId, TeamId, Value};
use crate::world::{Body, HardwareState, Orders, Scanner, SideAxes, World, append_if_any};

/// One value that a Log part wrote, in [`Commands::log`].
#[derive(Clone, Debug, PartialEq)]
pub struct Logged {
    /// `None` for the referee.
    pub rover: Option<RoverId>,
    pub node: NodeId,
    pub value: Value,
}

/// A Constructor's request to start a rover, in [`Commands::builds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuildOrder {
    pub builder: RoverId,
    pub mount: usize,
    /// `None` if the team has no design of the name given.
    pub design: Option<usize>,
}

/// The designs that teams can build.
pub trait BuildableDesigns {
    /// A design's place in the match, and its cost. The name is only ever compared, never used as a path.
    fn design(&self, team: TeamId, name: &str) -> Option<(usize, u64)>;
}

/// What parts ask of the match, which applies it in rover order.
#[derive(Debug, Default)]
pub struct Commands {
    pub orders: Orders,
    pub builds: Vec<BuildOrder>,
    pub rulings: Vec<RefereeCommand>,
    /// `None` while nobody reads the log.
    pub log: Option<Vec<Logged>>,
    pub(super) scanner: Scanner,
    pub(super) found_contacts: Vec<Contact>,
    pub(super) team_health: Vec<[f32; 2]>,
    /// With whether the team has a rover left.
    pub(super) team_damage: Vec<(f64, bool)>,
    pub(super) text: String,
}

impl Commands {
    pub fn begin(&mut self, keep_log: bool) {
        self.orders.clear();
        self.builds.clear();
        if keep_log {
            self.log.get_or_insert_default().clear();
        } else {
            self.log = None;
        }
    }

    /// Takes over the commands of a later rover.
    #[inline]
    pub fn append(&mut self, later: &mut Self) {
        self.orders.append(&mut later.orders);
        append_if_any(&mut self.builds, &mut later.builds);
        if let (Some(log), Some(later)) = (&mut self.log, &mut later.log) {
            append_if_any(log, later);
        }
    }
}

/// Who a rover is within its team, as the Identity part tells it.
#[derive(Clone, Copy, Debug)]
pub struct Identity<'a> {
    /// Within its team, from 0.
    pub index: u32,
    pub team: &'a str,
    pub team_id: u32,
    pub team_size: u32,
}

impl Default for Identity<'_> {
    fn default() -> Self {
        Self { index: 0, team: "", team_id: 0, team_size: 1 }
    }
}

/// What a rover's hardware can reach through its [`Host`]: the frozen [`World`], and its own [`HardwareState`].
pub struct RoverContext<'a> {
    pub world: &'a World,
    pub id: RoverId,
    pub body: &'a Body,
    pub hardware_state: &'a mut HardwareState,
    pub buildable: &'a dyn BuildableDesigns,
}

/// Whose program a [`Host`] runs, with what only that sort of program may reach.
pub enum HostRole<'a> {
    Rover(RoverContext<'a>),
    Referee(RefereeContext<'a>),
    /// An LSI on its own.
    Bench,
}

/// All that a [`Brain`](super::Brain)'s parts can reach besides their pins, for one rover in one tick.
pub struct Host<'a> {
    /// Ticks since the match began.
    pub tick: u32,
    /// Ticks since this rover last started.
    pub age: u32,
    /// Particular to this match and this rover.
    pub rng: Random,
    pub identity: Identity<'a>,
    pub keys: Keys,
    pub role: HostRole<'a>,
    pub commands: &'a mut Commands,
}

impl Host<'_> {
    pub(super) fn rover(&self) -> Option<RoverId> {
        if let HostRole::Rover(rover) = &self.role { Some(rover.id) } else { None }
    }
}

/// What one placed part knows about itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct PartPlace {
    pub mount: usize,
    pub path_hash: u64,
}

impl PartPlace {
    /// This tick's numbers for this part alone, so that adding a part changes no other's.
    pub fn rng(&self, rover: Random, tick: u32) -> Random {
        rover.fork(self.path_hash).fork(tick.into())
    }
}

/// What a piece of hardware can reach.
pub(super) struct HardwareContext<'a> {
    pub world: &'a World,
    pub id: RoverId,
    pub body: &'a Body,
    pub hardware_state: &'a mut HardwareState,
    pub buildable: &'a dyn BuildableDesigns,
    pub commands: &'a mut Commands,
    pub place: &'a PartPlace,
    pub age: u32,
    pub tick: u32,
    pub rng: Random,
}

impl HardwareContext<'_> {
    #[inline(always)]
    pub fn mount(&self) -> &crate::world::Mount {
        &self.body.rig.mounts[self.place.mount]
    }

    /// The rover's heat as a share of its capacity, and whether it is overheated.
    #[inline]
    pub fn heat(&self) -> (f32, bool) {
        let Some(rule) = self.world.battle.heat(&self.body.rig) else { return (0.0, false) };
        let heat = self.hardware_state.heat.at(self.tick, rule);
        (heat.share(rule), heat.is_overheated)
    }

    /// Warms the rover, if the scenario has heat. Returns false if it is overheated, and the part can't work.
    #[inline]
    pub fn warm(&mut self, amount: f32) -> bool {
        self.world.battle.heat(&self.body.rig).is_none_or(|rule| self.hardware_state.heat.warm(amount, self.tick, rule))
    }

    /// Every x, y and heading on a pin is in these.
    #[inline(always)]
    pub fn axes(&self) -> SideAxes {
        self.world.side_axes.get(self.body.team as usize).copied().unwrap_or_default()
    }

    /// Its frame within the rover's, as its turret has swung it.
    #[inline(always)]
    pub fn basis(&self) -> glam::Mat3 {
        self.body.rig.basis(&self.hardware_state.poses, self.place.mount)
    }

    /// How far up an edge-mounted part aims. Anywhere else the deck is in its way.
    #[inline]
    pub fn elevation(&self, wanted: f32) -> f32 {
        if self.mount().is_at_edge { wanted } else { 0.0 }
    }

    #[inline]
    pub fn pose(&mut self) -> &mut crate::world::Pose {
        &mut self.hardware_state.poses[self.place.mount]
    }
}
