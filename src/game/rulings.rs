//! Runs the referee, and carries out what it rules.

use super::places::SpawnPlacer;
use super::worker::TickWorker;
use super::{Game, REFEREE_STREAM, RESPAWN_STREAM, SPAWN_STREAM, State, Verdict, Watched};
use crate::base::{Random, RoverId, TeamId, limits};
use crate::parts::{Host, HostRole, Identity, RefereeCommand, RefereeContext};
use crate::world::{HardwareState, Placement};

/// The room that loot is given, in metres.
const LOOT_RADIUS: f32 = 0.3;

impl Game {
    pub(super) fn run_referee(&mut self) {
        let State { world, tick, rovers, referee, board, keys, .. } = &mut self.state;
        world.burn_strays(*tick);
        let setup = &*self.setup;
        self.referee.begin(self.scheduler.keep_log);
        let TickWorker { scratch, commands, .. } = &mut self.referee;
        let arena = &setup.scenario().arena;
        let role = HostRole::Referee(RefereeContext {
            world,
            teams: self.dealt_names.as_ref().unwrap_or(&setup.teams_to_referee),
            arena,
            buildable: setup,
            damage_dealt: &|rover| rovers[rover as usize].record.damage_dealt,
            state: board,
        });
        let rng = Random::new(self.seed).fork(REFEREE_STREAM);
        let mut host =
            Host { tick: *tick, age: *tick, rng, identity: Identity::default(), keys: *keys, role, commands };
        if self.scheduler.watched == Some(Watched::Referee) {
            self.referee.trace = setup.referee.run_open(referee, scratch, &[], true, &mut host).map(Into::into);
        } else {
            setup.referee.run_tick(referee, scratch, &[], &mut host);
        }
        self.referee.note_faults(None);
        self.messages.clear();
        let loot = self.state.world.loot().len();
        let spawns = Random::new(self.seed).fork(SPAWN_STREAM + u64::from(self.state.tick));
        for (turn, ruling) in (0..).zip(std::mem::take(&mut self.referee.commands.rulings)) {
            self.carry_out(ruling, spawns.fork(turn));
        }
        if self.state.world.loot().len() > loot {
            self.state.world.reindex();
        }
    }

    fn carry_out(&mut self, ruling: RefereeCommand, rng: Random) {
        let (state, setup) = (&mut self.state, &*self.setup);
        let free_place = |state: &State, radius: f32, zone: Option<usize>| {
            SpawnPlacer::new(&state.world).place(
                &state.world,
                radius,
                zone.map(|zone| &setup.scenario().arena.zones[zone]),
                rng,
            )
        };
        match ruling {
            RefereeCommand::Win(team) => {
                let verdict = team.map_or(Verdict::Draw, Verdict::Won);
                state.verdict = Some(match state.verdict {
                    // The order of the referee's parts must not favour a side.
                    Some(earlier) if setup.is_versus && earlier != verdict => Verdict::Draw,
                    earlier => earlier.unwrap_or(verdict),
                });
            }
            RefereeCommand::Lose => {
                state.verdict = Some(if setup.has_rivals { Verdict::Draw } else { Verdict::Failed })
            }
            RefereeCommand::Message(text) if text.is_empty() => state.last_word = None,
            RefereeCommand::Message(text) => {
                state.last_word = Some((state.tick, text.clone()));
                self.messages.push(text);
            }
            RefereeCommand::Respawn { after, team, zone } => self.respawn(after, team, zone),
            RefereeCommand::SpawnRover { design, team, zone, heading } => {
                let build = &setup.builds[design];
                if state.has_room(setup)
                    && let Some(place) = free_place(state, build.rig.radius, zone)
                {
                    state.add_rover(setup, design, team, Placement { heading, ..place }, state.tick + 1);
                }
            }
            RefereeCommand::SpawnLoot { kind, amount, zone } => {
                if state.world.loot().len() < limits::LOOT
                    && let Some(place) = free_place(state, LOOT_RADIUS, zone)
                {
                    state.world.add_loot(kind, place.position, amount);
                }
            }
            RefereeCommand::Lock { door, is_locked } => state.world.lock_doors(door, is_locked),
            RefereeCommand::Harm { rover, cause, damage } => state.world.harm(rover, cause, damage),
            RefereeCommand::Broadcast(message) => state.world.broadcast(message),
        }
    }

    fn respawn(&mut self, after: u32, team: Option<TeamId>, zone: Option<usize>) {
        let State { world, rovers, tick, .. } = &mut self.state;
        let zone = zone.map(|zone| &self.setup.scenario().arena.zones[zone]);
        // One that was built has given back its resources, and would be new for nothing.
        let due = (0..).zip(&rovers[..self.setup.members.len()]).filter(|(_, rover)| {
            rover.destroyed_at.is_some_and(|then| *tick - then >= after)
                && team.is_none_or(|team| team == rover.member.team)
        });
        let mut placer = SpawnPlacer::new(world);
        let rng = Random::new(self.seed).fork(RESPAWN_STREAM + u64::from(*tick));
        let place = |(id, _): (RoverId, _)| {
            Some((id, placer.place(world, world.body(id).rig.radius, zone, rng.fork(id.into()))?))
        };
        let placed: Vec<_> = due.filter_map(place).collect();
        world.respawn(&placed);
        for (id, _) in placed {
            let rover = &mut rovers[id as usize];
            let build = &self.setup.builds[rover.member.design];
            rover.memory.restart(build.brain.program());
            rover.hardware_state = HardwareState::new(&build.rig);
            rover.started_at = *tick + 1;
            rover.destroyed_at = None;
        }
    }
}
