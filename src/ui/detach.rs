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

/// Runs the program again with the same arguments. Returns once its window is open, or with its error.
pub fn start_without_console() -> Result<(), Diagnostic> {
    let failure = start().map_err(|error| Diagnostic::error(format!("the window can't be started: {error}")))?;
    match failure {
        None => Ok(()),
        Some(text) => Err(Diagnostic::error(text.trim().trim_start_matches("error: "))),
    }
}

/// Returns what the other process said, if it ended before its window opened.
fn start() -> io::Result<Option<String>> {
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
    let mut said = String::new();
    for line in BufReader::new(output).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        if line == OPENED {
            return Ok(None);
        }
        said += &line;
        said.push('\n');
    }
    let status = child.wait()?;
    Ok(Some(if said.is_empty() { format!("the window's process ended with {status}") } else { said }))
}

/// Lets the process that started this one end.
pub fn tell_of_opening() -> io::Result<()> {
    if is_detached() { writeln!(io::stdout(), "\n{OPENED}") } else { Ok(()) }
}
