//! What a running design's wires and pins carry, in terms of one of its sheets.

use std::collections::HashMap;
use std::sync::Arc;

use egui::Color32;

use super::Geometry;
use super::hit::PinAt;
use crate::base::{Fault, NodeId, PinId, Value};
use crate::design::Side;
use crate::game::{Explanation, WhyReason, WhyStep};
use crate::parts::{TraceView, WireActivity};
use crate::ui::theme;
use crate::wiring::{Analysis, NodePin, Placed, SheetPin};

/// Something in the watched design's netlist.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LiveSelection {
    Pin(NodePin, Side),
    Wire(u32),
    Part(NodeId),
}

/// All that there is to show on the sheet in one frame.
pub struct LiveValues<'a> {
    /// The tick on show, and those just before it.
    pub recent: Vec<TraceView<'a>>,
    pub answer: Option<&'a Explanation>,
    pub choice: Option<LiveSelection>,
    pub faults: Vec<(NodeId, Fault)>,
    /// The wires that have a breakpoint.
    pub stops: Vec<u32>,
    /// Ticks played, which moves the pulses.
    pub phase: f32,
}

pub fn colour_of_reason(reason: WhyReason) -> Color32 {
    match reason {
        WhyReason::Cause | WhyReason::Origin => theme::VALUE,
        WhyReason::Held => theme::LINK,
        WhyReason::Lost | WhyReason::Stop => theme::ERROR,
    }
}

/// One instance's sheet, and how its parts and wires lie in the netlist.
pub(super) struct InstanceSheet {
    pub whole: Arc<Analysis>,
    pub instance: u32,
    pub own: Arc<Analysis>,
    pub geometry: Geometry,
    /// By the sheet's wire.
    pub wires: Vec<Option<u32>>,
    /// The pins that its Interconnects' pins come to, by part and side.
    linked: HashMap<(SheetPin, Side), NodePin>,
}

impl InstanceSheet {
    pub fn new(whole: &Arc<Analysis>, instance: u32) -> Self {
        let own = if instance == 0 {
            whole.clone()
        } else {
            Arc::new(whole.of_file(whole.netlist.instances[instance as usize].file))
        };
        let mut wires = vec![None; own.sheets[0].wires.len()];
        let mut linked = HashMap::new();
        for (flat, wire) in (0..).zip(&whole.netlist.wires).filter(|(_, wire)| wire.instance == instance) {
            wires[wire.index] = Some(flat);
            let written = &own.sheets[0].wires[wire.index];
            linked.extend(
                written
                    .from
                    .map(|end| ((end, Side::Out), wire.from))
                    .into_iter()
                    .chain(written.to.map(|end| ((end, Side::In), wire.to))),
            );
        }
        Self { geometry: Geometry::of(&own), whole: whole.clone(), instance, own, wires, linked }
    }

    pub fn placed(&self, part: usize) -> Placed {
        self.whole.netlist.instances[self.instance as usize].parts[part]
    }

    pub fn end(&self, PinAt { part, side, pin }: PinAt) -> Option<NodePin> {
        let pin = PinId::new(pin);
        let port = |first| NodePin::of_port(first, pin);
        match self.placed(part) {
            Placed::Node(node) => Some(NodePin { node, pin }),
            Placed::Ports(first) => Some(port(first)),
            Placed::Instance(inner) => self.whole.netlist.instances[inner as usize].first_port(side).map(port),
            Placed::Interconnect(_) | Placed::Nothing => self.linked.get(&(SheetPin { part, pin }, side)).copied(),
        }
    }

    /// The part of this sheet that is, or holds, `instance`.
    fn holder_of_instance(&self, instance: u32) -> Option<usize> {
        let instances = &self.whole.netlist.instances;
        let mut outward = std::iter::successors(instances[instance as usize].parent, |(parent, _)| {
            instances[*parent as usize].parent
        });
        outward.find(|(parent, _)| *parent == self.instance).map(|(_, part)| part)
    }

    fn holder(&self, node: NodeId) -> Option<usize> {
        let own = self.whole.netlist.node(node);
        if own.instance != self.instance {
            return self.holder_of_instance(own.instance);
        }
        self.own.design().sheet.parts.get_index_of(&own.name).filter(|&part| self.placed(part) == Placed::Node(node))
    }

