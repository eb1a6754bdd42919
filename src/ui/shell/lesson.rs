//! A tutorial under way: a strip that says what to do, and a ring round each control that it names.

use std::sync::Arc;

use egui::{Align, Id, Layout, Rect, RichText, Stroke, StrokeKind, Ui};

use crate::app::{Command, CommandQueue, Lesson, ModelView, Screen, ShownControl};
use crate::design::LessonStep;
use crate::ui::theme;
use crate::ui::widgets::{self, Button, control_ids};

/// The id, the name and the place of everything on screen, as the last frame told screen readers.
#[derive(Clone, Default)]
struct ShownControls(Arc<[(ShownControl, Rect)]>);

/// Keeps `ShownControls` up to date while a lesson asks for it.
pub struct ControlFinder;

impl egui::Plugin for ControlFinder {
    fn debug_name(&self) -> &'static str {
        "control finder"
    }

    fn output_hook(&mut self, ctx: &egui::Context, output: &mut egui::FullOutput) {
        if ctx.data_mut(|data| data.remove_temp::<bool>(Id::unique("finding controls"))).is_none() {
            return;
        }
        let nodes = output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes);
        let named = nodes.filter_map(|(_, node)| {
            let label = node.label().or(node.value())?.to_owned();
            let bounds = node.bounds()?;
            Some((
                ShownControl { id: node.author_id().map(str::to_owned), label },
                Rect::from_x_y_ranges(bounds.x0 as f32..=bounds.x1 as f32, bounds.y0 as f32..=bounds.y1 as f32),
            ))
        });
        let named = ShownControls(named.collect());
        ctx.data_mut(|data| data.insert_temp(Id::unique("named"), named));
    }
}

/// Shows the lesson, on the screens that have one. Returns what else is on screen, for its goal to be checked against.
pub fn show(ui: &mut Ui, model: &ModelView, is_idle: bool) -> Option<Vec<ShownControl>> {
    if matches!(model.navigation.screen, Screen::Scenarios | Screen::Editor | Screen::Options) {
        return None;
    }
    let lesson = model.lesson?;
    ui.ctx().enable_accesskit();
    let frame = theme::bar().fill(theme::mix(theme::PANEL, theme::VALUE, 0.13)).inner_margin(10);
    let ShownControls(named) = ui.data_mut(|data| {
        data.insert_temp(Id::unique("finding controls"), true);
        data.get_temp(Id::unique("named")).unwrap_or_default()
    });
    let strip = egui::Panel::top("lesson").frame(frame).show(ui, |ui| strip(ui, lesson, model.commands)).response.rect;
    if let Some(step) = lesson.current() {
        point(ui, step, &named);
        if !is_idle {
            ui.ctx().request_repaint_after_secs(0.05);
        }
    }
    // The step's own words are on screen too.
    Some(named.iter().filter(|(_, rect)| !strip.contains(rect.center())).map(|(control, _)| control.clone()).collect())
}

/// Call it as a step ends, so that the next doesn't take what the last frame showed for its own goal.
pub fn forget_controls(ui: &Ui) {
    ui.data_mut(|data| data.remove::<ShownControls>(Id::unique("named")));
}

fn strip(ui: &mut Ui, lesson: &Lesson, commands: &CommandQueue) {
    let count = lesson.steps().len();
    let step = lesson.current();
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if step.is_some() {
            let waits = lesson.goal().is_some();
            let button = if waits { Button::new("step", "Skip").flat() } else { Button::new("play", "Next").primary() };
            if ui.add(button.id("next_step")).clicked() {
                commands.send(Command::NextLessonStep);
            }
        }
        if ui.add_enabled(lesson.position() > 0, Button::icon_only("undo", "Previous step")).clicked() {
            commands.send(Command::PreviousLessonStep);
        }
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.set_min_height(38.0);
            let place = if step.is_some() {
                format!("{} / {count}", (lesson.position() + 1).min(count))
            } else {
                "Done".to_owned()
            };
            ui.label(RichText::new(place).size(16.0).color(theme::VALUE));
            ui.add_space(6.0);
            let say = step
                .map_or("That is the whole lesson. Try changes of your own, or go on to another scenario.", |step| {
                    &step.say
                });
            ui.add(egui::Label::new(widgets::sized_prose(say, 15.0, theme::TEXT)).wrap());
        });
    });
}

/// The controls that a step points at. Of several that match, the last is on top.
fn targets<'a>(step: &LessonStep, named: &'a [(ShownControl, Rect)]) -> Vec<&'a (ShownControl, Rect)> {
    let by_id = |id: &str| named.iter().rfind(|(control, _)| control.id.as_deref() == Some(id));
    let mut found: Vec<_> = step.points_at.iter().filter_map(|id| by_id(id)).collect();
    if step.points_at.is_empty() {
        found.extend(
            step.stressed_words().filter_map(|label| named.iter().rfind(|(control, _)| control.label == label)),
        );
    }
    for name in step.parts_and_pins() {
        found.extend(control_ids::PART_AND_PIN_KINDS.iter().filter_map(|kind| by_id(&format!("{kind}.{name}"))));
    }
    found
}

fn point(ui: &Ui, step: &LessonStep, named: &[(ShownControl, Rect)]) {
    let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, Id::unique("lesson rings")));
    let beat = (ui.input(|input| input.time) * 4.0).sin() as f32;
    for (control, rect) in targets(step, named) {
        let ring = rect.expand(4.0 + 1.5 * beat);
        painter.rect_stroke(ring, ring.height().min(16.0) / 2.0, Stroke::new(2.5, theme::VALUE), StrokeKind::Outside);
        widgets::name_area(
            ui,
            Rect::from_center_size(rect.center(), egui::Vec2::ZERO),
            egui::Role::GraphicsObject,
            || format!("pointer to {}", control.label),
        );
    }
}
