//! Where a match meets its Net Sockets' servers: what their writes mean, and what rovers have sent.

use super::Game;
use crate::base::{RoverId, Type, Value};
use crate::parts::{Brain, SentWire, Trace, TraceView};

/// A value that reached a Net Socket's `send`.
pub(super) struct SentValue {
    rover: RoverId,
    /// A place among its design's feeds.
    feed: usize,
    value: Value,
}

impl SentValue {
    pub fn all_in(trace: &Trace, brain: &Brain, rover: RoverId) -> impl Iterator<Item = Self> {
        let feeds = brain.sent_wires().iter().enumerate();
        feeds.filter_map(move |(feed, own)| Some(Self { rover, feed, value: own.value(TraceView { brain, trace })? }))
    }
}

/// What a server's text means to an input of this type. The tape keeps the text, so that a replay is exact.
pub(super) fn meaning(text: &str, ty: Type) -> Value {
    match ty {
        Type::Text => Value::text(text),
        _ if text.is_empty() => Value::Event,
        Type::Contacts => serde_json::from_str(text).unwrap_or_else(|_| Value::text(text)),
        _ => Value::typed(text),
    }
}

impl Game {
    /// What rovers that were online sent in the last tick, by rover and then by wire.
    pub fn sent(&self) -> impl Iterator<Item = (RoverId, &SentWire, &Value)> {
        self.scheduler.workers().iter().flat_map(|worker| &worker.sent).map(|SentValue { rover, feed, value }| {
            let brain = self.brain(Some(self.state.rovers[*rover as usize].member.design));
            (*rover, &brain.sent_wires()[*feed], value)
        })
    }

    /// Frees the input of the ticks played, unless the match is being recorded.
    pub fn forget_spent_input(&mut self) {
        if self.record.hashes.is_none() {
            std::sync::Arc::make_mut(&mut self.record.tape).retain(|(tick, _)| *tick >= self.state.tick);
        }
    }
}
