//! Times the finished features through the library, the command line and the window.
//!
//! `cargo bench` runs everything. `cargo bench -- swarm chips` runs the groups with those names.
#![allow(clippy::disallowed_methods, reason = "it sets up real files")]

#[cfg(feature = "gui")]
mod brush;
mod designs;
#[cfg(feature = "gui")]
mod graphics;
mod history;
mod league;
mod net;
mod sharing;
#[cfg(feature = "gui")]
mod window;

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Instant;

use roverwire::actions::{self, Scope};
use roverwire::base::{Name, Value};
use roverwire::catalog::Catalog;
use roverwire::design::{DesignKind, Strength};
use roverwire::game::{Bench, CompiledScenario, Entrant, Game, Setup};
use roverwire::parts::{self, Brain};
use roverwire::wiring::Analysis;
use roverwire::workspace::{Library, Location, OpenFile, Workspace};

type Group = (&'static str, fn(&Catalog));

const GROUPS: &[Group] = &[
    ("swarm", swarm),
    ("duel", duel),
    ("chips", chips),
    ("gates", gates),
    ("hardware", hardware),
    ("net", net::run),
    ("seek", history::seek),
    ("hour", history::hour),
    ("missions", missions),
    ("league", league::run),
    ("sharing", sharing::run),
    #[cfg(feature = "gui")]
    ("window", window::run),
    #[cfg(feature = "gui")]
    ("brush", brush::run),
    #[cfg(feature = "gui")]
    ("graphics", graphics::run),
];

fn main() {
    // As the game does when it starts.
    roverwire::platform::machine::keep_freed_memory();
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let (catalog, _) = parts::catalog(&Workspace::stock_only());
    for (name, group) in GROUPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        println!("{name}");
        group(&catalog);
    }
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    black_box(work());
    started.elapsed().as_secs_f64()
}

fn median(runs: usize, measure: impl FnMut() -> f64) -> f64 {
    let mut figures: Vec<f64> = std::iter::repeat_with(measure).take(runs).collect();
    figures.sort_by(f64::total_cmp);
    figures[runs / 2]
}

fn report(what: &str, figure: f64, unit: &str) {
    println!("  {what:<58} {figure:>12.*} {unit}", if figure < 100.0 { 2 } else { 0 });
}

fn report_time<T>(what: &str, runs: usize, mut work: impl FnMut() -> T) {
    report(what, median(runs, || seconds(&mut work)) * 1e3, "ms");
}

