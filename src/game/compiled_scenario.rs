//! A scenario made ready to play: its referee compiled, and everything that it names found.

use std::sync::Arc;

use super::names::{unknown_kinds, unknown_names};
use super::{Entrant, ScenarioLimits};
use crate::base::{Diagnostic, Diagnostics, Name};
use crate::catalog::Catalog;
use crate::design::{Design, DesignKind, Kind, Part, Rival, Scenario, Sheet, Squad};
use crate::parts::{Brain, PLAYER_TEAM};
use crate::wiring::Analysis;
use crate::workspace::{Library, Location};
use crate::world::Ground;

/// A scenario with its referee compiled and its files found. With a line-up it makes a [`super::Setup`].
#[derive(Clone)]
pub struct CompiledScenario {
    pub referee: Arc<Brain>,
    /// The referee is the scenario's `versus`, which judges between players' teams.
    pub is_versus: bool,
    pub terms: ScenarioLimits,
    pub ground: Option<Arc<Ground>>,
    /// The ground's images, by the names that it gives them. The heights come first.
    pub images: Vec<(Name, Location)>,
    /// One for each of the scenario's.
    pub opponents: Vec<Location>,
    pub starter: Vec<Entrant>,
    pub solution: Vec<Entrant>,
    /// As in the catalog that it was compiled with.
    pub component_files: Vec<(Name, Name)>,
}

impl CompiledScenario {
    pub fn load(library: &mut Library, catalog: &Catalog, location: &Location) -> Result<Self, Diagnostics> {
        let mut compiled_scenario = Self::find(library, catalog, location)?;
        let arena = &compiled_scenario.scenario().arena;
        if let Some((plan, (_, heights))) = arena.ground.as_ref().zip(compiled_scenario.images.first()) {
            compiled_scenario.ground = Some(Arc::new(plan.shape(arena.size, &heights.read_map()?)));
        }
        Ok(compiled_scenario)
    }

    /// As `load`, with the referee that this line-up needs.
    pub fn for_line_up(
        library: &mut Library,
        catalog: &Catalog,
        location: &Location,
        entrants: &[Entrant],
    ) -> Result<Self, Diagnostics> {
        let compiled_scenario = Self::load(library, catalog, location)?;
        if Entrant::are_rivals(entrants, compiled_scenario.scenario()) {
            return compiled_scenario.for_rivals(library, catalog);
        }
        Ok(compiled_scenario)
    }

    /// With its `versus` for a referee, if it has one.
    pub fn for_rivals(self, library: &mut Library, catalog: &Catalog) -> Result<Self, Diagnostics> {
        let (rules, location) = (self.scenario(), self.location());
        let Some(versus) = &rules.versus else { return Ok(self) };
        let blame = |problem: Diagnostic| problem.in_file(location).at_line(rules.line("versus"));
        library.find(DesignKind::Lsi, versus, Some(location)).map_err(blame)?;
        if rules.sides().nth(1).is_none() {
            return Err(blame(Diagnostic::error("`versus` needs two `starts` or more that have a `side`")).into());
        }
        let mut design = Design { sheet: Sheet::default(), ..self.referee.analysis.design().clone() };
        design.sheet.parts.insert("versus".into(), Part::new(Kind::Lsi(versus.clone())));
        let analysis = Arc::new(Analysis::new(library.gather(location.clone(), Arc::new(design)), catalog));
        let referee = Arc::new(Brain::new(analysis.clone())?);
        Diagnostics::errors_in(&unknown_names(&analysis, rules))?;
        Ok(Self { referee, is_versus: true, ..self })
    }

    /// The errors that `load`, `for_rivals` and `rivals` would find, short of reading the heights.
    pub fn errors(library: &mut Library, catalog: &Catalog, location: &Location) -> Vec<Diagnostic> {
        let found = Self::find(library, catalog, location);
        match found.and_then(|found| found.for_rivals(library, catalog)) {
            Ok(found) => found.rivals(library).err().into_iter().collect(),
            Err(Diagnostics(problems)) => problems,
        }
    }

