//! Hardware that does damage.

use super::pins::InputPin;
use super::{Blueprint, Definition};
use crate::base::{Fault, Type, limits, ticks_in};
use crate::catalog::Unit::{self, Degrees, Metres, MetresPerSecond, Seconds};
use crate::vm::Io;
use crate::world::{Ammo, Launch, Pose, ShotKind};

pub const BEHAVIOURS: &[Definition] = &[
    ("laser", |part| ray(part, ShotKind::Beam)),
    ("torch", |part| ray(part, ShotKind::Flame)),
    ("gun", gun),
    ("rocket_launcher", |part| rocket_launcher(part, false)),
    ("timed_rocket_launcher", |part| rocket_launcher(part, true)),
    ("mine_layer", mine_layer),
    ("self_destruct", self_destruct),
];

const DAMAGE: [f32; 2] = [0.0, 1e5];
const RANGE: [f32; 2] = [0.1, 200.0];
const SPEED: [f32; 2] = [1.0, 3000.0];
const BLAST: [f32; 2] = [0.1, 30.0];

fn fire_input(part: &mut Blueprint) -> InputPin {
    let fire = part.trigger("fire", "Fire. While it reloads, or the rover is overheated, this is dropped.");
    part.essential(fire);
    fire
}

/// What all weapons share. Each shot strays by up to `spread` degrees either way.
fn weapon(part: &mut Blueprint, fire: InputPin, spread: f32, ammo: impl Fn(&Io) -> Ammo + Send + Sync + 'static) {
    let reload = ticks_in(part.stat("reload", Seconds, [0.0, 600.0]).into());
    let shot_heat = part.optional_stat("heat", Unit::None, DAMAGE);
    let elevation = part.elevation();
    let ready = part.output("ready", Type::Bool, "Whether it can fire in this tick, every tick.");
    let fired = part.output("fired", Type::Trigger, "It fired in the last tick.");
    let heat = "The rover's, from 0 to 1, every tick. Past 1 no weapon fires until it is back at 0.";
    let heat = part.reading("heat", Unit::None, heat);
    part.caused_by(fired, fire);
    part.pin(fire).only_while = Some(ready.0);
    let ready_at = part.cell();
    part.senses(move |io, context| {
        context.pose().pitch = context.elevation(elevation.get(io));
        let (share, is_overheated) = context.heat();
        heat.number(io, share);
        ready.flag(io, f64::from(context.age) >= ready_at.get(io) && !is_overheated);
        fired.event_if(io, context.age > 0 && f64::from(context.age - 1) + f64::from(reload) == ready_at.get(io));
    });
    part.reacts(move |io, context| {
        if fire.written(io) && f64::from(context.age) >= ready_at.get(io) {
            if context.world.shots().len() >= limits::SHOTS {
                return io.fault(Fault::TooManyShots);
            } else if !context.warm(shot_heat) {
                return;
            }
            ready_at.set(io, f64::from(context.age) + f64::from(reload));
            let stray = context.place.rng(context.rng, context.tick).spread(spread);
            let aim = Pose { yaw: stray, pitch: context.elevation(elevation.get(io)), ..Pose::default() };
            let direction = context.basis() * aim.basis().x_axis;
            context.commands.orders.launches.push(Launch {
                rover: context.id,
                mount: context.place.mount as u32,
                muzzle: context.mount().position,
                direction,
                ammo: ammo(io),
            });
        }
    });
}

fn ray(part: &mut Blueprint, kind: ShotKind) {
    let ammo = Ammo::instant(kind, part.stat("range", Metres, RANGE), part.stat("damage", Unit::None, DAMAGE));
    let fire = fire_input(part);
    weapon(part, fire, 0.0, move |_| ammo);
}

fn gun(part: &mut Blueprint) {
    let range = part.stat("range", Metres, RANGE);
    let damage = part.stat("damage", Unit::None, DAMAGE);
    let speed = part.stat("speed", MetresPerSecond, SPEED);
    let spread = part.stat("spread", Degrees, [0.0, 90.0]);
    let fire = fire_input(part);
    weapon(part, fire, spread, move |_| Ammo {
        kind: ShotKind::Bullet,
        speed,
        seconds: range / speed,
        damage,
        blast: 0.0,
    });
}

fn rocket_launcher(part: &mut Blueprint, is_timed: bool) {
    let range = part.stat("range", Metres, RANGE);
    let damage = part.stat("damage", Unit::None, DAMAGE);
    let blast = part.stat("blast", Metres, BLAST);
    let slowest = part.stat("slowest", MetresPerSecond, SPEED);
    let fastest = part.stat("fastest", MetresPerSecond, [slowest, SPEED[1]]);
    let fire = fire_input(part);
    let help = "Of the next rocket. The slowest does full damage; four times as fast does half.";
    let speed = part.limited("speed", MetresPerSecond, [slowest, fastest], (slowest + fastest) / 2.0, help);
    let longest = range / slowest;
    let timer = is_timed.then(|| {
        part.limited(
            "timer",
            Seconds,
            [0.0, longest],
            longest,
            "It bursts after this long, at `speed` times `timer`, unless it hits first.",
        )
    });
    weapon(part, fire, 0.0, move |io| {
        let speed = speed.get(io);
        let fuse = timer.map_or(longest, |timer| timer.get(io));
        Ammo {
            kind: ShotKind::Rocket,
            speed,
            seconds: fuse.min(range / speed),
            damage: damage * (slowest / speed).sqrt(),
            blast,
        }
    });
}

fn mine_layer(part: &mut Blueprint) {
    let damage = part.stat("damage", Unit::None, DAMAGE);
    let blast = part.stat("blast", Metres, BLAST);
    let seconds = part.stat("lifetime", Seconds, [1.0, 600.0]);
    let fire = fire_input(part);
    weapon(part, fire, 0.0, move |_| Ammo { kind: ShotKind::Mine, speed: 0.0, seconds, damage, blast });
}

fn self_destruct(part: &mut Blueprint) {
    let damage = part.stat("damage", Unit::None, DAMAGE);
    let blast = part.stat("blast", Metres, BLAST);
    let heat = part.optional_stat("heat", Unit::None, DAMAGE);
    let detonate = part
        .trigger("detonate", "Destroy this rover, and hurt those near it. While it is overheated, this is dropped.");
    part.essential(detonate);
    let ammo = Ammo { kind: ShotKind::Rocket, speed: 0.0, seconds: 0.0, damage, blast };
    part.reacts(move |_, context| {
        // Or a heap of charges would draw against any rover.
        if !context.warm(heat) {
            return;
        }
        let launch = Launch {
            rover: context.id,
            mount: context.place.mount as u32,
            muzzle: context.mount().position,
            direction: glam::Vec3::X,
            ammo,
        };
        if damage > 0.0 {
            context.commands.orders.launches.push(launch);
        }
        context.commands.orders.wrecks.push(context.id);
    });
}
