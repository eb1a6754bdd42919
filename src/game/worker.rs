//! Runs the programs of some of the rovers, and gathers what they ask for.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::remote::SentValue;
use super::{FaultSite, RoverState, Setup, Watched};
use crate::base::{Random, RoverId};
use crate::parts::{Commands, Host, HostRole, Identity, Keys, RoverContext, Trace};
use crate::vm::{Forced, LANES, Memory, Scratch};
use crate::world::{Controls, NetState, World};

/// Runs one share of a tick's rovers, with working space of its own.
#[derive(Default)]
pub(super) struct TickWorker {
    pub scratch: Scratch,
    pub commands: Commands,
    /// For each lane after the first, until its batch is over.
    later_lanes: Vec<Commands>,
    pub faults: Vec<FaultSite>,
    pub trace: Option<Arc<Trace>>,
    pub sent: Vec<SentValue>,
}

/// What is the same for every rover in one tick.
pub(super) struct TickContext<'a> {
    pub setup: &'a Setup,
    pub world: &'a World,
    pub tick: u32,
    pub keys: Keys,
    pub team_sizes: &'a [u32],
    pub rng: Random,
    pub watched: Option<Watched>,
    pub writes: &'a [(RoverId, Forced)],
}

impl<'a> TickContext<'a> {
    #[inline]
    fn seat<'r>(&self, id: RoverId, rover: &'r mut RoverState, commands: &'r mut Commands) -> (&'r mut Memory, Host<'r>)
    where
        'a: 'r,
    {
        let &Self { setup, world, tick, keys, .. } = self;
        let member = &rover.member;
        let team = &setup.teams[member.team as usize];
        let team_size = self.team_sizes[member.team as usize];
        rover.hardware_state.controls = Controls::default();
        let host = Host {
            tick,
            age: tick - rover.started_at,
            rng: self.rng.fork(id.into()),
            identity: Identity { index: member.index, team, team_id: member.team, team_size },
            keys,
            role: HostRole::Rover(RoverContext {
                world,
                id,
                body: world.body(id),
                hardware_state: &mut rover.hardware_state,
                buildable: setup,
            }),
            commands,
        };
        (&mut rover.memory, host)
    }

    fn writes_to(&self, id: RoverId) -> &[(RoverId, Forced)] {
        let later = &self.writes[self.writes.partition_point(|(rover, _)| *rover < id)..];
        &later[..later.partition_point(|(rover, _)| *rover == id)]
    }

    /// Whether it is watched, or reached from outside, and so runs the open program by itself.
    #[inline]
    fn is_open(&self, id: RoverId, rover: &RoverState) -> bool {
        self.watched == Some(Watched::Rover(id))
            || rover.hardware_state.socket.state() == NetState::Online
            || !self.writes_to(id).is_empty()
    }
}

impl TickWorker {
    pub fn begin(&mut self, keep_log: bool) {
        self.commands.begin(keep_log);
        self.faults.clear();
        self.trace = None;
        self.sent.clear();
    }

    #[inline]
    pub fn note_faults(&mut self, design: Option<usize>) {
        self.faults.extend(self.scratch.faults().iter().map(|&(node, fault)| FaultSite { design, node, fault }));
    }

    /// Runs `rovers`, whose ids start at `first`. Those of one design that follow each other run side by side.
    pub fn work(&mut self, tick_context: &TickContext, first: RoverId, rovers: &mut [RoverState]) {
        let mut waiting = (first..).zip(rovers).filter(|(_, rover)| rover.is_running()).peekable();
        while let Some((id, rover)) = waiting.next() {
            let design = rover.member.design;
            if tick_context.is_open(id, rover) {
                self.run_openly(tick_context, id, rover);
            } else {
                let lanes = tick_context.setup.builds[design].brain.program().lanes();
                let joins = |(id, rover): &(RoverId, &mut RoverState)| {
                    rover.member.design == design && !tick_context.is_open(*id, rover)
                };
                let others = std::iter::from_fn(|| waiting.next_if(joins)).take(lanes - 1);
                let mut batch = ArrayVec::<_, LANES>::new();
                batch.extend([(id, rover)].into_iter().chain(others));
                self.run_together(tick_context, design, &mut batch);
            }
            self.note_faults(Some(design));
        }
    }

    fn run_together(&mut self, tick_context: &TickContext, design: usize, batch: &mut [(RoverId, &mut RoverState)]) {
        self.later_lanes.resize_with(self.later_lanes.len().max(batch.len() - 1), Commands::default);
        let later_lanes = &mut self.later_lanes[..batch.len() - 1];
        for lane in later_lanes.iter_mut() {
            lane.log = self.commands.log.as_ref().map(|_| Vec::new());
        }
        {
            let mut memories = ArrayVec::<_, LANES>::new();
            let mut hosts = ArrayVec::<_, LANES>::new();
            let buffers = [&mut self.commands].into_iter().chain(&mut *later_lanes);
            for ((id, rover), commands) in batch.iter_mut().zip(buffers) {
                let (memory, host) = tick_context.seat(*id, rover, commands);
                memories.push(memory);
                hosts.push(host);
            }
            tick_context.setup.builds[design].brain.run_batch(&mut memories, &mut self.scratch, &mut hosts);
        }
        for lane in later_lanes.iter_mut() {
            self.commands.append(lane);
        }
        for (_, rover) in batch.iter_mut() {
            rover.hardware_state.build_events.clear();
        }
    }

    fn run_openly(&mut self, tick_context: &TickContext, id: RoverId, rover: &mut RoverState) {
        let brain = &tick_context.setup.builds[rover.member.design].brain;
        let is_watched = tick_context.watched == Some(Watched::Rover(id));
        let is_online = rover.hardware_state.socket.state() == NetState::Online;
        let forced: Vec<Forced> = tick_context.writes_to(id).iter().map(|(_, write)| write.clone()).collect();
        let (memory, mut host) = tick_context.seat(id, rover, &mut self.commands);
        let trace = brain.run_open(memory, &mut self.scratch, &forced, is_watched || is_online, &mut host);
        if let Some(trace) = trace {
            if is_online {
                self.sent.extend(SentValue::all_in(&trace, brain, id));
            }
            if is_watched {
                self.trace = Some(Arc::new(trace));
            }
        }
        rover.hardware_state.build_events.clear();
    }
}
