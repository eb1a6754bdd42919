//! Whole frames, drawn on the graphics adapter. The processor and the adapter take turns, where a window overlaps them.

use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers};
use roverwire::catalog::Catalog;
use roverwire::render::OffscreenRenderer;
use roverwire::workspace::Location;

use super::window::Window;
use super::{designs, report, seconds};

const FRAMES: usize = 300;
const WARM_UP_FRAMES: usize = 10;

fn stock_scenario(folder: &Path, name: &str) -> PathBuf {
    let (stock, path) = (Location::stock("scenarios", name).unwrap(), folder.join("scenarios").join(name));
    stock.copy_own_folder(&Location::at(path.clone())).unwrap();
    roverwire::workspace::write_atomically(&path.as_path().into(), &stock.read_bytes().unwrap()).unwrap();
    path
}

pub fn run(_: &Catalog) {
    match OffscreenRenderer::open() {
        Ok(offscreen) => println!("  on {}", offscreen.adapter()),
        Err(problem) => return println!("  {problem}"),
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let cases: [(&str, PathBuf, &[Key]); 6] = [
        ("a duel with live wires", stock_scenario(folder, "duel.scenario"), &[Key::F5, Key::F6]),
        ("the last mission", stock_scenario(folder, "campaign_5.scenario"), &[Key::F5]),
        ("a canvas of 5,000 parts", designs::flat(folder, 5000), &[]),
        ("371 rovers", designs::crowd(folder, 371), &[Key::F5]),
        ("3,710 rovers", designs::crowd(folder, 3710), &[Key::F5]),
        ("37,100 rovers, paused", designs::crowd(folder, 37_100), &[Key::F5, Key::P]),
    ];
    for (what, file, keys) in cases {
        for (scale, name) in [(1, "1080p"), (2, "4K")] {
            let (offscreen, mut window) = (OffscreenRenderer::open().unwrap(), Window::on(folder));
            window.scale = scale as f32;
            window.app.open(file.clone()).unwrap();
            let mut draw = |events: Vec<Event>| {
                let output = window.output(events);
                offscreen.draw(&window.ctx, output, [1920 * scale, 1080 * scale]).unwrap();
            };
            for &key in keys {
                draw(Window::keystroke(Modifiers::NONE, key));
                for _ in 0..WARM_UP_FRAMES {
                    draw(Vec::new());
                }
            }
            for _ in 0..WARM_UP_FRAMES {
                draw(Vec::new());
            }
            let mut frames: Vec<f64> = (0..FRAMES).map(|_| seconds(|| draw(Vec::new())) * 1e3).collect();
            assert!(keys.is_empty() || window.app.game().is_some(), "{what}");
            frames.sort_by(f64::total_cmp);
            report(&format!("{what}, {name}: median"), frames[FRAMES / 2], "ms a frame");
            report(&format!("{what}, {name}: slowest"), frames[FRAMES - 1], "ms a frame");
        }
    }
}
