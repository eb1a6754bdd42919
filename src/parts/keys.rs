//! The keys that a player can hold, as one tick's outside input.

/// The set of keys that the player holds in one tick, which Key parts read from their [`Host`](super::Host).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Keys(pub(super) u64);

impl Keys {
    /// The key with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        const WORDS: [&str; 6] = ["up", "down", "left", "right", "space", "enter"];
        let letter_or_digit = name.parse::<char>().ok().and_then(|mark| mark.to_digit(36));
        let word = || (36..).zip(WORDS).find(|(_, word)| word.eq_ignore_ascii_case(name)).map(|(bit, _)| bit);
        letter_or_digit.or_else(word).map(|bit| Self(1 << bit))
    }

    /// Those that a design's parts read.
    pub fn read_by(netlist: &crate::wiring::Netlist) -> Self {
        netlist.nodes.iter().map(|node| Self(node.component.keys)).collect()
    }

    #[must_use]
    pub fn among(self, keys: Self) -> Self {
        Self(self.0 & keys.0)
    }

    pub fn contains(self, keys: Self) -> bool {
        self.0 & keys.0 == keys.0
    }

    pub fn hash_into(self, hasher: &mut crate::base::StateHasher) {
        hasher.rest.integer(self.0);
    }
}

impl FromIterator<Self> for Keys {
    fn from_iter<I: IntoIterator<Item = Self>>(keys: I) -> Self {
        Self(keys.into_iter().fold(0, |all, key| all | key.0))
    }
}
