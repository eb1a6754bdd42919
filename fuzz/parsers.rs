//! Fuzzes the parser that `PARSER` names. `fuzz/run` starts it.

#![no_main]

#[path = "../tests/suite/documents/exercise.rs"]
mod exercise;
#[path = "../tests/suite/documents/records.rs"]
mod records;

use std::sync::LazyLock;

use roverwire::workspace::{Library, Location};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let design = |file: &str| exercise::design(&mut Library::default(), &Location::at(file), &text);
    match PARSER.as_str() {
        "files" if text.contains("behaviour") || text.contains("[chassis") => exercise::components(&text),
        "files" if text.contains("arena") => design("it.scenario"),
        "files" if text.contains("chassis") => design("it.rover"),
        "files" => design("it.lsi"),
        "bundles" => exercise::bundle(&text),
        "replays" => exercise::replay(&text),
        "lines" => exercise::lines(bytes),
        "formulas" => exercise::formula(&text),
        "shards" => records::shard(&text),
        "journals" => records::journal(&text),
        "options" => records::options(&text),
        "progress" => records::progress(&text),
        "unsaved" => records::unsaved_work(&text),
        "buildings" => records::building(&text),
        other => panic!("there is no parser called `{other}`"),
    };
});
