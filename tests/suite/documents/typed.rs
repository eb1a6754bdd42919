//! Files as people really type and save them.

use std::process::Command;

use crate::support::{Folder, assert_mentions, sheet};

const WIRING: &str = "motor = engine, set = { throttle = 1.0 }; eye = sonar; gun = laser; chip = @relay
    eye.seen -> chip.x; chip.y -> gun.fire";
const RELAY: &str = "in x = bool; out y = bool; in.x -> out.y";

/// What happens to the rovers, with every file's name and text changed alike.
fn outcome(change: impl Fn(&str) -> String, home: &str) -> Result<serde_json::Value, String> {
    let folder = Folder::new();
    let rover = format!("format = 1\nchassis = 'treaded_large'\n{}", sheet(WIRING));
    let relay = format!("{}.lsi", change("relay").trim_start_matches('\u{feff}'));
    for (file, text) in [("it.rover", rover), (&relay, sheet(RELAY)), ("yard.scenario", folder.read("yard.scenario"))] {
        folder.write(&format!("{home}/{file}"), change(&text));
    }
    let output = Command::new(env!("CARGO_BIN_EXE_roverwire"))
        .current_dir(folder.root())
        .args(["--workspace", home, "run", &format!("{home}/yard.scenario"), "--ticks", "90", "--json"])
        .args(["--rover", &format!("{home}/it.rover"), "--rover", "dummy.rover,team=other"])
        .output()
        .unwrap();
    let result: serde_json::Value =
        serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr))?;
    Ok(result["rovers"].clone())
}

#[test]
fn line_ends_marks_scripts_spaces_and_whole_numbers_change_nothing() {
    let clean = outcome(str::to_owned, "plain").unwrap();
    assert!(clean[0]["damage_dealt"].as_f64().unwrap() > 0.0);
    let changes: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.replace(".0", ""),
        |text| text.replace("relay", "relè 継電器"),
        |text| text.replace("eye =", "'eye глаз' =").replace("eye.", "eye глаз."),
    ];
    for change in changes {
        assert_eq!(outcome(change, "Mes Données/火星 車").as_ref(), Ok(&clean));
    }
}

#[test]
fn another_letter_case_and_an_unknown_key_are_named_as_the_cause() {
    for (right, typed, cause) in [
        ("\"laser\"", "\"Laser\"", "letter case counts: did you mean `laser`?"),
        ("gun.fire", "gun.FIRE", "letter case counts: did you mean `fire`?"),
        ("treaded_large", "Treaded_Large", "letter case counts"),
        ("throttle", "Throttle", "letter case counts"),
        ("set =", "sett =", "no key `sett`"),
        ("type = \"bool\"", "type = \"bool\", unit = 1", "unknown key `unit`"),
        ("heading =", "headng =", "unknown key `headng`"),
        ("challenge", "Challenge", "unknown key `Challenge`"),
    ] {
        assert_mentions(outcome(|text| text.replace(right, typed), "plain").unwrap_err(), &[cause]);
    }
}
