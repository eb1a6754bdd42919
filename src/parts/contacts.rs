//! Parts that work on what sensors see, and the outputs that all contact sensors and filters share.

use glam::{Vec2, Vec3};

use super::pins::{Edges, OutputPin};
use super::{Blueprint, Definition};
use crate::base::{Contact, Type};
use crate::catalog::Unit::{self, Degrees, Metres, MetresPerSecond};
use crate::vm::{Io, Word};

pub const PARTS: &[Definition] =
    &[("pick_contact", pick_contact), ("filter_team", filter_team), ("lead_aim", lead_aim)];

/// Where one contact is.
#[derive(Clone, Copy)]
pub(super) struct ContactPlacePins {
    pub distance: OutputPin,
    bearing: OutputPin,
    elevation: OutputPin,
}

impl ContactPlacePins {
    fn declare(part: &mut Blueprint, of: &str) -> Self {
        Self {
            distance: part.reading("distance", Metres, &format!("To {of}.")),
            bearing: part.reading("bearing", Degrees, &format!("Of {of}, left of the rover's nose.")),
            elevation: part.reading("elevation", Degrees, &format!("Of {of}, above the rover's deck.")),
        }
    }

    #[inline(always)]
    fn fire(self, io: &mut Io, contact: &Contact) {
        self.distance.number(io, contact.distance);
        self.bearing.lazily(io, || contact.bearing());
        self.elevation.lazily(io, || contact.elevation());
    }
}

/// The outputs that every contact sensor and filter has, so that any can be wired in place of another.
#[derive(Clone, Copy)]
pub(super) struct ContactListPins {
    contacts: OutputPin,
    pub count: OutputPin,
    seen: OutputPin,
    pub nearest: ContactPlacePins,
    edges: Edges,
}

impl ContactListPins {
    pub fn declare(part: &mut Blueprint) -> Self {
        let contacts = part.output("contacts", Type::Contacts, "Every contact, nearest first.");
        part.component.outputs[contacts.0.index()].is_certain = true;
        Self {
            contacts,
            count: part.reading("count", Unit::None, "How many there are."),
            seen: part.output("seen", Type::Bool, "Whether there are any."),
            nearest: ContactPlacePins::declare(part, "the nearest contact"),
            edges: part
                .edges(("found", "There were none, and now there are some."), ("lost", "The last one has gone.")),
        }
    }

    /// Sorts `found`, fires it, and leaves it empty.
    pub fn fire_unsorted(self, io: &mut Io, found: &mut Vec<Contact>) {
        found.sort_by_key(|contact| contact.distance.to_bits());
        let list = io.new_contacts(found.drain(..));
        self.fire(io, list);
    }

    #[inline(always)]
    pub fn fire(self, io: &mut Io, list: Word) {
        let count = io.contacts(list).len();
        let nearest = io.contacts(list).first().copied();
        self.contacts.word(io, list);
        self.count.lazily(io, || count as u32);
        self.seen.flag(io, count > 0);
        self.edges.update(io, count > 0);
        if let Some(nearest) = nearest {
            self.nearest.fire(io, &nearest);
        }
    }
}

fn pick_contact(part: &mut Blueprint) {
    part.describe("Pick Contact", "nth", "Takes one contact from a list, and tells all that is known of it.");
    let input = part.input("in", Type::Contacts, "The list.");
    let index = part.number("index", "Which one: 0 is the nearest.");
    let exists = part.output("exists", Type::Bool, "Whether there is one. The other outputs fire only if so.");
    let alone = part.output("contact", Type::Contacts, "A list of that one alone.");
    let place_pins = ContactPlacePins::declare(part, "the contact");
    let id = part.reading("id", Unit::None, "The rover's number; for a shot, its owner's; for a wall, -1.");
    let team = part.reading("team", Unit::None, "Its team's number; for a wall, -1.");
    let kind = part.output("kind", Type::Text, "`rover`, `shot`, `mine`, `wall`, or the type of loot.");
    let closing = part.reading("closing", MetresPerSecond, "Its own speed toward this rover.");
    let crossing = part.reading("crossing", MetresPerSecond, "Its own speed across the line of sight, to the left.");
    part.instant(move |io| {
        let picked = index.index(io).and_then(|index| input.contacts(io).get(index)).copied();
        exists.flag(io, picked.is_some());
        let Some(contact) = picked else { return };
        let list = io.new_contacts([contact]);
        alone.word(io, list);
        place_pins.fire(io, &contact);
        id.number(io, Contact::number_of(contact.id));
        team.number(io, Contact::number_of(contact.team));
        kind.text(io, contact.kind.name());
        let toward = contact.direction.truncate().normalize_or(Vec2::X);
        closing.number(io, -toward.dot(contact.velocity));
        crossing.number(io, toward.perp_dot(contact.velocity));
    });
}

fn filter_team(part: &mut Blueprint) {
    part.describe("Filter Team", "filter", "Keeps the contacts of one team, or of all the others.");
    let input = part.input("in", Type::Contacts, "The contacts to filter.");
    let team = part.number("team", "The team's number, as Identity and Pick Contact give it.");
    let exclude = part.flag("exclude", false, "Whether to keep the others instead.");
    let list_pins = ContactListPins::declare(part);
    part.instant(move |io| {
        let team = team.get(io);
        let exclude = exclude.get(io);
        let kept = io.filter_contacts(input.word(io), |contact| (Contact::number_of(contact.team) == team) != exclude);
        list_pins.fire(io, kept);
    });
}

fn lead_aim(part: &mut Blueprint) {
    part.describe("Lead Aim", "aim", "Works out where a shot will meet the nearest contact, if that holds its course.");
    let target = part.input("target", Type::Contacts, "The contacts. With none, nothing fires.");
    let speed =
        part.measure("shot_speed", MetresPerSecond, 20.0, "If the shot is too slow to catch up, the aim is direct.");
    let place_pins = ContactPlacePins::declare(part, "the meeting point");
    let seconds = part.reading("seconds", Unit::Seconds, "How long the shot will fly; 0 if it can't catch up.");
    part.instant(move |io| {
        let Some(&contact) = target.contacts(io).first() else { return };
        let at = contact.direction.normalize_or(Vec3::X) * contact.distance;
        let velocity = contact.velocity.extend(0.0);
        let time = meeting_time(at, velocity, speed.get(io).clamp(0.0, 1e6) as f32).unwrap_or(0.0);
        let meeting = at + velocity * time;
        place_pins.fire(io, &Contact { direction: meeting, distance: meeting.length(), ..contact });
        seconds.number(io, time);
    });
}

/// The earliest t at which |`at` + `velocity` t| = `speed` t.
fn meeting_time(at: Vec3, velocity: Vec3, speed: f32) -> Option<f32> {
    let receding = at.dot(velocity);
    let range_squared = at.length_squared();
    let root = (receding * receding + (speed * speed - velocity.length_squared()) * range_squared).sqrt();
    Some(range_squared / (root - receding)).filter(|time| (0.0..1e4).contains(time))
}
