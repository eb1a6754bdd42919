//! Rovers of one design, running side by side. A step's code is fetched, and its branches are learned, once for all.

use arrayvec::ArrayVec;

use super::memory::Heap;
use super::{Io, Program, RegisterId, Word};
use crate::base::{Fault, NodeId, Value, limits, set_bits};

/// The most rovers that run side by side.
pub const LANES: usize = 32;
/// A batch's registers stay within about this many words, so that they stay in the cache.
const BATCH_WORDS: usize = 1 << 16;

/// One bit for each lane.
pub(super) type Lanes = u32;

#[inline(always)]
pub(super) fn lanes_in(lanes: Lanes) -> impl Iterator<Item = usize> {
    // The remainder tells the compiler that no bounds need checking.
    set_bits(lanes.into()).map(|lane| lane % LANES)
}

impl<R> Program<R> {
    /// How many rovers it is worth running side by side.
    pub fn lanes(&self) -> usize {
        (BATCH_WORDS / self.register_count.max(1)).clamp(1, LANES)
    }
}

/// Working space for [`Program::run`]. It holds the last run's registers and faults until the next.
#[derive(Debug, Default)]
pub struct Scratch {
    /// By register, then by lane. A word means something only where `fired` says so.
    pub(super) words: Vec<Word>,
    /// By register, with a part's worth to spare, so that any part's are an array of one size.
    pub(super) fired: Vec<Lanes>,
    pub(super) width: usize,
    pub(super) shared: SharedScratch,
}

/// What all the lanes of a step share.
#[derive(Debug)]
pub(super) struct SharedScratch {
    pub heap: Heap,
    pub queues: [Vec<Word>; LANES],
    pub faults: Vec<(NodeId, Fault)>,
    /// By input: the lanes in which it was written.
    pub written: [Lanes; limits::PINS],
    pub node: NodeId,
}

impl Default for SharedScratch {
    fn default() -> Self {
        Self {
            heap: Heap::default(),
            queues: Default::default(),
            faults: Vec::new(),
            written: [0; limits::PINS],
            node: NodeId::FIRST,
        }
    }
}

impl SharedScratch {
    #[cold]
    pub fn fault(&mut self, fault: Fault) {
        self.faults.push((self.node, fault));
    }
}

impl Scratch {
    /// Each dropped write or result, with the node that it happened on.
    pub fn faults(&self) -> &[(NodeId, Fault)] {
        &self.shared.faults
    }

    /// What `register` carried in the first lane of the last run, if it fired.
    pub fn fired<R>(&self, program: &Program<R>, register: RegisterId) -> Option<Value> {
        self.shared.heap.value(&program.constants.text, self.first_lane(register))
    }

    pub(super) fn first_lane(&self, register: RegisterId) -> Word {
        let has_fired = self.fired.get(register.index()).is_some_and(|lanes| lanes & 1 != 0);
        if has_fired { self.words[register.index() * self.width] } else { Word::NOTHING }
    }
}

/// One step of a run, in all the lanes that take it.
pub struct Batch<'a> {
    pub(super) slots: [&'a mut [Word]; LANES],
    pub(super) words: &'a mut [Word],
    pub(super) fired: &'a mut [Lanes],
    pub(super) width: usize,
    pub(super) shared: &'a mut SharedScratch,
    pub(super) constants: &'a str,
    pub(super) active: Lanes,
    pub(super) wanted: u64,
    pub(super) first_slot: usize,
    pub(super) first_register: usize,
}

impl Batch<'_> {
    /// The part's place in the netlist.
    #[inline]
    pub fn node(&self) -> NodeId {
        self.shared.node
    }

    /// Runs the part in each lane, in order.
    #[inline(always)]
    pub fn each(&mut self, mut run: impl FnMut(&mut Io, usize)) {
        let Self { first_slot, first_register, width, constants, wanted, .. } = *self;
        let Some(fired) = self.fired[first_register..].first_chunk_mut() else { return };
        let words = &mut self.words[first_register * width..];
        let shared = &mut *self.shared;
        for lane in lanes_in(self.active) {
            let slots = &mut *self.slots[lane];
            run(&mut Io { slots, first_slot, words, fired, width, lane, wanted, constants, shared }, lane);
        }
    }

    /// The part's inputs and cells, in each lane that `each` would visit.
    #[inline]
    pub fn inputs(&self) -> ArrayVec<&[Word], LANES> {
        lanes_in(self.active).map(|lane| &self.slots[lane][self.first_slot..]).collect()
    }

    /// Whether it has so few lanes that they are quicker taken one by one.
    #[inline]
    pub fn is_narrow(&self) -> bool {
        lanes_in(self.active).nth(4).is_none()
    }

    /// What a register holds in one lane.
    #[inline(always)]
    pub(super) fn read(&self, register: RegisterId, lane: usize) -> Word {
        let word = self.words[register.index() * self.width + lane];
        if self.fired[register.index()] >> lane & 1 != 0 { word } else { Word::NOTHING }
    }

    #[inline(always)]
    pub(super) fn fire(&mut self, register: RegisterId, lane: usize, word: Word) {
        self.words[register.index() * self.width + lane] = word;
        self.fired[register.index()] |= Lanes::from(word != Word::NOTHING) << lane;
    }
}
