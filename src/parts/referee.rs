//! Parts that only a scenario's referee may use.

use super::{Blueprint, Definition, Ruling, Seat};
use crate::base::{Type, ticks_in};
use crate::catalog::Unit;

pub const PARTS: &[Definition] =
    &[("team_count", team_count), ("win", win), ("lose", lose), ("message", message), ("respawner", respawner)];

fn team_count(part: &mut Blueprint) {
    part.describe("Team Count", "flag", "Tells, every tick, who is still standing.");
    let teams = part.reading("teams", Unit::None, "How many teams have a rover left.");
    let rovers = part.reading("rovers", Unit::None, "How many rovers are left.");
    let leader =
        part.output("leader", Type::Text, "The team with the largest share of its health left. Empty on a tie.");
    part.on_start(move |io, host| {
        let Seat::Referee(standings) = host.seat else { return };
        let tally = &mut host.commands.team_health;
        tally.clear();
        tally.resize(standings.teams.len(), [0.0; 2]);
        let bodies = standings.world.bodies();
        for body in bodies.iter().filter(|body| body.is_finished()) {
            let [left, full] = &mut tally[body.team as usize];
            (*left, *full) = (*left + body.health, *full + body.rig.health);
        }
        let standing = || {
            tally
                .iter()
                .zip(standings.teams)
                .filter(|([left, _], _)| *left > 0.0)
                .map(|([left, full], name)| (left / full, name))
        };
        let best = standing().map(|(share, _)| share).fold(0.0, f32::max);
        let mut leaders = standing().filter(|(share, _)| *share == best).map(|(_, name)| &**name);
        teams.number(io, standing().count() as u32);
        rovers.lazily(io, || bodies.iter().filter(|body| body.is_alive() && body.is_finished()).count() as u32);
        leader.text(io, leaders.next().filter(|_| leaders.next().is_none()).unwrap_or_default());
    });
}

fn win(part: &mut Blueprint) {
    part.describe("Win", "trophy", "Ends the match in a team's favour.");
    let team = part.input("team", Type::Text, "The winner. If no team has this name, the match is a draw.");
    let now = part.trigger("now", "End the match.");
    part.component.is_effect = true;
    part.on_write(move |io, host| {
        host.commands.rulings.extend(now.written(io).then(|| Ruling::Win(team.text(io).into())))
    });
}

fn lose(part: &mut Blueprint) {
    part.describe("Lose", "close", "Ends the match with no winner, and the challenge failed.");
    part.trigger("now", "End the match.");
    part.component.is_effect = true;
    part.on_write(move |_, host| host.commands.rulings.push(Ruling::Lose));
}

fn message(part: &mut Blueprint) {
    part.describe("Message", "\"…\"", "Shows a line of text over the arena.");
    part.queue("text", Type::Text, "What to say.");
    part.component.is_effect = true;
    part.on_write(move |io, host| {
        host.commands.rulings.extend(io.queued().iter().map(|&word| Ruling::Message(io.text(word).into())))
    });
}

fn respawner(part: &mut Blueprint) {
    part.describe(
        "Respawner",
        "restart",
        "Brings destroyed rovers back, whole, at free places. Those that a Constructor built stay destroyed.",
    );
    let respawn = part.trigger("respawn", "Bring back those that are due.");
    let after = part.measure("after", Unit::Seconds, 0.0, "How long a rover stays destroyed first.");
    part.component.is_effect = true;
    part.on_write(move |io, host| {
        host.commands.rulings.extend(respawn.written(io).then(|| Ruling::Respawn { after: ticks_in(after.get(io)) }))
    });
}
