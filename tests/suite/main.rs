//! Every integration test, in one binary so that it links once.

mod cli;
mod determinism;
mod documents;
mod hardware;
mod logic_parts;
mod lsi;
mod oracle;
mod stock;
mod support;
#[cfg(feature = "gui")]
mod window;
mod world;
