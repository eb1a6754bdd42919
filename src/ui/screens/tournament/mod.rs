//! A tournament, held from the Vehicle screen. It plays on while other screens are shown.

mod entry_form;
mod tables;

use std::sync::Arc;

use egui::{Align, Layout, Panel, Ui};

use super::{centre, side};
use crate::app::{Command, MatchSource, ModelView};
use crate::base::{Diagnostic, Diagnostics};
use crate::game::Replay;
use crate::league::{self, Journal, MatchOutcome, Results, ResultsReport, Shard, Site, Standings, Tournament};
use crate::platform::Task;
use crate::ui::theme;
use crate::ui::widgets::{self, Button, problems};
use crate::workspace::write_atomically;

use entry_form::EntryForm;

/// Takes the place of the Vehicle screen, for a [`Tournament`] to be entered and followed.
#[derive(Default)]
pub struct TournamentScreen {
    pub is_open: bool,
    form: EntryForm,
    running: Option<Result<RunningTournament, Diagnostics>>,
}

impl TournamentScreen {
    pub fn open(&mut self, model: &mut ModelView) {
        self.is_open = true;
        self.form.refresh(model);
    }

    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView) {
        side(Panel::left("entries"), ui, 0.2, [230.0, 300.0]).show(ui, |ui| {
            ui.horizontal(|ui| self.buttons(ui, model));
            self.form.show(ui, model);
        });
        match &mut self.running {
            Some(Ok(running)) => running.show(ui, model),
            Some(Err(Diagnostics(found))) => page(ui, |ui| {
                ui.heading("The tournament can't start");
                problems::show_each(ui, &*found);
            }),
            None => page(ui, |ui| {
                ui.heading("Hold a tournament");
                widgets::note(
                    ui,
                    "Tick rovers, or name a folder of bundles, and press **Start**.\n\n**Head to head**, each pair plays twice on every \
                     seed, with sides swapped. In a **Free-for-all** all play at once, and for **Scores** each plays \
                     alone against the scenario's opponents.\n\nAn entry that breaks the scenario's limits is left \
                     out, unless the tournament is **Open**. If you stop, or close the window, the same tournament starts where it left off.",
                );
            }),
        }
    }

    fn buttons(&mut self, ui: &mut Ui, model: &mut ModelView) {
        self.is_open &= !ui.add(Button::new("rover", "Line-up")).on_hover_text("Back to the line-up").clicked();
        if let Some(Ok(RunningTournament { task: task @ Some(_), .. })) = &mut self.running {
            if ui.add(Button::new("pause", "Stop")).clicked() {
                *task = None;
            }
        } else if ui.add(Button::new("play", "Start").primary()).clicked() {
            self.running =
                Some(self.form.tournament(model).and_then(|tournament| RunningTournament::start(tournament, model)));
        }
    }
}

fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    centre().show(ui, |ui| {
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| egui::Frame::new().inner_margin(14).show(ui, contents))
    });
}

/// A tournament that is being played, or has been.
struct RunningTournament {
    tournament: Arc<Tournament>,
    results: Results,
    standings: Standings,
    task: Option<Task<Result<(), Diagnostics>, (u32, MatchOutcome)>>,
    /// Writes the site, and then says where.
    exporting: Option<Task<Result<String, Diagnostics>>>,
    /// The entries whose matches are listed.
    pair: Option<[usize; 2]>,
}

impl RunningTournament {
    fn start(tournament: Tournament, model: &ModelView) -> Result<Self, Diagnostics> {
        let mut results = tournament.results(Shard::WHOLE);
        let tournament = Arc::new(tournament);
        let journal = Journal::open_usual(&model.library.workspace, &mut results);
        let mut journal = journal.map_err(|warning| model.commands.report(warning)).ok();
        let playing = tournament.clone();
        let mut own = results.clone();
        let task = Task::start(async move |context| {
            let workers = context.workers(Some(playing.threads(None)))?;
            playing
                .play(&mut own, journal.as_mut(), &workers, |number, outcome| context.send((number, outcome)))
                .await?;
            if own.is_complete()
                && let Some(journal) = journal
            {
                journal.discard();
            }
            Ok(())
        });
        Ok(Self { tournament, standings: results.standings(), results, task: Some(task), exporting: None, pair: None })
    }

