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

fn pages() -> Vec<(std::path::PathBuf, String)> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([root.join("README.md")]);
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_are_there() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|mark| mark.is_alphanumeric() || " -_".contains(*mark));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut count = 0;
    for (path, text) in pages() {
        for link in text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            let is_there =
                target.exists() && (heading.is_empty() || std::fs::read_to_string(target).is_ok_and(has_heading));
            assert!(is_there, "{}: {link}", path.display());
            count += 1;
        }
    }
    assert!(count > 100);
}

#[test]
fn the_examples_of_adding_a_part_are_those_that_are_compiled() {
    let compiled = include_str!("../../src/parts/examples.rs");
    let section = include_str!("../../docs/architecture.md").split("## Adding a part").nth(1).unwrap();
    let blocks = section.split("\n## ").next().unwrap().split("```rust\n").skip(1);
    let items: Vec<&str> = blocks.flat_map(|block| block.split("```").next().unwrap().split("\n\n")).collect();
    assert!(items.len() >= 5);
    for item in items.iter().filter(|item| !item.starts_with("use ")) {
        assert!(compiled.contains(item.trim()), "{item}");
    }
}
