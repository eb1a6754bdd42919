//! Drawing on a building's plan: walls along edges, floors over tiles, and what hangs on the walls.

use glam::{IVec2, Vec2};

use super::building::mark_at;
use super::{BuildingPlan, Compass, Decoration, DecorationKind, Feature, Tile};
use crate::base::{Tint, limits};

/// A rectangle of tiles or a straight run of edges, as its first and last place among a plan's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span([IVec2; 2]);

impl Span {
    fn places(self) -> impl Iterator<Item = IVec2> {
        let [first, last] = self.0;
        (first.y..=last.y).step_by(2).flat_map(move |y| (first.x..=last.x).step_by(2).map(move |x| IVec2::new(x, y)))
    }
}

fn edge_mark(feature: Feature, place: IVec2) -> char {
    match feature {
        Feature::Floor => ' ',
        Feature::Wall if place.x % 2 == 0 => '|',
        Feature::Wall => '-',
        Feature::Kerb => '=',
        Feature::Door(name) => name,
    }
}

impl BuildingPlan {
    /// One bare tile.
    pub fn plot(at: Vec2) -> Self {
        let mut plot = Self { at, ..Self::default() };
        plot.write(IVec2::splat(2), |_| ' ');
        plot
    }

    /// A floor of `tiles`, with a wall all round it.
    pub fn room(at: Vec2, tiles: IVec2, floor: Tile) -> Self {
        let last = tiles.clamp(IVec2::ONE, IVec2::splat(limits::BUILDING_TILES as i32)) * 2;
        let mut room = Self { at, tiles: [('a', floor)].into(), ..Self::default() };
        room.write(last, |place| match place {
            _ if place.cmpeq(IVec2::ZERO).any() || place.cmpeq(last).any() => edge_mark(Feature::Wall, place),
            _ if place % 2 == IVec2::ONE => 'a',
            _ => ' ',
        });
        room
    }

    /// Every corner is drawn, so that the plan keeps its size however empty it is.
    fn write(&mut self, last: IVec2, mark: impl Fn(IVec2) -> char) {
        let line = |y| {
            let places = (0..=last.x).map(|x| IVec2::new(x, y));
            let marks: String = places.map(|place| if place % 2 == IVec2::ZERO { '+' } else { mark(place) }).collect();
            format!("{}\n", marks.trim_end())
        };
        self.plan = (0..=last.y).map(line).collect();
    }

    /// A point of the arena, in tiles east and south of the north-west corner.
    fn on_plan(&self, point: Vec2) -> Vec2 {
        (point - self.at) * Vec2::new(1.0, -1.0) / self.tile + self.extent().as_vec2() / 2.0
    }

    /// The tile that a point is on, and the side of it that is nearest.
    fn nearest_side(&self, point: Vec2) -> (IVec2, Compass) {
        let place = self.on_plan(point);
        (place.floor().as_ivec2(), Compass::nearest(place - place.floor() - 0.5))
    }

    /// The tiles under a drag.
    pub fn tiles_between(&self, from: Vec2, to: Vec2) -> Span {
        let [a, b] = [from, to].map(|point| self.on_plan(point).floor().as_ivec2() * 2 + 1);
        Span([a.min(b), a.max(b)])
    }

    /// The edges that a drag runs along. A short one takes the edge that is nearest.
    pub fn edges_between(&self, from: Vec2, to: Vec2) -> Span {
        let [a, b] = [from, to].map(|point| self.on_plan(point));
        let step = Compass::nearest(b - a).step().abs();
        let start = a.round().as_ivec2();
        let end = start + (b.round().as_ivec2() - start) * step;
        if a.distance(b) < 0.5 || start == end {
            let (tile, side) = self.nearest_side(from);
            return Span([tile * 2 + 1 + side.step(); 2]);
        }
        Span([start.min(end) * 2 + step, start.max(end) * 2 - step])
    }

    /// Two opposite corners of the ground that a span covers.
    pub fn corners_of(&self, Span([first, last]): Span) -> [Vec2; 2] {
        let extent = self.extent();
        [first - first.rem_euclid(IVec2::splat(2)), last + last.rem_euclid(IVec2::splat(2))]
            .map(|place| self.point_of(place, extent))
    }