fn command(workspace: &Path, arguments: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_roverwire"));
    let status = command
        .current_dir(workspace)
        .args(["--workspace", "."])
        .args(arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    assert!(status.unwrap().success(), "{arguments:?}");
}

fn setup(catalog: &Catalog, scenario: &str, entrants: &[Entrant]) -> Arc<Setup> {
    let mut library = Library::default();
    let scenario = library.find(DesignKind::Scenario, scenario, None).unwrap();
    Arc::new(Setup::prepare(&mut library, catalog, &scenario, entrants, Strength::Normal).unwrap())
}

fn stock_setup(catalog: &Catalog, scenario: &str, rovers: &[&str], count: u32) -> Arc<Setup> {
    let entrant = |name: &&str| Entrant {
        count,
        ..Entrant::one(Library::default().find(DesignKind::Rover, name, None).unwrap())
    };
    setup(catalog, scenario, &rovers.iter().map(entrant).collect::<Vec<_>>())
}

fn swarm(catalog: &Catalog) {
    const MIXED: [&str; 7] = ["brawler", "hunter", "miner", "rammer", "rocketeer", "sentry", "strafer"];
    let cases: [(&str, &[&str], u32, u32, usize); 6] = [
        ("371 brawlers, one thread", &["brawler"], 371, 900, 1),
        ("371 brawlers, two threads", &["brawler"], 371, 900, 2),
        ("371 rovers of seven designs, one thread", &MIXED, 53, 900, 1),
        ("3,710 brawlers, one thread", &["brawler"], 3710, 300, 1),
        ("37,100 brawlers, one thread", &["brawler"], 37_100, 90, 1),
        ("37,100 brawlers, two threads", &["brawler"], 37_100, 90, 2),
    ];
    for (what, rovers, each, ticks, threads) in cases {
        let (setup, mut seeds) = (stock_setup(catalog, "swarm", rovers, each), 1..);
        let rate = median(if each > 1000 { 3 } else { 7 }, || {
            let mut game = Game::new(setup.clone(), seeds.next().unwrap()).unwrap();
            game.use_threads(threads).unwrap();
            let spent = seconds(|| game.run_until(ticks));
            game.state().rover_ticks as f64 / spent
        });
        report(what, rate, "rover-ticks/s");
    }
    report_time("start a match of 37,100", 3, || {
        Game::new(stock_setup(catalog, "swarm", &["brawler"], 37_100), 1).unwrap()
    });
    let game = Game::new(stock_setup(catalog, "swarm", &["brawler"], 371), 1).unwrap();
    report_time("checkpoint 371 rovers", 21, || game.state().clone());
}

fn duel(catalog: &Catalog) {
    let mut rover_ticks = 0;
    let spent = seconds(|| {
        for seed in 0..200 {
            let mut game = Game::new(stock_setup(catalog, "duel", &["brawler"], 2), seed).unwrap();
            game.run_until(u32::MAX);
            rover_ticks += game.state().rover_ticks;
        }
    });
    report("200 duels, each loaded and compiled afresh", rover_ticks as f64 / spent, "rover-ticks/s");
    let folder = tempfile::tempdir().unwrap();
    report_time("`run duel --ticks 0`", 21, || command(folder.path(), &["run", "duel", "--ticks", "0"]));
}

fn analyse(catalog: &Catalog, library: &mut Library, path: &Path, kind: DesignKind) -> Arc<Analysis> {
    Arc::new(Analysis::new(library.sources(&Location::at(path.to_owned()), kind).unwrap(), catalog))
}

fn chips(catalog: &Catalog) {
    for (size, parts) in [("10,000", 10_000), ("100,000", 100_000)] {
        let folder = tempfile::tempdir().unwrap();
        let rover = designs::nested(folder.path(), parts, 20);
        let load = || analyse(catalog, &mut Library::default(), &rover, DesignKind::Rover);
        report_time(&format!("load and compile {size} parts, 20 LSIs deep"), 7, || Brain::new(load()).unwrap());
        let (analysis, library) = (load(), Library::default());
        let prune = || actions::prune(&analysis, &Scope::All, &library).unwrap();
        assert!(prune().removed.len() > parts / 20);
        report_time(&format!("prune {size} parts"), 7, prune);
        report_time(&format!("`check` {size} parts"), 5, || command(folder.path(), &["check", "deep.rover"]));
        report_time(&format!("`prune` {size} parts, writing 20 new LSIs"), 1, || {
            command(folder.path(), &["prune", "deep.rover"])
        });
    }
    let folder = tempfile::tempdir().unwrap();
    let mut file = OpenFile::open(Location::at(designs::flat(folder.path(), 5000)), DesignKind::Rover).unwrap();
    file.document.edit(|design| design.sheet.wires[7].priority = 1);
    report_time("write one changed wire into a file of 5,000 parts", 7, || file.document.text());
}

fn gates(catalog: &Catalog) {
    const TICKS: u32 = 4000;
    for count in [2500, 25_000] {
        let folder = tempfile::tempdir().unwrap();
        let mut bench = Bench::new(analyse(
            catalog,
            &mut Library::default(),
            &designs::gates(folder.path(), count),
            DesignKind::Lsi,
        ))
        .unwrap();
        let names: Vec<Name> = bench.inlets().map(|(name, _)| name.clone()).collect();
        let (values, mut rng) = ([Value::Bool(false), Value::Bool(true)], roverwire::base::Random::new(1));
        let mut run = || {
            (0..TICKS).for_each(|_| _ = black_box(bench.step(names.iter().map(|name| (name, &values[rng.below(2)])))))
        };
        report(
            &format!("{count} gates, all running on random inputs"),
            median(5, || seconds(&mut run)) * 1e9 / f64::from(TICKS) / count as f64,
            "ns a gate",
        );
    }
}

fn hardware(catalog: &Catalog) {
    let folder = tempfile::tempdir().unwrap();
    for sent in [("position_sensor", "x"), ("sonar", "distance")] {
        let chatterer = Location::at(designs::chatterer(folder.path(), sent));
        let [few, many] = [371, 3710].map(|count| {
            let entrant = Entrant { count, ..Entrant::one(chatterer.clone()) };
            let mut game = Game::new(setup(catalog, "sandbox", &[entrant]), 1).unwrap();
            let tick = median(201, || seconds(|| game.step()));
            report(&format!("tick of {count} rovers, all radioing a {}", sent.0), tick * 1e3, "ms");
            tick
        });
        report("ten times the senders cost", many / few, "times as much");
    }

    let specialists = ["builder", "drone", "helicopter", "quad", "medic", "scout", "courier", "hound"];
    for each in [1, 46] {
        let mut game = Game::new(stock_setup(catalog, "proving_ground", &specialists, each), 1).unwrap();
        let spent = seconds(|| game.run_until(900));
        report(
            &format!("{} flyers, builders and navigators", 8 * each),
            game.state().rover_ticks as f64 / spent,
            "rover-ticks/s",
        );
    }
}

fn missions(catalog: &Catalog) {
    for name in ["capture_the_flag", "herding", "nest"] {
        let mut library = Library::default();
        let scenario = library.find(DesignKind::Scenario, name, None).unwrap();
        let setup = setup(catalog, name, &CompiledScenario::load(&mut library, catalog, &scenario).unwrap().solution);
        let mut rover_ticks = 0;
        let spent = seconds(|| {
            for seed in 0..5 {
                let mut game = Game::new(setup.clone(), seed).unwrap();
                game.run_until(u32::MAX);
                rover_ticks += game.state().rover_ticks;
            }
        });
        report(&format!("{name}, played by its solution"), rover_ticks as f64 / spent, "rover-ticks/s");
    }
}
