//! No value on any wire can break the world.

use roverwire::base::{Type, Value};
use roverwire::catalog::{Component, Drive, Family};
use roverwire::game::Game;

use crate::support::{Folder, STOCK, YARD, play, sheet};

/// Sends `value` to the chosen inputs on every tick, fires every trigger, and logs every output.
fn torment(component: &Component, value: &str, chosen: impl Fn(usize) -> bool) -> String {
    let mut wiring =
        format!("it = {}; beat = clock; bad = expression, set = {{ formula = '{value} + 0 * x' }}\n", component.kind);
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
    let log = play(game, 6);
    let (world, rovers) = (&game.state().world, &game.state().rovers);
    let poses = rovers.iter().flat_map(|rover| &rover.gear.poses);
    log.iter().all(|line| !matches!(line.value, Value::Number(number) if !number.is_finite()))
        && poses.flat_map(|pose| [pose.yaw, pose.pitch, pose.reach]).all(f32::is_finite)
        && world.shots().iter().all(|shot| shot.position.is_finite() && shot.velocity.is_finite())
        && world
            .bodies()
            .iter()
            .all(|body| body.position.length() < 20.0 && body.basis.is_finite() && body.health.is_finite())
}

#[test]
fn division_by_zero_or_an_extreme_number_on_any_input_of_any_kind_leaves_the_world_finite() {
    let folder = Folder::new();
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
                    folder.game("yard.scenario", &["it.rover", "dummy.rover"])
                };
                assert!(is_finite(&mut game), "{value} on input {input} of {}", component.kind);
            }
        }
    }
}
