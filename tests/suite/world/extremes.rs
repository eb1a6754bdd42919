//! No value on any wire can break the world.

use roverwire::base::{Type, Value};
use roverwire::catalog::{Component, Drive, Family};
use roverwire::game::Game;

use crate::support::{Folder, STOCK, YARD, play, sheet};

/// Gives sensors, accumulators and navigators something to work on.
const FURNISHED: &str = "arena = { size = [20.0, 20.0], waypoints = [[1, 1], [2, 5]], \
    blocks = [{ at = [0, 4], size = [8, 0.2], top = 1 }], tracks = [{ points = [[-5, 0], [5, 0]], width = 1 }], \
    loot = [{ at = [-3, 0], amount = 5000 }, { at = [-3, 0], kind = 'ball' }] }";
/// Receives, and logs, whatever the part under test sends.
const WITNESS: &str = "ear = microphone; wary = radar_detector; say = log; ear.tone -> say.in; ear.distance -> say.in
    wary.distance -> say.in";

/// Sends `value` to the chosen inputs on every tick, fires every trigger, and logs every output.
fn torment(component: &Component, value: &str, chosen: impl Fn(usize) -> bool) -> String {
    // Where `elevation` counts, and where a rotor is not destroyed at once.
    let place = match &component.hardware {
        Some(hardware) if hardware.is_rotor => ", facing = 'up'",
        Some(_) => ", at = [0, 0], facing = 'back'",
        None => "",
    };
    let mut wiring = format!("it = {}{place}; beat = clock\n", component.kind);
    wiring += &format!("bad = expression, set = {{ formula = '{value} + 0 * x' }}\n");
    wiring += "beat.tick -> bad.x, value = 1; say = log\n";
    for (index, pin) in component.inputs.iter().enumerate() {
        wiring += &match pin.ty {
            Type::Contacts => format!("eye.contacts -> it.{}\n", pin.name),
            Type::Trigger if ["reset", "stop"].contains(&&*pin.name) => String::new(),
            Type::Trigger => format!("beat.tick -> it.{}\n", pin.name),
            _ if chosen(index) => format!("bad.out -> it.{}\n", pin.name),
            _ => format!("beat.tick -> it.{}, value = 1\n", pin.name),
        };
    }
    wiring + &component.outputs.iter().map(|pin| format!("it.{} -> say.in\n", pin.name)).collect::<String>()
}

fn is_finite(game: &mut Game) -> bool {
    // Long enough for a navigator to plan for its new goal.
    let log = play(game, 8);
    let (world, rovers) = (&game.state().world, &game.state().rovers);
    let poses = rovers.iter().flat_map(|rover| &rover.hardware_state.poses);
    log.iter().all(|line| !matches!(line.value, Value::Number(number) if !number.is_finite()))
        && poses.flat_map(|pose| [pose.yaw, pose.pitch, pose.reach, pose.power, pose.twirl]).all(f32::is_finite)
        && world.shots().iter().all(|shot| shot.position.is_finite() && shot.velocity.is_finite())
        && world
            .bodies()
            .iter()
            .all(|body| body.position.length() < 20.0 && body.basis.is_finite() && body.health.is_finite())
}

#[test]
fn division_by_zero_or_an_extreme_number_on_any_input_of_any_kind_leaves_the_world_finite() {
    let folder = Folder::new();
    folder.write("furnished.scenario", YARD.replace("arena = { size = [20.0, 20.0] }", FURNISHED));
    folder.rover("witness.rover", WITNESS);
    for component in STOCK.components().filter(|component| !component.inputs.is_empty()) {
        let suits = |drive: &Drive| component.hardware.as_ref().is_none_or(|hardware| hardware.works_with(*drive));
        let drive = [Drive::Treaded, Drive::Wheeled, Drive::Hover].into_iter().find(suits).unwrap();
        for value in ["1 / 0", "0 / 0", "1.7e308", "-1.7e308", "3e38", "1e-320", "0"] {
            // One input at a time, and then all at once.
            for input in 0..=component.inputs.len() {
                let wiring = torment(component, value, |index| index == input || input == component.inputs.len());
                let mut game = if component.family == Family::Referee {
                    folder.write("it.scenario", format!("{YARD}{}", sheet(&wiring)));
                    folder.game("it.scenario", &["dummy.rover"])
                } else {
                    let wiring = format!("{wiring}; eye = radar; motor = engine, set = {{ throttle = 1 }}");
                    folder.rover_on(&format!("{}_large", drive.name()), "it.rover", &wiring);
                    // A radio is heard only by another on the same channel.
                    let other = if &*component.kind == "radio" { "it.rover" } else { "witness.rover" };
                    folder.game("furnished.scenario", &["it.rover", other])
                };
                assert!(is_finite(&mut game), "{value} on input {input} of {}", component.kind);
            }
        }
    }
}
