//! Questions that must be answered before anything else goes on.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Key, Ui};

use crate::actions::{Pruning, Scope};
use crate::base::{Diagnostics, Name, counted};
use crate::design::{BuildingPlan, Design, Document, Screen};
use crate::sharing::{Arrival, Bundle, OnClash};
use crate::ui::app_state::AppState;
use crate::ui::theme;
use crate::ui::widgets::{self, Button, problems};
use crate::wiring::Analysis;
use crate::workspace::Leftover;

pub enum Dialog {
    /// Asks for the name of something new.
    Name {
        purpose: Purpose,
        name: String,
    },
    Prune {
        analysis: Arc<Analysis>,
        scope: Scope,
        pruning: Box<Pruning>,
    },
    /// The file of this editor has been changed both here and by another program.
    Conflict(usize),
    /// An earlier window closed with work unsaved.
    Recover(Vec<Leftover>),
    /// Names in a bundle that mean something else here.
    Clash {
        bundle: Bundle,
        clashes: Vec<Arrival>,
    },
    Quit,
}

pub enum Purpose {
    NewRover,
    CopyRover,
    NewLsi,
    LsiFrom(HashSet<Name>),
    NewScenario { is_sequel: bool },
    SaveBuilding(Box<BuildingPlan>),
}

impl Dialog {
    pub fn naming(purpose: Purpose) -> Self {
        Self::Name { purpose, name: String::new() }
    }
}

#[derive(PartialEq)]
enum Answer {
    Waiting,
    Given,
    Quit,
}

pub fn modal(name: &str) -> egui::Modal {
    egui::Modal::new(egui::Id::unique(name)).frame(theme::overlay().fill(theme::PANEL).inner_margin(18))
}

/// Returns whether the player has agreed to close the window.
pub fn show(ui: &Ui, app_state: &mut AppState) -> bool {
    let Some(mut dialog) = app_state.dialog.take() else { return false };
    let shown = modal("dialog").show(ui.ctx(), |ui| {
        ui.set_width(if matches!(dialog, Dialog::Prune { .. }) { 500.0 } else { 400.0 });
        match &mut dialog {
            Dialog::Name { purpose, name } => ask_name(ui, app_state, purpose, name),
            Dialog::Prune { analysis, scope, pruning } => preview(ui, app_state, analysis, scope, pruning),
            Dialog::Conflict(editor) => conflict(ui, app_state, *editor),
            Dialog::Recover(leftovers) => recover(ui, app_state, leftovers),
            Dialog::Clash { bundle, clashes } => clash(ui, app_state, bundle, clashes),
            Dialog::Quit => quit(ui, app_state),
        }
    });
    if shown.inner == Answer::Waiting && !shown.should_close() {
        app_state.dialog.get_or_insert(dialog);
    }
    shown.inner == Answer::Quit
}

/// A row of buttons, the first of them the likeliest, and Cancel. Returns the place of the one pressed.
pub fn buttons(ui: &mut Ui, choices: &[(&str, &str, bool)]) -> Option<usize> {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        let button = |(index, &(icon, label, enabled)): (usize, &(&str, &str, bool))| {
            ui.add_enabled(
                enabled,
                if index == 0 { Button::new(icon, label).primary() } else { Button::new(icon, label) },
            )
            .clicked()
        };
        choices.iter().chain(&[("close", "Cancel", true)]).enumerate().map(button).collect::<Vec<_>>()
    });
    row.inner.into_iter().position(|pressed| pressed)
}

fn ask_name(ui: &mut Ui, app_state: &mut AppState, purpose: &Purpose, name: &mut String) -> Answer {
    ui.heading(match purpose {
        Purpose::NewRover => "Name the new rover",
        Purpose::CopyRover => "Name the copy",
        Purpose::NewLsi | Purpose::LsiFrom(_) => "Name the new LSI",
        Purpose::NewScenario { .. } => "Name the new scenario",
        Purpose::SaveBuilding(_) => "Name the building",
    });
    let entered = ui.input(|input| input.key_pressed(Key::Enter));
    ui.add(widgets::text_box(name).hint_text("New name").desired_width(f32::INFINITY).char_limit(60))
        .accessible_name("New name")
        .request_focus();
    let name = name.trim();
    match buttons(ui, &[("tick", "Create", !name.is_empty())]).or((entered && !name.is_empty()).then_some(0)) {
        None => return Answer::Waiting,
        Some(0) => create(app_state, purpose, name).unwrap_or_else(|problems| app_state.complain(problems)),
        Some(_) => {}
    }
    Answer::Given
}

