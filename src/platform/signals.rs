//! Ctrl-C, a closed terminal and SIGTERM, for the window.

use std::time::Duration;

use crate::base::Diagnostic;

/// Calls `close` on another thread when one comes, and ends the process if it is still there after `patience`.
pub fn on_request_to_end(patience: Duration, close: impl Fn() + Send + 'static) -> Result<(), Diagnostic> {
    let handler = move || {
        close();
        std::thread::sleep(patience);
        std::process::exit(1);
    };
    ctrlc::set_handler(handler).map_err(|error| Diagnostic::error(format!("signals can't be handled: {error}")))
}
