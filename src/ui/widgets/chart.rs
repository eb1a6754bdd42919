//! A small line chart.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Pos2, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::base::Value;
use crate::ui::{theme, widgets};

pub struct Chart<'a> {
    pub name: &'a str,
    pub across: RangeInclusive<f64>,
    pub cursor: Option<f64>,
    pub height: f32,
    /// Points further apart than this are not joined.
    pub widest_gap: f64,
}

impl Chart<'_> {
    /// Each series is its points, from left to right, and its colour. Returns the place that is being clicked.
    pub fn show(&self, ui: &mut Ui, series: &[(&[(f64, f64)], Color32)]) -> Option<f64> {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), self.height), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, self.name));
        let painter = ui.painter_at(rect);
        let inner = rect.shrink(5.0);
        painter.rect_filled(rect, 4.0, theme::VOID);
        let heights = series.iter().flat_map(|(points, _)| points.iter().map(|(_, y)| *y));
        let (low, high) = heights.fold((0.0f64, 0.0f64), |(low, high), y| (low.min(y), high.max(y)));
        let high = if high > low { high } else { low + 1.0 };
        let left = *self.across.start();
        let width = (self.across.end() - self.across.start()).max(1e-9);
        let x_of = |x: f64| inner.left() + inner.width() * ((x - left) / width) as f32;
        let place = |&(x, y): &(f64, f64)| -> Pos2 {
            pos2(x_of(x), inner.bottom() - inner.height() * ((y / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0)) as f32)
        };
        painter.hline(rect.x_range(), place(&(0.0, 0.0)).y, Stroke::new(1.0, theme::RAISED));
        for (points, colour) in series {
            for run in points.chunk_by(|a, b| b.0 - a.0 <= self.widest_gap) {
                match run {
                    [alone] => painter.circle_filled(place(alone), 2.0, *colour),
                    _ => painter.line(run.iter().map(place).collect(), Stroke::new(1.5, *colour)),
                };
            }
        }
        self.cursor.iter().for_each(|&x| _ = painter.vline(x_of(x), rect.y_range(), Stroke::new(1.0, theme::TEXT)));
        for (value, at, anchor) in
            [(high, inner.left_top(), Align2::LEFT_TOP), (low, inner.left_bottom(), Align2::LEFT_BOTTOM)]
        {
            widgets::clipped_text(&painter, at, anchor, &Value::Number(value).brief(), 11.0, theme::FAINT, 80.0);
        }
        let pointer = response.interact_pointer_pos().filter(|_| response.clicked())?;
        Some(left + width * f64::from(((pointer.x - inner.left()) / inner.width()).clamp(0.0, 1.0)))
    }
}
