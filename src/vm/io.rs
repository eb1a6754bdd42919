//! A running part's view of its own inputs, cells and outputs.

use super::batch::{Lanes, SharedScratch};
use super::{LANES, LocalSlot, Word};
use crate::base::{Contact, Fault, NodeId, PinId, Value, limits};

/// A running part's view of its own inputs, cells and outputs, in one lane of a [`Batch`](super::Batch).
pub struct Io<'a> {
    pub(super) slots: &'a mut [Word],
    pub(super) first_slot: usize,
    /// These two start at the part's own registers.
    pub(super) words: &'a mut [Word],
    pub(super) fired: &'a mut [Lanes; limits::PINS],
    pub(super) wanted: u64,
    pub(super) width: usize,
    pub(super) lane: usize,
    pub(super) constants: &'a str,
    pub(super) shared: &'a mut SharedScratch,
}

impl Io<'_> {
    /// The part's place in the netlist.
    #[inline(always)]
    pub fn node(&self) -> NodeId {
        self.shared.node
    }

    /// What an input or a cell holds.
    #[inline(always)]
    pub fn load(&self, slot: LocalSlot) -> Word {
        self.slots[self.first_slot + slot.index()]
    }

    /// Its inputs and cells come first in this.
    #[inline(always)]
    pub fn slots(&self) -> &[Word] {
        &self.slots[self.first_slot..]
    }

    #[inline(always)]
    pub fn store(&mut self, slot: LocalSlot, word: Word) {
        self.slots[self.first_slot + slot.index()] = word;
    }

    /// Whether `input` was written in this tick.
    #[inline(always)]
    pub fn written(&self, input: PinId) -> bool {
        self.shared.written[input.index() % limits::PINS] >> self.lane & 1 != 0
    }

    /// This tick's writes to the part's queue input, in wire order.
    #[inline(always)]
    pub fn queued(&self) -> &[Word] {
        &self.shared.queues[self.lane % LANES]
    }

    /// Whether anything reads `output`. A part may skip working out one that nothing does.
    #[inline(always)]
    pub fn wanted(&self, output: PinId) -> bool {
        self.wanted >> (output.index() % limits::PINS) & 1 != 0
    }

    #[inline(always)]
    pub fn fire(&mut self, output: PinId, word: Word) {
        self.fire_if(output, word, word != Word::NOTHING);
    }

    /// An output that has fired in this tick stays fired.
    #[inline(always)]
    pub fn fire_if(&mut self, output: PinId, word: Word, fires: bool) {
        if self.wanted(output) {
            self.words[output.index() * self.width + self.lane] = word;
            self.fired[output.index() % limits::PINS] |= Lanes::from(fires) << self.lane;
        }
    }

    #[inline(always)]
    pub fn fault(&mut self, fault: Fault) {
        self.shared.fault(fault);
    }

    /// `None`, and a fault, unless `number` is finite.
    #[inline(always)]
    pub fn finite(&mut self, number: f64) -> Option<Word> {
        if number.is_finite() {
            return Some(Word::from_number(number));
        }
        self.fault(Fault::NotFinite);
        None
    }

    #[inline(always)]
    pub fn value(&self, word: Word) -> Option<Value> {
        self.shared.heap.value(self.constants, word)
    }

    /// `value` must have come from some program, so that it is within the limits.
    #[inline(always)]
    pub fn new_value(&mut self, value: &Value) -> Word {
        self.shared.heap.add(value)
    }

    #[inline(always)]
    pub fn text(&self, word: Word) -> &str {
        self.shared.heap.text(self.constants, word)
    }

    #[inline(always)]
    pub fn same_text(&self, a: Word, b: Word) -> bool {
        self.shared.heap.same_text(self.constants, a, b)
    }

    /// `None`, and a fault, if `text` is over the limit.
    #[inline(always)]
    pub fn new_text(&mut self, text: &str) -> Option<Word> {
        if text.len() <= limits::TEXT_BYTES {
            return Some(self.shared.heap.add_text(text));
        }
        self.fault(Fault::TextTooLong);
        None
    }

    /// `word` must come from a pin of type contacts.
    #[inline(always)]
    pub fn contacts(&self, word: Word) -> &[Contact] {
        &self.shared.heap.contacts[word.range()]
    }

    /// The nearest come first, and those past the limit are left out.
    #[inline(always)]
    pub fn new_contacts(&mut self, contacts: impl IntoIterator<Item = Contact>) -> Word {
        let all = &mut self.shared.heap.contacts;
        let start = all.len();
        all.extend(contacts.into_iter().take(limits::CONTACTS));
        Word::contacts(start..all.len())
    }

    /// Those of the contacts in `word` that `keep` accepts.
    #[inline(always)]
    pub fn filter_contacts(&mut self, word: Word, keep: impl Fn(&Contact) -> bool) -> Word {
        let contacts = &mut self.shared.heap.contacts;
        let given = word.range();
        let start = contacts.len();
        // Each is copied, and then kept or written over, which spares a branch that can't be foreseen.
        contacts.extend_from_within(given);
        let copies = &mut contacts[start..];
        let mut kept = 0;
        for index in 0..copies.len() {
            let is_kept = keep(&copies[index]);
            copies[kept] = copies[index];
            kept += usize::from(is_kept);
        }
        contacts.truncate(start + kept);
        Word::contacts(start..contacts.len())
    }
}
