//! Views of matches and rovers: in 3D, and from above.

pub mod arena_map;
pub mod display;
pub mod hud;
pub mod match_preview;
pub mod rover_preview;
pub mod view;
