//! No command writes over a file that it reads, by whatever name.

use crate::support::{Folder, YARD, assert_mentions};

#[track_caller]
fn is_refused(folder: &Folder, command: &str, kept: &str) {
    let before = std::fs::read(folder.path(kept)).unwrap();
    assert_mentions(folder.run(command).exits(1).err, &["overwrite"]);
    assert!(std::fs::read(folder.path(kept)).unwrap() == before, "`{command}` changed {kept}");
}

#[test]
fn designs_images_component_files_and_shards_are_kept() {
    let folder = Folder::new();
    folder.write("dog.txt", folder.read("dummy.rover"));
    folder.write("components/own.toml", "format = 1");
    folder.write("hill.scenario", YARD.replace("20.0]", "20.0], ground = { heights = 'hill', range = [0, 2] }"));
    image::GrayImage::new(4, 4).save(folder.path("hill.png")).unwrap();
    std::fs::hard_link(folder.path("dummy.rover"), folder.path("twin")).unwrap();
    folder.write("1.json", folder.run("tournament duel sentry hunter --seeds 1 --ticks 1 --shard 1/1").exits(0).out);
    for (command, kept) in [
        ("run duel --rover dog.txt --log dog.txt", "dog.txt"),
        ("run duel --rover dog.txt --replay components/../dog.txt", "dog.txt"),
        ("run duel --rover dummy.rover --log twin", "dummy.rover"),
        ("run duel --log components/own.toml", "components/own.toml"),
        ("run hill.scenario --rover dummy.rover --replay hill.png", "hill.png"),
        ("export hill.scenario --force -o hill.png", "hill.png"),
        ("tournament duel dummy.rover hunter --csv twin", "dummy.rover"),
        ("tournament duel sentry hunter --matches-csv components/own.toml", "components/own.toml"),
        ("merge 1.json --csv absent/../1.json", "1.json"),
    ] {
        is_refused(&folder, command, kept);
    }
}

#[cfg(unix)]
#[test]
fn a_link_hides_no_input_no_design_and_no_other_output() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("dummy.rover", folder.path("link")).unwrap();
    std::os::unix::fs::symlink("later", folder.path("early")).unwrap();
    is_refused(&folder, "run duel --rover dummy.rover --log link", "dummy.rover");
    assert_mentions(folder.run("run duel --log link").exits(1).err, &["a link to a design"]);
    assert_mentions(folder.run("run duel --log early --replay later").exits(1).err, &["named twice"]);
}
