//! The window's views. They read the model in [`crate::app`], and send it commands.

mod arena;
mod canvas;
mod image_renderer;
mod input;
mod inspector;
mod panels;
mod screens;
mod shell;
mod sound;
mod text;
mod theme;
mod widgets;

pub use arena::view::Viewpoint;
pub use image_renderer::{FilmSettings, ImageRenderer};
pub use shell::app::App;
pub use shell::window::run;
