//! The whole sheet in a corner of the canvas, while the view shows only part of it.

use egui::emath::RectTransform;
use egui::{Mesh, Rect, Role, Sense, Stroke, StrokeKind, Vec2, WidgetInfo, vec2};

use super::CanvasFrame;
use crate::ui::theme;

const SIZE: Vec2 = vec2(150.0, 110.0);

pub(super) fn show(frame: &mut CanvasFrame) {
    let whole = frame.geometry.bounds();
    let visible = frame.canvas.transform(frame.rect).inverse() * frame.rect;
    if frame.geometry.parts.is_empty() || visible.expand(20.0).contains_rect(whole) {
        return;
    }
    let plate = Rect::from_min_size(frame.rect.max - SIZE - vec2(10.0, 28.0), SIZE);
    let inner =
        Rect::from_center_size(plate.center(), whole.size() * ((SIZE - Vec2::splat(12.0)) / whole.size()).min_elem());
    let shrunk = RectTransform::from_to(whole, inner);
    let painter = frame.ui.painter_at(plate);
    let response = frame.ui.interact(plate, frame.ui.unique_id().with("minimap"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Minimap"));
    painter.rect(plate, 6.0, theme::PANEL, Stroke::new(1.0, theme::LINE), StrokeKind::Inside);
    let mut blocks = Mesh::default();
    for (shown, part) in frame.geometry.parts.iter().zip(&frame.analysis.sheets[0].parts) {
        blocks.add_colored_rect(
            shrunk.transform_rect(shown.rect).expand(0.3),
            theme::mix(theme::PANEL, theme::of_family(part.component.family), 0.6),
        );
    }
    painter.add(blocks);
    painter.rect_stroke(
        shrunk.transform_rect(visible).intersect(plate.shrink(1.0)),
        2.0,
        Stroke::new(1.5, theme::TEXT),
        StrokeKind::Inside,
    );
    if let Some(pointer) = response.interact_pointer_pos() {
        frame.canvas.centre = whole.clamp(shrunk.inverse() * pointer);
    }
}
