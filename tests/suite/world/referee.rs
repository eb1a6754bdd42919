//! Deaths, respawns and verdicts.

use roverwire::game::Verdict;

use super::{body, fires, healths, scene};
use crate::support::{numbers_of, play, ticks_of};

const LAST_STANDING: &str = "rules = @last_team_standing, set = { seconds = 1 }";

#[test]
fn a_dead_rovers_timers_stop_and_it_respawns_afresh_but_for_its_lasting_variables() {
    let victim = "go = startup; lives = lasting_variable; plain = variable; wait = timer, set = { seconds = 0.5 }
        beat = clock; say_lives = log; say_plain = log; say_done = log; say_beat = log
        go.start -> lives.add, value = 1; go.start -> plain.add, value = 1; go.start -> wait.start
        lives.out -> say_lives.in; plain.out -> say_plain.in; wait.done -> say_done.in; beat.tick -> say_beat.in";
    let referee = "beat = clock; revive = respawner, set = { after = 1 }; beat.tick -> revive.respawn";
    let mut game = scene().hero(&fires("killer", 5)).rover("tracks", "at = [4, 0]", victim).referee(referee).start();
    let log = play(&mut game, 60);
    assert_eq!(ticks_of(&log, "say_beat"), (0..=5).chain(36..60).collect::<Vec<_>>());
    assert_eq!((ticks_of(&log, "say_lives"), ticks_of(&log, "say_done")), (vec![0, 36], vec![51]));
    assert_eq!((numbers_of(&log, "say_lives"), numbers_of(&log, "say_plain")), (vec![1.0, 2.0], vec![1.0, 1.0]));
    let [killer, victim] = [0, 1].map(|id| game.state().rovers[id].record);
    assert_eq!((killer.kills, victim.deaths, body(&game, 1).health, game.state().rover_ticks), (1, 1, 100.0, 90));
}

#[test]
fn two_rovers_can_destroy_each_other_and_the_third_team_then_wins() {
    let pair = || scene().hero(&fires("killer", 3)).rover("tracks", "at = [5, 0], heading = 180", &fires("killer", 3));
    let game = pair().referee(LAST_STANDING).after(99);
    assert_eq!((game.state().verdict, game.state().tick, healths(&game)), (Some(Verdict::Draw), 4, vec![0.0; 2]));
    let game = pair().dummy(0.0, 5.0).referee(LAST_STANDING).after(99);
    assert_eq!((game.state().verdict, game.is_completed()), (Some(Verdict::Won(2)), false));
}

#[test]
fn three_teams_draw_at_the_time_limit_if_the_best_two_tie() {
    let field = |second: &str| {
        scene().hero(&fires("laser", 1)).rover("tracks", "at = [5, 0], heading = 90", second).dummy(5.0, 5.0)
    };
    let tied = field("").referee(LAST_STANDING).after(99);
    assert_eq!((healths(&tied), tied.state().verdict), (vec![100.0, 90.0, 100.0], Some(Verdict::Draw)));
    let won = field(&fires("laser", 1)).referee(LAST_STANDING).after(99);
    assert_eq!((healths(&won), won.state().verdict), (vec![100.0, 90.0, 90.0], Some(Verdict::Won(0))));
}

#[test]
fn a_referee_can_speak_and_fail_the_player_which_ends_the_match() {
    let referee = "go = startup; say = message; end = lose; go.start -> say.text, value = 'No'; go.start -> end.now";
    let game = scene().hero("").referee(referee).after(99);
    assert_eq!(
        (game.state().tick, game.state().verdict, game.messages()),
        (1, Some(Verdict::Failed), &["No".into()][..])
    );
}

#[test]
fn damage_dealt_is_the_health_taken_and_those_who_hit_at_once_share_it() {
    let field = scene().hero(&fires("killer", 3)).rover("tracks", "at = [10, 0], heading = 180", &fires("laser", 3));
    let game = field.dummy(5.0, 0.0).after(9);
    let dealt = [0, 1].map(|id| game.state().rovers[id].record.damage_dealt);
    assert_eq!(healths(&game), [100.0, 100.0, 0.0]);
    crate::support::assert_near(dealt[0], 1000.0 / 11.0, 1e-4);
    crate::support::assert_near(dealt[1], 100.0 / 11.0, 1e-4);
}
