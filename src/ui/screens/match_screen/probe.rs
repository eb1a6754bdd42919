//! The panel beside the live wiring: values, questions and their answers, breakpoints and plots.

use egui::{Align, Layout, Sense, Ui};

use super::debugger::Debugger;
use crate::base::{NodeId, PinId, RoverId, TICKS_PER_SECOND, Value};
use crate::catalog::Family;
use crate::design::Side;
use crate::game::{Breakpoint, Condition, Probe, Watched, WhyReason, WhyStep};
use crate::parts::{TraceView, WireActivity};
use crate::runner::Playback;
use crate::ui::arena::hud;
use crate::ui::canvas::{LiveSelection, colour_of_reason};
use crate::ui::theme;
use crate::ui::widgets::chart::Chart;
use crate::ui::widgets::{self, Button, control_ids, problems};
use crate::wiring::{Analysis, NodePin};

const ROVERS_LISTED: usize = 200;
const MOST_PLOTS: usize = 6;

impl Debugger {
    pub fn panel(&mut self, ui: &mut Ui, playback: &mut Playback, selected: &mut Option<RoverId>) {
        self.rover_picker(ui, playback, selected);
        let Some(analysis) = self.follow(playback) else { return };
        egui::ScrollArea::vertical().id_salt("probe").auto_shrink(false).show(ui, |ui| {
            if let Some(stop) = playback.stopped_by.and_then(|index| playback.breakpoints.get(index)) {
                problems::line(ui, ("pause", theme::ERROR), &format!("Stopped by `{}`.", stop.probe), None);
            }
            self.chosen(ui, playback, &analysis);
            self.explanation(ui, playback);
            breakpoints(ui, playback);
            self.show_plots(ui, playback);
        });
    }

    fn rover_picker(&mut self, ui: &mut Ui, playback: &Playback, selected: &mut Option<RoverId>) {
        let rovers = &playback.game().state().rovers;
        let name = |watched: Watched| match watched {
            Watched::Rover(id) => rovers.get(id as usize).map_or("", |rover| &rover.member.name),
            Watched::Referee => "The referee",
        };
        let current = self.watched(*selected, playback);
        let known = (0..rovers.len() as RoverId).filter(|&id| playback.reveals(id)).take(ROVERS_LISTED);
        let all = known.map(Watched::Rover).chain(playback.fog().is_none().then_some(Watched::Referee));
        match widgets::field(ui, "Wiring of", |ui| {
            widgets::choose(ui, "Wiring of", &current, name(current), all.map(|watched| (watched, name(watched))))
        })
        .0
        {
            Some(Watched::Rover(id)) => {
                *selected = Some(id);
                self.is_on_referee = false;
            }
            Some(Watched::Referee) => self.is_on_referee = true,
            None => {}
        }
    }

    fn chosen(&mut self, ui: &mut Ui, playback: &mut Playback, analysis: &Analysis) {
        let netlist = &analysis.netlist;
        let traces = Self::recent(playback, 1);
        let Some(brain) = playback.watched_brain() else { return };
        let seen = traces.first().map(|trace| TraceView { brain, trace });
        let pin_row = |ui: &mut Ui, end: NodePin, side: Side, name: &str| {
            let value = seen.and_then(|seen| if side == Side::In { seen.input(end) } else { seen.output(end) });
            let family = netlist.node(end.node).component.family;
            let icon = if side == Side::In { "hold" } else { "wire" };
            let value = value.map_or("–".to_owned(), |value| value.brief());
            let row = widgets::row(ui, (icon, theme::of_family(family)), name, &value, Sense::click());
            control_ids::set(ui, row.id, format_args!("probe.{name}"));
            row.clicked()
        };
        ui.spacing_mut().item_spacing.y = 3.0;
        let (probe, input) = match self.choice {
            None => {
                widgets::note(ui, "Click a pin, a wire or a part, or one of these. Double-click an LSI to go inside.");
                let hardware = NodeId::enumerate(&netlist.nodes)
                    .filter(|(_, node)| node.component.is_effect && node.component.family != Family::Sensors);
                let inputs = hardware.flat_map(|(node, _)| netlist.pins(node, Side::In));
                let is_asked_about =
                    |&input: &NodePin| netlist.input(input).essential || !brain.wires_into(input).is_empty();
                for input in inputs.filter(is_asked_about).take(24) {
                    if pin_row(ui, input, Side::In, &netlist.pin_path(input, Side::In)) {
                        self.choice = Some(LiveSelection::Pin(input, Side::In));
                    }
                }
                return;
            }
            Some(LiveSelection::Part(node)) => {
                self.heading(ui, &netlist.path(node));
                for (site, tally) in playback.game().faults_of(brain).filter(|(site, _)| site.node == node) {
                    problems::line(
                        ui,
                        ("error", theme::ERROR),
                        &format!("A fault, first at {}: {}.", hud::clock(tally.first_tick), site.fault),
                        None,
                    );
                }
                for side in Side::BOTH {
                    for (pin, known) in PinId::enumerate(netlist.node(node).component.pins(side)) {
                        if pin_row(ui, NodePin { node, pin }, side, &known.name) {
                            self.choice = Some(LiveSelection::Pin(NodePin { node, pin }, side));
                        }
                    }
                }
                return;
            }
            Some(LiveSelection::Pin(end, side)) => {
                let probe = Probe::on_pin(analysis, end, side);
                self.heading(ui, &probe.to_string());
                let value = seen.and_then(|seen| probe.reader(brain)?(seen));
                widgets::note(
                    ui,
                    &value.map_or("Nothing in this tick.".to_owned(), |value| {
                        if value == Value::Event {
                            "It fires in this tick.".to_owned()
                        } else {
                            format!("Now `{}`.", value.brief())
                        }
                    }),
                );
                let is_port = netlist.node(end.node).component.flow == crate::catalog::Flow::Relay;
                (probe, (side == Side::In || is_port).then_some(end))
            }
            Some(LiveSelection::Wire(wire)) => {
                let probe = Probe::on_wire(analysis, wire);
                self.heading(ui, &probe.to_string());
                widgets::note(ui, &describe(&seen.map_or(WireActivity::Silent, |seen| seen.activity(wire))));
                (probe, Some(netlist.wires[wire as usize].to))
            }
        };
        ui.horizontal_wrapped(|ui| self.questions(ui, playback, probe, input));
    }

