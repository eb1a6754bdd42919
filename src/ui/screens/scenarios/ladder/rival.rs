//! One rival in full: its picture, what it says, its lesson, and the player's record against it.

use egui::{Color32, RichText, Sense, Ui, vec2};

use super::portrait::RivalPortrait;
use crate::app::{Command, ModelView};
use crate::design::Rival;
use crate::league::{Fight, Ladder, Tally};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, problems};

/// What the text and the buttons usually take. The picture has the rest.
const WORDS_HEIGHT: f32 = 305.0;

pub fn show(ui: &mut Ui, model: &ModelView, ladder: &Ladder, step: usize, rival: &Rival, portrait: &mut RivalPortrait) {
    let picture_height = (ui.available_height() - WORDS_HEIGHT).clamp(110.0, 500.0);
    egui::ScrollArea::vertical().id_salt("rival").auto_shrink(false).show(ui, |ui| {
        let (stage, _) = ui.allocate_exact_size(vec2(ui.available_width(), picture_height), Sense::hover());
        ui.painter().rect_filled(stage, 10.0, theme::mix(theme::CARD, theme::of_team(&portrait.name), 0.1));
        portrait.paint(ui.painter(), stage.shrink(12.0));
        widgets::section(ui, &format!("Step {}, rated {}", step + 1, Ladder::rating_of_step(step)));
        ui.label(RichText::new(&*portrait.name).size(26.0).color(Color32::WHITE));
        if !rival.says.is_empty() {
            ui.label(RichText::new(format!("“{}”", rival.says)).size(15.5).italics().color(theme::VALUE));
        }
        if !rival.lesson.is_empty() {
            widgets::section(ui, "It punishes");
            problems::line(ui, ("lights", theme::ACCENT), &rival.lesson, None);
        }
        if let Err(problem) = &portrait.build {
            problems::show(ui, problem);
        }
        ui.add_space(4.0);
        theme::card().show(ui, |ui| {
            ui.take_available_width();
            show_record(ui, model, ladder, step);
            buttons(ui, model, ladder, step);
        });
    });
}

/// The player's best record against the rival on `step`, or how far a fight in the background has got.
pub fn show_record(ui: &mut Ui, model: &ModelView, ladder: &Ladder, step: usize) {
    let Some(&record) = ladder.records.get(step) else { return };
    let played = model.assessments.played(&model.scenario.location, Some(step));
    let Tally { wins, draws, losses } = record;
    let (needed, seeds) = (Fight::WINS_NEEDED, Fight::SEEDS);
    ui.label(match played {
        Some(played) => format!("Fighting: {played} of {seeds} matches played."),
        None if record.games() == 0 => format!("Win {needed} of {seeds} matches to beat it."),
        None if Fight::is_won(record) => {
            format!("You have beaten it. Your best: {wins} won, {draws} drawn, {losses} lost.")
        }
        None => format!("Your best: {wins} won, {draws} drawn, {losses} lost. It takes {needed} wins."),
    });
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
    let colour = if Fight::is_won(record) { theme::GOOD } else { theme::WARNING };
    widgets::meter(ui.painter(), bar, record.win_rate() as f32, colour);
    let goal = bar.left() + bar.width() * needed as f32 / seeds as f32;
    ui.painter().vline(goal, bar.y_range().expand(3.0), (2.0, theme::TEXT));
    ui.add_space(2.0);
}

fn buttons(ui: &mut Ui, model: &ModelView, ladder: &Ladder, step: usize) {
    let can_fight = model.lineup.is_one_rover();
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(can_fight, Button::new("play", "Fight").primary()).clicked() {
            model.commands.send(Command::FightRival(step));
        }
        if !ladder.is_beaten(step) {
            widgets::icon(ui, "lock", theme::FAINT);
            ui.weak("Its wiring opens once it is beaten.");
        } else if ui.add(Button::new("wire", "Open its wiring")).clicked() {
            model.commands.send(Command::OpenRival(step));
        }
    });
    if !can_fight {
        problems::line(ui, ("warning", theme::WARNING), "A rival fights one rover. Leave one in your line-up.", None);
    }
}
