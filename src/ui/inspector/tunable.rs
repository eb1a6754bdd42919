//! Marks a rover's constants for Tune, and sets their bounds.

use egui::Ui;

use crate::base::Value;
use crate::catalog::Pin;
use crate::design::{Bounds, Part, Wire};
use crate::ui::widgets::{self, Button, choose, field, values};
use crate::wiring::ResolvedPart;

pub(super) fn of_part(ui: &mut Ui, resolved: &ResolvedPart, part: &mut Part) {
    if part.tune.is_empty() && resolved.tunable_inputs().next().is_none() {
        return;
    }
    widgets::section(ui, "Tunable");
    part.tune.retain(|name, bounds| {
        let row = field(ui, name, |ui| {
            bounds_field(ui, name, bounds);
            ui.add(Button::icon_only("close", &format!("Don't tune {name}"))).clicked()
        });
        !row.0
    });
    let unmarked: Vec<_> = resolved.tunable_inputs().filter(|(pin, _)| !part.tune.contains_key(&pin.name)).collect();
    let options = unmarked.iter().map(|&(pin, value)| (Some((pin, value)), &*pin.name));
    if !unmarked.is_empty()
        && let Some(Some((pin, value))) = choose(ui, "Mark as tunable", &None, "Mark a value", options)
    {
        part.tune.insert(pin.name.clone(), Bounds::around(value, pin.range));
    }
}

pub(super) fn of_wire(ui: &mut Ui, input: &Pin, wire: &mut Wire) {
    let value = if let Some(Value::Number(value)) = wire.value { Some(value) } else { None };
    if value.is_none() && wire.tune.is_none() {
        return;
    }
    let (_, label) = field(ui, "Tunable", |ui| {
        let mut is_marked = wire.tune.is_some();
        if ui.add(egui::Checkbox::without_text(&mut is_marked)).accessible_name("Tunable").changed() {
            wire.tune = if is_marked { value.map(|value| Bounds::around(value, input.range)) } else { None };
        }
        if let Some(bounds) = &mut wire.tune {
            bounds_field(ui, "constant", bounds);
        }
    });
    label.on_hover_text("Tune may change the constant, between these bounds.");
}

/// An end that is moved past the other stays where it was.
fn bounds_field(ui: &mut Ui, name: &str, bounds: &mut Bounds) {
    let mut low = bounds.low();
    let mut high = bounds.high();
    let speed = (bounds.high() - bounds.low()) / 200.0;
    ui.spacing_mut().item_spacing.x = 3.0;
    for (end, number) in [("Lowest", &mut low), ("Highest", &mut high)] {
        let control = egui::DragValue::new(number).speed(speed).update_while_editing(false);
        let label = format!("{end} {name}");
        ui.add(control.custom_formatter(values::spelled_number)).on_hover_text(&label).accessible_name(label);
    }
    *bounds = Bounds::new(low, high).unwrap_or(*bounds);
}
