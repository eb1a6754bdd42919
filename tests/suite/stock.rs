//! The files that ship with the game, and the shape of its source.

use std::sync::Arc;

use roverwire::actions::{Scope, prune};
use roverwire::design::DesignKind;
use roverwire::game::{Bench, CompiledRover, run_test};
use roverwire::parts::catalog;
use roverwire::wiring::Analysis;
use roverwire::workspace::{Library, Location, Workspace};

use crate::support::{Folder, STOCK};

fn all(kind: DesignKind) -> Vec<Location> {
    Location::all_stock(kind.folder(), kind.extension())
}

/// The files in the scenarios' own folders.
pub fn cast(extension: &str) -> Vec<Location> {
    let source = Workspace::at(env!("CARGO_MANIFEST_DIR"));
    all(DesignKind::Scenario)
        .iter()
        .flat_map(|scenario| source.own_files(&format!("scenarios/{}", scenario.stem()), extension))
        .collect()
}

#[test]
fn the_scenarios_own_files_check_clean_except_for_what_a_tutorial_teaches() {
    for location in [cast("rover"), cast("lsi")].concat() {
        let analysis = Analysis::new(Library::default().sources(&location, location.kind().unwrap()).unwrap(), &STOCK)
            .with_lints();
        let is_lesson = location.to_string().contains("tutorial_");
        assert!(
            analysis.diagnostics.iter().all(|problem| is_lesson && !problem.is_error()),
            "{:?}",
            analysis.diagnostics
        );
    }
}

fn analyse(location: &Location) -> Arc<Analysis> {
    Arc::new(Analysis::new(Library::default().sources(location, location.kind().unwrap()).unwrap(), &STOCK))
}

#[test]
fn every_stock_file_checks_without_errors_or_warnings() {
    assert_eq!(catalog(&Workspace::stock_only()).1, []);
    let folder = Folder::new();
    // The folder's own files would be found before stock files of the same name.
    std::fs::remove_file(folder.path("dummy.rover")).unwrap();
    for kind in DesignKind::ALL {
        let names: Vec<String> = all(kind).iter().map(|file| format!("{}.{}", file.stem(), kind.extension())).collect();
        let ran = folder.run(&format!("check {}", names.join(" "))).exits(0);
        assert_eq!((ran.err.as_str(), ran.out.lines().count()), ("", names.len()));
    }
}

#[test]
fn every_stock_scenario_plays_at_every_strength_without_a_fault() {
    let folder = Folder::new();
    for scenario in all(DesignKind::Scenario) {
        for strength in ["easy", "normal", "hard"] {
            let ran = folder.run(&format!("run {} --opponents {strength} --ticks 300", scenario.stem())).exits(0);
            assert_eq!(ran.err, "", "{scenario} at {strength}");
        }
    }
}

#[test]
fn there_are_at_least_fifteen_stock_lsis_each_with_a_description_port_help_and_passing_tests() {
    assert!(all(DesignKind::Lsi).len() >= 15);
    for location in all(DesignKind::Lsi) {
        let analysis = analyse(&location);
        let (lsi, mut bench) = (analysis.design().lsi().unwrap(), Bench::new(analysis.clone()).unwrap());
        assert!(!analysis.design().description.is_empty() && !lsi.tests.is_empty(), "{location}");
        for (name, port) in lsi.inputs.iter().chain(&lsi.outputs) {
            assert!(!port.help.is_empty(), "{location}: {name}");
        }
        for test in &lsi.tests {
            assert_eq!(run_test(&mut bench, test), Ok(()), "{location}: {}", test.name);
        }
    }
}

#[test]
fn the_brawler_has_at_least_44_components_and_nothing_idle_on_its_own_sheet() {
    let analysis = analyse(&Location::stock("rovers", "brawler.rover").unwrap());
    let pruning = prune(&analysis, &Scope::Top, &Library::default()).unwrap();
    assert_eq!((pruning.removed, pruning.wires_removed), (Vec::new(), 0));
    assert!(CompiledRover::new(analysis).unwrap().components >= 44);
}

#[test]
fn every_component_pin_setting_and_chassis_has_help() {
    for component in STOCK.components() {
        assert!(!component.title.is_empty() && !component.help.is_empty(), "{}", component.kind);
        let pins = component.inputs.iter().chain(&component.outputs).map(|pin| (&pin.name, &pin.help));
        for (name, help) in pins.chain(component.settings.iter().map(|setting| (&setting.name, &setting.help))) {
            assert!(!help.is_empty(), "{}.{name}", component.kind);
        }
    }
    STOCK.all_chassis().for_each(|chassis| assert!(!chassis.help.is_empty(), "{}", chassis.name));
}
