//! The editor's 3D view, and what the pointer and the keys do in it.

use std::sync::Arc;

use egui::{Key, Modifiers, PointerButton, Pos2, Response, Role, Sense, Ui, WidgetInfo};
use glam::{Vec2, Vec3};

use super::camera::ArenaProjection;
use super::ground::MapId;
use super::marks::{self, Marker};
use super::tools::{DragSpan, Tool, ToolSettings};
use super::{EditorPage, ScenarioView, revise};
use crate::app::{Command, EditContext, Editor};
use crate::design::{Design, GreyMap, Scenario, Thing};
use crate::render::{self, Textures};
use crate::ui::input::camera_input;
use crate::ui::input::keys::{is_delete_pressed, shortcut};
use crate::ui::theme;
use crate::world::STEP_HEIGHT;

/// A pointer that has moved fewer points than this has not been dragged.
const SLACK: f32 = 4.0;
/// The most dabs that fill the gap which a fast stroke leaves between two frames.
const MOST_DABS: f32 = 8.0;

/// What the pointer is doing in the 3D view while its button is down.
pub enum ArenaGesture {
    Stroke(BrushStroke),
    Drag(Box<ToolDrag>),
    Orbit,
    /// It was refused or cancelled, and the button is still down.
    Cancelled,
}

/// A brush at work. The scenario gets its map when it ends.
pub struct BrushStroke {
    id: MapId,
    map: GreyMap,
    /// The level of the map where it began.
    first: f32,
    at: Vec2,
    pointer: Pos2,
}

/// Any other tool at work. Each move does it again, to the scenario as that was at the start.
pub struct ToolDrag {
    before: Arc<Design>,
    /// What it has made of that so far.
    after: Arc<Design>,
    drag: DragSpan,
    pressed_at: Pos2,
    /// The pointer is followed on the level plane where it began.
    height: f32,
    outcome: Option<Result<(), String>>,
}

/// What the keys and the buttons do to the selected thing.
#[derive(Clone, Copy)]
pub enum SelectionCommand {
    Turn,
    Duplicate,
    Delete,
}

impl SelectionCommand {
    /// Returns what is then selected.
    pub fn apply(self, rules: &mut Scenario, thing: Thing) -> Option<Thing> {
        match self {
            Self::Turn => {
                rules.turn(thing);
                Some(thing)
            }
            Self::Duplicate => rules.duplicate(thing),
            Self::Delete => rules.remove(thing).and(None),
        }
    }
}

impl ScenarioView {
    pub(super) fn view(
        &mut self,
        ui: &mut Ui,
        context: &mut EditContext,
        textures: &mut Textures,
        page: EditorPage,
        tools: &mut ToolSettings,
    ) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Arena"));
        self.steer(ui, &response);
        // The camera keeps to one height, or it would bob as the ground under it is shaped.
        let level = self
            .edited_arena
            .edited_ground
            .as_ref()
            .map_or(0.0, |edited_ground| edited_ground.ground_maps.plan.range[0].max(0.0));
        let projection =
            *self.projection.insert(self.orbit.projection(rect, self.edited_arena.terrain.half_size(), level));
        let design = context.editor.design().clone();
        let Some(rules) = design.scenario() else { return };
        let markers = marks::markers(ui, rules, page, &self.edited_arena, &projection);

        let pointer = ui.ctx().pointer_latest_pos();
        let is_down = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        if self.gesture.is_none() && (is_down || response.clicked()) {
            // A click that closes a pull-down does nothing else.
            let start = ui.input(|input| input.pointer.press_origin()).or(pointer);
            let begun = match start {
                Some(start) if !egui::Popup::is_any_open(ui.ctx()) => {
                    self.begin(&design, tools, page, &markers, &projection, start)
                }
                _ => Ok(ArenaGesture::Cancelled),
            };
            self.gesture = Some(begun.unwrap_or_else(|cause| {
                context.commands.send(Command::Refuse(cause));
                ArenaGesture::Cancelled
            }));
        }
        if (is_down || response.clicked() || response.drag_stopped())
            && let Some(pointer) = pointer
        {
            self.continue_gesture(&response, context.editor, textures, tools, &projection, pointer);
        }
        self.keys(ui, context, tools);
        if !is_down {
            self.finish(ui, context);
        }

