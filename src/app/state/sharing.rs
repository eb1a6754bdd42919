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
    let rows = if kind == DesignKind::Rover { state.lineup.rows() } else { &[] };
    let mut editors = vec![(state.active(), None)];
    editors.extend(
        rows.iter().filter(|row| row.count == 0 && row.editor != state.active()).map(|row| (row.editor, Some(0))),
    );
    let designs: Vec<_> =
        editors.iter().map(|(editor, _)| (state.documents[*editor].file.location.clone(), kind)).collect();
    export_counted(state, &designs, editors.into_iter().map(|(_, count)| count).collect())
}

/// The whole line-up, with its counts, as one entry for a tournament.
pub(super) fn export_line_up(state: &mut AppState) -> Result<(), Diagnostic> {
    let entrants = state.lineup.entrants(&state.documents, u32::MAX);
    let designs: Vec<_> = entrants.iter().map(|line| (line.location.clone(), DesignKind::Rover)).collect();
    export_counted(state, &designs, entrants.iter().map(|line| Some(line.count)).collect())
}

pub(super) fn export(state: &mut AppState, designs: &[(Location, DesignKind)]) -> Result<(), Diagnostic> {
    export_counted(state, designs, Vec::new())
}

/// Saves first, since a bundle holds files.
fn export_counted(
    state: &mut AppState,
    designs: &[(Location, DesignKind)],
    counts: Vec<Option<u32>>,
) -> Result<(), Diagnostic> {
    if !saving::save_all(state) {
        return Ok(());
    }
    let path_of = |name: &str| state.workspace().own_path(FOLDER, &format!("{name}.{}", Bundle::EXTENSION));
    let name = crate::design::free_name(designs[0].0.stem(), |name| path_of(name).is_ok_and(|path| path.exists()));
    let path = path_of(&name)?;
    Bundle::of(&state.assets.library, designs)?.with_counts(counts).save_new(&path)?;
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
