//! A match that waits for its server.

use std::time::Duration;

use roverwire::base::limits;
use roverwire::workspace::NetSettings;

use super::{Match, Peer, Server};
use crate::support::{assert_mentions, ticks_of};

fn in_lockstep(statements: &str, server: &Server) -> Match {
    Match::of(statements, NetSettings { lockstep: Some(true), ..server.settings() })
}

/// Plays until the match is held up by its first `tick` line.
fn held_up(statements: &str) -> (Match, Peer) {
    let server = Server::new();
    let mut played = in_lockstep(statements, &server);
    played.step();
    let mut peer = server.accept();
    assert!(!played.network().listen(Duration::from_millis(200)));
    peer.say("step\n");
    played.step();
    assert_eq!([peer.hear().unwrap(), peer.hear().unwrap()], ["tick: 0", "tick: 1"]);
    (played, peer)
}

#[test]
fn the_match_waits_for_each_step_and_gives_each_tick_its_own_writes() {
    let (mut played, mut peer) = held_up("");
    assert_eq!(ticks_of(&played.log, "news"), [1]);
    peer.say("event: note : in : 1\n");
    assert!(!played.network().listen(Duration::from_millis(20)));
    peer.say("step\nstep\nevent: note : in : 2\nstep\nshutdown\n");
    played.steps(6);
    assert_eq!((ticks_of(&played.log, "note"), ticks_of(&played.log, "news")), (vec![2, 4], vec![1, 5]));
}

/// tank-royale 10
#[test]
fn the_hundredth_restart_equals_a_fresh_run() {
    let server = Server::new();
    let play = || {
        let mut played = in_lockstep("motor = engine; gps = position_sensor; gps.x -> socket.send", &server);
        std::thread::scope(|scope| {
            let serving = scope.spawn(|| {
                let (mut peer, mut heard) = (server.accept(), Vec::new());
                while let Some(line) = peer.hear().filter(|line| line != "shutdown") {
                    if let Some(tick) = line.strip_prefix("tick: ").filter(|&tick| tick != "19") {
                        peer.say(format!("event: motor : throttle : 0.{tick}\nstep\n"));
                    }
                    heard.push(line);
                }
                heard
            });
            played.steps(20);
            played.network().finish();
            (played.runner.game().state_hash(), serving.join().unwrap())
        })
    };
    let first = play();
    assert_ne!(first.1[1], first.1[37], "the rover moves");
    (0..100).for_each(|_| assert_eq!(play(), first));
}

#[test]
fn a_server_that_never_steps_is_dropped_and_the_match_goes_on() {
    let (mut played, mut peer) = held_up("");
    played.network().timeouts.step = Duration::from_millis(50);
    played.until_news(&["online", "disconnected"]);
    assert_mentions(&played.warnings, &["no `step` within 50ms", "answer each `tick` line"]);
    assert_eq!(peer.hear_the_rest(), ["shutdown"]);
}

#[test]
fn a_flood_disconnects_since_it_could_not_be_spread_over_ticks() {
    let (mut played, mut peer) = held_up("");
    peer.say("event: note : in : 1\n".repeat(limits::NET_TICK_LINES));
    played.until_news(&["online", "disconnected"]);
    assert_mentions(&played.warnings, &["sends more than a tick takes in"]);
}
