//! Finds rovers places in the arena: at the start, and when they come in later.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use glam::{IVec2, Vec2, Vec3};

use super::arena::lattice;
use super::{ARENA_STREAM, Setup};
use crate::base::{Diagnostic, Random, counted};
use crate::design::{Start, Zone};
use crate::world::{BattleRules, Placement, SideAxes, Terrain, World};

/// Metres kept free between rovers as they are placed.
const GAP: f32 = 0.2;
const TRIES: usize = 12;
/// A newcomer keeps this far from any rover, if it can.
const CLEARANCE: f32 = 1.5;
/// For each follower, this many of the spots nearest to its leader are tested for a wall between.
const SPOTS_IN_SIGHT: usize = 16;

/// Rovers that start together: a team, or one line of opponents that has a place of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum StartGroup {
    Line(usize),
    Team(usize),
}

fn standing(terrain: &Terrain, at: Vec2, z: f32, heading: f32) -> Placement {
    Placement { position: at.extend(terrain.footing(at) + z), heading }
}

pub(super) fn opening_world(setup: &Setup, seed: u64) -> Result<World, Diagnostic> {
    let mut rng = Random::new(seed).fork(ARENA_STREAM);
    let scenario = setup.scenario();
    let count = setup.members.len();
    let radius = setup.builds.iter().map(|build| build.rig.radius).fold(0.0, f32::max);
    let pitch = 2.0 * radius + GAP;
    let area = count as f32 * scenario.arena.area_per_rover.max(2.0 * pitch * pitch);
    let terrain = scenario.arena.terrain(setup.ground.clone(), area, &scenario.starts, &mut rng);
    let starts = deal_starts(setup, seed, &mut rng);
    let places = opening_places(setup, &starts, &terrain, radius, &mut rng).ok_or_else(|| {
        let problem = setup.location().problem(format!("the arena has no room for {}", counted(count, "rover")));
        problem.help("raise its `area_per_rover` or its `size`, or enter fewer")
    })?;
    let battle = BattleRules::of(scenario, &terrain);
    let mut world = World::new(terrain, count);
    world.battle = battle;
    let axes = |start: &Option<&Start>| start.map(|own| SideAxes { origin: own.origin, is_turned: own.turned });
    if starts.iter().filter_map(axes).any(|axes| axes != SideAxes::default()) {
        world.side_axes = starts.iter().map(|start| axes(start).unwrap_or_default()).collect();
    }
    for (member, place) in setup.members.iter().zip(places) {
        world.add(setup.builds[member.design].rig.clone(), member.team, place, setup.salvage(member.design));
    }
    for loot in &scenario.arena.loot {
        world.add_loot(loot.kind, loot.at.extend(f32::MAX), loot.amount);
    }
    world.reindex();
    Ok(world)
}

/// By team. Outside a challenge the seed deals them, so that no team has the better one by right.
fn deal_starts<'a>(setup: &'a Setup, seed: u64, rng: &mut Random) -> Vec<Option<&'a Start>> {
    if setup.is_versus {
        return setup.deal_sides(seed).into_iter().map(|(_, start)| Some(start)).collect();
    }
    let mut starts: Vec<Option<&Start>> = setup.scenario().starts.iter().map(Some).collect();
    // Teams with no rovers come last, and would take a start from one that needs it.
    starts.resize(starts.len().max(setup.starting_teams()), None);
    if !setup.scenario().challenge {
        rng.shuffle(&mut starts);
    }
    starts
}

