//! The node editor: its view, and one frame's work on it.

mod compared;
mod geometry;
mod gestures;
mod hit;
mod insertion;
mod keys;
mod live;
mod menu;
mod minimap;
mod paint;

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{CursorIcon, Key, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::actions::layout::{HEADER_HEIGHT, PART_WIDTH, ROW_HEIGHT, SNAP};
use crate::base::Subject;
use crate::catalog::Component;
use crate::ui::app_state::AppState;
use crate::ui::editor::Selection;
use crate::ui::widgets::{self, problems};
use crate::wiring::Analysis;

pub use compared::{ComparedCanvas, colour_of_fate, icon_of_fate};
pub use geometry::Geometry;
pub use live::{Choice, LiveCanvas, Reading, colour_of};

use hit::{HitTarget, PinAt};
use menu::Menu;

const ZOOMS: std::ops::RangeInclusive<f32> = 0.01..=2.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum CanvasGesture {
    #[default]
    Idle,
    Panning,
    /// From this point of the sheet.
    Moving(Pos2),
    Boxing(Pos2),
    Wiring(PinAt),
    /// From an Interconnect, by its index in the netlist.
    Linking(usize, Pos2),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Framing {
    #[default]
    Everything,
    Selection,
    /// The selection, near enough to read.
    CloseUp,
    AsItIs,
}

#[derive(Default)]
pub struct Canvas {
    /// The point of the sheet in the middle of the view.
    centre: Pos2,
    zoom: f32,
    /// The size of the view in the last frame.
    size: Vec2,
    framing: Framing,
    gesture: CanvasGesture,
    menu: Option<Menu>,
    /// What the gesture's and the menu's indices refer to.
    analysis: Option<Arc<Analysis>>,
}

fn snapped(at: Pos2) -> Pos2 {
    (at / SNAP).round() * SNAP
}

/// How far parts move when they are dragged between two points.
fn shift_between(start: Pos2, pointer: Pos2) -> Vec2 {
    snapped((pointer - start).to_pos2()).to_vec2()
}

impl Canvas {
    pub fn fit(&mut self) {
        self.framing = Framing::Everything;
    }

    pub fn find(&mut self) {
        self.menu =
            Some(Menu::find(self.centre + (vec2(12.0, 12.0) - self.size / 2.0) / self.zoom.max(*ZOOMS.start())));
    }

    pub fn reveal_selection(&mut self) {
        self.framing = Framing::Selection;
    }

    fn show_all_of(&mut self, wanted: Rect, rect: Rect, closest: f32) {
        let fitting = ((rect.size() - Vec2::splat(60.0)) / wanted.size().max(Vec2::splat(1.0))).min_elem();
        self.centre = wanted.center();
        self.zoom = fitting.clamp(*ZOOMS.start(), closest);
    }

    fn pan_and_zoom(&mut self, ui: &Ui, response: &Response, pans: bool) {
        if pans || response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
            self.centre -= response.drag_delta() / self.zoom;
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        if let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|_| response.contains_pointer()) {
            let (factor, sideways) = ui.input(|input| {
                (input.zoom_delta() * (input.smooth_scroll_delta.y * 0.003).exp(), input.smooth_scroll_delta.x)
            });
            let under_pointer = self.transform(response.rect).inverse() * pointer;
            self.zoom = (self.zoom * factor).clamp(*ZOOMS.start(), *ZOOMS.end());
            if factor != 1.0 {
                self.centre = under_pointer - (pointer - response.rect.center()) / self.zoom;
            }
            self.centre.x -= sideways / self.zoom;
        }
    }

    fn transform(&self, rect: Rect) -> TSTransform {
        TSTransform::new(rect.center().to_vec2() - self.centre.to_vec2() * self.zoom, self.zoom)
    }
}

/// Adds a part near the middle of the view.
pub fn add_in_view(app_state: &mut AppState, component: &Component) {
    let editor = app_state.editor();
    let height = HEADER_HEIGHT + (component.inputs.len() + component.outputs.len()).min(9) as f32 * ROW_HEIGHT;
    let at = editor.geometry.free_place(snapped(editor.canvas.centre - vec2(PART_WIDTH, height) / 2.0), height);
    editor.canvas.reveal_selection();
    app_state.add_part(component, at);
}

/// Paints a whole sheet, as large as fits, with nothing to click.
pub fn portrait(ui: &Ui, analysis: &Analysis) {
    let rect = ui.max_rect();
    let geometry = Geometry::new(analysis, None);
    let mut canvas = Canvas::default();
    canvas.show_all_of(geometry.bounds(), rect, *ZOOMS.end());
    paint::sheet(ui, &paint::CanvasScene::still(rect, canvas.transform(rect), analysis, &geometry));
}

pub fn show(ui: &mut Ui, app_state: &mut AppState) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
    let editor = app_state.editor();
    let analysis = editor.analysis.clone();
    let geometry = editor.geometry.clone();
    let is_current = editor.is_analysed();
    let mut canvas = std::mem::take(&mut editor.canvas);
    if canvas.analysis.as_ref().is_none_or(|known| !Arc::ptr_eq(known, &analysis))
        || ui.input(|input| input.key_pressed(Key::Escape))
    {
        canvas.gesture = CanvasGesture::Idle;
        canvas.menu = None;
        canvas.analysis = Some(analysis.clone());
    }

    // The sheet stays put as the problem list below it grows and shrinks.
    canvas.centre +=
        (rect.size() - std::mem::replace(&mut canvas.size, rect.size())) / 2.0 / canvas.zoom.max(*ZOOMS.start());

    let mut frame = CanvasFrame { ui, app_state, canvas, response, rect, analysis: &analysis, geometry: &geometry };
    frame.frame_view(is_current);
    frame.canvas.pan_and_zoom(frame.ui, &frame.response, frame.canvas.gesture == CanvasGesture::Panning);
    let transform = frame.canvas.transform(rect);
    let pointer = frame.ui.ctx().pointer_latest_pos().map(|at| transform.inverse() * at);
    let hover = pointer.filter(|_| frame.response.contains_pointer()).map_or(HitTarget::Nothing, |at| frame.hit(at));
    let insertion = pointer.filter(|_| is_current).and_then(|pointer| frame.insertion(frame.canvas.gesture, pointer));
    let hover = insertion.as_ref().map_or(hover, |insertion| HitTarget::Wire(insertion.wire));
    let selection = &frame.app_state.editors[frame.app_state.active()].selection;
    paint::sheet(
        frame.ui,
        &paint::CanvasScene {
            rect,
            transform,
            analysis: &analysis,
            geometry: &geometry,
            selection,
            gesture: frame.canvas.gesture,
            hover,
            pointer,
            hint: "Drag from a pin to wire  ·  right-click to add  ·  right-drag to pan  ·  scroll to zoom",
            live: None,
            fates: None,
        },
    );
    minimap::show(&mut frame);
    frame.explain(hover);
    if is_current {
        if let Some(pointer) = pointer {
            frame.gestures(pointer, hover, insertion);
        }
        keys::handle(&mut frame, pointer);
        menu::show(&mut frame);
    }
    let canvas = frame.canvas;
    // The gesture may have opened another document, so the canvas goes back to the one that it came from.
    if let Some(editor) = app_state.editors.iter_mut().find(|editor| Arc::ptr_eq(&editor.analysis, &analysis)) {
        editor.canvas = canvas;
    }
}

