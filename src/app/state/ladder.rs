//! Fights with a scenario's rivals, and what beating one opens.

use super::{AppState, opening};
use crate::app::match_settings::MatchSource;
use crate::app::running_match::RunningMatch;
use crate::app::screen::Screen;
use crate::base::{Diagnostic, Diagnostics};
use crate::design::DesignKind;
use crate::league::Fight;
use crate::workspace::Location;

fn rival_file(state: &AppState, step: usize) -> Result<Location, Diagnostic> {
    state.scenario.rivals.get(step).cloned().ok_or_else(|| Diagnostic::error("the ladder has no such rival"))
}

pub(super) fn choose_rival(state: &mut AppState, step: usize) -> Result<(), Diagnostic> {
    rival_file(state, step)?;
    if !state.lineup.is_one_rover() {
        return Err(Diagnostic::error("a rival fights one rover").help("on Vehicle, leave one in the line-up"));
    }
    state.match_settings.rival = Some(step);
    state.assessments.forget_last();
    Ok(())
}

pub(super) fn open_wiring(state: &mut AppState, step: usize) -> Result<(), Diagnostics> {
    let file = rival_file(state, step)?;
    if !state.view().ladder().is_beaten(step) {
        return Err(Diagnostic::error("a rival's wiring opens once you have beaten it").into());
    }
    opening::go_to(state, file, DesignKind::Rover)?;
    let rival = state.editor().design().name.clone();
    state.notices.inform(format!("{rival} has taken your rover's place in the line-up. Change back on Vehicle."));
    Ok(())
}

/// The step of the rival in the running match, if that is a fight.
pub(super) fn running_rival(state: &AppState) -> Option<usize> {
    let is_line_up = matches!(state.match_settings.source, MatchSource::LineUp);
    state.running_match.as_ref()?.key.inputs.rival.filter(|_| is_line_up)
}

/// If the match that has just started is a fight, hides the rival's wiring and starts the matches that count.
pub(super) fn begin(state: &mut AppState) {
    let Some(step) = running_rival(state) else { return };
    let is_beaten = state.view().ladder().is_beaten(step);
    let workspace = state.workspace().clone();
    let Some(RunningMatch { key, playback: Ok(playback), .. }) = &mut state.running_match else { return };
    let fight = Fight(playback.game().setup().clone());
    playback.hidden_wiring = (!is_beaten).then_some(Fight::RIVAL);
    match fight.violations().first() {
        Some(violation) => state
            .notices
            .report(Diagnostic::warning(format!("This fight doesn't count. {}: {}.", violation.team, violation.cause))),
        None => state.assessments.fight(key.inputs.clone(), fight, step, state.progress.clone(), workspace),
    }
}

/// Follows the fight on the Match screen. How its other matches went is told only once this one is over or left.
pub(super) fn follow(state: &mut AppState) {
    let is_undecided = state.game().is_some_and(|game| game.state().verdict.is_none());
    let rival = running_rival(state).filter(|_| state.screen() == Screen::Match);
    if rival.is_none() || !is_undecided {
        state.assessments.tell_of_fights(&mut state.notices);
    }
    let Some(step) = rival else { return };
    if state.view().ladder().is_beaten(step)
        && let Some(RunningMatch { playback: Ok(playback), .. }) = &mut state.running_match
    {
        playback.hidden_wiring = None;
    }
}
