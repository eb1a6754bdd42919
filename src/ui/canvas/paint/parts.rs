//! Paints parts and their pins.

use egui::{Align2, Color32, CornerRadius, Mesh, Pos2, Rect, Role, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::{CanvasPainter, CanvasScene, TITLE_ZOOM, problem_colour};
use crate::actions::layout::{HEADER_HEIGHT, PART_WIDTH, ROW_HEIGHT};
use crate::base::{Severity, Value};
use crate::design::Side;
use crate::ui::canvas::CanvasGesture;
use crate::ui::canvas::change_marks::colour_of_change;
use crate::ui::canvas::geometry::WireEnd;
use crate::ui::canvas::hit::{HitTarget, PIN_ZOOM, PinAt};
use crate::ui::canvas::live_overlay::LiveOverlay;
use crate::ui::theme;
use crate::ui::widgets::{self, icons, name_area};
use crate::wiring;

impl CanvasPainter<'_> {
    pub(super) fn parts(&self) {
        let mut blocks = Mesh::default();
        for (index, (shown, part)) in
            self.scene.geometry.parts.iter().zip(&self.scene.analysis.sheets[0].parts).enumerate()
        {
            let rect = Rect::from_min_size(
                self.on_screen(WireEnd { part: index, at: shown.rect.min }),
                shown.rect.size() * self.zoom,
            );
            if !rect.expand(10.0).intersects(self.scene.rect) {
                continue;
            }
            let change = self.scene.change_marks.and_then(|change_marks| change_marks.parts.get(&index).copied());
            let outline = match self.scene.live {
                _ if self.scene.change_marks.is_some() => change.map(colour_of_change),
                Some(live) => live.outline(index),
                None if self.selected[index] => Some(theme::SELECTED),
                None => shown.worst.map(problem_colour),
            };
            if self.zoom < TITLE_ZOOM {
                blocks.add_colored_rect(
                    rect,
                    outline.unwrap_or_else(|| theme::mix(theme::CARD, theme::of_family(part.component.family), 0.5)),
                );
            } else {
                self.part(index, rect, outline);
                if let Some(change) = change {
                    self.change_badge(change, rect.right_top());
                }
            }
        }
        self.painter.add(blocks);
    }

    fn part(&self, index: usize, rect: Rect, outline: Option<Color32>) {
        let shown = &self.scene.geometry.parts[index];
        let part = &self.scene.analysis.sheets[0].parts[index];
        let zoom = self.zoom;
        let tint = theme::of_family(part.component.family);
        let is_chip = matches!(part.role, wiring::Role::Chip(_));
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
        widgets::name_part_or_pin(self.ui, header, "part", || &part.name);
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
                icons::paint(&self.painter, icon, &part.component.icon, theme::mix(theme::CARD, tint, 0.7));
            }
            return;
        }

        let inside = |x: f32, y: f32| rect.min + vec2(x, y) * zoom;
        icons::paint(
            &self.painter,
            Rect::from_center_size(inside(20.0, 20.0), Vec2::splat(21.0 * zoom)),
            &part.component.icon,
            theme::mix(tint, theme::TEXT, 0.35),
        );
        let kind = part
            .default
            .as_ref()
            .map_or_else(|| part.component.title.to_string(), |default| format!("Interconnect: {}", default.title));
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
        let CanvasScene { analysis, geometry, .. } = self.scene;
        let shown = &geometry.parts[index];
        let part = &analysis.sheets[0].parts[index];
        let set = &analysis.design().sheet.parts[index].set;
        let row = |row: usize, x: f32| {
            pos2(rect.left() + x * self.zoom, rect.top() + (geometry.row_y(index, row) - shown.rect.top()) * self.zoom)
        };
        let in_view = |at: Pos2| self.scene.rect.y_range().expand(ROW_HEIGHT).contains(at.y);
        for (line, setting) in part.component.settings.iter().enumerate() {
            let value = set.get(&setting.name).unwrap_or(&setting.default);
            let text = if value.ty() == crate::base::Type::Text {
                value.to_string()
            } else {
                format!("{}: {value}", setting.name)
            };
            self.text(row(line, 12.0), Align2::LEFT_CENTER, &text, 12.5, theme::VALUE, PART_WIDTH - 20.0);
        }
        let mut taken = vec![0.0; shown.rows.first_interconnect()];
        for (pin, output) in part
            .component
            .outputs
            .iter()
            .enumerate()
            .filter(|(pin, _)| in_view(row(shown.rows.first_output + pin, 0.0)))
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
            part.component.inputs.iter().enumerate().filter(|(pin, _)| in_view(row(shown.rows.settings + pin, 0.0)))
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
        for (line, interconnect) in (shown.rows.first_interconnect()..)
            .zip(shown.rows.interconnects.iter().map(|&interconnect| &analysis.netlist.interconnects[interconnect]))
        {
            let path = analysis.netlist.path_in(interconnect.instance, &interconnect.name);
            let strip =
                Rect::from_center_size(row(line, PART_WIDTH / 2.0), vec2(PART_WIDTH, ROW_HEIGHT - 2.0) * self.zoom);
            let colour =
                if interconnect.link.is_some() { theme::mix(theme::LINK, theme::TEXT, 0.4) } else { theme::WARNING };
            self.painter.rect_filled(strip, 0.0, theme::mix(theme::CARD, theme::LINK, 0.14));
            let icon = analysis.interconnect(interconnect).1.default.as_ref().map_or("plug", |default| &default.icon);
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
                &format!("{name}{}", if interconnect.link.is_some() { "" } else { " (unlinked)" }),
                12.5,
                colour,
                PART_WIDTH - 38.0,
            );
            name_area(self.ui, strip, Role::GraphicsObject, || format!("interconnect {path}"));
        }
    }

    pub(super) fn pin(&self, pin: PinAt, at: Pos2, radius: f32, wired: bool) {
        let ty = pin.pin(self.scene.analysis).ty;
        let radius = (radius * self.zoom).max(3.0);
        let suits = |from: PinAt| from.side != pin.side && from.pin(self.scene.analysis).ty == ty;
        if let Some(live) = self.scene.live {
            self.pin_value(live, pin, at, radius);
        }
        if self.scene.hover == HitTarget::Pin(pin)
            || matches!(self.scene.gesture, CanvasGesture::Wiring(from) if suits(from))
        {
            self.painter.circle_filled(
                at,
                radius * 2.0,
                theme::of_type(ty).gamma_multiply(if self.scene.hover == HitTarget::Pin(pin) { 0.5 } else { 0.2 }),
            );
        }
        icons::pin(&self.painter, at, radius, ty, wired);
        let area = Rect::from_center_size(at, Vec2::splat(2.0 * radius));
        widgets::name_part_or_pin(self.ui, area, pin.side.noun(), || pin.named(self.scene.analysis));
    }

    fn pin_value(&self, live: &LiveOverlay, pin: PinAt, at: Pos2, radius: f32) {
        if live.is_chosen(pin) {
            self.painter.circle_stroke(at, radius * 1.9, Stroke::new(2.0, theme::SELECTED));
        }
        if pin.side == Side::In || self.zoom < PIN_ZOOM {
            return;
        }
        let Some((value, is_fresh)) = live.value(pin) else { return };
        let text = value.brief();
        let plate = self.painter.add(Shape::Noop);
        let ink = if is_fresh && value != Value::Bool(false) { theme::VALUE } else { theme::FAINT };
        let rect = self.text(at + vec2(radius + 5.0 * self.zoom, 0.0), Align2::LEFT_CENTER, &text, 12.5, ink, 84.0);
        self.painter.set(
            plate,
            Shape::rect_filled(rect.expand2(vec2(3.0, 0.0) * self.zoom), 3.0, theme::VOID.gamma_multiply(0.85)),
        );
        name_area(self.ui, rect, Role::GraphicsObject, || {
            format!("value {} is {text}", pin.named(self.scene.analysis))
        });
    }
}
