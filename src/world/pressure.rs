//! What a Pressure Map knows: where rovers were last seen or reported, and how strong they were.

use glam::Vec2;

use crate::base::{RoverId, StateHasher, TICKS_PER_SECOND};

/// Past this many, the rover that was heard of longest ago makes way.
const MOST_KNOWN: usize = 128;
/// Nothing is news this soon after a report of it, so that a team's radio carries each rover about once in this time.
const RETELL_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub id: RoverId,
    pub at: Vec2,
    /// Negative for a hostile. One that is unarmed, or no longer there, has none.
    pub strength: f32,
}

#[derive(Clone, Copy, Debug)]
struct KnownRover {
    sighting: Sighting,
    known_at: u32,
    /// When it was last reported, by this rover or to it.
    told_at: Option<u32>,
    /// It has been sensed since then.
    is_first_hand: bool,
}

/// Strength on each side. Neither is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forces {
    pub friendly: f32,
    pub hostile: f32,
}

impl Forces {
    pub fn pressure(self) -> f32 {
        self.friendly - self.hostile
    }
}

#[derive(Clone, Debug, Default)]
pub struct PressureMap {
    /// In the order of their ids.
    entries: Vec<KnownRover>,
    tick: u32,
    radius: f32,
    memory_ticks: f32,
    /// What the part fires as the next tick starts.
    pub news: Option<Sighting>,
}

/// Whole for the first half of `span`, and then falling to nothing.
fn fade(gone: f32, span: f32) -> f32 {
    (2.0 - 2.0 * gone / span).clamp(0.0, 1.0)
}

impl PressureMap {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }

    /// Moves on to `tick`. A rover presses as far as `radius`, and is forgotten after `memory` seconds.
    pub fn advance(&mut self, tick: u32, radius: f32, memory: f32) {
        let memory_ticks = memory * TICKS_PER_SECOND as f32;
        self.tick = tick;
        self.radius = radius;
        self.memory_ticks = memory_ticks;
        self.entries.retain(|entry| ((tick - entry.known_at) as f32) < memory_ticks);
    }

    fn find(&self, id: RoverId) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&id, |entry| entry.sighting.id)
    }

    fn put(&mut self, entry: KnownRover) {
        match self.find(entry.sighting.id) {
            Ok(place) => self.entries[place] = entry,
            Err(place) => self.entries.insert(place, entry),
        }
        if self.entries.len() > MOST_KNOWN {
            let stalest = (0..self.entries.len()).min_by_key(|&place| self.entries[place].known_at);
            self.entries.remove(stalest.unwrap_or(0));
        }
    }

    pub fn hear(&mut self, sighting: Sighting) {
        self.put(KnownRover { sighting, known_at: self.tick, told_at: Some(self.tick), is_first_hand: false });
    }

    pub fn sense(&mut self, sighting: Sighting) {
        let told_at = self.find(sighting.id).ok().and_then(|place| self.entries[place].told_at);
        self.put(KnownRover { sighting, known_at: self.tick, told_at, is_first_hand: true });
    }

    /// A teammate speaks for itself, so a look at it is no news, and tells only where it is.
    pub fn sense_teammate(&mut self, id: RoverId, at: Vec2) {
        let strength = self.find(id).map_or(1.0, |place| self.entries[place].sighting.strength);
        self.hear(Sighting { id, at, strength });
    }

    /// Writes off the rovers that are not known of in this tick, though their last place `is_in_view`.
    pub fn miss(&mut self, is_in_view: impl Fn(Vec2) -> bool) {
        self.entries.retain_mut(|entry| {
            let Sighting { at, strength, .. } = entry.sighting;
            if entry.known_at == self.tick || strength == 0.0 || !is_in_view(at) {
                return true;
            }
            // That a hostile has gone is news, for those who still fear it.
            entry.sighting.strength = 0.0;
            entry.is_first_hand = true;
            strength < 0.0
        });
    }

    /// The first-hand sighting that has gone unreported for longest, which now counts as reported.
    pub fn tell(&mut self) -> Option<Sighting> {
        let is_due = |entry: &&mut KnownRover| {
            entry.is_first_hand && entry.told_at.is_none_or(|told_at| self.tick - told_at >= RETELL_TICKS)
        };
        let entry = self.entries.iter_mut().filter(is_due).min_by_key(|entry| entry.told_at)?;
        entry.told_at = Some(self.tick);
        entry.is_first_hand = false;
        Some(entry.sighting)
    }

    pub fn forces_at(&self, point: Vec2) -> Forces {
        self.forces(|at| fade(at.distance(point), self.radius))
    }

    pub fn total_forces(&self) -> Forces {
        self.forces(|_| 1.0)
    }

    fn forces(&self, weight: impl Fn(Vec2) -> f32) -> Forces {
        self.entries.iter().fold(Forces::default(), |sum, KnownRover { sighting, known_at, .. }| {
            let felt = sighting.strength * weight(sighting.at) * fade((self.tick - known_at) as f32, self.memory_ticks);
            Forces { friendly: sum.friendly + felt.max(0.0), hostile: sum.hostile + (-felt).max(0.0) }
        })
    }

    pub fn hostiles(&self) -> impl Iterator<Item = Vec2> {
        self.entries.iter().filter(|entry| entry.sighting.strength < 0.0).map(|entry| entry.sighting.at)
    }

    pub(super) fn hash_into(&self, StateHasher { first, rest }: &mut StateHasher) {
        let Self { entries, tick, radius, memory_ticks, news } = self;
        for &KnownRover { sighting, known_at, told_at, is_first_hand } in entries {
            first.floats(&sighting.at.extend(sighting.strength).to_array());
            for whole in [sighting.id, known_at, told_at.unwrap_or(u32::MAX)] {
                first.integer(whole);
            }
            rest.integer(is_first_hand);
        }
        rest.integer(*tick);
        rest.floats(&[*radius, *memory_ticks]);
        if let Some(Sighting { id, at, strength }) = *news {
            rest.integer(id);
            rest.floats(&at.extend(strength).to_array());
        }
    }
}
