//! A canvas that only looks: one sheet of a running design, with what its wires and pins carry.

use std::sync::Arc;

use egui::{Rect, Role, Sense, Ui, WidgetInfo};

use super::hit::HitTarget;
use super::live_overlay::{InstanceSheet, LiveOverlay, LiveSelection, LiveValues};
use super::{Canvas, paint};
use crate::game::WhyStep;
use crate::ui::widgets::{self, control_ids};
use crate::wiring::{Analysis, Placed};

/// Shows any one sheet of a running design, with a [`LiveValues`] laid over it.
#[derive(Default)]
pub struct LiveCanvas {
    view: Canvas,
    sheet: Option<InstanceSheet>,
    /// What to bring into view, where that is not everything.
    wanted: Option<Rect>,
}

impl LiveCanvas {
    /// After an edit it stays in the same instance, if there still is one.
    pub fn follow(&mut self, whole: &Arc<Analysis>) {
        if self.sheet.as_ref().is_some_and(|sheet| Arc::ptr_eq(&sheet.whole, whole)) {
            return;
        }
        let same =
            self.sheet.as_ref().filter(|sheet| sheet.whole.design().name == whole.design().name).and_then(|sheet| {
                let instance = &sheet.whole.netlist.instances[sheet.instance as usize];
                let Some((parent, _)) = instance.parent else { return Some(0) };
                let path = sheet.whole.netlist.path_in(parent, &instance.name);
                if let Some(Placed::Instance(found)) = whole.netlist.placed_at(&whole.sources, &path) {
                    Some(found)
                } else {
                    None
                }
            });
        self.sheet = Some(InstanceSheet::new(whole, same.unwrap_or(0)));
        if same.is_none() {
            self.fit();
        }
    }

    pub fn instance(&self) -> u32 {
        self.sheet.as_ref().map_or(0, |sheet| sheet.instance)
    }

    pub fn fit(&mut self) {
        self.wanted = self.sheet.as_ref().map(|sheet| sheet.geometry.bounds());
    }

    pub fn enter(&mut self, instance: u32) {
        if let Some(sheet) = self.sheet.as_mut().filter(|sheet| sheet.instance != instance) {
            *sheet = InstanceSheet::new(&sheet.whole, instance);
            self.fit();
        }
    }

    /// Goes to the sheet that a step is on, and brings it into view.
    pub fn reveal(&mut self, step: &WhyStep) {
        let Some(netlist) = self.sheet.as_ref().map(|sheet| &sheet.whole.netlist) else { return };
        self.enter(step.wire.map_or(netlist.node(step.node).instance, |wire| netlist.wires[wire as usize].instance));
        let Some(sheet) = &self.sheet else { return };
        let parts = sheet.parts_in(step).into_iter().map(|part| sheet.geometry.parts[part].rect.expand(170.0));
        self.wanted = parts.reduce(Rect::union).or(self.wanted);
    }

    /// Returns what has been chosen by a click, which may be nothing.
    pub fn show(&mut self, ui: &mut Ui, values: &LiveValues) -> Option<Option<LiveSelection>> {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Live canvas"));
        control_ids::set(ui, response.id, "live_canvas");
        let sheet = self.sheet.as_ref()?;
        if let Some(wanted) = self.wanted.take() {
            self.view.show_all_of(wanted, rect, 1.0);
        }
        self.view.pan_and_zoom(ui, &response, response.dragged());
        let transform = self.view.transform(rect);
        let pointer = response.hover_pos().map(|at| transform.inverse() * at);
        let hover = pointer.map_or(HitTarget::Nothing, |at| sheet.geometry.hit(&sheet.own, at, self.view.zoom, None));
        let overlay = LiveOverlay::new(sheet, values);
        let still = paint::CanvasScene::still(rect, transform, &sheet.own, &sheet.geometry);
        paint::sheet(ui, &paint::CanvasScene { hover, live: Some(&overlay), ..still });
        widgets::gesture_hint(
            &ui.painter_at(rect),
            rect,
            "Drag to pan  ·  scroll to zoom  ·  double-click an LSI to go inside",
        );
        if let Some(fault) = hover.part().and_then(|part| overlay.fault(part)) {
            response.clone().on_hover_text_at_pointer(format!("A fault: {fault}."));
        }
        let choice = match (hover, hover.part().map(|part| sheet.placed(part))) {
            (_, Some(Placed::Instance(inner))) if response.double_clicked() => {
                self.enter(inner);
                return None;
            }
            (HitTarget::Pin(pin), _) => sheet.end(pin).map(|end| LiveSelection::Pin(end, pin.side)),
            (HitTarget::Wire(index), _) => sheet.wires[index].map(LiveSelection::Wire),
            (_, Some(Placed::Node(node))) => Some(LiveSelection::Part(node)),
            (_, Some(_)) => return None,
            _ => None,
        };
        response.clicked().then_some(choice)
    }
}
