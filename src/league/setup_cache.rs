//! A scenario and its rovers, compiled once for any number of line-ups.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use crate::base::Diagnostics;
use crate::catalog::Catalog;
use crate::design::Strength;
use crate::game::{CompiledRover, CompiledScenario, Entrant, Setup};
use crate::workspace::{Library, Location};

type CompileResult = Result<Arc<CompiledRover>, Diagnostics>;

/// A scenario and its rovers, compiled once, from which any number of [`Setup`]s are made.
pub struct SetupCache {
    pub compiled_scenario: CompiledScenario,
    strength: Strength,
    /// A design's errors matter only to a line-up that has it.
    builds: IndexMap<Location, CompileResult>,
}

impl SetupCache {
    pub fn open(
        library: &mut Library,
        catalog: &Catalog,
        compiled_scenario: CompiledScenario,
        strength: Strength,
    ) -> Self {
        let mut setup_cache = Self { compiled_scenario, strength, builds: IndexMap::new() };
        for opponent in IndexSet::<Location>::from_iter(setup_cache.compiled_scenario.opponents.clone()) {
            let compiled = CompiledRover::load(library, catalog, &opponent);
            setup_cache.builds.insert(opponent, compiled);
        }
        setup_cache
    }

    /// Compiles a design, unless that has been done.
    pub fn admit(&mut self, library: &mut Library, catalog: &Catalog, rover: &Location) -> CompileResult {
        self.builds.entry(rover.clone()).or_insert_with(|| CompiledRover::load(library, catalog, rover)).clone()
    }

    pub fn build(&self, rover: &Location) -> CompileResult {
        self.builds.get(rover).cloned().unwrap_or_else(|| Err(rover.problem("this rover is not entered").into()))
    }

    pub fn setup(&self, entrants: &[Entrant]) -> Result<Arc<Setup>, Diagnostics> {
        self.setup_with(entrants, |rover| self.build(rover))
    }

    /// With designs from elsewhere than their files.
    pub fn setup_with(
        &self,
        entrants: &[Entrant],
        build_of: impl FnMut(&Location) -> CompileResult,
    ) -> Result<Arc<Setup>, Diagnostics> {
        Setup::assemble(self.compiled_scenario.clone(), entrants, self.strength, build_of).map(Arc::new)
    }
}
