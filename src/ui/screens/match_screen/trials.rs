//! The line-up's win rate over many seeds, and its losses to open.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use egui::{Align, Layout, Sense, Ui, vec2};

use super::losses::LossList;
use crate::app::{EditorId, MatchInputs, MatchSource, ModelView};
use crate::base::Name;
use crate::base::statistics::spelled_rate;
use crate::design::Strength;
use crate::game::{Setup, Trials};
use crate::ui::theme;
use crate::ui::widgets::{self, Button};
use crate::workspace::Location;

pub const TITLE: &str = "Try 200 seeds";
const SEEDS: std::ops::Range<u64> = 1..201;

/// What is being tried, apart from how its designs stand. Figures compare only within one of these.
#[derive(PartialEq)]
struct TrialKey {
    scenario: Location,
    strength: Strength,
    match_source: Discriminant<MatchSource>,
    /// Each line's editor, count and team.
    lines: Vec<(EditorId, u32, Option<Name>)>,
}

impl TrialKey {
    fn of(model: &ModelView) -> Self {
        Self {
            scenario: model.scenario.location.clone(),
            strength: model.match_settings.strength,
            match_source: discriminant(&model.match_settings.source),
            lines: model.lineup.rows().iter().map(|line| (line.editor, line.count, line.team_name())).collect(),
        }
    }
}

/// Runs [`Trials`] of the match in the background, and shows how they go.
#[derive(Default)]
pub struct TrialsPanel {
    /// What was tried last, and how its designs stood then.
    tried: Option<(TrialKey, MatchInputs)>,
    running: Option<Trials>,
    /// Its rate, once it has been tried to the end.
    rate: Option<String>,
    /// The rate of the same subject before it was changed.
    earlier: Option<String>,
    losses: LossList,
}

impl TrialsPanel {
    pub fn start(&mut self, model: &ModelView, setup: &Arc<Setup>) {
        let key = TrialKey::of(model);
        match &self.tried {
            Some((last, inputs)) if *last == key && *inputs == model.match_inputs() => {}
            Some((last, _)) if *last == key => self.earlier = self.rate.take(),
            _ => {
                self.earlier = None;
                self.rate = None;
            }
        }
        self.tried = Some((key, model.match_inputs()));
        self.losses = LossList::default();
        self.running = Some(Trials::start(setup, SEEDS));
    }

    pub fn show(&mut self, ui: &mut Ui, model: &ModelView) {
        let (Some(trials), Some((key, inputs))) = (&mut self.running, &self.tried) else { return };
        let total = trials.seeds.clone().count();
        let played = trials.played();
        let wins = played.iter().filter(|trial| trial.is_won()).count() as f64;
        let games = played.len() as f64;
        let is_done = played.len() == total;
        if is_done {
            self.rate = Some(spelled_rate(wins, games));
        }
        if *inputs != model.match_inputs() || *key != TrialKey::of(model) {
            self.running = None;
            return;
        }
        let mut is_closed = false;
        theme::card().show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.strong(format!("Won {wins} of {games}"));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    is_closed |= ui.add(Button::icon_only("close", "Stop trying")).clicked()
                });
            });
            let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
            widgets::rate_meter(ui.painter(), bar, wins, games);
            widgets::note(ui, &format!("{}, with 95% confidence.", spelled_rate(wins, games)));
            if let Some(earlier) = &self.earlier {
                widgets::note(ui, &format!("Before your last change: {earlier}."));
            }
            if !is_done {
                ui.add(egui::ProgressBar::new(games as f32 / total as f32).desired_height(4.0));
                ui.ctx().request_repaint_after_secs(0.1);
            }
            self.losses.show(ui, model, &trials.losses());
        });
        if is_closed {
            self.running = None;
        }
    }
}
