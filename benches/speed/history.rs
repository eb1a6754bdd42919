//! Winding a match back and forth, and what its history takes.

use roverwire::base::{Random, TICKS_PER_SECOND};
use roverwire::catalog::Catalog;
use roverwire::design::Side;
use roverwire::game::{Game, History, Replay, Tracer, Watched, why};

use super::{command, report, report_time, seconds, stock_setup};

fn played(catalog: &Catalog, count: u32, minutes: u32) -> History {
    let mut history = History::new(Game::new(stock_setup(catalog, "swarm", &["brawler"], count), 1).unwrap());
    history.seek(minutes * 60 * TICKS_PER_SECOND);
    history
}

fn slowest_seek(history: &mut History, seeks: usize) -> f64 {
    let mut rng = Random::new(1);
    let ticks: Vec<u32> = (0..seeks).map(|_| rng.below(history.end() as usize) as u32).collect();
    ticks.into_iter().map(|tick| seconds(|| history.seek(tick))).fold(0.0, f64::max) * 1e3
}

pub fn seek(catalog: &Catalog) {
    let mut history = played(catalog, 10, 10);
    let (folder, replay) = (tempfile::tempdir().unwrap(), Replay::of(history.game()).unwrap());
    report_time("make the replay of 10 rovers for 10 minutes, with its recording", 3, || {
        Replay::of(history.game()).unwrap()
    });
    report("slowest of 500 seeks, 10 rovers for 10 minutes", slowest_seek(&mut history, 500), "ms");
    let gun = history.game().brain(Some(0)).analysis.find_end("laser.fire", Side::In).unwrap();
    report_time("Why? on a shot in that match, with no traces kept", 11, || {
        why(&history, &mut Tracer::new(Watched::Rover(0)), gun, 9000)
    });
    report_time("save its replay", 5, || replay.save(&folder.path().join("a.replay").into()).unwrap());
    report_time("`replay` it", 3, || command(folder.path(), &["replay", "a.replay"]));
}

/// The most memory that this process has held, where the system tells.
pub fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1024.0
}

/// Run it alone, since the peak is the whole process's.
pub fn hour(catalog: &Catalog) {
    let mut history = played(catalog, 371, 60);
    report("slowest of 20 seeks, 371 rovers for an hour", slowest_seek(&mut history, 20), "ms");
    report("peak memory", peak_megabytes(), "MB");
}
