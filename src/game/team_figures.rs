//! A team's figures added up, and what they say in a sentence.

use std::collections::BTreeMap;

use super::{DamageSource, Game};
use crate::base::{TICKS_PER_SECOND, counted};

/// Less than this share of a team's lost health, or of its time, is not worth a sentence.
const TELLING_SHARE: f64 = 0.1;

/// The [`RoverFigures`](super::RoverFigures) of one team's rovers, added up.
#[derive(Clone, Debug, Default)]
pub struct TeamFigures {
    health_lost: BTreeMap<DamageSource, f64>,
    shots: u64,
    hits: u64,
    ticks_running: u64,
    ticks_stuck: u64,
    ticks_overheated: u64,
}

impl Game {
    /// By team.
    pub fn team_figures(&self) -> Vec<TeamFigures> {
        let state = self.state();
        let mut teams = vec![TeamFigures::default(); state.team_sizes.len()];
        for rover in &state.rovers {
            let (team, figures) = (&mut teams[rover.member.team as usize], &rover.figures);
            for tally in &figures.damage {
                *team.health_lost.entry(tally.source).or_default() += tally.health;
            }
            team.shots += u64::from(rover.record.shots);
            team.hits += u64::from(figures.hits);
            team.ticks_stuck += u64::from(figures.stuck.total);
            team.ticks_overheated += u64::from(figures.overheated.total);
            team.ticks_running += u64::from(figures.ticks_lived);
            if rover.is_running() {
                team.ticks_running += u64::from(state.tick.saturating_sub(rover.started_at));
            }
        }
        teams
    }
}

impl TeamFigures {
    fn all_health_lost(&self) -> f64 {
        self.health_lost.values().sum()
    }

    /// Of all but the enemy, the source that has taken the most health, with its share of all that was lost.
    pub(super) fn worst_accident(&self) -> Option<(DamageSource, f64)> {
        let accidents = self.health_lost.iter().filter(|(source, _)| **source != DamageSource::Enemy);
        let (source, health) = accidents.max_by(|a, b| a.1.total_cmp(b.1))?;
        Some((*source, health / self.all_health_lost()))
    }

    fn share_of_time(&self, ticks: u64) -> f64 {
        ticks as f64 / self.ticks_running.max(1) as f64
    }

    pub(super) fn share_stuck(&self) -> f64 {
        self.share_of_time(self.ticks_stuck)
    }

    pub(super) fn share_overheated(&self) -> f64 {
        self.share_of_time(self.ticks_overheated)
    }

    /// What something other than the enemy has cost the team, if that matters. `team` is what to call it.
    pub fn accident_sentence(&self, team: &str) -> Option<String> {
        let (source, share) = self.worst_accident()?;
        let (health, all) = (self.health_lost[&source], self.all_health_lost());
        (share >= TELLING_SHARE && health >= 1.0)
            .then(|| format!("{} cost {team} {health:.0} of the {all:.0} health that it lost.", source.title()))
    }

    /// The one thing that says most about how the team did. `None` if nothing happened to it.
    pub fn telling_sentence(&self, team: &str) -> Option<String> {
        let accident_share = self.worst_accident().map_or(0.0, |(_, share)| share);
        let (condition, ticks) = if self.ticks_overheated > self.ticks_stuck {
            ("overheated", self.ticks_overheated)
        } else {
            ("stuck", self.ticks_stuck)
        };
        let time_share = self.share_of_time(ticks);
        let time = (time_share >= TELLING_SHARE).then(|| {
            let seconds = ticks as f64 / f64::from(TICKS_PER_SECOND);
            format!("For {:.0}% of its time, {seconds:.0} s in all, {team} was {condition}.", 100.0 * time_share)
        });
        let accident = self.accident_sentence(team);
        let trouble = if time_share > accident_share { time.or(accident) } else { accident.or(time) };
        trouble.or_else(|| self.shooting_sentence(team))
    }

    fn shooting_sentence(&self, team: &str) -> Option<String> {
        if self.shots > 0 {
            let shots = counted(self.shots as usize, "shot");
            return Some(format!("Of the {shots} that {team} fired, {} hit an enemy.", self.hits));
        }
        let health = self.health_lost.get(&DamageSource::Enemy)?;
        Some(format!("Enemy fire cost {team} {health:.0} health, and it fired no shot."))
    }
}
