//! How things look, as triangles. It needs no GPU, so a build with no window can still draw a rover's portrait.

mod mesh;
mod portrait;
mod rover;
mod team_style;

pub use mesh::{Mapping, Mesh, Paint, Vertex, at};
pub use portrait::{portrait, skin_of};
pub use rover::{AXLE_HEIGHT, DECK, Motion, RoverModel};
pub use team_style::{TeamStyle, make_colours_distinct};
