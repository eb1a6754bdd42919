//! Opening and making designs, and going to the screen that edits them.

use super::{AppState, scenarios};
use crate::app::documents::EditorId;
use crate::app::screen::Screen;
use crate::base::{Diagnostic, Diagnostics};
use crate::design::{DesignKind, Document};
use crate::workspace::{Location, OpenFile};

/// Opens a design on the screen that suits it.
pub(super) fn go_to(state: &mut AppState, location: Location, kind: DesignKind) -> Result<(), Diagnostics> {
    if kind == DesignKind::Scenario {
        scenarios::choose(state, location)?;
        state.navigation.screen = Screen::Scenarios;
    } else {
        let editor = state.documents.open(&mut state.assets, location, kind)?;
        show_editor(state, editor);
    }
    Ok(())
}

pub(super) fn open_lsi(state: &mut AppState, name: &str) -> Result<(), Diagnostics> {
    let rover = &state.documents[state.lineup.rover()].file.location;
    let location = state.assets.library.find(DesignKind::Lsi, name, Some(rover))?;
    go_to(state, location, DesignKind::Lsi)
}

/// Goes to the screen on which a design is edited.
pub(super) fn show_editor(state: &mut AppState, editor: EditorId) {
    match state.documents[editor].design().kind() {
        DesignKind::Lsi => state.navigation.show_lsi(editor),
        DesignKind::Scenario => state.navigation.show_scenario(editor),
        DesignKind::Rover => {
            state.lineup.swap_in(editor);
            state.navigation.screen = Screen::Wiring;
        }
    }
}

/// Opens a new design, which gets its file when it is first saved. A rover starts on its hardware.
pub(super) fn create(state: &mut AppState, document: Document) -> Result<(), Diagnostic> {
    let kind = document.design().kind();
    let location = state.workspace().place_for(kind, &state.unused_name(kind, &document.design().name))?;
    let editor = state.documents.add(&mut state.assets, OpenFile::unsaved(location, document));
    show_editor(state, editor);
    if kind == DesignKind::Rover {
        state.navigation.screen = Screen::Components;
    }
    Ok(())
}
