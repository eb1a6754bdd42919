//! What a rover knows of its Net Socket's connection. The connection itself is outside the match.

use serde::{Deserialize, Serialize};

use crate::base::StateHasher;

/// How far a [`NetSocket`]'s connection has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NetState {
    #[default]
    Offline,
    /// `open` was triggered in the last tick. Unless a network takes that up, it fails in the next.
    Wanted,
    Calling,
    Online,
}

/// What a network tells a rover, once a tick at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NetEvent {
    Calling,
    Online,
    Failed,
    Disconnected,
}

/// What a rover knows of its connection, from the [`NetEvent`]s that it is told. The connection itself is outside the
/// match.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NetSocket {
    state: NetState,
    news: Option<NetEvent>,
}

impl NetSocket {
    /// Where it is hashed among its rover's [`PartState`](super::PartState)s.
    pub(super) const HASH_RANK: u8 = 2;

    #[inline]
    pub fn state(self) -> NetState {
        self.state
    }

    pub fn open(&mut self) {
        if self.state == NetState::Offline {
            self.state = NetState::Wanted;
        }
    }

    pub fn close(&mut self) {
        self.state = NetState::Offline;
    }

    pub fn hear(&mut self, news: NetEvent) {
        self.news = Some(news);
        self.state = match news {
            NetEvent::Calling => NetState::Calling,
            NetEvent::Online => NetState::Online,
            NetEvent::Failed | NetEvent::Disconnected => NetState::Offline,
        };
    }

    /// What there is to tell the wiring as a tick starts.
    pub fn take_news(&mut self) -> Option<NetEvent> {
        if self.state == NetState::Wanted {
            self.hear(NetEvent::Failed);
        }
        self.news.take()
    }

    pub(super) fn hash_into(self, hasher: &mut StateHasher) {
        let Self { state, news } = self;
        if state != NetState::Offline {
            hasher.first.integer(state as u32);
        }
        hasher.rest.optional(news.map(|news| news as u8));
    }
}
