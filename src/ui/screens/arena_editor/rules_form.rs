//! The Rules page: the briefing, the limits on the player's side, and the scenario's place in a campaign.

use egui::{Sense, Ui};

use super::edited_arena::EditedArena;
use super::{PendingNavigation, lesson_form, revise};
use crate::app::{Command, EditContext, NamePurpose};
use crate::base::{Name, counted};
use crate::catalog::Catalog;
use crate::design::{Design, HeatRule, Par, RingRule, Rival, Scenario, Squad};
use crate::ui::theme;
use crate::ui::widgets::{self, form};
use crate::workspace::Location;

fn card(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    theme::card().fill(theme::PANEL).inner_margin(12).show(ui, |ui| {
        ui.take_available_width();
        ui.label(egui::RichText::new(title).size(17.0).color(egui::Color32::WHITE));
        ui.push_id(title, contents);
    });
    ui.add_space(4.0);
}

pub fn show(ui: &mut Ui, context: &mut EditContext, edited_arena: &EditedArena, pending: &mut PendingNavigation) {
    let mut design = Design::clone(context.editor.design());
    let mut cards = |columns: &mut [Ui]| {
        let last = columns.len() - 1;
        card(&mut columns[0], "Story", |ui| story(ui, &mut design));
        let Some(rules) = design.scenario_mut() else { return };
        card(&mut columns[1], "The player's side", |ui| side(ui, context.catalog, rules, edited_arena));
        card(&mut columns[last], "Campaign", |ui| campaign(ui, context, rules, edited_arena, pending));
        card(&mut columns[last], "Battle", |ui| battle(ui, rules));
        card(&mut columns[0], "Ladder", |ui| ladder(ui, rules, edited_arena));
        card(&mut columns[0], "Lesson", |ui| lesson_form::show(ui, &mut rules.lesson));
    };
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        egui::Frame::new().inner_margin(12).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 10.0;
            ui.columns(if ui.available_width() > 1150.0 { 3 } else { 2 }, |columns| {
                for column in &mut *columns {
                    column.spacing_mut().item_spacing.x = 6.0;
                }
                cards(columns);
            });
        });
    });
    revise::design(ui, context, design);
}

fn story(ui: &mut Ui, design: &mut Design) {
    let mut name = design.name.clone();
    form::text(ui, "Name", &mut name);
    if !name.is_empty() {
        design.name = name;
    }
    widgets::section(ui, "On its card");
    form::passage(ui, "Description", &mut design.description, 2);
    let Some(rules) = design.scenario_mut() else { return };
    widgets::section(ui, "Briefing");
    form::passage(ui, "Briefing", &mut rules.briefing, 6);
    widgets::section(ui, "Hints, in the order that they are uncovered");
    form::list(ui, "hint", &mut rules.hints, |ui, name, hint| form::passage(ui, name, hint, 2));
    if form::button(ui, "add", "Add hint") {
        rules.hints.push(Name::default());
    }
}

fn side(ui: &mut Ui, catalog: &Catalog, rules: &mut Scenario, edited_arena: &EditedArena) {
    form::flag(ui, "Challenge", &mut rules.challenge)
        .on_hover_text("The player's rovers are one team, which takes the first start, and the opponents always play");
    form::optional_text(ui, "Versus", &mut rules.versus)
        .on_hover_text("The LSI that referees when players' teams meet here. Give two starts or more a Side");
    form::optional(ui, "Rover limit", &mut rules.rovers, [1, 1], |ui, [fewest, most]| {
        let before = *fewest;
        form::bare_number(ui, "Fewest rovers", fewest, 0..=100_000, "");
        ui.weak("to");
        form::bare_number(ui, "Most rovers", most, 0..=100_000, "");
        // Each pushes the other along.
        if before == *fewest { *fewest = before.min(*most) } else { *most = (*most).max(*fewest) }
    });
    form::optional(ui, "Budget", &mut rules.budget, 2000, |ui, budget| {
        form::bare_number(ui, "Budget", budget, 0..=1_000_000_000, "")
    });
    form::number(ui, "Salvage", &mut rules.salvage, 0.0..=1.0, "")
        .on_hover_text("The share of a rover's cost that it leaves as resources when it is destroyed");
    form::optional(ui, "Part limit", &mut rules.allowed, Vec::new(), |ui, _| {
        ui.weak("only those chosen below");
    });
    if let Some(allowed) = &mut rules.allowed {
        kinds(ui, catalog, "Allow", allowed);
    }
    let line_ups = [
        ("starter", "Starter, which the player begins with", &mut rules.starter),
        ("solution", "Solution, shown after the last hint", &mut rules.solution),
    ];
    for (noun, title, squads) in line_ups {
        widgets::section(ui, title);
        form::list(ui, noun, squads, |ui, name, squad| {
            ui.horizontal(|ui| {
                let rovers = edited_arena.names.rovers.iter().cloned();
                form::beside_buttons(ui, 2, |ui| {
                    form::bare_choice(ui, name, &mut squad.rover, rovers, ToString::to_string)
                });
                form::bare_number(ui, &format!("Count of {name}"), &mut squad.count, 0..=100_000, "×");
            });
        });
        if form::button(ui, "add", &format!("Add to the {noun}")) {
            squads.push(Squad { rover: "sentry".into(), count: 1 });
        }
    }
}

