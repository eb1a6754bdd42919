//! Ctrl-C, for the commands that have work to keep. They stop where they are, and save and print what they have.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::base::Diagnostic;

/// As shells give for a program that Ctrl-C has ended.
pub(super) const STATUS: u8 = 130;
/// One request can arrive twice, as when `timeout` signals both a program and its group.
const ECHO: Duration = Duration::from_secs(1);

static FIRST_CAME: OnceLock<Instant> = OnceLock::new();

/// From now on, Ctrl-C or a request to terminate sets `has_come` and calls `stop`. A later one ends the program.
pub(super) fn catch(stop: impl Fn() + Send + 'static) -> Result<(), Diagnostic> {
    let handler = move || {
        if FIRST_CAME.get_or_init(Instant::now).elapsed() > ECHO {
            std::process::exit(STATUS.into());
        }
        stop();
    };
    match ctrlc::try_set_handler(handler) {
        // `nohup` has told the program to ignore a signal, and that must hold.
        Ok(()) | Err(ctrlc::Error::MultipleHandlers) => Ok(()),
        Err(error) => Err(Diagnostic::error(format!("Ctrl-C can't be caught: {error}"))),
    }
}

/// As `catch`, for a command that asks `has_come` or soon ends anyway.
pub(super) fn defer() -> Result<(), Diagnostic> {
    catch(|| {})
}

pub(super) fn has_come() -> bool {
    FIRST_CAME.get().is_some()
}
