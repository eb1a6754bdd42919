//! One rover's conversation with its server, from `open` until either hangs up.

use std::time::Duration;

use crate::platform::clock::Stopwatch;
use crate::platform::transport::Poller;

use super::connection::{Connecting, Connection, Connector};
use super::error::NetError;
use super::protocol::{self, Reply};
use crate::base::{Name, TICKS_PER_SECOND, limits};
use crate::workspace::NetSettings;
use crate::world::{NetEvent, NetState};

/// Outside lockstep, allowances are this far apart at least, so that a fast match gives a flood no more of its time.
const ALLOWANCE_GAP: Duration = Duration::from_millis(500 / TICKS_PER_SECOND as u64);

/// How long a server may keep silent.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// From `open` to its acceptance.
    pub greeting: Duration,
    /// In lockstep, from a `tick` line to its `step`.
    pub step: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { greeting: limits::NET_GREETING_WAIT, step: limits::NET_STEP_WAIT }
    }
}

enum CallState {
    Dialling(Connecting),
    Greeting(Connection),
    Online(Connection),
    /// With the connection, if its server is still owed a goodbye.
    Over(Option<Connection>),
}

/// What has been read since the allowance was last renewed.
struct ReadAllowance {
    lines: usize,
    bytes: usize,
    since: Stopwatch,
}

impl ReadAllowance {
    fn new() -> Self {
        Self { lines: 0, bytes: 0, since: Stopwatch::start() }
    }

    fn is_full(&self) -> bool {
        self.lines >= limits::NET_TICK_LINES || self.bytes >= limits::NET_TICK_BYTES
    }
}

/// One rover's exchange with its server, from the first attempt to connect to the goodbye.
pub struct NetCall {
    pub vehicle: Name,
    /// For the next tick: paths of inputs, each with its value as the server spelled it.
    pub writes: Vec<(Name, Name)>,
    /// What the player has yet to be told.
    pub errors: Vec<NetError>,
    stage: CallState,
    is_lockstep: bool,
    was_accepted: bool,
    /// The last tick played.
    tick: u32,
    /// When the acceptance, or the `step`, that is awaited was asked for.
    asked_at: Option<Stopwatch>,
    allowance: ReadAllowance,
    complaints: usize,
}

impl NetCall {
    /// A call that the rover believes in, but that is gone.
    pub fn lost(vehicle: Name) -> Self {
        Self {
            vehicle,
            writes: Vec::new(),
            errors: Vec::new(),
            stage: CallState::Over(None),
            is_lockstep: false,
            was_accepted: false,
            tick: 0,
            asked_at: None,
            allowance: ReadAllowance::new(),
            complaints: 0,
        }
    }

    /// With no settings, it fails at once.
    pub fn place(vehicle: Name, settings: Option<NetSettings>, connector: &Connector, patience: Duration) -> Self {
        let mut call = Self::lost(vehicle);
        let Some(NetSettings { host, port, login, password, lockstep }) = settings else {
            call.end(NetError::NotEntered);
            return call;
        };
        let address = (host, port.unwrap_or(NetSettings::USUAL_PORT));
        let login = protocol::login(&call.vehicle, &login, &password.0);
        let connecting =
            if address.0.is_empty() { Err(NetError::NoHost) } else { connector.dial(address, login, patience) };
        call.is_lockstep = lockstep == Some(true);
        match connecting {
            Ok(connecting) => (call.stage, call.asked_at) = (CallState::Dialling(connecting), Some(Stopwatch::start())),
            Err(error) => call.end(error),
        }
        call
    }

    pub fn holds_up_the_match(&self) -> bool {
        self.is_lockstep && self.asked_at.is_some()
    }

    pub fn is_unanswered(&self) -> bool {
        matches!(self.stage, CallState::Dialling(_) | CallState::Greeting(_))
    }

    /// What brings a rover that believes `state` one step nearer the truth.
    pub fn news(&self, state: NetState) -> Option<NetEvent> {
        let is_over = matches!(self.stage, CallState::Over(_));
        match state {
            NetState::Wanted | NetState::Calling if self.was_accepted => Some(NetEvent::Online),
            NetState::Wanted | NetState::Calling if is_over => Some(NetEvent::Failed),
            NetState::Wanted => Some(NetEvent::Calling),
            // After the server's last writes, which would beat whatever `disconnected` is wired to.
            NetState::Online if is_over && self.writes.is_empty() => Some(NetEvent::Disconnected),
            _ => None,
        }
    }

