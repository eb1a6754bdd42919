//! Bundles in the window: exporting what is on screen, and importing what is dropped on it.

use crate::base::{Diagnostics, counted};
use crate::design::DesignKind;
use crate::sharing::{Bundle, Import, OnClash};
use crate::ui::app_state::AppState;
use crate::ui::shell::dialogs::Dialog;
use crate::workspace::Location;

const FOLDER: &str = "bundles";

impl AppState {
    /// The design being edited. A rover takes along the line-up's designs that are there to be built.
    pub fn export_design(&mut self) {
        let kind = self.editor().design().kind();
        let spares = self.lineup.iter().filter(|line| line.count == 0 && kind == DesignKind::Rover);
        let editors: Vec<usize> = [self.active()].into_iter().chain(spares.map(|line| line.editor)).collect();
        self.export(editors.into_iter().map(|editor| (self.editors[editor].file.location.clone(), kind)).collect());
    }

    /// Saves first, since a bundle holds files.
    pub fn export(&mut self, designs: Vec<(Location, DesignKind)>) {
        if !self.save_all() {
            return;
        }
        let workspace = self.library.workspace.clone();
        let path_of = |name: &str| workspace.own_path(FOLDER, &format!("{name}.{}", Bundle::EXTENSION));
        let name = crate::design::free_name(designs[0].0.stem(), |name| path_of(name).is_ok_and(|path| path.exists()));
        let saved =
            path_of(&name).and_then(|path| Bundle::of(&mut self.library, &designs)?.save_new(&path).map(|()| path));
        match saved {
            Ok(path) => self.say(format!("Exported {}", path.display())),
            Err(problem) => self.complain(problem),
        }
    }

    /// Imports at once, unless a name clashes.
    pub fn open_bundle(&mut self, location: &Location) -> Result<(), Diagnostics> {
        let bundle = Bundle::read(location)?;
        let import = Import::plan(&bundle, &self.library, OnClash::KeepBoth)?;
        if import.clashes().next().is_none() {
            return self.take_in(&import);
        }
        self.dialog = Some(Dialog::Clash { clashes: import.clashes().cloned().collect(), bundle });
        Ok(())
    }

    pub fn import(&mut self, bundle: &Bundle, on_clash: OnClash) -> Result<(), Diagnostics> {
        self.take_in(&Import::plan(bundle, &self.library, on_clash)?)
    }

    fn take_in(&mut self, import: &Import) -> Result<(), Diagnostics> {
        import.carry_out()?;
        self.follow_component_files();
        self.say(match import.file_count() {
            0 => "Everything in that bundle is here already.".to_owned(),
            files => format!("Imported {}.", counted(files, "file")),
        });
        let Some((kind, name)) = import.designs.first() else { return Ok(()) };
        let location = self.library.find(*kind, name, None)?;
        self.go_to(location, *kind)
    }
}
