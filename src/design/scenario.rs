//! What a scenario has besides its referee: an arena, start places, limits and opponents.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec2;

use serde::{Deserialize, Serialize};
use toml::de::{DeTable, DeValue};

use super::grey_map::PaintedMaps;
use super::keys::{is_default, is_one, one, write_saturated};
use super::{ArenaPlan, GreyMap, HeatRule, LessonStep, PaintedMap, RingRule, Source};
use crate::base::{Diagnostic, Name};

/// The difficulty that the player picks, which decides the [`Opponent`]s that play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Strength {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
}

/// Where one team of a [`Scenario`] begins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub at: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: f32,
    /// The height that a rover is let go from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub z: f32,
    /// How far the seed may move it along each axis.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: f32,
    /// How far the seed may turn it, either way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: f32,
    /// In a match between players: what the referee calls the team that the seed deals this start to.
    pub side: Option<Name>,
    /// The rovers of the team that starts here count x and y from here,
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Vec2,
    /// and have east and west, and north and south, exchanged.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turned: bool,
}

/// Rovers that a [`Scenario`] enters itself, and where they start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    pub rover: Name,
    pub team: Option<Name>,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub count: u32,
    /// Without one, it plays at every strength.
    pub strength: Option<Strength>,
    /// Where it starts, in place of its team's start.
    pub at: Option<Vec2>,
    pub zone: Option<Name>,
    pub heading: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub z: f32,
}

impl Opponent {
    /// Of those that name none, in a challenge.
    pub const USUAL_TEAM: &str = "opponents";

    /// `None` if each of its rovers fights for itself.
    pub fn team_in(&self, rules: &Scenario) -> Option<&str> {
        self.team.as_deref().or((rules.challenge && self.count > 0).then_some(Self::USUAL_TEAM))
    }
}

/// One step of a [`Scenario`]'s ladder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    pub rover: Name,
    /// What it says to a challenger.
    #[serde(default, skip_serializing_if = "is_default")]
    pub says: Name,
    /// The habit that it punishes, and what to do instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lesson: Name,
}

/// What the best known solutions of a [`Scenario`] come to. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Par {
    pub cost: u32,
    /// With LSIs flattened.
    pub parts: u32,
    /// The median of its wins.
    pub seconds: u32,
}

/// Some rovers of one design, in a [`Scenario`]'s starter or its solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    pub rover: Name,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub count: u32,
}

/// One rover's name, or a list of squads.
mod squads {
    use std::fmt;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::Squad;

    pub fn serialize<S: Serializer>(squads: &[Squad], serializer: S) -> Result<S::Ok, S::Error> {
        match squads {
            [Squad { rover, count: 1 }] if !rover.is_empty() => rover.serialize(serializer),
            _ => squads.serialize(serializer),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Squad>, D::Error> {
        deserializer.deserialize_any(SquadsVisitor)
    }

    struct SquadsVisitor;

    impl<'de> de::Visitor<'de> for SquadsVisitor {
        type Value = Vec<Squad>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a rover's name, or a list such as [{ rover = \"sentry\", count = 2 }]")
        }

        fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
            Ok(vec![Squad { rover: name.into(), count: 1 }])
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(items))
        }
    }
}

