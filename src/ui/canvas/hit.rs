//! What is under the pointer.

use egui::{Pos2, Rect, vec2};

use super::geometry::{FRAME_TITLE, Geometry, PORT_LABEL, WirePath, curve, sampled};
use crate::actions::layout::{PART_WIDTH, ROW_HEIGHT};
use crate::catalog::Pin;
use crate::design::{PinRef, Side};
use crate::wiring::Analysis;

/// Below this zoom pins are too small to aim at, and a part is one target.
pub const PIN_ZOOM: f32 = 0.4;

/// A pin, by its indices in the analysis of the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PinAt {
    pub part: usize,
    pub side: Side,
    pub pin: usize,
}

impl PinAt {
    pub fn pin(self, analysis: &Analysis) -> &Pin {
        &analysis.sheets[0].parts[self.part].component.pins(self.side)[self.pin]
    }

    pub fn named(self, analysis: &Analysis) -> PinRef {
        PinRef::new(&analysis.sheets[0].parts[self.part].name, &self.pin(analysis).name)
    }
}

/// What a point of the canvas is on. See [`Geometry::hit`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitTarget {
    Pin(PinAt),
    /// An Interconnect's row on a part: the part, and the Interconnect's index in the netlist.
    Interconnect(usize, usize),
    Part(usize),
    /// The name beside a port.
    Port(Side, usize),
    Wire(usize),
    Link(usize),
    /// A frame's title.
    Frame(usize),
    /// An LSI's border, or anywhere outside it.
    Border,
    Nothing,
}

impl HitTarget {
    pub fn part(self) -> Option<usize> {
        match self {
            Self::Pin(PinAt { part, .. }) | Self::Interconnect(part, _) | Self::Part(part) => Some(part),
            _ => None,
        }
    }
}

impl Geometry {
    /// With `seeking`, the whole row of a pin on that side counts as the pin.
    pub fn hit(&self, analysis: &Analysis, at: Pos2, zoom: f32, seeking: Option<Side>) -> HitTarget {
        let reach = (9.0 / zoom).max(12.0);
        let find_pin = |part: usize, side: Side, inward: f32| {
            let count = analysis.sheets[0].parts[part].component.pins(side).len();
            (0..count).map(|pin| PinAt { part, side, pin }).find(|pin| {
                let gap = at - self.pin(part, side, pin.pin);
                let depth = if side == Side::In { gap.x } else { -gap.x };
                let half = if part < self.parts.len() { ROW_HEIGHT / 2.0 } else { reach };
                gap.y.abs() <= half && (-reach..=inward).contains(&depth)
            })
        };
        for (index, part) in
            self.parts.iter().enumerate().rev().filter(|(_, part)| part.rect.expand2(vec2(reach, 0.0)).contains(at))
        {
            if zoom >= PIN_ZOOM {
                let sought = seeking.and_then(|side| find_pin(index, side, PART_WIDTH));
                if let Some(pin) =
                    sought.or_else(|| Side::BOTH.into_iter().find_map(|side| find_pin(index, side, 50.0)))
                {
                    return HitTarget::Pin(pin);
                }
                let row = (0..part.rows.interconnects.len()).find(|row| {
                    (at.y - self.row_y(index, part.rows.first_interconnect() + row)).abs() <= ROW_HEIGHT / 2.0
                });
                if let Some(row) = row {
                    return HitTarget::Interconnect(index, part.rows.interconnects[row]);
                }
            }
            if part.rect.contains(at) {
                return HitTarget::Part(index);
            }
        }
        if self.border.is_some() {
            for (border, side) in [(Side::In, Side::Out), (Side::Out, Side::In)] {
                let part = self.parts.len() + border as usize;
                if let Some(pin) = find_pin(part, side, if seeking == Some(side) { PORT_LABEL } else { reach }) {
                    return HitTarget::Pin(pin);
                } else if let Some(pin) = find_pin(part, side, PORT_LABEL) {
                    return HitTarget::Port(border, pin.pin);
                }
            }
        }
        let title = |index: &usize| {
            self.frame(*index, |_| egui::Vec2::ZERO)
                .is_some_and(|rect| rect.with_max_y(rect.top() + FRAME_TITLE).contains(at))
        };
        let drawn = || {
            let link = || nearest(&self.links, at, 7.0 / zoom).map(HitTarget::Link);
            self.wire_near(at, 6.0 / zoom)
                .or_else(link)
                .or_else(|| (0..self.frames.len()).rfind(title).map(HitTarget::Frame))
        };
        let outside = || self.border.filter(|border| !border.shrink(reach).contains(at)).map(|_| HitTarget::Border);
        seeking.is_none().then(drawn).flatten().or_else(outside).unwrap_or(HitTarget::Nothing)
    }

    pub fn wire_near(&self, at: Pos2, within: f32) -> Option<HitTarget> {
        nearest(&self.wires, at, within).map(HitTarget::Wire)
    }
}

fn nearest(paths: &[WirePath], at: Pos2, within: f32) -> Option<usize> {
    let distances = paths.iter().filter_map(|path| Some((distance_to(path, at, within)?, path.index)));
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
}

/// `None` unless it is `within` that.
fn distance_to(path: &WirePath, at: Pos2, within: f32) -> Option<f32> {
    let curve = curve(path.ends[0].at, path.ends[1].at, path.bow, 1.0);
    if !Rect::from_points(path.detour.as_deref().unwrap_or(&curve)).expand(within).contains(at) {
        return None;
    }
    let to_piece = |piece: &[Pos2]| {
        let along =
            ((at - piece[0]).dot(piece[1] - piece[0]) / piece[0].distance_sq(piece[1]).max(1e-6)).clamp(0.0, 1.0);
        at.distance(piece[0].lerp(piece[1], along))
    };
    let points = path.detour.clone().unwrap_or_else(|| sampled(curve));
    points.windows(2).map(to_piece).reduce(f32::min).filter(|distance| *distance <= within)
}
