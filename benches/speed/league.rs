//! Tournaments, shards and tuning.

use std::fs::File;

use roverwire::catalog::Catalog;
use roverwire::design::{DesignKind, Strength};
use roverwire::game::Entrant;
use roverwire::league::{
    self, Journal, MatchOutcome, Results, ResultsReport, Rounds, Shard, Site, Submission, Tournament,
};
use roverwire::platform::{Workers, run_to_end};
use roverwire::tuning::{Tuner, TuningEffort};
use roverwire::workspace::{Library, Location};

use super::{command, report, report_time, seconds};

const FIGHTERS: [&str; 6] = ["brawler", "hunter", "rammer", "rocketeer", "sentry", "strafer"];

pub fn run(catalog: &Catalog) {
    playing(catalog);
    bookkeeping(catalog);
    tuning(catalog);
}

fn stock(kind: DesignKind, name: &str) -> Location {
    Library::default().find(kind, name, None).unwrap()
}

fn tournament(catalog: &Catalog, entries: usize, seeds: u32) -> Tournament {
    let submissions =
        FIGHTERS.iter().cycle().take(entries).map(|name| Submission::from(stock(DesignKind::Rover, name)));
    let (duel, rounds) = (stock(DesignKind::Scenario, "duel"), Rounds { seeds, ..Rounds::default() });
    Tournament::prepare(&mut Library::default(), catalog, &duel, submissions.collect(), rounds).unwrap()
}

fn playing(catalog: &Catalog) {
    report_time("prepare a tournament of six designs", 7, || tournament(catalog, 6, 20));
    let (tournament, folder) = (tournament(catalog, 6, 20), tempfile::tempdir().unwrap());
    for (threads, words) in [(1, "one thread"), (2, "two threads")] {
        let (mut results, workers) = (tournament.results(Shard::WHOLE), Workers::new(Some(threads)).unwrap());
        let mut journal = Journal::open(&folder.path().join(words).into(), &mut results).unwrap();
        let spent =
            seconds(|| run_to_end(tournament.play(&mut results, Some(&mut journal), &workers, |_, _| {})).unwrap());
        let ticks: u32 = results.outcomes().map(|(_, outcome)| outcome.ticks).sum();
        report(&format!("600 duels with a journal, {words}"), 600.0 / spent, "matches/s");
        report("the same", 2.0 * f64::from(ticks) / spent, "rover-ticks/s");
    }
    let mut results = tournament.results(Shard::WHOLE);
    let workers = Workers::new(None).unwrap();
    run_to_end(tournament.play(&mut results, None, &workers, |_, _| {})).unwrap();
    let site = Site::at(folder.path().join("site").into()).unwrap();
    report_time("write its site", 3, || run_to_end(site.write(&tournament, &results, &workers)).unwrap());
    report_time("`tournament` of three designs on 20 seeds", 3, || {
        command(folder.path(), &["tournament", "duel", "sentry", "hunter", "brawler"])
    });
}

/// With made-up winners, since it is not the matches that are timed.
fn filled(mut results: Results) -> Results {
    for number in results.pending().collect::<Vec<_>>() {
        let sides = results.plan.fixture(number).sides;
        let winner = Some(if sides[0] < sides[1] || number % 7 == 0 { 0 } else { 1 });
        results.record(number, MatchOutcome { winner, ticks: 900, state_hash: number.into(), ..Default::default() });
    }
    results
}

fn bookkeeping(catalog: &Catalog) {
    let (tournament, folder) = (tournament(catalog, 256, 16), tempfile::tempdir().unwrap());
    let whole = filled(tournament.results(Shard::WHOLE));
    report_time("rate 256 entries", 5, || whole.standings());
    let write = |index: u32| {
        let (path, shard) = (folder.path().join(index.to_string()), format!("{index}/8").parse().unwrap());
        let file = std::io::BufWriter::new(File::create(&path).unwrap());
        serde_json::to_writer(file, &ResultsReport::of(&filled(tournament.results(shard)))).unwrap();
        path.into()
    };
    let shards: Vec<_> = (1..=8).map(write).collect();
    report_time("merge a million matches from 8 shards", 1, || league::merge(&shards).unwrap());
}

fn tuning(catalog: &Catalog) {
    let folder = tempfile::tempdir().unwrap();
    let (path, sentry) = (folder.path().join("marked.rover"), stock(DesignKind::Rover, "sentry").read_text().unwrap());
    std::fs::write(&path, sentry.replace(r#"lsi = "steer_to""#, r#"lsi = "steer_to", tune = { gain = [0, 8] }"#))
        .unwrap();
    let (duel, line_up) = (stock(DesignKind::Scenario, "duel"), [Entrant::one(Location::at(path))]);
    let tuner = Tuner::prepare(
        &mut Library::default(),
        catalog,
        (&duel, Strength::Easy),
        (&line_up, 0),
        TuningEffort::default(),
    );
    let (tuner, workers) = (tuner.unwrap(), Workers::new(None).unwrap());
    report_time("tune a Sentry as the window does, on all cores", 1, || {
        run_to_end(tuner.run(catalog, &workers, |_| {})).unwrap()
    });
}
