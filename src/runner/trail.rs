//! Where the player's rovers have been, kept so that the next run can show it as a ghost.

use glam::Vec3;

use crate::game::{Game, Setup};

pub const TICKS_APART: u32 = 3;
const MOST_ROVERS: usize = 8;
const MOST_POINTS: usize = 12_000;

/// A path for each of the first rovers on the player's side.
#[derive(Default)]
pub struct Trail(pub Vec<Vec<Vec3>>);

impl Trail {
    /// Takes in the tick that `game` has just played for the first time.
    pub fn note(&mut self, game: &Game) {
        let tick = game.state().tick - 1;
        let members = &game.setup().members;
        let index = (tick / TICKS_APART) as usize;
        if tick.is_multiple_of(TICKS_APART) && index < MOST_POINTS {
            self.0.resize_with(
                members.iter().take(MOST_ROVERS).take_while(|member| member.team == Setup::PLAYER).count(),
                Vec::new,
            );
            for (path, body) in self.0.iter_mut().zip(game.state().world.bodies()) {
                path.truncate(index);
                path.push(body.position);
            }
        }
    }
}
