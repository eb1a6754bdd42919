//! The window.

mod app_state;
mod arena;
mod canvas;
mod commands;
mod editor;
mod file_watcher;
mod image_renderer;
mod input;
mod inspector;
mod lineup;
mod missions;
mod own_copies;
mod panels;
mod recovery;
mod saving;
mod screens;
mod sharing;
mod shell;
mod sound;
mod text;
mod theme;
mod widgets;

pub use crate::design::Screen;
pub use arena::view::Viewpoint;
pub use image_renderer::{FilmSettings, ImageRenderer};
pub use shell::app::App;
pub use shell::window::run;
