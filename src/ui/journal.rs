//! What has been logged, said and done in a match, as the console lists it.

use std::collections::{HashMap, VecDeque};

use crate::base::{RoverId, Value};
use crate::game::Game;
use crate::world::{Cause, Hit, Refusal};

const MOST_LINES: usize = 20_000;
/// A flood of logs is cut to this many lines a tick.
const LINES_A_TICK: usize = 50;

pub struct Entry {
    pub tick: u32,
    /// `None` for the referee, and for the console's own lines.
    pub rover: Option<RoverId>,
    pub text: String,
}

#[derive(Default)]
pub struct Journal {
    /// In the order of their ticks.
    pub entries: VecDeque<Entry>,
    faults_seen: usize,
    /// By builder, so that one that keeps trying is listed once.
    last_refusals: HashMap<RoverId, Refusal>,
}

fn epitaph(kill: &Hit, killer: &str) -> String {
    match kill.cause {
        Cause::Weapon if kill.by != kill.target => return format!("destroyed by {killer}"),
        Cause::Weapon => "destroyed by its own weapon",
        Cause::RotorStrike => "destroyed: it touched something, and not with the side opposite its rotors",
        Cause::Landing => "destroyed by a hard landing",
        Cause::Drowning => "drowned",
        Cause::Decay => "collapsed into resources, unfinished",
        Cause::Sacrifice => "blew itself up",
        Cause::Hazard { .. } => "destroyed by a hazard",
        Cause::Console => "destroyed from the console",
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

impl Journal {
    /// Takes in the tick that `game` has just played for the first time.
    pub fn note(&mut self, game: &Game) {
        let tick = game.state().tick - 1;
        let name = |id: RoverId| &game.state().rovers[id as usize].member.name;
        let logs = game.log().map(|line| (line.rover, format!("{}: {}", line.part, spelled(&line.value))));
        let kills = game.kills().iter().map(|kill| (Some(kill.target), epitaph(kill, name(kill.by))));
        let refusals =
            game.refusals().iter().filter(|(builder, why)| self.last_refusals.insert(*builder, *why) != Some(*why));
        let refusals = refusals.map(|(builder, why)| (Some(*builder), format!("can't build: {why}")));
        let said = game.messages().iter().map(|text| (None, text.to_string()));
        let has_new_faults = std::mem::replace(&mut self.faults_seen, game.faults().len()) != game.faults().len();
        let fresh = game.faults().iter().take_while(|_| has_new_faults).filter(|(_, tally)| tally.first_tick == tick);
        let faults = fresh.map(|(site, _)| {
            let analysis = &game.brain(site.design).analysis;
            (
                None,
                format!(
                    "{}: {}",
                    analysis.design().name,
                    analysis.fault_warning(site.node, &site.fault.to_string()).message
                ),
            )
        });
        let lines = said.chain(faults).chain(kills).chain(refusals).chain(logs).take(LINES_A_TICK);
        self.entries.extend(lines.map(|(rover, text)| Entry { tick, rover, text }));
        self.entries.drain(..self.entries.len().saturating_sub(MOST_LINES));
    }

    /// Adds a line of the console's own, which shows at once.
    pub fn remark(&mut self, ticks_played: u32, text: String) {
        self.entries.push_back(Entry { tick: ticks_played.saturating_sub(1), rover: None, text });
    }

    /// How many entries there are before `tick`.
    pub fn count_before(&self, tick: u32) -> usize {
        self.entries.partition_point(|entry| entry.tick < tick)
    }

    pub fn forget_from(&mut self, tick: u32) {
        self.entries.truncate(self.count_before(tick));
    }
}
