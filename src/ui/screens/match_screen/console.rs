//! The logs of a match, and a line to type commands on.

use egui::{Key, Panel, RichText, Ui};

use crate::base::{Diagnostic, RoverId};
use crate::game::{CONSOLE_HELP, ConsoleCommand};
use crate::runner::{Audience, ConsoleLine, Playback};
use crate::ui::arena::hud;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

/// `step` plays at most this many ticks.
const MOST_STEPS: u32 = 108_000;

/// A match's log, and the line that takes each [`ConsoleCommand`].
#[derive(Default)]
pub struct ConsolePanel {
    typed: String,
    last_command: String,
    /// What the last command came to.
    answer: Option<Result<&'static str, Diagnostic>>,
    only_chosen: bool,
}

impl ConsolePanel {
    pub fn show(&mut self, ui: &mut Ui, playback: &mut Playback, chosen: Option<RoverId>) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let bare = |panel: Panel| panel.frame(egui::Frame::NONE).resizable(false).show_separator_line(false);
        bare(Panel::bottom("prompt"))
            .exact_size(28.0)
            .show(ui, |ui| ui.horizontal_centered(|ui| self.prompt(ui, playback)));
        let answer = self.answer.as_ref().map(|answer| {
            let mut text = match answer {
                Ok(text) => widgets::prose(text, theme::GOOD),
                Err(Diagnostic { message, help: None, .. }) => widgets::prose(message, theme::ERROR),
                Err(Diagnostic { message, help: Some(help), .. }) => {
                    widgets::prose(&format!("{message}: {help}"), theme::ERROR)
                }
            };
            text.wrap.max_width = ui.available_width();
            text.wrap.max_rows = 2;
            ui.painter().layout_job(text)
        });
        let height = answer.as_ref().map_or(0.0, |answer| answer.size().y + 2.0);
        bare(Panel::bottom("answer")).exact_size(height).show(ui, |ui| answer.map(|answer| ui.label(answer)));
        logs(ui, playback, self.only_chosen.then(|| chosen.unwrap_or(0)));
    }

    fn prompt(&mut self, ui: &mut Ui, playback: &mut Playback) {
        self.only_chosen ^=
            ui.add(Button::icon_only("filter", "Only the chosen rover's log").selected(self.only_chosen)).clicked();
        let line =
            widgets::text_box(&mut self.typed).hint_text("Type a command, or help").font(egui::TextStyle::Monospace);
        let line = ui.add(line.desired_width(f32::INFINITY).char_limit(2000)).accessible_name("Command");
        if line.has_focus() && ui.input(|input| input.key_pressed(Key::ArrowUp)) {
            self.typed.clone_from(&self.last_command);
        } else if line.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !self.typed.trim().is_empty()
        {
            self.last_command = std::mem::take(&mut self.typed);
            self.answer = run_command(&self.last_command, playback).transpose();
            line.request_focus();
        } else if line.lost_focus() {
            self.answer = None;
        }
    }
}

fn run_command(line: &str, playback: &mut Playback) -> Result<Option<&'static str>, Diagnostic> {
    let command = ConsoleCommand::parse(line, playback.game())?;
    match command {
        ConsoleCommand::Help => return Ok(Some(CONSOLE_HELP)),
        ConsoleCommand::Pause | ConsoleCommand::Play => playback.paused = command == ConsoleCommand::Pause,
        ConsoleCommand::Step(ticks) => {
            playback.paused = true;
            let tick = playback.tick().saturating_add(ticks.min(MOST_STEPS));
            playback.play_to(tick);
        }
        ConsoleCommand::Seek(tick) => {
            playback.pause_at(tick);
            return Ok((playback.tick() < tick).then_some("It has been played only this far. `step` goes on."));
        }
        ConsoleCommand::Give(input) => {
            playback.give(input)?;
            let tick = playback.tick();
            playback.console_log.remark(tick, format!("> {line}"));
            return Ok(Some("It takes effect in the next tick. A match changed this way isn't checked off."));
        }
    }
    Ok(None)
}

/// Whether the team whose fog of war is on would know of it.
fn is_known(entry: &ConsoleLine, playback: &Playback) -> bool {
    let Some(team) = playback.fog() else { return true };
    match entry.audience {
        Audience::Everyone => true,
        Audience::Team(own) => own == team,
        Audience::UsersOf(design) => playback
            .game()
            .state()
            .rovers
            .iter()
            .any(|rover| rover.member.team == team && rover.member.design == design),
        Audience::NoTeam => false,
    }
}

fn logs(ui: &mut Ui, playback: &Playback, only: Option<RoverId>) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let area = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).min_scrolled_height(0.0);
    let so_far = playback.console_log.entries.range(..playback.console_log.count_before(playback.tick()));
    let entries: Vec<_> =
        so_far.filter(|entry| (only.is_none() || entry.rover == only) && is_known(entry, playback)).collect();
    if entries.is_empty() {
        area.show(ui, |ui| widgets::note(ui, "Wire any output to a `log` part to see it here."));
        return;
    }
    area.show_rows(ui, 15.0, entries.len(), |ui, rows| {
        for entry in &entries[rows] {
            let who = entry.rover.and_then(|id| playback.game().state().rovers.get(id as usize));
            let who = who.map(|rover| format!("{}  ", rover.member.name)).unwrap_or_default();
            let text = RichText::new(format!(
                "{}  {who}{}",
                hud::clock(entry.tick),
                entry.text_under(playback.fog()).replace('\n', " ")
            ))
            .monospace();
            ui.add(egui::Label::new(if entry.rover.is_some() { text } else { text.color(theme::WARNING) }).truncate());
        }
    });
}