fn create(app_state: &mut AppState, purpose: &Purpose, name: &str) -> Result<(), Diagnostics> {
    let rover = match purpose {
        Purpose::LsiFrom(selection) => return app_state.make_lsi(selection, name),
        Purpose::NewScenario { is_sequel } => return Ok(app_state.new_scenario(name, *is_sequel)?),
        Purpose::SaveBuilding(building) => {
            let name = app_state.library.workspace.save_building(name, building)?;
            app_state.say(format!("`{name}` is now among the saved buildings."));
            return Ok(());
        }
        Purpose::NewLsi => {
            let editor = app_state.create(Document::new(Design::new_lsi(name)))?;
            app_state.show_editor(editor);
            return Ok(());
        }
        Purpose::NewRover => Document::new(Design::new_rover(name, "treaded_medium")),
        Purpose::CopyRover => {
            let mut copy = app_state.editors[app_state.rover()].file.document.clone();
            copy.edit(|design| design.name = name.into());
            copy
        }
    };
    let editor = app_state.create(rover)?;
    app_state.swap_in(editor);
    app_state.screen = Screen::Components;
    Ok(())
}

fn preview(
    ui: &mut Ui,
    app_state: &mut AppState,
    analysis: &Arc<Analysis>,
    scope: &Scope,
    pruning: &Pruning,
) -> Answer {
    ui.heading("Prune Effectless Wiring");
    widgets::note(ui, "Removes what can't change how the design behaves. One Undo brings it all back.");
    let label = |scope: &Scope| match scope {
        Scope::All => "All, with its LSIs".to_owned(),
        Scope::Top => "This sheet only".to_owned(),
        Scope::Part(name) => format!("Only {name}"),
    };
    let scopes = [Scope::All, Scope::Top]
        .into_iter()
        .chain(analysis.sources.root().instances().map(|(name, _)| Scope::Part(name.clone())));
    let picked = widgets::field(ui, "Scope", |ui| {
        widgets::choose(ui, "Scope", scope, &label(scope), scopes.map(|scope| (scope.clone(), label(&scope))))
    })
    .0;
    // A file that changes outside meanwhile makes the preview stale.
    if let Some(scope) =
        picked.or_else(|| (!Arc::ptr_eq(analysis, &app_state.editor().analysis)).then(|| scope.clone()))
    {
        app_state.preview_pruning(scope);
        return Answer::Given;
    }
    let tally = format!("{} and {}", counted(pruning.removed.len(), "part"), counted(pruning.wires_removed, "wire"));
    theme::card().show(ui, |ui| {
        ui.take_available_width();
        if pruning.is_empty() {
            problems::line(ui, ("tick", theme::GOOD), "Nothing to prune: every part has an effect.", None);
            return;
        }
        ui.strong(format!("{tally} will go"));
        egui::ScrollArea::vertical().max_height(220.0).show_rows(ui, 18.0, pruning.reasons().count(), |ui, rows| {
            for removal in pruning.reasons().skip(rows.start).take(rows.len()) {
                ui.add(
                    egui::Label::new(widgets::prose(&format!("`{}`: {}", removal.path, removal.reason), theme::TEXT))
                        .truncate(),
                );
            }
        });
    });
    if !pruning.forks.is_empty() {
        let names: Vec<&str> = pruning.forks.iter().take(8).map(|fork| fork.location.stem()).collect();
        let more = if pruning.forks.len() > names.len() { " and more" } else { "" };
        widgets::note(
            ui,
            &format!("Saved as new files, so that other rovers keep the originals: `{}`{more}.", names.join("`, `")),
        );
    }
    match buttons(ui, &[("prune", "Prune them", !pruning.is_empty())]) {
        None => return Answer::Waiting,
        Some(0) => match pruning.save_forks() {
            Ok(()) => {
                app_state.editor().edit(|design| design.clone_from(&pruning.design));
                app_state.say(format!("Pruned {tally}."));
            }
            Err(problem) => app_state.complain(problem),
        },
        Some(_) => {}
    }
    Answer::Given
}

