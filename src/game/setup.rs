//! Who plays what: everything about a match that its seed does not decide.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;

use super::{CompiledRover, CompiledScenario, ScenarioLimits, Violation};
use crate::base::{Diagnostic, Diagnostics, Name, TeamId, limits};
use crate::catalog::Catalog;
use crate::design::{Opponent, Scenario, Strength};
use crate::parts::{Brain, BuildableDesigns, Keys, PLAYER_TEAM};
use crate::platform::machine;
use crate::workspace::{Library, Location};
use crate::world::Ground;

/// Smaller matches run faster on one thread than on several.
const ROVERS_WORTH_THREADS: usize = 300;

/// One line of a line-up.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub location: Location,
    pub team: Option<Name>,
    pub count: u32,
}

impl Entrant {
    pub fn one(location: Location) -> Self {
        Self { location, team: None, count: 1 }
    }

    /// Whether these make two teams or more.
    pub(super) fn are_rivals(lines: &[Self], rules: &Scenario) -> bool {
        let mut named = IndexSet::new();
        let mut loners = 0;
        for line in lines.iter().filter(|line| line.count > 0) {
            match line.team.as_deref().or(rules.challenge.then_some(PLAYER_TEAM)) {
                Some(team) => named.extend([team]),
                None => loners += u64::from(line.count),
            }
        }
        named.len() as u64 + loners > 1
    }
}

/// Who may build a design.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Builders {
    Team(TeamId),
    /// Every team that the player entered.
    Entered,
}

/// One rover of the match.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: Name,
    pub design: usize,
    pub team: TeamId,
    /// Its place in its team.
    pub index: u32,
    /// The line of the line-up that it came from. Opponents follow the player's lines.
    pub line: usize,
}

/// Who plays what: all about a [`super::Game`] that its seed doesn't decide. Many matches can share one.
pub struct Setup {
    pub referee: Arc<Brain>,
    pub terms: ScenarioLimits,
    pub strength: Strength,
    pub ground: Option<Arc<Ground>>,
    /// As in `CompiledScenario`.
    pub images: Vec<(Name, Location)>,
    /// The files of the scenario's opponents, starter and solution, in that order.
    pub(super) cast: Vec<Location>,
    /// The player's keys that any part reads.
    pub keys_read: Keys,
    pub(super) component_files: Vec<(Name, Name)>,
    /// What the player entered, or else the starter.
    pub entrants: Vec<Entrant>,
    /// For each line after those, its place among the scenario's opponents.
    pub(super) opponents: Vec<usize>,
    /// The line-up holds two teams or more, which the referee judges between, so that none of them is the player.
    pub has_rivals: bool,
    /// That referee is the scenario's `versus`, and the seed deals the teams its sides.
    pub is_versus: bool,
    /// A replay's, which stand whatever is legal today.
    pub(super) recorded_violations: Option<Vec<Violation>>,
    /// It has rivals, and the scenario has opponents, so a win is none over those.
    pub opponents_sit_out: bool,
    pub builds: Vec<Arc<CompiledRover>>,
    /// By rover id.
    pub members: Vec<Member>,
    pub teams: Vec<Name>,
    /// The same, except that in a challenge the player's side is always `player`.
    pub teams_to_referee: Vec<Name>,
    pub team_sizes: Vec<u32>,
    /// What each team can build, by the name of its file and by its own.
    buildable: HashMap<Name, HashMap<Builders, usize>>,
    /// The teams before this one are the player's entries.
    first_opponent: TeamId,
}

impl Setup {
    /// The first rover entered is on the player's side.
    pub const PLAYER: TeamId = 0;

    /// Compiles everything, and brings in the scenario's opponents if they are needed.
    /// With no entrants, the scenario's starter plays.
    pub fn prepare(
        library: &mut Library,
        catalog: &Catalog,
        scenario: &Location,
        entrants: &[Entrant],
        strength: Strength,
    ) -> Result<Self, Diagnostics> {
        let compiled_scenario = CompiledScenario::for_line_up(library, catalog, scenario, entrants)?;
        Self::assemble(compiled_scenario, entrants, strength, |location| {
            CompiledRover::load(library, catalog, location)
        })
    }

