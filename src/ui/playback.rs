//! Plays a match against the clock.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::sound::Cue;
use crate::base::{Diagnostic, Name, RoverId, TICKS_PER_SECOND};
use crate::game::{Game, Setup, Snapshot};
use crate::parts::Keys;
use crate::render::{Moment, Stage, Textures};

/// The most of a frame that goes on ticks. A match too large to keep up runs slow, and the controls stay live.
const FRAME_BUDGET: Duration = Duration::from_millis(9);
const CONSOLE_LINES: usize = 500;
/// A flood of logs is cut to this many lines a tick.
const LINES_A_TICK: usize = 50;

pub struct ConsoleLine {
    pub tick: u32,
    pub rover: Option<RoverId>,
    pub text: String,
}

pub struct Playback {
    pub game: Game,
    pub stage: Stage,
    pub paused: bool,
    pub speed: f32,
    pub console: VecDeque<ConsoleLine>,
    /// The referee's last words, and their tick.
    pub message: Option<(Name, u32)>,
    /// What there was to hear since the last frame.
    pub cues: Vec<Cue>,
    before: Snapshot,
    now: Snapshot,
    /// Ticks that the clock is ahead of `before`.
    owed: f32,
    faults_seen: usize,
}

impl Playback {
    pub fn new(
        setup: Arc<Setup>,
        seed: u64,
        textures: &mut Textures,
        team_textures: &[Option<Name>],
    ) -> Result<Self, Diagnostic> {
        let mut game = Game::new(setup.clone(), seed)?;
        game.use_threads(setup.suitable_threads())?;
        let mut now = Snapshot::default();
        game.take_snapshot(&mut now);
        let stage = Stage::new(setup, game.state().world.terrain(), textures, team_textures);
        Ok(Self {
            game,
            stage,
            paused: false,
            speed: 1.0,
            console: VecDeque::new(),
            message: None,
            cues: Vec::new(),
            before: now.clone(),
            now,
            owed: 0.0,
            faults_seen: 0,
        })
    }

    pub fn moment(&self) -> Moment<'_> {
        Moment { before: &self.before, now: &self.now, blend: if self.paused { 1.0 } else { self.owed.min(1.0) } }
    }

    /// Seconds since the verdict, if there is one.
    pub fn over_for(&self) -> Option<f32> {
        self.game.state().verdict.map(|_| (self.now.tick - self.game.state().tick) as f32 / TICKS_PER_SECOND as f32)
    }

    /// Plays the ticks that this frame's time is worth.
    pub fn advance(&mut self, ui: &egui::Ui, keys: Keys) {
        self.cues.clear();
        if self.paused {
            return;
        }
        ui.ctx().request_repaint();
        self.owed += ui.input(|input| input.stable_dt).min(0.25) * self.speed * TICKS_PER_SECOND as f32;
        let started = Instant::now();
        while self.owed >= 1.0 {
            self.tick(keys);
            self.owed = if started.elapsed() < FRAME_BUDGET { self.owed - 1.0 } else { self.owed.fract() };
        }
    }

    pub fn tick(&mut self, keys: Keys) {
        std::mem::swap(&mut self.before, &mut self.now);
        let is_over = self.game.state().verdict.is_some();
        self.game.step(keys);
        self.game.take_snapshot(&mut self.now);
        if is_over {
            // The match stands still, but its last explosion plays out.
            self.now.tick = self.before.tick + 1;
            self.now.shots.retain(|shot| shot.velocity == glam::Vec3::ZERO);
        } else {
            self.stage.absorb(self.game.effects(), &self.now.shots, self.now.tick);
            self.cues.extend(self.game.effects().iter().filter_map(Cue::of));
            self.fill_console();
        }
    }

    fn fill_console(&mut self) {
        let (game, tick) = (&self.game, self.game.state().tick - 1);
        let name = |id: RoverId| &game.state().rovers[id as usize].member.name;
        let logs = game.log().map(|line| (line.rover, format!("{}: {}", line.part, line.value)));
        let kills = game.kills().map(|(victim, by)| {
            (
                Some(victim),
                if victim == by { "destroyed itself".to_owned() } else { format!("destroyed by {}", name(by)) },
            )
        });
        let said = game.messages().iter().map(|text| (None, text.to_string()));
        self.console.extend(logs.chain(kills).chain(said).take(LINES_A_TICK).map(|(rover, text)| ConsoleLine {
            tick,
            rover,
            text,
        }));
        if game.faults().len() > self.faults_seen {
            self.faults_seen = game.faults().len();
            let fresh = game.faults().iter().filter(|(_, tally)| tally.first_tick == tick).take(LINES_A_TICK);
            self.console.extend(fresh.map(|(site, _)| {
                let analysis = &game.brain(site.design).analysis;
                ConsoleLine {
                    tick,
                    rover: None,
                    text: format!(
                        "{}: {}",
                        analysis.design().name,
                        analysis.fault_warning(site.node, &site.fault.to_string()).message
                    ),
                }
            }));
        }
        self.console.drain(..self.console.len().saturating_sub(CONSOLE_LINES));
        self.message = game.messages().last().map(|text| (text.clone(), tick)).or(self.message.take());
    }
}
