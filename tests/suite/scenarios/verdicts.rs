//! Every command reads a verdict the same way, and a referee's slips are told.

use roverwire::game::Verdict;

use super::{begin, stage};
use crate::support::{Folder, assert_mentions, numbers_of, play, sheet};

#[test]
fn a_lose_between_rivals_is_a_draw_everywhere_and_against_the_scenario_a_loss() {
    let folder = Folder::new();
    let referee = sheet("go = startup; end = lose; go.start -> end.now");
    folder.write("halt.scenario", format!("arena.size = [20, 20]\nopponents = [{{ rover = 'dummy' }}]\n{referee}"));
    let league = folder.run("tournament halt.scenario sentry hunter --seeds 1 --json").json();
    assert!(league["matches"].as_array().unwrap().iter().all(|played| played["winner"].is_null()), "{league}");
    assert_mentions(folder.run("run halt.scenario --rover sentry --rover hunter").exits(0).out, &["A draw"]);
    assert_mentions(folder.run("run halt.scenario --rover sentry").exits(0).out, &["Lost"]);
}

#[test]
fn a_win_with_no_team_is_warned_of_and_a_tie_is_not() {
    for (kind, is_warned_of) in [("win", true), ("tie", false)] {
        let referee =
            format!("go = startup; end = {kind}; go.start -> end.now; won = win, set = {{ team = 'player' }}");
        let folder =
            stage("", &format!("{referee}; late = clock; late.tick -> won.now, delayed = true"), &[("hero", "")]);
        let ran = folder.run("check it.scenario").exits(0);
        assert_eq!((ran.out + &ran.err).contains("`end.team` is never set or wired"), is_warned_of, "{kind}");
        let mut game = begin(&folder);
        game.run_until(5);
        assert_eq!(game.state().verdict, Some(Verdict::Draw));
    }
}

#[test]
fn a_win_or_a_score_for_a_team_that_is_not_there_is_a_fault() {
    for part in ["it = win; go.start -> it.now", "it = score; go.start -> it.add, value = 1"] {
        let referee = format!("go = startup; {part}; go.start -> it.team, value = 'nobody'");
        let mut game = begin(&stage("", &referee, &[("hero", "")]));
        game.run_until(5);
        assert_mentions(game.fault_warnings().next().unwrap(), &["`it`", "nothing of that name"]);
    }
}

#[test]
fn a_zone_counts_more_rovers_than_its_list_can_hold() {
    let keys = "opponents = [{ rover = 'dummy', count = 99 }]";
    let mut game = begin(&stage(keys, "all = zone; say = log; all.count -> say.in", &[("hero", "")]));
    assert_eq!(numbers_of(&play(&mut game, 1), "say"), [100.0]);
}

#[test]
fn an_empty_message_takes_the_last_one_away() {
    let referee = "go = startup; say = message; go.start -> say.text, value = 'Go'; go.start -> say.text, value = '', delayed = true";
    let mut game = begin(&stage("", referee, &[("hero", "")]));
    game.step();
    assert_eq!(game.summary().message.as_deref(), Some("Go"));
    game.step();
    assert_eq!(game.summary().message, None);
}

#[test]
fn rovers_that_would_start_inside_each_other_are_warned_of() {
    let cases = [
        ("{ rover = 'dummy', at = [0.5, 0] }", Some("the opponent `dummy` is on top of start 1")),
        (
            "{ rover = 'dummy', at = [5, 5] }, { rover = 'sentry', at = [4.6, 4.6] }",
            Some("`sentry` is on top of the opponent"),
        ),
        ("{ rover = 'dummy', at = [1.5, 0] }", None),
        ("{ rover = 'dummy', at = [0, 0], z = 3 }", None),
        (
            "{ rover = 'dummy', at = [5, 5], strength = 'easy' }, { rover = 'sentry', at = [5, 5], strength = 'hard' }",
            None,
        ),
    ];
    for (opponents, warning) in cases {
        let ran = stage(&format!("opponents = [{opponents}]"), "", &[]).run("check it.scenario").exits(0);
        let said = ran.out + &ran.err;
        assert_eq!(said.contains("on top of"), warning.is_some(), "{said}");
        assert_mentions(said, warning.as_slice());
    }
}
