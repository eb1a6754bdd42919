//! The brushes that shape a height map and paint a blend map.

use glam::{UVec2, Vec2};

use super::GreyMap;

/// Smoothing takes the mean over this share of the brush's radius, each way.
const SMOOTHING_REACH: f32 = 0.25;

/// What one dab does at its middle. It fades to nothing at its rim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    Add { levels: f32 },
    Approach { level: f32, share: f32 },
    Smooth { share: f32 },
}

/// The sum of every rectangle of points that starts at `first`, which gives the mean of any in four look-ups.
struct SummedAreaTable {
    first: UVec2,
    last: UVec2,
    stride: usize,
    sums: Vec<u64>,
}

impl SummedAreaTable {
    fn new(map: &GreyMap, first: UVec2, last: UVec2) -> Self {
        let stride = (last.x - first.x + 2) as usize;
        let mut sums = vec![0; stride * (last.y - first.y + 2) as usize];
        for (row, y) in (first.y..=last.y).enumerate() {
            let (below, own) = sums[row * stride..].split_at_mut(stride);
            let mut along = 0;
            for ((sum, below), &level) in
                own[1..stride].iter_mut().zip(&below[1..]).zip(&map.row(y)[first.x as usize..])
            {
                along += u64::from(level);
                *sum = below + along;
            }
        }
        Self { first, last, stride, sums }
    }

    #[inline]
    fn mean(&self, middle: UVec2, reach: UVec2) -> f32 {
        let low = middle.saturating_sub(reach).max(self.first) - self.first;
        let high = (middle + reach).min(self.last) + 1 - self.first;
        let sum = |x: u32, y: u32| self.sums[y as usize * self.stride + x as usize];
        let total = sum(high.x, high.y) + sum(low.x, low.y) - sum(low.x, high.y) - sum(high.x, low.y);
        total as f32 / (high - low).element_product() as f32
    }
}

impl GreyMap {
    /// One dab at a place in an arena of this `size`, in metres.
    pub fn dab(&mut self, size: Vec2, at: Vec2, radius: f32, brush: Brush) {
        let last = self.points() - 1;
        let pitch = size / last.as_vec2();
        // A brush finer than the map would fall between its points.
        let middle = (at + size / 2.0) / pitch;
        let radius = (radius / pitch).max(Vec2::splat(1.5));
        let corners = [(middle - radius).ceil(), (middle + radius).floor()].map(|corner| corner.as_uvec2().min(last));
        match brush {
            Brush::Add { levels } => self.apply_with_falloff(corners, middle, radius, |_, _| levels),
            Brush::Approach { level, share } => {
                self.apply_with_falloff(corners, middle, radius, |_, own| (level - own) * share)
            }
            Brush::Smooth { share } => {
                let reach = (radius * SMOOTHING_REACH).ceil().as_uvec2();
                let sums = SummedAreaTable::new(self, corners[0].saturating_sub(reach), (corners[1] + reach).min(last));
                self.apply_with_falloff(corners, middle, radius, |point, own| (sums.mean(point, reach) - own) * share);
            }
        }
    }

    fn apply_with_falloff(
        &mut self,
        [first, last]: [UVec2; 2],
        middle: Vec2,
        radius: Vec2,
        change: impl Fn(UVec2, f32) -> f32,
    ) {
        let scale = radius.recip();
        for y in first.y..=last.y {
            for (x, level) in (first.x..).zip(&mut self.row_mut(y)[first.x as usize..=last.x as usize]) {
                let point = UVec2::new(x, y);
                let inside = 1.0 - ((point.as_vec2() - middle) * scale).length_squared();
                if inside > 0.0 {
                    let own = f32::from(*level);
                    *level = (own + change(point, own) * inside * inside + 0.5) as u16;
                }
            }
        }
    }
}
