//! Where everything on a sheet is, in the canvas's own units. It is worked out once for each edit.

mod route;

use std::collections::HashMap;

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::actions::layout::{HEADER_HEIGHT, PART_WIDTH, ROW_HEIGHT, Rows};
use crate::app::SheetLayout;
use crate::base::{Severity, Subject, Type};
use crate::design::Side;
use crate::wiring::{Analysis, SheetPin};

const BORDER_MARGIN: Vec2 = vec2(110.0, 60.0);
const SMALLEST_BORDER: Vec2 = vec2(640.0, 380.0);
const PORT_PITCH: f32 = 44.0;
/// Room outside the border for the names of ports.
pub const PORT_LABEL: f32 = 130.0;
const FRAME_MARGIN: f32 = 14.0;
pub const FRAME_TITLE: f32 = 32.0;
/// How far apart wires between the same two pins bow.
const LANE: f32 = 30.0;

/// A part's rectangle and pins.
pub struct PartBox {
    pub rect: Rect,
    pub rows: Rows,
    /// By side and pin.
    pub wired: [Vec<bool>; 2],
    pub worst: Option<Severity>,
}

/// A point that moves with a part. Parts past the sheet's own are the two sides of the border.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WireEnd {
    pub part: usize,
    pub at: Pos2,
}

/// The course of a wire or a link.
pub struct WirePath {
    /// Its index among the sheet's wires, or links.
    pub index: usize,
    pub ends: [WireEnd; 2],
    pub bow: f32,
    /// Its whole way, where the plain curve would run under a part.
    pub detour: Option<Vec<Pos2>>,
    pub ty: Type,
    pub worst: Option<Severity>,
}

/// The shapes of a whole sheet, made from its [`SheetLayout`].
#[derive(Default)]
pub struct Geometry {
    pub parts: Vec<PartBox>,
    pub border: Option<Rect>,
    /// How many ports each side of the border has.
    ports: [usize; 2],
    pub wires: Vec<WirePath>,
    pub links: Vec<WirePath>,
    /// For each frame: the parts that it is round.
    pub frames: Vec<Vec<usize>>,
}

/// A cubic curve that leaves its start heading right, and arrives heading right.
pub fn curve(from: Pos2, to: Pos2, bow: f32, scale: f32) -> [Pos2; 4] {
    let gap = to - from;
    let reach = if gap.x >= 0.0 { gap.x / 2.0 } else { (-gap.x / 3.0).min(160.0 * scale) }
        .max((gap.y.abs() / 2.0).min(70.0 * scale))
        .max(30.0 * scale);
    [from, from + vec2(reach, bow * scale), to + vec2(-reach, bow * scale), to]
}

fn point_on([a, b, c, d]: [Pos2; 4], share: f32) -> Pos2 {
    let ab = a.lerp(b, share);
    let bc = b.lerp(c, share);
    let cd = c.lerp(d, share);
    ab.lerp(bc, share).lerp(bc.lerp(cd, share), share)
}

/// Points along a curve, more of them for a longer one.
pub fn sampled(curve: [Pos2; 4]) -> Vec<Pos2> {
    let pieces = (curve[0].distance(curve[3]).sqrt() * 0.7).clamp(5.0, 18.0) as u8 * 2;
    (0..=pieces).map(|step| point_on(curve, f32::from(step) / f32::from(pieces))).collect()
}

impl Geometry {
    /// For a sheet that is not being edited.
    pub fn of(analysis: &Analysis) -> Self {
        Self::new(analysis, &SheetLayout::new(analysis, None))
    }

