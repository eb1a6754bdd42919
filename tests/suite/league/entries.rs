//! Who is admitted to a tournament, and that entries stand alone.

use roverwire::workspace::Location;
use serde_json::json;

use super::{altered, column, death_ray, hand_in, stock_rover};
use crate::support::{Folder, assert_mentions};

/// Three honest entries, and four that are not.
pub fn club() -> Folder {
    let club = Folder::new();
    for (owner, rover) in [("ada", "hunter"), ("ben", "hunter"), ("cleo", "brawler")] {
        hand_in(&club, &format!("entries/{owner}/it.bundle"), rover, &[]);
    }
    let ray = altered("sentry", &[("\"Sentry\"", "\"<b>Ray</b>\"")]);
    hand_in(&club, "entries/ray.bundle", "ray", &[("components/x.toml", &death_ray()), ("rovers/ray.rover", &ray)]);
    let crawler = Location::stock("scenarios", "nest/crawler.rover").unwrap().read_text().unwrap();
    hand_in(&club, "entries/wild.bundle", "wild", &[("rovers/wild.rover", &crawler)]);
    hand_in(&club, "entries/rich.bundle", "strafer,count=2", &[]);
    hand_in(&club, "entries/remote.bundle", "remote", &[]);
    club.write("entries/.hidden.bundle", "");
    club
}

#[test]
fn cheats_are_left_out_with_reasons_and_namesakes_go_by_their_folders() {
    let report = club().run("tournament duel entries --seeds 1 --json").json();
    assert_eq!(report["tournament"]["entries"], json!(["Hunter (ada)", "Hunter (ben)", "Brawler"]));
    let refused = column(&report["refused"], "entry").into_iter().zip(column(&report["refused"], "cause"));
    let wanted =
        [("ray", "has been altered"), ("remote", "Net Socket"), ("rich", "it costs 2080"), ("wild", "not allowed")];
    assert_eq!(refused.len(), wanted.len());
    for ((entry, cause), (file, words)) in refused.zip(wanted) {
        assert_mentions(format!("{entry} {cause}"), &[&format!("{file}.bundle"), words]);
    }
}

#[test]
fn an_open_tournament_marks_them_in_every_output() {
    let club = club();
    let command = "tournament duel entries/cleo entries/ray.bundle --seeds 1 --open";
    let table = club.run(&format!("{command} --csv a.csv --matches-csv b.csv --report site")).exits(0).out;
    assert_mentions(table, &["<b>Ray</b> (illegal)", "Illegal: <b>Ray</b>: `laser` has been altered"]);
    assert_mentions(club.read("a.csv"), &[",legal,violations,", ",false,\"'`laser` has been altered"]);
    assert_eq!(club.read("b.csv").lines().filter(|row| row.ends_with(",'<b>Ray</b>")).count(), 2);
    assert_mentions(club.read("site/index.html"), &["class=\"illegal\"", "has been altered"]);
    let report = club.run(&format!("{command} --json")).json();
    assert_eq!((&report["standings"][0]["legal"], &report["standings"][1]["legal"]), (&json!(false), &json!(true)));
    assert_eq!(report["matches"][0]["illegal"], json!(["<b>Ray</b>"]));

    // Each of the two has its own laser, in the replay too.
    club.run(&format!("{command} --match 1 --replay it.replay")).exits(0);
    let again = club.run("replay it.replay --json").json();
    assert_eq!((&again["state_hash"], &again["winner"]), (&report["matches"][0]["state_hash"], &json!("<b>Ray</b>")));
    assert_eq!(column(&again["violations"], "team"), ["<b>Ray</b>"]);
}

