//! Progress: what is checked off, what is carried over, and that it never falls.

use roverwire::design::Strength;
use roverwire::game::{CompiledScenario, Progress};
use roverwire::workspace::{Library, Location, Workspace};

use crate::support::{Folder, STOCK, assert_mentions, sheet};

fn saved(folder: &Folder) -> Progress {
    Progress::load(&Workspace::at(folder.root())).0
}

/// Copies a mission's solution into the folder, and gives the options that enter it.
fn solution(folder: &Folder, mission: u32) -> String {
    let location = Location::stock("scenarios", &format!("campaign_{mission}.scenario")).unwrap();
    let compiled_scenario = CompiledScenario::load(&mut Library::default(), &STOCK, &location).unwrap();
    let enter = |entrant: &roverwire::game::Entrant| {
        let file = format!("{mission}/{}.rover", entrant.location.stem());
        folder.write(&file, entrant.location.read_text().unwrap());
        format!(" --rover {file},count={}", entrant.count)
    };
    compiled_scenario.solution.iter().map(enter).collect()
}

#[test]
fn the_campaign_is_played_from_first_to_last_in_separate_processes_and_carries_resources_and_unlocks() {
    let folder = Folder::new();
    let early = folder.run(&format!("run campaign_2 --progress{}", solution(&folder, 2))).exits(0);
    assert!(early.out.contains("comes first") && saved(&folder).hardest("campaign_2").is_none());
    let locked = folder.run(&format!("run campaign_1 --progress{}", solution(&folder, 5))).exits(0);
    assert_mentions(locked.out, &["is not allowed here"]);
    let mut carried = 0;
    for mission in 1..=5 {
        let name = format!("campaign_{mission}");
        let location = Location::stock("scenarios", &format!("{name}.scenario")).unwrap();
        let budget = CompiledScenario::load(&mut Library::default(), &STOCK, &location).unwrap().terms.budget.unwrap();
        let ran = folder.run(&format!("run {name} --progress{}", solution(&folder, mission))).exits(0);
        let left = saved(&folder).resources_after(&name).unwrap_or_else(|| panic!("{ran:?}"));
        assert_mentions(
            ran.out,
            &["Completed", &format!("Resources: {} at the start, {left} at the end", budget + carried)],
        );
        assert!(left > 0);
        carried = left;
    }
}

/// Two missions that are won in their first tick.
fn short_campaign() -> Folder {
    let folder = Folder::new();
    let rest = format!(
        "challenge = true\narena.size = [20, 20]\n{}",
        sheet("go = startup; win = win, set = { team = 'player' }; go.start -> win.now")
    );
    folder.write("one.scenario", format!("budget = 1000\nallowed = ['sonar']\nunlocks = ['laser']\n{rest}"));
    folder.write("two.scenario", format!("budget = 100\nfollows = 'one'\n{rest}"));
    folder.rover("armed.rover", "gun = laser; eye = sonar");
    folder
}

fn completes(folder: &Folder, arguments: &str) -> bool {
    folder.run(&format!("run {arguments} --json")).json()["completed"] == true
}

#[test]
fn a_side_is_checked_off_only_with_what_has_been_carried_over_and_unlocked() {
    let folder = short_campaign();
    assert!(!completes(&folder, "one.scenario --rover armed.rover --progress"));
    assert!(!completes(&folder, "one.scenario --rover dummy.rover,count=5 --progress"));
    assert!(completes(&folder, "one.scenario --rover dummy.rover") && saved(&folder) == Progress::default());
    assert!(completes(&folder, "one.scenario --rover dummy.rover --progress"));
    assert!(completes(&folder, "two.scenario --rover armed.rover --progress"));
    assert!(!completes(&folder, "two.scenario --rover armed.rover"));
    assert!(!completes(&folder, "two.scenario --rover armed.rover,count=3 --progress"));
    assert_eq!(saved(&folder).resources_after("two"), Some(1100));
    assert_eq!(saved(&folder).best("one", Strength::Normal).unwrap().ticks, 1);
}

#[test]
fn a_damaged_or_missing_file_never_lowers_progress_and_is_kept() {
    let folder = short_campaign();
    assert!(completes(&folder, "one.scenario --rover dummy.rover --progress"));
    let whole = folder.read("progress.toml");
    for (index, damage) in [&whole[..whole.len() - 14], "", "format = 9\nnew = 1", "\0\0\0"].into_iter().enumerate() {
        folder.write(["progress.toml", "progress.backup.toml"][index % 2], damage);
        assert_eq!(saved(&folder).resources_after("one"), Some(1000));
        assert!(completes(&folder, "two.scenario --rover armed.rover --progress"));
    }
    assert_eq!(folder.read("progress.toml"), folder.read("progress.backup.toml"));
    let kept = Workspace::at(folder.root()).own_files("", "toml");
    assert!(kept.iter().any(|file| file.read_text().unwrap().contains("new = 1")));
}

fn hardest(folder: &Folder, scenario: &Location) -> Option<Strength> {
    let progress = saved(folder);
    progress.hardest(&progress.key_of(scenario, &Workspace::at(folder.root())))
}

#[test]
fn a_namesake_neither_checks_a_scenario_off_nor_gets_its_progress() {
    let folder = short_campaign();
    for (from, to) in [("one", "campaign_1"), ("one", "theirs/one"), ("two", "theirs/two")] {
        folder.write(&format!("{to}.scenario"), folder.read(&format!("{from}.scenario")));
    }
    assert!(completes(&folder, "campaign_1.scenario --rover dummy.rover --progress"));
    assert_eq!(hardest(&folder, &folder.location("campaign_1.scenario")), Some(Strength::Normal));
    assert_eq!(hardest(&folder, &Location::stock("scenarios", "campaign_1.scenario").unwrap()), None);

    assert!(completes(&folder, "one.scenario --rover dummy.rover --progress"));
    assert!(!completes(&folder, "theirs/two.scenario --rover armed.rover --progress"));
    assert!(completes(&folder, "theirs/one.scenario --rover dummy.rover --progress"));
    assert!(completes(&folder, "theirs/two.scenario --rover armed.rover --progress"));
    assert_eq!(hardest(&folder, &folder.location("two.scenario")), None);
}

#[test]
fn progress_that_names_no_file_counts_and_follows_a_campaign_that_is_moved() {
    let folder = short_campaign();
    folder.write("progress.toml", "format = 1\n[completed.one.normal]\nticks = 9\nresources = 1000");
    assert!(completes(&folder, "two.scenario --rover armed.rover --progress"));
    std::fs::create_dir(folder.path("moved")).unwrap();
    std::fs::rename(folder.path("two.scenario"), folder.path("moved/two.scenario")).unwrap();
    assert_eq!(hardest(&folder, &folder.location("moved/two.scenario")), Some(Strength::Normal));
}

#[test]
fn matches_that_end_at_once_in_several_processes_are_all_recorded() {
    let folder = &short_campaign();
    let names: Vec<String> = (0..12).map(|number| format!("race_{number}")).collect();
    names.iter().for_each(|name| folder.write(&format!("{name}.scenario"), folder.read("one.scenario")));
    std::thread::scope(|scope| {
        for name in &names {
            scope.spawn(move || assert!(completes(folder, &format!("{name}.scenario --rover dummy.rover --progress"))));
        }
    });
    assert!(names.iter().all(|name| saved(folder).hardest(name).is_some()));
}
