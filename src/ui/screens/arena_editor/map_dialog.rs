//! The dialog that imports and exports the ground's maps.

use egui::Ui;

use super::edited_arena::EditedArena;
use super::ground::{EditedGround, MapId};
use super::revise;
use crate::app::EditContext;
use crate::base::Diagnostic;
use crate::game::slope_map;
use crate::platform::StoragePath;
use crate::ui::theme;
use crate::ui::widgets::recent::recent;
use crate::ui::widgets::{self, form, modal, problems};
use crate::workspace::{Location, export_image};

/// In the workspace. A file's name alone means a file there.
const FOLDER: &str = "maps";

/// Which image of the ground is imported or exported.
#[derive(Clone, Copy, PartialEq)]
pub enum ImageKind {
    Map(MapId),
    Slopes,
}

impl ImageKind {
    fn name(&self) -> String {
        match self {
            Self::Map(MapId::Heights) => "heights".to_owned(),
            Self::Map(MapId::Blend(layer)) => format!("blend of layer {}", layer + 1),
            Self::Slopes => "slopes".to_owned(),
        }
    }

    fn usual_file(&self, scenario: &str) -> String {
        format!("{scenario}_{}.png", self.name().replace(' ', "_"))
    }
}

/// Asks for a [`ImageKind`] and a file, and then imports or exports it.
pub struct MapDialog {
    is_import: bool,
    image_kind: ImageKind,
    file: String,
    /// Why the last try failed.
    problem: Option<Diagnostic>,
}

impl MapDialog {
    pub fn new(is_import: bool, image_kind: ImageKind, scenario: &str) -> Self {
        Self { is_import, image_kind, file: image_kind.usual_file(scenario), problem: None }
    }

    pub fn of_dropped(file: &StoragePath) -> Self {
        Self { file: file.display().to_string(), ..Self::new(true, ImageKind::Map(MapId::Heights), "") }
    }

    /// Returns whether it has closed.
    pub fn show(&mut self, ui: &Ui, context: &mut EditContext, edited_arena: &EditedArena) -> bool {
        let Some(edited_ground) = &edited_arena.edited_ground else { return true };
        let shown = modal::new("transfer").show(ui.ctx(), |ui| {
            ui.set_width(460.0);
            ui.heading(if self.is_import { "Import a map" } else { "Export a map" });
            self.fields(ui, context, edited_ground);
            let file = self.file.trim();
            let path = context.workspace.path(FOLDER, file).unwrap_or_else(|| context.workspace.given_path(file));
            widgets::note(ui, &format!("`{}`", path.display()));
            let replaces = !self.is_import && path.is_file();
            if replaces {
                problems::line(ui, ("warning", theme::WARNING), "There is such a file already.", None);
            }
            problems::show_each(ui, &self.problem);
            let (icon, label) = match (self.is_import, replaces) {
                (true, _) => ("import", "Import"),
                (false, false) => ("export", "Export"),
                (false, true) => ("export", "Replace it"),
            };
            match modal::buttons(ui, &[(icon, label, !file.is_empty())]) {
                Some(0) => {
                    self.problem = self.carry_out(ui, context, edited_arena, edited_ground, path).err();
                    self.problem.is_none()
                }
                pressed => pressed.is_some(),
            }
        });
        shown.inner || shown.should_close()
    }

    fn fields(&mut self, ui: &mut Ui, context: &EditContext, edited_ground: &EditedGround) {
        let maps = [MapId::Heights].into_iter().chain((1..edited_ground.ground_maps.layers.len()).map(MapId::Blend));
        let before = self.image_kind;
        let scenario = context.editor.file.location.stem().to_owned();
        let options = maps.map(ImageKind::Map).chain((!self.is_import).then_some(ImageKind::Slopes));
        form::choice(ui, "Map", &mut self.image_kind, options, ImageKind::name);
        if self.file == before.usual_file(&scenario) {
            self.file = self.image_kind.usual_file(&scenario);
        }
        let edit = widgets::text_box(&mut self.file).desired_width(f32::INFINITY);
        if widgets::field(ui, "File", |ui| ui.add(edit).accessible_name("File")).0.changed()
            || before != self.image_kind
        {
            self.problem = None;
        }
        if self.is_import {
            let files = recent(ui, FOLDER, || context.workspace.own_files(FOLDER, "png"));
            if !files.is_empty() {
                let names = files.iter().map(|file| file.file_name().to_owned());
                let pick = |ui: &mut Ui| {
                    widgets::choose(ui, "In the folder", &self.file, "choose…", names.map(|name| (name.clone(), name)))
                };
                if let Some(file) = widgets::field(ui, "In the folder", pick).0 {
                    self.file = file;
                    self.problem = None;
                }
            }
            let [width, height] = edited_ground.ground_maps.heights.points().to_array();
            let wanted = format!("A grey PNG of {width}×{height} pixels, with north at the top.");
            widgets::note(ui, &format!("{wanted} You can also drop one on the window."));
        }
    }

    fn carry_out(
        &self,
        ui: &Ui,
        context: &mut EditContext,
        edited_arena: &EditedArena,
        edited_ground: &EditedGround,
        path: StoragePath,
    ) -> Result<(), Diagnostic> {
        let ground_maps = &edited_ground.ground_maps;
        let image = match self.image_kind {
            ImageKind::Map(id) if self.is_import => {
                let map =
                    Location::File(path).import_map(&[ground_maps.heights.points(), ground_maps.map(id).points()])?;
                revise::rules(ui, context, |rules| id.store(rules, map));
                return Ok(());
            }
            ImageKind::Map(id) => ground_maps.map(id).image(),
            ImageKind::Slopes => slope_map(&edited_arena.terrain, &edited_ground.ground).into(),
        };
        export_image(&path, &image)?;
        context.commands.inform(format!("Saved {}", path.display()));
        Ok(())
    }
}
