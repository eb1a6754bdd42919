//! The line-up's win rate over many seeds, and its losses to open.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use egui::{Align, Layout, Sense, Ui, vec2};

use crate::base::Name;
use crate::base::statistics::spelled_rate;
use crate::design::Strength;
use crate::game::{Setup, Trials};
use crate::ui::app_state::AppState;
use crate::ui::lineup::MatchSource;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};
use crate::workspace::Location;

pub const TITLE: &str = "Try 200 seeds";
const SEEDS: std::ops::Range<u64> = 1..201;

/// What is being tried, apart from how its designs stand. Figures compare only within one of these.
#[derive(PartialEq)]
struct Subject {
    scenario: Location,
    strength: Strength,
    match_source: Discriminant<MatchSource>,
    /// Each line's editor, count and team.
    lines: Vec<(usize, u32, Option<Name>)>,
}

impl Subject {
    fn of(app_state: &AppState) -> Self {
        Self {
            scenario: app_state.scenario.clone(),
            strength: app_state.strength,
            match_source: discriminant(&app_state.match_source),
            lines: app_state.lineup.iter().map(|line| (line.editor, line.count, line.team_name())).collect(),
        }
    }
}

#[derive(Default)]
pub struct TrialsPanel {
    /// What was tried last, and the studio's revision then.
    tried: Option<(Subject, u64)>,
    running: Option<Trials>,
    /// Its rate, once it has been tried to the end.
    rate: Option<String>,
    /// The rate of the same subject before it was changed.
    earlier: Option<String>,
}

impl TrialsPanel {
    pub fn start(&mut self, app_state: &AppState, setup: &Arc<Setup>) {
        let subject = Subject::of(app_state);
        match &self.tried {
            Some((last, revision)) if *last == subject && *revision == app_state.revision => {}
            Some((last, _)) if *last == subject => self.earlier = self.rate.take(),
            _ => (self.earlier, self.rate) = (None, None),
        }
        self.tried = Some((subject, app_state.revision));
        self.running = Some(Trials::start(setup, SEEDS));
    }

    pub fn show(&mut self, ui: &mut Ui, app_state: &mut AppState) {
        let (Some(trials), Some((subject, revision))) = (&mut self.running, &self.tried) else { return };
        let total = trials.seeds.clone().count();
        let played = trials.played();
        let wins = played.iter().filter(|trial| trial.is_won()).count() as f64;
        let games = played.len() as f64;
        if played.len() == total {
            self.rate = Some(spelled_rate(wins, games));
        }
        if *revision != app_state.revision || *subject != Subject::of(app_state) {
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
            self.earlier
                .iter()
                .for_each(|earlier| _ = widgets::note(ui, &format!("Before your last change: {earlier}.")));
            if played.len() < total {
                ui.add(egui::ProgressBar::new(games as f32 / total as f32).desired_height(4.0));
                ui.ctx().request_repaint_after_secs(0.1);
            }
            if wins < games {
                widgets::section(ui, "Seeds not won");
            }
            egui::ScrollArea::vertical().id_salt("losses").max_height(60.0).show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                    for trial in played.iter().filter(|trial| !trial.is_won()) {
                        ui.selectable_value(&mut app_state.seed, trial.seed, trial.seed.to_string())
                            .accessible_name(format!("Open seed {}", trial.seed));
                    }
                });
            });
        });
        self.running.take_if(|_| is_closed);
    }
}
