//! `run --net`

use std::process::{Command, Stdio};

use super::{CALLER, PASSWORD, Server};
use crate::support::{Folder, assert_mentions};

#[test]
fn run_logs_in_with_its_flags_and_writes_a_replay_that_needs_no_server() {
    let (folder, server) = (Folder::new(), Server::new());
    let game = Command::new(env!("CARGO_BIN_EXE_roverwire"))
        .current_dir(folder.root())
        .env("ROVERWIRE_NET_PASSWORD", PASSWORD)
        .args("--workspace . run yard.scenario --rover remote --ticks 61 --json --replay m.replay".split(' '))
        .args([
            "--log",
            "m.jsonl",
            "--lockstep",
            "--net-login",
            "bob",
            "--net",
            &format!("127.0.0.1:{}", server.port()),
        ])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut peer = server.accept();
    assert_eq!(peer.login, "roverlogin: Remote : bob : hunter2");
    peer.say("event: treads : left : -1\nevent: treads : right : -1\n".to_owned() + &"step\n".repeat(60));
    let heard = peer.hear_the_rest();
    drop((peer, server));
    assert_eq!(heard[heard.len() - 2..], ["tick: 60", "shutdown"]);

    let output = game.wait_with_output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8(output.stderr).unwrap()), (Some(0), String::new()));
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(result["rovers"][0]["x"].as_f64().unwrap() < -5.0, "{result}");
    assert_eq!(folder.run("replay m.replay --json").json()["state_hash"], result["state_hash"]);
    assert!(![folder.read("m.replay"), folder.read("m.jsonl"), result.to_string()].concat().contains(PASSWORD));
}

#[test]
fn the_stock_rover_looks_after_itself_offline() {
    let ran = Folder::new().run("run yard.scenario --rover remote --ticks 45 --realtime --json");
    assert_eq!(ran.err.matches("no host is set").count(), 1);
    assert!(ran.json()["rovers"][0]["x"].as_f64().unwrap() > -2.0);
}

#[test]
fn run_says_when_net_could_not_have_done_anything() {
    let (folder, server) = (Folder::new(), Server::new());
    folder.rover("caller.rover", CALLER);
    let run =
        |rover| folder.run(&format!("run yard.scenario --rover {rover} --ticks 9 --net 127.0.0.1:{}", server.port()));
    assert_mentions(run("dummy.rover").exits(0).err, &["no rover in the match has a Net Socket"]);
    assert_mentions(run("caller.rover").exits(0).err, &["ended before the server had answered", "--realtime"]);
}

#[test]
fn bad_net_flags_are_bad_usage() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("--net localhost", "a host and a port"),
        ("--net :7117", "a host and a port"),
        ("--net ::1:7117", "[::1]:7117"),
        ("--net localhost:0", "from 1 to 65535"),
        ("--net localhost:70000", "not `70000`"),
        ("--net-login bob", "--net <HOST:PORT>"),
        ("--lockstep", "--net <HOST:PORT>"),
    ] {
        assert_mentions(folder.run(&format!("run duel {flags}")).exits(2).err, &[cause]);
    }
}
