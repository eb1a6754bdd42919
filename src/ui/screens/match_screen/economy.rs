//! Plots of what each team has gathered, built and lost.

use egui::{Align, Color32, Layout, RichText, Ui};

use crate::base::{TICKS_PER_SECOND, TeamId};
use crate::game::Accounts;
use crate::render::MatchScene;
use crate::runner::Playback;
use crate::ui::theme;
use crate::ui::widgets::chart::Chart;

const MOST_TEAMS: usize = 4;
/// The plots grow in steps of this many seconds, so that their lines don't creep.
const SPAN_STEP: usize = 30;
const MOST_POINTS: usize = 300;

type AccountColumn = (&'static str, &'static str, fn(&Accounts) -> u64);

const COLUMNS: [AccountColumn; 3] = [
    ("Gathered", "The resources that it has loaded", |accounts| accounts.gathered),
    ("Built", "The cost of the rovers that it has finished", |accounts| accounts.built),
    ("Lost", "The cost of its rovers that have been destroyed", |accounts| accounts.lost),
];

/// A click on a plot winds the match to that time.
pub fn show(ui: &mut Ui, playback: &mut Playback, scene: &MatchScene) {
    let is_shown = |team: &TeamId| playback.fog().is_none_or(|own| own == *team);
    let coloured = |team: TeamId| (team as usize, theme::of_rgb(scene.colour(team)));
    let teams: Vec<(usize, Color32)> =
        playback.game().fielded_teams().filter(is_shown).take(MOST_TEAMS).map(coloured).collect();
    ui.horizontal_wrapped(|ui| {
        for &(team, colour) in &teams {
            ui.label(RichText::new(&*playback.game().setup().teams[team]).size(12.5).color(colour));
        }
    });
    let rows = &playback.account_history.0;
    let now = playback.game().accounts();
    let mut sought = None;
    let stride = rows.len().div_ceil(MOST_POINTS).max(1);
    for (title, help, amount) in COLUMNS {
        ui.horizontal(|ui| {
            ui.label(RichText::new(title).size(12.5)).on_hover_text(help);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                // Clear of the scroll bar.
                ui.add_space(6.0);
                for &(team, colour) in teams.iter().rev() {
                    ui.label(RichText::new(amount(&now[team]).to_string()).size(12.5).color(colour));
                }
            });
        });
        let line = |&(team, _): &(usize, Color32)| -> Vec<(f64, f64)> {
            let sampled = rows.iter().enumerate().step_by(stride);
            sampled.map(|(second, row)| (second as f64, amount(&row[team]) as f64)).collect()
        };
        let lines: Vec<_> = teams.iter().map(line).collect();
        let series: Vec<_> = lines.iter().zip(&teams).map(|(line, (_, colour))| (&line[..], *colour)).collect();
        let chart = Chart {
            name: &format!("Plot of {}", title.to_lowercase()),
            across: 0.0..=((rows.len() / SPAN_STEP + 1) * SPAN_STEP) as f64,
            cursor: Some(f64::from(playback.tick()) / f64::from(TICKS_PER_SECOND)),
            height: 56.0,
            widest_gap: f64::INFINITY,
        };
        sought = chart.show(ui, &series).or(sought);
    }
    if let Some(second) = sought {
        playback.pause_at((second * f64::from(TICKS_PER_SECOND)).round() as u32);
    }
}
