//! The manual says what the game does.

use roverwire::catalog::reference;

use crate::support::{Folder, STOCK};

#[test]
fn the_component_reference_is_current() {
    let is_current = include_str!("../../docs/components.md") == reference::markdown(&STOCK);
    assert!(is_current, "run `cargo run -- catalog --markdown > docs/components.md`");
}

#[test]
fn the_example_on_each_page_checks_clean_and_runs() {
    let pages = [
        (include_str!("../../docs/wiring.md"), "watchdog.rover"),
        (include_str!("../../docs/lsi.md"), "ambush.lsi"),
        (include_str!("../../docs/scenarios.md"), "hill.scenario"),
        (include_str!("../../docs/hardware.md"), "components/own.toml"),
    ];
    let folder = Folder::new();
    for (page, file) in pages {
        folder.write(file, page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap());
        assert_eq!(folder.run(&format!("check {file}")).exits(0).out, format!("{file}: ok\n"));
    }
    assert!(folder.run("test ambush.lsi").exits(0).out.ends_with("1 passed, 0 failed\n"));
    let result: serde_json::Value =
        serde_json::from_str(&folder.run("run hill.scenario --rover watchdog.rover --json").exits(0).out).unwrap();
    assert!(result["rovers"][0]["damage_dealt"].as_f64().unwrap() > 0.0, "{result}");
}