        let painter = ui.painter_at(rect);
        render::paint(&painter, "editor", rect, self.edited_arena.frame(&projection));
        let scene = marks::MarkPainter { painter: &painter, projection: &projection, edited_arena: &self.edited_arena };
        scene.things(ui, rules, page, &markers, self.selected);
        let hovered = if response.hovered() { pointer } else { None };
        match (&self.gesture, hovered) {
            (Some(ArenaGesture::Stroke(stroke)), _) => scene.brush(stroke.at, tools.radius),
            (None, Some(pointer)) if tools.tool.is_brush() => {
                if let Some(at) = self.edited_arena.ground_under(&projection, pointer) {
                    scene.brush(at.truncate(), tools.radius);
                }
            }
            (None, Some(pointer)) => {
                let aim = self
                    .edited_arena
                    .solid_under(&projection, pointer)
                    .and_then(|at| tools.aim(rules, self.click_at(at)));
                if let Some(corners) = aim {
                    scene.aim(corners);
                }
            }
            _ => {}
        }
        if let Some(pointer) = hovered {
            scene.position(pointer);
        }
        let hint = "Right-drag to pan  ·  with Shift to turn  ·  scroll to zoom";
        scene.caption(egui::Align2::LEFT_BOTTOM, hint.to_owned(), theme::FAINT);
    }

    fn steer(&mut self, ui: &Ui, response: &Response) {
        let Some(projection) = self.projection else { return };
        let zoom = camera_input::zoom(ui);
        let turns = ui.input(|input| input.modifiers.shift);
        if response.dragged_by(PointerButton::Middle) || (response.dragged_by(PointerButton::Secondary) && turns) {
            self.orbit.swing(response.drag_delta());
        } else if response.dragged_by(PointerButton::Secondary) {
            self.orbit.slide(&projection, response.drag_delta());
        }
        if zoom != 0.0
            && response.contains_pointer()
            && let Some(pointer) = ui.ctx().pointer_latest_pos()
        {
            self.orbit.zoom_in(zoom, projection.on_plane(pointer, projection.camera.target.z));
        }
    }

    fn click_at(&self, point: Vec3) -> DragSpan {
        let at = point.truncate();
        let lift = point.z - self.edited_arena.footing(at);
        let lift = if lift > STEP_HEIGHT { (lift * 20.0).ceil() / 20.0 } else { 0.0 };
        DragSpan { from: at, to: at, lift, selected: self.selected }
    }

    fn begin(
        &mut self,
        design: &Arc<Design>,
        tools: &ToolSettings,
        page: EditorPage,
        markers: &[Marker],
        projection: &ArenaProjection,
        pointer: Pos2,
    ) -> Result<ArenaGesture, String> {
        if tools.tool.is_brush() {
            let ground_maps = &self
                .edited_arena
                .edited_ground
                .as_ref()
                .ok_or("the floor is flat until you press **Add hills**")?
                .ground_maps;
            let id = tools.canvas(ground_maps)?;
            return Ok(self.edited_arena.ground_under(projection, pointer).map_or(ArenaGesture::Cancelled, |point| {
                let map = ground_maps.map(id);
                let at = point.truncate();
                ArenaGesture::Stroke(BrushStroke {
                    id,
                    first: map.sample(at / ground_maps.size + 0.5),
                    map,
                    at,
                    pointer,
                })
            }));
        }
        let point = self.edited_arena.solid_under(projection, pointer);
        if tools.tool == Tool::Select {
            let marked = markers.iter().rev().find(|marker| marker.rect.expand(3.0).contains(pointer));
            let under = || thing_at(design.scenario()?, page, self.edited_arena.layout(), point?.truncate());
            self.selected = marked.map(|marker| marker.thing).or_else(under);
            if self.selected.is_none() {
                return Ok(ArenaGesture::Orbit);
            }
        }
        let reach = self.edited_arena.terrain.half_size() + 1.0;
        let point = point.filter(|point| tools.tool == Tool::Select || point.truncate().abs().cmple(reach).all());
        let point = point.ok_or("that is outside the arena")?;
        let before = design.clone();
        let after = design.clone();
        let drag = self.click_at(point);
        Ok(ArenaGesture::Drag(Box::new(ToolDrag {
            before,
            after,
            drag,
            pressed_at: pointer,
            height: point.z,
            outcome: None,
        })))
    }

    fn continue_gesture(
        &mut self,
        response: &Response,
        editor: &mut Editor,
        textures: &mut Textures,
        tools: &ToolSettings,
        projection: &ArenaProjection,
        pointer: Pos2,
    ) {
        match &mut self.gesture {
            Some(ArenaGesture::Orbit) => self.orbit.swing(response.drag_delta()),
            Some(ArenaGesture::Stroke(stroke)) => {
                // A brush that is held still stays where it is, though the ground rises toward the eye.
                let to =
                    (pointer != stroke.pointer).then(|| self.edited_arena.ground_under(projection, pointer)).flatten();
                let from = stroke.at;
                let to = to.map_or(stroke.at, Vec3::truncate);
                let Some(edited_ground) = &mut self.edited_arena.edited_ground else { return };
                let brush = tools.brush(
                    &edited_ground.ground_maps,
                    stroke.first,
                    response.ctx.input(|input| input.stable_dt.min(0.1)),
                );
                let dabs = (from.distance(to) / tools.radius * 2.0).ceil().clamp(1.0, MOST_DABS);
                for dab in 1..=dabs as u8 {
                    stroke.map.dab(
                        edited_ground.ground_maps.size,
                        from.lerp(to, f32::from(dab) / dabs),
                        tools.radius,
                        brush,
                    );
                }
                stroke.at = to;
                stroke.pointer = pointer;
                edited_ground.show_map(stroke.id, stroke.map.clone(), textures);
                response.ctx.request_repaint();
            }
            // Something else has changed the scenario meanwhile, such as Undo.
            Some(ArenaGesture::Drag(tool_drag)) if !Arc::ptr_eq(&tool_drag.after, editor.design()) => {
                self.gesture = Some(ArenaGesture::Cancelled);
            }
            Some(ArenaGesture::Drag(tool_drag)) => {
                let has_moved = pointer.distance(tool_drag.pressed_at) > SLACK;
                let to = if has_moved {
                    projection.on_plane(pointer, tool_drag.height).unwrap_or(tool_drag.drag.to)
                } else {
                    tool_drag.drag.from
                };
                if std::mem::replace(&mut tool_drag.drag.to, to) != to || tool_drag.outcome.is_none() {
                    tool_drag.outcome = Some(tool_drag.redo(editor, tools).map(|selected| self.selected = selected));
                }
            }
            Some(ArenaGesture::Cancelled) | None => {}
        }
    }

    fn finish(&mut self, ui: &Ui, context: &mut EditContext) {
        match self.gesture.take() {
            Some(ArenaGesture::Stroke(BrushStroke { id, map, .. })) => {
                revise::rules(ui, context, |rules| id.store(rules, map))
            }
            Some(ArenaGesture::Drag(tool_drag)) => {
                if let Some(cause) = tool_drag.outcome.and_then(Result::err) {
                    context.commands.send(Command::Refuse(cause));
                }
            }
            _ => {}
        }
    }

    fn keys(&mut self, ui: &Ui, context: &mut EditContext, tools: &mut ToolSettings) {
        let pressed = |key| shortcut(ui, Modifiers::NONE, key);
        if !egui::Popup::is_any_open(ui.ctx()) && pressed(Key::Escape) {
            match self.gesture.as_mut().map(|gesture| std::mem::replace(gesture, ArenaGesture::Cancelled)) {
                Some(ArenaGesture::Drag(tool_drag)) if !Arc::ptr_eq(&tool_drag.before, &tool_drag.after) => {
                    context.editor.file.document.retract();
                    self.selected = tool_drag.drag.selected;
                }
                Some(_) => self.edited_arena.discard_stroke(),
                None if tools.tool == Tool::Select || tools.tool.is_brush() => self.selected = None,
                None => tools.tool = Tool::Select,
            }
        }
        let (Some(thing), None) = (self.selected, &self.gesture) else { return };
        let command = if is_delete_pressed(ui) {
            SelectionCommand::Delete
        } else if shortcut(ui, Modifiers::COMMAND, Key::D) {
            SelectionCommand::Duplicate
        } else if pressed(Key::R) {
            SelectionCommand::Turn
        } else {
            return;
        };
        revise::rules(ui, context, |rules| self.selected = command.apply(rules, thing));
    }
}

