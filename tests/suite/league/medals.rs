//! `grade`, and what progress keeps of it.

use roverwire::design::{Par, Strength};
use roverwire::game::{Best, Entrant, Game, Progress};
use roverwire::league::Medal;
use roverwire::workspace::Workspace;
use serde_json::json;

use super::stages::lottery;
use crate::support::{Folder, assert_mentions};

fn set_chance(folder: &Folder, chance: f64) {
    for (path, text) in lottery(chance) {
        folder.write(path, text);
    }
}

fn with_chance(chance: f64) -> Folder {
    let folder = Folder::new();
    set_chance(&folder, chance);
    folder
}

fn saved(folder: &Folder) -> Option<Best> {
    Progress::load(&Workspace::at(folder.root())).0.best("lottery", Strength::Normal).copied()
}

#[test]
fn one_win_is_bronze_eighty_are_silver_and_ninety_five_are_gold() {
    let [bronze, silver, gold] = [Medal::Bronze, Medal::Silver, Medal::Gold].map(Some);
    let medals = [0, 1, 79, 80, 94, 95, 100].map(Medal::for_wins);
    assert_eq!(medals, [None, bronze, bronze, silver, silver, gold, gold]);
}

#[test]
fn a_grade_counts_the_completed_matches_of_the_first_hundred_seeds() {
    for (chance, medal) in [(0.0, json!(null)), (0.3, json!("bronze")), (0.87, json!("silver")), (1.0, json!("gold"))] {
        let folder = with_chance(chance);
        let starter = [Entrant::one(folder.location("rovers/plain.rover"))];
        let setup = folder.setup(&folder.location("scenarios/lottery.scenario"), &starter);
        let completes = |seed: &u64| {
            let mut game = Game::new(setup.clone(), *seed).unwrap();
            game.run_until(10);
            game.is_completed()
        };
        let wins = (1..=100).filter(completes).count();
        let grade = folder.run("grade lottery --json").json();
        assert_eq!((&grade["medal"], &grade["wins"], &grade["seeds"]), (&medal, &json!(wins), &json!(100)));
        assert_eq!((&grade["cost"], &grade["parts"]), (&json!(setup.cost()), &json!(2)));
        assert_eq!(grade["seconds"], json!((wins > 0).then_some(0.03)));
        assert_eq!(grade["par"], json!({ "cost": 300, "parts": 1, "seconds": 2 }));
        assert_eq!(folder.run("grade lottery --json --threads 1").json(), grade);
        assert_eq!(saved(&folder), None);
    }
}

#[test]
fn the_table_sets_each_figure_against_par() {
    let out = with_chance(0.87).run("grade lottery").exits(0).out;
    assert_mentions(&out, &["Silver: ", "Gold takes 95."]);
    let row = |name: &str| out.lines().find(|line| line.starts_with(name)).unwrap();
    assert!(row("cost").ends_with("within par") && row("parts").ends_with("over par"), "{out}");
}

#[test]
fn an_illegal_side_earns_nothing_and_is_told_why() {
    let folder = with_chance(1.0);
    let grade = folder.run("grade lottery --rover dear --progress --json").json();
    assert_eq!((&grade["medal"], &grade["wins"]), (&json!(null), &json!(0)));
    assert_eq!(grade["violations"][0]["rule"], "budget");
    assert_mentions(folder.run("grade lottery --rover dear").exits(0).out, &["No medal", "the budget is 400"]);
    assert_eq!(saved(&folder), None);
    assert_mentions(folder.run("grade lottery --seed 7").exits(1).err, &["the seeds 1 to 100"]);
}

#[test]
fn the_saved_medal_and_each_saved_figure_only_get_better() {
    let folder = with_chance(1.0);
    folder.run("run lottery --progress").exits(0);
    assert_eq!(saved(&folder).map(|best| (Medal::of(&best), best.least)), Some((Medal::Bronze, None)));
    let plain = folder.run("grade lottery --progress --json").json();

    set_chance(&folder, 0.3);
    let lean = folder.run("grade lottery --rover lean --progress --json").json();
    assert!(lean["medal"] == "bronze" && lean["cost"].as_u64() > plain["cost"].as_u64());
    let best = saved(&folder).unwrap();
    let least = Par { cost: plain["cost"].as_u64().unwrap() as u32, parts: 1, seconds: 1 };
    assert_eq!((Medal::of(&best), best.least), (Medal::Gold, Some(least)));
}

#[test]
fn a_completion_that_was_stored_with_no_grade_is_bronze() {
    let folder = with_chance(1.0);
    folder.write("progress.toml", include_str!("../../formats/1/progress.toml"));
    folder.run("grade lottery --progress").exits(0);
    let (progress, problems) = Progress::load(&Workspace::at(folder.root()));
    let best = progress.best("campaign_1", Strength::Hard).unwrap();
    assert_eq!((Medal::of(best), best.ticks, best.resources, problems), (Medal::Bronze, 1234, 1800, vec![]));
}
