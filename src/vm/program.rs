//! The flat arrays that the compiler produces.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Word;
use crate::base::{Name, NodeId, PinId, Type, Value, id_type};

id_type! {
    /// Where an output fires, in a [`Scratch`](super::Scratch). It holds its value for one tick.
    RegisterId
}

id_type! {
    /// Where an input or a cell lasts from tick to tick, in a rover's [`Memory`](super::Memory).
    SlotId
}

id_type! {
    /// An input or a cell of one part, counted from that part's first [`SlotId`]. Cells follow the inputs.
    LocalSlot
}

impl From<PinId> for LocalSlot {
    #[inline(always)]
    fn from(input: PinId) -> Self {
        Self::new(input.index())
    }
}

/// What a wire carries when its output fires.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Payload {
    Own,
    Constant(Word),
    /// Another output: this tick's value if it fired, or else the one retained in `slot`.
    Latest {
        register: RegisterId,
        slot: SlotId,
    },
}

/// One wire, seen from the input that it writes.
#[derive(Clone, Copy, Debug)]
pub struct Pull {
    pub from: RegisterId,
    pub to: SlotId,
    /// The register that says whether the wire's modes hold.
    pub guard: Option<RegisterId>,
    pub payload: Payload,
    /// `Any` where the compiler knows that no conversion is needed.
    pub convert: Type,
    pub pin: PinId,
    pub queue: bool,
    /// None of the above applies, so the word is copied as it is.
    pub plain: bool,
}

/// A write from outside the wiring, which beats every wire. Its value has the input's type.
#[derive(Clone, Debug, PartialEq)]
pub struct Forced {
    pub node: NodeId,
    pub pin: PinId,
    pub queue: bool,
    pub value: Value,
}

/// What a step does once it has pulled its inputs. `R` is whatever the caller needs to run a part.
#[derive(Clone, Debug)]
pub enum Action<R> {
    /// Nothing: the inputs are only stored.
    Store,
    Relay,
    IfWritten(R),
    Always(R),
}

/// One part's turn in a tick of a [`Program`]: the [`Pull`]s that write its inputs, and then its [`Action`].
#[derive(Clone, Debug)]
pub struct Step<R> {
    pub action: Action<R>,
    /// In the order of the pins that they write.
    pub pulls: Range<u32>,
    /// The part's inputs start here, and its cells follow them.
    pub slots: SlotId,
    pub registers: RegisterId,
    /// One bit for each output that something reads.
    pub wanted: u64,
    /// The part's place in the netlist, which knows its path.
    pub node: NodeId,
}

/// A condition on modes, worked out once a tick.
#[derive(Clone, Debug)]
pub struct ModeGuard {
    pub register: RegisterId,
    /// A guard that must hold as well. It comes earlier in the list.
    pub within: Option<RegisterId>,
    /// The slot of a switch's current mode, and a mode that makes the guard hold.
    pub any_of: Vec<(SlotId, Word)>,
}

/// The texts that a program was written with, each stored once.
#[derive(Clone, Debug, Default)]
pub struct Constants {
    pub(super) text: String,
    known: FxHashMap<Name, Word>,
}

impl Constants {
    pub fn word(&mut self, value: &Value) -> Word {
        match value {
            Value::Event => Word::EVENT,
            Value::Number(number) => Word::from_number(*number),
            Value::Bool(flag) => Word::from_bool(*flag),
            // The checker lets only an empty list through.
            Value::Contacts(_) => Word::NO_CONTACTS,
            Value::Text(text) => *self.known.entry(text.clone()).or_insert_with(|| {
                let start = self.text.len();
                self.text.push_str(text);
                Word::constant_text(start..self.text.len())
            }),
        }
    }
}

/// A design laid out as flat arrays. One serves every rover of the design, and each rover has only its
/// [`Memory`](super::Memory). `R` is whatever the caller needs to run a part.
///
/// # How a tick runs
///
/// An input lasts from tick to tick, in a [`SlotId`]. An output fires into a [`RegisterId`], which lasts one tick.
/// [`run`](Self::run) goes in this order:
///
/// 1. Delayed wires fire what they picked up in the last tick.
/// 2. `sources` run: sensors, clocks and timers. They see their inputs as the last tick left them.
/// 3. `guards` are worked out, so a mode that is written in this tick takes effect in the next.
/// 4. `steps` run, each once, after every step that it reads. Hardware and other split parts come last.
/// 5. Delayed wires, and outputs that a wire names as its `source`, are stored for later ticks.
///
/// # How a step runs
///
/// It first takes each of its [`Pull`]s, weakest wire first, so the strongest write is the one that stays. Of two at
/// one priority the later wire wins, a [`Forced`] write beats them all, and a queue keeps every write. A wire writes
/// nothing if its output did not fire or its [`ModeGuard`] does not hold. Nor does it if the output fired `false` and
/// the wire has a [`Payload`] or ends at a trigger. A value that doesn't convert to the input's [`Type`] is dropped,
/// with a [`Fault`](crate::base::Fault).
///
/// Its [`Action`] then runs: in every tick, or only if an input was written.
///
/// Up to [`LANES`](super::LANES) rovers run side by side, each step for all of them before the next. They share
/// nothing, so each ends as it would have alone.
#[derive(Clone, Debug)]
pub struct Program<R> {
    /// Run first, before modes are read.
    pub sources: Vec<Step<R>>,
    pub guards: Vec<ModeGuard>,
    pub steps: Vec<Step<R>>,
    pub pulls: Vec<Pull>,
    /// Delayed wires. Each is read into its slot as a tick ends, and fires its register in the next.
    pub delays: Vec<(Pull, RegisterId)>,
    /// Outputs that some wire names as its `source`.
    pub retained: Vec<(RegisterId, SlotId)>,
    pub initial: Vec<Word>,
    /// The slots that may point into the heap.
    pub heap_slots: Vec<SlotId>,
    /// Inputs whose contacts are written afresh in every tick before they are read, and so are not kept. In order.
    pub transient: Vec<SlotId>,
    /// The slots that outlast a respawn.
    pub lasting: Vec<Range<usize>>,
    pub constants: Constants,
    pub register_count: usize,
}

impl<R> Default for Program<R> {
    fn default() -> Self {
        Self {
            sources: Vec::new(),
            guards: Vec::new(),
            steps: Vec::new(),
            pulls: Vec::new(),
            delays: Vec::new(),
            retained: Vec::new(),
            initial: Vec::new(),
            heap_slots: Vec::new(),
            transient: Vec::new(),
            lasting: Vec::new(),
            constants: Constants::default(),
            register_count: 0,
        }
    }
}
