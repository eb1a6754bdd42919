//! A hash that is the same in every process and on every platform.

use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

/// A hasher that takes numbers and texts in the same bytes on every platform, so that its results can be stored.
#[derive(Default)]
pub struct StableHasher(Xxh3);

impl StableHasher {
    pub fn integer(&mut self, integer: impl Into<u64>) {
        self.0.update(&integer.into().to_le_bytes());
    }

    pub fn floats(&mut self, floats: &[f32]) {
        for float in floats {
            self.0.update(&float.to_le_bytes());
        }
    }

    pub fn optional(&mut self, integer: Option<impl Into<u64>>) {
        self.integer(integer.is_some());
        self.integer(integer.map_or(0, Into::into));
    }

    pub fn text(&mut self, text: &str) {
        self.integer(text.len() as u64);
        self.0.update(text.as_bytes());
    }

    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}

/// Hashes a match's state in two parts, because replays of format 1 hold hashes of the first part alone.
///
/// Whatever is hashed takes itself apart field by field, so that a new field doesn't compile until it has a place here.
#[derive(Default)]
pub struct StateHasher {
    /// What goes into this, and in what order, must never change.
    pub first: StableHasher,
    pub rest: StableHasher,
}

impl StateHasher {
    /// The hash of both parts.
    pub fn finish(&self) -> u64 {
        self.first.finish() ^ self.rest.finish().rotate_left(1)
    }
}

pub fn hash_text(seed: u64, text: &str) -> u64 {
    xxh3_64_with_seed(text.as_bytes(), seed)
}
