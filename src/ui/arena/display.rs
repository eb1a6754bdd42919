//! A match on screen: its [`Playback`], its scene and its sounds.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use crate::base::Name;
use crate::game::Snapshot;
use crate::render::{Interpolation, MatchScene, Textures};
use crate::runner::{Playback, Viewer};
use crate::ui::sound::Cue;
use crate::world::Effect;

/// A [`Playback`] with what draws it.
pub struct ShownMatch {
    pub playback: Playback,
    pub match_scene: MatchScene,
    /// What there was to hear since the last frame.
    pub cues: Vec<Cue>,
}

struct SceneViewer<'a>(&'a mut MatchScene, &'a mut Vec<Cue>);

impl Viewer for SceneViewer<'_> {
    fn clear_effects(&mut self) {
        self.0.clear_effects();
    }

    fn show_effects(&mut self, effects: &[Effect], now: &Snapshot) {
        self.0.absorb(effects, &now.shots, now.tick);
        self.1.extend(effects.iter().filter_map(Cue::of));
    }
}

impl ShownMatch {
    pub fn new(playback: Playback, textures: &mut Textures, team_textures: &[Option<Name>]) -> Self {
        let game = playback.game();
        let match_scene = MatchScene::new(game.setup().clone(), game.state().world.terrain(), textures, team_textures);
        Self { playback, match_scene, cues: Vec::new() }
    }

    pub fn moment(&self) -> Interpolation<'_> {
        let (before, now, blend) = self.playback.snapshots();
        Interpolation { before, now, blend }
    }

    /// Plays the ticks that this frame's time is worth.
    pub fn advance(&mut self, ui: &egui::Ui) {
        let seconds = ui.input(|input| input.stable_dt);
        self.advance_with(ui.ctx(), |playback, viewer| playback.advance(seconds, viewer));
    }

    /// As `advance`, while the window is hidden.
    pub fn advance_hidden(&mut self, ctx: &egui::Context, elapsed: Duration) {
        self.advance_with(ctx, |playback, viewer| playback.advance_hidden(elapsed.as_secs_f32(), viewer));
    }

    fn advance_with(&mut self, ctx: &egui::Context, advance: impl FnOnce(&mut Playback, &mut SceneViewer)) {
        let is_seeking = self.playback.is_seeking();
        if is_seeking || self.playback.is_running() {
            ctx.request_repaint();
        }
        self.cues.clear();
        advance(&mut self.playback, &mut SceneViewer(&mut self.match_scene, &mut self.cues));
        if is_seeking {
            self.cues.clear();
        }
    }

    /// Plays one tick, and shows it.
    pub fn step(&mut self) {
        self.playback.step(&mut SceneViewer(&mut self.match_scene, &mut self.cues));
    }
}

impl Deref for ShownMatch {
    type Target = Playback;

    fn deref(&self) -> &Playback {
        &self.playback
    }
}

impl DerefMut for ShownMatch {
    fn deref_mut(&mut self) -> &mut Playback {
        &mut self.playback
    }
}
