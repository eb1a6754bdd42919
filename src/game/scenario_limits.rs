//! The limits within which a win is checked off, and how a campaign passes them on.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::progress::ScenarioId;
use super::{Game, Member, Progress, Setup};
use crate::base::{Diagnostic, Name, counted, limits};
use crate::catalog::Catalog;
use crate::design::{DesignKind, Scenario};
use crate::workspace::{Library, Location};
use crate::world::Rig;

/// What the player's side must keep to for a win to count. See [`Setup::broken_rules`].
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
}

impl ScenarioLimits {
    /// With the earlier missions' parts unlocked, and nothing carried over from them.
    pub fn of(
        library: &mut Library,
        catalog: &Catalog,
        location: &Location,
        rules: &Scenario,
    ) -> Result<Self, Diagnostic> {
        let mut terms = Self { rovers: rules.rovers, budget: rules.budget, ..Self::default() };
        let mut allowed = rules.allowed.clone();
        let mut unlocked = Vec::new();
        // A replay has its terms written out, and not the missions before it.
        let follows = if matches!(location, Location::Packed(_)) { None } else { rules.follows.clone() };
        let mut later = (location.clone(), follows, rules.line("follows"));
        let mut seen = std::collections::HashSet::from([location.clone()]);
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
        Ok(terms)
    }

    pub fn carry_over(&mut self, progress: &Progress) {
        let earlier = self.earlier.as_ref().map(|mission| progress.resources_after(&progress.key(mission)));
        self.carried = earlier.flatten().unwrap_or(0);
        self.is_locked = earlier == Some(None);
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

    /// The chassis and the kinds of hardware in `rig` that are not allowed.
    pub fn barred<'a>(&self, rig: &'a Rig) -> impl Iterator<Item = &'a Name> {
        let parts = rig.mounts.iter().map(|mount| &mount.component).filter(|part| !self.allows_hardware(part));
        (!self.allows_chassis(&rig.chassis))
            .then_some(&rig.chassis.name)
            .into_iter()
            .chain(parts.map(|part| &part.kind))
    }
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

    /// The scenario's limits that the player's side breaks. The match still runs, but isn't checked off.
    pub fn broken_rules(&self) -> Vec<String> {
        let terms = &self.terms;
        let size = self.side().count();
        let cost = self.cost();
        let mut broken = Vec::new();
        if terms.is_locked
            && let Some((_, mission)) = &terms.follows
        {
            broken.push(format!("{mission} comes first"));
        }
        if let Some([fewest, most]) =
            terms.rovers.filter(|[fewest, most]| !(*fewest as usize..=*most as usize).contains(&size))
        {
            let wanted = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
            broken.push(format!("your side has {}, and the scenario is for {wanted}", counted(size, "rover")));
        }
        if let Some(budget) = terms.funds().filter(|&budget| cost > budget) {
            broken.push(format!("your side costs {cost}, and the budget is {budget}"));
        }
        let is_helped = |member: &Member| member.team != Self::PLAYER && self.opponent(member.line).is_none();
        if self.scenario().challenge && self.members.iter().any(is_helped) {
            broken.push("a challenge is for one team of yours".to_owned());
        }
        let is_entered = |design: &usize| {
            let file = &self.builds[*design].brain.analysis.sources.root().location;
            self.entrants.iter().any(|entrant| entrant.location == *file)
        };
        let designs: BTreeSet<usize> = self.side().chain(self.buildable_by(Self::PLAYER).filter(is_entered)).collect();
        let barred: IndexSet<&Name> =
            designs.iter().flat_map(|&design| terms.barred(&self.builds[design].rig)).collect();
        broken.extend(barred.iter().map(|kind| format!("`{kind}` is not allowed here")));
        broken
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
