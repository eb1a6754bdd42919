//! Round robins on one machine.

use std::sync::Arc;

use roverwire::base::Random;
use roverwire::design::DesignKind;
use roverwire::league::{Journal, MatchOutcome, Rounds, Shard, Tally, Tournament};
use roverwire::platform::{Workers, run_to_end};
use serde_json::json;

use super::altered;
use crate::support::{Folder, STOCK, assert_mentions, assert_near};

const THREE: &str = "tournament duel sentry hunter brawler --seeds 2";

fn duels(rovers: &[&str], seeds: u32) -> Tournament {
    let mut library = roverwire::workspace::Library::default();
    let duel = library.find(DesignKind::Scenario, "duel", None).unwrap();
    let submissions = rovers.iter().map(|name| library.find(DesignKind::Rover, name, None).unwrap().into()).collect();
    Tournament::prepare(&mut library, &STOCK, &duel, submissions, Rounds { seeds, ..Rounds::default() }).unwrap()
}

fn ended(winner: Option<u16>) -> MatchOutcome {
    MatchOutcome { winner, ticks: 1, ..MatchOutcome::default() }
}

#[test]
fn one_two_and_eight_threads_print_the_same_and_the_best_design_leads() {
    let folder = Folder::new();
    let [one, two, eight] = [1, 2, 8].map(|threads| folder.run(&format!("{THREE} --json --threads {threads}")).json());
    assert!(one == two && one == eight);
    assert_eq!(one["matches"].as_array().unwrap().len(), 12);
    assert_eq!((&one["standings"][0]["name"], &one["standings"][0]["rank"]), (&json!("Brawler"), &json!(1)));
    assert_mentions(folder.run(THREE).exits(0).out, &[one["results_hash"].as_str().unwrap(), "Won-drawn-lost"]);
}

#[test]
fn each_design_gets_both_starts_on_every_seed_and_is_compiled_once() {
    let tournament = duels(&["sentry", "hunter", "brawler"], 6);
    let start = |round, sides| tournament.game(tournament.plan.number(round, sides)).unwrap();
    for (round, [a, b]) in (0..6).flat_map(|round| [[0, 1], [0, 2], [1, 2]].map(|pair| (round, pair))) {
        let (there, back) = (start(round, [a, b]), start(round, [b, a]));
        assert_eq!([there.seed(), back.seed()], [1 + u64::from(round); 2]);
        assert!(Arc::ptr_eq(&there.setup().builds[0], &back.setup().builds[1]));
        let (there, back) = (there.summary().rovers, back.summary().rovers);
        assert_eq!([&there[0].name, &back[0].name], [a, b].map(|entry| &tournament.plan.entries[entry]));
        for side in 0..2 {
            assert_eq!(there[side].name, back[1 - side].name);
            assert_eq!(
                (there[side].x, there[side].y, there[side].heading),
                (back[side].x, back[side].y, back[side].heading)
            );
        }
        assert!(there[0].x * there[1].x < 0.0);
    }
}

/// Tank Royale's issue 122.
#[test]
fn three_entries_with_a_tie_score_as_worked_out_by_hand() {
    let mut results = duels(&["sentry", "hunter", "brawler"], 1).results(Shard::WHOLE);
    // Sentry and Hunter win one each against the other, and each beats Brawler once and draws with it once.
    for (sides, winner) in
        [([0, 1], Some(0)), ([1, 0], Some(0)), ([0, 2], Some(0)), ([2, 0], None), ([1, 2], None), ([2, 1], Some(1))]
    {
        results.record(results.plan.number(0, sides), ended(winner));
    }
    let standings = results.standings().0;
    let table: Vec<_> = standings.iter().map(|own| (own.rank, &*own.name, own.tally.to_string(), own.rating)).collect();
    // With the added draw they take 2 points to its 1, which is 400 log 2 = 120.4 of rating, about a mean of 1500.
    let [tied, last] = ["2-1-1", "0-2-2"].map(String::from);
    assert_eq!(table, [(1, "Hunter", tied.clone(), 1540.1), (1, "Sentry", tied, 1540.1), (3, "Brawler", last, 1419.7)]);
    assert_eq!(standings[2].head_to_head[0], Tally { wins: 0, draws: 1, losses: 1 });
    assert_near(standings[0].interval[0], 0.15, 0.001);
    assert_near(standings[0].interval[1], 0.85, 0.001);
}

