//! Builds a scenario's arena for a seed, and finds rovers places in it.

use std::collections::HashSet;

use glam::{IVec2, Vec2};

use super::Setup;
use crate::base::{Diagnostic, Random, RoverId, counted, math};
use crate::design::{ArenaPlan, BlockPlan, Scatter, Start};
use crate::world::{Placement, Prism, Terrain, World};

/// Metres kept free between rovers as they are placed.
const GAP: f32 = 0.2;
const RESPAWN_TRIES: usize = 12;
/// A respawn keeps this far from any rover, if it can.
const RESPAWN_CLEARANCE: f32 = 1.5;

impl BlockPlan {
    pub fn prism(&self) -> Prism {
        let rear = self.ramp_from.unwrap_or(self.top);
        let (top, slope) = ((self.top + rear) / 2.0, (self.top - rear) / self.size.x);
        Prism {
            centre: self.at,
            axis: math::direction(self.heading),
            half: self.size / 2.0,
            base: self.base,
            top,
            slope,
        }
    }
}

impl ArenaPlan {
    /// The arena for rovers that together need `area` square metres. Scattered obstacles avoid `starts`.
    pub fn terrain(&self, area: f32, starts: &[Start], chance: &mut Random) -> Terrain {
        let size = self.size * (area / self.size.element_product()).sqrt().max(1.0);
        let mut blocks: Vec<Prism> = self.blocks.iter().map(BlockPlan::prism).collect();
        let clear_of_starts = |block: &Prism| {
            starts.iter().all(|start| block.nearest(start.at).distance(start.at) > 1.5 + 1.5 * start.shift)
        };
        blocks.extend(self.scatter.iter().flat_map(|scatter| scattered(scatter, size, chance)).filter(clear_of_starts));
        let stretches = self.tracks.iter().flat_map(|track| {
            track.points.windows(2).filter_map(|ends| {
                let half = Vec2::new(ends[0].distance(ends[1]), track.width) / 2.0;
                Some(Prism {
                    centre: ends[0].midpoint(ends[1]),
                    axis: (ends[1] - ends[0]).try_normalize()?,
                    half,
                    base: 0.0,
                    top: 0.0,
                    slope: 0.0,
                })
            })
        });
        Terrain::new(size, blocks).with_marks(stretches.collect(), self.waypoints.clone())
    }
}

/// One obstacle somewhere in each cell of a lattice, so that they never wall off a corner.
fn scattered(scatter: &Scatter, size: Vec2, chance: &mut Random) -> Vec<Prism> {
    let cells = (size / scatter.area_each.sqrt()).round().max(Vec2::ONE);
    let pitch = size / cells;
    let obstacle = |cell: Vec2| {
        let half = Vec2::new(chance.between(scatter.sides[0], scatter.sides[1]), scatter.sides[0]) / 2.0;
        let play = (pitch / 2.0 - half.length() - 1.0).max(Vec2::ZERO);
        let centre = (cell + 0.5) * pitch - size / 2.0 + Vec2::new(chance.spread(play.x), chance.spread(play.y));
        Prism {
            centre,
            axis: math::direction(45.0 * chance.below(4) as f32),
            half,
            base: 0.0,
            top: scatter.top,
            slope: 0.0,
        }
    };
    lattice(cells.as_ivec2()).map(|cell| cell.as_vec2()).map(obstacle).collect()
}

fn lattice(cells: IVec2) -> impl Iterator<Item = IVec2> {
    (0..cells.y).flat_map(move |row| (0..cells.x).map(move |column| IVec2::new(column, row)))
}

