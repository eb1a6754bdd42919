//! The whole match in one strip, marked with hits and deaths. A drag on it winds the match either way.

use egui::{Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::base::{RoverId, TICKS_PER_SECOND, counted};
use crate::runner::Playback;
use crate::ui::arena::hud;
use crate::ui::theme;

/// The strip is never shorter than this, and grows in steps of it, so that marks don't creep as the match goes on.
const SPAN_STEP: u32 = 30 * TICKS_PER_SECOND;
/// With more marks in a column than this, the chosen rover's are not looked for.
const MOST_SEARCHED: usize = 200;
const COLUMN: f32 = 2.0;

pub fn show(ui: &mut Ui, playback: &mut Playback, chosen: Option<RoverId>) {
    ui.horizontal(|ui| {
        ui.label(hud::clock_text(playback.tick()).size(14.0))
            .on_hover_text(format!("{} played", counted(playback.tick() as usize, "tick")));
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click_and_drag());
        let track = rect.shrink2(vec2(5.0, 2.0));
        let end = playback.last_tick.unwrap_or(playback.history().end());
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
        let span = playback.last_tick.unwrap_or((end / SPAN_STEP + 1) * SPAN_STEP).max(1) as f32;
        let tick_at = |x: f32| (((x - track.left()) / track.width()).clamp(0.0, 1.0) * span).round() as u32;
        let x_of = |tick: u32| track.left() + track.width() * (tick as f32 / span).min(1.0);
        if let Some(pointer) = response.interact_pointer_pos() {
            // The keys that step the match should work next, even if a command was typed last.
            ui.memory_mut(|memory| memory.stop_text_input());
            playback.pause_at(tick_at(pointer.x));
        }
        let painter = ui.painter();
        painter.rect_filled(track, 4.0, theme::VOID);
        painter.rect_filled(track.with_max_x(x_of(end)), 4.0, theme::CARD);
        painter.rect_filled(track.with_max_x(x_of(playback.tick())), 4.0, theme::mix(theme::CARD, theme::ACCENT, 0.25));
        let marks = playback.history().marks();
        for x in (0..(track.width() / COLUMN) as u32).map(|column| track.left() + column as f32 * COLUMN) {
            // `Some(true)` if one of the column's marks is the chosen rover's.
            let marked = |marks: &[(u32, RoverId)]| {
                let before = |x: f32| marks.partition_point(|(tick, _)| *tick < tick_at(x));
                let here = &marks[before(x)..before(x + COLUMN)];
                let mut known = here.iter().filter(|(_, id)| playback.reveals(*id)).peekable();
                known.peek()?;
                Some(known.take(MOST_SEARCHED).any(|(_, id)| Some(*id) == chosen))
            };
            let faded =
                |colour, is_own| if is_own || chosen.is_none() { colour } else { theme::mix(theme::CARD, colour, 0.4) };
            if let Some(is_own) = marked(&marks.hits) {
                painter.vline(
                    x,
                    track.center().y + 1.0..=track.bottom() - 1.0,
                    Stroke::new(1.5, faded(theme::WARNING, is_own)),
                );
            }
            if let Some(is_own) = marked(&marks.deaths) {
                let corners = [(0.0, -4.5), (4.5, 0.0), (0.0, 4.5), (-4.5, 0.0)]
                    .map(|(dx, dy)| pos2(x + dx, track.top() + 5.5 + dy));
                painter.add(Shape::convex_polygon(corners.to_vec(), faded(theme::ERROR, is_own), Stroke::NONE));
            }
        }
        painter.rect_filled(
            Rect::from_center_size(pos2(x_of(playback.tick()), rect.center().y), vec2(4.0, 24.0)),
            2.0,
            theme::TEXT,
        );
        if let Some(pointer) = response.hover_pos() {
            response.on_hover_text_at_pointer(format!(
                "{}\nBars are hits, and diamonds deaths.",
                hud::clock(tick_at(pointer.x))
            ));
        }
    });
}
