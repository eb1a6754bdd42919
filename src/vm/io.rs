//! A running part's view of its own inputs, cells and outputs.

use super::Word;
use super::memory::Heap;
use crate::base::{Contact, Fault, Value, limits};

pub struct Io<'a> {
    pub(super) slots: &'a mut [Word],
    pub(super) registers: &'a mut [Word],
    pub(super) heap: &'a mut Heap,
    pub(super) constants: &'a str,
    pub(super) queue: &'a mut Vec<Word>,
    pub(super) faults: &'a mut Vec<(u32, Fault)>,
    pub(super) first_slot: usize,
    pub(super) first_register: usize,
    pub(super) written: u64,
    pub(super) wanted: u64,
    pub(super) node: u32,
}

impl Io<'_> {
    /// The part's place in the netlist.
    #[inline]
    pub fn node(&self) -> u32 {
        self.node
    }

    /// An input, or a cell: cells are numbered after the inputs.
    #[inline]
    pub fn load(&self, slot: usize) -> Word {
        self.slots[self.first_slot + slot]
    }

    /// Its inputs and cells come first in this.
    #[inline]
    pub fn slots(&self) -> &[Word] {
        &self.slots[self.first_slot..]
    }

    #[inline]
    pub fn store(&mut self, slot: usize, word: Word) {
        self.slots[self.first_slot + slot] = word;
    }

    /// Whether `input` was written in this tick.
    #[inline]
    pub fn written(&self, input: usize) -> bool {
        self.written >> input & 1 != 0
    }

    /// This tick's writes to the part's queue input, in wire order.
    #[inline]
    pub fn queued(&self) -> &[Word] {
        self.queue
    }

    /// Whether anything reads `output`. A part may skip working out one that nothing does.
    #[inline]
    pub fn wanted(&self, output: usize) -> bool {
        self.wanted >> output & 1 != 0
    }

    #[inline]
    pub fn fire(&mut self, output: usize, word: Word) {
        self.registers[self.first_register + output] = word;
    }

    #[cold]
    pub fn fault(&mut self, fault: Fault) {
        self.faults.push((self.node, fault));
    }

    /// `None`, and a fault, unless `number` is finite.
    #[inline]
    pub fn finite(&mut self, number: f64) -> Option<Word> {
        if number.is_finite() {
            return Some(Word::from_number(number));
        }
        self.fault(Fault::NotFinite);
        None
    }

    pub fn value(&self, word: Word) -> Option<Value> {
        self.heap.value(self.constants, word)
    }

    /// `value` must have come from some program, so that it is within the limits.
    pub fn new_value(&mut self, value: &Value) -> Word {
        self.heap.add(value)
    }

    pub fn text(&self, word: Word) -> &str {
        self.heap.text(self.constants, word)
    }

    #[inline]
    pub fn same_text(&self, a: Word, b: Word) -> bool {
        // Constants are stored once, so two different ones need no comparing.
        a == b || (!(a.is_constant_text() && b.is_constant_text()) && self.text(a) == self.text(b))
    }

    /// `None`, and a fault, if `text` is over the limit.
    pub fn new_text(&mut self, text: &str) -> Option<Word> {
        if text.len() <= limits::TEXT_BYTES {
            return Some(self.heap.add_text(text));
        }
        self.fault(Fault::TextTooLong);
        None
    }

    /// `word` must come from a pin of type contacts.
    #[inline]
    pub fn contacts(&self, word: Word) -> &[Contact] {
        &self.heap.contacts[word.range()]
    }

    /// The nearest come first, and those past the limit are left out.
    #[inline]
    pub fn new_contacts(&mut self, contacts: impl IntoIterator<Item = Contact>) -> Word {
        let all = &mut self.heap.contacts;
        let start = all.len();
        all.extend(contacts.into_iter().take(limits::CONTACTS));
        Word::contacts(start..all.len())
    }

    /// Those of the contacts in `word` that `keep` accepts.
    #[inline]
    pub fn filter_contacts(&mut self, word: Word, keep: impl Fn(&Contact) -> bool) -> Word {
        let contacts = &mut self.heap.contacts;
        let start = contacts.len();
        for index in word.range() {
            if keep(&contacts[index]) {
                contacts.push(contacts[index]);
            }
        }
        Word::contacts(start..contacts.len())
    }
}
