//! A tournament in parts, and the merge.

use super::{altered, stock_rover};
use crate::support::{Folder, assert_mentions};

const SHORT: &str = "tournament duel sentry hunter --seeds 3 --ticks 30";

fn save(folder: &Folder, file: &str, arguments: &str) {
    folder.write(file, folder.run(arguments).exits(0).out);
}

#[test]
fn merged_shards_equal_the_unsharded_tournament_however_it_is_cut() {
    let (folder, whole) = (Folder::new(), "tournament duel sentry hunter nobody brawler --seeds 2");
    let wanted = folder.run(&format!("{whole} --json --csv wanted.csv")).exits(0).out;
    for count in [1, 5, 13] {
        let files: Vec<String> = (1..=count).rev().map(|index| format!("{index}.json")).collect();
        (1..=count)
            .for_each(|index| save(&folder, &format!("{index}.json"), &format!("{whole} --shard {index}/{count}")));
        assert_eq!(folder.run(&format!("merge {} --json --csv got.csv", files.join(" "))).exits(0).out, wanted);
        assert_eq!(folder.read("got.csv"), folder.read("wanted.csv"));
    }
}

#[test]
fn missing_repeated_and_damaged_shards_are_refused() {
    let folder = Folder::new();
    (1..=3).for_each(|index| save(&folder, &index.to_string(), &format!("{SHORT} --shard {index}/3")));
    save(&folder, "half", &format!("{SHORT} --shard 2/2"));
    let third = folder.read("3");
    folder.write("cut", &third[..third.len() / 2]);
    folder.write("empty", "");
    folder.write("newer", third.replace(r#""format":1"#, r#""novelty":1,"format":2"#));
    folder.write("odd", third.replace(r#""format":1"#, r#""novelty":1,"format":1"#));
    folder.write("forged", third.replace(r#""winner":null"#, r#""winner":"Sentry""#));
    folder.write("moved", third.replace("3/3", "2/3"));
    folder.write("grown", third.replace("3/3", "1/1"));
    folder.write("vast", third.replace(r#""seeds":3"#, r#""seeds":4000000000"#));
    for (files, cause) in [
        ("2", "2 shards missing: 1/3, 3/3"),
        ("newer", "has format 2"),
        ("odd", "`novelty`"),
        ("1 2 3 2", "shard 2/3 is repeated"),
        ("1 half", "shard 2/2, and 1 is one of 3"),
        ("1 2 cut", "not a whole shard"),
        ("1 2 empty", "not a whole shard"),
        ("1 2 forged", "don't fit its `results_hash`"),
        ("1 moved 3", "match 5 is not as the tournament has it"),
        ("grown", "match 1 is missing"),
        ("vast", "1 to 10000000 matches"),
        ("1 2 absent", "can't be read"),
    ] {
        let ran = folder.run(&format!("merge {files}")).exits(1);
        assert_mentions(&ran.err, &[cause]);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_shard_of_another_tournament_is_refused_with_what_differs() {
    let stock =
        |folder: &str, file: &str| roverwire::workspace::Location::stock(folder, file).unwrap().read_text().unwrap();
    let here = Folder::new();
    save(&here, "1", &format!("{SHORT} --shard 1/2"));
    for (file, text, command, difference) in [
        ("rovers/sentry.rover", altered("sentry", &[("gain = 4.0", "gain = 4.5")]), SHORT, "the designs"),
        ("lsi/wander.lsi", stock("lsi", "wander.lsi").replace("version = ", "version = 9"), SHORT, "the designs"),
        (
            "scenarios/duel.scenario",
            stock("scenarios", "duel.scenario").replace("150.0 }", "99.0 }"),
            SHORT,
            "the scenario",
        ),
        ("components/own.toml", stock("components", "weapons.toml"), SHORT, "the component files"),
        ("unused", String::new(), &SHORT.replace("30", "31"), "the release or the tick limit"),
        ("unused", String::new(), &format!("{SHORT} --first-seed 2"), "the seeds"),
        ("unused", String::new(), &SHORT.replace("sentry hunter", "hunter sentry"), "the designs or their order"),
    ] {
        let there = Folder::new();
        there.write("rovers/sentry.rover", stock_rover("sentry"));
        for rover in ["anvil", "pike", "comet", "solution"] {
            there.write(&format!("scenarios/duel/{rover}.rover"), stock("scenarios", &format!("duel/{rover}.rover")));
        }
        there.write(file, text);
        here.write("2", there.run(&format!("{command} --shard 2/2")).exits(0).out);
        assert_mentions(here.run("merge 1 2").exits(1).err, &[&format!("they differ in {difference}")]);
    }
    // Another machine may keep the same design in another folder, with other line ends.
    let there = Folder::new();
    there.write("rovers/sentry.rover", stock_rover("sentry").replace('\n', "\r\n"));
    here.write("2", format!("\u{feff}{}", there.run(&format!("{SHORT} --shard 2/2")).exits(0).out));
    assert_eq!(here.run("merge 1 2").exits(0).out, here.run(SHORT).exits(0).out);
}
