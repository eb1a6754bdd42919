//! The game's small line charts, as [`egui_plot`] draws them.

use std::ops::RangeInclusive;

use egui::{Color32, FontId, Role, Sense, Ui, WidgetInfo};

use crate::base::Value;
use crate::ui::theme;

use egui_plot::{AxisHints, GridMark, Line, Plot, PlotBounds, Points, VLine};

/// Larger values are drawn at this height, so that the span between two is always finite.
const HIGHEST: f64 = 1e300;
/// Above and below the values, as a share of their span. The labels at the ends need it.
const MARGIN: f64 = 0.16;
/// Room for six digits, so that charts above one another line up.
const AXIS_WIDTH: f32 = 46.0;

/// A plot of fixed width in time, which can be clicked but not moved. Its height takes in zero and every value.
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
        let point = |&(x, y): &(f64, f64)| [x, y.clamp(-HIGHEST, HIGHEST)];
        let heights = series.iter().flat_map(|(points, _)| points.iter().map(|own| point(own)[1]));
        let (low, high) = heights.fold((0.0f64, 0.0f64), |(low, high), y| (low.min(y), high.max(y)));
        let high = if high - low > 1.0 / HIGHEST { high } else { low + 1.0 };
        let left = *self.across.start();
        let right = self.across.end().max(left + 1.0);
        let margin = (high - low) * MARGIN;
        let axis = AxisHints::new_y()
            .formatter(|mark, _| Value::Number(mark.value).brief())
            .tick_label_font(FontId::proportional(11.0))
            .tick_label_color(theme::FAINT)
            .label_spacing(1.0..=2.0)
            .min_thickness(AXIS_WIDTH);
        let plot = Plot::new(self.name)
            .height(self.height)
            .min_size(egui::Vec2::splat(20.0))
            .sense(Sense::click())
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_drag(false)
            .allow_axis_zoom_drag(false)
            .allow_boxed_zoom(false)
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false)
            .show_axes([false, true])
            .show_grid(false)
            .custom_y_axes(vec![axis])
            .y_grid_spacer(|_| [low, high].map(|value| GridMark { value, step_size: high - low }).to_vec());
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max([left, low - margin], [right, high + margin]));
            plot.hline(egui_plot::HLine::new("", 0.0).color(theme::RAISED));
            for &(points, colour) in series {
                for run in points.chunk_by(|a, b| b.0 - a.0 <= self.widest_gap) {
                    let run: Vec<[f64; 2]> = run.iter().map(point).collect();
                    if run.len() == 1 {
                        plot.points(Points::new("", run).radius(2.0).color(colour));
                    } else {
                        plot.line(Line::new("", run).width(1.5).color(colour));
                    }
                }
            }
            if let Some(x) = self.cursor {
                plot.vline(VLine::new("", x).color(theme::TEXT));
            }
        });
        shown.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, self.name));
        if !shown.response.clicked() {
            return None;
        }
        Some(shown.transform.value_from_position(shown.response.interact_pointer_pos()?).x.clamp(left, right))
    }
}
