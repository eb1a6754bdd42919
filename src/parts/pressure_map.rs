//! The Pressure Map, which weighs friends against foes from what its rover has sensed and been told.

use glam::Vec2;

use super::host::HardwareContext;
use super::pins::{ClampedInput, InputPin, NumberInput, OutputPin, StateHandle};
use super::{Blueprint, Definition};
use crate::base::{Contact, Relation, RoverId, StateHasher, TICKS_PER_SECOND, Type};
use crate::catalog::FiringPattern;
use crate::catalog::Unit::{self, Metres, Seconds};
use crate::vm::Io;
use crate::world::{PartState, SideAxes};

pub const BEHAVIOURS: &[Definition] = &[("pressure_map", pressure_map)];

const MOST_STRENGTH: f32 = 1000.0;
/// Further out than any arena reaches, and near enough that no distance overflows.
const FARTHEST: f32 = 1e6;

fn point(io: &Io, [x, y]: [NumberInput; 2], axes: SideAxes) -> Vec2 {
    axes.to_arena(Vec2::new(x.get(io) as f32, y.get(io) as f32)).clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST))
}

/// The pins by which sightings come from the rover's own sensors.
#[derive(Clone, Copy)]
struct SensorPins {
    contacts: InputPin,
    sight: ClampedInput,
    strength: ClampedInput,
}

impl SensorPins {
    fn declare(part: &mut Blueprint) -> Self {
        let contacts = "From a radar or a sonar. An enemy counts as -1, and a teammate as it last reported, or else 1.";
        let sight =
            "How far `contacts` sees all round. A rover that should show within this, and doesn't, is struck off.";
        Self {
            contacts: part.input("contacts", Type::Contacts, contacts),
            sight: part.limited("sight", Metres, [0.0, 200.0], 0.0, sight),
            strength: part.limited("strength", Unit::None, [0.0, MOST_STRENGTH], 1.0, "What this rover counts as."),
        }
    }

    fn record_sightings(self, io: &Io, map: StateHandle<PressureMap>, context: &mut HardwareContext) {
        let HardwareContext { world, id, body, .. } = *context;
        let map = map.get(context);
        let eye = body.centre();
        map.sense(Sighting { id, at: eye.truncate(), strength: self.strength.get(io) });
        if !self.contacts.written(io) {
            return;
        }
        for &Contact { id, direction, distance, relation, .. } in self.contacts.contacts(io) {
            let at = || (eye + body.basis * direction.normalize_or_zero() * distance).truncate();
            match relation {
                Relation::Enemy => map.sense(Sighting { id, at: at(), strength: -1.0 }),
                Relation::Teammate => map.sense_teammate(id, at()),
                Relation::Projectile | Relation::Other => {}
            }
        }
        let sight = self.sight.get(io);
        let terrain = world.terrain();
        map.remove_missing(|at| {
            at.distance(eye.truncate()) < sight && terrain.first_block(eye, at.extend(eye.z) - eye).is_none()
        });
    }
}

/// The pins by which sightings come from a radio, and go to one.
#[derive(Clone, Copy)]
struct ReportPins {
    report: InputPin,
    id: NumberInput,
    at: [NumberInput; 2],
    strength: ClampedInput,
    share: InputPin,
    news: OutputPin,
    news_values: [OutputPin; 4],
}

impl ReportPins {
    fn declare(part: &mut Blueprint) -> Self {
        let any_strength = [-MOST_STRENGTH, MOST_STRENGTH];
        let reports = Self {
            report: part.trigger("report", "Mark the rover that the next four inputs tell of."),
            id: part.number("report_id", "Its number. A report of a negative one is dropped."),
            at: ["report_x", "report_y"].map(|name| part.measure(name, Metres, 0.0, "Where it is.")),
            strength: part.limited("report_strength", Unit::None, any_strength, 0.0, "Negative for a hostile."),
            share: part
                .trigger("share", "Pick something to radio: itself, or an enemy that it has seen or struck off."),
            news: part.output(
                "news",
                Type::Trigger,
                "A tick after `share`, if any of those has gone unreported for 1.5 s. It tells of the most overdue.",
            ),
            news_values: [("id", Unit::None), ("x", Metres), ("y", Metres), ("strength", Unit::None)].map(
                |(name, unit)| {
                    part.reading(&format!("news_{name}"), unit, &format!("With `news`: for others' `report_{name}`."))
                },
            ),
        };
        for &output in reports.news_values.iter().chain([&reports.news]) {
            part.caused_by(output, reports.share);
        }
        part.firing_pattern(FiringPattern::Occasional, &reports.news_values);
        reports
    }

