//! A scenario and its rovers, compiled once for any number of line-ups.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::base::Diagnostics;
use crate::catalog::Catalog;
use crate::design::Strength;
use crate::game::{Build, Entrant, Programme, Setup};
use crate::workspace::{Library, Location};

type Compiled = Result<Arc<Build>, Diagnostics>;

pub struct Venue {
    pub programme: Programme,
    strength: Strength,
    /// A design's errors matter only to a line-up that has it.
    builds: IndexMap<Location, Compiled>,
}

impl Venue {
    pub fn open(
        library: &mut Library,
        catalog: &Catalog,
        scenario: &Location,
        strength: Strength,
    ) -> Result<Self, Diagnostics> {
        let programme = Programme::load(library, catalog, scenario)?;
        let mut venue = Self { programme, strength, builds: IndexMap::new() };
        for opponent in venue.programme.opponents.clone() {
            _ = venue.admit(library, catalog, &opponent);
        }
        Ok(venue)
    }

    /// Compiles a design, unless that has been done.
    pub fn admit(&mut self, library: &mut Library, catalog: &Catalog, rover: &Location) -> Compiled {
        self.builds.entry(rover.clone()).or_insert_with(|| Build::load(library, catalog, rover)).clone()
    }

    pub fn build(&self, rover: &Location) -> Compiled {
        self.builds.get(rover).cloned().unwrap_or_else(|| Err(rover.problem("this rover is not entered").into()))
    }

    pub fn setup(&self, entrants: &[Entrant]) -> Result<Arc<Setup>, Diagnostics> {
        self.setup_with(entrants, |rover| self.build(rover))
    }

    /// With designs from elsewhere than their files.
    pub fn setup_with(
        &self,
        entrants: &[Entrant],
        build_of: impl FnMut(&Location) -> Compiled,
    ) -> Result<Arc<Setup>, Diagnostics> {
        Setup::assemble(self.programme.clone(), entrants, self.strength, build_of).map(Arc::new)
    }
}
