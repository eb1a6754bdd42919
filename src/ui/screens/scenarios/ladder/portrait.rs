//! A rival's name and pictures.

use std::sync::Arc;

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, Vec2, pos2};

use crate::app::ModelView;
use crate::base::{Diagnostic, Diagnostics, Name};
use crate::game::CompiledRover;
use crate::meshes::{TeamStyle, portrait, skin_of};
use crate::ui::theme;
use crate::ui::widgets::icons;
use crate::workspace::{Location, Workspace};

const SMALL_PIXELS: [u32; 2] = [120, 80];
const LARGE_PIXELS: [u32; 2] = [600, 400];

/// Each picture is drawn when it is first shown.
pub struct RivalPortrait {
    pub name: Name,
    /// Or why it can't be played.
    pub build: Result<Arc<CompiledRover>, Diagnostic>,
    workspace: Workspace,
    small: Option<TextureHandle>,
    large: Option<TextureHandle>,
}

impl RivalPortrait {
    pub fn new(model: &mut ModelView, file: &Location) -> Self {
        let build = CompiledRover::load(model.library, model.catalog, file);
        let build = build.map_err(|Diagnostics(mut problems)| problems.swap_remove(0));
        let name = build.as_ref().map_or_else(|_| file.stem().into(), |build| build.design().name.clone());
        Self { name, build, workspace: model.library.workspace.clone(), small: None, large: None }
    }

    /// As large as fits in the middle of `rect`.
    pub fn paint(&mut self, painter: &Painter, rect: Rect) {
        let Ok(build) = &self.build else {
            let icon = Rect::from_center_size(rect.center(), Vec2::splat(rect.height().min(48.0) * 0.6));
            return icons::paint(painter, icon, "error", theme::ERROR);
        };
        let is_small = rect.height() <= SMALL_PIXELS[1] as f32;
        let (texture, pixels) =
            if is_small { (&mut self.small, SMALL_PIXELS) } else { (&mut self.large, LARGE_PIXELS) };
        let texture = texture.get_or_insert_with(|| {
            let skin = skin_of(build.brain.analysis.sources.root(), &self.workspace);
            let picture = portrait(&[(&build.rig, skin)], TeamStyle::of(&self.name, None).colour, pixels);
            // Shrinking has mixed its edges with clear black, which is what premultiplying does.
            let image = ColorImage::from_rgba_premultiplied(pixels.map(|side| side as usize), picture.as_raw());
            painter.ctx().load_texture(&*self.name, image, TextureOptions::LINEAR)
        });
        let size = texture.resolution_vec2() * (rect.size() / texture.resolution_vec2()).min_elem();
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(texture.id(), Rect::from_center_size(rect.center(), size), whole, Color32::WHITE);
    }
}
