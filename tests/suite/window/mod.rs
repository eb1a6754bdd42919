//! The window, driven by clicks, drags and keys as a player would drive it. No display or GPU is needed.

mod arena_editor;
mod canvas;
mod chips;
mod closing;
mod debrief;
mod debugger;
mod first_rover;
mod fog;
mod gallery;
mod idling;
mod keeping;
mod league;
mod monkey;
mod net;
mod player;
mod screens;
mod scripts;
mod sharing;
mod skirmish;
mod trials;
mod tutorials;