    /// Takes in what has come, without waiting.
    pub fn listen(&mut self, poller: &Poller, timeouts: Timeouts) {
        // Silence is judged after reading, so an answer that came during a pause is in time.
        let heard = self.pick_up(poller).and_then(|()| self.read());
        if let Err(error) = heard.and_then(|()| self.check_silence(timeouts)) {
            self.end(error);
        }
    }

    fn pick_up(&mut self, poller: &Poller) -> Result<(), NetError> {
        if let CallState::Dialling(connecting) = &self.stage
            && let Some(mut connection) = connecting.outcome()?
        {
            connection.wake(poller)?;
            self.stage = CallState::Greeting(connection);
        }
        Ok(())
    }

    fn read(&mut self) -> Result<(), NetError> {
        // In lockstep, what follows a `step` belongs to a later tick.
        while !self.allowance.is_full() && (!self.is_lockstep || self.asked_at.is_some()) {
            let (CallState::Greeting(connection) | CallState::Online(connection)) = &mut self.stage else { break };
            connection.flush();
            let Some(line) = connection.next_line()? else { break };
            self.allowance.lines += 1;
            self.allowance.bytes += line.len();
            let reply = Reply::parse(line);
            if self.was_accepted {
                self.obey(reply)
            } else {
                self.check_greeting(reply)?
            }
            if self.allowance.is_full() && self.holds_up_the_match() {
                return Err(NetError::Flood);
            } else if self.allowance.is_full() && !self.is_lockstep {
                self.complain(NetError::Flood);
            }
        }
        Ok(())
    }

    fn check_greeting(&mut self, reply: Result<Reply, NetError>) -> Result<(), NetError> {
        match (reply, std::mem::replace(&mut self.stage, CallState::Over(None))) {
            (Ok(Reply::Accepted { vehicle }), CallState::Greeting(connection)) if vehicle == *self.vehicle => {
                self.stage = CallState::Online(connection);
                self.was_accepted = true;
                self.asked_at = None;
                self.ask_for_step();
                Ok(())
            }
            (Ok(Reply::Shutdown), _) => Err(NetError::Refused),
            _ => Err(NetError::WrongGreeting),
        }
    }

    fn obey(&mut self, reply: Result<Reply, NetError>) {
        match reply {
            Ok(Reply::Event { part, input, value }) => {
                self.writes.push((format!("{part}.{input}").into(), value.into()))
            }
            Ok(Reply::Step) => self.asked_at = None,
            Ok(Reply::Shutdown) => (self.stage, self.asked_at) = (CallState::Over(None), None),
            Ok(Reply::Blank) => {}
            Ok(Reply::Accepted { .. }) => self.complain(NetError::UnknownLine),
            Err(error) => self.complain(error),
        }
    }

    fn check_silence(&self, Timeouts { greeting, step }: Timeouts) -> Result<(), NetError> {
        match self.asked_at.map(|then| then.elapsed()) {
            Some(silence) if self.was_accepted && silence > step => Err(NetError::NoStep(step)),
            Some(silence) if !self.was_accepted && silence > greeting => Err(NetError::NoGreeting(greeting)),
            _ => Ok(()),
        }
    }

    pub fn send(&mut self, line: &str) {
        if let CallState::Online(connection) = &mut self.stage
            && let Err(error) = connection.send(line)
        {
            self.end(error);
        }
    }

    /// Sends all that `tick` had to say, and makes ready for the next.
    pub fn finish_tick(&mut self, tick: u32) {
        self.tick = tick;
        if self.is_lockstep || self.allowance.since.elapsed() >= ALLOWANCE_GAP {
            self.allowance = ReadAllowance::new();
        }
        self.ask_for_step();
        if let CallState::Online(connection) = &mut self.stage {
            connection.flush();
        }
    }

    fn ask_for_step(&mut self) {
        if self.is_lockstep && matches!(self.stage, CallState::Online(_)) {
            self.asked_at = Some(Stopwatch::start());
            self.send(&protocol::tick(self.tick));
        }
    }

    /// Notes what is wrong but does not end the call.
    pub fn complain(&mut self, error: NetError) {
        if self.complaints < limits::NET_COMPLAINTS {
            self.complaints += 1;
            self.errors.push(error);
        }
    }

    fn end(&mut self, error: NetError) {
        self.errors.push(error);
        self.stage = CallState::Over(self.hang_up());
        self.asked_at = None;
    }

    /// Returns the connection, if there is one to say goodbye on.
    pub fn hang_up(&mut self) -> Option<Connection> {
        match std::mem::replace(&mut self.stage, CallState::Over(None)) {
            CallState::Greeting(connection) | CallState::Online(connection) => Some(connection),
            CallState::Dialling(connecting) => connecting.outcome().ok().flatten(),
            CallState::Over(connection) => connection,
        }
    }
}
