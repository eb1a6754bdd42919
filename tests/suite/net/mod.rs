//! The Net Socket, against real sockets on loopback ports that each test binds for itself.

mod command;
mod faults;
mod lockstep;
mod protocol;
mod setup;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use roverwire::base::Value;
use roverwire::game::{Game, LogLine};
use roverwire::net::{NetDirectory, Network};
use roverwire::runner::MatchRunner;
use roverwire::workspace::{NetSettings, Password};

use crate::support::{Folder, written};

/// Only so that a broken test fails, and does not hang.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const PASSWORD: &str = "hunter2";

/// It calls at once, and logs its news. `note` is for servers to write to.
pub const CALLER: &str = "socket = net_socket; start = startup; start.start -> socket.open; news = log; note = log
    socket.online -> news.in, value = 'online'
    socket.failed -> news.in, value = 'failed'
    socket.disconnected -> news.in, value = 'disconnected'";

pub struct Server(TcpListener);

impl Server {
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    pub fn port(&self) -> u16 {
        self.0.local_addr().unwrap().port()
    }

    pub fn settings(&self) -> NetSettings {
        let (host, login, password) = ("127.0.0.1".to_owned(), "ann".to_owned(), Password(PASSWORD.to_owned()));
        NetSettings { host, port: Some(self.port()), login, password, lockstep: None }
    }

    pub fn has_a_caller(&self) -> bool {
        self.0.accept().is_ok()
    }

    /// Waits for a call, and reads its first line.
    pub fn answer(&self) -> Peer {
        let (stream, _) = eventually(|| self.0.accept().ok());
        stream.set_nonblocking(false).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut peer = Peer { stream: BufReader::new(stream), login: String::new() };
        peer.login = peer.hear().unwrap();
        peer
    }

    pub fn accept(&self) -> Peer {
        let mut peer = self.answer();
        let vehicle = peer.login.split(':').nth(1).unwrap().to_owned();
        peer.say(format!("mindrover-accepted:{vehicle}\n"));
        peer
    }
}

/// The server's end of a call.
pub struct Peer {
    stream: BufReader<TcpStream>,
    pub login: String,
}

impl Peer {
    pub fn say(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream.get_mut().write_all(bytes.as_ref()).unwrap();
    }

    /// `None` once the rover has closed its end.
    pub fn hear(&mut self) -> Option<String> {
        self.stream.by_ref().lines().next().map(Result::unwrap)
    }

    pub fn hear_the_rest(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.hear()).collect()
    }
}

#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "it never came");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// A match with its network, and all that it has logged.
struct Match {
    runner: MatchRunner<Game>,
    log: Vec<LogLine>,
    warnings: String,
    folder: Folder,
}

impl Match {
    /// One `CALLER`, named `caller`, with more statements.
    fn of(statements: &str, settings: NetSettings) -> Self {
        let folder = Folder::new();
        folder.rover("caller.rover", &format!("{CALLER}; {statements}"));
        Self::between(folder, &["caller.rover"], settings.into())
    }

    fn between(folder: Folder, rovers: &[&str], directory: NetDirectory) -> Self {
        Self::around(folder.game("yard.scenario", rovers), folder, directory)
    }

    fn around(mut game: Game, folder: Folder, directory: NetDirectory) -> Self {
        game.keep_replay();
        game.keep_log(true);
        let network = Network::new(game.setup(), directory).unwrap();
        Self { runner: MatchRunner::new(game, network), log: Vec::new(), warnings: String::new(), folder }
    }

    /// As `of`, and played until the rover is online.
    fn online(statements: &str) -> (Self, Peer) {
        let server = Server::new();
        let mut played = Self::of(statements, server.settings());
        let peer = played.connect(&server);
        (played, peer)
    }

    fn connect(&mut self, server: &Server) -> Peer {
        self.step();
        let peer = server.accept();
        self.until_news(&["online"]);
        peer
    }

    fn network(&mut self) -> &mut Network {
        self.runner.network.as_mut().unwrap()
    }

    fn step(&mut self) {
        self.runner.wait_for_servers(Duration::MAX);
        self.runner.step();
        self.log.extend(self.runner.game().log());
        self.warnings.extend(self.runner.take_warnings().iter().map(|warning| format!("{warning}\n")));
    }

    fn steps(&mut self, count: usize) {
        (0..count).for_each(|_| self.step());
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        eventually(|| {
            self.step();
            holds(self).then_some(())
        });
    }

    fn values(&self, part: &str) -> Vec<Value> {
        written(&self.log, part).into_iter().map(|(_, value)| value).collect()
    }

    fn news(&self) -> Vec<String> {
        self.values("news").iter().map(Value::to_string).collect()
    }

    #[track_caller]
    fn until_news(&mut self, all: &[&str]) {
        self.until(|played| played.news().len() >= all.len());
        assert_eq!(self.news(), all, "{}", self.warnings);
    }
}