impl ToolDrag {
    /// The whole drag is one step of undo. Returns what is then selected.
    fn redo(&mut self, editor: &mut Editor, tools: &ToolSettings) -> Result<Option<Thing>, String> {
        let mut design = Design::clone(&self.before);
        let Some(rules) = design.scenario_mut() else { return Ok(None) };
        let selected = tools.apply(rules, self.drag)?;
        rules.finish_edit()?;
        let document = &mut editor.file.document;
        if Arc::ptr_eq(&self.before, &self.after) {
            document.edit(|old| *old = design);
        } else {
            document.amend(|old| *old = design);
        }
        self.after = document.design().clone();
        Ok(selected)
    }
}

/// The smallest of a page's things that covers a place.
fn thing_at(rules: &Scenario, page: EditorPage, layout: Option<u8>, at: Vec2) -> Option<Thing> {
    let is_shown = |thing| match thing {
        Thing::Block(index) => rules.arena.blocks[index].is_in(layout),
        _ => true,
    };
    let things = rules.things().filter(|&thing| EditorPage::of(thing) == page && is_shown(thing));
    let covering =
        things.filter_map(|thing| Some((thing, rules.footprint(thing).filter(|own| own.is_within(0.2, at))?)));
    covering
        .min_by(|(_, a), (_, b)| a.size.element_product().total_cmp(&b.size.element_product()))
        .map(|(thing, _)| thing)
}
