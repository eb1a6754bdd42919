//! The scenario that matches are played in.

use std::sync::Arc;

use crate::design::{Design, Scenario};
use crate::game::ScenarioLimits;
use crate::workspace::Location;

/// A scenario as it was when the player chose it. Each choice makes a new one, and so a new match.
pub struct ChosenScenario {
    pub location: Location,
    /// What `limits`, the lesson and the line-up were taken from. `None` if it could not be read.
    pub design: Option<Arc<Design>>,
    /// With what the player has carried over from earlier missions.
    pub limits: ScenarioLimits,
    /// The file of each rival on its ladder.
    pub rivals: Vec<Location>,
}

impl ChosenScenario {
    pub fn rules(&self) -> Option<&Scenario> {
        self.design.as_ref()?.scenario()
    }
}
