//! A tournament's static site.

use super::entries::club;
use crate::support::{Folder, assert_mentions};

const COMMAND: &str = "tournament duel entries --seeds 2 --open --ticks 900";

fn linked(page: &str, attribute: &str) -> Vec<String> {
    let start = format!(" {attribute}=\"");
    let links = page.split(&start).skip(1).map(|rest| rest.split('"').next().unwrap().to_owned());
    links.filter(|link| !link.starts_with('#')).collect()
}

#[test]
fn it_has_a_picture_of_each_entry_and_a_sealed_replay_of_each_pairing_and_names_stay_text() {
    let club = club();
    club.write("entries/junk.bundle", "<script>");
    let report = club
        .run(&format!(
            "tournament duel {} --seeds 2 --open --ticks 900 --report site --json",
            club.path("entries").display()
        ))
        .json();
    let page = club.read("site/index.html");
    assert_mentions(&page, &["&lt;b&gt;Ray&lt;/b&gt;", "Hunter (ada)", "entries/junk.bundle"]);
    assert!(!page.contains("<b>Ray") && !page.contains("<script") && !page.contains(club.root().to_str().unwrap()));

    let pictures: std::collections::BTreeSet<String> = linked(&page, "src").into_iter().collect();
    assert_eq!(pictures.len(), 7);
    for picture in pictures {
        let image = image::open(club.path("site").join(picture)).unwrap().into_rgba8();
        let covered = image.pixels().filter(|pixel| pixel[3] == 255).count();
        assert!((image.pixels().len() / 8..image.pixels().len() * 7 / 8).contains(&covered));
    }
    let mut pairs = std::collections::BTreeSet::new();
    for link in linked(&page, "href").into_iter().collect::<std::collections::BTreeSet<_>>() {
        let number: usize = link.trim_start_matches("replays/match-").trim_end_matches(".replay").parse().unwrap();
        let (played, shown) = (&report["matches"][number - 1], club.run(&format!("replay site/{link} --json")).json());
        assert_eq!((&shown["winner"], &shown["ticks"]), (&played["winner"], &played["ticks"]));
        assert!(!club.read(&format!("site/{link}")).contains("wires"));
        let mut pair = ["first", "second"].map(|side| played[side].to_string());
        pair.sort();
        pairs.insert(pair);
    }
    assert_eq!(pairs.len(), 21);
}

#[test]
fn it_replaces_only_its_own_files_and_can_be_made_from_merged_results() {
    let club = club();
    club.write("taken/index.html", "<p>Mine</p>");
    club.write("kept/replays/match-3.replay", "mine");
    for folder in ["taken", "kept", "taken/index.html"] {
        assert_mentions(club.run(&format!("{COMMAND} --report {folder}")).exits(1).err, &["would overwrite"]);
    }
    assert_eq!([club.read("taken/index.html"), club.read("kept/replays/match-3.replay")], ["<p>Mine</p>", "mine"]);

    club.write("site/replays/notes.txt", "mine");
    club.write("all.json", club.run(&format!("{COMMAND} --report site --json")).exits(0).out);
    let page = club.read("site/index.html");
    club.run("merge all.json --report site").exits(0);
    assert_mentions(club.read("site/index.html"), &["Standings", "Head to head"]);
    assert!(!club.path("site/replays/match-1.replay").exists() && club.path("site/replays/notes.txt").exists());
    club.run(&format!("{COMMAND} --from all.json --report site")).exits(0);
    assert_eq!(club.read("site/index.html"), page);
    let other = club.run(&format!("{COMMAND} --first-seed 2 --from all.json --report site")).exits(1);
    assert_mentions(other.err, &["differs in the seeds"]);
}

#[test]
fn a_picture_shows_the_skin_that_came_in_the_bundle() {
    let club = Folder::new();
    let home = Folder::new();
    home.write("rovers/mine.rover", super::altered("sentry", &[("chassis =", "texture = \"pink\"\nchassis =")]));
    home.write("textures/pink.ppm", "P3 1 1 255 255 0 255");
    home.run("export mine -o mine.bundle").exits(0);
    club.write("mine.bundle", home.read("mine.bundle"));
    club.run("tournament duel mine.bundle hunter --seeds 1 --ticks 5 --report site").exits(0);
    let pink_pixels = |entry: u32| {
        let image = image::open(club.path(&format!("site/pictures/entry-{entry}.png"))).unwrap().into_rgba8();
        image.pixels().filter(|pixel| pixel[0] > 100 && pixel[0] == pixel[2] && pixel[1] == 0).count()
    };
    assert!(pink_pixels(0) > 1000 && pink_pixels(1) == 0, "{}", pink_pixels(0));
}