/// What a scenario's file has besides its referee's wiring: an [`ArenaPlan`], [`Start`]s, limits and [`Opponent`]s.
///
/// Its fields, and those of what it holds, are the file's keys, for reading and for writing. They are written in this
/// order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(default, skip_serializing_if = "is_default")]
    pub briefing: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hints: Vec<Name>,
    /// The heading that it is listed under, and its place in the list.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: i32,
    /// Rovers with no team join the player's side, which has the first start, and opponents always play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub challenge: bool,
    /// The LSI that referees in the sheet's place when two teams or more are entered.
    pub versus: Option<Name>,
    /// The mission before it in a campaign.
    pub follows: Option<Name>,
    /// The fewest and the most rovers on the player's side, for it to be checked off.
    pub rovers: Option<[u32; 2]>,
    /// The most that the player's side may cost, for it to be checked off.
    #[serde(serialize_with = "write_saturated")]
    pub budget: Option<u64>,
    /// The kinds of hardware, and the chassis, that the player's side may use, for it to be checked off.
    pub allowed: Option<Vec<Name>>,
    /// What the missions after it allow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unlocks: Vec<Name>,
    /// The share of an entered rover's cost that it leaves as resources when it is first destroyed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub salvage: f32,
    pub heat: Option<HeatRule>,
    /// Metres above what is under it, past which a rover burns.
    pub ceiling: Option<f32>,
    pub ring: Option<RingRule>,
    pub par: Option<Par>,
    /// Entered when the player enters nothing.
    #[serde(default, with = "squads", skip_serializing_if = "is_default")]
    pub starter: Vec<Squad>,
    #[serde(default, with = "squads", skip_serializing_if = "is_default")]
    pub solution: Vec<Squad>,
    /// One for each team. Teams without one are scattered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub starts: Vec<Start>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub opponents: Vec<Opponent>,
    /// The ladder, from the weakest up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rivals: Vec<Rival>,
    pub arena: ArenaPlan,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lesson: Vec<LessonStep>,
    #[serde(skip)]
    lines: Arc<KeyLines>,
    #[serde(skip)]
    painted_maps: PaintedMaps,
}

/// The line of each key, by a path such as `arena.blocks.3`. Like an `Origin`, it is no part of the design.
#[derive(Clone, Debug, Default)]
struct KeyLines(HashMap<String, u32>);

impl PartialEq for KeyLines {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl KeyLines {
    fn note(&mut self, source: &Source, path: &str, item: &toml::Spanned<DeValue>) {
        match item.get_ref() {
            DeValue::Table(table) => {
                for (key, item) in table {
                    self.note(source, &format!("{path}.{}", key.get_ref()), item);
                }
            }
            DeValue::Array(items) => {
                let things = items.iter().enumerate().filter(|(_, item)| !item.get_ref().is_float());
                for (index, item) in things {
                    self.note(source, &format!("{path}.{index}"), item);
                }
            }
            _ => {}
        }
        self.0.insert(path.to_owned(), source.line(item.span()));
    }
}

/// Tests one item of the file, and knows where that item is.
#[derive(Clone)]
pub(super) struct Check {
    pub path: String,
    /// How far into a text of many lines the test has got.
    pub lines_down: u32,
}

/// A test that failed, and why.
pub(super) type FailedCheck = (Check, String);

impl Check {
    pub fn key(path: &str) -> Self {
        Self { path: path.to_owned(), lines_down: 0 }
    }

    pub fn each<'a, T>(path: &'a str, items: &'a [T]) -> impl Iterator<Item = (Self, &'a T)> {
        items.iter().enumerate().map(move |(index, item)| (Self::key(&format!("{path}.{index}")), item))
    }

    pub fn inner(&self, key: &str) -> Self {
        Self::key(&format!("{}.{key}", self.path))
    }

    pub fn that(&self, holds: bool, cause: impl FnOnce() -> String) -> Result<(), FailedCheck> {
        if holds { Ok(()) } else { Err((self.clone(), cause())) }
    }

    pub fn within(&self, what: &str, numbers: &[f32], range: RangeInclusive<f32>) -> Result<(), FailedCheck> {
        let low = range.start();
        let high = range.end();
        for number in numbers {
            self.that(range.contains(number), || format!("{what} must be from {low} to {high}, not {number}"))?;
        }
        Ok(())
    }
}

impl Scenario {
    pub(super) fn read(source: &Source, table: DeTable) -> Result<Self, Diagnostic> {
        let mut lines = KeyLines::default();
        for (key, item) in &table {
            lines.note(source, key.get_ref(), item);
        }
        let scenario = Self { lines: lines.into(), ..source.decode_table("scenario", table)? };
        match scenario.validate() {
            Ok(()) => Ok(scenario),
            Err((check, cause)) => Err(Diagnostic::error(cause).at_line(scenario.line(&check.path) + check.lines_down)),
        }
    }

    pub fn has_strengths(&self) -> bool {
        self.opponents.iter().any(|opponent| opponent.strength.is_some())
    }

    /// The starts that players' teams are dealt in a match between them, each with its side's name.
    pub fn sides(&self) -> impl Iterator<Item = (&Name, &Start)> {
        self.starts.iter().filter_map(|start| Some((start.side.as_ref()?, start)))
    }

