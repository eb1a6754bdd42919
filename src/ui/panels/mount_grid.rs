//! The mounting grid, seen from above with the nose up.

use egui::{Align2, Color32, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::palette::DraggedPart;
use crate::app::{EditContext, Selection, fresh_part};
use crate::base::{Diagnostic, Name};
use crate::catalog::{CELL_METRES, Component, Drive};
use crate::design::{Facing, Part};
use crate::ui::theme;
use crate::ui::widgets::{clipped_text, control_ids, gesture_hint, icons, name_area};
use crate::wiring::{MountPlace, Mounted, Mounting};

/// Turns cells into places on the screen.
#[derive(Clone, Copy)]
struct MountGrid {
    /// The rear right corner.
    origin: Pos2,
    cell: f32,
}

impl MountGrid {
    fn rect(self, [forward, left]: [i32; 2], [along, across]: [i32; 2]) -> Rect {
        let corner = self.origin - vec2(left as f32, forward as f32) * self.cell;
        Rect::from_min_max(corner - vec2(across as f32, along as f32) * self.cell, corner)
    }

    /// Where a footprint lands if its middle is let go at `pointer`.
    fn cells_under(self, pointer: Pos2, [along, across]: [i32; 2]) -> [i32; 2] {
        let offset = (self.origin - pointer) / self.cell;
        [(offset.y - along as f32 / 2.0).round() as i32, (offset.x - across as f32 / 2.0).round() as i32]
    }

    fn rect_of(self, mounting: &Mounting, part: &Mounted) -> Rect {
        match part.place {
            MountPlace::Deck(at) => self.rect(at, part.footprint()).shrink(2.0),
            MountPlace::On { carrier, seat } => {
                let turret = self.rect_of(mounting, &mounting.parts[carrier]);
                let seats = mounting.parts[carrier].hardware().carries as f32;
                let side = (turret.width() - 8.0) / seats.max(3.0);
                Rect::from_min_size(
                    turret.min + vec2(4.0 + side * seat as f32, turret.height() * 0.14),
                    Vec2::splat(side),
                )
                .shrink(1.5)
            }
        }
    }
}

/// Where a dragged part would go.
enum DropTarget {
    Cells([i32; 2]),
    Turret(Name),
}

pub fn show(ui: &mut Ui, context: &mut EditContext, mounting: &Mounting) {
    let (area, backdrop) = ui.allocate_exact_size(ui.available_size(), Sense::click());
    let chassis = &mounting.chassis;
    let painter = ui.painter_at(area);
    let cells = chassis.grid.map(i32::from);
    let size = vec2(cells[1] as f32, cells[0] as f32);
    let cell = ((area.size() - vec2(30.0, 70.0)) / (size + vec2(1.8, 1.0))).min_elem().clamp(8.0, 92.0).floor();
    let grid = MountGrid { origin: (area.center() + size * cell / 2.0).round(), cell };
    paint_chassis(&painter, grid.rect([0, 0], cells), cell, chassis.drive);
    for at in (0..cells[0]).flat_map(|forward| (0..cells[1]).map(move |left| [forward, left])) {
        painter.rect_filled(grid.rect(at, [1, 1]).shrink(2.0), 4.0, theme::PANEL);
        name_area(ui, grid.rect(at, [1, 1]), Role::GridCell, || format!("cell {}, {}", at[0], at[1]));
    }
    let hint = "Drag hardware onto the grid or a turret  ·  R turns it  ·  Delete removes it";
    gesture_hint(&painter, area, hint);
    if backdrop.clicked() {
        context.editor.selection = Selection::Nothing;
    }

    let mut carried = None;
    for part in &mounting.parts {
        let rect = grid.rect_of(mounting, part);
        let response = ui.interact(rect, ui.unique_id().with(&part.name), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("mounted {}", part.name)));
        control_ids::set(ui, response.id, format_args!("mounted.{}", part.name));
        if response.clicked() || response.drag_started() {
            context.editor.selection = Selection::parts([part.name.clone()]);
        }
        if response.dragged() || response.drag_stopped() {
            carried = Some((part, response.drag_stopped()));
        }
        tile(&painter, rect, part, context.editor.selection.has(&part.name), response.hovered());
        response.on_hover_text(format!("{} ({})", part.name, part.component.title));
    }
    let centre = crate::parts::rig_of(mounting).centre_of_mass / CELL_METRES * cell;
    balance_mark(&painter, grid.rect([0, 0], cells).center() - vec2(centre.y, centre.x));

    let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|&pointer| area.contains(pointer)) else { return };
    if let Some((part, is_released)) = carried {
        let target =
            show_drop_target(&painter, grid, mounting, Some(&part.name), (&part.component, part.facing), pointer);
        if is_released && let Some(target) = target {
            context.editor.edit_mounts(|design| {
                if let Some(part) = design.sheet.parts.get_mut(&part.name) {
                    place_on(part, &target);
                }
            });
        }
    } else if let Some(dragged) = egui::DragAndDrop::payload::<DraggedPart>(ui.ctx()) {
        let target = show_drop_target(&painter, grid, mounting, None, (&dragged.0, Facing::Front), pointer);
        if !ui.input(|input| input.pointer.any_released()) {
            return;
        }
        match target {
            Some(target) => {
                let mut part = fresh_part(&dragged.0);
                place_on(&mut part, &target);
                context.editor.mount(&dragged.0, part);
            }
            None => context.commands.report(Diagnostic::warning(format!("the {} doesn't fit there", dragged.0.title))),
        }
    }
}

