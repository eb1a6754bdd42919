//! The stock rovers that show this hardware off, and what they do when their wiring is altered.

use std::collections::BTreeSet;

use glam::Vec2;
use roverwire::design::{Design, Part, Wire};
use roverwire::game::Game;
use roverwire::wiring::Analysis;
use roverwire::workspace::{Library, Location};
use roverwire::world::Effect;

use super::aiming::shot_elevation;
use super::{Scene, body, is_whole, play_until, scene};
use crate::support::{STOCK, assert_near, play, total_resources};

impl Scene {
    /// Copies a stock design into the folder.
    fn copy(self, name: &str, change: impl FnOnce(&mut Design)) -> Self {
        let file = format!("{name}.rover");
        self.folder.write(&file, Location::stock("rovers", &file).unwrap().read_text().unwrap());
        self.folder.edit(&file, change);
        self
    }

    /// The first rover entered, in `team0`.
    fn stock(self, name: &str, start: &str, change: impl FnOnce(&mut Design)) -> Self {
        Self { starts: format!("{{ {start} }}, "), ..self.copy(name, change).enter(name, Some("team0"), 1) }
    }
}

fn climbed_quad() -> Game {
    let game = scene().stock("quad", "at = [0, 0]", |_| {}).after(240);
    assert!(body(&game, 0).position.z > 2.0);
    game
}

#[test]
fn the_quad_holds_its_height_for_a_minute() {
    let mut game = climbed_quad();
    let height = body(&game, 0).position.z;
    for _ in 0..1800 {
        play(&mut game, 1);
        assert_near(body(&game, 0).position.z, height.into(), 0.25);
    }
    assert!(is_whole(&game, 0));
}

#[test]
fn the_quad_recovers_from_a_shove_from_any_side() {
    let mut game = climbed_quad();
    let (calm, place) = (game.state().clone(), body(&game, 0).position);
    for direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::new(0.7, -0.7)] {
        let mut state = calm.clone();
        state.world.shove(0, direction * 3.0 * state.world.body(0).mass());
        game.restore(state);
        play_until(&mut game, 30, |game| {
            body(game, 0).tilt.length() > 0.1 && body(game, 0).position.distance(place) > 0.5
        });
        play(&mut game, 300);
        let quad = body(&game, 0);
        assert!(is_whole(&game, 0) && quad.tilt.length() < 0.03 && quad.position.distance(place) < 0.25, "{direction}");
    }
}

#[test]
fn without_its_levels_the_quad_and_its_lopsided_load_crash() {
    let blind = scene().stock("quad", "at = [0, 0]", |design| {
        design.sheet.wires.retain(|wire| !["level_roll", "level_pitch"].contains(&&*wire.from.part));
    });
    let mut game = blind.start();
    assert!(body(&game, 0).rig.centre_of_mass.length() > 0.02);
    play_until(&mut game, 150, |game| body(game, 0).basis.z_axis.z < 0.5);
    play_until(&mut game, 150, |game| body(game, 0).ground.is_some() && !is_whole(game, 0));
}

#[test]
fn the_helicopter_flies_over_a_wall_and_hits_a_ground_target_from_45_degrees_above() {
    let walled = scene().block("at = [0, 0], size = [0.5, 40], top = 1.5");
    let mut game = walled.stock("helicopter", "at = [-8, 0]", |_| {}).dummy(10.0, 2.0).start();
    play_until(&mut game, 900, |game| !is_whole(game, 1));
    assert!(is_whole(&game, 0) && body(&game, 0).position.x > 1.0 && body(&game, 0).position.z > 1.5);
    assert_near(shot_elevation(&game).unwrap(), -45.0, 4.0);
    assert!(game.effects().iter().any(|effect| matches!(effect, Effect::Spark { on_rover: true, .. })));
}