    /// The strength that a result is kept under. Where the choice changes nothing, all are one.
    pub fn counted_as(&self, chosen: Strength) -> Strength {
        if self.has_strengths() { chosen } else { Strength::Normal }
    }

    /// A challenge on a bare floor, with one start.
    pub fn blank() -> Self {
        let starts = vec![Start { at: Vec2::new(-16.0, 0.0), ..Start::default() }];
        Self { challenge: true, arena: ArenaPlan::bare(Vec2::new(40.0, 30.0)), starts, ..Self::default() }
    }

    /// Keeps a map for the ground to name, and returns that name.
    pub fn keep_map(&mut self, map: GreyMap) -> Name {
        let painted = PaintedMap::new(map);
        let name = painted.name();
        if !self.painted_maps.0.contains(&painted) {
            self.painted_maps.0.push(painted);
        }
        name
    }

    /// The maps that were made in the editor. They need have no files yet.
    pub fn painted_maps(&self) -> &[Arc<PaintedMap>] {
        &self.painted_maps.0
    }

    pub fn names_map(&self, name: &str) -> bool {
        self.arena.ground.iter().flat_map(|ground| ground.maps()).any(|own| &**own == name)
    }

    /// Ends an edit: lets go of the maps that it no longer names, and says if a file could not hold it.
    pub fn finish_edit(&mut self) -> Result<(), String> {
        let mut painted_maps = std::mem::take(&mut self.painted_maps);
        painted_maps.0.retain(|painted| self.names_map(&painted.name()));
        self.painted_maps = painted_maps;
        self.validate().map_err(|(_, cause)| cause)
    }

    /// Whether it is part of a campaign.
    pub fn is_mission(&self) -> bool {
        self.follows.is_some() || !self.unlocks.is_empty()
    }

    /// The line of a key such as `opponents.2`, or else of the nearest key that holds it.
    pub fn line(&self, path: &str) -> u32 {
        let holders = std::iter::successors(Some(path), |path| Some(path.rsplit_once('.')?.0));
        holders.filter_map(|path| self.lines.0.get(path)).next().copied().unwrap_or(1)
    }

    fn validate(&self) -> Result<(), FailedCheck> {
        self.arena.validate()?;
        Check::key("salvage").within("`salvage`", &[self.salvage], 0.0..=1.0)?;
        self.heat.map(HeatRule::validate).transpose()?;
        self.ring.map(RingRule::validate).transpose()?;
        Check::key("ceiling").within("`ceiling`", self.ceiling.as_slice(), 0.5..=1000.0)?;
        let is_ordered = self.rovers.is_none_or(|[fewest, most]| fewest <= most);
        Check::key("rovers").that(is_ordered, || "`rovers` gives the fewest first, and then the most".into())?;
        for (check, start) in Check::each("starts", &self.starts) {
            self.arena.check_inside(&check, "a start", start.at)?;
            check.within("a start's `heading` and `turn`", &[start.heading, start.turn], super::ranges::DEGREES)?;
            check.within("a start's `z` and `shift`", &[start.z, start.shift], super::ranges::HEIGHT)?;
            self.arena.check_inside(&check, "a start's `origin`", start.origin)?;
            if let Some(side) = &start.side {
                let is_alone = self.sides().filter(|(other, _)| *other == side).nth(1).is_none();
                check.that(is_alone, || format!("two starts have the side `{side}`"))?;
            }
        }
        for (check, opponent) in Check::each("opponents", &self.opponents) {
            if let Some(at) = opponent.at {
                self.arena.check_inside(&check, "an opponent", at)?;
            }
            check.within("an opponent's `heading`", opponent.heading.as_slice(), super::ranges::DEGREES)?;
            check.within("an opponent's `z`", &[opponent.z], super::ranges::HEIGHT)?;
            let has_place = opponent.at.is_some() || opponent.zone.is_some();
            check.that(has_place || (opponent.heading.is_none() && opponent.z == 0.0), || {
                "an opponent's `heading` and `z` need an `at` or a `zone`".into()
            })?;
            if let Some(zone) = &opponent.zone {
                check.that(opponent.at.is_none(), || "an opponent has an `at` or a `zone`, and not both".into())?;
                check.that(self.arena.zone(zone).is_some(), || format!("the arena has no zone named `{zone}`"))?;
            }
        }
        Ok(())
    }
}
