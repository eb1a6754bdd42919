//! Runs every rover's program for a tick, on one thread or several.

use std::sync::Arc;

use rayon::prelude::*;

use super::remote::Sent;
use super::{FaultSite, Rover, Setup, State, TURN_CHANCE, Watched};
use crate::base::{Diagnostic, Random, RoverId, limits};
use crate::parts::{BuildOrder, Commands, Host, Identity, Machine, Seat, Trace};
use crate::vm::{Forced, Scratch};
use crate::world::{Controls, NetState, Orders};

/// More shares than threads, so that one slow share doesn't leave the others idle.
const SHARES_PER_THREAD: usize = 4;

/// Working space for one run of consecutive rovers.
#[derive(Default)]
pub(super) struct Worker {
    pub scratch: Scratch,
    pub commands: Commands,
    pub faults: Vec<FaultSite>,
    pub trace: Option<Arc<Trace>>,
    pub sent: Vec<Sent>,
}

impl Worker {
    pub fn begin(&mut self, keep_log: bool) {
        self.commands.log = keep_log.then(|| self.commands.log.take().unwrap_or_default());
        self.commands.log.iter_mut().for_each(Vec::clear);
        self.faults.clear();
        self.trace = None;
        self.sent.clear();
    }

    #[inline]
    pub fn note_faults(&mut self, design: Option<usize>) {
        self.faults.extend(self.scratch.faults().iter().map(|&(node, fault)| FaultSite { design, node, fault }));
    }
}

pub(super) struct Crew {
    pub keep_log: bool,
    pub watched: Option<Watched>,
    /// This tick's writes from outside, by rover.
    pub writes: Vec<(RoverId, Forced)>,
    pool: Option<rayon::ThreadPool>,
    /// Read in order, they give the commands in rover order whichever thread ran first.
    workers: Vec<Worker>,
    orders: Orders,
    builds: Vec<BuildOrder>,
}

impl Default for Crew {
    fn default() -> Self {
        Self {
            keep_log: false,
            watched: None,
            writes: Vec::new(),
            pool: None,
            workers: vec![Worker::default()],
            orders: Orders::default(),
            builds: Vec::new(),
        }
    }
}

impl Crew {
    pub fn hire(&mut self, threads: usize) -> Result<(), Diagnostic> {
        if !(1..=limits::THREADS).contains(&threads) {
            return Err(Diagnostic::error(format!("a match runs on 1 to {} threads, not {threads}", limits::THREADS)));
        }
        let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()).transpose();
        self.pool = pool.map_err(|error| Diagnostic::error(format!("{threads} threads can't be started: {error}")))?;
        self.workers.resize_with(if threads > 1 { threads * SHARES_PER_THREAD } else { 1 }, Worker::default);
        Ok(())
    }

    pub fn workers(&self) -> &[Worker] {
        &self.workers
    }

    pub fn orders(&self) -> &Orders {
        &self.orders
    }

    pub fn builds(&self) -> &[BuildOrder] {
        &self.builds
    }

    pub fn think(&mut self, setup: &Setup, state: &mut State, chance: Random) {
        let State { world, rovers, tick, team_sizes, keys, .. } = state;
        let (world, tick, keys, watched, writes) = (&*world, *tick, *keys, self.watched, &self.writes);
        let share = rovers.len().div_ceil(self.workers.len()).max(1);
        let run = |(index, (rovers, worker)): (usize, (&mut [Rover], &mut Worker))| {
            for (id, rover) in ((index * share) as RoverId..).zip(rovers).filter(|(_, rover)| rover.is_running()) {
                let member = &rover.member;
                let team = member.team as usize;
                rover.gear.controls = Controls::default();
                let is_online = rover.gear.socket.state() == NetState::Online;
                let mut host = Host {
                    tick,
                    age: tick - rover.started_at,
                    chance: chance.fork(id.into()),
                    identity: Identity {
                        index: member.index,
                        team: &setup.teams[team],
                        team_id: member.team,
                        team_size: team_sizes[team],
                    },
                    keys,
                    seat: Seat::Rover(Machine { world, id, body: world.body(id), gear: &mut rover.gear, yard: setup }),
                    commands: &mut worker.commands,
                };
                let (brain, is_watched) = (&setup.builds[member.design].brain, watched == Some(Watched::Rover(id)));
                let own = &writes[writes.partition_point(|(rover, _)| *rover < id)
                    ..writes.partition_point(|(rover, _)| *rover <= id)];
                if is_watched || is_online || !own.is_empty() {
                    let forced: Vec<Forced> = own.iter().map(|(_, write)| write.clone()).collect();
                    let trace = brain.think_openly(
                        &mut rover.memory,
                        &mut worker.scratch,
                        &forced,
                        is_watched || is_online,
                        &mut host,
                    );
                    worker
                        .sent
                        .extend(trace.iter().filter(|_| is_online).flat_map(|trace| Sent::all_in(trace, brain, id)));
                    worker.trace = trace.filter(|_| is_watched).map(Arc::new).or(worker.trace.take());
                } else {
                    brain.think(&mut rover.memory, &mut worker.scratch, &[], &mut host);
                }
                worker.note_faults(Some(member.design));
                rover.gear.news.clear();
            }
        };
        self.workers.iter_mut().for_each(|worker| worker.begin(self.keep_log));
        match &self.pool {
            Some(pool) => {
                pool.install(|| rovers.par_chunks_mut(share).zip(&mut self.workers).enumerate().for_each(run))
            }
            None => rovers.chunks_mut(share).zip(&mut self.workers).enumerate().for_each(run),
        }
        self.orders.clear();
        self.builds.clear();
        for Worker { commands, .. } in &mut self.workers {
            self.orders.append(&mut commands.orders);
            self.builds.append(&mut commands.builds);
        }
        // Loot and places to build go to whoever asks first, so the seed deals the turns.
        let turns = chance.fork(TURN_CHANCE + u64::from(tick));
        self.orders.handling.sort_by_cached_key(|(id, _)| turns.fork((*id).into()).bits());
        self.builds.sort_by_cached_key(|order| turns.fork(order.builder.into()).bits());
    }
}
