//! The processor's share of a frame at 1920 by 1080: the whole interface and its tessellation, but no GPU.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2};
use roverwire::catalog::Catalog;
use roverwire::design::DesignKind;
use roverwire::game::{Game, Snapshot};
use roverwire::render::{Camera, Interpolation, MatchScene, Sensors, Textures};
use roverwire::ui::App;
use roverwire::workspace::{Location, OpenFile, Workspace};

use super::{designs, median, report, report_time, seconds, stock_setup};

/// About the middle of the canvas.
const MIDDLE: Pos2 = pos2(850.0, 500.0);

pub struct Window {
    pub ctx: egui::Context,
    pub app: App,
    /// Pixels to a point.
    pub scale: f32,
    frames: u32,
}

impl Window {
    pub fn on(workspace: &std::path::Path) -> Self {
        let ctx = egui::Context::default();
        App::apply_theme(&ctx);
        Self { ctx, app: App::new(Workspace::at(workspace)).unwrap(), scale: 1.0, frames: 0 }
    }

    pub fn output(&mut self, events: Vec<Event>) -> egui::FullOutput {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_max(Pos2::ZERO, pos2(1920.0, 1080.0)));
        let mut input =
            RawInput { screen_rect, time: Some(f64::from(self.frames) / 60.0), events, ..RawInput::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(self.scale);
        self.ctx.run_ui(input, |ui| self.app.show(ui))
    }

    pub fn frame(&mut self, events: Vec<Event>) -> egui::PlatformOutput {
        let mut output = self.output(events);
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        output.platform_output
    }

    pub fn keystroke(modifiers: Modifiers, key: Key) -> Vec<Event> {
        [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into()
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.frame(Self::keystroke(modifiers, key));
        // What the key asks of the top bar shows in the next frame.
        self.frame(Vec::new());
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) {
        self.frame(vec![
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE },
        ]);
    }
}

pub fn run(catalog: &Catalog) {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on(folder.path());
    report_time("frame of the first screen", 101, || window.frame(Vec::new()));

    let mut throttles = (1..).map(|step| 1.0 - f64::from(step) / 100.0);
    let brawler = Location::stock("rovers", "brawler.rover").unwrap().read_text().unwrap();
    let file = folder.path().join("edited.rover");
    std::fs::write(&file, &brawler).unwrap();
    window.app.open(file.clone()).unwrap();
    let rerun = median(11, || {
        std::fs::write(
            &file,
            brawler.replacen("throttle = 1.0", &format!("throttle = {}", throttles.next().unwrap()), 1),
        )
        .unwrap();
        let before = window.app.design().clone();
        // The next frame is the one that looks at the file.
        window.frames += 60;
        let spent = seconds(|| window.key(Modifiers::NONE, Key::F5));
        assert!(*window.app.game().unwrap().setup().builds[0].design() != before);
        spent
    });
    report("two frames that take in an edit and start the match again", rerun * 1e3, "ms");
    window.key(Modifiers::NONE, Key::F6);
    report_time("frame of a match with live wires", 201, || window.frame(Vec::new()));
    let flat = designs::flat(folder.path(), 5000);
    window.app.open(flat.clone()).unwrap();
    window.frame(vec![Event::PointerMoved(MIDDLE)]);
    for (view, zoom) in [
        ("all in view", 1.0),
        ("zoomed in 3 times", 3.0),
        ("zoomed in 6 times", 2.0),
        ("zoomed in 12 times", 2.0),
        ("zoomed in 24 times", 2.0),
    ] {
        window.frame(vec![Event::Zoom(zoom)]);
        report_time(&format!("canvas frame, 5,000 parts, {view}"), 61, || window.frame(Vec::new()));
    }

    window.key(Modifiers::COMMAND, Key::A);
    let before = window.app.design().clone();
    let mut dragging = 0.0;
    // The first drag that starts on a part's title moves them all.
    for grip in (0..40u8).map(|step| MIDDLE + egui::vec2(f32::from(step % 8) * 37.0, f32::from(step / 8) * 29.0)) {
        window.button(grip, true);
        let mut steps = (10..=40u8).map(|step| vec![Event::PointerMoved(grip + egui::Vec2::splat(step.into()))]);
        dragging = median(31, || seconds(|| window.frame(steps.next().unwrap())));
        window.button(grip + egui::Vec2::splat(40.0), false);
        if window.app.design().sheet.parts != before.sheet.parts
            && window.app.design().sheet.wires == before.sheet.wires
        {
            break;
        }
        window.key(Modifiers::NONE, Key::Escape);
        window.key(Modifiers::COMMAND, Key::A);
    }
    assert!(*window.app.design() != before, "no drag moved anything");
    report("frame while all 5,000 parts are dragged", dragging * 1e3, "ms");
    let mut keys = [Key::Z, Key::Y].into_iter().cycle();
    report_time("two frames that take in a move of all 5,000 parts", 11, || {
        window.key(Modifiers::COMMAND, keys.next().unwrap())
    });

    window.key(Modifiers::COMMAND, Key::Y);
    let mut saving = vec![seconds(|| window.frame(Window::keystroke(Modifiers::COMMAND, Key::S)))];
    saving.extend((0..120).map(|_| seconds(|| window.frame(Vec::new()))));
    assert!(*OpenFile::open(Location::at(flat), DesignKind::Rover).unwrap().design() != before.into());
    report("slowest frame while 5,000 parts are saved", saving.into_iter().fold(0.0, f64::max) * 1e3, "ms");

    window.app.open(designs::crowd(folder.path(), 37_100)).unwrap();
    window.key(Modifiers::NONE, Key::F5);
    let mut frames: Vec<f64> = (0..300).map(|_| seconds(|| window.frame(Vec::new())) * 1e3).collect();
    assert!(window.app.game().unwrap().state().tick > 30);
    frames.sort_by(f64::total_cmp);
    report("frame of a match of 37,100, the median", frames[150], "ms");
    report("the same, the longest of 300", frames[299], "ms");

    for count in [371, 10_000] {
        let mut game = Game::new(stock_setup(catalog, "swarm", &["brawler"], count), 1).unwrap();
        let (terrain, mut snapshot) = (game.state().world.terrain().clone(), Snapshot::default());
        let mut match_scene =
            MatchScene::new(game.setup().clone(), &terrain, &mut Textures::new(Workspace::stock_only()), &[]);
        for tick in 1..=60 {
            game.run_until(tick);
            match_scene.absorb(game.effects(), game.state().world.shots(), tick);
        }
        let mut camera =
            Camera { target: glam::Vec3::ZERO, yaw: std::f32::consts::FRAC_PI_2, pitch: 0.72, distance: 0.0 };
        camera.distance = camera.distance_to_fit(terrain.half_size(), 16.0 / 9.0);
        report_time(&format!("snapshot and 3D frame, {count} rovers in view"), 21, || {
            game.take_snapshot(&mut snapshot);
            match_scene.frame(
                Interpolation { before: &snapshot, now: &snapshot, blend: 0.5 },
                camera,
                16.0 / 9.0,
                None,
                Sensors::Nobody,
            )
        });
    }
}
