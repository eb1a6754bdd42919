//! How hardware looks: a few solids, written in its component file.

use glam::Vec3;
use serde::Deserialize;

/// The form that fills a [`Solid`]'s box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// With bevelled edges.
    Box,
    /// A cylinder standing upright.
    Drum,
    /// A cylinder pointing forward.
    Barrel,
    /// A cylinder lying across.
    Wheel,
    /// Pointing forward.
    Cone,
    Ball,
    /// High at the back, and sloping down to the front.
    Wedge,
}

/// The material that a [`Solid`] is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    /// The colour of the rover's team.
    Team,
    Steel,
    Dark,
    Rubber,
    White,
    Brass,
    Red,
    Olive,
    GlowRed,
    GlowCyan,
    GlowGreen,
    GlowAmber,
}

/// One piece of the model of a [`Hardware`](super::Hardware) or a [`Chassis`](super::Chassis).
///
/// Lengths are in cells: forward, left and up from the middle of the part's base.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solid {
    pub shape: Shape,
    pub size: Vec3,
    /// The solid's middle.
    pub at: Vec3,
    pub finish: Finish,
    /// It turns with the part's aim, as a dish does on its mast.
    #[serde(default)]
    pub swings: bool,
    /// It spins about the part's facing while the part works, as a rotor's blades do.
    #[serde(default)]
    pub twirls: bool,
}