pub(super) fn build(setup: &Setup, mut chance: Random) -> Result<World, Diagnostic> {
    let (scenario, count) = (setup.scenario(), setup.members.len());
    let radius = setup.builds.iter().map(|build| build.rig.radius).fold(0.0, f32::max);
    let pitch = 2.0 * radius + GAP;
    let terrain = scenario.arena.terrain(
        count as f32 * scenario.arena.area_per_rover.max(2.0 * pitch * pitch),
        &scenario.starts,
        &mut chance,
    );

    // Outside a challenge the seed deals the starts, so that no team has the better one by right.
    let mut starts: Vec<Option<&Start>> = scenario.starts.iter().map(Some).collect();
    starts.resize(starts.len().max(setup.teams.len()), None);
    if !scenario.challenge {
        chance.shuffle(&mut starts);
    }
    let leader = |start: &Option<&Start>| {
        start.map(|start| {
            let shifted = start.at + Vec2::new(chance.spread(start.shift), chance.spread(start.shift));
            let at = if terrain.is_open(shifted, radius) { shifted } else { start.at };
            Placement { position: at.extend(start.z), heading: start.heading + chance.spread(start.turn) }
        })
    };
    let leaders: Vec<Option<Placement>> = starts[..setup.teams.len()].iter().map(leader).collect();

    let mut places: Vec<Option<Placement>> =
        setup.members.iter().map(|member| leaders[member.team as usize].filter(|_| member.index == 0)).collect();
    if places.contains(&None) {
        let mut spots = open_spots(&terrain, pitch, &leaders, &mut chance);
        if spots.len() < places.iter().filter(|place| place.is_none()).count() {
            let problem = setup
                .referee
                .analysis
                .sources
                .root()
                .location
                .problem(format!("the arena has no room for {}", counted(count, "rover")));
            return Err(problem.help("raise its `area_per_rover`, or enter fewer"));
        }
        for (team, leader) in leaders.iter().enumerate().filter(|(team, _)| setup.team_sizes[*team] > 1) {
            let Some(leader) = leader else { continue };
            spots.sort_by_key(|spot| std::cmp::Reverse(spot.distance_squared(leader.position.truncate()).to_bits()));
            for (place, _) in places
                .iter_mut()
                .zip(&setup.members)
                .filter(|(place, member)| place.is_none() && member.team as usize == team)
            {
                *place = spots.pop().map(|spot| Placement { position: spot.extend(0.0), ..*leader });
            }
            chance.shuffle(&mut spots);
        }
        for place in places.iter_mut().filter(|place| place.is_none()) {
            *place = spots.pop().map(|spot| Placement { position: spot.extend(0.0), heading: chance.spread(180.0) });
        }
    }

    let mut world = World::new(terrain, count);
    for (member, place) in setup.members.iter().zip(places) {
        let build = &setup.builds[member.design];
        world.add(
            build.rig.clone(),
            member.team,
            place.unwrap_or_default(),
            (build.cost as f32 * scenario.salvage) as u32,
        );
    }
    scenario.arena.loot.iter().for_each(|loot| world.add_loot(loot.kind, loot.at.extend(f32::MAX), loot.amount));
    world.reindex();
    Ok(world)
}

/// Points a rover's width apart, clear of blocks and of the rovers already placed, in random order.
fn open_spots(terrain: &Terrain, pitch: f32, placed: &[Option<Placement>], chance: &mut Random) -> Vec<Vec2> {
    let cells = (2.0 * terrain.half_size() / pitch - 0.01).floor();
    let placed: Vec<Vec2> = placed.iter().flatten().map(|place| place.position.truncate()).collect();
    let spots = lattice(cells.as_ivec2()).map(|cell| (cell.as_vec2() + 0.5 - cells / 2.0) * pitch);
    let mut spots: Vec<Vec2> = spots
        .filter(|&spot| terrain.is_open(spot, pitch / 2.0) && placed.iter().all(|other| other.distance(spot) >= pitch))
        .collect();
    chance.shuffle(&mut spots);
    spots
}

/// Random free places for as many of `rovers` as find one.
pub(super) fn free_places(
    world: &World,
    rovers: impl Iterator<Item = RoverId>,
    chance: Random,
) -> Vec<(RoverId, Placement)> {
    // The world doesn't know of those placed here yet, so each claims the squares round it.
    let mut claimed = HashSet::new();
    let square = 2.0 * world.widest() + GAP;
    let half = world.terrain().half_size();
    let place = |id: RoverId| {
        let (mut chance, radius) = (chance.fork(id.into()), world.body(id).rig.radius + GAP);
        let is_free = |&(attempt, at): &(usize, Vec2)| {
            let mut alone = true;
            world.rovers_near(
                at.extend(0.0),
                radius + if attempt < RESPAWN_TRIES / 2 { RESPAWN_CLEARANCE } else { 0.0 },
                |_, _, _| alone = false,
            );
            alone && world.terrain().is_open(at, radius) && !claimed.contains(&(at / square).floor().as_ivec2())
        };
        let (_, at) = (0..RESPAWN_TRIES)
            .map(|attempt| (attempt, Vec2::new(chance.spread(half.x), chance.spread(half.y))))
            .find(is_free)?;
        claimed.extend(lattice(IVec2::splat(3)).map(|offset| (at / square).floor().as_ivec2() + offset - 1));
        Some((id, Placement { position: at.extend(0.0), heading: chance.spread(180.0) }))
    };
    rovers.filter_map(place).collect()
}