fn place_on(part: &mut Part, target: &DropTarget) {
    part.at = None;
    part.on = None;
    match target {
        DropTarget::Cells(at) => part.at = Some(*at),
        DropTarget::Turret(name) => part.on = Some(name.clone()),
    }
}

/// Shows where a part would land, and returns that place if it is free.
fn show_drop_target(
    painter: &egui::Painter,
    grid: MountGrid,
    mounting: &Mounting,
    moving: Option<&Name>,
    (component, facing): (&Component, Facing),
    pointer: Pos2,
) -> Option<DropTarget> {
    let hardware = component.hardware.as_ref()?;
    let is_turret_under = |part: &Mounted| {
        part.hardware().carries > 0 && hardware.carries == 0 && grid.rect_of(mounting, part).contains(pointer)
    };
    let (rect, target) = if let Some(index) = mounting.parts.iter().position(is_turret_under) {
        let has_room =
            mounting.has_free_seat(index) || mounting.carried_by(index).any(|part| Some(&part.name) == moving);
        (
            grid.rect_of(mounting, &mounting.parts[index]),
            has_room.then(|| DropTarget::Turret(mounting.parts[index].name.clone())),
        )
    } else {
        let footprint = facing.footprint(hardware.cells);
        let at = grid.cells_under(pointer, footprint);
        (
            grid.rect(at, footprint),
            mounting.without(moving.map_or("", |name| name)).fits(at, footprint).then_some(DropTarget::Cells(at)),
        )
    };
    let colour = if target.is_some() { theme::GOOD } else { theme::ERROR };
    painter.rect(rect.shrink(1.0), 6.0, colour.gamma_multiply(0.25), Stroke::new(2.0, colour), StrokeKind::Inside);
    icons::paint(
        painter,
        Rect::from_center_size(rect.center(), Vec2::splat(grid.cell * 0.45)),
        if target.is_some() { &component.icon } else { "close" },
        colour,
    );
    target
}

