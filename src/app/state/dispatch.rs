//! The one place where a command finds the code that carries it out.

use super::{AppState, answers, ladder, matches, opening, recovery, saving, scenarios, sharing, sheet};
use crate::app::command::Command;
use crate::app::dialog::Dialog;
use crate::app::match_settings::MatchSource;
use crate::app::screen::Screen;
use crate::base::Diagnostics;
use crate::design::DesignKind;
use crate::sharing::Bundle;
use crate::workspace::Location;

pub(super) fn apply(state: &mut AppState, command: Command) -> Result<(), Diagnostics> {
    match command {
        Command::ShowScreen(screen) => state.navigation.screen = screen,
        Command::SwitchTab(screen) => {
            scenarios::choose_edited(state);
            state.navigation.screen = screen;
        }
        Command::BackToBreadcrumb(depth) => state.navigation.breadcrumbs.truncate(depth),
        Command::OpenFile(location) => open_file(state, location)?,
        Command::OpenLsi(name) => opening::open_lsi(state, &name)?,
        Command::OpenReplay(location) => matches::open_replay(state, &location)?,
        Command::EditScenario(location) => scenarios::edit(state, location)?,
        Command::EnsureEditedScenario => scenarios::ensure_edited(state)?,

        Command::Sheet(command) => sheet::apply(state, command)?,
        Command::Undo => state.editor_mut().file.document.undo(),
        Command::Redo => state.editor_mut().file.document.redo(),
        Command::EndGesture => state.editor_mut().file.document.end_gesture(),
        Command::UseTunedValues { editor, tuner, values } => sheet::use_tuned_values(state, editor, &tuner, &values)?,

        Command::Save => saving::start_saving(state, None),
        Command::FinishSaving => saving::finish_saving(state),
        Command::Autosave => recovery::autosave(state)?,
        Command::KeepUnsavedWork => saving::keep_unsaved_now(state)?,
        Command::ForgetUnsavedWork => state.recovery.forget()?,
        Command::ExportDesign => sharing::export_design(state)?,
        Command::ExportLineUp => sharing::export_line_up(state)?,
        Command::ExportScenario => sharing::export(state, &[(state.scenario.location.clone(), DesignKind::Scenario)])?,

        Command::ChooseScenario(location) => scenarios::choose(state, location)?,
        Command::ChooseFirstUnfinished => scenarios::choose_first_unfinished(state)?,
        Command::AddRover(location) => {
            state.lineup.add(state.documents.open(&mut state.assets, location, DesignKind::Rover)?)
        }
        Command::SwapInRover(location) => {
            state.lineup.swap_in(state.documents.open(&mut state.assets, location, DesignKind::Rover)?)
        }
        Command::SelectRow(index) => state.lineup.select(index),
        Command::SetRowCount(index, count) => state.lineup.change_row(index, |row| row.count = count),
        Command::SetRowTeam(index, team) => state.lineup.change_row(index, |row| row.team = team),
        Command::SetRowNet(index, settings) => state.lineup.change_row(index, |row| row.net = *settings),
        Command::RemoveRow(index) => state.lineup.remove(index),
        Command::SetTeamTexture(texture) => state.lineup.set_team_texture(texture),
        Command::SetTeamNet(team, settings) => state.lineup.set_team_net(team, *settings),

        Command::SetStrength(strength) => {
            state.match_settings.strength = strength;
            state.match_settings.rival = None;
        }
        Command::SetSeed(seed) => state.match_settings.seed = seed,
        Command::Run => matches::run(state)?,
        Command::ShowMatch(source) => matches::show(state, source),
        Command::TestPlay(source) => matches::test_play(state, source)?,
        Command::RestartMatch => state.match_settings.runs += 1,
        Command::FightRival(step) => {
            ladder::choose_rival(state, step)?;
            matches::show(state, MatchSource::LineUp);
        }
        Command::OpenRival(step) => ladder::open_wiring(state, step)?,
        Command::SaveReplay => matches::save_replay(state, false)?,
        Command::SaveSealedReplay => matches::save_replay(state, true)?,

        Command::NextLessonStep => {
            if let Some(lesson) = &mut state.lesson {
                lesson.go_on();
            }
        }
        Command::PreviousLessonStep => {
            if let Some(lesson) = &mut state.lesson {
                lesson.go_back();
            }
        }
        Command::SetOptions(options) => state.options = *options,
        Command::SaveOptions => state.options.save(state.workspace())?,

        Command::AskName(purpose) => state.dialog = Some(Dialog::Name(purpose)),
        Command::AskToClose => state.dialog = Some(Dialog::Quit),
        Command::Answer(answer) => answers::apply(state, answer)?,
        Command::Inform(text) => state.notices.inform(text),
        Command::Report(problems) => state.notices.report(problems),
        Command::Refuse(cause) => state.notices.refuse(&cause),
        Command::ExpireNotices(now) => state.notices.expire(now),
    }
    Ok(())
}

fn open_file(state: &mut AppState, location: Location) -> Result<(), Diagnostics> {
    if location.is_replay() {
        Ok(matches::open_replay(state, &location)?)
    } else if state.screen() == Screen::Editor && location.kind() == Some(DesignKind::Scenario) {
        Ok(scenarios::edit(state, location)?)
    } else if location.has_extension(Bundle::EXTENSION) {
        sharing::open_bundle(state, &location)
    } else {
        let kind = location.kind().unwrap_or(DesignKind::Rover);
        opening::go_to(state, location, kind)
    }
}
