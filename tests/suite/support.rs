//! A throwaway workspace, a short way to write its files, and ways to play them.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};

use roverwire::base::{Diagnostic, Random, Value};
use roverwire::catalog::Catalog;
use roverwire::design::{Design, DesignKind, Strength};
use roverwire::game::{Entrant, Game, LogLine, Setup};
use roverwire::parts::catalog;
use roverwire::wiring::Analysis;
use roverwire::workspace::{Library, Location, OpenFile, Workspace};

pub static STOCK: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(catalog(&Workspace::stock_only()).0));

/// Two teams face each other on a bare floor, for ever. In a challenge, teams take the starts in order.
pub const YARD: &str = "format = 1
challenge = true
starts = [{ at = [-3.0, 0.0] }, { at = [3.0, 0.0], heading = 180.0 }]
arena = { size = [20.0, 20.0] }
";

/// A duel that starts face to face, with no heat and no ring, so that the simplest rovers hit each other.
pub const FACE_OFF: &str = "format = 1
rovers = [1, 1]
budget = 1500
starter = 'sentry'
starts = [{ at = [-6, 0], shift = 1, turn = 20 }, { at = [6, 0], heading = 180, shift = 1, turn = 20 }]
opponents = [{ rover = 'hunter' }]
arena = { size = [24, 18] }
parts.rules = { lsi = 'last_team_standing', set = { seconds = 180 } }
";

/// File text from statements, which end at a line's end or a `;`. Further keys follow a comma, as TOML.
///
/// | statement | is |
/// |---|---|
/// | `gun = laser` | a part |
/// | `chip = @volley` | an LSI instance |
/// | `iff.seen -> gun.fire` | a wire |
/// | `chip/eye => sonar` | a link |
/// | `in delay = number`, `out done = trigger` | ports |
pub fn sheet(statements: &str) -> String {
    let [mut wires, mut links, mut inputs, mut outputs, mut parts] = [const { String::new() }; 5];
    for statement in statements.split(['\n', ';']).map(str::trim).filter(|statement| !statement.is_empty()) {
        let (head, keys) = statement.split_at(statement.find(',').unwrap_or(statement.len()));
        match head.split_whitespace().collect::<Vec<_>>()[..] {
            [from, "->", to] => wires += &format!("  {{ from = {from:?}, to = {to:?}{keys} }},\n"),
            [path, "=>", to] => links += &format!("  {{ interconnect = {path:?}, to = {to:?}{keys} }},\n"),
            ["in", name, "=", ty] => inputs += &format!("{name} = {{ type = {ty:?}{keys} }}\n"),
            ["out", name, "=", ty] => outputs += &format!("{name} = {{ type = {ty:?}{keys} }}\n"),
            [name, "=", kind] => match kind.strip_prefix('@') {
                Some(lsi) => parts += &format!("{name} = {{ lsi = {lsi:?}{keys} }}\n"),
                None => parts += &format!("{name} = {{ kind = {kind:?}{keys} }}\n"),
            },
            _ => panic!("`{statement}` is no statement"),
        }
    }
    let lists = [("wires", wires), ("links", links)].into_iter().filter(|(_, rows)| !rows.is_empty());
    let tables = [("inputs", inputs), ("outputs", outputs), ("parts", parts)].into_iter();
    let lists = lists.map(|(key, rows)| format!("{key} = [\n{rows}]\n"));
    lists.chain(tables.filter(|(_, rows)| !rows.is_empty()).map(|(key, rows)| format!("[{key}]\n{rows}"))).collect()
}

