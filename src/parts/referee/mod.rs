//! Parts that only a scenario's referee may use, and what they work on.

pub(super) mod arena_control;
pub(super) mod observers;
pub(super) mod results;

use std::collections::BTreeMap;

use super::pins::InputPin;
use super::{Blueprint, BuildableDesigns, Commands, Host, HostRole, Inbox};
use crate::base::{Colour, Fault, LootKind, Name, NodeId, RoverId, StateHasher, TeamId, Type, Value};
use crate::catalog::NameKind;
use crate::design::{ArenaPlan, Zone};
use crate::vm::Io;
use crate::world::{DamageCause, Message, PartState, World};

/// What a referee calls the player's side.
pub const PLAYER_TEAM: &str = "player";

/// What a referee asks of the match. Zones are given by their place in the arena's list.
#[derive(Clone, Debug, PartialEq)]
pub enum RefereeCommand {
    /// Ends the match. With no team, it is a draw.
    Win(Option<TeamId>),
    /// Ends the match against the player.
    Lose,
    Message(Name),
    /// Brings back the rovers that have been destroyed for this many ticks.
    Respawn {
        after: u32,
        team: Option<TeamId>,
        zone: Option<usize>,
    },
    SpawnRover {
        design: usize,
        team: TeamId,
        zone: Option<usize>,
        heading: f32,
    },
    SpawnLoot {
        kind: LootKind,
        amount: u32,
        zone: Option<usize>,
    },
    Lock {
        door: char,
        is_locked: bool,
    },
    Harm {
        rover: RoverId,
        cause: DamageCause,
        damage: f32,
    },
    Broadcast(Message),
}

/// A line that a referee keeps on screen, in its [`RefereeState`].
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Objective {
    pub text: Name,
    /// How far it has got, and how far it must. With nothing to count, both are 0.
    pub progress: [f64; 2],
    pub is_done: bool,
}

/// One rover's, or one piece of loot's, stay in a zone.
#[derive(Clone, Copy, Debug)]
struct ZoneVisit {
    since: u32,
    is_reported: bool,
}

/// What a referee keeps besides its parts' own memory. The maps that are not by team or zone are by part.
#[derive(Clone, Debug, Default)]
pub struct RefereeState {
    pub scores: BTreeMap<TeamId, f64>,
    pub objectives: BTreeMap<NodeId, Objective>,
    pub lights: BTreeMap<usize, Colour>,
    zone_visits: BTreeMap<NodeId, BTreeMap<u32, ZoneVisit>>,
    inboxes: BTreeMap<NodeId, Inbox>,
}

impl RefereeState {
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { scores, objectives, lights, zone_visits, inboxes } = self;
        for (&team, score) in scores {
            hasher.first.integer(score.to_bits());
            hasher.rest.integer(team);
        }
        for (&part, zone_visits) in zone_visits {
            for (&thing, &ZoneVisit { since, is_reported }) in zone_visits {
                hasher.first.integer(since);
                hasher.rest.integer((part.index() as u64) << 32 | u64::from(thing));
                hasher.rest.integer(is_reported);
            }
        }
        for (&part, inbox) in inboxes {
            inbox.hash_into(part.index(), hasher);
        }
        for Objective { text, progress: [count, of], is_done } in objectives.values() {
            hasher.rest.text(text);
            hasher.rest.integer(count.to_bits());
            hasher.rest.integer(of.to_bits());
            hasher.rest.integer(*is_done);
        }
        for (&zone, colour) in lights {
            hasher.rest.integer(zone as u64);
            hasher.rest.floats(&colour.map(f32::from));
        }
    }
}

/// What a referee's parts can reach.
pub struct RefereeContext<'a> {
    pub world: &'a World,
    /// The teams' names, as the referee knows them.
    pub teams: &'a [Name],
    pub arena: &'a ArenaPlan,
    pub buildable: &'a dyn BuildableDesigns,
    /// The health that a rover has taken from other teams.
    pub damage_dealt: &'a dyn Fn(RoverId) -> f64,
    pub state: &'a mut RefereeState,
}

impl RefereeContext<'_> {
    fn team_named(&self, name: &str) -> Option<TeamId> {
        let found = self.teams.iter().position(|team| &**team == name);
        found.or((name == PLAYER_TEAM).then_some(0)).map(|team| team as TeamId)
    }
}

/// Wraps a behaviour so that it runs only in a referee.
fn in_referee(
    run: impl Fn(&mut Io, &mut RefereeContext, &mut Commands, u32) + Send + Sync + 'static,
) -> impl Fn(&mut Io, &mut Host) + Send + Sync + 'static {
    move |io, host| {
        if let HostRole::Referee(referee) = &mut host.role {
            run(io, referee, host.commands, host.tick);
        }
    }
}

/// Declares a text input that names something in the scenario.
fn name_input(part: &mut Blueprint, name: &str, names: NameKind, default: &str, help: &str) -> InputPin {
    let input = part.input(name, Type::Text, help);
    let pin = part.pin(input);
    pin.names = Some(names);
    pin.default = (!default.is_empty()).then(|| Value::text(default));
    input
}

/// An input that narrows a part to one team.
#[derive(Clone, Copy)]
struct TeamChoice(InputPin);

impl TeamChoice {
    fn declare(part: &mut Blueprint, help: &str) -> Self {
        Self(name_input(part, "team", NameKind::Team, "", &format!("{help} Empty means every team.")))
    }

    /// `None` for every team. A team that isn't in the match gets a number that no rover has.
    fn get(self, io: &Io, referee: &RefereeContext) -> Option<TeamId> {
        let name = self.0.text(io);
        (!name.is_empty()).then(|| referee.team_named(name).unwrap_or(TeamId::MAX - 1))
    }
}

/// An input that narrows a part to one zone.
#[derive(Clone, Copy)]
struct ZoneChoice(InputPin);

impl ZoneChoice {
    fn declare(part: &mut Blueprint, help: &str) -> Self {
        Self(name_input(part, "zone", NameKind::Zone, "", help))
    }

    /// `Some(None)` for the whole arena. `None`, and a fault, if there is no such zone.
    fn get(self, io: &mut Io, arena: &ArenaPlan) -> Option<Option<usize>> {
        let name = self.0.text(io);
        let zone = if name.is_empty() { Some(None) } else { arena.zone(name).map(Some) };
        or_fault(io, zone)
    }
}

fn covers(zone: Option<&Zone>, point: glam::Vec3) -> bool {
    zone.is_none_or(|zone| zone.contains(point.truncate()))
}

/// Records a fault if a name meant nothing.
fn or_fault<T>(io: &mut Io, found: Option<T>) -> Option<T> {
    if found.is_none() {
        io.fault(Fault::UnknownName);
    }
    found
}
