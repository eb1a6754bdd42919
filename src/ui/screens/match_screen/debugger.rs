//! The watched rover's wiring as it runs: which of its sheets is on show, and what has been asked of it.

use std::sync::Arc;

use egui::Ui;

use crate::base::{PinId, RoverId};
use crate::design::Side;
use crate::game::{Explanation, Probe, Watched, why, why_not};
use crate::parts::{Trace, TraceView};
use crate::runner::Playback;
use crate::ui::arena::display::interpolation;
use crate::ui::canvas::{LiveCanvas, LiveSelection, LiveValues};
use crate::ui::input::keys::KeyAction;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};
use crate::wiring::{Analysis, NodePin, Placed};
use crate::workspace::Options;
use crate::world::Shot;

/// A wire glows for this many ticks after it has carried something.
const AFTERGLOW_TICKS: u32 = 8;

/// Live wires: a [`LiveCanvas`] of the watched rover, with the question, the plots and the choice made in it.
#[derive(Default)]
pub struct Debugger {
    pub is_open: bool,
    pub is_on_referee: bool,
    /// It has opened for the breakpoint that stopped the match, and the player may close it again.
    pub has_shown_stop: bool,
    /// What `choice` and `answer` refer to.
    subject: Option<(Watched, Arc<Analysis>)>,
    pub(super) sheet: LiveCanvas,
    pub(super) choice: Option<LiveSelection>,
    pub(super) answer: Option<Explanation>,
    /// The answer is to Why?, and not to Why not?
    pub(super) is_answer_to_why: bool,
    pub(super) plots: Vec<Probe>,
    pub(super) plots_a_minute: bool,
}

impl Debugger {
    /// Under a fog of war it is always a rover of that team.
    pub fn watched(&self, selected: Option<RoverId>, playback: &Playback) -> Watched {
        if self.is_on_referee && playback.fog().is_none() {
            return Watched::Referee;
        }
        let all = 0..playback.game().state().rovers.len() as RoverId;
        Watched::Rover(selected.into_iter().chain(all).find(|&id| playback.reveals(id)).unwrap_or(0))
    }

    pub fn forget_answer(&mut self) {
        self.answer = None;
    }

    /// The watched design. An answer about another rover is dropped, and a choice is kept where it still means something.
    pub(super) fn follow(&mut self, playback: &mut Playback) -> Option<Arc<Analysis>> {
        let (history, tracer) = playback.tracing()?;
        let watched = tracer.watched();
        let analysis = history.game().brain_of(tracer.watched())?.analysis.clone();
        let before = self.subject.replace((watched, analysis.clone()));
        if let Some((_, known)) = before.filter(|(was, known)| *was != watched || !Arc::ptr_eq(known, &analysis)) {
            self.answer = None;
            self.choice = self.choice.and_then(|choice| match choice {
                _ if Arc::ptr_eq(&known, &analysis) => Some(choice),
                LiveSelection::Pin(end, side) => {
                    Some(LiveSelection::Pin(analysis.find_end(&known.netlist.pin_path(end, side), side).ok()?, side))
                }
                LiveSelection::Wire(_) | LiveSelection::Part(_) => None,
            });
        }
        self.sheet.follow(&analysis);
        Some(analysis)
    }

    /// The traces of the tick on show and of those just before it, latest first.
    pub(super) fn recent(playback: &mut Playback, count: u32) -> Vec<Arc<Trace>> {
        let Some((history, tracer)) = playback.tracing() else { return Vec::new() };
        (history.tick().saturating_sub(count)..history.tick())
            .rev()
            .map_while(|tick| tracer.at(history, tick))
            .collect()
    }

    pub(super) fn ask(&mut self, playback: &mut Playback, input: NodePin, why_it_was: bool, tick: u32) {
        playback.paused = true;
        let Some((history, tracer)) = playback.tracing() else { return };
        let answer = if why_it_was { why(history, tracer, input, tick) } else { why_not(history, tracer, input, tick) };
        if why_it_was && let Some(first) = answer.steps.first() {
            playback.pause_at(first.tick + 1);
        }
        self.choice = Some(LiveSelection::Pin(input, Side::In));
        self.answer = Some(answer);
        self.is_answer_to_why = why_it_was;
    }

