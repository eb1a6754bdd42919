//! A tutorial under way: a strip that says what to do, and a ring round each control that it names.

use std::sync::Arc;

use egui::{Align, Id, Layout, Rect, RichText, Stroke, StrokeKind, Ui};

use crate::design::{Design, Goal, LessonStep};
use crate::game::Game;
use crate::ui::app_state::AppState;
use crate::ui::widgets::{self, Button};
use crate::ui::{Screen, theme};

pub struct Lesson {
    scenario: Arc<Design>,
    step: usize,
    /// The player has gone back to read a step again, so it doesn't pass by itself.
    reached: usize,
}

/// The name and the place of everything on screen, as the last frame told screen readers.
#[derive(Clone, Default)]
struct Mention(Arc<[(String, Rect)]>);

/// Keeps `Mention` up to date while a lesson asks for it.
pub struct Spotter;

impl egui::Plugin for Spotter {
    fn debug_name(&self) -> &'static str {
        "spotter"
    }

    fn output_hook(&mut self, ctx: &egui::Context, output: &mut egui::FullOutput) {
        if ctx.data_mut(|data| data.remove_temp::<bool>(Id::unique("spotting"))).is_none() {
            return;
        }
        let nodes = output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes);
        let named = nodes.filter_map(|(_, node)| {
            let name = node.label().or(node.value())?;
            let bounds = node.bounds()?;
            Some((
                name.to_owned(),
                Rect::from_x_y_ranges(bounds.x0 as f32..=bounds.x1 as f32, bounds.y0 as f32..=bounds.y1 as f32),
            ))
        });
        let named = Mention(named.collect());
        ctx.data_mut(|data| data.insert_temp(Id::unique("named"), named));
    }
}

impl Lesson {
    pub fn new(scenario: Arc<Design>) -> Self {
        Self { scenario, step: 0, reached: 0 }
    }

    fn steps(&self) -> &[LessonStep] {
        self.scenario.scenario().map_or(&[], |scenario| &scenario.lesson)
    }

    /// `None` once every step is done.
    pub fn current(&self) -> Option<&LessonStep> {
        self.steps().get(self.step)
    }

    fn go_on(&mut self) {
        self.step += 1;
        self.reached = self.reached.max(self.step);
    }
}

fn is_met(goal: &Goal, app_state: &AppState, game: Option<&Game>, named: &[(String, Rect)]) -> bool {
    let analysis = &app_state.editors[app_state.rover()].analysis;
    goal.screen.is_none_or(|screen| screen == app_state.screen)
        && goal.is_met_by(&analysis.design().sheet)
        && (!goal.linked || analysis.netlist.interconnects.iter().all(|socket| socket.link.is_some()))
        && goal.shows.as_ref().is_none_or(|text| named.iter().any(|(name, _)| name.contains(&**text)))
        && (!goal.ended || game.is_some_and(|game| game.state().verdict.is_some()))
        && (!goal.completed || game.is_some_and(Game::is_completed))
}

/// `game` is the line-up's own match, as its rovers now stand.
pub fn show(ui: &mut Ui, app_state: &mut AppState, game: Option<&Game>) {
    let Some(mut lesson) =
        app_state.lesson.take_if(|_| !matches!(app_state.screen, Screen::Scenarios | Screen::Editor | Screen::Options))
    else {
        return;
    };
    ui.ctx().enable_accesskit();
    let frame = theme::bar().fill(theme::mix(theme::PANEL, theme::VALUE, 0.13)).inner_margin(10);
    let Mention(named) = ui.data_mut(|data| {
        data.insert_temp(Id::unique("spotting"), true);
        data.get_temp(Id::unique("named")).unwrap_or_default()
    });
    let strip = egui::Panel::top("lesson").frame(frame).show(ui, |ui| strip(ui, &mut lesson)).response.rect;
    // The step's own words are on screen too.
    let elsewhere: Vec<(String, Rect)> =
        named.iter().filter(|(_, rect)| !strip.contains(rect.center())).cloned().collect();
    let goal = lesson.current().and_then(|step| step.until.as_ref()).filter(|_| lesson.step == lesson.reached);
    if goal.is_some_and(|goal| is_met(goal, app_state, game, &elsewhere)) {
        lesson.go_on();
        ui.data_mut(|data| data.remove::<Mention>(Id::unique("named")));
    }
    if let Some(step) = lesson.current() {
        point(ui, &step.targets(), &named);
        if !app_state.activity.is_idle() {
            ui.ctx().request_repaint_after_secs(0.05);
        }
    }
    app_state.lesson = Some(lesson);
}

fn strip(ui: &mut Ui, lesson: &mut Lesson) {
    let count = lesson.steps().len();
    let step = lesson.current().cloned();
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if let Some(step) = &step {
            let waits = step.until.is_some() && lesson.step == lesson.reached;
            let button = if waits { Button::new("step", "Skip").flat() } else { Button::new("play", "Next").primary() };
            if ui.add(button).clicked() {
                lesson.go_on();
            }
        }
        if ui.add_enabled(lesson.step > 0, Button::icon_only("undo", "Previous step")).clicked() {
            lesson.step -= 1;
        }
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.set_min_height(38.0);
            let place =
                if step.is_some() { format!("{} / {count}", (lesson.step + 1).min(count)) } else { "Done".to_owned() };
            ui.label(RichText::new(place).size(16.0).color(theme::VALUE));
            ui.add_space(6.0);
            let say = step
                .as_ref()
                .map_or("That is the whole lesson. Try changes of your own, or go on to another scenario.", |step| {
                    &step.say
                });
            ui.add(egui::Label::new(widgets::sized_prose(say, 15.0, theme::TEXT)).wrap());
        });
    });
}

fn point(ui: &Ui, targets: &[String], named: &[(String, Rect)]) {
    let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, Id::unique("lesson rings")));
    let beat = (ui.input(|input| input.time) * 4.0).sin() as f32;
    // Of several with one name, the last is on top.
    let found = targets.iter().filter_map(|target| Some((target, named.iter().rfind(|(name, _)| name == target)?.1)));
    for (target, rect) in found {
        let ring = rect.expand(4.0 + 1.5 * beat);
        painter.rect_stroke(ring, ring.height().min(16.0) / 2.0, Stroke::new(2.5, theme::VALUE), StrokeKind::Outside);
        widgets::name_area(
            ui,
            Rect::from_center_size(rect.center(), egui::Vec2::ZERO),
            egui::Role::GraphicsObject,
            || format!("pointer to {target}"),
        );
    }
}
