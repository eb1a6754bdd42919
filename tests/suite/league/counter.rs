//! `counter`, in a scenario whose matches take three seconds.

use super::stock_rover;
use crate::support::{Folder, assert_mentions, sheet};

pub fn ring() -> String {
    let keys = "format = 1
name = \"Ring\"
rovers = [1, 1]
budget = 1100
starter = \"target\"
starts = [{ at = [-3, 0], turn = 5 }, { at = [3, 0], heading = 180, turn = 5 }]
arena = { size = [20, 20] }
";
    keys.to_owned() + &sheet("rules = @fight_to_the_end, set = { seconds = 3 }")
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("scenarios/ring.scenario", ring());
    folder
}

#[test]
fn a_counter_is_legal_tidy_and_wins_on_seeds_that_the_search_never_saw() {
    let folder = folder();
    let found = folder.run("counter ring sentry -o found.rover --threads 2 --json").json();
    assert!(found["wins"].as_u64() >= Some(70) && found["name"] == "Sentry Counter", "{found}");
    assert_mentions(folder.run("check --scenario ring found.rover").exits(0).out, &["legal"]);
    assert_eq!(folder.run("check found.rover").exits(0).out, "found.rover: ok\n");
    let design = folder.open("found.rover").design().clone();
    let is_framed = |name| design.sheet.frames.iter().any(|frame| frame.parts.contains(name));
    assert!(design.sheet.parts.iter().all(|(name, part)| part.pos.is_some() && is_framed(name)));
    let league = folder.run("tournament ring found.rover sentry --seeds 20 --json").json();
    let first = &league["standings"][0];
    assert!(first["name"] == "Sentry Counter" && first["wins"].as_u64() >= Some(28), "{first}");

    folder.run("counter ring sentry -o again.rover --threads 1").exits(0);
    assert_eq!(folder.read("again.rover"), folder.read("found.rover"));
}

#[test]
fn a_counter_overwrites_nothing_unasked_and_needs_a_scenario_in_which_rovers_meet() {
    let folder = folder();
    folder.write("mine.rover", stock_rover("sentry"));
    for (arguments, cause) in [
        ("ring sentry -o mine.rover", "--force"),
        ("ring mine.rover -o mine.rover --force", "would overwrite it"),
        ("ring sentry -o found.txt", "must end in .rover"),
        ("ring nobody -o found.rover", "nobody"),
        ("herding sentry -o found.rover", "can't meet"),
    ] {
        assert_mentions(folder.run(&format!("counter {arguments}")).exits(1).err, &[cause]);
    }
    folder.write("scenarios/ring.scenario", ring().replace("1100", "50"));
    assert_mentions(folder.run("counter ring sentry -o found.rover").exits(1).err, &["none of the designs"]);
    assert!(folder.read("mine.rover") == stock_rover("sentry") && !folder.path("found.rover").exists());
}
