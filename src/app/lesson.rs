//! How far the player has got in a tutorial.

use std::sync::Arc;

use super::screen::Screen;
use crate::base::Diagnostic;
use crate::design::{Design, Goal, LessonStep};
use crate::game::Game;
use crate::wiring::Analysis;

/// A tutorial under way: a scenario's [`LessonStep`]s, and the one on show.
pub struct Lesson {
    scenario: Arc<Design>,
    step: usize,
    /// The player has gone back to read a step again, so it doesn't pass by itself.
    reached: usize,
}

/// Something on screen, which a [`Goal`] may wait for.
#[derive(Clone, Debug)]
pub struct ShownControl {
    /// Its stable id, if it has one.
    pub id: Option<String>,
    pub label: String,
}

/// The steps that wait for a screen which the window doesn't have.
pub fn lesson_problems(steps: &[LessonStep]) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for (number, step) in (1..).zip(steps) {
        if let Some(Goal { screen: Some(id), .. }) = &step.until
            && Screen::from_id(id).is_none()
        {
            let problem =
                Diagnostic::error(format!("step {number} of the lesson waits for `{id}`, which is no screen"));
            problems.push(problem.suggest(id, Screen::ALL.map(Screen::id)));
        }
    }
    problems
}

impl Lesson {
    pub(super) fn new(scenario: Arc<Design>) -> Self {
        Self { scenario, step: 0, reached: 0 }
    }

    pub fn steps(&self) -> &[LessonStep] {
        self.scenario.scenario().map_or(&[], |scenario| &scenario.lesson)
    }

    /// How many steps come before the one on show.
    pub fn position(&self) -> usize {
        self.step
    }

    /// `None` once every step is done.
    pub fn current(&self) -> Option<&LessonStep> {
        self.steps().get(self.step)
    }

    /// What the step on show waits for. With `None`, the player says when to go on.
    pub fn goal(&self) -> Option<&Goal> {
        if self.step == self.reached { self.current()?.until.as_ref() } else { None }
    }

    /// `game` is the line-up's own match, as its rovers now stand.
    pub(super) fn is_goal_met<'a>(
        &self,
        screen: Screen,
        rover: &Analysis,
        game: Option<&Game>,
        shown: impl Iterator<Item = &'a ShownControl> + Clone,
    ) -> bool {
        let Some(goal) = self.goal() else { return false };
        goal.screen.as_deref().is_none_or(|id| id == screen.id())
            && goal.is_met_by(&rover.design().sheet)
            && (!goal.linked || rover.netlist.interconnects.iter().all(|interconnect| interconnect.link.is_some()))
            && goal.control.as_deref().is_none_or(|id| shown.clone().any(|control| control.id.as_deref() == Some(id)))
            && goal.shows.as_deref().is_none_or(|text| shown.clone().any(|control| control.label.contains(text)))
            && (!goal.ended || game.is_some_and(|game| game.state().verdict.is_some()))
            && (!goal.completed || game.is_some_and(Game::is_completed))
    }

    pub(super) fn go_on(&mut self) {
        self.step = (self.step + 1).min(self.steps().len());
        self.reached = self.reached.max(self.step);
    }

    pub(super) fn go_back(&mut self) {
        self.step = self.step.saturating_sub(1);
    }
}