    /// As `prepare`, for a caller that plays many line-ups and has compiled their designs already.
    pub fn assemble(
        compiled_scenario: CompiledScenario,
        entrants: &[Entrant],
        strength: Strength,
        mut build_of: impl FnMut(&Location) -> Result<Arc<CompiledRover>, Diagnostics>,
    ) -> Result<Self, Diagnostics> {
        let scenario = compiled_scenario.location();
        let rules = compiled_scenario.scenario();
        let entrants = if entrants.is_empty() { compiled_scenario.starter.clone() } else { entrants.to_vec() };
        let mut lines = entrants.clone();
        if rules.challenge {
            let teamless = lines.iter_mut().filter(|line| line.team.is_none() && line.count > 0);
            for line in teamless {
                line.team = Some(PLAYER_TEAM.into());
            }
        }
        let entered = lines.len();
        let step_in = !compiled_scenario.is_versus && (rules.challenge || !Entrant::are_rivals(&lines, rules));
        // A design that is there only to be built is there for any line-up.
        let plays = |opponent: &Opponent| {
            (step_in || opponent.count == 0) && opponent.strength.is_none_or(|own| own == strength)
        };
        let opponents: Vec<usize> =
            (0..rules.opponents.len()).filter(|&index| plays(&rules.opponents[index])).collect();
        let Some(first) = lines.iter().find(|line| line.count > 0) else {
            return Err(scenario.problem("no rover is entered").help("enter one with `--rover FILE`").into());
        };
        let players_team = if rules.challenge { first.team.clone() } else { None };
        for &index in &opponents {
            let team = rules.opponents[index].team_in(rules).map(Name::from);
            let count = rules.opponents[index].count;
            let is_ally = team.as_deref() == Some(PLAYER_TEAM);
            let is_joined = |team: &&Name| lines[..entered].iter().any(|line| line.team.as_ref() == Some(team));
            if step_in
                && !is_ally
                && let Some(team) = team.as_ref().filter(is_joined)
            {
                let problem = scenario.problem(format!("the team `{team}` is the opponents'"));
                return Err(problem.help("give yours another name").into());
            }
            let team = if is_ally { players_team.clone().or(team) } else { team };
            lines.push(Entrant { location: compiled_scenario.opponents[index].clone(), team, count });
        }
        let opponents_sit_out = !step_in && rules.opponents.iter().any(|opponent| opponent.count > 0);

        let designs: IndexSet<&Location> = lines.iter().map(|line| &line.location).collect();
        let (mut builds, mut problems) = (Vec::new(), Vec::new());
        for location in &designs {
            match build_of(location) {
                Ok(build) => builds.push(build),
                Err(Diagnostics(found)) => problems.extend(found),
            }
        }
        Diagnostics::errors_in(&problems)?;
        let lines: Vec<(usize, &Entrant)> =
            lines.iter().map(|line| (designs.get_index_of(&line.location).unwrap_or_default(), line)).collect();
        check_memory(&builds, &lines)?;
        let CompiledScenario {
            referee,
            is_versus,
            terms,
            ground,
            images,
            opponents: mut cast,
            starter,
            solution,
            component_files,
        } = compiled_scenario;
        cast.extend(starter.into_iter().chain(solution).map(|entrant| entrant.location));
        let brains = builds.iter().map(|build| &build.brain).chain([&*referee]);
        let keys_read = brains.map(|brain| Keys::read_by(&brain.analysis.netlist)).collect();
        let mut setup = Self {
            referee,
            terms,
            strength,
            ground,
            images,
            cast,
            keys_read,
            component_files,
            entrants,
            opponents,
            has_rivals: !step_in,
            is_versus,
            recorded_violations: None,
            opponents_sit_out,
            teams_to_referee: Vec::new(),
            builds,
            members: Vec::new(),
            teams: Vec::new(),
            team_sizes: Vec::new(),
            buildable: HashMap::new(),
            first_opponent: 0,
        };
        setup.add_members(&lines);
        setup.list_buildable(&lines, entered);
        setup.check_sides()?;
        Ok(setup)
    }

    fn add_members(&mut self, lines: &[(usize, &Entrant)]) {
        let named_teams: IndexSet<&Name> = lines.iter().filter_map(|(_, line)| line.team.as_ref()).collect();
        let mut namesakes: HashMap<Name, (u64, u32)> = HashMap::new();
        for (design, line) in lines {
            namesakes.entry(self.builds[*design].design().name.clone()).or_default().0 += u64::from(line.count);
        }
        let mut teams: IndexSet<Name> = IndexSet::new();
        for (line, &(design, entrant)) in lines.iter().enumerate() {
            let stem = &self.builds[design].design().name;
            for _ in 0..entrant.count {
                let (total, next) = namesakes.entry(stem.clone()).or_default();
                let name: Name = if *total > 1 { format!("{stem}#{next}").into() } else { stem.clone() };
                *next += 1;
                let own_team = || {
                    crate::design::free_name(&name, |team| {
                        teams.contains(team) || named_teams.contains(&Name::from(team))
                    })
                };
                let team = entrant.team.clone().unwrap_or_else(own_team);
                let team = teams.insert_full(team).0;
                self.team_sizes.resize(teams.len(), 0);
                self.members.push(Member { name, design, team: team as TeamId, index: self.team_sizes[team], line });
                self.team_sizes[team] += 1;
            }
        }
        // A team that has no rovers yet may be given some by a Spawner.
        teams.extend(lines[self.entrants.len()..].iter().filter_map(|(_, line)| line.team.clone()));
        self.team_sizes.resize(teams.len(), 0);
        self.teams = teams.into_iter().collect();
        self.teams_to_referee = self.teams.clone();
        if self.scenario().challenge {
            self.teams_to_referee[Self::PLAYER as usize] = PLAYER_TEAM.into();
        }
    }