    fn read_report(self, io: &Io, axes: SideAxes, map: &mut PressureMap) {
        if let Some(id) = self.id.index(io).and_then(|id| RoverId::try_from(id).ok())
            && self.report.written(io)
        {
            map.hear(Sighting { id, at: point(io, self.at, axes), strength: self.strength.get(io) });
        }
    }

    fn fire_report(self, io: &mut Io, Sighting { id, at, strength }: Sighting) {
        self.news.event_if(io, true);
        for (output, number) in
            self.news_values.into_iter().zip([f64::from(id), at.x.into(), at.y.into(), strength.into()])
        {
            output.number(io, number);
        }
    }
}

fn pressure_map(part: &mut Blueprint) {
    part.costs(500);
    let sensors = SensorPins::declare(part);
    let probe = ["x", "y"].map(|name| part.measure(name, Metres, 0.0, "Of the point to read the pressure at."));
    let radius = "A rover counts in full within half of this, and not at all beyond it.";
    let radius = part.limited("radius", Metres, [1.0, 200.0], 18.0, radius);
    let memory = "A sighting counts in full for half of this, and then fades away.";
    let memory = part.limited("memory", Seconds, [0.1, 600.0], 10.0, memory);
    let [pressure, friendly, hostile, all_friendly, all_hostile] = [
        ("pressure", "`friendly` less `hostile`, every tick."),
        ("friendly", "The friendly strength that bears on the point."),
        ("hostile", "The hostile strength that bears on it."),
        ("all_friendly", "All the friendly strength that it knows of."),
        ("all_hostile", "All the hostile strength that it knows of."),
    ]
    .map(|(name, help)| part.reading(name, Unit::None, help));
    let foe_known = part.output("foe_known", Type::Bool, "Whether it knows of any hostile, every tick.");
    let foe_distance = part.reading("foe_distance", Metres, "From this rover to the nearest, while it does.");
    let [foe_x, foe_y] = ["foe_x", "foe_y"].map(|name| part.reading(name, Metres, "Of that one."));
    let reports = ReportPins::declare(part);
    let map = part.state::<PressureMap>();
    part.senses(move |io, context| {
        let here = context.body.position.truncate();
        let (tick, axes) = (context.tick, context.axes());
        let map = map.get(context);
        map.advance(tick, radius.get(io), memory.get(io));
        let near = map.forces_at(point(io, probe, axes));
        let all = map.total_forces();
        pressure.number(io, near.pressure());
        friendly.number(io, near.friendly);
        hostile.number(io, near.hostile);
        all_friendly.number(io, all.friendly);
        all_hostile.number(io, all.hostile);
        let nearest = map.hostiles().min_by_key(|at| at.distance_squared(here).to_bits());
        foe_known.flag(io, nearest.is_some());
        if let Some(at) = nearest {
            foe_distance.number(io, at.distance(here));
            let at = axes.to_own(at);
            foe_x.number(io, at.x);
            foe_y.number(io, at.y);
        }
        if let Some(sighting) = map.next_report.take() {
            reports.fire_report(io, Sighting { at: axes.to_own(sighting.at), ..sighting });
        }
    });
    part.acts(move |io, context| {
        // Reports first, so that what the rover sees for itself overrules them.
        reports.read_report(io, context.axes(), map.get(context));
        sensors.record_sightings(io, map, context);
        if reports.share.written(io) {
            let map = map.get(context);
            map.next_report = map.next_to_report();
        }
    });
}

/// Past this many, the rover that was heard of longest ago makes way.
const MOST_KNOWN: usize = 128;
/// Nothing is news this soon after a report of it, so that a team's radio carries each rover about once in this time.
const RETELL_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sighting {
    id: RoverId,
    at: Vec2,
    /// Negative for a hostile. One that is unarmed, or no longer there, has none.
    strength: f32,
}

#[derive(Clone, Copy, Debug)]
struct KnownRover {
    sighting: Sighting,
    known_at: u32,
    /// When it was last reported, by this rover or to it.
    reported_at: Option<u32>,
    /// It has been sensed since then.
    is_first_hand: bool,
}

/// Strength on each side. Neither is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forces {
    pub friendly: f32,
    pub hostile: f32,
}

impl Forces {
    pub fn pressure(self) -> f32 {
        self.friendly - self.hostile
    }
}

/// What one Pressure Map knows: where rovers were last seen or reported, and how strong they were. It sums them into
/// [`Forces`].
#[derive(Clone, Debug, Default)]
pub struct PressureMap {
    /// In the order of their ids.
    entries: Vec<KnownRover>,
    tick: u32,
    radius: f32,
    memory_ticks: f32,
    /// What the part fires as the next tick starts.
    next_report: Option<Sighting>,
}

/// Whole for the first half of `span`, and then falling to nothing.
fn fade(gone: f32, span: f32) -> f32 {
    (2.0 - 2.0 * gone / span).clamp(0.0, 1.0)
}

