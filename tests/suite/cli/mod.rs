//! The program itself, run as a player or a script runs it.

mod commands;
mod diagnostics;
#[cfg(target_os = "linux")]
mod interrupts;
mod outputs;
mod run;
mod slips;
mod volley;
