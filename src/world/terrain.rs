//! What stays in its place: the floor or the ground, the fence round it, blocks and doors.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::grid::{GridRect, SpatialGrid};
use super::{Door, Ground, Prism, STEP_HEIGHT, Support};
use crate::base::Colour;
use crate::catalog::Drive;
use crate::design::Feature;

/// How a block is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockStyle {
    /// What it is, if it belongs to a building.
    pub feature: Option<Feature>,
    pub colour: Option<Colour>,
}

/// What stays in its place in a [`World`](super::World): the floor or the [`Ground`], the fence, blocks and [`Door`]s.
#[derive(Clone, Debug)]
pub struct Terrain {
    half_size: Vec2,
    ground: Option<Arc<Ground>>,
    /// The doors' blocks come last.
    pub(super) blocks: Vec<Prism>,
    styles: Vec<BlockStyle>,
    pub(super) doors: Vec<Door>,
    pub(super) lock_changes: u32,
    index: SpatialGrid<GridRect>,
    /// Tiles that are only painted on the floor.
    patches: Vec<(Prism, BlockStyle)>,
    /// The straight stretches of painted tracks, as flat prisms along the way that they run.
    tracks: Vec<Prism>,
    track_index: SpatialGrid<GridRect>,
    waypoints: Vec<Vec2>,
}

fn index_of(prisms: &[Prism], half_size: Vec2) -> SpatialGrid<GridRect> {
    let mut index = SpatialGrid::new(half_size, prisms.len() * 3);
    index.fill_areas(prisms.iter().map(|prism| (prism.centre - prism.reach(), prism.centre + prism.reach())));
    index
}

impl Terrain {
    /// A floor centred on the origin. Its fence stops everything, at any height.
    pub fn new(size: Vec2, ground: Option<Arc<Ground>>, pieces: Vec<(Prism, BlockStyle)>) -> Self {
        let is_flat =
            |(prism, style): &(Prism, BlockStyle)| style.feature == Some(Feature::Floor) && prism.top <= prism.base;
        let (patches, mut pieces): (Vec<_>, Vec<_>) = pieces.into_iter().partition(is_flat);
        pieces.sort_by_key(|(_, style)| matches!(style.feature, Some(Feature::Door(_))));
        let doors = pieces.iter().filter_map(|(prism, style)| match style.feature {
            Some(Feature::Door(name)) => Some(Door::new(name, *prism)),
            _ => None,
        });
        let doors = doors.collect();
        let (blocks, styles): (Vec<Prism>, _) = pieces.into_iter().unzip();
        let half_size = size / 2.0;
        let index = index_of(&blocks, half_size);
        Self {
            half_size,
            ground,
            blocks,
            styles,
            doors,
            lock_changes: 0,
            index,
            patches,
            tracks: Vec::new(),
            track_index: index_of(&[], half_size),
            waypoints: Vec::new(),
        }
    }

    #[must_use]
    pub fn with_marks(self, tracks: Vec<Prism>, waypoints: Vec<Vec2>) -> Self {
        Self { track_index: index_of(&tracks, self.half_size), tracks, waypoints, ..self }
    }

    pub fn ground(&self) -> Option<&Ground> {
        self.ground.as_deref()
    }

    #[inline]
    fn under(&self, at: Vec2) -> Support {
        self.ground().map_or_else(Support::default, |ground| ground.under(at))
    }

    /// The height of the floor or the ground.
    #[inline]
    pub fn level(&self, at: Vec2) -> f32 {
        self.under(at).height
    }

    /// As `level`, but no lower than the water.
    #[inline]
    pub fn footing(&self, at: Vec2) -> f32 {
        self.level(at).max(0.0)
    }

    /// Whether the point is on a flat floor, where nothing else can be under it.
    #[inline]
    pub(super) fn is_on_floor(&self, point: Vec3) -> bool {
        point.z <= 0.0 && self.ground.is_none()
    }

    /// The blocks other than doors, and the painted tiles.
    pub fn scenery(&self) -> impl Iterator<Item = (Prism, BlockStyle)> {
        let fixed = self.blocks[..self.first_door()].iter().copied().zip(self.styles.iter().copied());
        fixed.chain(self.patches.iter().copied())
    }

    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    #[inline]
    pub(super) fn first_door(&self) -> usize {
        self.blocks.len() - self.doors.len()
    }

