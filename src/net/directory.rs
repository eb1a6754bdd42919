//! Which server each rover calls.

use std::collections::BTreeMap;

use crate::base::Name;
use crate::game::{Member, Setup};
use crate::workspace::NetSettings;

/// The player's defaults, overridden for each team, and then for each vehicle.
#[derive(Clone, Debug, Default)]
pub struct NetDirectory {
    pub defaults: NetSettings,
    pub teams: BTreeMap<Name, NetSettings>,
    /// By line of the line-up. A rover that is built has its builder's.
    pub vehicles: Vec<NetSettings>,
}

impl NetDirectory {
    /// `None` for a rover or a design that the scenario supplies, since the settings are the player's.
    pub(super) fn settings_of(&self, member: &Member, setup: &Setup) -> Option<NetSettings> {
        let design = &setup.builds[member.design].brain.analysis.sources.root().location;
        if member.line >= setup.entrants.len() || setup.entrants.iter().all(|entrant| entrant.location != *design) {
            return None;
        }
        let overrides = [self.teams.get(&setup.teams[member.team as usize]), self.vehicles.get(member.line)];
        let defaults = self.defaults.over(&NetSettings::default());
        Some(overrides.into_iter().flatten().fold(defaults, |general, own| own.over(&general)))
    }
}

impl From<NetSettings> for NetDirectory {
    fn from(defaults: NetSettings) -> Self {
        Self { defaults, ..Self::default() }
    }
}
