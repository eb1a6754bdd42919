//! The window, driven by clicks, drags and keys as a player would drive it. No display or GPU is needed.

mod canvas;
mod chips;
mod first_rover;
mod monkey;
mod player;
mod screens;
