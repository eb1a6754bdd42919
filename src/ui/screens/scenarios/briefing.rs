//! What the chosen scenario asks, allows and hints at.

use egui::{RichText, Ui};

use super::standing;
use crate::app::{Command, MatchSource, ModelView, Screen};
use crate::base::{Name, Value};
use crate::catalog::Catalog;
use crate::design::{Design, Scenario, Strength};
use crate::game::Best;
use crate::ui::arena::hud;
use crate::ui::theme;
use crate::ui::widgets::{self, Button, problems};

pub fn show(ui: &mut Ui, model: &ModelView, design: &Design, hints_shown: &mut usize, most_height: f32) {
    let Some(rules) = design.scenario() else { return };
    ui.label(RichText::new(&*design.name).size(24.0).color(egui::Color32::WHITE));
    let words = egui::ScrollArea::vertical()
        .id_salt(&design.name)
        .max_height(most_height)
        .min_scrolled_height(most_height)
        .stick_to_bottom(*hints_shown > 0);
    words.show(ui, |ui| {
        ui.take_available_width();
        ui.label(widgets::sized_prose(&rules.briefing, 14.0, theme::TEXT));
        terms(ui, model, rules);
        for hint in rules.hints.iter().take(*hints_shown) {
            problems::line(ui, ("lights", theme::VALUE), hint, None);
        }
    });
    ui.horizontal_wrapped(|ui| {
        let (icon, label) =
            if rules.lesson.is_empty() { ("rover", "Choose your rover") } else { ("play", "Start the lesson") };
        if ui.add(Button::new(icon, label).primary()).clicked() {
            model.commands.send(Command::ShowScreen(Screen::Vehicle));
        }
        if *hints_shown < rules.hints.len() {
            *hints_shown += usize::from(ui.add(Button::new("lights", "Hint")).clicked());
        } else if !rules.solution.is_empty() && ui.add(Button::new("aim", "Watch a solution")).clicked() {
            model.commands.send(Command::ShowMatch(MatchSource::Solution));
        }
        if ui.add(Button::new("hill", "Edit")).on_hover_text("Open it in the editor").clicked() {
            model.commands.send(Command::EditScenario(model.scenario.location.clone()));
        }
        if !model.scenario.location.is_stock() && ui.add(Button::icon_only("share", "Export as a bundle")).clicked() {
            model.commands.send(Command::ExportScenario);
        }
    });
    if rules.has_strengths() {
        ui.horizontal_wrapped(|ui| strength_picker(ui, model));
    }
}

/// Shows only for a scenario that has rivals. Returns whether it was clicked.
pub fn ladder_button(ui: &mut Ui, model: &ModelView) -> bool {
    if model.scenario.rivals.is_empty() {
        return false;
    }
    let ladder = model.ladder();
    ui.separator();
    let line = ui.horizontal_wrapped(|ui| {
        let button = ui.add(Button::new("ladder", "Climb the ladder").primary());
        let (beaten, all, rating) = (ladder.beaten(), ladder.records.len(), ladder.rating());
        ui.label(widgets::prose(
            &format!("{beaten} of {all} rivals beaten. Your rating is **{rating}**."),
            theme::TEXT,
        ));
        button.clicked()
    });
    line.inner
}

fn terms(ui: &mut Ui, model: &ModelView, rules: &Scenario) {
    let terms = &model.scenario.limits;
    let mut facts = Vec::new();
    facts.extend(terms.rovers.map(|[fewest, most]| {
        let most_counted = crate::base::counted(most as usize, "rover");
        if fewest == most { most_counted } else { format!("{fewest} to {most_counted}") }
    }));
    facts.extend(terms.budget.map(|budget| match terms.carried {
        0 => format!("a budget of {budget}"),
        carried => format!("a budget of {budget}, and {carried} carried over"),
    }));
    if !facts.is_empty() {
        problems::line(ui, ("rover", theme::ACCENT), &format!("For {}.", facts.join(", with ")), None);
    }
    if !rules.unlocks.is_empty() {
        problems::line(
            ui,
            ("wrench", theme::ACCENT),
            &format!("Unlocks {}.", titles(model.catalog, &rules.unlocks)),
            None,
        );
    }
    if terms.is_locked
        && let Some((_, mission)) = &terms.follows
    {
        problems::line(
            ui,
            ("lock", theme::WARNING),
            &format!("You can practise here, but a win counts only after {mission}."),
            None,
        );
    }
    let best = model.best();
    if let Some(best) = best {
        problems::line(ui, ("trophy", theme::VALUE), &format!("Your best: {}.", spelled_best(best)), None);
    }
    standing::show(ui, model, rules, best);
}

pub fn titles(catalog: &Catalog, kinds: &[Name]) -> String {
    let title = |kind: &Name| {
        let chassis = || catalog.chassis(kind).map(|chassis| format!("the {} chassis", chassis.title));
        catalog.component(kind).map(|component| component.title.to_string()).or_else(chassis)
    };
    kinds.iter().filter_map(title).collect::<Vec<_>>().join(", ")
}

pub fn spelled_best(best: &Best) -> String {
    let score = best.score.map(|score| format!("a score of {} in ", Value::Number(score).brief()));
    format!("{}{}", score.unwrap_or_default(), hud::clock(best.ticks))
}

pub fn strength_picker(ui: &mut Ui, model: &ModelView) {
    ui.weak("Opponents");
    for strength in Strength::ALL {
        let is_chosen = model.rival().is_none() && model.match_settings.strength == strength;
        if ui.selectable_label(is_chosen, format!("{strength:?}")).clicked() {
            model.commands.send(Command::SetStrength(strength));
        }
    }
    if let Some(step) = model.rival() {
        ui.colored_label(theme::VALUE, format!("Rival {}", step + 1))
            .on_hover_text("You are fighting on the ladder. Pick a strength to meet the scenario's own opponents.");
    }
}
