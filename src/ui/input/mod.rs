//! What keys and the pointer mean, wherever they are used.

pub mod camera_input;
pub mod keys;
