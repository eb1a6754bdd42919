//! All the calls of one match, kept in step with what its rovers want.

use std::collections::BTreeMap;
use std::time::Duration;

use super::call::{NetCall, Timeouts};
use super::connection::{Connection, Connector};
use super::error::{NetError, Warnings};
use super::{NetDirectory, protocol};
use crate::base::{Diagnostic, RoverId, limits};
use crate::game::{Game, Input, Setup};
use crate::platform::clock::Stopwatch;
use crate::platform::transport::Poller;
use crate::world::NetState;

/// The longest sleep between looks at what can't wake a poll: attempts to connect, and time-outs.
const NAP: Duration = Duration::from_millis(2);
/// How long a server has to read the last lines and close its end.
const GOODBYE_WAIT: Duration = Duration::from_millis(250);

/// A match's exchange of lines with its servers: [`Self::listen`] and [`Self::take_input`] before each new tick, and
/// [`Self::speak`] after it. Dropping it hangs up.
pub struct Network {
    pub timeouts: Timeouts,
    directory: NetDirectory,
    connector: Connector,
    calls: BTreeMap<RoverId, NetCall>,
    /// Connections that have said goodbye, and when.
    leaving: Vec<(Connection, Stopwatch)>,
    warnings: Warnings,
    poller: Poller,
}

impl Network {
    /// `None` if no design in the match has a Net Socket.
    pub fn new(setup: &Setup, directory: NetDirectory) -> Result<Option<Self>, Diagnostic> {
        if !setup.builds.iter().any(|build| build.brain.analysis.netlist.has_net_socket()) {
            return Ok(None);
        }
        Ok(Some(Self {
            timeouts: Timeouts::default(),
            directory,
            connector: Connector::default(),
            calls: BTreeMap::new(),
            leaving: Vec::new(),
            warnings: Warnings::default(),
            poller: Poller::new(limits::NET_CONNECTIONS)
                .map_err(|error| Diagnostic::error(format!("the network can't be used: {error}")))?,
        }))
    }

    /// Reads what servers have sent. Returns false if one in lockstep has yet to answer after `patience`.
    pub fn listen(&mut self, patience: Duration) -> bool {
        let started = Stopwatch::start();
        loop {
            for call in self.calls.values_mut() {
                call.listen(&self.poller, self.timeouts);
            }
            let is_ready = !self.calls.values().any(NetCall::holds_up_the_match);
            if is_ready || started.elapsed() >= patience {
                return is_ready;
            }
            self.poller.wait(NAP);
        }
    }

    /// What the next tick is to be given.
    pub fn take_input(&mut self, game: &Game) -> Vec<Input> {
        let mut inputs = Vec::new();
        for (&rover, call) in &mut self.calls {
            let state = game.state().rovers[rover as usize].hardware_state.socket.state();
            inputs.extend(call.news(state).map(|news| Input::Net { rover, news }));
            for (pin, text) in std::mem::take(&mut call.writes) {
                let write = Input::Remote { rover, pin, text };
                match game.check_input(&write) {
                    Ok(()) => inputs.push(write),
                    Err(problem) => call.complain(NetError::BadWrite(problem.into())),
                }
            }
            for error in call.errors.drain(..) {
                self.warnings.add(&call.vehicle, error);
            }
        }
        inputs
    }

    /// Sends what rovers sent in the tick just played, and places and ends calls as they asked.
    pub fn speak(&mut self, game: &Game) {
        for (rover, feed, value) in game.sent() {
            if let Some(call) = self.calls.get_mut(&rover) {
                call.send(&protocol::event(&feed.part, &feed.output, value));
            }
        }
        let state = game.state();
        if state.verdict.is_some() {
            return self.finish();
        }
        for (id, rover) in (0..).zip(&state.rovers) {
            let vehicle = || rover.member.name.clone();
            match rover.hardware_state.socket.state() {
                _ if !rover.is_running() => self.end_call(id),
                NetState::Offline => self.end_call(id),
                NetState::Wanted => {
                    self.end_call(id);
                    let settings = self.directory.settings_of(&rover.member, game.setup());
                    self.calls.insert(id, NetCall::place(vehicle(), settings, &self.connector, self.timeouts.greeting));
                }
                NetState::Calling | NetState::Online => {
                    self.calls.entry(id).or_insert_with(|| NetCall::lost(vehicle()));
                }
            }
        }
        for call in self.calls.values_mut() {
            call.finish_tick(state.tick - 1);
        }
        self.drop_closed();
    }

    fn end_call(&mut self, rover: RoverId) {
        let Some(mut call) = self.calls.remove(&rover) else { return };
        if let Some(mut connection) = call.hang_up() {
            connection.say_goodbye();
            self.leaving.push((connection, Stopwatch::start()));
        }
        for error in call.errors {
            self.warnings.add(&call.vehicle, error);
        }
    }

    fn drop_closed(&mut self) {
        self.leaving.retain_mut(|(connection, since)| connection.is_still_open() && since.elapsed() < GOODBYE_WAIT);
    }

    /// Ends every call, as when a rewound match takes another course. If it plays on, its rovers are told.
    pub fn hang_up(&mut self) {
        while let Some((&rover, _)) = self.calls.first_key_value() {
            self.end_call(rover);
        }
        self.drop_closed();
    }

    /// Hangs up at the end of the match.
    pub fn finish(&mut self) {
        let unanswered = self.calls.values().filter(|call| call.is_unanswered() && !call.holds_up_the_match());
        for call in unanswered {
            self.warnings.add(&call.vehicle, NetError::Outrun);
        }
        self.hang_up();
    }

    /// What has gone wrong since this was last asked.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings.fresh)
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.hang_up();
        while !self.leaving.is_empty() {
            self.poller.wait(NAP);
            self.drop_closed();
        }
    }
}
