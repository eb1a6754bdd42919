//! The window, driven by clicks, drags and keys as a player would drive it. No display or GPU is needed.

mod arena_editor;
mod canvas;
mod chips;
mod debugger;
mod first_rover;
mod gallery;
mod keeping;
mod league;
mod monkey;
mod net;
mod player;
mod screens;
mod sharing;
mod skirmish;
mod tutorials;
