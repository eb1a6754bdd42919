//! Shows a recording as a match: each step sets the state from the frames, and nothing is simulated.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::frame::{RoverFrame, Signs};
use super::{RecordedFrame, Recording};
use crate::base::{NodeId, RoverId, TICK_SECONDS, math};
use crate::game::{Game, RoverState, Setup, State, Verdict};
use crate::world::{DamageCause, Events, Hit, Placement, World};

impl Game {
    /// The recorded match at its first tick. `setup` gives the rovers their looks and names, and needs no wiring.
    /// `None` if the two are not of one match.
    pub fn from_recording(setup: Arc<Setup>, recording: Recording) -> Option<Self> {
        if !recording.fits(&setup) {
            return None;
        }
        let mut world = World::new(recording.scenery.terrain(&setup)?, setup.members.len());
        for member in &setup.members {
            let id = world.add(setup.builds[member.design].rig.clone(), member.team, Placement::default(), 0);
            // It stays out of sight unless the recording has it.
            world.body_mut(id).health = 0.0;
        }
        let mut state = State::new(&setup, world);
        recording.show(&setup, &mut state, &mut Events::default());
        let mut game = Self::at(setup, recording.summary.seed, state, Default::default());
        game.recording = Some(Arc::new(recording));
        Some(game)
    }
}

impl Recording {
    /// Whether `setup` has all the designs, teams and zones that it names.
    fn fits(&self, setup: &Setup) -> bool {
        let teams = setup.teams.len();
        let zones = setup.scenario().arena.zones.len();
        let fits = |frame: &RecordedFrame| {
            frame.rovers().all(|rover| rover.design < setup.builds.len() && (rover.team as usize) < teams)
                && frame.signs.scores.keys().all(|&team| (team as usize) < teams)
                && frame.signs.lights.keys().all(|&zone| zone < zones)
        };
        self.frames.iter().all(fits)
            && !matches!(self.verdict, Some(Verdict::Won(team)) if team as usize >= teams)
            && !self
                .kills
                .iter()
                .any(|kill| matches!(kill.cause, DamageCause::Hazard { zone: Some(zone), .. } if zone >= zones))
    }

    /// Moves `state` on by a tick. Past the last frame, everything stands still.
    pub(in crate::game) fn step(&self, setup: &Setup, state: &mut State, events: &mut Events) {
        events.clear();
        state.tick += 1;
        self.show(setup, state, events);
        state.world.set_shots(self.action.shots_at(state.tick, &state.world));
        events.effects.extend(self.action.effects_at(state.tick));
        let kills = self.kills[self.kills.partition_point(|kill| kill.tick < state.tick)..].iter();
        for kill in kills.take_while(|kill| kill.tick == state.tick) {
            if (kill.target.max(kill.by) as usize) < state.rovers.len() {
                let mut hit = Hit::without_attacker(kill.target, kill.cause, 0.0);
                hit.by = kill.by;
                events.kills.push(hit);
            }
        }
    }

    fn show(&self, setup: &Setup, state: &mut State, events: &mut Events) {
        let tick = state.tick;
        let passed = self.frames.partition_point(|frame| frame.tick() <= tick);
        let before = &self.frames[passed - 1];
        let after = self.frames.get(passed).unwrap_or(before);
        let share = (tick - before.tick()) as f32 / (after.tick() - before.tick()).max(1) as f32;
        for (id, (before, after)) in before.rovers().zip(after.rovers()).enumerate() {
            if id == state.rovers.len() {
                add_rover(setup, state, &before);
            }
            // Between two frames a rover may have been destroyed, or have started anew somewhere else.
            let is_new_life = after.started_at != before.started_at;
            let has_changed =
                after.destroyed_at.is_some_and(|then| then < tick) || (is_new_life && after.started_at <= tick);
            let (from, to) = match (has_changed, is_new_life) {
                (true, _) => (after, after),
                (false, true) => (before, before),
                (false, false) => (before, after),
            };
            show_rover(state, id as RoverId, [from, to], share, events);
        }
        state.world.set_loot(before.loot(state.rovers.len()).collect());
        show_signs(state, &before.signs);
        for (rover, figures) in state.rovers.iter_mut().zip(self.figures_at(tick)) {
            rover.figures.clone_from(figures);
        }
        if tick == self.summary.ticks {
            state.verdict = self.verdict;
        }
    }
}

fn add_rover(setup: &Setup, state: &mut State, seen: &RoverFrame) {
    let build = &setup.builds[seen.design];
    let id =
        state.world.add(build.rig.clone(), seen.team, Placement { position: seen.position, heading: seen.heading }, 0);
    state.world.body_mut(id).health = seen.health;
    let member = state.add_member(setup, seen.design, seen.team, usize::MAX);
    state.rovers.push(RoverState::new(member, build));
}

fn show_rover(state: &mut State, id: RoverId, [from, to]: [RoverFrame; 2], share: f32, events: &mut Events) {
    let seen = from.toward(&to, share);
    let rover = &mut state.rovers[id as usize];
    let body = state.world.body_mut(id);
    let was_alive = body.is_alive();
    if seen.health < body.health {
        events.hits.push(Hit::without_attacker(id, DamageCause::Weapon, body.health - seen.health));
    }
    let moved =
        if was_alive && rover.started_at == seen.started_at { seen.position - body.position } else { Vec3::ZERO };
    body.velocity = Vec2::new(moved.x, moved.y) / TICK_SECONDS;
    body.place(Placement { position: seen.position, heading: seen.heading }, seen.tilt);
    body.health = seen.health.min(body.rig.health);
    body.cargo = seen.cargo;
    body.set_finished(seen.is_finished);
    if was_alive && !body.is_alive() {
        events.effects.push(body.wreck());
    }

    rover.started_at = seen.started_at;
    rover.destroyed_at = seen.destroyed_at;
    rover.was_built = seen.was_built;
    rover.record = seen.record;
    // Who is building it is not recorded, only that somebody is.
    rover.builder = (!seen.is_finished && body.is_alive()).then_some((id, 0));
    for (pose, mut new) in rover.hardware_state.poses.iter_mut().zip(from.poses_toward(&to, share)) {
        new.swung = math::wrap_degrees_f32(new.yaw - pose.yaw);
        *pose = new;
    }
}

fn show_signs(state: &mut State, signs: &Signs) {
    state.board.scores.clone_from(&signs.scores);
    state.board.lights.clone_from(&signs.lights);
    state.board.objectives = NodeId::enumerate(signs.objectives.iter().cloned()).collect();
    state.last_word = signs.last_word.clone().filter(|(said_at, _)| *said_at <= state.tick);
    for (index, &(openness, is_locked)) in signs.doors.iter().enumerate() {
        state.world.set_door(index, openness.clamp(0.0, 1.0), is_locked);
    }
}
