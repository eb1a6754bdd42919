//! The things that stand in an arena, and what can be done to any of them.

use glam::Vec2;

use super::{Design, Scenario, Zone, free_name};
use crate::base::{Name, Value, math};

/// Something in a [`Scenario`]'s arena that the editor can select, given by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    Start(usize),
    Opponent(usize),
    Loot(usize),
    Waypoint(usize),
    Zone(usize),
    /// A track, and one of its points.
    Track(usize, usize),
    Block(usize),
    Building(usize),
}

/// The rectangle of ground that a thing covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    pub at: Vec2,
    pub size: Vec2,
    pub heading: f32,
}

impl Footprint {
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { at: a.midpoint(b), size: (a - b).abs(), heading: 0.0 }
    }

    pub fn is_within(&self, margin: f32, point: Vec2) -> bool {
        math::direction(-self.heading).rotate(point - self.at).abs().cmple(self.size / 2.0 + margin).all()
    }

    pub fn corners(&self) -> [Vec2; 4] {
        let corner = |signs: (f32, f32)| self.at + math::direction(self.heading).rotate(self.size * Vec2::from(signs));
        [(0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)].map(corner)
    }
}

/// A heading after a turn to the left. West is 180, as files have it.
pub(super) fn turned(heading: f32, degrees: f32) -> f32 {
    0.0 - math::wrap_degrees_f32(-heading - degrees)
}

fn copy_in<T: Clone>(list: &mut Vec<T>, index: usize) -> Option<usize> {
    list.push(list.get(index)?.clone());
    Some(list.len() - 1)
}

/// `None` if there is no such item.
fn remove_from<T>(list: &mut Vec<T>, index: usize) -> Option<()> {
    list.get(index)?;
    list.remove(index);
    Some(())
}

impl Scenario {
    pub fn things(&self) -> impl Iterator<Item = Thing> {
        let arena = &self.arena;
        type Naming = fn(usize) -> Thing;
        let lists: [(Naming, usize); 7] = [
            (Thing::Start, self.starts.len()),
            (Thing::Opponent, self.opponents.len()),
            (Thing::Zone, arena.zones.len()),
            (Thing::Loot, arena.loot.len()),
            (Thing::Waypoint, arena.waypoints.len()),
            (Thing::Building, arena.buildings.len()),
            (Thing::Block, arena.blocks.len()),
        ];
        let tracks = arena.tracks.iter().enumerate();
        let points =
            tracks.flat_map(|(index, track)| (0..track.points.len()).map(move |point| Thing::Track(index, point)));
        lists.into_iter().flat_map(|(thing, count)| (0..count).map(thing)).chain(points)
    }

    /// `None` for one that is gone, and for an opponent that has no place of its own.
    pub fn footprint(&self, thing: Thing) -> Option<Footprint> {
        let arena = &self.arena;
        let (at, size, heading) = match thing {
            Thing::Start(index) => self.starts.get(index).map(|start| (start.at, Vec2::ONE, start.heading))?,
            Thing::Opponent(index) => {
                self.opponents.get(index).and_then(|own| Some((own.at?, Vec2::ONE, own.heading.unwrap_or(0.0))))?
            }
            Thing::Loot(index) => (arena.loot.get(index)?.at, Vec2::ZERO, 0.0),
            Thing::Waypoint(index) => (*arena.waypoints.get(index)?, Vec2::ZERO, 0.0),
            Thing::Track(index, point) => (*arena.tracks.get(index)?.points.get(point)?, Vec2::ZERO, 0.0),
            Thing::Zone(index) => arena.zones.get(index).map(|zone| (zone.at, zone.size, 0.0))?,
            Thing::Block(index) => arena.blocks.get(index).map(|block| (block.at, block.size, block.heading))?,
            Thing::Building(index) => {
                arena.buildings.get(index).map(|plan| (plan.at, plan.extent().as_vec2() * plan.tile, 0.0))?
            }
        };
        Some(Footprint { at, size, heading })
    }

    fn place_of(&mut self, thing: Thing) -> Option<&mut Vec2> {
        let arena = &mut self.arena;
        Some(match thing {
            Thing::Start(index) => &mut self.starts.get_mut(index)?.at,
            Thing::Opponent(index) => self.opponents.get_mut(index)?.at.as_mut()?,
            Thing::Loot(index) => &mut arena.loot.get_mut(index)?.at,
            Thing::Waypoint(index) => arena.waypoints.get_mut(index)?,
            Thing::Track(index, point) => arena.tracks.get_mut(index)?.points.get_mut(point)?,
            Thing::Zone(index) => &mut arena.zones.get_mut(index)?.at,
            Thing::Block(index) => &mut arena.blocks.get_mut(index)?.at,
            Thing::Building(index) => &mut arena.buildings.get_mut(index)?.at,
        })
    }

    /// It stops at the fence.
    pub fn shift(&mut self, thing: Thing, by: Vec2) {
        let half = self.arena.size / 2.0;
        if by != Vec2::ZERO
            && let Some(at) = self.place_of(thing)
        {
            *at = (((*at + by) * 1000.0).round() / 1000.0).clamp(-half, half) + 0.0;
        }
    }

