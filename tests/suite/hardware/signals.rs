//! Radio, noise, radar detection and lights.

use std::collections::BTreeSet;

use roverwire::base::{Value, limits};
use roverwire::game::{LogLine, Snapshot};
use roverwire::parts::Inbox;

use super::{Scene, TANK, last, of_rover, on, scene, stat, values, watching};
use crate::support::{assert_near, numbers_of, play, ticks_of};

const SMALL: &str = "treaded_small";
const ALWAYS: &str = "; beat = clock; beat.tick -> it.send";

fn radio(settings: &str, more: &str) -> String {
    format!("it = radio, set = {{ {settings} }}{more}{}", watching("it", "received a b c d sender friendly pending"))
}

fn heard(log: &[LogLine], id: u32) -> Vec<f64> {
    numbers_of(&of_rover(log, id), "say_sender")
}

#[test]
fn a_radio_delivers_four_values_of_any_type_on_the_next_tick_and_not_to_itself() {
    let more =
        "; eye = radar_short; words = splice, set = { a = 'tick ' }; watch = clock; watch.tick -> words.b, value = 7";
    let sources = ["watch.tick -> it.?, value = -2.5", "eye.seen -> it.?", "words.out -> it.?", "eye.contacts -> it.?"];
    for shift in 0..4 {
        let pins = ["a", "b", "c", "d", "a", "b", "c"][shift..shift + 4].to_vec();
        let wires: String =
            sources.iter().zip(&pins).map(|(wire, pin)| format!("; {}", wire.replace('?', pin))).collect();
        let sender = radio("", &format!("{more}{wires}{}{}", on(3, "it.send"), watching("eye", "contacts")));
        let log = scene().hero(&sender).crowd("team0", 1, TANK, &radio("", "")).log(8);
        let (sent, got) = (of_rover(&log, 0), of_rover(&log, 1));
        assert_eq!((ticks_of(&sent, "say_received"), ticks_of(&got, "say_received")), (vec![], vec![4]));
        let wanted = [Value::Number(-2.5), true.into(), "tick 7".into(), values(&sent, "contacts")[3].clone()];
        assert_eq!(pins.iter().flat_map(|pin| values(&got, pin)).collect::<Vec<_>>(), wanted);
        assert_eq!((last(&got, "sender"), last(&got, "friendly")), (0.0, 1.0));
    }
}

#[test]
fn a_message_reaches_its_channel_in_its_team_or_in_all_teams() {
    for to_all in [false, true] {
        let sender = radio(&format!("channel = 3, to_all = {to_all}"), &on(1, "it.send"));
        let mut scene = scene().hero(&sender);
        for (team, channel) in [("team0", 3.9), ("team0", 4.0), ("foes", 3.0), ("foes", -3.0)] {
            scene = scene.crowd(team, 1, SMALL, &radio(&format!("channel = {channel}"), ""));
        }
        let log = scene.log(5);
        assert_eq!([0, 1, 2, 3, 4].map(|id| heard(&log, id).len()), [0, 1, 0, usize::from(to_all), 0]);
        assert!(!to_all || last(&of_rover(&log, 3), "friendly") == 0.0);
    }
}

/// Rover 0 listens, and the rest of its team send.
fn listening_to(count: u32, triggers: &str) -> Scene {
    scene().hero(&radio("", "")).crowd("team0", count, SMALL, &format!("it = radio{triggers}"))
}

