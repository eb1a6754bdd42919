//! The labelled controls that forms are made of. Each changes a value in place.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Response, Ui, vec2};
use glam::Vec2;

use super::{Button, field};
use crate::base::{Name, Tint};
use crate::ui::{theme, widgets};

pub fn bare_number<T: Numeric>(ui: &mut Ui, name: &str, value: &mut T, range: RangeInclusive<T>, unit: &str) {
    let width = range.end().to_f64() - range.start().to_f64();
    let speed = match unit {
        "°" => 1.0,
        _ if T::INTEGRAL => (value.to_f64().abs() / 100.0).max(0.1),
        _ => (width / 200.0).min(0.05),
    };
    let spelled = |number: f64, _| if T::INTEGRAL { format!("{number:.0}") } else { (number as f32).to_string() };
    let control = egui::DragValue::new(value).range(range).clamp_existing_to_range(false).speed(speed).suffix(unit);
    ui.add(control.custom_formatter(spelled).update_while_editing(false)).accessible_name(name);
}

pub fn number<T: Numeric>(ui: &mut Ui, label: &str, value: &mut T, range: RangeInclusive<T>, unit: &str) -> Response {
    field(ui, label, |ui| bare_number(ui, label, value, range, unit)).1
}

/// Two numbers on one line. `names` tells them apart for screen readers.
pub fn two<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    names: [&str; 2],
    values: &mut [T; 2],
    range: RangeInclusive<T>,
) -> Response {
    let both = |ui: &mut Ui| {
        for (name, value) in names.iter().zip(values) {
            bare_number(ui, &format!("{label} {name}"), value, range.clone(), "");
        }
    };
    field(ui, label, both).1
}

pub fn pair(ui: &mut Ui, label: &str, value: &mut Vec2, range: RangeInclusive<f32>) -> Response {
    two(ui, label, ["x", "y"], value.as_mut(), range)
}

pub fn flag(ui: &mut Ui, label: &str, value: &mut bool) -> Response {
    field(ui, label, |ui| ui.add(egui::Checkbox::without_text(value)).accessible_name(label)).1
}

/// A tick box, and beside it a control for the value while it is ticked.
pub fn optional<T>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    usual: T,
    control: impl FnOnce(&mut Ui, &mut T),
) -> Response {
    let line = |ui: &mut Ui| {
        let mut is_set = value.is_some();
        ui.add(egui::Checkbox::without_text(&mut is_set)).accessible_name(format!("Has {}", label.to_lowercase()));
        *value = is_set.then(|| value.take().unwrap_or(usual));
        if let Some(value) = value {
            control(ui, value);
        }
    };
    field(ui, label, line).1
}

/// A text of many lines. It changes as it is typed, so that a save or a run never misses any of it.
pub fn passage(ui: &mut Ui, name: &str, value: &mut Name, lines: usize) {
    let mut text = value.to_string();
    let edit = widgets::text_area(&mut text, lines).id_salt(name).desired_width(f32::INFINITY);
    if ui.add(edit).accessible_name(name).changed() {
        *value = text.into();
    }
}

pub fn text(ui: &mut Ui, label: &str, value: &mut Name) -> Response {
    let (typed, label) = field(ui, label, |ui| widgets::text_field(ui, label, value, 1));
    if let Some(typed) = typed {
        *value = typed.trim().into();
    }
    label
}

/// An empty text stands for none.
pub fn optional_text(ui: &mut Ui, label: &str, value: &mut Option<Name>) -> Response {
    let (typed, label) = field(ui, label, |ui| widgets::text_field(ui, label, value.as_deref().unwrap_or_default(), 1));
    if let Some(typed) = typed {
        *value = Some(typed.trim()).filter(|text| !text.is_empty()).map(Name::from);
    }
    label
}

pub fn bare_choice<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    spelled: impl Fn(&T) -> String,
) {
    let options = options.into_iter().map(|option| (spelled(&option), option)).map(|(label, option)| (option, label));
    if let Some(picked) = widgets::choose(ui, name, value, &spelled(value), options) {
        *value = picked;
    }
}

pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    spelled: impl Fn(&T) -> String,
) -> Response {
    field(ui, label, |ui| bare_choice(ui, label, value, options, spelled)).1
}

/// A choice that may also be `none`.
pub fn choice_or<T: PartialEq>(
    ui: &mut Ui,
    (label, none): (&str, &str),
    value: &mut Option<T>,
    options: impl IntoIterator<Item = T>,
    spelled: impl Fn(&T) -> String,
) -> Response {
    let options = [None].into_iter().chain(options.into_iter().map(Some));
    choice(ui, label, value, options, |option| option.as_ref().map_or_else(|| none.to_owned(), &spelled))
}

/// For the choices whose names in the code are their words.
pub fn word(choice: &impl Debug) -> String {
    format!("{choice:?}").to_lowercase()
}

/// A colour by its name, or one that is mixed from three numbers.
pub fn colour(ui: &mut Ui, label: &str, value: &mut Option<Tint>) -> Response {
    let is_mixed = |tint: &Tint| Tint::palette().all(|named| named != *tint);
    let mixed = value.filter(is_mixed).unwrap_or(Tint([120, 140, 170]));
    let spelled = |tint: &Tint| if is_mixed(tint) { "mixed".to_owned() } else { tint.to_string() };
    let response = choice_or(ui, (label, "none"), value, Tint::palette().chain([mixed]), spelled);
    if let Some(Tint(colour)) = value.as_mut().filter(|tint| is_mixed(tint)) {
        ui.horizontal(|ui| {
            widgets::icon(ui, "swatch", theme::of_rgb(*colour));
            for (channel, level) in ["red", "green", "blue"].into_iter().zip(colour) {
                bare_number(ui, &format!("{label}: {channel}"), level, 0..=u8::MAX, "");
            }
        });
    }
    response
}

/// A control that takes the rest of a line, but for room for some small buttons.
pub fn beside_buttons(ui: &mut Ui, buttons: u8, control: impl FnOnce(&mut Ui)) {
    ui.allocate_ui(vec2((ui.available_width() - 33.0 * f32::from(buttons)).max(40.0), 24.0), control);
}

/// One line for each item, with buttons to move it up and to remove it. `line` is given the item's name.
pub fn list<T>(ui: &mut Ui, noun: &str, items: &mut Vec<T>, mut line: impl FnMut(&mut Ui, &str, &mut T)) {
    let mut raised = None;
    let mut removed = None;
    for (index, item) in items.iter_mut().enumerate() {
        let name = format!("{noun} {}", index + 1);
        ui.push_id(&name, |ui| {
            ui.horizontal_top(|ui| {
                beside_buttons(ui, 2, |ui| {
                    ui.take_available_width();
                    ui.vertical(|ui| line(ui, &name, item));
                });
                if ui.add_enabled(index > 0, Button::icon_only("up", &format!("Move {name} up"))).clicked() {
                    raised = Some(index);
                }
                if ui.add(Button::icon_only("delete", &format!("Remove {name}"))).clicked() {
                    removed = Some(index);
                }
            })
        });
    }
    if let Some(index) = raised {
        items.swap(index - 1, index);
    }
    if let Some(index) = removed {
        items.remove(index);
    }
}

pub fn button(ui: &mut Ui, icon: &str, label: &str) -> bool {
    ui.add(Button::new(icon, label)).clicked()
}
