//! Damaged files give errors, never panics.

use std::panic::{AssertUnwindSafe, catch_unwind};

use roverwire::base::Random;
use roverwire::design::DesignKind;
use roverwire::workspace::{Library, Location};

use super::{exercise, records};
use crate::support::Dice;

const NUMBERS: [&str; 9] = ["0", "-1", "0.001", "99", "1e308", "nan", "-inf", "2147483647", "9223372036854775807"];
const SCRAPS: [&str; 12] = ["\"", "[", "]", "{", "}", ",", ".", "\n", "#", "é", "=", "\r"];

fn mutate(bytes: &mut Vec<u8>, dice: &mut Random) {
    let at = dice.below(bytes.len());
    let run = |belongs: fn(&u8) -> bool, from: usize| {
        let start = (from..bytes.len()).find(|&at| belongs(&bytes[at])).unwrap_or(from);
        start..(start..bytes.len()).find(|&at| !belongs(&bytes[at])).unwrap_or(bytes.len())
    };
    let word = |from| run(|byte| byte.is_ascii_alphabetic() || *byte == b'_', from);
    let line = |from| run(|byte| *byte != b'\n', run(|byte| *byte == b'\n', from).end);
    let (gone, new) = match dice.below(8) {
        0 => (at..at + 1, vec![dice.bits() as u8]),
        1 => (at..at + dice.below(2), dice.pick(&SCRAPS).into()),
        2 | 3 => (run(|byte| byte.is_ascii_digit(), at), dice.pick(&NUMBERS).into()),
        4 | 5 => (word(at), bytes[word(dice.below(bytes.len()))].to_vec()),
        6 => (line(at), Vec::new()),
        _ => (line(at), bytes[line(dice.below(bytes.len()))].to_vec()),
    };
    bytes.splice(gone, new);
}

/// How many of the damaged copies got how far.
fn damage(samples: &[Vec<u8>], copies: u64, mut exercise: impl FnMut(usize, &str) -> usize) -> [u32; 3] {
    let mut reached = [0; 3];
    for (seed, (index, sample)) in (0..copies).zip(samples.iter().enumerate().cycle()) {
        let (dice, mut bytes) = (&mut Random::new(seed), sample.clone());
        (0..1 + dice.below(3)).for_each(|_| mutate(&mut bytes, dice));
        let text = String::from_utf8_lossy(&bytes);
        let outcome = catch_unwind(AssertUnwindSafe(|| exercise(index, &text)));
        reached[outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{text}"))] += 1;
    }
    reached
}

fn contents(files: &[Location]) -> Vec<Vec<u8>> {
    files.iter().map(|file| file.read_bytes().unwrap().into_owned()).collect()
}

#[test]
fn mutated_stock_files_never_panic_in_reading_analysis_layout_saving_or_play() {
    let mut library = Library::default();
    for kind in DesignKind::ALL {
        let files = Location::all_stock(kind.folder(), kind.extension());
        let reached = damage(&contents(&files), 900, |file, text| exercise::design(&mut library, &files[file], text));
        assert!(reached.iter().all(|count| *count >= 20), "{kind:?}: {reached:?}");
    }
}

#[test]
fn mutated_component_files_bundles_replays_lines_and_formulas_never_panic() {
    let reached =
        damage(&contents(&Location::all_stock("components", "toml")), 300, |_, text| exercise::components(text));
    assert!(reached[0] >= 20 && reached[2] >= 20, "component files: {reached:?}");
    let sample = |bytes: &[u8]| [bytes.to_vec()];
    let lines = b"event: motor : throttle : 0.5\nset 1 radar.range 3\nspawn brawler 2 3\nkill 1\n";
    let tallies = [
        damage(&sample(include_bytes!("../../formats/1/yard.bundle")), 400, |_, text| exercise::bundle(text)),
        damage(&sample(include_bytes!("../../formats/1/yard.replay")), 1200, |_, text| exercise::replay(text)),
    ];
    assert!(tallies.iter().flatten().all(|count| *count >= 10), "{tallies:?}");
    assert!(damage(&sample(lines), 400, |_, text| exercise::lines(text.as_bytes()))[2] >= 100);
    let formula = sample(b"if(a < -2.5e1 && !b, clamp(a ^ 2, 0, pi), sin(b) % (a - 1) / 3)");
    assert!(damage(&formula, 400, |_, text| exercise::formula(text))[1..].iter().all(|count| *count >= 20));
}

#[test]
fn mutated_records_never_panic_and_are_never_written_over() {
    let check = |sample: &[u8], exercise: fn(&str) -> usize| {
        let reached = damage(&[sample.to_vec()], 400, |_, text| exercise(text));
        assert!(reached[0] >= 10 && reached[2] >= 10, "{reached:?}: {}", String::from_utf8_lossy(sample));
    };
    check(include_bytes!("../../formats/1/shard-1.json"), records::shard);
    check(include_bytes!("../../formats/1/duel.journal"), records::journal);
    check(include_bytes!("../../formats/1/options.toml"), records::options);
    check(include_bytes!("../../formats/1/progress.toml"), records::progress);
    check(include_bytes!("../../formats/1/unsaved/draft.toml"), records::unsaved_work);
    check(include_bytes!("../../formats/1/buildings/shed.building"), records::building);
}
