//! Leads wires round the parts in their way, since one that runs under a part seems to end there.

use std::collections::HashMap;

use egui::{Pos2, Rangef, Rect, pos2, vec2};

use super::{WirePath, curve, sampled};

/// On a larger sheet wires go straight: it would take too long, and at that scale nobody follows one by eye.
const MOST_PARTS: usize = 300;
const CLEARANCE: f32 = 10.0;
/// Between wires that pass the same side of a part.
const LANE: f32 = 7.0;
const LANES: usize = 4;
const U_TURN: f32 = 45.0;

pub fn add_detours<'a>(parts: &[Rect], paths: impl Iterator<Item = &'a mut WirePath>) {
    if parts.len() > MOST_PARTS {
        return;
    }
    let mut router = WireRouter { parts, lanes: HashMap::new() };
    for path in paths.filter(|path| path.detour.is_none()) {
        let [from, to] = path.ends.map(|end| end.at);
        let direct = sampled(curve(from, to, path.bow, 1.0));
        let span = Rect::from_points(&direct);
        let crosses = |part: &Rect| {
            part.intersects(span) && direct.iter().any(|&point| part.shrink2(vec2(3.0, -4.0)).contains(point))
        };
        if parts.iter().any(crosses) {
            path.detour = Some(if to.x > from.x { router.onward(from, to, path.bow) } else { router.back(from, to) });
        }
    }
}

/// Out to the right and back in, for parts above one another. Longer ones swing wider, so that they nest.
pub fn bracket(from: Pos2, to: Pos2) -> Vec<Pos2> {
    let x = from.x.max(to.x) + U_TURN + (to.y - from.y).abs().min(600.0) / 12.0;
    sampled([from, pos2(x, from.y), pos2(x, to.y), to])
}

struct WireRouter<'a> {
    parts: &'a [Rect],
    /// For each edge of a part that wires pass along: the pins that they come from. Wires from one pin share a lane.
    lanes: HashMap<[i32; 2], Vec<Pos2>>,
}

impl WireRouter<'_> {
    /// The height nearest to `wanted` at which a wire from `source` is clear of every part over this stretch.
    fn clear_height(&mut self, stretch: Rangef, wanted: f32, source: Pos2) -> f32 {
        let in_stretch = self.parts.iter().filter(|part| part.x_range().intersects(stretch));
        let blocked: Vec<Rangef> = in_stretch.map(|part| part.y_range().expand(CLEARANCE)).collect();
        let is_clear = |y: f32| blocked.iter().all(|range| y <= range.min || y >= range.max);
        if is_clear(wanted) {
            return wanted;
        }
        let edges =
            blocked.iter().flat_map(|range| [(range.min, -1.0), (range.max, 1.0)]).filter(|(y, _)| is_clear(*y));
        let Some((edge, outward)) = edges.min_by(|a, b| (a.0 - wanted).abs().total_cmp(&(b.0 - wanted).abs())) else {
            return wanted;
        };
        let users = self.lanes.entry([stretch.min as i32, edge as i32]).or_default();
        let lane = users.iter().position(|user| *user == source).unwrap_or_else(|| {
            users.push(source);
            users.len() - 1
        });
        edge + outward * LANE * (lane % LANES) as f32
    }

    /// Through a gap in each column of parts between the two ends.
    fn onward(&mut self, from: Pos2, to: Pos2, bow: f32) -> Vec<Pos2> {
        let mut between: Vec<Rangef> = self
            .parts
            .iter()
            .map(Rect::x_range)
            .filter(|range| range.min > from.x + CLEARANCE && range.max < to.x - CLEARANCE)
            .collect();
        between.sort_by(|a, b| a.min.total_cmp(&b.min));
        between.dedup_by(|later, column| {
            let joins = later.min < column.max + 4.0 * CLEARANCE;
            column.max = if joins { column.max.max(later.max) } else { column.max };
            joins
        });
        let mut points = Vec::new();
        let mut at = from;
        for column in between {
            // Once it has left the straight way it keeps its height for as long as it can.
            let wanted = if at == from { (from.y + to.y) / 2.0 + bow } else { at.y };
            let y = self.clear_height(column, wanted, from);
            points.extend(sampled(curve(at, pos2(column.min, y), 0.0, 1.0)));
            at = pos2(column.max, y);
        }
        points.extend(sampled(curve(at, to, 0.0, 1.0)));
        points
    }

    /// Out, round, and back along a level that is clear all the way.
    fn back(&mut self, from: Pos2, to: Pos2) -> Vec<Pos2> {
        let y = self.clear_height(Rangef::new(to.x - 1.0, from.x + 1.0), from.y.max(to.y) + CLEARANCE, from);
        let turn = |start: Pos2, end: Pos2, reach: f32| {
            sampled([start, start + vec2(reach, 0.0), end + vec2(reach, 0.0), end])
        };
        [turn(from, pos2(from.x, y), U_TURN), turn(pos2(to.x, y), to, -U_TURN)].concat()
    }
}
