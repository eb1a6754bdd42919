//! The Pressure Map, which weighs friends against foes from what its rover has sensed and been told.

use glam::Vec2;

use super::host::HardwareContext;
use super::pins::{InputPin, Limited, Number, OutputPin};
use super::{Blueprint, Definition};
use crate::base::{Contact, Relation, RoverId, Type};
use crate::catalog::FiringPattern;
use crate::catalog::Unit::{self, Metres, Seconds};
use crate::vm::Io;
use crate::world::{PressureMap, Sighting};

pub const BEHAVIOURS: &[Definition] = &[("pressure_map", pressure_map)];

const MOST_STRENGTH: f32 = 1000.0;
/// Further out than any arena reaches, and near enough that no distance overflows.
const FARTHEST: f32 = 1e6;

fn point(io: &Io, [x, y]: [Number; 2]) -> Vec2 {
    Vec2::new(x.get(io) as f32, y.get(io) as f32).clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST))
}

/// The pins by which sightings come from the rover's own sensors.
#[derive(Clone, Copy)]
struct Senses {
    contacts: InputPin,
    sight: Limited,
    strength: Limited,
}

impl Senses {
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

    fn mark(self, io: &Io, context: &mut HardwareContext) {
        let map = context.hardware_state.pressure_maps.entry(context.place.mount).or_default();
        let body = context.body;
        let eye = body.centre();
        map.sense(Sighting { id: context.id, at: eye.truncate(), strength: self.strength.get(io) });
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
        let terrain = context.world.terrain();
        map.miss(|at| {
            at.distance(eye.truncate()) < sight && terrain.first_block(eye, at.extend(eye.z) - eye).is_none()
        });
    }
}

/// The pins by which sightings come from a radio, and go to one.
#[derive(Clone, Copy)]
struct Reports {
    report: InputPin,
    id: Number,
    at: [Number; 2],
    strength: Limited,
    share: InputPin,
    news: OutputPin,
    told: [OutputPin; 4],
}

impl Reports {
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
            told: [("id", Unit::None), ("x", Metres), ("y", Metres), ("strength", Unit::None)].map(|(name, unit)| {
                part.reading(&format!("news_{name}"), unit, &format!("With `news`: for others' `report_{name}`."))
            }),
        };
        for &output in reports.told.iter().chain([&reports.news]) {
            part.caused_by(output, reports.share);
        }
        part.rhythm(FiringPattern::Occasional, &reports.told);
        reports
    }

    fn take_in(self, io: &Io, map: &mut PressureMap) {
        if let Some(id) = self.id.index(io).and_then(|id| RoverId::try_from(id).ok())
            && self.report.written(io)
        {
            map.hear(Sighting { id, at: point(io, self.at), strength: self.strength.get(io) });
        }
    }

    fn give_out(self, io: &mut Io, Sighting { id, at, strength }: Sighting) {
        self.news.event_if(io, true);
        for (output, number) in self.told.into_iter().zip([f64::from(id), at.x.into(), at.y.into(), strength.into()]) {
            output.number(io, number);
        }
    }
}

fn pressure_map(part: &mut Blueprint) {
    let senses = Senses::declare(part);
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
    let reports = Reports::declare(part);
    part.senses(move |io, context| {
        let map = context.hardware_state.pressure_maps.entry(context.place.mount).or_default();
        let here = context.body.position.truncate();
        map.advance(context.tick, radius.get(io), memory.get(io));
        let near = map.forces_at(point(io, probe));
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
            foe_x.number(io, at.x);
            foe_y.number(io, at.y);
        }
        if let Some(sighting) = map.news.take() {
            reports.give_out(io, sighting);
        }
    });
    part.acts(move |io, context| {
        // Reports first, so that what the rover sees for itself overrules them.
        reports.take_in(io, context.hardware_state.pressure_maps.entry(context.place.mount).or_default());
        senses.mark(io, context);
        if let Some(map) =
            context.hardware_state.pressure_maps.get_mut(&context.place.mount).filter(|_| reports.share.written(io))
        {
            map.news = map.tell();
        }
    });
}
