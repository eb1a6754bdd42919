//! The ladder's steps, with the weakest rival at the foot.

use egui::{Align2, Color32, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::portrait::RivalPortrait;
use crate::league::Ladder;
use crate::ui::theme;
use crate::ui::widgets::{self, icons};

const GAP: f32 = 3.0;
/// The strip at the left that holds the steps' numbers.
const RAIL_WIDTH: f32 = 32.0;

/// With `scrolls`, brings the selected step into view.
pub fn show(ui: &mut Ui, ladder: &Ladder, portraits: &mut [RivalPortrait], selected: &mut usize, scrolls: bool) {
    let count = portraits.len();
    let height = (ui.available_height() / count as f32 - GAP).floor().clamp(36.0, 72.0);
    egui::ScrollArea::vertical().id_salt("steps").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        for (step, portrait) in portraits.iter_mut().enumerate().rev() {
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
            response
                .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{}. {}", step + 1, portrait.name)));
            if response.clicked() {
                *selected = step;
            }
            let is_selected = step == *selected;
            if is_selected && scrolls {
                response.scroll_to_me(None);
            }
            if !ui.is_rect_visible(rect) {
                continue;
            }
            paint_rail(ui, rect.with_max_x(rect.left() + RAIL_WIDTH), ladder, step);
            let card = rect.with_min_x(rect.left() + RAIL_WIDTH);
            let is_lit = is_selected || response.hovered() || response.has_focus();
            let stroke = if is_selected { Stroke::new(2.0, theme::ACCENT) } else { Stroke::NONE };
            ui.painter().rect(card, 6.0, if is_lit { theme::RAISED } else { theme::CARD }, stroke, StrokeKind::Inside);
            paint_rival(ui, card, ladder, step, portrait);
        }
    });
}

fn paint_rail(ui: &Ui, rect: Rect, ladder: &Ladder, step: usize) {
    let painter = ui.painter();
    let (fill, ink) = if ladder.is_beaten(step) {
        (theme::GOOD, theme::VOID)
    } else if ladder.next_step() == Some(step) {
        (theme::ACCENT, theme::VOID)
    } else {
        (theme::RAISED, theme::FAINT)
    };
    let middle = rect.left_center() + vec2(12.0, 0.0);
    let top = if step + 1 == ladder.records.len() { middle.y } else { rect.top() - GAP };
    let bottom = if step == 0 { middle.y } else { rect.bottom() };
    painter.vline(middle.x, top..=bottom, Stroke::new(4.0, if ladder.is_beaten(step) { fill } else { theme::RAISED }));
    painter.circle_filled(middle, 12.0, fill);
    painter.text(middle, Align2::CENTER_CENTER, step + 1, FontId::proportional(13.0), ink);
}

fn paint_rival(ui: &Ui, card: Rect, ladder: &Ladder, step: usize, portrait: &mut RivalPortrait) {
    let painter = ui.painter();
    let picture = card.with_max_x(card.left() + card.height() * 1.4).shrink(3.0);
    portrait.paint(painter, picture);
    let record = ladder.records[step];
    let mut note = format!("Rated {}", Ladder::rating_of_step(step));
    if record.games() > 0 {
        note = format!("Won {} of {}", record.wins, record.games());
    }
    let left = egui::pos2(picture.right() + 8.0, card.center().y + 2.0);
    let width = card.right() - left.x - 40.0;
    let size = if card.height() > 50.0 { 16.5 } else { 14.5 };
    widgets::clipped_text(painter, left, Align2::LEFT_BOTTOM, &portrait.name, size, Color32::WHITE, width);
    widgets::clipped_text(painter, left, Align2::LEFT_TOP, &note, size - 3.5, theme::FAINT, width);
    let badge = Rect::from_center_size(card.right_center() - vec2(22.0, 0.0), Vec2::splat(17.0));
    if ladder.is_beaten(step) {
        icons::paint(painter, badge, "tick", theme::GOOD);
        widgets::name_area(ui, badge, Role::Image, || format!("{} is beaten", portrait.name));
    } else if ladder.next_step() == Some(step) {
        painter.text(badge.center(), Align2::CENTER_CENTER, "Next", FontId::proportional(12.5), theme::ACCENT);
        widgets::name_area(ui, badge, Role::Image, || format!("{} is next", portrait.name));
    }
}