fn opening_places(
    setup: &Setup,
    starts: &[Option<&Start>],
    terrain: &Terrain,
    radius: f32,
    rng: &mut Random,
) -> Option<Vec<Placement>> {
    let scenario = setup.scenario();
    let mut groups: BTreeMap<StartGroup, Vec<usize>> = BTreeMap::new();
    for (id, member) in setup.members.iter().enumerate() {
        let is_placed = setup.opponent(member.line).is_some_and(|own| own.at.is_some() || own.zone.is_some());
        let group = if is_placed { StartGroup::Line(member.line) } else { StartGroup::Team(member.team as usize) };
        groups.entry(group).or_default().push(id);
    }
    let mut places = vec![None; setup.members.len()];
    for (group, members) in &groups {
        places[members[0]] = match *group {
            StartGroup::Line(line) => {
                setup.opponent(line).and_then(|own| Some(standing(terrain, own.at?, own.z, own.heading.unwrap_or(0.0))))
            }
            StartGroup::Team(team) => starts[team].map(|start| {
                let shifted = start.at + Vec2::new(rng.spread(start.shift), rng.spread(start.shift));
                let at = if terrain.is_open(shifted, radius) { shifted } else { start.at };
                standing(terrain, at, start.z, start.heading + rng.spread(start.turn))
            }),
        };
    }
    let mut spots =
        if places.contains(&None) { open_spots(terrain, 2.0 * radius + GAP, &places, rng) } else { Vec::new() };
    for (group, members) in &groups {
        let own = if let StartGroup::Line(line) = *group { setup.opponent(line) } else { None };
        let zone = own.and_then(|own| scenario.arena.zone(own.zone.as_ref()?)).map(|zone| &scenario.arena.zones[zone]);
        let leader = places[members[0]];
        match (zone, leader) {
            (Some(zone), _) => spots
                .sort_by_key(|&spot| Reverse(if zone.contains(spot) { 0 } else { spot.distance(zone.at).to_bits() })),
            (None, Some(leader)) if members.len() > 1 => {
                nearest_last(&mut spots, terrain, leader.position, members.len())
            }
            _ => continue,
        }
        for &id in &members[usize::from(leader.is_some())..] {
            let heading = leader.map(|leader| leader.heading).or(own.and_then(|own| own.heading));
            let z = own.map_or(0.0, |own| own.z);
            places[id] = Some(standing(terrain, spots.pop()?, z, heading.unwrap_or_else(|| rng.spread(180.0))));
        }
        rng.shuffle(&mut spots);
    }
    places
        .into_iter()
        .map(|place| place.or_else(|| Some(standing(terrain, spots.pop()?, 0.0, rng.spread(180.0)))))
        .collect()
}

/// Sorts spots so that followers take the nearest to their leader, and those in its own room first.
fn nearest_last(spots: &mut [Vec2], terrain: &Terrain, leader: Vec3, followers: usize) {
    spots.sort_by_key(|spot| Reverse(spot.distance_squared(leader.truncate()).to_bits()));
    let near = spots.len().saturating_sub((followers * SPOTS_IN_SIGHT).min(1000));
    let eye = leader + Vec3::Z * 0.2;
    spots[near..]
        .sort_by_cached_key(|&spot| terrain.first_block(eye, spot.extend(terrain.level(spot) + 0.2) - eye).is_none());
}

/// Points a rover's width apart, clear of blocks and of the rovers already placed, in random order.
fn open_spots(terrain: &Terrain, pitch: f32, placed: &[Option<Placement>], rng: &mut Random) -> Vec<Vec2> {
    let cells = (2.0 * terrain.half_size() / pitch - 0.01).floor();
    let placed: Vec<Vec2> = placed.iter().flatten().map(|place| place.position.truncate()).collect();
    let spots = lattice(cells.as_ivec2()).map(|cell| (cell.as_vec2() + 0.5 - cells / 2.0) * pitch);
    let mut spots: Vec<Vec2> = spots
        .filter(|&spot| terrain.is_open(spot, pitch / 2.0) && placed.iter().all(|other| other.distance(spot) >= pitch))
        .collect();
    rng.shuffle(&mut spots);
    spots
}

/// Hands out random free places in a match under way.
pub(super) struct SpawnPlacer {
    /// The world doesn't know of those placed here yet, so each claims the squares round it.
    claimed: HashSet<IVec2>,
    square: f32,
}

impl SpawnPlacer {
    pub fn new(world: &World) -> Self {
        Self { claimed: HashSet::new(), square: 2.0 * world.widest() + GAP }
    }

    pub fn place(&mut self, world: &World, radius: f32, zone: Option<&Zone>, mut rng: Random) -> Option<Placement> {
        let (terrain, radius) = (world.terrain(), radius + GAP);
        let square = |at: Vec2| (at / self.square).floor().as_ivec2();
        let is_free = |&(attempt, at): &(usize, Vec2)| {
            let mut alone = true;
            let room = radius + if attempt < TRIES / 2 { CLEARANCE } else { 0.0 };
            world.rovers_near(at.extend(terrain.level(at)), room, |_, _, _| alone = false);
            alone
                && terrain.is_open(at, radius)
                && !self.claimed.contains(&square(at))
                && zone.is_none_or(|zone| zone.contains(at))
        };
        let half = terrain.half_size();
        let mut somewhere = || match zone {
            Some(zone) => zone.somewhere(&mut rng),
            None => Vec2::new(rng.spread(half.x), rng.spread(half.y)),
        };
        // A zone is small, and often mostly walls and rovers.
        let tries = if zone.is_some() { 8 * TRIES } else { TRIES };
        let (_, at) = (0..tries).map(|attempt| (attempt, somewhere())).find(is_free)?;
        let middle = square(at);
        self.claimed.extend(lattice(IVec2::splat(3)).map(|offset| middle + offset - 1));
        Some(standing(terrain, at, 0.0, rng.spread(180.0)))
    }
}
