//! Every integration test, in one binary so that it links once.

mod cli;
mod determinism;
mod documents;
mod hardware;
mod logic_parts;
#[cfg(feature = "gui")]
mod look;
mod lsi;
mod manual;
mod net;
mod oracle;
mod stock;
mod support;
mod tic_tac_toe;
#[cfg(feature = "gui")]
mod window;
mod world;
