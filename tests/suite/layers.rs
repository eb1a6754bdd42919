//! The shape of the source: which module may use which, who may touch the system, and that a name means one thing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path, such as `["ui", "canvas"]`.
type Module = Vec<String>;

/// Every module of the library, with its text.
fn sources() -> BTreeMap<Module, String> {
    fn visit(path: &Path, module: Module, found: &mut BTreeMap<Module, String>) {
        if let Ok(entries) = std::fs::read_dir(path) {
            for entry in entries {
                let path = entry.unwrap().path();
                let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
                let inner = if ["mod", "lib"].contains(&&*stem) { Vec::new() } else { vec![stem] };
                visit(&path, [module.clone(), inner].concat(), found);
            }
        } else if path.extension().is_some_and(|extension| extension == "rs") && module != ["main"] {
            found.insert(module, std::fs::read_to_string(path).unwrap());
        }
    }
    let mut found = BTreeMap::new();
    visit(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut found);
    assert!(found.len() > 200, "{}", found.len());
    found
}

/// Every module of the library, with its code: no comments, and not the tests at its end.
fn modules() -> BTreeMap<Module, String> {
    let code_of = |text: &str| {
        let lines = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
        lines.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    sources().into_iter().map(|(module, text)| (module, code_of(&text))).collect()
}

fn is_in_word(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_'
}

/// Reads a path from the start of `text`, and adds it to `paths`, or one for each branch of its groups.
fn read_path<'a>(text: &'a str, mut path: Module, paths: &mut Vec<Module>) -> &'a str {
    if let Some(mut rest) = text.strip_prefix('{') {
        loop {
            rest = read_path(rest.trim_start(), path.clone(), paths);
            // Past any `as`.
            let end = rest.find([',', '}']).unwrap();
            if rest[end..].starts_with('}') {
                return &rest[end + 1..];
            }
            rest = &rest[end + 1..];
        }
    }
    let (word, rest) = text.split_at(text.find(|mark| !is_in_word(mark)).unwrap_or(text.len()));
    path.push(word.to_owned());
    match rest.strip_prefix("::") {
        Some(rest) => read_path(rest, path, paths),
        None => {
            paths.extend((!word.is_empty()).then_some(path));
            rest
        }
    }
}

/// Every path of two steps or more in `code`, with `crate` and `super` followed from `module`.
fn paths_in(code: &str, module: &[String]) -> Vec<Module> {
    let (mut paths, mut rest) = (Vec::new(), code);
    while let Some(at) = rest.find("::") {
        let start = rest[..at].trim_end_matches(is_in_word).len();
        rest = if start < at { read_path(&rest[start..], Vec::new(), &mut paths) } else { &rest[at + 2..] };
    }
    for path in &mut paths {
        let ups = path.iter().take_while(|step| *step == "super").count();
        if ups > 0 {
            path.splice(..ups, ["crate".to_owned()].iter().chain(&module[..module.len() - ups]).cloned());
        }
    }
    paths
}

/// The modules of this crate that `module` uses. What a module passes on with `use` counts as of the one that defines it.
fn modules_used(module: &Module, all: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let mut used = BTreeSet::new();
    for path in paths_in(&all[module], module).iter().filter(|path| path[0] == "crate") {
        let steps = (0..path.len()).rev().find(|&steps| all.contains_key(&path[1..=steps])).unwrap();
        let (mut home, item) = (path[1..=steps].to_vec(), path.get(steps + 1));
        loop {
            let uses = all[&home].split(';').filter(|statement| statement.contains("use "));
            let passed_on = uses.flat_map(|statement| paths_in(statement, &home)).find(|inner| inner.last() == item);
            match passed_on.map(|inner| [&home[..], &inner[..1]].concat()).filter(|child| all.contains_key(child)) {
                Some(child) => home = child,
                None => break,
            }
        }
        used.insert(home);
    }
    used
}

/// A circle in a graph, with its first node again at its end.
fn circle<T: Ord + Clone>(edges: &BTreeMap<T, BTreeSet<T>>) -> Option<Vec<T>> {
    let mut edges = edges.clone();
    // What leads nowhere is in no circle. From whatever is left, any way leads into one.
    while let Some(end) = edges.iter().find(|(_, next)| next.iter().all(|next| !edges.contains_key(next))) {
        edges.remove(&end.0.clone());
    }
    let mut way = vec![edges.keys().next()?.clone()];
    loop {
        let next = edges[&way[way.len() - 1]].iter().find(|next| edges.contains_key(next))?.clone();
        let start = way.iter().position(|node| *node == next);
        way.push(next);
        if let Some(start) = start {
            return Some(way.split_off(start));
        }
    }
}

