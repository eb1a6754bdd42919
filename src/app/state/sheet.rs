//! Carries out the commands that edit the document on screen.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec2;

use super::{AppState, polling};
use crate::actions::{self, Scope};
use crate::app::command::SheetCommand;
use crate::app::dialog::Dialog;
use crate::app::documents::EditorId;
use crate::app::editor::{Editor, Framing};
use crate::app::placement::part_for;
use crate::app::selection::Selection;
use crate::base::{Diagnostic, Diagnostics, Name, Random, Type, counted};
use crate::catalog::{Catalog, Pin};
use crate::design::{Design, DesignKind, Document, Part, PinRef, Port, Sheet, Side, Wire, free_name, read_design};
use crate::tuning::{Tuner, set_constants};
use crate::wiring::{Analysis, Role};
use crate::workspace::OpenFile;

/// How far a duplicate lies from its original.
const DUPLICATE_OFFSET: Vec2 = Vec2::splat(40.0);

pub(super) fn apply(state: &mut AppState, command: SheetCommand) -> Result<(), Diagnostics> {
    let active = state.active();
    let editor = &mut state.documents[active];
    match command {
        SheetCommand::AddPart { component, at } => {
            editor.framing = Framing::Selection;
            editor.add_part(&component, at)?;
        }
        SheetCommand::Mount(component) => editor.mount(&component, part_for(&editor.analysis, &component)?),
        SheetCommand::AddWire { wire, types, amend } => add_wire(state, *wire, types, amend),
        SheetCommand::AddPort { end, side, pin } => add_port(editor, end, side, &pin),
        SheetCommand::Paste { fragment, at } => paste(editor, &state.assets.catalog, *fragment, at.into()),
        SheetCommand::DuplicateSelection => {
            let fragment = editor.copy_selection();
            if let Some(corner) = top_left(&fragment) {
                paste(editor, &state.assets.catalog, fragment, corner + DUPLICATE_OFFSET);
            }
        }
        SheetCommand::DeleteSelection => editor.delete_selection(),
        SheetCommand::Tidy => {
            editor.act(actions::layout::tidy);
            editor.framing = Framing::Everything;
        }
        SheetCommand::InstallHardware(within) => install_hardware(state, within.as_deref()),
        SheetCommand::ConnectInterconnects(within) => connect_interconnects(state, within.as_deref()),
        SheetCommand::InstallAndConnect(name) => {
            install_hardware(state, Some(&name));
            polling::analyse_edits(state);
            connect_interconnects(state, Some(&name));
        }
        SheetCommand::PreviewPruning(scope) => preview_pruning(state, scope),
        SheetCommand::Unpack(name) => {
            let names =
                editor.act(|design, analysis| actions::unpack(design, analysis, &state.assets.library, &name))?;
            editor.selection = Selection::parts(names);
            editor.framing = Framing::Everything;
        }
        SheetCommand::OpenInstance(name) => open_instance(state, name)?,
        SheetCommand::RestoreVersion(version) => {
            let earlier = read_design(&version.read_text()?, editor.design().kind(), editor.file.location.stem());
            let earlier = earlier.map_err(|problem| problem.in_file(&version))?;
            editor.edit(|design| design.clone_from(&earlier));
        }
    }
    Ok(())
}

fn top_left(fragment: &Sheet) -> Option<Vec2> {
    fragment.parts.values().filter_map(|part| part.pos.map(Vec2::from)).reduce(Vec2::min)
}

/// Analyses the document on screen as it would be after `change`.
fn try_out(state: &mut AppState, change: impl FnOnce(&mut Design)) -> Analysis {
    let editor = state.editor_mut();
    let location = editor.file.location.clone();
    let mut design = (**editor.design()).clone();
    change(&mut design);
    Analysis::new(state.assets.library.gather(location, Arc::new(design)), &state.assets.catalog)
}

/// Adds a wire from an output of type `gives` to an input of type `takes`, with what it needs to work.
/// With `amend` it joins the last edit's step of undo.
fn add_wire(state: &mut AppState, mut wire: Wire, [gives, takes]: [Type; 2], amend: bool) {
    if gives == Type::Trigger && matches!(takes, Type::Number | Type::Text) {
        wire.value = Some(if takes == Type::Number { 1.0.into() } else { "text".into() });
        state.notices.inform(format!(
            "`{}` has no value of its own, so the wire sends a constant. Set it at the right.",
            wire.from
        ));
    } else if !gives.can_feed(takes) {
        let problem = Diagnostic::error(format!("`{}` gives {gives}, but `{}` takes {takes}", wire.from, wire.to));
        return state.notices.report(
            problem.help("contacts go only to an input for contacts; wire `seen`, `distance` or `bearing` instead"),
        );
    }
    let index = state.editor().design().sheet.wires.len();
    if try_out(state, |design| design.sheet.wires.push(wire.clone())).looped_wires.contains(&index) {
        wire.delayed = true;
        state.notices.inform("This wire closes a loop, so it is delayed: its value arrives in the next tick.");
    }
    let editor = state.editor_mut();
    let push = |design: &mut Design| design.sheet.wires.push(wire);
    if amend {
        editor.file.document.amend(push)
    } else {
        editor.edit(push)
    }
    editor.selection = Selection::Wire(index);
}