    pub fn ask_about_shot(&mut self, playback: &mut Playback, shot: &Shot) {
        self.is_open = true;
        self.is_on_referee = false;
        playback.watch(Some(Watched::Rover(shot.owner)));
        let Some(analysis) = self.follow(playback) else { return };
        let weapon = analysis.mounting.as_ref().and_then(|mounting| mounting.parts.get(shot.mount as usize));
        if let Some(weapon) = weapon
            && let Some(Placed::Node(node)) = analysis.netlist.placed_at(&analysis.sources, &weapon.name)
            && let Some(pin) = weapon.component.inputs.iter().position(|pin| pin.essential)
        {
            self.ask(playback, NodePin { node, pin: PinId::new(pin) }, true, playback.tick().saturating_sub(shot.age));
        }
    }

    pub fn canvas(&mut self, ui: &mut Ui, options: &Options, playback: &mut Playback) {
        if let Some(rival) = playback.refused_rover() {
            let text = egui::RichText::new(format!("The wiring of {rival} opens once you have beaten it."));
            ui.painter().rect_filled(ui.max_rect(), 0.0, theme::PANEL);
            ui.centered_and_justified(|ui| ui.label(text.size(15.0).color(theme::WARNING)));
            return;
        }
        let Some(analysis) = self.follow(playback) else { return };
        egui::Panel::top("live breadcrumbs").frame(theme::bar()).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let fit = ui.add(Button::icon_only("fit", &KeyAction::Fit.label("Fit to view", options))).clicked();
                if fit || KeyAction::Fit.is_pressed(ui, options) {
                    self.sheet.fit();
                }
                self.breadcrumbs(ui, &analysis);
            })
        });
        let traces = Self::recent(playback, if playback.paused { 1 } else { AFTERGLOW_TICKS });
        let Some((watched, _)) = &self.subject else { return };
        let game = playback.game();
        let Some(brain) = game.brain_of(*watched) else { return };
        let faults = game.faults_of(brain).filter(|(_, tally)| tally.first_tick < game.state().tick);
        let values = LiveValues {
            recent: traces.iter().map(|trace| TraceView { brain, trace }).collect(),
            answer: self.answer.as_ref(),
            choice: self.choice,
            faults: faults.map(|(site, _)| (site.node, site.fault)).collect(),
            stops: playback.breakpoints.iter().filter_map(|breakpoint| breakpoint.probe.wire(brain)).collect(),
            phase: game.state().tick as f32 + interpolation(playback).blend,
        };
        let rect = ui.available_rect_before_wrap();
        self.choice = self.sheet.show(ui, &values).unwrap_or(self.choice);
        if traces.is_empty() {
            let why =
                if game.state().tick == 0 { "No tick has been played yet." } else { "This rover is not running." };
            widgets::clipped_text(
                ui.painter(),
                rect.center_top() + egui::vec2(0.0, 12.0),
                egui::Align2::CENTER_TOP,
                why,
                15.0,
                theme::WARNING,
                rect.width(),
            );
        }
    }

    /// The way in to the sheet on show. Each step leads back to itself.
    fn breadcrumbs(&mut self, ui: &mut Ui, analysis: &Analysis) {
        let instances = &analysis.netlist.instances;
        let outward: Vec<u32> =
            std::iter::successors(Some(self.sheet.instance()), |&at| Some(instances[at as usize].parent?.0)).collect();
        // Deep breadcrumbs show only their first and its last steps.
        for (steps_out, &instance) in
            outward.iter().enumerate().rev().filter(|(steps_out, instance)| *steps_out < 2 || **instance == 0)
        {
            let (icon, name) = if instance == 0 {
                ("rover", &analysis.design().name)
            } else {
                ("chip", &instances[instance as usize].name)
            };
            if instance != 0 {
                ui.weak("›");
            }
            if ui
                .add(Button::new(icon, name).flat().selected(steps_out == 0))
                .accessible_name(format!("Show the sheet of {name}"))
                .clicked()
            {
                self.sheet.enter(instance);
            }
        }
    }
}