#[test]
fn messages_come_out_one_a_tick_with_their_sender_and_the_number_pending() {
    let log = listening_to(3, &on(1, "it.send")).log(7);
    assert_eq!((ticks_of(&log, "say_received"), heard(&log, 0)), (vec![2, 3, 4], vec![1.0, 2.0, 3.0]));
    assert_eq!(numbers_of(&log, "say_pending"), [0.0, 0.0, 2.0, 1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_full_queue_loses_new_messages_and_keeps_the_old() {
    let bound = limits::RADIO_QUEUE;
    for count in [bound, bound + 1, 3 * bound] {
        let senders = heard(&listening_to(count as u32, &on(1, "it.send")).log(60), 0);
        assert_eq!(senders.iter().map(|id| *id as u32).collect::<BTreeSet<_>>().len(), bound);
        assert_eq!(senders.len(), bound);
    }
    let late = listening_to(bound as u32, &on(1, "it.send"));
    let late = late.crowd("team0", 5, SMALL, &format!("it = radio{}", on(2, "it.send")));
    let senders = heard(&late.log(60), 0);
    assert!(senders.len() == bound + 1 && senders[..bound].iter().all(|id| *id <= bound as f64), "{senders:?}");
}

#[test]
fn a_swamped_radio_favours_no_sender() {
    let to_all = format!("it = radio, set = {{ to_all = true }}{ALWAYS}");
    let scenes =
        [listening_to(2, ALWAYS), listening_to(3, ALWAYS), listening_to(1, ALWAYS).crowd("foes", 1, SMALL, &to_all)];
    for scene in scenes {
        let mut game = scene.after(60);
        let (senders, count) = (heard(&play(&mut game, 600), 0), game.state().rovers.len() as u32 - 1);
        for id in 1..=count {
            let share = senders.iter().filter(|sender| **sender == f64::from(id)).count() as f64 / 600.0;
            assert_near(share, 1.0 / f64::from(count), 0.08);
        }
    }
}

#[test]
fn with_300_sending_every_tick_no_queue_passes_the_bound_and_every_sender_is_heard() {
    let wiring = format!("it = radio{ALWAYS}{}", watching("it", "sender"));
    let mut game = scene().crowd("all", 300, SMALL, &wiring).start();
    let mut senders = BTreeSet::new();
    for tick in 0..45 {
        let log = play(&mut game, 1);
        assert_eq!(log.len(), if tick == 0 { 0 } else { 300 });
        for line in log {
            let sender = line.value.as_number().unwrap() as u32;
            assert_ne!(Some(sender), line.rover);
            senders.insert(sender);
        }
        let inboxes = game.state().rovers.iter().flat_map(|rover| rover.hardware_state.parts.all::<Inbox>());
        assert!(inboxes.map(|inbox| inbox.messages.len()).max().unwrap() <= limits::RADIO_QUEUE);
    }
    assert_eq!(senders.len(), 300);
}

fn speaker(settings: &str) -> String {
    format!("horn = speaker, set = {{ {settings} }}{}", on(2, "horn.play"))
}

#[test]
fn a_microphone_hears_others_speakers_on_the_next_tick_through_walls_and_within_their_reach() {
    let listener =
        format!("ear = microphone; {}{}", speaker("tone = 1"), watching("ear", "count distance bearing tone"));
    let far = stat("speaker", "range") + 0.5;
    let log = scene()
        .wall(2.0, 2.0)
        .hero(&listener)
        .rover(TANK, "at = [0, 8]", &speaker("tone = 3"))
        .rover(TANK, "at = [4, -4]", &speaker("tone = 7"))
        .rover(TANK, "at = [-3, 0]", &speaker("reach = 2.9"))
        .rover(TANK, &format!("at = [{far}, 0]"), &speaker("reach = 999"))
        .log(5);
    assert_eq!(numbers_of(&log, "say_count"), [0.0, 0.0, 0.0, 2.0, 0.0]);
    assert_near(last(&log, "distance"), 32f64.sqrt(), 0.01);
    assert_near(last(&log, "bearing"), -45.0, 0.01);
    assert_eq!(numbers_of(&log, "say_tone"), [7.0]);
}

#[test]
fn a_radar_detector_tells_whose_radar_saw_it_in_the_last_tick() {
    let wary = format!("it = radar_detector; eye = radar_short{}", watching("it", "count bearing distance"));
    let log = scene()
        .wall(3.0, 2.0)
        .hero(&wary)
        .rover(
            TANK,
            "at = [0, 10], heading = -90",
            &format!("a = radar; b = radar{}{}", on(2, "a.range, value = 1"), on(2, "b.range, value = 1")),
        )
        .rover(TANK, "at = [0, -4], heading = -90", "eye = radar")
        .rover(TANK, "at = [5, 0], heading = 180", "eye = radar")
        .rover(TANK, "at = [-4, 0]", "eye = sonar; nose = loot_sensor")
        .log(6);
    assert_eq!(numbers_of(&log, "say_count"), [0.0, 1.0, 1.0, 1.0, 0.0, 0.0]);
    assert_near(last(&log, "bearing"), 90.0, 0.01);
    assert_near(last(&log, "distance"), 10.0, 0.01);
}

#[test]
fn lights_show_their_switch_and_their_hue_in_a_snapshot() {
    let wiring = format!(
        "lamp = lights, set = {{ hue = 120 }}{}{}",
        on(2, "lamp.on, value = true"),
        on(4, "lamp.on, value = false")
    );
    let (mut game, mut snapshot) = (scene().hero(&wiring).start(), Snapshot::default());
    for power in [0.0, 0.0, 1.0, 1.0, 0.0] {
        play(&mut game, 1);
        game.take_snapshot(&mut snapshot);
        assert_eq!((snapshot.poses[0].power, snapshot.poses[0].twirl), (power, 120.0));
    }
}
