//! A recording as a file holds it: three pieces of JSON, each compressed, and thinned until they are small enough.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::columns::Columns;
use super::frame::{LootRow, Signs};
use super::{Kill, RecordedFrame, Recording, Scenery, ShotsAndEffects};
use crate::base::{Diagnostic, TICKS_PER_SECOND, limits};
use crate::game::{RoverFigures, Summary, Verdict};

/// What motion and action may take together, as text: so much for each second of each rover, within these bounds.
const BYTES_A_ROVER_SECOND: usize = 640;
const FEWEST_BYTES: usize = 230_000;
const MOST_BYTES: usize = 4_000_000;
/// From 1, the quickest, to 10, the smallest.
const COMPRESSION_LEVEL: u8 = 5;

/// Each piece is JSON, deflated, in base 64.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredRecording {
    outline: String,
    motion: String,
    action: String,
}

/// What is never thinned.
#[derive(Serialize, Deserialize)]
struct Outline {
    scenery: Scenery,
    kills: Vec<Kill>,
    verdict: Option<Verdict>,
    summary: Summary,
    #[serde(default)]
    figures: Vec<RoverFigures>,
}

/// The frames. Loot and signs are given for those in which they change, by the frame's place.
#[derive(Serialize, Deserialize)]
struct StoredFrames {
    numbers: Columns,
    loot: Vec<(usize, Arc<Vec<LootRow>>)>,
    signs: Vec<(usize, Arc<Signs>)>,
}

fn changes<T>(frames: &[RecordedFrame], of: impl Fn(&RecordedFrame) -> &Arc<T>) -> Vec<(usize, Arc<T>)> {
    let mut changes: Vec<_> = frames.iter().map(|frame| of(frame).clone()).enumerate().collect();
    changes.dedup_by(|(_, later), (_, earlier)| Arc::ptr_eq(later, earlier));
    changes
}

/// What holds in the frame at `place`.
fn latest<T>(changes: &[(usize, Arc<T>)], place: usize) -> Option<Arc<T>> {
    let count = changes.partition_point(|(from, _)| *from <= place);
    Some(changes[count.checked_sub(1)?].1.clone())
}

fn pack(piece: &impl Serialize) -> Result<String, Diagnostic> {
    let json = serde_json::to_vec(piece)
        .map_err(|error| Diagnostic::error(format!("the recording can't be made: {error}")))?;
    Ok(BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec(&json, COMPRESSION_LEVEL)))
}

fn unpack<T: DeserializeOwned>(text: &str) -> Option<T> {
    let deflated = BASE64_STANDARD.decode(text).ok()?;
    let json = miniz_oxide::inflate::decompress_to_vec_with_limit(&deflated, limits::FILE_BYTES as usize).ok()?;
    serde_json::from_slice(&json).ok()
}

fn pack_motion(frames: &[RecordedFrame]) -> Result<String, Diagnostic> {
    pack(&StoredFrames {
        numbers: Columns::from_rows(frames.iter().map(|frame| &frame.numbers[..])),
        loot: changes(frames, |frame| &frame.loot),
        signs: changes(frames, |frame| &frame.signs),
    })
}

fn pack_action(action: &ShotsAndEffects) -> Result<String, Diagnostic> {
    let flights = Columns::from_rows(action.flights.iter().map(|row| &row[..]));
    pack(&[flights, Columns::from_rows(action.effects.iter().map(|row| &row[..]))])
}

/// Keeps the first frame, the last, and every other one between.
fn halve(frames: &mut Vec<RecordedFrame>) {
    let last = frames.pop();
    *frames = frames.drain(..).step_by(2).chain(last).collect();
}

impl Recording {
    /// Halves the frames or the action, whichever takes more, until both fit.
    pub fn store(self) -> Result<StoredRecording, Diagnostic> {
        let Self { scenery, mut frames, mut action, kills, verdict, summary, figures } = self;
        let rover_seconds = (summary.rovers.len() as u64 * u64::from(summary.ticks / TICKS_PER_SECOND)) as usize;
        let room = rover_seconds.saturating_mul(BYTES_A_ROVER_SECOND).clamp(FEWEST_BYTES, MOST_BYTES);
        let outline = pack(&Outline { scenery, kills, verdict, summary, figures })?;
        let mut stored = StoredRecording { outline, motion: pack_motion(&frames)?, action: pack_action(&action)? };
        while stored.motion.len() + stored.action.len() > room {
            if stored.motion.len() > stored.action.len() && frames.len() > 2 {
                halve(&mut frames);
                stored.motion = pack_motion(&frames)?;
            } else if action.weight() > 0 {
                action.halve();
                stored.action = pack_action(&action)?;
            } else {
                break;
            }
        }
        Ok(stored)
    }
}

impl StoredRecording {
    /// `None` if it is damaged.
    pub fn load(&self) -> Option<Recording> {
        let Outline { scenery, kills, verdict, summary, figures } = unpack(&self.outline)?;
        let StoredFrames { numbers, loot, signs } = unpack(&self.motion)?;
        let mut frames = Vec::new();
        for (place, numbers) in numbers.into_rows()?.into_iter().enumerate() {
            frames.push(RecordedFrame { numbers, loot: latest(&loot, place)?, signs: latest(&signs, place)? });
        }
        let [flights, effects]: [Columns; 2] = unpack(&self.action)?;
        let action = ShotsAndEffects { flights: flights.into_arrays()?, effects: effects.into_arrays()?, halvings: 0 };
        let is_in_order = frames.first()?.tick() == 0
            && frames.last()?.tick() == summary.ticks
            && frames.is_sorted_by(|earlier, later| earlier.tick() < later.tick());
        is_in_order.then_some(Recording { scenery, frames, action, kills, verdict, summary, figures })
    }
}
