//! Who is on the player's side, and when a win counts.

use super::stage;
use crate::support::{Folder, assert_mentions};

#[test]
fn a_win_over_ones_own_rover_is_no_win_over_the_opponents() {
    let folder = Folder::new();
    let result = folder.run("run duel --rover hunter --rover dummy --opponents hard --progress --json").json();
    assert_eq!((&result["winner"], &result["completed"]), (&"Hunter".into(), &false.into()));
    assert!(!folder.path("progress.toml").exists());
}

#[test]
fn the_opponents_team_cannot_be_joined() {
    for (scenario, team) in [("campaign_1", "rogues"), ("skirmish", "computer"), ("tutorial_3", "opponents")] {
        let ran = Folder::new().run(&format!("run {scenario} --rover hunter,team={team}")).exits(1);
        assert_mentions(ran.err, &[&format!("the team `{team}` is the opponents'")]);
    }
}

#[test]
fn an_ally_joins_the_players_team_by_any_name_and_counts_against_no_limit() {
    let keys = "rovers = [1, 1]\nbudget = 400\nallowed = []\nopponents = [{ rover = 'brawler', team = 'player' }]";
    let folder =
        stage(keys, "go = startup; win = win, set = { team = 'player' }; go.start -> win.now", &[("hero", "")]);
    for (entry, team) in [("hero.rover", "player"), ("hero.rover,team=red", "red")] {
        let result = folder.run(&format!("run it.scenario --rover {entry} --json")).json();
        assert_eq!((&result["rovers"][1]["team"], &result["completed"]), (&team.into(), &true.into()));
    }
}
