//! Flight, resources, construction, signals and navigation, measured through matches with the stock hardware.

mod aiming;
mod bearings;
mod construction;
mod determinism;
mod flight;
mod resources;
mod signals;
mod stock;

use roverwire::base::{GRAVITY, Value};
use roverwire::game::{Entrant, Game, LogLine};

use crate::support::{Folder, STOCK, numbers_of, sheet, written};
use crate::world::{body, watching};

/// A weapon that destroys anything with one shot.
const KILLER: &str = "hardware.killer = { behaviour = 'laser', title = '', help = '', cells = [1, 1], mass = 0, \
    cost = 1, numbers = { range = 30, damage = 10000, reload = 0.1 } }";

const TANK: &str = "treaded_large";
const HOVER: &str = "hover_medium";

/// One number of a stock part.
fn stat(kind: &str, name: &str) -> f64 {
    let hardware = STOCK.component(kind).unwrap().hardware.as_ref().unwrap();
    hardware.stats.iter().find(|stat| stat.name == name).unwrap().value.into()
}

fn size(chassis: &str) -> glam::Vec3 {
    STOCK.chassis(chassis).unwrap().size
}

/// A challenge on a 40 m floor. Rovers are numbered in the order that they are entered.
struct Scene {
    folder: Folder,
    rules: String,
    blocks: String,
    loot: String,
    marks: String,
    starts: String,
    referee: String,
    entrants: Vec<Entrant>,
}

fn scene() -> Scene {
    let [rules, blocks, loot, marks, starts, referee] = [const { String::new() }; 6];
    Scene { folder: Folder::new(), rules, blocks, loot, marks, starts, referee, entrants: Vec::new() }
}

impl Scene {
    /// A top-level key of the scenario.
    fn rule(mut self, line: &str) -> Self {
        self.rules += &format!("{line}\n");
        self
    }

    fn block(mut self, keys: &str) -> Self {
        self.blocks += &format!("{{ {keys} }}, ");
        self
    }

    /// Across the x axis.
    fn wall(self, x: f32, top: f32) -> Self {
        self.block(&format!("at = [{x}, 0], size = [0.2, 10], top = {top}"))
    }

    fn loot(mut self, kind: &str, x: f32, y: f32, amount: u64) -> Self {
        self.loot += &format!("{{ kind = '{kind}', at = [{x}, {y}], amount = {amount} }}, ");
        self
    }

    fn pile(self, x: f32, y: f32, amount: u64) -> Self {
        self.loot("resources", x, y, amount)
    }

    /// Further keys of the arena.
    fn marks(self, keys: &str) -> Self {
        Self { marks: format!(", {keys}"), ..self }
    }

    fn respawning(self, seconds: f32) -> Self {
        let wiring =
            format!("beat = clock; revive = respawner, set = {{ after = {seconds} }}; beat.tick -> revive.respawn");
        Self { referee: sheet(&wiring), ..self }
    }

    /// Writes a design, and doesn't enter it.
    fn design(self, name: &str, chassis: &str, statements: &str) -> Self {
        if statements.contains("killer") {
            self.folder.write("components/killer.toml", KILLER);
        }
        self.folder.rover_on(chassis, &format!("{name}.rover"), statements);
        self
    }

    fn enter(mut self, name: &str, team: Option<&str>, count: u32) -> Self {
        let location = self.folder.location(&format!("{name}.rover"));
        self.entrants.push(Entrant { location, team: team.map(Into::into), count });
        self
    }

    /// Joins a team, and is placed near its start.
    fn crowd(self, team: &str, count: u32, chassis: &str, statements: &str) -> Self {
        let name = format!("r{}", self.entrants.len());
        self.design(&name, chassis, statements).enter(&name, Some(team), count)
    }

    /// In a team of its own: `team0`, `team1` and so on.
    fn rover(mut self, chassis: &str, start: &str, statements: &str) -> Self {
        let team = format!("team{}", self.starts.matches('{').count());
        self.starts += &format!("{{ {start} }}, ");
        self.crowd(&team, 1, chassis, statements)
    }

    /// At the origin, heading along +x.
    fn hero(self, statements: &str) -> Self {
        self.rover(TANK, "at = [0, 0]", statements)
    }

    fn dummy(self, x: f32, y: f32) -> Self {
        self.rover(TANK, &format!("at = [{x}, {y}]"), "")
    }

