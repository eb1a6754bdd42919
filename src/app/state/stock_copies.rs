//! Stock files never change: the first edit moves a document to the player's workspace.

use super::AppState;
use crate::app::documents::EditorId;
use crate::app::lineup::copy_name;
use crate::design::{DesignKind, Kind};
use crate::workspace::Location;

pub(super) fn copy_edited_stock(state: &mut AppState) {
    for id in state.documents.ids() {
        let file = &state.documents[id].file;
        if file.location.is_stock() && file.is_modified() {
            make_own(state, id);
        }
    }
}

fn make_own(state: &mut AppState, id: EditorId) {
    let file = &state.documents[id].file;
    let kind = file.design().kind();
    let stock = file.location.clone();
    // An LSI keeps its name if it can, so that the player's rovers that use it get the change.
    let is_free = || state.assets.library.find(kind, stock.stem(), None).as_ref() == Ok(&stock);
    let keeps_name = kind == DesignKind::Lsi && is_free();
    let name = if keeps_name { stock.stem().into() } else { state.unused_name(kind, &copy_name(&stock)) };
    let location = match state.workspace().place_for(kind, &name) {
        Ok(location) => location,
        Err(problem) => return log::debug!("{stock} stays stock: {problem}"),
    };
    state.notices.report_failure(stock.copy_own_folder(&location));
    state.assets.library.add_draft(location.clone(), state.documents[id].design().clone());
    state.documents[id].file.relocate(location);
    state.notices.inform(format!("That is a stock {}, so your changes go to your own copy, `{name}`.", kind.noun()));
    if let Some(user) = state.navigation.opened_from(id, state.lineup.rover()) {
        point_at(state, user, &stock, id);
    }
}

/// Makes `user` use the copy of an LSI. A stock file sees only stock LSIs, so it is copied too.
fn point_at(state: &mut AppState, user: EditorId, stock: &Location, copy: EditorId) {
    let copy = state.documents[copy].file.location.clone();
    // The player may have chosen another rover since the LSI was opened.
    let sources = &state.documents[user].analysis.sources;
    if sources.root().instances().all(|(_, used)| sources.files[used].location != *stock) {
        return;
    }
    let finds = |state: &AppState, name: &str| {
        state.assets.library.find(DesignKind::Lsi, name, Some(&state.documents[user].file.location)).as_ref()
            == Ok(&copy)
    };
    if !finds(state, stock.stem()) && state.documents[user].file.location.is_stock() {
        make_own(state, user);
    }
    if !finds(state, stock.stem()) && finds(state, copy.stem()) {
        state.documents[user].edit(|design| {
            let instances = design.sheet.parts.values_mut().filter(|part| part.kind == Kind::Lsi(stock.stem().into()));
            for part in instances {
                part.kind = Kind::Lsi(copy.stem().into());
            }
        });
    }
}
