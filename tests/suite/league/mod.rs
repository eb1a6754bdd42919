//! Tournaments, their shards, and tuning.

mod shards;
mod tournament;
mod tuning;

use roverwire::workspace::Location;

pub fn stock_rover(name: &str) -> String {
    Location::stock("rovers", &format!("{name}.rover")).unwrap().read_text().unwrap()
}

/// A stock rover with some of its text replaced.
pub fn altered(name: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(stock_rover(name), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

/// It hangs back, holds its laser's fire and leads its target far too much.
pub fn badly_set_hunter() -> String {
    altered(
        "hunter",
        &[
            ("set = { keep = 1.4, slack = 1.0 }", "set = { keep = 12.0, slack = 1.0 }, tune = { keep = [0.5, 14.0] }"),
            ("set = { shot_speed = 80.0 }", "set = { shot_speed = 5.0 }, tune = { shot_speed = [5, 120] }"),
            (r#"lsi = "hold_fire""#, r#"lsi = "hold_fire", set = { reach = 1.0 }, tune = { reach = [0, 20] }"#),
        ],
    )
}
