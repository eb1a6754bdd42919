//! Every stored format has a sample in `tests/formats`. Those files never change, and every release must open them.

use std::path::Path;

use roverwire::design::Strength;
use roverwire::game::Progress;
use roverwire::workspace::{Leftover, Options, Workspace};

use crate::support::{Folder, assert_mentions};

fn samples() -> Folder {
    fn copy(from: &Path, folder: &Folder, inner: &Path) {
        for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
            let inner = inner.join(entry.file_name());
            match std::fs::read(entry.path()) {
                Ok(bytes) => folder.write(inner.to_str().unwrap(), bytes),
                Err(_) => copy(&entry.path(), folder, &inner),
            }
        }
    }
    let folder = Folder::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1"), &folder, Path::new(""));
    folder
}

#[test]
fn designs_buildings_and_component_files_open_play_and_save_unchanged() {
    let folder = samples();
    for file in ["rovers/keeper.rover", "lsi/within_reach.lsi", "scenarios/yard.scenario"] {
        assert_eq!(folder.open(file).document.text(), folder.read(file));
        folder.run(&format!("check {file}")).exits(0);
    }
    let building = folder.location("buildings/shed.building").read_building().unwrap();
    assert_eq!((building.extent().to_array(), building.decorations.len()), ([1, 1], 1));
    assert_mentions(folder.run("test within_reach").exits(0).out, &["1 passed"]);
    let result = folder.run("run scenarios/yard.scenario --ticks 90 --json").json();
    assert!(result["rovers"][0]["damage_dealt"].as_f64().unwrap() > 0.0, "{result}");
}

#[test]
fn options_progress_and_unsaved_work_open_whole() {
    let folder = samples();
    let workspace = Workspace::at(folder.root());
    let options = Options::load(&workspace).unwrap();
    assert_eq!((options.text_size, &*options.keys["run"], &*options.net.login), (17.0, "F9", "sample"));
    let (progress, problems) = Progress::load(&workspace);
    let best = progress.best("campaign_1", Strength::Hard).unwrap();
    assert_eq!((best.ticks, best.score, best.resources, problems), (1234, Some(250.0), 1800, vec![]));
    let (leftovers, _) = Leftover::find(&workspace);
    assert_eq!(&*leftovers[0].drafts[0].restore(&workspace).unwrap().design().name, "Never Saved");
}

#[test]
fn a_bundle_imports_into_an_empty_workspace_and_plays() {
    let empty = Folder::new();
    std::fs::remove_file(empty.path("yard.scenario")).unwrap();
    empty.write("it.bundle", samples().read("yard.bundle"));
    empty.run("import it.bundle").exits(0);
    assert_eq!(empty.run("run yard --ticks 30 --json").json()["rovers"][0]["name"], "Keeper#0");
}

#[test]
fn shards_merge_and_a_journal_of_other_rules_is_left_alone() {
    let folder = samples();
    let merged = folder.run("merge shard-1.json shard-2.json --json").json();
    assert_eq!(merged["matches"].as_array().unwrap().len(), 4);
    let journal = folder.read("duel.journal");
    let ran = folder.run("tournament duel sentry hunter --seeds 2 --journal duel.journal");
    assert_mentions(ran.exits(1).err, &["differ"]);
    assert_eq!(folder.read("duel.journal"), journal);
}
