//! Tunable marks, and the search.

use roverwire::design::Bounds;
use roverwire::tuning::tunable_constants;
use serde_json::json;

use super::{altered, badly_set_hunter, stages};
use crate::support::{FACE_OFF, Folder, assert_mentions};

const SEARCH: &str = "tune face_off bad.rover --rover sentry --generations 6 --population 8 --seeds 3 --fresh-seeds 40";
const GLANCE: &str = "--generations 2 --population 4 --seeds 2 --fresh-seeds 4";

#[test]
fn a_badly_set_stock_rover_goes_from_loser_to_winner_on_fresh_seeds() {
    let (folder, original) = (Folder::new(), badly_set_hunter());
    folder.write("bad.rover", &original);
    folder.write("scenarios/face_off.scenario", FACE_OFF);
    let report = folder.run(&format!("{SEARCH} --write --json")).json();
    assert!(report["before"]["interval"][1].as_f64().unwrap() < 0.25, "{report}");
    assert!(report["after"]["interval"][0].as_f64().unwrap() > 0.75, "{report}");
    assert!(report["search_seeds"][1].as_u64() < report["fresh_seeds"][0].as_u64());

    // The saved file is the rover that was judged, and differs in the tuned lines alone.
    let saved = folder.read("bad.rover");
    assert_eq!(saved.lines().zip(original.lines()).filter(|(new, old)| new != old).count(), 3);
    let values: Vec<_> = tunable_constants(&folder.analyse("bad.rover")).iter().map(|own| json!(own.value)).collect();
    assert!(report["constants"].as_array().unwrap().iter().map(|own| &own["after"]).eq(&values));
    let league = folder.run("tournament face_off bad.rover sentry --seeds 10 --json").json();
    assert!(league["standings"][0]["name"] == "Hunter" && league["standings"][0]["wins"].as_u64() > Some(15));
}

#[test]
fn a_search_depends_on_its_seed_and_not_on_the_threads_and_writes_nothing_unasked() {
    let folder = Folder::new();
    folder.write("bad.rover", badly_set_hunter());
    let search = |more: &str| folder.run(&format!("tune duel bad.rover {GLANCE} --json {more}")).json();
    let one = search("--threads 1");
    assert!(one == search("--threads 2") && one == search("--threads 8"));
    assert_ne!(one["constants"], search("--seed 2")["constants"]);
    assert_eq!((folder.read("bad.rover"), &one["written"]), (badly_set_hunter(), &json!(false)));
}

#[test]
fn a_rival_from_the_same_file_stays_as_it_was() {
    let folder = Folder::new();
    folder.write("bad.rover", badly_set_hunter());
    folder.write("copy.rover", badly_set_hunter());
    let against =
        |rival| folder.run(&format!("tune duel bad.rover --rover {rival} {GLANCE} --ticks 900 --json")).json();
    assert_eq!(against("bad.rover"), against("copy.rover"));
}

#[test]
fn the_designs_of_a_field_take_turns_and_the_rivals_are_such_a_field() {
    let folder = Folder::new();
    for (path, text) in stages::pit() {
        folder.write(path, text.replace(", turn = 5", ""));
    }
    let tunable = "wait = { kind = 'timer', tune = { seconds = [1, 2] } }\n";
    folder.write("mine.rover", folder.read("rovers/single.rover") + tunable);
    let record = |field: &str| {
        let effort = "--generations 1 --population 4 --seeds 1 --fresh-seeds 6";
        let before = &folder.run(&format!("tune pit mine.rover {field} {effort} --json")).json()["before"];
        json!([before["wins"], before["draws"], before["losses"]])
    };
    assert_eq!(record("--against post"), json!([6, 0, 0]));
    assert_eq!(record("--against post --against double"), json!([3, 0, 3]));
    assert_eq!(record("--rivals"), json!([2, 2, 2]));
    assert_mentions(folder.run("tune yard.scenario mine.rover --rivals").exits(1).err, &["no rivals"]);
}

