//! Plays a match's ticks, with an exchange with its Net Sockets' servers round each new one.

use std::time::Duration;

use crate::base::Diagnostic;
use crate::game::{Game, History, Input};
use crate::net::Network;
use crate::platform::clock::Stopwatch;

/// What a [`MatchRunner`] plays: a [`Game`], which only goes forward, or a [`History`], which can be wound back.
pub trait Timeline {
    fn game(&self) -> &Game;

    /// Whether the next tick has been played before.
    fn is_rewound(&self) -> bool;

    fn give(&mut self, input: Input) -> Result<(), Diagnostic>;

    fn step(&mut self);
}

impl Timeline for Game {
    fn game(&self) -> &Game {
        self
    }

    fn is_rewound(&self) -> bool {
        false
    }

    fn give(&mut self, input: Input) -> Result<(), Diagnostic> {
        self.forget_spent_input();
        self.give(input)
    }

    fn step(&mut self) {
        self.step();
    }
}

impl Timeline for History {
    fn game(&self) -> &Game {
        self.game()
    }

    fn is_rewound(&self) -> bool {
        self.tick() < self.end()
    }

    fn give(&mut self, input: Input) -> Result<(), Diagnostic> {
        self.give(input)
    }

    fn step(&mut self) {
        self.step();
    }
}

/// A match and its [`Network`]. The commands and the window both play through one.
///
/// ```
/// # use roverwire::design::{DesignKind, Strength};
/// # use roverwire::game::{Game, Setup};
/// # use roverwire::workspace::Library;
/// use roverwire::runner::MatchRunner;
///
/// # let mut library = Library::default();
/// # let (catalog, _) = roverwire::parts::catalog(&library.workspace);
/// # let duel = library.find(DesignKind::Scenario, "duel", None).unwrap();
/// # let setup = Setup::prepare(&mut library, &catalog, &duel, &[], Strength::Normal).unwrap();
/// let mut runner = MatchRunner::new(Game::new(setup.into(), 1).unwrap(), None);
/// while !runner.is_over() {
///     runner.wait_for_servers(std::time::Duration::MAX);
///     runner.step();
/// }
/// assert!(runner.game().state().tick > 0);
/// ```
pub struct MatchRunner<T> {
    timeline: T,
    /// Without one, every Net Socket fails to open.
    pub network: Option<Network>,
    /// Runs while a server in lockstep keeps the match waiting.
    held: Option<Stopwatch>,
}

impl<T: Timeline> MatchRunner<T> {
    pub fn new(timeline: T, network: Option<Network>) -> Self {
        Self { timeline, network, held: None }
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn timeline(&self) -> &T {
        &self.timeline
    }

    /// For winding and watching. Input and ticks go through the runner, so that servers hear of them.
    pub(super) fn timeline_mut(&mut self) -> &mut T {
        &mut self.timeline
    }

    pub fn is_over(&self) -> bool {
        self.game().state().verdict.is_some()
    }

    /// Whether the next tick is a new one. Any other has its input already, and servers hear nothing of it.
    fn is_live(&self) -> bool {
        !self.timeline.is_rewound() && !self.is_over()
    }

    /// Reads what servers have sent. Returns false if one in lockstep has yet to answer after `patience`.
    pub fn wait_for_servers(&mut self, patience: Duration) -> bool {
        let is_live = self.is_live();
        let is_ready = !is_live || self.network.as_mut().is_none_or(|network| network.listen(patience));
        if is_ready {
            self.held = None;
        } else {
            self.held.get_or_insert_with(Stopwatch::start);
        }
        is_ready
    }

    /// How long a server in lockstep has kept the match waiting, if one does.
    pub fn held_for(&self) -> Option<Duration> {
        self.held.map(Stopwatch::elapsed)
    }

    /// For a match that is paused, and so waits for nobody.
    pub fn stop_waiting(&mut self) {
        self.held = None;
    }

    /// Gives the match outside input. If it has been rewound, it takes another course from here.
    pub fn give(&mut self, input: Input) -> Result<(), Diagnostic> {
        let was_rewound = self.timeline.is_rewound();
        self.timeline.give(input)?;
        if was_rewound && let Some(network) = &mut self.network {
            // Servers have heard of ticks that now never happened.
            network.hang_up();
        }
        Ok(())
    }

    /// Plays a tick, with what [`Self::wait_for_servers`] has read. Returns whether that tick is new.
    pub fn step(&mut self) -> bool {
        let is_new = self.is_live();
        match &mut self.network {
            Some(network) if is_new => {
                for input in network.take_input(self.timeline.game()) {
                    if let Err(problem) = self.timeline.give(input) {
                        log::debug!("what a server said came too late: {problem}");
                    }
                }
                self.timeline.step();
                network.speak(self.timeline.game());
            }
            _ => self.timeline.step(),
        }
        is_new
    }

    /// What has gone wrong with the servers since this was last asked.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        self.network.as_mut().map(Network::take_warnings).unwrap_or_default()
    }

    /// Hangs up, and gives the match back with the last warnings.
    pub fn finish(mut self) -> (T, Vec<Diagnostic>) {
        if let Some(network) = &mut self.network {
            network.finish();
        }
        let warnings = self.take_warnings();
        (self.timeline, warnings)
    }
}
