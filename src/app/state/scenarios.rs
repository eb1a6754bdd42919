//! Choosing a scenario, and opening one in the Editor.

use std::sync::Arc;

use super::AppState;
use crate::app::assets::Assets;
use crate::app::documents::Documents;
use crate::app::lesson::{Lesson, lesson_problems};
use crate::app::lineup::{LineUpRow, copy_name};
use crate::app::match_settings::MatchSource;
use crate::app::scenario::ChosenScenario;
use crate::base::{Diagnostic, Diagnostics};
use crate::design::DesignKind;
use crate::game::{CompiledScenario, Entrant, ScenarioLimits};
use crate::workspace::Location;

/// Also changes to the line-up and the lesson that go with it.
pub(super) fn choose(state: &mut AppState, location: Location) -> Result<(), Diagnostics> {
    let compiled = CompiledScenario::load(&mut state.assets.library, &state.assets.catalog, &location)?;
    let starter_rows = || starter_rows(&mut state.documents, &mut state.assets, &compiled);
    if state.lineup.switch_to(&location, &compiled, starter_rows)? {
        state.navigation.breadcrumbs.clear();
    }
    let design = compiled.referee.analysis.sources.root().design.clone();
    let steps = &compiled.scenario().lesson;
    state.notices.report_each(lesson_problems(steps));
    state.lesson = (!steps.is_empty()).then(|| Lesson::new(design.clone()));
    let rivals = compiled.rivals(&state.assets.library).map_err(|problem| state.notices.report(problem));
    let mut limits = compiled.terms;
    limits.carry_over(&state.progress);
    set_chosen(state, ChosenScenario { location, design: Some(design), limits, rivals: rivals.unwrap_or_default() });
    Ok(())
}

fn set_chosen(state: &mut AppState, scenario: ChosenScenario) {
    let navigation = &mut state.navigation;
    // The Editor then opens this one.
    let left = navigation.edited_scenario.take_if(|edited| state.documents[*edited].file.location != scenario.location);
    if left.is_some() && std::mem::take(&mut navigation.starts_at_referee) {
        navigation.breadcrumbs.clear();
    }
    state.scenario = Arc::new(scenario);
    state.match_settings.source = MatchSource::LineUp;
    state.match_settings.rival = None;
}

/// The player's own copy of a starter takes its place, except in a tutorial, which starts afresh.
fn starter_rows(
    documents: &mut Documents,
    assets: &mut Assets,
    scenario: &CompiledScenario,
) -> Result<Vec<LineUpRow>, Diagnostic> {
    let mut rows = Vec::new();
    for Entrant { location, count, .. } in &scenario.starter {
        let location = match assets.library.find(DesignKind::Rover, &copy_name(location), None) {
            Ok(own) if location.is_stock() && scenario.scenario().lesson.is_empty() => own,
            _ => location.clone(),
        };
        rows.push(LineUpRow { count: *count, ..LineUpRow::of(documents.open(assets, location, DesignKind::Rover)?) });
    }
    Ok(rows)
}

pub(super) fn choose_first_unfinished(state: &mut AppState) -> Result<(), Diagnostics> {
    let (all, _) = crate::game::scenarios(&mut state.assets.library);
    let is_unfinished =
        |location: &Location| state.progress.hardest(&state.progress.key_of(location, state.workspace())).is_none();
    match all.into_iter().map(|(location, _)| location).find(is_unfinished) {
        Some(location) => choose(state, location),
        None => Ok(()),
    }
}

/// Makes the scenario that is open in the Editor the chosen one, as it stands.
pub(super) fn choose_edited(state: &mut AppState) {
    let Some(edited) = state.navigation.edited_scenario else { return };
    let location = state.documents[edited].file.location.clone();
    let design = state.documents[edited].design().clone();
    if location == state.scenario.location
        && state.scenario.design.as_ref().is_some_and(|chosen| chosen.same_as(&design))
    {
        return;
    }
    // One with errors is chosen too. The Editor lists them, and so do Vehicle and Match.
    if let Err(Diagnostics(problems)) = choose(state, location.clone()) {
        log::debug!("{location} is chosen with errors: {problems:?}");
        state.lesson = None;
        set_chosen(
            state,
            ChosenScenario { location, design: Some(design), limits: ScenarioLimits::default(), rivals: Vec::new() },
        );
    }
}

/// When the Editor has turned to another scenario than the chosen one, that is chosen.
pub(super) fn follow_editor(state: &mut AppState) {
    if state
        .navigation
        .edited_scenario
        .is_some_and(|edited| state.documents[edited].file.location != state.scenario.location)
    {
        choose_edited(state);
    }
}

pub(super) fn edit(state: &mut AppState, location: Location) -> Result<(), Diagnostic> {
    state.navigation.show_scenario(state.documents.open(&mut state.assets, location, DesignKind::Scenario)?);
    Ok(())
}

pub(super) fn ensure_edited(state: &mut AppState) -> Result<(), Diagnostic> {
    if state.navigation.edited_scenario.is_none()
        && let Err(problem) = edit(state, state.scenario.location.clone())
    {
        state.notices.report(problem);
        if let Some(sandbox) = Location::stock("scenarios", "sandbox.scenario") {
            edit(state, sandbox)?;
        }
    }
    Ok(())
}