fn battle(ui: &mut Ui, rules: &mut Scenario) {
    form::optional(ui, "Heat", &mut rules.heat, HeatRule { capacity: 100.0, cooling: 16.0, recovery: 6.0 }, |_, _| {});
    if let Some(heat) = &mut rules.heat {
        form::number(ui, "Capacity", &mut heat.capacity, 0.1..=1e6, "");
        form::number(ui, "Cooling", &mut heat.cooling, 0.1..=1e6, "/s");
        form::number(ui, "Overheated", &mut heat.recovery, 0.1..=1e6, "/s")
            .on_hover_text("The cooling once it has overheated");
    }
    form::optional(ui, "Ceiling", &mut rules.ceiling, 6.0, |ui, metres| {
        form::bare_number(ui, "Ceiling", metres, 0.5..=1000.0, " m")
    });
    form::optional(ui, "Ring", &mut rules.ring, RingRule { closes: [35.0, 100.0], radius: 3.5 }, |ui, ring| {
        form::bare_number(ui, "Ring's last radius", &mut ring.radius, 0.0..=2000.0, " m");
    });
    if let Some(RingRule { closes: [from, to], .. }) = &mut rules.ring {
        form::number(ui, "Closes from", from, 0.0..=(*to - 1.0).max(0.0), " s");
        form::number(ui, "Closed by", to, (*from + 1.0).min(1e6)..=1e6, " s");
    }
    form::optional(ui, "Par", &mut rules.par, Par { cost: 1000, parts: 50, seconds: 60 }, |_, _| {});
    if let Some(par) = &mut rules.par {
        form::number(ui, "Par cost", &mut par.cost, 0..=1_000_000_000, "");
        form::number(ui, "Par parts", &mut par.parts, 0..=1_000_000_000, "");
        form::number(ui, "Par time", &mut par.seconds, 0..=1_000_000, " s");
    }
}

fn ladder(ui: &mut Ui, rules: &mut Scenario, edited_arena: &EditedArena) {
    form::list(ui, "rival", &mut rules.rivals, |ui, name, rival| {
        ui.vertical(|ui| {
            form::bare_choice(
                ui,
                name,
                &mut rival.rover,
                edited_arena.names.rovers.iter().cloned(),
                ToString::to_string,
            );
            form::passage(ui, &format!("What {name} says"), &mut rival.says, 1);
            form::passage(ui, &format!("Lesson of {name}"), &mut rival.lesson, 2);
        });
    });
    if form::button(ui, "add", "Add a rival") {
        rules.rivals.push(Rival { rover: "sentry".into(), ..Rival::default() });
    }
}

/// A switch for each chassis and each kind of hardware.
fn kinds(ui: &mut Ui, catalog: &Catalog, verb: &str, chosen: &mut Vec<Name>) {
    let chassis =
        catalog.all_chassis().filter(|own| !own.is_wild).map(|own| (&own.name, format!("{} chassis", own.title)));
    let hardware = catalog.components().filter(|own| own.hardware.as_ref().is_some_and(|hardware| !hardware.is_wild));
    let offers: Vec<_> = chassis.chain(hardware.map(|own| (&own.kind, own.title.to_string()))).collect();
    let header = egui::CollapsingHeader::new(format!("{verb}s {}", counted(chosen.len(), "kind"))).id_salt(verb);
    header.show_unindented(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (kind, title) in offers {
                let is_chosen = chosen.contains(kind);
                if ui.selectable_label(is_chosen, &title).accessible_name(format!("{verb} {title}")).clicked() {
                    chosen.retain(|own| own != kind);
                    chosen.extend((!is_chosen).then(|| kind.clone()));
                }
            }
        })
    });
}

/// The missions that lead to the one at `here`, itself, and those that follow it.
fn path<'a>(edited_arena: &'a EditedArena, here: &Location) -> Vec<&'a (Location, std::sync::Arc<Design>)> {
    let all = &edited_arena.names.scenarios;
    let follows = |design: &'a Design| design.scenario().and_then(|rules| rules.follows.as_deref());
    let mut path: Vec<_> = all.iter().filter(|(location, _)| location == here).take(1).collect();
    while let Some(earlier) =
        path.first().and_then(|(_, first)| all.iter().find(|(own, _)| Some(own.stem()) == follows(first)))
        && path.iter().all(|(known, _)| *known != earlier.0)
    {
        path.insert(0, earlier);
    }
    while let Some(later) =
        path.last().and_then(|(last, _)| all.iter().find(|(_, own)| follows(own) == Some(last.stem())))
        && path.iter().all(|(known, _)| *known != later.0)
    {
        path.push(later);
    }
    path
}

fn campaign(
    ui: &mut Ui,
    context: &EditContext,
    rules: &mut Scenario,
    edited_arena: &EditedArena,
    pending: &mut PendingNavigation,
) {
    let here = context.editor.file.location.clone();
    form::text(ui, "Listed under", &mut rules.group);
    form::number(ui, "Place in list", &mut rules.order, -1_000_000..=1_000_000, "");
    let others = edited_arena.names.scenarios.iter().filter(|(location, _)| *location != here);
    let title = |stem: &Name| {
        others.clone().find(|(own, _)| own.stem() == &**stem).map_or(stem, |(_, design)| &design.name).to_string()
    };
    let stems = others.clone().map(|(location, _)| Name::from(location.stem()));
    form::choice_or(ui, ("Follows", "nothing"), &mut rules.follows, stems, title)
        .on_hover_text("It counts only after that one, and adds what that one ended with to its budget");
    let path = path(edited_arena, &here);
    if path.len() > 1 {
        widgets::section(ui, "Its missions");
        for (location, design) in path {
            let (colour, note) = if *location == here { (theme::ACCENT, "this one") } else { (theme::FAINT, "") };
            if widgets::row(ui, ("flag", colour), &design.name, note, Sense::click()).clicked() {
                pending.scenario = Some(location.clone());
            }
        }
    }
    if form::button(ui, "add", "New mission after this") {
        context.commands.send(Command::AskName(NamePurpose::NewScenario { is_sequel: true }));
    }
    kinds(ui, context.catalog, "Unlock", &mut rules.unlocks);
}
