//! Draws matches and rovers in 3D.
//!
//! A `Stage` shows a match, a `Diorama` an arena being edited, and a `Showroom` one rover.
//! Each makes a `Frame`, which is plain data and needs no GPU.
//! `gpu` draws frames with wgpu.

mod camera;
mod darkroom;
mod decorations;
mod device;
mod diorama;
mod effects;
mod fittings;
mod frame;
mod gpu;
mod land;
mod livery;
mod mesh;
mod models;
mod moment;
mod overlays;
mod pipelines;
mod props;
mod scenery;
mod showroom;
mod stage;
mod texture;

pub use camera::Camera;
pub use darkroom::Darkroom;
pub use device::{configuration, explain, on_failure, required_limits};
pub use diorama::{Diorama, Figure};
pub use frame::Frame;
pub use gpu::{install, paint};
pub use land::{Coat, Land};
pub use livery::Livery;
pub use moment::Moment;
pub use showroom::Showroom;
pub use stage::{Sensors, Stage};
pub use texture::{Texture, Textures};

pub use crate::base::Colour;
