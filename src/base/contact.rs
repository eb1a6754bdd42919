//! One thing that a sensor sees.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{TeamId, math};

/// What sort of thing a [`Contact`] is, which filters and referees select by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ContactKind {
    #[default]
    Rover,
    Shot,
    Mine,
    Wall,
    #[serde(untagged)]
    Loot(LootKind),
}

impl ContactKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rover => "rover",
            Self::Shot => "shot",
            Self::Mine => "mine",
            Self::Wall => "wall",
            Self::Loot(kind) => kind.name(),
        }
    }
}

/// The things that can lie in an arena to be loaded or carried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LootKind {
    #[default]
    Resources,
    Ball,
    Flag,
    Crate,
}

impl LootKind {
    pub const ALL: [Self; 4] = [Self::Resources, Self::Ball, Self::Flag, Self::Crate];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["resources", "ball", "flag", "crate"][self as usize]
    }
}

/// What a contact is to the rover that sees it: the classes of an IFF filter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    #[default]
    Enemy,
    Teammate,
    Projectile,
    Other,
}

/// One thing that a sensor sees, as wires carry it in a [`Value::Contacts`](super::Value::Contacts).
///
/// Vectors are in the frame of the rover that sees it: forward, left, up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "ContactRecord", into = "ContactRecord")]
pub struct Contact {
    /// Need not be of unit length. Angles are worked out from it only when something reads them.
    pub direction: Vec3,
    pub distance: f32,
    /// Over the ground, in metres a second.
    pub velocity: Vec2,
    /// The rover, or the one that fired the shot or carries the loot. A wall has none.
    pub id: u32,
    pub team: TeamId,
    pub kind: ContactKind,
    pub relation: Relation,
}

impl Contact {
    pub fn hash_into(&self, hasher: &mut super::StableHasher) {
        let Self { direction, distance, velocity, id, team, kind, relation } = *self;
        hasher.floats(&direction.extend(distance).to_array());
        hasher.floats(&velocity.to_array());
        hasher.integer(u64::from(id) << 32 | u64::from(team));
        hasher.text(kind.name());
        hasher.integer(relation as u8);
    }

    /// The `id` and `team` of a wall.
    pub const NOBODY: u32 = u32::MAX;

    pub fn bearing(&self) -> f32 {
        math::bearing_of(self.direction.truncate())
    }

    pub fn elevation(&self) -> f32 {
        if self.direction.z == 0.0 {
            return 0.0;
        }
        math::bearing_of(Vec2::new(self.direction.truncate().length(), self.direction.z))
    }

    /// An `id` or `team` as wires carry it: -1 for nobody.
    pub fn number_of(id: u32) -> f64 {
        if id == Self::NOBODY { -1.0 } else { f64::from(id) }
    }
}

/// A contact as logs show it and as tests state it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ContactRecord {
    id: i32,
    team: i32,
    kind: ContactKind,
    relation: Relation,
    distance: f64,
    bearing: f64,
    elevation: f64,
    velocity: [f64; 2],
}

impl From<Contact> for ContactRecord {
    fn from(contact: Contact) -> Self {
        // A thousandth is all that single precision holds here, and it reads back the same.
        let rounded = |number: f32| (f64::from(number) * 1e3).round() / 1e3 + 0.0;
        Self {
            id: contact.id as i32,
            team: contact.team as i32,
            kind: contact.kind,
            relation: contact.relation,
            distance: rounded(contact.distance),
            bearing: rounded(contact.bearing()),
            elevation: rounded(contact.elevation()),
            velocity: contact.velocity.to_array().map(rounded),
        }
    }
}

impl From<ContactRecord> for Contact {
    fn from(record: ContactRecord) -> Self {
        let bounded = |number: f64| if number.is_nan() { 0.0 } else { number.clamp(-1e9, 1e9) as f32 };
        let rise = math::direction(bounded(record.elevation));
        Self {
            direction: (math::direction(bounded(record.bearing)) * rise.x).extend(rise.y),
            distance: bounded(record.distance),
            velocity: Vec2::from(record.velocity.map(bounded)),
            id: record.id as u32,
            team: record.team as u32,
            kind: record.kind,
            relation: record.relation,
        }
    }
}
