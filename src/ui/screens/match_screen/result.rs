//! How a match ended: the verdict, the figures, and where to go next.

use egui::{Align, Align2, Layout, Rect, RichText, Ui};

use crate::app::{Command, MatchSource, ModelView, RecordedResult, Screen};
use crate::base::counted;
use crate::game::{Best, Debrief, Game, Setup, Verdict, Violation};
use crate::league::Fight;
use crate::render::MatchScene;
use crate::ui::arena::hud;
use crate::ui::screens::scenarios::{show_medal, show_record, spelled_best, titles};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, problems};
use crate::workspace::Location;

const TEAMS_SHOWN: usize = 5;

/// A match that may have a verdict, with what the model has recorded of it.
pub struct EndedMatch<'a> {
    pub game: &'a Game,
    pub scene: &'a MatchScene,
    pub result: &'a RecordedResult,
    pub debrief: Option<&'a Debrief>,
}

/// Floats over the arena once the match has its [`Verdict`].
#[derive(Default)]
pub struct ResultCard {
    is_closed: bool,
}

impl ResultCard {
    /// Returns whether the debrief was asked for.
    pub fn show(&mut self, ui: &Ui, rect: Rect, model: &ModelView, ended: EndedMatch, is_brief: bool) -> bool {
        let EndedMatch { game, scene, result, debrief } = ended;
        let Some(verdict) = game.state().verdict else {
            *self = Self::default();
            return false;
        };
        let counts = matches!(model.match_settings.source, MatchSource::LineUp);

        if self.is_closed {
            return false;
        }
        let rival = if counts { model.rival() } else { None };
        let has_opponents = has_opponents(game.setup()) || rival.is_some();
        let (headline, colour) = match (game.winner(), verdict) {
            (_, Verdict::Won(Setup::PLAYER)) if matches!(model.match_settings.source, MatchSource::Solution) => {
                ("The solution wins".to_owned(), theme::GOOD)
            }
            (_, Verdict::Won(Setup::PLAYER)) if has_opponents => ("You win".to_owned(), theme::GOOD),
            (Some(winner), _) if has_opponents => (format!("You lose: {winner} wins"), theme::ERROR),
            (Some(winner), Verdict::Won(team)) => {
                (format!("{winner} wins"), theme::mix(theme::of_rgb(scene.colour(team)), theme::TEXT, 0.3))
            }
            (_, Verdict::Failed) => ("Lost".to_owned(), theme::ERROR),
            _ => ("A draw".to_owned(), theme::TEXT),
        };
        let mut wants_debrief = false;
        let contents = |ui: &mut Ui| {
            ui.set_width((rect.width() - 60.0).clamp(120.0, 420.0));
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                self.is_closed = ui.add(Button::icon_only("close", "Hide the result")).clicked();
                ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                    ui.add(egui::Label::new(RichText::new(headline).size(24.0).color(colour)).truncate())
                });
            });
            // Beside the wiring there is room for no more.
            if is_brief {
                return;
            }
            egui::ScrollArea::vertical()
                .max_height((rect.height() - 140.0).max(20.0))
                .min_scrolled_height((rect.height() - 140.0).max(20.0))
                .show(ui, |ui| {
                    ui.take_available_width();
                    if let Some(text) = game.state().closing_message() {
                        ui.label(&**text);
                    }
                    match rival {
                        Some(step) => fight_standing(ui, model, game, step),
                        None => standing(ui, model, game, result.earlier_best, counts),
                    }
                    if let Some(sentence) = debrief.and_then(|debrief| debrief.sentence.as_ref()) {
                        ui.label(RichText::new(sentence).color(theme::VALUE));
                    }
                    figures(ui, game);
                });
            ui.horizontal_wrapped(|ui| {
                next_buttons(ui, model, result.next_scenario.as_ref());
                if rival.is_some() && ui.add(Button::new("trophy", "Back to the ladder")).clicked() {
                    model.commands.send(Command::ShowScreen(Screen::Scenarios));
                }
                wants_debrief = debrief.is_some() && ui.add(Button::new("why", "Debrief")).clicked();
            });
        };
        widgets::float(ui, "result", rect, Align2::RIGHT_TOP, |ui| theme::overlay().show(ui, contents));
        wants_debrief
    }
}

/// Whether the first team is the player's, against the scenario, and not one of several that were entered.
pub fn has_opponents(setup: &Setup) -> bool {
    (setup.scenario().challenge && !setup.is_versus)
        || setup.opponent(setup.members[setup.members.len() - 1].line).is_some()
}

