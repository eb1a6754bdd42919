//! The one rule of legality, as `run`, `check` and progress apply it.

use roverwire::design::DesignKind;
use roverwire::game::CompiledRover;
use roverwire::wiring::Work;
use roverwire::workspace::{Library, Location};
use serde_json::json;

use super::{altered, column, death_ray, hand_in, stock_rover};
use crate::support::{FACE_OFF, Folder, STOCK, assert_mentions};

const WINS: &str = "wires = [{ from = 'go.start', to = 'win.now' }]
    arena.size = [20, 20]
    parts.go.kind = 'startup'
    parts.win = { kind = 'win', set = { team = 'player' } }";

#[test]
fn altered_hardware_plays_but_completes_nothing() {
    let folder = Folder::new();
    folder.write("components/mine.toml", death_ray());
    let result = folder.run("run duel --rover sentry --opponents easy --progress --json --replay it.replay").json();
    assert_eq!(
        result["violations"][0],
        json!({ "team": "Sentry", "rule": "hardware", "cause": "`laser` has been altered, so it is not allowed" })
    );
    assert_eq!(result["completed"], false);
    assert!(!folder.path("progress.toml").exists());
    assert_eq!(
        Folder::new().run(&format!("replay {} --json", folder.path("it.replay").display())).json()["violations"],
        result["violations"]
    );
}

#[test]
fn weakening_only_the_opponents_hardware_completes_nothing() {
    let folder = Folder::new();
    folder.write("components/mine.toml", death_ray().replace("9999.0", "0.0"));
    folder.write("scenarios/face_off.scenario", FACE_OFF);
    let result = folder.run("run face_off --rover rocketeer --rover hunter,count=0,team=nobody --json").json();
    assert_eq!((&result["winner"], &result["completed"]), (&json!("Rocketeer"), &json!(false)));
    assert_eq!(column(&result["violations"], "cause"), ["`laser`, which an opponent has, has been altered"]);
}

#[test]
fn an_imported_cheat_is_warned_of_and_completes_nothing() {
    let folder = Folder::new();
    hand_in(
        &folder,
        "ray.bundle",
        "ray",
        &[("components/x.toml", &death_ray()), ("rovers/ray.rover", &stock_rover("sentry"))],
    );
    let imported = folder.run("import ray.bundle --on-clash keep-both").exits(0);
    assert_mentions(imported.err, &["hardware of its own: `laser_2`"]);
    let ran = folder.run("run duel --rover ray --opponents hard").exits(0);
    assert_mentions(&ran.out, &["`laser_2` is neither stock nor the scenario's own"]);
    assert!(!ran.out.contains("Completed"));
}

#[test]
fn hardware_is_legal_with_other_looks_or_where_the_scenario_brings_it() {
    let folder = Folder::new();
    let weapons = Location::stock("components", "weapons.toml").unwrap().read_text().unwrap();
    folder.write(
        "components/looks.toml",
        weapons.replace("\"steel\"", "\"brass\"").replace("title = \"", "title = \"My "),
    );
    folder.write("components/ray.toml", death_ray().replace("hardware.laser", "hardware.ray"));
    folder.rover("armed.rover", "gun = ray; other = laser");
    for (keys, is_legal) in [("", false), ("allowed = ['ray', 'laser']", true), ("starter = 'armed'", true)] {
        folder.write("it.scenario", format!("challenge = true\n{keys}\n{WINS}"));
        assert_eq!(folder.run("run it.scenario --rover armed.rover --json").json()["completed"], is_legal, "{keys}");
    }
    // A bundle's namesake of the scenario's hardware is not that hardware.
    let stronger = death_ray().replace("hardware.laser", "hardware.ray").replace("cost = 1\n", "cost = 0\n");
    let rover = folder.read("armed.rover");
    hand_in(
        &folder,
        "same.bundle",
        "it",
        &[("components/x.toml", &folder.read("components/ray.toml")), ("rovers/it.rover", &rover)],
    );
    hand_in(&folder, "other.bundle", "it", &[("components/x.toml", &stronger), ("rovers/it.rover", &rover)]);
    folder.run("check --scenario it.scenario same.bundle").exits(0);
    assert_mentions(folder.run("check --scenario it.scenario other.bundle").exits(1).out, &["`ray` has been altered"]);
}

#[test]
fn every_entered_side_is_judged_and_clones_once() {
    let result = Folder::new().run("run duel --rover hunter --rover brawler,team=pair,count=2 --ticks 1 --json").json();
    assert_eq!(column(&result["violations"], "team"), ["pair", "pair"]);
    assert_eq!(column(&result["violations"], "rule"), ["count", "budget"]);
    let folder = Folder::new();
    folder.write("components/mine.toml", death_ray());
    let swarm = folder.run("run swarm --rover sentry,count=50 --ticks 1 --json").json();
    assert_eq!(column(&swarm["violations"], "team"), ["Sentry#0"]);
}

#[test]
fn check_prints_the_figures_and_each_violation() {
    let folder = Folder::new();
    let legal = folder.run("check --scenario duel brawler").exits(0);
    assert_mentions(legal.out, &["brawler: legal, cost 1210 of 1500", "mass 188 kg", "work "]);
    folder.write("fat.rover", altered("brawler", &[("Brawler", "Fat")]));
    let illegal = folder.run("check --scenario sumo fat.rover,count=2 nobody").exits(1);
    let causes = [
        "it has 2 rovers, and the scenario is for 1",
        "it costs 2420",
        "`treaded_large` is not allowed",
        "nobody: can't play",
    ];
    assert_mentions(illegal.out, &causes);
    assert_mentions(folder.run("check sentry,count=2").exits(1).err, &["--scenario"]);
}

#[test]
fn work_counts_what_wiring_can_do_and_keep() {
    let folder = Folder::new();
    let memories = |count: usize, wired: bool| {
        let wire = |index| if wired { format!("beat.tick -> m{index}.clear") } else { String::new() };
        let parts = (0..count).map(|index| format!("m{index} = memory, set = {{ size = 65536 }}; {}", wire(index)));
        format!("beat = clock\n{}", parts.collect::<Vec<_>>().join("\n"))
    };
    let formula = vec!["sin(cos(a))^1.1"; 50].join("+");
    folder.lsi(
        "lsi/slow.lsi",
        &format!("watch = stopwatch; sum = expression, set = {{ formula = '{formula}' }}; watch.seconds -> sum.a"),
    );
    let chips = (0..200).map(|index| format!("c{index} = @slow\n")).collect::<String>();
    for (statements, cause) in [
        (memories(4, true), None),
        (memories(15, false), None),
        (memories(17, false), Some("keeps 8.6 MB, and the limit is 8 MB")),
        (memories(15, true), Some("a tick, and the limit is")),
        (chips, Some("a tick, and the limit is")),
    ] {
        folder.rover("it.rover", &statements);
        let ran = folder.run("check --scenario duel it.rover").exits(cause.is_some().into());
        assert_mentions(ran.out, &[cause.unwrap_or("legal")]);
    }
}

#[test]
fn every_stock_rover_is_far_inside_the_budget_of_work() {
    let mut library = Library::default();
    for rover in Location::all_stock(DesignKind::Rover.folder(), DesignKind::Rover.extension()) {
        let work = CompiledRover::load(&mut library, &STOCK, &rover).unwrap().work;
        assert!(Work { units: 4 * work.units, bytes: 10 * work.bytes }.is_within(Work::LIMIT), "{rover}: {work}");
    }
}
