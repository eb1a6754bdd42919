//! Brush strokes in the arena editor: the processor's share of each frame, as in `window`.

use egui::Event;
use glam::{UVec2, Vec2};
use roverwire::catalog::Catalog;
use roverwire::design::GreyMap;
use roverwire::workspace::export_image;

use super::window::Window;
use super::{report, seconds};

const POINTS: u32 = 1025;
const STROKE_FRAMES: u8 = 120;
const SCENARIO: &str = r#"starts = [{ at = [0.0, 0.0] }]
[arena]
size = [256.0, 256.0]
[arena.ground]
heights = "heights"
range = [-4.0, 12.0]
layers = [{ texture = "frost", tile = 9.0 }, { texture = "rock", tile = 6.0, blend = "heights" }]
"#;

impl Window {
    /// The middle of the control that has this name.
    fn find(&mut self, name: &str) -> egui::Pos2 {
        self.ctx.enable_accesskit();
        let tree = self.frame(Vec::new()).accesskit_update.unwrap();
        self.ctx.disable_accesskit();
        let bounds = tree.nodes.iter().find(|(_, node)| node.label() == Some(name)).and_then(|(_, node)| node.bounds());
        let bounds = bounds.unwrap_or_else(|| panic!("nothing is called `{name}`"));
        egui::pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0)
    }

    fn click(&mut self, name: &str) {
        let spot = self.find(name);
        for pressed in [true, false] {
            self.button(spot, pressed);
        }
        self.frame(Vec::new());
    }

    /// The seconds of every frame of one stroke, from the press to the frame after the release.
    fn stroke(&mut self) -> Vec<f64> {
        let before = self.app.design().clone();
        let spot = |frame: u8| self.app.spot_in_editor(Vec2::from_angle(f32::from(frame) / 60.0) * 60.0).unwrap();
        let spots: Vec<_> = (0..STROKE_FRAMES).map(spot).collect();
        let mut frames = vec![seconds(|| self.button(spots[0], true))];
        frames.extend(spots.iter().map(|&spot| seconds(|| self.frame(vec![Event::PointerMoved(spot)]))));
        frames.push(seconds(|| self.button(spots[spots.len() - 1], false)));
        frames.push(seconds(|| self.frame(Vec::new())));
        assert!(*self.app.design() != before, "the stroke changed nothing");
        frames
    }
}

pub fn run(_: &Catalog) {
    let folder = tempfile::tempdir().unwrap();
    let rolling =
        |point: UVec2| (26_000.0 + 12_000.0 * (point.x as f32 / 40.0).sin() * (point.y as f32 / 55.0).cos()) as u16;
    export_image(&folder.path().join("heights.png").into(), &GreyMap::new(UVec2::splat(POINTS), rolling).image())
        .unwrap();
    std::fs::write(folder.path().join("wide.scenario"), SCENARIO).unwrap();
    let mut window = Window::on(folder.path());
    window.app.open(folder.path().join("wide.scenario")).unwrap();
    for name in ["Editor", "Terrain"] {
        window.click(name);
    }
    // The second is the widest that the editor offers here.
    for radius in [8, 43] {
        window.click("Radius");
        window.key(egui::Modifiers::COMMAND, egui::Key::A);
        window.frame(vec![Event::Text(radius.to_string())]);
        window.key(egui::Modifiers::NONE, egui::Key::Enter);
        for tool in ["Raise", "Smooth", "Paint"] {
            window.click(tool);
            let mut frames = window.stroke();
            frames.sort_by(f64::total_cmp);
            let what = format!("{tool}, {} points across, on 1025 by 1025", 8 * radius);
            report(&format!("{what}: median"), frames[frames.len() / 2] * 1e3, "ms a frame");
            report(&format!("{what}: slowest"), frames[frames.len() - 1] * 1e3, "ms a frame");
        }
    }
}