    /// How many times a door has been locked or unlocked.
    pub(super) fn lock_changes(&self) -> u32 {
        self.lock_changes
    }

    /// As `visit`, but with each door as a rover that drove up to it would find it.
    #[inline]
    fn visit_obstacles(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(&Prism)) {
        self.index.visit_areas(min, max, |block| {
            match block.checked_sub(self.first_door()).map(|door| &self.doors[door]) {
                None => visit(&self.blocks[block]),
                Some(door) if door.is_locked && door.openness < 1.0 => visit(&door.shut),
                Some(_) => {}
            }
        });
    }

    pub fn tracks(&self) -> &[Prism] {
        &self.tracks
    }

    pub fn waypoints(&self) -> &[Vec2] {
        &self.waypoints
    }

    /// The nearest stretch of track within `range`, and the nearest point of its middle line.
    pub fn nearest_track(&self, at: Vec2, range: f32) -> Option<(&Prism, Vec2)> {
        /// Round the outside of a corner two stretches tie, and the one that starts there leads on.
        const END_PENALTY: f32 = 0.01;
        let mut nearest: Option<((f32, usize), Vec2)> = None;
        self.track_index.visit_areas(at - range - END_PENALTY, at + range + END_PENALTY, |index| {
            let stretch = self.tracks[index];
            let point = Prism { half: stretch.half * Vec2::X, ..stretch }.nearest(at);
            let is_ending = (point - stretch.centre).dot(stretch.axis) > 0.0;
            let rank = (point.distance(at) + if is_ending { END_PENALTY } else { 0.0 }, index);
            nearest = nearest.filter(|(best, _)| *best < rank).or(Some((rank, point)));
        });
        nearest.filter(|(_, point)| point.distance(at) <= range).map(|((_, index), point)| (&self.tracks[index], point))
    }

    #[inline]
    fn is_inside(&self, at: Vec2, radius: f32) -> bool {
        (at.abs() + radius).cmple(self.half_size).all()
    }

    /// Whether there is nothing but floor within `radius`.
    #[inline]
    pub(super) fn is_bare(&self, at: Vec2, radius: f32) -> bool {
        let mut bare = self.is_inside(at, radius);
        self.visit_obstacles(at - radius, at + radius, |_| bare = false);
        bare
    }

    /// Whether a disc of this height, on a surface of this slope, is inside the fence and meets no block.
    pub(super) fn is_clear(&self, position: Vec3, slope: Vec2, radius: f32, height: f32) -> bool {
        let at = position.truncate();
        let mut clear = self.is_inside(at, radius);
        self.visit_obstacles(at - radius, at + radius, |block| {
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
        let mut support = self.under(at);
        self.visit_obstacles(at, at, |block| support.raise_to(block, point, None));
        support
    }

    /// Whether a rover can be put here: inside the fence, on dry and gentle ground, and clear of every block.
    pub fn is_open(&self, at: Vec2, radius: f32) -> bool {
        let Support { height: level, slope, .. } = self.under(at);
        let mut open = self.is_inside(at, radius) && level >= 0.0 && slope.length() <= Drive::Hover.steepest();
        self.visit(at - radius, at + radius, |block| {
            let in_the_way =
                block.base < level + 1.0 && block.top + block.slope.abs() * block.half.x > level + STEP_HEIGHT;
            open &= !in_the_way || block.nearest(at).distance_squared(at) >= radius * radius;
        });
        open
    }

    /// The share of `path` at which it first meets a block or a hill.
    #[inline]
    pub fn first_block(&self, from: Vec3, path: Vec3) -> Option<f32> {
        let start = from.truncate();
        let end = (from + path).truncate();
        let mut first = self.ground().and_then(|ground| ground.first_hit(from, path)).unwrap_or(f32::INFINITY);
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
        let sunk = if self.ground.is_none() { -to.z } else { 0.0 };
        let faces = [(to.x.abs() - self.half_size.x, path.x), (to.y.abs() - self.half_size.y, path.y), (sunk, path.z)];
        for (beyond, step) in faces {
            if beyond > 0.0 {
                let share = (1.0 - beyond / step.abs()).max(0.0);
                first = Some(first.map_or(share, |first| first.min(share)));
            }
        }
        first
    }
}
