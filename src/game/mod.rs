//! A match: a pure function of scenario, designs, seed and tick-stamped outside input.

mod arena;
mod bench;
mod compiled_rover;
mod compiled_scenario;
mod console;
mod construction;
mod debrief;
mod debug;
mod figures;
mod history;
mod input;
mod legality;
mod loss_cause;
mod names;
mod passability;
mod places;
mod progress;
mod ranking;
mod recording;
mod remote;
mod replay;
mod rulings;
mod scenario_limits;
mod scheduler;
mod setup;
mod sides;
mod sight;
mod snapshot;
mod state;
mod summary;
mod survey;
mod team_figures;
mod trials;
mod worker;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use bench::{Bench, TestFailure, run_test};
pub use compiled_rover::CompiledRover;
pub use compiled_scenario::{CompiledScenario, scenarios};
pub use console::{CONSOLE_HELP, ConsoleCommand};
pub use debrief::{Debrief, DebriefRow};
pub use debug::{Breakpoint, Condition, Explanation, Probe, Tracer, Watched, WhyReason, WhyStep, why, why_not};
pub use figures::{DamageSource, DamageTally, Destroyer, RoverFigures, Spells};
pub use history::{History, Marks};
pub use input::{Input, Tape};
pub use legality::{Rule, Violation, side_cost};
pub use loss_cause::LossCause;
pub use passability::{Passability, slope_map};
pub use progress::{Best, Progress};
pub use recording::{Recording, StoredRecording};
pub use replay::{RULES, Replay};
pub use scenario_limits::ScenarioLimits;
pub use setup::{Entrant, Member, Setup};
pub use sight::Sight;
pub use snapshot::{RoverView, Snapshot};
pub use state::{RoverState, RoverStats, State, Verdict};
pub use summary::{Accounts, DamageTaken, LogLine, RoverSummary, Summary, TeamSummary};
pub use survey::survey;
pub use team_figures::TeamFigures;
pub use trials::{Trial, Trials, USUAL_TICK_LIMIT};

use crate::base::{Diagnostic, Fault, Name, NodeId, Random, RoverId};
use crate::parts::{Brain, Trace};
use crate::world::{BuildRefusal, Effect, Events, Hit};
use scheduler::TickScheduler;
use worker::TickWorker;

/// Keys for the streams forked from a match's seed. Rovers' ids are the keys below these.
const ARENA_STREAM: u64 = 1 << 40;
const REFEREE_STREAM: u64 = 2 << 40;
const RESPAWN_STREAM: u64 = 3 << 40;
const TURN_STREAM: u64 = 4 << 40;
const SPAWN_STREAM: u64 = 5 << 40;
const CONSOLE_STREAM: u64 = 6 << 40;
const SIDE_STREAM: u64 = 7 << 40;

/// A part that has faulted, in any rover of one design.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FaultSite {
    /// `None` for the referee.
    pub design: Option<usize>,
    pub node: NodeId,
    pub fault: Fault,
}

/// How often one [`FaultSite`] has faulted, and since when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaultTally {
    pub first_tick: u32,
    pub count: u64,
}

/// One match: a pure function of its [`Setup`], its seed and its [`Input`]s.
///
/// In each [`step`](Self::step), in this order:
///
/// 1. The tick's input is taken in.
/// 2. Every rover's wiring senses the same frozen world, and asks for what it wants.
/// 3. Shots leave, bodies move, and damage lands for everyone at once.
/// 4. What has been built starts or is finished.
/// 5. The referee runs, and its rulings are carried out.
///
/// All that decides what comes next is in the [`State`].
pub struct Game {
    setup: Arc<Setup>,
    seed: u64,
    /// In a match between players, what the referee calls each team.
    dealt_names: Option<Vec<Name>>,
    state: State,
    record: input::MatchLog,
    /// With one, the match is only shown, and nothing is simulated.
    recording: Option<Arc<Recording>>,
    // The rest is working space and what observers see. None of it affects the match.
    scheduler: TickScheduler,
    referee: TickWorker,
    events: Events,
    refusals: Vec<(RoverId, BuildRefusal)>,
    messages: Vec<Name>,
    faults: BTreeMap<FaultSite, FaultTally>,
}

impl Game {
    /// Fails only if the arena has no room for the rovers.
    pub fn new(setup: Arc<Setup>, seed: u64) -> Result<Self, Diagnostic> {
        let world = places::opening_world(&setup, seed)?;
        let state = State::new(&setup, world);
        Ok(Self::at(setup, seed, state, input::MatchLog::default()))
    }

    /// The same match with the same input, at a checkpoint, to be played aside.
    fn fork_at(&self, state: State) -> Self {
        let record = input::MatchLog { tape: self.record.tape.clone(), ..Default::default() };
        Self { recording: self.recording.clone(), ..Self::at(self.setup.clone(), self.seed, state, record) }
    }

    fn at(setup: Arc<Setup>, seed: u64, state: State, record: input::MatchLog) -> Self {
        Self {
            dealt_names: setup.dealt_names(seed),
            setup,
            seed,
            state,
            record,
            recording: None,
            scheduler: TickScheduler::default(),
            referee: TickWorker::default(),
            events: Events::default(),
            refusals: Vec::new(),
            messages: Vec::new(),
            faults: BTreeMap::new(),
        }
    }

    /// Lets rovers think on this many threads. The match is the same on any number.
    pub fn use_threads(&mut self, threads: usize) -> Result<(), Diagnostic> {
        self.scheduler.set_threads(threads)
    }

    /// Whether Log parts' writes are kept for `log`. They are not at first.
    pub fn keep_log(&mut self, keep: bool) {
        self.scheduler.keep_log = keep;
    }

