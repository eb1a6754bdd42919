//! Net Sockets in the window.

use egui::vec2;
use roverwire::game::Input;
use roverwire::world::{NetEvent, NetState};

use super::player::Player;
use crate::net::{PASSWORD, Server, eventually};

fn state(player: &Player) -> NetState {
    player.app().game().unwrap().state().rovers[0].hardware_state.socket.state()
}

fn tick(player: &Player) -> u32 {
    player.app().game().unwrap().state().tick
}

fn wait_for(player: &mut Player, holds: impl Fn(&Player) -> bool) {
    eventually(|| {
        player.settle();
        holds(player).then_some(())
    });
}

/// On the Vehicle screen, with the stock `remote` entered and `server` in the options.
fn player_calling(server: &Server, more_options: &str) -> Player {
    let options = format!("[net]\nhost = '127.0.0.1'\nport = {}\n{more_options}", server.port());
    let mut player = Player::at(vec2(1400.0, 900.0), &[("", ""), ("options.toml", &options)]);
    player.click("Vehicle");
    player.click("Remote");
    player
}

#[test]
fn options_and_both_overrides_make_the_login_and_only_the_match_calls() {
    let server = Server::new();
    let mut player = Player::at(vec2(1400.0, 1200.0), &[]);
    player.click("Options");
    for (field, text) in [("host", "127.0.0.1"), ("port", &server.port().to_string()), ("login", "ann")] {
        player.fill(&format!("Default {field}"), text);
    }
    player.fill("Default password", PASSWORD);
    player.shot("net_options");
    assert!(player.read("options.toml").contains(PASSWORD));

    let mut player = player.restart();
    player.click("Vehicle");
    player.click("Remote");
    player.fill("Team of line 1", "red");
    for header in ["For this vehicle", "For the team red"] {
        player.click(header);
        player.wait();
    }
    player.fill("Team login", "reds");
    player.fill("Team password", "ours");
    player.fill("Vehicle login", "me");
    player.shot("net_overrides");
    player.click("Wiring");
    player.wait();
    player.shot("net_wiring");
    assert!(!server.has_a_caller(), "a preview calls nobody");
    player.click("Match");
    assert_eq!(server.answer().login, "roverlogin: Remote : me : ours");
}

#[test]
fn a_match_with_a_net_socket_plays_on_while_the_window_is_hidden() {
    let server = Server::new();
    let mut player = player_calling(&server, "");
    player.click("Match");
    let mut peer = server.accept();
    wait_for(&mut player, |player| state(player) == NetState::Online);
    peer.say("event: laser : fire :\n");
    eventually(|| {
        player.while_minimised(&[]);
        (player.app().game().unwrap().summary().rovers[0].shots == 1).then_some(())
    });
}

/// tank-royale 206
#[test]
fn pausing_and_rewinding_keep_the_call_and_another_course_ends_it() {
    let server = Server::new();
    let mut player = player_calling(&server, "");
    player.click("Match");
    let mut peer = server.accept();
    wait_for(&mut player, |player| state(player) == NetState::Online);
    let online = tick(&player);
    player.fill("Command", "pause");
    let end = tick(&player);
    peer.say("event: laser : fire :\n");
    for command in ["seek 0", &format!("seek {end}")] {
        player.enter(command);
    }
    let shots = |player: &Player| player.app().game().unwrap().summary().rovers[0].shots;
    assert_eq!((tick(&player), shots(&player), state(&player)), (end, 0, NetState::Online));
    player.enter("play");
    wait_for(&mut player, |player| shots(player) == 1);

    player.enter("pause");
    let ticks_online = {
        let tape = player.app().game().unwrap().tape();
        let news = Input::Net { rover: 0, news: NetEvent::Online };
        tick(&player) - tape.iter().find(|(_, input)| *input == news).unwrap().0
    };
    player.enter(&format!("seek {online}"));
    player.enter("set 0 motor.throttle 0");
    let heard = peer.hear_the_rest();
    assert_eq!((heard.len(), heard.last().unwrap().as_str()), (4 * ticks_online as usize + 1, "shutdown"));
    player.enter("step 2");
    assert_eq!(state(&player), NetState::Offline);
}

#[test]
fn the_window_stays_live_while_lockstep_waits_and_the_console_tells_of_trouble() {
    let server = Server::new();
    let mut player = player_calling(&server, "lockstep = true");
    player.click("Match");
    let mut peer = server.accept();
    wait_for(&mut player, |player| player.sees("Waiting for a server"));
    player.fill("Command", "step 3");
    assert_eq!(tick(&player), 1);
    peer.say("event: lazer : fire :\nstep\nstep\n");
    wait_for(&mut player, |player| tick(player) == 3 && player.sees("Waiting for a server"));
    player.shot("net_waiting");
    assert!(player.sees("there is no part `lazer`"));
}