/// Adds parts with their top left corner at `at`, and selects them.
fn paste(editor: &mut Editor, catalog: &Catalog, mut fragment: Sheet, at: Vec2) {
    let corner = top_left(&fragment).unwrap_or(at);

    let into_lsi = editor.design().lsi().is_some();
    for part in fragment.parts.values_mut() {
        part.pos = part.pos.map(|pos| (at + (Vec2::from(pos) - corner)).into());
        // Its cells are taken by its original, or are on another chassis.
        part.at = None;
        if into_lsi && catalog.component(part.kind.name()).is_some_and(|kind| kind.hardware.is_some()) {
            *part = Part {
                hardware: Some(part.kind.name().clone()),
                on: None,
                tune: Default::default(),
                kind: Part::of_kind("interconnect").kind,
                ..part.clone()
            };
        }
    }
    if into_lsi {
        fragment.links.clear();
    }
    let names = editor.edit_places(|design| design.sheet.paste(fragment));
    editor.selection = Selection::parts(names.into_values());
}

fn install_hardware(state: &mut AppState, within: Option<&str>) {
    state.install_seed += 1;
    let rng = Random::new(state.install_seed);
    let editor = state.editor_mut();
    let installed = editor.act(|design, analysis| actions::install(design, analysis, within, rng));
    editor.framing = Framing::Everything;
    match (&installed.added[..], installed.warning()) {
        ([], None) => state.notices.inform("No hardware is missing."),
        (added, None) => state.notices.inform(format!("Installed `{}`.", added.join("`, `"))),
        (_, Some(warning)) => state.notices.report(warning),
    }
}

fn connect_interconnects(state: &mut AppState, within: Option<&str>) {
    let connected = state.editor_mut().act(|design, analysis| actions::connect(design, analysis, within));
    match connected.warning() {
        Some(warning) => state.notices.report(warning),
        None => state.notices.inform(format!("Linked {}.", counted(connected.linked.len(), "Interconnect"))),
    }
}

fn preview_pruning(state: &mut AppState, scope: Scope) {
    let analysis = state.editor().analysis.clone();
    match actions::prune(&analysis, &scope, &state.assets.library) {
        Ok(pruning) => state.dialog = Some(Dialog::Prune { analysis, scope, pruning: Box::new(pruning) }),
        Err(Diagnostics(problems)) => state
            .notices
            .report(Diagnostic::error("only a design with no errors can be pruned").help(problems[0].message.clone())),
    }
}

/// Makes a port for a pin of the LSI on screen, and wires the two together.
fn add_port(editor: &mut Editor, end: PinRef, side: Side, pin: &Pin) {
    let name = editor.edit(|design| {
        let start = design.sheet.parts.get(&end.part).and_then(|part| part.set.get(&end.pin)).or(pin.default.as_ref());
        let default = if side == Side::In && pin.holds_value() { start.cloned() } else { None };
        let lsi = design.lsi_mut()?;
        let name = free_name(&end.pin, |name| lsi.port_index(side, name).is_some());
        lsi.ports_mut(side).insert(name.clone(), Port { default, ..Port::new(pin.ty) });
        let port = PinRef::new(&side.name().into(), &name);
        design.sheet.wires.push(if side == Side::In { Wire::new(port, end) } else { Wire::new(end, port) });
        Some(name)
    });
    editor.selection = name.map_or(Selection::Nothing, |name| Selection::Port(side, name));
}

pub(super) fn make_lsi(state: &mut AppState, selection: &HashSet<Name>, title: &str) -> Result<(), Diagnostics> {
    let name = state.unused_name(DesignKind::Lsi, title);
    let active = state.active();
    let editor = &mut state.documents[active];
    let location = state.assets.library.workspace.place_for_lsi(&name, &editor.file.location)?;
    let (instance, lsi) =
        editor.act(|design, analysis| actions::make_lsi(design, analysis, selection, &name, title))?;
    editor.selection = Selection::parts([instance]);
    state.documents.add(&mut state.assets, OpenFile::unsaved(location, Document::new(lsi)));
    state.notices.inform(format!("Made the LSI `{name}`. Double-click it to look inside."));
    Ok(())
}

fn open_instance(state: &mut AppState, name: Name) -> Result<(), Diagnostic> {
    let analysis = state.editor().analysis.clone();
    if let Some(Role::Chip(file)) = analysis.part(&name).map(|part| part.role) {
        let lsi =
            state.documents.open(&mut state.assets, analysis.sources.files[file].location.clone(), DesignKind::Lsi)?;
        state.navigation.enter_instance(lsi, name);
    }
    Ok(())
}

pub(super) fn use_tuned_values(
    state: &mut AppState,
    editor: EditorId,
    tuner: &Tuner,
    values: &[f64],
) -> Result<(), Diagnostic> {
    let editor = &mut state.documents[editor];
    if !editor.design().same_as(tuner.design()) {
        return Err(Diagnostic::error("the rover changed while it was tuned").help("tune it again"));
    }
    editor.edit(|design| set_constants(design, &tuner.constants, values));
    state.notices.inform("The new values are in. Undo brings the old ones back.");
    Ok(())
}
