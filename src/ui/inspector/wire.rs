//! The inspector for one wire.

use egui::Ui;

use super::{delete_button, modes_field, priority_field, title, tunable};
use crate::app::EditContext;
use crate::base::{Name, Subject, Type, Value};
use crate::catalog::Pin;
use crate::design::{PinRef, Side, Wire};
use crate::ui::input::drag_gesture;
use crate::ui::theme;
use crate::ui::widgets::{self, choose, field, problems, values};
use crate::wiring::Analysis;

#[derive(Clone, PartialEq)]
enum WirePayload {
    Own,
    Constant,
    Source(Name),
}

pub(super) fn show(ui: &mut Ui, context: &mut EditContext, analysis: &Analysis, index: usize) {
    let Some(original) = analysis.design().sheet.wires.get(index) else { return };
    let resolved = &analysis.sheets[0];
    let mut wire = original.clone();
    title(ui, "wire", theme::of_type(resolved.carried(original, &resolved.wires[index])), "Wire");
    widgets::note(ui, &format!("From `{}` to `{}`.", wire.from.part, wire.to.part));
    problems::show_for(ui, context.editor, &Subject::Wire(index));

    let pins = |end: &PinRef, side| analysis.part(&end.part).map_or(&[][..], |part| part.component.pins(side));
    let outputs = pins(&original.from, Side::Out);
    let inputs = pins(&original.to, Side::In);
    pin_field(ui, "Event", &mut wire.from.pin, outputs, "The output that makes the wire fire.");
    pin_field(ui, "Set Property", &mut wire.to.pin, inputs, "The input that it writes.");
    let any = Pin::default();
    let input = resolved.wires[index]
        .to
        .map(|end| resolved.input(end))
        .filter(|pin| !matches!(pin.ty, Type::Trigger | Type::Contacts))
        .unwrap_or(&any);
    ui.push_id(index, |ui| payload(ui, &mut wire, outputs, input));
    if wire.value != original.value && !matches!(wire.value, Some(Value::Number(_))) {
        wire.tune = None;
    }
    if analysis.design().rover().is_some() || wire.tune.is_some() {
        ui.push_id((index, "tune"), |ui| tunable::of_wire(ui, input, &mut wire));
    }
    wire.priority = priority_field(
        ui,
        wire.priority,
        "Of several writes in a tick the highest wins. A tie goes to the wire made last.",
    )
    .unwrap_or(wire.priority);
    widgets::form::flag(ui, "Delayed", &mut wire.delayed)
        .on_hover_text("The value arrives in the next tick. Every loop needs one such wire.");
    if let Some(modes) = modes_field(ui, analysis, &wire.modes) {
        wire.modes = modes;
    }
    ui.add_space(4.0);
    delete_button(ui, context);
    if wire != *original {
        context.editor.adjust(drag_gesture(ui), |design| {
            if let Some(old) = design.sheet.wires.get_mut(index) {
                *old = wire;
            }
        });
    }
}

fn pin_field(ui: &mut Ui, label: &str, pin: &mut Name, pins: &[Pin], help: &str) {
    let (picked, label) = field(ui, label, |ui| {
        choose(ui, label, &pin.clone(), pin, pins.iter().map(|pin| (pin.name.clone(), &*pin.name)))
    });
    label.on_hover_text(help);
    if let Some(picked) = picked {
        *pin = picked;
    }
}

fn payload(ui: &mut Ui, wire: &mut Wire, outputs: &[Pin], input: &Pin) {
    let label = |sends: &WirePayload| match sends {
        WirePayload::Own => "the event's own".to_owned(),
        WirePayload::Constant => "a constant".to_owned(),
        WirePayload::Source(name) => name.to_string(),
    };
    let current = wire
        .source
        .clone()
        .map(WirePayload::Source)
        .or(wire.value.as_ref().map(|_| WirePayload::Constant))
        .unwrap_or(WirePayload::Own);
    let sources = outputs.iter().filter(|pin| pin.ty != Type::Trigger).map(|pin| WirePayload::Source(pin.name.clone()));
    let options = [WirePayload::Own, WirePayload::Constant]
        .into_iter()
        .chain(sources)
        .map(|sends| (sends.clone(), label(&sends)));
    let (picked, name) =
        field(ui, "Source Property", |ui| choose(ui, "Source Property", &current, &label(&current), options));
    name.on_hover_text(
        "What it carries. With a constant, or another output's latest value, it stays silent when the event is false.",
    );
    if let Some(sends) = picked {
        wire.value =
            (sends == WirePayload::Constant).then(|| Value::Number(1.0).convert(input.ty).unwrap_or(1.0.into()));
        wire.source = if let WirePayload::Source(name) = sends { Some(name) } else { None };
    }
    if let Some(value) = &mut wire.value {
        let shown = value.convert(input.ty).unwrap_or_else(|_| input.ty.blank());
        let constant = Pin { name: "constant".into(), ..input.clone() };
        if let Some(new) = field(ui, "Constant", |ui| values::field(ui, "Constant", &constant, &shown)).0 {
            *value = new;
        }
    }
}
