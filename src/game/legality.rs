//! The one rule of what is legal, for the window, the commands, tournaments and progress.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::{CompiledRover, Game, ScenarioLimits, Setup};
use crate::base::{Name, TeamId, counted};
use crate::wiring::Work;
use crate::world::Rig;

/// Which limit a [`Violation`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Count,
    Budget,
    Hardware,
    Work,
    /// A mission is played before the one that it follows.
    Campaign,
    /// A challenge is played by more teams than one.
    Teams,
}

/// One limit that one team breaks. Its match still runs, and doesn't count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Violation {
    pub team: Name,
    pub rule: Rule,
    pub cause: String,
}

/// The chassis and each piece of hardware, with its digest and whether `limits` allows its kind.
fn pieces<'a>(rig: &'a Rig, limits: &'a ScenarioLimits) -> impl Iterator<Item = (&'a Name, u64, bool)> {
    let parts = rig.mounts.iter().map(|mount| &mount.component);
    let parts =
        parts.filter_map(|part| Some((&part.kind, part.hardware.as_ref()?.digest, limits.allows_hardware(part))));
    std::iter::once((&rig.chassis.name, rig.chassis.digest(), limits.allows_chassis(&rig.chassis))).chain(parts)
}

/// What a side costs that fields so many of each design.
pub fn side_cost(side: &[(&CompiledRover, u32)]) -> u64 {
    side.iter().fold(0, |sum, (build, count)| sum.saturating_add(build.cost * u64::from(*count)))
}

impl ScenarioLimits {
    /// What one side breaks, said of `subject`. It fields so many of each design, and with a count of 0 may build it.
    pub fn judge(&self, subject: &str, side: &[(&CompiledRover, u32)]) -> Vec<(Rule, String)> {
        let size: u64 = side.iter().map(|(_, count)| u64::from(*count)).sum();
        let cost = side_cost(side);
        let mut broken = IndexSet::new();
        if let Some([fewest, most]) = self.rovers
            && !(u64::from(fewest)..=u64::from(most)).contains(&size)
        {
            let wanted = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
            let size = counted(size as usize, "rover");
            broken.insert((Rule::Count, format!("{subject} has {size}, and the scenario is for {wanted}")));
        }
        if let Some(budget) = self.funds()
            && cost > budget
        {
            broken.insert((Rule::Budget, format!("{subject} costs {cost}, and the budget is {budget}")));
        }
        for (build, _) in side {
            broken.extend(self.judge_design(&build.design().name, &build.rig, build.work));
        }
        broken.into_iter().collect()
    }

    /// The part of [`Self::judge`] that looks at one design alone.
    pub fn judge_design(&self, name: &str, rig: &Rig, work: Work) -> IndexSet<(Rule, String)> {
        let mut broken = IndexSet::new();
        for (kind, digest, is_allowed) in pieces(rig, self) {
            let cause = match self.legal_hardware.as_ref().map(|legal| legal.get(kind)) {
                Some(None) => "is neither stock nor the scenario's own",
                Some(Some(&legal)) if legal != digest => "has been altered, so it is not allowed",
                _ if !is_allowed => "is not allowed here",
                _ => continue,
            };
            broken.insert((Rule::Hardware, format!("`{kind}` {cause}")));
        }
        let Some(limit) = self.work else { return broken };
        if work.units > limit.units {
            let (own, most) = (work.units, limit.units);
            broken.insert((Rule::Work, format!("the work of {name} is {own} a tick, and the limit is {most}")));
        }
        if work.bytes > limit.bytes {
            let (own, most) = (work.memory(), limit.memory());
            broken.insert((Rule::Work, format!("the wiring of {name} keeps {own}, and the limit is {most}")));
        }
        broken
    }
}

impl Setup {
    /// What each entered team breaks. Clones that fight for themselves are alike, so the first stands for them all.
    pub fn violations(&self) -> Vec<Violation> {
        if let Some(recorded) = &self.recorded_violations {
            return recorded.clone();
        }
        let mut violations = Vec::new();
        for (team, side) in self.entered_sides() {
            let is_players = team == Self::PLAYER && !self.has_rivals;
            let mut broken = self.terms.judge(if is_players { "your side" } else { "it" }, &side);
            if team == Self::PLAYER {
                broken.extend(self.spoilt_challenge());
            }
            let team = &self.teams[team as usize];
            violations.extend(broken.into_iter().map(|(rule, cause)| Violation { team: team.clone(), rule, cause }));
        }
        violations
    }

    /// For each entered team, how many it fields of each design.
    fn entered_sides(&self) -> IndexMap<TeamId, Vec<(&CompiledRover, u32)>> {
        let mut sides: IndexMap<TeamId, Vec<_>> = IndexMap::new();
        for (line, entrant) in self.entrants.iter().enumerate().filter(|(_, entrant)| entrant.count > 0) {
            let first = &self.members[self.members.partition_point(|member| member.line < line)];
            let count = if entrant.team.is_some() || self.scenario().challenge { entrant.count } else { 1 };
            sides.entry(first.team).or_default().push((&*self.builds[first.design], count));
        }
        for spare in self.entrants.iter().filter(|entrant| entrant.count == 0) {
            let Some(build) = self.builds.iter().find(|build| *build.location() == spare.location) else { continue };
            for (&team, side) in &mut sides {
                if spare.team.as_ref().is_none_or(|own| *own == self.teams[team as usize]) {
                    side.push((build, 0));
                }
            }
        }
        sides
    }

    /// What makes the player's task another than the scenario set, whatever the player's own rovers are.
    fn spoilt_challenge(&self) -> IndexSet<(Rule, String)> {
        let mut broken = IndexSet::new();
        if self.terms.is_locked
            && let Some((_, mission)) = &self.terms.follows
        {
            broken.insert((Rule::Campaign, format!("{mission} comes first")));
        }
        if self.scenario().challenge && !self.is_versus && self.entered_sides().len() > 1 {
            broken.insert((Rule::Teams, "a challenge is for one team of yours".to_owned()));
        }
        let Some(legal) = &self.terms.legal_hardware else { return broken };
        let opponents: Vec<_> = self.opponents.iter().map(|&index| &self.cast[index]).collect();
        for build in self.builds.iter().filter(|build| opponents.contains(&build.location())) {
            for (kind, digest, _) in pieces(&build.rig, &self.terms) {
                if legal.get(kind).is_some_and(|&legal| legal != digest) {
                    broken.insert((Rule::Hardware, format!("`{kind}`, which an opponent has, has been altered")));
                }
            }
        }
        broken
    }

    /// Each violation in words, with its team unless that is the player's alone.
    pub fn broken_rules(&self) -> Vec<String> {
        let spelled = |Violation { team, cause, .. }| {
            if self.has_rivals || team != self.teams[Self::PLAYER as usize] {
                format!("{team}: {cause}")
            } else {
                cause
            }
        };
        self.violations().into_iter().map(spelled).collect()
    }
}

impl Game {
    /// Whether the player's side has won, against the scenario's own opponents and within its limits.
    pub fn is_completed(&self) -> bool {
        let (setup, state) = (self.setup(), self.state());
        if let Some(recording) = &self.recording {
            return state.verdict.is_some() && recording.summary().completed;
        }
        state.verdict == Some(super::Verdict::Won(Setup::PLAYER))
            && !state.is_tampered_with
            && !setup.opponents_sit_out
            && !setup.is_versus
            && setup.violations().iter().all(|violation| violation.team != setup.teams[Setup::PLAYER as usize])
    }
}
