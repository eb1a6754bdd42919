//! One side that has been handed in, compiled apart from all the others.

use std::sync::Arc;

use super::{Submission, SubmittedFile};
use crate::base::{Diagnostic, Diagnostics, Name, limits};
use crate::catalog::Catalog;
use crate::design::DesignKind;
use crate::game::{CompiledRover, Entrant, ScenarioLimits, side_cost};
use crate::parts::Keys;
use crate::sharing::Bundle;
use crate::wiring::{Analysis, Work, flat_size};
use crate::workspace::{Library, Location};

/// Roughly what a design takes once it is read, for each byte of its text, and for each part, port and wire.
const BYTES_A_TEXT_BYTE: u64 = 16;
const BYTES_A_FLAT_ITEM: u64 = 256;

/// The rovers of one [`Submission`], compiled.
#[derive(Clone)]
pub struct Entry {
    /// With how many play. Of a design that is only there to be built, none do.
    pub rovers: Vec<(Arc<CompiledRover>, u32)>,
}

/// The memory that an entry may still take. Each step is charged before it is taken.
struct Allowance {
    whole: u64,
    left: u64,
}

impl Allowance {
    fn take(&mut self, bytes: u64, file: &Location, what: impl FnOnce() -> String) -> Result<(), Diagnostic> {
        self.left = self.left.checked_sub(bytes).ok_or_else(|| {
            file.problem(format!("{}, and an entry here may take {} MB of memory in all", what(), self.whole >> 20))
        })?;
        Ok(())
    }

    fn take_text(&mut self, file: &Location, bytes_a_byte: u64) -> Result<(), Diagnostic> {
        let bytes = match file.stamp() {
            Some(info) => info.bytes,
            // A rover that is only open in the editor has no file.
            None => file.read_bytes().map_or(0, |bytes| bytes.len() as u64),
        };
        self.take(bytes.saturating_mul(bytes_a_byte), file, || format!("this file has {bytes} bytes"))
    }
}

impl Entry {
    /// A bundle sees nothing of `library` or `catalog`. The entry is refused before it takes over `most_bytes`.
    pub fn load(
        library: &Library,
        catalog: &Catalog,
        limits: &ScenarioLimits,
        submission: &Submission,
        most_bytes: u64,
    ) -> Result<Self, Diagnostics> {
        let mut allowance = Allowance { whole: most_bytes, left: most_bytes };
        // A copy, so that what a refused entry has loaded goes with it.
        let mut library = library.clone();
        let mut rovers = Vec::new();
        for SubmittedFile { found, count } in &submission.files {
            let file = found.clone()?;
            if !file.has_extension(Bundle::EXTENSION) {
                rovers.push((compile(&mut library, catalog, &file, &mut allowance)?, *count));
                continue;
            }
            allowance.take_text(&file, 1)?;
            let bundle = Bundle::read(&file)?;
            let (own_catalog, own_rovers) = (bundle.catalog()?, bundle.rovers()?);
            if own_rovers.is_empty() {
                return Err(file.problem("this bundle holds no rover").into());
            }
            let is_apart = own_catalog.files != catalog.files;
            for (rover, own_count) in own_rovers {
                let build = compile(&mut library, &own_catalog, &rover, &mut allowance)?;
                let own_component_files = is_apart.then(|| own_catalog.files.clone());
                // A design that is there to be built stays so.
                let count = if own_count == Some(0) { own_count } else { count.or(own_count) };
                rovers.push((CompiledRover { own_component_files, ..build }, count));
            }
        }
        let is_alone = rovers.iter().filter(|(_, count)| *count != Some(0)).count() == 1;
        let usual_count = if is_alone { limits.fewest_rovers() } else { 1 };
        let rovers = rovers.into_iter().map(|(build, count)| (Arc::new(build), count.unwrap_or(usual_count)));
        let entry = Self { rovers: rovers.collect() };
        if !(1..=limits::ENTRY_ROVERS).contains(&entry.size()) {
            let cause = format!("an entry has 1 to {} rovers, and this has {}", limits::ENTRY_ROVERS, entry.size());
            return Err(Diagnostic::error(cause).into());
        }
        let bytes = entry.match_bytes();
        allowance.take(bytes, entry.rovers[0].0.location(), || format!("its rovers keep {} MB", bytes >> 20))?;
        Ok(entry)
    }

    /// How many rovers it starts with.
    pub fn size(&self) -> u64 {
        self.rovers.iter().map(|(_, count)| u64::from(*count)).sum()
    }

    /// The most that those take in one match.
    pub fn match_bytes(&self) -> u64 {
        self.rovers.iter().map(|(build, count)| build.bytes().max(build.work.bytes) * u64::from(*count)).sum()
    }

    /// The scenario's limits that it breaks, in words.
    pub fn violations(&self, limits: &ScenarioLimits) -> Vec<String> {
        limits.judge("it", &self.side()).into_iter().map(|(_, cause)| cause).collect()
    }

    pub fn cost(&self) -> u64 {
        side_cost(&self.side())
    }

    fn side(&self) -> Vec<(&CompiledRover, u32)> {
        self.rovers.iter().map(|(build, count)| (&**build, *count)).collect()
    }

    pub fn has_net_socket(&self) -> bool {
        let mut mounts = self.rovers.iter().flat_map(|(build, _)| &build.rig.mounts);
        mounts.any(|mount| mount.component.is_net_socket())
    }

    pub fn reads_keys(&self) -> bool {
        self.rovers.iter().any(|(build, _)| Keys::read_by(&build.brain.analysis.netlist) != Keys::default())
    }

    /// Its lines of a line-up.
    pub fn entrants(&self, team: Option<&Name>) -> impl Iterator<Item = Entrant> {
        let entrant = move |(build, count): &(Arc<CompiledRover>, u32)| Entrant {
            location: build.location().clone(),
            team: team.cloned(),
            count: *count,
        };
        self.rovers.iter().map(entrant)
    }

    pub fn build(&self, rover: &Location) -> Option<Arc<CompiledRover>> {
        self.rovers.iter().find(|(build, _)| build.location() == rover).map(|(build, _)| build.clone())
    }
}

fn compile(
    library: &mut Library,
    catalog: &Catalog,
    rover: &Location,
    allowance: &mut Allowance,
) -> Result<CompiledRover, Diagnostics> {
    allowance.take_text(rover, BYTES_A_TEXT_BYTE)?;
    let design = library.load(rover, DesignKind::Rover)?;
    let mut refusal = None;
    let sources = library.gather_if(rover.clone(), design, |lsi| {
        allowance.take_text(lsi, BYTES_A_TEXT_BYTE).inspect_err(|problem| refusal = Some(problem.clone()))
    });
    if let Some(problem) = refusal {
        return Err(problem.into());
    }
    // Past the limit, and in a cycle, nothing is flattened, and the analysis says why.
    if let Some(items) = flat_size(&sources).filter(|&items| items <= limits::FLAT_ITEMS) {
        let what = || format!("it flattens to {items} parts, ports and wires");
        allowance.take(items * BYTES_A_FLAT_ITEM, rover, what)?;
    }
    let analysis = Analysis::new(sources, catalog);
    let work = Work::of(&analysis.netlist);
    allowance.take(work.bytes, rover, || format!("its wiring keeps {}", work.memory()))?;
    CompiledRover::new(Arc::new(analysis))
}
