//! Finds a way over the terrain: round walls, up ramps that are gentle enough, and never off a ledge.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, IVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{Rig, STEP_HEIGHT, Support, Terrain};
use crate::base::StateHasher;
use crate::catalog::Drive;

/// The pitch of the lattice that is searched.
const PITCH: f32 = 0.5;
/// A search gives up after this many points, and heads for the nearest that it found.
const MOST_POINTS: usize = 20_000;
/// What a metre costs where the hull could clip a wall as it turns.
const TIGHT_COST: f32 = 5.0;
/// Above 1, the search looks at far fewer points, for a way that may be this many times the shortest.
const HEURISTIC_WEIGHT: f32 = 1.3;
/// A corner counts as passed within this distance.
const PASSING: f32 = 0.55;
/// A goal that has moved further than this may be better reached another way.
const SMALL_MOVE: f32 = 4.0;
/// A straight stretch stands for at most this many points of the lattice.
const LONGEST_SHORTCUT: usize = 24;
/// A point's neighbours, in order round it.
const AROUND: [IVec2; 8] =
    [IVec2::X, IVec2::ONE, IVec2::Y, IVec2::new(-1, 1), IVec2::NEG_X, IVec2::NEG_ONE, IVec2::NEG_Y, IVec2::new(1, -1)];

/// A way to a goal, which [`Terrain::route`] plans and a navigator follows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub goal: Vec2,
    /// The corners still ahead, the next one last.
    pub corners: Vec<Vec2>,
    /// Whether it ends at the goal, and not only as near as it can.
    pub is_complete: bool,
    pub planned_at: u32,
    /// Where its last straight stretch begins.
    last_turn: Vec3,
    /// [`Terrain::lock_changes`] when it was planned.
    locks: u32,
}

impl Route {
    /// The corner to head for, and the length of the whole way.
    pub fn follow(&mut self, at: Vec2) -> (Vec2, f32) {
        while self.corners.len() > 1 && self.corners.pop_if(|corner| corner.distance(at) < PASSING).is_some() {}
        let legs = self.corners.iter().rev().scan(at, |from, &to| Some(std::mem::replace(from, to).distance(to)));
        (self.corners.last().copied().unwrap_or(at), legs.sum())
    }

    pub fn hash_into(&self, StateHasher { first, rest }: &mut StateHasher) {
        let Self { goal, corners, is_complete, planned_at, last_turn, locks } = self;
        for corner in corners {
            first.floats(&corner.to_array());
        }
        rest.floats(&goal.to_array());
        rest.floats(&last_turn.to_array());
        for whole in [u32::from(*is_complete), *planned_at, *locks] {
            rest.integer(whole);
        }
    }
}

/// Whether the slope at one end of `path` or the other explains, to within a step, the change of height along it.
fn is_unbroken(from: Support, to: Support, path: Vec2) -> bool {
    let a = from.slope.dot(path);
    let b = to.slope.dot(path);
    (a.min(b) - STEP_HEIGHT..=a.max(b) + STEP_HEIGHT).contains(&(to.height - from.height))
}

/// What a rig can cross.
struct Pathfinder<'a> {
    terrain: &'a Terrain,
    drive: Drive,
    steepest: f32,
    /// Nearer to a wall than this it doesn't fit, and nearer than `roomy` it may clip.
    least_gap: f32,
    roomy: f32,
    height: f32,
}

