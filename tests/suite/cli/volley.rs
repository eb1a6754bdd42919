//! From an empty vehicle and one LSI to a tailored rover, step by step.

use serde_json::json;

use crate::support::{Folder, assert_mentions, play};

const VOLLEY: &str = r#"format = 1
name = "Volley"
version = 1                        # rises on each save that changes it
description = "Fires a rocket and a laser so that both land together."

wires = [
  { from = "in.delay", to = "wait.seconds" },
  { from = "eye.contacts", to = "iff.in" },
  { from = "iff.found", to = "rocket.fire" },
  { from = "rocket.fired", to = "wait.start" },
  { from = "wait.done", to = "laser.fire" },
  { from = "iff.found", to = "out.engaged" },
]

[inputs]
delay = { type = "number", default = 1.0 }
[outputs]
engaged = { type = "trigger" }

[parts]
eye = { kind = "interconnect", hardware = "sonar" }
iff = { kind = "interconnect", hardware = "filter_iff" }
rocket = { kind = "interconnect", hardware = "rocket_launcher" }
laser = { kind = "interconnect", hardware = "laser" }
wait = { kind = "timer" }
"#;

/// The ticks on which a rover fires at a dummy.
fn firing_ticks(folder: &Folder, rover: &str) -> Vec<u32> {
    let mut game = folder.game("yard.scenario", &[rover, "dummy.rover"]);
    let fires = |_: &u32| {
        let before = game.state().rovers[0].record.shots;
        play(&mut game, 1);
        game.state().rovers[0].record.shots > before
    };
    (0..45).filter(fires).collect()
}

#[test]
fn the_volley_lsi_is_installed_connected_and_tailored_without_harming_its_other_users() {
    let folder = Folder::new();
    folder.write("volley.lsi", VOLLEY);
    folder.rover("mine.rover", "volley = @volley");
    let sheet = || folder.open("mine.rover").design().sheet.clone();

    assert_mentions(folder.run("install-hardware mine.rover").exits(0).out, &["4 parts installed"]);
    for kind in ["sonar", "filter_iff", "rocket_launcher", "laser"] {
        assert!(sheet().parts[kind].at.is_some() && &**sheet().parts[kind].kind.name() == kind);
    }
    assert_eq!((sheet().links.len(), firing_ticks(&folder, "mine.rover")), (0, vec![]));

    folder.run("connect mine.rover").exits(0);
    let links: Vec<_> = sheet().links.iter().map(|link| format!("{} {}", link.interconnect, link.to)).collect();
    assert_eq!(
        links,
        ["volley/eye sonar", "volley/iff filter_iff", "volley/laser laser", "volley/rocket rocket_launcher"]
    );
    // `fired` comes a tick after the rocket, and the Timer waits a second from then.
    assert_eq!(firing_ticks(&folder, "mine.rover"), [0, 31]);
    assert_eq!(folder.run("prune mine.rover --dry-run --json").json()["removed"], json!([]));
    let other = folder.read("mine.rover");
    folder.write("other.rover", &other);

    folder.edit("mine.rover", |design| design.sheet.remove_parts(|name| name == "rocket_launcher"));
    assert_eq!(sheet().links.len(), 3);
    assert_mentions(folder.run("check mine.rover").exits(0).err, &["`volley/rocket` is not linked"]);

    let (unpruned, gone) = (folder.read("mine.rover"), json!(["volley/rocket", "volley/wait"]));
    assert_eq!(folder.run("prune mine.rover --dry-run --json").json()["removed"], gone);
    assert_eq!((folder.read("mine.rover"), folder.path("volley-v2.lsi").exists()), (unpruned, false));

    assert_eq!(folder.run("prune mine.rover --json").json()["removed"], gone);
    let fork = folder.open("volley-v2.lsi").design().clone();
    assert_eq!(fork.sheet.parts.keys().map(|name| &**name).collect::<Vec<_>>(), ["eye", "iff", "laser"]);
    assert_eq!((fork.lsi().unwrap().version, &**sheet().parts["volley"].kind.name()), (2, "volley-v2"));
    assert!(!folder.run("check mine.rover volley-v2.lsi").exits(0).err.contains("not linked"));
    folder.run("run duel --rover mine.rover --ticks 30").exits(0);

    assert_eq!((folder.read("volley.lsi").as_str(), folder.read("other.rover")), (VOLLEY, other));
    assert_eq!(firing_ticks(&folder, "other.rover"), [0, 31]);
}
