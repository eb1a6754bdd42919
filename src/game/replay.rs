//! A match in one file that stands alone: everything that decided it, and the hashes that it must come to.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::input::{HASH_TICKS, Record};
use super::{Entrant, Game, Setup, Tape, Terms};
use crate::base::{Diagnostic, Diagnostics, Name};

use crate::design::{DesignKind, FORMAT, Strength};
use crate::workspace::{Library, Location, Packed, PackedFile, Packer, json, write_atomically};

/// Rises with any change to the program that makes some match play out differently.
pub const RULES: u32 = 1;

/// Files are given by their places in `files`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    format: i64,
    /// The release that made it, and that release's `RULES`.
    version: String,
    rules: u32,
    seed: u64,
    strength: Strength,
    pub ticks: u32,
    /// After the last tick.
    state_hash: String,
    scenario: usize,
    entrants: Vec<Line>,
    components: Vec<usize>,
    terms: Terms,
    inputs: Tape,
    /// One for every `HASH_TICKS`.
    hashes: Vec<String>,
    files: Arc<[PackedFile]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    rover: usize,
    team: Option<Name>,
    count: u32,
}

fn spelled(hash: u64) -> String {
    format!("{hash:016x}")
}

impl Replay {
    /// The match as far as it has got. It must have kept its hashes.
    pub fn of(game: &Game) -> Result<Self, Diagnostic> {
        let (setup, ticks, mut packer) = (game.setup(), game.state().tick, Packer::default());
        let (rules, location) = (setup.scenario(), setup.location());
        let scenario = packer.add_sources(&setup.referee.analysis.sources);
        setup.builds.iter().for_each(|build| _ = packer.add_sources(&build.brain.analysis.sources));
        let squads = rules.starter.iter().chain(&rules.solution).map(|squad| &squad.rover);
        for (name, used) in rules.opponents.iter().map(|own| &own.rover).chain(squads).zip(&setup.cast) {
            packer.link(location, (DesignKind::Rover.folder(), name), used);
        }
        // The heights decide the match. Stock textures only colour it, and any release has them.
        for (_, (name, image)) in
            setup.images.iter().enumerate().filter(|(index, (_, image))| *index == 0 || !image.is_stock())
        {
            packer.add_bytes(image)?;
            packer.link(location, ("textures", name), image);
        }
        let line = |Entrant { location, team, count }: &Entrant| Line {
            rover: packer.mention(location),
            team: team.clone(),
            count: *count,
        };
        let entrants = setup.entrants.iter().map(line).collect();
        let components = setup.component_files.iter().map(|(name, text)| packer.add_loose(name, text)).collect();
        let hashes = game.record.hashes.iter().flatten().take((ticks / HASH_TICKS) as usize);
        Ok(Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            rules: RULES,
            seed: game.seed(),
            strength: setup.strength,
            ticks,
            state_hash: spelled(game.state_hash()),
            scenario,
            entrants,
            components,
            terms: setup.terms.clone(),
            inputs: game.tape().iter().take_while(|(tick, _)| *tick < ticks).cloned().collect(),
            hashes: hashes.copied().map(spelled).collect(),
            files: packer.finish(),
        })
    }

    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        let text = json::to_text("replay", self).map_err(|problem| problem.in_file(path.display()))?;
        write_atomically(path, text.as_bytes())
    }

    pub fn read(location: &Location) -> Result<Self, Diagnostic> {
        Self::parse(&location.read_text()?).map_err(|problem| problem.in_file(location))
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let replay: Self = json::parse("replay", text)?;
        if replay.hashes.len() != (replay.ticks / HASH_TICKS) as usize
            || !replay.inputs.is_sorted_by_key(|(tick, _)| *tick)
        {
            return Err(Diagnostic::error("this replay is damaged: its hashes or its inputs don't fit its ticks"));
        }
        Ok(replay)
    }

    /// A warning, if it was made under other rules.
    pub fn other_rules(&self) -> Option<Diagnostic> {
        let (version, rules) = (&self.version, self.rules);
        (rules != RULES).then(|| {
            Diagnostic::warning(format!(
                "this replay was made under rules {rules}, by Roverwire {version}, and this release has rules {RULES}"
            ))
        })
    }

    /// The match at its first tick, with its input to come.
    pub fn open(&self) -> Result<Game, Diagnostics> {
        let damaged = || Diagnostic::error("this replay is damaged: it names a file that it doesn't hold");
        let file = |index: usize| Packed::locate(&self.files, index).ok_or_else(damaged);
        let (catalog, problems) =
            crate::parts::catalog_of(self.components.iter().map(|&index| file(index)).collect::<Result<Vec<_>, _>>()?);
        Diagnostics::errors_in(&problems)?;
        let entrant =
            |line: &Line| Ok(Entrant { location: file(line.rover)?, team: line.team.clone(), count: line.count });
        let entrants = self.entrants.iter().map(entrant).collect::<Result<Vec<_>, Diagnostic>>()?;
        let mut setup =
            Setup::prepare(&mut Library::default(), &catalog, &file(self.scenario)?, &entrants, self.strength)?;
        setup.terms = self.terms.clone();
        let mut game = Game::new(Arc::new(setup), self.seed)?;
        let hashes = self.hashes.iter().map(|hash| u64::from_str_radix(hash, 16).unwrap_or_default()).collect();
        game.record = Record { tape: Arc::new(self.inputs.clone()), hashes: Some(hashes), ..Record::default() };
        Ok(game)
    }

    /// Where a match from `open` has parted from the recording, as far as it has been played.
    pub fn divergence(&self, game: &Game) -> Option<Diagnostic> {
        let (tick, is_over) = (game.state().tick, game.state().verdict.is_some());
        let ends_otherwise =
            (is_over && tick < self.ticks) || (tick == self.ticks && spelled(game.state_hash()) != self.state_hash);
        let by = game.diverged_at().or(ends_otherwise.then_some(tick))?;
        let from = by.saturating_sub(1) / HASH_TICKS * HASH_TICKS;
        let problem =
            Diagnostic::error(format!("the replay diverges from its recording between ticks {from} and {by}"));
        Some(
            problem.help(
                self.other_rules()
                    .map_or_else(|| "its file has been changed or damaged".to_owned(), |warning| warning.message),
            ),
        )
    }
}
