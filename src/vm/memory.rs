//! What one rover's program remembers.

use super::word::Unpacked;
use super::{Program, SlotId, Word};
use crate::base::{Contact, StateHasher, Value};

/// Text and contacts made while running. A tick works in a shared one, and its rover keeps only what is live.
#[derive(Clone, Debug, Default)]
pub(super) struct Heap {
    pub text: String,
    pub contacts: Vec<Contact>,
}

impl Heap {
    pub fn clear(&mut self) {
        self.text.clear();
        self.contacts.clear();
    }

    /// Copies in what `slots` point to in `other`, and points them here.
    #[inline]
    fn copy_from(&mut self, other: &Self, slots: &mut [Word], heap_slots: &[SlotId]) {
        for &slot in heap_slots {
            let word = &mut slots[slot.index()];
            match word.unpack() {
                Unpacked::HeapText(range) => *word = self.add_text(&other.text[range]),
                Unpacked::Contacts(range) => *word = self.add_contacts(&other.contacts[range]),
                _ => {}
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&*self.contacts)
    }

    pub fn add_text(&mut self, text: &str) -> Word {
        let start = self.text.len();
        self.text.push_str(text);
        Word::heap_text(start..self.text.len())
    }

    pub fn add_contacts(&mut self, contacts: &[Contact]) -> Word {
        let start = self.contacts.len();
        self.contacts.extend_from_slice(contacts);
        Word::contacts(start..self.contacts.len())
    }

    pub fn add(&mut self, value: &Value) -> Word {
        match value {
            Value::Event => Word::EVENT,
            Value::Number(number) => Word::from_number(*number),
            Value::Bool(flag) => Word::from_bool(*flag),
            Value::Text(text) => self.add_text(text),
            Value::Contacts(contacts) => self.add_contacts(contacts),
        }
    }

    /// Empty unless `word` is text.
    pub fn text<'a>(&'a self, constants: &'a str, word: Word) -> &'a str {
        match word.unpack() {
            Unpacked::ConstantText(range) => &constants[range],
            Unpacked::HeapText(range) => &self.text[range],
            _ => "",
        }
    }

    #[inline]
    pub fn same_text(&self, constants: &str, a: Word, b: Word) -> bool {
        // Constants are stored once, so two different ones need no comparing.
        let are_constants = a.is_constant_text() && b.is_constant_text();
        a == b || (!are_constants && self.text(constants, a) == self.text(constants, b))
    }

    pub fn value(&self, constants: &str, word: Word) -> Option<Value> {
        Some(match word.unpack() {
            Unpacked::Nothing => return None,
            Unpacked::Event => Value::Event,
            Unpacked::Number(number) => Value::Number(number),
            Unpacked::Bool(flag) => Value::Bool(flag),
            Unpacked::ConstantText(_) | Unpacked::HeapText(_) => Value::text(self.text(constants, word)),
            Unpacked::Contacts(range) => Value::Contacts(self.contacts[range].into()),
        })
    }
}

/// All that one rover's [`Program`] remembers between ticks: a [`Word`] for each [`SlotId`], and the text and contacts
/// that those point to.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub(super) slots: Vec<Word>,
    pub(super) heap: Heap,
}

impl Memory {
    pub fn new<R>(program: &Program<R>) -> Self {
        Self { slots: program.initial.clone(), heap: Heap::default() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.slots) + self.heap.bytes()
    }

    /// Forgets everything except what outlasts a respawn.
    pub fn restart<R>(&mut self, program: &Program<R>) {
        let mut fresh = program.initial.clone();
        for range in &program.lasting {
            fresh[range.clone()].copy_from_slice(&self.slots[range.clone()]);
        }
        self.slots = fresh;
    }

    /// Hashes what the slots mean, not where the heap happens to keep it.
    pub fn hash_into<R>(&self, program: &Program<R>, hasher: &mut StateHasher) {
        let mut transient = program.transient.iter().peekable();
        for (slot, &word) in SlotId::enumerate(&self.slots) {
            if transient.next_if_eq(&&slot).is_some() {
                continue;
            }
            match word.unpack() {
                Unpacked::ConstantText(_) | Unpacked::HeapText(_) => {
                    hasher.first.text(self.heap.text(&program.constants.text, word));
                }
                Unpacked::Contacts(range) => {
                    hasher.first.integer(range.len() as u64);
                    for contact in &self.heap.contacts[range] {
                        hasher.first.integer(contact.id);
                        hasher.first.floats(&contact.direction.extend(contact.distance).to_array());
                        contact.hash_into(&mut hasher.rest);
                    }
                }
                _ => hasher.first.integer(word.bits()),
            }
        }
    }

    /// Moves what was kept into a tick's heap.
    #[inline]
    pub(super) fn unpack_into(&mut self, working: &mut Heap, heap_slots: &[SlotId]) {
        if self.heap.bytes() > 0 {
            working.copy_from(&self.heap, &mut self.slots, heap_slots);
        }
    }

    /// Keeps of a tick's heap what its slots point to.
    #[inline]
    pub(super) fn keep_from(&mut self, working: &Heap, heap_slots: &[SlotId]) {
        self.heap.clear();
        self.heap.copy_from(working, &mut self.slots, heap_slots);
    }
}
