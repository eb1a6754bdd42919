//! Everything that decides how a match goes on. A clone of it is a checkpoint.

use super::figures::is_stuck;
use super::{CompiledRover, Member, RoverFigures, Setup};
use crate::base::{Name, RoverId, StateHasher, TeamId};
use crate::parts::{Keys, RefereeState};
use crate::vm::Memory;
use crate::world::{Events, HardwareState, Launch, World};

/// Roughly, rapier's share included.
const BYTES_PER_BLOCK: usize = 700;
const BYTES_PER_MATCH: usize = 20_000;

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Won(TeamId),
    Draw,
    /// The referee has ruled that the player lost. A match between rivals never ends so.
    Failed,
}

/// A rover's deeds, over all its lives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoverStats {
    pub shots: u32,
    /// The health that it has taken from rovers of other teams.
    pub damage_dealt: f64,
    /// The full force of the same hits, which the hashes in a replay of format 1 cover.
    pub(super) force_dealt: f64,
    pub kills: u32,
    pub deaths: u32,
    /// Units of resources loaded.
    pub gathered: u64,
}

/// What a [`State`] holds of one rover, besides its body in the [`World`].
#[derive(Clone, Debug)]
pub struct RoverState {
    pub member: Member,
    pub memory: Memory,
    pub hardware_state: HardwareState,
    /// The tick on which its present life began.
    pub started_at: u32,
    pub destroyed_at: Option<u32>,
    pub record: RoverStats,
    pub figures: RoverFigures,
    /// While it is being built: the rover, and the mount of the constructor, that started it.
    pub builder: Option<(RoverId, usize)>,
    /// A Constructor started it.
    pub was_built: bool,
}

impl RoverState {
    pub(super) fn new(member: Member, build: &CompiledRover) -> Self {
        let memory = Memory::new(build.brain.program());
        let hardware_state = HardwareState::new(&build.rig);
        Self {
            member,
            memory,
            hardware_state,
            started_at: 0,
            destroyed_at: None,
            record: RoverStats::default(),
            figures: RoverFigures::default(),
            builder: None,
            was_built: false,
        }
    }

    /// Whether it is neither destroyed nor still being built.
    pub fn is_running(&self) -> bool {
        self.destroyed_at.is_none() && self.builder.is_none()
    }

    fn hash_into(&self, build: &CompiledRover, hasher: &mut StateHasher) {
        let Self { member, memory, hardware_state, started_at, destroyed_at, record, figures: _, builder, was_built } =
            self;
        let RoverStats { shots, damage_dealt, force_dealt, kills, deaths, gathered } = *record;
        memory.hash_into(build.brain.program(), hasher);
        hardware_state.hash_into(hasher);
        hasher.first.integer(*started_at);
        hasher.first.integer(shots);
        hasher.first.integer(force_dealt.to_bits());

        let rest = &mut hasher.rest;
        for whole in [member.design as u64, member.index.into(), damage_dealt.to_bits(), kills.into(), deaths.into()] {
            rest.integer(whole);
        }
        rest.integer(gathered);
        rest.optional(*destroyed_at);
        rest.optional(builder.map(|(rover, mount)| u64::from(rover) << 32 | mount as u64));
        rest.integer(*was_built);
    }
}

/// Everything that decides how a [`super::Game`] goes on. A clone of it is a checkpoint.
#[derive(Clone)]
pub struct State {
    /// Ticks played so far.
    pub tick: u32,
    pub world: World,
    /// By id, as the world's bodies are.
    pub rovers: Vec<RoverState>,
    /// With the rovers that have been built.
    pub team_sizes: Vec<u32>,
    pub referee: Memory,
    pub board: RefereeState,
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
        let rover = |member: &Member| RoverState::new(member.clone(), &setup.builds[member.design]);
        Self {
            tick: 0,
            world,
            team_sizes: setup.team_sizes.clone(),
            rovers: setup.members.iter().map(rover).collect(),
            referee: Memory::new(setup.referee.program()),
            board: RefereeState::default(),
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
            .map(|rover| CompiledRover::BODY_BYTES as usize + rover.memory.bytes() + rover.hardware_state.bytes());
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
            let record = &mut self.rovers[hit.by as usize].record;
            record.damage_dealt += f64::from(hit.taken);
            record.force_dealt += f64::from(hit.damage);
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

    /// For the debrief, after the world's step.
    pub(super) fn keep_figures(&mut self, launches: &[Launch], events: &Events) {
        let Self { tick, world, rovers, .. } = self;
        for (rover, body) in rovers.iter_mut().zip(world.bodies()) {
            if rover.is_running() && is_stuck(body, &rover.hardware_state.controls) {
                rover.figures.stuck.add(*tick);
            }
            // The flag alone may be out of date, but is quicker to look at.
            let heat = rover.hardware_state.heat;
            if heat.is_overheated
                && rover.is_running()
                && world.battle.heat(&body.rig).is_some_and(|rule| heat.at(*tick, rule).is_overheated)
            {
                rover.figures.overheated.add(*tick);
            }
        }
        for launch in launches {
            rovers[launch.rover as usize].figures.note_shot(*tick);
        }
        for hit in &events.hits {
            rovers[hit.target as usize].figures.note_damage(hit, world, *tick);
            if hit.is_on_target {
                rovers[hit.by as usize].figures.note_hit_on_enemy(*tick);
            }
        }
        for kill in &events.kills {
            let victim = &mut rovers[kill.target as usize];
            victim.figures.note_destruction(kill, world, *tick);
            if victim.builder.is_none() {
                victim.figures.ticks_lived += (*tick + 1).saturating_sub(victim.started_at);
            }
        }
    }

    /// What the referee said as the match ended, if it has just said something.
    pub fn closing_message(&self) -> Option<&Name> {
        let (said_at, text) = self.last_word.as_ref()?;
        (self.tick.saturating_sub(*said_at) <= 2).then_some(text)
    }

    pub(super) fn hash(&self, setup: &Setup) -> StateHasher {
        let Self {
            tick,
            world,
            rovers,
            team_sizes,
            referee,
            board,
            keys,
            is_tampered_with,
            last_word,
            verdict,
            rover_ticks,
            built_bytes,
        } = self;
        let mut hasher = StateHasher::default();
        hasher.first.integer(*tick);
        world.hash_into(&mut hasher);
        for rover in rovers {
            rover.hash_into(&setup.builds[rover.member.design], &mut hasher);
        }
        referee.hash_into(setup.referee.program(), &mut hasher);
        board.hash_into(&mut hasher);
        keys.hash_into(&mut hasher);

        let rest = &mut hasher.rest;
        for &size in team_sizes {
            rest.integer(size);
        }
        rest.integer(*is_tampered_with);
        rest.optional(last_word.as_ref().map(|(tick, _)| *tick));
        rest.text(last_word.as_ref().map_or("", |(_, text)| text));
        rest.optional(verdict.map(|verdict| match verdict {
            Verdict::Won(team) => u64::from(team),
            Verdict::Draw => u64::MAX,
            Verdict::Failed => u64::MAX - 1,
        }));
        rest.integer(*rover_ticks);
        rest.integer(*built_bytes);
        hasher
    }
}