#[test]
fn ratings_do_not_depend_on_the_order_of_the_matches() {
    let (tournament, mut rng) = (duels(&["sentry", "hunter", "brawler", "rammer", "miner"], 7), Random::new(3));
    let winners = [Some(0), Some(1), None];
    let mut matches: Vec<_> =
        tournament.plan.matches(Shard::WHOLE).map(|number| (number, winners[rng.below(3)])).collect();
    let [first, second] = [(); 2].map(|()| {
        let mut results = tournament.results(Shard::WHOLE);
        rng.shuffle(&mut matches);
        matches.iter().for_each(|&(number, winner)| results.record(number, ended(winner)));
        (results.standings(), results.hash())
    });
    assert_eq!(first, second);
    assert!(first.0.0[0].rating > first.0.0[4].rating);
}

#[test]
fn broken_entries_are_reported_and_the_rest_play() {
    let folder = Folder::new();
    folder.rover("broken.rover", "gun = lazer");
    let ran = folder.run("tournament duel sentry broken.rover hunter hunterr --seeds 1 --json");
    assert_mentions(&ran.err, &["`broken.rover` is left out", "did you mean `laser`", "did you mean `hunter`"]);
    let report = ran.json();
    assert_eq!(report["tournament"]["entries"], json!(["Sentry", "Hunter"]));
    assert_eq!((&report["refused"][1]["entry"], report["matches"].as_array().unwrap().len()), (&json!("hunterr"), 2));
    assert_mentions(folder.run("tournament duel sentry broken.rover").exits(1).err, &["needs 2 to 256", "lazer"]);
}

#[test]
fn what_cannot_be_a_tournament_is_refused_with_its_cause() {
    let folder = Folder::new();
    let crowd = format!("duel {}", "sentry ".repeat(257));
    for (arguments, status, cause) in [
        ("herding sentry hunter", 1, "is a challenge"),
        ("sandbox sentry hunter --format scores", 1, "nothing to score against"),
        ("duel sentry hunter --seeds 0", 1, "would have 0"),
        ("duel sentry hunter --seeds 4000000000", 1, "1 to 10000000 matches"),
        ("duel sentry hunter --first-seed 18446744073709551615", 1, "past the last"),
        ("duel sentry hunter --match 41", 1, "from 1 to 40"),
        ("duel sentry hunter --csv dummy.rover", 1, "named as a design"),
        ("duel sentry hunter --shard 0/2", 2, "I from 1 to N"),
        ("duel sentry hunter --shard 3/2", 2, "I from 1 to N"),
        (&crowd, 1, "has 257"),
    ] {
        assert_mentions(folder.run(&format!("tournament {arguments}")).exits(status).err, &[cause]);
    }
}

#[test]
fn any_match_is_what_run_plays_and_opens_as_a_replay() {
    let folder = Folder::new();
    let played = &folder.run(&format!("{THREE} --json")).json()["matches"][10];
    assert_eq!(
        (&played["first"], &played["second"], &played["seed"]),
        (&json!("Brawler"), &json!("Sentry"), &json!(2))
    );
    folder.run(&format!("{THREE} --match 11 --replay it.replay")).exits(0);
    for command in ["replay it.replay --json", "run duel --rover brawler --rover sentry --seed 2 --json"] {
        let again = folder.run(command).json();
        assert_eq!((&again["state_hash"], &again["winner"]), (&played["state_hash"], &played["winner"]));
    }
}

