//! Referee parts that give results, scores, and messages for the player and for rovers.

use super::{PLAYER_TEAM, RefereeCommand, TeamChoice, in_referee, name_input};
use crate::base::{Contact, Fault, Random, Type};
use crate::catalog::{NameKind, Unit};
use crate::parts::radio::RadioPins;
use crate::parts::{Blueprint, Definition};

pub const PARTS: &[Definition] = &[
    ("win", win),
    ("tie", tie),
    ("lose", lose),
    ("score", score),
    ("objective", objective),
    ("message", message),
    ("referee_radio", radio),
];

fn win(part: &mut Blueprint) {
    part.describe("Win", "trophy", "Ends the match in a team's favour.");
    let help = "The winner. If it is empty, as `leader` is on a tie, the match is a draw. So it is, with a fault, if no \
        team has this name.";
    let team = name_input(part, "team", NameKind::Team, "", help);
    let now = part.trigger("now", "End the match.");
    part.essential(team);
    part.component.declares_winner = true;
    part.component.is_effect = true;
    part.on_write(in_referee(move |io, referee, commands, _| {
        if now.written(io) {
            let winner = referee.team_named(team.text(io));
            if winner.is_none() && !team.text(io).is_empty() {
                io.fault(Fault::UnknownName);
            }
            commands.rulings.push(RefereeCommand::Win(winner));
        }
    }));
}

fn tie(part: &mut Blueprint) {
    part.describe("Tie", "=", "Ends the match in a draw.");
    part.trigger("now", "End the match.");
    part.component.is_effect = true;
    part.on_write(|_, host| host.commands.rulings.push(RefereeCommand::Win(None)));
}

fn lose(part: &mut Blueprint) {
    part.describe(
        "Lose",
        "close",
        "Ends the match with no winner: a loss for the player, or a draw between rivals that were entered. It beats a Win in the same tick.",
    );
    part.trigger("now", "End the match.");
    part.component.is_effect = true;
    part.on_write(|_, host| host.commands.rulings.push(RefereeCommand::Lose));
}

fn score(part: &mut Blueprint) {
    part.describe("Score", "+1", "Keeps a team's score, which the match shows. Scores of one team share it.");
    let team = name_input(part, "team", NameKind::Team, PLAYER_TEAM, "Whose score.");
    let set = part.number("set", "Make the score this.");
    let add = part.queue("add", Type::Number, "Add this to it.");
    let total = part.reading("score", Unit::None, "The score as the last tick left it, every tick.");
    part.component.is_effect = true;
    part.on_start(in_referee(move |io, referee, _, _| {
        let team = referee.team_named(team.text(io));
        total.number(io, team.and_then(|team| referee.state.scores.get(&team)).copied().unwrap_or(0.0));
    }));
    part.on_end(in_referee(move |io, referee, _, _| {
        let Some(team) = referee.team_named(team.text(io)) else {
            if set.written(io) || add.written(io) {
                io.fault(Fault::UnknownName);
            }
            return;
        };
        let score = referee.state.scores.entry(team).or_default();
        let added: f64 = if add.written(io) { io.queued().iter().map(|word| word.number()).sum() } else { 0.0 };
        let next = added + if set.written(io) { set.get(io) } else { *score };
        *score = io.finite(next).map_or(*score, |word| word.number());
    }));
}

fn objective(part: &mut Blueprint) {
    part.describe("Objective", "tick", "Keeps a line on screen that says what is to be done, and how it is going. Lines go in the order of their parts' names.");
    let text = part.input("text", Type::Text, "What is to be done. While it is empty, nothing shows.");
    let count = part.number("count", "How far it has got.");
    let of = part.number("of", "How far it must get. With 0, only a `count` other than 0 shows.");
    let done = part.flag("done", false, "Whether to check it off.");
    part.essential(text);
    part.component.is_effect = true;
    part.on_end(in_referee(move |io, referee, _, _| {
        let shown = referee.state.objectives.entry(io.node()).or_default();
        if *shown.text != *text.text(io) {
            shown.text = text.text(io).into();
        }
        shown.progress = [count.get(io), of.get(io)];
        shown.is_done = done.get(io);
    }));
}

fn message(part: &mut Blueprint) {
    part.describe("Message", "\"…\"", "Shows a line of text over the arena. The last one stays on the result.");
    part.queue("text", Type::Text, "What to say. An empty text takes the last one away.");
    part.component.is_effect = true;
    part.on_write(|io, host| {
        host.commands.rulings.extend(io.queued().iter().map(|&word| RefereeCommand::Message(io.text(word).into())));
    });
}

fn radio(part: &mut Blueprint) {
    part.describe(
        "Referee Radio",
        "radio",
        "Talks with rovers' radios. It hears what `team` sends to itself or, with no team, what is sent to all.",
    );
    let radio_pins = RadioPins::declare(part);
    let team = TeamChoice::declare(part, "Whom to send to.");
    let whose = part.output("team", Type::Text, "The sender's team.");
    part.component.is_effect = true;
    part.on_start(in_referee(move |io, referee, _, tick| {
        let team = team.get(io, referee);
        let listener = (Contact::NOBODY, team, team.is_none());
        let inbox = referee.state.inboxes.entry(io.node()).or_default();
        if let Some(sender) = radio_pins.receive(io, referee.world, listener, inbox, || Random::new(tick.into())) {
            whose.text(io, &referee.teams[referee.world.body(sender).team as usize]);
        }
    }));
    part.on_write(in_referee(move |io, referee, commands, _| {
        if let Some(message) = radio_pins.outgoing(io, Contact::NOBODY, team.get(io, referee)) {
            commands.rulings.push(RefereeCommand::Broadcast(message));
        }
    }));
}