    fn list_buildable(&mut self, lines: &[(usize, &Entrant)], entered: usize) {
        self.first_opponent =
            self.members.iter().filter(|member| member.line < entered).map(|member| member.team + 1).max().unwrap_or(0);
        let team_of = |entrant: &Entrant| {
            entrant.team.as_ref().map(|name| self.teams.iter().position(|team| team == name).map(|team| team as TeamId))
        };
        // A line with no rovers is for building only. If its team has no rovers either, nobody can build it.
        let spares = lines.iter().filter(|(_, line)| line.count == 0);
        let spares = spares.filter_map(|(design, line)| match team_of(line) {
            Some(team) => Some((*design, Builders::Team(team?))),
            None => Some((*design, Builders::Entered)),
        });
        let mut buildable: HashMap<Name, HashMap<_, _>> = HashMap::new();
        let stems: Vec<Name> =
            self.builds.iter().map(|build| build.brain.analysis.sources.root().location.stem().into()).collect();
        for (design, team) in
            self.members.iter().map(|member| (member.design, Builders::Team(member.team))).chain(spares)
        {
            let own = self.builds[design].design();
            for name in own.rover().iter().flat_map(|rover| &rover.was).chain([&own.name]) {
                buildable.entry(name.clone()).or_default().entry(team).or_insert(design);
            }
            buildable.entry(stems[design].clone()).or_default().insert(team, design);
        }
        self.buildable = buildable;
    }

    pub fn scenario(&self) -> &Scenario {
        self.referee.analysis.design().scenario().expect("`prepare` accepts only scenarios")
    }

    pub fn location(&self) -> &Location {
        &self.referee.analysis.sources.root().location
    }

    /// The opponent that a line of the line-up is, unless the player entered it.
    pub fn opponent(&self, line: usize) -> Option<&Opponent> {
        Some(&self.scenario().opponents[*self.opponents.get(line.checked_sub(self.entrants.len())?)?])
    }

    /// The resources that a rover of this design leaves, unless it was built.
    pub(super) fn salvage(&self, design: usize) -> u32 {
        (self.builds[design].cost as f32 * self.scenario().salvage) as u32
    }

    pub fn suitable_threads(&self) -> usize {
        if self.members.len() >= ROVERS_WORTH_THREADS { machine::cores().min(limits::THREADS) } else { 1 }
    }

    /// Parts in all rovers, with LSIs flattened.
    pub fn components(&self) -> u64 {
        self.members.iter().map(|member| self.builds[member.design].components as u64).sum()
    }
}

impl BuildableDesigns for Setup {
    fn design(&self, team: TeamId, name: &str) -> Option<(usize, u64)> {
        let by_team = self.buildable.get(name)?;
        let shared = || if team < self.first_opponent { by_team.get(&Builders::Entered) } else { None };
        let design = *by_team.get(&Builders::Team(team)).or_else(shared)?;
        Some((design, self.builds[design].cost))
    }
}

fn check_memory(builds: &[Arc<CompiledRover>], lines: &[(usize, &Entrant)]) -> Result<(), Diagnostic> {
    let total = |each: &dyn Fn(&CompiledRover) -> u64| {
        lines.iter().fold(0u64, |sum, (design, line)| {
            sum.saturating_add(each(&builds[*design]).saturating_mul(line.count.into()))
        })
    };
    let bytes = total(&CompiledRover::bytes);
    // The other half is for checkpoints, shots and the rest of the program.
    let allowed = || (machine::memory_bytes() / 2).max(limits::SURE_MATCH_BYTES);
    let rovers = total(&|_| 1);
    let components = total(&|build| build.components as u64);
    if bytes <= limits::SURE_MATCH_BYTES || bytes <= allowed() {
        if rovers > limits::ROVERS {
            return Err(Diagnostic::error(format!("a match has at most {} rovers, not {rovers}", limits::ROVERS)));
        }
        return Ok(());
    }
    let message = format!("there is not enough memory for {rovers} rovers with {components} components in all");
    Err(Diagnostic::error(message).help(format!(
        "they need about {} MB, and here a match may take {} MB, half of the memory",
        bytes >> 20,
        allowed() >> 20
    )))
}
