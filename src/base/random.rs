//! Seeded random numbers. The sequence is part of the rules, so it is fixed here and not left to a library.

/// The only source of random numbers in a match: a SplitMix64 stream, which [`fork`](Self::fork) divides among rovers
/// and parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// An unrelated stream for `key`. Drawing from it leaves this one, and every other fork, alone.
    #[must_use]
    pub fn fork(self, key: u64) -> Self {
        Self(Self(self.0 ^ Self(key).bits()).bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// In [0, 1).
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit() as f32
    }

    /// In [-`size`, `size`].
    pub fn spread(&mut self, size: f32) -> f32 {
        self.between(-size, size)
    }

    /// In 0..`count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
