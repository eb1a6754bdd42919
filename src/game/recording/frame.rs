//! One tick of a recording: the rovers, the loot, and what the referee shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{CENTI, centimetres, metres, rounded};
use crate::base::{Colour, LootKind, Name, TeamId, math};
use crate::game::{RoverState, RoverStats, State};
use crate::parts::Objective;
use crate::world::{Body, Loot, Pose};

/// Rovers and loot past these many are left out.
pub(super) const MOST_ROVERS: usize = 50_000;
const MOST_LOOT: usize = 10_000;
/// Turrets and sensors are recorded only in a match that starts with no more rovers than this, and for twice as many.
const MOST_POSED: usize = 100;
/// Tenths of a degree, of a point of damage, or of a metre of a sensor's reach.
const DECI: f32 = 10.0;

const ROVER_NUMBERS: usize = 20;
const POSE_NUMBERS: usize = 6;

type RoverRow = [i32; ROVER_NUMBERS];
type PoseRow = [i32; POSE_NUMBERS];
/// Its kind, its amount, its carrier or -1, and its place unless it is carried.
pub(super) type LootRow = [i32; 6];

/// All that stands still enough to be drawn, at one tick of a [`super::Recording`].
#[derive(Clone)]
pub(super) struct RecordedFrame {
    /// The tick, and then for each rover a `RoverRow` and its `PoseRow`s.
    pub numbers: Vec<i32>,
    /// These two are shared with the frame before, if they are the same.
    pub loot: Arc<Vec<LootRow>>,
    pub signs: Arc<Signs>,
}

/// What the referee shows, and the doors.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Signs {
    pub scores: BTreeMap<TeamId, f64>,
    pub objectives: Vec<Objective>,
    pub lights: BTreeMap<usize, Colour>,
    pub last_word: Option<(u32, Name)>,
    /// How far open each is, and whether it is locked.
    pub doors: Vec<(f32, bool)>,
}

/// A rover as a frame has it.
#[derive(Clone, Copy)]
pub(super) struct RoverFrame<'a> {
    pub design: usize,
    pub team: TeamId,
    pub position: Vec3,
    /// In degrees.
    pub heading: f32,
    pub tilt: Vec2,
    pub health: f32,
    pub is_finished: bool,
    pub was_built: bool,
    pub cargo: u32,
    pub started_at: u32,
    pub destroyed_at: Option<u32>,
    pub record: RoverStats,
    poses: &'a [PoseRow],
}

/// `new`, or `old` if that is the same.
fn shared<T: PartialEq>(new: T, old: Option<&Arc<T>>) -> Arc<T> {
    match old {
        Some(old) if **old == new => old.clone(),
        _ => Arc::new(new),
    }
}

impl RecordedFrame {
    /// `starters` is how many rovers the match began with.
    pub fn of(state: &State, starters: usize, before: Option<&Self>) -> Self {
        let posed = if starters <= MOST_POSED { 2 * MOST_POSED } else { 0 };
        let mut numbers = vec![state.tick as i32];
        for (id, (body, rover)) in state.world.bodies().iter().zip(&state.rovers).enumerate().take(MOST_ROVERS) {
            let poses = if id < posed { &rover.hardware_state.poses[..] } else { &[] };
            numbers.extend(rover_row(body, rover, poses.len()));
            numbers.extend(poses.iter().flat_map(pose_row));
        }
        let loot = state.world.loot().iter().take(MOST_LOOT).map(loot_row).collect();
        let signs = Signs {
            scores: state.board.scores.clone(),
            objectives: state.board.objectives.values().cloned().collect(),
            lights: state.board.lights.clone(),
            last_word: state.last_word.clone(),
            doors: state.world.terrain().doors().iter().map(|door| (door.openness, door.is_locked)).collect(),
        };
        let loot = shared(loot, before.map(|before| &before.loot));
        Self { numbers, loot, signs: shared(signs, before.map(|before| &before.signs)) }
    }

    pub fn tick(&self) -> u32 {
        self.numbers[0] as u32
    }

    /// About the numbers that it adds to those of the frame `before`.
    pub fn weight(&self, before: Option<&Self>) -> usize {
        let Signs { scores, objectives, lights, doors, .. } = &*self.signs;
        let mut weight = self.numbers.len();
        if before.is_none_or(|before| !Arc::ptr_eq(&before.loot, &self.loot)) {
            weight += self.loot.as_flattened().len();
        }
        if before.is_none_or(|before| !Arc::ptr_eq(&before.signs, &self.signs)) {
            weight += 8 * (1 + scores.len() + lights.len()) + 32 * objectives.len() + 2 * doors.len();
        }
        weight
    }

