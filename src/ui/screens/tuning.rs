//! Tunes the rover being edited, in the match that Run would play, with a plot of the search as it goes.

use std::sync::Arc;

use egui::{RichText, Ui};

use crate::app::{Command, CommandQueue, EditorId, ModelView};
use crate::base::{Diagnostics, Value};
use crate::platform::Task;
use crate::tuning::{Generation, Tuner, TuningEffort, TuningProgress, TuningResult};
use crate::ui::theme;
use crate::ui::widgets::chart::Chart;
use crate::ui::widgets::{self, Button, modal, problems};
use crate::workspace::Location;

/// Runs a [`Tuner`] in the background, and offers what it finds.
#[derive(Default)]
pub struct TuningDialog {
    search: Option<Result<RunningSearch, Diagnostics>>,
    /// Seeds the searches, so that another try finds something else.
    tries: u64,
    /// It plays each of the scenario's rivals in turn, and not the match that Run would play.
    faces_all_rivals: bool,
}

impl TuningDialog {
    pub fn start(&mut self, model: &mut ModelView) {
        self.tries += 1;
        let field = match model.rival() {
            _ if self.faces_all_rivals && has_field(model) => model.scenario.rivals.clone(),
            Some(step) => vec![model.scenario.rivals[step].clone()],
            None => Vec::new(),
        };
        let effort = TuningEffort { seed: self.tries, ..TuningEffort::default() };
        self.search = Some(RunningSearch::start(model, field, effort));
    }

    pub fn show(&mut self, ui: &Ui, model: &mut ModelView) {
        let Some(search) = &mut self.search else { return };
        if let Ok(running) = search
            && let Err(problems) = running.poll_task(ui)
        {
            *search = Err(problems);
        }
        let faced_all_rivals = self.faces_all_rivals;
        let shown = modal::new("tuning").show(ui.ctx(), |ui| {
            ui.set_width(520.0);
            match search {
                Ok(search) => {
                    let title = RichText::new(format!("Tune {}", search.tuner.design().name)).heading();
                    ui.add(egui::Label::new(title).truncate());
                    if has_field(model) {
                        ui.checkbox(&mut self.faces_all_rivals, "Against all the rivals")
                            .on_hover_text("Values that are tuned against one opponent may suit no other");
                    }
                    search.show(ui, model.commands)
                }
                Err(Diagnostics(found)) => {
                    ui.heading("Nothing can be tuned yet");
                    problems::show_each(ui, found.iter().take(3));
                    ui.add(Button::new("close", "Close")).clicked()
                }
            }
        });
        // A stray click beside the dialog must not throw a long search away.
        let is_dismissed = shown.should_close() && !shown.backdrop_response.clicked();
        if shown.inner || is_dismissed {
            self.search = None;
        } else if self.faces_all_rivals != faced_all_rivals {
            self.start(model);
        }
    }
}

fn has_field(model: &ModelView) -> bool {
    model.scenario.rivals.len() > 1 && model.lineup.is_one_rover()
}

struct RunningSearch {
    tuner: Arc<Tuner>,
    editor: EditorId,
    task: Option<Task<Result<Option<TuningResult>, Diagnostics>, TuningProgress>>,
    matches: u64,
    generations: Vec<Generation>,
    result: Option<TuningResult>,
}

impl RunningSearch {
    fn start(model: &mut ModelView, field: Vec<Location>, effort: TuningEffort) -> Result<Self, Diagnostics> {
        let line_up = model.lineup.entrants(model.documents(), u32::MAX);
        let tuner = Arc::new(Tuner::prepare_against(
            model.library,
            model.catalog,
            (&model.scenario.location, model.match_settings.strength),
            (&line_up, model.lineup.current()),
            field,
            effort,
        )?);
        let own = tuner.clone();
        let catalog = model.catalog.clone();
        let task = Some(Task::start(async move |context| {
            own.run(&catalog, &context.workers(None)?, |progress| context.send(progress)).await
        }));
        Ok(Self { tuner, editor: model.lineup.rover(), task, matches: 0, generations: Vec::new(), result: None })
    }

