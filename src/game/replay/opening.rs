//! Makes a match again from a replay's files.

use std::sync::Arc;

use super::{Replay, ReplayEntrant};
use crate::base::{Diagnostic, Diagnostics};
use crate::catalog::Catalog;
use crate::design::{Design, DesignKind, Kind, LongLists, Part, Sheet};
use crate::game::input::MatchLog;
use crate::game::{CompiledRover, CompiledScenario, Entrant, Game, Setup};
use crate::wiring::Analysis;
use crate::workspace::{Library, Location, Packed};

impl Replay {
    pub(super) fn open_to_play(&self) -> Result<Game, Diagnostics> {
        let mut game = Game::new(self.setup(true)?, self.seed)?;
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
        Ok(Game::from_recording(self.setup(false)?, recording).ok_or_else(damaged)?)
    }

    fn setup(&self, is_wired: bool) -> Result<Arc<Setup>, Diagnostics> {
        let catalog = self.catalog(&self.components)?;
        let entrants = self.entrants()?;
        let scenario = self.file(self.scenario)?;
        let mut library = Library::default();
        let compiled_scenario = if is_wired {
            CompiledScenario::for_line_up(&mut library, &catalog, &scenario, &entrants)?
        } else {
            unwire(&mut library, &catalog, &scenario, DesignKind::Scenario)?;
            let bare = CompiledScenario::load(&mut library, &catalog, &scenario)?;
            let is_versus = bare.scenario().versus.is_some() && Entrant::are_rivals(&entrants, bare.scenario());
            CompiledScenario { is_versus, ..bare }
        };
        let mut setup = Setup::assemble(compiled_scenario, &entrants, self.strength, |rover| {
            let own = self.own_components.iter().find(|(index, _)| self.file(**index).as_ref() == Ok(rover));
            let own = own.map(|(_, &file)| self.catalog(&[file])).transpose()?;
            let catalog = own.as_ref().unwrap_or(&catalog);
            if !is_wired {
                unwire(&mut library, catalog, rover, DesignKind::Rover)?;
            }
            let build =
                CompiledRover::new(Arc::new(Analysis::new(library.sources(rover, DesignKind::Rover)?, catalog)))?;
            Ok(Arc::new(CompiledRover { own_component_files: own.map(|own| own.files), ..build }))
        })?;
        setup.terms = self.terms.clone();
        setup.recorded_violations.clone_from(&self.violations);
        Ok(Arc::new(setup))
    }

    fn file(&self, index: usize) -> Result<Location, Diagnostic> {
        let damaged = || Diagnostic::error("this replay is damaged: it names a file that it doesn't hold");
        Packed::locate(&self.files, index).ok_or_else(damaged)
    }

    fn catalog(&self, files: &[usize]) -> Result<Catalog, Diagnostics> {
        let files = files.iter().map(|&index| self.file(index)).collect::<Result<Vec<_>, _>>()?;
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
}

/// Has `library` give this design with nothing on its sheet but hardware, and that set to nothing.
fn unwire(library: &mut Library, catalog: &Catalog, location: &Location, kind: DesignKind) -> Result<(), Diagnostic> {
    let design = library.load(location, kind)?;
    let mut sheet = Sheet::default();
    for (name, part) in &design.sheet.parts {
        if let Kind::Builtin(kind) = &part.kind
            && catalog.component(kind).is_some_and(|component| component.hardware.is_some())
        {
            let bare = Part { at: part.at, facing: part.facing, on: part.on.clone(), ..Part::new(part.kind.clone()) };
            sheet.parts.insert(name.clone(), bare);
        }
    }
    library.add_draft(location.clone(), Arc::new(Design { sheet, ..Design::clone(&design) }));
    Ok(())
}
