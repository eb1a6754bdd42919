//! What the chosen scenario asks, allows and hints at.

use egui::{RichText, Ui};

use crate::base::{Name, Value};
use crate::design::{Design, DesignKind, Scenario, Strength};
use crate::game::Best;
use crate::ui::lineup::Bill;
use crate::ui::studio::Studio;
use crate::ui::widgets::{self, Button};
use crate::ui::{Screen, hud, problems, theme};

pub fn show(ui: &mut Ui, studio: &mut Studio, design: &Design, hints_shown: &mut usize, most_height: f32) {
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
        terms(ui, studio, rules);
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
            studio.screen = Screen::Vehicle;
        }
        if *hints_shown < rules.hints.len() {
            *hints_shown += usize::from(ui.add(Button::new("lights", "Hint")).clicked());
        } else if !rules.solution.is_empty() && ui.add(Button::new("aim", "Watch a solution")).clicked() {
            studio.present(Bill::Solution);
        }
        if ui.add(Button::new("hill", "Edit")).on_hover_text("Open it in the editor").clicked() {
            studio.edit_scenario(studio.scenario.clone()).unwrap_or_else(|problem| studio.complain(problem));
        }
        if !studio.scenario.is_stock() && ui.add(Button::icon_only("share", "Export as a bundle")).clicked() {
            studio.export(vec![(studio.scenario.clone(), DesignKind::Scenario)]);
        }
    });
    if rules.has_strengths() {
        ui.horizontal(|ui| strength_picker(ui, studio));
    }
}

fn terms(ui: &mut Ui, studio: &Studio, rules: &Scenario) {
    let terms = &studio.terms;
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
        problems::line(ui, ("wrench", theme::ACCENT), &format!("Unlocks {}.", titles(studio, &rules.unlocks)), None);
    }
    if let Some((_, mission)) = terms.follows.as_ref().filter(|_| terms.is_locked) {
        problems::line(
            ui,
            ("lock", theme::WARNING),
            &format!("You can practise here, but a win counts only after {mission}."),
            None,
        );
    }
    let key = studio.progress.key_of(&studio.scenario, &studio.library.workspace);
    if let Some(best) = studio.progress.best(&key, rules.counted_as(studio.strength)) {
        problems::line(ui, ("trophy", theme::VALUE), &format!("Your best: {}.", spelled_best(best)), None);
    }
}

pub fn titles(studio: &Studio, kinds: &[Name]) -> String {
    let title = |kind: &Name| {
        let chassis = || studio.catalog.chassis(kind).map(|chassis| format!("the {} chassis", chassis.title));
        studio.catalog.component(kind).map(|component| component.title.to_string()).or_else(chassis)
    };
    kinds.iter().filter_map(title).collect::<Vec<_>>().join(", ")
}

pub fn spelled_best(best: &Best) -> String {
    let score = best.score.map(|score| format!("a score of {} in ", Value::Number(score).brief()));
    format!("{}{}", score.unwrap_or_default(), hud::clock(best.ticks))
}

pub fn strength_picker(ui: &mut Ui, studio: &mut Studio) {
    ui.weak("Opponents");
    for strength in Strength::ALL {
        if ui.selectable_value(&mut studio.strength, strength, format!("{strength:?}")).changed() {
            studio.revision += 1;
        }
    }
}
