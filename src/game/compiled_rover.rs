//! A rover's design made ready to play.

use std::sync::Arc;

use crate::base::{Diagnostics, Name, limits};
use crate::catalog::Catalog;
use crate::design::{Design, DesignKind};
use crate::parts::{Brain, rig_of};
use crate::wiring::{Analysis, Work};
use crate::workspace::{Library, Location};
use crate::world::Rig;

/// A rover design, compiled.
pub struct CompiledRover {
    pub brain: Brain,
    pub rig: Arc<Rig>,
    pub cost: u64,
    /// Its parts, with LSIs flattened.
    pub components: usize,
    pub work: Work,
    /// If it stands apart from the match's catalog, as a bundle's rover does: the files of its own.
    pub own_component_files: Option<Vec<(Name, Name)>>,
}

impl CompiledRover {
    /// Roughly what a rover takes besides its program's memory, rapier's share included.
    pub const BODY_BYTES: u64 = 3000;

    pub fn new(analysis: Arc<Analysis>) -> Result<Self, Diagnostics> {
        let brain = Brain::new(analysis.clone())?;
        let mounting = analysis
            .mounting
            .as_ref()
            .ok_or_else(|| analysis.sources.root().location.problem("this is not a rover"))?;
        Ok(Self {
            brain,
            rig: Arc::new(rig_of(mounting)),
            cost: mounting.cost(),
            components: analysis.netlist.part_count(),
            work: Work::of(&analysis.netlist),
            own_component_files: None,
        })
    }

    pub fn load(library: &mut Library, catalog: &Catalog, location: &Location) -> Result<Arc<Self>, Diagnostics> {
        Self::new(Arc::new(Analysis::new(library.sources(location, DesignKind::Rover)?, catalog))).map(Arc::new)
    }

    /// The most that one of its rovers takes, with every text that it can store at full length.
    pub fn bytes(&self) -> u64 {
        let program = self.brain.program();
        Self::BODY_BYTES + (size_of_val(&*program.initial) + program.heap_slots.len() * limits::TEXT_BYTES) as u64
    }

    pub fn design(&self) -> &Design {
        self.brain.analysis.design()
    }

    pub fn location(&self) -> &Location {
        &self.brain.analysis.sources.root().location
    }
}
