//! The places of the teams and of the rovers, as a match ends.

use std::cmp::Ordering;

use super::{Game, RoverState, Setup, Verdict};

/// How well a team has done. The fields decide in this order, and more is better.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Showing {
    verdict: i8,
    score: Option<f64>,
    /// The tick on which its last rover was destroyed, or the last of all if one is left.
    lasted: u32,
    /// The share of its health that is left. It doesn't part those that the referee has called level.
    health: f32,
}

impl Game {
    /// By team, from 1, with `None` for a team that has had no rover. Teams that are level share the better place.
    pub fn places(&self) -> Vec<Option<u32>> {
        let state = self.state();
        let mut showings = vec![Showing::default(); state.team_sizes.len()];
        let mut full_health = vec![0.0; showings.len()];
        for (body, rover) in state.world.bodies().iter().zip(&state.rovers).filter(|(body, _)| body.is_finished()) {
            let own = &mut showings[body.team as usize];
            own.lasted = own.lasted.max(lasted(rover));
            own.health += body.health;
            full_health[body.team as usize] += body.rig.health;
        }
        let has_winner = matches!(state.verdict, Some(Verdict::Won(_)));
        for ((team, own), full) in (0..).zip(&mut showings).zip(full_health) {
            own.health = if has_winner && full > 0.0 { own.health / full } else { 0.0 };
            own.score = state.board.scores.get(&team).copied();
            own.verdict = match state.verdict {
                Some(Verdict::Won(winner)) if winner == team => 1,
                Some(Verdict::Failed) if team == Setup::PLAYER => -1,
                _ => 0,
            };
        }
        let fielded: Vec<Showing> = self.fielded_teams().map(|team| showings[team as usize]).collect();
        let mut places = vec![None; showings.len()];
        for (team, place) in self.fielded_teams().zip(places_by(&fielded)) {
            places[team as usize] = Some(place);
        }
        places
    }

    /// By rover, from 1: those that are left, and then the later destroyed.
    pub fn rover_places(&self) -> Vec<u32> {
        places_by(&self.state().rovers.iter().map(lasted).collect::<Vec<_>>())
    }
}

/// The tick on which it was destroyed, or the last of all if it is left.
fn lasted(rover: &RoverState) -> u32 {
    rover.destroyed_at.unwrap_or(u32::MAX)
}

/// The place of each result, from 1 for the greatest. Those that are level share the better place.
fn places_by<T: PartialOrd>(results: &[T]) -> Vec<u32> {
    let mut order: Vec<usize> = (0..results.len()).collect();
    order.sort_by(|&a, &b| results[b].partial_cmp(&results[a]).unwrap_or(Ordering::Equal));
    let mut places = vec![0; results.len()];
    let mut ahead = 0;
    for level in order.chunk_by(|&a, &b| results[a] == results[b]) {
        for &index in level {
            places[index] = ahead + 1;
        }
        ahead += level.len() as u32;
    }
    places
}
