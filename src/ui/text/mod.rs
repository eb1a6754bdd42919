//! Fonts, and the order of words in right-to-left scripts.

pub mod fonts;
pub mod right_to_left;