    fn poll_task(&mut self, ui: &Ui, model: &ModelView) {
        let Some(task) = &mut self.task else { return };
        let before = self.results.progress();
        ui.ctx().request_repaint_after_secs(0.1);
        if let Some(end) = task.poll(|(number, outcome)| self.results.record(number, outcome)) {
            end.map_err(Diagnostics::from).flatten().unwrap_or_else(|problems| model.commands.report(problems));
            self.task = None;
        }
        if self.results.progress() != before {
            self.standings = self.results.standings();
        }
    }

    fn poll_export(&mut self, ui: &Ui, model: &ModelView) {
        let Some(task) = &mut self.exporting else { return };
        ui.ctx().request_repaint_after_secs(0.1);
        let Some(end) = task.poll(drop) else { return };
        self.exporting = None;
        match end.map_err(Diagnostics::from).flatten() {
            Ok(folder) => model.commands.inform(format!("Saved in {folder}")),
            Err(problems) => model.commands.report(problems),
        }
    }

    fn show(&mut self, ui: &mut Ui, model: &ModelView) {
        self.poll_task(ui, model);
        self.poll_export(ui, model);
        if let Some(pair) = self.pair {
            let height = (ui.available_height() * 0.3).round();
            let panel = Panel::bottom("matches").frame(theme::panel()).resizable(false).exact_size(height);
            if let Some(number) = panel.show(ui, |ui| tables::matches(ui, &self.results, pair)).inner {
                self.watch(number, model).unwrap_or_else(|problems| model.commands.report(problems));
            }
        }
        page(ui, |ui| {
            self.heading(ui, model);
            let format = self.results.plan.rounds.format;
            tables::standings(ui, &self.standings, format);
            ui.add_space(4.0);
            problems::show_each(ui, &self.tournament.warnings);
            widgets::section(ui, "Head to head");
            widgets::note(ui, &format!("{}. Click one for its matches.", format.head_to_head_help()));
            self.pair = tables::head_to_head(ui, &self.standings, self.pair).or(self.pair);
        });
    }

    fn heading(&mut self, ui: &mut Ui, model: &ModelView) {
        let (played, total) = self.results.progress();
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let label = if self.exporting.is_some() { "Exporting" } else { "Export" };
                let export = ui.add_enabled(played == total && self.exporting.is_none(), Button::new("save", label));
                if export.on_hover_text("Save CSV, JSON, and a site with sealed replays").clicked() {
                    self.export(model).unwrap_or_else(|problem| model.commands.report(problem));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(egui::RichText::new(&*self.results.plan.scenario).heading()).truncate())
                });
            })
        });
        ui.weak(match &self.task {
            Some(_) => format!("Played {played} of {total} matches."),
            None if played < total => format!("Stopped after {played} of {total} matches. Start goes on from here."),
            None => format!("All {total} matches are played."),
        });
        if played < total {
            ui.add(egui::ProgressBar::new(played as f32 / total as f32).desired_height(4.0));
        }
    }

    fn watch(&self, number: u32, model: &ModelView) -> Result<(), Diagnostics> {
        let replay = Replay::of(&self.tournament.recorded_game(number)?)?;
        model
            .commands
            .send(Command::ShowMatch(MatchSource::Replay(format!("Match {number}").into(), Arc::new(replay))));
        Ok(())
    }

    /// The files are named after the fingerprint, so they only ever replace the same results.
    fn export(&mut self, model: &ModelView) -> Result<(), Diagnostic> {
        let folder = model.library.workspace.path(league::FOLDER, &self.results.plan.fingerprint.short());
        let folder = folder.ok_or_else(|| Diagnostic::error("there is no workspace to save in"))?;
        let json = serde_json::to_vec(&ResultsReport::of(&self.results))
            .map_err(|error| Diagnostic::error(format!("the results can't be written: {error}")))?;
        write_atomically(&folder.join("results.json"), &json)?;
        write_atomically(&folder.join("standings.csv"), &league::standings_csv(&self.results))?;
        write_atomically(&folder.join("matches.csv"), &league::matches_csv(&self.results))?;
        let site = Site::at(folder.join("site"))?;
        let (tournament, results) = (self.tournament.clone(), self.results.clone());
        self.exporting = Some(Task::start(async move |context| {
            site.write(&tournament, &results, &context.workers(Some(tournament.threads(None)))?).await?;
            Ok(folder.display().to_string())
        }));
        Ok(())
    }
}