    /// Whose wiring `trace` tells of, from the next tick to begin. Watching changes nothing in the match.
    pub fn watch(&mut self, watched: Option<Watched>) {
        self.scheduler.next_watched = watched;
    }

    /// All that the watched wiring did in the last tick, if it ran.
    pub fn trace(&self) -> Option<&Arc<Trace>> {
        self.scheduler.workers().iter().chain([&self.referee]).find_map(|worker| worker.trace.as_ref())
    }

    /// Starts on the next tick: up to `rovers` more sense the same world and run their wiring.
    /// Returns whether all have. Until `step` ends that tick, the state is only fit to be drawn.
    pub fn think_ahead(&mut self, rovers: usize) -> bool {
        if self.state.verdict.is_some() || self.recording.is_some() {
            return true;
        } else if !self.is_mid_tick() {
            self.take_input();
            self.scheduler.begin();
        }
        self.scheduler.think(&self.setup, &mut self.state, Random::new(self.seed), rovers)
    }

    pub fn is_mid_tick(&self) -> bool {
        self.scheduler.progress.is_some()
    }

    /// Plays one tick, unless the match is over.
    pub fn step(&mut self) {
        if self.state.verdict.is_some() {
            return;
        }
        if let Some(recording) = &self.recording {
            let said = self.state.last_word.clone();
            recording.step(&self.setup, &mut self.state, &mut self.events);
            let news = self.state.last_word.iter().filter(|word| Some(*word) != said.as_ref());
            self.messages = news.map(|(_, text)| text.clone()).collect();
            return;
        }
        self.think_ahead(usize::MAX);
        self.scheduler.finish(Random::new(self.seed), self.state.tick);
        // Shots leave, bodies move, and damage lands for everyone at once.
        let State { world, rovers, .. } = &mut self.state;
        world.step(
            rovers.iter().map(|rover| &rover.hardware_state.controls),
            self.scheduler.orders(),
            &mut self.events,
        );
        self.state.keep_score(&self.scheduler.orders().launches, &self.events);
        self.state.keep_figures(&self.scheduler.orders().launches, &self.events);
        self.state.finish_building(&self.events);
        self.state.start_building(&self.setup, self.scheduler.builds(), &mut self.refusals);
        self.run_referee();
        if self.state.tick >= self.record.frontier {
            self.tally_faults();
            self.record.frontier = self.state.tick + 1;
        }
        self.state.tick += 1;
        self.check_hash();
        if let Some(recorder) = &mut self.record.recorder {
            recorder.note(&self.state, &self.events);
        }
    }

    /// Plays until the match is over, or until `ticks` have been played in all.
    pub fn run_until(&mut self, ticks: u32) {
        while self.state.verdict.is_none() && self.state.tick < ticks {
            self.step();
        }
    }

    fn tally_faults(&mut self) {
        for site in self.scheduler.workers().iter().chain([&self.referee]).flat_map(|worker| &worker.faults) {
            self.faults.entry(*site).or_insert(FaultTally { first_tick: self.state.tick, count: 0 }).count += 1;
        }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// Whether it is shown from a recording. It then has no wiring, and takes no input.
    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Clone it to keep a checkpoint.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Goes to a checkpoint of a match with the same setup and seed.
    pub fn restore(&mut self, state: State) {
        self.state = state;
        self.scheduler.progress = None;
    }

    pub fn state_hash(&self) -> u64 {
        self.state.hash(&self.setup).finish()
    }

    /// What there was to see in the last tick.
    pub fn effects(&self) -> &[Effect] {
        &self.events.effects
    }

    /// For each rover destroyed in the last tick, the hardest hit that it took.
    pub fn kills(&self) -> &[Hit] {
        &self.events.kills
    }

    /// The rovers that could not start to build in the last tick, and why.
    pub fn refusals(&self) -> &[(RoverId, BuildRefusal)] {
        &self.refusals
    }

    /// The rovers hurt in the last tick, once for each hit.
    pub fn hits(&self) -> impl Iterator<Item = RoverId> {
        self.events.hits.iter().map(|hit| hit.target)
    }

    /// What the referee said in the last tick.
    pub fn messages(&self) -> &[Name] {
        &self.messages
    }

    /// The last tick's log, by rover, then part path, then wire. The referee's comes last.
    pub fn log(&self) -> impl Iterator<Item = LogLine> {
        self.scheduler.log().iter().chain(self.referee.commands.log.iter().flatten()).map(|logged| {
            let brain = self.brain(logged.rover.map(|id| self.state.rovers[id as usize].member.design));
            LogLine {
                tick: self.state.tick - 1,
                rover: logged.rover,
                part: brain.analysis.netlist.path(logged.node),
                value: logged.value.clone(),
            }
        })
    }

    pub fn faults(&self) -> &BTreeMap<FaultSite, FaultTally> {
        &self.faults
    }

    pub fn faults_of(&self, brain: &Brain) -> impl Iterator<Item = (&FaultSite, &FaultTally)> {
        self.faults.iter().filter(move |(site, _)| std::ptr::eq(self.brain(site.design), brain))
    }

    /// A design's brain, or with `None` the referee's.
    pub fn brain(&self, design: Option<usize>) -> &Brain {
        design.map_or(&self.setup.referee, |design| &self.setup.builds[design].brain)
    }

    /// Each faulting part as a warning on its line.
    pub fn fault_warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.faults.iter().map(|(site, tally)| {
            let times = crate::base::counted(tally.count as usize, "time");
            self.brain(site.design)
                .analysis
                .fault_warning(site.node, &format!("{} ({times}, first on tick {})", site.fault, tally.first_tick))
        })
    }
}
