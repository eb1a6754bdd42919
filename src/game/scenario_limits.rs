//! The limits within which a win is checked off, and how a campaign passes them on.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::progress::ScenarioId;
use super::{Game, Member, Progress, Setup};
use crate::base::{Diagnostic, Name, limits};
use crate::catalog::{Catalog, Digests};
use crate::design::{DesignKind, Scenario};
use crate::sharing::kinds_in;
use crate::wiring::Work;
use crate::workspace::{Library, Location};

/// What each side that is entered must keep to for its match to count. See [`Self::judge`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScenarioLimits {
    pub rovers: Option<[u32; 2]>,
    /// The scenario's own, without what is `carried`.
    pub budget: Option<u64>,
    /// From the mission before.
    pub carried: u64,
    /// `None` allows every kind, and every chassis.
    pub hardware: Option<IndexSet<Name>>,
    pub chassis: Option<IndexSet<Name>>,
    /// The mission before: its file's name, and its own.
    pub follows: Option<(Name, Name)>,
    /// Which file that mission is. A replay has no use for it, and must not hold the player's paths.
    #[serde(skip)]
    pub earlier: Option<ScenarioId>,
    /// That mission has not been completed.
    pub is_locked: bool,
    /// The only definitions that are legal, and the most work. A replay has neither, since it keeps its violations.
    #[serde(skip)]
    pub legal_hardware: Option<Arc<Digests>>,
    #[serde(skip)]
    pub work: Option<Work>,
}

impl ScenarioLimits {
    /// With the earlier missions' parts unlocked, and nothing carried over from them.
    pub fn of(
        library: &mut Library,
        catalog: &Catalog,
        location: &Location,
        rules: &Scenario,
    ) -> Result<Self, Diagnostic> {
        let mut terms = Self { rovers: rules.rovers, budget: rules.budget, work: Some(Work::LIMIT), ..Self::default() };
        let mut allowed = rules.allowed.clone();
        let mut unlocked = Vec::new();
        // A replay has its terms written out, and not the missions before it.
        let follows = if matches!(location, Location::Packed(_)) { None } else { rules.follows.clone() };
        let mut later = (location.clone(), follows, rules.line("follows"));
        let mut seen = HashSet::from([location.clone()]);
        while let (user, Some(name), line) = later {
            let blame = |problem: Diagnostic| problem.in_file(&user).at_line(line);
            let earlier = library.find(DesignKind::Scenario, &name, Some(&user)).map_err(blame)?;
            if !seen.insert(earlier.clone()) || seen.len() > limits::MISSIONS {
                let cause = format!("the missions follow each other in a ring, or are more than {}", limits::MISSIONS);
                return Err(blame(Diagnostic::error(cause)));
            }
            let design = library.load(&earlier, DesignKind::Scenario)?;
            let Some(mission) = design.scenario() else { break };
            terms.follows.get_or_insert((name, design.name.clone()));
            terms.earlier.get_or_insert_with(|| ScenarioId::of(&earlier, &library.workspace));
            if let Some(kinds) = &mission.allowed {
                allowed.get_or_insert_default().extend_from_slice(kinds);
            }
            unlocked.extend_from_slice(&mission.unlocks);
            later = (earlier, mission.follows.clone(), mission.line("follows"));
        }
        if let Some(allowed) = allowed {
            let limits_chassis = allowed.iter().any(|name| catalog.chassis(name).is_some());
            let (chassis, hardware): (IndexSet<_>, _) =
                allowed.into_iter().chain(unlocked).partition(|name| catalog.chassis(name).is_some());
            terms.hardware = Some(hardware);
            terms.chassis = limits_chassis.then_some(chassis);
        }
        terms.legal_hardware = Some(legal_hardware(library, catalog, location, (rules, &terms)));
        Ok(terms)
    }

    pub fn carry_over(&mut self, progress: &Progress) {
        let earlier = self.earlier.as_ref().map(|mission| progress.resources_after(&progress.key(mission)));
        self.carried = earlier.flatten().unwrap_or(0);
        self.is_locked = earlier == Some(None);
    }

    /// How many of one design make a side.
    pub fn fewest_rovers(&self) -> u32 {
        self.rovers.map_or(1, |[fewest, _]| fewest.max(1))
    }

    /// All that the player's side may cost.
    pub fn funds(&self) -> Option<u64> {
        self.budget.map(|budget| budget.saturating_add(self.carried))
    }

    pub fn allows_hardware(&self, component: &crate::catalog::Component) -> bool {
        let is_listed = self.hardware.as_ref().is_none_or(|kinds| kinds.contains(&component.kind));
        component.hardware.as_ref().is_none_or(|hardware| is_listed && !hardware.is_wild)
    }

    pub fn allows_chassis(&self, chassis: &crate::catalog::Chassis) -> bool {
        !chassis.is_wild && self.chassis.as_ref().is_none_or(|names| names.contains(&chassis.name))
    }
}

/// The digests of stock's hardware, and of the other kinds that a scenario lists or that its own rovers have.
fn legal_hardware(
    library: &mut Library,
    catalog: &Catalog,
    location: &Location,
    (rules, terms): (&Scenario, &ScenarioLimits),
) -> Arc<Digests> {
    let mut legal = catalog.stock_digests.clone();
    let mut novel = catalog.digests().filter(|(name, _)| !catalog.stock_digests.contains_key(*name)).peekable();
    if novel.peek().is_none() {
        return legal;
    }
    let mut brought: HashSet<Name> = terms.hardware.iter().chain(&terms.chassis).flatten().cloned().collect();
    for squad in rules.starter.iter().chain(&rules.solution) {
        // One that can't be read brings nothing, and is reported when it is played.
        let found = library.find(DesignKind::Rover, &squad.rover, Some(location));
        if let Ok(design) = found.and_then(|rover| library.load(&rover, DesignKind::Rover)) {
            brought.extend(kinds_in(&design));
        }
    }
    let brought = novel.filter(|(name, _)| brought.contains(*name));
    Arc::make_mut(&mut legal).extend(brought.map(|(name, digest)| (name.clone(), digest)));
    legal
}

impl Setup {
    fn side(&self) -> impl Iterator<Item = usize> {
        self.members.iter().filter(|member| self.is_players_own(member)).map(|member| member.design)
    }

    /// An ally that the scenario supplies is not.
    fn is_players_own(&self, member: &Member) -> bool {
        member.team == Self::PLAYER && self.opponent(member.line).is_none()
    }

    /// What the player's side costs at the start.
    pub fn cost(&self) -> u64 {
        self.side().map(|design| self.builds[design].cost).sum()
    }
}

impl Game {
    /// What the player would take on to the next mission: unspent funds, the survivors less their damage, and cargo.
    pub fn resources_left(&self) -> u64 {
        let (setup, state) = (self.setup(), self.state());
        let side =
            state.world.bodies().iter().zip(&state.rovers).filter(|(_, rover)| setup.is_players_own(&rover.member));
        let worth = side.map(|(body, rover)| {
            let cost = setup.builds[rover.member.design].cost as f64;
            (cost * f64::from(body.health / body.rig.health)) as u64 + u64::from(body.cargo)
        });
        worth.fold(setup.terms.funds().unwrap_or(0).saturating_sub(setup.cost()), u64::saturating_add)
    }
}