#[test]
fn a_bundle_sees_nothing_of_the_workspace_or_its_neighbours_and_a_loose_file_is_warned_of() {
    let club = club();
    let command = "tournament duel entries/ada entries/cleo --seeds 2 --json";
    let hash = club.run(command).json()["results_hash"].clone();
    let stock = Location::stock("lsi", "steer_to.lsi").unwrap().read_text().unwrap();
    let spoilt = stock.replace("out.left", "out.x").replace("out.right", "out.left").replace("out.x", "out.right");
    for file in ["lsi/steer_to.lsi", "entries/ada/steer_to.lsi"] {
        club.write(file, &spoilt);
    }
    club.write("components/mine.toml", death_ray());
    let report = club.run(command).json();
    assert_eq!((&report["results_hash"], &report["warnings"]), (&hash, &json!([])));

    let loose = Folder::new();
    for rover in ["hunter", "brawler"] {
        loose.write(&format!("in/{rover}.rover"), stock_rover(rover));
    }
    loose.write("in/steer_to.lsi", stock.replace('\n', "\r\n"));
    assert_eq!(loose.run("tournament duel in --seeds 1 --ticks 1").exits(0).err, "");
    loose.write("in/steer_to.lsi", spoilt);
    let ran = loose.run("tournament duel in --seeds 1 --ticks 1 --json");
    let warning = "`steer_to.lsi` hides the stock LSI `steer_to` from `Brawler`, `Hunter`";
    assert_mentions(&ran.err, &[warning]);
    assert_eq!(ran.json()["warnings"], json!([warning]));
}

#[test]
fn teams_come_from_counts_bundles_and_team_names() {
    let club = Folder::new();
    hand_in(&club, "crew.bundle", "sentry,count=2 hunter drone,count=0", &[]);
    let entries = "crew.bundle rammer,count=3 miner,team=Mixed strafer,team=Mixed";
    let teams = |number| {
        let result = club.run(&format!("tournament swarm {entries} --ticks 1 --json --match {number}")).json();
        column(&result["rovers"], "team").join(" ")
    };
    assert_eq!(teams(1), "Sentry Sentry Sentry Rammer Rammer Rammer");
    assert_eq!(teams(2), "Sentry Sentry Sentry Mixed Mixed");
    let run = club.run("run swarm --rover crew.bundle --rover crew.bundle --ticks 1 --json").json();
    assert_eq!(column(&run["teams"], "name"), ["Sentry", "Sentry2"]);
}

#[test]
fn no_entry_may_take_more_than_its_share_of_memory_even_in_an_open_tournament() {
    let club = Folder::new();
    club.lsi("n0.lsi", "watch = stopwatch; other = stopwatch");
    for level in 1..=5 {
        let instances = (0..10).map(|index| format!("c{index} = @n{}\n", level - 1));
        club.lsi(&format!("n{level}.lsi"), &instances.collect::<String>());
    }
    club.rover("nested.rover", "chip = @n5");
    club.rover(
        "hoard.rover",
        &(0..15).map(|index| format!("m{index} = memory, set = {{ size = 65536 }}\n")).collect::<String>(),
    );
    club.write("wordy.rover", format!("{}\n# {}", stock_rover("sentry"), "x".repeat(4 << 20)));
    let crowd = "dummy ".repeat(60);
    let entries = format!("nested.rover hoard.rover,count=100 wordy.rover dummy,count=1001 {crowd}");
    let report =
        club.run(&format!("tournament swarm {entries} --open --format free-for-all --seeds 1 --ticks 1 --json")).json();
    let causes = column(&report["refused"], "cause");
    assert_eq!(causes.len(), 4);
    for (cause, words) in
        causes.iter().zip(["it flattens to", "its rovers keep 750 MB", "this file has", "1 to 1000 rovers"])
    {
        assert_mentions(cause, &[words]);
    }
}

#[test]
fn an_entry_cannot_pass_for_a_team_that_the_referee_knows() {
    let club = Folder::new();
    club.write("sly.rover", altered("sentry", &[("\"Sentry\"", "\"player\"")]));
    let report = club.run("tournament duel hunter sly.rover --seeds 1 --ticks 1 --json").json();
    assert_eq!(report["tournament"]["entries"], json!(["Hunter", "player (sly)"]));
}
