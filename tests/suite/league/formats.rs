//! The free-for-all and the contest of scores.

use serde_json::{Value, json};

use super::column;
use crate::support::{Folder, assert_mentions};

fn own(scenario: &str, rovers: &[&str]) -> String {
    let file = |rover: &&str| format!("{}/scenarios/{scenario}/{rover}.rover", env!("CARGO_MANIFEST_DIR"));
    rovers.iter().map(file).collect::<Vec<_>>().join(" ")
}

fn numbers(list: &Value, field: &str) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|row| row[field].as_f64().unwrap()).collect()
}

#[test]
fn a_free_for_all_is_ranked_by_place_whatever_the_order_of_entry() {
    let folder = Folder::new();
    let play = |entries: &str| {
        folder.run(&format!("tournament melee {entries} --format free-for-all --seeds 6 --json")).json()
    };
    let (report, reversed) = (play("dummy sentry hunter brawler"), play("brawler hunter sentry dummy"));
    assert_eq!(report["matches"], reversed["matches"]);
    assert_eq!(report["matches"].as_array().unwrap().len(), 6);
    let places = numbers(&report["standings"], "mean_place");
    assert!(places.is_sorted() && (places.iter().sum::<f64>() - 10.0).abs() < 1e-9, "{places:?}");
    assert_eq!(report["standings"][0]["name"], "Brawler");

    let (played, alone) = (
        &report["matches"][2],
        folder.run("tournament melee dummy sentry hunter brawler --format free-for-all --match 3 --json").json(),
    );
    assert_eq!(json!(column(&alone["teams"], "name")), played["entries"]);
    assert_eq!(
        json!(numbers(&alone["teams"], "place").iter().map(|&place| place as u32).collect::<Vec<_>>()),
        played["places"]
    );
    let first = played["places"].as_array().unwrap().iter().position(|place| place == 1).unwrap();
    assert_eq!(played["entries"][first], played["winner"]);
}

#[test]
fn those_that_are_level_share_the_places_that_they_cover() {
    let report =
        Folder::new().run("tournament melee dummy dummy dummy --format free-for-all --seeds 1 --ticks 5 --json").json();
    assert_eq!(report["matches"][0]["places"], json!([1, 1, 1]));
    assert_eq!(
        (numbers(&report["standings"], "mean_place"), numbers(&report["standings"], "draws")),
        (vec![2.0; 3], vec![1.0; 3])
    );
}

#[test]
fn more_entries_than_sides_race_in_heats_and_each_as_often() {
    let entries = own("circuit_race", &["van", "coupe", "works_car", "starter"]);
    let report =
        Folder::new().run(&format!("tournament circuit_race {entries} --format free-for-all --seeds 1 --json")).json();
    assert_eq!((&report["tournament"]["heat_size"], report["matches"].as_array().unwrap().len()), (&json!(3), 4));
    assert_eq!(column(&report["standings"], "name"), ["Works Car", "Coupe", "Van", "Learner"]);
    for row in report["standings"].as_array().unwrap() {
        assert_eq!(["wins", "draws", "losses"].map(|field| row[field].as_u64().unwrap()).iter().sum::<u64>(), 3);
    }
}

#[test]
fn scores_are_those_of_run_and_wins_come_first() {
    let (folder, entries) = (Folder::new(), own("sumo", &["starter", "champion", "solution"]));
    let report =
        folder.run(&format!("tournament sumo {entries} --format scores --opponents easy --seeds 3 --json")).json();
    assert_eq!(report["standings"][2]["name"], "Wrestler");
    assert!(numbers(&report["standings"], "wins").iter().rev().is_sorted());
    let scores: Vec<f64> = (1..=3)
        .map(|seed| {
            folder.run(&format!("run sumo --solution --opponents easy --seed {seed} --json")).json()["score"]
                .as_f64()
                .unwrap()
        })
        .collect();
    let solution = report["standings"].as_array().unwrap().iter().find(|row| row["name"] == "Mountain").unwrap();
    assert!((solution["mean_score"].as_f64().unwrap() - scores.iter().sum::<f64>() / 3.0).abs() < 1e-6);
    assert_eq!(solution["head_to_head"][2], json!({ "wins": 3, "draws": 0, "losses": 0 }));
}

#[test]
fn every_format_shards_merges_and_resumes() {
    let sumo = own("sumo", &["novice", "bull", "champion"]);
    for arguments in [
        "melee sentry hunter brawler,count=2 --open --format free-for-all --seeds 4".to_owned(),
        format!("sumo {sumo} --format free-for-all --seeds 2"),
        format!("sumo {sumo} --format scores --seeds 2"),
        format!("sumo {sumo} --seeds 1"),
    ] {
        let (folder, command) = (Folder::new(), format!("tournament {arguments} --ticks 600"));
        let wanted =
            folder.run(&format!("{command} --json --journal kept --csv a.csv --matches-csv b.csv")).exits(0).out;
        for index in 1..=3 {
            folder.write(&format!("{index}.json"), folder.run(&format!("{command} --shard {index}/3")).exits(0).out);
        }
        assert_eq!(
            folder.run("merge 3.json 1.json 2.json --json --csv c.csv --matches-csv d.csv").exits(0).out,
            wanted
        );
        assert_eq!((folder.read("a.csv"), folder.read("b.csv")), (folder.read("c.csv"), folder.read("d.csv")));
        folder.write("kept", folder.read("kept").split_inclusive('\n').take(3).collect::<String>());
        let resumed = folder.run(&format!("{command} --json --journal kept")).exits(0);
        assert_mentions(&resumed.err, &["Resuming: 2 of"]);
        assert_eq!(resumed.out, wanted);
    }
}

#[test]
fn a_shard_with_places_that_do_not_fit_is_refused() {
    let folder = Folder::new();
    let whole =
        folder.run("tournament melee dummy dummy --format free-for-all --seeds 1 --ticks 1 --json").exits(0).out;
    for places in ["[1]", "[1,1,1]", "[1,2]", "[0,0]"] {
        folder.write("it.json", whole.replace("\"places\":[1,1]", &format!("\"places\":{places}")));
        assert_mentions(folder.run("merge it.json").exits(1).err, &["damaged"]);
    }
}
