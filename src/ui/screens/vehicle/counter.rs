//! Finds a rover that beats the one being edited, and offers it.

use egui::{RichText, Ui};

use crate::app::{Command, ModelView, Screen};
use crate::base::{Diagnostic, Diagnostics, Name, limits};
use crate::design::DesignKind;
use crate::game::CompiledScenario;
use crate::league::Entry;
use crate::platform::Task;
use crate::tuning::{Counter, CounterProgress, CounterSearch};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, modal, problems};
use crate::workspace::{Location, write_new};

/// Runs a [`CounterSearch`] in the background.
#[derive(Default)]
pub struct CounterDialog {
    search: Option<Result<CounterRun, Diagnostics>>,
    /// Seeds the searches, so that another try finds something else.
    tries: u64,
}

struct CounterRun {
    target: Name,
    /// Where what it finds is saved, if the player wants it.
    place: Location,
    /// In a challenge, rovers with no team are on one side.
    needs_team: bool,
    task: Task<Result<Option<Counter>, Diagnostics>, CounterProgress>,
    progress: CounterProgress,
    found: Option<Counter>,
}

impl CounterDialog {
    pub fn start(&mut self, model: &mut ModelView) {
        self.tries += 1;
        self.search = Some(CounterRun::start(model, self.tries));
    }

    pub fn show(&mut self, ui: &Ui, model: &ModelView) {
        let Some(search) = &mut self.search else { return };
        if let Ok(running) = search
            && let Err(problems) = running.poll_task(ui)
        {
            *search = Err(problems);
        }
        let shown = modal::new("counter").show(ui.ctx(), |ui| {
            ui.set_width(440.0);
            match search {
                Ok(search) => search.show(ui, model),
                Err(Diagnostics(found)) => {
                    ui.heading("No counter can be looked for");
                    problems::show_each(ui, found.iter().take(3));
                    ui.add(Button::new("close", "Close")).clicked()
                }
            }
        });
        // A stray click beside the dialog must not throw a long search away.
        if shown.inner || (shown.should_close() && !shown.backdrop_response.clicked()) {
            self.search = None;
        }
    }
}

impl CounterRun {
    fn start(model: &mut ModelView, seed: u64) -> Result<Self, Diagnostics> {
        let scenario = CompiledScenario::load(model.library, model.catalog, &model.scenario.location)?;
        let (rover, target) = (model.rover().file.location.clone(), model.rover().design().name.clone());
        let workspace = &model.library.workspace;
        let is_open = |name: &str| model.documents().iter().any(|editor| editor.file.location.stem() == name);
        let name = workspace.unused_name(DesignKind::Rover, &format!("{}_counter", rover.stem()), None, is_open);
        let place = workspace.place_for(DesignKind::Rover, &name)?;
        let needs_team = scenario.scenario().challenge;
        let entry = Entry::load(model.library, model.catalog, &scenario.terms, &rover.into(), limits::ENTRY_BYTES)?;
        let search = CounterSearch::prepare(model.library, model.catalog, scenario, (entry, place.clone()), seed)?;
        let catalog = model.catalog.clone();
        let task = Task::start(async move |context| {
            search.run(&catalog, &context.workers(None)?, |progress| context.send(progress)).await
        });
        Ok(Self { target, place, needs_team, task, progress: CounterProgress::default(), found: None })
    }

    fn poll_task(&mut self, ui: &Ui) -> Result<(), Diagnostics> {
        if self.found.is_none() {
            ui.ctx().request_repaint_after_secs(0.1);
            if let Some(end) = self.task.poll(|progress| self.progress = progress) {
                self.found = end??;
            }
        }
        Ok(())
    }

    /// Returns whether the player is done with it.
    fn show(&self, ui: &mut Ui, model: &ModelView) -> bool {
        ui.add(egui::Label::new(RichText::new(format!("A counter to {}", self.target)).heading()).truncate());
        let Some(counter) = &self.found else {
            let CounterProgress { share, designs, win_rate } = self.progress;
            widgets::note(
                ui,
                "Legal designs of stock hardware and stock chips fight your rover, and the best are varied.",
            );
            ui.label(match win_rate > 0.0 {
                true => format!("The best of {designs} so far wins {:.0}%.", 100.0 * win_rate),
                false => "The first are fighting.".to_owned(),
            });
            ui.add(egui::ProgressBar::new(share).desired_height(4.0));
            return ui.add(Button::new("close", "Cancel")).clicked();
        };
        let tally = counter.tally;
        let record = format!("It won {} of {} fresh matches, and lost {}.", tally.wins, tally.games(), tally.losses);
        if tally.wins > tally.losses {
            problems::line(ui, ("trophy", theme::VALUE), &record, None);
        } else {
            problems::line(
                ui,
                ("tick", theme::GOOD),
                &format!("None of {} designs beats your rover.", counter.designs),
                Some(&record),
            );
        }
        widgets::note(ui, &format!("{} It costs {}.", counter.description, counter.cost));
        let buttons = ui.horizontal(|ui| {
            let fights = ui
                .add(Button::new("play", "Fight it").primary())
                .on_hover_text("Save it, and add it to the line-up")
                .clicked();
            let reads =
                ui.add(Button::new("wire", "Read its wiring")).on_hover_text("Save it, add it, and open it").clicked();
            if fights || reads {
                self.enter(counter, fights, model).unwrap_or_else(|problem| model.commands.report(problem));
            }
            ui.add(Button::new("close", "Discard")).clicked() || fights || reads
        });
        buttons.inner
    }

    fn enter(&self, counter: &Counter, fights: bool, model: &ModelView) -> Result<(), Diagnostic> {
        if let Some(path) = self.place.path() {
            write_new(path, counter.text.as_bytes())?;
        }
        model.commands.send(Command::AddRover(self.place.clone()));
        if self.needs_team {
            let row = model.lineup.rows().len();
            model.commands.send(Command::SetRowTeam(row, "counter".to_owned()));
            model.commands.send(Command::SetRowCount(row, model.scenario.limits.fewest_rovers()));
        }
        if fights {
            model.commands.send(Command::SelectRow(model.lineup.current()));
            model.commands.send(Command::Run);
        } else {
            model.commands.send(Command::ShowScreen(Screen::Wiring));
        }
        Ok(())
    }
}