impl PressureMap {
    /// Moves on to `tick`. A rover presses as far as `radius`, and is forgotten after `memory` seconds.
    fn advance(&mut self, tick: u32, radius: f32, memory: f32) {
        let memory_ticks = memory * TICKS_PER_SECOND as f32;
        self.tick = tick;
        self.radius = radius;
        self.memory_ticks = memory_ticks;
        self.entries.retain(|entry| ((tick - entry.known_at) as f32) < memory_ticks);
    }

    fn find(&self, id: RoverId) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&id, |entry| entry.sighting.id)
    }

    fn put(&mut self, entry: KnownRover) {
        match self.find(entry.sighting.id) {
            Ok(place) => self.entries[place] = entry,
            Err(place) => self.entries.insert(place, entry),
        }
        if self.entries.len() > MOST_KNOWN {
            let stalest = (0..self.entries.len()).min_by_key(|&place| self.entries[place].known_at);
            self.entries.remove(stalest.unwrap_or(0));
        }
    }

    fn hear(&mut self, sighting: Sighting) {
        self.put(KnownRover { sighting, known_at: self.tick, reported_at: Some(self.tick), is_first_hand: false });
    }

    fn sense(&mut self, sighting: Sighting) {
        let reported_at = self.find(sighting.id).ok().and_then(|place| self.entries[place].reported_at);
        self.put(KnownRover { sighting, known_at: self.tick, reported_at, is_first_hand: true });
    }

    /// A teammate speaks for itself, so a look at it is no news, and tells only where it is.
    fn sense_teammate(&mut self, id: RoverId, at: Vec2) {
        let strength = self.find(id).map_or(1.0, |place| self.entries[place].sighting.strength);
        self.hear(Sighting { id, at, strength });
    }

    /// Writes off the rovers that are not known of in this tick, though their last place `is_in_view`.
    fn remove_missing(&mut self, is_in_view: impl Fn(Vec2) -> bool) {
        self.entries.retain_mut(|entry| {
            let Sighting { at, strength, .. } = entry.sighting;
            if entry.known_at == self.tick || strength == 0.0 || !is_in_view(at) {
                return true;
            }
            // That a hostile has gone is news, for those who still fear it.
            entry.sighting.strength = 0.0;
            entry.is_first_hand = true;
            strength < 0.0
        });
    }

    /// The first-hand sighting that has gone unreported for longest, which now counts as reported.
    fn next_to_report(&mut self) -> Option<Sighting> {
        let is_due = |entry: &&mut KnownRover| {
            entry.is_first_hand && entry.reported_at.is_none_or(|reported_at| self.tick - reported_at >= RETELL_TICKS)
        };
        let entry = self.entries.iter_mut().filter(is_due).min_by_key(|entry| entry.reported_at)?;
        entry.reported_at = Some(self.tick);
        entry.is_first_hand = false;
        Some(entry.sighting)
    }

    pub fn forces_at(&self, point: Vec2) -> Forces {
        self.forces(|at| fade(at.distance(point), self.radius))
    }

    fn total_forces(&self) -> Forces {
        self.forces(|_| 1.0)
    }

    fn forces(&self, weight: impl Fn(Vec2) -> f32) -> Forces {
        self.entries.iter().fold(Forces::default(), |sum, KnownRover { sighting, known_at, .. }| {
            let felt = sighting.strength * weight(sighting.at) * fade((self.tick - known_at) as f32, self.memory_ticks);
            Forces { friendly: sum.friendly + felt.max(0.0), hostile: sum.hostile + (-felt).max(0.0) }
        })
    }

    pub fn hostiles(&self) -> impl Iterator<Item = Vec2> {
        self.entries.iter().filter(|entry| entry.sighting.strength < 0.0).map(|entry| entry.sighting.at)
    }
}

impl PartState for PressureMap {
    const HASH_RANK: u8 = 3;

    fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }

    fn hash_into(&self, _mount: usize, StateHasher { first, rest }: &mut StateHasher) {
        let Self { entries, tick, radius, memory_ticks, next_report } = self;
        for &KnownRover { sighting, known_at, reported_at, is_first_hand } in entries {
            first.floats(&sighting.at.extend(sighting.strength).to_array());
            for whole in [sighting.id, known_at, reported_at.unwrap_or(u32::MAX)] {
                first.integer(whole);
            }
            rest.integer(is_first_hand);
        }
        rest.integer(*tick);
        rest.floats(&[*radius, *memory_ticks]);
        if let Some(Sighting { id, at, strength }) = *next_report {
            rest.integer(id);
            rest.floats(&at.extend(strength).to_array());
        }
    }
}
