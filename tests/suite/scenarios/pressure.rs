//! The Pressure Map, by what it tells the rover that carries it.

use roverwire::game::{Game, LogLine};

use super::{begin, stage};
use crate::support::{assert_near, numbers_of, play};

const MAP: &str = "map = pressure_map, set = { sight = 14 }; radar = radar, set = { width = 360 }
    radar.contacts -> map.contacts; pressure = log; map.pressure -> pressure.in; hostile = log; map.all_hostile -> hostile.in
    foe = log; map.foe_x -> foe.in";
const RADIO: &str = "news = @share_sightings; radio = radio; news/map => map; news/intel => radio";

fn match_of(opponents: &str, referee: &str, hero: &str) -> Game {
    let spotter =
        format!("map = pressure_map; radar = radar, set = {{ width = 360 }}; radar.contacts -> news.contacts; {RADIO}");
    let rovers = [("hero", hero), ("spotter", &spotter), ("post", "")];
    begin(&stage(&format!("opponents = [{opponents}]"), referee, &rovers))
}

fn last(log: &[LogLine], part: &str) -> f64 {
    *numbers_of(log, part).last().unwrap()
}

#[test]
fn pressure_is_friendly_strength_less_hostile_and_falls_off_with_distance() {
    let others =
        "{ rover = 'post', at = [5, 0] }, { rover = 'post', at = [0, 13.5] }, { rover = 'post', at = [19, 19] },
        { rover = 'post', team = 'player', at = [0, -3] }";
    let log = play(&mut match_of(others, "", MAP), 5);
    // Itself and a teammate, against one near and one at three quarters of the radius. The third is out of sight.
    assert_near(last(&log, "pressure"), 2.0 - 1.5, 0.01);
    assert_near(last(&log, "hostile"), 2.0, 0.01);
    assert_near(last(&log, "foe"), 5.0, 0.01);
}

#[test]
fn a_map_learns_of_a_far_enemy_only_by_radio_and_then_that_it_has_gone() {
    let others = "{ rover = 'post', at = [18, 15] }, { rover = 'spotter', team = 'player', at = [18, 5] }";
    let strike = "start = startup; wait = timer, set = { seconds = 3 }; start.start -> wait.start
        bolt = hazard, set = { team = 'opponents', damage = 999 }; wait.done -> bolt.strike";
    assert_eq!(numbers_of(&play(&mut match_of(others, strike, MAP), 60), "foe"), [0.0; 0]);
    let mut game = match_of(others, strike, &format!("{MAP}; {RADIO}"));
    assert_near(last(&play(&mut game, 60), "foe"), 18.0, 0.01);
    // Left to fade, it would count in full until five seconds after it was last seen.
    assert_eq!(last(&play(&mut game, 105), "hostile"), 0.0);
}

#[test]
fn a_report_fades_over_the_second_half_of_the_memory() {
    let hero = "map = pressure_map, set = { memory = 2, report_id = 9, report_x = 15, report_strength = -4 }
        start = startup; start.start -> map.report; hostile = log; map.all_hostile -> hostile.in";
    let hostile = numbers_of(&play(&mut match_of("", "", hero), 70), "hostile");
    assert_eq!([1, 30, 45, 60].map(|tick| hostile[tick]), [4.0, 4.0, 2.0, 0.0]);
}

#[test]
fn a_flood_of_wild_reports_is_bounded_and_makes_no_fault() {
    let hero = "map = pressure_map, set = { memory = 1e300, radius = 0, x = -1e300, report_x = 1e300, report_strength = -1e300 }
        beat = clock; count = counter; beat.tick -> count.up; count.count -> map.report_id; beat.tick -> map.report
        hostile = log; map.all_hostile -> hostile.in; far = log; map.foe_distance -> far.in";
    let mut game = match_of("", "", hero);
    assert_eq!(last(&play(&mut game, 400), "hostile"), 127_000.0);
    assert!(game.faults().is_empty());
}
