//! The Navigator, which plans a route to a goal and tells the way along it.

use glam::Vec2;

use super::{Blueprint, Definition};
use crate::base::{StateHasher, TICKS_PER_SECOND, Type, math};
use crate::catalog::Unit::{Degrees, Metres};
use crate::world::{PartState, Route};

pub const BEHAVIOURS: &[Definition] = &[("navigator", navigator)];

/// A navigator checks its route this often, and sooner if its goal has moved.
const REPLAN_TICKS: u32 = 2 * TICKS_PER_SECOND;
const SOONEST_REPLAN_TICKS: u32 = TICKS_PER_SECOND / 5;

/// The [`Route`] that one navigator follows, once it has planned one.
#[derive(Clone, Debug, Default)]
pub struct NavigatorState {
    pub route: Option<Route>,
}

impl PartState for NavigatorState {
    const HASH_RANK: u8 = 1;

    fn bytes(&self) -> usize {
        self.route.as_ref().map_or(0, |route| size_of_val(&*route.corners))
    }

    fn hash_into(&self, _mount: usize, hasher: &mut StateHasher) {
        if let Some(route) = &self.route {
            route.hash_into(hasher);
        }
    }
}

fn navigator(part: &mut Blueprint) {
    part.costs(4000);
    let [x, y] = ["x", "y"]
        .map(|name| part.measure(name, Metres, 0.0, "Of the goal. One beyond the fence is taken to be at the fence."));
    let radius = part.limited("radius", Metres, [0.1, 50.0], 0.8, "How near counts as arrived.");
    let bearing = part.reading("bearing", Degrees, "The way to go now, left of the nose, every tick.");
    let distance = part.reading("distance", Metres, "Along the route, every tick.");
    let arrived = part.output("arrived", Type::Bool, "Whether the rover is within `radius` of the goal.");
    let reachable =
        part.output("reachable", Type::Bool, "Whether it found a whole route. If not, it leads as near as it can.");
    let state = part.state::<NavigatorState>();
    part.senses(move |io, context| {
        let body = context.body;
        let terrain = context.world.terrain();
        let tick = context.tick;
        let goal = context.axes().to_arena(Vec2::new(x.get(io) as f32, y.get(io) as f32));
        let goal = goal.clamp(-terrain.half_size(), terrain.half_size());
        let at = body.position.truncate();
        let route =
            state.get(context).route.get_or_insert_with(|| terrain.route(&body.rig, body.position, goal, tick, None));
        if tick - route.planned_at >= if route.goal == goal { REPLAN_TICKS } else { SOONEST_REPLAN_TICKS } {
            *route = terrain.route(&body.rig, body.position, goal, tick, Some(route));
        }
        let (corner, length) = route.follow(at);
        bearing.lazily(io, || math::bearing_of(body.along_and_across(corner - at)));
        distance.number(io, length);
        arrived.flag(io, goal.distance(at) <= radius.get(io));
        reachable.flag(io, route.is_complete);
    });
}