#[test]
fn a_journal_cut_anywhere_resumes_to_the_same_results() {
    let (folder, tournament) = (Folder::new(), duels(&["sentry", "hunter"], 2));
    let (path, workers) = (folder.path("journal"), Workers::new(Some(1)).unwrap());
    let resume = || {
        let (mut results, mut played) = (tournament.results(Shard::WHOLE), 0);
        let mut journal = Journal::open(&path.as_path().into(), &mut results).unwrap();
        run_to_end(tournament.play(&mut results, Some(&mut journal), &workers, |_, _| played += 1)).unwrap();
        (results.hash(), played)
    };
    let (hash, whole) = (resume().0, folder.read("journal"));
    for cut in (0..whole.len()).step_by(37).chain([whole.len() - 1, whole.len()]) {
        folder.write("journal", &whole[..cut]);
        let kept = whole[..cut].matches('\n').count().saturating_sub(1);
        assert_eq!((resume(), folder.read("journal")), ((hash.clone(), 4 - kept), whole.clone()), "cut at {cut}");
    }
}

#[test]
fn the_same_command_takes_up_a_stopped_run_and_then_clears_its_journal() {
    let (folder, tournament) = (Folder::new(), duels(&["sentry", "hunter", "brawler"], 2));
    let (workspace, workers) = (folder.library().workspace, Workers::new(Some(1)).unwrap());
    let mut results = tournament.results(Shard::WHOLE);
    let mut journal = Journal::open_usual(&workspace, &mut results).unwrap();
    let stop_at_five = |number, _| {
        if number == 5 {
            workers.stop();
        }
    };
    run_to_end(tournament.play(&mut results, Some(&mut journal), &workers, stop_at_five)).unwrap();
    let meanwhile = folder.run(THREE).exits(0);
    assert_mentions(&meanwhile.err, &["another run is writing this journal"]);
    // A copy, since a program that another test is starting may still hold the lock.
    let path = workspace.own_files("tournaments", "journal")[0].path().unwrap().as_path().to_owned();
    let text = std::fs::read(&path).unwrap();
    journal.discard();
    std::fs::write(&path, text).unwrap();
    let resumed = folder.run(THREE).exits(0);
    assert_mentions(&resumed.err, &["Resuming: 5 of 12"]);
    assert_eq!((resumed.out, path.exists()), (meanwhile.out, false));
}

#[test]
fn a_journal_of_something_else_is_refused_and_left_alone() {
    let folder = Folder::new();
    let run = |more: &str| folder.run(&format!("tournament duel sentry hunter --ticks 9 --journal kept {more}"));
    run("--seeds 2").exits(0);
    let whole = folder.read("kept");
    let repeated = format!("{whole}{}\n", whole.lines().last().unwrap());
    for (text, more, cause) in [
        (&*whole, "--seeds 3", "differs in the seeds"),
        (&whole, "--seeds 2 --shard 1/2", "of shard 1/1"),
        (&whole.replacen("\"ticks\"", "", 1), "--seeds 2", "kept:2: error: the journal is damaged"),
        (&repeated, "--seeds 2", "is there twice"),
        ("my notes", "--seeds 2", "not a tournament's journal"),
    ] {
        folder.write("kept", text);
        assert_mentions(run(more).exits(1).err, &[cause]);
        assert_eq!(folder.read("kept"), text);
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_namesakes_stay_apart() {
    let folder = Folder::new();
    let names = ["=cmd()", " -2+3", "007", r#"a,\"b\";@SUM(1)"#, "Zoë", "Zoë"];
    for (index, name) in names.iter().enumerate() {
        folder.write(&format!("{index}.rover"), altered("sentry", &[(r#""Sentry""#, &format!("\"{name}\""))]));
    }
    let files = "0.rover 1.rover 2.rover 3.rover 4.rover 5.rover";
    folder.run(&format!("tournament duel {files} --seeds 1 --ticks 1 --csv a.csv --matches-csv b.csv")).exits(0);
    for (file, column) in [("a.csv", 1), ("b.csv", 2)] {
        let text = folder.read(file);
        let rows = csv::Reader::from_reader(text.strip_prefix('\u{feff}').unwrap().as_bytes()).into_records();
        let found: std::collections::BTreeSet<_> = rows.map(|row| row.unwrap()[column].to_owned()).collect();
        assert_eq!(Vec::from_iter(found), ["'-2+3", "'007", "'=cmd()", "Zoë", "Zoë (5)", "a,\"b\";'@SUM(1)"]);
        assert!(!text.contains(",=") && !text.contains(";@"), "{text}");
    }
}
