//! The program itself, run as a player or a script runs it.

mod commands;
mod diagnostics;
mod run;
mod slips;
mod volley;