    fn heading(&mut self, ui: &mut Ui, title: &str) {
        if closable(ui, title, "Choose nothing") {
            self.choice = None;
            self.answer = None;
        }
    }

    fn questions(&mut self, ui: &mut Ui, playback: &mut Playback, probe: Probe, input: Option<NodePin>) {
        let tick = playback.tick().saturating_sub(1);
        if let Some(input) = input {
            if ui
                .add(Button::new("why", "Why?").id("why").primary())
                .on_hover_text("Follow its last write back to the sensors")
                .clicked()
            {
                self.ask(playback, input, true, tick);
            }
            if ui
                .add(Button::new("why", "Why not?").id("why_not"))
                .on_hover_text("Find where the chain stopped in this tick")
                .clicked()
            {
                self.ask(playback, input, false, tick);
            }
        }
        if ui
            .add_enabled(!self.plots.contains(&probe) && self.plots.len() < MOST_PLOTS, Button::new("wave", "Plot"))
            .clicked()
        {
            self.plots.push(probe.clone());
        }
        if ui
            .add(Button::new("pause", "Break"))
            .on_hover_text("Pause the match when this fires, or meets a condition")
            .clicked()
        {
            playback.breakpoints.push(Breakpoint { probe, condition: Condition::Fires });
        }
    }

    fn explanation(&mut self, ui: &mut Ui, playback: &mut Playback) {
        let Some(answer) = &self.answer else { return };
        theme::card().show(ui, |ui| {
            ui.take_available_width();
            let headline = ui.label(widgets::prose(&answer.headline, theme::TEXT));
            control_ids::set(ui, headline.id, if self.is_answer_to_why { "why_answer" } else { "why_not_answer" });
            for step in &answer.steps {
                if show_step(ui, step, answer.steps[0].tick) {
                    playback.pause_at(step.tick + 1);
                    self.sheet.reveal(step);
                }
            }
        });
    }

    fn show_plots(&mut self, ui: &mut Ui, playback: &mut Playback) {
        if self.plots.is_empty() {
            return;
        }
        widgets::section(ui, "Plots");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.plots_a_minute, false, "10 s");
            ui.selectable_value(&mut self.plots_a_minute, true, "1 min");
        });
        let span = if self.plots_a_minute { 60 } else { 10 } * TICKS_PER_SECOND;
        let now = playback.tick();
        let Some((history, tracer)) = playback.tracing() else { return };
        let last = (now + span / 4).min(history.end());
        let ticks = last.saturating_sub(span)..last;
        // One stretch a frame is played again, so that a long plot fills in without a stall.
        if let Some(missing) = ticks.clone().rev().find(|&tick| tracer.known(tick).is_none()) {
            tracer.at(history, missing);
            ui.ctx().request_repaint();
        }
        let Some(brain) = history.game().brain_of(tracer.watched()) else { return };
        let mut sought = None;
        self.plots.retain(|probe| {
            let is_closed = closable(ui, &probe.to_string(), &format!("Remove the plot of {probe}"));
            let Some(read) = probe.reader(brain) else { return !is_closed };
            let value =
                |tick: u32| Some((f64::from(tick), height(&read(TraceView { brain, trace: tracer.known(tick)?? })?)?));
            let points: Vec<(f64, f64)> = ticks.clone().filter_map(value).collect();
            let across = f64::from(ticks.start)..=f64::from(ticks.start + span);
            let chart = Chart {
                name: &format!("Plot of {probe}"),
                across,
                cursor: Some(f64::from(now) - 1.0),
                height: 70.0,
                widest_gap: 1.0,
            };
            sought = chart.show(ui, &[(&points, theme::ACCENT)]).or(sought);
            !is_closed
        });
        if let Some(tick) = sought {
            playback.pause_at(tick as u32 + 1);
        }
    }
}

