//! A match in one file that stands alone: everything that decided it, the hashes that it must come to, and a recording.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::input::{HASH_TICKS, HashKind, MatchLog};
use super::{CompiledRover, CompiledScenario, Entrant, Game, ScenarioLimits, Setup, StoredRecording, Tape};
use crate::base::{Diagnostic, Diagnostics, Name, TICKS_PER_SECOND};
use crate::catalog::Catalog;
use crate::design::{Design, DesignKind, Kind, LongLists, Part, Sheet, Strength};
use crate::platform::StoragePath;
use crate::sharing::components_used;
use crate::workspace::{Library, Location, Packed, PackedFile, Packer, json, write_atomically};

/// Rises with any change to the program that makes some match play out differently.
pub const RULES: u32 = 2;
/// Format 1 has no recording, and its hashes leave some of the state out.
const FORMAT: i64 = 2;
/// A match of other rules with more rover-ticks than this takes too long to try, so its recording is shown at once.
const MOST_TRIED: u64 = 500_000;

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
    entrants: Vec<ReplayEntrant>,
    components: Vec<usize>,
    terms: ScenarioLimits,
    inputs: Tape,
    /// One for every `HASH_TICKS`.
    hashes: Vec<String>,
    files: Arc<[PackedFile]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    recording: Option<StoredRecording>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReplayEntrant {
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
        if game.is_mid_tick() {
            return Err(Diagnostic::error("no replay can be made in the middle of a tick"));
        }
        let Some(recorder) = &game.record.recorder else {
            let cause = if game.is_recording() { "is shown from a replay's recording" } else { "was not recorded" };
            return Err(Diagnostic::error(format!("no replay can be made of this match, which {cause}")));
        };
        let setup = game.setup();
        let ticks = game.state().tick;
        let mut packer = Packer::default();
        let rules = setup.scenario();
        let location = setup.location();
        let scenario = packer.add_sources(&setup.referee.analysis.sources);
        for build in &setup.builds {
            packer.add_sources(&build.brain.analysis.sources);
        }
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
        let line = |Entrant { location, team, count }: &Entrant| ReplayEntrant {
            rover: packer.mention(location),
            team: team.clone(),
            count: *count,
        };
        let entrants = setup.entrants.iter().map(line).collect();
        let brains = setup.builds.iter().map(|build| &build.brain).chain([&*setup.referee]);
        let designs = brains.flat_map(|brain| &brain.analysis.sources.files).map(|file| &*file.design);
        let components = vec![packer.add_loose("components.toml", &components_used(&setup.component_files, designs)?)];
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
            recording: Some(recorder.recording(game).store()?),
        })
    }

    pub fn save(&self, path: &StoragePath) -> Result<(), Diagnostic> {
        let text = json::to_text("replay", self).map_err(|problem| problem.in_file(path.display()))?;
        write_atomically(path, text.as_bytes())
    }

    pub fn read(location: &Location) -> Result<Self, Diagnostic> {
        Self::parse(&location.read_text()?).map_err(|problem| problem.in_file(location))
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let replay: Self = json::parse_up_to(FORMAT, "replay", text)?;
        if replay.hashes.len() != (replay.ticks / HASH_TICKS) as usize
            || !replay.inputs.is_sorted_by_key(|(tick, _)| *tick)
        {
            return Err(Diagnostic::error("this replay is damaged: its hashes or its inputs don't fit its ticks"));
        }
        Ok(replay)
    }

    pub fn is_of_other_rules(&self) -> bool {
        self.rules != RULES
    }

    /// The match at its first tick, with its input to come. If today's rules would not play it as it went, and it has a
    /// recording, it is shown from that.
    pub fn open(&self) -> Result<Game, Diagnostics> {
        if self.is_of_other_rules() && self.recording.is_some() && !self.plays_as_it_did() {
            return self.open_recording();
        }
        self.open_to_play()
    }

    fn plays_as_it_did(&self) -> bool {
        let Ok(mut game) = self.open_to_play() else { return false };
        if game.state().rovers.len() as u64 * u64::from(self.ticks) > MOST_TRIED {
            return false;
        }
        while game.state().tick < self.ticks && self.differs_by(&game).is_none() {
            if game.state().rover_ticks > MOST_TRIED {
                return false;
            }
            game.step();
        }
        self.differs_by(&game).is_none()
    }

    fn open_to_play(&self) -> Result<Game, Diagnostics> {
        let catalog = self.catalog()?;
        let entrants = self.entrants()?;
        let scenario = self.file(self.scenario)?;
        let mut setup = Setup::prepare(&mut Library::default(), &catalog, &scenario, &entrants, self.strength)?;
        setup.terms = self.terms.clone();
        let mut game = Game::new(Arc::new(setup), self.seed)?;
        game.record = MatchLog {
            tape: Arc::new(self.inputs.clone()),
            expected: self.hashes.iter().map(|hash| u64::from_str_radix(hash, 16).unwrap_or_default()).collect(),
            expected_kind: self.hash_kind(),
            ..MatchLog::default()
        };
        Ok(game)
    }

    /// The match as it was seen, at its first tick. Of the designs it needs only their looks.
    pub fn open_recording(&self) -> Result<Game, Diagnostics> {
        let damaged = || Diagnostic::error("this replay is damaged: its recording can't be read");
        let stored = self.recording.as_ref().ok_or_else(|| Diagnostic::error("this replay holds no recording"))?;
        let recording =
            stored.load().filter(|recording| recording.summary().ticks == self.ticks).ok_or_else(damaged)?;
        let catalog = self.catalog()?;
        let scenario = self.file(self.scenario)?;
        let mut library = Library::default();
        let unwire = |library: &mut Library, location: &Location, kind| -> Result<(), Diagnostic> {
            let design = library.load(location, kind)?;
            library.add_draft(location.clone(), Arc::new(without_wiring(&design, &catalog)));
            Ok(())
        };
        unwire(&mut library, &scenario, DesignKind::Scenario)?;
        let compiled_scenario = CompiledScenario::load(&mut library, &catalog, &scenario)?;
        let mut setup = Setup::assemble(compiled_scenario, &self.entrants()?, self.strength, |location| {
            unwire(&mut library, location, DesignKind::Rover)?;
            CompiledRover::load(&mut library, &catalog, location)
        })?;
        setup.terms = self.terms.clone();
        Ok(Game::from_recording(Arc::new(setup), recording).ok_or_else(damaged)?)
    }

    fn file(&self, index: usize) -> Result<Location, Diagnostic> {
        let damaged = || Diagnostic::error("this replay is damaged: it names a file that it doesn't hold");
        Packed::locate(&self.files, index).ok_or_else(damaged)
    }

    fn catalog(&self) -> Result<Catalog, Diagnostics> {
        let files = self.components.iter().map(|&index| self.file(index)).collect::<Result<Vec<_>, _>>()?;
        let (catalog, problems) = crate::parts::catalog_with(LongLists::Cut, &files);
        Diagnostics::errors_in(&problems)?;
        Ok(catalog)
    }

    fn entrants(&self) -> Result<Vec<Entrant>, Diagnostic> {
        let entrant = |line: &ReplayEntrant| {
            Ok(Entrant { location: self.file(line.rover)?, team: line.team.clone(), count: line.count })
        };
        self.entrants.iter().map(entrant).collect()
    }

    fn hash_kind(&self) -> HashKind {
        if self.format == 1 { HashKind::First } else { HashKind::Whole }
    }

    /// The tick by which a match from `open_to_play` had parted from the one that was saved, if it has so far.
    fn differs_by(&self, game: &Game) -> Option<u32> {
        let state = game.state();
        let ends_early = state.verdict.is_some() && state.tick < self.ticks;
        let hash = || spelled(self.hash_kind().of(&state.hash(game.setup())));
        let ends_otherwise = ends_early || (state.tick == self.ticks && hash() != self.state_hash);
        game.diverged_at().or(ends_otherwise.then_some(state.tick))
    }

    /// What a player must know about a match from `open`, as far as it has been played. Under today's rules, any
    /// difference from the match that was saved is an error. Under others it is a warning, and the match goes on.
    pub fn divergence(&self, game: &Game) -> Option<Diagnostic> {
        let other_rules = || format!("this replay was made under rules {}, and today's are rules {RULES}", self.rules);
        if game.is_recording() {
            let warning = Diagnostic::warning(format!("{}, so it is shown from its recording", other_rules()));
            return self.is_of_other_rules().then(|| warning.help("that is the match as it went, without its wiring"));
        }
        let by = self.differs_by(game)?;
        let from = by.saturating_sub(1) / HASH_TICKS * HASH_TICKS;
        if self.is_of_other_rules() {
            let warning =
                format!("{}: from second {} on, it plays differently", other_rules(), from / TICKS_PER_SECOND);
            return Some(
                Diagnostic::warning(warning).help("it met a fault that has been mended; the changelog lists those"),
            );
        }
        let error =
            Diagnostic::error(format!("the replay diverges from the saved match between ticks {from} and {by}"));
        Some(error.help("its file has been changed or damaged"))
    }
}

/// `design` with nothing on its sheet but hardware, and that set to nothing.
fn without_wiring(design: &Design, catalog: &Catalog) -> Design {
    let mut sheet = Sheet::default();
    for (name, part) in &design.sheet.parts {
        if let Kind::Builtin(kind) = &part.kind
            && catalog.component(kind).is_some_and(|component| component.hardware.is_some())
        {
            let bare = Part { at: part.at, facing: part.facing, on: part.on.clone(), ..Part::new(part.kind.clone()) };
            sheet.parts.insert(name.clone(), bare);
        }
    }
    Design { sheet, ..design.clone() }
}
