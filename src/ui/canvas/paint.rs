//! Paints a sheet. Only what is in view is painted, and with less detail the further out the zoom is.

use egui::emath::TSTransform;
use egui::{
    Align2, Color32, CornerRadius, Mesh, Painter, Pos2, Rect, Role, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use super::compared::{Fates, colour_of_fate, icon_of_fate};
use super::geometry::{Anchor, FRAME_TITLE, Geometry, PORT_LABEL, Strand, curve, sampled};
use super::hit::{Hit, PIN_ZOOM, PinAt};
use super::live::{Glow, Overlay};
use super::{Gesture, snapped};
use crate::actions::layout::{HEADER_HEIGHT, PART_WIDTH, ROW_HEIGHT};
use crate::base::{Severity, Value};
use crate::design::{Fate, Side, Wire};
use crate::ui::editor::Selection;
use crate::ui::widgets::{clipped_text, gesture_hint, name_area};
use crate::ui::{icons, theme};
use crate::wiring::{self, Analysis};

/// Below this zoom a part is a plain rectangle.
const TITLE_ZOOM: f32 = 0.2;
/// With more wires in view than this, they are drawn as straight lines.
const MOST_CURVES: usize = 700;
const GRID: f32 = 100.0;

pub(super) struct Scene<'a> {
    pub rect: Rect,
    pub transform: TSTransform,
    pub analysis: &'a Analysis,
    pub geometry: &'a Geometry,
    pub selection: &'a Selection,
    pub gesture: Gesture,
    pub hover: Hit,
    /// On the sheet.
    pub pointer: Option<Pos2>,
    pub hint: &'a str,
    /// What the sheet is doing, if it is running.
    pub live: Option<&'a Overlay<'a>>,
    /// What has changed, if it is two versions at once.
    pub fates: Option<&'a Fates>,
}

impl<'a> Scene<'a> {
    /// With nothing selected, and no pointer.
    pub fn still(rect: Rect, transform: TSTransform, analysis: &'a Analysis, geometry: &'a Geometry) -> Self {
        let (selection, gesture, hover) = (&Selection::Nothing, Gesture::Idle, Hit::Nothing);
        Self {
            rect,
            transform,
            analysis,
            geometry,
            selection,
            gesture,
            hover,
            pointer: None,
            hint: "",
            live: None,
            fates: None,
        }
    }
}

pub(super) fn sheet(ui: &Ui, scene: &Scene) {
    let selected: Vec<bool> =
        scene.analysis.sheets[0].parts.iter().map(|part| scene.selection.has(&part.name)).collect();
    let shift = match (scene.gesture, scene.pointer) {
        (Gesture::Moving(start), Some(pointer)) => snapped((pointer - start).to_pos2()).to_vec2(),
        _ => Vec2::ZERO,
    };
    let brush = Brush { ui, painter: ui.painter_at(scene.rect), scene, zoom: scene.transform.scaling, selected, shift };
    brush.backdrop();
    brush.frames();
    scene.geometry.links.iter().for_each(|link| brush.link(link));
    let labelled = brush.wires();
    brush.border();
    brush.parts();
    labelled.into_iter().for_each(|(wire, at)| brush.wire_label(wire, at));
    brush.gesture();
}

struct Brush<'a> {
    ui: &'a Ui,
    painter: Painter,
    scene: &'a Scene<'a>,
    zoom: f32,
    /// By part.
    selected: Vec<bool>,
    /// How far the selected parts have been dragged.
    shift: Vec2,
}

fn problem_colour(severity: Severity) -> Color32 {
    if severity == Severity::Error { theme::ERROR } else { theme::WARNING }
}

/// Where a wire's label goes.
fn middle(points: &[Pos2]) -> Pos2 {
    points[(points.len() - 1) / 2].lerp(points[points.len() / 2], 0.5)
}

