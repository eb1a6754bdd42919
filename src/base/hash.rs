//! A hash that is the same in every process and on every platform.

use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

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

    pub fn text(&mut self, text: &str) {
        self.integer(text.len() as u64);
        self.0.update(text.as_bytes());
    }

    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}

pub fn hash_text(seed: u64, text: &str) -> u64 {
    xxh3_64_with_seed(text.as_bytes(), seed)
}