#[test]
fn values_that_do_no_better_in_a_challenge_are_not_written() {
    let folder = Folder::new();
    folder.rover("idle.rover", "wait = timer, tune = { seconds = [1, 2] }");
    let before = folder.read("idle.rover");
    let ran = folder.run(&format!("tune yard.scenario idle.rover --count 2 {GLANCE} --ticks 5 --write")).exits(0);
    assert_mentions(ran.out + &ran.err, &["wait.seconds", "won 0 of 4, drew 4", "do no better"]);
    assert_eq!(folder.read("idle.rover"), before);
}

#[test]
fn what_cannot_be_tuned_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.write("bad.rover", badly_set_hunter());
    for (arguments, cause) in [
        ("sentry", "no constant is marked"),
        ("sentry --write", "a stock file can't be changed"),
        ("bad.rover --population 1", "4 to 1000 candidates"),
        ("bad.rover --fresh-seeds 0", "at least one"),
        ("bad.rover --generations 4000000000 --seeds 4000000000", "may play 10000000 matches"),
        ("bad.rover --count 9999", "at most 2000 rovers"),
    ] {
        assert_mentions(folder.run(&format!("tune duel {arguments}")).exits(1).err, &[cause]);
    }
    for (statements, cause) in [
        ("wait = timer, tune = { second = [1, 2] }", "did you mean `seconds`"),
        ("wait = timer, tune = { start = [1, 2] }", "no number `start` to tune"),
        ("wait = timer, tune = { seconds = [2, 1] }", "a lower number and then a higher one"),
        ("wait = timer, tune = { seconds = [0, inf] }", "a lower number and then a higher one"),
        ("wait = timer, tune = { seconds = [0,5, 2,5] }", "a lower number and then a higher one"),
        ("wait = timer, tune = true", "must be a table"),
        ("wait = timer; say = log; wait.done -> say.in, tune = [1, 2]", "needs a number as its `value`"),
    ] {
        folder.rover("odd.rover", statements);
        assert_mentions(folder.run("check odd.rover").exits(1).err, &[cause]);
    }
}

#[test]
fn marks_are_saved_and_follow_their_parts() {
    let folder = Folder::new();
    folder.write("it.rover", altered("sentry", &[("value = 90.0", "value = 90.0, tune = [0, 180]")]));
    let marked = || {
        let constants = tunable_constants(&folder.analyse("it.rover"));
        constants.iter().map(|own| format!("{} = {}", own.name, own.value)).collect::<Vec<_>>()
    };
    folder.edit("it.rover", |design| {
        design.sheet.parts["aim"].tune.insert("reach".into(), Bounds::new(2.0, 20.0).unwrap());
        design.sheet.rename_part("feeler", "nose").unwrap();
    });
    folder.edit("it.rover", |design| design.sheet.rename_part("aim", "sight").unwrap());
    assert_mentions(folder.read("it.rover"), &["tune = { reach = [2.0, 20.0] }", "tune = [0, 180]"]);
    assert_eq!(marked(), ["sight.reach = 14", "nose.seen → drive.bearing = 90"]);
    folder.edit("it.rover", |design| design.sheet.remove_parts(|name| name == "nose"));
    assert_eq!(marked(), ["sight.reach = 14"]);
}

#[test]
fn tuned_values_are_short_and_stay_within_their_bounds() {
    let at = |low, high, share| Bounds::new(low, high).unwrap().at(share);
    assert_eq!([at(0.0, 1.0, 1.0 / 3.0), at(0.0, 360.0, 1.0 / 7.0), at(0.004, 5.0, 0.0)], [0.33, 51.0, 0.004]);
}

#[test]
fn the_manuals_example_is_a_rover_that_can_be_tuned() {
    let folder = Folder::new();
    let page = include_str!("../../../docs/tuning.md");
    folder.write("it.rover", page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap());
    assert_eq!(folder.run("check it.rover").exits(0).out, "it.rover: ok\n");
    assert_eq!(tunable_constants(&folder.analyse("it.rover")).len(), 3);
}
