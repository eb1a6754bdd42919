//! As `exercise`, for the files that the game writes for itself. These are read from disk, so each gets a folder.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use glam::Vec2;
use roverwire::design::{BuildingPlan, DecorationKind, Feature};
use roverwire::game::Progress;
use roverwire::league::{Journal, Plan, Results, ResultsReport, Shard, matches_csv, merge, standings_csv};
use roverwire::workspace::{Leftover, Options, Workspace};
use tempfile::TempDir;

const OTHER_SHARD: &str = include_str!("../../formats/1/shard-2.json");

fn saved(name: &str, text: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, text).unwrap();
    (folder, path)
}

fn report(results: &Results) -> Vec<u8> {
    assert!(results.standings().0.iter().all(|line| line.rating.is_finite()));
    [serde_json::to_vec(&ResultsReport::of(results)).unwrap(), standings_csv(results), matches_csv(results)].concat()
}

/// Merges it with the second of two shards.
pub fn shard(text: &str) -> usize {
    let (folder, path) = saved("it.json", text);
    let other = folder.path().join("other.json");
    std::fs::write(&other, OTHER_SHARD).unwrap();
    match (merge(&[(&path).into(), (&other).into()]), merge(&[other.into(), path.into()])) {
        (Ok(one), Ok(another)) => {
            assert!(one.is_complete() && one.hash() == another.hash() && !report(&one).is_empty());
            2
        }
        (Err(problem), Err(_)) => usize::from(!problem.message.contains("not a whole shard")),
        _ => panic!("the order of the shards decides whether they merge"),
    }
}

pub fn journal(text: &str) -> usize {
    static PLAN: LazyLock<Arc<Plan>> = LazyLock::new(|| {
        let shard: serde_json::Value = serde_json::from_str(OTHER_SHARD).unwrap();
        Arc::new(serde_json::from_value(shard["tournament"].clone()).unwrap())
    });
    let (_folder, path) = saved("it.journal", text);
    let take_up = || {
        let mut results = Results::new(PLAN.clone(), Shard::WHOLE, Default::default());
        Journal::open(&path.as_path().into(), &mut results).map(|_| report(&results))
    };
    match take_up() {
        Ok(results) => {
            assert_eq!(take_up().unwrap(), results);
            2
        }
        Err(problem) => {
            assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
            usize::from(problem.message.contains("damaged"))
        }
    }
}

pub fn options(text: &str) -> usize {
    let (folder, path) = saved("options.toml", text);
    let workspace = Workspace::at(folder.path());
    let Ok(options) = Options::load(&workspace) else {
        assert!(Options::default().save(&workspace).is_err() && std::fs::read_to_string(path).unwrap() == text);
        return 0;
    };
    options.save(&workspace).unwrap();
    assert_eq!(Options::load(&workspace).unwrap(), options);
    2
}

pub fn progress(text: &str) -> usize {
    let (folder, _) = saved("progress.toml", text);
    let (progress, problems) = Progress::load(&Workspace::at(folder.path()));
    if !problems.is_empty() {
        return 0;
    }
    let (folder, _) = saved("progress.toml", &format!("format = 1\n{}", toml::to_string(&progress).unwrap()));
    assert_eq!(Progress::load(&Workspace::at(folder.path())), (progress, vec![]));
    2
}

pub fn unsaved_work(text: &str) -> usize {
    let (folder, _) = saved("unsaved/it.toml", text);
    let workspace = Workspace::at(folder.path());
    let (mut leftovers, _) = Leftover::find(&workspace);
    let Some(leftover) = leftovers.pop() else { return 0 };
    let mut drafts = leftover.drafts.iter().filter(|draft| !draft.path.exists());
    1 + usize::from(drafts.all(|draft| draft.restore(&workspace).is_ok_and(|file| file.is_modified())))
}

/// Draws on it too, as the arena editor would.
pub fn building(text: &str) -> usize {
    let Ok(mut building) = BuildingPlan::read(text) else { return 0 };
    assert!(building.features().iter().all(|(_, block)| block.size.is_finite() && block.top.is_finite()));
    assert!(building.placed_decorations().all(|(_, place)| place.is_finite()));
    let (from, to) = (Vec2::ZERO, Vec2::splat(3.0));
    building.at = from;
    building.turn();
    _ = building.draw_edges(building.edges_between(from, to), Feature::Wall);
    _ = building.decorate(from, DecorationKind::Lamp, None);
    assert_eq!(BuildingPlan::read(&building.to_text()).unwrap().features().len(), building.features().len());
    2
}
