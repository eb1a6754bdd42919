//! A radar's search: the largest cost in a crowded match, so it avoids branches and tests sight in bulk.

use glam::{Mat3, Vec2, Vec3};
use wide::f32x4;

use super::point_grid::LANES;
use super::sensing::contact;
use super::{Prism, World};
use crate::base::{Contact, RoverId, set_bits};

/// A radar's fan is at least this thick, so that it sees what stands right beside it.
const FAN_THICKNESS: f32 = 0.6;
/// Square metres added to a level distance, so that a ball sees what is exactly above or below it.
const OFF_AXIS: f32 = 1e-6;
/// With fewer in the fan than this, it is quicker to look along each line of sight by itself.
const WORTH_BULK: usize = 3;
/// Up to this many are sorted by a method that does more work, but never guesses wrong.
const WORTH_SWAPPING: usize = 20;
/// Sorts after every real key.
const HIDDEN: u64 = u64::MAX;

/// A fan from the middle of a rover.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// Its middle, its left and its up, in the rover's frame.
    pub basis: Mat3,
    /// A unit vector along its left edge, in its own frame.
    pub edge: Vec2,
    /// The tangent of half its vertical width.
    pub rise: f32,
    pub range: f32,
}

impl Beam {
    /// A ball, and not a fan.
    pub fn all_round(range: f32) -> Self {
        Self { basis: Mat3::IDENTITY, edge: Vec2::NEG_X, rise: 1e6, range }
    }

    /// A rectangle round the fan, relative to its source.
    #[inline]
    fn bounds(&self, world: &Mat3) -> (Vec2, Vec2) {
        if world.z_axis.z < 1.0 {
            return (Vec2::splat(-self.range), Vec2::splat(self.range));
        }
        let ahead = world.x_axis.truncate();
        let left = ahead.rotate(self.edge);
        let right = ahead.rotate(self.edge * Vec2::new(1.0, -1.0));
        // The arc reaches its full range along each axis that lies inside it.
        let inside = Vec2::splat(self.edge.x);
        let min = Vec2::select((-ahead).cmpge(inside), Vec2::NEG_ONE, left.min(right).min(Vec2::ZERO));
        let max = Vec2::select(ahead.cmpge(inside), Vec2::ONE, left.max(right).max(Vec2::ZERO));
        (min * self.range, max * self.range)
    }
}

/// Working space for scans.
#[derive(Debug, Default)]
pub struct Scanner {
    /// For each thing in the fan: its squared distance, above its place in the index.
    keys: Vec<u64>,
    /// Their offsets from the radar, four at a time.
    offsets: Vec<[f32x4; 2]>,
}

