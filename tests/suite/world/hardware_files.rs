//! Hardware that a player drops into the workspace.

use crate::support::{Folder, assert_mentions};

const HEAVY: &str = r#"format = 1

[hardware.heavy_laser]
behaviour = "laser"
title = "Heavy Laser"
help = "Slow, and strong."
cells = [2, 2]
mass = 30.0
cost = 400
numbers = { range = 20.0, damage = 33.0, reload = 3.0 }
"#;

#[test]
fn a_players_hardware_is_listed_and_fights_by_its_own_numbers() {
    let folder = Folder::new();
    folder.write("components/heavy.toml", HEAVY);
    folder.rover("it.rover", "beat = clock; gun = heavy_laser; beat.tick -> gun.fire");
    assert_mentions(folder.run("catalog").exits(0).out, &["heavy_laser"]);
    let result =
        folder.run("run yard.scenario --rover it.rover --rover dummy.rover,team=foe --ticks 100 --json").json();
    assert_eq!(result["rovers"][0]["damage_dealt"], 66.0);
}

#[test]
fn a_bad_hardware_file_is_refused_with_its_line_and_the_cause() {
    for (old, new, cause) in [
        (r#""laser""#, r#""lazer""#, "did you mean `laser`?"),
        ("damage = 33.0, ", "", "need `damage`"),
        ("33.0", "nan", "need `damage`"),
        ("reload", "spread = 1.0, reload", "no number `spread`"),
        ("[2, 2]", "[0, 2]", "`cells` must be from 1"),
        ("30.0", "-1.0", "`mass` must be from 0"),
        ("heavy_laser", "timer", "built-in"),
    ] {
        let folder = Folder::new();
        folder.write("components/heavy.toml", HEAVY.replacen(old, new, 1));
        assert_mentions(folder.run("run sandbox --rover dummy.rover --ticks 1").exits(1).err, &["heavy.toml:3", cause]);
    }
}
