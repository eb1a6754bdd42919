//! Hardware by which rovers notice, and talk to, each other.

use std::collections::VecDeque;

use super::contacts::ContactListPins;
use super::pins::{InputPin, Number, OutputPin};
use super::{Blueprint, Definition};
use crate::base::{Contact, Random, RoverId, TeamId, Type, Value, limits};
use crate::catalog::{FiringPattern, Glow, Unit};
use crate::vm::Io;
use crate::world::{Band, Message, Noise, World};

pub const BEHAVIOURS: &[Definition] = &[
    ("radio", radio),
    ("speaker", speaker),
    ("microphone", microphone),
    ("radar_detector", radar_detector),
    ("lights", lights),
];

/// What a rover's radio and a referee's share.
#[derive(Clone, Copy)]
pub(super) struct RadioPins {
    channel: Number,
    inputs: [InputPin; 4],
    send: InputPin,
    received: OutputPin,
    outputs: [OutputPin; 4],
    sender: OutputPin,
    pending: OutputPin,
}

impl RadioPins {
    pub fn declare(part: &mut Blueprint) -> Self {
        const NAMES: [&str; 4] = ["a", "b", "c", "d"];
        let waiting = format!("How many more wait, every tick. Past {}, new ones are lost.", limits::RADIO_QUEUE);
        Self {
            channel: part.number("channel", "Sends and receives on this, rounded down."),
            inputs: NAMES.map(|name| part.input(name, Type::Any, "A value for the next message.")),
            send: part.trigger("send", "Send the four values. Others can receive them from the next tick on."),
            received: part.output(
                "received",
                Type::Trigger,
                "A message has come out of the queue: one a tick, with the outputs below.",
            ),
            outputs: NAMES.map(|name| part.output(name, Type::Any, "A value of that message.")),
            sender: part.reading("sender", Unit::None, "The number of the rover that sent it, or -1 for the referee."),
            pending: part.reading("pending", Unit::None, &waiting),
        }
    }

    #[inline]
    fn band(self, io: &Io, team: Option<TeamId>) -> Band {
        Band { channel: self.channel.get(io).floor() as i64, team }
    }

    /// Queues what was sent to `team` and, if it `hears_all`, to all. Fires the oldest, and returns who sent that.
    #[inline]
    pub fn receive(
        self,
        io: &mut Io,
        world: &World,
        (id, team, hears_all): (RoverId, Option<TeamId>, bool),
        inbox: &mut VecDeque<Message>,
        rng: impl FnOnce() -> Random,
    ) -> Option<RoverId> {
        let own = if team.is_some() { world.messages(self.band(io, team)) } else { &[] };
        let open = if hears_all { world.messages(self.band(io, None)) } else { &[] };
        let sent = own.len() + open.len();
        let room = limits::RADIO_QUEUE - inbox.len();
        // When more are sent than fit, each receiver starts somewhere else each tick, so that no sender is favoured.
        let first = if sent > room { rng().below(sent) } else { 0 };
        let in_turn =
            (first..sent).chain(0..first).map(|index| own.get(index).unwrap_or_else(|| &open[index - own.len()]));
        inbox.extend(in_turn.filter(|message| message.sender != id).take(room).cloned());
        let message = inbox.pop_front();
        self.pending.number(io, inbox.len() as u32);
        let message = message?;
        self.received.event_if(io, true);
        message.for_each_value(|index, value| self.outputs[index].value(io, value));
        self.sender.number(io, Contact::number_of(message.sender));
        Some(message.sender)
    }

    /// The message to send in this tick, if any.
    #[inline]
    pub fn outgoing(self, io: &Io, sender: RoverId, team: Option<TeamId>) -> Option<Message> {
        let values = || self.inputs.map(|input| io.value(input.word(io)).unwrap_or(Value::Event));
        self.send.written(io).then(|| Message::new(self.band(io, team), sender, values()))
    }
}

fn radio(part: &mut Blueprint) {
    let radio_pins = RadioPins::declare(part);
    let to_all = part.flag("to_all", false, "Whether to send to every team, and not only to its own.");
    let friendly = part.output("friendly", Type::Bool, "Whether the sender is a teammate.");
    part.rhythm(FiringPattern::Occasional, &[friendly]);
    part.senses(move |io, context| {
        let (world, team) = (context.world, context.body.team);
        let inbox = context.hardware_state.inboxes.entry(context.place.mount).or_default();
        let rng = || context.place.rng(context.rng, context.tick);
        if let Some(sender) = radio_pins.receive(io, world, (context.id, Some(team), true), inbox, rng) {
            friendly.flag(io, world.bodies().get(sender as usize).is_some_and(|body| body.team == team));
        }
    });
    part.reacts(move |io, context| {
        let team = (!to_all.get(io)).then_some(context.body.team);
        context.commands.orders.messages.extend(radio_pins.outgoing(io, context.id, team));
    });
}

fn speaker(part: &mut Blueprint) {
    let loudest = part.stat("range", Unit::Metres, [0.1, 200.0]);
    let play = part.trigger("play", "Make a noise, which microphones hear in the next tick.");
    part.essential(play);
    let reach = part.limited("reach", Unit::Metres, [0.0, loudest], loudest, "How far it carries.");
    let tone = part.limited("tone", Unit::None, [0.0, 24.0], 0.0, "Its pitch in semitones, which listeners can tell.");
    part.reacts(move |io, context| {
        let noise =
            || Noise { rover: context.id, position: context.body.centre(), reach: reach.get(io), tone: tone.get(io) };
        context.commands.orders.noises.extend(play.written(io).then(noise));
    });
}

fn microphone(part: &mut Blueprint) {
    let list_pins = ContactListPins::declare(part);
    let tone = part.reading("tone", Unit::None, "Of the nearest noise.");
    part.senses(move |io, context| {
        let mut nearest = None;
        let heard = &mut context.commands.gathered;
        context.world.listen(context.id, |contact, noise| {
            nearest =
                nearest.filter(|(distance, _)| *distance <= contact.distance).or(Some((contact.distance, noise.tone)));
            heard.push(contact);
        });
        list_pins.fire_unsorted(io, heard);
        if let Some((_, pitch)) = nearest {
            tone.number(io, pitch);
        }
    });
}

fn radar_detector(part: &mut Blueprint) {
    part.physical().detects_radar = true;
    let list_pins = ContactListPins::declare(part);
    part.senses(move |io, context| {
        context.commands.gathered.extend(context.world.watchers(context.id));
        list_pins.fire_unsorted(io, &mut context.commands.gathered);
    });
}

fn lights(part: &mut Blueprint) {
    part.physical().glow = Some(Glow::Lamp);
    let on = part.flag("on", false, "Whether it shines.");
    let hue = part.measure("hue", Unit::Degrees, 0.0, "Its colour: 0 is red, 120 green and 240 blue.");
    part.essential(on.0);
    part.acts(move |io, context| {
        let pose = context.pose();
        pose.power = f32::from(on.get(io));
        pose.twirl = hue.degrees(io);
    });
}
