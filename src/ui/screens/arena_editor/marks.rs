//! What is drawn over the editor's 3D view: labels, outlines and the brush.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Role, Stroke, StrokeKind, Ui, vec2};
use glam::Vec2;

use super::EditorPage;
use super::camera::ArenaProjection;
use super::edited_arena::EditedArena;
use crate::base::{LootKind, math};
use crate::design::{Footprint, Scenario, Thing};
use crate::ui::theme;
use crate::ui::widgets::{self, icons};

/// With more in view than this, labels shrink to dots.
const MOST_ICONS: usize = 300;
const LABEL_TEXT: f32 = 12.0;

/// A thing's icon, its colour, and what it is called.
pub fn describe(rules: &Scenario, thing: Thing) -> (&'static str, Color32, String) {
    let arena = &rules.arena;
    match thing {
        Thing::Start(index) => ("flag", theme::ACCENT, format!("start {}", index + 1)),
        Thing::Opponent(index) => {
            let name = rules.opponents.get(index).map(|own| match own.count {
                1 => own.rover.to_string(),
                count => format!("{} ×{count}", own.rover),
            });
            ("rover", theme::ERROR, name.unwrap_or_default())
        }
        Thing::Loot(index) => {
            let name = arena.loot.get(index).map(|loot| match loot.kind {
                LootKind::Resources => format!("{} units", loot.amount),
                kind => kind.name().to_owned(),
            });
            ("loot_carrier", theme::VALUE, name.unwrap_or_default())
        }
        Thing::Waypoint(index) => ("waypoint_sensor", theme::LINK, format!("waypoint {index}")),
        Thing::Zone(index) => {
            ("zone", theme::GOOD, arena.zones.get(index).map(|zone| zone.name.to_string()).unwrap_or_default())
        }
        Thing::Track(index, point) => {
            ("track_sensor", theme::WARNING, format!("track {}, point {}", index + 1, point + 1))
        }
        Thing::Block(index) => ("block", theme::FAINT, format!("block {}", index + 1)),
        Thing::Building(index) => ("room", theme::FAINT, format!("building {}", index + 1)),
    }
}

/// The handle by which a thing is selected and dragged.
pub struct Marker {
    pub thing: Thing,
    pub rect: Rect,
    /// Where the thing itself is.
    foot: Pos2,
}

/// Those of the things in view, on the page that has them.
pub fn markers(
    ui: &Ui,
    rules: &Scenario,
    page: EditorPage,
    edited_arena: &EditedArena,
    projection: &ArenaProjection,
) -> Vec<Marker> {
    let spots = rules.things().filter(|&thing| page == EditorPage::Place && EditorPage::of(thing) == page).filter_map(
        |thing| {
            let at = rules.footprint(thing)?.at;
            Some((
                thing,
                projection
                    .project(at.extend(edited_arena.footing(at)))
                    .filter(|&spot| projection.rect.contains(spot))?,
            ))
        },
    );
    let dot = |(thing, foot)| Marker { thing, rect: Rect::from_center_size(foot, egui::Vec2::splat(8.0)), foot };
    let (mut dots, mut labels): (Vec<_>, Vec<_>) =
        spots.map(dot).partition(|marker| matches!(marker.thing, Thing::Track(..)));
    if labels.len() <= MOST_ICONS {
        spread(ui, rules, &mut labels, projection.rect);
    }
    dots.append(&mut labels);
    dots
}

/// Gives each an icon that no other covers, and then its name too where there is room.
fn spread(ui: &Ui, rules: &Scenario, labels: &mut [Marker], view: Rect) {
    for index in 0..labels.len() {
        let above = |step: u8| labels[index].foot - vec2(0.0, 24.0 + 22.0 * f32::from(step));
        let place = |step| Rect::from_center_size(above(step), egui::Vec2::splat(20.0));
        let free = (0..6).map(place).find(|rect| labels[..index].iter().all(|other| !other.rect.intersects(*rect)));
        labels[index].rect = free.unwrap_or(place(0));
    }
    for index in 0..labels.len() {
        let name = describe(rules, labels[index].thing).2;
        let icon = labels[index].rect;
        let text = ui.painter().layout_no_wrap(name, FontId::proportional(LABEL_TEXT), theme::TEXT);
        let wide = icon.expand2(vec2(text.size().x.min(110.0) / 2.0 + 3.0, 0.0));
        if view.contains_rect(wide) && labels.iter().filter(|other| other.rect.intersects(wide)).count() == 1 {
            labels[index].rect = wide;
        }
    }
}

/// Paints over the 3D view, in terms of places in the arena.
pub struct MarkPainter<'a> {
    pub painter: &'a Painter,
    pub projection: &'a ArenaProjection,
    pub edited_arena: &'a EditedArena,
}

