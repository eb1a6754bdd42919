//! How a team is marked: a colour and a pattern that follow from its name, or a texture.

use crate::base::{Colour, Name, TEAM_COLOURS as COLOURS, hash_text};

/// As many as the shader draws.
const PATTERNS: u64 = 8;
/// Chosen so that the stock fighters all differ, in colour and in pattern.
const SALT: u64 = 94653;

/// How a team's rovers are marked: a colour and a pattern that follow from its name, or a texture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamStyle {
    pub colour: Colour,
    /// Drawn in black or white, so that teams differ in greyscale too. From 1; a team with a texture has 0.
    pub pattern: u8,
    pub texture: Option<Name>,
}

impl TeamStyle {
    /// A team named for a colour gets that colour. Clones such as `Sentry#1` differ from their neighbours.
    pub fn of(team: &str, texture: Option<Name>) -> Self {
        let numbered = team.rsplit_once('#').and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?)));
        let (stem, clone) = numbered.map_or((team, 0), |(stem, number)| (stem, u64::from(number)));
        let hash = hash_text(SALT, stem);
        let count = COLOURS.len() as u64;
        let named = COLOURS.iter().find(|(name, _)| name.eq_ignore_ascii_case(team));
        let (_, colour) = named.unwrap_or(&COLOURS[((hash % count + 5 * clone) % count) as usize]);
        let pattern = (hash / count + clone + clone / 24) % PATTERNS + 1;
        Self { colour: *colour, pattern: if texture.is_some() { 0 } else { pattern as u8 }, texture }
    }
}

/// Gives a team whose colour an earlier one has the next that is free, if there are enough for all.
pub fn make_colours_distinct(team_styles: &mut [TeamStyle]) {
    if team_styles.len() > COLOURS.len() {
        return;
    }
    for team in 0..team_styles.len() {
        let own = team_styles[team].colour;
        let onward = COLOURS.iter().cycle().skip_while(|(_, colour)| *colour != own).step_by(5).take(COLOURS.len());
        let free =
            onward.map(|(_, colour)| *colour).find(|colour| team_styles.iter().all(|other| other.colour != *colour));
        if team_styles[..team].iter().any(|earlier| earlier.colour == own) {
            team_styles[team].colour = free.unwrap_or(own);
        }
    }
}