/// A workspace. Files are named by their paths within it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("yard.scenario", YARD);
        folder.rover("dummy.rover", "");
        folder
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root().join(file)
    }

    pub fn location(&self, file: &str) -> Location {
        Location::at(self.path(file))
    }

    pub fn write(&self, file: &str, text: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), text).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    pub fn rover(&self, file: &str, statements: &str) {
        self.rover_on("treaded_large", file, statements);
    }

    pub fn rover_on(&self, chassis: &str, file: &str, statements: &str) {
        self.write(file, format!("format = 1\nchassis = {chassis:?}\n{}", sheet(statements)));
    }

    pub fn lsi(&self, file: &str, statements: &str) {
        self.write(file, format!("format = 1\nversion = 1\n{}", sheet(statements)));
    }

    pub fn library(&self) -> Library {
        Library::new(Workspace::at(self.root()))
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        if !self.path("components").exists() {
            return STOCK.clone();
        }
        let (catalog, problems) = catalog(&Workspace::at(self.root()));
        assert_eq!(problems, []);
        Arc::new(catalog)
    }

    fn kind(&self, file: &str) -> DesignKind {
        self.location(file).kind().unwrap()
    }

    pub fn open(&self, file: &str) -> OpenFile {
        OpenFile::open(self.location(file), self.kind(file)).unwrap()
    }

    /// Changes a file as the editor would, and saves it.
    pub fn edit<T>(&self, file: &str, change: impl FnOnce(&mut Design) -> T) -> T {
        let mut open = self.open(file);
        let result = open.document.edit(change);
        open.save().unwrap();
        result
    }

    pub fn analyse(&self, file: &str) -> Analysis {
        Analysis::new(self.library().sources(&self.location(file), self.kind(file)).unwrap(), &self.catalog())
    }

    /// Errors, then warnings and lints.
    pub fn problems(&self, file: &str) -> Vec<Diagnostic> {
        self.analyse(file).with_lints().diagnostics
    }

    pub fn setup(&self, scenario: &Location, entrants: &[Entrant]) -> Arc<Setup> {
        let setup = Setup::prepare(&mut self.library(), &self.catalog(), scenario, entrants, Strength::Normal);
        Arc::new(setup.unwrap_or_else(|problems| panic!("{problems}")))
    }

    /// A match that keeps its log, with each rover in a team of its own: `team0`, `team1` and so on.
    pub fn game(&self, scenario: &str, rovers: &[&str]) -> Game {
        let entrant = |(index, file): (usize, &&str)| Entrant {
            team: Some(format!("team{index}").into()),
            ..Entrant::one(self.location(file))
        };
        let entrants: Vec<Entrant> = rovers.iter().enumerate().map(entrant).collect();
        let mut game = Game::new(self.setup(&self.location(scenario), &entrants), 1).unwrap();
        game.keep_log(true);
        game
    }

    /// What a rover logs alone in the yard, as `tick part value`.
    pub fn log_of(&self, rover: &str, ticks: u32) -> Vec<String> {
        let log = play(&mut self.game("yard.scenario", &[rover]), ticks);
        log.iter().map(|line| format!("{} {} {}", line.tick, line.part, line.value)).collect()
    }

    /// Runs the program in this folder. Arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Ran {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_roverwire"));
        command.current_dir(self.root()).arg("--workspace").arg(self.root()).args(arguments.split_whitespace());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A program that refuses its arguments is gone before it reads anything.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code(), out, err }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.disable_cleanup(true);
            eprintln!("the test's files are kept in {}", self.root().display());
        }
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.exits(0).out).unwrap()
    }
}

/// Plays more ticks, or fewer if the match ends, and returns their log.
pub fn play(game: &mut Game, ticks: u32) -> Vec<LogLine> {
    let mut log = Vec::new();
    for _ in 0..ticks {
        if game.state().verdict.is_none() {
            game.step();
            log.extend(game.log());
        }
    }
    log
}

/// What one Log part wrote, with the ticks.
pub fn written(log: &[LogLine], part: &str) -> Vec<(u32, Value)> {
    log.iter().filter(|line| line.part == part).map(|line| (line.tick, line.value.clone())).collect()
}

pub fn ticks_of(log: &[LogLine], part: &str) -> Vec<u32> {
    written(log, part).iter().map(|(tick, _)| *tick).collect()
}

pub fn numbers_of(log: &[LogLine], part: &str) -> Vec<f64> {
    written(log, part).iter().map(|(_, value)| value.as_number().unwrap()).collect()
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, pieces: &[&str]) {
    let text = text.to_string();
    for piece in pieces {
        assert!(text.contains(piece), "`{piece}` is missing from:\n{text}");
    }
}

#[track_caller]
pub fn assert_near(got: impl Into<f64>, wanted: f64, slack: f64) {
    let got = got.into();
    assert!((got - wanted).abs() <= slack, "{got} is not within {slack} of {wanted}");
}

pub trait Dice {
    fn one_in(&mut self, count: usize) -> bool;
    fn pick<T: Clone>(&mut self, items: &[T]) -> T;
}

impl Dice for Random {
    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

/// Resources on the ground, in accumulators, and built into rovers.
pub fn total_resources(game: &Game) -> u64 {
    let world = &game.state().world;
    let lying = world.loot().iter().filter(|loot| loot.kind == roverwire::base::LootKind::Resources);
    let held = world.bodies().iter().map(|body| u64::from(body.cargo) + u64::from(body.worth));
    lying.map(|loot| u64::from(loot.amount)).chain(held).sum()
}