/// One match decides nothing, so this tells of all those against the rival on `step`.
fn fight_standing(ui: &mut Ui, model: &ModelView, game: &Game, step: usize) {
    widgets::note(ui, &format!("After {}.", hud::clock(game.state().tick)));
    show_record(ui, model, &model.ladder(), step);
    for Violation { team, cause, .. } in Fight(game.setup().clone()).violations() {
        problems::line(ui, ("warning", theme::WARNING), &format!("It doesn't count. {team}: {cause}."), None);
    }
}

fn standing(ui: &mut Ui, model: &ModelView, game: &Game, earlier: Option<Best>, counts: bool) {
    let state = game.state();
    let rules = game.setup().scenario();
    match Best::of(game) {
        Some(result) => {
            let what = if counts { "Completed" } else { "Its result" };
            problems::line(ui, ("tick", theme::GOOD), &format!("{what}: {}.", spelled_best(&result)), None);
            let record = earlier.map(|best| {
                format!(
                    "{} {}.",
                    if result.beats(&best) { "A new best! It was" } else { "Your best is" },
                    spelled_best(&best)
                )
            });
            if let Some(record) = record {
                problems::line(ui, ("trophy", theme::VALUE), &record, None);
            }
            if counts && let Some(best) = model.best() {
                show_medal(ui, model, best);
            }
            if counts && rules.is_mission() {
                problems::line(
                    ui,
                    ("accumulator", theme::VALUE),
                    &format!("You end with {}.", counted(result.resources as usize, "resource")),
                    None,
                );
            }
            if counts && !rules.unlocks.is_empty() {
                problems::line(
                    ui,
                    ("wrench", theme::ACCENT),
                    &format!("Unlocked: {}.", titles(model.catalog, &rules.unlocks)),
                    None,
                );
            }
        }
        None => {
            widgets::note(ui, &format!("After {}.", hud::clock(state.tick)));
        }
    }
    let console = state.is_tampered_with.then(|| "the console changed this match".to_owned());
    let sparring = game.setup().opponents_sit_out.then(|| "the scenario's opponents sat out".to_owned());
    for rule in game.setup().broken_rules().into_iter().chain(console).chain(sparring) {
        problems::line(ui, ("warning", theme::WARNING), &format!("Not checked off: {rule}."), None);
    }
}

fn figures(ui: &mut Ui, game: &Game) {
    let setup = game.setup();
    let state = game.state();
    // Standing, all, shots, damage and kills.
    let mut teams = vec![[0.0; 5]; setup.teams.len()];
    for (rover, body) in state.rovers.iter().zip(state.world.bodies()) {
        let own = [
            body.is_alive().into(),
            1.0,
            rover.record.shots.into(),
            rover.record.damage_dealt,
            rover.record.kills.into(),
        ];
        for (sum, own) in teams[body.team as usize].iter_mut().zip(own) {
            *sum += own;
        }
    }
    let mut rows: Vec<_> = setup.teams.iter().zip(teams).filter(|(_, sums)| sums[1] > 0.0).collect();
    rows[1..].sort_by(|a, b| b.1[3].total_cmp(&a.1[3]));
    egui::Grid::new("figures").striped(true).min_row_height(18.0).spacing([14.0, 2.0]).show(ui, |ui| {
        for heading in ["", "Standing", "Shots", "Damage", "Kills"] {
            ui.small(RichText::new(heading).weak());
        }
        ui.end_row();
        for (team, [standing, all, shots, damage, kills]) in rows.iter().take(TEAMS_SHOWN) {
            ui.label(team.chars().take(14).collect::<String>());
            for figure in [format!("{standing} of {all}"), shots.to_string(), format!("{damage:.0}"), kills.to_string()]
            {
                ui.label(figure);
            }
            ui.end_row();
        }
    });
    if rows.len() > TEAMS_SHOWN {
        ui.weak(format!("and {} more", counted(rows.len() - TEAMS_SHOWN, "team")));
    }
}

fn next_buttons(ui: &mut Ui, model: &ModelView, next: Option<&Location>) {
    let has_next = next.is_some();
    if let Some(next) = next
        && ui.add(Button::new("flag", "Next scenario").primary()).clicked()
    {
        model.commands.send(Command::ChooseScenario(next.clone()));
        model.commands.send(Command::ShowScreen(Screen::Scenarios));
    }
    let other_seed = Button::new("dice", "Next seed");
    if !matches!(model.match_settings.source, MatchSource::Replay(..))
        && ui.add(if has_next { other_seed } else { other_seed.primary() }).clicked()
    {
        model.commands.send(Command::SetSeed(model.match_settings.seed.wrapping_add(1)));
    }
    if ui.add(Button::new("wire", "Back to wiring")).clicked() {
        model.commands.send(Command::ShowScreen(Screen::Wiring));
    }
}