impl MarkPainter<'_> {
    fn spot(&self, at: Vec2) -> Option<Pos2> {
        self.projection.project(at.extend(self.edited_arena.footing(at)))
    }

    /// A line along the ground.
    fn line(&self, points: impl IntoIterator<Item = Vec2>, stroke: Stroke) {
        let points: Vec<Pos2> = points.into_iter().filter_map(|at| self.spot(at)).collect();
        self.painter.line(points.clone(), Stroke::new(stroke.width + 2.0, Color32::from_black_alpha(110)));
        self.painter.line(points, stroke);
    }

    fn oval(&self, middle: Vec2, radii: Vec2, stroke: Stroke) {
        self.line((0..=48u8).map(|step| middle + math::direction(f32::from(step) * 7.5) * radii), stroke);
    }

    fn outline(&self, footprint: Footprint, stroke: Stroke) {
        // Short stretches follow the hills.
        let corners = footprint.corners();
        let steps = (footprint.size.max_element() as u8).clamp(2, 64);
        let side = |side: usize| {
            (0..steps).map(move |step| corners[side].lerp(corners[(side + 1) % 4], f32::from(step) / f32::from(steps)))
        };
        self.line((0..4).flat_map(side).chain([corners[0]]), stroke);
    }

    pub fn brush(&self, at: Vec2, radius: f32) {
        self.oval(at, Vec2::splat(radius), Stroke::new(1.5, theme::SELECTED));
    }

    pub fn aim(&self, [a, b]: [Vec2; 2]) {
        self.outline(Footprint::between(a, b), Stroke::new(3.0, theme::VALUE));
    }

    /// Says where the pointer is in the arena.
    pub fn position(&self, pointer: Pos2) {
        let Some(at) = self.edited_arena.ground_under(self.projection, pointer) else { return };
        let text = format!("x {:.1}   y {:.1}   ground {:.1} m", at.x, at.y, at.z + 0.0);
        self.caption(Align2::LEFT_TOP, text, theme::TEXT);
    }

    /// A line of text in a corner, which can be read against snow.
    pub fn caption(&self, corner: Align2, text: String, colour: Color32) {
        let text = self.painter.layout_no_wrap(text, FontId::proportional(LABEL_TEXT), colour);
        let rect = corner.align_size_within_rect(text.size(), self.projection.rect.shrink(10.0));
        self.painter.rect_filled(rect.expand(4.0), 4.0, theme::VOID.gamma_multiply(0.8));
        self.painter.galley(rect.min, text, colour);
    }

    pub fn things(&self, ui: &Ui, rules: &Scenario, page: EditorPage, markers: &[Marker], selected: Option<Thing>) {
        if self.edited_arena.edited_ground.is_some() {
            let half = self.edited_arena.terrain.half_size();
            self.outline(Footprint::between(-half, half), Stroke::new(1.0, theme::ACCENT));
        }
        if page == EditorPage::Build {
            for door in self.edited_arena.terrain.doors().iter().take(MOST_ICONS) {
                let Some(spot) = self.projection.project(door.shut.centre.extend(door.shut.top)) else { continue };
                self.painter.circle(spot, 9.0, theme::VOID, Stroke::new(1.0, theme::GOOD));
                self.painter.text(
                    spot,
                    Align2::CENTER_CENTER,
                    door.name,
                    FontId::proportional(LABEL_TEXT),
                    theme::TEXT,
                );
            }
        }
        let unmarked = selected.filter(|&thing| markers.iter().all(|marker| marker.thing != thing));
        for thing in markers.iter().map(|marker| marker.thing).take(MOST_ICONS).chain(unmarked) {
            let colour = describe(rules, thing).1;
            self.shape(
                rules,
                thing,
                if selected == Some(thing) { Stroke::new(2.0, theme::SELECTED) } else { Stroke::new(1.0, colour) },
            );
        }
        for marker in markers.iter().filter(|marker| !marker.rect.contains(marker.foot)) {
            self.painter
                .line_segment([marker.rect.center_bottom(), marker.foot], (1.0, Color32::from_black_alpha(140)));
        }
        for marker in markers {
            self.label(ui, rules, marker, selected == Some(marker.thing));
        }
    }

    fn shape(&self, rules: &Scenario, thing: Thing, stroke: Stroke) {
        let Some(footprint @ Footprint { at, size, heading }) = rules.footprint(thing) else { return };
        match thing {
            Thing::Start(_) | Thing::Opponent(_) => {
                self.oval(at, Vec2::splat(0.9), stroke);
                let arrow = [(0.8, 0.45), (1.6, 0.0), (0.8, -0.45)];
                self.line(arrow.map(|point| at + math::direction(heading).rotate(point.into())), stroke);
            }
            Thing::Zone(index) if rules.arena.zones[index].round => self.oval(at, size / 2.0, stroke),
            Thing::Zone(_) | Thing::Block(_) | Thing::Building(_) => self.outline(footprint, stroke),
            Thing::Loot(_) | Thing::Waypoint(_) | Thing::Track(..) => {}
        }
    }

    fn label(&self, ui: &Ui, rules: &Scenario, &Marker { thing, rect, .. }: &Marker, is_selected: bool) {
        let (icon, colour, name) = describe(rules, thing);
        let rim = if is_selected { Stroke::new(2.0, theme::SELECTED) } else { Stroke::new(1.0, colour) };
        let fill = if rect.height() < 10.0 { colour } else { theme::VOID.gamma_multiply(0.85) };
        self.painter.rect(rect, 5.0, fill, rim, StrokeKind::Middle);
        if rect.height() >= 10.0 {
            let middle = rect.left_center() + vec2(10.0, 0.0);
            icons::paint(self.painter, Rect::from_center_size(middle, egui::Vec2::splat(13.0)), icon, colour);
        }
        if rect.width() > 21.0 {
            let start = rect.left_center() + vec2(21.0, 0.0);
            widgets::clipped_text(self.painter, start, Align2::LEFT_CENTER, &name, LABEL_TEXT, theme::TEXT, 112.0);
        }
        widgets::name_area(ui, rect, Role::Image, || format!("marker of {name}"));
    }
}
