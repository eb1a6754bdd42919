//! A server that misbehaves costs only its own rover.

use std::time::Duration;

use roverwire::base::limits;
use roverwire::workspace::NetSettings;

use super::{CALLER, Match, PASSWORD, Server};
use crate::support::{Folder, assert_mentions, numbers_of, ticks_of};

#[test]
fn open_fails_in_the_next_tick_with_no_host_and_with_no_network_at_all() {
    let mut played = Match::of("", NetSettings::default());
    played.steps(5);
    assert_eq!((played.news(), ticks_of(&played.log, "news")), (vec!["failed".to_owned()], vec![1]));
    assert_mentions(&played.warnings, &["`caller`", "no host is set", "--net HOST:PORT"]);
    assert_eq!(played.folder.log_of("caller.rover", 5), ["1 news failed"]);
}

#[test]
fn a_refused_connection_fails_and_is_told_once_however_often_it_is_tried() {
    // The near end of a connection holds its port, and does not listen.
    let server = Server::new();
    let holder = std::net::TcpStream::connect(("127.0.0.1", server.port())).unwrap();
    let settings = NetSettings { port: Some(holder.local_addr().unwrap().port()), ..server.settings() };
    let mut played = Match::of("socket.failed -> socket.open", settings);
    played.until_news(&["failed"; 3]);
    assert_eq!(played.warnings.matches("can't be reached").count(), 1, "{}", played.warnings);
}

#[test]
fn a_wrong_greeting_fails_and_is_never_quoted() {
    let endless = vec![b'x'; limits::NET_LINE_BYTES];
    let cases: [(&[u8], &str); 8] = [
        (b"roverlogin: caller : ann : hunter2\n", "first line was not"),
        (b"mindrover-accepted: another\n", "first line was not"),
        (b"event: note : in : 1\nmindrover-accepted: caller\n", "first line was not"),
        (b"\xff\xfe\n", "first line was not"),
        (b"shutdown\n", "refused the login"),
        (b"", "dropped the connection"),
        (b"mindrover-accepted: caller", "middle of a line"),
        (&endless, "limit of 16384 bytes"),
    ];
    for (greeting, cause) in cases {
        let server = Server::new();
        let mut played = Match::of("", server.settings());
        played.step();
        server.answer().say(greeting);
        played.until_news(&["failed"]);
        assert_mentions(&played.warnings, &[cause]);
        assert!(!played.warnings.contains(PASSWORD) && played.values("note").is_empty());
    }
}

#[test]
fn a_silent_server_fails_after_the_time_out_while_the_match_goes_on() {
    let server = Server::new();
    let mut played = Match::of("", server.settings());
    played.network().timeouts.greeting = Duration::from_secs(1);
    played.step();
    let mut peer = server.answer();
    played.until_news(&["failed"]);
    assert_mentions(&played.warnings, &["did not accept the login within 1s"]);
    assert_eq!(peer.hear_the_rest(), ["shutdown"]);
}

#[test]
fn a_drop_in_mid_line_disconnects_and_the_half_line_is_not_obeyed() {
    let (mut played, mut peer) = Match::online("");
    peer.say("event: note : in : 1\nevent: note : in : 2");
    drop(peer);
    played.until_news(&["online", "disconnected"]);
    assert_eq!(numbers_of(&played.log, "note"), [1.0]);
    assert_mentions(&played.warnings, &["in the middle of a line"]);
}

#[test]
fn an_endless_line_disconnects() {
    let (mut played, mut peer) = Match::online("");
    peer.say("x".repeat(limits::NET_LINE_BYTES));
    played.until_news(&["online", "disconnected"]);
    assert_mentions(&played.warnings, &["a line was over the limit of 16384 bytes"]);
    assert_eq!(peer.hear_the_rest(), ["shutdown"]);
}

#[test]
fn a_bad_line_is_skipped_with_its_cause_and_the_next_is_obeyed() {
    let long = format!("event: note : in : {}", "x".repeat(limits::TEXT_BYTES + 1));
    let cases: [(&[u8], &[&str]); 9] = [
        (b"event: note : in : \xc3\x28", &["not UTF-8"]),
        (b"hello", &["neither `event: PART : INPUT : VALUE` nor `shutdown`"]),
        (b"event: note", &["neither"]),
        (b"event: motr : throttle : 1", &["there is no part `motr`", "did you mean `motor`?"]),
        (b"event: \x1b[2J\\u000a : a : 1", &["there is no part ` [2J `"]),
        (b"event: motor : throtle : 1", &["`motor` has no input `throtle`"]),
        (b"event: motor : throttle : fast", &["`motor.throttle` can't take \"fast\""]),
        (b"event: motor : throttle : NaN", &["can't take \"NaN\""]),
        (long.as_bytes(), &["over 1024 bytes"]),
    ];
    for (line, causes) in cases {
        let (mut played, mut peer) = Match::online("motor = engine");
        peer.say([line, b"\nevent: note : in : 1\n"].concat());
        played.until(|played| !played.values("note").is_empty());
        assert_eq!((played.values("note"), played.news().len()), (vec![1.0.into()], 1));
        assert_mentions(&played.warnings, causes);
    }
}

#[test]
fn a_flood_is_taken_in_at_the_limit_in_order_and_another_rover_is_still_heard() {
    const LINES: usize = 20 * limits::NET_TICK_LINES;
    let (folder, server) = (Folder::new(), Server::new());
    folder.rover("caller.rover", &format!("{CALLER}; other = log"));
    let mut played = Match::between(folder, &["caller.rover"; 2], server.settings().into());
    played.step();
    let (mut loud, mut quiet) = (server.accept(), server.accept());
    let flood = std::thread::spawn(move || {
        loud.say((0..LINES).map(|index| format!("event: note : in : {index}\n")).collect::<String>());
        loud
    });
    played.until(|played| played.warnings.contains("sends more than a tick takes in"));
    quiet.say("event: other : in : 1\n");
    played.until(|played| played.values("note").len() == LINES && played.values("other").len() == 1);
    drop(flood.join());
    assert!(numbers_of(&played.log, "note").is_sorted());
    let ticks = ticks_of(&played.log, "note");
    assert!(ticks.chunk_by(u32::eq).all(|tick| tick.len() <= limits::NET_TICK_LINES));
    assert_eq!(played.news(), ["online"; 2]);
}

#[test]
fn a_flood_of_mistakes_gives_a_few_warnings() {
    let (mut played, mut peer) = Match::online("");
    peer.say((0..200).map(|index| format!("event: part{index} : in : 1\n")).collect::<String>() + "shutdown\n");
    played.until_news(&["online", "disconnected"]);
    assert_eq!(played.warnings.matches("warning:").count(), limits::NET_COMPLAINTS);
}

#[test]
fn a_server_that_stops_reading_is_dropped_at_the_limit() {
    let wire = format!("beat.tick -> socket.send, value = '{}';", "x".repeat(1000));
    let (mut played, _peer) = Match::online(&format!("beat = clock; {}", wire.repeat(50)));
    played.until_news(&["online", "disconnected"]);
    assert_mentions(&played.warnings, &["has left over 1048576 bytes unread"]);
}