#[test]
fn these_tests_read_paths_and_find_circles() {
    let module = ["ui", "canvas", "keys"].map(String::from);
    let paths = paths_in("use crate::{a::{x, y as z}, b,\n}; super::super::c::d(); std::fs::read::<T>", &module);
    let paths: Vec<String> = paths.iter().map(|path| path.join(" ")).collect();
    assert_eq!(paths[..4], ["crate a x", "crate a y", "crate b", "crate ui c d"]);
    let edges = |last: u8| [(1, 2), (2, 3), (3, last)].map(|(from, to)| (from, BTreeSet::from([to]))).into();
    assert_eq!((circle(&edges(2)), circle(&edges(4))), (Some(vec![2, 3, 2]), None));
}

#[test]
fn each_module_uses_only_those_listed_before_it() {
    let all = modules();
    let declared = all[&Vec::new()].lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'));
    let layers: Vec<&str> = declared.collect();
    let layer_of = |module: &Module| module.first().map(|top| layers.iter().position(|layer| layer == top).unwrap());
    for module in all.keys() {
        for used in modules_used(module, &all) {
            assert!(layer_of(&used) <= layer_of(module), "{module:?} uses {used:?}");
        }
    }
}

#[test]
fn only_platform_and_the_commands_touch_the_system() {
    let barred = "std::fs std::net std::thread std::process std::env std::os std::io::stdin std::io::stdout std::io::stderr \
        std::time::Instant std::time::SystemTime std::path::absolute \
        ctrlc directories mio notify rayon rlimit same_file sysinfo tempfile web_time";
    let barred: Vec<Vec<&str>> = barred.split_whitespace().map(|path| path.split("::").collect()).collect();
    let mut touching = BTreeSet::new();
    for (module, code) in modules() {
        let is_barred =
            |path: &&Module| barred.iter().any(|start| path.len() >= start.len() && path[..start.len()] == **start);
        if let Some(path) = paths_in(&code, &module).iter().find(is_barred) {
            assert!(["platform", "cli"].contains(&&*module[0]), "{module:?} uses {}", path.join("::"));
            touching.insert(module[0].clone());
        }
    }
    assert_eq!(touching.len(), 2);
}

/// A child may use its parent, and a parent its children.
#[test]
fn no_modules_of_the_window_use_each_other_in_a_circle() {
    let all = modules();
    let mut edges: BTreeMap<Module, BTreeSet<Module>> = BTreeMap::new();
    for module in
        all.keys().filter(|module| module.first().is_some_and(|top| ["app", "ui", "runner"].contains(&&**top)))
    {
        for used in modules_used(module, &all) {
            // Two cousins count as the siblings that they descend from.
            let shared = module.iter().zip(&used).take_while(|(one, other)| one == other).count();
            if shared < module.len().min(used.len()) {
                edges.entry(module[..=shared].to_vec()).or_default().insert(used[..=shared].to_vec());
            }
        }
    }
    assert!(edges.len() > 40, "{}", edges.len());
    assert_eq!(circle(&edges), None);
}

#[test]
fn no_result_is_dropped_unseen() {
    for (module, code) in modules() {
        let words: Vec<&str> = code.split_whitespace().collect();
        assert!(!words.windows(2).any(|pair| pair == ["_", "="]), "{module:?} has `_ =`: pass the error on, or log it");
    }
}

#[test]
fn every_public_type_has_a_doc_comment() {
    let mut bare = Vec::new();
    for (module, text) in sources() {
        let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("#[")).collect();
        for pair in lines.windows(2) {
            let is_type =
                ["pub struct ", "pub enum ", "pub trait ", "pub type "].iter().any(|start| pair[1].starts_with(start));
            if is_type && !pair[0].starts_with("///") {
                bare.push(format!("{}: {}", module.join("::"), pair[1]));
            }
        }
    }
    assert_eq!(bare, [""; 0]);
}

#[test]
fn no_two_types_have_one_name() {
    let mut homes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    // The two kinds of transport are never built together.
    for (module, code) in
        modules().into_iter().filter(|(module, _)| module.last().is_none_or(|name| name != "unavailable"))
    {
        for line in code.lines() {
            let declared = line.trim_start().trim_start_matches("pub ");
            let declared =
                declared.strip_prefix("pub(").and_then(|rest| rest.split_once(") ")).map_or(declared, |(_, rest)| rest);
            // An indented `type` is a trait's.
            let keywords = if line.starts_with(' ') {
                &["struct ", "enum "][..]
            } else {
                &["struct ", "enum ", "trait ", "type "]
            };
            if let Some(rest) = keywords.iter().find_map(|keyword| declared.strip_prefix(keyword)) {
                let name = rest.split(|mark| !is_in_word(mark)).next().unwrap();
                homes.entry(name.to_owned()).or_default().push(module.join("::"));
            }
        }
    }
    assert!(homes.len() > 400, "{}", homes.len());
    homes.retain(|name, homes| homes.len() > 1 && !name.is_empty());
    assert_eq!(homes, BTreeMap::new());
}
