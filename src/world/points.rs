//! A grid of points that are searched four at a time, with few branches to mispredict.

use glam::{Vec2, Vec3};
use wide::f32x4;

use super::grid::Grid;

pub const LANES: usize = 4;

#[derive(Clone, Debug)]
pub struct Points<T> {
    pub grid: Grid<T>,
    /// The x, y and z of the grid's items, with `LANES` to spare.
    positions: [Vec<f32>; 3],
}

impl<T: Copy + Default> Points<T> {
    /// Its cells are tall, since fewer and longer rows are quicker to search.
    pub fn new(half: Vec2, count: usize) -> Self {
        Self { grid: Grid::stretched(half, 3 * count, 2.0), positions: Default::default() }
    }

    pub fn fill(&mut self, items: impl Iterator<Item = T>, position: impl Fn(&T) -> Vec3) {
        self.grid.fill_points(items.map(|item| (position(&item).truncate(), item)));
        for (axis, numbers) in self.positions.iter_mut().enumerate() {
            numbers.clear();
            numbers.extend(self.grid.items().iter().map(|item| position(item)[axis]));
            numbers.extend([0.0; LANES]);
        }
    }

    /// Visits the places in the grid of the items, in or near the rectangle, whose offsets from `eye` pass `test`.
    #[inline(always)]
    pub fn sift(
        &self,
        eye: Vec3,
        [min, max]: [Vec2; 2],
        test: impl Fn([f32x4; 3]) -> f32x4,
        mut visit: impl FnMut(usize),
    ) {
        const RUN: usize = u64::BITS as usize;
        let eye = eye.to_array().map(f32x4::splat);
        for row in self.grid.rows(min, max) {
            let mut start = row.start;
            loop {
                let count = (row.end - start).min(RUN);
                // Even an empty row is tested, as that costs less than a wrong guess.
                let padded = count.max(1).next_multiple_of(LANES);
                let fours =
                    |axis: usize| self.positions[axis].get(start..start + padded).unwrap_or_default().as_chunks().0;
                let mut passed = 0u64;
                for (group, ((x, y), z)) in fours(0).iter().zip(fours(1)).zip(fours(2)).enumerate() {
                    let [x, y, z] = [f32x4::from_array(*x), f32x4::from_array(*y), f32x4::from_array(*z)];
                    passed |=
                        u64::from(test([x - eye[0], y - eye[1], z - eye[2]]).to_bitmask()) << (group * LANES % RUN);
                }
                each_bit(passed & !u64::MAX.unbounded_shl(count as u32), |bit| visit(start + bit));
                start += count;
                if start == row.end {
                    break;
                }
            }
        }
    }
}

#[inline(always)]
pub fn each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}
