//! Everything that decides how a match goes on. A clone of it is a checkpoint.

use super::{Build, Member, Setup};
use crate::base::{Name, RoverId, StableHasher, TeamId};
use crate::parts::{Board, Keys};
use crate::vm::Memory;
use crate::world::{Events, Gear, Launch, World};

/// Roughly, rapier's share included.
const BYTES_PER_BLOCK: usize = 700;
const BYTES_PER_MATCH: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won(TeamId),
    Draw,
    /// The referee has ruled that the player lost.
    Failed,
}

/// A rover's deeds, over all its lives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record {
    pub shots: u32,
    /// To rovers of other teams.
    pub damage_dealt: f64,
    pub kills: u32,
    pub deaths: u32,
    /// Units of resources loaded.
    pub gathered: u64,
}

#[derive(Clone, Debug)]
pub struct Rover {
    pub member: Member,
    pub memory: Memory,
    pub gear: Gear,
    /// The tick on which its present life began.
    pub started_at: u32,
    pub destroyed_at: Option<u32>,
    pub record: Record,
    /// While it is being built: the rover, and the mount of the constructor, that started it.
    pub builder: Option<(RoverId, usize)>,
    /// A Constructor started it.
    pub was_built: bool,
}

impl Rover {
    pub(super) fn new(member: Member, build: &Build) -> Self {
        let (memory, gear) = (Memory::new(build.brain.program()), Gear::new(&build.rig));
        Self {
            member,
            memory,
            gear,
            started_at: 0,
            destroyed_at: None,
            record: Record::default(),
            builder: None,
            was_built: false,
        }
    }

    /// Whether it is neither destroyed nor still being built.
    pub fn is_running(&self) -> bool {
        self.destroyed_at.is_none() && self.builder.is_none()
    }
}

#[derive(Clone)]
pub struct State {
    /// Ticks played so far.
    pub tick: u32,
    pub world: World,
    /// By id, as the world's bodies are.
    pub rovers: Vec<Rover>,
    /// With the rovers that have been built.
    pub team_sizes: Vec<u32>,
    pub referee: Memory,
    pub board: Board,
    pub keys: Keys,
    /// The console has changed the match, so that it can't be checked off.
    pub is_tampered_with: bool,
    /// The referee's latest message, with its tick.
    pub last_word: Option<(u32, Name)>,
    pub verdict: Option<Verdict>,
    /// Living rovers, summed over ticks.
    pub rover_ticks: u64,
    /// What the rovers that were added may take.
    pub(super) built_bytes: u64,
}

impl State {
    pub(super) fn new(setup: &Setup, world: World) -> Self {
        let rover = |member: &Member| Rover::new(member.clone(), &setup.builds[member.design]);
        Self {
            tick: 0,
            world,
            team_sizes: setup.team_sizes.clone(),
            rovers: setup.members.iter().map(rover).collect(),
            referee: Memory::new(setup.referee.program()),
            board: Board::default(),
            keys: Keys::default(),
            is_tampered_with: false,
            last_word: None,
            verdict: None,
            rover_ticks: 0,
            built_bytes: 0,
        }
    }

    /// About what a clone takes.
    pub fn bytes(&self) -> usize {
        let rovers = self
            .rovers
            .iter()
            .map(|rover| super::setup::BYTES_PER_ROVER as usize + rover.memory.bytes() + rover.gear.bytes());
        rovers.sum::<usize>()
            + self.referee.bytes()
            + self.world.terrain().blocks().len() * BYTES_PER_BLOCK
            + self.world.loose_bytes()
            + BYTES_PER_MATCH
    }

    pub(super) fn keep_score(&mut self, launches: &[Launch], events: &Events) {
        self.rover_ticks += self.rovers.iter().filter(|rover| rover.is_running()).count() as u64;
        let hostile = |hit: &&crate::world::Hit| self.world.body(hit.by).team != self.world.body(hit.target).team;
        for launch in launches {
            self.rovers[launch.rover as usize].record.shots += 1;
        }
        for hit in events.hits.iter().filter(hostile) {
            self.rovers[hit.by as usize].record.damage_dealt += f64::from(hit.damage);
        }
        for &(id, units) in &events.loads {
            self.rovers[id as usize].record.gathered += u64::from(units);
        }
        for kill in &events.kills {
            self.rovers[kill.by as usize].record.kills += u32::from(hostile(&kill));
            let victim = &mut self.rovers[kill.target as usize];
            victim.destroyed_at = Some(self.tick);
            victim.record.deaths += 1;
        }
    }

    pub(super) fn hash(&self, setup: &Setup) -> u64 {
        let mut hasher = StableHasher::default();
        hasher.integer(self.tick);
        self.world.hash_into(&mut hasher);
        for rover in &self.rovers {
            rover.memory.hash_into(setup.builds[rover.member.design].brain.program(), &mut hasher);
            rover.gear.hash_into(&mut hasher);
            hasher.integer(rover.started_at);
            hasher.integer(rover.record.shots);
            hasher.integer(rover.record.damage_dealt.to_bits());
        }
        self.referee.hash_into(setup.referee.program(), &mut hasher);
        self.board.hash_into(&mut hasher);
        hasher.finish()
    }
}
