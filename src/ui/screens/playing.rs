//! The Match screen: the arena, its controls, the scoreboard and the console.

use egui::{Align, Align2, Key, Layout, Modifiers, Panel, Rect, RichText, Sense, Ui, vec2};

use super::{centre, side};
use crate::base::{Diagnostics, RoverId, TICKS_PER_SECOND};
use crate::game::{Game, Verdict};
use crate::parts::Keys;
use crate::ui::arena_view::{ArenaView, Viewpoint};
use crate::ui::playback::Playback;
use crate::ui::sound::Sound;
use crate::ui::studio::{Screen, Studio};
use crate::ui::widgets::{self, Button, keyboard_is_free, shortcut};
use crate::ui::{plan, problems, theme};

const SPEEDS: [(f32, &str); 5] = [(0.25, "¼×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (16.0, "16×")];
const SCORES_SHOWN: usize = 40;

#[derive(Default)]
pub struct MatchScreen {
    /// `None` until the next frame starts a match.
    playing: Option<Result<Playback, Diagnostics>>,
    /// The studio's revision when it started.
    revision: u64,
    speed: Option<f32>,
    view: ArenaView,
    pub sound: Option<Sound>,
    is_muted: bool,
}

impl MatchScreen {
    pub fn restart(&mut self) {
        self.playing = None;
    }

    pub fn game(&self) -> Option<&Game> {
        self.playing.as_ref()?.as_ref().ok().map(|playback| playback.game())
    }

    fn start(&mut self, studio: &mut Studio) -> Result<Playback, Diagnostics> {
        if self.revision != studio.revision {
            // The line-up may have changed, and only the player's first rover is sure to keep its number.
            self.view.selected = self.view.selected.filter(|&id| id == 0);
        }
        self.revision = studio.revision;
        self.view.look_from(self.view.viewpoint());
        let setup = studio.setup(u32::MAX)?;
        let mut playback = studio.play(setup, studio.seed)?;

        playback.speed = self.speed.unwrap_or(1.0);
        Ok(playback)
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let mut playing =
            self.playing.take().filter(|_| self.revision == studio.revision).unwrap_or_else(|| self.start(studio));
        let mut again = false;
        match &mut playing {
            Ok(playback) => {
                let keys = held_keys(ui);
                Panel::top("transport")
                    .frame(theme::bar())
                    .show(ui, |ui| ui.horizontal(|ui| again = self.controls(ui, studio, playback, keys)));
                playback.advance(ui);
                side(Panel::right("scores"), ui, 0.19, [200.0, 320.0]).show(ui, |ui| self.scoreboard(ui, playback));
                Panel::bottom("console")
                    .frame(theme::bar())
                    .resizable(true)
                    .default_size(84.0)
                    .min_size(30.0)
                    .show(ui, |ui| console(ui, playback));
                centre().show(ui, |ui| {
                    let rect = ui.max_rect();
                    self.view.show(ui, "match", rect, playback);
                    again |= announce(ui, rect, studio, playback);
                });
                self.speed = Some(playback.speed);
                if let (Some(sound), Some(camera), false) = (&mut self.sound, self.view.camera(), self.is_muted) {
                    sound.play(&playback.cues, camera, ui.input(|input| input.time));
                }
            }
            Err(found) => _ = centre().show(ui, |ui| refusal(ui, studio, found)),
        }
        self.playing = (!again).then_some(playing);
    }

    /// Returns whether to start again.
    fn controls(&mut self, ui: &mut Ui, studio: &mut Studio, playback: &mut Playback, keys: Keys) -> bool {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut again = ui.add(Button::icon_only("restart", "Restart")).clicked();
        let (icon, label) = if playback.paused { ("play", "Resume (P)") } else { ("pause", "Pause (P)") };
        playback.paused ^= ui.add(Button::icon_only(icon, label)).clicked() || shortcut(ui, Modifiers::NONE, Key::P);
        if ui.add(Button::icon_only("step", "Step one tick (.)")).clicked()
            || shortcut(ui, Modifiers::NONE, Key::Period)
        {
            playback.paused = true;
            playback.step();
        }
        ui.separator();
        for (speed, label) in SPEEDS {
            ui.selectable_value(&mut playback.speed, speed, label);
        }
        ui.separator();
        let tick = playback.game().state().tick;
        ui.label(RichText::new(clock(tick)).monospace().size(14.0)).on_hover_text(format!("Tick {tick}"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            again |= ui
                .add(egui::DragValue::new(&mut studio.seed).speed(0.1).prefix("Seed ").update_while_editing(false))
                .accessible_name("Seed")
                .changed();
            ui.separator();
            self.is_muted ^= ui.add(Button::icon_only("speaker", "Sound").selected(!self.is_muted)).clicked();
            self.view.shows_sensors ^= ui
                .add(Button::new("radar", "Sensors").flat().selected(self.view.shows_sensors))
                .on_hover_text("Show what radars and sonars cover")
                .clicked();
            ui.separator();
            for (viewpoint, label) in
                [(Viewpoint::Top, "Top"), (Viewpoint::Chase, "Chase"), (Viewpoint::Orbit, "Orbit")]
            {
                if ui.selectable_label(self.view.viewpoint() == viewpoint, label).clicked() {
                    self.view.look_from(viewpoint);
                }
            }
        });
        again
    }

    fn scoreboard(&mut self, ui: &mut Ui, playback: &Playback) {
        let rovers = &playback.moment().now.rovers;
        let terrain = playback.game().state().world.terrain();
        let size =
            vec2(ui.available_width(), ui.available_width() * (terrain.half_size().y / terrain.half_size().x).min(1.0));
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let colour = |team| playback.stage.colour(team);
        let living = || rovers.iter().filter(|rover| rover.alive);
        plan::paint(
            ui.painter(),
            rect,
            terrain,
            living().map(|rover| (rover.position.truncate(), theme::of_rgb(colour(rover.team)))),
        );
        widgets::section(ui, &format!("{} of {} standing", living().count(), rovers.len()));

        let mut order: Vec<usize> = (0..rovers.len()).collect();
        if order.len() > SCORES_SHOWN {
            let by_damage = |a: &usize, b: &usize| {
                rovers[*b].record.damage_dealt.total_cmp(&rovers[*a].record.damage_dealt).then(a.cmp(b))
            };
            order.select_nth_unstable_by(SCORES_SHOWN, by_damage);
            order.truncate(SCORES_SHOWN);
            order.sort_unstable_by(by_damage);
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for id in order {
                if score_row(ui, playback, id, self.view.selected == Some(id as RoverId)) {
                    self.view.selected = Some(id as RoverId).filter(|&id| self.view.selected != Some(id));
                }
            }
        });
    }
}

/// Returns whether it was clicked.
fn score_row(ui: &mut Ui, playback: &Playback, id: usize, selected: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 52.0), Sense::click());
    let (setup, rover) = (playback.game().setup(), &playback.moment().now.rovers[id]);
    let (member, painter) = (&playback.game().state().rovers[id].member, ui.painter());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Follow {}", member.name)));
    if ui.is_rect_visible(rect) {
        painter.rect_filled(rect, 5.0, if selected || response.hovered() { theme::RAISED } else { theme::CARD });
        let (inner, team) = (rect.shrink2(vec2(8.0, 4.0)), &setup.teams[member.team as usize]);
        let health = if rover.alive {
            (rover.health * setup.builds[member.design].rig.health).ceil().to_string()
        } else {
            "out".to_owned()
        };
        let health =
            widgets::clipped_text(painter, inner.right_top(), Align2::RIGHT_TOP, &health, 14.0, theme::FAINT, 60.0);
        let name = if *team == member.name { member.name.to_string() } else { format!("{} ({team})", member.name) };
        widgets::clipped_text(
            painter,
            inner.left_top(),
            Align2::LEFT_TOP,
            &name,
            14.0,
            if rover.alive { theme::TEXT } else { theme::FAINT },
            health.left() - inner.left() - 4.0,
        );
        widgets::meter(
            painter,
            Rect::from_min_size(inner.min + vec2(0.0, 20.0), vec2(inner.width(), 5.0)),
            rover.health,
            theme::of_rgb(playback.stage.colour(member.team)),
        );
        let record = format!(
            "{:.0} damage, {}",
            rover.record.damage_dealt,
            crate::base::counted(rover.record.kills as usize, "kill")
        );
        widgets::clipped_text(
            painter,
            inner.left_bottom(),
            Align2::LEFT_BOTTOM,
            &record,
            12.0,
            theme::FAINT,
            inner.width(),
        );
    }
    response.clicked()
}

