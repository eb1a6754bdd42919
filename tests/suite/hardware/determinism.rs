//! One match with all of this hardware in it is still a pure function of its seed.

use roverwire::base::limits;
use roverwire::game::Game;
use roverwire::parts::{Inbox, NavigatorState};

use super::construction::boom_town;
use super::{FOLLOWS_GUIDE, HOVER, Scene, TANK, rotor};
use crate::support::play;

/// Drives to where the radio says, and tells everyone a new place on every tick.
const COURIER: &str = "guide = navigator; beat = clock; it = radio, set = { to_all = true }; die = random
    place = expression, set = { formula = '30 * floor(4 * x) / 4 - 12' }; beat.tick -> die.roll; die.out -> place.x
    place.out -> it.a; words = splice; die.out -> words.a; words.out -> it.b; eye = radar; eye.contacts -> it.c
    beat.tick -> it.send; memo = log; it.b -> memo.in; it.c -> memo.in; who = identity; who.index -> guide.y
    it.a -> guide.x; horn = speaker; eye.found -> horn.play; claw = loot_carrier; beat.tick -> claw.grab
    eye.lost -> claw.drop";

const PEST: &str = "ear = microphone; wary = radar_detector; beat = clock; wary.bearing -> top.heading
    gun = timed_rocket_launcher, at = [3, 3], set = { elevation = -20, timer = 0.6 }; ear.found -> gun.fire
    height = altitude_sensor; hold = expression, set = { formula = '0.4 + 0.2 * (2.5 - z) - 0.15 * climb' }
    height.altitude -> hold.z; height.climb -> hold.climb; hold.out -> top.thrust";

fn everything() -> Scene {
    let town = boom_town(0.5).wall(5.0, 1.0).wall(-5.0, 1.0).loot("ball", 0.0, 0.0, 1).loot("crate", 2.0, 3.0, 1);
    town.crowd("post", 5, TANK, &format!("{COURIER}; {FOLLOWS_GUIDE}")).crowd(
        "air",
        4,
        HOVER,
        &rotor(1.0, ", pitch = -3", PEST),
    )
}

fn hashes(game: &mut Game, ticks: u32) -> Vec<(u64, usize)> {
    (0..ticks).map(|_| (play(game, 1).len(), game.state_hash())).map(|(lines, hash)| (hash, lines)).collect()
}

#[test]
fn a_match_with_all_the_hardware_hashes_alike_on_1_2_and_8_threads() {
    let scene = everything();
    let [one, two, eight] = [1, 2, 8].map(|threads| {
        let mut game = scene.seeded(7);
        game.use_threads(threads).unwrap();
        let hashes = hashes(&mut game, 300);
        assert!(game.state().rovers.len() > game.setup().members.len());
        hashes
    });
    assert!(one == two && one == eight);
    assert!(one[..10] != hashes(&mut scene.seeded(8), 10));
}

#[test]
fn a_restored_state_continues_bit_for_bit_in_mid_build_mid_route_mid_air_and_with_full_radio_queues() {
    let (mut game, mut checkpoints, mut wanted) = (everything().seeded(3), Vec::new(), Vec::new());
    for _ in 0..12 {
        checkpoints.push(game.state().clone());
        wanted.push(hashes(&mut game, 37));
    }
    let is_busy = |state: &&roverwire::game::State| {
        let (bodies, hardware_state) =
            (state.world.bodies(), || state.rovers.iter().map(|rover| &rover.hardware_state));
        bodies.iter().any(|body| body.is_alive() && !body.is_finished())
            && bodies.iter().any(|body| body.is_alive() && body.position.z > 1.0)
            && hardware_state()
                .flat_map(|hardware_state| hardware_state.parts.all::<NavigatorState>().flat_map(|state| &state.route))
                .any(|route| route.corners.len() > 1)
            && hardware_state()
                .flat_map(|hardware_state| hardware_state.parts.all::<Inbox>())
                .any(|inbox| inbox.messages.len() + 1 >= limits::RADIO_QUEUE)
    };
    assert!(checkpoints.iter().filter(is_busy).count() >= 3);
    // Going backward, so that whatever a game keeps outside its state is as stale as it can be.
    for (index, checkpoint) in checkpoints.into_iter().enumerate().rev().skip(1) {
        game.restore(checkpoint);
        assert!(hashes(&mut game, 74) == wanted[index..index + 2].concat(), "from checkpoint {index}");
    }
}
