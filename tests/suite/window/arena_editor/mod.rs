//! The arena editor.

mod building;
mod keeping;
mod maps;
mod missions;
mod monkey;

use egui::{Key, Modifiers, PointerButton, Pos2};
use roverwire::design::{ArenaPlan, Scenario};
use roverwire::game::CompiledScenario;
use roverwire::workspace::{Library, Location, Workspace};

use super::player::Player;
use crate::support::STOCK;

impl Player {
    /// In the editor, on a new scenario.
    fn designing(name: &str) -> Self {
        let mut player = Self::with(&[]);
        player.click("Editor");
        player.click("New scenario");
        player.enter(name);
        player
    }

    /// In the editor, on the first of `files`.
    fn editing(files: &[(&str, &str)]) -> Self {
        let mut player = Self::with(files);
        player.click("Edit");
        player
    }

    fn rules(&self) -> &Scenario {
        self.design().scenario().unwrap()
    }

    fn arena(&self) -> &ArenaPlan {
        &self.rules().arena
    }

    fn on_ground(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.app().spot_in_editor(glam::vec2(x, y)).unwrap()
    }

    fn click_ground(&mut self, at: [f32; 2]) {
        self.click_at(self.on_ground(at), PointerButton::Primary);
    }

    fn drag_ground(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.drag_between(self.on_ground(from), self.on_ground(to));
    }

    /// Holds the brush down at one place.
    fn brush(&mut self, tool: &str, at: [f32; 2], frames: usize) {
        self.click(tool);
        let spot = self.on_ground(at);
        self.move_to(spot);
        self.button(spot, PointerButton::Primary, true);
        self.harness.run_steps(frames);
        self.button(spot, PointerButton::Primary, false);
        self.settle();
    }

    fn add_hills(&mut self) {
        self.click("Terrain");
        self.click("Add hills");
    }

    fn undo(&mut self) {
        self.press(Modifiers::COMMAND, Key::Z);
    }

    fn save(&mut self) {
        self.press(Modifiers::COMMAND, Key::S);
    }

    /// A scenario as a match would load it from the disk.
    fn saved(&self, name: &str) -> CompiledScenario {
        let file = Location::at(self.path(&format!("scenarios/{name}.scenario")));
        CompiledScenario::load(&mut Library::new(Workspace::at(self.path(""))), &STOCK, &file).unwrap()
    }

    fn saved_height(&self, name: &str, [x, y]: [f32; 2]) -> f32 {
        self.saved(name).ground.unwrap().under(glam::vec2(x, y)).height
    }
}
