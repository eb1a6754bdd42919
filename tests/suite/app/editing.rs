//! Commands that edit the document on screen.

use roverwire::app::{Command, NamePurpose, Screen, Selection, SheetCommand};
use roverwire::base::Type;
use roverwire::design::{PinRef, Wire};

use super::Model;

fn wire(from: &str, to: &str, types: [Type; 2]) -> SheetCommand {
    SheetCommand::AddWire { wire: Box::new(Wire::new(PinRef::from(from), PinRef::from(to))), types, amend: false }
}

#[test]
fn each_command_is_one_step_of_undo() {
    let mut model = Model::with_new_rover();
    assert_eq!(model.state.screen(), Screen::Components);
    model.add_part("sonar");
    model.apply(SheetCommand::DuplicateSelection);
    assert_eq!(model.parts().len(), 2);
    model.apply(SheetCommand::DeleteSelection);
    assert_eq!(model.parts(), ["sonar"]);
    for parts in [2, 1, 0] {
        model.apply(Command::Undo);
        assert_eq!(model.parts().len(), parts);
    }
    model.apply(Command::Redo);
    assert_eq!(model.parts(), ["sonar"]);
}

#[test]
fn a_wire_between_unlike_types_is_refused_and_a_fitting_one_is_selected() {
    let mut model = Model::with_new_rover();
    model.add_part("radar");
    model.add_part("filter_iff");
    model.apply(wire("radar.contacts", "radar.range", [Type::Contacts, Type::Number]));
    assert!(model.sheet().wires.is_empty() && model.has_told("`radar.contacts` gives"));
    model.apply(wire("radar.contacts", "filter_iff.in", [Type::Contacts; 2]));
    assert_eq!(model.state.editor().selection, Selection::Wire(0));
}

#[test]
fn what_views_send_waits_in_order_and_a_failure_becomes_a_notice() {
    let mut model = Model::new();
    let missing = model.file("rovers/missing.rover");
    let view = model.state.view();
    view.commands.send(Command::ShowScreen(Screen::Options));
    view.commands.send(Command::AddRover(missing));
    view.commands.send(Command::ShowScreen(Screen::Vehicle));
    assert_eq!(model.state.screen(), Screen::Scenarios);
    assert!(model.state.dispatch_queued() && !model.state.dispatch_queued());
    assert!(model.state.screen() == Screen::Vehicle && model.has_told("missing.rover"));
    model.apply(Command::ExpireNotices(0.0));
    model.apply(Command::ExpireNotices(9.0));
    assert!(model.has_told("missing.rover"));
    model.apply(Command::ExpireNotices(11.0));
    assert!(model.state.notices().all().is_empty());
}

#[test]
fn a_command_sees_an_edit_made_in_the_same_frame() {
    let mut model = Model::with_new_rover();
    model.add_part("mode_switch");
    model.name(NamePurpose::LsiFrom(model.state.editor().selection.names()), "Modes");
    let mut view = model.state.view();
    let timer = view.catalog.component("timer").unwrap().clone();
    view.editor_mut().add_part(&timer, [0.0, 0.0]).unwrap();
    view.commands.send(SheetCommand::Unpack("modes".into()));
    model.state.dispatch_queued();
    assert_eq!(model.parts().len(), 2, "{:?}", model.parts());
    assert!(model.parts().contains(&"timer") && !model.parts().contains(&"modes"));
}

#[test]
fn an_lsi_is_made_entered_and_unpacked() {
    let mut model = Model::with_new_rover();
    model.add_part("mode_switch");
    model.name(NamePurpose::LsiFrom(model.state.editor().selection.names()), "Modes");
    assert_eq!(model.parts(), ["modes"]);
    model.apply(SheetCommand::OpenInstance("modes".into()));
    assert_eq!((model.state.screen(), model.parts()), (Screen::LsiDesign, vec!["mode_switch"]));
    model.apply(Command::SwitchTab(Screen::Wiring));
    model.apply(SheetCommand::Unpack("modes".into()));
    assert_eq!(&**model.sheet().parts[0].kind.name(), "mode_switch");
}
