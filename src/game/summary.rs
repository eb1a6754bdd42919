//! A match's result, as `run` reports it.

use serde::{Deserialize, Serialize};

use super::{DamageSource, Destroyer, Game, RoverFigures, Setup, Verdict, Violation};
use crate::base::{Name, RoverId, TeamId, Value};

/// One write to a Log part, from [`Game::log`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LogLine {
    pub tick: u32,
    /// `None` for the referee.
    pub rover: Option<RoverId>,
    pub part: String,
    pub value: Value,
}

/// The health that a rover has lost over all its lives, by who took it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DamageTaken {
    pub enemy: f64,
    pub friend: f64,
    #[serde(rename = "self")]
    pub own: f64,
    pub world: f64,
}

impl DamageTaken {
    fn of(figures: &RoverFigures) -> Self {
        Self {
            enemy: figures.health_lost(|source| source == DamageSource::Enemy),
            friend: figures.health_lost(|source| source == DamageSource::Friend),
            own: figures.health_lost(|source| source == DamageSource::Own),
            world: figures.health_lost(DamageSource::is_world),
        }
    }
}

/// One rover's line in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoverSummary {
    pub name: Name,
    pub team: Name,
    pub alive: bool,
    pub health: f32,
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub heading: f32,
    pub shots: u32,
    pub damage_dealt: f64,
    pub kills: u32,
    pub deaths: u32,
    /// Units in its accumulators.
    pub resources: u32,
    /// From [`Game::rover_places`]. Older recordings have none of the fields from here on.
    #[serde(default)]
    pub place: Option<u32>,
    /// Its shots that hit an enemy.
    #[serde(default)]
    pub hits: u32,
    #[serde(default)]
    pub damage_taken: DamageTaken,
    #[serde(default)]
    pub seconds_stuck: f64,
    #[serde(default)]
    pub seconds_overheated: f64,
    /// These two are `None` while it is alive.
    #[serde(default)]
    pub destroyed_at: Option<u32>,
    #[serde(default)]
    pub destroyed_by: Option<Destroyer>,
}

/// A team's dealings so far, in units of resources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accounts {
    pub gathered: u64,
    /// The cost of the rovers that it has finished building.
    pub built: u64,
    /// The cost of its finished rovers that have been destroyed.
    pub lost: u64,
}

/// One team's line in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TeamSummary {
    pub name: Name,
    /// From [`Game::places`].
    #[serde(default)]
    pub place: Option<u32>,
    #[serde(default)]
    pub score: Option<f64>,
    #[serde(flatten)]
    pub accounts: Accounts,
}

/// A match's result so far, as `run --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub seed: u64,
    pub ticks: u32,
    pub winner: Option<Name>,
    /// The player's side won, within the scenario's limits.
    pub completed: bool,
    #[serde(default)]
    pub violations: Vec<Violation>,
    /// The player's side's, if the referee keeps one.
    pub score: Option<f64>,
    /// The referee's last message.
    pub message: Option<Name>,
    pub state_hash: String,
    pub components: u64,
    pub rover_ticks: u64,
    pub rovers: Vec<RoverSummary>,
    pub teams: Vec<TeamSummary>,
}

impl Setup {
    /// Whether any design can hold resources.
    pub fn has_economy(&self) -> bool {
        self.builds.iter().any(|build| build.rig.capacity > 0)
    }
}

impl Game {
    /// The teams that have had a rover.
    pub fn fielded_teams(&self) -> impl Iterator<Item = TeamId> {
        (0..).zip(&self.state().team_sizes).filter(|(_, size)| **size > 0).map(|(team, _)| team)
    }

    /// By team.
    pub fn accounts(&self) -> Vec<Accounts> {
        let (setup, state) = (self.setup(), self.state());
        let mut teams = vec![Accounts::default(); setup.teams.len()];
        for (body, rover) in state.world.bodies().iter().zip(&state.rovers).filter(|(body, _)| body.is_finished()) {
            let accounts = &mut teams[body.team as usize];
            let cost = setup.builds[rover.member.design].cost;
            accounts.gathered += rover.record.gathered;
            accounts.built += if rover.was_built { cost } else { 0 };
            accounts.lost += cost * u64::from(rover.record.deaths);
        }
        teams
    }

    pub fn winner(&self) -> Option<&Name> {
        if let Some(Verdict::Won(team)) = self.state().verdict { self.setup().teams.get(team as usize) } else { None }
    }

    pub fn summary(&self) -> Summary {
        let (setup, state) = (self.setup(), self.state());
        if let Some(recording) = &self.recording
            && state.tick == recording.summary().ticks
        {
            return recording.summary().clone();
        }
        let placed = state.world.bodies().iter().zip(&state.rovers).zip(self.rover_places());
        let rovers = placed.map(|((body, rover), place)| RoverSummary {
            name: rover.member.name.clone(),
            team: setup.teams[body.team as usize].clone(),
            alive: body.is_alive(),
            health: body.health,
            x: body.position.x,
            y: body.position.y,
            z: body.position.z,
            heading: body.heading(),
            shots: rover.record.shots,
            damage_dealt: rover.record.damage_dealt,
            kills: rover.record.kills,
            deaths: rover.record.deaths,
            resources: body.cargo,
            place: Some(place),
            hits: rover.figures.hits,
            damage_taken: DamageTaken::of(&rover.figures),
            seconds_stuck: rover.figures.stuck.seconds(),
            seconds_overheated: rover.figures.overheated.seconds(),
            destroyed_at: rover.destroyed_at,
            destroyed_by: rover.destroyed_at.and(rover.figures.destruction).map(|(_, destroyer)| destroyer),
        });
        let accounts = self.accounts();
        let places = self.places();
        let team = |team: TeamId| TeamSummary {
            name: setup.teams[team as usize].clone(),
            place: places[team as usize],
            score: state.board.scores.get(&team).copied(),
            accounts: accounts[team as usize],
        };
        Summary {
            seed: self.seed(),
            ticks: state.tick,
            winner: self.winner().cloned(),
            completed: self.is_completed(),
            violations: setup.violations(),
            score: state.board.scores.get(&Setup::PLAYER).copied(),
            message: state.last_word.as_ref().map(|(_, text)| text.clone()),
            state_hash: format!("{:016x}", self.state_hash()),
            components: setup.components(),
            rover_ticks: state.rover_ticks,
            rovers: rovers.collect(),
            teams: self.fielded_teams().map(team).collect(),
        }
    }
}