/// A title with a button that closes what it heads. Returns whether that was pressed.
fn closable(ui: &mut Ui, title: &str, close: &str) -> bool {
    let line = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        let is_closed = ui.add(Button::icon_only("close", close)).clicked();
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.add(egui::Label::new(widgets::sized_prose(&format!("`{title}`"), 15.0, theme::TEXT)).wrap())
        });
        is_closed
    });
    line.inner
}

/// What a plot shows for a value.
fn height(value: &Value) -> Option<f64> {
    match value {
        Value::Event => Some(1.0),
        Value::Contacts(contacts) => Some(contacts.len() as f64),
        other => other.as_number(),
    }
}

fn describe(passage: &WireActivity) -> String {
    match passage {
        WireActivity::Silent => "Its output did not fire in this tick.".to_owned(),
        WireActivity::Gated => "Its output fired, but outside its modes.".to_owned(),
        WireActivity::Withheld => "It stayed silent, as its output carried `false`.".to_owned(),
        WireActivity::Dropped(fault) => format!("Its write was dropped: {fault}."),
        WireActivity::Lost(value) => format!("It offered `{}`, and another write won.", value.brief()),
        WireActivity::Delivered(value) => format!("It wrote `{}`.", value.brief()),
    }
}

/// Returns whether it was clicked.
fn show_step(ui: &mut Ui, step: &WhyStep, first_tick: u32) -> bool {
    let icon = match step.reason {
        WhyReason::Cause => "up",
        WhyReason::Held => "hold",
        WhyReason::Lost => "close",
        WhyReason::Origin => "sonar",
        WhyReason::Stop => "error",
    };
    let when = (step.tick != first_tick).then(|| format!("at {}", hud::clock(step.tick)));
    let line = ui.horizontal_top(|ui| {
        ui.add_space(step.depth.min(8) as f32 * 3.0);
        problems::line(ui, (icon, colour_of_reason(step.reason)), &step.text, when.as_deref())
    });
    line.inner.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

fn breakpoints(ui: &mut Ui, playback: &mut Playback) {
    if !playback.breakpoints.is_empty() {
        widgets::section(ui, "Breakpoints");
    }
    let before = playback.breakpoints.len();
    let mut index = 0;
    playback.breakpoints.retain_mut(|Breakpoint { probe, condition }| {
        index += 1;
        let is_closed = closable(ui, &probe.to_string(), &format!("Remove breakpoint {index}"));
        ui.horizontal(|ui| edit_condition(ui, index, condition));
        !is_closed
    });
    if playback.breakpoints.len() != before {
        playback.stopped_by = None;
    }
}

fn edit_condition(ui: &mut Ui, index: usize, condition: &mut Condition) {
    let kinds = [
        (Condition::Fires, "fires"),
        (Condition::Changes, "changes"),
        (Condition::Above(0.0), "is above"),
        (Condition::Below(0.0), "is below"),
        (Condition::Is(0.0.into()), "is"),
    ];
    let current = kinds
        .iter()
        .position(|(kind, _)| std::mem::discriminant(kind) == std::mem::discriminant(condition))
        .unwrap_or(0);
    let options = kinds.iter().map(|(_, label)| *label).enumerate();
    let picked = ui.allocate_ui(egui::vec2(100.0, 24.0), |ui| {
        widgets::choose(ui, &format!("Condition {index}"), &current, kinds[current].1, options)
    });
    if let Some(kind) = picked.inner {
        *condition = kinds[kind].0.clone();
    }
    let name = format!("Value of condition {index}");
    match condition {
        Condition::Above(bound) | Condition::Below(bound) => {
            ui.add(egui::DragValue::new(bound).speed(0.05).update_while_editing(false)).accessible_name(name);
        }
        Condition::Is(value) => {
            if let Some(typed) = widgets::text_field(ui, &name, &value.to_string(), 1) {
                *value = Value::typed(&typed);
            }
        }
        Condition::Fires | Condition::Changes => {}
    }
}
