//! Roverwire: mount hardware on a chassis, wire it, and watch it fight.
//!
//! Data flows one way: gesture, edit, document, program, simulation, snapshot, screen. Each module
//! below uses only those listed before it.

pub mod base;

// The checks in clippy.toml keep every other module from the system.
#[allow(clippy::disallowed_methods)]
pub mod platform;

pub mod catalog;

pub mod design;

pub mod workspace;

pub mod vm;

pub mod wiring;

pub mod actions;

pub mod world;

pub mod meshes;

pub mod parts;

pub mod sharing;

pub mod game;

pub mod league;

pub mod tuning;

pub mod net;

pub mod runner;

pub mod app;

#[cfg(feature = "gui")]
pub mod render;

#[cfg(feature = "gui")]
pub mod ui;

#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods)]
pub mod cli;
