//! Buildings that the player has saved for reuse. A scenario takes a copy, and never names the file.

use super::{Location, Workspace, write_new};
use crate::base::{Diagnostic, Name};
use crate::design::{BuildingPlan, free_name};

const FOLDER: &str = "buildings";
const EXTENSION: &str = "building";

impl Workspace {
    pub fn buildings(&self) -> Vec<Location> {
        self.own_files(FOLDER, EXTENSION)
    }

    /// Saves under a name like `title` that no other has, and returns that name.
    pub fn save_building(&self, title: &str, building: &BuildingPlan) -> Result<Name, Diagnostic> {
        let place = |name: &str| self.own_path(FOLDER, &format!("{name}.{EXTENSION}"));
        let name =
            free_name(&super::file_stem_for(title, EXTENSION), |name| place(name).is_ok_and(|path| path.exists()));
        let path = place(&name)?;
        write_new(&path, BuildingPlan { at: glam::Vec2::ZERO, ..building.clone() }.to_text().as_bytes())?;
        Ok(name)
    }
}

impl Location {
    pub fn read_building(&self) -> Result<BuildingPlan, Diagnostic> {
        BuildingPlan::read(&self.read_text()?).map_err(|problem| problem.in_file(self))
    }
}
