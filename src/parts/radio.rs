//! The Radio, which sends four values at a time and queues those that it hears.

use std::collections::VecDeque;

use super::host::HardwareContext;
use super::pins::{InputPin, NumberInput, OutputPin};
use super::{Blueprint, Definition};
use crate::base::{Contact, Random, RoverId, StateHasher, TeamId, Type, Value, limits};
use crate::catalog::{FiringPattern, Unit};
use crate::vm::Io;
use crate::world::{Band, Message, PartState, World};

pub const BEHAVIOURS: &[Definition] = &[("radio", radio)];

/// The [`Message`]s that wait in one radio, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Inbox {
    pub messages: VecDeque<Message>,
}

impl PartState for Inbox {
    const HASH_RANK: u8 = 0;

    fn bytes(&self) -> usize {
        self.messages.len() * size_of::<Message>()
    }

    fn hash_into(&self, mount: usize, hasher: &mut StateHasher) {
        for message in &self.messages {
            hasher.rest.integer(mount as u64);
            message.hash_into(hasher);
        }
    }
}

/// What a rover's radio and a referee's share.
#[derive(Clone, Copy)]
pub(super) struct RadioPins {
    channel: NumberInput,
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
        Inbox { messages: inbox }: &mut Inbox,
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
    part.firing_pattern(FiringPattern::Occasional, &[friendly]);
    let inbox = part.state::<Inbox>();
    part.senses(move |io, context| {
        let HardwareContext { world, id, body, place, rng, tick, .. } = *context;
        let team = body.team;
        let rng = || place.rng(rng, tick);
        if let Some(sender) = radio_pins.receive(io, world, (id, Some(team), true), inbox.get(context), rng) {
            friendly.flag(io, world.bodies().get(sender as usize).is_some_and(|body| body.team == team));
        }
    });
    part.reacts(move |io, context| {
        let team = (!to_all.get(io)).then_some(context.body.team);
        if let Some(message) = radio_pins.outgoing(io, context.id, team) {
            context.commands.orders.messages.push(message);
        }
    });
}
