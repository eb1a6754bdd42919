//! Bundles: exporting what is on screen, and importing what is opened.

use super::{AppState, opening, polling, saving};
use crate::app::dialog::Dialog;
use crate::base::{Diagnostic, Diagnostics, counted};
use crate::design::DesignKind;
use crate::sharing::{Bundle, Import, OnClash};
use crate::workspace::Location;

const FOLDER: &str = "bundles";

/// The design being edited. A rover takes along the line-up's designs that are there to be built.
pub(super) fn export_design(state: &mut AppState) -> Result<(), Diagnostic> {
    let kind = state.editor().design().kind();
    let spares = state.lineup.rows().iter().filter(|row| row.count == 0 && kind == DesignKind::Rover);
    let editors = [state.active()].into_iter().chain(spares.map(|row| row.editor));
    let designs: Vec<_> = editors.map(|editor| (state.documents[editor].file.location.clone(), kind)).collect();
    export(state, &designs)
}

/// Saves first, since a bundle holds files.
pub(super) fn export(state: &mut AppState, designs: &[(Location, DesignKind)]) -> Result<(), Diagnostic> {
    if !saving::save_all(state) {
        return Ok(());
    }
    let path_of = |name: &str| state.workspace().own_path(FOLDER, &format!("{name}.{}", Bundle::EXTENSION));
    let name = crate::design::free_name(designs[0].0.stem(), |name| path_of(name).is_ok_and(|path| path.exists()));
    let path = path_of(&name)?;
    Bundle::of(&mut state.assets.library, designs)?.save_new(&path)?;
    state.notices.inform(format!("Exported {}", path.display()));
    Ok(())
}

/// Imports at once, unless a name clashes.
pub(super) fn open_bundle(state: &mut AppState, location: &Location) -> Result<(), Diagnostics> {
    let bundle = Bundle::read(location)?;
    let import = Import::plan(&bundle, &state.assets.library, OnClash::KeepBoth)?;
    if import.clashes().next().is_none() {
        return take_in(state, &import);
    }
    state.dialog = Some(Dialog::Clash { clashes: import.clashes().cloned().collect(), bundle });
    Ok(())
}

pub(super) fn import(state: &mut AppState, bundle: &Bundle, on_clash: OnClash) -> Result<(), Diagnostics> {
    take_in(state, &Import::plan(bundle, &state.assets.library, on_clash)?)
}

fn take_in(state: &mut AppState, import: &Import) -> Result<(), Diagnostics> {
    import.carry_out()?;
    polling::follow_component_files(state);
    state.notices.inform(match import.file_count() {
        0 => "Everything in that bundle is here already.".to_owned(),
        files => format!("Imported {}.", counted(files, "file")),
    });
    state.notices.report_each(import.hardware_warning());
    let Some((kind, name)) = import.designs.first() else { return Ok(()) };
    let location = state.assets.library.find(*kind, name, None)?;
    opening::go_to(state, location, *kind)
}
