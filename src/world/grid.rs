//! A flat spatial index, refilled whole. Each row of cells is one slice, so a search is a few tight loops.

use std::ops::Range;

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

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// For each row of cells that the rectangle touches, where those cells' items are.
    #[inline]
    pub fn rows(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = Range<usize>> {
        let (min, max) = (self.cell(min), self.cell(max));
        (min.y..max.y + 1).map(move |row| {
            self.starts[self.index(min.x, row) as usize] as usize
                ..self.starts[self.index(max.x, row) as usize + 1] as usize
        })
    }

    /// Visits the items in every cell that the rectangle touches.
    #[inline]
    pub fn visit(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(&T)) {
        for row in self.rows(min, max) {
            self.items[row].iter().for_each(&mut visit);
        }
    }
}

/// A rectangle, as it is filed in one of the cells that it touches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    min: Vec2,
    max: Vec2,
    cell: UVec2,
    index: u32,
}

impl Grid<Area> {
    pub fn fill_areas(&mut self, rectangles: impl Iterator<Item = (Vec2, Vec2)>) {
        for (index, (min, max)) in (0..).zip(rectangles) {
            let (first, last) = (self.cell(min), self.cell(max));
            for cell in (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |column| UVec2::new(column, row)))
            {
                self.unsorted.push((self.index(cell.x, cell.y), Area { min, max, cell, index }));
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
        self.visit(min, max, |area| {
            let overlaps =
                (area.min.x <= max.x) & (area.min.y <= max.y) & (area.max.x >= min.x) & (area.max.y >= min.y);
            if overlaps && area.cell == self.cell(area.min.max(min)) {
                visit(area.index as usize);
            }
        });
    }
}
