//! Colours, as players name them.

use serde::{Deserialize, Serialize, Serializer};

/// Red, green and blue, as a screen shows them.
pub type Colour = [u8; 3];

/// The colours that teams are given.
pub const TEAM_COLOURS: [(&str, Colour); 12] = [
    ("blue", [40, 130, 255]),
    ("pink", [255, 140, 195]),
    ("red", [215, 45, 50]),
    ("lime", [170, 230, 60]),
    ("purple", [150, 85, 225]),
    ("orange", [255, 150, 35]),
    ("teal", [20, 165, 160]),
    ("white", [240, 240, 245]),
    ("green", [45, 160, 70]),
    ("cyan", [100, 220, 245]),
    ("yellow", [245, 220, 60]),
    ("brown", [150, 95, 55]),
];
const DULL_COLOURS: [(&str, Colour); 3] =
    [("grey", [130, 135, 145]), ("gray", [130, 135, 145]), ("black", [30, 32, 38])];

/// A colour written as its name or as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Tint(pub Colour);

impl Tint {
    /// Those that have names, each once.
    pub fn palette() -> impl Iterator<Item = Self> {
        TEAM_COLOURS.iter().chain(&DULL_COLOURS[1..]).map(|(_, colour)| Self(*colour))
    }

    pub fn named(name: &str) -> Option<Self> {
        let digits = name.strip_prefix('#').filter(|hex| hex.len() == 6 && !hex.starts_with('+'));
        let hex = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok()).map(u32::to_be_bytes);
        let known = TEAM_COLOURS.iter().chain(&DULL_COLOURS).find(|(known, _)| known.eq_ignore_ascii_case(name));
        known.map(|(_, colour)| *colour).or(hex.map(|[_, r, g, b]| [r, g, b])).map(Self)
    }
}

impl std::fmt::Display for Tint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        match TEAM_COLOURS.iter().chain(&DULL_COLOURS).find(|(_, colour)| *colour == self.0) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}

impl Serialize for Tint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl TryFrom<String> for Tint {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name).ok_or_else(|| format!("`{name}` is no colour: write a name such as `teal`, or `#rrggbb`"))
    }
}
