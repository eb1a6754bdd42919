//! Hardware that senses.

use super::contacts::ContactListPins;
use super::host::HardwareContext;
use super::pins::ClampedInput;
use super::{Blueprint, Definition};
use crate::base::{ContactKind, TICK_SECONDS, Type, math};
use crate::catalog::FiringPattern;
use crate::catalog::Unit::{self, Degrees, DegreesPerSecond, Metres, MetresPerSecond};
use crate::vm::Io;
use crate::world::{Beam, Ping, Pose};

pub const BEHAVIOURS: &[Definition] = &[
    ("radar", radar),
    ("rotating_radar", rotating_radar),
    ("sonar", sonar),
    ("filter_iff", filter_iff),
    ("bump_sensor", bump_sensor),
    ("position_sensor", position_sensor),
    ("speed_sensor", speed_sensor),
    ("health_sensor", health_sensor),
];

/// In metres: further than any arena reaches.
const NO_LIMIT: f32 = 10_000.0;

pub(super) fn range_input(part: &mut Blueprint) -> ClampedInput {
    let farthest = part.stat("range", Metres, [0.1, 200.0]);
    part.limited("range", Metres, [0.0, farthest], farthest, "How far it looks.")
}

/// What all radars share.
#[derive(Clone, Copy)]
struct RadarPins {
    range: ClampedInput,
    width: ClampedInput,
    elevation: ClampedInput,
    rise: f32,
}

impl RadarPins {
    fn declare(part: &mut Blueprint) -> Self {
        let range = range_input(part);
        let widest = part.stat("width", Degrees, [1.0, 360.0]);
        let usual = part.stat("usual_width", Degrees, [1.0, widest]);
        let rise = libm::tanf((part.stat("vertical_width", Degrees, [0.0, 179.0]) / 2.0).to_radians());
        let width = part.limited("width", Degrees, [0.0, widest], usual, "The whole width of its arc.");
        Self { range, width, elevation: part.elevation(), rise }
    }

    /// Looks over the whole arc that the dish, its turret and the rover have swept since the last tick.
    #[inline(always)]
    fn scan(self, io: &mut Io, context: &mut HardwareContext, list_pins: ContactListPins) {
        let range = self.range.get(io);
        let width = self.width.get(io);
        let carried = context.mount().carrier.map_or(0.0, |carrier| context.hardware_state.poses[carrier].swung);
        let swept = context.pose().swung + carried + context.body.spin.to_degrees() * TICK_SECONDS;
        let pitch = context.elevation(self.elevation.get(io));
        let pose = context.pose();
        pose.reach = range;
        pose.width = width;
        pose.pitch = pitch;
        let middle = Pose { yaw: pose.yaw - swept / 2.0, pitch, ..Pose::default() };
        let edge = math::direction(((width + swept.abs()) / 2.0).min(180.0));
        let beam = Beam { basis: context.basis() * middle.basis(), edge, rise: self.rise, range };
        let list = io.new_contacts(context.world.scan(context.id, &beam, &mut context.commands.scanner));
        if context.world.has_detectors() {
            let noticing = io
                .contacts(list)
                .iter()
                .filter(|seen| seen.kind == ContactKind::Rover && context.world.body(seen.id).rig.detects_radar);
            context.commands.orders.pings.extend(noticing.map(|seen| Ping { target: seen.id, by: context.id }));
        }
        list_pins.fire(io, list);
    }
}

fn radar(part: &mut Blueprint) {
    let radar_pins = RadarPins::declare(part);
    let step = part.stat("turn_rate", DegreesPerSecond, [1.0, 5400.0]) * TICK_SECONDS;
    let angle = part.measure("angle", Degrees, 0.0, "Where the middle of its arc turns to, left of its facing.");
    let list_pins = ContactListPins::declare(part);
    part.senses(move |io, context| {
        if context.age == 0 {
            context.pose().yaw = angle.degrees(io);
        }
        context.pose().swing_toward(angle.degrees(io), step);
        radar_pins.scan(io, context, list_pins);
    });
}

fn rotating_radar(part: &mut Blueprint) {
    let radar_pins = RadarPins::declare(part);
    part.hardware_mut().can_spin = true;
    let fastest = part.stat("turn_rate", DegreesPerSecond, [1.0, 5000.0]);
    let angle = part.measure("angle", Degrees, 0.0, "Where it starts, and where it turns to while `spin` is 0.");
    let spin =
        part.limited("spin", DegreesPerSecond, [-fastest, fastest], fastest, "How fast it goes round, to the left.");
    let list_pins = ContactListPins::declare(part);
    let pointing = part.reading("pointing", Degrees, "Where it points now, every tick.");
    part.senses(move |io, context| {
        if context.age == 0 {
            context.pose().yaw = angle.degrees(io);
        }
        let pose = context.pose();
        let next = if spin.get(io) == 0.0 {
            angle.degrees(io)
        } else {
            math::wrap_degrees_f32(pose.yaw + spin.get(io) * TICK_SECONDS)
        };
        pose.swing_toward(next, fastest * TICK_SECONDS);
        pointing.number(io, pose.yaw);
        radar_pins.scan(io, context, list_pins);
    });
}

