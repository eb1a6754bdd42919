//! Draws matches and rovers in 3D.
//!
//! A [`MatchScene`] shows a match, an [`ArenaScene`] an arena being edited, and a [`RoverScene`] one rover.
//! Each makes a [`Frame`], which is plain data and needs no GPU.
//! `gpu` draws frames with wgpu.

mod arena_scene;
mod camera;
mod closing_ring;
mod decorations;
mod device;
mod doors_and_zones;
mod effects;
mod frame;
mod gpu;
mod ground_mesh;
mod interpolation;
mod match_scene;
mod models;
mod offscreen;
mod overlays;
mod pipelines;
mod props;
mod rover_scene;
mod scenery;
mod texture;

pub use arena_scene::{ArenaScene, TexturedModel};
pub use camera::Camera;
pub use device::{configuration, explain, on_failure, required_limits};
pub use frame::Frame;
pub use gpu::{install, paint};
pub use ground_mesh::{GroundLayer, GroundMesh};
pub use interpolation::Interpolation;
pub use match_scene::{MatchScene, Sensors};
pub use offscreen::OffscreenRenderer;
pub use rover_scene::RoverScene;
pub use texture::{Texture, Textures};

pub use crate::base::Colour;
pub use crate::meshes::TeamStyle;
