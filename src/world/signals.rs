//! What rovers send each other: noise, radar and radio. Each is sent in one tick and sensed in the next.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::grid::SpatialGrid;
use super::sensing::contact;
use super::{Orders, Ping, SensorTarget, World};
use crate::base::{Contact, RoverId, StateHasher, TeamId, Value};

/// A sound that a speaker makes in one tick, and that [`World::listen`] gives to microphones in the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Noise {
    pub rover: RoverId,
    pub position: Vec3,
    /// How far it carries.
    pub reach: f32,
    pub tone: f32,
}

/// A channel, and the one team that it is for, if it is not for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Band {
    pub channel: i64,
    pub team: Option<TeamId>,
}

/// Four values that a radio sends on a [`Band`] in one tick, and that others can receive in the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub band: Band,
    pub sender: RoverId,
    values: MessageValues,
}

/// Most messages are four numbers, which every receiver can copy with no look at their types.
#[derive(Clone, Debug, PartialEq)]
enum MessageValues {
    Numbers([f64; 4]),
    Mixed(Arc<[Value; 4]>),
}

impl Message {
    pub fn new(band: Band, sender: RoverId, values: [Value; 4]) -> Self {
        use Value::Number;
        let values = match values {
            [Number(a), Number(b), Number(c), Number(d)] => MessageValues::Numbers([a, b, c, d]),
            mixed => MessageValues::Mixed(Arc::new(mixed)),
        };
        Self { band, sender, values }
    }

    #[inline]
    pub fn for_each_value(&self, mut visit: impl FnMut(usize, &Value)) {
        match &self.values {
            MessageValues::Numbers(numbers) => {
                for (index, number) in numbers.iter().enumerate() {
                    visit(index, &Value::Number(*number));
                }
            }
            MessageValues::Mixed(values) => {
                for (index, value) in values.iter().enumerate() {
                    visit(index, value);
                }
            }
        }
    }

    pub fn hash_into(&self, StateHasher { first, rest }: &mut StateHasher) {
        first.integer(self.sender);
        first.integer(self.band.channel as u64);
        first.integer(self.band.team.unwrap_or(Contact::NOBODY));
        self.for_each_value(|_, value| {
            first.text(&value.spelled());
            rest.integer(value.ty() as u8);
            if let Value::Contacts(contacts) = value {
                for contact in contacts.iter() {
                    contact.hash_into(rest);
                }
            }
        });
    }
}

/// The [`Noise`]s, [`Ping`]s and [`Message`]s of the last tick, indexed for their receivers.
#[derive(Clone, Debug)]
pub(super) struct Signals {
    noises: SpatialGrid<Noise>,
    /// The reach of the loudest noise.
    loudest: f32,
    /// All sorted, so that a receiver finds its own without a look at the rest.
    pings: Vec<Ping>,
    messages: Vec<Message>,
    bands: Vec<(Band, Range<usize>)>,
}

impl Signals {
    pub fn new(half_size: Vec2, rovers: usize) -> Self {
        Self {
            noises: SpatialGrid::new(half_size, rovers / 4),
            loudest: 0.0,
            pings: Vec::new(),
            messages: Vec::new(),
            bands: Vec::new(),
        }
    }

    pub fn replace(&mut self, orders: &Orders) {
        if !(orders.noises.is_empty() && self.noises.items().is_empty()) {
            self.noises.fill_points(orders.noises.iter().map(|noise| (noise.position.truncate(), *noise)));
            self.loudest = orders.noises.iter().map(|noise| noise.reach).fold(0.0, f32::max);
        }
        self.pings.clone_from(&orders.pings);
        self.pings.sort_unstable();
        self.pings.dedup();
        self.messages.clone_from(&orders.messages);
        self.sort_messages();
    }

    fn sort_messages(&mut self) {
        self.messages.sort_by_key(|message| message.band);
        self.bands.clear();
        for on_band in self.messages.chunk_by(|a, b| a.band == b.band) {
            let start = self.bands.last().map_or(0, |(_, range)| range.end);
            self.bands.push((on_band[0].band, start..start + on_band.len()));
        }
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { noises, loudest: _, pings, messages, bands: _ } = self;
        for &Noise { rover, position, reach, tone } in noises.items() {
            hasher.first.floats(&[reach, tone]);
            hasher.rest.integer(rover);
            hasher.rest.floats(&position.to_array());
        }
        for message in messages {
            message.hash_into(hasher);
        }
        for ping in pings {
            hasher.first.integer(u64::from(ping.target) << 32 | u64::from(ping.by));
        }
    }
}

impl World {
    /// The rover `source` at `position`, as the rover `id` perceives it.
    fn perceived(&self, id: RoverId, source: RoverId, position: Vec3) -> Contact {
        let body = self.body(id);
        let other = self.body(source);
        let sensor_target =
            SensorTarget { rover: source, team: other.team, velocity: other.velocity, ..SensorTarget::default() };
        contact(body, &sensor_target, body.to_own(position - body.centre()), position.distance(body.centre()))
    }

    /// Visits the noises that others made in the last tick and that carry to the rover. Walls don't stop them.
    pub fn listen(&self, id: RoverId, mut hear: impl FnMut(Contact, &Noise)) {
        let at = self.body(id).centre();
        let Signals { noises, loudest, .. } = &self.signals;
        noises.visit(at.truncate() - *loudest, at.truncate() + *loudest, |noise| {
            if noise.rover != id && noise.position.distance_squared(at) <= noise.reach * noise.reach {
                hear(self.perceived(id, noise.rover, noise.position), noise);
            }
        });
    }

    /// The rovers whose radars saw this one in the last tick.
    pub fn watchers(&self, id: RoverId) -> impl Iterator<Item = Contact> {
        let pings = &self.signals.pings[self.signals.pings.partition_point(|ping| ping.target < id)..];
        pings
            .iter()
            .take_while(move |ping| ping.target == id)
            .map(move |ping| self.perceived(id, ping.by, self.body(ping.by).centre()))
    }

    /// Adds a message to those of the last tick.
    pub fn broadcast(&mut self, message: Message) {
        self.signals.messages.push(message);
        self.signals.sort_messages();
    }

    /// What was sent on a band in the last tick, in rover order.
    pub fn messages(&self, band: Band) -> &[Message] {
        let Signals { messages, bands, .. } = &self.signals;
        bands.binary_search_by_key(&band, |(band, _)| *band).map_or(&[], |found| &messages[bands[found].1.clone()])
    }

    /// Whether any rover has a radar detector, without which nobody needs pings.
    pub fn has_detectors(&self) -> bool {
        self.has_detectors
    }
}
