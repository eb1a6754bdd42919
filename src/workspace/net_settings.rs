//! Where a Net Socket calls, and as whom. These are the player's own, and never part of a design or a replay.

use serde::{Deserialize, Deserializer, Serialize, de};

/// What is empty or `None` is left to the settings that these override.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct NetSettings {
    pub host: String,
    pub port: Option<u16>,
    pub login: String,
    pub password: Password,
    /// Whether the match waits for the server in every tick.
    pub lockstep: Option<bool>,
}

impl NetSettings {
    pub const USUAL_PORT: u16 = 7117;

    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// These settings, with their gaps filled from `general`. Its password is only for its own host.
    #[must_use]
    pub fn over(&self, general: &Self) -> Self {
        let either = |own: &str, general: &str| if own.is_empty() { general } else { own }.to_owned();
        let host = either(self.host.trim(), general.host.trim());
        let inherited = if host.eq_ignore_ascii_case(general.host.trim()) { &general.password.0 } else { "" };
        Self {
            host,
            port: self.port.or(general.port),
            login: either(&self.login, &general.login),
            password: Password(either(&self.password.0, inherited)),
            lockstep: self.lockstep.or(general.lockstep),
        }
    }
}

/// Text that stays out of debug output and error messages.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Password(pub String);

impl std::fmt::Debug for Password {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Password(..)")
    }
}

impl<'de> Deserialize<'de> for Password {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Serde's own message would quote the value.
        String::deserialize(deserializer).map(Self).map_err(|_| de::Error::custom("`password` must be text in quotes"))
    }
}
