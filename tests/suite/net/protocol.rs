//! A server that behaves.

use roverwire::base::Value;
use roverwire::game::{Entrant, Game, Input, Replay};
use roverwire::workspace::Password;

use super::{CALLER, Match, PASSWORD, Server};
use crate::support::{Folder, YARD, numbers_of, sheet, ticks_of};

#[test]
fn a_rover_logs_in_and_sends_one_line_for_each_wire_into_send() {
    let (played, mut peer) = Match::online(
        "eye = sonar; gun = laser; socket.online -> socket.send; gun.ready -> socket.send
         socket.online -> socket.send, value = 'at 12:30'
         eye.count -> socket.send, source = 'bearing', delayed = true; eye.contacts -> socket.send",
    );
    drop(played);
    assert_eq!(peer.login, "roverlogin: caller : ann : hunter2");
    let mut heard = peer.hear_the_rest();
    let contacts: serde_json::Value =
        serde_json::from_str(heard.remove(4).strip_prefix("event: eye : contacts : ").unwrap()).unwrap();
    assert_eq!(contacts[0]["kind"], "wall");
    let events = ["socket : online : ", "gun : ready : true", "socket : online : at 12:30", "eye : bearing : 0"];
    assert_eq!(heard[..4], events.map(|event| format!("event: {event}")));
    assert_eq!(heard[4..], ["shutdown"]);
}

#[test]
fn a_write_is_read_by_its_inputs_type_with_any_spacing_and_line_ending() {
    let (mut played, mut peer) = Match::online("join = splice; join.out -> note.in");
    peer.say("event:note:in:1e3\r\n\n  event :  note  : in :  a: b \nevent: note : in :\nevent: note : in\n");
    peer.say("event: note : in : false\nevent: note : in : \\u0020x\\u000a\nevent: join : a : 007\n");
    played.until(|played| played.values("note").len() == 7);
    for value in [1000.0.into(), "a: b".into(), Value::Event, false.into(), " x\n".into(), "007".into()] {
        assert!(played.values("note").contains(&value), "{value:?} is not in {:?}", played.log);
    }
    assert_eq!(played.warnings, "");
}

#[test]
fn a_write_beats_any_wire_and_reaches_inside_an_lsi() {
    let (folder, server) = (Folder::new(), Server::new());
    folder.lsi("chip.lsi", "in x = number; out y = number; sum = add; in.x -> sum.a; sum.out -> out.y");
    let wiring = "beat = clock; chip = @chip; beat.tick -> chip.x, value = 1, priority = 99; chip.y -> note.in";
    folder.rover("caller.rover", &format!("{CALLER}; {wiring}; chip.y -> socket.send"));
    let mut played = Match::between(folder, &["caller.rover"], server.settings().into());
    let mut peer = played.connect(&server);
    for (write, sum) in [("chip : x : 5", 5.0), ("chip/sum : a : 7", 7.0)] {
        peer.say(format!("event: {write}\n"));
        played.until(|played| numbers_of(&played.log, "note").contains(&sum));
    }
    drop(played);
    assert!(peer.hear_the_rest().contains(&"event: chip : y : 7".to_owned()));
}