    pub fn new(analysis: &Analysis, layout: &SheetLayout) -> Self {
        let sheet = &analysis.design().sheet;
        let part_box = |(rows, at): (&Rows, &glam::Vec2)| PartBox {
            rect: Rect::from_min_size(at.to_array().into(), rows.size().to_array().into()),
            wired: [vec![false; rows.inputs], vec![false; rows.outputs]],
            rows: rows.clone(),
            worst: None,
        };
        let mut geometry =
            Self { parts: layout.rows.iter().zip(&layout.places).map(part_box).collect(), ..Self::default() };
        if let Some(lsi) = analysis.design().lsi() {
            geometry.ports = Side::BOTH.map(|side| lsi.ports(side).len());
            let inner = geometry.parts_bounds().expand2(BORDER_MARGIN);
            let height = (geometry.ports[0].max(geometry.ports[1]) + 1) as f32 * PORT_PITCH;
            geometry.border =
                Some(Rect::from_center_size(inner.center(), inner.size().max(SMALLEST_BORDER).max(vec2(0.0, height))));
        }
        let framed = |frame: &crate::design::CommentFrame| {
            frame.parts.iter().filter_map(|name| sheet.parts.get_index_of(name)).collect()
        };
        geometry.frames = sheet.frames.iter().map(framed).collect();
        geometry.add_wires(analysis);
        geometry.add_links(analysis);
        geometry.mark_problems(analysis);
        let rects: Vec<Rect> = geometry.parts.iter().map(|part| part.rect).collect();
        route::add_detours(&rects, geometry.wires.iter_mut().chain(&mut geometry.links));
        geometry
    }

    fn parts_bounds(&self) -> Rect {
        self.parts.iter().map(|part| part.rect).reduce(Rect::union).unwrap_or(Rect::ZERO)
    }

    pub fn bounds(&self) -> Rect {
        self.border.map_or_else(
            || self.parts_bounds(),
            |border| {
                let [left, right] = self.ports.map(|count| vec2(if count > 0 { PORT_LABEL } else { 0.0 }, 20.0));
                Rect::from_min_max(border.min - left, border.max + right)
            },
        )
    }

    /// A frame's whole rectangle, with its parts moved by `shift`. `None` if it has none.
    pub fn frame(&self, index: usize, shift: impl Fn(usize) -> Vec2) -> Option<Rect> {
        let inner =
            self.frames[index].iter().map(|&part| self.parts[part].rect.translate(shift(part))).reduce(Rect::union)?;
        Some(Rect::from_min_max(inner.min - vec2(FRAME_MARGIN, FRAME_TITLE), inner.max + Vec2::splat(FRAME_MARGIN)))
    }

    pub fn row_y(&self, part: usize, row: usize) -> f32 {
        self.parts[part].rect.top() + HEADER_HEIGHT + 5.0 + (row as f32 + 0.5) * ROW_HEIGHT
    }

    /// `side` is the pin's own: an LSI's input ports are outputs of its border.
    pub fn pin(&self, part: usize, side: Side, pin: usize) -> Pos2 {
        match (self.parts.get(part), side) {
            (Some(shown), Side::In) => pos2(shown.rect.left(), self.row_y(part, shown.rows.settings + pin)),
            (Some(shown), Side::Out) => pos2(shown.rect.right(), self.row_y(part, shown.rows.first_output + pin)),
            (None, _) => {
                let border = self.border.unwrap_or(Rect::ZERO);
                let (x, count) =
                    if side == Side::Out { (border.left(), self.ports[0]) } else { (border.right(), self.ports[1]) };
                pos2(x, border.top() + border.height() * (pin + 1) as f32 / (count + 1) as f32)
            }
        }
    }

    /// Where links meet a part.
    fn header(&self, part: usize, side: Side) -> Pos2 {
        self.parts[part].rect.min + vec2(if side == Side::In { 0.0 } else { PART_WIDTH }, HEADER_HEIGHT / 2.0)
    }