    /// By id.
    pub fn rovers(&self) -> impl Iterator<Item = RoverFrame<'_>> {
        let mut rest = &self.numbers[1..];
        std::iter::from_fn(move || {
            let (row, after): (&RoverRow, _) = rest.split_first_chunk()?;
            let (poses, _) = after.as_chunks();
            let poses: &[PoseRow] = poses.get(..usize::try_from(row[0]).ok()?)?;
            rest = &after[poses.as_flattened().len()..];
            Some(RoverFrame::of(*row, poses))
        })
        .take(MOST_ROVERS)
    }

    /// As [`super::Recording::hide_sensors`].
    pub fn hide_sensors(&mut self) {
        let mut rest = &mut self.numbers[1..];
        while let Some((row, after)) = rest.split_first_chunk_mut::<ROVER_NUMBERS>() {
            let (poses, after) = after.split_at_mut(row[0] as usize * POSE_NUMBERS);
            for [_, _, reach, width, ..] in poses.as_chunks_mut::<POSE_NUMBERS>().0 {
                *reach = 0;
                *width = 0;
            }
            rest = after;
        }
    }

    /// Leaves out what is of no kind, or is carried by none of the match's `rovers`.
    pub fn loot(&self, rovers: usize) -> impl Iterator<Item = Loot> {
        self.loot.iter().filter_map(move |&[kind, amount, carrier, x, y, z]| {
            let kind = *LootKind::ALL.get(kind as usize)?;
            let carrier = u32::try_from(carrier).ok();
            let loot = Loot { serial: 0, kind, position: metres([x, y, z]), amount: amount as u32, carrier };
            carrier.is_none_or(|carrier| (carrier as usize) < rovers).then_some(loot)
        })
    }
}

fn loot_row(loot: &Loot) -> LootRow {
    let [x, y, z] = if loot.carrier.is_some() { [0; 3] } else { centimetres(loot.position) };
    [loot.kind as i32, loot.amount as i32, loot.carrier.map_or(-1, |carrier| carrier as i32), x, y, z]
}

fn rover_row(body: &Body, rover: &RoverState, poses: usize) -> RoverRow {
    let [x, y, z] = centimetres(body.position);
    let record = rover.record;
    [
        poses as i32,
        rover.member.design as i32,
        body.team as i32,
        x,
        y,
        z,
        rounded(body.heading(), DECI),
        rounded(body.tilt.x.to_degrees(), DECI),
        rounded(body.tilt.y.to_degrees(), DECI),
        // Upward, so that the living stay so.
        (body.health * CENTI).ceil() as i32,
        body.is_finished().into(),
        rover.was_built.into(),
        body.cargo as i32,
        rover.started_at as i32,
        rover.destroyed_at.map_or(-1, |tick| tick as i32),
        record.shots as i32,
        rounded(record.damage_dealt as f32, DECI),
        record.kills as i32,
        record.deaths as i32,
        record.gathered as i32,
    ]
}

fn pose_row(pose: &Pose) -> PoseRow {
    let Pose { yaw, pitch, reach, width, power, twirl, swung: _ } = *pose;
    let [yaw, pitch, reach, width, twirl] = [yaw, pitch, reach, width, twirl].map(|value| rounded(value, DECI));
    [yaw, pitch, reach, width, twirl, rounded(power, CENTI)]
}

/// The angle `share` of the short way from one to the other, in degrees.
fn turned(from: f32, to: f32, share: f32) -> f32 {
    from + math::wrap_degrees_f32(to - from) * share
}

impl<'a> RoverFrame<'a> {
    fn of(row: RoverRow, poses: &'a [PoseRow]) -> Self {
        let [_, design, team, x, y, z, heading, roll, pitch, health, is_finished, was_built, rest @ ..] = row;
        let [cargo, started_at, destroyed_at, shots, damage, kills, deaths, gathered] = rest;
        let record = RoverStats {
            shots: shots as u32,
            damage_dealt: f64::from(damage) / f64::from(DECI),
            kills: kills as u32,
            deaths: deaths as u32,
            gathered: u64::from(gathered as u32),
            ..RoverStats::default()
        };
        Self {
            design: design as usize,
            team: team as TeamId,
            position: metres([x, y, z]),
            heading: heading as f32 / DECI,
            tilt: Vec2::new(roll as f32 / DECI, pitch as f32 / DECI).map(f32::to_radians),
            health: health.max(0) as f32 / CENTI,
            is_finished: is_finished != 0,
            was_built: was_built != 0,
            cargo: cargo as u32,
            started_at: started_at as u32,
            destroyed_at: u32::try_from(destroyed_at).ok(),
            record,
            poses,
        }
    }

    /// Moved `share` of the way to where `next` has it.
    pub fn toward(self, next: &Self, share: f32) -> Self {
        let is_smooth = self.tilt.distance(next.tilt) < 1.0;
        Self {
            position: self.position.lerp(next.position, share),
            heading: turned(self.heading, next.heading, share),
            tilt: if is_smooth { self.tilt.lerp(next.tilt, share) } else { self.tilt },
            ..self
        }
    }

    /// Its mounts, `share` of the way to where `next` has them.
    pub fn poses_toward(&self, next: &Self, share: f32) -> impl Iterator<Item = Pose> {
        let pose = |[yaw, pitch, reach, width, twirl, power]: PoseRow| {
            let [yaw, pitch, reach, width, twirl] = [yaw, pitch, reach, width, twirl].map(|steps| steps as f32 / DECI);
            Pose { yaw, pitch, reach, width, twirl, power: power as f32 / CENTI, swung: 0.0 }
        };
        self.poses.iter().zip(next.poses).map(move |(&now, &next)| {
            let (now, next) = (pose(now), pose(next));
            Pose { yaw: turned(now.yaw, next.yaw, share), twirl: turned(now.twirl, next.twirl, share), ..now }
        })
    }
}
