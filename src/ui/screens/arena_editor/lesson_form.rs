//! The form for a tutorial's steps.

use egui::{Response, Ui};

use crate::app::Screen;
use crate::base::{Name, Type, Value};
use crate::catalog::Pin;
use crate::design::{Goal, LessonStep, WantedWire};
use crate::ui::widgets::{self, form, values};

pub fn show(ui: &mut Ui, steps: &mut Vec<LessonStep>) {
    widgets::note(
        ui,
        "With steps, the scenario is a tutorial. A step points at the controls whose ids it lists, or else at those that it names between two pairs of stars.",
    );
    form::list(ui, "step", steps, |ui, name, step| {
        form::passage(ui, name, &mut step.say, 2);
        let mut wanted = step.until.clone().unwrap_or_default();
        let title = if step.until.is_some() { "Goes on once…" } else { "Goes on when the player says" };
        egui::CollapsingHeader::new(title).id_salt("goal").show_unindented(ui, |ui| goal(ui, &mut wanted));
        if wanted != step.until.clone().unwrap_or_default() {
            step.until = (wanted != Goal::default()).then_some(wanted);
        }
        names(ui, "Points at", &mut step.points_at).on_hover_text("Ids of controls, such as run, with commas between");
    });
    if form::button(ui, "add", "Add step") {
        steps.push(LessonStep::default());
    }
}

fn names(ui: &mut Ui, label: &str, names: &mut Vec<Name>) -> Response {
    let (typed, label) = widgets::field(ui, label, |ui| widgets::text_field(ui, label, &names.join(", "), 1));

    if let Some(typed) = typed {
        *names = typed.split(',').map(str::trim).filter(|name| !name.is_empty()).map(Name::from).collect();
    }
    label
}

fn part_names(ui: &mut Ui, label: &str, parts: &mut Vec<Name>) {
    names(ui, label, parts).on_hover_text("Names of parts, with commas between");
}

fn value(ui: &mut Ui, name: &str, value: &mut Value) {
    if let Some(new) = values::field(ui, name, &Pin::new(name, Type::Any, ""), value) {
        *value = new;
    }
}

fn goal(ui: &mut Ui, goal: &mut Goal) {
    let title = |id: &Name| Screen::from_id(id).map_or(&**id, |screen| screen.title()).to_owned();
    let tabs = Screen::ALL.into_iter().filter(|&screen| screen != Screen::Options);
    form::choice_or(ui, ("On screen", "any"), &mut goal.screen, tabs.map(|tab| tab.id().into()), title);
    part_names(ui, "Rover has", &mut goal.has);
    part_names(ui, "Rover lacks", &mut goal.lacks);
    let mut pins: Vec<Name> = goal.set.keys().cloned().collect();
    part_names(ui, "Inputs set", &mut pins);
    goal.set = pins.into_iter().map(|pin| (pin.clone(), goal.set.get(&pin).cloned().unwrap_or(1.0.into()))).collect();
    for (pin, wanted) in &mut goal.set {
        widgets::field(ui, pin, |ui| value(ui, pin, wanted));
    }
    form::optional(ui, "A wire", &mut goal.wire, WantedWire::default(), |_, _| {});
    if let Some(wire) = &mut goal.wire {
        form::text(ui, "From", &mut wire.from);
        form::text(ui, "To", &mut wire.to);
        form::optional(ui, "Constant", &mut wire.value, 1.0.into(), |ui, wanted| value(ui, "Constant", wanted));
        form::optional_text(ui, "In mode", &mut wire.mode);
    }
    form::optional_text(ui, "Window shows", &mut goal.shows);
    form::flag(ui, "All is linked", &mut goal.linked);
    form::flag(ui, "Match ended", &mut goal.ended);
    form::flag(ui, "Completed", &mut goal.completed);
    form::optional_text(ui, "Control shows", &mut goal.control).on_hover_text("The id of a control");
}