#[test]
fn text_on_a_wire_or_in_a_name_forges_no_line_and_no_field() {
    let (folder, server) = (Folder::new(), Server::new());
    let wiring = sheet(&format!(r#"{CALLER}; socket.online -> socket.send, value = "a\r\nshutdown\n: b ""#));
    let name = r#"name = "x : root : y\nshutdown""#;
    folder.write("caller.rover", format!("format = 1\n{name}\nchassis = 'treaded_large'\n{wiring}"));
    let mut settings = server.settings();
    (settings.login, settings.password) = ("a:b".to_owned(), Password("c:d\n".to_owned()));
    let mut played = Match::between(folder, &["caller.rover"], settings.into());
    let mut peer = played.connect(&server);
    drop(played);
    assert_eq!(peer.login, r"roverlogin: x \u003a root \u003a y\u000ashutdown : a\u003ab : c:d\u000a");
    assert_eq!(peer.hear_the_rest(), [r"event: socket : online : a\u000d\u000ashutdown\u000a: b\u0020", "shutdown"]);
}

#[test]
fn close_sends_the_ticks_events_and_then_shutdown_and_is_harmless_offline() {
    let (mut played, mut peer) = Match::online(
        "bye = broadcast; bye.out -> socket.send; bye.out -> socket.close; bye.out -> socket.open; bye.out -> note.in",
    );
    peer.say("event: bye : in : 1\n");
    played.until(|played| played.values("note").len() == 1);
    assert_eq!(peer.hear_the_rest(), ["event: bye : out : 1", "shutdown"]);
    played.runner.give(Input::Set { rover: 0, pin: "socket.close".into(), value: true.into() }).unwrap();
    played.steps(5);
    assert_eq!((played.news(), played.warnings), (vec!["online".to_owned()], String::new()));
}

#[test]
fn the_servers_shutdown_disconnects_and_the_rover_can_call_again() {
    let server = Server::new();
    let mut played = Match::of("socket.disconnected -> socket.open; socket.online -> socket.open", server.settings());
    played.connect(&server).say("shutdown\n");
    played.until_news(&["online", "disconnected"]);
    let _second = server.accept();
    played.until_news(&["online", "disconnected", "online"]);
    assert_eq!((played.warnings.as_str(), server.has_a_caller()), ("", false));
}

#[test]
fn further_sockets_do_nothing() {
    let server = Server::new();
    let mut played = Match::of(
        "spare = net_socket; start.start -> spare.open; spare.online -> note.in; spare.failed -> note.in
         socket.online -> spare.send; socket.online -> spare.close",
        server.settings(),
    );
    let mut peer = played.connect(&server);
    peer.say("event: note : in : still here\n");
    played.until(|played| !played.values("note").is_empty());
    assert_eq!((played.values("note"), server.has_a_caller()), (vec!["still here".into()], false));
    drop(played);
    assert_eq!(peer.hear_the_rest(), ["shutdown"]);
}

#[test]
fn clones_have_a_connection_each_and_their_index_in_their_name() {
    let (folder, server) = (Folder::new(), Server::new());
    folder.rover("caller.rover", CALLER);
    let mut played = Match::between(folder, &["caller.rover"; 2], server.settings().into());
    played.step();
    let mut peers = [server.accept(), server.accept()];
    peers.sort_by_key(|peer| peer.login.clone());
    assert!(
        peers[0].login.starts_with("roverlogin: caller#0 :") && peers[1].login.starts_with("roverlogin: caller#1 :")
    );
    peers[1].say("event: note : in : 1\n");
    played.until(|played| !played.values("note").is_empty());
    assert_eq!(played.log.iter().find(|line| line.part == "note").unwrap().rover, Some(1));
}

/// tank-royale 10
#[test]
fn a_dead_rovers_timers_and_socket_stop() {
    let (mut played, mut peer) = Match::online("beat = clock; beat.tick -> socket.send; beat.tick -> note.in");
    played.runner.give(Input::Kill { rover: 0 }).unwrap();
    played.until(|played| played.runner.game().state().rovers[0].destroyed_at.is_some());
    let (died, online) = (played.runner.game().state().tick, ticks_of(&played.log, "news")[0]);
    played.steps(10);
    let mut said = vec!["event: beat : tick : "; (died - online) as usize];
    said.push("shutdown");
    assert_eq!(peer.hear_the_rest(), said);
    assert_eq!(ticks_of(&played.log, "note").last(), Some(&(died - 1)));
}

#[test]
fn a_respawned_rover_calls_afresh() {
    let (folder, server) = (Folder::new(), Server::new());
    folder.write("yard.scenario", YARD.to_owned() + &sheet("beat = clock; up = respawner; beat.tick -> up.respawn"));
    folder.rover("caller.rover", CALLER);
    let mut played = Match::between(folder, &["caller.rover"], server.settings().into());
    let mut first = played.connect(&server);
    played.runner.give(Input::Kill { rover: 0 }).unwrap();
    played.until(|played| played.runner.game().state().rovers[0].started_at > 0);
    assert_eq!(first.hear_the_rest(), ["shutdown"]);
    played.step();
    let _second = server.accept();
    played.until_news(&["online", "online"]);
}

/// tank-royale 206
#[test]
fn a_pause_longer_than_any_time_out_drops_nobody_and_the_last_event_is_delivered() {
    let server = Server::new();
    let mut played = Match::of("beat = clock; beat.tick -> socket.send", server.settings());
    played.network().timeouts.greeting = std::time::Duration::from_millis(300);
    played.step();
    let mut peer = server.accept();
    std::thread::sleep(2 * played.network().timeouts.greeting);
    played.until_news(&["online"]);
    peer.say("event: note : in : last words\nshutdown\n");
    drop(peer);
    played.until_news(&["online", "disconnected"]);
    assert_eq!(played.values("note"), ["last words".into()]);
    assert!(ticks_of(&played.log, "note")[0] < ticks_of(&played.log, "news")[1]);
}

#[test]
fn a_networked_match_replays_exactly_with_no_server_and_no_secrets() {
    let (mut played, mut peer) = Match::online("motor = engine; iff = filter_iff; iff.bearing -> motor.throttle");
    peer.say("event: iff : in : [{\"distance\": 2, \"bearing\": 0.654321}]\nevent: note : in\n");
    played.until(|played| played.runner.game().summary().rovers[0].x > -2.0);
    drop(peer);
    played.until_news(&["online", "disconnected"]);
    assert_eq!(played.warnings.lines().count(), 1, "{}", played.warnings);

    Replay::of(played.runner.game()).unwrap().save(&played.folder.path("net.replay").into()).unwrap();
    let mut again = Replay::read(&played.folder.location("net.replay")).unwrap().open().unwrap();
    again.keep_log(true);
    assert_eq!(crate::support::play(&mut again, played.runner.game().state().tick), played.log);
    assert_eq!(again.state_hash(), played.runner.game().state_hash());
    let file = played.folder.read("net.replay");
    assert!(![PASSWORD, "127.0.0.1", "\"ann\""].iter().any(|secret| file.contains(secret)));
}

#[test]
fn a_match_won_by_a_server_is_completed_and_its_end_hangs_up() {
    let (folder, server) = (Folder::new(), Server::new());
    let referee = "ear = referee_radio; won = win, set = { team = 'player' }; ear.received -> won.now";
    folder.write("yard.scenario", YARD.to_owned() + &sheet(referee));
    folder.rover("caller.rover", &format!("{CALLER}; radio = radio, set = {{ to_all = true }}"));
    let setup = folder.setup(&folder.location("yard.scenario"), &[Entrant::one(folder.location("caller.rover"))]);
    let mut played = Match::around(Game::new(setup, 1).unwrap(), folder, server.settings().into());
    let mut peer = played.connect(&server);
    peer.say("event: radio : send :\n");
    played.until(|played| played.runner.game().state().verdict.is_some());
    assert!(played.runner.game().is_completed());
    assert_eq!(peer.hear_the_rest(), ["shutdown"]);
}