impl World {
    /// The rovers, shots and loot whose middles lie in `beam` and in plain sight, nearest first.
    #[inline]
    pub fn scan<'a>(
        &'a self,
        id: RoverId,
        beam: &Beam,
        scanner: &'a mut Scanner,
    ) -> impl Iterator<Item = Contact> + use<'a> {
        let Scanner { keys, offsets } = scanner;
        let body = self.body(id);
        let eye = body.centre();
        let frame = body.basis * beam.basis;
        let (min, max) = beam.bounds(&frame);
        let min = eye.truncate() + min;
        let max = eye.truncate() + max;
        let sensor_targets = self.sensor_targets.grid.items();
        let offset_of = move |key: u64| sensor_targets[key as u32 as usize].position - eye;

        let range_squared = f32x4::splat(beam.range * beam.range);
        let arc = f32x4::splat(if beam.edge.x <= -1.0 { -2.0 } else { beam.edge.x * beam.edge.x.abs() });
        let rise_squared = f32x4::splat(beam.rise * beam.rise);
        let axes = frame.to_cols_array().map(f32x4::splat);
        let is_in_fan = |[x, y, z]: [f32x4; 3]| {
            let along = |axis: usize| axes[3 * axis] * x + axes[3 * axis + 1] * y + axes[3 * axis + 2] * z;
            let ahead = along(0);
            let aside = along(1);
            let above = along(2).abs() - FAN_THICKNESS;
            let level = ahead * ahead + aside * aside;
            (x * x + y * y + z * z).simd_le(range_squared)
                & (ahead * ahead.abs()).simd_ge(arc * level)
                & (above * above.abs()).simd_le(rise_squared * (level + OFF_AXIS))
        };
        keys.clear();
        self.sensor_targets.visit_matching(eye, [min, max], is_in_fan, |index| {
            let sensor_target = &sensor_targets[index];
            keys.push(u64::from(sensor_target.position.distance_squared(eye).to_bits()) << 32 | index as u64);
            keys.truncate(keys.len() - usize::from(sensor_target.rover == id));
        });

        let keys = if keys.len() < WORTH_BULK || self.terrain.ground().is_some() {
            keep(keys, |key| self.terrain.first_block(eye, offset_of(key)).is_none())
        } else {
            offsets.clear();
            offsets.extend(keys.chunks(LANES).map(|keys| {
                let lanes: [Vec3; LANES] = std::array::from_fn(|lane| offset_of(keys[lane.min(keys.len() - 1)]));
                [lanes.map(|offset| offset.x).into(), lanes.map(|offset| offset.y).into()]
            }));
            self.terrain.visit(min, max, |block| {
                behind(block, eye.truncate(), offsets, |index| {
                    if let Some(key) = keys.get_mut(index).filter(|key| **key != HIDDEN) {
                        let offset = offset_of(*key);
                        if block.spans(eye.z, eye.z + offset.z) || block.clip(eye, offset).is_some() {
                            *key = HIDDEN;
                        }
                    }
                });
            });
            keep(keys, |key| key != HIDDEN)
        };

        sort(keys);
        keys.iter().map(move |&key| {
            let distance = f32::from_bits((key >> 32) as u32).sqrt();
            contact(body, &sensor_targets[key as u32 as usize], body.to_own(offset_of(key)), distance)
        })
    }
}

#[inline]
fn sort(keys: &mut [u64]) {
    if keys.len() > WORTH_SWAPPING {
        return keys.sort_unstable();
    }
    for count in 1..keys.len() {
        let mut carried = keys[count];
        for key in &mut keys[..count] {
            (*key, carried) = std::hint::select_unpredictable(*key < carried, (*key, carried), (carried, *key));
        }
        keys[count] = carried;
    }
}

/// `retain`, with no branch to mispredict.
#[inline]
fn keep(keys: &mut [u64], wanted: impl Fn(u64) -> bool) -> &mut [u64] {
    let mut kept = 0;
    for index in 0..keys.len() {
        let key = keys[index];
        keys[kept] = key;
        kept += usize::from(wanted(key));
    }
    &mut keys[..kept]
}

/// Visits the offsets whose line from `eye`, seen from above, crosses `block`.
#[inline]
fn behind(block: &Prism, eye: Vec2, offsets: &[[f32x4; 2]], mut visit: impl FnMut(usize)) {
    let Prism { axis, half, .. } = *block;
    let eye = block.turned(eye - block.centre);
    for (chunk, offsets) in offsets.chunks(u64::BITS as usize / LANES).enumerate() {
        let mut crossing = 0u64;
        for (group, &[x, y]) in offsets.iter().enumerate() {
            // A line misses a box only if one of the box's axes, or its own normal, parts them.
            let along = (x * axis.x + y * axis.y) * 0.5;
            let across = (y * axis.x - x * axis.y) * 0.5;
            let meets = (along + eye.x).abs().simd_le(along.abs() + half.x)
                & (across + eye.y).abs().simd_le(across.abs() + half.y)
                & (along * eye.y - across * eye.x).abs().simd_le(along.abs() * half.y + across.abs() * half.x);
            crossing |= u64::from(meets.to_bitmask()) << (group * LANES);
        }
        for bit in set_bits(crossing) {
            visit(chunk * u64::BITS as usize + bit);
        }
    }
}
