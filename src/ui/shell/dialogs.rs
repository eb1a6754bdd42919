//! Shows the model's dialog, and sends the answer.

use std::sync::Arc;

use egui::{Key, Ui};

use crate::actions::{Pruning, Scope};
use crate::app::{
    Command, Dialog, DialogAnswer, Documents, Editor, ModelView, NamePurpose, SheetCommand, pruning_tally,
};
use crate::sharing::{ImportedFile, OnClash};
use crate::ui::theme;
use crate::ui::widgets::{self, control_ids, modal, problems};
use crate::wiring::Analysis;
use crate::workspace::Leftover;

/// Shows a [`Dialog`].
#[derive(Default)]
pub struct DialogView {
    /// What has been typed for a [`Dialog::Name`].
    name: String,
}

impl DialogView {
    pub fn show(&mut self, ui: &Ui, model: &ModelView) {
        let Some(dialog) = model.dialog else { return self.name.clear() };
        let shown = modal::new("dialog").show(ui.ctx(), |ui| {
            ui.set_width(if matches!(dialog, Dialog::Prune { .. }) { 500.0 } else { 400.0 });
            match dialog {
                Dialog::Name(purpose) => ask_name(ui, purpose, &mut self.name),
                Dialog::Prune { analysis, scope, pruning } => preview(ui, model, analysis, scope, pruning),
                Dialog::Conflict(editor) => conflict(ui, &model.documents()[*editor]),
                Dialog::Recover(leftovers) => recover(ui, leftovers),
                Dialog::Clash { clashes, .. } => clash(ui, clashes),
                Dialog::Quit => quit(ui, model.documents()),
            }
        });
        let dismissed = shown.should_close().then_some(DialogAnswer::Cancel);
        if let Some(answer) = shown.inner.or(dismissed) {
            self.name.clear();
            model.commands.send(Command::Answer(answer));
        }
    }
}

/// A button for each answer, with its icon and its label, and Cancel.
fn answer_buttons<const N: usize>(
    ui: &mut Ui,
    is_enabled: bool,
    answers: [(&str, &str, DialogAnswer); N],
) -> Option<DialogAnswer> {
    let pressed = modal::buttons(ui, &answers.each_ref().map(|&(icon, label, _)| (icon, label, is_enabled)))?;
    Some(answers.into_iter().nth(pressed).map_or(DialogAnswer::Cancel, |(.., answer)| answer))
}

fn ask_name(ui: &mut Ui, purpose: &NamePurpose, name: &mut String) -> Option<DialogAnswer> {
    ui.heading(match purpose {
        NamePurpose::NewRover => "Name the new rover",
        NamePurpose::CopyRover => "Name the copy",
        NamePurpose::NewLsi | NamePurpose::LsiFrom(_) => "Name the new LSI",
        NamePurpose::NewScenario { .. } => "Name the new scenario",
        NamePurpose::SaveBuilding(_) => "Name the building",
    });
    let entered = ui.input(|input| input.key_pressed(Key::Enter));
    let field = ui.add(widgets::text_box(name).hint_text("New name").desired_width(f32::INFINITY).char_limit(60));
    control_ids::set(ui, field.id, "new_name");
    field.accessible_name("New name").request_focus();
    let name = name.trim();
    let answer = || DialogAnswer::Name(name.to_owned());
    answer_buttons(ui, !name.is_empty(), [("tick", "Create", answer())]).or((entered && !name.is_empty()).then(answer))
}

fn preview(
    ui: &mut Ui,
    model: &ModelView,
    analysis: &Arc<Analysis>,
    scope: &Scope,
    pruning: &Pruning,
) -> Option<DialogAnswer> {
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
    if let Some(scope) = picked.or_else(|| (!Arc::ptr_eq(analysis, &model.editor().analysis)).then(|| scope.clone())) {
        model.commands.send(Command::Answer(DialogAnswer::Cancel));
        model.commands.send(SheetCommand::PreviewPruning(scope));
        return None;
    }

    theme::card().show(ui, |ui| {
        ui.take_available_width();
        if pruning.is_empty() {
            problems::line(ui, ("tick", theme::GOOD), "Nothing to prune: every part has an effect.", None);
            return;
        }
        let tally = ui.strong(format!("{} will go", pruning_tally(pruning)));
        control_ids::set(ui, tally.id, "prune_list");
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
    answer_buttons(ui, !pruning.is_empty(), [("prune", "Prune them", DialogAnswer::Prune)])
}

fn conflict(ui: &mut Ui, editor: &Editor) -> Option<DialogAnswer> {
    ui.heading("Changed in two places");
    widgets::note(
        ui,
        &format!(
            "Another program has changed `{}` since you opened it here. If you keep yours, theirs stays among its earlier versions.",
            editor.file.location
        ),
    );
    answer_buttons(
        ui,
        true,
        [("save", "Keep mine", DialogAnswer::KeepMine), ("undo", "Take theirs", DialogAnswer::TakeTheirs)],
    )
}

fn recover(ui: &mut Ui, leftovers: &[Leftover]) -> Option<DialogAnswer> {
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
    answer_buttons(ui, true, [("undo", "Restore", DialogAnswer::Restore), ("delete", "Discard", DialogAnswer::Discard)])
}

fn clash(ui: &mut Ui, clashes: &[ImportedFile]) -> Option<DialogAnswer> {
    ui.heading("These names are taken");
    theme::card().show(ui, |ui| {
        ui.take_available_width();
        egui::ScrollArea::vertical().max_height(220.0).show_rows(ui, 18.0, clashes.len(), |ui, rows| {
            for ImportedFile { noun, name, .. } in &clashes[rows] {
                ui.add(egui::Label::new(widgets::prose(&format!("The {noun} `{name}`"), theme::TEXT)).truncate());
            }
        });
    });
    widgets::note(
        ui,
        "Yours stay as they are either way. Keep both renames the newcomers, so that the bundle plays as it was made.",
    );
    let [keep_both, use_mine] = [OnClash::KeepBoth, OnClash::UseMine].map(DialogAnswer::Import);
    answer_buttons(ui, true, [("copy", "Keep both", keep_both), ("tick", "Use mine", use_mine)])
}

fn quit(ui: &mut Ui, documents: &Documents) -> Option<DialogAnswer> {
    ui.heading("Save before closing?");
    let names: Vec<&str> = documents.unsaved().map(|editor| editor.file.location.stem()).collect();
    widgets::note(ui, &format!("Not saved: `{}`.", names.join("`, `")));
    answer_buttons(
        ui,
        true,
        [("save", "Save and close", DialogAnswer::SaveAndClose), ("delete", "Discard", DialogAnswer::Discard)],
    )
}
