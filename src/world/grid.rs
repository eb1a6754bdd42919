//! A flat spatial index, refilled whole. Each row of cells is one slice, so a search is a few tight loops.

use std::ops::Range;

use glam::{UVec2, Vec2};
use wide::f32x4;

const SMALLEST_CELL: f32 = 3.0;

#[inline(always)]
fn corners(a: Vec2, b: Vec2) -> f32x4 {
    f32x4::from_array([a.x, a.y, b.x, b.y])
}

/// Finds the items near a place. It is refilled whole, and each row of cells is one slice.
#[derive(Clone, Debug)]
pub struct SpatialGrid<T> {
    /// These three hold x and y twice over, for the two corners of a rectangle.
    half: f32x4,
    cells_per_metre: f32x4,
    last: f32x4,
    columns: u32,
    /// Where each cell's items start, and one more entry for the end.
    starts: Vec<u32>,
    items: Vec<T>,
    unsorted: Vec<(u32, T)>,
}

impl<T: Copy + Default> SpatialGrid<T> {
    /// Covers the rectangle from -`half` to `half` with about `cells` cells. What lies outside goes in the edge cells.
    pub fn new(half: Vec2, cells: usize) -> Self {
        Self::stretched(half, cells, 1.0)
    }

    /// With cells this many times as tall, for searches so wide that fewer, longer rows are quicker.
    pub fn stretched(half: Vec2, cells: usize, tallness: f32) -> Self {
        let side = (4.0 * half.x * half.y / cells.max(1) as f32).sqrt().max(SMALLEST_CELL);
        let cells_per_metre = Vec2::new(1.0 / side, 1.0 / (side * tallness));
        let last = (2.0 * half * cells_per_metre).as_uvec2();
        let starts = vec![0; (last + 1).element_product() as usize + 1];
        let [half, cells_per_metre, limit] = [half, cells_per_metre, last.as_vec2()].map(|pair| corners(pair, pair));
        Self {
            half,
            cells_per_metre,
            last: limit,
            columns: last.x + 1,
            starts,
            items: Vec::new(),
            unsorted: Vec::new(),
        }
    }

    /// The cells of two points.
    #[inline(always)]
    fn cells(&self, a: Vec2, b: Vec2) -> [UVec2; 2] {
        let scaled = (corners(a, b) + self.half) * self.cells_per_metre;
        let [ax, ay, bx, by] = scaled.fast_max(f32x4::ZERO).fast_min(self.last).fast_trunc_int().to_array();
        [UVec2::new(ax as u32, ay as u32), UVec2::new(bx as u32, by as u32)]
    }

    #[inline(always)]
    fn index(&self, column: u32, row: u32) -> u32 {
        row * self.columns + column
    }

    pub fn fill_points(&mut self, items: impl Iterator<Item = (Vec2, T)>) {
        for (point, item) in items {
            let [cell, _] = self.cells(point, point);
            self.unsorted.push((self.index(cell.x, cell.y), item));
        }
        self.sort();
    }

    /// A counting sort, which keeps the given order within each cell.
    fn sort(&mut self) {
        self.starts.fill(0);
        for (cell, _) in &self.unsorted {
            self.starts[*cell as usize] += 1;
        }
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        self.items.resize(self.unsorted.len(), T::default());
        for (cell, item) in self.unsorted.drain(..).rev() {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            self.items[*start as usize] = item;
        }
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// For each row of cells that the rectangle touches, where those cells' items are.
    #[inline(always)]
    pub fn rows(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = Range<usize>> {
        self.rows_of(self.cells(min, max))
    }

    #[inline(always)]
    fn rows_of(&self, [min, max]: [UVec2; 2]) -> impl Iterator<Item = Range<usize>> {
        (min.y..max.y + 1).map(move |row| {
            self.starts[self.index(min.x, row) as usize] as usize
                ..self.starts[self.index(max.x, row) as usize + 1] as usize
        })
    }

    /// Visits the items in every cell that the rectangle touches.
    #[inline]
    pub fn visit(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(&T)) {
        for row in self.rows(min, max) {
            for item in &self.items[row] {
                visit(item);
            }
        }
    }
}

/// A rectangle, as it is filed in one of the cells that it touches.
#[derive(Clone, Copy, Debug, Default)]
pub struct GridRect {
    /// Its least corner, and its greatest one negated, so that one comparison tests for overlap.
    bounds: f32x4,
    /// This cell's column and row, each 0 if the rectangle begins there.
    repeat: UVec2,
    index: u32,
}

impl SpatialGrid<GridRect> {
    pub fn fill_areas(&mut self, rectangles: impl Iterator<Item = (Vec2, Vec2)>) {
        for (index, (min, max)) in (0..).zip(rectangles) {
            let [first, last] = self.cells(min, max);
            for cell in (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |column| UVec2::new(column, row)))
            {
                let repeat = UVec2::select(cell.cmpeq(first), UVec2::ZERO, cell);
                self.unsorted
                    .push((self.index(cell.x, cell.y), GridRect { bounds: corners(min, -max), repeat, index }));
            }
        }
        self.sort();
    }

    /// Visits, once each, the indices of the rectangles that overlap this one.
    #[inline]
    pub fn visit_areas(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(usize)) {
        if self.items.is_empty() {
            return;
        }
        let cells @ [first, _] = self.cells(min, max);
        let reach = corners(max, -min);
        for row in self.rows_of(cells) {
            for area in &self.items[row] {
                if area.bounds.simd_le(reach).all() & (area.repeat.x <= first.x) & (area.repeat.y <= first.y) {
                    visit(area.index as usize);
                }
            }
        }
    }
}
