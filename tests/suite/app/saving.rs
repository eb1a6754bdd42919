//! Saving, changes by other programs, and work that outlasts a crash.

use roverwire::app::{Command, Dialog, DialogAnswer};

use super::Model;

const FILE: &str = "rovers/probe.rover";

#[test]
fn an_edit_of_a_stock_rover_goes_to_a_copy_that_is_written_only_on_saving() {
    let mut model = Model::new();
    model.add_part("mode_switch");
    assert_eq!(model.state.editor().file.location, model.file("rovers/my_sentry.rover"));
    assert!(!model.root.join("rovers/my_sentry.rover").exists());
    model.apply(Command::Save);
    assert!(model.read("rovers/my_sentry.rover").contains("mode_switch"));
    assert_eq!(model.state.documents().unsaved().count(), 0);
}

#[test]
fn another_programs_change_is_taken_in_unless_there_is_one_here_too() {
    for (answer, kept) in [(DialogAnswer::KeepMine, "Outside"), (DialogAnswer::TakeTheirs, "Far away")] {
        let mut model = Model::with_new_rover();
        model.apply(Command::Save);
        model.write(FILE, &model.read(FILE).replace("Probe", "Outside"));
        model.wait();
        assert_eq!(&*model.state.editor().design().name, "Outside");

        model.add_part("sonar");
        model.write(FILE, &model.read(FILE).replace("Outside", "Far away"));
        model.wait();
        model.apply(Command::Save);
        assert!(matches!(model.state.view().dialog, Some(Dialog::Conflict(_))));
        model.apply(Command::Answer(answer));
        assert!(model.read(FILE).contains(kept));
        assert_eq!(&*model.state.editor().design().name, kept);
    }
}

#[test]
fn unsaved_work_is_offered_back_until_it_is_restored_or_discarded() {
    let mut model = Model::with_new_rover();
    model.add_part("sonar");
    model.apply(Command::KeepUnsavedWork);
    let mut model = model.restart();
    model.apply(Command::Answer(DialogAnswer::Cancel));
    let mut model = model.restart();
    assert!(matches!(model.state.view().dialog, Some(Dialog::Recover(_))));
    model.apply(Command::Answer(DialogAnswer::Restore));
    assert_eq!(model.parts(), ["sonar"]);
    let mut model = model.restart();
    assert!(model.state.view().dialog.is_some());
    model.apply(Command::Answer(DialogAnswer::Discard));
    assert!(model.restart().state.view().dialog.is_none());
}

#[test]
fn the_window_may_close_only_once_the_player_has_saved_or_discarded() {
    for (answer, may_close, is_saved) in [
        (DialogAnswer::Cancel, false, false),
        (DialogAnswer::Prune, false, false),
        (DialogAnswer::Discard, true, false),
        (DialogAnswer::SaveAndClose, true, true),
    ] {
        let mut model = Model::with_new_rover();
        model.apply(Command::AskToClose);
        model.apply(Command::Answer(answer));
        assert_eq!((model.state.may_close(), model.root.join(FILE).exists()), (may_close, is_saved));
    }
}