impl Brush<'_> {
    fn on_screen(&self, Anchor { part, at }: Anchor) -> Pos2 {
        self.scene.transform * if self.selected[part] { at + self.shift } else { at }
    }

    fn visible_curve(&self, strand: &Strand) -> Option<[Pos2; 4]> {
        let curve = curve(self.on_screen(strand.ends[0]), self.on_screen(strand.ends[1]), strand.bow, self.zoom);
        let bounds = self
            .detour(strand)
            .map_or_else(|| Rect::from_points(&curve), |points| self.scene.transform * Rect::from_points(points));
        bounds.expand(4.0).intersects(self.scene.rect).then_some(curve)
    }

    /// It has none while an end is being dragged.
    fn detour<'s>(&self, strand: &'s Strand) -> Option<&'s [Pos2]> {
        strand
            .detour
            .as_deref()
            .filter(|_| self.shift == Vec2::ZERO || strand.ends.iter().all(|end| !self.selected[end.part]))
    }

    fn points(&self, strand: &Strand, curve: [Pos2; 4]) -> Vec<Pos2> {
        self.detour(strand)
            .map_or_else(|| sampled(curve), |points| points.iter().map(|&point| self.scene.transform * point).collect())
    }

    fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32, width: f32) -> Rect {
        clipped_text(&self.painter, at, anchor, text, size * self.zoom, colour, width * self.zoom)
    }

    fn backdrop(&self) {
        let Scene { rect, transform, geometry, .. } = *self.scene;
        self.painter.rect_filled(rect, 0.0, theme::VOID);
        if let Some(border) = geometry.border {
            self.painter.rect_filled(transform * border, 14.0 * self.zoom, theme::mix(theme::VOID, theme::LINK, 0.05));
        }
        let step = GRID * self.zoom * 4f32.powf((0.4 / self.zoom).log(4.0).ceil().max(0.0));
        let lines = |origin: f32, range: egui::Rangef| {
            (0..=(range.span() / step) as u32)
                .map(move |line| range.min + (origin - range.min).rem_euclid(step) + line as f32 * step)
        };
        let stroke = Stroke::new(1.0, Color32::from_white_alpha(7));
        lines(transform.translation.x, rect.x_range()).for_each(|x| _ = self.painter.vline(x, rect.y_range(), stroke));
        lines(transform.translation.y, rect.y_range()).for_each(|y| _ = self.painter.hline(rect.x_range(), y, stroke));

        gesture_hint(&self.painter, rect, self.scene.hint);
        if geometry.parts.is_empty() && !self.scene.hint.is_empty() {
            clipped_text(
                &self.painter,
                rect.center(),
                Align2::CENTER_CENTER,
                "Drag parts here from the list at the left.",
                16.0,
                theme::FAINT,
                rect.width(),
            );
        }
    }

    fn frames(&self) {
        let Scene { geometry, analysis, transform, .. } = *self.scene;
        for (index, frame) in analysis.design().sheet.frames.iter().enumerate() {
            let whole = geometry.frame(index, |part| if self.selected[part] { self.shift } else { Vec2::ZERO });
            let Some(rect) = whole.map(|whole| transform * whole).filter(|rect| rect.intersects(self.scene.rect))
            else {
                continue;
            };
            let is_lit = *self.scene.selection == Selection::Frame(index) || self.scene.hover == Hit::Frame(index);
            let stroke = Stroke::new(1.5, theme::mix(theme::VOID, theme::ACCENT, if is_lit { 1.0 } else { 0.3 }));
            self.painter.rect(rect, 10.0 * self.zoom, theme::ACCENT.gamma_multiply(0.05), stroke, StrokeKind::Inside);
            if self.zoom >= TITLE_ZOOM {
                let (at, size) =
                    (rect.min + vec2(14.0, FRAME_TITLE / 2.0) * self.zoom, (11.0 / self.zoom).clamp(16.0, 28.0));
                let title = self.text(
                    at,
                    Align2::LEFT_CENTER,
                    &frame.title,
                    size,
                    theme::ACCENT,
                    rect.width() / self.zoom - 24.0,
                );
                name_area(self.ui, title, Role::GraphicsObject, || format!("frame {}", frame.title));
            }
        }
    }

    fn link(&self, link: &Strand) {
        let Some(curve) = self.visible_curve(link) else { return };
        let chosen = *self.scene.selection == Selection::Link(link.index);
        let lit =
            chosen || self.scene.hover == Hit::Link(link.index) || link.ends.iter().any(|end| self.selected[end.part]);
        let is_marked = self.scene.live.is_some_and(|live| link.ends.iter().all(|end| live.is_marked(end.part)));
        let (lit, usual) = if is_marked { (true, theme::VALUE) } else { (lit, theme::LINK) };
        let colour = if chosen { theme::SELECTED } else { link.worst.map_or(usual, problem_colour) };
        let fate = self.scene.fates.and_then(|fates| fates.links.get(&link.index).copied());
        let (lit, colour) = fate.map_or((lit, colour), |fate| (true, colour_of_fate(fate)));
        // A cable with a core, so that it differs from a wire in more than colour.
        let (points, width) = (self.points(link, curve), (7.0 * self.zoom).max(3.0));
        let middle = middle(&points);
        self.painter
            .line(points.clone(), Stroke::new(width, theme::mix(theme::VOID, colour, if lit { 0.9 } else { 0.45 })));
        self.painter.line(points, Stroke::new(width * 0.3, theme::VOID));
        fate.into_iter().for_each(|fate| self.fate_badge(fate, middle));
        name_area(self.ui, Rect::from_center_size(middle, Vec2::splat(6.0)), Role::GraphicsObject, || {
            let link = &self.scene.analysis.design().sheet.links[link.index];
            format!("link {} to {}", link.interconnect, link.to)
        });
    }

    /// Returns the wires that need a label, and where.
    fn wires(&self) -> Vec<(&Wire, Pos2)> {
        let visible: Vec<_> =
            self.scene.geometry.wires.iter().filter_map(|strand| Some((strand, self.visible_curve(strand)?))).collect();
        let is_crowded = visible.len() > MOST_CURVES;
        let (mut straight, mut labelled) = (Mesh::default(), Vec::new());
        for (strand, curve) in visible {
            let chosen = *self.scene.selection == Selection::Wire(strand.index);
            let lit = chosen || self.scene.hover == Hit::Wire(strand.index);
            let (own, glow) = (theme::of_type(strand.ty), self.scene.live.map(|live| live.wire(strand.index)));
            let fate = self.scene.fates.and_then(|fates| fates.wires.get(&strand.index).copied());
            let colour = match (&glow, strand.worst) {
                _ if self.scene.fates.is_some() => fate.map_or(theme::LINE, colour_of_fate),
                (Some(glow), _) => glow.colour.unwrap_or(theme::mix(theme::VOID, own, 0.28 + 0.72 * glow.heat)),
                _ if chosen => theme::SELECTED,
                (_, Some(severity)) => problem_colour(severity),
                _ if lit || strand.ends.iter().any(|end| self.selected[end.part]) => own,
                _ => theme::mix(theme::VOID, own, 0.72),
            };
            let lit = lit || fate.is_some() || glow.as_ref().is_some_and(|glow| glow.colour.is_some());
            if is_crowded && !lit {
                let (first, across) =
                    (straight.vertices.len() as u32, (curve[3] - curve[0]).normalized().rot90() * 0.5);
                [curve[0] + across, curve[0] - across, curve[3] + across, curve[3] - across]
                    .into_iter()
                    .for_each(|corner| straight.colored_vertex(corner, colour));
                straight.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
                continue;
            }
            let wire = &self.scene.analysis.design().sheet.wires[strand.index];
            let (points, stroke) =
                (self.points(strand, curve), Stroke::new((if lit { 3.5 } else { 2.0 } * self.zoom).max(1.2), colour));
            let (middle, early) = (middle(&points), points[points.len() / 4]);
            glow.into_iter().for_each(|glow| self.pulses(&points, &glow, colour));
            if wire.delayed {
                let dash = (8.0 * self.zoom).max(4.0).max(curve[0].distance(curve[3]) / 200.0);
                self.painter.extend(Shape::dashed_line(&points, stroke, dash, dash * 0.7));
            } else {
                self.painter.line(points, stroke);
            }
            fate.into_iter().for_each(|fate| self.fate_badge(fate, early));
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

    fn fate_badge(&self, fate: Fate, at: Pos2) {
        let radius = (11.0 * self.zoom).max(7.0);
        self.painter.circle_filled(at, radius, colour_of_fate(fate));
        icons::paint(
            &self.painter,
            Rect::from_center_size(at, Vec2::splat(radius * 1.3)),
            icon_of_fate(fate),
            theme::VOID,
        );
    }

    /// Beads that run along a wire while it carries something, and the mark of a breakpoint.
    fn pulses(&self, points: &[Pos2], glow: &Glow, colour: Color32) {
        let along = |share: f32| {
            let place = share * (points.len() - 1) as f32;
            points[place as usize].lerp(points[(place as usize + 1).min(points.len() - 1)], place.fract())
        };
        let phase = self.scene.live.map_or(0.0, Overlay::phase) / 40.0;
        for bead in [0.0, 0.33, 0.67].into_iter().filter(|_| glow.heat > 0.0) {
            self.painter.circle_filled(
                along((phase + bead).fract()),
                (4.5 * self.zoom).max(2.4) * glow.heat.sqrt(),
                theme::mix(colour, Color32::WHITE, 0.35),
            );
        }
        if glow.has_stop {
            self.painter.circle(along(0.3), (8.0 * self.zoom).max(5.0), theme::ERROR, Stroke::new(1.5, theme::TEXT));
        }
    }

    fn wire_label(&self, wire: &Wire, at: Pos2) {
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

    fn border(&self) {
        let (Some(border), Some(lsi)) = (self.scene.geometry.border, self.scene.analysis.design().lsi()) else {
            return;
        };
        let (rect, inviting) = (self.scene.transform * border, matches!(self.scene.gesture, Gesture::Wiring(_)));
        let colour = if inviting && self.scene.hover == Hit::Border {
            theme::SELECTED
        } else {
            theme::mix(theme::VOID, theme::LINK, if inviting { 1.0 } else { 0.6 })
        };
        self.painter.rect_stroke(
            rect,
            14.0 * self.zoom,
            Stroke::new((5.0 * self.zoom).max(2.0), colour),
            StrokeKind::Middle,
        );
        let hint = if self.scene.hint.is_empty() { "" } else { "Drag a wire to this border to make a port" };
        clipped_text(
            &self.painter,
            rect.center_top() - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            hint,
            12.5,
            theme::FAINT,
            rect.width(),
        );
        for border_side in Side::BOTH {
            let (part, side) = (self.scene.geometry.parts.len() + border_side as usize, border_side.opposite());
            let (outward, anchor, edge) = if border_side == Side::In {
                (-1.0, Align2::RIGHT_CENTER, rect.left_top())
            } else {
                (1.0, Align2::LEFT_CENTER, rect.right_top())
            };
            name_area(
                self.ui,
                Rect::from_center_size(edge + vec2(0.0, 20.0 * self.zoom), Vec2::splat(6.0)),
                Role::GraphicsObject,
                || format!("{} border", border_side.noun()),
            );
            for (pin, name) in lsi.ports(border_side).keys().enumerate() {
                let at = self.scene.transform * self.scene.geometry.pin(part, side, pin);
                if self.scene.rect.expand(PORT_LABEL).contains(at) {
                    let chosen = matches!(self.scene.selection, Selection::Port(side, port) if *side == border_side && port == name);
                    let size = 15.0f32.max(11.0 / self.zoom).min(30.0);
                    self.text(
                        at + vec2(outward * 16.0 * self.zoom, 0.0),
                        anchor,
                        name,
                        size,
                        if chosen { theme::ACCENT } else { theme::TEXT },
                        PORT_LABEL * size / 15.0,
                    );
                    self.pin(PinAt { part, side, pin }, at, 8.0, true);
                }
            }
        }
    }

    fn parts(&self) {
        let mut blocks = Mesh::default();
        for (index, (shown, part)) in
            self.scene.geometry.parts.iter().zip(&self.scene.analysis.sheets[0].parts).enumerate()
        {
            let rect = Rect::from_min_size(
                self.on_screen(Anchor { part: index, at: shown.rect.min }),
                shown.rect.size() * self.zoom,
            );
            if !rect.expand(10.0).intersects(self.scene.rect) {
                continue;
            }
            let fate = self.scene.fates.and_then(|fates| fates.parts.get(&index).copied());
            let outline = match self.scene.live {
                _ if self.scene.fates.is_some() => fate.map(colour_of_fate),
                Some(live) => live.outline(index),
                None if self.selected[index] => Some(theme::SELECTED),
                None => shown.worst.map(problem_colour),
            };
            if self.zoom < TITLE_ZOOM {
                blocks.add_colored_rect(
                    rect,
                    outline.unwrap_or_else(|| theme::mix(theme::CARD, theme::of_family(part.face.family), 0.5)),
                );
            } else {
                self.part(index, rect, outline);
                fate.into_iter().for_each(|fate| self.fate_badge(fate, rect.right_top()));
            }
        }
        self.painter.add(blocks);
    }

    fn part(&self, index: usize, rect: Rect, outline: Option<Color32>) {
        let (shown, part) = (&self.scene.geometry.parts[index], &self.scene.analysis.sheets[0].parts[index]);
        let (zoom, tint, is_chip) =
            (self.zoom, theme::of_family(part.face.family), matches!(part.role, wiring::Role::Chip(_)));
        let round = (if is_chip { 2.0 } else { 8.0 } * zoom) as u8;
        let header = rect.with_max_y(rect.top() + HEADER_HEIGHT * zoom);
        let edge = if self.scene.hover.part() == Some(index) {
            tint
        } else {
            theme::mix(theme::CARD, tint, if is_chip { 0.6 } else { 0.25 })
        };
        let stroke = outline.map_or(Stroke::new(1.0, edge), |colour| Stroke::new(2.0, colour));
        self.painter.rect(rect, round, theme::CARD, stroke, StrokeKind::Outside);
        let lower = if header == rect { round } else { 0 };
        self.painter.rect_filled(
            header,
            CornerRadius { nw: round, ne: round, sw: lower, se: lower },
            theme::mix(theme::CARD, tint, 0.3),
        );
        name_area(self.ui, header, Role::GraphicsObject, || format!("part {}", part.name));
        if zoom < PIN_ZOOM {
            self.text(
                header.center(),
                Align2::CENTER_CENTER,
                &part.name,
                (10.5 / zoom).min(36.0),
                theme::TEXT,
                PART_WIDTH - 6.0,
            );
            let body = rect.with_min_y(header.bottom());
            if body.height() > 16.0 {
                let icon = Rect::from_center_size(body.center(), Vec2::splat((body.height() - 6.0).min(80.0 * zoom)));
                icons::paint(&self.painter, icon, &part.face.icon, theme::mix(theme::CARD, tint, 0.7));
            }
            return;
        }

        let inside = |x: f32, y: f32| rect.min + vec2(x, y) * zoom;
        icons::paint(
            &self.painter,
            Rect::from_center_size(inside(20.0, 20.0), Vec2::splat(21.0 * zoom)),
            &part.face.icon,
            theme::mix(tint, theme::TEXT, 0.35),
        );
        let kind = part
            .default
            .as_ref()
            .map_or_else(|| part.face.title.to_string(), |default| format!("Interconnect: {}", default.title));
        let (title, subtitle) = if is_chip { (&kind[..], &*part.name) } else { (&*part.name, &kind[..]) };
        let fault = self.scene.live.and_then(|live| live.fault(index));
        let worst = fault.map(|_| Severity::Error).or(shown.worst);
        if fault.is_some() {
            name_area(self.ui, header, Role::GraphicsObject, || format!("fault on {}", part.name));
        }
        let width = PART_WIDTH - if worst.is_some() { 62.0 } else { 44.0 };
        self.text(inside(39.0, 13.0), Align2::LEFT_CENTER, title, 15.0, Color32::WHITE, width);
        self.text(
            inside(39.0, 29.0),
            Align2::LEFT_CENTER,
            subtitle,
            11.5,
            theme::mix(theme::FAINT, theme::TEXT, 0.4),
            PART_WIDTH - 42.0,
        );
        if let Some(severity) = worst {
            let badge = Rect::from_center_size(inside(PART_WIDTH - 13.0, 13.0), Vec2::splat(14.0 * zoom));
            icons::paint(
                &self.painter,
                badge,
                if severity == Severity::Error { "error" } else { "warning" },
                problem_colour(severity),
            );
        }
        self.rows(index, rect);
    }

    fn rows(&self, index: usize, rect: Rect) {
        let Scene { analysis, geometry, .. } = self.scene;
        let (shown, part, set) =
            (&geometry.parts[index], &analysis.sheets[0].parts[index], &analysis.design().sheet.parts[index].set);
        let row = |row: usize, x: f32| {
            pos2(rect.left() + x * self.zoom, rect.top() + (geometry.row_y(index, row) - shown.rect.top()) * self.zoom)
        };
        let in_view = |at: Pos2| self.scene.rect.y_range().expand(ROW_HEIGHT).contains(at.y);
        for (line, setting) in part.face.settings.iter().enumerate() {
            let value = set.get(&setting.name).unwrap_or(&setting.default);
            let text = if value.ty() == crate::base::Type::Text {
                value.to_string()
            } else {
                format!("{}: {value}", setting.name)
            };
            self.text(row(line, 12.0), Align2::LEFT_CENTER, &text, 12.5, theme::VALUE, PART_WIDTH - 20.0);
        }
        let mut taken = vec![0.0; shown.rows.first_socket()];
        for (pin, output) in
            part.face.outputs.iter().enumerate().filter(|(pin, _)| in_view(row(shown.rows.first_output + pin, 0.0)))
        {
            let line = shown.rows.first_output + pin;
            taken[line] = self
                .text(
                    row(line, PART_WIDTH - 12.0),
                    Align2::RIGHT_CENTER,
                    &output.name,
                    13.0,
                    theme::TEXT,
                    PART_WIDTH - 50.0,
                )
                .width()
                / self.zoom;
            self.pin(PinAt { part: index, side: Side::Out, pin }, row(line, PART_WIDTH), 5.5, shown.wired[1][pin]);
        }
        for (pin, input) in
            part.face.inputs.iter().enumerate().filter(|(pin, _)| in_view(row(shown.rows.settings + pin, 0.0)))
        {
            let line = shown.rows.settings + pin;
            let room = PART_WIDTH - 28.0 - taken[line];
            let name = self.text(row(line, 12.0), Align2::LEFT_CENTER, &input.name, 13.0, theme::TEXT, room);
            let held = self.scene.live.and_then(|live| live.value(PinAt { part: index, side: Side::In, pin }));
            let held = held
                .filter(|(value, _)| !matches!(value, Value::Contacts(_)))
                .map(|(value, _)| if value == Value::Event { "!".to_owned() } else { value.brief() });
            if let Some(value) = held.or_else(|| set.get(&input.name).map(Value::spelled)) {
                self.text(
                    name.right_center() + vec2(5.0 * self.zoom, 0.0),
                    Align2::LEFT_CENTER,
                    &value,
                    12.5,
                    theme::VALUE,
                    room - name.width() / self.zoom - 5.0,
                );
            }
            self.pin(PinAt { part: index, side: Side::In, pin }, row(line, 0.0), 5.5, shown.wired[0][pin]);
        }
        for (line, socket) in (shown.rows.first_socket()..)
            .zip(shown.rows.sockets.iter().map(|&socket| &analysis.netlist.sockets[socket]))
        {
            let (path, strip) = (
                analysis.netlist.path_in(socket.instance, &socket.name),
                Rect::from_center_size(row(line, PART_WIDTH / 2.0), vec2(PART_WIDTH, ROW_HEIGHT - 2.0) * self.zoom),
            );
            let colour = if socket.link.is_some() { theme::mix(theme::LINK, theme::TEXT, 0.4) } else { theme::WARNING };
            self.painter.rect_filled(strip, 0.0, theme::mix(theme::CARD, theme::LINK, 0.14));
            let icon = analysis.interconnect(socket).1.default.as_ref().map_or("plug", |default| &default.icon);
            icons::paint(
                &self.painter,
                Rect::from_center_size(row(line, 18.0), Vec2::splat(13.0 * self.zoom)),
                icon,
                colour,
            );
            let name = path.split_once('/').map_or("link", |(_, inner)| inner);
            self.text(
                row(line, 31.0),
                Align2::LEFT_CENTER,
                &format!("{name}{}", if socket.link.is_some() { "" } else { " (unlinked)" }),
                12.5,
                colour,
                PART_WIDTH - 38.0,
            );
            name_area(self.ui, strip, Role::GraphicsObject, || format!("interconnect {path}"));
        }
    }

    fn pin(&self, pin: PinAt, at: Pos2, radius: f32, wired: bool) {
        let (ty, radius) = (pin.pin(self.scene.analysis).ty, (radius * self.zoom).max(3.0));
        let suits = |from: PinAt| from.side != pin.side && from.pin(self.scene.analysis).ty == ty;
        if let Some(live) = self.scene.live {
            self.pin_value(live, pin, at, radius);
        }
        if self.scene.hover == Hit::Pin(pin) || matches!(self.scene.gesture, Gesture::Wiring(from) if suits(from)) {
            self.painter.circle_filled(
                at,
                radius * 2.0,
                theme::of_type(ty).gamma_multiply(if self.scene.hover == Hit::Pin(pin) { 0.5 } else { 0.2 }),
            );
        }
        icons::pin(&self.painter, at, radius, ty, wired);
        name_area(self.ui, Rect::from_center_size(at, Vec2::splat(2.0 * radius)), Role::GraphicsObject, || {
            format!("{} {}", pin.side.noun(), pin.named(self.scene.analysis))
        });
    }

    fn pin_value(&self, live: &Overlay, pin: PinAt, at: Pos2, radius: f32) {
        if live.is_chosen(pin) {
            self.painter.circle_stroke(at, radius * 1.9, Stroke::new(2.0, theme::SELECTED));
        }
        let Some((value, is_fresh)) = live.value(pin).filter(|_| pin.side == Side::Out && self.zoom >= PIN_ZOOM) else {
            return;
        };
        let text = value.brief();
        let (plate, ink) = (
            self.painter.add(Shape::Noop),
            if is_fresh && value != Value::Bool(false) { theme::VALUE } else { theme::FAINT },
        );
        let rect = self.text(at + vec2(radius + 5.0 * self.zoom, 0.0), Align2::LEFT_CENTER, &text, 12.5, ink, 84.0);
        self.painter.set(
            plate,
            Shape::rect_filled(rect.expand2(vec2(3.0, 0.0) * self.zoom), 3.0, theme::VOID.gamma_multiply(0.85)),
        );
        name_area(self.ui, rect, Role::GraphicsObject, || {
            format!("value {} is {text}", pin.named(self.scene.analysis))
        });
    }

    fn gesture(&self) {
        let Scene { transform, geometry, analysis, .. } = *self.scene;
        let Some(pointer) = self.scene.pointer else { return };
        match self.scene.gesture {
            Gesture::Boxing(start) => {
                let stroke = Stroke::new(1.0, theme::ACCENT);
                self.painter.rect(
                    transform * Rect::from_two_pos(start, pointer),
                    2.0,
                    theme::ACCENT.gamma_multiply(0.08),
                    stroke,
                    StrokeKind::Inside,
                );
            }
            Gesture::Wiring(from) => {
                let tip = match self.scene.hover {
                    Hit::Pin(to) if to.side != from.side => geometry.pin(to.part, to.side, to.pin),
                    _ => pointer,
                };
                let (fixed, tip) = (transform * geometry.pin(from.part, from.side, from.pin), transform * tip);
                let curve = if from.side == Side::Out {
                    curve(fixed, tip, 0.0, self.zoom)
                } else {
                    curve(tip, fixed, 0.0, self.zoom)
                };
                self.painter.line(sampled(curve), Stroke::new(2.5, theme::of_type(from.pin(analysis).ty)));
            }
            Gesture::Linking(_, start) => {
                _ = self.painter.line_segment([transform * start, transform * pointer], Stroke::new(5.0, theme::LINK))
            }
            Gesture::Idle | Gesture::Panning | Gesture::Moving(_) => {}
        }
    }
}
