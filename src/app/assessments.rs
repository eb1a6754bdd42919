//! The many matches behind a medal or a step of the ladder, played in the background whatever screen shows.

use std::sync::Arc;

use super::match_settings::MatchInputs;
use super::notices::Notices;
use crate::base::Diagnostic;
use crate::design::Rival;
use crate::game::{Best, Progress, Setup};
use crate::league::{Fight, Grade, Ladder, Medal};
use crate::platform::{Task, machine};
use crate::workspace::{Location, Workspace};

/// A larger match would take hours to grade, which is left to the `grade` command.
const MOST_GRADED_ROVERS: usize = 300;

/// What an assessment came to. Its task has saved it already, so that no frame waits for the disk.
struct Assessed {
    progress: Progress,
    saved: Result<(), Diagnostic>,
    news: Option<String>,
}

/// A grading, or with a rival among its inputs a fight.
struct Assessment {
    inputs: MatchInputs,
    played: u32,
    task: Task<Result<Option<Assessed>, Diagnostic>>,
}

/// The gradings and the fights that are under way.
#[derive(Default)]
pub struct Assessments {
    running: Vec<Assessment>,
    /// What was assessed last. Its seeds are fixed, so a second time would tell nothing new.
    last: Option<MatchInputs>,
    /// How fights ended, until the player may be told.
    fight_news: Vec<String>,
}

impl Assessments {
    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }

    /// The matches played so far against the rival on this step, or with `None` for a medal, if that is under way.
    pub fn played(&self, scenario: &Location, rival: Option<usize>) -> Option<u32> {
        let is_wanted = |own: &&Assessment| own.inputs.scenario.0.location == *scenario && own.inputs.rival == rival;
        self.running.iter().rfind(is_wanted).map(|own| own.played)
    }

    /// So that the same inputs are assessed, and told of, again.
    pub(super) fn forget_last(&mut self) {
        self.last = None;
    }

    fn is_known(&self, inputs: &MatchInputs) -> bool {
        self.last.as_ref() == Some(inputs) || self.running.iter().any(|own| own.inputs == *inputs)
    }

    fn add(&mut self, inputs: MatchInputs, task: Task<Result<Option<Assessed>, Diagnostic>>) {
        self.last = Some(inputs.clone());
        self.running.push(Assessment { inputs, played: 0, task });
    }

    /// Grades a line-up that has just `completed` a match. `earlier` is the medal from before that match.
    pub(super) fn grade(
        &mut self,
        inputs: MatchInputs,
        setup: Arc<Setup>,
        completed: Best,
        earlier: Option<Medal>,
        workspace: Workspace,
    ) {
        if self.is_known(&inputs) || setup.members.len() > MOST_GRADED_ROVERS {
            return;
        }
        let task = Task::start(async move |context| {
            let workers = context.workers(Some(spare_cores()))?;
            let Some(grade) = Grade::play(&setup, &workers, || context.send(())).await? else { return Ok(None) };
            let best = grade.added_to(completed);
            let mut progress = Progress::default();
            let saved = progress.record_best(&setup, best, &workspace);
            let news = (Some(Medal::of(&best)) > earlier).then(|| medal_news(&setup, &best));
            Ok(Some(Assessed { progress, saved, news }))
        });
        self.add(inputs, task);
    }

    /// Plays the seeds that decide whether the rival on `step` is beaten. `progress` is the player's so far.
    pub(super) fn fight(
        &mut self,
        inputs: MatchInputs,
        fight: Fight,
        step: usize,
        mut progress: Progress,
        workspace: Workspace,
    ) {
        let Some(Rival { rover: rival, .. }) = fight.0.scenario().rivals.get(step).cloned() else { return };
        if self.is_known(&inputs) {
            return;
        }
        let task = Task::start(async move |context| {
            let workers = context.workers(Some(spare_cores()))?;
            let Some(record) = fight.play(Fight::SEEDS, &workers, || context.send(())).await? else { return Ok(None) };
            let setup = &fight.0;
            let ladder = |progress: &Progress| {
                Ladder::of(progress, &progress.key_of(setup.location(), &workspace), setup.scenario())
            };
            let before = ladder(&progress);
            let saved = progress.record_fight(setup, &rival, [record.wins, record.draws, record.losses], &workspace);
            let news = fight_news(&fight, record.wins, step, &before, &ladder(&progress));
            Ok(Some(Assessed { progress, saved, news: Some(news) }))
        });
        self.add(inputs, task);
    }

    /// Takes in those that have ended.
    pub(super) fn poll(&mut self, progress: &mut Progress, notices: &mut Notices) {
        self.running.retain_mut(|own| {
            let Some(ended) = own.task.poll(|()| own.played += 1) else { return true };
            match ended.flatten() {
                Ok(Some(assessed)) => {
                    progress.absorb(&assessed.progress);
                    notices.report_failure(assessed.saved);
                    match assessed.news {
                        Some(news) if own.inputs.rival.is_some() => self.fight_news.push(news),
                        Some(news) => notices.inform(news),
                        None => {}
                    }
                }
                Ok(None) => {}
                Err(problem) => notices.report(problem),
            }
            false
        });
    }

    pub(super) fn tell_of_fights(&mut self, notices: &mut Notices) {
        for news in self.fight_news.drain(..) {
            notices.inform(news);
        }
    }
}

/// One is left to the window.
fn spare_cores() -> usize {
    machine::cores().saturating_sub(1).max(1)
}

fn medal_news(setup: &Setup, best: &Best) -> String {
    let medal = Medal::of(best);
    let scenario = &setup.referee.analysis.design().name;
    let mut news =
        format!("**{}** in {scenario}: {} of {} seeds completed.", medal.title(), best.graded_wins, Grade::SEEDS);
    if let Some(next) = medal.next() {
        news += &format!(" {} takes {}.", next.title(), next.wins_needed());
    }
    news
}

fn fight_news(fight: &Fight, wins: u32, step: usize, before: &Ladder, after: &Ladder) -> String {
    let mut news = format!("You win {wins} of {} matches against {}.", Fight::SEEDS, fight.rival_name());
    if !after.is_beaten(step) {
        news += &format!(" It takes {} to beat it.", Fight::WINS_NEEDED);
    } else if !before.is_beaten(step) {
        news += " **It is beaten**, and its wiring is open on the ladder.";
    }
    if after.rating() > before.rating() {
        news += &format!(" Your rating rises to **{}**.", after.rating());
    }
    news
}
