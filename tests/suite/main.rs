//! Every integration test, in one binary so that it links once.
#![allow(clippy::disallowed_methods, reason = "it sets up real files")]

mod app;
mod cli;
mod determinism;
mod documents;
mod edge_values;
mod hardware;
mod history;
mod layers;
mod league;
mod logic_parts;
#[cfg(feature = "gui")]
mod look;
mod lsi;
mod manual;
mod net;
mod oracle;
mod platform;
mod replays;
mod runner;
mod scenarios;
#[cfg(feature = "gui")]
mod shaders;
mod sharing;
mod stock;
mod support;

#[cfg(feature = "gui")]
mod window;
mod world;
