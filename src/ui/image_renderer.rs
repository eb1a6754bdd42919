//! Pictures of a match or of a diagram, drawn as the window draws them, with no window.

use egui::{Pos2, RawInput, Rect, Ui, vec2};

use crate::base::{Diagnostic, RoverId, TICK_SECONDS, limits};
use crate::game::Game;
use crate::render::{MatchScene, OffscreenRenderer, Textures};
use crate::runner::Playback;
use crate::ui::arena::display::MatchDisplay;
use crate::ui::arena::hud;
use crate::ui::arena::view::{ArenaView, Viewpoint};
use crate::ui::{canvas, theme};
use crate::wiring::Analysis;
use crate::workspace::Workspace;

use image::RgbaImage;

/// Ticks before a picture whose explosions and beams are still in it.
const RUN_UP_TICKS: u32 = 60;

/// Draws matches and diagrams into images, through an [`OffscreenRenderer`].
pub struct ImageRenderer {
    offscreen: OffscreenRenderer,
    ctx: egui::Context,
    size: [u32; 2],
    seconds: f64,
}

/// How a match is filmed.
#[derive(Clone, Copy)]
pub struct FilmSettings {
    pub viewpoint: Viewpoint,
    pub follow: Option<RoverId>,
    pub shows_sensors: bool,
    pub first_tick: u32,
    pub ticks_apart: u32,
    pub frames: u32,
}

impl ImageRenderer {
    pub fn new(size: [u32; 2]) -> Result<Self, Diagnostic> {
        let ctx = egui::Context::default();
        theme::apply(&ctx);
        Ok(Self { offscreen: OffscreenRenderer::open()?, ctx, size, seconds: 0.0 })
    }

    fn frame(&mut self, seconds: f32, show: impl FnMut(&mut Ui)) -> egui::FullOutput {
        self.seconds += f64::from(seconds);
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(self.size[0] as f32, self.size[1] as f32)));
        self.ctx.run_ui(
            RawInput { screen_rect, time: Some(self.seconds), predicted_dt: seconds, ..RawInput::default() },
            show,
        )
    }

    /// Overlays learn their size in the first frames that they are in, so those are not kept.
    fn warm_up(&mut self, mut show: impl FnMut(&mut Ui)) {
        for _ in 0..2 {
            let mut output = self.frame(0.25, &mut show);
            self.offscreen.upload_textures(&mut output.textures_delta);
        }
    }

    /// The size at which a diagram's text is as large as on the canvas, if an image can be that large.
    pub fn size_for(analysis: &Analysis) -> [u32; 2] {
        let size = canvas::Geometry::of(analysis).bounds().size() + egui::Vec2::splat(60.0);
        let size = size * (limits::TEXTURE_SIDE as f32 / size.max_elem()).min(1.0);
        [size.x, size.y].map(|side| (side as u32).max(64))
    }

    pub fn diagram(&mut self, analysis: &Analysis) -> Result<RgbaImage, Diagnostic> {
        self.warm_up(|ui| canvas::paint_whole_sheet(ui, analysis));
        let output = self.frame(0.25, |ui| canvas::paint_whole_sheet(ui, analysis));
        self.offscreen.render(&self.ctx, output, self.size)
    }

    pub fn film(
        &mut self,
        game: Game,
        workspace: &Workspace,
        shot: FilmSettings,
        mut take: impl FnMut(RgbaImage) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut textures = Textures::new(workspace.clone());
        let mut playback = Playback::new(game, None)?;
        let mut display = MatchDisplay::new(playback.game(), &mut textures, &[]);
        textures.take_problems().into_iter().next().map_or(Ok(()), Err)?;
        playback.paused = true;
        playback.jump(shot.first_tick.saturating_sub(RUN_UP_TICKS));
        for _ in playback.tick()..shot.first_tick {
            playback.step(&mut display);
        }
        let mut view = ArenaView::default();
        view.look_from(shot.viewpoint);
        view.selected = shot.follow;
        view.shows_sensors = shot.shows_sensors;
        let mut show = |ui: &mut Ui, playback: &Playback, scene: &MatchScene| {
            let rect = ui.max_rect();
            view.show(ui, "film", rect, playback, scene);
            hud::show(ui, rect, playback, scene);
        };
        self.warm_up(|ui| show(ui, &playback, &display.scene));
        for _ in 0..shot.frames {
            let output = self.frame(shot.ticks_apart as f32 * TICK_SECONDS, |ui| show(ui, &playback, &display.scene));
            take(self.offscreen.render(&self.ctx, output, self.size)?)?;
            for _ in 0..shot.ticks_apart {
                playback.step(&mut display);
            }
            if playback.over_for().is_some_and(|seconds| seconds > 1.5) {
                break;
            }
        }
        Ok(())
    }
}