    /// Sets the marks of a span. The plan grows to hold them, unless they are blanks.
    fn draw(&mut self, span: Span, mut mark: impl FnMut(&mut Self, IVec2) -> char, grows: bool) -> Result<(), String> {
        let rows = self.rows();
        let last = self.extent() * 2;
        let mut low = IVec2::ZERO;
        let mut high = last;
        if grows {
            low = low.min(span.0[0].div_euclid(IVec2::splat(2)) * 2);
            high = high.max((span.0[1] + 1).div_euclid(IVec2::splat(2)) * 2);
        }
        let size = high - low;
        if size.max_element() > 2 * limits::BUILDING_TILES as i32 {
            return Err(format!("a plan has at most {} tiles a side", limits::BUILDING_TILES));
        }
        let mut marks: Vec<Vec<char>> =
            (low.y..=high.y).map(|y| (low.x..=high.x).map(|x| mark_at(&rows, IVec2::new(x, y))).collect()).collect();
        for place in span.places().filter(|place| place.clamp(low, high) == *place) {
            marks[(place.y - low.y) as usize][(place.x - low.x) as usize] = mark(self, place);
        }
        self.at = self.point_of((low + high) / 2, last / 2);
        self.write(size, |place| mark_at(&marks, place));
        self.tiles.retain(|mark, _| Span([IVec2::ONE, size]).places().any(|place| mark_at(&marks, place) == *mark));
        self.decorations.retain_mut(|decoration| {
            decoration.tile = [0, 1].map(|axis| decoration.tile[axis] - (low[axis] / 2) as i16);
            Feature::on_edge(mark_at(&marks, decoration.edge())) == Some(Feature::Wall)
        });
        Ok(())
    }

    /// With [`Feature::Floor`] the edges are left open.
    pub fn draw_edges(&mut self, span: Span, feature: Feature) -> Result<(), String> {
        self.draw(span, |_, place| edge_mark(feature, place), feature != Feature::Floor)
    }

    /// With `None` the tiles are left as bare ground.
    pub fn draw_tiles(&mut self, span: Span, tile: Option<Tile>) -> Result<(), String> {
        self.draw(span, |plan, _| tile.map_or(' ', |tile| plan.mark_for(tile)), tile.is_some())
    }

    /// One even slope over the tiles under a drag, from `rise[0]` where it starts to `rise[1]`.
    pub fn draw_ramp(&mut self, [from, to]: [Vec2; 2], rise: [f32; 2]) -> Result<(), String> {
        let span = self.tiles_between(from, to);
        // A click climbs toward the side of the tile that it is nearest.
        let is_click = from.distance(to) < self.tile / 4.0;
        let way =
            if is_click { self.nearest_side(from).1 } else { Compass::nearest(self.on_plan(to) - self.on_plan(from)) };
        let [a, b] = span.0.map(|place| place.dot(way.step()));
        let height = |along: i32| {
            let share = (along - a.min(b)) as f32 / ((a - b).abs() + 2) as f32;
            ((rise[0] + (rise[1] - rise[0]) * share) * 1000.0).round() / 1000.0
        };
        let mark = |plan: &mut Self, place: IVec2| {
            let along = place.dot(way.step());
            plan.mark_for(Tile {
                colour: None,
                top: height(along + 2),
                ramp_from: Some(height(along)),
                heading: way.heading(),
            })
        };
        self.draw(span, mark, true)
    }

    fn mark_for(&mut self, tile: Tile) -> char {
        let known = self.tiles.iter().find(|(_, known)| **known == tile).map(|(mark, _)| *mark);
        let mut letters = ('a'..='z').chain('A'..).filter(|mark| mark.is_alphanumeric());
        let mark = known.or_else(|| letters.find(|mark| !self.tiles.contains_key(mark))).unwrap_or('a');
        self.tiles.insert(mark, tile);
        mark
    }

    /// Hangs an ornament on the nearest wall, on the side of `point`. If the same hangs there, it comes down.
    pub fn decorate(&mut self, point: Vec2, kind: DecorationKind, colour: Option<Tint>) -> Result<(), String> {
        let (tile, side) = self.nearest_side(point);
        let new = Decoration { kind, tile: tile.to_array().map(|place| place as i16), side, colour };
        if Feature::on_edge(mark_at(&self.rows(), new.edge())) != Some(Feature::Wall) {
            return Err("a decoration hangs on a wall, so click on one".into());
        }
        let was_there = self.decorations.contains(&new);
        self.decorations.retain(|old| (old.tile, old.side) != (new.tile, new.side));
        if !was_there {
            self.decorations.push(new);
        }
        Ok(())
    }

    /// A quarter turn anticlockwise.
    pub fn turn(&mut self) {
        let rows = self.rows();
        let extent = self.extent();
        self.write(IVec2::new(extent.y, extent.x) * 2, |place| {
            match mark_at(&rows, IVec2::new(extent.x * 2 - place.y, place.x)) {
                '-' | '|' if place % 2 != IVec2::ONE => edge_mark(Feature::Wall, place),
                mark => mark,
            }
        });
        for tile in self.tiles.values_mut().filter(|tile| tile.ramp_from.is_some()) {
            tile.heading = super::things::turned(tile.heading, 90.0);
        }
        for decoration in &mut self.decorations {
            let [column, row] = decoration.tile;
            decoration.tile = [row, extent.x as i16 - 1 - column];
            decoration.side = decoration.side.turned();
        }
    }
}
