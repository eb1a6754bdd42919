//! A match that can be wound to any tick: checkpoints, and the ticks between them played again.

use std::collections::BTreeMap;

use super::{Game, Input, State};
use crate::base::{Diagnostic, RoverId, TICKS_PER_SECOND, TeamId};

/// What the checkpoints may take. Past it, those far from where the match stands are thinned out.
const CHECKPOINT_BYTES: usize = 280 << 20;
const CHECKPOINT_TICKS: u32 = TICKS_PER_SECOND;
/// The kinds of mark each stop at this many.
const MOST_MARKS: usize = 4_000_000;

/// Ticks with the rover that something happened to, in order.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// At most one a second for each rover.
    pub hits: Vec<(u32, RoverId)>,
    pub deaths: Vec<(u32, RoverId)>,
    /// The team of each rover, including those built after the tick that the match stands at.
    pub teams: Vec<TeamId>,
}

/// A [`Game`] that can be wound to any tick. It keeps checkpoints, and plays the ticks between them again.
pub struct History {
    game: Game,
    checkpoints: BTreeMap<u32, State>,
    /// Checkpoints at multiples of this are kept. The rest make way for new ones.
    lattice: u32,
    /// The furthest tick that has been played.
    end: u32,
    marks: Marks,
    /// By rover: the second after that of its last mark.
    next_hit_second: Vec<u32>,
}

impl History {
    /// `game` has played no tick yet.
    pub fn new(mut game: Game) -> Self {
        game.keep_replay();
        let checkpoints = BTreeMap::from([(game.state().tick, game.state().clone())]);
        let teams = game.state().rovers.iter().map(|rover| rover.member.team).collect();
        Self {
            game,
            checkpoints,
            lattice: CHECKPOINT_TICKS,
            end: 0,
            marks: Marks { teams, ..Marks::default() },
            next_hit_second: Vec::new(),
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn tick(&self) -> u32 {
        self.game.state().tick
    }

    pub fn end(&self) -> u32 {
        self.end
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    pub fn watch(&mut self, subject: Option<super::Watched>) {
        self.game.watch(subject);
    }

    /// As `Game::give`.
    pub fn give(&mut self, input: Input) -> Result<(), Diagnostic> {
        self.game.give(input)?;
        let tick = self.game.input_tick();
        if tick < self.end {
            self.checkpoints.split_off(&(tick + 1));
            for marks in [&mut self.marks.hits, &mut self.marks.deaths] {
                marks.truncate(marks.partition_point(|(then, _)| *then < tick));
            }
            self.marks.teams.truncate(self.game.state().rovers.len());
            self.next_hit_second.clear();
            self.end = tick;
        }
        Ok(())
    }

    /// As `Game::think_ahead`.
    pub fn think_ahead(&mut self, rovers: usize) -> bool {
        self.game.think_ahead(rovers)
    }

    /// Plays a tick, unless the match is over. Returns whether that tick is new.
    pub fn step(&mut self) -> bool {
        self.game.step();
        let tick = self.tick();
        if tick.is_multiple_of(CHECKPOINT_TICKS) && !self.checkpoints.contains_key(&tick) {
            self.checkpoint();
        }
        let is_new = tick > self.end;
        if is_new {
            self.end = tick;
            self.mark(tick - 1);
        }
        is_new
    }

    /// Goes to the last checkpoint before `tick`, unless the match already stands between that one and `tick`.
    /// Stepping on from there reaches `tick`.
    pub fn approach(&mut self, tick: u32) {
        let (from, state) = self.before(tick);
        if self.tick() < from || self.game.input_tick() > tick {
            let state = state.clone();
            self.game.restore(state);
        }
    }

    /// Goes to `tick`, or to the end of the match if that comes first.
    pub fn seek(&mut self, tick: u32) {
        self.approach(tick);
        while self.tick() < tick && self.game.state().verdict.is_none() {
            self.step();
        }
    }

    /// The last checkpoint that is not after `tick`.
    pub(super) fn before(&self, tick: u32) -> (u32, &State) {
        let (&from, state) =
            self.checkpoints.range(..=tick).next_back().expect("the first checkpoint is never dropped");
        (from, state)
    }

    fn checkpoint(&mut self) {
        let (now, state) = (self.tick(), self.game.state());
        let room = (CHECKPOINT_BYTES / state.bytes()).max(2);
        while self.checkpoints.len() >= room {
            let spare = self.checkpoints.keys().filter(|tick| !tick.is_multiple_of(self.lattice));
            match spare.clone().max_by_key(|tick| tick.abs_diff(now)) {
                Some(&farthest) if spare.count() >= room / 8 => {
                    self.checkpoints.remove(&farthest);
                }
                _ => self.lattice = self.lattice.saturating_mul(2),
            }
        }
        self.checkpoints.insert(now, state.clone());
    }

    fn mark(&mut self, tick: u32) {
        let marks = &mut self.marks;
        let second = tick / TICKS_PER_SECOND;
        let built = self.game.state().rovers.iter().skip(marks.teams.len());
        marks.teams.extend(built.map(|rover| rover.member.team));
        self.next_hit_second.resize(self.game.state().rovers.len(), 0);
        for target in self.game.hits() {
            if std::mem::replace(&mut self.next_hit_second[target as usize], second + 1) <= second
                && marks.hits.len() < MOST_MARKS
            {
                marks.hits.push((tick, target));
            }
        }
        marks
            .deaths
            .extend(self.game.kills().iter().map(|kill| (tick, kill.target)).take(MOST_MARKS - marks.deaths.len()));
    }
}
