//! The node editor: its view, and one frame's work on it.

mod change_marks;
mod compared;
mod geometry;
mod gestures;
mod hit;
mod insertion;
mod keys;
mod live;
mod live_overlay;
mod menu;
mod minimap;
mod paint;

use std::collections::HashMap;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{CursorIcon, Key, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::actions::layout::{HEADER_HEIGHT, PART_WIDTH, ROW_HEIGHT, SNAP};
use crate::app::{EditContext, Editor, EditorId, Framing, Selection, SheetCommand};
use crate::base::Subject;
use crate::catalog::Component;
use crate::ui::widgets::{self, problems};
use crate::wiring::Analysis;

pub use change_marks::{colour_of_change, icon_of_change};
pub use compared::ComparedCanvas;
pub use geometry::Geometry;
pub use live::LiveCanvas;
pub use live_overlay::{LiveSelection, LiveValues, colour_of_reason};

use hit::{HitTarget, PinAt};
use menu::CanvasMenu;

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

/// The [`Canvas`] of each document that a screen has shown, so that each keeps its place and zoom.
#[derive(Default)]
pub struct Canvases(HashMap<EditorId, Canvas>);

impl Canvases {
    pub fn of(&mut self, editor: EditorId) -> &mut Canvas {
        self.0.entry(editor).or_default()
    }
}

/// A view of one sheet: where it looks, and the gesture under way in it.
#[derive(Default)]
pub struct Canvas {
    /// The point of the sheet in the middle of the view.
    centre: Pos2,
    zoom: f32,
    /// The size of the view in the last frame.
    size: Vec2,

    gesture: CanvasGesture,
    menu: Option<CanvasMenu>,
    /// With the analysis that it was made from.
    geometry: Option<(Arc<Analysis>, Arc<Geometry>)>,
}

fn snapped(at: Pos2) -> Pos2 {
    (at / SNAP).round() * SNAP
}

/// How far parts move when they are dragged between two points.
fn shift_between(start: Pos2, pointer: Pos2) -> Vec2 {
    snapped((pointer - start).to_pos2()).to_vec2()
}

impl Canvas {
    pub fn find(&mut self) {
        self.menu =
            Some(CanvasMenu::find(self.centre + (vec2(12.0, 12.0) - self.size / 2.0) / self.zoom.max(*ZOOMS.start())));
    }

    /// Adds a part near the middle of the view.
    pub fn add_in_view(&mut self, context: &EditContext, component: Component) {
        let height = HEADER_HEIGHT + (component.inputs.len() + component.outputs.len()).min(9) as f32 * ROW_HEIGHT;
        let at =
            self.geometry_of(context.editor).free_place(snapped(self.centre - vec2(PART_WIDTH, height) / 2.0), height);
        context.commands.send(SheetCommand::AddPart { component: Box::new(component), at: at.into() });
    }

    /// A new analysis gets a new geometry, and ends the gesture and the menu, whose indices refer to the old one.
    fn geometry_of(&mut self, editor: &Editor) -> Arc<Geometry> {
        if let Some((analysis, geometry)) = &self.geometry
            && Arc::ptr_eq(analysis, &editor.analysis)
        {
            return geometry.clone();
        }
        self.cancel();
        let geometry = Arc::new(Geometry::new(&editor.analysis, &editor.layout));
        self.geometry = Some((editor.analysis.clone(), geometry.clone()));
        geometry
    }

    fn cancel(&mut self) {
        self.gesture = CanvasGesture::Idle;
        self.menu = None;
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
        if response.contains_pointer()
            && let Some(pointer) = ui.ctx().pointer_latest_pos()
        {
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

/// Paints a whole sheet, as large as fits, with nothing to click.
pub fn paint_whole_sheet(ui: &Ui, analysis: &Analysis) {
    let rect = ui.max_rect();
    let geometry = Geometry::of(analysis);
    let mut canvas = Canvas::default();
    canvas.show_all_of(geometry.bounds(), rect, *ZOOMS.end());
    paint::sheet(ui, &paint::CanvasScene::still(rect, canvas.transform(rect), analysis, &geometry));
}

pub fn show(ui: &mut Ui, canvas: &mut Canvas, context: EditContext) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
    let analysis = context.editor.analysis.clone();
    let geometry = canvas.geometry_of(context.editor);
    let is_current = context.editor.is_analysed();
    if ui.input(|input| input.key_pressed(Key::Escape)) {
        canvas.cancel();
    }

    // The sheet stays put as the problem list below it grows and shrinks.
    canvas.centre +=
        (rect.size() - std::mem::replace(&mut canvas.size, rect.size())) / 2.0 / canvas.zoom.max(*ZOOMS.start());

    let mut frame = CanvasFrame { ui, context, canvas, response, rect, analysis: &analysis, geometry: &geometry };
    frame.frame_view(is_current);
    frame.canvas.pan_and_zoom(frame.ui, &frame.response, frame.canvas.gesture == CanvasGesture::Panning);
    let transform = frame.canvas.transform(rect);
    let pointer = frame.ui.ctx().pointer_latest_pos().map(|at| transform.inverse() * at);
    let hover = match pointer {
        Some(at) if frame.response.contains_pointer() => frame.hit(at),
        _ => HitTarget::Nothing,
    };
    let insertion = match pointer {
        Some(at) if is_current => frame.insertion(frame.canvas.gesture, at),
        _ => None,
    };
    let hover = insertion.as_ref().map_or(hover, |insertion| HitTarget::Wire(insertion.wire));
    let selection = &frame.context.editor.selection;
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
            change_marks: None,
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
}

/// One frame's work on the canvas.
struct CanvasFrame<'a> {
    ui: &'a mut Ui,
    context: EditContext<'a>,
    canvas: &'a mut Canvas,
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
        let canvas = &mut *self.canvas;
        let framing = self.context.editor.framing;
        if framing == Framing::AsItIs || (!is_current && canvas.zoom > 0.0) {
            return;
        }
        let visible = canvas.transform(self.rect).inverse() * self.rect;
        let selection = &self.context.editor.selection;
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
            _ if framing == Framing::Everything || canvas.zoom == 0.0 => Some(self.geometry.bounds()),
            Some(chosen) if framing == Framing::CloseUp => Some(chosen),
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
        self.context.editor.framing = Framing::AsItIs;
    }

    fn explain(&self, hover: HitTarget) {
        if self.canvas.gesture != CanvasGesture::Idle || self.canvas.menu.is_some() {
            return;
        }
        let subject = match hover {
            HitTarget::Pin(pin) => {
                self.ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
                self.response.clone().on_hover_ui_at_pointer(|ui| widgets::describe_pin(ui, pin.pin(self.analysis)));
                return;
            }
            HitTarget::Interconnect(..) => {
                self.response.clone().on_hover_text_at_pointer("An Interconnect. Drag it to a part to link the two.");
                return;
            }
            HitTarget::Part(part) => Subject::Part(self.part_name(part).clone()),
            HitTarget::Wire(wire) => Subject::Wire(wire),
            HitTarget::Link(link) => Subject::Link(link),
            _ => return,
        };
        let editor = &*self.context.editor;
        if !editor.problems_of(&subject).is_empty() {
            self.response.clone().on_hover_ui_at_pointer(|ui| problems::show_for(ui, editor, &subject));
        }
    }
}
