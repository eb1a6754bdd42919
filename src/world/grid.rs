//! A flat spatial index, refilled whole. Each row of cells is one slice, so a search is a few tight loops.

use glam::{UVec2, Vec2};

const SMALLEST_CELL: f32 = 4.0;

#[derive(Clone, Debug)]
pub struct Grid<T> {
    half: Vec2,
    cells_per_metre: f32,
    last: UVec2,
    /// Where each cell's items start, and one more entry for the end.
    starts: Vec<u32>,
    items: Vec<T>,
    unsorted: Vec<(u32, T)>,
}

impl<T: Copy + Default> Grid<T> {
    /// Covers the rectangle from -`half` to `half` with about `cells` cells. What lies outside goes in the edge cells.
    pub fn new(half: Vec2, cells: usize) -> Self {
        let cells_per_metre = 1.0 / (4.0 * half.x * half.y / cells.max(1) as f32).sqrt().max(SMALLEST_CELL);
        let last = (2.0 * half * cells_per_metre).as_uvec2();
        let starts = vec![0; (last + 1).element_product() as usize + 1];
        Self { half, cells_per_metre, last, starts, items: Vec::new(), unsorted: Vec::new() }
    }

    #[inline]
    fn cell(&self, point: Vec2) -> UVec2 {
        ((point + self.half) * self.cells_per_metre).max(Vec2::ZERO).min(self.last.as_vec2()).as_ivec2().as_uvec2()
    }

    #[inline]
    fn index(&self, column: u32, row: u32) -> u32 {
        row * (self.last.x + 1) + column
    }

    pub fn fill_points(&mut self, items: impl Iterator<Item = (Vec2, T)>) {
        items.for_each(|(point, item)| {
            let cell = self.cell(point);
            self.unsorted.push((self.index(cell.x, cell.y), item));
        });
        self.sort();
    }

    /// Each item goes in every cell that its rectangle touches, so a search may meet it more than once.
    pub fn fill_areas(&mut self, items: impl Iterator<Item = (Vec2, Vec2, T)>) {
        for (min, max, item) in items {
            let (min, max) = (self.cell(min), self.cell(max));
            for row in min.y..=max.y {
                for column in min.x..=max.x {
                    self.unsorted.push((self.index(column, row), item));
                }
            }
        }
        self.sort();
    }

    /// A counting sort, which keeps the given order within each cell.
    fn sort(&mut self) {
        self.starts.fill(0);
        self.unsorted.iter().for_each(|(cell, _)| self.starts[*cell as usize] += 1);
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

    /// Visits the items in every cell that the rectangle touches.
    #[inline]
    pub fn visit(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(&T)) {
        if self.items.is_empty() {
            return;
        }
        let (min, max) = (self.cell(min), self.cell(max));
        for row in min.y..max.y + 1 {
            let (first, last) = (self.index(min.x, row) as usize, self.index(max.x, row) as usize);
            for item in &self.items[self.starts[first] as usize..self.starts[last + 1] as usize] {
                visit(item);
            }
        }
    }
}
