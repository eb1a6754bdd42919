//! What has been logged, said and done in a match, as the console lists it.

use std::collections::{HashMap, VecDeque};

use crate::base::{RoverId, TeamId, Value};
use crate::game::Game;
use crate::world::{BuildRefusal, DamageCause, Hit};

const MOST_LINES: usize = 20_000;
/// A flood of logs is cut to this many lines a tick.
const LINES_A_TICK: usize = 50;

/// Who is told of an entry under a fog of war.
#[derive(Clone, Copy)]
pub enum Audience {
    Everyone,
    Team(TeamId),
    /// The teams that have a rover of this design.
    UsersOf(usize),
    /// It is about the referee's wiring.
    NoTeam,
}

/// One line of a [`ConsoleLog`].
pub struct ConsoleLine {
    pub tick: u32,
    /// `None` for the referee, and for the console's own lines.
    pub rover: Option<RoverId>,
    pub audience: Audience,
    text: String,
    /// It names a killer of another team, who may not have been seen.
    names_enemy: bool,
}

impl ConsoleLine {
    fn new(tick: u32, audience: Audience, text: String) -> Self {
        Self { tick, rover: None, audience, text, names_enemy: false }
    }

    pub fn text_under(&self, fog: Option<TeamId>) -> &str {
        if self.names_enemy && fog.is_some() { "destroyed by an enemy" } else { &self.text }
    }
}

/// The latest lines that a match has given the console: logs, messages, deaths and faults.
#[derive(Default)]
pub struct ConsoleLog {
    /// In the order of their ticks.
    pub entries: VecDeque<ConsoleLine>,
    faults_seen: usize,
    /// By builder, with the tick that it was listed in, so that one that keeps trying is listed once.
    last_refusals: HashMap<RoverId, (u32, BuildRefusal)>,
}

fn cause_of_death(kill: &Hit, game: &Game) -> String {
    match kill.cause {
        DamageCause::Weapon if kill.by != kill.target => {
            return format!("destroyed by {}", game.state().rovers[kill.by as usize].member.name);
        }
        DamageCause::Weapon => "destroyed by its own weapon",
        DamageCause::RotorStrike => "destroyed: it touched something, and not with the side opposite its rotors",
        DamageCause::Landing => "destroyed by a hard landing",
        DamageCause::Drowning => "drowned",
        DamageCause::Decay => "collapsed into resources, unfinished",
        DamageCause::Sacrifice => "blew itself up",
        DamageCause::Hazard { zone, is_outside } => {
            match zone.and_then(|zone| game.setup().scenario().arena.zones.get(zone)) {
                Some(zone) if is_outside => return format!("destroyed by a hazard outside the zone `{}`", zone.name),
                Some(zone) => return format!("destroyed by a hazard in the zone `{}`", zone.name),
                None => "destroyed by a hazard",
            }
        }
        DamageCause::Ring => "burnt outside the ring",
        DamageCause::Ceiling => "burnt above the ceiling",
        DamageCause::Console => "destroyed from the console",
    }
    .to_owned()
}

/// Sensors work in single precision, whose last digits as a double would be noise.
fn spelled(value: &Value) -> String {
    match *value {
        Value::Number(number) if number.fract() != 0.0 && f64::from(number as f32) == number => {
            (number as f32).to_string()
        }
        _ => value.to_string(),
    }
}

impl ConsoleLog {
    /// Takes in the tick that `game` has just played for the first time.
    pub fn note(&mut self, game: &Game) {
        let tick = game.state().tick - 1;
        let member = |id: RoverId| &game.state().rovers[id as usize].member;
        let about = |id: RoverId, text: String| ConsoleLine {
            rover: Some(id),
            ..ConsoleLine::new(tick, Audience::Team(member(id).team), text)
        };
        let said = game.messages().iter().map(|text| ConsoleLine::new(tick, Audience::Everyone, text.to_string()));
        let has_new_faults = std::mem::replace(&mut self.faults_seen, game.faults().len()) != game.faults().len();
        let fresh = game.faults().iter().take_while(|_| has_new_faults).filter(|(_, tally)| tally.first_tick == tick);
        let faults = fresh.map(|(site, _)| {
            let analysis = &game.brain(site.design).analysis;
            let fault = analysis.fault_warning(site.node, &site.fault.to_string()).message;
            let audience = site.design.map_or(Audience::NoTeam, Audience::UsersOf);
            ConsoleLine::new(tick, audience, format!("{}: {fault}", analysis.design().name))
        });
        let kills = game.kills().iter().map(|kill| ConsoleLine {
            names_enemy: member(kill.by).team != member(kill.target).team,
            ..about(kill.target, cause_of_death(kill, game))
        });
        let mut refusals = Vec::new();
        for &(builder, why) in game.refusals() {
            if self.last_refusals.get(&builder).is_none_or(|(_, last)| *last != why) {
                self.last_refusals.insert(builder, (tick, why));
                refusals.push(about(builder, format!("can't build: {why}")));
            }
        }
        let logs = game.log().map(|line| {
            let text = format!("{}: {}", line.part, spelled(&line.value));
            match line.rover {
                Some(id) => about(id, text),
                None => ConsoleLine::new(tick, Audience::NoTeam, text),
            }
        });
        self.entries.extend(said.chain(faults).chain(kills).chain(refusals).chain(logs).take(LINES_A_TICK));
        self.entries.drain(..self.entries.len().saturating_sub(MOST_LINES));
    }

    /// Adds a line of the console's own, which shows at once.
    pub fn remark(&mut self, ticks_played: u32, text: String) {
        self.entries.push_back(ConsoleLine::new(ticks_played.saturating_sub(1), Audience::Everyone, text));
    }

    /// How many entries there are before `tick`.
    pub fn count_before(&self, tick: u32) -> usize {
        self.entries.partition_point(|entry| entry.tick < tick)
    }

    pub fn forget_from(&mut self, tick: u32) {
        self.entries.truncate(self.count_before(tick));
        self.last_refusals.retain(|_, (listed_at, _)| *listed_at < tick);
        self.faults_seen = 0;
    }
}
