//! What the chosen scenario asks, allows and hints at.

use egui::{RichText, Ui};

use crate::base::{Name, Value};
use crate::design::{Design, DesignKind, Scenario, Strength};
use crate::game::Best;
use crate::ui::app_state::AppState;
use crate::ui::arena::hud;
use crate::ui::lineup::MatchSource;
use crate::ui::widgets::{self, Button, problems};
use crate::ui::{Screen, theme};

pub fn show(ui: &mut Ui, app_state: &mut AppState, design: &Design, hints_shown: &mut usize, most_height: f32) {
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
        terms(ui, app_state, rules);
        rules
            .hints
            .iter()
            .take(*hints_shown)
            .for_each(|hint| _ = problems::line(ui, ("lights", theme::VALUE), hint, None));
    });
    ui.horizontal_wrapped(|ui| {
        let (icon, label) =
            if rules.lesson.is_empty() { ("rover", "Choose your rover") } else { ("play", "Start the lesson") };
        if ui.add(Button::new(icon, label).primary()).clicked() {
            app_state.screen = Screen::Vehicle;
        }
        if *hints_shown < rules.hints.len() {
            *hints_shown += usize::from(ui.add(Button::new("lights", "Hint")).clicked());
        } else if !rules.solution.is_empty() && ui.add(Button::new("aim", "Watch a solution")).clicked() {
            app_state.present(MatchSource::Solution);
        }
        if ui.add(Button::new("hill", "Edit")).on_hover_text("Open it in the editor").clicked() {
            app_state.edit_scenario(app_state.scenario.clone()).unwrap_or_else(|problem| app_state.complain(problem));
        }
        if !app_state.scenario.is_stock() && ui.add(Button::icon_only("share", "Export as a bundle")).clicked() {
            app_state.export(vec![(app_state.scenario.clone(), DesignKind::Scenario)]);
        }
    });
    if rules.has_strengths() {
        ui.horizontal(|ui| strength_picker(ui, app_state));
    }
}

fn terms(ui: &mut Ui, app_state: &AppState, rules: &Scenario) {
    let terms = &app_state.terms;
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
        problems::line(ui, ("wrench", theme::ACCENT), &format!("Unlocks {}.", titles(app_state, &rules.unlocks)), None);
    }
    if let Some((_, mission)) = terms.follows.as_ref().filter(|_| terms.is_locked) {
        problems::line(
            ui,
            ("lock", theme::WARNING),
            &format!("You can practise here, but a win counts only after {mission}."),
            None,
        );
    }
    let key = app_state.progress.key_of(&app_state.scenario, &app_state.library.workspace);
    if let Some(best) = app_state.progress.best(&key, rules.counted_as(app_state.strength)) {
        problems::line(ui, ("trophy", theme::VALUE), &format!("Your best: {}.", spelled_best(best)), None);
    }
}

pub fn titles(app_state: &AppState, kinds: &[Name]) -> String {
    let title = |kind: &Name| {
        let chassis = || app_state.catalog.chassis(kind).map(|chassis| format!("the {} chassis", chassis.title));
        app_state.catalog.component(kind).map(|component| component.title.to_string()).or_else(chassis)
    };
    kinds.iter().filter_map(title).collect::<Vec<_>>().join(", ")
}

pub fn spelled_best(best: &Best) -> String {
    let score = best.score.map(|score| format!("a score of {} in ", Value::Number(score).brief()));
    format!("{}{}", score.unwrap_or_default(), hud::clock(best.ticks))
}

pub fn strength_picker(ui: &mut Ui, app_state: &mut AppState) {
    ui.weak("Opponents");
    for strength in Strength::ALL {
        if ui.selectable_value(&mut app_state.strength, strength, format!("{strength:?}")).changed() {
            app_state.revision += 1;
        }
    }
}
