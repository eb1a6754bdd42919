//! Which server each rover calls.

use std::collections::BTreeMap;

use crate::base::Name;
use crate::game::{Member, Setup};
use crate::workspace::NetSettings;

/// The player's defaults, overridden for each team, and then for each vehicle.
#[derive(Clone, Debug, Default)]
pub struct Directory {
    pub defaults: NetSettings,
    pub teams: BTreeMap<Name, NetSettings>,
    /// By line of the line-up. A rover that is built has its builder's.
    pub vehicles: Vec<NetSettings>,
}

impl Directory {
    pub(super) fn settings_of(&self, member: &Member, setup: &Setup) -> NetSettings {
        let overrides = [self.teams.get(&setup.teams[member.team as usize]), self.vehicles.get(member.line)];
        let defaults = self.defaults.over(&NetSettings::default());
        overrides.into_iter().flatten().fold(defaults, |general, own| own.over(&general))
    }
}

impl From<NetSettings> for Directory {
    fn from(defaults: NetSettings) -> Self {
        Self { defaults, ..Self::default() }
    }
}
