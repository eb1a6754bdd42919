//! A heightmap: the ground of an arena that has hills, hollows and water.

use glam::{UVec2, Vec2, Vec3};

use super::Support;

/// The height map under a [`Terrain`](super::Terrain) that has hills, hollows and water.
#[derive(Clone, Debug)]
pub struct Ground {
    /// Points along x and along y; at least two of each.
    points: UVec2,
    /// Row by row, from the south.
    heights: Vec<f32>,
    half_size: Vec2,
    pitch: Vec2,
    /// No slope is steeper.
    steepest: f32,
}

impl Ground {
    /// `height` is asked for each point, by column from the west and row from the south.
    pub fn new(size: Vec2, points: UVec2, height: impl Fn(UVec2) -> f32) -> Self {
        let last = points - 1;
        let points = points.max(UVec2::splat(2));
        let rows = (0..points.y).flat_map(|row| (0..points.x).map(move |column| UVec2::new(column, row)));
        let heights: Vec<f32> = rows.map(|point| height(point.min(last))).collect();
        let pitch = size / (points - 1).as_vec2();
        let mut ground = Self { points, heights, half_size: size / 2.0, pitch, steepest: 0.0 };
        ground.allow_for_slopes(UVec2::ZERO, points - 1);
        ground
    }

    /// Asks again for the heights from the point `first` to the point `last`.
    pub fn reshape(&mut self, [first, last]: [UVec2; 2], height: impl Fn(UVec2) -> f32) {
        for y in first.y..=last.y {
            let row = &mut self.heights[(y * self.points.x) as usize..][first.x as usize..=last.x as usize];
            for (x, own) in (first.x..).zip(row) {
                *own = height(UVec2::new(x, y));
            }
        }
        self.allow_for_slopes(first.saturating_sub(UVec2::ONE), (last + 1).min(self.points - 1));
    }

    fn allow_for_slopes(&mut self, first: UVec2, last: UVec2) {
        let row = |y: u32| &self.heights[(y * self.points.x) as usize..][first.x as usize..=last.x as usize];
        let largest_step = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        let along = (first.y..=last.y).map(|y| largest_step(row(y), &row(y)[1..])).fold(0.0, f32::max);
        let across = (first.y..last.y).map(|y| largest_step(row(y), row(y + 1))).fold(0.0, f32::max);
        self.steepest = self.steepest.max((Vec2::new(along, across) / self.pitch).length());
    }

    pub fn points(&self) -> UVec2 {
        self.points
    }

    /// Past the edge of the map, the edge goes on.
    #[inline]
    pub fn under(&self, at: Vec2) -> Support {
        let place = ((at + self.half_size) / self.pitch).max(Vec2::ZERO).min((self.points - 1).as_vec2());
        let cell = place.as_uvec2().min(self.points - 2);
        let share = place - cell.as_vec2();
        let first = (cell.y * self.points.x + cell.x) as usize;
        let row = self.points.x as usize;
        let [a, b, c, d] = [0, 1, row, row + 1].map(|offset| self.heights[first + offset]);
        let south = a + (b - a) * share.x;
        let north = c + (d - c) * share.x;
        let slope = Vec2::new(b - a + (d - c - b + a) * share.y, north - south) / self.pitch;
        Support { height: south + (north - south) * share.y, slope, rover: None }
    }

    /// The share of `path` at which it first goes under the ground.
    pub fn first_hit(&self, from: Vec3, path: Vec3) -> Option<f32> {
        let clearance = |share: f32| {
            let point = from + path * share;
            point.z - self.under(point.truncate()).height
        };
        let run = path.truncate().length();
        // The ground can't come nearer faster than this, so the path is looked at in strides that can't cross it.
        let closing = self.steepest * run - path.z;
        let shortest = self.pitch.min_element() / run;
        let mut share = 0.0;
        let mut gap = clearance(0.0).max(0.0);
        while share < 1.0 && closing > 0.0 {
            let next = (share + (gap / closing).max(shortest)).min(1.0);
            let next_gap = clearance(next);
            if next_gap < 0.0 {
                return Some(share + (next - share) * gap / (gap - next_gap));
            }
            share = next;
            gap = next_gap;
        }
        None
    }
}