    fn find(library: &mut Library, catalog: &Catalog, location: &Location) -> Result<Self, Diagnostics> {
        let analysis = Arc::new(Analysis::new(library.sources(location, DesignKind::Scenario)?, catalog));
        let rules = analysis.design().scenario().ok_or_else(|| location.problem("this is not a scenario"))?;
        let referee = Arc::new(Brain::new(analysis.clone())?);
        Diagnostics::errors_in(&[unknown_kinds(rules, catalog, location), unknown_names(&analysis, rules)].concat())?;
        let terms = ScenarioLimits::of(library, catalog, location, rules)?;
        let blame = |key: String| move |problem: Diagnostic| problem.in_file(location).at_line(rules.line(&key));
        let image =
            |name: &Name, key: String| library.find_image(name, location).map_err(blame(format!("arena.ground.{key}")));
        let mut images = Vec::new();
        if let Some(plan) = &rules.arena.ground {
            images.push((plan.heights.clone(), image(&plan.heights, "heights".into())?));
            for (index, layer) in plan.layers.iter().enumerate() {
                for name in std::iter::once(&layer.texture).chain(&layer.blend) {
                    images.push((name.clone(), image(name, format!("layers.{index}"))?));
                }
            }
        }
        let rover =
            |name: &Name, key: String| library.find(DesignKind::Rover, name, Some(location)).map_err(blame(key));
        let line_up = |key: &str, squads: &[Squad]| -> Result<Vec<Entrant>, Diagnostic> {
            // Outside a challenge, rovers with no team would fight each other.
            let team =
                (squads.iter().map(|squad| u64::from(squad.count)).sum::<u64>() > 1).then(|| Name::from(PLAYER_TEAM));
            let entrant = |(index, squad): (usize, &Squad)| {
                Ok(Entrant {
                    location: rover(&squad.rover, format!("{key}.{index}"))?,
                    team: team.clone(),
                    count: squad.count,
                })
            };
            squads.iter().enumerate().map(entrant).collect()
        };
        let opponents =
            rules.opponents.iter().enumerate().map(|(index, own)| rover(&own.rover, format!("opponents.{index}")));
        let opponents = opponents.collect::<Result<_, _>>()?;
        let starter = line_up("starter", &rules.starter)?;
        let solution = line_up("solution", &rules.solution)?;
        Ok(Self {
            referee,
            is_versus: false,
            terms,
            ground: None,
            images,
            opponents,
            starter,
            solution,
            component_files: catalog.files.clone(),
        })
    }

    /// The file of each rival on its ladder. They are looked for only now, since a replay doesn't hold them.
    pub fn rivals(&self, library: &Library) -> Result<Vec<Location>, Diagnostic> {
        let (rules, location) = (self.scenario(), self.location());
        let find = |(index, rival): (usize, &Rival)| {
            let found = library.find(DesignKind::Rover, &rival.rover, Some(location));
            found.map_err(|problem| problem.in_file(location).at_line(rules.line(&format!("rivals.{index}"))))
        };
        rules.rivals.iter().enumerate().map(find).collect()
    }

    pub fn location(&self) -> &Location {
        &self.referee.analysis.sources.root().location
    }

    pub fn scenario(&self) -> &Scenario {
        self.referee.analysis.design().scenario().expect("`load` accepts only scenarios")
    }
}

/// Every scenario that opens, in list order, and the errors of those that don't.
pub fn scenarios(library: &mut Library) -> (Vec<(Location, Arc<Design>)>, Vec<Diagnostic>) {
    let (mut found, mut problems) = (Vec::new(), Vec::new());
    for location in library.workspace.list_designs(DesignKind::Scenario, None) {
        match library.load(&location, DesignKind::Scenario) {
            Ok(design) => found.push((location, design)),
            Err(problem) => problems.push(problem),
        }
    }
    found.sort_by_key(|(location, design)| (!location.is_stock(), design.scenario().map(|scenario| scenario.order)));
    (found, problems)
}
