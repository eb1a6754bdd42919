//! What clicks and drags on the canvas do.

use egui::{Key, PointerButton, Pos2, Rect, Vec2, vec2};

use super::hit::{HitTarget, PinAt};
use super::{CanvasFrame, CanvasGesture, CanvasMenu, insertion, shift_between, snapped};
use crate::actions::layout::{HEADER_HEIGHT, PART_WIDTH};
use crate::app::{Selection, SheetCommand};
use crate::base::{Name, Type};
use crate::catalog::Component;
use crate::design::{PinRef, Side, Wire};
use crate::ui::panels::palette::DraggedPart;

impl CanvasFrame<'_> {
    pub(super) fn gestures(&mut self, pointer: Pos2, hover: HitTarget, insertion: Option<insertion::WireInsertion>) {
        let adding = self.ui.input(|input| input.modifiers.shift || input.modifiers.command);
        if let Some(dragged) = self.response.dnd_release_payload::<DraggedPart>() {
            if let Some(name) = self.add_part(&dragged.0, snapped(pointer - vec2(PART_WIDTH, HEADER_HEIGHT) / 2.0)) {
                self.join_wire_and_frame(&name, pointer, insertion);
            }
        } else if self.response.drag_started_by(PointerButton::Primary) {
            let start = self
                .ui
                .input(|input| input.pointer.press_origin())
                .map_or(pointer, |at| self.canvas.transform(self.rect).inverse() * at);
            self.canvas.gesture = self.begin(start, adding);
        } else if self.response.drag_stopped() {
            let gesture = std::mem::take(&mut self.canvas.gesture);
            self.finish(gesture, pointer, hover, adding);
            let editor = &self.context.editor;
            let has_moved = matches!(gesture, CanvasGesture::Moving(_)) && !editor.is_analysed();
            if has_moved && let Some(name) = editor.selection.only_part().cloned() {
                self.join_wire_and_frame(&name, pointer, insertion);
            }
        } else if self.response.double_clicked() && !adding {
            match hover.part().filter(|&part| part < self.geometry.parts.len()) {
                Some(part) => {
                    self.select(hover, false);
                    self.context.commands.send(SheetCommand::OpenInstance(self.part_name(part).clone()));
                }
                None if matches!(hover, HitTarget::Nothing | HitTarget::Border) => {
                    self.canvas.menu = Some(CanvasMenu::parts(pointer, None))
                }
                None => self.select(hover, false),
            }
        } else if self.response.clicked() {
            self.select(hover, adding);
        } else if self.response.secondary_clicked() {
            self.canvas.menu = Some(CanvasMenu::parts(pointer, None));
        }
    }

    pub(super) fn add_part(&mut self, component: &Component, at: Pos2) -> Option<Name> {
        self.context.editor.add_part(component, at.into()).map_err(|problem| self.context.commands.report(problem)).ok()
    }

    /// A part that has just been put down joins the wire, and the frame, that it is on.
    fn join_wire_and_frame(&mut self, part: &Name, pointer: Pos2, insertion: Option<insertion::WireInsertion>) {
        if let Some(insertion) = insertion {
            self.insert(insertion, part);
        }
        let is_under =
            |index: &usize| self.geometry.frame(*index, |_| Vec2::ZERO).is_some_and(|rect| rect.contains(pointer));
        if let Some(frame) = (0..self.geometry.frames.len()).rfind(is_under) {
            self.context.editor.file.document.amend(|design| design.sheet.put_in_frame(part, frame));
        }
    }

    fn begin(&mut self, start: Pos2, adding: bool) -> CanvasGesture {
        match self.hit(start) {
            _ if self.ui.input(|input| input.key_down(Key::Space)) => CanvasGesture::Panning,
            HitTarget::Pin(pin) => CanvasGesture::Wiring(pin),
            HitTarget::Interconnect(_, interconnect) => CanvasGesture::Linking(interconnect, start),
            hit @ HitTarget::Part(part) => {
                let name = self.part_name(part).clone();
                if !self.context.editor.selection.has(&name) {
                    self.select(hit, adding);
                }
                CanvasGesture::Moving(start)
            }
            HitTarget::Frame(index) => {
                let names: Vec<_> =
                    self.geometry.frames[index].iter().map(|&part| self.part_name(part).clone()).collect();
                self.context.editor.selection = Selection::parts(names);
                CanvasGesture::Moving(start)
            }
            _ => CanvasGesture::Boxing(start),
        }
    }

    fn select(&mut self, hit: HitTarget, adding: bool) {
        let port = |side: Side, index: usize| {
            let name = self.analysis.design().lsi().and_then(|lsi| lsi.ports(side).get_index(index));
            name.map_or(Selection::Nothing, |(name, _)| Selection::Port(side, name.clone()))
        };
        let chosen = match (hit, hit.part()) {
            (HitTarget::Pin(pin), _) if pin.part >= self.geometry.parts.len() => port(pin.side.opposite(), pin.pin),
            (HitTarget::Port(side, index), _) => port(side, index),
            (HitTarget::Wire(index), _) => Selection::Wire(index),
            (HitTarget::Link(index), _) => Selection::Link(index),
            (HitTarget::Frame(index), _) => Selection::Frame(index),
            (_, Some(part)) => {
                let name = self.part_name(part).clone();
                let mut names = if adding { self.context.editor.selection.names() } else { Default::default() };
                if !names.remove(&name) {
                    names.insert(name);
                }
                Selection::parts(names)
            }
            _ => Selection::Nothing,
        };
        self.context.editor.selection = chosen;
    }

    fn finish(&mut self, gesture: CanvasGesture, pointer: Pos2, hover: HitTarget, adding: bool) {
        let editor = &mut *self.context.editor;
        match gesture {
            CanvasGesture::Idle | CanvasGesture::Panning => {}
            CanvasGesture::Moving(start) => {
                let shift = shift_between(start, pointer);
                let names = editor.selection.names();
                if shift != Vec2::ZERO {
                    editor.edit_places(|design| {
                        let moved = design.sheet.parts.iter_mut().filter(|(name, _)| names.contains(*name));
                        for (_, part) in moved {
                            part.pos = part.pos.map(|pos| (Pos2::from(pos) + shift).into());
                        }
                    });
                }
            }
            CanvasGesture::Boxing(start) => {
                let boxed = self
                    .geometry
                    .parts
                    .iter()
                    .zip(&self.analysis.sheets[0].parts)
                    .filter(|(shown, _)| shown.rect.intersects(Rect::from_two_pos(start, pointer)));
                let kept = if adding { editor.selection.names() } else { Default::default() };
                editor.selection = Selection::parts(boxed.map(|(_, part)| part.name.clone()).chain(kept));
            }
            CanvasGesture::Linking(interconnect, _) => {
                let netlist = &self.analysis.netlist;
                let interconnect = &self.analysis.netlist.interconnects[interconnect];
                let path = netlist.path_in(interconnect.instance, &interconnect.name);
                let target = hover.part().map(|part| &self.analysis.sheets[0].parts[part]);
                if let Some(target) = target.filter(|target| {
                    target.role != crate::wiring::Role::Interconnect && path.split('/').next() != Some(&target.name)
                }) {
                    editor
                        .act(|design, analysis| crate::actions::set_link(design, analysis, &path, Some(&target.name)));
                }
            }
            CanvasGesture::Wiring(from) => self.drop_wire(from, pointer, hover),
        }
    }

    /// A dropped wire connects, opens a menu, or makes a port. Off the canvas, or back on its own pin, it is cancelled.
    fn drop_wire(&mut self, from: PinAt, pointer: Pos2, hover: HitTarget) {
        match hover {
            _ if !self.response.contains_pointer() || hover == HitTarget::Pin(from) => {}
            HitTarget::Pin(to) if to.side != from.side => {
                self.connect(from, to.named(self.analysis), to.pin(self.analysis).ty, false)
            }
            HitTarget::Pin(PinAt { part, .. }) | HitTarget::Interconnect(part, _) | HitTarget::Part(part) => {
                self.canvas.menu = Some(CanvasMenu::pins(pointer, from, part))
            }
            HitTarget::Border | HitTarget::Port(..) if from.part < self.geometry.parts.len() => {
                let pin = Box::new(from.pin(self.analysis).clone());
                self.context.commands.send(SheetCommand::AddPort {
                    end: from.named(self.analysis),
                    side: from.side,
                    pin,
                });
            }
            _ => self.canvas.menu = Some(CanvasMenu::parts(pointer, Some(from))),
        }
    }

    pub(super) fn connect(&self, from: PinAt, other: PinRef, other_type: Type, amend: bool) {
        let own = from.named(self.analysis);
        let own_type = from.pin(self.analysis).ty;
        let (wire, types) = match from.side {
            Side::Out => (Wire::new(own, other), [own_type, other_type]),
            Side::In => (Wire::new(other, own), [other_type, own_type]),
        };
        self.context.commands.send(SheetCommand::AddWire { wire: Box::new(wire), types, amend });
    }
}
