//! The window's model, driven by commands, with no window and no disk.

mod assessments;
mod editing;
mod lessons;
mod lineup;
mod matches;
mod saving;

use roverwire::app::{AppState, Command, DialogAnswer, NamePurpose, SheetCommand};
use roverwire::design::Sheet;
use roverwire::platform::{MemoryStorage, StoragePath};
use roverwire::workspace::{Location, Workspace, write_atomically};

/// An [`AppState`] on a workspace in memory, with a clock.
struct Model {
    state: AppState,
    root: StoragePath,
    now: f64,
}

fn stock_rover(name: &str) -> Location {
    Location::stock("rovers", &format!("{name}.rover")).unwrap()
}

fn stock_scenario(name: &str) -> Location {
    Location::stock("scenarios", &format!("{name}.scenario")).unwrap()
}

impl Model {
    fn new() -> Self {
        Self::at(MemoryStorage::root())
    }

    fn at(root: StoragePath) -> Self {
        let mut model = Self { state: AppState::new(Workspace::at(root.clone())).unwrap(), root, now: 0.0 };
        model.wait();
        model
    }

    /// With a new, empty rover called `probe` on screen.
    fn with_new_rover() -> Self {
        let mut model = Self::new();
        model.name(NamePurpose::NewRover, "Probe");
        model
    }

    /// Stops with no warning, and starts again on the same files.
    fn restart(self) -> Self {
        drop(self.state);
        Self::at(self.root)
    }

    /// Long enough for files to be looked at again.
    fn wait(&mut self) {
        self.now += 1.0;
        self.state.refresh(self.now);
    }

    #[track_caller]
    fn apply(&mut self, command: impl Into<Command>) {
        self.state.apply(command).unwrap();
        self.state.refresh(self.now);
    }

    #[track_caller]
    fn name(&mut self, purpose: NamePurpose, name: &str) {
        self.apply(Command::AskName(purpose));
        self.apply(Command::Answer(DialogAnswer::Name(name.to_owned())));
    }

    #[track_caller]
    fn add_part(&mut self, kind: &str) {
        let component = Box::new((**self.state.view().catalog.component(kind).unwrap()).clone());
        self.apply(SheetCommand::AddPart { component, at: [0.0, 0.0] });
    }

    fn sheet(&self) -> &Sheet {
        &self.state.editor().design().sheet
    }

    fn parts(&self) -> Vec<&str> {
        self.sheet().parts.keys().map(|name| &**name).collect()
    }

    fn has_told(&self, text: &str) -> bool {
        self.state.notices().all().iter().any(|notice| notice.text.contains(text))
    }

    fn file(&self, path: &str) -> Location {
        Location::File(self.root.join(path))
    }

    fn read(&self, path: &str) -> String {
        self.file(path).read_text().unwrap().to_string()
    }

    fn write(&self, path: &str, text: &str) {
        write_atomically(&self.root.join(path), text.as_bytes()).unwrap();
    }
}
