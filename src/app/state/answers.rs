//! What the answers to dialogs do.

use super::{AppState, opening, saving, sharing, sheet};
use crate::app::dialog::{Dialog, DialogAnswer, NamePurpose, pruning_tally};
use crate::app::editor::Editor;
use crate::base::{Diagnostic, Diagnostics};
use crate::design::{Design, Document, Scenario};
use crate::workspace::Leftover;

pub(super) fn apply(state: &mut AppState, answer: DialogAnswer) -> Result<(), Diagnostics> {
    let Some(dialog) = state.dialog.take() else { return Ok(()) };
    match (dialog, answer) {
        (Dialog::Name(purpose), DialogAnswer::Name(name)) => create_named(state, purpose, &name)?,
        (Dialog::Prune { pruning, .. }, DialogAnswer::Prune) => {
            pruning.save_forks()?;
            state.editor_mut().edit(|design| design.clone_from(&pruning.design));
            state.notices.inform(format!("Pruned {}.", pruning_tally(&pruning)));
        }
        (Dialog::Conflict(editor), DialogAnswer::KeepMine) => saving::start_saving(state, Some(editor)),
        (Dialog::Conflict(editor), DialogAnswer::TakeTheirs) => {
            state.documents[editor].reload()?;
            saving::start_saving(state, None);
        }
        (Dialog::Recover(leftovers), DialogAnswer::Restore) => restore(state, leftovers)?,
        (Dialog::Recover(leftovers), DialogAnswer::Discard) => discard(leftovers),
        (Dialog::Clash { bundle, .. }, DialogAnswer::Import(on_clash)) => sharing::import(state, &bundle, on_clash)?,
        (Dialog::Quit, DialogAnswer::SaveAndClose) => state.may_close = saving::save_all(state),
        (Dialog::Quit, DialogAnswer::Discard) => {
            state.may_close = true;
            state.recovery.forget()?;
        }
        _ => {}
    }
    Ok(())
}

fn create_named(state: &mut AppState, purpose: NamePurpose, name: &str) -> Result<(), Diagnostics> {
    let document = match purpose {
        NamePurpose::LsiFrom(selection) => return sheet::make_lsi(state, &selection, name),
        NamePurpose::SaveBuilding(building) => {
            let name = state.workspace().save_building(name, &building)?;
            state.notices.inform(format!("`{name}` is now among the saved buildings."));
            return Ok(());
        }
        NamePurpose::NewScenario { is_sequel } => {
            let mut rules = Scenario::blank();
            if is_sequel && let Some(edited) = state.navigation.edited_scenario {
                make_sequel(&mut rules, &state.documents[edited]);
            }
            Document::new(Design::new_scenario(name, rules))
        }
        NamePurpose::NewLsi => Document::new(Design::new_lsi(name)),
        NamePurpose::NewRover => Document::new(Design::new_rover(name, "treaded_medium")),
        NamePurpose::CopyRover => {
            let mut copy = state.documents[state.lineup.rover()].file.document.clone();
            copy.edit(|design| design.name = name.into());
            copy
        }
    };
    Ok(opening::create(state, document)?)
}

fn make_sequel(rules: &mut Scenario, earlier: &Editor) {
    rules.follows = Some(earlier.file.location.stem().into());
    if let Some(earlier) = earlier.design().scenario() {
        rules.group = earlier.group.clone();
        rules.order = earlier.order.saturating_add(1);
    }
}

/// Opens what a crash left unsaved. Its copy goes only once this window has one of its own.
fn restore(state: &mut AppState, leftovers: Vec<Leftover>) -> Result<(), Diagnostic> {
    for draft in leftovers.iter().flat_map(|leftover| &leftover.drafts) {
        let file = draft.restore(state.workspace())?;
        let editor = match state.documents.find(&file.location) {
            Some(open) => {
                state.documents[open].edit(|design| design.clone_from(file.design()));
                open
            }
            None => state.documents.add(&mut state.assets, file),
        };
        opening::show_editor(state, editor);
    }
    saving::keep_unsaved_now(state)?;
    discard(leftovers);
    Ok(())
}

fn discard(leftovers: Vec<Leftover>) {
    for leftover in leftovers {
        leftover.discard();
    }
}
