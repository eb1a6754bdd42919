//! Paints a sheet. Only what is in view is painted, and with less detail the further out the zoom is.

mod parts;
mod wires;

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Align2, Color32, Galley, Painter, Pos2, Rect, Role, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::change_marks::{ChangeMarks, colour_of_change, icon_of_change};
use super::geometry::{FRAME_TITLE, Geometry, PORT_LABEL, WireEnd, curve, sampled};
use super::hit::{HitTarget, PinAt};
use super::live_overlay::LiveOverlay;
use super::{CanvasGesture, shift_between};
use crate::app::Selection;
use crate::base::Severity;
use crate::design::{ChangeKind, Side};
use crate::ui::theme;
use crate::ui::widgets::{clipped_text, fitted_text, gesture_hint, icons, name_area};
use crate::wiring::Analysis;

/// Below this zoom a part is a plain rectangle.
const TITLE_ZOOM: f32 = 0.2;
const FRAME_TITLE_ROWS: usize = 3;
const GRID: f32 = 100.0;

/// All that is painted on a canvas in one frame.
pub(super) struct CanvasScene<'a> {
    pub rect: Rect,
    pub transform: TSTransform,
    pub analysis: &'a Analysis,
    pub geometry: &'a Geometry,
    pub selection: &'a Selection,
    pub gesture: CanvasGesture,
    pub hover: HitTarget,
    /// On the sheet.
    pub pointer: Option<Pos2>,
    pub hint: &'a str,
    /// What the sheet is doing, if it is running.
    pub live: Option<&'a LiveOverlay<'a>>,
    /// What has changed, if it is two versions at once.
    pub change_marks: Option<&'a ChangeMarks>,
}

impl<'a> CanvasScene<'a> {
    /// With nothing selected, and no pointer.
    pub fn still(rect: Rect, transform: TSTransform, analysis: &'a Analysis, geometry: &'a Geometry) -> Self {
        let selection = &Selection::Nothing;
        let gesture = CanvasGesture::Idle;
        let hover = HitTarget::Nothing;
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
            change_marks: None,
        }
    }
}

pub(super) fn sheet(ui: &Ui, scene: &CanvasScene) {
    let selected: Vec<bool> =
        scene.analysis.sheets[0].parts.iter().map(|part| scene.selection.has(&part.name)).collect();
    let shift = match (scene.gesture, scene.pointer) {
        (CanvasGesture::Moving(start), Some(pointer)) => shift_between(start, pointer),
        _ => Vec2::ZERO,
    };
    let painter =
        CanvasPainter { ui, painter: ui.painter_at(scene.rect), scene, zoom: scene.transform.scaling, selected, shift };
    painter.backdrop();
    let titles = painter.frames();
    for link in &scene.geometry.links {
        painter.link(link);
    }
    let labelled = painter.wires();
    for (rect, title) in titles {
        painter.painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 3.0, theme::mix(theme::VOID, theme::ACCENT, 0.05));
        painter.painter.galley(rect.min, title, theme::ACCENT);
    }
    painter.border();
    painter.parts();
    for (wire, at) in labelled {
        painter.wire_label(wire, at);
    }
    painter.gesture();
}

struct CanvasPainter<'a> {
    ui: &'a Ui,
    painter: Painter,
    scene: &'a CanvasScene<'a>,
    zoom: f32,
    /// By part.
    selected: Vec<bool>,
    /// How far the selected parts have been dragged.
    shift: Vec2,
}

fn problem_colour(severity: Severity) -> Color32 {
    if severity == Severity::Error { theme::ERROR } else { theme::WARNING }
}

