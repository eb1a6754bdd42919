//! Hardware by which rovers notice, and talk to, each other.

use super::contacts::Sightings;
use super::{Blueprint, Definition};
use crate::base::{Type, Value, limits};
use crate::catalog::{Glow, Unit};
use crate::world::{Band, Message, Noise};

pub const BEHAVIOURS: &[Definition] = &[
    ("radio", radio),
    ("speaker", speaker),
    ("microphone", microphone),
    ("radar_detector", radar_detector),
    ("lights", lights),
];

fn radio(part: &mut Blueprint) {
    const NAMES: [&str; 4] = ["a", "b", "c", "d"];
    let channel = part.number("channel", "Sends and receives on this, rounded down.");
    let to_all = part.flag("to_all", false, "Whether to send to every team, and not only to its own.");
    let inputs = NAMES.map(|name| part.input(name, Type::Any, "A value for the next message."));
    let send = part.trigger("send", "Send the four values. Others can receive them from the next tick on.");
    let received = part.output(
        "received",
        Type::Trigger,
        "A message has come out of the queue: one a tick, with the outputs below.",
    );
    let outputs = NAMES.map(|name| part.output(name, Type::Any, "A value of that message."));
    let sender = part.reading("sender", Unit::None, "The number of the rover that sent it.");
    let friendly = part.output("friendly", Type::Bool, "Whether that is a teammate.");
    let pending = part.reading(
        "pending",
        Unit::None,
        &format!("How many more wait, every tick. Past {}, new ones are lost.", limits::RADIO_QUEUE),
    );
    part.senses(move |io, fitted| {
        let (world, id, team) = (fitted.world, fitted.id, fitted.body.team);
        let inbox = fitted.gear.inboxes.entry(fitted.site.mount).or_default();
        let [own, open] =
            [Some(team), None].map(|team| world.messages(Band { channel: channel.get(io).floor() as i64, team }));
        let (sent, room) = (own.len() + open.len(), limits::RADIO_QUEUE - inbox.len());
        // When more are sent than fit, each receiver starts somewhere else each tick, so that no sender is favoured.
        let first = if sent > room { fitted.site.chance(fitted.chance, fitted.tick).below(sent) } else { 0 };
        let in_turn =
            (first..sent).chain(0..first).map(|index| own.get(index).unwrap_or_else(|| &open[index - own.len()]));
        inbox.extend(in_turn.filter(|message| message.sender != id).take(room).cloned());
        if let Some(message) = inbox.pop_front() {
            received.event_if(io, true);
            message.for_each_value(|index, value| outputs[index].value(io, value));
            sender.number(io, message.sender);
            friendly.flag(io, world.body(message.sender).team == team);
        }
        pending.number(io, inbox.len() as u32);
    });
    part.reacts(move |io, fitted| {
        if send.written(io) {
            let band =
                Band { channel: channel.get(io).floor() as i64, team: (!to_all.get(io)).then_some(fitted.body.team) };
            let values = inputs.map(|input| io.value(input.word(io)).unwrap_or(Value::Event));
            fitted.commands.orders.messages.push(Message::new(band, fitted.id, values));
        }
    });
}

fn speaker(part: &mut Blueprint) {
    let loudest = part.stat("range", Unit::Metres, [0.1, 200.0]);
    let play = part.trigger("play", "Make a noise, which microphones hear in the next tick.");
    part.essential(play);
    let reach = part.limited("reach", Unit::Metres, [0.0, loudest], loudest, "How far it carries.");
    let tone = part.limited("tone", Unit::None, [0.0, 24.0], 0.0, "Its pitch in semitones, which listeners can tell.");
    part.reacts(move |io, fitted| {
        let noise =
            || Noise { rover: fitted.id, position: fitted.body.centre(), reach: reach.get(io), tone: tone.get(io) };
        fitted.commands.orders.noises.extend(play.written(io).then(noise));
    });
}

fn microphone(part: &mut Blueprint) {
    let sightings = Sightings::declare(part);
    let tone = part.reading("tone", Unit::None, "Of the nearest noise.");
    part.senses(move |io, fitted| {
        let mut nearest = None;
        let heard = &mut fitted.commands.gathered;
        fitted.world.listen(fitted.id, |contact, noise| {
            nearest =
                nearest.filter(|(distance, _)| *distance <= contact.distance).or(Some((contact.distance, noise.tone)));
            heard.push(contact);
        });
        sightings.fire_unsorted(io, heard);
        nearest.into_iter().for_each(|(_, pitch)| tone.number(io, pitch));
    });
}

fn radar_detector(part: &mut Blueprint) {
    part.physical().detects_radar = true;
    let sightings = Sightings::declare(part);
    part.senses(move |io, fitted| {
        fitted.commands.gathered.extend(fitted.world.watchers(fitted.id));
        sightings.fire_unsorted(io, &mut fitted.commands.gathered);
    });
}

fn lights(part: &mut Blueprint) {
    part.physical().glow = Some(Glow::Lamp);
    let on = part.flag("on", false, "Whether it shines.");
    let hue = part.measure("hue", Unit::Degrees, 0.0, "Its colour: 0 is red, 120 green and 240 blue.");
    part.essential(on.0);
    part.acts(move |io, fitted| {
        let pose = fitted.pose();
        (pose.power, pose.twirl) = (f32::from(on.get(io)), hue.degrees(io));
    });
}
