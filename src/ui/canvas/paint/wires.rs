//! Paints wires and links.

use egui::{Align2, Color32, Mesh, Pos2, Rect, Role, Shape, Stroke, Vec2, vec2};

use super::{CanvasPainter, problem_colour};
use crate::app::Selection;
use crate::design::Wire;
use crate::ui::canvas::change_marks::colour_of_change;
use crate::ui::canvas::geometry::{WirePath, curve, sampled};
use crate::ui::canvas::hit::{HitTarget, PIN_ZOOM};
use crate::ui::canvas::live_overlay::{LiveOverlay, WireHighlight};
use crate::ui::theme;
use crate::ui::widgets::name_area;

/// With more wires in view than this, they are drawn as straight lines.
const MOST_CURVES: usize = 700;

/// Where a wire's label goes.
fn middle(points: &[Pos2]) -> Pos2 {
    points[(points.len() - 1) / 2].lerp(points[points.len() / 2], 0.5)
}

impl CanvasPainter<'_> {
    fn visible_curve(&self, path: &WirePath) -> Option<[Pos2; 4]> {
        let curve = curve(self.on_screen(path.ends[0]), self.on_screen(path.ends[1]), path.bow, self.zoom);
        let bounds = self
            .detour(path)
            .map_or_else(|| Rect::from_points(&curve), |points| self.scene.transform * Rect::from_points(points));
        bounds.expand(4.0).intersects(self.scene.rect).then_some(curve)
    }

    /// It has none while an end is being dragged.
    fn detour<'s>(&self, path: &'s WirePath) -> Option<&'s [Pos2]> {
        let is_dragged = self.shift != Vec2::ZERO && path.ends.iter().any(|end| self.selected[end.part]);
        if is_dragged { None } else { path.detour.as_deref() }
    }

    fn points(&self, path: &WirePath, curve: [Pos2; 4]) -> Vec<Pos2> {
        self.detour(path)
            .map_or_else(|| sampled(curve), |points| points.iter().map(|&point| self.scene.transform * point).collect())
    }

    pub(super) fn link(&self, link: &WirePath) {
        let Some(curve) = self.visible_curve(link) else { return };
        let chosen = *self.scene.selection == Selection::Link(link.index);
        let lit = chosen
            || self.scene.hover == HitTarget::Link(link.index)
            || link.ends.iter().any(|end| self.selected[end.part]);
        let is_marked = self.scene.live.is_some_and(|live| link.ends.iter().all(|end| live.is_marked(end.part)));
        let (lit, usual) = if is_marked { (true, theme::VALUE) } else { (lit, theme::LINK) };
        let colour = if chosen { theme::SELECTED } else { link.worst.map_or(usual, problem_colour) };
        let change = self.scene.change_marks.and_then(|change_marks| change_marks.links.get(&link.index).copied());
        let (lit, colour) = change.map_or((lit, colour), |change| (true, colour_of_change(change)));
        // A cable with a core, so that it differs from a wire in more than colour.
        let points = self.points(link, curve);
        let width = (7.0 * self.zoom).max(3.0);
        let middle = middle(&points);
        self.painter
            .line(points.clone(), Stroke::new(width, theme::mix(theme::VOID, colour, if lit { 0.9 } else { 0.45 })));
        self.painter.line(points, Stroke::new(width * 0.3, theme::VOID));
        if let Some(change) = change {
            self.change_badge(change, middle);
        }
        name_area(self.ui, Rect::from_center_size(middle, Vec2::splat(6.0)), Role::GraphicsObject, || {
            let link = &self.scene.analysis.design().sheet.links[link.index];
            format!("link {} to {}", link.interconnect, link.to)
        });
    }

    /// Returns the wires that need a label, and where.
    pub(super) fn wires(&self) -> Vec<(&Wire, Pos2)> {
        let visible: Vec<_> =
            self.scene.geometry.wires.iter().filter_map(|path| Some((path, self.visible_curve(path)?))).collect();
        let is_crowded = visible.len() > MOST_CURVES;
        let mut straight = Mesh::default();
        let mut labelled = Vec::new();
        for (path, curve) in visible {
            let chosen = *self.scene.selection == Selection::Wire(path.index);
            let lit = chosen || self.scene.hover == HitTarget::Wire(path.index);
            let own = theme::of_type(path.ty);
            let highlight = self.scene.live.map(|live| live.wire(path.index));
            let change = self.scene.change_marks.and_then(|change_marks| change_marks.wires.get(&path.index).copied());
            let colour = match (&highlight, path.worst) {
                _ if self.scene.change_marks.is_some() => change.map_or(theme::LINE, colour_of_change),
                (Some(highlight), _) => {
                    highlight.colour.unwrap_or(theme::mix(theme::VOID, own, 0.28 + 0.72 * highlight.heat))
                }
                _ if chosen => theme::SELECTED,
                (_, Some(severity)) => problem_colour(severity),
                _ if lit || path.ends.iter().any(|end| self.selected[end.part]) => own,
                _ => theme::mix(theme::VOID, own, 0.72),
            };
            let lit = lit || change.is_some() || highlight.as_ref().is_some_and(|highlight| highlight.colour.is_some());
            if is_crowded && !lit {
                let first = straight.vertices.len() as u32;
                let across = (curve[3] - curve[0]).normalized().rot90() * 0.5;
                for corner in [curve[0] + across, curve[0] - across, curve[3] + across, curve[3] - across] {
                    straight.colored_vertex(corner, colour);
                }
                straight.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
                continue;
            }
            let wire = &self.scene.analysis.design().sheet.wires[path.index];
            let points = self.points(path, curve);
            let stroke = Stroke::new((if lit { 3.5 } else { 2.0 } * self.zoom).max(1.2), colour);
            let middle = middle(&points);
            let early = points[points.len() / 4];
            if let Some(highlight) = highlight {
                self.pulses(&points, &highlight, colour);
            }
            if wire.delayed {
                let dash = (8.0 * self.zoom).max(4.0).max(curve[0].distance(curve[3]) / 200.0);
                self.painter.extend(Shape::dashed_line(&points, stroke, dash, dash * 0.7));
            } else {
                self.painter.line(points, stroke);
            }
            if let Some(change) = change {
                self.change_badge(change, early);
            }
            if self.zoom >= PIN_ZOOM {
                name_area(self.ui, Rect::from_center_size(middle, Vec2::splat(6.0)), Role::GraphicsObject, || {
                    format!("wire {} to {}", wire.from, wire.to)
                });
                labelled.push((wire, middle));
            }
        }
        self.painter.add(straight);
        labelled
    }

    /// Beads that run along a wire while it carries something, and the mark of a breakpoint.
    fn pulses(&self, points: &[Pos2], highlight: &WireHighlight, colour: Color32) {
        let along = |share: f32| {
            let place = share * (points.len() - 1) as f32;
            points[place as usize].lerp(points[(place as usize + 1).min(points.len() - 1)], place.fract())
        };
        let phase = self.scene.live.map_or(0.0, LiveOverlay::phase) / 40.0;
        let dots: &[f32] = if highlight.heat > 0.0 { &[0.0, 0.33, 0.67] } else { &[] };
        for dot in dots {
            self.painter.circle_filled(
                along((phase + dot).fract()),
                (4.5 * self.zoom).max(2.4) * highlight.heat.sqrt(),
                theme::mix(colour, Color32::WHITE, 0.35),
            );
        }
        if highlight.has_stop {
            self.painter.circle(along(0.3), (8.0 * self.zoom).max(5.0), theme::ERROR, Stroke::new(1.5, theme::TEXT));
        }
    }

    pub(super) fn wire_label(&self, wire: &Wire, at: Pos2) {
        let mut facts: Vec<String> = wire.value.iter().map(|value| format!("= {}", value.spelled())).collect();
        facts.extend(wire.source.iter().map(|source| format!("= {source}")));
        facts.extend((wire.priority != 0).then(|| format!("priority {}", wire.priority)));
        facts.extend(
            (!wire.modes.is_empty())
                .then(|| format!("in {}", wire.modes.iter().map(|mode| &*mode.pin).collect::<Vec<_>>().join(" or "))),
        );
        facts.extend(wire.delayed.then(|| "next tick".to_owned()));
        if !facts.is_empty() {
            let plate = self.painter.add(Shape::Noop);
            let rect = self
                .text(at, Align2::CENTER_CENTER, &facts.join(", "), 11.5, theme::TEXT, 170.0)
                .expand2(vec2(6.0, 2.0) * self.zoom);
            self.painter.set(plate, Shape::rect_filled(rect, 8.0 * self.zoom, theme::RAISED));
        }
    }
}
