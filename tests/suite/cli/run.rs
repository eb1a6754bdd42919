//! `roverwire run`

use serde_json::{Value as Json, json};

use crate::support::{Folder, assert_mentions, assert_near, sheet};

const GUNNER: &str = "beat = clock; gun = laser; beat.tick -> gun.fire";

fn column(result: &Json, field: &str) -> Json {
    result["rovers"].as_array().unwrap().iter().map(|rover| rover[field].clone()).collect()
}

/// A challenge for one rover, which a dummy in its line of fire loses.
fn range() -> Folder {
    let folder = Folder::new();
    folder.rover("gunner.rover", GUNNER);
    let rules = "rovers = [1, 1]\nsolution = 'gunner'\nopponents = [{ rover = 'dummy' }]\n";
    let referee = sheet("rules = @last_team_standing, set = { seconds = 600 }");
    folder.write("scenarios/range.scenario", format!("{}{rules}{referee}", folder.read("yard.scenario")));
    folder.rover("rovers/gunner.rover", GUNNER);
    folder.rover("rovers/dummy.rover", "");
    folder
}

#[test]
fn the_json_result_has_every_documented_field() {
    let result = range().run("run range --solution --seed 7 --json").json();
    let ticks = result["ticks"].as_u64().unwrap();
    assert!((2..18_000).contains(&ticks));
    for (field, wanted) in [
        ("seed", json!(7)),
        ("winner", json!("player")),
        ("completed", json!(true)),
        ("components", json!(2)),
        ("rover_ticks", json!(2 * ticks)),
    ] {
        assert_eq!(result[field], wanted, "{field}");
    }
    assert_eq!(result["state_hash"].as_str().unwrap().len(), 16);
    assert!(result["sim_seconds"].is_f64());
    for (field, wanted) in [
        ("name", json!(["gunner", "dummy"])),
        ("team", json!(["player", "opponents"])),
        ("alive", json!([true, false])),
        ("x", json!([-3.0, 3.0])),
        ("y", json!([0.0, 0.0])),
        ("z", json!([0.0, 0.0])),
    ] {
        assert_eq!(column(&result, field), wanted, "{field}");
    }
    let number = |rover: usize, field: &str| result["rovers"][rover][field].as_f64().unwrap();
    assert_near(number(1, "heading").abs(), 180.0, 0.01);
    assert_eq!([number(0, "heading"), number(1, "health"), number(1, "shots"), number(1, "damage_dealt")], [0.0; 4]);
    // Both have the same chassis, so the victor's health is what the loser had.
    assert!(number(0, "shots") > 1.0 && number(0, "damage_dealt") >= number(0, "health"));
}

#[test]
fn a_win_outside_the_scenarios_limits_is_not_completed() {
    let result = range().run("run range --solution --rover dummy --json").json();
    assert_eq!((&result["winner"], &result["completed"]), (&json!("player"), &json!(false)));
}

#[test]
fn a_match_that_is_stopped_has_no_winner() {
    let result = range().run("run range --solution --ticks 5 --json").json();
    assert_eq!([&result["ticks"], &result["winner"], &result["completed"]], [&json!(5), &Json::Null, &json!(false)]);
}

#[test]
fn teams_are_any_text_and_rovers_without_one_fight_for_themselves() {
    let folder = Folder::new();
    folder.lsi("chip.lsi", "a = not; b = not");
    folder.rover("it.rover", "x = @chip; y = @chip; z = not");
    let line_up = "--rover it.rover,team=Röd,count=2 --rover dummy.rover,count=2 --rover it.rover,team=Röd";
    let result = folder.run(&format!("run sandbox {line_up} --ticks 3 --json")).json();
    assert_eq!(column(&result, "team"), json!(["Röd", "Röd", "dummy#0", "dummy#1", "Röd"]));
    assert_eq!([&result["components"], &result["rover_ticks"]], [15, 15]);
}

#[test]
fn the_log_is_json_lines_ordered_by_tick_then_rover_then_part_then_wire() {
    let folder = Folder::new();
    let wiring = "me = identity; b = log; a = log; wait = timer
        me.index -> b.in; me.team -> a.in; me.team_size -> a.in; me.index -> wait.start; wait.done -> b.in";
    folder.rover("it.rover", wiring);
    folder.run("run sandbox --rover it.rover,team=us,count=2 --ticks 4 --log out.jsonl").exits(0);
    let lines: Vec<Json> = folder.read("out.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let line = |tick, rover, part, value: Json| json!({ "tick": tick, "rover": rover, "part": part, "value": value });
    let first =
        |rover: u32| [("a", json!("us")), ("a", json!(2)), ("b", json!(rover))].map(|it| line(0, rover, it.0, it.1));
    assert_eq!(lines, [&first(0)[..], &first(1), &[0, 1].map(|rover| line(1, rover, "b", json!(true)))].concat());
}

#[test]
fn a_fault_is_reported_on_its_part_and_the_match_goes_on() {
    let folder = Folder::new();
    folder.rover(
        "it.rover",
        "beat = clock; half = divide; say = log; beat.tick -> half.a, value = 1; half.out -> say.in",
    );
    let ran = folder.run("run sandbox --rover it.rover --ticks 3").exits(0);
    assert_mentions(ran.err, &["it.rover:9", "fault on `half`", "3 times"]);
}

#[test]
fn a_match_too_large_for_memory_says_how_many_rovers_and_components_were_asked_for() {
    let ran = range().run("run sandbox --rover gunner,count=2000000000").exits(1);
    assert_mentions(ran.err, &["2000000000 rovers", "4000000000 components"]);
}

#[test]
fn bad_input_exits_with_1() {
    let folder = range();
    for (arguments, cause) in [
        ("run rang", "did you mean `range`?"),
        ("run range --rover guner", "did you mean `gunner`?"),
        ("run range --rover yard.scenario", "a .rover file is needed"),
        ("run range --rover gunner,count=0", "no rover is entered"),
        ("run yard.scenario --solution", "no solution"),
        ("run range --solution --log gunner.rover", "named as a design"),
        ("run range --solution --log nowhere/out.jsonl", "can't be written"),
    ] {
        let ran = folder.run(arguments).exits(1);
        assert_mentions(ran.err, &[cause]);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::new();
    for arguments in [
        "run",
        "chek",
        "check",
        "run duel --seed many",
        "run duel --threads 0",
        "run duel --rover brawler,count=-1",
        "run duel --rover brawler,colour=red",
        "prune --frobnicate dummy.rover",
    ] {
        assert_ne!(folder.run(arguments).exits(2).err, "");
    }
}