impl CanvasPainter<'_> {
    fn on_screen(&self, WireEnd { part, at }: WireEnd) -> Pos2 {
        self.scene.transform * if self.selected[part] { at + self.shift } else { at }
    }

    fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32, width: f32) -> Rect {
        clipped_text(&self.painter, at, anchor, text, size * self.zoom, colour, width * self.zoom)
    }

    fn backdrop(&self) {
        let CanvasScene { rect, transform, geometry, .. } = *self.scene;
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
        for x in lines(transform.translation.x, rect.x_range()) {
            self.painter.vline(x, rect.y_range(), stroke);
        }
        for y in lines(transform.translation.y, rect.y_range()) {
            self.painter.hline(rect.x_range(), y, stroke);
        }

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

    /// Returns their titles, to be painted over the wires.
    fn frames(&self) -> Vec<(Rect, Arc<Galley>)> {
        let CanvasScene { geometry, analysis, transform, .. } = *self.scene;
        let mut titles = Vec::new();
        for (index, frame) in analysis.design().sheet.frames.iter().enumerate() {
            let whole = geometry.frame(index, |part| if self.selected[part] { self.shift } else { Vec2::ZERO });
            let Some(rect) = whole.map(|whole| transform * whole).filter(|rect| rect.intersects(self.scene.rect))
            else {
                continue;
            };
            let is_lit =
                *self.scene.selection == Selection::Frame(index) || self.scene.hover == HitTarget::Frame(index);
            let stroke = Stroke::new(1.5, theme::mix(theme::VOID, theme::ACCENT, if is_lit { 1.0 } else { 0.3 }));
            let fill = theme::ACCENT.gamma_multiply(0.05);
            if self.zoom < TITLE_ZOOM {
                self.painter.rect(rect, 10.0 * self.zoom, fill, stroke, StrokeKind::Inside);
                continue;
            }
            let (size, width) = (11f32.clamp(16.0 * self.zoom, 28.0 * self.zoom), rect.width() - 24.0 * self.zoom);
            let title = fitted_text(&self.painter, &frame.title, size, theme::ACCENT, width, FRAME_TITLE_ROWS);
            // A title of several rows makes its frame taller.
            let row = title.size().y / title.rows.len().max(1) as f32;
            let rect = rect.with_min_y(rect.top() + row - title.size().y);
            self.painter.rect(rect, 10.0 * self.zoom, fill, stroke, StrokeKind::Inside);
            let at = rect.min + vec2(14.0 * self.zoom, (FRAME_TITLE * self.zoom - row) / 2.0);
            let place = Rect::from_min_size(at, title.size());
            let last_row = place.with_min_y(place.bottom() - row);
            name_area(self.ui, last_row, Role::GraphicsObject, || format!("frame {}", frame.title));
            titles.push((place, title));
        }
        titles
    }

    fn change_badge(&self, change: ChangeKind, at: Pos2) {
        let radius = (11.0 * self.zoom).max(7.0);
        self.painter.circle_filled(at, radius, colour_of_change(change));
        icons::paint(
            &self.painter,
            Rect::from_center_size(at, Vec2::splat(radius * 1.3)),
            icon_of_change(change),
            theme::VOID,
        );
    }

    fn border(&self) {
        let (Some(border), Some(lsi)) = (self.scene.geometry.border, self.scene.analysis.design().lsi()) else {
            return;
        };
        let rect = self.scene.transform * border;
        let inviting = matches!(self.scene.gesture, CanvasGesture::Wiring(_));
        let colour = if inviting && self.scene.hover == HitTarget::Border {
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
            let part = self.scene.geometry.parts.len() + border_side as usize;
            let side = border_side.opposite();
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

    fn gesture(&self) {
        let CanvasScene { transform, geometry, analysis, .. } = *self.scene;
        let Some(pointer) = self.scene.pointer else { return };
        match self.scene.gesture {
            CanvasGesture::Boxing(start) => {
                let stroke = Stroke::new(1.0, theme::ACCENT);
                self.painter.rect(
                    transform * Rect::from_two_pos(start, pointer),
                    2.0,
                    theme::ACCENT.gamma_multiply(0.08),
                    stroke,
                    StrokeKind::Inside,
                );
            }
            CanvasGesture::Wiring(from) => {
                let tip = match self.scene.hover {
                    HitTarget::Pin(to) if to.side != from.side => geometry.pin(to.part, to.side, to.pin),
                    _ => pointer,
                };
                let fixed = transform * geometry.pin(from.part, from.side, from.pin);
                let tip = transform * tip;
                let curve = if from.side == Side::Out {
                    curve(fixed, tip, 0.0, self.zoom)
                } else {
                    curve(tip, fixed, 0.0, self.zoom)
                };
                self.painter.line(sampled(curve), Stroke::new(2.5, theme::of_type(from.pin(analysis).ty)));
            }
            CanvasGesture::Linking(_, start) => {
                self.painter.line_segment([transform * start, transform * pointer], Stroke::new(5.0, theme::LINK));
            }
            CanvasGesture::Idle | CanvasGesture::Panning | CanvasGesture::Moving(_) => {}
        }
    }
}