    /// The parts of this sheet that a step passes through.
    pub fn parts_in(&self, step: &WhyStep) -> Vec<usize> {
        let Some(wire) = step.wire.map(|wire| &self.whole.netlist.wires[wire as usize]) else {
            return self.holder(step.node).into_iter().collect();
        };
        let written = if wire.instance == self.instance { self.own.sheets[0].wires.get(wire.index) } else { None };
        let ends = written.into_iter().flat_map(|written| [written.from, written.to]).flatten().map(|end| end.part);
        let holders = [self.holder(wire.from.node), self.holder(wire.to.node), self.holder_of_instance(wire.instance)];
        ends.chain(holders.into_iter().flatten()).filter(|&part| part < self.geometry.parts.len()).collect()
    }
}

/// How a wire is drawn.
pub(super) struct WireHighlight {
    /// From 0, idle, to 1, carrying something in this tick.
    pub heat: f32,
    pub colour: Option<Color32>,
    pub has_stop: bool,
}

/// What the painter asks about the sheet.
pub(super) struct LiveOverlay<'a> {
    sheet: &'a InstanceSheet,
    values: &'a LiveValues<'a>,
    wire_marks: HashMap<u32, WhyReason>,
    /// By part.
    part_marks: HashMap<usize, WhyReason>,
    faults: HashMap<usize, Fault>,
}

impl<'a> LiveOverlay<'a> {
    pub fn new(sheet: &'a InstanceSheet, values: &'a LiveValues<'a>) -> Self {
        // Backward, so that of two marks the one nearer to the question stays.
        let steps = || values.answer.into_iter().flat_map(|answer| answer.steps.iter().rev());
        let mut part_marks: HashMap<usize, WhyReason> = HashMap::new();
        for step in steps().filter(|step| step.reason != WhyReason::Lost) {
            for part in sheet.parts_in(step) {
                part_marks
                    .entry(part)
                    .and_modify(|mark| {
                        *mark =
                            if *mark == WhyReason::Stop || step.reason == WhyReason::Held { *mark } else { step.reason }
                    })
                    .or_insert(step.reason);
            }
        }
        let faults = values.faults.iter().filter_map(|&(node, fault)| Some((sheet.holder(node)?, fault))).collect();
        Self {
            sheet,
            values,
            wire_marks: steps().filter_map(|step| Some((step.wire?, step.reason))).collect(),
            part_marks,
            faults,
        }
    }

    pub fn phase(&self) -> f32 {
        self.values.phase
    }

    pub fn wire(&self, index: usize) -> WireHighlight {
        let Some(flat) = self.sheet.wires[index] else {
            return WireHighlight { heat: 0.0, colour: None, has_stop: false };
        };
        let recent = &self.values.recent;
        // A steady `false` is no news, so it doesn't glow.
        let is_active = |seen: &TraceView| matches!(seen.activity(flat), WireActivity::Delivered(value) if value != Value::Bool(false));
        let heat = recent.iter().position(is_active).map_or(0.0, |age| 1.0 - age as f32 / recent.len() as f32);
        let mark = self.wire_marks.get(&flat).copied().map(colour_of_reason);
        let heat = if self.values.answer.is_some() { mark.map_or(0.0, |_| 1.0) } else { heat };
        let chosen = (self.values.choice == Some(LiveSelection::Wire(flat))).then_some(theme::SELECTED);
        WireHighlight { heat, colour: chosen.or(mark), has_stop: self.values.stops.contains(&flat) }
    }

    pub fn outline(&self, part: usize) -> Option<Color32> {
        let is_chosen = matches!((self.values.choice, self.sheet.placed(part)), (Some(LiveSelection::Part(chosen)), Placed::Node(node)) if chosen == node);
        let mark = self.part_marks.get(&part).copied().map(colour_of_reason);
        is_chosen.then_some(theme::SELECTED).or(mark).or(self.fault(part).map(|_| theme::ERROR))
    }

    pub fn is_marked(&self, part: usize) -> bool {
        self.part_marks.contains_key(&part)
    }

    pub fn fault(&self, part: usize) -> Option<Fault> {
        self.faults.get(&part).copied()
    }

    pub fn is_chosen(&self, pin: PinAt) -> bool {
        self.sheet.end(pin).is_some_and(|end| self.values.choice == Some(LiveSelection::Pin(end, pin.side)))
    }

    /// What a pin holds or has just carried, and whether that is of this very tick.
    pub fn value(&self, pin: PinAt) -> Option<(Value, bool)> {
        let end = self.sheet.end(pin)?;
        let read = |seen: &TraceView| if pin.side == Side::In { seen.input(end) } else { seen.output(end) };
        self.values.recent.iter().enumerate().find_map(|(age, seen)| Some((read(seen)?, age == 0)))
    }
}
