//! What reaches a match from outside. It is stamped with its tick and kept, so that the match can be played again.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::places::SpawnPlacer;
use super::recording::Recorder;
use super::{CONSOLE_STREAM, Game, State, remote};
use crate::base::{Diagnostic, Name, Random, RoverId, StateHasher, TeamId, Type, Value};
use crate::design::{Side, Zone};
use crate::parts::Keys;
use crate::vm::Forced;
use crate::wiring::NodePin;
use crate::world::{DamageCause, NetEvent};

/// Ticks between the hashes that a recorded match keeps.
pub const HASH_TICKS: u32 = 30;

/// Something that reaches a [`Game`] from outside, through [`Game::give`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Input {
    /// The keys that are held from now on.
    Keys(Keys),
    /// Writes an input, such as `gunner/aim.bearing`, over any wire.
    Set {
        rover: RoverId,
        pin: Name,
        value: Value,
    },
    /// As `Set`, from a Net Socket's server, with the value as that spelled it.
    Remote {
        rover: RoverId,
        pin: Name,
        text: Name,
    },
    /// What has become of a Net Socket's call.
    Net {
        rover: RoverId,
        news: NetEvent,
    },
    Kill {
        rover: RoverId,
    },
    /// `design` is a place among the match's designs.
    Spawn {
        design: usize,
        team: TeamId,
        at: Option<Vec2>,
    },
}

/// In the order of their ticks.
pub type Tape = Vec<(u32, Input)>;

/// Which of a state's hashes a replay holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum HashKind {
    /// That of its first part alone, in a replay of format 1.
    First,
    #[default]
    Whole,
}

impl HashKind {
    pub fn of(self, hasher: &StateHasher) -> u64 {
        match self {
            Self::First => hasher.first.finish(),
            Self::Whole => hasher.finish(),
        }
    }
}

/// What a match has been given, and what it came to each time that it got this far.
#[derive(Default)]
pub(super) struct MatchLog {
    pub tape: Arc<Tape>,
    /// One for every `HASH_TICKS` played. `None` unless they are kept.
    pub hashes: Option<Vec<u64>>,
    /// Kept along with the hashes.
    pub recorder: Option<Recorder>,
    /// The hashes of the replay that the match was opened from, and which hash they are.
    pub expected: Vec<u64>,
    pub expected_kind: HashKind,
    /// The first tick at which the state had another hash than before.
    pub diverged_at: Option<u32>,
    /// The ticks before this one have been played before.
    pub frontier: u32,
}

impl Game {
    /// The tick that input now goes to. One that is under way has taken its own, so none can land in the middle of it.
    pub fn input_tick(&self) -> u32 {
        self.state.tick + u32::from(self.is_mid_tick())
    }

    /// Applies `input` as the [next tick](Self::input_tick) starts. If the match has been rewound, what came after is forgotten.
    pub fn give(&mut self, input: Input) -> Result<(), Diagnostic> {
        if self.is_recording() {
            return Err(Diagnostic::error("this match is shown from its recording, and can't be changed"));
        } else if self.state.verdict.is_some() {
            return Err(Diagnostic::error("the match is over").help("rewind it first"));
        }
        self.check_input(&input)?;
        let (tick, record) = (self.input_tick(), &mut self.record);
        let tape = Arc::make_mut(&mut record.tape);
        tape.truncate(tape.partition_point(|(then, _)| *then <= tick));
        tape.push((tick, input));
        for hashes in record.hashes.iter_mut().chain([&mut record.expected]) {
            hashes.truncate((tick / HASH_TICKS) as usize);
        }
        if let Some(recorder) = &mut record.recorder {
            recorder.forget_after(tick);
        }
        record.frontier = record.frontier.min(tick);
        self.faults.retain(|_, tally| tally.first_tick < tick);
        Ok(())
    }

    /// The keys that the next tick will see.
    pub fn keys(&self) -> Keys {
        let given = due(&self.record.tape, self.input_tick()).iter().rev();
        given
            .filter_map(|(_, input)| if let Input::Keys(keys) = input { Some(*keys) } else { None })
            .next()
            .unwrap_or(self.state.keys)
    }

    pub fn tape(&self) -> &Tape {
        &self.record.tape
    }

    /// Keeps what a replay needs: a hash of every second, and a recording. Call it before the first tick.
    pub fn keep_replay(&mut self) {
        if self.record.hashes.is_none() && !self.is_recording() {
            self.record.hashes = Some(Vec::new());
            self.record.recorder = Some(Recorder::new(&self.state));
        }
    }

    /// The first tick at which the match turned out to differ from its replay, or from itself before a rewind.
    pub fn diverged_at(&self) -> Option<u32> {
        self.record.diverged_at
    }

