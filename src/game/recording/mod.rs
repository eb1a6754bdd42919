//! What there was to see in a match, so that it can be watched without being played.
//!
//! A [`Recorder`] takes it down as the match runs, a [`Recording`] is the result, and [`Game::from_recording`] shows
//! that through the interface of any other match. Nothing in it depends on the rules or tells of anyone's wiring.
//!
//! [`Game::from_recording`]: super::Game::from_recording

mod action;
mod columns;
mod frame;
mod player;
mod recorder;
mod scenery;
mod stored;

pub(super) use recorder::Recorder;
pub use stored::StoredRecording;

use serde::{Deserialize, Serialize};

use super::{RoverFigures, Summary, Verdict};
use crate::base::RoverId;
use crate::world::DamageCause;
use action::ShotsAndEffects;
use frame::RecordedFrame;
use scenery::Scenery;

/// A match as it was seen. Its ticks are counts of ticks played, as in [`super::State::tick`].
pub struct Recording {
    scenery: Scenery,
    /// In order, from tick 0 to the last.
    frames: Vec<RecordedFrame>,
    action: ShotsAndEffects,
    /// In order.
    kills: Vec<Kill>,
    verdict: Option<Verdict>,
    summary: Summary,
    /// By rover, at the last tick. Older recordings have none.
    figures: Vec<RoverFigures>,
}

/// What destroyed a rover, in the step that led to `tick`.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Kill {
    tick: u32,
    target: RoverId,
    by: RoverId,
    cause: DamageCause,
}

impl Recording {
    /// The result, as `run` gave it.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// By rover. They are known only for the last tick, and are empty for any other.
    pub(super) fn figures_at(&self, tick: u32) -> &[RoverFigures] {
        if tick == self.summary.ticks { &self.figures } else { &[] }
    }

    /// Forgets how far and how wide each sensor saw, since wiring sets those and no onlooker can tell them.
    pub fn hide_sensors(&mut self) {
        for frame in &mut self.frames {
            frame.hide_sensors();
        }
    }
}

/// Hundredths of a metre, or of a metre a second.
const CENTI: f32 = 100.0;

/// `value` as a whole number of steps, of which `steps` make 1.
fn rounded(value: f32, steps: f32) -> i32 {
    (value * steps).round() as i32
}

fn centimetres(point: glam::Vec3) -> [i32; 3] {
    point.to_array().map(|metres| rounded(metres, CENTI))
}

fn metres(point: [i32; 3]) -> glam::Vec3 {
    glam::IVec3::from_array(point).as_vec3() / CENTI
}
