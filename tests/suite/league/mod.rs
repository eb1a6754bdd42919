//! Tournaments, their shards, tuning, medals and the ladder.

pub mod counter;
mod entries;
mod formats;
mod ladder;
mod legality;
mod medals;
mod shards;
mod site;
pub mod stages;
mod tournament;
mod tuning;

use roverwire::workspace::Location;

use crate::support::Folder;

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

/// A component file in which the laser costs 1 and does 9,999 damage.
pub fn death_ray() -> String {
    let weapons = Location::stock("components", "weapons.toml").unwrap().read_text().unwrap();
    let mut file: toml::Table = weapons.parse().unwrap();
    let hardware = file["hardware"].as_table_mut().unwrap();
    hardware.retain(|kind, _| kind == "laser");
    hardware["laser"]["cost"] = 1.into();
    hardware["laser"]["numbers"]["damage"] = 9999.0.into();
    file.to_string()
}

/// Exports a rover from a workspace of its own, which has these files, to `bundle` in `club`.
pub fn hand_in(club: &Folder, bundle: &str, rovers: &str, files: &[(&str, &str)]) {
    let home = Folder::new();
    for (file, text) in files {
        home.write(file, text);
    }
    home.run(&format!("export {rovers} -o out.bundle")).exits(0);
    club.write(bundle, home.read("out.bundle"));
}

/// The texts of one field of each object in a list.
pub fn column<'a>(list: &'a serde_json::Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|row| row[field].as_str().unwrap()).collect()
}
