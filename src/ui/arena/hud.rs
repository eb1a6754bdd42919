//! What the referee shows over the arena: objectives, scores and its latest message.

use egui::{Align2, Rect, RichText, Ui};

use super::display::interpolation;
use crate::base::{TICKS_PER_SECOND, Value};
use crate::parts::Objective;
use crate::render::MatchScene;
use crate::runner::Playback;
use crate::ui::theme;
use crate::ui::widgets::{self, problems};

const MESSAGE_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// A server that is only slow would make the notice flicker.
const WAIT_SHOWN: std::time::Duration = std::time::Duration::from_millis(500);
const MOST_LINES: usize = 8;

pub fn show(ui: &Ui, rect: Rect, playback: &Playback, scene: &MatchScene) {
    let game = playback.game();
    let state = playback.game().state();
    let objectives: Vec<&Objective> =
        state.board.objectives.values().filter(|own| !own.text.is_empty()).take(MOST_LINES).collect();
    if rect.width() > 420.0 && !(objectives.is_empty() && state.board.scores.is_empty()) {
        let lines = |ui: &mut Ui| {
            ui.set_max_width(270.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            for &Objective { ref text, progress: [count, of], is_done } in objectives {
                let [counted, needed] = [count, of].map(|number| Value::Number(number).brief());
                let text = match (count != 0.0, of != 0.0) {
                    (_, true) => format!("{text}: {counted} of {needed}"),
                    (true, false) => format!("{text}: {counted}"),
                    (false, false) => text.to_string(),
                };
                problems::line(ui, if is_done { ("tick", theme::GOOD) } else { ("aim", theme::ACCENT) }, &text, None);
            }
            for (&team, &score) in state.board.scores.iter().take(MOST_LINES) {
                let text = format!("Score of {}: {}", game.setup().teams[team as usize], Value::Number(score).brief());
                problems::line(ui, ("trophy", theme::of_rgb(scene.colour(team))), &text, None);
            }
        };
        widgets::float(ui, "objectives", rect, Align2::LEFT_TOP, |ui| theme::overlay().inner_margin(8).show(ui, lines));
    }
    if playback.held_for().is_some_and(|time| time > WAIT_SHOWN) {
        widgets::float(ui, "waiting", rect, Align2::CENTER_CENTER, |ui| {
            let notice = egui::Label::new("Waiting for a server in lockstep").extend();
            theme::overlay().inner_margin(10).show(ui, |ui| ui.add(notice))
        });
    }
    let is_fresh = |(tick, _): &&(u32, _)| interpolation(playback).now.tick < tick + MESSAGE_TICKS;
    if let Some((_, text)) = state.last_word.as_ref().filter(is_fresh) {
        widgets::float(ui, "message", rect, Align2::CENTER_BOTTOM, |ui| {
            let text = ui.painter().layout(
                text.to_string(),
                egui::FontId::proportional(17.0),
                theme::TEXT,
                rect.width() - 70.0,
            );
            theme::overlay().inner_margin(10).show(ui, |ui| ui.label(text))
        });
    }
}

pub fn clock(tick: u32) -> String {
    let seconds = tick / TICKS_PER_SECOND;
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, tick % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)
}

pub fn clock_text(tick: u32) -> RichText {
    RichText::new(clock(tick)).monospace()
}
