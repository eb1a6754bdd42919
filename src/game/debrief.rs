//! A match's figures as it ended, kept so that they can be read while the match is wound back.

use super::{Game, RoverFigures, Setup};
use crate::base::{Name, RoverId, TeamId};

/// Of the player's side, and of all others together, only this many are listed: those that lost the most health.
const MOST_LISTED: usize = 100;

/// One rover's line in a [`Debrief`].
#[derive(Clone, Debug)]
pub struct DebriefRow {
    pub id: RoverId,
    pub name: Name,
    pub team: TeamId,
    pub place: u32,
    pub shots: u32,
    pub deaths: u32,
    pub figures: RoverFigures,
    /// The name of the rover that last destroyed it.
    pub destroyer: Option<Name>,
}

/// What happened to the rovers of a match, from [`Game::debrief`].
#[derive(Clone, Debug)]
pub struct Debrief {
    /// The ticks that had been played.
    pub ticks: u32,
    /// What says most about how the player's side did.
    pub sentence: Option<String>,
    /// The player's side first, and then by place.
    pub rows: Vec<DebriefRow>,
    /// How many rovers have no row.
    pub left_out: usize,
}

impl Game {
    /// `side` is what to call the player's side. `None` for a recording that has no figures for this tick.
    pub fn debrief(&self, side: &str) -> Option<Debrief> {
        let state = self.state();
        if self.recording.as_ref().is_some_and(|recording| recording.figures_at(state.tick).is_empty()) {
            return None;
        }
        let places = self.rover_places();
        let health_lost = |id: &usize| state.rovers[*id].figures.health_lost(|_| true);
        let (own, others): (Vec<usize>, Vec<usize>) =
            (0..state.rovers.len()).partition(|&id| state.rovers[id].member.team == Setup::PLAYER);
        let mut rows = Vec::new();
        for mut ids in [own, others] {
            ids.sort_by(|a, b| health_lost(b).total_cmp(&health_lost(a)));
            ids.truncate(MOST_LISTED);
            ids.sort_by_key(|&id| (places[id], id));
            rows.extend(ids.into_iter().map(|id| self.debrief_row(id, places[id])));
        }
        Some(Debrief {
            ticks: state.tick,
            sentence: self.team_figures()[Setup::PLAYER as usize].telling_sentence(side),
            left_out: state.rovers.len() - rows.len(),
            rows,
        })
    }

    fn debrief_row(&self, id: usize, place: u32) -> DebriefRow {
        let rovers = &self.state().rovers;
        let rover = &rovers[id];
        let destroyer = rover.figures.destruction.and_then(|(_, destroyer)| rovers.get(destroyer.rover? as usize));
        DebriefRow {
            id: id as RoverId,
            name: rover.member.name.clone(),
            team: rover.member.team,
            place,
            shots: rover.record.shots,
            deaths: rover.record.deaths,
            figures: rover.figures.clone(),
            destroyer: destroyer.map(|other| other.member.name.clone()),
        }
    }
}