    fn add_wires(&mut self, analysis: &Analysis) {
        let sheet = &analysis.design().sheet;
        let resolved = &analysis.sheets[0];
        let mut lanes: HashMap<(SheetPin, SheetPin), u32> = HashMap::new();
        for (index, (wire, checked)) in sheet.wires.iter().zip(&resolved.wires).enumerate() {
            // A wire whose pin is gone hangs on its part's title.
            let mut anchor = |end: Option<SheetPin>, name: &str, side: Side| match end {
                Some(SheetPin { part: node, pin }) => {
                    if let Some(part) = self.parts.get_mut(node) {
                        part.wired[side as usize][pin.index()] = true;
                    }
                    Some(WireEnd { part: node, at: self.pin(node, side, pin.index()) })
                }
                None => sheet.parts.get_index_of(name).map(|part| WireEnd { part, at: self.header(part, side) }),
            };
            let (Some(from), Some(to)) =
                (anchor(checked.from, &wire.from.part, Side::Out), anchor(checked.to, &wire.to.part, Side::In))
            else {
                continue;
            };
            let lane = checked
                .from
                .zip(checked.to)
                .map_or(0, |ends| *lanes.entry(ends).and_modify(|lane| *lane += 1).or_default());
            let bow = lane.div_ceil(2) as f32 * if lane % 2 == 0 { -LANE } else { LANE };
            self.wires.push(WirePath {
                index,
                ends: [from, to],
                bow,
                detour: None,
                ty: resolved.carried(wire, checked),
                worst: None,
            });
        }
    }

    fn add_links(&mut self, analysis: &Analysis) {
        let sheet = &analysis.design().sheet;
        for (holder, shown) in self.parts.iter().enumerate() {
            for (row, &interconnect) in shown.rows.interconnects.iter().enumerate() {
                let Some(index) = analysis.netlist.interconnects[interconnect].link else { continue };
                let Some(part) = sheet.parts.get_index_of(&sheet.links[index].to) else { continue };
                let plug = |x: f32| WireEnd {
                    part: holder,
                    at: pos2(x, self.row_y(holder, shown.rows.first_interconnect() + row)),
                };
                let title = |side| WireEnd { part, at: self.header(part, side) };
                let target = self.parts[part].rect;
                let mut detour = None;
                let ends = if target.x_range().intersects(shown.rect.x_range()) {
                    let ends = [plug(shown.rect.right()), title(Side::Out)];
                    detour = Some(route::bracket(ends[0].at, ends[1].at));
                    ends
                } else if target.left() < shown.rect.left() {
                    [title(Side::Out), plug(shown.rect.left())]
                } else {
                    [plug(shown.rect.right()), title(Side::In)]
                };
                self.links.push(WirePath { index, ends, bow: 0.0, detour, ty: Type::Any, worst: None });
            }
        }
    }

    fn mark_problems(&mut self, analysis: &Analysis) {
        // Errors are listed first, so the first mark is the worst.
        for problem in &analysis.diagnostics {
            let mark_path = |paths: &'_ mut [WirePath], index: usize| {
                let first = paths.partition_point(|path| path.index < index);
                let own = paths[first..].iter_mut().take_while(|path| path.index == index);
                for path in own {
                    path.worst.get_or_insert(problem.severity);
                }
            };
            match &problem.subject {
                Subject::Part(name) => {
                    if let Some(part) = analysis.design().sheet.parts.get_index_of(name) {
                        self.parts[part].worst.get_or_insert(problem.severity);
                    }
                }
                Subject::Wire(index) => mark_path(&mut self.wires, *index),
                Subject::Link(index) => mark_path(&mut self.links, *index),
                Subject::File => {}
            }
        }
    }

    /// The nearest place to `wanted` where a part of this height overlaps no other.
    pub fn free_place(&self, wanted: Pos2, height: f32) -> Pos2 {
        let steps = (-6..=6).flat_map(|x| (-12..=12).map(move |y| vec2(x as f32 * 110.0, y as f32 * 40.0)));
        let mut places: Vec<Pos2> = steps.map(|step| wanted + step).collect();
        places.sort_by(|a, b| a.distance_sq(wanted).total_cmp(&b.distance_sq(wanted)));
        let is_free = |at: &Pos2| {
            self.parts.iter().all(|part| {
                !part.rect.expand2(vec2(40.0, 15.0)).intersects(Rect::from_min_size(*at, vec2(PART_WIDTH, height)))
            })
        };
        places.into_iter().find(is_free).unwrap_or(wanted)
    }
}
