//! Hardware that tells a rover which way to go.

use super::host::HardwareContext;
use super::{Blueprint, Definition};
use crate::base::{Type, math};
use crate::catalog::Unit::{self, Degrees, DegreesPerSecond, Metres};

pub const BEHAVIOURS: &[Definition] = &[
    ("compass", compass),
    ("spin_sensor", spin_sensor),
    ("track_sensor", track_sensor),
    ("waypoint_sensor", waypoint_sensor),
];

fn compass(part: &mut Blueprint) {
    let course = part.measure("course", Degrees, 0.0, "A direction to steer by, left of east.");
    let heading = part.reading("heading", Degrees, "Where the nose points, left of east, every tick.");
    let bearing = part.reading("bearing", Degrees, "Of `course`, left of the nose, every tick.");
    part.senses(move |io, context| {
        let now = context.axes().own_heading(context.body.heading());
        heading.number(io, now);
        bearing.number(io, math::wrap_degrees_f32(course.degrees(io) - now));
    });
}

fn spin_sensor(part: &mut Blueprint) {
    let rates = [("roll", "Right side down."), ("pitch", "Nose down."), ("spin", "To the left.")];
    let rates = rates.map(|(name, way)| {
        part.reading(name, DegreesPerSecond, &format!("How fast the rover turns, every tick. {way}"))
    });
    part.senses(move |io, HardwareContext { body, .. }| {
        for (output, rate) in rates.iter().zip(body.turning().to_array()) {
            output.number(io, rate.to_degrees());
        }
    });
}

fn track_sensor(part: &mut Blueprint) {
    let range = part.stat("range", Metres, [0.1, 50.0]);
    let on_track = part.output("on_track", Type::Bool, "Whether the sensor is over a painted track, every tick.");
    let offset = part.reading(
        "offset",
        Metres,
        "How far the middle of the nearest track is to the left. It fires while one is in range.",
    );
    let bearing = part.reading("bearing", Degrees, "The way that this track runs, left of the nose.");
    let edges = part.edges(("found", "It has come onto a track."), ("lost", "It has left one."));
    part.senses(move |io, context| {
        let body = context.body;
        let at = context.body.to_world(context.mount().position).truncate();
        let nearest = context.world.terrain().nearest_track(at, range);
        let is_on = nearest.is_some_and(|(stretch, point)| point.distance(at) <= stretch.half.y);
        on_track.flag(io, is_on);
        edges.update(io, is_on);
        if let Some((stretch, point)) = nearest {
            offset.number(io, point.distance(at).copysign(body.along_and_across(point - at).y));
            bearing.lazily(io, || math::bearing_of(body.along_and_across(stretch.axis)));
        }
    });
}

fn waypoint_sensor(part: &mut Blueprint) {
    let index =
        part.number("index", "Which of the scenario's waypoints, from 0. After the last, the count starts over.");
    let radius = part.limited("radius", Metres, [0.1, 50.0], 1.0, "How near counts as reached.");
    let count = part.reading("count", Unit::None, "How many there are, every tick. With none, nothing else fires.");
    let distance = part.reading("distance", Metres, "To it, over the ground.");
    let bearing = part.reading("bearing", Degrees, "Of it, left of the nose.");
    let x = part.reading("x", Metres, "Of it.");
    let y = part.reading("y", Metres, "Of it.");
    let reached = part.output("reached", Type::Bool, "Whether the rover is within `radius` of it.");
    part.senses(move |io, context| {
        let body = context.body;
        let waypoints = context.world.terrain().waypoints();
        count.number(io, waypoints.len() as u32);
        let Some(&point) = waypoints.get(index.get(io).floor().rem_euclid(waypoints.len() as f64) as usize) else {
            return;
        };
        let toward = context.axes().to_arena(point) - body.position.truncate();
        distance.number(io, toward.length());
        bearing.lazily(io, || math::bearing_of(body.along_and_across(toward)));
        x.number(io, point.x);
        y.number(io, point.y);
        reached.flag(io, toward.length() <= radius.get(io));
    });
}