impl Pathfinder<'_> {
    fn support(&self, point: Vec3) -> Support {
        self.terrain.support(point).for_drive(self.drive)
    }

    fn can_stand_on(&self, support: Support) -> bool {
        support.slope.length() <= self.steepest && support.height > -self.height / 2.0
    }

    /// Where a short step ends, and whether there is room to spare there. `None` if it can't be made.
    fn step(&self, from: Vec3, to: Vec2) -> Option<(Vec3, bool)> {
        if self.terrain.is_on_floor(from) && self.terrain.is_bare(to, self.roomy) {
            return Some((to.extend(0.0), true));
        }
        let rise = self.steepest * from.truncate().distance(to);
        let support = self.support(to.extend(from.z + rise));
        let end = to.extend(support.height);
        let slope = support.slope;
        let is_drivable = self.can_stand_on(support) && is_unbroken(self.support(from), support, to - from.truncate());
        let is_clear = |radius| self.terrain.is_clear(end, slope, radius, self.height);
        (is_drivable && is_clear(self.least_gap)).then(|| (end, is_clear(self.roomy) && !self.is_near_edge(end)))
    }

    /// Whether a ledge, a bank or the side of a ramp is near enough to be met by a rover that cuts a corner.
    fn is_near_edge(&self, point: Vec3) -> bool {
        let at = point.truncate();
        let ring = AROUND.map(|offset| {
            let probe = at + offset.as_vec2().normalize() * self.roomy;
            (probe, self.support(probe.extend(point.z + self.steepest * self.roomy)))
        });
        ring.iter()
            .zip(ring.iter().cycle().skip(1))
            .any(|(a, b)| !self.can_stand_on(a.1) || !is_unbroken(a.1, b.1, b.0 - a.0))
    }

    /// Whether the straight way has room to spare all along.
    fn is_straight(&self, from: Vec3, to: Vec2) -> bool {
        let steps = (from.truncate().distance(to) / PITCH).ceil().max(1.0);
        let mut points = (1..=steps as u32).map(|step| from.truncate().lerp(to, step as f32 / steps));
        points.try_fold(from, |at, next| self.step(at, next).filter(|(_, roomy)| *roomy).map(|(end, _)| end)).is_some()
    }

    /// A* on a lattice with a point at `start`. The points of the way, from its end back to the start.
    fn search(&self, start: Vec3, goal: Vec2) -> (Vec<Vec3>, bool) {
        struct Point {
            at: Vec3,
            cost: f32,
            from: Option<IVec3>,
        }
        let left = |at: Vec3| at.truncate().distance(goal);
        // The height is in the key, so that a way can pass under a bridge and later over it.
        let key = |cell: IVec2, at: Vec3| cell.extend(at.z.round() as i32);
        let mut nearest = key(IVec2::ZERO, start);
        let mut points = FxHashMap::from_iter([(nearest, Point { at: start, cost: 0.0, from: None })]);
        let mut open = BinaryHeap::from([Reverse(((HEURISTIC_WEIGHT * left(start)).to_bits(), nearest.to_array()))]);
        while points.len() < MOST_POINTS
            && left(points[&nearest].at) > PITCH
            && let Some(Reverse((estimate, here))) = open.pop()
        {
            let here = IVec3::from(here);
            let Point { at, cost, .. } = points[&here];
            if f32::from_bits(estimate) > cost + HEURISTIC_WEIGHT * left(at) {
                continue;
            }
            nearest = if left(at) < left(points[&nearest].at) { here } else { nearest };
            for offset in AROUND {
                let cell = here.truncate() + offset;
                // Most neighbours have been reached more cheaply already, and need no look at the terrain.
                if points
                    .get(&key(cell, at))
                    .is_some_and(|known| known.cost <= cost + PITCH * offset.as_vec2().length())
                {
                    continue;
                }
                let Some((end, roomy)) = self.step(at, start.truncate() + cell.as_vec2() * PITCH) else { continue };
                let cost = cost + at.distance(end) * if roomy { 1.0 } else { TIGHT_COST };
                if points.get(&key(cell, end)).is_none_or(|known| cost < known.cost) {
                    points.insert(key(cell, end), Point { at: end, cost, from: Some(here) });
                    open.push(Reverse(((cost + HEURISTIC_WEIGHT * left(end)).to_bits(), key(cell, end).to_array())));
                }
            }
        }
        let way = std::iter::successors(Some(&points[&nearest]), |point| point.from.map(|from| &points[&from]));
        (way.map(|point| point.at).collect(), left(points[&nearest].at) <= PITCH)
    }
}

impl Terrain {
    /// Keeps to the `last` route for as long as that still serves, since a search costs far more than a check.
    pub fn route(&self, rig: &Rig, from: Vec3, goal: Vec2, tick: u32, last: Option<&Route>) -> Route {
        let drive = rig.chassis.drive;
        let locks = self.lock_changes();
        let last = last.filter(|last| last.locks == locks);
        // Never so slim that one diagonal step could cross a thin wall.
        let least_gap = (rig.chassis.size.y / 2.0).max(0.72 * PITCH);
        let pathfinder = Pathfinder {
            terrain: self,
            drive,
            steepest: drive.steepest(),
            least_gap,
            roomy: rig.radius + 0.15,
            height: rig.chassis.size.z,
        };
        let start = from.with_z(pathfinder.support(from).height);
        if pathfinder.is_straight(start, goal) {
            return Route { goal, corners: vec![goal], is_complete: true, planned_at: tick, last_turn: start, locks };
        }
        if let Some(last) =
            last.filter(|last| last.corners.last().is_some_and(|&next| pathfinder.is_straight(start, next)))
        {
            let mut kept = Route { goal, planned_at: tick, ..last.clone() };
            if goal == last.goal {
                return kept;
            } else if last.is_complete
                && last.corners.len() > 1
                && goal.distance(last.goal) < SMALL_MOVE
                && pathfinder.is_straight(last.last_turn, goal)
            {
                kept.corners[0] = goal;
                return kept;
            }
        }
        let (mut way, is_complete) = pathfinder.search(start, goal);
        let mut corners = Vec::new();
        let mut last_turn = start;
        while way.len() > 1
            && let Some(at) = way.pop()
        {
            let farthest = (way.len().saturating_sub(LONGEST_SHORTCUT)..way.len())
                .find(|&point| pathfinder.is_straight(at, way[point].truncate()));
            way.truncate(farthest.map_or(way.len(), |point| point + 1));
            last_turn = way[way.len() - 1];
            corners.push(last_turn.truncate());
        }
        if is_complete {
            corners.push(goal);
        }
        if corners.is_empty() {
            // It is as near as it can get, and is led back here if it strays.
            corners.push(from.truncate());
        }
        corners.reverse();
        Route { goal, corners, is_complete, planned_at: tick, last_turn, locks }
    }
}
