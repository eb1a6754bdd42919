//! A grid of points that are searched four at a time, with few branches to mispredict.

use glam::{Vec2, Vec3};
use wide::f32x4;

use super::grid::SpatialGrid;
use crate::base::set_bits;

pub const LANES: usize = 4;

/// A [`SpatialGrid`] of points that are tested four at a time.
#[derive(Clone, Debug)]
pub struct PointGrid<T> {
    pub grid: SpatialGrid<T>,
    /// The x, y and z of the grid's items, by fours. The last four may be short, or empty.
    fours: Vec<[f32x4; 3]>,
}

impl<T: Copy + Default> PointGrid<T> {
    /// Its cells are tall, since fewer and longer rows are quicker to search.
    pub fn new(half: Vec2, count: usize) -> Self {
        Self { grid: SpatialGrid::stretched(half, 3 * count, 2.0), fours: vec![Default::default()] }
    }

    pub fn fill(&mut self, items: impl Iterator<Item = T>, position: impl Fn(&T) -> Vec3) {
        self.grid.fill_points(items.map(|item| (position(&item).truncate(), item)));
        let (whole, rest) = self.grid.items().as_chunks::<LANES>();
        let last = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or_default());
        self.fours.clear();
        self.fours.extend(whole.iter().chain([&last]).map(|items| {
            let positions = items.each_ref().map(&position);
            [0, 1, 2].map(|axis| f32x4::from_array(positions.map(|position| position[axis])))
        }));
    }

    /// Visits the places in the grid of the items, in or near the rectangle, whose offsets from `eye` pass `test`.
    #[inline(always)]
    pub fn visit_matching(
        &self,
        eye: Vec3,
        [min, max]: [Vec2; 2],
        test: impl Fn([f32x4; 3]) -> f32x4,
        mut visit: impl FnMut(usize),
    ) {
        const RUN: usize = u64::BITS as usize;
        let eye = eye.to_array().map(f32x4::splat);
        for row in self.grid.rows(min, max) {
            let mut start = row.start / LANES * LANES;
            let mut wanted = u64::MAX << (row.start % LANES);
            loop {
                let count = (row.end - start).min(RUN);
                // Even an empty row is tested, as that costs less than a wrong guess.
                let fours = &self.fours[start / LANES..][..count.saturating_sub(1) / LANES + 1];
                let passed = fours.iter().rev().fold(0u64, |passed, &[x, y, z]| {
                    passed << LANES | u64::from(test([x - eye[0], y - eye[1], z - eye[2]]).to_bitmask())
                });
                for bit in set_bits(passed & wanted & !u64::MAX.unbounded_shl(count as u32)) {
                    visit(start + bit);
                }
                start += count;
                wanted = u64::MAX;
                if start == row.end {
                    break;
                }
            }
        }
    }
}
