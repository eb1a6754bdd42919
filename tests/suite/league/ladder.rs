//! `gauntlet`, the rating, and what progress keeps of fights.

use roverwire::game::{Entrant, Progress};
use roverwire::league::{Ladder, Tally};
use roverwire::workspace::Workspace;
use serde_json::json;

use super::{column, stages};
use crate::support::{Folder, assert_mentions};

fn pit() -> Folder {
    let folder = Folder::new();
    for (path, text) in stages::pit() {
        folder.write(path, text);
    }
    folder
}

fn ladder(wins: &[u32]) -> Ladder {
    Ladder { records: wins.iter().map(|&wins| Tally { wins, draws: 0, losses: 20 - wins }).collect() }
}

#[test]
fn a_gauntlet_plays_the_matches_that_run_plays_even_against_the_rovers_own_file() {
    let folder = pit();
    let gauntlet = folder.run("gauntlet single --scenario pit --seeds 6 --json").json();
    assert_eq!(column(&gauntlet["rivals"], "name"), ["Post", "Single", "Double"]);
    for (step, rival) in ["post", "single", "double"].into_iter().enumerate() {
        let mut record = [0; 3];
        for seed in 1..=6 {
            let run = folder.run(&format!("run pit --rover single --rover {rival} --seed {seed} --json")).json();
            match run["winner"].as_str() {
                Some(winner) if run["rovers"][0]["team"] == winner => record[0] += 1,
                None => record[1] += 1,
                Some(_) => record[2] += 1,
            }
        }
        let line = &gauntlet["rivals"][step];
        assert_eq!(json!([line["wins"], line["draws"], line["losses"]]), json!(record), "{rival}");
    }
    assert!(gauntlet["rivals"][0]["beaten"] == true && gauntlet["rivals"][2]["beaten"] == false, "{gauntlet}");
    assert_mentions(folder.run("gauntlet single --scenario pit").exits(0).out, &["Single beats 1 of 3 rivals"]);
}

#[test]
fn an_illegal_rover_is_played_but_beats_nobody_and_has_no_rating() {
    let gauntlet = pit().run("gauntlet triple --scenario pit --seeds 4 --json").json();
    assert_eq!((&gauntlet["rating"], column(&gauntlet["violations"], "rule")), (&json!(null), vec!["budget"]));
    assert!(gauntlet["rivals"][0]["wins"] == 4 && gauntlet["rivals"][0]["beaten"] == false, "{gauntlet}");
}

#[test]
fn a_gauntlet_needs_rivals_that_are_there_and_at_least_one_seed() {
    let folder = pit();
    assert_mentions(folder.run("gauntlet single --scenario yard.scenario").exits(1).err, &["no `rivals`"]);
    folder.run("gauntlet single --scenario pit --seeds 0").exits(2);
    std::fs::remove_file(folder.path("rovers/double.rover")).unwrap();
    assert_mentions(folder.run("gauntlet single --scenario pit").exits(1).err, &["double"]);
}

#[test]
fn the_rating_is_on_elos_scale_and_rises_with_wins() {
    assert_eq!(ladder(&[10]).rating(), Ladder::rating_of_step(0));
    // Odds of three to one are a lead of 191.
    assert_eq!(ladder(&[15]).rating(), Ladder::rating_of_step(0) + 191);
    let ratings = [[0, 0, 0], [20, 0, 0], [20, 1, 0], [20, 20, 0], [20, 20, 20]].map(|wins| ladder(&wins).rating());
    assert!(ratings.is_sorted_by(|a, b| a < b) && (ratings[0], ratings[4]) == (600, 1600), "{ratings:?}");
    let mut untried = ladder(&[20, 0, 0]);
    untried.records[2] = Tally::default();
    assert_eq!(untried.rating(), ratings[1]);
    assert_eq!((ladder(&[11, 10, 20]).next_step(), ladder(&[11, 10, 20]).beaten()), (Some(1), 2));
}

#[test]
fn the_best_record_against_each_rival_is_kept_whichever_process_saves_last() {
    let folder = pit();
    let workspace = Workspace::at(folder.root());
    let rover = [Entrant::one(folder.location("rovers/single.rover"))];
    let setup = folder.setup(&folder.location("scenarios/pit.scenario"), &rover);
    for (rival, record) in [("post", [15, 0, 5]), ("single", [3, 1, 16]), ("post", [9, 11, 0]), ("post", [15, 0, 5])] {
        Progress::default().record_fight(&setup, rival, record, &workspace).unwrap();
    }
    let (progress, problems) = Progress::load(&workspace);
    let records: Vec<_> = Ladder::of(&progress, "pit", setup.scenario()).records.iter().map(Tally::to_string).collect();
    assert_eq!(records, ["15-0-5", "3-1-16", "0-0-0"]);
    assert_eq!((progress.hardest("pit"), problems), (None, vec![]));
}
