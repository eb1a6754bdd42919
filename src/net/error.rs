//! What can go wrong with a call, and how the player is told.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use crate::base::{Diagnostic, limits};

/// Only a well-formed write is ever quoted, since a server that echoes would give the password away.
#[derive(Debug, thiserror::Error)]
pub enum NetError {
    #[error("no host is set")]
    NoHost,
    #[error("it is one of the scenario's own rovers, and only those that you enter may call")]
    NotEntered,
    #[error("the match has {} connections already", limits::NET_CONNECTIONS)]
    TooManyCalls,
    #[error("the server can't be reached: {0}")]
    Unreachable(io::Error),
    #[error("the server did not accept the login within {0:?}")]
    NoGreeting(Duration),
    #[error("the server refused the login")]
    Refused,
    #[error("the server's first line was not `mindrover-accepted:` and the vehicle's name")]
    WrongGreeting,
    #[error("the server dropped the connection")]
    Dropped,
    #[error("the server dropped the connection in the middle of a line")]
    DroppedMidLine,
    #[error("the connection is lost: {0}")]
    Lost(io::Error),
    #[error("a line was over the limit of {} bytes", limits::NET_LINE_BYTES)]
    LineTooLong,
    #[error("the server has left over {} bytes unread", limits::NET_UNSENT_BYTES)]
    Stalled,
    #[error("the server sent no `step` within {0:?}")]
    NoStep(Duration),
    #[error(
        "the server sends more than a tick takes in, {} lines or {} bytes",
        limits::NET_TICK_LINES,
        limits::NET_TICK_BYTES
    )]
    Flood,
    #[error("a line that is not UTF-8 was skipped")]
    NotUtf8,
    #[error("a line that is neither `event: PART : INPUT : VALUE` nor `shutdown` was skipped")]
    UnknownLine,
    #[error("a write was skipped: {}", .0.message)]
    BadWrite(Box<Diagnostic>),
    #[error("the match ended before the server had answered")]
    Outrun,
}

impl NetError {
    fn help(self) -> Option<String> {
        match self {
            Self::NoHost => Some("set one in Options, or give `run` the flag `--net HOST:PORT`".to_owned()),
            Self::NoStep(_) => Some("in lockstep, it must answer each `tick` line with `step`".to_owned()),
            Self::Outrun => Some("`run` plays at full speed, unless given `--realtime` or `--lockstep`".to_owned()),
            Self::BadWrite(problem) => problem.help,
            _ => None,
        }
    }
}

/// Tells each cause once, for the first rover that has it, so that a swarm or a retry repeats nothing.
#[derive(Default)]
pub struct Warnings {
    told: HashSet<String>,
    pub fresh: Vec<Diagnostic>,
}

impl Warnings {
    pub fn add(&mut self, vehicle: &str, error: NetError) {
        let cause = shortened(&error.to_string());
        if self.told.len() < limits::NET_WARNINGS && self.told.insert(cause.clone()) {
            let warning = Diagnostic::warning(format!("the Net Socket of `{}`: {cause}", shortened(vehicle)));
            self.fresh.push(Diagnostic { help: error.help().as_deref().map(shortened), ..warning });
        }
    }
}

fn shortened(text: &str) -> String {
    const MOST_CHARACTERS: usize = 200;
    text.chars().take(MOST_CHARACTERS).collect()
}
