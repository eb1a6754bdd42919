//! The controls for the values that wires carry.

use egui::{Ui, vec2};

use super::{choose, control_ids, text_field, text_field_id};
use crate::base::{Contact, ContactKind, Relation, Type, Value, math};
use crate::catalog::Pin;

/// Edits a value for `pin`. Where the pin takes any type, the type can be picked too.
pub fn field(ui: &mut Ui, name: &str, pin: &Pin, value: &Value) -> Option<Value> {
    if pin.ty == Type::Any {
        let types = [Type::Number, Type::Bool, Type::Text].map(|ty| (ty, ty.name()));
        let picked = ui
            .allocate_ui(vec2(76.0, 24.0), |ui| {
                choose(ui, &format!("Type of {name}"), &value.ty(), value.ty().name(), types)
            })
            .inner;
        if let Some(ty) = picked {
            return Some(value.convert(ty).unwrap_or_else(|_| ty.blank()));
        }
    }
    match value {
        Value::Number(number) => number_field(ui, name, pin, *number).map(Value::Number),
        Value::Bool(flag) => {
            let mut flag = *flag;
            let response = ui.add(egui::Checkbox::without_text(&mut flag)).accessible_name(name);
            set_control_id(ui, response.id, pin);
            response.changed().then_some(Value::Bool(flag))
        }
        Value::Text(text) => {
            let typed = text_field(ui, name, text, 1);
            set_control_id(ui, text_field_id(ui, name, text), pin);
            typed.map(|text| Value::text(&text))
        }
        Value::Contacts(contacts) => {
            contact_field(ui, name, contacts.first()).map(|contact| Value::Contacts(contact.into_iter().collect()))
        }
        Value::Event => None,
    }
}

fn set_control_id(ui: &Ui, widget: egui::Id, pin: &Pin) {
    control_ids::set(ui, widget, format_args!("value.{}", pin.name));
}

fn number_field(ui: &mut Ui, name: &str, pin: &Pin, current: f64) -> Option<f64> {
    let mut number = current;
    let [low, high] = pin.range.unwrap_or([f64::MIN, f64::MAX]);
    let speed = pin.range.map_or(0.05, |_| (high - low) / 200.0);
    let suffix = if pin.unit.symbol().starts_with(char::is_alphabetic) {
        format!(" {}", pin.unit.symbol())
    } else {
        pin.unit.symbol().to_owned()
    };
    let field = egui::DragValue::new(&mut number)
        .range(low..=high)
        .clamp_existing_to_range(false)
        .speed(speed)
        .suffix(suffix)
        .update_while_editing(false);
    let response = ui.add(field.custom_formatter(spelled_number)).accessible_name(name);
    set_control_id(ui, response.id, pin);
    (number != current && number.is_finite()).then_some(number + 0.0)
}

/// For a number's field: every digit that it has.
pub fn spelled_number(number: f64, _decimals: std::ops::RangeInclusive<usize>) -> String {
    if number.abs() < 1e12 { number.to_string() } else { format!("{number:e}") }
}

/// One enemy, or nothing.
fn contact_field(ui: &mut Ui, name: &str, current: Option<&Contact>) -> Option<Option<Contact>> {
    let (mut seen, mut distance, mut bearing) =
        current.map_or((false, 5.0, 0.0), |contact| (true, contact.distance, contact.bearing().round()));
    let mut changed = ui
        .add(egui::Checkbox::without_text(&mut seen))
        .accessible_name(format!("{name} has an enemy"))
        .on_hover_text("An enemy is in sight")
        .changed();
    if seen {
        changed |= ui
            .add(egui::DragValue::new(&mut distance).range(0.0..=200.0).speed(0.1).suffix(" m"))
            .accessible_name(format!("{name} distance"))
            .changed();
        changed |= ui
            .add(egui::DragValue::new(&mut bearing).range(-180.0..=180.0).suffix("°"))
            .accessible_name(format!("{name} bearing"))
            .changed();
    }
    let direction = math::direction(bearing).extend(0.0);
    changed.then(|| {
        seen.then_some(Contact {
            direction,
            distance,
            velocity: glam::Vec2::ZERO,
            id: 0,
            team: 0,
            kind: ContactKind::Rover,
            relation: Relation::Enemy,
        })
    })
}
