//! Settings, lints, and the files that are made from the catalog.

use roverwire::actions::{Scope, prune};
use roverwire::net::NetDirectory;
use roverwire::net::bindings::{Language, source};
use roverwire::workspace::{NetSettings, Options, Password, Workspace};

use super::{CALLER, Match, PASSWORD, Server};
use crate::support::{Folder, STOCK, assert_mentions};

#[test]
fn a_team_overrides_the_defaults_and_a_vehicle_its_team_field_by_field() {
    let (folder, usual, other) = (Folder::new(), Server::new(), Server::new());
    folder.rover("caller.rover", CALLER);
    let team = NetSettings { login: "team".to_owned(), port: Some(other.port()), ..NetSettings::default() };
    let own = NetSettings { login: "own".to_owned(), password: Password("pin".to_owned()), ..NetSettings::default() };
    let directory = NetDirectory {
        defaults: usual.settings(),
        teams: [("team1".into(), team.clone()), ("team2".into(), team)].into(),
        vehicles: vec![NetSettings::default(), NetSettings::default(), own],
    };
    let mut played = Match::between(folder, &["caller.rover"; 3], directory);
    played.step();
    assert_eq!(usual.answer().login, "roverlogin: caller#0 : ann : hunter2");
    let mut logins = [other.answer().login, other.answer().login];
    logins.sort();
    assert_eq!(logins, ["roverlogin: caller#1 : team : hunter2", "roverlogin: caller#2 : own : pin"]);
}

#[test]
fn a_rovers_file_cannot_say_where_to_call() {
    let folder = Folder::new();
    folder.rover("caller.rover", "socket = net_socket, set = { host = 'anywhere' }");
    assert_mentions(folder.run("check caller.rover").exits(1).err, &["host"]);
}

#[test]
fn the_password_is_saved_for_its_owner_alone_and_is_in_no_message() {
    let folder = Folder::new();
    let (workspace, options) =
        (Workspace::at(folder.root()), Options { net: Server::new().settings(), ..Options::default() });
    folder.write("options.toml", "");
    options.save(&workspace).unwrap();
    assert_eq!(Options::load(&workspace).unwrap(), options);
    assert!(!format!("{options:?}").contains(PASSWORD));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&folder.path("options.toml").metadata().unwrap()) & 0o077, 0);
    for slip in ["86753", "hunter86753", "\"hunter86753"] {
        folder.write("options.toml", format!("[net]\npassword = {slip}\n"));
        let problem = Options::load(&workspace).unwrap_err();
        assert!(problem.line == Some(2) && !problem.message.contains("86753"), "{problem}");
    }
}

#[test]
fn what_only_a_server_writes_is_neither_pruned_nor_linted() {
    let folder = Folder::new();
    folder.rover(
        "caller.rover",
        "socket = net_socket; start = startup; start.start -> socket.open; motor = engine; gun = laser
         sum = add; sum.out -> motor.throttle, modes = ['mood.go']; mood = mode_switch, set = { mode = 'wait' }",
    );
    assert_eq!(folder.problems("caller.rover"), []);
    assert!(prune(&folder.analyse("caller.rover"), &Scope::All, &folder.library()).unwrap().removed.is_empty());
    folder.rover("mute.rover", "socket = net_socket; motor = engine");
    assert_mentions(&folder.problems("mute.rover")[0], &["`socket.open` is never wired"]);
}

#[test]
fn the_clients_names_are_current() {
    for (language, flag, file) in [
        (Language::Python, "python", "clients/python/src/roverwire/parts.py"),
        (Language::Perl, "perl", "clients/perl/lib/Roverwire/Catalog.pm"),
    ] {
        let text = std::fs::read_to_string(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
        assert!(text == source(&STOCK, language), "run `cargo run -- catalog --bindings {flag} > {file}`");
    }
}

#[test]
fn a_password_goes_only_to_the_host_that_it_is_for() {
    let (folder, server) = (Folder::new(), Server::new());
    folder.rover("caller.rover", CALLER);
    let defaults = NetSettings { host: "localhost".to_owned(), ..server.settings() };
    let host = |host: &str| NetSettings { host: host.to_owned(), ..NetSettings::default() };
    assert_eq!(host(" LocalHost").over(&defaults).password.0, PASSWORD);
    let directory = NetDirectory {
        defaults,
        teams: [("team0".into(), host("127.0.0.1"))].into(),
        vehicles: vec![NetSettings::default(), host("127.0.0.1")],
    };
    let mut played = Match::between(folder, &["caller.rover"; 2], directory);
    played.step();
    for login in [server.answer().login, server.answer().login] {
        assert!(login.contains("ann") && !login.contains(PASSWORD), "{login}");
    }
}

#[test]
fn a_scenarios_own_rovers_do_not_call_with_the_players_settings() {
    let (folder, server) = (Folder::new(), Server::new());
    folder.rover("caller.rover", CALLER);
    let opponents = "opponents = [{ rover = 'caller' }, { rover = 'caller', team = 'player', at = [0, 5] }]";
    folder.write("yard.scenario", folder.read("yard.scenario") + opponents);
    let mut played = Match::between(folder, &["dummy.rover"], server.settings().into());
    played.until_news(&["failed", "failed"]);
    assert_mentions(&played.warnings, &["the scenario's own rovers"]);
    assert!(!server.has_a_caller());
}

/// Linux answers nobody while a listener's queue is full.
#[cfg(target_os = "linux")]
#[test]
fn a_silent_address_leaves_time_for_the_next() {
    use std::net::{TcpListener, TcpStream};
    use std::time::Duration;

    let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let [silent, live] = listeners.each_ref().map(|listener| listener.local_addr().unwrap());
    while TcpStream::connect_timeout(&silent, Duration::from_millis(200)).is_ok() {}
    let stream = roverwire::platform::transport::connect_to_any(&[silent, live], Duration::from_secs(2)).unwrap();
    assert_eq!(stream.peer_addr().unwrap(), live);
}
