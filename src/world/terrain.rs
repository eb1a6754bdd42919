//! What never moves: the floor, the fence round it, and blocks.

use glam::{Vec2, Vec3};

use super::grid::{Area, Grid};
use super::{Prism, STEP_HEIGHT, Support};

#[derive(Clone, Debug)]
pub struct Terrain {
    half_size: Vec2,
    blocks: Vec<Prism>,
    index: Grid<Area>,
    /// The straight stretches of painted tracks, as flat prisms along the way that they run.
    tracks: Vec<Prism>,
    waypoints: Vec<Vec2>,
}

impl Terrain {
    /// A floor centred on the origin. Its fence stops everything, at any height.
    pub fn new(size: Vec2, blocks: Vec<Prism>) -> Self {
        let half_size = size / 2.0;
        let mut index = Grid::new(half_size, blocks.len() * 3);
        index.fill_areas(blocks.iter().map(|block| (block.centre - block.reach(), block.centre + block.reach())));
        Self { half_size, blocks, index, tracks: Vec::new(), waypoints: Vec::new() }
    }

    #[must_use]
    pub fn with_marks(self, tracks: Vec<Prism>, waypoints: Vec<Vec2>) -> Self {
        Self { tracks, waypoints, ..self }
    }

    pub fn tracks(&self) -> &[Prism] {
        &self.tracks
    }

    pub fn waypoints(&self) -> &[Vec2] {
        &self.waypoints
    }

    /// The nearest stretch of track within `range`, and the nearest point of its middle line.
    pub fn nearest_track(&self, at: Vec2, range: f32) -> Option<(&Prism, Vec2)> {
        let points =
            self.tracks.iter().map(|stretch| (stretch, Prism { half: stretch.half * Vec2::X, ..*stretch }.nearest(at)));
        // Round the outside of a corner two stretches tie, and the one that starts there leads on.
        let nearest = points.min_by_key(|(stretch, point)| {
            let is_ending = (*point - stretch.centre).dot(stretch.axis) > 0.0;
            (point.distance(at) + if is_ending { 0.01 } else { 0.0 }).to_bits()
        });
        nearest.filter(|(_, point)| point.distance(at) <= range)
    }

    #[inline]
    fn is_inside(&self, at: Vec2, radius: f32) -> bool {
        (at.abs() + radius).cmple(self.half_size).all()
    }

    /// Whether there is nothing but floor within `radius`.
    #[inline]
    pub(super) fn is_bare(&self, at: Vec2, radius: f32) -> bool {
        let mut bare = self.is_inside(at, radius);
        self.visit(at - radius, at + radius, |_| bare = false);
        bare
    }

    /// Whether a disc of this height, on a surface of this slope, is inside the fence and meets no block.
    pub(super) fn is_clear(&self, position: Vec3, slope: Vec2, radius: f32, height: f32) -> bool {
        let at = position.truncate();
        let mut clear = self.is_inside(at, radius);
        self.visit(at - radius, at + radius, |block| {
            clear &= block.nearest(at).distance(at) >= radius || !block.stops(position, slope, height)
        });
        clear
    }

    pub fn half_size(&self) -> Vec2 {
        self.half_size
    }

    pub fn blocks(&self) -> &[Prism] {
        &self.blocks
    }

    /// Visits the blocks near a rectangle.
    #[inline]
    pub(super) fn visit(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(&Prism)) {
        self.index.visit_areas(min, max, |block| visit(&self.blocks[block]));
    }

    /// The highest surface that something at `point` can rest on.
    #[inline]
    pub fn support(&self, point: Vec3) -> Support {
        let at = point.truncate();
        let mut support = Support::default();
        self.visit(at, at, |block| support.raise_to(block, point, None));
        support
    }

    /// Whether a disc on the floor is inside the fence and clear of every block that would stop a rover.
    pub fn is_open(&self, at: Vec2, radius: f32) -> bool {
        let mut open = (at.abs() + radius).cmple(self.half_size).all();
        self.visit(at - radius, at + radius, |block| {
            let in_the_way = block.base < 1.0 && block.top + block.slope.abs() * block.half.x > STEP_HEIGHT;
            open &= !in_the_way || block.nearest(at).distance_squared(at) >= radius * radius;
        });
        open
    }

    /// The share of `path` at which it first meets a block.
    #[inline]
    pub fn first_block(&self, from: Vec3, path: Vec3) -> Option<f32> {
        let (start, end) = (from.truncate(), (from + path).truncate());
        let mut first = f32::INFINITY;
        self.visit(start.min(end), start.max(end), |block| {
            if let Some((enters, _)) = block.clip(from, path) {
                first = first.min(enters);
            }
        });
        first.is_finite().then_some(first)
    }

    /// The share of `path` at which it first meets a block, the floor or the fence.
    #[inline]
    pub fn first_hit(&self, from: Vec3, path: Vec3) -> Option<f32> {
        let to = from + path;
        let mut first = self.first_block(from, path);
        let faces = [(to.x.abs() - self.half_size.x, path.x), (to.y.abs() - self.half_size.y, path.y), (-to.z, path.z)];
        for (beyond, step) in faces {
            if beyond > 0.0 {
                let share = (1.0 - beyond / step.abs()).max(0.0);
                first = Some(first.map_or(share, |first| first.min(share)));
            }
        }
        first
    }
}
