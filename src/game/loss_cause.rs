//! Why the player's side did not win a match.

use std::collections::BTreeMap;
use std::fmt;

use super::{DamageSource, Game, Setup, Verdict};
use crate::base::Name;

/// The one cause to which a match that was not won is put down.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LossCause {
    /// The name of the design that destroyed most of the side.
    Enemy(Name),
    /// Any source but the enemy.
    Accident(DamageSource),
    Stuck,
    Overheated,
    /// The match had not ended when it was stopped.
    OutOfTime,
    /// What the referee said as it ended the match.
    Message(Name),
    /// The referee ended it with no message. The first has the team that won.
    Beaten(Name),
    Draw,
    Failed,
    /// The arena had no room for the rovers.
    NoStart,
}

impl fmt::Display for LossCause {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Enemy(design) => write!(out, "Destroyed by {design}"),
            Self::Accident(source) => out.write_str(source.title()),
            Self::Stuck => out.write_str("Stuck for most of the match"),
            Self::Overheated => out.write_str("Overheated for much of the match"),
            Self::OutOfTime => out.write_str("Out of time"),
            Self::Message(text) => out.write_str(text),
            Self::Beaten(team) => write!(out, "The referee ruled for {team}"),
            Self::Draw => out.write_str("The referee ruled a draw"),
            Self::Failed => out.write_str("The referee ruled it lost"),
            Self::NoStart => out.write_str("No room to start"),
        }
    }
}

impl Game {
    /// `None` if the player's side has won.
    pub fn loss_cause(&self) -> Option<LossCause> {
        if self.state().verdict == Some(Verdict::Won(Setup::PLAYER)) {
            return None;
        }
        let figures = self.team_figures().swap_remove(Setup::PLAYER as usize);
        if figures.share_stuck() > 0.5 {
            return Some(LossCause::Stuck);
        }
        let destroyer = self.main_destroyer();
        if let Some(LossCause::Accident(_)) = destroyer {
            return destroyer;
        }
        // The enemy may only have finished what the side began.
        if destroyer.is_some()
            && let Some((source, share)) = figures.worst_accident()
            && share > 0.5
        {
            return Some(LossCause::Accident(source));
        }
        if figures.share_overheated() > 1.0 / 3.0 {
            return Some(LossCause::Overheated);
        }
        destroyer.or_else(|| Some(self.ruling()))
    }

    /// If the player's side is wiped out: what destroyed most of it, or of those that are level, the latest.
    fn main_destroyer(&self) -> Option<LossCause> {
        let state = self.state();
        // Each with its count and its last tick.
        let mut causes: BTreeMap<LossCause, (u32, u32)> = BTreeMap::new();
        for rover in state.rovers.iter().filter(|rover| rover.member.team == Setup::PLAYER) {
            // Where rovers respawn, being destroyed doesn't lose the match.
            if rover.is_running() || rover.record.deaths > 1 {
                return None;
            }
            let Some((tick, destroyer)) = rover.figures.destruction else { continue };
            let cause = match destroyer.rover.and_then(|id| state.rovers.get(id as usize)) {
                Some(enemy) if destroyer.cause == DamageSource::Enemy => {
                    LossCause::Enemy(self.setup().builds[enemy.member.design].design().name.clone())
                }
                _ => LossCause::Accident(destroyer.cause),
            };
            let (count, last) = causes.entry(cause).or_default();
            *count += 1;
            *last = tick.max(*last);
        }
        causes.into_iter().max_by_key(|(_, weight)| *weight).map(|(cause, _)| cause)
    }

    fn ruling(&self) -> LossCause {
        let Some(verdict) = self.state().verdict else { return LossCause::OutOfTime };
        if let Some(text) = self.state().closing_message() {
            return LossCause::Message(text.clone());
        }
        match verdict {
            Verdict::Won(team) => LossCause::Beaten(self.setup().teams[team as usize].clone()),
            Verdict::Draw => LossCause::Draw,
            Verdict::Failed => LossCause::Failed,
        }
    }
}
