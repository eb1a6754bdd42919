//! Height maps and blend maps, as the editor holds them.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::{DynamicImage, ImageBuffer, Luma};

use crate::base::Name;

/// A grey image of 16 bits, stretched over an arena. Copies share their rows, so a step of undo holds only
/// the rows that it changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GreyMap {
    /// From the south. There are at least two, of at least two points each.
    rows: Vec<Arc<[u16]>>,
}

impl GreyMap {
    pub const WHITE: f32 = u16::MAX as f32;

    /// `level` is asked for each point, by column from the west and row from the south.
    pub fn new(points: UVec2, level: impl Fn(UVec2) -> u16) -> Self {
        let last = points.max(UVec2::ONE) - 1;
        let points = points.max(UVec2::splat(2));
        let row = |y| (0..points.x).map(|x| level(UVec2::new(x, y).min(last))).collect();
        Self { rows: (0..points.y).map(row).collect() }
    }

    pub fn of_image(image: &DynamicImage) -> Self {
        let image = image.to_luma16();
        Self::new(image.dimensions().into(), |UVec2 { x, y }| image[(x, image.height() - 1 - y)][0])
    }

    pub fn image(&self) -> DynamicImage {
        let UVec2 { x: width, y: height } = self.points();
        ImageBuffer::from_fn(width, height, |x, y| Luma([self.level(UVec2::new(x, height - 1 - y))])).into()
    }

    pub fn points(&self) -> UVec2 {
        UVec2::new(self.rows[0].len() as u32, self.rows.len() as u32)
    }

    #[inline]
    pub fn level(&self, point: UVec2) -> u16 {
        self.rows[point.y as usize][point.x as usize]
    }

    pub(super) fn row(&self, y: u32) -> &[u16] {
        &self.rows[y as usize]
    }

    pub(super) fn row_mut(&mut self, y: u32) -> &mut [u16] {
        Arc::make_mut(&mut self.rows[y as usize])
    }

    /// The level at a place from (0, 0) in the south-west to (1, 1).
    #[inline]
    pub fn sample(&self, share: Vec2) -> f32 {
        let last = self.points() - 1;
        let place = share.clamp(Vec2::ZERO, Vec2::ONE) * last.as_vec2();
        let cell = place.as_uvec2().min(last - 1);
        let inner = place - cell.as_vec2();
        let along = |y: u32| {
            let [west, east] = [cell.x, cell.x + 1].map(|x| f32::from(self.level(UVec2::new(x, y))));
            west + (east - west) * inner.x
        };
        let south = along(cell.y);
        south + (along(cell.y + 1) - south) * inner.y
    }

    #[must_use]
    pub fn resized(&self, points: UVec2) -> Self {
        let last = (points.max(UVec2::splat(2)) - 1).as_vec2();
        Self::new(points, |point| self.sample(point.as_vec2() / last).round() as u16)
    }

    /// The first and last corner of the points in which it differs from a map of the same size.
    pub fn difference(&self, other: &Self) -> Option<[UVec2; 2]> {
        let changed = (0..).zip(self.rows.iter().zip(&other.rows)).filter(|(_, (a, b))| !Arc::ptr_eq(a, b));
        let spans = changed.filter_map(|(y, (a, b))| {
            let pairs = || a.iter().zip(b.iter());
            let ends = [pairs().position(|(a, b)| a != b)?, pairs().rposition(|(a, b)| a != b)?];
            Some(ends.map(|x| UVec2::new(x as u32, y)))
        });
        spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}

/// A map that was made in the editor. It is named for what it holds, so saving one never replaces another.
#[derive(Debug)]
pub struct PaintedMap {
    file_name: String,
    map: GreyMap,
}

impl PaintedMap {
    const PREFIX: &str = "map-";
    const EXTENSION: &str = ".png";

    pub fn new(map: GreyMap) -> Arc<Self> {
        let mut hasher = xxhash_rust::xxh3::Xxh3::with_seed(map.points().x.into());
        let mut bytes = vec![[0; 2]; map.points().x as usize];
        for row in &map.rows {
            for (pair, level) in bytes.iter_mut().zip(row.iter()) {
                *pair = level.to_le_bytes();
            }
            hasher.update(bytes.as_flattened());
        }
        Arc::new(Self { file_name: format!("{}{:016x}{}", Self::PREFIX, hasher.digest(), Self::EXTENSION), map })
    }

    /// Whether an image of this name may be one.
    pub fn may_be_named(name: &str) -> bool {
        name.starts_with(Self::PREFIX)
    }

    pub fn name(&self) -> Name {
        self.file_name.trim_end_matches(Self::EXTENSION).into()
    }

    pub fn file_name(&self) -> &str {
        &self.file_name
    }

    pub fn map(&self) -> &GreyMap {
        &self.map
    }
}

impl PartialEq for PaintedMap {
    fn eq(&self, other: &Self) -> bool {
        self.file_name == other.file_name
    }
}

impl Eq for PaintedMap {}

impl std::hash::Hash for PaintedMap {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.file_name.hash(state);
    }
}

/// The painted maps that a scenario names. Their names say what they hold, so this adds nothing to a comparison.
#[derive(Clone, Debug, Default)]
pub struct PaintedMaps(pub Vec<Arc<PaintedMap>>);

impl PartialEq for PaintedMaps {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
