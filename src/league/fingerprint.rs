//! What decides a tournament's results, hashed piece by piece so that a mismatch can be named.

use serde::{Deserialize, Serialize};

use super::{Entry, Rounds, SetupCache};
use crate::base::{Diagnostic, Name, StableHasher};
use crate::design::Document;
use crate::game::RULES;
use crate::workspace::Sources;

/// Folders and line ends are no part of it, since those differ between machines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fingerprint {
    scenario: String,
    designs: String,
    components: String,
    rules: String,
    seeds: String,
}

impl Fingerprint {
    pub(super) fn of(
        setup_cache: &SetupCache,
        names: &[Name],
        entries: &[Entry],
        rounds: Rounds,
    ) -> Result<Self, Diagnostic> {
        let compiled_scenario = &setup_cache.compiled_scenario;
        // The other images only colour the ground.
        let heights = compiled_scenario.images.first().map(|(_, image)| image.read_bytes()).transpose()?;
        Ok(Self {
            scenario: digest(|hasher| {
                hash_sources(hasher, &compiled_scenario.referee.analysis.sources);
                for build in compiled_scenario.opponents.iter().filter_map(|rover| setup_cache.build(rover).ok()) {
                    hash_sources(hasher, &build.brain.analysis.sources);
                }
                hasher.integer(xxhash_rust::xxh3::xxh3_64(&heights.unwrap_or_default()));
            }),
            designs: digest(|hasher| {
                for (name, entry) in names.iter().zip(entries) {
                    hasher.text(name);
                    for (build, count) in &entry.rovers {
                        hasher.integer(*count);
                        hash_sources(hasher, &build.brain.analysis.sources);
                        hasher.integer(build.rig.chassis.digest());
                        for hardware in build.rig.mounts.iter().filter_map(|mount| mount.component.hardware.as_ref()) {
                            hasher.integer(hardware.digest);
                        }
                    }
                }
            }),
            components: digest(|hasher| {
                for (_, text) in &compiled_scenario.component_files {
                    hash_lines(hasher, text);
                }
            }),
            rules: digest(|hasher| {
                hasher.text(env!("CARGO_PKG_VERSION"));
                hasher.integer(RULES);
                hasher.integer(rounds.tick_limit);
                for choice in [rounds.format as u8, rounds.opponents as u8, rounds.is_open.into()] {
                    hasher.integer(choice);
                }
            }),
            seeds: digest(|hasher| {
                hasher.integer(rounds.first_seed);
                hasher.integer(rounds.seeds);
            }),
        })
    }

    fn pieces(&self) -> [(&str, &'static str); 5] {
        [
            (&self.scenario, "the scenario"),
            (&self.designs, "the designs or their order"),
            (&self.components, "the component files"),
            (&self.rules, "the release or the tick limit, the format, the opponents or `--open`"),
            (&self.seeds, "the seeds"),
        ]
    }

    /// What the two differ in, in words.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let pairs = self.pieces().into_iter().zip(other.pieces());
        let differing: Vec<&str> = pairs.filter(|(own, other)| own != other).map(|((_, words), _)| words).collect();
        (!differing.is_empty()).then(|| differing.join(", and "))
    }

    /// All of it in one word, for the names of files.
    pub fn short(&self) -> String {
        digest(|hasher| {
            for (piece, _) in &self.pieces() {
                hasher.text(piece);
            }
        })
    }
}

pub(super) fn digest(feed: impl FnOnce(&mut StableHasher)) -> String {
    let mut hasher = StableHasher::default();
    feed(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn hash_sources(hasher: &mut StableHasher, sources: &Sources) {
    for file in &sources.files {
        // Constructors know a design by the name of its file.
        hasher.text(file.location.stem());
        hash_lines(hasher, &Document::new((*file.design).clone()).text());
    }
}

fn hash_lines(hasher: &mut StableHasher, text: &str) {
    for line in text.trim_start_matches('\u{feff}').lines() {
        hasher.text(line);
    }
}
