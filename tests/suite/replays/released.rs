//! The replays under `tests/formats` were made by the releases of those formats, and never change.
//! Beside each long one is the result that its release printed.

use std::path::{Path, PathBuf};

use roverwire::game::Replay;
use roverwire::workspace::Location;
use serde_json::Value;

use crate::support::{Folder, assert_mentions};

fn sample(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(file)
}

/// Plays a replay whole, with every second's hash checked.
fn played(file: &str) -> Value {
    let replay = Replay::read(&Location::at(sample(file))).unwrap();
    let mut game = replay.open().unwrap();
    assert!(!game.is_recording(), "{file} plays differently");
    game.run_until(replay.ticks);
    assert_eq!((game.state().tick, replay.divergence(&game)), (replay.ticks, None), "{file}");
    serde_json::from_str(&serde_json::to_string(&game.summary()).unwrap()).unwrap()
}

fn ends_as_it_did(name: &str) {
    let mut now = played(&format!("1/replays/{name}.replay"));
    let mut then: Value =
        serde_json::from_slice(&std::fs::read(sample(&format!("1/replays/{name}.json"))).unwrap()).unwrap();
    assert!(then["ticks"].as_u64().unwrap() >= 900, "{name} is short");
    // The hash has been completed since, and `damage_dealt` no longer counts more than a rover had to lose.
    for result in [&mut now, &mut then] {
        result.as_object_mut().unwrap().retain(|key, _| key != "state_hash" && key != "sim_seconds");
    }
    for (now, then) in now["rovers"].as_array_mut().unwrap().iter_mut().zip(then["rovers"].as_array_mut().unwrap()) {
        assert!(now["damage_dealt"].take().as_f64().unwrap() <= then["damage_dealt"].take().as_f64().unwrap());
    }
    drop_newer_fields(&mut now, &then);
    assert_eq!(now, then, "{name}");
}

/// Leaves only the fields that the release had.
fn drop_newer_fields(now: &mut Value, then: &Value) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            now.retain(|key, _| then.contains_key(key));
            now.iter_mut().for_each(|(key, value)| drop_newer_fields(value, &then[key]));
        }
        (Value::Array(now), Value::Array(then)) => {
            now.iter_mut().zip(then).for_each(|(now, then)| drop_newer_fields(now, then));
        }
        _ => {}
    }
}

macro_rules! long_replays {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            ends_as_it_did(stringify!($name));
        }
    )*};
}

long_replays!(duel, melee_with_flyers, race, buildings, terrain, construction, flags, spawners);

#[test]
fn the_short_sample_of_format_1_plays_as_it_did() {
    assert_eq!(played("1/yard.replay")["ticks"], 90);
}

#[test]
fn the_sample_of_format_2_plays_as_it_did_and_its_recording_shows_the_same_end() {
    let result = played("2/yard.replay");
    let replay = Replay::read(&Location::at(sample("2/yard.replay"))).unwrap();
    let mut shown = replay.open_recording().unwrap();
    shown.run_until(replay.ticks);
    for (body, rover) in shown.state().world.bodies().iter().zip(result["rovers"].as_array().unwrap()) {
        crate::support::assert_near(body.position.x, rover["x"].as_f64().unwrap(), 0.01);
        crate::support::assert_near(body.health, rover["health"].as_f64().unwrap(), 0.02);
    }
}

#[test]
fn a_match_that_met_a_mended_fault_plays_on_and_says_from_which_second() {
    // After five seconds its rover counts down to a negative limit, which once did nothing, and then drives off.
    let ran = Folder::new().run(&format!("replay {} --json", sample("1/replays/mended.replay").display()));
    assert_mentions(&ran.err, &["warning", "from second 5 on"]);
    let result = ran.json();
    assert_eq!(result["ticks"], 300);
    assert!(result["rovers"][0]["x"].as_f64().unwrap() > 0.0, "{result}");
}

#[test]
fn a_replay_whose_hardware_has_a_list_that_is_too_long_still_plays_as_it_did() {
    let whole = std::fs::read_to_string(sample("1/replays/race.replay")).unwrap();
    let changed = whole.replace("cells = [1, 1]", "cells = [1, 1, 5]");
    assert_ne!(changed, whole);
    let replay = Replay::parse(&changed).unwrap();
    let mut game = replay.open().unwrap();
    game.run_until(replay.ticks);
    assert_eq!(replay.divergence(&game), None);
}