    pub(super) fn check_hash(&mut self) {
        let (tick, record) = (self.state.tick, &mut self.record);
        if !tick.is_multiple_of(HASH_TICKS) || (record.hashes.is_none() && record.expected.is_empty()) {
            return;
        }
        let index = (tick / HASH_TICKS - 1) as usize;
        let hasher = self.state.hash(&self.setup);
        let mut differs = record.expected.get(index).is_some_and(|&hash| hash != record.expected_kind.of(&hasher));
        if let Some(hashes) = &mut record.hashes {
            differs |= hashes.get(index).is_some_and(|&hash| hash != hasher.finish());
            if hashes.len() == index {
                hashes.push(hasher.finish());
            }
        }
        if differs {
            record.diverged_at.get_or_insert(tick);
        }
    }

    fn living(&self, rover: RoverId) -> Result<usize, Diagnostic> {
        match self.state.rovers.get(rover as usize) {
            Some(found) if found.destroyed_at.is_none() => Ok(found.member.design),
            Some(found) => Err(Diagnostic::error(format!("`{}` is destroyed", found.member.name))),
            None => Err(Diagnostic::error(format!("there is no rover {rover}"))),
        }
    }

    /// An input of a living rover, by its path, with its type.
    pub(super) fn input_of(&self, rover: RoverId, pin: &str) -> Result<(NodePin, Type), Diagnostic> {
        let analysis = &self.setup.builds[self.living(rover)?].brain.analysis;
        let input = analysis.find_end(pin, Side::In)?;
        Ok((input, analysis.netlist.input(input).ty))
    }

    fn write(
        &self,
        rover: RoverId,
        pin: &str,
        value: impl FnOnce(Type) -> Value,
    ) -> Result<Option<Forced>, Diagnostic> {
        let (input, ty) = self.input_of(rover, pin)?;
        let brain = &self.setup.builds[self.living(rover)?].brain;
        let value = value(ty);
        brain
            .write(input, &value)
            .map_err(|fault| Diagnostic::error(format!("`{pin}` can't take {}: {fault}", value.brief())))
    }

    /// Whether the next tick could take `input`.
    pub fn check_input(&self, input: &Input) -> Result<(), Diagnostic> {
        match input {
            Input::Keys(_) => Ok(()),
            Input::Set { rover, pin, value } => self.write(*rover, pin, |_| value.clone()).map(drop),
            Input::Remote { rover, pin, text } => self.write(*rover, pin, |ty| remote::meaning(text, ty)).map(drop),
            Input::Kill { rover } | Input::Net { rover, .. } => self.living(*rover).map(drop),
            Input::Spawn { design, team, .. }
                if *design >= self.setup.builds.len() || *team as usize >= self.setup.teams.len() =>
            {
                Err(Diagnostic::error("the match has no such design or team"))
            }
            Input::Spawn { design, at, .. } => {
                self.place_for(*design, *at).map(drop).ok_or_else(|| Diagnostic::error("there is no room for it there"))
            }
        }
    }

    fn place_for(&self, design: usize, at: Option<Vec2>) -> Option<crate::world::Placement> {
        if !self.state.has_room(&self.setup) {
            return None;
        }
        let State { world, tick, rovers, .. } = &self.state;
        let near = at.map(|at| Zone { name: Name::default(), at, size: Vec2::splat(3.0), round: false, colour: None });
        let rng = Random::new(self.seed).fork(CONSOLE_STREAM + u64::from(*tick)).fork(rovers.len() as u64);
        SpawnPlacer::new(world).place(world, self.setup.builds[design].rig.radius, near.as_ref(), rng)
    }

    fn force(&mut self, rover: RoverId, pin: &str, value: impl FnOnce(Type) -> Value) {
        self.scheduler.writes.extend(self.write(rover, pin, value).ok().flatten().map(|write| (rover, write)));
    }

    /// Takes in this tick's input. What no longer makes sense, as in a damaged replay, is left out.
    pub(super) fn take_input(&mut self) {
        self.scheduler.writes.clear();
        if due(&self.record.tape, self.state.tick).is_empty() {
            return;
        }
        let tape = self.record.tape.clone();
        for (_, input) in due(&tape, self.state.tick) {
            self.state.is_tampered_with |= !matches!(input, Input::Keys(_) | Input::Remote { .. } | Input::Net { .. });
            match *input {
                Input::Keys(keys) => self.state.keys = keys,
                Input::Set { rover, ref pin, ref value } => self.force(rover, pin, |_| value.clone()),
                Input::Remote { rover, ref pin, ref text } => self.force(rover, pin, |ty| remote::meaning(text, ty)),
                _ if self.check_input(input).is_err() => {}
                Input::Net { rover, news } => self.state.rovers[rover as usize].hardware_state.socket.hear(news),
                Input::Kill { rover } => {
                    self.state.world.harm(rover, DamageCause::Console, self.state.world.body(rover).rig.health);
                }
                Input::Spawn { design, team, at } => {
                    if let Some(place) = self.place_for(design, at) {
                        self.state.add_rover(&self.setup, design, team, place, self.state.tick);
                    }
                }
            }
        }
        self.scheduler.writes.sort_by_key(|(rover, _)| *rover);
    }
}

fn due(tape: &Tape, tick: u32) -> &[(u32, Input)] {
    &tape[tape.partition_point(|(then, _)| *then < tick)..tape.partition_point(|(then, _)| *then <= tick)]
}
