//! Starting the match on the Match screen, and keeping what comes of it.

use std::sync::Arc;

use super::{AppState, ladder, scenarios};
use crate::app::match_settings::MatchSource;
use crate::app::model_view::ModelView;
use crate::app::running_match::{RecordedResult, RunningMatch};
use crate::app::screen::Screen;
use crate::base::{Diagnostic, Diagnostics};
use crate::game::{Best, Game, Replay};
use crate::league::Medal;
use crate::net::Network;
use crate::runner::Playback;
use crate::workspace::Location;

pub(super) fn show(state: &mut AppState, source: MatchSource) {
    state.match_settings.source = source;
    state.match_settings.runs += 1;
    state.navigation.screen = Screen::Match;
}

pub(super) fn run(state: &mut AppState) -> Result<(), Diagnostics> {
    scenarios::choose_edited(state);
    if state.screen() == Screen::Editor {
        return test_play(state, MatchSource::LineUp);
    }
    show(state, MatchSource::LineUp);
    Ok(())
}

pub(super) fn test_play(state: &mut AppState, source: MatchSource) -> Result<(), Diagnostics> {
    if let Some(edited) = state.navigation.edited_scenario {
        scenarios::choose(state, state.documents[edited].file.location.clone())?;
        show(state, source);
    }
    Ok(())
}

pub(super) fn open_replay(state: &mut AppState, location: &Location) -> Result<(), Diagnostic> {
    let replay = Replay::read(location)?;
    show(state, MatchSource::Replay(location.stem().into(), Arc::new(replay)));
    Ok(())
}

pub(super) fn start_if_stale(state: &mut AppState) {
    let key = state.view().match_key();
    if state.running_match.as_ref().is_some_and(|running| running.key == key) {
        return;
    }
    let last = state.running_match.take();
    let mut playback = start(&mut state.view());
    if let Ok(playback) = &mut playback
        && let Some(RunningMatch { playback: Ok(last), .. }) = last
    {
        playback.succeed(last);
    }
    state.running_match = Some(RunningMatch { key, playback, result: None });
    ladder::begin(state);
}

fn start(model: &mut ModelView) -> Result<Playback, Diagnostics> {
    let (setup, directory) = match &model.match_settings.source {
        MatchSource::LineUp => (model.setup(u32::MAX)?, model.lineup.net_directory(&model.options.net)),
        MatchSource::Solution => (model.solution_setup()?, model.options.net.clone().into()),
        MatchSource::Replay(_, replay) => {
            let mut playback = Playback::new(replay.open()?, None)?;
            playback.last_tick = Some(replay.ticks);
            return Ok(playback);
        }
    };
    let network = Network::new(&setup, directory)?;
    Ok(Playback::new(Game::new(setup, model.match_settings.seed)?, network)?)
}

pub(super) fn record_result(state: &mut AppState) -> bool {
    let Some(RunningMatch { key: match_key, playback: Ok(playback), result }) = &mut state.running_match else {
        return false;
    };
    let game = playback.game();
    if game.state().verdict.is_none() {
        *result = None;
        return false;
    } else if result.is_some() {
        return false;
    }
    let result = result.insert(RecordedResult::default());
    // One match against a rival decides nothing.
    if matches!(state.match_settings.source, MatchSource::LineUp) && match_key.inputs.rival.is_none() {
        let setup = game.setup();
        let workspace = &state.assets.library.workspace;
        let key = state.progress.key_of(setup.location(), workspace);
        result.earlier_best = state.progress.best(&key, setup.scenario().counted_as(setup.strength)).copied();
        state.notices.report_failure(state.progress.record(game, workspace));
        if let Some(completed) = Best::of(game) {
            let earlier = result.earlier_best.as_ref().map(Medal::of);
            state.assessments.grade(match_key.inputs.clone(), setup.clone(), completed, earlier, workspace.clone());
            let (all, _) = crate::game::scenarios(&mut state.assets.library);
            let locations = all.into_iter().map(|(location, _)| location);
            result.next_scenario = locations.skip_while(|location| location != setup.location()).nth(1);
        }
    }
    true
}

pub(super) fn save_replay(state: &mut AppState, is_sealed: bool) -> Result<(), Diagnostic> {
    let Some(RunningMatch { playback: Ok(playback), .. }) = &mut state.running_match else { return Ok(()) };
    let place = |name: &str| state.assets.library.workspace.path("replays", &format!("{name}.replay"));
    let (scenario, seed) = (playback.game().setup().location().stem(), playback.game().seed());
    let wanted = format!("{scenario}-seed-{seed}-{}", if is_sealed { "sealed" } else { "take" });
    let name = crate::design::free_name(&wanted, |name| place(name).is_some_and(|path| path.exists()));
    if let Some(path) = place(&name) {
        playback.replay(if is_sealed { Replay::sealed } else { Replay::of })?.save(&path)?;
        state.notices.inform(format!("Saved {}", path.display()));
    }
    Ok(())
}
