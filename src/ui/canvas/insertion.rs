//! A part that is dropped on a wire goes into it.

use egui::Pos2;

use super::hit::HitTarget;
use super::menu::best_pin;
use super::{CanvasFrame, CanvasGesture};
use crate::base::Name;
use crate::catalog::Component;
use crate::design::{PinRef, Side, Wire};
use crate::ui::panels::palette::DraggedPart;

/// How near to a wire the pointer must be, in points on screen.
const REACH: f32 = 16.0;

/// A wire, by its index, and the pins by which a part would join it.
pub(super) struct WireInsertion {
    pub wire: usize,
    pins: [Name; 2],
}

impl CanvasFrame<'_> {
    /// What would happen to the part being carried, if it were let go at `pointer`. A part that has wires stays out.
    pub(super) fn insertion(&self, gesture: CanvasGesture, pointer: Pos2) -> Option<WireInsertion> {
        let sheet = &self.analysis.design().sheet;
        let resolved = &self.analysis.sheets[0];
        let dragged = egui::DragAndDrop::payload::<DraggedPart>(self.ui.ctx());
        let component: &Component = match (&dragged, gesture) {
            (Some(dragged), _) => &dragged.0,
            (None, CanvasGesture::Moving(_)) => {
                let name = self.context.editor.selection.only_part()?;
                if sheet.wires.iter().any(|wire| wire.from.part == *name || wire.to.part == *name) {
                    return None;
                }
                &self.analysis.part(name)?.component
            }
            _ => return None,
        };
        let HitTarget::Wire(wire) = self.geometry.wire_near(pointer, REACH / self.canvas.zoom)? else { return None };
        let carried = resolved.carried(&sheet.wires[wire], &resolved.wires[wire]);
        let taken = resolved.input(resolved.wires[wire].to?).ty;
        Some(WireInsertion {
            wire,
            pins: [
                best_pin(component, Side::Out, carried)?.name.clone(),
                best_pin(component, Side::In, taken)?.name.clone(),
            ],
        })
    }

    /// Joins the last edit's step of undo. The second half keeps the wire's place, and so its standing in a tie.
    pub(super) fn insert(&mut self, WireInsertion { wire, pins: [input, output] }: WireInsertion, part: &Name) {
        self.context.editor.file.document.amend(|design| {
            let old = design.sheet.wires[wire].clone();
            design.sheet.wires[wire] = Wire {
                priority: old.priority,
                modes: old.modes.clone(),
                ..Wire::new(PinRef::new(part, &output), old.to.clone())
            };
            design.sheet.wires.insert(wire, Wire { to: PinRef::new(part, &input), priority: 0, ..old });
        });
    }
}
