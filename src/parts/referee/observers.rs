//! Referee parts that observe the match.

use glam::Vec2;

use super::{TeamChoice, ZoneChoice, ZoneVisit, covers, in_referee, name_input, or_fault};
use crate::base::{Contact, ContactKind, LootKind, Relation, TICKS_PER_SECOND, Type};
use crate::catalog::{NameKind, Unit};
use crate::parts::contacts::ContactListPins;
use crate::parts::{Blueprint, Definition};
use crate::world::{Body, World};

pub const PARTS: &[Definition] = &[("team_count", team_count), ("damage_count", damage_count), ("zone", zone)];

fn team_count(part: &mut Blueprint) {
    part.describe("Team Count", "flag", "Tells, every tick, who is still standing.");
    let team = TeamChoice::declare(part, "Whose rovers to count.");
    let teams = part.reading("teams", Unit::None, "How many teams have a rover left.");
    let leader =
        part.output("leader", Type::Text, "The team with the largest share of its health left. Empty on a tie.");
    let rovers = part.reading("rovers", Unit::None, "How many of `team` are left.");
    let any = part.output("any", Type::Bool, "Whether there are any.");
    let gone = part.output("gone", Type::Bool, "Whether there are none.");
    let destroyed = part.reading("destroyed", Unit::None, "How many of them lie destroyed.");
    let health = part.reading("health", Unit::None, "The share of their health that is left, from 0 to 1.");
    let resources = part.reading("resources", Unit::None, "The units in their accumulators.");
    part.on_start(in_referee(move |io, referee, commands, _| {
        let tally = &mut commands.team_health;
        let chosen = team.get(io, referee);
        tally.clear();
        tally.resize(referee.teams.len(), [0.0; 2]);
        let finished = || referee.world.bodies().iter().filter(|body| body.is_finished());
        let mut living = 0u32;
        let mut dead = 0u32;
        for body in finished() {
            let [left, full] = &mut tally[body.team as usize];
            *left += body.health;
            *full += body.rig.health;
            let counts = u32::from(chosen.is_none_or(|team| team == body.team));
            if body.is_alive() {
                living += counts;
            } else {
                dead += counts;
            }
        }
        let standing = || {
            let named = tally.iter().zip(referee.teams);
            named.filter(|([left, _], _)| *left > 0.0).map(|([left, full], name)| (left / full, name))
        };
        let best = standing().map(|(share, _)| share).fold(0.0, f32::max);
        let mut leaders = standing().filter(|(share, _)| *share == best).map(|(_, name)| &**name);
        teams.number(io, standing().count() as u32);
        leader.text(io, if let (Some(only), None) = (leaders.next(), leaders.next()) { only } else { "" });
        rovers.number(io, living);
        any.flag(io, living > 0);
        gone.flag(io, living == 0);
        destroyed.number(io, dead);
        let sum = |of: fn(&Body) -> f64| {
            finished().filter(|body| chosen.is_none_or(|team| team == body.team)).map(of).sum::<f64>()
        };
        health.lazily(io, || sum(|body| body.health.into()) / sum(|body| body.rig.health.into()).max(1.0));
        resources.lazily(io, || sum(|body| body.cargo.into()));
    }));
}

fn damage_count(part: &mut Blueprint) {
    part.describe("Damage Count", "laser", "Tells, every tick, who has done most harm to other teams.");
    let leader = "The team that has dealt most, of those with a rover left. Empty on a tie.";
    let leader = part.output("leader", Type::Text, leader);
    let dealt = part.reading("dealt", Unit::None, "How much that is.");
    let overall =
        part.output("overall", Type::Text, "The team that has dealt most of all, destroyed or not. Empty on a tie.");
    part.on_start(in_referee(move |io, referee, commands, _| {
        let tally = &mut commands.team_damage;
        tally.clear();
        tally.resize(referee.teams.len(), (0.0, false));
        for (id, body) in (0..).zip(referee.world.bodies()) {
            let (damage, is_standing) = &mut tally[body.team as usize];
            *damage += (referee.damage_dealt)(id);
            *is_standing |= body.is_alive() && body.is_finished();
        }
        let best = |counts_destroyed: bool| {
            let teams =
                tally.iter().zip(referee.teams).filter(|((_, is_standing), _)| *is_standing || counts_destroyed);
            let most = teams.clone().map(|((damage, _), _)| *damage).fold(0.0, f64::max);
            let mut leaders = teams.filter(|((damage, _), _)| *damage == most).map(|(_, name)| &**name);
            (if let (Some(only), None) = (leaders.next(), leaders.next()) { only } else { "" }, most)
        };
        let (name, most) = best(false);
        leader.text(io, name);
        dealt.number(io, most);
        overall.text(io, best(true).0);
    }));
}

