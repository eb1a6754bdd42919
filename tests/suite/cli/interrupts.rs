//! Ctrl-C keeps the work that has been done.

use std::process::{Command, Stdio};

use crate::net::{CALLER, Server, eventually};
use crate::support::{Folder, Ran, assert_mentions};

/// Runs the program, and sends it `signal` once `wait` returns. What that returns is kept until the program has ended.
fn interrupted<T>(folder: &Folder, arguments: &str, signal: &str, wait: impl FnOnce() -> T) -> Ran {
    // Tests that are started in the background ignore Ctrl-C, and so would the program.
    let mut command = Command::new("env");
    command.args(["--default-signal", env!("CARGO_BIN_EXE_roverwire"), "--workspace", "."]);
    command.args(arguments.split(' ')).current_dir(folder.root());
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let _kept = wait();
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code(), out, err }.exits(130)
}

fn wait_for_lines(folder: &Folder, file: &str, count: usize) {
    eventually(|| std::fs::read_to_string(folder.path(file)).ok().filter(|text| text.lines().count() >= count));
}

#[test]
fn run_leaves_its_result_its_replay_and_a_log_of_every_tick() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        folder.rover("it.rover", "watch = stopwatch; say = log; watch.seconds -> say.in");
        let run = "run yard.scenario --rover it.rover --ticks 100000000 --json --replay it.replay --log it.log";
        let ran = interrupted(&folder, run, signal, || wait_for_lines(&folder, "it.log", 1));
        let result: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(folder.run("replay it.replay --json").json()["state_hash"], result["state_hash"]);
        let log = folder.read("it.log");
        assert!(log.ends_with("}\n") && result["ticks"] == log.lines().count());
    }
}

#[test]
fn run_stops_though_a_server_in_lockstep_keeps_silent() {
    let (folder, server) = (Folder::new(), Server::new());
    folder.rover("it.rover", CALLER);
    let run = format!("run yard.scenario --rover it.rover --lockstep --net 127.0.0.1:{}", server.port());
    let ran = interrupted(&folder, &run, "INT", || server.accept());
    assert!(ran.out.starts_with("Stopped") && !ran.err.contains("no `step`"), "{ran:?}");
}

#[test]
fn a_tournament_says_how_far_it_got_and_keeps_that_in_its_journal() {
    let folder = Folder::new();
    let hold = "tournament duel sentry hunter --seeds 100000 --threads 1 --journal it.journal --csv it.csv";
    let ran = interrupted(&folder, hold, "INT", || wait_for_lines(&folder, "it.journal", 2));
    let played = folder.read("it.journal").lines().count() - 1;
    assert_mentions(ran.err, &[&format!("Stopped after {played} of 200000 matches")]);
    assert!(ran.out.is_empty() && !folder.path("it.csv").exists());
}