#[test]
fn the_helicopter_survives_landing_on_its_skids() {
    let lands = scene().stock("helicopter", "at = [0, 0]", |design| {
        let mut wait = Part::of_kind("timer");
        wait.set.insert("seconds".into(), 5.0.into());
        design.sheet.parts.extend([("test_go".into(), Part::of_kind("startup")), ("test_wait".into(), wait)]);
        let down = Wire { value: Some((-1.0).into()), ..Wire::new("test_wait.done", "height.height") };
        design.sheet.wires.extend([Wire::new("test_go.start", "test_wait.start"), down]);
    });
    let mut game = lands.after(150);
    assert!(body(&game, 0).position.z > 3.0);
    play_until(&mut game, 300, |game| body(game, 0).ground.is_some());
    play(&mut game, 30);
    assert!(is_whole(&game, 0) && body(&game, 0).position.z == 0.0);
}

#[test]
fn the_helicopter_is_destroyed_by_touching_a_wall_that_its_sonars_would_have_kept_it_from() {
    let walled = || scene().block("at = [6.25, 0], size = [0.5, 40], top = 10");
    assert!(is_whole(&walled().stock("helicopter", "at = [0, 0]", |_| {}).after(600), 0));
    let deaf = walled().stock("helicopter", "at = [0, 0]", |design| {
        design.sheet.links.retain(|link| link.holder() != "clear");
        design.sheet.wires.retain(|wire| &*wire.from.part != "nose" && &*wire.from.part != "clear");
        design.sheet.wires.push(Wire { value: Some(1.0.into()), ..Wire::new("aloft.greater", "lean.forward") });
    });
    let mut game = deaf.start();
    play_until(&mut game, 600, |game| !is_whole(game, 0));
    let wreck = body(&game, 0);
    assert!(!wreck.is_alive() && wreck.position.z > 2.0);
    assert_near(wreck.position.x + wreck.hull().reach().x, 6.0, 0.03);
}

#[test]
fn the_builder_gathers_builds_and_heals_a_drone_that_drives_off_and_no_resources_are_lost() {
    let field = scene().pile(6.0, 3.0, 400).pile(-2.0, 8.0, 500).stock("builder", "at = [0, 0]", |_| {});
    let mut game = field.copy("drone", |_| {}).enter("drone", Some("team0"), 0).start();
    let mut until = |is_done: &dyn Fn(&Game) -> bool| {
        play_until(&mut game, 1200, |game| {
            assert_eq!(total_resources(game), 900);
            is_done(game)
        });
        game.state().world.bodies().last().unwrap().clone()
    };
    until(&|game| body(game, 0).cargo > 0);
    let started = until(&|game| game.state().rovers.len() == 2);
    let finished = until(&|game| body(game, 1).is_finished());
    assert_eq!((started.health, finished.health, finished.position), (1.0, finished.rig.health, started.position));
    until(&|game| body(game, 1).position.distance(started.position) > 5.0);
    assert_eq!(u64::from(finished.worth), game.setup().builds[1].cost);
}

#[test]
fn the_proving_grounds_starter_builds_the_drone_that_the_scenario_supplies() {
    let setup = scene().folder.setup(&Location::stock("scenarios", "proving_ground.scenario").unwrap(), &[]);
    let mut game = Game::new(setup, 1).unwrap();
    play_until(&mut game, 1800, |game| game.state().team_sizes[0] > 1);
    assert!(game.summary().rovers.last().unwrap().name.starts_with("Drone"));
}

#[test]
fn every_kind_of_hardware_is_mounted_and_used_on_some_stock_rover() {
    let hardware = STOCK.components().filter(|component| component.hardware.is_some());
    let mut unused: BTreeSet<&str> = hardware.map(|component| &*component.kind).collect();
    assert!(unused.len() > 40);
    for location in [Location::all_stock("rovers", "rover"), crate::stock::cast("rover")].concat() {
        let analysis = Analysis::new(Library::default().sources(&location, location.kind().unwrap()).unwrap(), &STOCK);
        let sheet = &analysis.design().sheet;
        for part in &analysis.mounting.as_ref().unwrap().parts {
            let (name, component) = (&part.name, &part.component);
            if (component.outputs.is_empty() && component.inputs.iter().all(|pin| pin.default.is_some()))
                || !sheet.parts[name].set.is_empty()
                || sheet.wires.iter().any(|wire| wire.from.part == *name || wire.to.part == *name)
                || sheet.links.iter().any(|link| link.to == *name)
            {
                unused.remove(&*component.kind);
            }
        }
    }
    assert_eq!(unused, BTreeSet::new());
}