/// Each rover, or each piece of one kind of loot, as seen from the origin. With it comes a number that it keeps.
fn zone_candidates(world: &World, loot: Option<LootKind>) -> impl Iterator<Item = (u32, Contact)> {
    let contact = |direction, id: Option<u32>, kind| {
        let body = id.map(|id| world.body(id));
        let relation = match (kind, body) {
            (ContactKind::Rover, Some(body)) if body.team == 0 => Relation::Teammate,
            (ContactKind::Rover, Some(_)) => Relation::Enemy,
            _ => Relation::Other,
        };
        let (team, velocity) = body.map_or((Contact::NOBODY, Vec2::ZERO), |body| (body.team, body.velocity));
        Contact { direction, distance: 0.0, velocity, id: id.unwrap_or(Contact::NOBODY), team, kind, relation }
    };
    let bodies = (0..).zip(if loot.is_none() { world.bodies() } else { &[] });
    let rovers = bodies.filter(|(_, body)| body.is_alive() && body.is_finished());
    let lying = world.loot().iter().filter(move |lying| Some(lying.kind) == loot);
    rovers
        .map(move |(id, body)| (id, contact(body.position, Some(id), ContactKind::Rover)))
        .chain(lying.map(move |loot| (loot.serial, contact(loot.position, loot.carrier, ContactKind::Loot(loot.kind)))))
}

fn zone(part: &mut Blueprint) {
    part.describe("Zone", "zone", "Sees the rovers, or the loot, whose middles are in one of the arena's zones. It looks east from the zone's middle.");
    let zone = ZoneChoice::declare(part, "The zone's name. Empty means the whole arena.");
    let team = TeamChoice::declare(part, "Whose rovers to see; for loot, who must be carrying it.");
    let sees = name_input(part, "sees", NameKind::Thing, "rover", "`rover`, or a type of loot.");
    let outside = part.flag("outside", false, "Whether to see what is outside the zone instead.");
    let dwell = part.measure("dwell", Unit::Seconds, 0.0, "How long one must stay for `dwelt` to fire.");
    let list_pins = ContactListPins::declare(part);
    let dwelt = part.output(
        "dwelt",
        Type::Trigger,
        "One has stayed for `dwell`. It fires once for each stay, and for one stay a tick.",
    );
    let who =
        part.reading("who", Unit::None, "With `dwelt`: the number of that rover, or of the loot's carrier, or -1.");
    let whose = part.output("team", Type::Text, "With `dwelt`: that rover's team.");
    let longest = part.reading("seconds", Unit::Seconds, "The longest stay of those there now, every tick.");
    part.on_start(in_referee(move |io, referee, commands, tick| {
        let name = sees.text(io);
        let loot = if name == "rover" { Some(None) } else { LootKind::named(name).map(Some) };
        let (Some(loot), Some(zone)) = (or_fault(io, loot), zone.get(io, referee.arena)) else { return };
        let zone = zone.map(|zone| &referee.arena.zones[zone]);
        let chosen = team.get(io, referee);
        let middle = zone.map_or(Vec2::ZERO, |zone| zone.at).extend(0.0);
        let zone_visits = referee.state.zone_visits.entry(io.node()).or_default();
        let before = std::mem::take(zone_visits);
        let mut settled = None;
        let mut most = 0.0f64;
        for (key, contact) in zone_candidates(referee.world, loot) {
            if covers(zone, contact.direction) == outside.get(io) || chosen.is_some_and(|team| team != contact.team) {
                continue;
            }
            let mut visit = before.get(&key).copied().unwrap_or(ZoneVisit { since: tick, is_reported: false });
            let seconds = f64::from(tick - visit.since) / f64::from(TICKS_PER_SECOND);
            if settled.is_none() && !visit.is_reported && seconds >= dwell.get(io) {
                settled = Some(contact);
                visit.is_reported = true;
            }
            most = most.max(seconds);
            zone_visits.insert(key, visit);
            let direction = contact.direction - middle;
            commands.found_contacts.push(Contact { direction, distance: direction.truncate().length(), ..contact });
        }
        let present = commands.found_contacts.len() as u32;
        list_pins.fire_unsorted(io, &mut commands.found_contacts);
        // The list holds only the nearest, and a referee must count them all.
        list_pins.count.number(io, present);
        longest.number(io, most);
        if let Some(contact) = settled {
            dwelt.event_if(io, true);
            who.number(io, Contact::number_of(contact.id));
            whose.text(io, referee.teams.get(contact.team as usize).map_or("", |name| name));
        }
    }));
}
