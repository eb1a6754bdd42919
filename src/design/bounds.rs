//! The range in which a constant may be tuned.

/// Two finite numbers, the first below the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    low: f64,
    high: f64,
}

impl Bounds {
    pub fn new(low: f64, high: f64) -> Option<Self> {
        (low < high && (high - low).is_finite()).then_some(Self { low, high })
    }

    /// A first guess: all that the input takes, or else from zero to twice `value`.
    pub fn around(value: f64, range: Option<[f64; 2]>) -> Self {
        let doubled = || Self::new((2.0 * value).min(0.0), (2.0 * value).max(0.0));
        range.and_then(|[low, high]| Self::new(low, high)).or_else(doubled).unwrap_or(Self { low: -1.0, high: 1.0 })
    }

    pub fn low(self) -> f64 {
        self.low
    }

    pub fn high(self) -> f64 {
        self.high
    }

    /// How far along `value` is, from 0 to 1.
    pub fn share_of(self, value: f64) -> f64 {
        (value.clamp(self.low, self.high) - self.low) / (self.high - self.low)
    }

    /// The value that far along, in just enough digits to tell a hundred places apart.
    pub fn at(self, share: f64) -> f64 {
        let width = self.high - self.low;
        let exact = self.low + share * width;
        let decimals = (2.0 - libm::log10(width).floor()).max(0.0) as usize;
        format!("{exact:.decimals$}").parse().unwrap_or(exact).clamp(self.low, self.high) + 0.0
    }
}