fn conflict(ui: &mut Ui, app_state: &mut AppState, editor: usize) -> Answer {
    ui.heading("Changed in two places");
    widgets::note(
        ui,
        &format!(
            "Another program has changed `{}` since you opened it here. If you keep yours, theirs stays among its earlier versions.",
            app_state.editors[editor].file.location
        ),
    );
    match buttons(ui, &[("save", "Keep mine", true), ("undo", "Take theirs", true)]) {
        None => return Answer::Waiting,
        Some(0) => app_state.start_saving(Some(editor)),
        Some(1) => match app_state.reload(editor) {
            Ok(()) => app_state.start_saving(None),
            Err(problem) => app_state.complain(problem),
        },
        Some(_) => {}
    }
    Answer::Given
}

fn recover(ui: &mut Ui, app_state: &mut AppState, leftovers: &mut Vec<Leftover>) -> Answer {
    ui.heading("Take up unsaved work?");
    let drafts = leftovers.iter().flat_map(|leftover| &leftover.drafts);
    let names: Vec<_> = drafts.filter_map(|draft| draft.path.file_name()).map(|name| name.to_string_lossy()).collect();
    widgets::note(
        ui,
        &format!(
            "Roverwire stopped before these were saved: `{}`. Cancel keeps them for next time.",
            names.join("`, `")
        ),
    );
    match buttons(ui, &[("undo", "Restore", true), ("delete", "Discard", true)]) {
        None => return Answer::Waiting,
        Some(0) => app_state.recover(std::mem::take(leftovers)).unwrap_or_else(|problem| app_state.complain(problem)),
        Some(1) => leftovers.drain(..).for_each(Leftover::discard),
        Some(_) => {}
    }
    Answer::Given
}

fn clash(ui: &mut Ui, app_state: &mut AppState, bundle: &Bundle, clashes: &[Arrival]) -> Answer {
    ui.heading("These names are taken");
    theme::card().show(ui, |ui| {
        ui.take_available_width();
        egui::ScrollArea::vertical().max_height(220.0).show_rows(ui, 18.0, clashes.len(), |ui, rows| {
            for Arrival { noun, name, .. } in &clashes[rows] {
                ui.add(egui::Label::new(widgets::prose(&format!("The {noun} `{name}`"), theme::TEXT)).truncate());
            }
        });
    });
    widgets::note(
        ui,
        "Yours stay as they are either way. Keep both renames the newcomers, so that the bundle plays as it was made.",
    );
    let on_clash = match buttons(ui, &[("copy", "Keep both", true), ("tick", "Use mine", true)]) {
        None => return Answer::Waiting,
        Some(0) => OnClash::KeepBoth,
        Some(1) => OnClash::UseMine,
        Some(_) => return Answer::Given,
    };
    app_state.import(bundle, on_clash).unwrap_or_else(|problems| app_state.complain(problems));
    Answer::Given
}

fn quit(ui: &mut Ui, app_state: &mut AppState) -> Answer {
    ui.heading("Save before closing?");
    let names: Vec<&str> = app_state.unsaved().map(|editor| editor.file.location.stem()).collect();
    widgets::note(ui, &format!("Not saved: `{}`.", names.join("`, `")));
    match buttons(ui, &[("save", "Save and close", true), ("delete", "Discard", true)]) {
        None => Answer::Waiting,
        Some(0) if app_state.save_all() => Answer::Quit,
        Some(1) => {
            app_state.forget_unsaved();
            Answer::Quit
        }
        Some(_) => Answer::Given,
    }
}
