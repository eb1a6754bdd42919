//! On Windows, starts the window in a process that has no console.
//!
//! The program is a console one, so that commands print and give their status. Its console goes when it ends.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::base::Diagnostic;

/// Set in the process that has no console.
const VARIABLE: &str = "ROVERWIRE_DETACHED";
/// What that process prints once its window is open.
const OPENED: &str = "opened";

fn is_detached() -> bool {
    std::env::var_os(VARIABLE).is_some()
}

pub fn is_needed() -> bool {
    cfg!(windows) && !is_detached()
}

/// Runs the program again with the same arguments, and returns once its window is open.
/// If it ends before that, this process passes on what it printed, and ends with its status.
pub fn start_without_console() -> Result<(), Diagnostic> {
    start().map_err(|error| Diagnostic::error(format!("the window can't be started: {error}")))
}

fn start() -> io::Result<()> {
    let (output, writer) = io::pipe()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(std::env::args_os().skip(1)).env(VARIABLE, "1");
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    #[cfg(windows)]
    {
        const DETACHED_PROCESS: u32 = 0x8;
        std::os::windows::process::CommandExt::creation_flags(&mut command, DETACHED_PROCESS);
    }
    let mut child = command.spawn()?;
    // It holds the pipe open, which would then never end.
    drop(command);
    for line in BufReader::new(output).split(b'\n') {
        match &*String::from_utf8_lossy(&line?) {
            OPENED => return Ok(()),
            "" => {}
            line => writeln!(io::stderr(), "{line}")?,
        }
    }
    std::process::exit(child.wait()?.code().unwrap_or(1))
}

/// Lets the process that started this one end.
pub fn tell_of_opening() -> io::Result<()> {
    if is_detached() { writeln!(io::stdout(), "\n{OPENED}") } else { Ok(()) }
}