fn sonar(part: &mut Blueprint) {
    let range = range_input(part);
    let angle = part.measure("angle", Degrees, 0.0, "Where its ray points, left of its facing.");
    let elevation = part.elevation();
    let list_pins = ContactListPins::declare(part);
    part.senses(move |io, context| {
        let range = range.get(io);
        let yaw = angle.degrees(io);
        let aim = Pose { yaw, pitch: context.elevation(elevation.get(io)), ..Pose::default() };
        let direction = context.basis() * aim.basis().x_axis;
        let contact = context.world.ping(context.id, context.mount().position, direction, range);
        let distance = contact.map_or(range, |contact| contact.distance);
        *context.pose() = Pose { reach: distance, ..aim };
        let list = io.new_contacts(contact);
        list_pins.fire(io, list);
        list_pins.nearest.distance.number(io, distance);
    });
}

fn filter_iff(part: &mut Blueprint) {
    let input = part.input("in", Type::Contacts, "The contacts to filter, from a radar or a sonar.");
    part.essential(input);
    // In the order of `Relation`.
    let classes = [
        part.flag("enemy", true, "Whether to keep rovers of other teams."),
        part.flag("teammate", false, "Whether to keep rovers of this team."),
        part.flag("projectile", false, "Whether to keep shots and mines."),
        part.flag("other", false, "Whether to keep anything else: walls and loot."),
    ];
    let list_pins = ContactListPins::declare(part);
    part.instant(move |io| {
        let keep = classes.map(|class| class.get(io));
        let kept = io.filter_contacts(input.word(io), |contact| keep[contact.relation as usize]);
        list_pins.fire(io, kept);
    });
}

fn bump_sensor(part: &mut Blueprint) {
    let hit = part.output("hit", Type::Trigger, "The rover has run into something, or something into it.");
    let touching = part.output("touching", Type::Bool, "Whether it is touching anything, every tick.");
    let enemy = part.output("enemy", Type::Bool, "Whether it is touching a rover of another team, every tick.");
    let bearing = part.reading("bearing", Degrees, "Of what it touches, in every tick that it does.");
    let before = part.cell();
    part.senses(move |io, HardwareContext { body, .. }| {
        hit.event_if(io, f64::from(body.touches) > before.get(io));
        before.set(io, body.touches);
        touching.flag(io, body.touches > 0);
        enemy.flag(io, body.touches_foe);
        if body.touches > 0 {
            bearing.lazily(io, || math::bearing_of(body.along_and_across(body.touch_direction)));
        }
    });
}

fn position_sensor(part: &mut Blueprint) {
    let x = part.reading("x", Metres, "East of the arena's middle, every tick.");
    let y = part.reading("y", Metres, "North of the arena's middle, every tick.");
    let z = part.reading("z", Metres, "Of its underside above the floor, every tick.");
    let heading = part.reading("heading", Degrees, "Left of east, every tick.");
    let to_ring = "How far inside the ring it is, every tick. Outside it is negative, and with no ring it is 10,000.";
    let to_ring = part.reading("to_ring", Metres, to_ring);
    let ceiling = part.reading("ceiling", Metres, "How high a rover may be above what is under it, or 10,000.");
    part.senses(move |io, context| {
        let (body, axes) = (context.body, context.axes());
        let at = axes.to_own(body.position.truncate());
        x.number(io, at.x);
        y.number(io, at.y);
        z.number(io, body.position.z);
        heading.lazily(io, || axes.own_heading(body.heading()));
        let (battle, seconds) = (&context.world.battle, || context.tick as f32 * TICK_SECONDS);
        let inside = |radius: f32| radius - body.position.truncate().length();
        to_ring.lazily(io, || battle.radius(seconds()).map_or(NO_LIMIT, inside));
        ceiling.lazily(io, || battle.ceiling(seconds()).unwrap_or(NO_LIMIT));
    });
}

fn speed_sensor(part: &mut Blueprint) {
    let speed = part.reading("speed", MetresPerSecond, "Over the ground, every tick.");
    let forward = part.reading("forward", MetresPerSecond, "The part of that along the nose; negative in reverse.");
    let sideways = part.reading("sideways", MetresPerSecond, "The part of that to the left.");
    let spin = part.reading("spin", DegreesPerSecond, "How fast it turns to the left.");
    part.senses(move |io, HardwareContext { body, .. }| {
        let motion = body.along_and_across(body.velocity);
        speed.number(io, motion.length());
        forward.number(io, motion.x);
        sideways.number(io, motion.y);
        spin.number(io, body.spin.to_degrees());
    });
}

fn health_sensor(part: &mut Blueprint) {
    let health = part.reading("health", Unit::None, "The health left, every tick.");
    let share = part.reading("share", Unit::None, "The same from 0 to 1, every tick.");
    let hurt = part.output("hurt", Type::Trigger, "The rover took damage in the last tick.");
    let damage = part.reading("damage", Unit::None, "How much, whenever it did.");
    part.firing_pattern(FiringPattern::Occasional, &[damage]);
    part.senses(move |io, HardwareContext { body, .. }| {
        health.number(io, body.health);
        share.number(io, body.health / body.rig.health);
        if body.harm > 0.0 {
            hurt.event_if(io, true);
            damage.number(io, body.harm);
        }
    });
}