    pub fn can_turn(&self, thing: Thing) -> bool {
        self.footprint(thing).is_some_and(|own| own.size != Vec2::ZERO)
    }

    /// A quarter turn to the left, or an eighth for what can stand at any angle.
    pub fn turn(&mut self, thing: Thing) -> Option<()> {
        let heading = match thing {
            Thing::Start(index) => &mut self.starts.get_mut(index)?.heading,
            Thing::Opponent(index) => {
                self.opponents.get_mut(index).filter(|own| own.at.is_some())?.heading.get_or_insert(0.0)
            }
            Thing::Block(index) => &mut self.arena.blocks.get_mut(index)?.heading,
            Thing::Building(index) => {
                self.arena.buildings.get_mut(index)?.turn();
                return Some(());
            }
            Thing::Zone(index) => {
                let zone = self.arena.zones.get_mut(index)?;
                zone.size = zone.size.perp().abs();
                return Some(());
            }
            Thing::Loot(_) | Thing::Waypoint(_) | Thing::Track(..) => return None,
        };
        *heading = turned(*heading, 45.0);
        Some(())
    }

    /// Adds a zone under its own name, or one like it.
    pub fn add_zone(&mut self, zone: Zone) -> Thing {
        let name = free_name(&zone.name, |name| self.arena.zone(name).is_some());
        self.arena.zones.push(Zone { name, ..zone });
        Thing::Zone(self.arena.zones.len() - 1)
    }

    /// Returns the copy, which stands beside it.
    pub fn duplicate(&mut self, thing: Thing) -> Option<Thing> {
        let arena = &mut self.arena;
        let copy = match thing {
            Thing::Start(index) => {
                let copy = copy_in(&mut self.starts, index)?;
                // No two starts have one side.
                self.starts[copy].side = None;
                Thing::Start(copy)
            }
            Thing::Opponent(index) => Thing::Opponent(copy_in(&mut self.opponents, index)?),
            Thing::Loot(index) => Thing::Loot(copy_in(&mut arena.loot, index)?),
            Thing::Waypoint(index) => Thing::Waypoint(copy_in(&mut arena.waypoints, index)?),
            Thing::Block(index) => Thing::Block(copy_in(&mut arena.blocks, index)?),
            Thing::Building(index) => Thing::Building(copy_in(&mut arena.buildings, index)?),
            Thing::Zone(index) => arena.zones.get(index).cloned().map(|zone| self.add_zone(zone))?,
            Thing::Track(index, point) => {
                let points = &mut arena.tracks.get_mut(index)?.points;
                points.insert(point + 1, *points.get(point)?);
                Thing::Track(index, point + 1)
            }
        };
        self.shift(copy, Vec2::new(2.0, -2.0));
        Some(copy)
    }

    /// A track goes with its last point, and the opponents in a zone go back to their team's start.
    pub fn remove(&mut self, thing: Thing) -> Option<()> {
        let arena = &mut self.arena;
        match thing {
            Thing::Start(index) => remove_from(&mut self.starts, index)?,
            Thing::Opponent(index) => remove_from(&mut self.opponents, index)?,
            Thing::Loot(index) => remove_from(&mut arena.loot, index)?,
            Thing::Waypoint(index) => remove_from(&mut arena.waypoints, index)?,
            Thing::Block(index) => remove_from(&mut arena.blocks, index)?,
            Thing::Building(index) => remove_from(&mut arena.buildings, index)?,
            Thing::Zone(index) => {
                let name = Some(arena.zones.get(index)?.name.clone());
                arena.zones.remove(index);
                for own in self.opponents.iter_mut().filter(|own| own.zone == name) {
                    own.zone = None;
                    own.heading = None;
                    own.z = 0.0;
                }
            }
            Thing::Track(index, point) => {
                remove_from(&mut arena.tracks.get_mut(index)?.points, point)?;
                arena.tracks.retain(|track| !track.points.is_empty());
            }
        }
        Some(())
    }
}

impl Design {
    /// Renames a zone for the opponents and the referee's `zone` inputs too.
    pub fn rename_zone(&mut self, from: &Name, to: &Name) {
        let Some(rules) = self.scenario_mut() else { return };
        let zones = rules.arena.zones.iter_mut().map(|zone| &mut zone.name);
        let mentions = rules.opponents.iter_mut().filter_map(|own| own.zone.as_mut());
        for name in zones.chain(mentions).filter(|name| *name == from) {
            name.clone_from(to);
        }
        let settings = self.sheet.parts.values_mut().filter_map(|part| part.set.get_mut("zone"));
        let wires = self.sheet.wires.iter_mut().filter(|wire| &*wire.to.pin == "zone");
        let values = settings.chain(wires.filter_map(|wire| wire.value.as_mut()));
        for value in values.filter(|value| **value == Value::text(from)) {
            *value = Value::text(to);
        }
    }
}