/// One frame's work on the canvas.
struct CanvasFrame<'a> {
    ui: &'a mut Ui,
    app_state: &'a mut AppState,
    canvas: Canvas,
    response: Response,
    rect: Rect,
    analysis: &'a Analysis,
    geometry: &'a Geometry,
}

impl CanvasFrame<'_> {
    fn hit(&self, at: Pos2) -> HitTarget {
        let seeking =
            if let CanvasGesture::Wiring(from) = self.canvas.gesture { Some(from.side.opposite()) } else { None };
        self.geometry.hit(self.analysis, at, self.canvas.zoom, seeking)
    }

    fn part_name(&self, part: usize) -> &crate::base::Name {
        &self.analysis.sheets[0].parts[part].name
    }

    /// Waits for an edit to be analysed, so that what it added is framed too.
    fn frame_view(&mut self, is_current: bool) {
        let canvas = &mut self.canvas;
        if canvas.framing == Framing::AsItIs || (!is_current && canvas.zoom > 0.0) {
            return;
        }
        let visible = canvas.transform(self.rect).inverse() * self.rect;
        let selection = &self.app_state.editor().selection;
        let parts = self
            .geometry
            .parts
            .iter()
            .zip(&self.analysis.sheets[0].parts)
            .filter(|(_, part)| selection.has(&part.name))
            .map(|(shown, _)| shown.rect);
        let wires = self
            .geometry
            .wires
            .iter()
            .filter(|wire| *selection == Selection::Wire(wire.index))
            .map(|wire| Rect::from_two_pos(wire.ends[0].at, wire.ends[1].at));
        let wanted = match parts.chain(wires).reduce(Rect::union) {
            _ if canvas.framing == Framing::Everything || canvas.zoom == 0.0 => Some(self.geometry.bounds()),
            Some(chosen) if canvas.framing == Framing::CloseUp => Some(chosen),
            Some(chosen) if !visible.contains_rect(chosen) => Some(if visible.intersects(chosen.expand(300.0)) {
                visible.shrink(30.0 / canvas.zoom).union(chosen)
            } else {
                chosen
            }),
            _ => None,
        };
        if let Some(wanted) = wanted {
            canvas.show_all_of(wanted, self.rect, 1.0);
        }
        canvas.framing = Framing::AsItIs;
    }

    fn explain(&mut self, hover: HitTarget) {
        if self.canvas.gesture != CanvasGesture::Idle || self.canvas.menu.is_some() {
            return;
        }
        let subject = match hover {
            HitTarget::Pin(pin) => {
                self.ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
                self.response.clone().on_hover_ui_at_pointer(|ui| widgets::describe_pin(ui, pin.pin(self.analysis)));
                return;
            }
            HitTarget::Socket(..) => {
                self.response.clone().on_hover_text_at_pointer("An Interconnect. Drag it to a part to link the two.");
                return;
            }
            HitTarget::Part(part) => Subject::Part(self.part_name(part).clone()),
            HitTarget::Wire(wire) => Subject::Wire(wire),
            HitTarget::Link(link) => Subject::Link(link),
            _ => return,
        };
        let editor = self.app_state.editor();
        if !editor.problems_of(&subject).is_empty() {
            self.response.clone().on_hover_ui_at_pointer(|ui| problems::show_for(ui, editor, &subject));
        }
    }
}
