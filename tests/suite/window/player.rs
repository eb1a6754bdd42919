//! A player at the window.

use std::path::PathBuf;
use std::rc::Rc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use roverwire::design::{Design, Sheet};
use roverwire::render::OffscreenRenderer;
use roverwire::ui::App;
use roverwire::workspace::Workspace;
use tempfile::TempDir;

pub struct Player {
    pub harness: Harness<'static, App>,
    folder: TempDir,
    offscreen: Option<Rc<OffscreenRenderer>>,
}

/// Hands every frame's fonts to the offscreen renderer, if there is one.
struct Fonts(Option<Rc<OffscreenRenderer>>);

impl egui_kittest::TestRenderer for Fonts {
    fn handle_delta(&mut self, changes: &mut egui::TexturesDelta) {
        if let Some(offscreen) = &self.0 {
            offscreen.upload_textures(changes);
        }
        changes.clear();
    }
}

/// The harness keeps a margin, which the real window doesn't have.
fn show(ui: &mut egui::Ui, app: &mut App) {
    let window = ui.ctx().content_rect();
    let mut whole = ui.new_child(egui::UiBuilder::new().max_rect(window));
    whole.set_clip_rect(window);
    app.update(ui.ctx());
    app.show(&mut whole);
}

impl Player {
    /// A window of this size on a workspace that holds `files`, open on the first of them unless that has no name.
    pub fn at(size: Vec2, files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (path, text) in files.iter().filter(|(path, _)| !path.is_empty()) {
            let path = folder.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        Self::in_folder(size, folder, files.first().map(|(path, _)| *path).filter(|path| !path.is_empty()))
    }

    fn in_folder(size: Vec2, folder: TempDir, file: Option<&str>) -> Self {
        let mut app = App::new(Workspace::at(folder.path())).unwrap();
        if let Some(path) = file {
            app.open(folder.path().join(path)).unwrap();
        }
        let offscreen = std::env::var_os("ROVERWIRE_SHOTS").map(|_| Rc::new(OffscreenRenderer::open().unwrap()));
        let builder = Harness::builder().with_size(size).with_step_dt(1.0 / 30.0).with_context_setup(App::apply_theme);
        let mut player =
            Self { harness: builder.renderer(Fonts(offscreen.clone())).build_ui_state(show, app), folder, offscreen };
        player.settle();
        player
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        Self::at(vec2(1400.0, 900.0), files)
    }

    /// Stops the program with no warning, and starts it again.
    pub fn restart(self) -> Self {
        drop(self.harness);
        Self::in_folder(vec2(1400.0, 900.0), self.folder, None)
    }

    pub fn open(&mut self, file: &str) {
        let path = self.path(file);
        self.harness.state_mut().open(path).unwrap();
        self.settle();
    }

    /// Saves a picture of the window, if pictures are wanted.
    pub fn shot(&mut self, name: &str) {
        let (Some(offscreen), Some(folder)) = (&self.offscreen, std::env::var_os("ROVERWIRE_SHOTS")) else { return };
        let ctx = &self.harness.ctx;
        let size = (ctx.content_rect().size() * ctx.pixels_per_point()).round();
        let picture = offscreen.render(ctx, self.harness.output().clone(), [size.x as u32, size.y as u32]).unwrap();
        picture.save(PathBuf::from(folder).join(format!("{name}.png"))).unwrap();
    }

    /// Waits for up to a minute of the window's time.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        for _ in 0..600 {
            if holds(self) {
                return self.settle();
            }
            self.settle();
        }
        self.shot("stuck");
        panic!("it never came");
    }

    /// What eframe does in place of a frame while the window is minimised. Returns what the window asks for.
    pub fn while_minimised(&mut self, events: &[egui::ViewportEvent]) -> Vec<egui::ViewportCommand> {
        let mut input = egui::RawInput::default();
        let window = egui::ViewportInfo { minimized: Some(true), events: events.to_vec(), ..Default::default() };
        input.viewports.insert(egui::ViewportId::ROOT, window);
        let output = self.harness.ctx.clone().run_logic(&input, |ctx| self.harness.state_mut().update(ctx));
        output.viewport_commands.into_values().flatten().collect()
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    pub fn design(&self) -> &Design {
        self.app().design()
    }

    pub fn sheet(&self) -> &Sheet {
        &self.design().sheet
    }

    /// Each as "from > to".
    pub fn wires(&self) -> Vec<String> {
        self.sheet().wires.iter().map(|wire| format!("{} > {}", wire.from, wire.to)).collect()
    }

    pub fn parts(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.sheet().parts.keys().map(|name| &**name).collect();
        names.sort_unstable();
        names
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(3);
    }

    /// Long enough for two clicks not to be a double click, and for files to be looked at again.
    pub fn wait(&mut self) {
        self.harness.run_steps(22);
    }

    pub fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The middle of what has this name. Of several, it is the one on top.
    pub fn spot(&self, name: &str) -> Pos2 {
        self.harness
            .query_all_by_label(name)
            .last()
            .unwrap_or_else(|| panic!("nothing on screen is called `{name}`"))
            .rect()
            .center()
    }

    /// A point of the canvas, from (0, 0) at its top left to (1, 1).
    pub fn on_canvas(&self, x: f32, y: f32) -> Pos2 {
        self.harness.get_by_label("Canvas").rect().lerp_inside(vec2(x, y))
    }

    pub fn move_to(&mut self, pos: Pos2) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.step();
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        self.harness.step();
    }

    fn tap(&mut self, pos: Pos2, button: PointerButton) {
        self.move_to(pos);
        self.button(pos, button, true);
        self.button(pos, button, false);
    }

    pub fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        self.tap(pos, button);
        self.settle();
    }

    pub fn click_with(&mut self, modifiers: Modifiers, pos: Pos2, button: PointerButton) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.click_at(pos, button);
        self.send(Event::ModifiersChanged(Modifiers::NONE));
    }

    /// Clicks what has `text` in its name.
    pub fn click_on(&mut self, text: &str) {
        let spot = self.harness.query_all_by_label_contains(text).last().unwrap().rect().center();
        self.click_at(spot, PointerButton::Primary);
    }

    pub fn click(&mut self, name: &str) {
        self.click_at(self.spot(name), PointerButton::Primary);
    }

    pub fn double_click(&mut self, name: &str) {
        self.wait();
        self.tap(self.spot(name), PointerButton::Primary);
        self.click(name);
    }

    /// Drags, and keeps the button down.
    pub fn carry(&mut self, from: Pos2, to: Pos2) {
        self.move_to(from);
        self.button(from, PointerButton::Primary, true);
        for share in [0.5, 0.9, 1.0] {
            self.move_to(from.lerp(to, share));
        }
    }

    pub fn drag_between(&mut self, from: Pos2, to: Pos2) {
        self.carry(from, to);
        self.button(to, PointerButton::Primary, false);
        self.settle();
    }

    pub fn drag(&mut self, from: &str, to: &str) {
        self.drag_between(self.spot(from), self.spot(to));
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    /// Types where the cursor is, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Replaces what is in a field.
    pub fn fill(&mut self, field: &str, text: &str) {
        self.click(field);
        self.press(Modifiers::COMMAND, Key::A);
        self.enter(text);
    }

    pub fn pick(&mut self, pull_down: &str, option: &str) {
        self.click(pull_down);
        self.click(option);
    }

    /// Finds a part in the palette, and drags it onto the canvas.
    pub fn drop_part(&mut self, title: &str, x: f32, y: f32) {
        self.fill("Search parts", title);
        self.drag_between(self.spot(title), self.on_canvas(x, y));
    }

    pub fn new_rover(&mut self, name: &str) {
        self.click("Vehicle");
        self.click("New rover");
        self.enter(name);
    }
}
