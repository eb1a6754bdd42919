//! The physical world, measured through matches. The hardware is the tests' own, so balancing moves no number here.

mod battle_rules;
mod debrief;
mod extremes;
mod hardware_files;
mod motion;
mod part_state;
mod referee;
mod sensors;
mod weapons;

use roverwire::game::Game;
use roverwire::world::Body;

use crate::support::{Folder, sheet};

/// Every chassis is a metre square and has 100 health, except `tiny`, the smallest that a file may state.
fn components() -> String {
    let chassis = [
        ("wheels", "wheeled", 5, 1.0, 1.0),
        ("tracks", "treaded", 5, 1.0, 1.5),
        ("cushion", "hover", 5, 1.0, 0.5),
        ("tiny", "treaded", 3, 0.62, 1.5),
    ];
    let chassis = chassis.map(|(name, drive, cells, side, grip)| {
        format!(
            "chassis.{name} = {{ title = '', help = '', drive = '{drive}', grid = [{cells}, {cells}], \
            size = [{side}, {side}, 0.5], mass = 50, cost = 1, health = 100, top_speed = 4, turn_rate = 180, \
            grip = {grip}, texture = 'hull' }}\n"
        )
    });
    let dish = "range = 12, width = 360, vertical_width = 60";
    let hardware = [
        ("engine", "engine", "force = 1000"),
        ("steering", "steering", "lock = 45"),
        ("treads", "treads", ""),
        ("brake", "brake", ""),
        ("thruster", "thruster", "force = 100"),
        ("lifter", "thruster", "force = 1000"),
        ("spin_thruster", "spin_thruster", "torque = 20"),
        ("turret", "turret", "turn_rate = 300, elevation = 60, seats = 2"),
        ("armour", "armour", "health = 25"),
        ("radar", "radar", &format!("{dish}, usual_width = 90, turn_rate = 720")),
        ("spinner", "rotating_radar", &format!("{dish}, usual_width = 1, turn_rate = 1500")),
        ("sonar", "sonar", "range = 12"),
        ("laser", "laser", "range = 12, damage = 10, reload = 0.5"),
        ("hot_laser", "laser", "range = 12, damage = 1, reload = 0.5, heat = 40"),
        ("charge", "self_destruct", "damage = 20, blast = 30, heat = 60"),
        ("healer", "self_healer", "rate = 3, heat = 30"),
        ("killer", "laser", "range = 12, damage = 100, reload = 600"),
        ("torch", "torch", "range = 1.5, damage = 10, reload = 0.5"),
        ("gun", "gun", "range = 12, damage = 10, speed = 30, spread = 0, reload = 0.5"),
        ("railgun", "gun", "range = 200, damage = 10, speed = 3000, spread = 0, reload = 0.5"),
        ("rocket", "rocket_launcher", "range = 12, damage = 40, blast = 1, slowest = 6, fastest = 24, reload = 5"),
        ("mines", "mine_layer", "damage = 40, blast = 1.5, lifetime = 5, reload = 600"),
    ];
    let hardware = hardware.map(|(kind, behaviour, numbers)| {
        format!(
            "hardware.{kind} = {{ behaviour = '{behaviour}', title = '', help = '', cells = [1, 1], mass = 0, \
            cost = 1, numbers = {{ {numbers} }} }}\n"
        )
    });
    chassis.concat() + &hardware.concat()
}

/// A 40 m floor. Each rover is a team of its own.
#[derive(Default)]
struct Scene {
    keys: String,
    blocks: String,
    referee: String,
    /// Chassis, start and statements.
    rovers: Vec<[String; 3]>,
}

impl Scene {
    /// More keys of the scenario.
    fn with(self, keys: &str) -> Self {
        Self { keys: keys.to_owned(), ..self }
    }

    fn block(mut self, keys: &str) -> Self {
        self.blocks += &format!("{{ {keys} }}, ");
        self
    }

    /// Across the x axis, and taller than any rover.
    fn wall(self, x: f32, thickness: f32) -> Self {
        self.block(&format!("at = [{x}, 0], size = [{thickness}, 10], top = 2"))
    }

    fn rover(mut self, chassis: &str, start: &str, statements: &str) -> Self {
        self.rovers.push([chassis, start, statements].map(String::from));
        self
    }

    /// At the origin, heading along +x.
    fn hero(self, statements: &str) -> Self {
        self.rover("tracks", "at = [0, 0]", statements)
    }

    fn dummy(self, x: f32, y: f32) -> Self {
        self.rover("tracks", &format!("at = [{x}, {y}]"), "")
    }

    fn referee(self, statements: &str) -> Self {
        Self { referee: sheet(statements), ..self }
    }

    fn folder(&self) -> Folder {
        let folder = Folder::new();
        folder.write("components/test.toml", components());
        let starts: String = self.rovers.iter().map(|[_, start, _]| format!("{{ {start} }}, ")).collect();
        let arena = format!("arena = {{ size = [40, 40], blocks = [{}] }}", self.blocks);
        let Self { keys, referee, .. } = self;
        folder.write("it.scenario", format!("challenge = true\n{keys}\nstarts = [{starts}]\n{arena}\n{referee}"));
        for (index, [chassis, _, statements]) in self.rovers.iter().enumerate() {
            folder.rover_on(chassis, &format!("{index}.rover"), statements);
        }
        folder
    }

    fn start(&self) -> Game {
        let files: Vec<String> = (0..self.rovers.len()).map(|index| format!("{index}.rover")).collect();
        self.folder().game("it.scenario", &files.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn after(&self, ticks: u32) -> Game {
        let mut game = self.start();
        game.run_until(ticks);
        game
    }
}

fn scene() -> Scene {
    Scene::default()
}

pub fn body(game: &Game, id: u32) -> &Body {
    game.state().world.body(id)
}

pub fn healths(game: &Game) -> Vec<f32> {
    game.state().world.bodies().iter().map(|body| body.health).collect()
}

const DRIVES: &str = "motor = engine, set = { throttle = 1 }";

/// Wires each of a part's `outputs` to a Log part named `say_<output>`.
pub fn watching(part: &str, outputs: &str) -> String {
    outputs.split(' ').map(|pin| format!("; say_{pin} = log; {part}.{pin} -> say_{pin}.in")).collect()
}

/// A weapon called `gun`, in the middle of the deck, that fires once: on this tick, which is 1 or later.
fn fires(weapon: &str, tick: u32) -> String {
    let seconds = f64::from(tick) / 30.0;
    format!(
        "gun = {weapon}, at = [2, 2]; go = startup; wait = timer, set = {{ seconds = {seconds} }}
        go.start -> wait.start; wait.done -> gun.fire"
    )
}