fn clock(tick: u32) -> String {
    let seconds = tick / TICKS_PER_SECOND;
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, tick % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)
}

fn held_keys(ui: &Ui) -> Keys {
    let is_free = keyboard_is_free(ui);
    ui.input(|input| input.keys_down.iter().filter(|_| is_free).filter_map(|key| Keys::named(key.name())).collect())
}

fn console(ui: &mut Ui, playback: &Playback) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let area = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).min_scrolled_height(0.0);
    if playback.journal.entries.is_empty() {
        area.show(ui, |ui| widgets::note(ui, "Console. Wire any output to a `log` part to see it here."));
        return;
    }
    area.show_rows(ui, 15.0, playback.journal.entries.len(), |ui, rows| {
        for line in playback.journal.entries.range(rows) {
            let who = line
                .rover
                .map(|id| format!("{}  ", playback.game().state().rovers[id as usize].member.name))
                .unwrap_or_default();
            let text =
                RichText::new(format!("{}  {who}{}", clock(line.tick), line.text.replace('\n', " "))).monospace();
            ui.add(egui::Label::new(if line.rover.is_some() { text } else { text.color(theme::WARNING) }).truncate());
        }
    });
}

/// The referee's message, and then the result. Returns whether to start again.
fn announce(ui: &Ui, rect: Rect, studio: &mut Studio, playback: &Playback) -> bool {
    let game = playback.game();
    if let Some((_, text)) =
        game.state().last_word.as_ref().filter(|(tick, _)| playback.moment().now.tick < tick + 3 * TICKS_PER_SECOND)
    {
        widgets::float(ui, "message", rect, Align2::CENTER_BOTTOM, |ui| {
            theme::overlay().show(ui, |ui| ui.add(egui::Label::new(RichText::new(&**text).size(18.0)).extend()))
        });
    }
    let Some(verdict) = game.state().verdict else { return false };
    let (headline, colour) = match (game.winner(), verdict) {
        (Some(winner), Verdict::Won(team)) => {
            (format!("{winner} wins"), theme::mix(theme::of_rgb(playback.stage.colour(team)), theme::TEXT, 0.3))
        }
        (_, Verdict::Failed) => ("Lost".to_owned(), theme::ERROR),
        _ => ("A draw".to_owned(), theme::TEXT),
    };
    let contents = |ui: &mut Ui| {
        ui.set_width(350.0);
        ui.label(RichText::new(headline).size(26.0).color(colour));
        if game.is_completed() {
            problems::line(ui, ("tick", theme::GOOD), "Completed, within the scenario's limits.", None);
        }
        game.setup()
            .broken_rules()
            .iter()
            .for_each(|rule| _ = problems::line(ui, ("warning", theme::WARNING), rule, None));
        let buttons = ui.horizontal(|ui| {
            let next = ui.add(Button::new("dice", "Next seed").primary()).clicked();
            studio.seed = studio.seed.wrapping_add(next.into());
            let same = ui.add(Button::new("restart", "Again")).clicked();
            if ui.add(Button::new("wire", "Back to wiring")).clicked() {
                studio.screen = Screen::Wiring;
            }
            next || same
        });
        buttons.inner
    };
    widgets::float(ui, "result", rect, Align2::CENTER_TOP, |ui| theme::overlay().show(ui, contents).inner)
}

fn refusal(ui: &mut Ui, studio: &mut Studio, Diagnostics(found): &Diagnostics) {
    egui::Frame::new().inner_margin(24).show(ui, |ui| {
        ui.heading("The match can't start");
        for problem in found.iter().take(8) {
            problems::show(ui, problem);
            problem.file.iter().for_each(|file| _ = ui.small(RichText::new(&**file).weak()));
        }
        if ui.add(Button::new("wire", "Back to wiring").primary()).clicked() {
            studio.screen = Screen::Wiring;
        }
    });
}
