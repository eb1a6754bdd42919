//! Rovers that are built during a match.

use super::{Member, RoverState, Setup, State};
use crate::base::{RoverId, TeamId, limits};
use crate::parts::BuildOrder;
use crate::world::{BuildProgress, BuildRefusal, Events, Placement};

impl State {
    pub(super) fn start_building(
        &mut self,
        setup: &Setup,
        orders: &[BuildOrder],
        refusals: &mut Vec<(RoverId, BuildRefusal)>,
    ) {
        refusals.clear();
        let before = self.rovers.len();
        for &order in orders {
            let started = self.try_to_start(setup, order);
            refusals.extend(started.err().map(|refusal| (order.builder, refusal)));
            let progress = if started.is_ok() { BuildProgress::Started } else { BuildProgress::Failed };
            self.rovers[order.builder as usize].hardware_state.build_events.push((order.mount, progress));
        }
        if self.rovers.len() > before {
            self.world.reindex();
        }
    }

    pub(super) fn has_room(&self, setup: &Setup) -> bool {
        self.rovers.len() < setup.members.len() + limits::BUILT_ROVERS && self.built_bytes < limits::BUILT_BYTES
    }

    /// Adds a whole rover, which first runs in the tick `from`.
    pub(super) fn add_rover(&mut self, setup: &Setup, design: usize, team: TeamId, place: Placement, from: u32) {
        let build = &setup.builds[design];
        self.world.add(build.rig.clone(), team, place, setup.salvage(design));
        self.world.reindex();
        let member = self.add_member(setup, design, team, usize::MAX);
        self.rovers.push(RoverState { started_at: from, ..RoverState::new(member, build) });
    }

    /// Enrols the rover that is added next.
    pub(super) fn add_member(&mut self, setup: &Setup, design: usize, team: TeamId, line: usize) -> Member {
        let name = format!("{}#{}", setup.builds[design].design().name, self.rovers.len()).into();
        self.team_sizes[team as usize] += 1;
        self.built_bytes += setup.builds[design].bytes();
        Member { name, design, team, index: self.team_sizes[team as usize] - 1, line }
    }

    fn try_to_start(&mut self, setup: &Setup, order: BuildOrder) -> Result<(), BuildRefusal> {
        let design = order.design.ok_or(BuildRefusal::NoSuchDesign)?;
        if !self.has_room(setup) {
            return Err(BuildRefusal::TooManyRovers);
        }
        let build = &setup.builds[design];
        let &Member { team, line, .. } = &self.rovers[order.builder as usize].member;
        self.world.start_building(order.builder, &build.rig, build.cost)?;
        let member = self.add_member(setup, design, team, line);
        let builder = Some((order.builder, order.mount));
        self.rovers.push(RoverState {
            builder,
            was_built: true,
            started_at: self.tick,
            ..RoverState::new(member, build)
        });
        Ok(())
    }

    /// Starts the rovers that have been healed to full, and tells each constructor how its work has ended.
    pub(super) fn finish_building(&mut self, events: &Events) {
        let finished = events.finished.iter().map(|&id| (id, BuildProgress::Finished));
        for (id, progress) in finished.chain(events.kills.iter().map(|kill| (kill.target, BuildProgress::Failed))) {
            let rover = &mut self.rovers[id as usize];
            let Some((builder, mount)) = rover.builder.take() else { continue };
            let begun_at = std::mem::replace(&mut rover.started_at, self.tick + 1);
            if progress == BuildProgress::Failed {
                // Builds can fail without end, so what it would have remembered is freed.
                rover.memory = Default::default();
            }
            // A builder that has respawned since may be busy with another.
            let builder = &mut self.rovers[builder as usize];
            builder.hardware_state.build_events.extend((builder.started_at <= begun_at).then_some((mount, progress)));
        }
    }
}