    fn poll_task(&mut self, ui: &Ui) -> Result<(), Diagnostics> {
        let take = |news| match news {
            TuningProgress::Match => self.matches += 1,
            TuningProgress::Generation(generation) => self.generations.push(generation),
        };
        let Some(task) = &mut self.task else { return Ok(()) };
        ui.ctx().request_repaint_after_secs(0.1);
        if let Some(end) = task.poll(take) {
            self.result = end??;
            self.task = None;
        }
        Ok(())
    }

    /// Returns whether the player is done with it.
    fn show(&self, ui: &mut Ui, commands: &CommandQueue) -> bool {
        self.plot(ui);
        self.constants(ui);
        let Some(result) = &self.result else {
            let done = self.generations.len();
            let TuningEffort { generations, .. } = self.tuner.effort;
            ui.weak(if done < generations as usize {
                format!("Generation {} of {generations}.", done + 1)
            } else {
                "Trying the old values and the new on fresh seeds.".to_owned()
            });
            ui.add(
                egui::ProgressBar::new(self.matches as f32 / self.tuner.effort.matches() as f32).desired_height(4.0),
            );
            return ui.add(Button::new("close", "Cancel")).clicked();
        };
        verdict(ui, result);
        let buttons = ui.horizontal(|ui| {
            let apply = Button::new("tick", "Use the new values");
            let is_accepted = ui.add(if result.is_better() { apply.primary() } else { apply }).clicked();
            if is_accepted {
                commands.send(Command::UseTunedValues {
                    editor: self.editor,
                    tuner: self.tuner.clone(),
                    values: result.values.clone(),
                });
            }
            ui.add(Button::new("close", "Keep the old")).clicked() || is_accepted
        });
        buttons.inner
    }

    fn plot(&self, ui: &mut Ui) {
        let series = |rate: fn(&Generation) -> f64| -> Vec<(f64, f64)> {
            (1..).zip(&self.generations).map(|(number, own)| (f64::from(number), (100.0 * rate(own)).round())).collect()
        };
        let all = series(|own| own.win_rate);
        let best = series(|own| own.best_win_rate);
        let across = 1.0..=f64::from(self.tuner.effort.generations);
        Chart { name: "Win rate by generation", across, cursor: None, height: 140.0, widest_gap: 1.0 }
            .show(ui, &[(&best, theme::VALUE), (&all, theme::ACCENT)]);
        ui.horizontal(|ui| {
            ui.weak("Per cent won in each generation:");
            ui.colored_label(theme::VALUE, "its best candidate, above");
            ui.colored_label(theme::ACCENT, "all, below");
        });
    }

    fn constants(&self, ui: &mut Ui) {
        let brief = |number: f64| Value::Number(number).brief();
        theme::card().show(ui, |ui| {
            egui::ScrollArea::vertical().max_height(130.0).auto_shrink([false, true]).show(ui, |ui| {
                egui::Grid::new("constants").min_col_width(56.0).min_row_height(18.0).show(ui, |ui| {
                    for heading in ["Constant", "Bounds", "Old", "New"] {
                        ui.weak(heading);
                    }
                    ui.end_row();
                    for (index, constant) in self.tuner.constants.iter().enumerate() {
                        ui.scope(|ui| {
                            ui.set_width(240.0);
                            ui.add(egui::Label::new(&constant.name).truncate())
                        });
                        ui.weak(format!("{} to {}", brief(constant.bounds.low()), brief(constant.bounds.high())));
                        ui.label(brief(constant.value));
                        let new = self.generations.last().map_or(constant.value, |last| last.values[index]);
                        ui.colored_label(theme::VALUE, brief(new));
                        ui.end_row();
                    }
                });
            });
        });
    }
}

fn verdict(ui: &mut Ui, result: &TuningResult) {
    widgets::section(ui, &format!("On {} seeds that the search did not use", result.after.tally.games()));
    for (when, tally) in [("Old values", result.before.tally), ("New values", result.after.tally)] {
        widgets::field(ui, when, |ui| {
            let (bar, _) = ui.allocate_exact_size(egui::vec2(220.0, 8.0), egui::Sense::hover());
            widgets::rate_meter(ui.painter(), bar, tally.wins.into(), tally.games().into());
            ui.label(format!("won {}", tally.spelled_rate()));
        });
    }
    if !result.is_better() {
        problems::line(ui, ("warning", theme::WARNING), "The new values do no better.", None);
    }
}
