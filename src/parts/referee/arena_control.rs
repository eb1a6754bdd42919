//! Referee parts that bring things into the arena, or change what is there.

use super::{PLAYER_TEAM, RefereeCommand, TeamChoice, ZoneChoice, covers, in_referee, name_input, or_fault};
use crate::base::{LootKind, Tint, Type, ticks_in};
use crate::catalog::{NameKind, Unit};
use crate::parts::{Blueprint, Definition};
use crate::world::DamageCause;

pub const PARTS: &[Definition] =
    &[("spawner", spawner), ("respawner", respawner), ("door", door), ("hazard", hazard), ("zone_light", zone_light)];

fn spawner(part: &mut Blueprint) {
    part.describe(
        "Spawner",
        "add",
        "Brings in a rover or a piece of loot, at a free place in a zone. If it finds none, nothing comes.",
    );
    let spawn = part.trigger("spawn", "Bring in one.");
    let what = name_input(
        part,
        "what",
        NameKind::Spawn,
        "",
        "A type of loot, or a design that `team` has among the opponents.",
    );
    let team = name_input(
        part,
        "team",
        NameKind::Team,
        "opponents",
        &format!("The rover's team. The player's is `{PLAYER_TEAM}`."),
    );
    let zone = ZoneChoice::declare(part, "Where. Empty means anywhere.");
    let heading = part.measure("heading", Unit::Degrees, 0.0, "The way that a rover faces, left of east.");
    let amount = part.limited("amount", Unit::None, [1.0, 1e6], 100.0, "The units in a pile of resources.");
    part.essential(spawn);
    part.essential(what);
    part.component.is_effect = true;
    part.on_write(in_referee(move |io, referee, commands, _| {
        let Some(zone) = zone.get(io, referee.arena) else { return };
        if !spawn.written(io) {
            return;
        }
        let loot = LootKind::named(what.text(io)).map(|kind| {
            let amount = if kind == LootKind::Resources { amount.get(io) as u32 } else { 1 };
            RefereeCommand::SpawnLoot { kind, amount, zone }
        });
        let ruling = loot.or_else(|| {
            let team = referee.team_named(team.text(io))?;
            let (design, _) = referee.buildable.design(team, what.text(io))?;
            Some(RefereeCommand::SpawnRover { design, team, zone, heading: heading.degrees(io) })
        });
        if let Some(ruling) = or_fault(io, ruling) {
            commands.rulings.push(ruling);
        }
    }));
}

fn respawner(part: &mut Blueprint) {
    part.describe(
        "Respawner",
        "restart",
        "Brings destroyed rovers back, whole, at free places. Those that were built or spawned stay destroyed.",
    );
    let respawn = part.trigger("respawn", "Bring back those that are due.");
    let after = part.measure("after", Unit::Seconds, 0.0, "How long a rover stays destroyed first.");
    let team = TeamChoice::declare(part, "Whose rovers.");
    let zone = ZoneChoice::declare(part, "Where. Empty means anywhere.");
    part.component.is_effect = true;
    part.on_write(in_referee(move |io, referee, commands, _| {
        let Some(zone) = zone.get(io, referee.arena) else { return };
        if !respawn.written(io) {
            return;
        }
        commands.rulings.push(RefereeCommand::Respawn {
            after: ticks_in(after.get(io)),
            team: team.get(io, referee),
            zone,
        });
    }));
}

fn door(part: &mut Blueprint) {
    part.describe("Door", "door", "Locks the doors of one name. A locked door shuts once its doorway is clear.");
    let name = name_input(part, "door", NameKind::Door, "", "The doors' letter in a building's plan.");
    let locked = part.flag("locked", false, "Whether they stay shut.");
    let open = part.output("open", Type::Bool, "Whether one of them stands open, every tick.");
    part.essential(name);
    part.component.is_effect = true;
    part.on_start(in_referee(move |io, referee, _, _| {
        let mark = name.text(io).parse().ok();
        let doors = referee.world.terrain().doors();
        open.flag(io, doors.iter().any(|door| Some(door.name) == mark && door.openness > 0.5));
    }));
    part.on_end(in_referee(move |io, referee, commands, _| {
        let mark = name.text(io).parse().ok();
        let doors = referee.world.terrain().doors();
        let door = or_fault(io, doors.iter().find(|door| Some(door.name) == mark));
        if let Some(door) = door
            && door.is_locked != locked.get(io)
        {
            commands.rulings.push(RefereeCommand::Lock { door: door.name, is_locked: !door.is_locked });
        }
    }));
}

fn hazard(part: &mut Blueprint) {
    part.describe("Hazard", "warning", "Hurts the rovers in a zone.");
    let strike = part.trigger("strike", "Hurt each of them once, in the next tick.");
    let damage = part.limited("damage", Unit::None, [0.0, 1e6], 10.0, "How much.");
    let zone = ZoneChoice::declare(part, "Where. Empty means everywhere.");
    let outside = part.flag("outside", false, "Whether to hurt those outside the zone instead.");
    let team = TeamChoice::declare(part, "Whose rovers.");
    part.essential(strike);
    part.component.is_effect = true;
    part.on_write(in_referee(move |io, referee, commands, _| {
        let Some(zone) = zone.get(io, referee.arena) else { return };
        if !strike.written(io) {
            return;
        }
        let cause = DamageCause::Hazard { zone, is_outside: outside.get(io) };
        let zone = zone.map(|zone| &referee.arena.zones[zone]);
        let team = team.get(io, referee);
        let struck = (0..).zip(referee.world.bodies()).filter(|(_, body)| {
            body.is_alive()
                && covers(zone, body.position) != outside.get(io)
                && team.is_none_or(|team| team == body.team)
        });
        commands.rulings.extend(struck.map(|(rover, _)| RefereeCommand::Harm { rover, cause, damage: damage.get(io) }));
    }));
}

fn zone_light(part: &mut Blueprint) {
    part.describe("Zone Light", "lights", "Lights a zone up in a colour.");
    let zone = ZoneChoice::declare(part, "The zone's name.");
    let colour = part.input("colour", Type::Text, "A colour's name, or `#rrggbb`. Empty puts the light out.");
    part.essential(zone.0);
    part.component.is_effect = true;
    part.on_end(in_referee(move |io, referee, _, _| {
        let Some(Some(zone)) = zone.get(io, referee.arena) else { return };
        if colour.text(io).is_empty() {
            referee.state.lights.remove(&zone);
        } else if let Some(Tint(colour)) = or_fault(io, Tint::named(colour.text(io))) {
            referee.state.lights.insert(zone, colour);
        }
    }));
}