    /// Shoots north along `x`, from 6 m south of the x axis, on each of these ticks.
    fn sniper(self, weapon: &str, x: f32, ticks: &[u32]) -> Self {
        let triggers: String = ticks.iter().map(|tick| on(*tick, "gun.fire")).collect();
        self.rover(TANK, &format!("at = [{x}, -6], heading = 90"), &format!("gun = {weapon}, at = [3, 2]{triggers}"))
    }

    fn seeded(&self, seed: u64) -> Game {
        let Self { rules, blocks, loot, marks, starts, referee, .. } = self;
        let arena = format!("arena = {{ size = [40, 40], blocks = [{blocks}], loot = [{loot}]{marks} }}");
        let kind = if rules.contains("challenge") { "" } else { "challenge = true" };
        self.folder.write("it.scenario", format!("{kind}\n{rules}starts = [{starts}]\n{arena}\n{referee}"));
        let mut game =
            Game::new(self.folder.setup(&self.folder.location("it.scenario"), &self.entrants), seed).unwrap();
        game.keep_log(true);
        game
    }

    fn start(&self) -> Game {
        self.seeded(1)
    }

    fn after(&self, ticks: u32) -> Game {
        let mut game = self.start();
        game.run_until(ticks);
        game
    }

    fn log(&self, ticks: u32) -> Vec<LogLine> {
        crate::support::play(&mut self.start(), ticks)
    }
}

/// Statements that write to a pin once, on this tick. Keys for the wire may follow the pin.
fn on(tick: u32, pin: &str) -> String {
    let name = format!("{}_{tick}", pin.split(',').next().unwrap().replace('.', "_"));
    if tick == 0 {
        return format!("; {name} = startup; {name}.start -> {pin}");
    }
    let seconds = f64::from(tick) / 30.0;
    format!(
        "; {name} = timer, set = {{ seconds = {seconds} }}; go_{name} = startup
        go_{name}.start -> {name}.start; {name}.done -> {pin}"
    )
}

/// Statements for a rotor called `top` beside `others`, with `lift` times the thrust that holds the rover up.
fn rotor(lift: f64, keys: &str, others: &str) -> String {
    let with =
        |thrust: f64| format!("top = rotor, at = [1, 1], facing = 'up', set = {{ thrust = {thrust}{keys} }}; {others}");
    let mass = body(&scene().rover(HOVER, "at = [0, 0]", &with(0.0)).start(), 0).mass();
    with(lift * f64::from(mass * GRAVITY) / stat("rotor", "force"))
}

/// Plays until `is_done`, which must be within `ticks`.
#[track_caller]
fn play_until(game: &mut Game, ticks: u32, mut is_done: impl FnMut(&Game) -> bool) {
    for _ in 0..ticks {
        game.step();
        if is_done(game) {
            return;
        }
    }
    panic!("not within {ticks} ticks: {:#?}", game.summary().rovers);
}

/// The last number that `watching` logged from an output.
#[track_caller]
fn last(log: &[LogLine], output: &str) -> f64 {
    *numbers_of(log, &format!("say_{output}")).last().unwrap_or_else(|| panic!("`{output}` never fired"))
}

fn values(log: &[LogLine], output: &str) -> Vec<Value> {
    written(log, &format!("say_{output}")).into_iter().map(|(_, value)| value).collect()
}

fn of_rover(log: &[LogLine], id: u32) -> Vec<LogLine> {
    log.iter().filter(|line| line.rover == Some(id)).cloned().collect()
}

/// What `check` says of a design.
fn lints(chassis: &str, statements: &str) -> String {
    let problems = scene().design("it", chassis, statements).folder.problems("it.rover");
    assert!(!problems.iter().any(|problem| problem.is_error()), "{problems:?}");
    problems.iter().map(|problem| format!("{}\n", problem.message)).collect()
}

fn is_whole(game: &Game, id: u32) -> bool {
    body(game, id).health == body(game, id).rig.health
}

/// Steers a treaded rover by a part called `guide`, and stops once it has `arrived`.
const FOLLOWS_GUIDE: &str = "motor = engine_large, set = { throttle = 1 }; treads = treads
    left = expression, set = { formula = '(1 - there) * (max(0, 0.6 - abs(b) / 60) - clamp(b / 50, -1, 1))' }
    right = expression, set = { formula = '(1 - there) * (max(0, 0.6 - abs(b) / 60) + clamp(b / 50, -1, 1))' }
    guide.bearing -> left.b; guide.bearing -> right.b; guide.arrived -> left.there; guide.arrived -> right.there
    left.out -> treads.left; right.out -> treads.right";