fn paint_chassis(painter: &egui::Painter, deck: Rect, cell: f32, drive: Drive) {
    let body = deck.expand(cell * 0.2);
    let drive_colour = Color32::from_rgb(0x22, 0x27, 0x32);
    for x in [body.left() - cell * 0.28, body.right() + cell * 0.28] {
        let piece = |y: f32, length: f32| {
            painter.rect_filled(
                Rect::from_center_size(egui::pos2(x, y), vec2(cell * 0.6, length)),
                cell * 0.18,
                drive_colour,
            )
        };
        match drive {
            Drive::Wheeled => {
                piece(body.top() + cell, cell * 1.5);
                piece(body.bottom() - cell, cell * 1.5);
            }
            Drive::Treaded => {
                piece(body.center().y, body.height());
                for cleat in 1..(body.height() / cell * 3.0) as u32 {
                    let y = body.top() + cleat as f32 * cell / 3.0;
                    painter.hline(x - cell * 0.3..=x + cell * 0.3, y, Stroke::new(2.0, theme::VOID));
                }
            }
            Drive::Hover => {
                painter.rect_filled(body.expand(cell * 0.25), cell * 0.8, drive_colour);
            }
        }
    }
    painter.rect(body, cell * 0.25, theme::RAISED, Stroke::new(1.5, theme::LINE), StrokeKind::Outside);
    let nose = body.center_top() - vec2(0.0, cell * 0.25 + 4.0);
    icons::paint(painter, Rect::from_center_size(nose - vec2(26.0, 8.0), Vec2::splat(14.0)), "up", theme::FAINT);
    painter.text(nose + vec2(6.0, 0.0), Align2::CENTER_BOTTOM, "FRONT", egui::FontId::proportional(13.0), theme::FAINT);
}

fn tile(painter: &egui::Painter, rect: Rect, part: &Mounted, selected: bool, hovered: bool) {
    let tint = theme::of_family(part.component.family);
    let stroke = if selected {
        Stroke::new(2.5, theme::SELECTED)
    } else {
        Stroke::new(1.0, theme::mix(theme::CARD, tint, if hovered { 1.0 } else { 0.6 }))
    };
    painter.rect(rect, 6.0, theme::mix(theme::CARD, tint, 0.25), stroke, StrokeKind::Inside);
    let side = rect.size().min_elem().min(88.0);
    let named = side >= 48.0;
    let middle = rect.center() + vec2(0.0, if part.hardware().carries > 0 { rect.height() * 0.2 } else { 0.0 });
    let icon = Rect::from_center_size(
        middle - vec2(0.0, if named { 5.0 } else { 0.0 }),
        Vec2::splat(side * if named { 0.42 } else { 0.6 }),
    );
    icons::paint(painter, icon, &part.component.icon, theme::mix(tint, theme::TEXT, 0.4));
    if named {
        clipped_text(
            painter,
            icon.center_bottom() + vec2(0.0, 2.0),
            Align2::CENTER_TOP,
            &part.name,
            11.5,
            theme::TEXT,
            rect.width() - 6.0,
        );
    }
    let ahead = part.facing.vector();
    if ahead.z != 0.0 {
        clipped_text(
            painter,
            rect.left_top() + vec2(4.0, 2.0),
            Align2::LEFT_TOP,
            part.facing.name(),
            10.5,
            theme::VALUE,
            rect.width(),
        );
    } else {
        let outward = -vec2(ahead.y, ahead.x);
        let tip = rect.center() + outward * (rect.size() / 2.0 - Vec2::splat(2.0));
        let back = outward * side * 0.08;
        let aside = outward.rot90() * side * 0.09;
        painter.add(Shape::convex_polygon(vec![tip, tip - back + aside, tip - back - aside], tint, Stroke::NONE));
    }
}

/// The usual sign for a centre of mass.
pub fn balance_mark(painter: &egui::Painter, at: Pos2) {
    painter.circle(at, 6.0, theme::VOID, Stroke::new(1.5, theme::TEXT));
    for sign in [-1.0, 1.0] {
        let quarter = [vec2(0.0, 0.0), vec2(6.0, 0.0), vec2(4.2, 4.2), vec2(0.0, 6.0)].map(|corner| at + corner * sign);
        painter.add(Shape::convex_polygon(quarter.to_vec(), theme::TEXT, Stroke::NONE));
    }
}
