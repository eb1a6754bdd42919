//! A match against the clock, with no window.

use roverwire::game::{Game, History, Input, Replay, Snapshot, Watched};
use roverwire::runner::{Playback, Viewer};
use roverwire::world::Effect;

use crate::support::{Folder, assert_mentions};

fn skirmish() -> Game {
    let folder = Folder::new();
    folder.rover(
        "it.rover",
        "beat = clock; gun = laser; motor = engine, set = { throttle = 0.2 }; beat.tick -> gun.fire",
    );
    folder.game("yard.scenario", &["it.rover", "it.rover"])
}

#[test]
fn input_that_comes_in_the_middle_of_a_tick_goes_to_the_next() {
    let reverse = Input::Set { rover: 1, pin: "motor.throttle".into(), value: (-1.0).into() };
    let [mut sliced, mut whole] = [skirmish(), skirmish()].map(History::new);
    sliced.seek(10);
    assert!(!sliced.think_ahead(1));
    assert_mentions(Replay::of(sliced.game()).unwrap_err(), &["middle of a tick"]);
    sliced.watch(Some(Watched::Rover(1)));
    sliced.give(reverse.clone()).unwrap();
    whole.seek(11);
    whole.give(reverse).unwrap();
    for tick in [11, 40, 5, 40] {
        sliced.seek(tick);
        whole.seek(tick);
        assert_eq!(
            (sliced.game().state_hash(), sliced.game().tape()),
            (whole.game().state_hash(), whole.game().tape())
        );
    }
    // Winding to the tick that it is in the middle of starts that tick afresh.
    sliced.think_ahead(1);
    sliced.seek(40);
    assert_eq!(sliced.game().state_hash(), whole.game().state_hash());
}

#[derive(Default)]
struct Tally {
    jumps: usize,
    ticks: Vec<u32>,
    effects: usize,
}

impl Viewer for Tally {
    fn clear_effects(&mut self) {
        self.jumps += 1;
    }

    fn show_effects(&mut self, effects: &[Effect], now: &Snapshot) {
        self.ticks.push(now.tick);
        self.effects += effects.len();
    }
}

#[test]
fn a_playback_plays_what_the_time_is_worth_pauses_and_winds_back() {
    let (mut playback, mut seen) = (Playback::new(skirmish(), None).unwrap(), Tally::default());
    // Each of these frames is worth half a tick.
    for _ in 0..81 {
        playback.advance(1.0 / 60.0, &mut seen);
    }
    assert_eq!((seen.ticks.clone(), seen.jumps), ((1..=40).collect(), 0));
    assert!(seen.effects > 0);

    playback.pause_at(3);
    while playback.is_seeking() {
        playback.advance(1.0, &mut seen);
    }
    playback.advance(1.0, &mut seen);
    assert_eq!((playback.tick(), playback.history().end(), &seen.ticks[40..]), (3, 40, &[1, 2, 3][..]));
    assert!(seen.jumps > 0);
    assert_eq!((playback.replay(roverwire::game::Replay::of).unwrap().ticks, playback.tick()), (40, 3));
}
