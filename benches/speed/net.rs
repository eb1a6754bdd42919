//! Rovers driven over loopback: by the Python client's `go_to` example, and by servers that misbehave.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use roverwire::base::TICKS_PER_SECOND;
use roverwire::catalog::Catalog;
use roverwire::design::DesignKind;
use roverwire::game::{Entrant, Game};
use roverwire::net::Network;
use roverwire::runner::MatchRunner;
use roverwire::workspace::{Library, NetSettings};
use roverwire::world::NetState;

use super::{median, report, seconds, setup, stock_setup};

pub fn run(catalog: &Catalog) {
    beside_a_bad_server(catalog);
    let Some(python) = Python::start() else {
        return println!("  the rest needs `python3`, 3.11 or later");
    };
    for (rovers, ticks) in [(1, 20_000), (371, 100)] {
        let rate = median(5, || {
            let game = Game::new(stock_setup(catalog, "sandbox", &["remote"], rovers), 1).unwrap();
            let mut runner = connect(game, python.port, true);
            (0..2).for_each(|_| step(&mut runner));
            let spent = seconds(|| (0..ticks).for_each(|_| step(&mut runner)));
            assert_eq!(online(runner.game()), rovers as usize);
            f64::from(ticks) / spent
        });
        report(&format!("{rovers} in lockstep with Python"), rate, "ticks/s");
    }
    in_real_time(catalog, python.port);
}

fn step(runner: &mut MatchRunner<Game>) {
    runner.wait_for_servers(Duration::MAX);
    runner.step();
}

fn connect(game: Game, port: u16, lockstep: bool) -> MatchRunner<Game> {
    let settings =
        NetSettings { host: "127.0.0.1".to_owned(), port: Some(port), lockstep: Some(lockstep), ..Default::default() };
    let network = Network::new(game.setup(), settings.into()).unwrap();
    MatchRunner::new(game, network)
}

fn online(game: &Game) -> usize {
    game.state().rovers.iter().filter(|rover| rover.hardware_state.socket.state() == NetState::Online).count()
}

fn in_real_time(catalog: &Catalog, port: u16) {
    const TICKS: u32 = 20 * TICKS_PER_SECOND;
    let mut game = Game::new(stock_setup(catalog, "sandbox", &["remote"], 371), 1).unwrap();
    game.keep_replay();
    let (mut runner, started) = (connect(game, port, false), Instant::now());
    let mut costs: Vec<f64> = (1..=TICKS)
        .map(|tick| {
            let cost = seconds(|| step(&mut runner));
            std::thread::sleep((Duration::from_secs(tick.into()) / TICKS_PER_SECOND).saturating_sub(started.elapsed()));
            cost * 1e3
        })
        .collect();
    report("371 in real time with Python", f64::from(TICKS) / started.elapsed().as_secs_f64(), "ticks/s");
    report("  online at the end", online(runner.game()) as f64, "rovers");
    report("  inputs taken, of 742 when all answer", runner.game().tape().len() as f64 / f64::from(TICKS), "a tick");
    report("  the first tick, in which all dial", costs[0], "ms");
    costs.sort_by(f64::total_cmp);
    report("  the median tick", costs[costs.len() / 2], "ms");
    report("  the 99th percentile", costs[costs.len() * 99 / 100], "ms");
}

/// The matches take turns, tick by tick, so that a change in the machine's speed touches all alike.
fn beside_a_bad_server(catalog: &Catalog) {
    const TICKS: u32 = 3000;
    const SERVERS: [(&str, Option<&str>); 3] = [
        ("is silent", None),
        ("floods", Some("event: motor : throttle : 1\n")),
        ("floods with mistakes", Some("event: a:b:c\n")),
    ];
    let entrants = [("remote", 1), ("brawler", 370)].map(|(name, count)| Entrant {
        count,
        ..Entrant::one(Library::default().find(DesignKind::Rover, name, None).unwrap())
    });
    let setup = setup(catalog, "swarm", &entrants);
    for (what, line) in SERVERS {
        let [mut alone, game] = [(); 2].map(|()| Game::new(setup.clone(), 1).unwrap());
        let (mut runner, mut spent) = (connect(game, bad_server(line), false), [0.0; 2]);
        for _ in 0..TICKS {
            spent[0] += seconds(|| alone.step());
            spent[1] += seconds(|| step(&mut runner));
        }
        report(&format!("371 flat out, while one's server {what}"), f64::from(TICKS) / spent[1], "ticks/s");
        report("  the same with no network", f64::from(TICKS) / spent[0], "ticks/s");
    }
}

/// Its port. It repeats `line` to each caller until that hangs up, or with `None` never accepts a login.
fn bad_server(line: Option<&'static str>) -> u16 {
    const MOST_CALLS: usize = 100;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten().take(MOST_CALLS) {
            let mut reader = stream.try_clone().unwrap();
            std::thread::spawn(move || std::io::copy(&mut reader, &mut std::io::sink()));
            let Some(flood) = line.map(|line| line.repeat(1000)) else { continue };
            _ = stream.write_all(b"mindrover-accepted: Remote\n");
            while stream.write_all(flood.as_bytes()).is_ok() {}
        }
    });
    port
}

struct Python {
    process: Child,
    port: u16,
}

impl Python {
    fn start() -> Option<Self> {
        let client = Path::new(env!("CARGO_MANIFEST_DIR")).join("clients/python");
        let process = Command::new("python3")
            .env("PYTHONPATH", client.join("src"))
            .env_remove("ROVERWIRE_NET_PASSWORD")
            .arg(client.join("examples/go_to.py"))
            .args(["--port", "0", "3", "2"])
            .stdout(Stdio::piped())
            .spawn();
        let mut python = Self { process: process.ok()?, port: 0 };
        let greeting = BufReader::new(python.process.stdout.take()?).lines().next()?.ok()?;
        python.port = greeting.rsplit(':').next()?.parse().ok()?;
        Some(python)
    }
}

impl Drop for Python {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
