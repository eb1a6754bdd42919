//! The scene and the sounds of a match that is being played.

use std::time::Duration;

use egui::Ui;

use crate::base::Name;
use crate::game::{Game, Snapshot};
use crate::render::{Interpolation, MatchScene, Textures};
use crate::runner::{Playback, Viewer};
use crate::ui::sound::SoundCue;
use crate::world::Effect;

/// What shows a [`Playback`]: its scene, with the effects that are in it, and its sounds.
pub struct MatchDisplay {
    pub scene: MatchScene,
    /// What there was to hear since the last frame.
    pub cues: Vec<SoundCue>,
}

impl Viewer for MatchDisplay {
    fn clear_effects(&mut self) {
        self.scene.clear_effects();
    }

    fn show_effects(&mut self, effects: &[Effect], now: &Snapshot) {
        self.scene.absorb(effects, &now.shots, now.tick);
        self.cues.extend(effects.iter().filter_map(SoundCue::of));
    }
}

/// The moment that a [`Playback`] is at, between two ticks.
pub fn interpolation(playback: &Playback) -> Interpolation<'_> {
    let (before, now, blend) = playback.snapshots();
    Interpolation { before, now, blend }
}

impl MatchDisplay {
    /// `team_textures` go by the rows of the line-up.
    pub fn new(game: &Game, textures: &mut Textures, team_textures: &[Option<Name>]) -> Self {
        Self {
            scene: MatchScene::new(game.setup().clone(), game.state().world.terrain(), textures, team_textures),
            cues: Vec::new(),
        }
    }

    /// Plays the ticks that this frame's time is worth.
    pub fn advance(&mut self, ui: &Ui, playback: &mut Playback) {
        let seconds = ui.input(|input| input.stable_dt);
        self.advance_with(ui.ctx(), playback, |playback, display| playback.advance(seconds, display));
    }

    /// As [`Self::advance`], while the window is hidden.
    pub fn advance_hidden(&mut self, ctx: &egui::Context, playback: &mut Playback, elapsed: Duration) {
        self.advance_with(ctx, playback, |playback, display| playback.advance_hidden(elapsed.as_secs_f32(), display));
    }

    fn advance_with(
        &mut self,
        ctx: &egui::Context,
        playback: &mut Playback,
        advance: impl FnOnce(&mut Playback, &mut Self),
    ) {
        let is_seeking = playback.is_seeking();
        if is_seeking || playback.is_running() {
            ctx.request_repaint();
        }
        self.cues.clear();
        advance(playback, self);
        if is_seeking {
            self.cues.clear();
        }
    }
}
